//! What a resumed command takes from its checkpoint: whatever its flags leave unsaid.

use std::path::Path;
use std::sync::Arc;

use super::sets::changed;
use crate::catalog;
use crate::cli::inputs::Inputs;
use crate::cli::manifest::{Manifest, READER};
use crate::input::names::{key, tidy};
use crate::input::{Origin, Problems, Set, plain_files};
use crate::lab::Question;
use crate::policy::{Algorithm, Bot};

/// The start of the command, as its folder holds it.
pub(in crate::cli) struct Earlier {
    manifest: Manifest,
    pub inputs: Inputs,
}

impl Earlier {
    /// `None` if the folder holds none that can be read. What is wrong with it is said when it is claimed.
    pub fn read(folder: &Path) -> Option<Self> {
        let manifest = Manifest::read(folder).ok()?;
        Some(Self { inputs: Inputs::read(folder, &manifest).ok()?, manifest })
    }

    /// A program is run only if the command line names it.
    pub(super) fn bots(&self) -> Option<Vec<Arc<Bot>>> {
        let bots = &self.inputs.job.bots;
        (!bots.iter().any(|bot| matches!(bot.algorithm, Algorithm::External(_)))).then(|| bots.clone())
    }

    pub(super) fn fill_in(&self, question: &mut Question) {
        let mut stored = self.inputs.job.question.clone();
        if let (Question::Rulings(asked), Question::Rulings(stored)) = (&mut *question, &stored) {
            asked.edition = stored.edition;
        }
        if stored.command() == question.command()
            && let Some((asked, stored)) = question.length().zip(stored.length())
        {
            *asked = asked.or(*stored);
        }
    }

    /// The set to go on with, given the one that is now at `path`, with the changes of `--with` made.
    pub(super) fn continued(
        &self,
        stored: &Set,
        path: &Path,
        mut set: Set,
        with: &[String],
        problems: &mut Problems,
    ) -> Set {
        if stored.schema.game != set.schema.game {
            return set;
        }
        for option in set.schema.options.iter().filter(|option| option.former.is_some()) {
            if !set.options.is_stated(option.name) {
                set.options.0.extend(
                    stored.options.0.get_key_value(option.name).map(|(name, value)| (name.clone(), value.clone())),
                );
            }
        }
        let name = path.to_string_lossy();
        let is_built_in = !path.is_dir() && catalog::kit_named(&name).is_some();
        if is_built_in && self.manifest.command.iter().any(|word| key(word) == key(&name)) {
            return changed(stored, with, &mut Problems::default());
        }
        if self.manifest.reader < READER && holds_all_of(&set, stored) && plain_files(&set) != plain_files(stored) {
            let message = "these files are no longer read as they were for the checkpoint, so it goes on with its own copy of the set";
            problems.warn(&Origin::file(name), message).advise("to play them as they read now, start afresh");
            return changed(stored, with, &mut Problems::default());
        }
        set
    }
}

/// Whether the set has the stored one's options and cells. A better reading finds more in a sheet, and other decks.
fn holds_all_of(set: &Set, stored: &Set) -> bool {
    set.options == stored.options
        && stored.cards.iter().all(|old| {
            set.card(&old.name)
                .is_some_and(|card| old.cells.iter().all(|(column, cell)| tidy(card.text(column)) == tidy(&cell.text)))
        })
}
