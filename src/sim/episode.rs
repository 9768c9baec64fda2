//! A game that is played one checked step at a time.

use std::any::Any;
use std::sync::Arc;

use super::play::ask;
use crate::engine::{BotError, BotRng, Deal, Dice, Game, MAX_SEATS, Observer, Policy, Seat, Status};

/// One game in progress. From the same [`Deal`] and the same choices it is the game that a batch plays.
///
/// ```
/// use tiltlab::biomes::{Action, Biomes};
/// use tiltlab::{Deal, Episode, Random, Seating, Status};
///
/// let game = Biomes::load("biomes", ["blitz", "tide"], &[])?;
/// let mut episode = Episode::<Biomes>::new(game, &Seating::default(), Deal::new(1, 0));
/// assert!(episode.step(Action::AttackEnergy { from: 0 }).is_err());
/// while let Status::Decide(_) = episode.status() {
///     let action = episode.choose(&mut Random)?;
///     episode.step(action)?;
/// }
/// assert!(episode.legal_actions().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Episode<G: Game> {
    game: Arc<G>,
    state: G::State,
    dice: Dice,
    bot_rngs: [BotRng; MAX_SEATS],
    legal: Vec<G::Action>,
    events: Vec<G::Event>,
}

/// Why [`Episode::step`] refused an action. The game is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// It is not among the legal actions.
    #[error("that action is not legal now")]
    Illegal,
    /// No one is left to decide.
    #[error("the game is over")]
    GameOver,
}

/// For each event, what its game gave to explain it by.
pub(super) type Details = Vec<Option<Box<dyn Any>>>;

/// One observer with details and without, so that a game's rules are compiled once for both.
pub(super) struct Log<'a, E> {
    events: &'a mut Vec<E>,
    details: Option<&'a mut Details>,
}

impl<E> Observer<E> for Log<'_, E> {
    #[inline(never)]
    fn observe(&mut self, event: E) {
        self.events.push(event);
        self.details.iter_mut().for_each(|details| details.push(None));
    }

    #[inline(never)]
    fn observe_with(&mut self, event: E, detail: &dyn Fn() -> Box<dyn Any>) {
        self.events.push(event);
        self.details.iter_mut().for_each(|details| details.push(Some(detail())));
    }
}

impl<G: Game> Episode<G> {
    /// Sets a game up, as far as its first decision. Many episodes can share one game in an [`Arc`].
    pub fn new(game: impl Into<Arc<G>>, setup: &G::Setup, deal: Deal) -> Self {
        let (game, mut dice, mut events) = (game.into(), deal.dice(), Vec::new());
        let state = game.start(setup, &mut dice, &mut Log { events: &mut events, details: None });
        let bot_rngs = std::array::from_fn(|seat| deal.bot_rng(Seat::new(seat)));
        let mut episode = Self { game, state, dice, bot_rngs, legal: Vec::new(), events };
        episode.list_actions();
        episode
    }

    fn list_actions(&mut self) {
        self.legal.clear();
        if let Status::Decide(_) = self.status() {
            self.game.actions(&self.state, &mut self.legal);
        }
    }

    /// The rules that it is played by.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Who decides next, or how the game ended.
    pub fn status(&self) -> Status {
        self.game.status(&self.state)
    }

    /// All that this seat may know.
    pub fn view(&self, seat: Seat) -> G::View<'_> {
        self.game.view(&self.state, seat)
    }

    /// The whole state, with its secrets. It is for spectators, and never for a player.
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// Those of the deciding seat. There are none once the game is over.
    pub fn legal_actions(&self) -> &[G::Action] {
        &self.legal
    }

    /// All that has happened so far, secrets included.
    pub fn events(&self) -> &[G::Event] {
        &self.events
    }

    /// What a policy would play for the deciding seat. Each call moves that seat's private randomness on.
    ///
    /// # Errors
    /// If the game is over, or the policy fails or chooses an illegal action.
    pub fn choose(&mut self, policy: &mut dyn Policy<G>) -> Result<G::Action, BotError> {
        let Status::Decide(seat) = self.status() else { return Err(BotError::new(StepError::GameOver.to_string())) };
        let (rng, scratch) = (&mut self.bot_rngs[seat.index()], &mut Vec::new());
        if policy.is_uniform() {
            Ok(self.game.random_action(&self.state, rng, scratch))
        } else {
            ask(policy, &*self.game, &self.state, seat, rng, scratch)
        }
    }

    /// Plays a legal action as far as the next decision, and returns what happened on the way.
    ///
    /// # Errors
    /// If the action is not legal.
    pub fn step(&mut self, action: G::Action) -> Result<&[G::Event], StepError> {
        self.step_with(action, None)
    }

    pub(super) fn step_with(
        &mut self,
        action: G::Action,
        details: Option<&mut Details>,
    ) -> Result<&[G::Event], StepError> {
        if let Status::Over(_) = self.status() {
            return Err(StepError::GameOver);
        }
        let action = *self.legal.iter().find(|legal| **legal == action).ok_or(StepError::Illegal)?;
        let known = self.events.len();
        self.game.apply(&mut self.state, action, &mut self.dice, &mut Log { events: &mut self.events, details });
        self.list_actions();
        Ok(&self.events[known..])
    }

    /// Plays one of the legal actions by its place, and keeps none of its events.
    #[inline]
    pub(super) fn step_unwatched(&mut self, place: usize) {
        self.game.apply(&mut self.state, self.legal[place], &mut self.dice, &mut ());
        self.list_actions();
    }

    /// For what is not among the listed actions. A `change` that fails must leave the state as it was.
    pub(super) fn change<T>(
        &mut self,
        details: Option<&mut Details>,
        change: impl FnOnce(&G, &mut G::State, &mut Dice, &mut Log<G::Event>) -> Result<T, String>,
    ) -> Result<T, String> {
        let done = change(&self.game, &mut self.state, &mut self.dice, &mut Log { events: &mut self.events, details })?;
        self.list_actions();
        Ok(done)
    }
}
