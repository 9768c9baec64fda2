//! The trait itself.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::card_event::CardEvent;
use super::card_face::CardFace;
use super::cards::{GameCard, GameDeck};
use super::encoding::Encoder;
use super::measures::{BalanceColumn, CardMeasure, FightOdds};
use super::prompt::{Offer, Prompt};
use super::remarks::{Moment, Remark};
use super::sandbox::{Edit, Tool};
use crate::engine::{BotRng, Chance, Evaluate, Observer, Outcome, Seat, Seating};
use crate::input::{Card, Options, Problems, Schema};

/// It draws any JSON, field by field.
pub(crate) const PLAIN_PAINTER: &str = include_str!("paint.js");

/// A game that is played from a sheet of cards and decks of them. With this, every command works on it.
///
/// It says what the game *has*, and most of that has a default. Its payoffs run from 0 to [`WIN`](crate::WIN), and its
/// [`Seating`] gives each seat one of the decks that were [compiled](Self::compile). `examples/lanes` is a whole game,
/// and `docs/extending.md` walks through it.
///
/// ```
/// use tiltlab::biomes::Biomes;
/// use tiltlab::{App, LabGame};
///
/// let app = App::new().game::<Biomes>();
/// assert!(app.open("biomes").is_ok() && app.open("skirmish").is_err());
/// assert_eq!(Biomes::ENDINGS, ["energy", "material", "deck_out"]);
/// ```
pub trait LabGame: Evaluate<Setup = Seating, Weights: DeserializeOwned, Action: Send> + Send + Sized + 'static {
    /// Its name, the columns of its sheet, its options and its rules of deck building.
    const SCHEMA: &'static Schema;
    /// The ways that it ends, by their numbers in an [`Outcome`](crate::Outcome).
    const ENDINGS: &'static [&'static str];
    /// The fields of [`Weights`](Evaluate::Weights), as the greedy bot has them. None is below 0.
    const WEIGHTS: &'static [(&'static str, f64)] = &[];
    /// The planner's weights, as the program's `teach` command writes them. A new bot takes the last. Stored bots name
    /// theirs by its place, so only ever add to the end.
    const NETWORKS: &'static [&'static [u8]] = &[];
    /// How a plain run measures its cards.
    const CARD_MEASURE: CardMeasure = CardMeasure::Counters(&[]);
    /// The numbers that `balance` may change.
    const BALANCE_COLUMNS: &'static [BalanceColumn] = &[];
    /// The cells of a card that does nothing, which may lie beyond the bounds of their columns. Without one, `cards`
    /// measures a card against the others of its kind.
    const BLANK: Option<&'static [(&'static str, &'static str)]> = None;
    /// Whether [`CardEvent::Turn`] says who is behind, so that comebacks can be counted.
    const NOTES_WHO_TRAILS: bool = false;
    /// Whether [`start`](crate::Game::start) settles only the opening hands, and each later draw is fresh luck. The lab
    /// can then tell how often those hands decide. It is false if the state holds a shuffled deck.
    const DRAWS_AS_IT_GOES: bool = false;
    /// What [`totals`](Self::totals) counts, as columns of `games.csv`.
    const TOTALS: &'static [&'static str] = &[];
    /// An option that makes up for going second, with values to try, as `--vary` takes them.
    const SECOND_PLAYER_AID: Option<&'static str> = None;
    /// The games for each matchup that the greedy bot plays in about a second. Every default length scales with it.
    const USUAL_GAMES: u64 = 10_000;
    /// About how many of the greedy bot's games take as long as one of the planner's.
    const PLANNER_COST: u64 = 5;
    /// JavaScript that defines `paint(state, players)`, which draws a [picture](Self::picture) on a replay page.
    /// `docs/reports.md` lists what the page offers it.
    const PAINTER: &'static str = PLAIN_PAINTER;
    /// JavaScript that defines `controls(desk)`, by which a person makes [free moves](Self::play_free_move) in `play`.
    /// `docs/extending.md` lists what the page offers it.
    const CONTROLS: &'static str = "";

    /// Its options, once they are read.
    type Options: Send + Sync + 'static;
    /// A card, once it is read.
    type Card: Send + Sync + 'static;

    /// The files of the set that has the game's name: `rules.toml`, `cards.csv` and decklists, each with its contents.
    fn built_in_set() -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }

    /// Each option is already of its kind and in its range. Report any that do not go together.
    fn read_options(options: &Options, problems: &mut Problems) -> Self::Options;

    /// The row already has the cells that its kind needs, or an error says otherwise. `types` are the words in the
    /// sheet's `type` column.
    fn read_card(card: &Card, types: &[String], problems: &mut Problems) -> Option<Self::Card>;

    /// Reports what is wrong between cards, such as one that names another that is not there.
    fn check_cards(_cards: &[GameCard<Self::Card>], _problems: &mut Problems) {}

    /// Whether a release that lacked some of today's options may have read this card's text wrongly. Opening a report
    /// of such a release then warns that its games may differ.
    fn was_misread(_card: &GameCard<Self::Card>) -> bool {
        false
    }

    /// Reports each rule of deck building that the deck breaks, beyond those of the [`Schema`].
    fn check_deck(_options: &Self::Options, _deck: &GameDeck<Self::Card>, _problems: &mut Problems) {}

    /// The names of the cards that a deck of these can never play, each with the reason.
    fn unplayable(_cards: &[GameCard<Self::Card>]) -> Vec<(String, String)> {
        Vec::new()
    }

    /// For `check`: the card's numbers in a line, and each of its texts as it was understood.
    fn explain(card: &GameCard<Self::Card>, _types: &[String]) -> (String, Vec<String>) {
        let cells = Self::SCHEMA.columns.iter().map(|column| (column.name, card.row().text(column.name)));
        let filled = cells.filter(|(_, text)| !text.is_empty()).map(|(column, text)| format!("{column} {text}"));
        (filled.collect::<Vec<_>>().join(", "), Vec::new())
    }

    /// In a game whose cards are measured by counters: a bit for each text of [`explain`](Self::explain) whose every use
    /// gives a [`CardEvent::Fired`]. One of those that is never used is reported.
    fn watched_texts(_card: &GameCard<Self::Card>) -> u32 {
        0
    }

    /// A random deck from `pool` that holds `core`, and is likely to be legal. `None` takes any cards that fit.
    fn draft(
        _options: &Self::Options,
        _pool: &[GameCard<Self::Card>],
        _core: &[GameCard<Self::Card>],
        _rng: &mut BotRng,
    ) -> Option<Vec<GameCard<Self::Card>>> {
        None
    }

    /// Every deck that `pool` allows, if there are at most `limit`. `tune` then races them all.
    fn every_deck(
        _options: &Self::Options,
        _pool: &[GameCard<Self::Card>],
        _limit: usize,
    ) -> Option<Vec<Vec<GameCard<Self::Card>>>> {
        None
    }

    /// For `odds`: those of every fight between two decks.
    fn odds(_options: &Self::Options, _a: &GameDeck<Self::Card>, _b: &GameDeck<Self::Card>) -> Option<Vec<FightOdds>> {
        None
    }

    /// How many play, from two to four. It agrees with [`Game::seats`](crate::Game::seats).
    fn players(_options: &Self::Options) -> usize {
        2
    }

    /// Whether the players win or lose together.
    fn is_cooperative(_options: &Self::Options) -> bool {
        false
    }

    /// The game for one matchup. There is at least one deck, and all of it has been checked.
    fn compile(options: &Self::Options, decks: Vec<GameDeck<Self::Card>>, types: &[String]) -> Self;

    /// How many turns have begun.
    fn turns(&self, state: &Self::State) -> u32;

    /// Who had the first turn.
    fn first_player(&self, _state: &Self::State) -> Seat {
        Seat::new(0)
    }

    /// Each of the [`TOTALS`](Self::TOTALS) that a seat has.
    fn totals(&self, _state: &Self::State, _seat: Seat) -> Vec<i64> {
        Vec::new()
    }

    /// What the card statistics should make of an event.
    fn card_event(_event: Self::Event) -> Option<CardEvent> {
        None
    }

    /// The event in a sentence, or `None` if it is not worth one. `players` names the seats.
    fn narrate(&self, state: &Self::State, event: Self::Event, players: &[String]) -> Option<String>;

    /// Why an event that is narrated came about, and which pieces it concerns. `past` has all the game's earlier events.
    fn remark(&self, _now: &Moment<Self>, _past: &[Moment<Self>], _players: &[String]) -> Remark {
        Remark::default()
    }

    /// The rule that ended the game, with the figures that it went by.
    fn explain_ending(&self, _state: &Self::State, _outcome: Outcome, _players: &[String]) -> Option<String> {
        None
    }

    /// Enough of the rules to follow a replay, under this matchup's options: a heading and a paragraph for each part.
    fn rules_in_brief(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The cards that may come into play though they are in no deck, such as tokens.
    fn made_cards(&self) -> Vec<CardFace> {
        Vec::new()
    }

    /// The whole state, hidden parts included, for a replay.
    fn picture(&self, state: &Self::State) -> Value;

    /// What a seat sees, for an external bot.
    fn view_json(&self, view: &Self::View<'_>) -> Value;

    /// An action, for an external bot and for a replay.
    fn action_json(&self, view: &Self::View<'_>, action: Self::Action) -> Value;

    /// For the Python binding: views and actions as numbers. No deck of the set has more than `card_kinds` different cards.
    #[doc(hidden)]
    fn encoder(&self, _card_kinds: usize) -> Option<Box<dyn Encoder<Self>>> {
        None
    }

    /// For `play`: a [picture](Self::picture) of only what a seat sees. Without one, the page lists the fields of
    /// [`view_json`](Self::view_json).
    fn picture_for(&self, _view: &Self::View<'_>) -> Option<Value> {
        None
    }

    /// For `play`: the event as `viewer` may know it. `state` is the one that its step ended in. By default nothing is
    /// told, since any event may be a secret.
    fn narrate_to(
        &self,
        _viewer: Seat,
        _state: &Self::State,
        _now: &Moment<Self>,
        _past: &[Moment<Self>],
        _players: &[String],
    ) -> Option<(String, Remark)> {
        None
    }

    /// For `play`: what the deciding seat is asked.
    fn prompt(&self, _view: &Self::View<'_>, _players: &[String]) -> Prompt {
        Prompt::new("Your move.")
    }

    /// For `play`: how a legal action is offered.
    fn offer(&self, view: &Self::View<'_>, action: Self::Action, _players: &[String]) -> Offer {
        Offer::of_json(&self.action_json(view, action))
    }

    /// In a game with more moves than it lists: the exact move that is nearest to what the [controls](Self::CONTROLS)
    /// sent, legal or not. `None` if they sent no such thing.
    fn fit_free_move(&self, _view: &Self::View<'_>, _wish: &Value) -> Option<Value> {
        None
    }

    /// Checks such a move of the deciding seat's, and plays it as [`apply`](crate::Game::apply) would.
    ///
    /// # Errors
    /// Why it is not legal, in a sentence. The state is then as it was.
    fn play_free_move(
        &self,
        _state: &mut Self::State,
        _free_move: &Value,
        _chance: &mut impl Chance,
        _log: &mut impl Observer<Self::Event>,
    ) -> Result<(), String> {
        Err("This game has only the moves that it lists.".into())
    }

    /// What the sandbox may do now to a seat's part of the table.
    fn tools(&self, _state: &Self::State, _seat: Seat) -> Vec<Tool> {
        Vec::new()
    }

    /// [`compile`](Self::compile), with a deck for each seat, for a game in which these edits will bring in these cards.
    /// Until they do, it must play as it would without them.
    ///
    /// # Errors
    /// Why the game cannot hold the cards.
    fn compile_for_edits(
        options: &Self::Options,
        decks: Vec<GameDeck<Self::Card>>,
        types: &[String],
        _edits: &[(Edit, GameCard<Self::Card>)],
    ) -> Result<Self, String> {
        Ok(Self::compile(options, decks, types))
    }

    /// Makes an edit, plays on to the next decision, and says what it did. It comes with the earlier edits that had a card.
    ///
    /// # Errors
    /// Why it cannot be made. The state is then as it was.
    fn edit(
        &self,
        _state: &mut Self::State,
        _edit: (&Edit, &[&Edit]),
        _players: &[String],
        _chance: &mut impl Chance,
        _log: &mut impl Observer<Self::Event>,
    ) -> Result<String, String> {
        Err("This game has no tools.".into())
    }
}
