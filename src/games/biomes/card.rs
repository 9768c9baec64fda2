//! Reads one row of the sheet as a Biomes card.

use super::rules::SCHEMA;
use super::text::{CardKind, CellGrammar, MAX_SENTENCES, Sentence, Slot, TypeId, Words};
use crate::games::{check_columns, missing_kind, text_cells};
use crate::input::names::{keyboard, nearest};
use crate::input::{Card, Located, Problems};
use crate::language::{self, TextError};

/// A weakness or a resistance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Affinity {
    pub type_id: TypeId,
    pub amount: i16,
}

/// The type of a card that has none. No text can name it.
pub(super) const NO_TYPE: TypeId = TypeId::MAX;

impl Affinity {
    pub const NONE: Self = Self { type_id: NO_TYPE, amount: 0 };
}

#[derive(Clone, Debug)]
pub(super) struct Definition {
    pub kind: CardKind,
    pub type_id: TypeId,
    pub weakness: Affinity,
    pub resistance: Affinity,
    pub sentences: Vec<(Slot, Sentence)>,
}

impl Definition {
    /// `None` if the card has no usable kind.
    pub fn read(card: &Card, types: &[String], problems: &mut Problems) -> Option<Self> {
        let kind = match card.kind() {
            "alien" => CardKind::Alien,
            "biome" => CardKind::Biome,
            "event" => CardKind::Event,
            _ => return missing_kind(card, "alien, biome or event", problems),
        };
        let advice = |column: &str| {
            (column == "effect").then_some("is its text under another heading? For a blank, write \"No effect.\"")
        };
        check_columns(card, &SCHEMA, advice, problems);
        let sentences = read_text(card, kind, types, problems).unwrap_or_default();
        let mut affinity = |column| {
            card.cells.get(column).and_then(|cell| read_affinity(card, cell, types, problems)).unwrap_or(Affinity::NONE)
        };
        let type_id = types.iter().position(|name| name == card.text("type")).map_or(NO_TYPE, |id| id as TypeId);
        Some(Self { kind, type_id, weakness: affinity("weakness"), resistance: affinity("resistance"), sentences })
    }

    /// Each sentence as it was understood, under the name of its column.
    pub fn texts(&self, types: &[String]) -> Vec<String> {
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
    pub fn summary(&self, card: &Card, types: &[String]) -> String {
        let mut parts = vec![format!("{} {}", card.text("type"), card.kind()).trim().to_owned()];
        let numbers: &[&str] = match self.kind {
            CardKind::Alien => &["consumption", "health", "attack"],
            CardKind::Biome => &["resources"],
            CardKind::Event => &[],
        };
        parts.extend(numbers.iter().map(|column| format!("{column} {}", card.text(column))));
        parts.extend(card.cells.contains_key("adaptable").then(|| "adaptable".into()));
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
        let found = language::read_cell(cell, card, &CellGrammar { home, types }, problems);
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
        language::refuse(cell, card, TextError::new(0..cell.text.len(), fault), problems);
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
