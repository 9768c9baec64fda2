//! The flags of `tune` and `balance`.

use std::collections::BTreeMap;
use std::path::Path;

use super::read_axes;
use crate::catalog;
use crate::cli::args::{Balance, Tune};
use crate::input::names::{key, tidy};
use crate::input::{Deck, Key, Origin, Problems, Set, read_decklist, read_file};
use crate::lab::balance::{self, Lock};
use crate::lab::tune;

const USUAL_STARTS: usize = 4;
const USUAL_MARGIN: f64 = 0.02;

fn card_name(flag: &str, name: &str, set: &Set, problems: &mut Problems) -> Option<String> {
    let found = set.card(name).map(|card| card.name.clone());
    if found.is_none() {
        problems.unknown(&Origin::file(flag), "card", name, set.card_names());
    }
    found
}

/// A comma separates names, unless the whole is one card's.
fn names<'a>(texts: &'a [String], set: &'a Set) -> impl Iterator<Item = &'a str> {
    texts.iter().flat_map(|text| {
        text.splitn(if set.card(text).is_some() || Path::new(text).is_file() { 1 } else { usize::MAX }, ',')
    })
}

/// The counts of a decklist are limits, unless it only lists each card once.
fn pool(texts: &[String], set: &Set, problems: &mut Problems) -> BTreeMap<String, Option<usize>> {
    let mut pool = BTreeMap::new();
    for name in names(texts, set) {
        if let Some(deck) = set.deck(name).filter(|_| set.card(name).is_none()) {
            pool.extend(deck.slots.iter().map(|card| (card.name.clone(), None)));
        } else if Path::new(name).is_file() {
            let origin = Origin::file(name);
            let slots = read_file(Path::new(name), problems)
                .and_then(|bytes| read_decklist(&bytes, &origin, &set.cards, problems));
            let list = Deck::new(name, slots.unwrap_or_default(), origin);
            let has_limits = list.counts().iter().any(|(_, copies)| *copies > 1);
            pool.extend(
                list.counts().into_iter().map(|(card, copies)| (card.name.clone(), has_limits.then_some(copies))),
            );
        } else {
            pool.extend(card_name("--pool", name, set, problems).map(|name| (name, None)));
        }
    }
    pool
}

pub(super) fn tune(flags: &Tune, set: &Set, problems: &mut Problems) -> tune::Settings {
    let (known, origin) = (set.deck(&flags.deck), Origin::file("--deck"));
    let deck = known.map_or_else(|| tidy(&flags.deck), |deck| deck.name.clone());
    let starts = flags.starts.map(usize::from).or(known.is_none().then_some(USUAL_STARTS));
    if known.is_none() {
        let is_typo = |name: &&str| strsim::osa_distance(&key(name), &key(&deck)) == 1 && flags.starts.is_none();
        if let Some(name) = set.deck_names().find(is_typo) {
            let help = format!("did you mean `{name}`? To build a new deck from nothing, add --starts {USUAL_STARTS}");
            problems.error(&origin, format!("there is no deck `{deck}`")).help(help);
        } else if deck.is_empty() || deck.len() > 100 || deck.starts_with('.') || deck.contains(['/', '\\', ':', ',']) {
            problems.error(&origin, format!("`{deck}` cannot name a deck's file"));
        } else if flags.max_swaps.is_some() {
            problems.unknown(&origin, "deck", &deck, set.deck_names());
        }
    }
    tune::Settings {
        deck,
        starts,
        budget: flags.budget,
        pool: (!flags.pool.is_empty()).then(|| pool(&flags.pool, set, problems)),
        keep: names(&flags.keep, set).filter_map(|name| card_name("--keep", name, set, problems)).collect(),
        max_swaps: flags.max_swaps,
    }
}

pub(super) fn balance(flags: &Balance, set: &Set, problems: &mut Problems) -> balance::Settings {
    let lock = |text: &str| match text.rsplit_once('.').filter(|_| set.card(text).is_none()) {
        Some(_) => match Key::parse(text, set, &Origin::file("--lock"), problems)? {
            Key::Cell { card, column } => Some(Lock { card, column: Some(column) }),
            _ => card_name("--lock", text, set, problems).map(|card| Lock { card, column: None }),
        },
        None => card_name("--lock", text, set, problems).map(|card| Lock { card, column: None }),
    };
    let locks = names(&flags.lock, set).filter_map(lock).collect();
    let fair = 1.0 / catalog::kit(set).seats(&set.options) as f64;
    balance::Settings {
        budget: flags.budget,
        target: flags.target.unwrap_or([fair - USUAL_MARGIN, fair + USUAL_MARGIN]),
        matchup_target: flags.matchup_target,
        locks,
        axes: read_axes(&flags.vary, set, problems),
    }
}
