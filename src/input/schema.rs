//! What a game expects of a sheet and of `rules.toml`.

use super::names::{has_heading_key, heading_key};
use super::options::Options;
use super::problem::Located;
use super::value::ValueKind;

/// A column of the card sheet.
#[derive(Debug)]
pub struct Column {
    pub(crate) name: &'static str,
    pub(crate) kind: ValueKind,
    /// Designers' headings for this column, the likeliest first.
    pub(crate) synonyms: &'static [&'static str],
    /// For a card that needs the cell and lacks it.
    pub(crate) advice: Option<&'static str>,
}

impl Column {
    /// The one column that holds the text of any kind of card.
    pub const TEXT: Self = Self::new("text", ValueKind::Prose).also_headed(&[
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
    ]);

    /// A column with this heading, in lower case.
    pub const fn new(name: &'static str, kind: ValueKind) -> Self {
        Self { name, kind, synonyms: &[], advice: None }
    }

    /// Other headings that designers give it, the likeliest first.
    #[must_use]
    pub const fn also_headed(self, synonyms: &'static [&'static str]) -> Self {
        Self { synonyms, ..self }
    }

    /// What to tell a designer whose card needs this cell and lacks it.
    #[must_use]
    pub const fn advising(self, advice: &'static str) -> Self {
        Self { advice: Some(advice), ..self }
    }

    pub(crate) fn is_prose(&self) -> bool {
        matches!(self.kind, ValueKind::Prose)
    }
}

/// The columns of one kind of card, apart from `name`, `kind` and `text`.
#[derive(Debug)]
pub struct CardKind {
    pub(crate) name: &'static str,
    /// A filled `text` does for one of these that holds card text.
    pub(crate) needs: &'static [&'static str],
    pub(crate) may_have: &'static [&'static str],
    pub(crate) is_in_decks: bool,
}

impl CardKind {
    /// A kind of card, with the columns that it must fill and those that it may.
    pub const fn new(name: &'static str, needs: &'static [&'static str], may_have: &'static [&'static str]) -> Self {
        Self { name, needs, may_have, is_in_decks: true }
    }

    /// For cards that only other cards bring into a game, such as tokens.
    #[must_use]
    pub const fn in_no_deck(self) -> Self {
        Self { is_in_decks: false, ..self }
    }

    pub(crate) fn has(&self, column: &str) -> bool {
        matches!(column, "kind" | "text") || self.needs.contains(&column) || self.may_have.contains(&column)
    }
}

/// Raised by each release that adds a ruling, so that a stored `rulings` job goes on with the rulings that it had.
pub(crate) const EDITION: u32 = 1;

/// An option of `rules.toml`.
#[derive(Debug)]
pub struct OptionSpec {
    pub(crate) name: &'static str,
    pub(crate) kind: ValueKind,
    pub(crate) default: &'static str,
    /// For a ruling, the ways to read the rulebook. Empty for any other option.
    pub(crate) readings: &'static [&'static str],
    /// What was played before the option existed, where that is not its default. Stored inputs that lack it get this.
    pub(crate) former: Option<&'static str>,
    /// The `EDITION` of the options that brought it in.
    pub(crate) since: u32,
    /// How many of its last readings came later than it did, and with which edition.
    later_readings: (usize, u32),
}

impl OptionSpec {
    /// An option, with its default in the one spelling of its kind: `true` or `false` for a flag.
    pub const fn new(name: &'static str, kind: ValueKind, default: &'static str) -> Self {
        Self { name, kind, default, readings: &[], former: None, since: 0, later_readings: (0, 0) }
    }

    pub(crate) const fn since(self, edition: u32) -> Self {
        Self { since: edition, ..self }
    }

    pub(crate) const fn with_later_readings(self, count: usize, edition: u32) -> Self {
        Self { later_readings: (count, edition), ..self }
    }

    /// The readings that an edition knew.
    pub(crate) fn readings_in(&self, edition: u32) -> &'static [&'static str] {
        let (count, since) = self.later_readings;
        let unknown = if edition < self.since {
            self.readings.len()
        } else if edition < since {
            count
        } else {
            0
        };
        &self.readings[..self.readings.len() - unknown]
    }

    pub(crate) const fn formerly(self, value: &'static str) -> Self {
        Self { former: Some(value), ..self }
    }

    /// A ruling whose first reading is the default.
    pub const fn ruling(name: &'static str, kind: ValueKind, readings: &'static [&'static str]) -> Self {
        Self { name, kind, default: readings[0], readings, former: None, since: 0, later_readings: (0, 0) }
    }

    /// A ruling between words, of which the first is the default.
    pub const fn choice_ruling(name: &'static str, readings: &'static [&'static str]) -> Self {
        Self::ruling(name, ValueKind::Choice(readings), readings)
    }
}

/// The sheet and the options of one game.
#[derive(Debug)]
pub struct Schema {
    pub(crate) game: &'static str,
    /// Every column but `name`.
    pub(crate) columns: &'static [Column],
    pub(crate) kinds: &'static [CardKind],
    pub(crate) options: &'static [OptionSpec],
    /// How many cards of each kind a deck has. Empty if it may have any mix.
    pub(crate) deck_kinds: &'static [(&'static str, usize)],
}

impl Schema {
    /// `game` is its name in `rules.toml`, in lower case and `_`. The sheet has `name` and these `columns`, one of which is
    /// `kind`: a [choice](ValueKind::Choice) among the `kinds`.
    ///
    /// Options called `min_deck`, `max_deck` and `max_copies` are the rules of deck building, if there are such.
    pub const fn new(
        game: &'static str,
        columns: &'static [Column],
        kinds: &'static [CardKind],
        options: &'static [OptionSpec],
    ) -> Self {
        Self { game, columns, kinds, options, deck_kinds: &[] }
    }

    /// For a game whose decks are teams, with exactly so many cards of each kind.
    #[must_use]
    pub const fn with_teams_of(self, deck_kinds: &'static [(&'static str, usize)]) -> Self {
        Self { deck_kinds, ..self }
    }

    /// Whether a deck may hold a card of this kind.
    pub(crate) fn is_for_decks(&self, kind: &str) -> bool {
        self.kinds.iter().all(|known| known.name != kind || known.is_in_decks)
    }

    /// The fewest cards of a legal deck.
    pub(crate) fn least_deck(&self, options: &Options) -> usize {
        let in_a_team = self.deck_kinds.iter().map(|(_, count)| count).sum::<usize>();
        in_a_team.max(options.limit_if_any("min_deck").unwrap_or(0)).max(1)
    }

    pub(crate) fn column(&self, heading: &str) -> Option<&'static Column> {
        let wanted = heading_key(heading);
        self.columns.iter().find(|column| has_heading_key(column.name, &wanted))
    }

    /// The column that this is one of designers' headings for.
    pub(crate) fn synonym(&self, heading: &str) -> Option<&'static Column> {
        let wanted = heading_key(heading);
        self.columns.iter().find(|column| column.synonyms.iter().any(|synonym| has_heading_key(synonym, &wanted)))
    }

    pub(crate) fn kind(&self, name: &str) -> Option<&'static CardKind> {
        let wanted = heading_key(name);
        self.kinds.iter().find(|kind| has_heading_key(kind.name, &wanted))
    }

    /// The columns that a kind of card needs and lacks.
    pub(crate) fn missing(&self, kind: &CardKind, has: impl Fn(&str) -> bool) -> Vec<&'static str> {
        let is_in_text = |name: &str| has("text") && self.column(name).is_some_and(Column::is_prose);
        kind.needs.iter().copied().filter(|name| !has(name) && !is_in_text(name)).collect()
    }

    pub(crate) fn option(&self, name: &str) -> Option<&'static OptionSpec> {
        let wanted = heading_key(name);
        self.options.iter().find(|option| has_heading_key(option.name, &wanted))
    }

    pub(crate) fn defaults(&self) -> Options {
        let default = |option: &OptionSpec| (option.name.into(), Located::new(option.default, Default::default()));
        Options(self.options.iter().map(default).collect())
    }
}
