//! A deck compiled for play: a flat table of numbers, and text as flat operations.

use std::hint::select_unpredictable;

use super::ability::{CardKind, Change, Grant, Pick, Selector, Sentence, Stat, TypeId, Verb};
use super::card_data::{ADAPTABLE, Aura, CardData, HostBonus, MAX_ALIEN_TYPES, NO_CARD, Op};
use super::definition::Definition;
use super::places::Aim;
use crate::games::lab_game::{GameCard, GameDeck, MAX_DECK};

/// The earlier form of an evolution whose deck has none.
const ABSENT: u8 = NO_CARD - 1;

#[derive(Clone, Debug)]
pub(crate) struct CompiledDeck {
    cards: [CardData; MAX_DECK],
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
    pub list: GameDeck<Definition>,
}

impl CompiledDeck {
    pub fn compile(list: &GameDeck<Definition>) -> Self {
        let mut deck = Self {
            cards: [CardData::EMPTY; MAX_DECK],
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
            list: list.clone(),
        };
        let homes = alien_types(&list.cards);
        for (first, definition) in list.cards.iter().enumerate() {
            if deck.all >> first & 1 == 1 {
                continue;
            }
            let slots = || (first..list.cards.len()).filter(|&slot| list.cards[slot].name() == definition.name());
            let copies = slots().fold(0, |mask, slot| mask | 1_u128 << slot);
            let data = CardData { id: copies.trailing_zeros() as u8, ..deck.compile_card(definition, &homes) };
            *match definition.kind {
                CardKind::Biome => &mut deck.biomes,
                CardKind::Event => &mut deck.events,
                CardKind::Alien if definition.evolves_from.is_none() => &mut deck.aliens,
                CardKind::Alien => &mut deck.evolutions,
            } |= copies;
            deck.all |= copies;
            deck.has_standing_text |= definition.kind != CardKind::Event && !definition.sentences.is_empty();
            slots().for_each(|slot| (deck.cards[slot], deck.copies[slot]) = (data.clone(), copies));
        }
        deck.has_bonuses = deck.cards.iter().any(CardData::has_aura)
            || deck.ops.iter().any(|op| matches!(op.verb, Verb::Affect(_, Change::Boost(..))));
        deck.has_far_aura = !deck.auras.iter().all(Aura::is_one_sided);
        deck.has_volatile_aura = deck.auras.iter().any(Aura::is_volatile);
        deck.has_resource_aura = deck.auras.iter().any(|aura| matches!(aura.grant, Grant::Bonus(Stat::Resources, _)));
        deck
    }

    /// Adds the card's operations and auras to the deck's, and returns the lasting text that needs neither.
    fn add_sentences(&mut self, definition: &Definition) -> HostBonus {
        let mut host_bonus = HostBonus::NONE;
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
                        .extend(auras.filter(|aura| !(definition.kind == CardKind::Biome && host_bonus.absorb(aura))));
                }
            }
        }
        host_bonus
    }

    fn compile_card(&mut self, definition: &Definition, homes: &[TypeId]) -> CardData {
        let (first_op, first_aura) = (self.ops.len(), self.auras.len());
        let host_bonus = self.add_sentences(definition);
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
        let slot_of =
            |base: &String| self.list.cards.iter().position(|card| card.key == *base).map_or(ABSENT, |slot| slot as u8);
        let home = homes.iter().position(|home| *home == definition.type_id).unwrap_or(MAX_ALIEN_TYPES) as u8;

        CardData {
            id: 0,
            home: if definition.is_adaptable { home + ADAPTABLE } else { home },
            evolves_from: definition.evolves_from.as_ref().map_or(NO_CARD, slot_of),
            type_id: definition.type_id,
            resources: definition.resources,
            consumption: definition.consumption,
            health: definition.health,
            attack: definition.attack,
            weakness: definition.weakness,
            resistance: definition.resistance,
            triggers: ops.iter().fold(0, |triggers, op| triggers | op.trigger.bit()),
            aimed_op: aimed.map(|index| (first_op + index) as u16),
            aim: aimed.map_or(Aim::NONE, |index| Aim::of(ops[index].verb)),
            ops: first_op as u16..self.ops.len() as u16,
            auras: first_aura as u16..self.auras.len() as u16,
            host_bonus,
        }
    }

    #[inline]
    pub fn card(&self, slot: u8) -> &CardData {
        &self.cards[usize::from(slot) % MAX_DECK]
    }

    /// A card without text for [`NO_CARD`].
    #[inline]
    pub fn card_or_blank(&self, slot: u8) -> &CardData {
        select_unpredictable(slot == NO_CARD, &CardData::EMPTY, self.card(slot))
    }

    #[inline]
    pub fn copies(&self, slot: u8) -> u128 {
        self.copies[usize::from(slot) % MAX_DECK]
    }

    pub fn name(&self, slot: u8) -> &str {
        self.list.cards.get(usize::from(slot)).map_or("", GameCard::name)
    }
}

pub(crate) fn alien_types(cards: &[GameCard<Definition>]) -> Vec<TypeId> {
    let aliens = cards.iter().filter(|card| card.kind == CardKind::Alien);
    let mut types: Vec<TypeId> = aliens.map(|card| card.type_id).collect();
    types.sort_unstable();
    types.dedup();
    types
}
