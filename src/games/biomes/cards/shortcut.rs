//! The commonest triggers and effects, recognised once so that play need not interpret them.

use super::ability::{Change, Choice, Chooser, DeckVerb, Destination, Effect, Happening, Script, Start};
use super::things::{Amount, Piece, Pile, Role, Things, Who, Within};

/// What sets a script off where all text is basic.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cue {
    /// This, whenever it happens to the card itself, or to its player.
    Itself(Happening),
    Owner(Happening),
    Other,
}

impl Cue {
    pub fn of(script: &Script) -> Self {
        let Start::On(triggers) = &script.start else { return Self::Other };
        match &triggers[..] {
            [only] => match only.subject {
                Things::The(one) if one.role == Role::This => Self::Itself(only.happening),
                Things::Players(Who::You) => Self::Owner(only.happening),
                _ => Self::Other,
            },
            _ => Self::Other,
        }
    }
}

/// How an effect is carried out where all text is basic. A `player` is 0 for the text's owner and 1 for the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortcut {
    None,
    Gain {
        player: u8,
        amount: i16,
    },
    Lose {
        player: u8,
        amount: i16,
    },
    Draw {
        player: u8,
        count: i16,
    },
    /// Damage, healing or a boost, of one size for all.
    Change(Piece),
    /// One target, or one at random.
    Choose(Piece),
    /// One card from a pile of the owner's own.
    Take(Pile, Destination),
}

impl Shortcut {
    /// `is_plain` if no later text speaks of what it takes, and its amount is the same for all that it affects.
    pub fn of(effect: &Effect, is_plain: bool) -> Self {
        let player = |who: &Who| [Who::You, Who::Opponent].iter().position(|it| it == who).map(|it| it as u8);
        let is_single = |choice: &Choice| choice.count == Amount::ONE && !choice.is_optional;
        let found = match effect {
            Effect::Choose(choice) if is_single(choice) && matches!(choice.by, Chooser::Target | Chooser::Chance) => {
                choice.group.piece().map(Self::Choose)
            }
            _ if !is_plain => None,
            Effect::Affect(Things::Players(who), Change::Gain(Amount::Fixed(amount @ 1..))) => {
                player(who).map(|player| Self::Gain { player, amount: *amount })
            }
            Effect::Affect(Things::Players(who), Change::Lose(Amount::Fixed(amount @ 1..))) => {
                player(who).map(|player| Self::Lose { player, amount: *amount })
            }
            Effect::FromDeck { who, verb: DeckVerb::Draw, count: Amount::Fixed(count @ 1..), .. } => {
                player(who).map(|player| Self::Draw { player, count: *count })
            }
            Effect::Affect(things, Change::Damage(..) | Change::Heal(_) | Change::Grant(..)) => {
                things.piece().map(Self::Change)
            }
            Effect::Take(choice, to) if let Within::Pile(pile) = choice.group.within => {
                let is_own = choice.group.owner == Who::You && choice.by == Chooser::Player(Who::You);
                (is_single(choice) && is_own).then_some(Self::Take(pile, *to))
            }
            _ => None,
        };
        found.unwrap_or(Self::None)
    }
}
