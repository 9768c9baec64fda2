//! What a game says can be measured and changed on its cards.

/// How many [`Counter`]s a game may have.
pub(crate) const MAX_COUNTERS: usize = 8;

/// How a plain run measures the cards.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum CardMeasure {
    /// Cards come to hand at random, so each deal is an experiment on them. The game [tells](crate::CardEvent) of each
    /// turn, and each card that is dealt, drawn or played.
    WhenDrawn,
    /// All cards are there from the start, and what each does is counted. There may be eight counters.
    Counters(&'static [Counter]),
}

/// Something that a card does, such as fighting.
#[derive(Clone, Copy, Debug)]
pub struct Counter {
    pub(crate) column: &'static str,
    pub(crate) heading: &'static str,
    pub(crate) expected: Option<Expectation>,
}

/// A card of this kind that never does it is dead content.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Expectation {
    pub card_kind: &'static str,
    pub code: &'static str,
    pub words: &'static str,
}

impl Counter {
    /// With its column in `card_stats.csv`, and its heading on the page.
    pub const fn new(column: &'static str, heading: &'static str) -> Self {
        Self { column, heading, expected: None }
    }

    /// Reports each card of this kind that never does it, under a `code` such as `never_fought` and in `words` such
    /// as "never fights".
    #[must_use]
    pub const fn expected_of(self, card_kind: &'static str, code: &'static str, words: &'static str) -> Self {
        Self { expected: Some(Expectation { card_kind, code, words }), ..self }
    }
}

/// A column of numbers that `balance` may change.
#[derive(Clone, Copy, Debug)]
pub struct BalanceColumn {
    pub(crate) column: &'static str,
    /// The step that makes a card stronger.
    pub(crate) stronger: i64,
}

impl BalanceColumn {
    /// One such as attack.
    pub const fn more_is_stronger(column: &'static str) -> Self {
        Self { column, stronger: 1 }
    }

    /// One such as cost.
    pub const fn less_is_stronger(column: &'static str) -> Self {
        Self { column, stronger: -1 }
    }
}

/// The exact chances of a fight between two figures.
#[derive(Clone, Debug, PartialEq)]
pub struct FightOdds {
    pub(crate) figure_a: String,
    pub(crate) figure_b: String,
    pub(crate) ways: [u32; 3],
    pub(crate) left_out: Vec<String>,
}

impl FightOdds {
    /// `ways` is how many equally likely draws `figure_a` wins, ties and loses.
    pub fn new(figure_a: &str, figure_b: &str, ways: [u32; 3]) -> Self {
        Self { figure_a: figure_a.into(), figure_b: figure_b.into(), ways, left_out: Vec::new() }
    }

    /// Names the cards whose text may change the fight, and is not in these odds.
    #[must_use]
    pub fn leaving_out(self, cards: impl IntoIterator<Item = String>) -> Self {
        Self { left_out: cards.into_iter().collect(), ..self }
    }
}
