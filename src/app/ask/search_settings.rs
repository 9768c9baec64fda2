//! Looks up the cards, decks and keys that `sweep`, `tune` and `balance` name.

use std::collections::BTreeMap;
use std::path::Path;

use indexmap::IndexSet;

use super::request::Asked;
use crate::games::{CardMeasure, CheckedSet};
use crate::input::names::{key, tidy};
use crate::input::{Change, Deck, Key, Located, Origin, Problems, Set, can_name_a_deck, read_decklist, read_file};
use crate::lab::Axis;
use crate::lab::balance::{BalanceSettings, EVERY_CARD, Lock};
use crate::lab::tune::TuneSettings;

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

pub(super) fn tune_settings(wanted: &str, asked: &Asked, set: &Set, problems: &mut Problems) -> TuneSettings {
    let wishes = &asked.tune;
    let (known, origin) = (set.deck(wanted), Origin::file("--deck"));
    let deck = known.map_or_else(|| tidy(wanted), |deck| deck.name.clone());
    let starts = wishes.starts.or(known.is_none().then_some(USUAL_STARTS));
    if known.is_none() {
        let is_typo = |name: &&str| strsim::osa_distance(&key(name), &key(&deck)) == 1 && wishes.starts.is_none();
        if let Some(name) = set.deck_names().find(is_typo) {
            let help = format!("did you mean `{name}`? To build a new deck from nothing, add --starts {USUAL_STARTS}");
            problems.error(&origin, format!("there is no deck `{deck}`")).help(help);
        } else if deck.is_empty() || !can_name_a_deck(&deck) {
            problems
                .error(&origin, format!("`{deck}` cannot name a deck's file"))
                .advise("no set would read it as a deck, so choose another name");
        } else if wishes.max_swaps.is_some() {
            problems.unknown(&origin, "deck", &deck, set.deck_names());
        }
    }
    TuneSettings {
        deck,
        starts,
        budget: asked.games,
        pool: (!wishes.pool.is_empty()).then(|| pool(&wishes.pool, set, problems)),
        keep: names(&wishes.keep, set).filter_map(|name| card_name("--keep", name, set, problems)).collect(),
        max_swaps: wishes.max_swaps,
    }
}

/// `CARD`, `CARD.COLUMN` or `*.COLUMN`. A card's own name may hold a full stop.
fn read_lock(text: &str, set: &Set, problems: &mut Problems) -> Option<Lock> {
    if let Some(heading) = text.trim().strip_prefix("*.") {
        let column = set.schema.column(heading).or_else(|| set.schema.synonym(heading));
        if column.is_none() {
            problems.unknown(&Origin::file("--lock"), "column", heading, set.schema.columns.iter().map(|it| it.name));
        }
        return Some(Lock { card: EVERY_CARD.into(), column: Some(column?.name.into()) });
    }
    if text.contains('.')
        && set.card(text).is_none()
        && let Key::Cell { card, column } = Key::parse(text, set, &Origin::file("--lock"), problems)?
    {
        return Some(Lock { card, column: Some(column) });
    }
    card_name("--lock", text, set, problems).map(|card| Lock { card, column: None })
}

pub(super) fn balance_settings(asked: &Asked, checked: &CheckedSet, problems: &mut Problems) -> BalanceSettings {
    let (wishes, set) = (&asked.balance, checked.source());
    let locks = names(&wishes.locks, set).filter_map(|text| read_lock(text, set, problems)).collect();
    let fair = 1.0 / checked.players() as f64;
    if wishes.card.is_some()
        && wishes.target.is_some()
        && matches!(checked.facts().card_measure, CardMeasure::WhenDrawn)
    {
        let message = "one card is made fair by its impact, and not by the decks' scores";
        problems.error(&Origin::file("--target"), message).advise("leave out --target or --card");
    }
    BalanceSettings {
        budget: asked.games,
        target: wishes.target.unwrap_or([fair - USUAL_MARGIN, fair + USUAL_MARGIN]),
        matchup_target: wishes.matchup_target,
        locks,
        axes: read_axes(&asked.axes, set, problems),
        card: wishes.card.as_ref().and_then(|name| card_name("--card", name, set, problems)),
        second_opinion: None,
        edits_as_a_designer: true,
    }
}

pub(super) fn read_axes(axes: &[(String, Vec<String>)], set: &Set, problems: &mut Problems) -> Vec<Axis> {
    let (origin, mut found) = (Origin::file("--vary"), Vec::new());
    for (key, texts) in axes {
        let Some(key) = Key::parse(key, set, &origin, problems) else { continue };
        let read = |text: &String| Change::new(key.clone(), &Located::new(text, origin.clone()), set, problems);
        let Some(changes) = texts.iter().map(read).collect::<Option<Vec<_>>>() else { continue };
        let values: IndexSet<String> = changes.into_iter().map(|change| change.value.text).collect();
        found.push(Axis { key, values: values.into_iter().collect() });
    }
    found
}
