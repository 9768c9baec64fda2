//! A card compiled for play: its numbers, and its text as flat operations.

use std::ops::Range;

use super::ability::{
    Amount, Condition, Grant, Group, Guard, Pick, Piece, Quantity, Selector, Stat, Traits, Trigger, TypeId, Verb, Who,
};
use super::definition::{Affinity, NO_TYPE};
use super::places::Aim;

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
    /// The bits of the sentences that say so.
    pub sentences: u16,
}

impl HostBonus {
    pub const NONE: Self = Self { bonuses: [0; 3], sentences: 0 };

    /// Takes a biome's aura in, if it is of this kind.
    pub(super) fn absorb(&mut self, aura: &Aura) -> bool {
        let Grant::Bonus(stat, Amount { base, per: None }) = aura.grant else { return false };
        let is_local = match (aura.selector.pick, aura.selector.group.piece, aura.condition) {
            (Pick::Here, Piece::Alien, None) => matches!(stat, Stat::Attack | Stat::Health),
            (Pick::This, Piece::Biome, Some(Condition::Within(Quantity::InPlay(group), bounds))) => {
                let is_any_alien_here = group.piece == Piece::Alien && group.here && group.owner != Who::Opponent;
                let is_unqualified = group.other.is_none() && group.zone.is_none() && group.traits == Traits::default();
                stat == Stat::Resources && is_any_alien_here && is_unqualified && bounds.holds(1) && !bounds.holds(0)
            }
            _ => false,
        };
        if is_local && base != 0 {
            self.bonuses[stat as usize] = self.bonuses[stat as usize].saturating_add(base);
            self.sentences |= 1 << aura.sentence;
        }
        is_local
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
    pub evolves_from: u8,
    pub type_id: TypeId,
    pub resources: i16,
    pub consumption: i16,
    pub health: i16,
    pub attack: i16,
    pub weakness: Affinity,
    pub resistance: Affinity,
    /// The bits of the triggers that its operations wait for.
    pub triggers: u32,
    pub ops: Range<u16>,
    pub auras: Range<u16>,
    pub host_bonus: HostBonus,
    /// For an event, the operation whose target is part of playing it.
    pub aimed_op: Option<u16>,
    pub aim: Aim,
}

impl CardData {
    pub(super) const EMPTY: Self = Self {
        id: 0,
        home: MAX_ALIEN_TYPES as u8,
        evolves_from: NO_CARD,
        type_id: NO_TYPE,
        resources: 0,
        consumption: 0,
        health: 0,
        attack: 0,
        weakness: Affinity::NONE,
        resistance: Affinity::NONE,
        triggers: 0,
        ops: 0..0,
        auras: 0..0,
        host_bonus: HostBonus::NONE,
        aimed_op: None,
        aim: Aim::NONE,
    };

    #[inline]
    pub fn has(&self, trigger: Trigger) -> bool {
        self.triggers & trigger.bit() != 0
    }

    #[inline]
    pub fn has_aura(&self) -> bool {
        !self.auras.is_empty() | (self.host_bonus.sentences != 0)
    }

    pub fn printed(&self, stat: Stat) -> i16 {
        [self.resources, self.attack, self.health, self.consumption][stat as usize]
    }

    /// What an attack of this strength by `attacker` does to this alien.
    #[inline]
    pub fn harm_from(&self, attacker: &Self, attack: i16) -> i16 {
        let amount = |affinity: Affinity| if affinity.type_id == attacker.type_id { affinity.amount } else { 0 };
        attack.saturating_add(amount(self.weakness) - amount(self.resistance)).max(0)
    }
}

/// One verb. The operations of one trigger on one card are adjacent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Op {
    pub trigger: Trigger,
    /// On the first operation of a sentence, and governs all of it.
    pub guard: Guard,
    pub verb: Verb,
    pub sentence: u8,
    pub left_in_sentence: u8,
    /// How many of this trigger's operations come before and after it.
    pub before: u8,
    pub after: u8,
}

/// One thing that a card grants while it is active.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aura {
    pub selector: Selector,
    pub grant: Grant,
    pub condition: Option<Condition>,
    pub sentence: u8,
}

impl Aura {
    /// What it counts or tests.
    fn quantities(&self) -> impl Iterator<Item = Quantity> {
        let per = if let Grant::Bonus(_, amount) = self.grant { amount.per } else { None };
        let tested = match self.condition {
            Some(Condition::Within(quantity, _) | Condition::Leads(_, quantity)) => Some(quantity),
            _ => None,
        };
        [per, tested].into_iter().flatten()
    }

    /// Whether it depends on more than the table, so that any effect may change it.
    pub(super) fn is_volatile(&self) -> bool {
        self.quantities().any(|quantity| matches!(quantity, Quantity::Energy(_) | Quantity::InPile(..)))
    }

    /// Whether it neither reads nor changes anything beyond its owner's side of the table.
    pub(super) fn is_one_sided(&self) -> bool {
        let is_own = |group: Group| group.here || group.owner == Who::You;
        (matches!(self.selector.pick, Pick::This | Pick::Here) || is_own(self.selector.group))
            && !matches!(self.condition, Some(Condition::Leads(..)))
            && self.quantities().all(|quantity| match quantity {
                Quantity::InPlay(group) => is_own(group),
                _ => quantity == Quantity::Material(Who::You),
            })
    }
}
