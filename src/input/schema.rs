//! What a game expects of a sheet and of `rules.toml`, and the one reader of each kind of value.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::names::{heading_key, keyboard, suggestion, tidy, tidy_lines};
use super::{Located, Problems};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    /// A whole number within these bounds, both included.
    Number(i64, i64),
    /// A number, or `none`.
    Limit(i64, i64),
    Flag,
    Choice(&'static [&'static str]),
    /// Text whose case does not matter.
    Word,
    Text,
    /// The name of another card.
    Card,
    /// Card text. It keeps its line breaks, since one may stand for a full stop.
    Prose,
}

/// Why a value was refused, and what would do.
pub(crate) type Refusal = (String, Option<String>);

impl Kind {
    /// The one spelling that all spellings of this value share.
    pub fn canonical(self, text: &str) -> Result<String, Refusal> {
        let text = if matches!(self, Self::Prose) { tidy_lines(text) } else { tidy(text) };
        let lower = text.to_lowercase();
        match self {
            Self::Limit(..) if matches!(lower.as_str(), "none" | "no limit") => Ok("none".into()),
            Self::Number(low, high) | Self::Limit(low, high) => match whole_number(&text)? {
                number if (low..=high).contains(&number) => Ok(number.to_string()),
                _ => Err((format!("{text} is out of range"), Some(format!("use a number from {low} to {high}")))),
            },
            Self::Flag => match lower.as_str() {
                "yes" | "y" | "true" | "x" | "1" | "1.0" | "✓" | "✔" | "wahr" | "vrai" => Ok("true".into()),
                "no" | "n" | "false" | "0" | "0.0" | "falsch" | "faux" => Ok("false".into()),
                _ => Err((format!("`{text}` is neither yes nor no"), Some("write yes or no".into()))),
            },
            Self::Choice(choices) => match choices.iter().find(|choice| heading_key(choice) == heading_key(&text)) {
                Some(choice) => Ok((*choice).into()),
                None => Err((format!("`{text}` is not a choice here"), suggestion(&text, choices.iter().copied()))),
            },
            Self::Word => Ok(lower),
            Self::Text | Self::Card | Self::Prose => Ok(text),
        }
    }

    /// The canonical value, or `None` with an error that names `what`.
    pub fn read(self, what: &str, value: &Located, problems: &mut Problems) -> Option<Located> {
        self.canonical(&value.text)
            .map(|text| Located::new(text, value.origin.clone()))
            .map_err(|(message, help)| problems.error(&value.origin, message).about(what).help(help))
            .ok()
    }
}

/// A formula's result may be this far from the whole number that a spreadsheet shows for it.
const FLOAT_NOISE: f64 = 1e-9;

/// Accepts `4`, `+4`, `4.0`, `4,00` and `4.00E+00`. `1,000` is one or a thousand, depending on who wrote it.
fn whole_number(text: &str) -> Result<i64, Refusal> {
    let plain: String = text.trim_start_matches('\'').chars().map(keyboard).filter(|c| *c != '_').collect();
    let is_float =
        plain.contains(['e', 'E']) || plain.split_once(['.', ',']).is_some_and(|(_, digits)| digits.len() > 9);
    let float = plain.replace(',', ".").parse::<f64>().ok().filter(|_| is_float);
    let nearly_whole = float.filter(|number| (number - number.round()).abs() < FLOAT_NOISE);
    let plain = nearly_whole.map_or(plain, |number| (number.round() + 0.0).to_string());
    let (whole, fraction) = plain.split_once(['.', ',']).unwrap_or((&plain, ""));
    let digits = whole.strip_prefix(['+', '-']).unwrap_or(whole);
    let shown: String = text.chars().take(40).collect();
    if digits.is_empty() || !digits.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        Err((format!("`{shown}` is not a number"), None))
    } else if fraction.len() == 3 && !digits.starts_with('0') {
        Err((format!("`{shown}` could be a fraction or thousands"), Some("write it without a separator".into())))
    } else if fraction.bytes().any(|byte| byte != b'0') {
        Err((format!("`{shown}` is not a whole number"), None))
    } else {
        Ok(whole.parse().unwrap_or(i64::MAX))
    }
}

#[derive(Debug)]
pub(crate) struct Column {
    pub name: &'static str,
    pub kind: Kind,
    /// Designers' headings for this column, the likeliest first.
    pub synonyms: &'static [&'static str],
}

impl Column {
    /// The one column that holds the text of any kind of card.
    pub const TEXT: Self = Self {
        name: "text",
        kind: Kind::Prose,
        synonyms: &[
            "rules text",
            "rule text",
            "card text",
            "oracle text",
            "game text",
            "ability text",
            "effect text",
            "text box",
            "rules",
            "abilities",
            "ability",
            "effects",
            "effect",
            "powers",
            "special",
            "special rules",
            "description",
        ],
    };

    pub fn is_prose(&self) -> bool {
        matches!(self.kind, Kind::Prose)
    }
}

/// The columns of one kind of card, apart from `name`, `kind` and `text`.
#[derive(Debug)]
pub(crate) struct CardKind {
    pub name: &'static str,
    /// A filled `text` does for one of these that holds card text.
    pub needs: &'static [&'static str],
    pub may_have: &'static [&'static str],
}

impl CardKind {
    pub fn has(&self, column: &str) -> bool {
        matches!(column, "kind" | "text") || self.needs.contains(&column) || self.may_have.contains(&column)
    }
}

/// Raised by each release that adds a ruling, so that a stored `rulings` job goes on with the rulings that it had.
pub(crate) const EDITION: u32 = 1;

/// An option of `rules.toml`.
#[derive(Debug)]
pub(crate) struct Setting {
    pub name: &'static str,
    pub kind: Kind,
    pub default: &'static str,
    /// For a ruling, the ways to read the rulebook. Empty for any other option.
    pub readings: &'static [&'static str],
    /// What was played before the option existed, where that is not its default. Stored inputs that lack it get this.
    pub former: Option<&'static str>,
    /// The [`EDITION`] of the options that brought it in.
    pub since: u32,
}

impl Setting {
    pub const fn new(name: &'static str, kind: Kind, default: &'static str) -> Self {
        Self { name, kind, default, readings: &[], former: None, since: 0 }
    }

    pub const fn since(self, edition: u32) -> Self {
        Self { since: edition, ..self }
    }

    pub const fn formerly(self, value: &'static str) -> Self {
        Self { former: Some(value), ..self }
    }

    /// A ruling whose first reading is the default.
    pub const fn ruling(name: &'static str, kind: Kind, readings: &'static [&'static str]) -> Self {
        Self { name, kind, default: readings[0], readings, former: None, since: 0 }
    }

    pub const fn choice_ruling(name: &'static str, readings: &'static [&'static str]) -> Self {
        Self::ruling(name, Kind::Choice(readings), readings)
    }
}

#[derive(Debug)]
pub(crate) struct Schema {
    pub game: &'static str,
    /// Every column but `name`.
    pub columns: &'static [Column],
    pub kinds: &'static [CardKind],
    pub options: &'static [Setting],
    /// The fewest cards of a legal deck.
    pub least_deck: fn(&Options) -> usize,
}

impl Schema {
    pub fn column(&self, heading: &str) -> Option<&'static Column> {
        let wanted = heading_key(heading);
        self.columns.iter().find(|column| heading_key(column.name) == wanted)
    }

    /// The column that this is one of designers' headings for.
    pub fn synonym(&self, heading: &str) -> Option<&'static Column> {
        let wanted = heading_key(heading);
        self.columns.iter().find(|column| column.synonyms.iter().any(|synonym| heading_key(synonym) == wanted))
    }

    pub fn kind(&self, name: &str) -> Option<&'static CardKind> {
        let wanted = heading_key(name);
        self.kinds.iter().find(|kind| kind.name == wanted)
    }

    /// The columns that a kind of card needs and lacks.
    pub fn missing(&self, kind: &CardKind, has: impl Fn(&str) -> bool) -> Vec<&'static str> {
        let is_in_text = |name: &str| has("text") && self.column(name).is_some_and(Column::is_prose);
        kind.needs.iter().copied().filter(|name| !has(name) && !is_in_text(name)).collect()
    }

    pub fn option(&self, name: &str) -> Option<&'static Setting> {
        let wanted = heading_key(name);
        self.options.iter().find(|option| heading_key(option.name) == wanted)
    }

    pub fn defaults(&self) -> Options {
        let default = |option: &Setting| (option.name.into(), Located::new(option.default, Default::default()));
        Options(self.options.iter().map(default).collect())
    }
}

/// Every option of a game, each with a canonical value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Options(pub BTreeMap<String, Located>);

impl Options {
    pub fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", |value| &value.text)
    }

    /// `None` for a limit that is not set.
    pub fn limit<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.text(name).parse().ok()
    }

    pub fn number<T: std::str::FromStr + Default>(&self, name: &str) -> T {
        self.limit(name).unwrap_or_default()
    }

    pub fn flag(&self, name: &str) -> bool {
        self.text(name) == "true"
    }

    /// Whether a file or a flag gave it, so that it is not the default by omission.
    pub fn is_stated(&self, name: &str) -> bool {
        !self.origin(name).file.is_empty()
    }

    pub fn origin(&self, name: &str) -> super::Origin {
        self.0.get(name).map(|value| value.origin.clone()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_spreadsheets_write_them() {
        for text in ["4", " 4.0", "4,00", "+4", "04", "'4", "4.00E+00", "４", "3.9999999999999996", "4,000000000000001"]
        {
            assert_eq!(Kind::Number(0, 9).canonical(text).unwrap(), "4", "{text}");
        }
        assert_eq!(Kind::Number(-9, 9).canonical("−4").unwrap(), "-4");
        for text in [
            "4.5",
            "1,000",
            "1.000",
            "four",
            "10",
            "-1",
            "99999999999999999999",
            "4 5",
            ".",
            "45e-1",
            "3.99999",
            "4.0000010000",
            "1e999",
        ] {
            assert!(Kind::Number(0, 9).canonical(text).is_err(), "{text}");
        }
    }
}
