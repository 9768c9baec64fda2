//! Starts a designer's own set.

use std::fs;
use std::path::{Path, PathBuf};

use crate::app::error::{Error, cannot_write};
use crate::app::registry::App;
use crate::input::{Files, Problems, Schema, draft_rules, read_file, refusal, skipping_unread};

const RULES: &str = "rules.toml";

/// A set to be started, as a copy of a game's built-in one unless a sheet is given.
#[derive(Clone, Debug)]
#[must_use]
pub struct NewSet {
    game: String,
    folder: PathBuf,
    sheet: Option<PathBuf>,
    skips_unread: bool,
}

impl NewSet {
    /// For this game, in this folder.
    pub fn new(game: &str, folder: impl Into<PathBuf>) -> Self {
        Self { game: game.into(), folder: folder.into(), sheet: None, skips_unread: false }
    }

    /// Copies this sheet, and drafts what its headings mean.
    pub fn from_sheet(self, sheet: impl Into<PathBuf>) -> Self {
        Self { sheet: Some(sheet.into()), ..self }
    }

    /// Whether to write `skip_unread = true`.
    pub fn skip_unread(self, skips_unread: bool) -> Self {
        Self { skips_unread, ..self }
    }
}

/// What [`App::init`] wrote. A set from a sheet may not be legal yet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WrittenSet {
    /// The names of its files.
    pub files: Vec<String>,
    /// Its `rules.toml`.
    pub rules: String,
    /// Doubts about the sheet.
    pub warnings: Problems,
}

fn with_drafted_rules(schema: &Schema, sheet: &Path, problems: &mut Problems) -> Option<Files> {
    let (bytes, name) = (read_file(sheet, problems)?, sheet.file_name()?.to_string_lossy().into_owned());
    let rules = draft_rules(schema, &name, &bytes, problems)?;
    Some(Files::from([(RULES.into(), rules.into_bytes()), (name, bytes)]))
}

impl App {
    /// Writes a new set, and replaces no file.
    ///
    /// # Errors
    /// If the game or the sheet cannot be found, or a file is in the way.
    pub fn init(&self, NewSet { game, folder, sheet, skips_unread }: &NewSet) -> Result<WrittenSet, Error> {
        let (schema, mut warnings) = (self.known_game(game)?.dyn_game.facts().schema, Problems::default());
        let mut files = match sheet {
            Some(sheet) => {
                let files = with_drafted_rules(schema, sheet, &mut warnings).filter(|_| warnings.errors() == 0);
                files.ok_or_else(|| warnings.clone())?
            }
            None => self
                .built_in_files(game)
                .ok_or_else(|| refusal(format!("{game} has no built-in set"), "add --from SHEET"))?,
        };
        let rules = files.entry(RULES.into()).or_default();
        if let Some(edited) = skipping_unread(rules).filter(|_| *skips_unread) {
            *rules = edited;
        }
        let rules = String::from_utf8_lossy(rules).into_owned();
        // The sheet may be in the folder already.
        files.retain(|name, bytes| {
            name == RULES || sheet.is_none() || fs::read(folder.join(name)).ok().as_ref() != Some(bytes)
        });
        if let Some(path) = files.keys().map(|name| folder.join(name)).find(|path| path.exists()) {
            return Err(Error::occupied(format!("{} exists already", path.display()), "give a new folder"));
        }
        fs::create_dir_all(folder).map_err(cannot_write(folder))?;
        for (name, bytes) in &files {
            fs::write(folder.join(name), bytes).map_err(cannot_write(&folder.join(name)))?;
        }
        Ok(WrittenSet { files: files.into_keys().collect(), rules, warnings })
    }
}
