//! What a move will do, worked out by the rules from the mover's view alone, over every fall of its dice.

use std::any::Any;
use std::cell::Cell;

use serde::Serialize;
use serde_json::Value;

use super::history::{Deed, listed};
use crate::engine::{BotRng, Chance, Deal, FallCounter, Observer, Seat, Status, Stream};
use crate::games::{CardEvent, LabGame, Moment, Remark};
use crate::sim::episode::Episode;
use crate::sim::replay_writer::result_text;

/// Dice are followed until a fall is rarer than one in so many.
const FINEST: u32 = 400;
/// What is told must come out alike in so many guesses at the hidden cards.
const GUESSES: u64 = 8;

/// A move that can be made in any state that the mover's view allows.
#[derive(Clone, Copy)]
pub(super) enum Attempt<'a, A> {
    Listed(A),
    Free(&'a Value),
}

impl<'a, A: Copy> Attempt<'a, A> {
    pub fn of<G: LabGame<Action = A>>(episode: &Episode<G>, deed: &'a Deed) -> Result<Self, String> {
        match deed {
            Deed::Listed { index, action } => listed(episode, *index, action).map(Self::Listed),
            Deed::Free(free_move) => Some(Self::Free(free_move)),
            Deed::Edit(_) => None,
        }
        .ok_or_else(|| "That is no move.".into())
    }

    pub fn make<G: LabGame<Action = A>>(
        self,
        game: &G,
        state: &mut G::State,
        chance: &mut impl Chance,
        log: &mut impl Observer<G::Event>,
    ) -> Result<(), String> {
        match self {
            Self::Listed(action) => game.apply(state, action, chance, log),
            Self::Free(free_move) => game.play_free_move(state, free_move, chance, log)?,
        }
        Ok(())
    }
}

/// The likeliest first. Their chances add up to 1.
pub(crate) type Preview = Vec<Upshot>;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Upshot {
    pub chance: f64,
    /// What becomes of each piece that is changed.
    pub changes: Vec<(String, Remark)>,
    pub result: Option<String>,
    /// Whether more follows, which a choice or hidden cards decide.
    pub is_open: bool,
}

impl Upshot {
    fn is_like(&self, other: &Self) -> bool {
        (&self.result, self.is_open) == (&other.result, other.is_open)
            && self.changes.iter().map(|(told, _)| told).eq(other.changes.iter().map(|(told, _)| told))
    }
}

/// How far the events can be told.
#[derive(Default)]
struct Horizon {
    /// Luck has been used that is not followed.
    is_guessing: Cell<bool>,
    is_next_turn: Cell<bool>,
}

struct Luck<'a> {
    falls: &'a mut FallCounter,
    rest: &'a mut BotRng,
    horizon: &'a Horizon,
}

impl Chance for Luck<'_> {
    fn below(&mut self, stream: Stream, bound: u32) -> u32 {
        let is_followed = !(stream.is_a_shuffle() || self.horizon.is_guessing.get() || self.horizon.is_next_turn.get());
        let is_likely = self.falls.ways().saturating_mul(bound) <= FINEST;
        is_followed.then(|| self.falls.roll(bound, is_likely)).flatten().unwrap_or_else(|| {
            self.horizon.is_guessing.set(true);
            self.rest.below(stream, bound)
        })
    }
}

struct Watcher<'a, G: LabGame> {
    action: Option<G::Action>,
    moments: Vec<Moment<G>>,
    horizon: &'a Horizon,
}

impl<G: LabGame> Watcher<'_, G> {
    #[inline(never)]
    fn note(&mut self, event: G::Event, detail: Option<&dyn Fn() -> Box<dyn Any>>) {
        if self.horizon.is_guessing.get() || self.horizon.is_next_turn.get() {
            return;
        }
        self.horizon.is_next_turn.set(matches!(G::card_event(event), Some(CardEvent::Turn { .. })));
        self.moments.push(Moment { step: 1, action: self.action, event, detail: detail.map(|detail| detail()) });
    }
}

impl<G: LabGame> Observer<G::Event> for Watcher<'_, G> {
    fn observe(&mut self, event: G::Event) {
        self.note(event, None);
    }

    fn observe_with(&mut self, event: G::Event, detail: &dyn Fn() -> Box<dyn Any>) {
        self.note(event, Some(detail));
    }
}

fn in_one_guess<G: LabGame>(
    game: &G,
    (view, seat): (&G::View<'_>, Seat),
    (attempt, guess): (Attempt<G::Action>, u64),
    players: &[String],
) -> Result<Preview, String> {
    let (rest, mut falls, mut upshots) =
        (&mut Deal::new(0, guess).bot_rng(seat), FallCounter::default(), Preview::new());
    let (before, action) =
        (game.sample(view, rest), if let Attempt::Listed(action) = attempt { Some(action) } else { None });
    loop {
        let (mut state, horizon) = (before.clone(), &Horizon::default());
        let mut watcher = Watcher::<G> { action, moments: Vec::new(), horizon };
        attempt.make(game, &mut state, &mut Luck { falls: &mut falls, rest, horizon }, &mut watcher)?;
        let (moments, is_guessing) = (&watcher.moments, horizon.is_guessing.get());
        let told =
            (0..moments.len()).filter_map(|at| game.narrate_to(seat, &state, &moments[at], &moments[..at], players));
        let is_a_change = |(_, remark): &(String, Remark)| !remark.change.is_empty() && !remark.is_the_move_itself();
        let upshot = Upshot {
            chance: 1.0 / f64::from(falls.ways()),
            changes: told.filter(is_a_change).collect(),
            result: match game.status(&state) {
                Status::Over(outcome) if !is_guessing => Some(result_text::<G>(outcome, players)),
                _ => None,
            },
            is_open: !horizon.is_next_turn.get()
                && (is_guessing || matches!(game.status(&state), Status::Decide(_)) && game.is_follow_up(&state)),
        };
        match upshots.iter_mut().find(|known| known.is_like(&upshot)) {
            Some(known) => known.chance += upshot.chance,
            None => upshots.push(upshot),
        }
        if !falls.advance() {
            upshots.sort_by(|a, b| b.chance.total_cmp(&a.chance));
            return Ok(upshots);
        }
    }
}

pub(super) fn preview<G: LabGame>(
    game: &G,
    mover: (&G::View<'_>, Seat),
    attempt: Attempt<G::Action>,
    players: &[String],
) -> Result<Preview, String> {
    let guesses = (0..GUESSES).map(|guess| in_one_guess(game, mover, (attempt, guess), players));
    let mut guesses = guesses.collect::<Result<Vec<_>, _>>()?;
    if guesses.iter().all(|guess| *guess == guesses[0]) {
        return Ok(guesses.swap_remove(0));
    }
    let first = &guesses[0][0].changes;
    let is_sure = |(at, change): &(usize, &(String, Remark))| {
        guesses.iter().flatten().all(|upshot| upshot.changes.get(*at) == Some(change))
    };
    let changes = first.iter().enumerate().take_while(is_sure).map(|(_, change)| change.clone()).collect();
    Ok(vec![Upshot { chance: 1.0, changes, result: None, is_open: true }])
}
