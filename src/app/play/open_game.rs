//! One game on the table: who sits where, whose bot is thinking, and what has yet to be saved.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indexmap::IndexMap;

use super::requests::SeatPlan;
use super::saved::{Record, SavedGames};
use super::watched_set::Edition;
use crate::games::MatchSetup;
use crate::policy::{Algorithm, Bot};
use crate::sim::{Deed, Errand, Hint, LiveGame, Move, Opener, Opening, Replay, Review, Thinker};

/// While only bots are moving, the game is saved this often.
const SAVING_PACE: Duration = Duration::from_secs(1);

/// The bots that may be started, by the names that the command line has for them.
pub(super) type Bots = IndexMap<String, Arc<Bot>>;

/// Never the same twice, so that no page mistakes one state of a game for another.
pub(super) fn next_version() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

#[derive(Clone)]
pub(super) struct Plan {
    pub edition: Edition,
    pub seats: Vec<SeatPlan>,
    pub seed: u64,
    pub is_sandbox: bool,
}

impl Plan {
    pub fn open(&self, opener: Opener, number: u32, moves: &[Move]) -> Result<Box<dyn LiveGame>, String> {
        let set = &self.edition.set;
        if self.seats.len() != set.players() {
            return Err(format!("This set is for {} players.", set.players()));
        }
        let deck = |SeatPlan { deck, .. }: &SeatPlan| {
            set.deck(deck).cloned().map(Arc::new).ok_or_else(|| format!("The set has no deck `{deck}`."))
        };
        let setup = MatchSetup::of(set).with_decks(self.seats.iter().map(deck).collect::<Result<Vec<_>, _>>()?);
        opener(Opening { id: format!("{number:04}"), set: set.clone(), setup, seed: self.seed }, moves)
    }
}

pub(super) struct OpenGame {
    pub number: u32,
    pub plan: Plan,
    pub live: Box<dyn LiveGame>,
    /// These change with the steps that were shown, with the position, and with anything at all.
    pub line: u64,
    pub version: u64,
    pub stamp: u64,
    /// By seat.
    thinkers: Vec<Option<Thinker>>,
    /// Whether the adviser is to make a person's move.
    pub is_delegated: bool,
    /// Why the deciding bot has made no move.
    pub bot_error: Option<String>,
    pub save_error: Option<String>,
    pub hint: Option<Errand<Result<Hint, String>>>,
    pub review: Option<Errand<Result<Review, String>>>,
    unsaved_since: Option<Instant>,
}

impl OpenGame {
    pub fn new(number: u32, plan: Plan, live: Box<dyn LiveGame>) -> Self {
        let (version, thinkers) = (next_version(), plan.seats.iter().map(|_| None).collect());
        Self {
            number,
            plan,
            live,
            line: version,
            version,
            stamp: version,
            thinkers,
            is_delegated: false,
            bot_error: None,
            save_error: None,
            hint: None,
            review: None,
            unsaved_since: None,
        }
    }

    pub fn is_person(&self, seat: usize) -> bool {
        self.plan.seats.get(seat).is_some_and(|seat| seat.bot.is_none())
    }

    pub fn awaits_person(&self) -> bool {
        self.live.deciding().is_some_and(|seat| self.is_person(seat)) && !self.is_delegated
    }

    pub fn awaits_bot(&self) -> bool {
        self.live.deciding().is_some() && !self.awaits_person() && self.bot_error.is_none()
    }

    /// Whether every card lies face up.
    pub fn is_open_to_all(&self) -> bool {
        self.plan.is_sandbox || self.plan.seats.iter().all(|seat| seat.bot.is_some())
    }

    /// A planner that is playing, such as a trained one, or else the usual one.
    pub fn adviser(&self, bots: &Bots) -> Arc<Bot> {
        let mut seated = self.plan.seats.iter().filter_map(|seat| bots.get(seat.bot.as_ref()?));
        seated.find(|bot| matches!(bot.algorithm, Algorithm::Planner(_))).unwrap_or(&bots["planner"]).clone()
    }

    /// Drops all that was for the last position.
    pub fn move_on(&mut self) {
        self.thinkers.iter_mut().for_each(|thinker| drop(thinker.take_if(|thinker| thinker.is_busy)));
        (self.is_delegated, self.bot_error, self.hint, self.review) = (false, None, None, None);
        (self.version, self.stamp) = (next_version(), next_version());
        self.unsaved_since.get_or_insert_with(Instant::now);
    }

    /// Likewise, where the page must read the steps afresh.
    pub fn start_new_line(&mut self) {
        self.move_on();
        self.line = self.version;
    }

    pub fn play(&mut self, deed: Deed, is_by_person: bool) -> Result<(), String> {
        self.live.play(Move { is_by_person, deed }).map(|()| self.move_on())
    }

    pub fn reseat(&mut self, seat: usize, bot: Option<String>) {
        (self.plan.seats[seat].bot, self.thinkers[seat]) = (bot, None);
        self.start_new_line();
    }

    /// Takes in what other threads have finished, and asks the next bot. It never waits.
    pub fn advance(&mut self, bots: &Bots) {
        let has_news =
            self.hint.as_mut().is_some_and(Errand::collect) | self.review.as_mut().is_some_and(Errand::collect);
        let failure = self
            .live
            .deciding()
            .filter(|_| self.awaits_bot())
            .and_then(|seat| self.ask_bot(seat, bots).err().map(|why| (seat, why)));
        if has_news || failure.is_some() {
            self.stamp = next_version();
        }
        if let Some((seat, why)) = failure {
            (self.bot_error, self.thinkers[seat]) = (Some(why), None);
        }
    }

    fn ask_bot(&mut self, seat: usize, bots: &Bots) -> Result<(), String> {
        let bot = match &self.plan.seats[seat].bot {
            Some(name) => bots
                .get(name)
                .cloned()
                .ok_or_else(|| format!("it is not on offer. To allow it, start `play` with --bot {name}"))?,
            None => self.adviser(bots),
        };
        let thinker = self.thinkers[seat].get_or_insert_with(|| Thinker::new(bot));
        if !thinker.is_busy {
            thinker.ask(self.live.position());
        }
        let Some(index) = thinker.choice().transpose()? else { return Ok(()) };
        self.play(self.live.listed(index).ok_or("it chose an illegal action")?, self.is_delegated)
    }

    pub fn heading(&self) -> Replay {
        let name = |seat: &SeatPlan| seat.bot.clone().unwrap_or_else(|| "a person".into());
        Replay { bots: self.plan.seats.iter().map(name).collect(), ..self.live.heading() }
    }

    pub fn save_if_due(&mut self, saved: &mut SavedGames) {
        if self.unsaved_since.is_some_and(|since| !self.awaits_bot() || since.elapsed() >= SAVING_PACE) {
            self.save(saved);
        }
    }

    pub fn save(&mut self, saved: &mut SavedGames) {
        if self.unsaved_since.take().is_none() && self.save_error.is_none() {
            return;
        }
        let Plan { edition, seats, seed, is_sandbox } = &self.plan;
        let (set, moves) = (edition.files.clone(), self.live.moves().to_vec());
        let record = Record { seed: *seed, seats: seats.clone(), is_sandbox: *is_sandbox, set, moves };
        let error = saved.write(self.number, self.heading(), self.live.steps(), &record).err();
        if std::mem::replace(&mut self.save_error, error) != self.save_error {
            self.stamp = next_version();
        }
    }
}
