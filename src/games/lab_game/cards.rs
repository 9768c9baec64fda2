//! A card with what its game made of it: typed for the game, and untyped for the lab.

use std::any::Any;
use std::ops::Deref;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use crate::input::{Card, Deck, Named, Origin};

/// A row that its game has read. Only that game looks inside `meaning`.
#[derive(Clone, Debug)]
pub(crate) struct CheckedCard {
    pub row: Arc<Card>,
    meaning: Arc<dyn Any + Send + Sync>,
}

// A card is only ever read, and released games that hold one may be used across `catch_unwind`.
impl UnwindSafe for CheckedCard {}
impl RefUnwindSafe for CheckedCard {}

pub(crate) type CheckedDeck = Deck<CheckedCard>;

impl CheckedCard {
    pub fn new<C: Any + Send + Sync>(row: Arc<Card>, meaning: C) -> Self {
        Self { row, meaning: Arc::new(meaning) }
    }
}

impl Deref for CheckedCard {
    type Target = Card;

    fn deref(&self) -> &Card {
        &self.row
    }
}

impl std::borrow::Borrow<Card> for CheckedCard {
    fn borrow(&self) -> &Card {
        &self.row
    }
}

impl Named for CheckedCard {
    fn name(&self) -> &str {
        &self.row.name
    }
}

impl PartialEq for CheckedCard {
    fn eq(&self, other: &Self) -> bool {
        self.row == other.row
    }
}

/// A card as [`read_card`](crate::LabGame::read_card) returned it, with its name. It is cheap to clone.
#[derive(Debug)]
pub struct GameCard<C> {
    pub(crate) checked: Arc<CheckedCard>,
    meaning: Arc<C>,
}

impl<C: Any + Send + Sync> GameCard<C> {
    pub(crate) fn of(checked: &Arc<CheckedCard>) -> Self {
        let meaning = checked.meaning.clone().downcast().expect("a card goes only to the game that read it");
        Self { checked: checked.clone(), meaning }
    }

    pub(crate) fn all(cards: &[Arc<CheckedCard>]) -> Vec<Self> {
        cards.iter().map(Self::of).collect()
    }
}

impl<C> GameCard<C> {
    /// Its name. Copies of one card share it.
    pub fn name(&self) -> &str {
        &self.checked.name
    }

    pub(crate) fn shared(&self) -> Arc<C> {
        self.meaning.clone()
    }

    /// The row that it was read from, for messages.
    pub fn row(&self) -> &Card {
        &self.checked
    }
}

impl<C> Clone for GameCard<C> {
    fn clone(&self) -> Self {
        Self { checked: self.checked.clone(), meaning: self.meaning.clone() }
    }
}

impl<C> Deref for GameCard<C> {
    type Target = C;

    fn deref(&self) -> &C {
        &self.meaning
    }
}

/// A deck of a game's own cards.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameDeck<C> {
    /// The deck's name.
    pub name: String,
    /// One for each copy. Deal by place in this list, so that two versions of a deck get alike deals.
    pub cards: Vec<GameCard<C>>,
    /// Where it was written.
    pub origin: Origin,
}

impl<C: Any + Send + Sync> GameDeck<C> {
    pub(crate) fn of(deck: &CheckedDeck) -> Self {
        Self { name: deck.name.clone(), cards: GameCard::all(&deck.slots), origin: deck.origin.clone() }
    }
}
