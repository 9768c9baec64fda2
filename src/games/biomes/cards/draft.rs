//! Random decks that make sense: one or two types, with about 40% biomes, 40% aliens and 20% events.

use super::decks::{earlier_form, resources, why_unplayable};
use super::definition::Definition;
use super::options::Rules;
use super::things::{CardKind, TypeId};
use crate::engine::{BotRng, Chance, Stream};
use crate::games::lab_game::GameCard;

type Card = GameCard<Definition>;

/// One pass through the pool.
#[derive(Clone, Copy)]
struct Round {
    kind: Option<CardKind>,
    /// The percentage of the deck that may be full after it.
    share: usize,
    keeps_to_types: bool,
}

pub(crate) fn draft(rules: &Rules, pool: &[Card], core: &[Card], rng: &mut BotRng) -> Vec<Card> {
    let mut pool = pool.to_vec();
    rng.shuffle(Stream::DICE, &mut pool);
    let mut deck = with_earlier_forms(core, &pool, rules.max_copies.min(3));
    let types = choose_types(&deck, &pool, rng);
    for Round { kind, share, keeps_to_types } in rounds(rng) {
        for card in pool.iter().filter(|card| kind.is_none_or(|kind| card.kind == kind)) {
            let most = rules.max_copies;
            let wanted = (1 + rng.pick(most)).max(most.div_ceil(2));
            let room = (rules.min_deck * share / 100).saturating_sub(deck.len());
            let allowed = most.saturating_sub(deck.iter().filter(|held| held.key == card.key).count());
            if card.kind == CardKind::Event || !keeps_to_types || types.contains(&card.type_id) {
                add_if_sound(&mut deck, card, wanted.min(room).min(allowed), rules);
            }
        }
    }
    deck
}

fn with_earlier_forms(core: &[Card], pool: &[Card], copies: usize) -> Vec<Card> {
    let (mut deck, mut next) = (core.to_vec(), 0);
    while next < deck.len() {
        if let Some(base) = earlier_form(&deck[next], pool).filter(|base| deck.iter().all(|card| card.key != base.key))
        {
            deck.extend(std::iter::repeat_n(base.clone(), copies));
        }
        next += 1;
    }
    deck
}

/// Those that the deck has already, and then those of the pool's first biomes.
fn choose_types(deck: &[Card], pool: &[Card], rng: &mut BotRng) -> Vec<TypeId> {
    let pieces = deck.iter().filter(|card| card.kind != CardKind::Event);
    let mut types: Vec<TypeId> = pieces.map(|card| card.type_id).collect();
    types.sort_unstable();
    types.dedup();
    let wanted = 1 + usize::from(rng.pick(3) == 0);
    for biome in pool.iter().filter(|card| card.kind == CardKind::Biome) {
        if types.len() < wanted && !types.contains(&biome.type_id) {
            types.push(biome.type_id);
        }
    }
    types
}

/// Later rounds drop first the shares and then the types, for a pool too small to keep to them.
fn rounds(rng: &mut BotRng) -> Vec<Round> {
    let shares = [(CardKind::Biome, 32 + rng.pick(17)), (CardKind::Alien, 72 + rng.pick(17)), (CardKind::Event, 100)];
    let by_kind = shares.map(|(kind, share)| [Round { kind: Some(kind), share, keeps_to_types: true }; 3]);
    let any_kind = [true, false].map(|keeps_to_types| [Round { kind: None, share: 100, keeps_to_types }; 4]);
    [by_kind.concat(), any_kind.concat()].concat()
}

fn add_if_sound(deck: &mut Vec<Card>, card: &Card, copies: usize, rules: &Rules) {
    let before = deck.len();
    deck.extend(std::iter::repeat_n(card.clone(), copies));
    let is_too_rich = rules.max_deck_resources.is_some_and(|cap| resources(deck) > cap);
    if is_too_rich || (card.kind == CardKind::Alien && why_unplayable(card, deck).is_some()) {
        deck.truncate(before);
    }
}
