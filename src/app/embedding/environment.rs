//! From a set to the programme of an environment.

use std::sync::Arc;

use crate::app::error::Error;
use crate::app::registry::App;
use crate::games::{CheckedDeck, CheckedSet, MatchSetup};
use crate::input::{Origin, Problems, refusal};
use crate::lab::thousands;
use crate::sim::Programme;

/// Each is compiled when it first comes up, and kept.
const MOST_MATCHUPS: usize = 5_000;
/// Each takes about 10 kB, and its rows of the arrays 5 kB or more.
const MOST_GAMES: usize = 200_000;
const MOST_THREADS: usize = 4_096;

/// What an environment plays.
pub struct EnvironmentSettings {
    /// One for each seat, or else those to draw from for each game. None means all.
    pub decks: Vec<String>,
    /// A bot as `--bot` names it, which plays every seat but one.
    pub opponent: Option<String>,
    /// That one. Without it, each in turn.
    pub seat: Option<usize>,
    /// How many at once.
    pub games: usize,
    /// Whether a game that ends gives way to the next at once.
    pub restarts: bool,
    /// 0 means all cores.
    pub threads: usize,
}

/// Every order of these decks round the table, in which none comes twice unless there are too few.
fn seatings(decks: usize, seats: usize) -> Option<Vec<Vec<usize>>> {
    let mut seatings = vec![Vec::new()];
    for seat in 0..seats {
        let with_one_more = |seated: &Vec<usize>| {
            let free = (0..decks).filter(|deck| !seated[seat - seat % decks..].contains(deck));
            free.map(|deck| [seated, &[deck][..]].concat()).collect::<Vec<_>>()
        };
        seatings = seatings.iter().flat_map(with_one_more).take(MOST_MATCHUPS + 1).collect();
    }
    Some(seatings).filter(|seatings| seatings.len() <= MOST_MATCHUPS)
}

fn setups(set: &CheckedSet, names: &[String], problems: &mut Problems) -> Vec<MatchSetup> {
    let origin = Origin::default();
    for name in names.iter().filter(|name| set.deck(name).is_none()) {
        problems.unknown(&origin, "deck", name, set.deck_names());
    }
    let decks: Vec<&CheckedDeck> = if names.is_empty() {
        set.decks().iter().collect()
    } else {
        names.iter().flat_map(|it| set.deck(it)).collect()
    };
    if decks.is_empty() {
        if names.is_empty() {
            problems.error(&origin, "the set has no deck");
        }
        return Vec::new();
    }
    let (decks, seats): (Vec<_>, _) = (decks.into_iter().cloned().map(Arc::new).collect(), set.players());
    if names.len() == seats {
        return vec![MatchSetup::of(set).with_decks(decks)];
    }
    let Some(seatings) = seatings(decks.len(), seats) else {
        let message = format!("these decks can be seated in more than {} ways", thousands(MOST_MATCHUPS as u64));
        problems.error(&origin, message).advise("name fewer decks");
        return Vec::new();
    };
    let setup = |seating: &Vec<usize>| MatchSetup::of(set).with_decks(seating.iter().map(|&deck| decks[deck].clone()));
    seatings.iter().map(setup).collect()
}

impl App {
    pub(in crate::app) fn programme(
        &self,
        set: &CheckedSet,
        settings: &EnvironmentSettings,
    ) -> Result<Programme, Error> {
        let (EnvironmentSettings { seat, games, restarts, threads, .. }, mut problems) =
            (settings, Problems::default());
        let setups = setups(set, &settings.decks, &mut problems);
        let opponent = settings.opponent.as_ref().and_then(|bot| self.read_bot(bot, set.facts(), &mut problems));
        let faults = [
            (!(1..=MOST_GAMES).contains(games), format!("it plays from 1 to {} games", thousands(MOST_GAMES as u64))),
            (*threads > MOST_THREADS, format!("it takes at most {} threads", thousands(MOST_THREADS as u64))),
            (seat.is_some_and(|seat| seat >= set.players()), format!("seats go from 0 to {}", set.players() - 1)),
            (seat.is_some() && settings.opponent.is_none(), "a seat needs an opponent for the others".into()),
            (opponent.iter().any(|bot| bot.program().is_some()), "an external bot cannot be the opponent".into()),
        ];
        faults.into_iter().filter(|(is_so, _)| *is_so).for_each(|(_, fault)| problems.extend(refusal(fault, "")));
        if problems.errors() > 0 {
            return Err(problems.into());
        }
        let card_kinds = set.most_card_kinds();
        Ok(Programme {
            setups,
            card_kinds,
            opponent,
            seat: *seat,
            games: *games,
            restarts: *restarts,
            threads: *threads,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deck_sits_twice_only_if_it_must_and_too_many_seatings_are_refused() {
        assert_eq!(seatings(3, 2).unwrap(), [[0, 1], [0, 2], [1, 0], [1, 2], [2, 0], [2, 1]]);
        assert_eq!(seatings(1, 2).unwrap(), [[0, 0]]);
        assert_eq!(seatings(2, 3).unwrap(), [[0, 1, 0], [0, 1, 1], [1, 0, 0], [1, 0, 1]]);
        assert_eq!(seatings(10_000, 4), None);
    }
}
