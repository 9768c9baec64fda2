//! Reads a TOML file as a flat list of values that remember their lines.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::problem::{Located, Origin, Problems};
use super::{limits, text};

/// One `key = value` line.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// The tables that hold it, then its key.
    pub path: Vec<String>,
    pub key_origin: Origin,
    /// One value, or those of a list.
    pub values: Vec<Located>,
    pub is_list: bool,
}

impl Entry {
    pub fn path(&self) -> Vec<&str> {
        self.path.iter().map(String::as_str).collect()
    }

    /// The value, where a list will not do.
    pub fn single(&self, problems: &mut Problems) -> Option<&Located> {
        if self.is_list {
            problems.error(&self.key_origin, format!("`{}` takes one value, not a list", self.path.join(".")));
        }
        self.values.first().filter(|_| !self.is_list)
    }
}

pub(crate) fn read_toml(bytes: &[u8], origin: &Origin, problems: &mut Problems) -> Option<Vec<Entry>> {
    if bytes.len() > limits::TOML_BYTES {
        problems.error(origin, format!("the file is larger than the limit of {} MB", limits::TOML_BYTES >> 20));
        return None;
    }
    let text = text::decode(bytes, None, origin, problems)?;
    let starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let source = Source { text: &text, starts, origin };
    let (table, mut errors) = DeTable::parse_recoverable(&text);
    errors.dedup_by_key(|error| source.locate(error.span().unwrap_or_default()).line);
    for error in &errors {
        let place = source.locate(error.span().unwrap_or_default());
        let help = place.excerpt.contains(['“', '”', '‘', '’']).then(|| "use straight quotes: \"".to_owned());
        let help =
            help.or_else(|| place.excerpt.contains('\u{a0}').then(|| "retype the no-break space in this line".into()));
        problems.error(&place, format!("this is not valid TOML: {}", error.message())).help(help);
    }
    let mut entries = Vec::new();
    if errors.is_empty() {
        source.flatten(table.get_ref(), &[], &mut entries, problems);
    }
    errors.is_empty().then_some(entries)
}

struct Source<'a> {
    text: &'a str,
    /// Where each line starts.
    starts: Vec<usize>,
    origin: &'a Origin,
}

impl Source<'_> {
    fn locate(&self, span: Range<usize>) -> Origin {
        let line = self.starts.partition_point(|&start| start <= span.start);
        let start = self.starts[line - 1];
        let end = self.starts.get(line).map_or(self.text.len(), |next| next - 1);
        let excerpt = &self.text[start..self.text.floor_char_boundary(end.min(start + 2_000))];
        let span = (span.start - start).min(excerpt.len())..(span.end - start).min(excerpt.len());
        Origin { span, ..Origin::line(&self.origin.file, line, excerpt) }
    }

    fn flatten(&self, table: &DeTable, above: &[String], entries: &mut Vec<Entry>, problems: &mut Problems) {
        for (key, value) in table {
            let path = [above, &[key.get_ref().to_string()]].concat();
            let (items, is_list): (Vec<&Spanned<DeValue>>, bool) = match value.get_ref() {
                DeValue::Table(inner) => {
                    self.flatten(inner, &path, entries, problems);
                    continue;
                }
                DeValue::Array(items) => (items.iter().collect(), true),
                _ => (vec![value], false),
            };
            if let Some(values) = items.into_iter().map(|item| self.scalar(item, problems)).collect() {
                entries.push(Entry { path, key_origin: self.locate(key.span()), values, is_list });
            }
        }
    }

    fn scalar(&self, value: &Spanned<DeValue>, problems: &mut Problems) -> Option<Located> {
        let origin = self.locate(value.span());
        let text = match value.get_ref() {
            DeValue::String(text) => Some(text.to_string()),
            DeValue::Integer(number) => {
                i128::from_str_radix(number.as_str(), number.radix()).ok().map(|n| n.to_string())
            }
            DeValue::Float(number) => number.as_str().parse::<f64>().ok().map(|number| number.to_string()),
            DeValue::Boolean(flag) => Some(flag.to_string()),
            _ => None,
        };
        if text.is_none() {
            problems.error(&origin, "expected text, a number, true or false");
        }
        Some(Located::new(text?, origin))
    }
}
