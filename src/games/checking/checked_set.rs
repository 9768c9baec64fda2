//! A set that has passed every check.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::dyn_game::{CheckedOptions, DynGame, GameFacts};
use super::unread_text::{mark_unread, warn_of_notes};
use crate::games::lab_game::{CheckedCard, CheckedDeck};
use crate::input::names::{key, short_list};
use crate::input::{Card, Change, Deck, Origin, Problem, Problems, Set};

/// More types than this in one sheet means that the column holds something else.
const MAX_TYPES: usize = 1_000;

/// A game's options, cards and decks, all read and all legal. Only checking makes one, and only one of these is played.
///
/// ```
/// let app = tiltlab::App::with_built_in_games();
/// let set = app.open("biomes")?.with("start_energy=40")?;
/// assert_eq!(set.value("start_energy").as_deref(), Some("40"));
/// assert!(set.with("blitz/Meteor=9").is_err());
/// # Ok::<(), tiltlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CheckedSet {
    game: &'static dyn DynGame,
    source: Set,
    options: Arc<CheckedOptions>,
    types: Arc<[String]>,
    /// In the order of the source's.
    cards: Vec<Arc<CheckedCard>>,
    decks: Vec<CheckedDeck>,
    history: Option<Arc<History>>,
}

/// How a set came to be as it is.
#[derive(Debug)]
pub(crate) struct History {
    /// Before any change.
    pub original: Set,
    /// The report whose games it played, if it is unchanged since.
    pub report: Option<PathBuf>,
    /// The folder and the patches that it was read from.
    pub sources: Vec<PathBuf>,
    pub warnings: Problems,
}

impl CheckedSet {
    /// `None` if there is any error among the `problems`, from before or from now.
    pub(crate) fn check(game: &'static dyn DynGame, mut set: Set, problems: &mut Problems) -> Option<Self> {
        mark_unread(game, &mut set);
        let checked = Self::read(game, &set, None, problems);
        warn_of_notes(&set, problems);
        if let Some(message) = checked.as_ref().and_then(Self::notice_of_corrected_text) {
            problems.warn(&Origin::default(), message).help(None);
        }
        checked
    }

    pub(crate) fn notice_of_corrected_text(&self) -> Option<String> {
        let names = if self.source.is_from_an_earlier_release { self.game.misread(&self.cards) } else { Vec::new() };
        (!names.is_empty()).then(|| { format!(
                "an earlier release stored this set, and may have misread the text of {}. It is now played as written, so those games may differ",
                short_list(&names, 5)
            ) })
    }

    /// Another version of this set, as a search tries it. New text that is not understood is an error.
    pub(crate) fn version(&self, source: &Set) -> Result<Self, Problems> {
        let mut problems = Problems::default();
        let version = Self::read(self.game, source, Some(self), &mut problems).ok_or(problems)?;
        Ok(Self { history: self.history.clone(), ..version })
    }

    /// The version with these changes, or the first reason why it is not legal.
    pub(crate) fn changed(&self, changes: &[Change]) -> Result<Self, String> {
        let first_error = |problems: Problems| problems.first_error().map(Problem::message).unwrap_or_default();
        self.version(&self.source.with(changes)).map_err(first_error)
    }

    /// Cards that are just as they were in `earlier` are not read again.
    fn read(game: &'static dyn DynGame, set: &Set, earlier: Option<&Self>, problems: &mut Problems) -> Option<Self> {
        let options = Arc::new(game.read_options(&set.options, problems));
        let types: Arc<[String]> = set.types().into();
        if types.len() > MAX_TYPES {
            problems.error(&set.cards[0].origin, format!("the sheet has more than the limit of {MAX_TYPES} types"));
            return None;
        }
        let known = earlier.filter(|earlier| earlier.types == types).map_or(&[][..], |earlier| &earlier.cards);
        let mut cards = Vec::new();
        for (index, row) in set.cards.iter().enumerate() {
            let unchanged = known.get(index).filter(|card| Arc::ptr_eq(&card.row, row)).cloned();
            cards.extend(unchanged.or_else(|| game.read_card(row, &types, problems).map(Arc::new)));
        }
        let by_name: HashMap<&str, &Arc<CheckedCard>> = cards.iter().map(|card| (card.name.as_str(), card)).collect();
        match set.cards.iter().find(|row| !by_name.contains_key(row.name.as_str())) {
            None => game.check_cards(&cards, problems),
            Some(row) if problems.errors() == 0 => {
                _ = problems.error(&row.origin, "it cannot be read").about(&row.name)
            }
            Some(_) => {}
        }
        let mut decks = Vec::new();
        for deck in &set.decks {
            options.deck_limits.check(deck, problems);
            for (card, _) in deck.counts().into_iter().filter(|(card, _)| !set.schema.is_for_decks(card.kind())) {
                let message = format!("deck `{}` has `{}`, and a {} is in no deck", deck.name, card.name, card.kind());
                problems
                    .error(&deck.origin, message)
                    .advise("take it out: the cards that make it bring it into the game");
            }
            let slots = deck.slots.iter().map(|row| by_name.get(row.name.as_str()).copied().cloned());
            let Some(slots) = slots.collect() else { continue };
            let deck = decks.push_mut(Deck { name: deck.name.clone(), slots, origin: deck.origin.clone() });
            game.check_deck(&options, deck, problems);
        }
        (problems.errors() == 0).then(|| Self {
            game,
            source: set.clone(),
            options,
            types,
            cards,
            decks,
            history: None,
        })
    }

    pub(crate) fn with_history(self, history: History) -> Self {
        Self { history: Some(Arc::new(history)), ..self }
    }

    pub(crate) fn history(&self) -> Option<&History> {
        self.history.as_deref()
    }

    /// As its files gave it, before any change.
    pub(crate) fn original(&self) -> &Set {
        self.history().map_or(&self.source, |history| &history.original)
    }

    /// The cells and values that it was read from, for writing it out and for making changes.
    pub(crate) fn source(&self) -> &Set {
        &self.source
    }

    pub(crate) fn dyn_game(&self) -> &'static dyn DynGame {
        self.game
    }

    pub(crate) fn facts(&self) -> &'static GameFacts {
        self.game.facts()
    }

    /// The name of its game.
    pub fn game(&self) -> &'static str {
        self.facts().schema.game
    }

    /// How many play.
    pub fn players(&self) -> usize {
        self.options.players
    }

    /// Whether they win or lose together.
    pub fn is_cooperative(&self) -> bool {
        self.options.is_cooperative
    }

    /// In alphabetical order.
    pub fn card_names(&self) -> impl Iterator<Item = &str> {
        self.source.card_names()
    }

    /// In alphabetical order.
    pub fn deck_names(&self) -> impl Iterator<Item = &str> {
        self.source.deck_names()
    }

    pub(crate) fn options(&self) -> &Arc<CheckedOptions> {
        &self.options
    }

    pub(crate) fn types(&self) -> &Arc<[String]> {
        &self.types
    }

    pub(crate) fn cards(&self) -> &[Arc<CheckedCard>] {
        &self.cards
    }

    /// The cards that a deck may hold.
    pub(crate) fn deck_cards(&self) -> impl Iterator<Item = &Arc<CheckedCard>> {
        self.cards.iter().filter(|card| self.source.schema.is_for_decks(card.kind()))
    }

    pub(crate) fn decks(&self) -> &[CheckedDeck] {
        &self.decks
    }

    /// The most different cards in any of its decks.
    pub(crate) fn most_card_kinds(&self) -> usize {
        self.decks().iter().map(|deck| deck.counts().len()).max().unwrap_or(0)
    }

    pub(crate) fn card(&self, name: &str) -> Option<&Arc<CheckedCard>> {
        self.source.card_index(name).map(|index| &self.cards[index])
    }

    pub(crate) fn deck(&self, name: &str) -> Option<&CheckedDeck> {
        let wanted = key(name);
        self.decks.iter().find(|deck| key(&deck.name) == wanted)
    }

    /// The card that does nothing, in a game that has one.
    pub(crate) fn blank(&self) -> Option<Arc<CheckedCard>> {
        let row = Arc::new(Card::invent("(blank)", self.facts().blank?));
        self.game.read_card(&row, &self.types, &mut Problems::default()).map(Arc::new)
    }

    /// Whether a deck of this set's cards keeps the rules of deck building.
    pub(crate) fn is_legal(&self, deck: &CheckedDeck) -> bool {
        let mut problems = Problems::default();
        self.options.deck_limits.check(deck, &mut problems);
        self.game.check_deck(&self.options, deck, &mut problems);
        problems.errors() == 0
    }

    /// Legal, and able to play all its cards.
    pub(crate) fn is_sound(&self, deck: &CheckedDeck) -> bool {
        self.is_legal(deck) && self.game.unplayable(&deck.slots).is_empty()
    }
}
