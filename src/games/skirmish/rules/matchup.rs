//! The options and the teams of one matchup, compiled.

use crate::engine::Seat;
use crate::games::lab_game::GameDeck;
use crate::games::skirmish::cards::{Definition, FigureCard, Rules, Team};
use crate::games::skirmish::state::{State, card_of, seat_of};

/// The rules of Skirmish with some teams compiled.
#[derive(Clone, Debug)]
pub struct Skirmish {
    pub(crate) rules: Rules,
    pub(crate) teams: Vec<Team>,
}

impl Skirmish {
    pub(crate) fn new(rules: &Rules, decks: &[GameDeck<Definition>]) -> Self {
        let teams = decks.iter().map(|deck| Team::compile(&deck.name, &deck.cards, rules.draws_two)).collect();
        Self { teams, rules: rules.clone() }
    }

    #[inline]
    pub(crate) fn team(&self, state: &State, seat: usize) -> &Team {
        &self.teams[state.seating.deck(Seat::new(seat))]
    }

    #[inline]
    pub(crate) fn card(&self, state: &State, figure: u8) -> &FigureCard {
        &self.team(state, seat_of(figure)).cards[card_of(figure)]
    }
}
