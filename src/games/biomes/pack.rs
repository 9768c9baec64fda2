//! A deck compiled for play: a flat table of numbers, and text as flat operations.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::Arc;

use super::card::{Affinity, Definition, NO_TYPE};
use super::select::Aim;
use super::text::{
    Amount, CardKind, Change, Condition, Grant, Group, Guard, Pick, Piece, Quantity, Selector, Sentence, Stat, Traits,
    Trigger, TypeId, Verb, Who,
};
use crate::engine::study::MAX_DECK;
use crate::input::names::key;
use crate::input::{Card, Deck, Problems};

/// How many types a deck's aliens may have. One more value stands for every other type.
pub(super) const MAX_ALIEN_TYPES: usize = 15;
/// Added to a home for "anywhere in the stack".
pub(super) const ADAPTABLE: u8 = 16;
pub(super) const NO_CARD: u8 = u8::MAX;
/// The earlier form of an evolution whose deck has none.
const ABSENT: u8 = NO_CARD - 1;

/// The commonest lasting text, which needs no interpreting: fixed bonuses on a biome's own stack while an alien is there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hospitality {
    /// By [`Stat`]: resources, attack and health.
    pub bonuses: [i16; 3],
    /// The bits of the sentences that say so.
    pub sentences: u16,
}

impl Hospitality {
    pub const NONE: Self = Self { bonuses: [0; 3], sentences: 0 };

    /// Takes a biome's aura in, if it is of this kind.
    fn absorb(&mut self, aura: &Aura) -> bool {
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
pub(super) struct Face {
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
    pub hospitality: Hospitality,
    /// For an event, the operation whose target is part of playing it.
    pub aimed_op: Option<u16>,
    pub aim: Aim,
}

impl Face {
    const EMPTY: Self = Self {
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
        hospitality: Hospitality::NONE,
        aimed_op: None,
        aim: Aim::NONE,
    };

    #[inline]
    pub fn has(&self, trigger: Trigger) -> bool {
        self.triggers & trigger.bit() != 0
    }

    #[inline]
    pub fn has_aura(&self) -> bool {
        !self.auras.is_empty() | (self.hospitality.sentences != 0)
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
pub(super) struct Op {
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
pub(super) struct Aura {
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
    fn is_volatile(&self) -> bool {
        self.quantities().any(|quantity| matches!(quantity, Quantity::Energy(_) | Quantity::InPile(..)))
    }

    /// Whether it neither reads nor changes anything beyond its owner's side of the table.
    fn is_one_sided(&self) -> bool {
        let is_own = |group: Group| group.here || group.owner == Who::You;
        (matches!(self.selector.pick, Pick::This | Pick::Here) || is_own(self.selector.group))
            && !matches!(self.condition, Some(Condition::Leads(..)))
            && self.quantities().all(|quantity| match quantity {
                Quantity::InPlay(group) => is_own(group),
                _ => quantity == Quantity::Material(Who::You),
            })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Pack {
    faces: [Face; MAX_DECK],
    /// For each slot, all the slots that hold the same card.
    copies: [u128; MAX_DECK],
    pub all: u128,
    pub biomes: u128,
    /// Those that are played on an empty stack.
    pub aliens: u128,
    pub evolutions: u128,
    pub events: u128,
    pub ops: Vec<Op>,
    pub auras: Vec<Aura>,
    /// Whether any alien or biome has text.
    pub has_standing_text: bool,
    /// Whether any text can change a number.
    pub has_bonuses: bool,
    /// Whether any aura is not [one-sided](Aura::is_one_sided).
    pub has_far_aura: bool,
    pub has_volatile_aura: bool,
    pub has_resource_aura: bool,
    pub deck: Arc<Deck>,
}

impl Pack {
    /// The deck must have passed its checks.
    pub fn compile(deck: &Arc<Deck>, types: &[String]) -> Self {
        let mut pack = Self {
            faces: [Face::EMPTY; MAX_DECK],
            copies: [0; MAX_DECK],
            all: 0,
            biomes: 0,
            aliens: 0,
            evolutions: 0,
            events: 0,
            ops: Vec::new(),
            auras: Vec::new(),
            has_standing_text: false,
            has_bonuses: false,
            has_far_aura: false,
            has_volatile_aura: false,
            has_resource_aura: false,
            deck: deck.clone(),
        };
        let homes = alien_types(deck);
        for (card, _) in deck.counts() {
            let Some(definition) = Definition::read(card, types, &mut Problems::default()) else { continue };
            let slots = || (0..deck.slots.len()).filter(|&slot| deck.slots[slot].name == card.name);
            let copies = slots().fold(0, |mask, slot| mask | 1_u128 << slot);
            let face = Face { id: copies.trailing_zeros() as u8, ..pack.compile_face(card, &definition, &homes) };
            *match definition.kind {
                CardKind::Biome => &mut pack.biomes,
                CardKind::Event => &mut pack.events,
                CardKind::Alien if card.text("evolves_from").is_empty() => &mut pack.aliens,
                CardKind::Alien => &mut pack.evolutions,
            } |= copies;
            pack.all |= copies;
            pack.has_standing_text |= definition.kind != CardKind::Event && !definition.sentences.is_empty();
            slots().for_each(|slot| (pack.faces[slot], pack.copies[slot]) = (face.clone(), copies));
        }
        pack.has_bonuses = pack.faces.iter().any(Face::has_aura)
            || pack.ops.iter().any(|op| matches!(op.verb, Verb::Affect(_, Change::Boost(..))));
        pack.has_far_aura = !pack.auras.iter().all(Aura::is_one_sided);
        pack.has_volatile_aura = pack.auras.iter().any(Aura::is_volatile);
        pack.has_resource_aura = pack.auras.iter().any(|aura| matches!(aura.grant, Grant::Bonus(Stat::Resources, _)));
        pack
    }

    fn compile_face(&mut self, card: &Card, definition: &Definition, homes: &[&str]) -> Face {
        let (first_op, first_aura) = (self.ops.len(), self.auras.len());
        let mut hospitality = Hospitality::NONE;
        for (index, (_, sentence)) in (0..).zip(&definition.sentences) {
            match *sentence {
                Sentence::Nothing => {}
                Sentence::Effect { trigger, mut guard, ref verbs } => {
                    self.ops.extend(verbs.iter().enumerate().map(|(position, &verb)| {
                        let left_in_sentence = (verbs.len() - 1 - position) as u8;
                        Op {
                            trigger,
                            guard: std::mem::take(&mut guard),
                            verb,
                            sentence: index,
                            left_in_sentence,
                            before: 0,
                            after: 0,
                        }
                    }))
                }
                Sentence::Lasting { selector, ref grants, condition } => {
                    let auras = grants.iter().map(|&grant| Aura { selector, grant, condition, sentence: index });
                    self.auras
                        .extend(auras.filter(|aura| !(definition.kind == CardKind::Biome && hospitality.absorb(aura))));
                }
            }
        }
        let ops = &mut self.ops[first_op..];
        ops.sort_by_key(|op| op.trigger as u8);
        for ability in ops.chunk_by_mut(|a, b| a.trigger == b.trigger) {
            let last = ability.len() - 1;
            ability
                .iter_mut()
                .enumerate()
                .for_each(|(index, op)| (op.before, op.after) = (index as u8, (last - index) as u8));
        }
        let aimed = ops.iter().position(|op| matches!(op.verb, Verb::Affect(Selector { pick: Pick::Target, .. }, _)));
        let aimed = aimed.filter(|_| definition.kind == CardKind::Event);
        let base = Some(key(card.text("evolves_from"))).filter(|base| !base.is_empty());
        let home = homes.iter().position(|home| *home == card.text("type")).unwrap_or(MAX_ALIEN_TYPES) as u8;
        let number = |column| card.number(column).unwrap_or(0);
        Face {
            id: 0,
            home: if card.cells.contains_key("adaptable") { home + ADAPTABLE } else { home },
            evolves_from: base.map_or(NO_CARD, |base| {
                self.deck.slots.iter().position(|card| key(&card.name) == base).map_or(ABSENT, |slot| slot as u8)
            }),
            type_id: definition.type_id,
            resources: number("resources"),
            consumption: number("consumption"),
            health: number("health"),
            attack: number("attack"),
            weakness: definition.weakness,
            resistance: definition.resistance,
            triggers: ops.iter().fold(0, |triggers, op| triggers | op.trigger.bit()),
            aimed_op: aimed.map(|index| (first_op + index) as u16),
            aim: aimed.map_or(Aim::NONE, |index| Aim::of(ops[index].verb)),
            ops: first_op as u16..self.ops.len() as u16,
            auras: first_aura as u16..self.auras.len() as u16,
            hospitality,
        }
    }

    #[inline]
    pub fn face(&self, slot: u8) -> &Face {
        &self.faces[usize::from(slot) % MAX_DECK]
    }

    /// A face without text for [`NO_CARD`].
    #[inline]
    pub fn face_or_blank(&self, slot: u8) -> &Face {
        select_unpredictable(slot == NO_CARD, &Face::EMPTY, self.face(slot))
    }

    #[inline]
    pub fn copies(&self, slot: u8) -> u128 {
        self.copies[usize::from(slot) % MAX_DECK]
    }

    pub fn name(&self, slot: u8) -> &str {
        self.deck.slots.get(usize::from(slot)).map_or("", |card| &card.name)
    }
}

pub(super) fn alien_types(deck: &Deck) -> Vec<&str> {
    let mut types: Vec<&str> =
        deck.slots.iter().filter(|card| card.kind() == "alien").map(|card| card.text("type")).collect();
    types.sort_unstable();
    types.dedup();
    types
}
