//! A base's way to win.

use std::fmt;

use super::ability::{CardText, Happening, Period, Tracker, Trigger};
use super::terrain::Terrain;
use super::things::{Amount, Condition, Edge, Ground, Group, Place, Relation, Side, Test, Who};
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
    /// Any other, which is worked out from the base's text.
    Text,
}

/// The figures of one side within some whole cards of a place.
fn count_near(amount: &Amount, side: Side) -> Option<(&Place, u16)> {
    let Amount::Count(Group { who, tests }) = amount else { return None };
    let [Test::Near(place, halves)] = &tests[..] else { return None };
    (*who == Who::All(side) && halves % 2 == 0).then_some((place, halves / 2))
}

fn at_least(condition: &Condition) -> Option<(&Amount, u16)> {
    let Condition::Compare(amount, Relation::AtLeast, Amount::Fixed(least)) = condition else { return None };
    Some((amount, u16::try_from(*least).ok()?))
}

impl Goal {
    pub(crate) fn of(text: &CardText) -> Self {
        match &text.wins().collect::<Vec<_>>()[..] {
            [] => Self::Nothing,
            [only] => Self::basic(only, &text.trackers).unwrap_or(Self::Text),
            _ => Self::Text,
        }
    }

    /// The commonest ways to win have quick checks of their own, and the bots know them best.
    fn basic(win: &Condition, trackers: &[Tracker]) -> Option<Self> {
        const FLAGS: Ground = Ground { kind: Some(Terrain::Flag), side: Side::Friendly };
        match win {
            Condition::EveryPiece(FLAGS, 0) => return Some(Self::Flags),
            Condition::All(parts) => {
                let [Condition::At(Edge::Start), near] = &parts[..] else { return None };
                let (count, figures) = at_least(near)?;
                let (place, cards) = count_near(count, Side::Friendly)?;
                return (*place == Place::Base(Side::Enemy)).then_some(Self::Reach { figures, cards });
            }
            _ => {}
        }
        match at_least(win)? {
            (Amount::Turns, turns) => Some(Self::Survive(turns)),
            (Amount::Winners, 3) => Some(Self::WinWithEach),
            (Amount::Tally(index), count) => Self::tracked(&trackers[usize::from(*index)], count),
            _ => None,
        }
    }

    fn tracked(tracker: &Tracker, count: u16) -> Option<Self> {
        let [friends, enemies] = [Side::Friendly, Side::Enemy].map(|side| Who::All(side).group());
        match tracker {
            Tracker::Deeds(Trigger { happening, subject, foe }, Period::Game) if *subject == friends => {
                match (happening, foe) {
                    (Happening::KnocksOut, Some(foe)) if *foe == enemies => Some(Self::KnockOut(count)),
                    (Happening::Redeploys, None) => Some(Self::Redeploy(count)),
                    _ => None,
                }
            }
            Tracker::Turns { edge: Edge::Start, is_in_a_row: true, condition } => {
                let Condition::All(parts) = condition else { return None };
                let (_, cards @ 1..) = count_near(at_least(parts.first()?)?.0, Side::Friendly)? else { return None };
                (*condition == Condition::alone_at(Place::Centre, 2 * cards))
                    .then_some(Self::Hold { turns: count, cards })
            }
            _ => None,
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let some = |count: u16, thing: &str| counted(count, thing);
        formatter.write_str(&match *self {
            Self::Nothing => "None: only elimination wins.".into(),
            Self::Text => "As its text says.".into(),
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
