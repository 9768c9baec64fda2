//! A base's way to win.

use std::fmt;

use crate::input::names::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Of a base whose text is left out.
    Nothing,
    KnockOut(u16),
    /// `cards` is 0 for touching.
    Reach {
        figures: u16,
        cards: u16,
    },
    Hold {
        turns: u16,
        cards: u16,
    },
    Flags,
    WinWithEach,
    Redeploy(u16),
    Survive(u16),
}

impl fmt::Display for Goal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let some = |count: u16, thing: &str| counted(count, thing);
        formatter.write_str(&match *self {
            Self::Nothing => "None: only elimination wins.".into(),
            Self::KnockOut(count) => format!("Knock out {}.", some(count, "enemy figure")),
            Self::Reach { figures, cards: 0 } => {
                format!("Start your turn with {} touching an enemy base.", some(figures, "figure"))
            }
            Self::Reach { figures, cards } => {
                format!(
                    "Start your turn with {} within {} of an enemy base.",
                    some(figures, "figure"),
                    some(cards, "card")
                )
            }
            Self::Hold { turns, cards } => format!(
                "Start {} in a row with the only figures within {} of the centre.",
                some(turns, "turn"),
                some(cards, "card")
            ),
            Self::Flags => "Touch all of your flags at once.".into(),
            Self::WinWithEach => "Win a combat with each of your figure cards.".into(),
            Self::Redeploy(count) => format!("Redeploy {}.", some(count, "time")),
            Self::Survive(count) => format!("Survive {}.", some(count, "turn")),
        })
    }
}
