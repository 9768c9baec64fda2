//! What a card, a deck and the options of Biomes are, once they have been read.

mod ability;
mod basic;
mod card_data;
mod catalogue;
mod compiled_deck;
mod decks;
mod definition;
mod doubts;
mod draft;
mod house_rules;
mod keyword;
mod options;
mod places;
mod profile;
mod program;
mod schema;
mod shortcut;
mod things;
mod walk;

pub(crate) use self::ability::*;
#[cfg(test)]
pub(crate) use self::basic::is_basic;
pub(crate) use self::basic::{Channel, has_own_row};
pub(crate) use self::card_data::{ADAPTABLE, CardData, HostBonus, NO_CARD, Presence};
pub(crate) use self::catalogue::{Catalogue, Uses};
pub(crate) use self::compiled_deck::{CompiledDeck, MAX_MADE};
pub(crate) use self::decks::{check_deck, check_evolutions, unplayable};
pub(crate) use self::definition::{Affinity, Definition, NO_TYPE};
pub(crate) use self::doubts::{warn_of_idle_counters, was_misread};
pub(crate) use self::draft::draft;
pub(crate) use self::keyword::{Counter, CounterId, Keyword, Name, Power};
pub(crate) use self::options::{BackZoneReach, Countdown, EmptyDeck, Rules, Starvation};
pub(crate) use self::places::{Aim, BACK, FRONT, PLACES, zone_mask};
pub(crate) use self::profile::{Burst, PART_UNITS, PARTS, Part, Profile};
pub(crate) use self::program::{Address, Aura, Body, Code, Op, Program, Routine};
pub(crate) use self::schema::SCHEMA;
pub(crate) use self::shortcut::{Cue, Shortcut};
pub(crate) use self::things::*;
pub(crate) use self::walk::Node;
