//! What a card, a deck and the options of Biomes are, once they have been read.

mod ability;
mod card_data;
mod compiled_deck;
mod decks;
mod definition;
mod draft;
mod options;
mod places;
mod schema;

pub(crate) use self::ability::{
    Amount, Bounds, CardKind, Cards, Change, Condition, Grant, Group, Guard, Pick, Piece, Pile, Quantity, Selector,
    Sentence, Slot, Stat, Traits, Trigger, TypeId, Verb, Who, Zone,
};
pub(crate) use self::card_data::{ADAPTABLE, CardData, HostBonus, NO_CARD, Op};
pub(crate) use self::compiled_deck::CompiledDeck;
pub(crate) use self::decks::{check_deck, check_evolutions, unplayable};
pub(crate) use self::definition::{Affinity, Definition, NO_TYPE};
pub(crate) use self::draft::draft;
pub(crate) use self::options::{BackZoneReach, Countdown, Rules};
pub(crate) use self::places::{Aim, BACK, FRONT, PLACES, territory, zone_mask};
pub(crate) use self::schema::SCHEMA;
