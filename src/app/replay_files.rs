//! A replay as text, as JSON lines and as a page.

use std::path::Path;

use super::context::{Context, OnEarlier};
use super::error::{Error, cannot_write};
use super::registry::App;
use crate::input::{Durability, read_stored, refusal, write_whole};
use crate::report::replay;
use crate::sim::Replay;

/// A form of a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayFormat {
    /// Sentences.
    Text,
    /// The form that [`App::open_replay`] reads.
    JsonLines,
    /// A page that steps through the game.
    Html,
}

impl App {
    /// Opens a replay that was saved as JSON lines.
    ///
    /// # Errors
    /// If the file is not one, or is damaged.
    pub fn open_replay(&self, path: impl AsRef<Path>) -> Result<Replay, Error> {
        let text = read_stored(path.as_ref()).map_err(|error| error.to_string());
        text.and_then(|text| replay::read_json_lines(&String::from_utf8_lossy(&text))).map_err(|why| {
            let message = format!("cannot open {}: {why}", path.as_ref().display());
            refusal(message, "give a report's folder, or a replay saved as .jsonl").into()
        })
    }

    /// The replay in this form.
    ///
    /// # Errors
    /// If a page is wanted of a game that is not registered.
    pub fn render_replay(&self, game: &Replay, format: ReplayFormat) -> Result<String, Error> {
        Ok(match format {
            ReplayFormat::Text => replay::text(game),
            ReplayFormat::JsonLines => replay::json_lines(game),
            ReplayFormat::Html => replay::page(game.clone(), self.known_game(&game.game)?.dyn_game.facts().painter),
        })
    }

    /// Writes that to a file, which it replaces only if the context says [`replace`](Context::replace).
    ///
    /// # Errors
    /// If it cannot be rendered or written.
    pub fn save_replay(
        &self,
        game: &Replay,
        format: ReplayFormat,
        path: &Path,
        context: &Context,
    ) -> Result<(), Error> {
        if path.exists() && context.on_earlier != OnEarlier::Replace {
            return Err(Error::occupied(format!("{} exists already", path.display()), "add --force to replace it"));
        }
        write_whole(path, self.render_replay(game, format)?.as_bytes(), Durability::Quick).map_err(cannot_write(path))
    }
}
