//! A job that comes from a file is held to all that one from the command line is.

use std::collections::HashSet;

use super::inputs::Inputs;
use crate::app::registry::App;
use crate::input::Problems;
use crate::lab::Question;

impl Inputs {
    /// The first thing that no command would have stored.
    pub(super) fn fault(&self, app: &App) -> Option<String> {
        let (scope, mut question) = (&self.job.scope, self.job.question.clone());
        let least_bots = if matches!(question, Question::Ladder(_) | Question::Train(_)) { 2 } else { 1 };
        let second = question.second_opinion().and_then(Option::take);
        let lists = || std::iter::once(&scope.decks).chain(&scope.against);
        let known: HashSet<&str> = self.set.deck_names().collect();
        let is_known =
            |name: &String| known.contains(name.as_str()) && self.new_set.iter().all(|new| new.deck(name).is_some());
        if scope.bots.len() < least_bots {
            return Some("it has too few bots".into());
        } else if lists().any(|names| names.is_empty() || names.iter().collect::<HashSet<_>>().len() < names.len()) {
            return Some("a list of decks is empty, or has one twice".into());
        } else if let Some(name) = lists().flatten().find(|name| !is_known(name)) {
            return Some(format!("its set has no deck `{name}`"));
        } else if self.baseline.iter().any(|baseline| !baseline.is_plausible(self.set.players())) {
            return Some("the counts of its baseline do not add up".into());
        }
        let mut problems = Problems::default();
        for bot in scope.bots.iter().chain(&second).filter(|bot| bot.function().is_none()) {
            app.check_stored_bot(bot, self.set.facts(), &mut problems);
        }
        question.check_numbers(&mut problems);
        problems.first_error().map(|error| error.message())
    }
}
