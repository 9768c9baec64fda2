//! The house rules that ask a player something. Each is a script, as card text is.

use super::ability::{Choice, Chooser, DeckVerb, Destination, Effect, Script, Start};
use super::options::{Mulligan, Rules};
use super::program::{Address, Program};
use super::things::{Amount, Group, Pile, Things, Who};

/// Where each starts, if it is in use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HouseRules {
    pub mulligan: Option<Address>,
    pub hand_limit: Option<Address>,
}

fn hand() -> Group {
    Group::in_pile(Who::You, Pile::Hand)
}

fn take_from_hand(count: Amount, is_optional: bool, to: Pile) -> Effect {
    let choice = Choice { id: 0, group: hand(), count, is_optional, by: Chooser::Player(Who::You) };
    Effect::Take(choice, Destination::Pile(to))
}

impl Rules {
    pub(crate) fn mulligan_script(&self) -> Option<Vec<Effect>> {
        let draw = Effect::FromDeck { who: Who::You, verb: DeckVerb::Draw, count: Amount::Result, id: 1 };
        let shuffle_in = Effect::Move(Things::Every(hand()), Destination::Pile(Pile::Deck));
        match self.mulligan {
            Mulligan::None => None,
            Mulligan::Redraw => Some(vec![Effect::May(Who::You, vec![shuffle_in, draw], Vec::new())]),
            Mulligan::Choose => Some(vec![take_from_hand(Amount::ALL, true, Pile::Deck), draw]),
        }
    }

    pub(crate) fn hand_limit_script(&self) -> Option<Vec<Effect>> {
        let excess = Amount::Count(hand()).plus(Amount::Fixed(-i16::from(self.hand_limit?)));
        Some(vec![take_from_hand(excess, false, Pile::Grave)])
    }
}

impl HouseRules {
    pub fn compile(rules: &Rules, program: &mut Program) -> Self {
        let [mulligan, hand_limit] = [rules.mulligan_script(), rules.hand_limit_script()].map(|effects| {
            let script = Script { sentences: vec![effects?], ..Script::new(Start::On(Vec::new())) };
            Some(program.routine(&script, 0, false).first_op)
        });
        Self { mulligan, hand_limit }
    }
}
