//! What a column of a sheet can mean, and what `rules.toml` says of that.

use crate::input::names::{has_heading_key, heading_key, key, keyboard, tidy};
use crate::input::problem::Located;
use crate::input::schema::{Column, Schema};
use crate::input::value::ValueKind;

pub(super) const COUNT_HEADINGS: [&str; 4] = ["qty", "count", "copies", "quantity"];
pub(super) const NAME_HEADINGS: [&str; 5] = ["cardname", "title", "cardtitle", "card", "unit"];
/// The name of the deck that a column of counts defines.
pub(super) const SHEET_DECK: &str = "main";

#[derive(Clone, Debug)]
pub(crate) enum Role {
    Name,
    Value(&'static Column),
    /// `Alien — Swarm`: the kind, and then any type.
    TypeLine,
    /// `3/4`.
    Pair([&'static Column; 2]),
    /// The copies in this deck.
    Deck(String),
    /// The decks that a row is in.
    DeckNames,
    /// The copies in those.
    Copies,
    Ignored,
    Unknown,
}

impl Role {
    /// What one of our own headings means.
    pub fn of(schema: &Schema, heading: &str) -> Self {
        let (wanted, heading) = (heading_key(heading), tidy(heading));
        match heading.split_once(':') {
            Some((deck, name)) if key(deck) == "deck" && !name.is_empty() => Self::Deck(name.trim().into()),
            _ if wanted == "name" => Self::Name,
            _ if COUNT_HEADINGS.contains(&wanted.as_str()) => Self::Deck(SHEET_DECK.into()),
            _ => schema.column(&heading).map_or(Self::Unknown, Self::Value),
        }
    }

    /// What a [label](Self::label) means. As headings, some of them count only where the sheet bears them out.
    pub fn labelled(schema: &Schema, label: &str) -> Self {
        match heading_key(label).as_str() {
            "typeline" => Self::TypeLine,
            "deck" => Self::DeckNames,
            _ => Self::pair(schema, label).unwrap_or_else(|| Self::of(schema, label)),
        }
    }

    /// Reads `attack/health`, `ATK / HP` or `A/H`.
    pub fn pair(schema: &Schema, heading: &str) -> Option<Self> {
        let numbers = || schema.columns.iter().filter(|column| matches!(column.kind, ValueKind::Number(..)));
        let number = |part: &str| {
            let wanted = heading_key(part);
            let is_named = |name: &str| has_heading_key(name, &wanted);
            let has_initial = |name: &str| wanted.len() == 1 && name.starts_with(&wanted);
            numbers()
                .find(|column| {
                    is_named(column.name)
                        || column.synonyms.iter().any(|name| is_named(name))
                        || has_initial(column.name)
                })
                .or_else(|| numbers().find(|column| column.synonyms.iter().any(|name| has_initial(name))))
        };
        let (first, second) = heading.split_once('/')?;
        let pair = [number(first)?, number(second)?];
        (pair[0].name != pair[1].name).then_some(Self::Pair(pair))
    }

    /// Our name for it, as `[columns]` takes it.
    pub fn label(&self) -> Option<String> {
        Some(match self {
            Self::Name => "name".into(),
            Self::Value(column) => column.name.into(),
            Self::TypeLine => "type line".into(),
            Self::Pair([first, second]) => format!("{}/{}", first.name, second.name),
            Self::Deck(name) => format!("deck: {name}"),
            Self::DeckNames => "deck".into(),
            Self::Copies => "qty".into(),
            Self::Ignored | Self::Unknown => return None,
        })
    }

    /// The heading with this role's label, unless the heading says as much by itself.
    pub fn translation(&self, schema: &Schema, heading: &str) -> Option<(String, String)> {
        let says_so = |label: &String| {
            Self::of(schema, heading).label() == Self::of(schema, label).label()
                && Self::of(schema, label).label().is_some()
        };
        self.label().filter(|label| !says_so(label)).map(|label| (tidy(heading), label))
    }

    /// Whether it fills `name`, or this column of ours.
    pub fn fills(&self, ours: &str) -> bool {
        match self {
            Self::Name => ours == "name",
            Self::Value(column) => column.name == ours,
            Self::TypeLine => matches!(ours, "kind" | "type"),
            Self::Pair(columns) => columns.iter().any(|column| column.name == ours),
            _ => false,
        }
    }
}

/// What `rules.toml` says about the sheet's headings.
#[derive(Clone, Debug, Default)]
pub(in crate::input) struct Mapping {
    /// The designer's heading, and ours.
    pub columns: Vec<(Located, String)>,
    pub ignored: Vec<String>,
}

impl Mapping {
    pub fn role(&self, schema: &Schema, heading: &str) -> Role {
        let wanted = heading_key(heading);
        match self.columns.iter().find(|(theirs, _)| heading_key(&theirs.text) == wanted) {
            Some((_, ours)) => Role::labelled(schema, ours),
            None if self.ignored.iter().any(|ignored| has_heading_key(ignored, &wanted)) => Role::Ignored,
            None => Role::of(schema, heading),
        }
    }

    /// 2 for a heading whose meaning is certain, 1 for one that designers often use, and otherwise 0.
    pub fn likeness(&self, schema: &Schema, heading: &str) -> usize {
        match self.role(schema, heading) {
            Role::Ignored => 0,
            Role::Unknown => {
                usize::from(schema.synonym(heading).is_some() || NAME_HEADINGS.contains(&heading_key(heading).as_str()))
            }
            _ => 2,
        }
    }

    /// Turns round each line that was written as `ours = "Theirs"`, which only the sheet can tell if both are ours.
    pub fn face(&mut self, schema: &Schema, has_heading: impl Fn(&str) -> bool) {
        for (theirs, ours) in &mut self.columns {
            if !has_heading(&theirs.text) && has_heading(ours) && Role::of(schema, &theirs.text).label().is_some() {
                std::mem::swap(&mut theirs.text, ours);
            }
        }
    }
}

/// The kind and the type in `Alien — Swarm`, or in `Alien`.
pub(crate) fn split_type_line(text: &str) -> (&str, &str) {
    let is_dash = |character: char| matches!(keyboard(character), '-' | '―' | '‒' | ':');
    let (kind, rest) = text.split_once(is_dash).unwrap_or((text, ""));
    (kind.trim(), rest.trim_start_matches(is_dash).trim())
}
