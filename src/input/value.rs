//! The kinds of value in a cell or an option, and the one reader of each.

use super::names::{heading_key, keyboard, suggestion, tidy, tidy_lines};
use super::problem::{Located, Problems};

/// What a cell or an option may hold.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum ValueKind {
    /// A whole number within these bounds, both included.
    Number(i64, i64),
    /// A number, or `none`.
    Limit(i64, i64),
    /// Yes or no, read as `true` or `false`.
    Flag,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// Text whose case does not matter.
    Word,
    /// Any text on one line.
    Text,
    /// The name of another card.
    Card,
    /// Card text. It keeps its line breaks, since one may stand for a full stop.
    Prose,
}

/// Why a value was refused, and what would do.
pub(crate) type Refusal = (String, Option<String>);

impl ValueKind {
    /// The one spelling that all spellings of this value share.
    pub(crate) fn canonical(self, text: &str) -> Result<String, Refusal> {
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
    pub(crate) fn read(self, what: &str, value: &Located, problems: &mut Problems) -> Option<Located> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_spreadsheets_write_them() {
        for text in ["4", " 4.0", "4,00", "+4", "04", "'4", "4.00E+00", "４", "3.9999999999999996", "4,000000000000001"]
        {
            assert_eq!(ValueKind::Number(0, 9).canonical(text).unwrap(), "4", "{text}");
        }
        assert_eq!(ValueKind::Number(-9, 9).canonical("−4").unwrap(), "-4");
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
            assert!(ValueKind::Number(0, 9).canonical(text).is_err(), "{text}");
        }
    }
}
