//! Figure cards and bases, and the teams that are compiled from them.

use super::combat::{Draws, INFINITY};
use super::goal::Goal;
use super::terrain::Pieces;
use crate::games::lab_game::GameCard;
use crate::games::skirmish::geometry::MILLIMETRE;

pub(crate) const CARDS: usize = 3;

#[derive(Clone, Copy, Debug)]
pub enum Definition {
    Figure { combat: i16, roll: i16, figures: u8, diameter: i32 },
    Base { terrain: Pieces, goal: Goal },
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
}

impl Team {
    pub fn compile(name: &str, deck: &[GameCard<Definition>], draws_two: bool) -> Self {
        let (name, cards, base_name) = (name.to_owned(), Default::default(), String::new());
        let mut team = Self { name, cards, base_name, base_slot: 0, terrain: [0; 4], goal: Goal::Flags };
        let mut places = team.cards.iter_mut();
        for (slot, card) in (0..).zip(deck) {
            let name = card.name().to_owned();
            match **card {
                Definition::Figure { combat, roll, figures, diameter } => {
                    let (radius, draws) = (diameter * MILLIMETRE / 2, Draws::default());
                    if let Some(place) = places.next() {
                        *place = FigureCard { name, slot, combat, roll, figures, radius, draws };
                    }
                }
                Definition::Base { terrain, goal } => {
                    (team.base_name, team.base_slot, team.terrain, team.goal) = (name, slot, terrain, goal);
                }
            }
        }
        for fighter in 0..CARDS {
            let [a, b] = [1, 2].map(|step| team.cards[(fighter + step) % CARDS].roll);
            team.cards[fighter].draws =
                if draws_two { [a + b, INFINITY, INFINITY] } else { [a.min(b), a.max(b), INFINITY] };
        }
        team
    }

    pub fn figures(&self) -> u16 {
        self.cards.iter().map(|card| u16::from(card.figures)).sum()
    }
}
