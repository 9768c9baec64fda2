//! The command that takes a fault furthest towards its remedy.

use super::faults::{Evidence, Fault};
use crate::lab::shared::{GameId, Lab, editable_numbers};

/// So few that the deck stays itself.
const SWAPS: usize = 4;

/// A command, apart from the names of the program, the set and the bot.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NextStep {
    Ask { command: &'static str, flags: Vec<String> },
    Replay(GameId),
}

fn ask(command: &'static str, scope: Vec<String>, own: &[&str]) -> NextStep {
    NextStep::Ask { command, flags: own.iter().map(|&word| word.into()).chain(scope).collect() }
}

/// The flags for the run's own matchups.
fn whole_scope(lab: &Lab) -> Vec<String> {
    let decks = (lab.scope.decks.len() < lab.set.decks().len()).then_some(("--decks", &lab.scope.decks));
    let lists = decks.into_iter().chain(lab.scope.against.as_ref().map(|against| ("--against", against)));
    lists.flat_map(|(flag, names)| [flag.into(), names.join(",")]).collect()
}

/// The flag for the decks that this one met.
fn against_its_field(lab: &Lab, deck: &str) -> Vec<String> {
    let field = lab.scope.against.as_ref().unwrap_or(&lab.scope.decks);
    let others: Vec<&str> = field.iter().map(String::as_str).filter(|other| *other != deck).collect();
    vec!["--against".into(), if others.is_empty() { deck.into() } else { others.join(",") }]
}

pub(super) fn next_step(evidence: &Evidence, &fault: &Fault) -> NextStep {
    let lab = evidence.played.lab;
    let can_edit = |card: &str| lab.set.card(card).is_some_and(|card| editable_numbers(lab.set, card).next().is_some());
    let can_balance =
        |deck: &str| lab.set.deck(deck).is_some_and(|deck| deck.slots.iter().any(|card| can_edit(&card.name)));
    let values = |deck: &str| ask("cards", against_its_field(lab, deck), &["--decks", deck]);
    let swaps = |deck: &str, most: usize| {
        ask("tune", against_its_field(lab, deck), &["--deck", deck, "--max-swaps", &most.to_string()])
    };
    match fault {
        Fault::Unfinished(finding) => {
            finding.example_game.clone().map_or_else(|| ask("rulings", whole_scope(lab), &[]), NextStep::Replay)
        }
        Fault::FirstPlayer(finding) => match lab.set.facts().second_player_aid {
            Some(aid) if finding.size > Some(lab.fair_score()) => ask("sweep", whole_scope(lab), &["--vary", aid]),
            _ => ask("rulings", whole_scope(lab), &[]),
        },
        Fault::Deck { deck, is_strong: true, .. } if can_balance(&deck.deck) => ask("balance", whole_scope(lab), &[]),
        Fault::Deck { deck, is_strong: true, .. } => values(&deck.deck),
        Fault::Deck { deck, is_strong: false, .. } => swaps(&deck.deck, SWAPS),
        Fault::Matchup { winner, .. } => {
            let decks = &evidence.played.schedule.matchups[winner.matchup].decks;
            let (winner, loser) = (&decks[usize::from(!winner.is_first)], &decks[usize::from(winner.is_first)]);
            ask("cards", Vec::new(), &["--decks", winner, "--against", loser])
        }
        Fault::Card { row, .. } if can_edit(&row.card) => ask("balance", whole_scope(lab), &["--card", &row.card]),
        Fault::DeadCard { row, never: None } => swaps(&row.deck, row.copies),
        Fault::Card { row, .. } | Fault::DeadCard { row, .. } => values(&row.deck),
        Fault::Pair(pair) => values(&pair.deck),
    }
}
