//! What a caller sees of an environment, whatever its game.

use serde_json::Value;

use crate::engine::CancelToken;
use crate::games::Layout;

/// Arrays with a row for each game. All of each is written.
pub struct Outputs<'a> {
    /// That of the seat that decides next.
    pub observations: &'a mut [i16],
    /// 1 for each legal action.
    pub masks: &'a mut [i8],
    /// Which seat that is, or -1 once the game is over.
    pub seats: &'a mut [i8],
    /// For each seat of a game that has just ended, from -1 for a loss to 1 for a win.
    pub rewards: &'a mut [f32],
    /// Whether it has just ended by a rule.
    pub terminated: &'a mut [bool],
    /// Whether it has just been cut off, unfinished.
    pub truncated: &'a mut [bool],
}

impl<'a> Outputs<'a> {
    /// Takes off the rows of the first few games, given the widths of an observation, a mask and the rewards.
    #[inline]
    pub(super) fn split_off(&mut self, games: usize, [observation, mask, seats]: [usize; 3]) -> Self {
        #[inline]
        fn first<'a, T>(array: &mut &'a mut [T], length: usize) -> &'a mut [T] {
            array.split_off_mut(..length).expect("each array has a row for each game")
        }
        Self {
            observations: first(&mut self.observations, games * observation),
            masks: first(&mut self.masks, games * mask),
            seats: first(&mut self.seats, games),
            rewards: first(&mut self.rewards, games * seats),
            terminated: first(&mut self.terminated, games),
            truncated: first(&mut self.truncated, games),
        }
    }
}

/// One game as one seat knows it, for people to read.
#[derive(serde::Serialize)]
pub struct Sight {
    /// As an external bot gets it.
    pub view: Value,
    /// The number and the words of each legal action, if this seat decides.
    pub actions: Vec<(i32, String)>,
    /// How it ended, if it has.
    pub result: Option<String>,
}

/// Games in progress. A seed and the actions settle all that it gives, on any number of threads.
pub trait Environment: Send + Sync {
    /// Of its actions, and of its observations.
    fn layouts(&self) -> [&Layout; 2];

    /// How many play each game.
    fn seats(&self) -> usize;

    /// Whether a step may take long enough to be worth cancelling.
    fn is_slow(&self) -> bool;

    /// Deals the first games of a seed, or without one the next games.
    ///
    /// # Errors
    /// If it is cancelled, or the bots end every game before the learner has a say.
    fn reset(&mut self, seed: Option<u64>, out: Outputs, cancel: &CancelToken) -> Result<(), String>;

    /// Plays an action in each game, and then the bots' replies.
    ///
    /// # Errors
    /// If any action is not legal, and then no game has changed. After any other error it must be reset.
    fn step(&mut self, actions: &[i64], out: Outputs, cancel: &CancelToken) -> Result<(), String>;

    /// A random legal action for each game.
    ///
    /// # Errors
    /// If it must be reset first, as with all that follow.
    fn sample(&mut self, actions: &mut [i64]) -> Result<(), String>;

    /// Any seat's observation of one game, and its mask.
    ///
    /// # Errors
    /// If there is no such game or seat.
    fn observe(&self, game: usize, seat: usize) -> Result<(Vec<i16>, Vec<i8>), String>;

    /// The same in words.
    ///
    /// # Errors
    /// If there is no such game or seat.
    fn sight(&self, game: usize, seat: usize) -> Result<Sight, String>;
}
