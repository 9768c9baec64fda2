//! What a card, a deck and the options of Skirmish are, once they have been read.

mod ability;
mod combat;
mod decks;
mod goal;
mod options;
mod schema;
mod team;
mod terrain;
mod things;
mod topics;

pub(crate) use self::ability::*;
pub(crate) use self::combat::{Draws, Fighter, INFINITY, RESULTS, ways};
pub(crate) use self::decks::{check_team, every_team, fight_odds, hopeless_base};
pub(crate) use self::goal::Goal;
pub(crate) use self::options::Rules;
pub(crate) use self::schema::{MOST_DIRECTIONS, SCHEMA};
pub(crate) use self::team::{BASE_CARD, CARDS, Definition, FigureCard, Team};
pub use self::terrain::Terrain;
pub(crate) use self::terrain::{MAX_TERRAIN_OF_A_BASE, Pieces};
pub(crate) use self::things::*;
pub(crate) use self::topics::Topic;
