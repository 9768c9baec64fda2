//! Figure cards and bases, and the teams that are compiled from them.

use super::ability::CardText;
use super::combat::{Draws, INFINITY};
use super::goal::Goal;
use super::terrain::Pieces;
use super::topics::Voices;
use crate::games::lab_game::GameCard;
use crate::games::skirmish::geometry::MILLIMETRE;

pub(crate) const CARDS: usize = 3;

/// The base's number among a team's cards, after the figure cards.
pub(crate) const BASE_CARD: u8 = CARDS as u8;

#[derive(Clone, Debug)]
pub enum Definition {
    Figure { combat: i16, roll: i16, figures: u8, diameter: i32, text: CardText },
    Base { terrain: Pieces, text: CardText },
}

impl Definition {
    pub(crate) fn text(&self) -> &CardText {
        let (Self::Figure { text, .. } | Self::Base { text, .. }) = self;
        text
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct FigureCard {
    pub name: String,
    pub slot: u8,
    pub combat: i16,
    pub roll: i16,
    pub figures: u8,
    pub radius: i32,
    pub draws: Draws,
}

#[derive(Clone, Debug)]
pub(crate) struct Team {
    pub name: String,
    pub cards: [FigureCard; CARDS],
    pub base_name: String,
    pub base_slot: u8,
    pub terrain: Pieces,
    pub goal: Goal,
    /// Those of the figure cards, and then the base's.
    pub texts: [CardText; CARDS + 1],
    pub voices: Voices,
}

impl Team {
    pub fn compile(name: &str, deck: &[GameCard<Definition>], draws_two: bool) -> Self {
        let (name, cards, base_name) = (name.to_owned(), Default::default(), String::new());
        let (texts, voices) = Default::default();
        let mut team = Self { name, cards, base_name, base_slot: 0, terrain: [0; 4], goal: Goal::Flags, texts, voices };
        let mut places = 0..CARDS;
        for (slot, card) in (0..).zip(deck) {
            let name = card.name().to_owned();
            match **card {
                Definition::Figure { combat, roll, figures, diameter, ref text } => {
                    let (radius, draws) = (diameter * MILLIMETRE / 2, Draws::default());
                    if let Some(place) = places.next() {
                        team.cards[place] = FigureCard { name, slot, combat, roll, figures, radius, draws };
                        team.texts[place] = text.clone();
                    }
                }
                Definition::Base { terrain, ref text } => {
                    (team.base_name, team.base_slot, team.terrain, team.goal) = (name, slot, terrain, Goal::of(text));
                    team.texts[CARDS] = text.clone();
                }
            }
        }
        for fighter in 0..CARDS {
            let [a, b] = [1, 2].map(|step| team.cards[(fighter + step) % CARDS].roll);
            team.cards[fighter].draws =
                if draws_two { [a + b, INFINITY, INFINITY] } else { [a.min(b), a.max(b), INFINITY] };
        }
        team.voices = Voices::of(&team.texts);
        team
    }

    /// Whether it has text beyond a basic way to win.
    pub fn has_text(&self) -> bool {
        self.goal == Goal::Text || self.texts.iter().any(CardText::has_powers)
    }

    /// The name and the deck slot of a figure card, or of the base.
    pub fn name_and_slot(&self, card: u8) -> (&str, u8) {
        self.cards.get(usize::from(card)).map_or((&self.base_name, self.base_slot), |card| (&card.name, card.slot))
    }

    pub fn figures(&self) -> u16 {
        self.cards.iter().map(|card| u16::from(card.figures)).sum()
    }
}
