//! Reads one row of the sheet as a card.

use super::cell::{CellGrammar, MAX_SENTENCES};
use super::explain::Words;
use crate::games::biomes::cards::{Affinity, CardKind, Definition, NO_TYPE, SCHEMA, Sentence, Slot, TypeId};
use crate::input::names::{key, keyboard, nearest};
use crate::input::{Card, Located, Problems};
use crate::language::{TextError, read_cell, refuse, text_cells};

impl Definition {
    /// A card with a fault is still returned, so that its decks can be checked too.
    pub(crate) fn read(card: &Card, types: &[String], problems: &mut Problems) -> Self {
        let kind = match card.kind() {
            "alien" => CardKind::Alien,
            "biome" => CardKind::Biome,
            _ => CardKind::Event,
        };
        let sentences = read_text(card, kind, types, problems).unwrap_or_default();
        let mut affinity = |column| {
            card.cells.get(column).and_then(|cell| read_affinity(card, cell, types, problems)).unwrap_or(Affinity::NONE)
        };
        let type_id = types.iter().position(|name| name == card.text("type")).map_or(NO_TYPE, |id| id as TypeId);
        let number = |column| card.number(column).unwrap_or(0);
        Self {
            key: key(&card.name),
            evolves_from: Some(key(card.text("evolves_from"))).filter(|base| !base.is_empty()),
            resources: number("resources"),
            consumption: number("consumption"),
            health: number("health"),
            attack: number("attack"),
            is_adaptable: card.cells.contains_key("adaptable"),
            kind,
            type_id,
            weakness: affinity("weakness"),
            resistance: affinity("resistance"),
            sentences,
        }
    }

    /// Each sentence as it was understood, under the name of its column.
    pub(crate) fn texts(&self, types: &[String]) -> Vec<String> {
        let column = |slot| match slot {
            Slot::Wing => "wing",
            Slot::Claw => "claw",
            Slot::Scales => "scales",
            Slot::Event | Slot::Biome => "effect",
        };
        self.sentences
            .iter()
            .map(|(slot, sentence)| format!("{}: {}", column(*slot), Words { types, slot: *slot }.sentence(sentence)))
            .collect()
    }

    /// The card's numbers in a line.
    pub(crate) fn summary(&self, card: &Card, types: &[String]) -> String {
        let mut parts = vec![format!("{} {}", card.text("type"), card.kind()).trim().to_owned()];
        let numbers: &[&str] = match self.kind {
            CardKind::Alien => &["consumption", "health", "attack"],
            CardKind::Biome => &["resources"],
            CardKind::Event => &[],
        };
        parts.extend(numbers.iter().map(|column| format!("{column} {}", card.text(column))));
        parts.extend(self.is_adaptable.then(|| "adaptable".into()));
        parts.extend(card.cells.get("evolves_from").map(|base| format!("evolves from {}", base.text)));
        for (word, Affinity { type_id, amount }) in [("more", self.weakness), ("less", self.resistance)] {
            parts.extend(types.get(usize::from(type_id)).map(|name| format!("takes {amount} {word} from {name}")));
        }
        parts.extend((self.kind == CardKind::Event && self.sentences.is_empty()).then(|| "a blank".into()));
        parts.join(", ")
    }
}

/// All of a card's sentences, or `None` if any is not understood.
fn read_text(card: &Card, kind: CardKind, types: &[String], problems: &mut Problems) -> Option<Vec<(Slot, Sentence)>> {
    let (mut sentences, mut is_understood) = (Vec::new(), true);
    for (column, cell) in text_cells(card, &SCHEMA) {
        let home = match (kind, column) {
            (CardKind::Event, _) => Slot::Event,
            (CardKind::Biome, _) => Slot::Biome,
            (CardKind::Alien, "claw") => Slot::Claw,
            (CardKind::Alien, "scales") => Slot::Scales,
            (CardKind::Alien, _) => Slot::Wing,
        };
        let found = read_cell(cell, card, &CellGrammar { home, types }, problems);
        is_understood &= found.is_some();
        let fault = match found.unwrap_or_default() {
            found if found.is_empty() && is_understood && kind == CardKind::Event => "there is no sentence here".into(),
            found if sentences.len() + found.len() > MAX_SENTENCES => {
                format!("a card is limited to {MAX_SENTENCES} sentences")
            }
            found => {
                sentences.extend(found.into_iter().filter(|(_, sentence)| *sentence != Sentence::Nothing));
                continue;
            }
        };
        refuse(cell, card, TextError::new(0..cell.text.len(), fault), problems);
        return None;
    }
    is_understood.then_some(sentences)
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
