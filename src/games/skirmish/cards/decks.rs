//! Which teams there can be, and the odds of the fights between them.

use super::combat::{Fighter, ways};
use super::goal::Goal;
use super::options::Rules;
use super::team::{CARDS, Definition, FigureCard, Team};
use super::terrain::Terrain;
use super::things::{Amount, Condition, Relation, Side, Who};
use crate::games::lab_game::{FightOdds, GameCard, GameDeck};
use crate::games::skirmish::geometry::{CARD_LENGTH, CARD_WIDTH, MILLIMETRE};
use crate::input::Problems;

type Card = GameCard<Definition>;

/// Figures stand round the edge of their base.
const ROOM_AT_A_BASE: i32 = 2 * (CARD_LENGTH + CARD_WIDTH) / MILLIMETRE;

fn is_figure(card: &&Card) -> bool {
    matches!(***card, Definition::Figure { .. })
}

pub(crate) fn check_team(team: &GameDeck<Definition>, problems: &mut Problems) {
    let width = |card: &Card| match **card {
        Definition::Figure { figures, diameter, .. } => i32::from(figures) * diameter,
        Definition::Base { .. } => 0,
    };
    let (name, width) = (&team.name, team.cards.iter().map(width).sum::<i32>());
    if width > ROOM_AT_A_BASE && team.cards.iter().filter(is_figure).count() == CARDS {
        let message =
            format!("team `{name}` has {width} mm of figures side by side, and a base has room for {ROOM_AT_A_BASE}");
        problems.error(&team.origin, message);
    }
}

fn figures_needed(win: &Condition) -> u16 {
    match win {
        Condition::Compare(Amount::Count(group), Relation::AtLeast | Relation::Exactly, Amount::Fixed(count))
            if group.who == Who::All(Side::Friendly) =>
        {
            count.unsigned_abs()
        }
        Condition::All(all) => all.iter().map(figures_needed).max().unwrap_or(0),
        Condition::Any(any) => any.iter().map(figures_needed).min().unwrap_or(0),
        _ => 0,
    }
}

/// The base, with the reason, if the team can never win its way.
pub(crate) fn hopeless_base(cards: &[Card]) -> Option<(String, String)> {
    let team = Team::compile("", cards, false);
    let needed = match team.goal {
        Goal::Reach { figures, .. } => figures,
        Goal::Flags => team.terrain[Terrain::Flag as usize].into(),
        Goal::Text => team.texts[CARDS].wins().map(figures_needed).min().unwrap_or(0),
        _ => 0,
    };
    let figures = team.figures();
    (needed > figures).then(|| (team.base_name, format!("its win needs {needed} figures, and the team has {figures}")))
}

/// `None` if there are more than `limit`.
pub(crate) fn every_team(rules: &Rules, pool: &[Card], limit: usize) -> Option<Vec<Vec<Card>>> {
    let (figures, bases): (Vec<&Card>, Vec<&Card>) = pool.iter().partition(is_figure);
    let mut teams = Vec::new();
    for a in 0..figures.len() {
        for (b, c) in (a..figures.len()).flat_map(|b| (b..figures.len()).map(move |c| (b, c))) {
            if usize::from(a == b) + usize::from(b == c) < rules.max_copies {
                teams.extend(
                    bases.iter().map(|base| [figures[a], figures[b], figures[c], base].map(Card::clone).into()),
                );
            }
            if teams.len() > limit {
                return None;
            }
        }
    }
    Some(teams)
}

pub(crate) fn fight_odds(rules: &Rules, teams: [&GameDeck<Definition>; 2]) -> Vec<FightOdds> {
    let [ours, theirs] = teams.map(|team| {
        let mut cards = Team::compile(&team.name, &team.cards, rules.draws_two).cards.to_vec();
        cards.dedup_by(|later, earlier| later.name == earlier.name);
        cards
    });
    let fighter = |card: &FigureCard| Fighter { combat: card.combat, draws: card.draws };
    // Powers depend on the position and on choices, so those that could bear on a fight are only named.
    let left_out = |fighters: [&FigureCard; 2]| {
        let cards = teams.iter().zip(fighters).flat_map(|(team, fighter)| {
            team.cards.iter().filter(move |card| card.text().bears_on_fights(card.name() == fighter.name))
        });
        cards.map(|card| card.name().to_owned()).collect::<std::collections::BTreeSet<_>>()
    };
    let mut odds = Vec::new();
    for (a, b) in ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b))) {
        let ways = ways(fighter(a), fighter(b)).map(u32::from);
        odds.push(FightOdds::new(&a.name, &b.name, ways).leaving_out(left_out([a, b])));
    }
    odds
}
