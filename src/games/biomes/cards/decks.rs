//! What must hold between the cards of a sheet, and of a deck.

use std::collections::{HashMap, HashSet};

use super::card_data::MAX_ALIEN_TYPES;
use super::catalogue::with_made_cards;
use super::compiled_deck::alien_types;
use super::definition::Definition;
use super::options::Rules;
use super::program::{MAX_TRACKED_KEYWORDS, tracked_keywords};
use super::things::CardKind;
use crate::games::lab_game::{GameCard, GameDeck};
use crate::input::Problems;

type Card = GameCard<Definition>;

/// No line of evolutions is followed further than this.
const LONGEST_LINE: usize = 200;

pub(super) fn resources(cards: &[Card]) -> usize {
    cards.iter().map(|card| card.resources as usize).sum()
}

pub(super) fn earlier_form<'a>(card: &Definition, cards: &'a [Card]) -> Option<&'a Card> {
    let base = card.evolves_from.as_ref()?;
    cards.iter().find(|other| other.key == *base)
}

pub(crate) fn check_evolutions(cards: &[Card], problems: &mut Problems) {
    let by_key: HashMap<&String, &Card> = cards.iter().map(|card| (&card.key, card)).collect();
    let before = |card: &Card| by_key.get(card.evolves_from.as_ref()?).copied();
    for card in cards.iter().filter(|card| card.kind == CardKind::Alien && card.evolves_from.is_some()) {
        let origin = card.row().origin_of("evolves_from");
        let mut line = std::iter::successors(before(card), |form| before(form)).take(LONGEST_LINE);
        match before(card) {
            None => problems.unknown(origin, "alien", card.row().text("evolves_from"), cards.iter().map(Card::name)),
            Some(base) if base.kind != CardKind::Alien => {
                problems.error(origin, format!("`{}` is not an alien", base.name())).about(card.name());
            }
            Some(_) if line.any(|form| form.key == card.key) => {
                let message = "it evolves from itself in the end, so it can never enter play";
                problems.error(origin, message).about(card.name());
            }
            Some(_) => {}
        }
    }
}

pub(crate) fn check_deck(rules: &Rules, deck: &GameDeck<Definition>, problems: &mut Problems) {
    let (name, total) = (&deck.name, resources(&deck.cards));
    if let Some(cap) = rules.max_deck_resources.filter(|&cap| total > cap) {
        let message = format!("deck `{name}` has {total} resources in its biomes, and may have {cap}");
        problems.error(&deck.origin, message).advise("change the deck, or `max_deck_resources` in rules.toml");
    }
    if alien_types(&deck.cards).len() > MAX_ALIEN_TYPES {
        let message = format!("deck `{name}` has aliens of more than the limit of {MAX_ALIEN_TYPES} types");
        problems.error(&deck.origin, message);
    }
    let cards = with_made_cards(deck.cards.iter().map(GameCard::shared));
    let keywords: HashSet<u32> =
        cards.iter().flat_map(|card| tracked_keywords(&card.abilities)).map(|name| name.hash).collect();
    if keywords.len() > MAX_TRACKED_KEYWORDS {
        let message = format!(
            "the text of deck `{name}` asks about or takes away more than the limit of {MAX_TRACKED_KEYWORDS} defined keywords"
        );
        problems.error(&deck.origin, message);
    }
}

pub(super) fn why_unplayable(alien: &Card, deck: &[Card]) -> Option<String> {
    if !deck.iter().any(|biome| biome.kind == CardKind::Biome && biome.type_id == alien.type_id) {
        Some(format!("it has no {} biome", alien.row().text("type")))
    } else if alien.evolves_from.is_some() && earlier_form(alien, deck).is_none() {
        Some(format!("it has no `{}` to evolve from", alien.row().text("evolves_from")))
    } else {
        (alien.consumption as usize > resources(deck)).then(|| "its biomes are too few".into())
    }
}

pub(crate) fn unplayable(deck: &[Card]) -> Vec<(String, String)> {
    let mut found: Vec<(String, String)> = Vec::new();
    for alien in deck.iter().filter(|card| card.kind == CardKind::Alien) {
        if found.iter().all(|(name, _)| name != alien.name()) {
            found.extend(why_unplayable(alien, deck).map(|reason| (alien.name().into(), reason)));
        }
    }
    found
}
