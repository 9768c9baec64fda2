//! The course of one game in a few numbers, from which the lab tells how a game feels and picks its examples.

use serde::{Deserialize, Serialize};

use super::record::{Class, Record};
use crate::engine::Seat;

/// The first so many games of a matchup keep their opening hands, among which examples of cards are found.
pub(super) const GAMES_WITH_HANDS: u64 = 64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sketch {
    pub index: u64,
    pub class: Class,
    pub turns: u32,
    pub race: Race,
    /// `None` if the legal actions were not listed.
    pub options: Option<Options>,
    /// The first deck's payoff when the game was played again from the same opening hands, if that game finished.
    pub second_payoff: Option<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hands: Vec<HeldCard>,
}

impl Sketch {
    pub(super) fn new(index: u64, Record { class, turns, .. }: Record, race: Race) -> Self {
        Self { index, class, turns, race, options: None, second_payoff: None, hands: Vec::new() }
    }
}

/// A card of an opening hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u8, u8, u16)", into = "(u8, u8, u16)")]
pub(crate) struct HeldCard {
    /// Its place in the matchup.
    pub deck: u8,
    /// In the order of `Deck::counts`.
    pub card: u8,
    /// 0 if it never was.
    pub played_on: u16,
}

impl From<(u8, u8, u16)> for HeldCard {
    fn from((deck, card, played_on): (u8, u8, u16)) -> Self {
        Self { deck, card, played_on }
    }
}

impl From<HeldCard> for (u8, u8, u16) {
    fn from(HeldCard { deck, card, played_on }: HeldCard) -> Self {
        (deck, card, played_on)
    }
}

/// Who led. That is asked as each round begins, when all have had as many turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Race {
    pub lead_changes: u16,
    /// The turn from which the winner led to the end, or else the last. `None` unless there is one winner.
    pub settled_on: Option<u16>,
    pub is_comeback: bool,
}

impl Race {
    /// `behind` has, for each turn, a bit for each seat that trailed as it began.
    pub(super) fn new(behind: &[u8], seats: usize, winner: Option<Seat>) -> Self {
        let leader = |trailing: &u8| Some(!trailing & ((1 << seats) - 1)).filter(|ahead: &u8| ahead.is_power_of_two());
        let by_round = || behind.iter().step_by(seats).map(leader);
        let changes = by_round().flatten().zip(by_round().flatten().skip(1)).filter(|(before, now)| before != now);
        let settled_on = |winner: Seat| {
            let in_doubt =
                by_round().rposition(|leader| leader != Some(1 << winner.index())).map_or(0, |round| round + 1);
            (in_doubt * seats + 1).min(behind.len()) as u16
        };
        Self {
            lead_changes: changes.count() as u16,
            settled_on: winner.map(settled_on),
            is_comeback: is_comeback(behind, winner),
        }
    }
}

/// Whether the winner trailed halfway through.
#[inline]
pub(super) fn is_comeback(behind: &[u8], winner: Option<Seat>) -> bool {
    winner.zip(behind.get(behind.len() / 2)).is_some_and(|(winner, behind)| behind >> winner.index() & 1 == 1)
}

/// What the players could do, summed over a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Options {
    /// The turns that came to a decision.
    pub turns: u32,
    /// Of those, the ones in which something was chosen other than to end the turn.
    pub busy_turns: u32,
    /// The legal actions at the first decision of each.
    pub choices: u32,
}

#[derive(Default)]
pub(super) struct OptionCounter {
    pub sum: Options,
    turn: u32,
    is_busy: bool,
}

impl OptionCounter {
    /// Decisions before the first turn are not counted, nor those that only complete an action.
    pub fn note(&mut self, turn: u32, legal: usize, ends_turn: bool) {
        if turn == 0 {
            return;
        }
        if std::mem::replace(&mut self.turn, turn) != turn {
            (self.sum.turns, self.sum.choices, self.is_busy) =
                (self.sum.turns + 1, self.sum.choices + legal as u32, false);
        }
        if legal > 1 && !ends_turn && !std::mem::replace(&mut self.is_busy, true) {
            self.sum.busy_turns += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lead_is_read_once_a_round_and_a_tie_keeps_it_open() {
        // The rounds begin level, with seat 0 ahead, level, with seat 1 ahead twice.
        let behind = [0, 1, 2, 1, 0, 2, 1, 2, 1, 1];
        let race = |winner| Race::new(&behind, 2, winner);
        assert_eq!(race(Some(Seat::new(1))), Race { lead_changes: 1, settled_on: Some(7), is_comeback: true });
        assert_eq!(race(Some(Seat::new(0))), Race { lead_changes: 1, settled_on: Some(10), is_comeback: false });
        assert_eq!(race(None).settled_on, None);
        assert_eq!(Race::new(&[0b110, 0, 0, 0b100, 0, 0, 0b011], 3, Some(Seat::new(2))).lead_changes, 1);
    }

    #[test]
    fn a_turn_is_busy_once_and_only_by_a_free_choice() {
        let mut counter = OptionCounter::default();
        for (turn, legal, ends_turn) in [(0, 9, false), (1, 5, false), (1, 3, false), (2, 4, true), (3, 1, false)] {
            counter.note(turn, legal, ends_turn);
        }
        assert_eq!(counter.sum, Options { turns: 3, busy_turns: 1, choices: 10 });
    }
}
