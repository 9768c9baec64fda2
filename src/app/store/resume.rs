//! What a resumed command takes from its checkpoint: whatever its flags leave unsaid.

use std::path::Path;
use std::sync::Arc;

use super::inputs::Inputs;
use super::manifest::{Manifest, READER};
use super::replacement::latest_work;
use crate::app::registry::App;
use crate::games::CheckedSet;
use crate::input::names::{key, tidy};
use crate::input::{Change, Origin, Problems, Set, plain_files};
use crate::lab::{Effort, Question, Side};
use crate::policy::{Algorithm, Bot};

/// The start of the command, as its folder holds it.
pub(crate) struct Earlier {
    manifest: Manifest,
    pub inputs: Inputs,
}

/// Where the set of a resumed command is now, and what the command changes in it.
pub(crate) struct SetToday<'a> {
    pub path: &'a Path,
    pub is_built_in: bool,
    pub changes: &'a [Change],
}

impl Earlier {
    /// `None` if the folder holds none that can be read. What is wrong with it is said when it is claimed.
    pub fn read(app: &App, folder: &Path) -> Option<Self> {
        let folder = &latest_work(folder);
        let manifest = Manifest::read(folder).ok()?;
        Some(Self { inputs: Inputs::read(app, folder, &manifest).ok()?, manifest })
    }

    pub fn skips_unread(&self) -> bool {
        std::iter::once(&self.inputs.set).chain(&self.inputs.new_set).any(|set| set.source().skips_unread)
    }

    /// A program is run only if the command line names it.
    pub(crate) fn bots(&self) -> Option<Vec<Arc<Bot>>> {
        let bots = &self.inputs.job.scope.bots;
        (!bots.iter().any(|bot| matches!(bot.algorithm, Algorithm::External(_)))).then(|| bots.clone())
    }

    /// Likewise.
    pub(crate) fn second_opinion(&self) -> Option<Arc<Bot>> {
        self.inputs
            .job
            .question
            .clone()
            .second_opinion()?
            .take()
            .filter(|bot| !matches!(bot.algorithm, Algorithm::External(_)))
    }

    pub(crate) fn fill_in(&self, question: &mut Question) {
        let mut stored = self.inputs.job.question.clone();
        if let (Question::Rulings(asked), Question::Rulings(stored)) = (&mut *question, &stored) {
            asked.edition = stored.edition;
        }
        if let (Question::Run(asked), Question::Run(stored)) = (&mut *question, &stored) {
            asked.tells_seldom_played = stored.tells_seldom_played;
            asked.per_game |= stored.per_game;
            asked.feel = if asked.feel == Effort::Full { asked.feel } else { stored.feel };
        }
        match (&mut *question, &stored) {
            (Question::Balance(asked), Question::Balance(stored)) => {
                asked.edits_as_a_designer = stored.edits_as_a_designer
            }
            (Question::Compare(asked), Question::Compare(stored)) => asked.feel |= stored.feel,
            (Question::Sweep(asked), Question::Sweep(stored)) => asked.feel |= stored.feel,
            _ => {}
        }
        if stored.command() == question.command()
            && let Some((asked, stored)) = question.length().zip(stored.length())
        {
            *asked = asked.or(*stored);
        }
    }

    /// The set to go on with, given today's.
    pub fn continued(&self, side: Side, mut set: Set, today: &SetToday, problems: &mut Problems) -> Set {
        let stored = if side == Side::Old { Some(&self.inputs.set) } else { self.inputs.new_set.as_ref() };
        let Some(stored) = stored.map(CheckedSet::source).filter(|stored| stored.schema.game == set.schema.game) else {
            return set;
        };
        for option in set.schema.options.iter().filter(|option| option.former.is_some()) {
            if !set.options.is_stated(option.name) {
                set.options.0.extend(
                    stored.options.0.get_key_value(option.name).map(|(name, value)| (name.clone(), value.clone())),
                );
            }
        }
        let name = today.path.to_string_lossy();
        if today.is_built_in && self.manifest.command.iter().any(|word| key(word) == key(&name)) {
            return stored.with(today.changes);
        }
        if self.manifest.reader < READER && holds_all_of(&set, stored) && plain_files(&set) != plain_files(stored) {
            let message = "these files are no longer read as they were for the checkpoint, so it goes on with its own copy of the set";
            problems.warn(&Origin::file(name), message).advise("to play them as they read now, start afresh");
            return stored.with(today.changes);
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
