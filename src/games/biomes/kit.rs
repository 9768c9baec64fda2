//! Checks and builds Biomes decks.

use std::sync::Arc;

use super::card::Definition;
use super::pack::{MAX_ALIEN_TYPES, alien_types};
use super::rules::{ENDINGS, SCHEMA};
use crate::engine::{BotRng, Chance, Stream};
use crate::games::Kit;
use crate::input::names::key;
use crate::input::{Card, Deck, Options, Problems, Schema, Set};

/// More types than this in one sheet means that the column holds something else.
const MAX_TYPES: usize = 1_000;

pub(crate) struct BiomesKit;

fn resources(slots: &[Arc<Card>]) -> usize {
    slots.iter().filter_map(|card| card.number::<usize>("resources")).sum()
}

fn earlier_form<'a>(card: &Card, cards: &'a [Arc<Card>]) -> Option<&'a Arc<Card>> {
    let base = &card.cells.get("evolves_from")?.text;
    cards.iter().find(|other| other.name == *base).or_else(|| {
        let base = key(base);
        cards.iter().find(|other| key(&other.name) == base)
    })
}

fn check_evolution(set: &Set, card: &Card, problems: &mut Problems) {
    let Some(cell) = card.cells.get("evolves_from").filter(|_| card.kind() == "alien") else { return };
    let Some(base) = set.card(&cell.text) else {
        return problems.unknown(&cell.origin, "alien", &cell.text, set.card_names());
    };
    let mut line = std::iter::successors(Some(base), |form| set.card(form.text("evolves_from"))).take(200);
    if base.kind() != "alien" && !base.kind().is_empty() {
        problems.error(&cell.origin, format!("`{}` is not an alien", base.name)).about(&card.name);
    } else if line.any(|form| form.name == card.name) {
        problems.error(&cell.origin, "it evolves from itself in the end, so it can never enter play").about(&card.name);
    }
}

impl Kit for BiomesKit {
    fn schema(&self) -> &'static Schema {
        &SCHEMA
    }

    fn endings(&self) -> &'static [&'static str] {
        &ENDINGS
    }

    fn seats(&self, _: &Options) -> usize {
        2
    }

    fn is_cooperative(&self, options: &Options) -> bool {
        options.text("mode") == "coop"
    }

    fn painter(&self) -> &'static str {
        include_str!("paint.js")
    }

    fn shuffles(&self) -> bool {
        true
    }

    fn usual_games(&self) -> u64 {
        10_000
    }

    fn check_cards(&self, set: &Set, problems: &mut Problems) {
        if set.options.number::<usize>("min_deck") > set.options.number("max_deck") {
            problems.error(&set.options.origin("min_deck"), "`min_deck` is above `max_deck`");
        }
        let types = set.types();
        if types.len() > MAX_TYPES {
            problems.error(&set.cards[0].origin, format!("the sheet has more than the limit of {MAX_TYPES} types"));
            return;
        }
        for card in &set.cards {
            self.check_card(card, &types, problems);
            check_evolution(set, card, problems);
        }
    }

    fn check_card(&self, card: &Card, types: &[String], problems: &mut Problems) {
        Definition::read(card, types, problems);
    }

    fn check_deck(&self, options: &Options, deck: &Deck, problems: &mut Problems) {
        let mut refuse = |message: String, option: &str| {
            let help = (!option.is_empty()).then(|| format!("change the deck, or `{option}` in rules.toml"));
            problems.error(&deck.origin, format!("deck `{}` {message}", deck.name)).help(help);
        };
        let (size, [least, most, copies]) =
            (deck.slots.len(), ["min_deck", "max_deck", "max_copies"].map(|name| options.number::<usize>(name)));
        if !(least..=most).contains(&size) {
            refuse(
                format!("has {size} cards, and needs {least} to {most}"),
                if size < least { "min_deck" } else { "max_deck" },
            );
        }
        for (card, count) in deck.counts().into_iter().filter(|(_, count)| *count > copies) {
            refuse(format!("has {count} copies of `{}`, and may have {copies}", card.name), "max_copies");
        }
        if let Some(cap) = options.limit::<usize>("max_deck_resources").filter(|&cap| resources(&deck.slots) > cap) {
            refuse(
                format!("has {} resources in its biomes, and may have {cap}", resources(&deck.slots)),
                "max_deck_resources",
            );
        }
        if alien_types(deck).len() > MAX_ALIEN_TYPES {
            refuse(format!("has aliens of more than the limit of {MAX_ALIEN_TYPES} types"), "");
        }
    }

    fn unplayable(&self, slots: &[Arc<Card>]) -> Vec<(String, String)> {
        let mut found: Vec<(String, String)> = Vec::new();
        let total = resources(slots);
        for card in slots.iter().filter(|card| card.kind() == "alien") {
            let reason =
                if !slots.iter().any(|biome| biome.kind() == "biome" && biome.text("type") == card.text("type")) {
                    format!("it has no {} biome", card.text("type"))
                } else if card.cells.contains_key("evolves_from") && earlier_form(card, slots).is_none() {
                    format!("it has no `{}` to evolve from", card.text("evolves_from"))
                } else if card.number("consumption") > Some(total) {
                    "its biomes are too few".into()
                } else {
                    continue;
                };
            if found.iter().all(|(name, _)| *name != card.name) {
                found.push((card.name.clone(), reason));
            }
        }
        found
    }

    fn explain(&self, card: &Card, types: &[String]) -> (String, Vec<String>) {
        let definition = Definition::read(card, types, &mut Problems::default());
        definition.map(|definition| (definition.summary(card, types), definition.texts(types))).unwrap_or_default()
    }

    fn blank(&self) -> Option<Card> {
        Some(Card::invent("(blank)", &[("kind", "event"), ("effect", "No effect.")]))
    }

    fn dials(&self, card: &Card) -> &'static [(&'static str, i64)] {
        match card.kind() {
            "alien" => &[("attack", 1), ("health", 1), ("consumption", -1)],
            "biome" => &[("resources", 1)],
            _ => &[],
        }
    }

    /// One or two types, with about 40% biomes, 40% aliens and 20% events, and each evolution beside its earlier form.
    fn draft(&self, options: &Options, pool: &[Arc<Card>], core: &[Arc<Card>], rng: &mut BotRng) -> Vec<Arc<Card>> {
        let (size, most) = (options.number::<usize>("min_deck"), options.number::<usize>("max_copies"));
        let cap = options.limit("max_deck_resources").unwrap_or(usize::MAX);
        let mut pool = pool.to_vec();
        rng.shuffle(Stream::DICE, &mut pool);
        let mut deck = core.to_vec();
        let mut next = 0;
        while next < deck.len() {
            let base = earlier_form(&deck[next], &pool).filter(|base| deck.iter().all(|card| card.name != base.name));
            deck.extend(base.into_iter().flat_map(|base| std::iter::repeat_n(base.clone(), most.min(3))));
            next += 1;
        }
        let mut types: Vec<String> =
            deck.iter().filter(|card| card.kind() != "event").map(|card| card.text("type").into()).collect();
        types.sort();
        types.dedup();
        let wanted_types = 1 + usize::from(rng.pick(3) == 0);
        for biome in pool.iter().filter(|card| card.kind() == "biome") {
            if types.len() < wanted_types && !types.iter().any(|known| known == biome.text("type")) {
                types.push(biome.text("type").into());
            }
        }
        // Later rounds drop first the shares and then the types, for a pool too small to keep to them.
        let shares = [("biome", 32 + rng.pick(17)), ("alien", 72 + rng.pick(17)), ("event", 100)];
        let rounds = shares
            .iter()
            .flat_map(|&(kind, share)| [(Some(kind), share, true); 3])
            .chain([(None, 100, true); 4])
            .chain([(None, 100, false); 4]);
        for (kind, share, keep_to_types) in rounds {
            for card in pool.iter().filter(|card| kind.is_none_or(|kind| card.kind() == kind)) {
                let suits =
                    card.kind() == "event" || !keep_to_types || types.iter().any(|known| known == card.text("type"));
                let room = (size * share / 100).saturating_sub(deck.len());
                let copies = (1 + rng.pick(most))
                    .max(most.div_ceil(2))
                    .min(room)
                    .min(most.saturating_sub(deck.iter().filter(|held| held.name == card.name).count()));
                if suits && copies > 0 {
                    let before = deck.len();
                    deck.extend(std::iter::repeat_n(card.clone(), copies));
                    if resources(&deck) > cap
                        || (card.kind() == "alien" && self.unplayable(&deck).iter().any(|(name, _)| *name == card.name))
                    {
                        deck.truncate(before);
                    }
                }
            }
        }
        deck
    }
}
