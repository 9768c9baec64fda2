//! How the commands that a report suggests name its set and its bot.

use std::path::Path;

use super::bots::{USUAL_BOT, built_in_bots};
use super::registry::App;
use super::store::{INPUTS, Inputs, bot_path};
use crate::games::CheckedSet;
use crate::input::Problems;
use crate::lab::run::{Headline, NextStep};
use crate::lab::{Version, set_digest};
use crate::policy::Bot;
use crate::report::{CommandNames, replay_command};

pub(super) struct NextCommands<'a> {
    app: &'a App,
    inputs: &'a Inputs,
    is_built_in: bool,
}

impl<'a> NextCommands<'a> {
    pub fn new(app: &'a App, inputs: &'a Inputs) -> Self {
        let is_same = |built_in: CheckedSet| set_digest(&built_in) == set_digest(&inputs.set);
        let game = inputs.set.game();
        // Reading a set's text costs more than a short run does, and most sets are plainly not the built-in one.
        let files = app.built_in_files(game).unwrap_or_default();
        let is_in_files = |card: &str| files.values().any(|file| String::from_utf8_lossy(file).contains(card));
        let may_be_same = inputs.set.card_names().next().is_some_and(is_in_files);
        Self { app, inputs, is_built_in: may_be_same && app.open_built_in(game).is_ok_and(is_same) }
    }

    /// A search by a slow bot would take hours, so that is left to the default.
    fn bot_flags(&self, version: Option<&Version>, in_report: impl Fn(&str) -> String) -> Vec<String> {
        let mut bots = (1..).zip(&self.inputs.job.scope.bots);
        let found = bots.find(|(_, bot)| version.is_none_or(|version| *version == Version::Bot(bot.name.clone())));
        let Some((number, bot)) = found.filter(|(_, bot)| !bot.is_slow()) else { return Vec::new() };
        let is_same = |read: Bot| read == **bot;
        let is_built_in = built_in_bots().any(|name| bot.name.split(':').next() == Some(name))
            && self.app.read_bot(&bot.name, self.inputs.set.facts(), &mut Problems::default()).is_some_and(is_same);
        match is_built_in {
            true if bot.name == USUAL_BOT => Vec::new(),
            true => vec!["--bot".into(), bot.name.clone()],
            false => vec!["--bot".into(), in_report(&bot_path(number, bot))],
        }
    }

    /// It plays the report's own copy of the set, which has every change of `--with`.
    pub fn of(&self, headline: &Headline, names: CommandNames) -> String {
        let version = headline.finding.version.as_ref();
        let (command, flags) = match &headline.step {
            NextStep::Replay(game) => return replay_command(names, game, version),
            NextStep::Ask { command, flags } => (command, flags),
        };
        let in_report = |path: &str| match names.folder {
            "." => path.to_owned(),
            folder => Path::new(folder).join(path).to_string_lossy().into_owned(),
        };
        let set =
            if self.is_built_in { self.inputs.set.game().into() } else { in_report(INPUTS.trim_end_matches('/')) };
        let start = [names.program.into(), (*command).into(), set];
        names.shell.line(start.into_iter().chain(flags.iter().cloned()).chain(self.bot_flags(version, in_report)))
    }
}
