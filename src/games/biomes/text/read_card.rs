//! Reads one row of the sheet as a card.

use std::sync::Arc;

use super::abilities::MAX_SENTENCES;
use super::amounts::expression;
use super::cell::CellGrammar;
use super::clauses::sequence;
use super::explain::Words;
use super::memory::{Known, Lexicon, Slot, Wholes};
use super::nested::abilities_in;
use super::selectors::things;
use super::vocabulary::DEFINED_KEYWORDS;
use crate::games::biomes::cards::{Ability, Affinity, CardKind, Definition, NO_TYPE, SCHEMA, TypeId};
use crate::input::names::{key, keyboard, nearest};
use crate::input::{Card, Located, Problems};
use crate::language::{KeywordDefinition, TextError, read_cell, refuse, text_cells, words_of};

/// A token is whatever its numbers make it.
fn kind_of(card: &Card) -> CardKind {
    match card.kind() {
        "alien" => CardKind::Alien,
        "biome" => CardKind::Biome,
        "token" if card.cells.contains_key("health") => CardKind::Alien,
        "token" if card.cells.contains_key("resources") => CardKind::Biome,
        _ => CardKind::Event,
    }
}

impl<'a> Lexicon<'a> {
    /// `holder` is the card that knows of the set's keywords and cards, and may be another that names this one.
    pub(super) fn new(card: &Card, holder: &Card, types: &'a [String]) -> Self {
        let known = |card: &Card| Known { name: card.name.clone(), words: words_of(&card.name), kind: kind_of(card) };
        let own = holder.surroundings.keywords.iter().map(|(keyword, text)| (keyword.as_str(), text.as_str()));
        Self {
            types,
            type_words: types.iter().map(|name| words_of(name)).collect(),
            cards: holder.surroundings.mentioned.iter().chain([holder]).map(known).collect(),
            keywords: own
                .chain(DEFINED_KEYWORDS)
                .map(|(keyword, text)| KeywordDefinition::new(keyword, text))
                .collect(),
            own_keywords: holder.surroundings.keywords.len(),
            is_evolution: card.cells.contains_key("evolves_from"),
            has_costs: holder.surroundings.has_costs,
            wholes: Wholes { things, expression, sequence, abilities: abilities_in },
        }
    }
}

impl Definition {
    /// A card with a fault is still returned, so that its decks can be checked too.
    pub(crate) fn read(card: &Card, types: &[String], problems: &mut Problems) -> Self {
        let own = Self::read_alone(card, card, types, problems);
        if card.kind() == "token"
            && own.kind == CardKind::Event
            && text_cells(card, &SCHEMA).next().is_none()
            && !card.is_unread
        {
            let help = "give it `health` and `attack`, or `resources`, or the text of an event";
            problems.error(&card.origin, "this token has neither numbers nor text").about(&card.name).advise(help);
        }
        // Their faults are reported on their own rows.
        let other = |row: &Card| Arc::new(Self::read_alone(row, card, types, &mut Problems::default()));
        let is_named = |other: &Arc<Self>, by: &Self| by.names(&other.name);
        let (mut unnamed, mut mentioned): (Vec<_>, Vec<Arc<Self>>) =
            (card.surroundings.mentioned.iter().map(other).collect(), Vec::new());
        while let Some(index) =
            unnamed.iter().position(|other| is_named(other, &own) || mentioned.iter().any(|by| is_named(other, by)))
        {
            mentioned.push(unnamed.remove(index));
        }
        Self { mentioned, ..own }
    }

    fn read_alone(card: &Card, holder: &Card, types: &[String], problems: &mut Problems) -> Self {
        let kind = kind_of(card);
        let has_text = !card.is_unread && text_cells(card, &SCHEMA).next().is_some();
        let abilities = has_text.then(|| read_text(card, kind, &Lexicon::new(card, holder, types), problems)).flatten();
        let mut affinity = |column| {
            card.cells.get(column).and_then(|cell| read_affinity(card, cell, types, problems)).unwrap_or(Affinity::NONE)
        };
        let type_id = types.iter().position(|name| name == card.text("type")).map_or(NO_TYPE, |id| id as TypeId);
        let number = |column| card.number(column).unwrap_or(0);
        Self {
            name: card.name.clone(),
            key: key(&card.name),
            evolves_from: Some(key(card.text("evolves_from"))).filter(|base| !base.is_empty()),
            resources: number("resources"),
            consumption: number("consumption"),
            health: number("health"),
            attack: number("attack"),
            cost: number("energy_cost"),
            is_adaptable: card.cells.contains_key("adaptable"),
            is_token: card.kind() == "token",
            kind,
            type_id,
            weakness: affinity("weakness"),
            resistance: affinity("resistance"),
            abilities: abilities.unwrap_or_default(),
            mentioned: Vec::new(),
        }
    }

    /// Each sentence as it was understood, under the name of its column.
    pub(crate) fn texts(&self, types: &[String]) -> Vec<String> {
        let lines = Words::new(types, self.kind.into()).lines(&self.abilities);
        lines.into_iter().map(|(column, line)| format!("{column}: {line}")).collect()
    }

    /// The card's numbers in a line.
    pub(crate) fn summary(&self, card: &Card, types: &[String]) -> String {
        let mut parts = vec![format!("{} {}", card.text("type"), card.kind()).trim().to_owned()];
        let numbers: &[&str] = match self.kind {
            CardKind::Alien => &["consumption", "health", "attack"],
            CardKind::Biome => &["resources"],
            CardKind::Event => &[],
        };
        parts.extend(numbers.iter().map(|column| format!("{column} {}", card.number(column).unwrap_or(0))));
        parts.extend((self.cost > 0).then(|| format!("energy cost {}", self.cost)));
        parts.extend(self.is_adaptable.then(|| "adaptable".into()));
        parts.extend(card.cells.get("evolves_from").map(|base| format!("evolves from {}", base.text)));
        for (word, Affinity { type_id, amount }) in [("more", self.weakness), ("less", self.resistance)] {
            parts.extend(types.get(usize::from(type_id)).map(|name| format!("takes {amount} {word} from {name}")));
        }
        parts.extend((self.kind == CardKind::Event && self.abilities.is_empty()).then(|| "a blank".into()));
        parts.join(", ")
    }
}

/// All of a card's abilities, or `None` if any is not understood.
fn read_text(card: &Card, kind: CardKind, lexicon: &Lexicon, problems: &mut Problems) -> Option<Vec<Ability>> {
    let (mut abilities, mut is_understood) = (Vec::<Ability>::new(), true);
    for (column, cell) in text_cells(card, &SCHEMA) {
        let home = match (kind, column) {
            (CardKind::Event, _) => Slot::Event,
            (CardKind::Biome, _) => Slot::Biome,
            (CardKind::Alien, "claw") => Slot::Claw,
            (CardKind::Alien, "scales") => Slot::Scales,
            (CardKind::Alien, _) => Slot::Wing,
        };
        let found = read_cell(cell, card, &CellGrammar { home, lexicon }, problems);
        is_understood &= found.is_some();
        abilities.extend(found.unwrap_or_default());
        let is_blank =
            words_of(&cell.text).first().is_some_and(|word| ["no", "none", "vanilla"].contains(&word.as_str()));
        let fault = match abilities.iter().map(Ability::lines).sum() {
            0 if is_understood && kind == CardKind::Event && !is_blank => "there is no sentence here".into(),
            0..=MAX_SENTENCES => continue,
            _ => format!("a card is limited to {MAX_SENTENCES} sentences"),
        };
        refuse(cell, card, TextError::new(0..cell.text.len(), fault), problems);
        return None;
    }
    is_understood.then_some(abilities)
}

/// `ocean 2`, `Ocean +2`, `ocean (-2)`, `2 ocean` or `ocean`.
fn read_affinity(card: &Card, cell: &Located, types: &[String], problems: &mut Problems) -> Option<Affinity> {
    if let Some(id) = types.iter().position(|name| *name == cell.text) {
        return Some(Affinity { type_id: id as TypeId, amount: 1 });
    }
    let text: String = cell.text.chars().map(keyboard).collect();
    let is_filler = |c: char| matches!(c, ' ' | '+' | '-' | '(' | ')' | ':');
    let name = text.trim_matches(|c: char| c.is_ascii_digit() || is_filler(c));
    let digits = text.replacen(name, " ", 1);
    let digits = digits.trim_matches(is_filler);
    let known = types.iter().position(|known| known == name);
    let amount =
        if digits.is_empty() { Some(1) } else { digits.parse().ok().filter(|amount| (0..=999).contains(amount)) };
    let is_plain = !name.contains([',', ';', '/', '×', '*'])
        && !name.contains(|c: char| c.is_ascii_digit())
        && !name.ends_with(" x");
    match (known, amount) {
        (Some(id), Some(amount)) => return Some(Affinity { type_id: id as TypeId, amount }),
        _ if name == "none" || cell.text == "0" => {}
        (None, Some(_)) if is_plain && !name.is_empty() => match nearest(name, types.iter().map(String::as_str)) {
            Some(near) => problems
                .error(&cell.origin, format!("no card has the type `{name}`"))
                .about(&card.name)
                .help(format!("did you mean `{near}`?")),
            None => problems
                .warn(&cell.origin, format!("{}: no card has the type `{name}`, so this never applies", card.name))
                .help(None),
        },
        _ => problems
            .error(&cell.origin, "expected one type and an amount up to 999")
            .about(&card.name)
            .advise("for example `ocean 2`"),
    }
    None
}
