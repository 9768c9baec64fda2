//! A card compiled for play: its numbers, and where its rules are.

use std::ops::Range;

use super::ability::Grant;
use super::basic::Channel;
use super::definition::{Affinity, NO_TYPE};
use super::places::Aim;
use super::program::{Address, Aura};
use super::things::{Amount, CardKind, Condition, Group, Kind, Relation, Role, Stat, Things, TypeId, Who};

/// How many types a deck's aliens may have. One more value stands for every other type.
pub(crate) const MAX_ALIEN_TYPES: usize = 15;
/// Added to a home for "anywhere in the stack".
pub(crate) const ADAPTABLE: u8 = 16;
pub(crate) const NO_CARD: u8 = u8::MAX;

/// The commonest lasting text, which needs no interpreting: fixed bonuses on a biome's own stack while an alien is there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HostBonus {
    /// By [`Stat`]: resources, attack and health.
    pub bonuses: [i16; 3],
    /// The bits of the lines that say so.
    pub lines: u16,
}

impl HostBonus {
    pub const NONE: Self = Self { bonuses: [0; 3], lines: 0 };

    /// Takes a biome's aura in, if it is of this kind.
    pub(super) fn absorb(&mut self, aura: &Aura, line: u8) -> bool {
        let Grant::Bonus(stat, Amount::Fixed(base)) = aura.grant else { return false };
        let this = Role::This.of(Kind::Biome);
        let is_local = match &aura.condition {
            None => aura.things == Things::Beside(Kind::Alien, this) && matches!(stat, Stat::Attack | Stat::Health),
            Some(Condition::Compare(Amount::Count(group), Relation::AtLeast | Relation::Exactly, Amount::Fixed(1))) => {
                let alien_here = |owner| Group { stack: Some(this), owner, ..Group::all(Kind::Alien) };
                let is_about_this = aura.things == Things::The(this) && stat == Stat::Resources;
                is_about_this && [Who::Both, Who::You].map(alien_here).contains(group)
            }
            _ => false,
        };
        if is_local && base != 0 {
            self.bonuses[stat as usize] = self.bonuses[stat as usize].saturating_add(base);
            self.lines |= 1 << line;
        }
        is_local
    }
}

/// Which of its side's masks a card is in while it is active, in a form that is quick to switch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Presence {
    /// Its first channel, or [`Channel::COUNT`] if it has none.
    pub channel: u8,
    pub flags: u8,
}

impl Presence {
    pub const AURA: u8 = 1;
    pub const GENERAL_AURA: u8 = 2;
    pub const STANDING_TEXT: u8 = 4;
    pub const MORE_CHANNELS: u8 = 8;

    pub(super) fn of(data: &CardData) -> Self {
        let flags = [
            (data.has_aura(), Self::AURA),
            (data.has_general_aura, Self::GENERAL_AURA),
            (data.has_standing_text, Self::STANDING_TEXT),
            (data.channels.count_ones() > 1, Self::MORE_CHANNELS),
        ];
        Self {
            channel: data.channels.trailing_zeros().min(Channel::COUNT as u32) as u8,
            flags: flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).sum(),
        }
    }
}

/// What one slot of a deck holds.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(crate) struct CardData {
    /// The first slot that holds this card. Actions name cards by it.
    pub id: u8,
    /// Indexes `Side::homes`.
    pub home: u8,
    /// The id of its earlier form.
    pub evolves_from: u8,
    pub kind: CardKind,
    /// Its place among all the different cards of the matchup.
    pub face: u16,
    pub type_id: TypeId,
    pub resources: i16,
    pub consumption: i16,
    pub health: i16,
    pub attack: i16,
    pub cost: i16,
    pub weakness: Affinity,
    pub resistance: Affinity,
    /// The bits of the channels that its rules are heard on.
    pub channels: u32,
    pub rules: Range<Address>,
    pub host_bonus: HostBonus,
    /// Whether any of its rules is an aura.
    pub has_general_aura: bool,
    /// Whether its text goes on mattering once it has been played.
    pub has_standing_text: bool,
    pub has_more_types: bool,
    /// Whether it has a trigger with no channel of its own.
    pub waits_off_channel: bool,
    pub presence: Presence,
    pub aim: Aim,
}

impl CardData {
    pub(super) const EMPTY: Self = Self {
        id: 0,
        home: MAX_ALIEN_TYPES as u8,
        evolves_from: NO_CARD,
        kind: CardKind::Event,
        face: 0,
        type_id: NO_TYPE,
        resources: 0,
        consumption: 0,
        health: 0,
        attack: 0,
        cost: 0,
        weakness: Affinity::NONE,
        resistance: Affinity::NONE,
        channels: 0,
        rules: 0..0,
        host_bonus: HostBonus::NONE,
        has_general_aura: false,
        has_standing_text: false,
        has_more_types: false,
        waits_off_channel: false,
        presence: Presence { channel: Channel::COUNT as u8, flags: 0 },
        aim: Aim::NONE,
    };

    #[inline]
    pub fn has(&self, channel: Channel) -> bool {
        self.channels & channel.bit() != 0
    }

    #[inline]
    pub fn has_aura(&self) -> bool {
        self.has_general_aura | (self.host_bonus.lines != 0)
    }

    pub fn printed(&self, stat: Stat) -> i16 {
        [self.resources, self.attack, self.health, self.consumption, self.cost][stat as usize]
    }

    /// Its weakness and its resistance to this attacker.
    #[inline]
    pub fn affinities(&self, attacker: &Self) -> [i16; 2] {
        [self.weakness, self.resistance].map(|to| if to.type_id == attacker.type_id { to.amount } else { 0 })
    }

    /// What an attack of this strength by `attacker` does to this alien, where no text has a say.
    #[inline]
    pub fn harm_from(&self, attacker: &Self, attack: i16) -> i16 {
        let [weakness, resistance] = self.affinities(attacker);
        attack.saturating_add(weakness - resistance).max(0)
    }
}
