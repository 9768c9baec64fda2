//! The options and the teams of one matchup, compiled.

use crate::engine::Seat;
use crate::games::lab_game::GameDeck;
use crate::games::skirmish::cards::{CardText, Definition, FigureCard, Grant, Rules, Team, Trait};
use crate::games::skirmish::state::{State, card_of, seat_of};

/// The rules of Skirmish with some teams compiled.
#[derive(Clone, Debug)]
pub struct Skirmish {
    pub(crate) rules: Rules,
    pub(crate) teams: Vec<Team>,
    /// Those that any text can give.
    pub(crate) traits: Vec<Trait>,
}

impl Skirmish {
    pub(crate) fn new(rules: &Rules, decks: &[GameDeck<Definition>]) -> Self {
        let teams: Vec<Team> =
            decks.iter().map(|deck| Team::compile(&deck.name, &deck.cards, rules.draws_two)).collect();
        let grants = teams.iter().flat_map(|team| &team.texts).flat_map(CardText::grants);
        let traits =
            grants.filter_map(|grant| if let Grant::Trait(found) = grant { Some(*found) } else { None }).collect();
        Self { teams, traits, rules: rules.clone() }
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
