//! One task of a cluster.

use super::error::Error;
use super::registry::App;
use crate::games::SentSetup;
use crate::input::{Problems, refusal};
use crate::sim::{Batch, play_task};

impl App {
    /// Plays the batch on this line, and returns the line that answers it.
    pub(crate) fn work(&self, line: &str) -> Result<String, Error> {
        let batch: Batch<SentSetup> =
            serde_json::from_str(line).map_err(|error| refusal(format!("expected a batch: {error}"), ""))?;
        let game = self.known_game(batch.arms.first().map_or("", |arm| &arm.setup.game))?;
        let mut problems = Problems::default();
        let batch = batch.convert(|setup| setup.check(game.dyn_game, &mut problems)).ok_or(problems)?;
        Ok(format!("{}\n", serde_json::json!(play_task(&batch, game.compile))))
    }
}
