//! A deck compiled for play: a flat table of its cards by slot.

use std::hint::select_unpredictable;

use super::card_data::{ADAPTABLE, CardData, MAX_ALIEN_TYPES, NO_CARD};
use super::catalogue::Catalogue;
use super::definition::Definition;
use super::things::{CardKind, Kind, TypeId};
use crate::games::lab_game::{GameCard, GameDeck, MAX_DECK};

/// The earlier form of an evolution whose deck has none.
const ABSENT: u8 = NO_CARD - 1;
/// The id of every card that text makes.
pub(crate) const MADE_ID: u8 = NO_CARD - 2;
/// Cards that text makes take the last slots, if the deck leaves them free.
pub(crate) const MAX_MADE: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct CompiledDeck {
    cards: [CardData; MAX_DECK],
    /// For each slot, all the slots that hold the same card.
    copies: [u128; MAX_DECK],
    /// By face, where text may make cards.
    pub made: Vec<CardData>,
    pub all: u128,
    /// All but the cards that a sandbox has added.
    pub dealt: u128,
    pub biomes: u128,
    /// Those that are played on an empty stack.
    pub aliens: u128,
    pub evolutions: u128,
    pub events: u128,
    /// Whether any alien or biome has text.
    pub has_standing_text: bool,
    /// The attack and the resources of its average card, as a network's inputs.
    pub mix: [i16; 2],
    /// The last slot that never holds a made card.
    last_listed: i8,
    pub list: GameDeck<Definition>,
}

impl CompiledDeck {
    pub fn compile(list: &GameDeck<Definition>, catalogue: &Catalogue) -> Self {
        let homes = alien_types(&list.cards);
        let data_of = |card: &Definition, face: usize, id: u8| {
            let home = homes.iter().position(|home| *home == card.type_id).unwrap_or(MAX_ALIEN_TYPES) as u8;
            let slot_of = |base: &String| list.cards.iter().position(|card| card.key == *base);
            CardData {
                id,
                home: if card.is_adaptable { home + ADAPTABLE } else { home },
                evolves_from: card
                    .evolves_from
                    .as_ref()
                    .map_or(NO_CARD, |base| slot_of(base).map_or(ABSENT, |slot| slot as u8)),
                ..catalogue.cards[face].clone()
            }
        };
        let makes_cards = catalogue.uses.extras;
        let made = catalogue.definitions.iter().enumerate().filter(|_| makes_cards);
        let mut deck = Self {
            cards: [CardData::EMPTY; MAX_DECK],
            copies: std::array::from_fn(|slot| 1 << slot),
            made: made.map(|(face, card)| data_of(card, face, MADE_ID)).collect(),
            all: 0,
            dealt: 0,
            biomes: 0,
            aliens: 0,
            evolutions: 0,
            events: 0,
            has_standing_text: makes_cards,
            mix: [
                |card: &Definition| 40 * i32::from(card.attack) - 36,
                |card: &Definition| 24 * i32::from(card.resources) - 48,
            ]
            .map(|of: fn(&Definition) -> i32| {
                (list.cards.iter().map(|card| of(card)).sum::<i32>() / list.cards.len().max(1) as i32).clamp(-99, 99)
                    as i16
            }),
            last_listed: if makes_cards { (list.cards.len() as i16 - 1) as i8 } else { i8::MAX },
            list: list.clone(),
        };
        for (first, card) in list.cards.iter().enumerate() {
            if deck.all >> first & 1 == 1 {
                continue;
            }
            let slots = || (first..list.cards.len()).filter(|&slot| list.cards[slot].name() == card.name());
            let copies = slots().fold(0, |mask, slot| mask | 1_u128 << slot);
            let data = data_of(card, catalogue.face_of(card), first as u8);
            *match card.kind {
                CardKind::Biome => &mut deck.biomes,
                CardKind::Event => &mut deck.events,
                CardKind::Alien if card.evolves_from.is_none() => &mut deck.aliens,
                CardKind::Alien => &mut deck.evolutions,
            } |= copies;
            deck.all |= copies;
            deck.has_standing_text |= card.kind != CardKind::Event && !card.abilities.is_empty();
            slots().for_each(|slot| (deck.cards[slot], deck.copies[slot]) = (data.clone(), copies));
        }
        deck.dealt = deck.all;
        deck
    }

    /// A card of the deck as it was listed. `Side::data` knows the made ones too.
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
    pub fn is_made(&self, slot: u8) -> bool {
        // As a signed number, `NO_CARD` comes before every slot.
        slot as i8 > self.last_listed
    }

    #[inline]
    pub fn of_kind(&self, kind: Kind) -> u128 {
        let only_if = |wanted: CardKind, slots: u128| if kind.includes(wanted) { slots } else { 0 };
        only_if(CardKind::Alien, self.aliens | self.evolutions)
            | only_if(CardKind::Biome, self.biomes)
            | only_if(CardKind::Event, self.events)
    }

    #[inline]
    pub fn copies(&self, slot: u8) -> u128 {
        self.copies[usize::from(slot) % MAX_DECK]
    }
}

pub(crate) fn alien_types(cards: &[GameCard<Definition>]) -> Vec<TypeId> {
    let aliens = cards.iter().filter(|card| card.kind == CardKind::Alien);
    let mut types: Vec<TypeId> = aliens.map(|card| card.type_id).collect();
    types.sort_unstable();
    types.dedup();
    types
}
