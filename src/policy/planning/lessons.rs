//! The settings of learning, each found by trials on the built-in games.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lessons {
    /// TD(λ): how far a position is judged by what came much later, and not by the next.
    pub(super) lambda: f64,
    /// A coin may choose between the best action and another in one decision in so many.
    pub(super) exploring: usize,
    /// An action that looks worse by this much is a quarter as likely to be that other.
    pub(super) reach: f64,
    /// How much more of the blame goes to what differs between the two.
    pub(super) contrast: f32,
    /// How often it goes through the samples of a round, and how many make a step.
    pub(super) passes: usize,
    pub(super) batch: usize,
    /// At the start of a course from nothing.
    pub rate: f32,
}

impl Lessons {
    /// Where games are dear, it takes more from each.
    pub fn for_a_game(greedy_games_in_a_second: u64) -> Self {
        if greedy_games_in_a_second < 2_000 {
            Self { lambda: 0.6, exploring: 2, reach: 0.15, contrast: 8.0, passes: 2, batch: 128, rate: 2e-3 }
        } else {
            Self { lambda: 0.8, exploring: 3, reach: 0.03, contrast: 12.0, passes: 1, batch: 256, rate: 1e-3 }
        }
    }
}
