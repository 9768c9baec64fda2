//! For each fault, a game that shows it, and the turn at which it does.

use std::collections::BTreeMap;

use super::faults::{Evidence, Fault};
use crate::lab::shared::{GameId, Metric, MetricKind, Part};
use crate::sim::{Class, Sketch};

/// Some sides of matchups, and the result for them that a fault is about.
pub(super) struct Results<'a> {
    evidence: &'a Evidence<'a>,
    parts: Vec<Part>,
    of_first_player: bool,
    are_wins: bool,
}

impl<'a> Results<'a> {
    /// `None` unless the fault is one of a score.
    pub fn of(evidence: &'a Evidence<'a>, fault: Fault) -> Option<Self> {
        let (parts, are_wins) = match fault {
            Fault::Deck { deck, is_strong, .. } => (deck.parts.clone(), is_strong),
            Fault::Matchup { winner, .. } => (vec![winner], true),
            Fault::FirstPlayer(finding) => {
                let all = Metric::of_all_games(MetricKind::FirstPlayer, evidence.played.schedule);
                (all.parts, finding.size? > evidence.played.lab.fair_score())
            }
            _ => return None,
        };
        Some(Self { evidence, parts, of_first_player: matches!(fault, Fault::FirstPlayer(_)), are_wins })
    }

    /// The other result of the same sides.
    pub fn opposite(&self) -> Self {
        Self { parts: self.parts.clone(), are_wins: !self.are_wins, ..*self }
    }

    pub fn noun(&self) -> &'static str {
        if self.are_wins { "wins" } else { "losses" }
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    fn holds(&self, part: Part, class: Class) -> bool {
        let own = if part.is_first { class.score() } else { class.rival_score() };
        (if self.of_first_player { class.first_player_score() } else { own }) == Some(f64::from(self.are_wins))
    }

    /// Only the matchup that has most of them.
    fn at_their_clearest(self) -> Self {
        let share = |&part: &Part| {
            let arm = self.evidence.played.arm(part.matchup);
            arm.classes.count(|class| self.holds(part, class)) as f64 / arm.games().max(1) as f64
        };
        let clearest = self.parts.iter().copied().max_by(|a, b| share(a).total_cmp(&share(b)));
        Self { parts: clearest.into_iter().collect(), ..self }
    }

    /// The commonest ending, and its share.
    pub fn main_ending(&self) -> Option<(u8, f64)> {
        let mut by_ending = BTreeMap::<u8, u64>::new();
        for &part in &self.parts {
            for (class, games) in
                self.evidence.played.arm(part.matchup).classes.iter().filter(|(it, _)| self.holds(part, *it))
            {
                *by_ending.entry(class.ending?).or_default() += games;
            }
        }
        let (ending, games) = by_ending.iter().max_by_key(|(_, games)| **games)?;
        Some((*ending, *games as f64 / by_ending.values().sum::<u64>() as f64))
    }

    /// The sketched games that ended in the commonest way, from the shortest, each with its matchup.
    pub fn usual_games(&self) -> Vec<(usize, &'a Sketch)> {
        let ending = self.main_ending().map(|(ending, _)| ending);
        let of_part = |&part: &Part| {
            let sketches = self.evidence.played.arm(part.matchup).sketches.iter();
            sketches
                .filter(move |it| it.class.ending == ending && self.holds(part, it.class))
                .map(move |it| (part.matchup, it))
        };
        let mut games: Vec<_> = self.parts.iter().flat_map(of_part).collect();
        games.sort_by_key(|(_, sketch)| sketch.turns);
        games
    }
}

/// A game whose opening hand had all of `cards`, and that went their way. The turn is that on which the last of them was
/// played, or where they should stay in hand, the game's last.
fn with_cards(
    evidence: &Evidence,
    deck: &str,
    cards: &[&str],
    is_won: bool,
    are_played: bool,
) -> Option<(usize, u64, u32)> {
    let played = evidence.played;
    let counts = played.lab.set.deck(deck)?.counts();
    let numbers = cards.iter().map(|name| counts.iter().position(|(card, _)| card.name == *name));
    let numbers: Vec<usize> = numbers.collect::<Option<_>>()?;
    let shown = |part: &Part, sketch: &Sketch| {
        let score = if part.is_first { sketch.class.score() } else { sketch.class.rival_score() };
        let turn_of = |&number: &usize| {
            let copies = sketch
                .hands
                .iter()
                .filter(|held| (held.deck == 0) == part.is_first && usize::from(held.card) == number);
            copies.map(|held| u32::from(held.played_on)).filter(|turn| (*turn > 0) == are_played).min()
        };
        let last = numbers.iter().map(turn_of).collect::<Option<Vec<_>>>()?.into_iter().max()?;
        (score? == f64::from(is_won)).then_some((
            sketch.turns,
            part.matchup,
            sketch.index,
            if are_played { last } else { sketch.turns },
        ))
    };
    let games = evidence
        .deck(deck)
        .parts
        .iter()
        .flat_map(|part| played.arm(part.matchup).sketches.iter().filter_map(move |it| shown(part, it)));
    let mut games: Vec<_> = games.collect();
    games.sort_unstable();
    // In a short game the card has more of the say, but the very shortest is a freak.
    games.get(games.len() / 4).map(|&(_, matchup, index, turn)| (matchup, index, turn))
}

pub(super) fn example(evidence: &Evidence, &fault: &Fault) -> Option<(GameId, u32)> {
    let played = evidence.played;
    let (matchup, index, turn) = match fault {
        Fault::Card { finding, row } => {
            with_cards(evidence, &row.deck, &[&row.card], row.impact > Some(0.0), finding.kind != "seldom_played")?
        }
        Fault::DeadCard { row, never } => with_cards(evidence, &row.deck, &[&row.card], false, never.is_some())?,
        Fault::Pair(pair) => with_cards(evidence, &pair.deck, &[&pair.card_a, &pair.card_b], pair.synergy > 0.0, true)?,
        Fault::Unfinished(finding) => {
            let game = finding.example_game.clone()?;
            let (_, arm) = played.labelled().find(|(label, _)| *label == game.matchup)?;
            let turns = arm.sketches.iter().find(|sketch| sketch.index == game.index)?.turns;
            return Some((game, turns));
        }
        Fault::FirstPlayer(_) | Fault::Deck { .. } | Fault::Matchup { .. } => {
            let games = Results::of(evidence, fault)?.at_their_clearest().usual_games();
            let (matchup, sketch) = games.get(games.len() / 2)?;
            let settled_on = sketch.race.settled_on.filter(|_| played.lab.set.facts().notes_who_trails);
            (*matchup, sketch.index, settled_on.map_or(sketch.turns, u32::from))
        }
    };
    Some((GameId::new(&played.schedule.matchups[matchup].label, index), turn))
}
