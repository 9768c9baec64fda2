//! Comparisons with a number: "3 or more", "at most 2", "2 to 4".

use super::parser::Parser;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Exactly,
    AtLeast,
    More,
}

impl Relation {
    #[inline]
    pub fn holds(self, a: i32, b: i32) -> bool {
        match self {
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Exactly => a == b,
            Self::AtLeast => a >= b,
            Self::More => a > b,
        }
    }

    /// "3 or more".
    pub fn to_number(self, number: i16) -> String {
        match self {
            Self::AtMost => format!("{number} or less"),
            Self::AtLeast => format!("{number} or more"),
            _ => format!("{} {number}", self.words().replace("equal to", "exactly")),
        }
    }

    /// What stands between two amounts.
    pub fn words(self) -> &'static str {
        ["less than", "at most", "equal to", "at least", "more than"][self as usize]
    }
}

/// One limit, or two. Each is `AtMost`, `Exactly` or `AtLeast`.
pub(crate) type Limits = Vec<(Relation, i16)>;

impl<M: Clone> Parser<'_, M> {
    pub fn relation(&mut self) -> Option<Relation> {
        self.one_of(&[
            (
                "less|fewer|lower than or equal to / equal to or less|lower than / at most / no more than",
                Relation::AtMost,
            ),
            (
                "greater|more|higher than or equal to / equal to or greater|more|higher than / at least",
                Relation::AtLeast,
            ),
            ("less|fewer|lower|smaller than / below / under", Relation::Less),
            ("greater|more|higher|larger than / above / over", Relation::More),
            ("equal to / exactly / the same as", Relation::Exactly),
        ])
    }

    /// "Or more" and its like, after a number or after its noun.
    pub fn open_end(&mut self) -> Option<Relation> {
        self.one_of(&[
            ("or more|higher|greater|above|better|over", Relation::AtLeast),
            ("or less|fewer|lower|below|under", Relation::AtMost),
        ])
    }

    /// `bare` is what a number alone means, though 0 alone always means none.
    pub fn limits(&mut self, bare: Relation) -> Option<Limits> {
        self.attempt(|parser| {
            if let Some(relation) = parser.relation() {
                let number = parser.number()?;
                return Some(vec![match relation {
                    Relation::Less => (Relation::AtMost, (number > 0).then_some(number - 1)?),
                    Relation::More => (Relation::AtLeast, number + 1),
                    _ => (relation, number),
                }]);
            } else if parser.took("no") {
                return Some(vec![(Relation::Exactly, 0)]);
            }
            let range =
                |low: i16, high: i16| (low <= high).then(|| vec![(Relation::AtLeast, low), (Relation::AtMost, high)]);
            if let Some((Ok(low), Ok(high))) =
                parser.word().split_once('-').map(|(low, high)| (low.parse(), high.parse()))
            {
                parser.at += 1;
                return range(low, high);
            }
            let low = parser.number()?;
            if let Some(relation) = parser.open_end() {
                return Some(vec![(relation, low)]);
            }
            match parser.after("to|-|through", Self::figure) {
                Some(high) => range(low, high),
                None => Some(vec![(if low == 0 { Relation::Exactly } else { bare }, low)]),
            }
        })
    }
}
