//! The questions that a designer can ask, one module each. None of them names a game or knows who plays its batches.

pub(crate) mod balance;
pub(crate) mod cards;
pub(crate) mod compare;
mod contrast;
mod finding;
mod gate;
mod halving;
mod job;
pub(crate) mod ladder;
mod metric;
pub(crate) mod odds;
mod precision;
mod random_decks;
pub(crate) mod rulings;
pub(crate) mod run;
mod schedule;
pub(crate) mod sweep;
pub(crate) mod tune;
mod unread;
pub(crate) mod words;

#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use contrast::{ChangeRow, ChangeVerdict};
pub(crate) use finding::{Bounds, Finding};
pub(crate) use gate::{Gate, GateRow, Outcome};
pub(crate) use job::{Answer, Job, Plan, Question, Summary};
pub(crate) use metric::MetricKind;
pub(crate) use random_decks::random_decks;
pub(crate) use schedule::{FIELD, Matchup, Roster};
pub(crate) use unread::Unread;

use self::schedule::Schedule;
use crate::engine::{BotRng, Deal, Seat};
use crate::games::Kit;
use crate::input::{Problems, Set, Table};
use crate::policy::Bot;
use crate::sim::{Arm, Batch, Detail, Runner, Tally};

/// A job and what it works on.
#[derive(Clone, Copy)]
pub(crate) struct Lab<'a> {
    pub kit: &'a dyn Kit,
    pub job: &'a Job,
    pub set: &'a Set,
    /// For `compare`.
    pub new_set: Option<&'a Set>,
    /// Stored results of `set`, which `compare` then does not play.
    pub baseline: Option<&'a compare::Baseline>,
}

impl Lab<'_> {
    fn seats(&self) -> usize {
        self.kit.seats(&self.set.options)
    }

    fn is_cooperative(&self) -> bool {
        self.kit.is_cooperative(&self.set.options)
    }

    /// The score of a deck that is neither strong nor weak.
    fn fair_score(&self) -> f64 {
        1.0 / self.seats() as f64
    }

    /// The matchups for the job's set and these versions of it.
    fn schedule_with<'s>(&self, versions: impl IntoIterator<Item = &'s Set>) -> Schedule {
        let options: Vec<_> = versions.into_iter().map(|set| &set.options).chain([&self.set.options]).collect();
        let is_pooled = options.iter().any(|options| self.kit.seats(options) > 2);
        let has_partners = options.iter().any(|options| self.kit.is_cooperative(options));
        Schedule { has_partners, ..Schedule::new(&self.job.decks, self.job.against.as_deref(), is_pooled) }
    }

    fn schedule(&self) -> Schedule {
        self.schedule_with([])
    }

    /// The table, played by the job's first bot.
    fn arm(&self, table: Table) -> Arm {
        arm(table, &self.job.bots[0])
    }

    /// The seed of a search. Its result is confirmed under the job's own, which the search has then never seen.
    fn search_seed(&self) -> u64 {
        self.job.seed ^ 0x9e37_79b9_7f4a_7c15
    }

    fn search_rng(&self) -> BotRng {
        Deal::new(self.search_seed(), 0).bot_rng(Seat::new(0))
    }
}

fn arm(table: Table, bot: &Arc<Bot>) -> Arm {
    Arm { table, bots: [bot.clone(), bot.clone()] }
}

fn batch(label: &str, arms: Vec<Arm>, seed: u64, games: Range<u64>, detail: Detail) -> Batch {
    Batch { label: label.into(), arms, seed, games, detail }
}

/// Checks the cards and the rules of deck building.
pub(crate) fn check_set(kit: &dyn Kit, set: &Set, problems: &mut Problems) {
    kit.check_cards(set, problems);
    set.decks.iter().for_each(|deck| kit.check_deck(&set.options, deck, problems));
}

/// Why the set cannot be played, if it cannot.
fn fault(kit: &dyn Kit, set: &Set) -> Option<String> {
    let mut problems = Problems::default();
    check_set(kit, set, &mut problems);
    problems.first_error().map(|problem| problem.message())
}

/// A question's games, and what it has to say about them beyond its tables.
struct Notebook<'a> {
    runner: &'a mut dyn Runner,
    /// In all arms.
    games: u64,
    interrupted: bool,
    findings: Vec<Finding>,
    warnings: Vec<String>,
    outcome: Option<Outcome>,
}

impl Notebook<'_> {
    fn play(&mut self, batches: &[Batch]) -> Result<Vec<Tally>, String> {
        let played = self.runner.play(batches)?;
        self.interrupted |= played.interrupted;
        self.games += played.tallies.iter().map(|tally| tally.games() * tally.arms.len() as u64).sum::<u64>();
        Ok(played.tallies)
    }

    /// Plays the batches, and adds each to its place in `sums`.
    fn play_into(&mut self, batches: &[Batch], sums: &mut [Tally]) -> Result<(), String> {
        sums.iter_mut().zip(self.play(batches)?).for_each(|(sum, tally)| sum.merge(&tally));
        Ok(())
    }

    /// A warning that is also a finding, told before the results that it qualifies.
    fn caution(&mut self, kind: &'static str, subject: &str, text: String) {
        self.warnings.push(text.clone());
        self.findings.push(Finding::new(kind, subject, text, 1e7));
    }

    /// Warns if a score means different things in these versions of a set.
    fn watch_seats<'s>(&mut self, lab: &Lab, versions: impl IntoIterator<Item = &'s Set>) {
        let versions: Vec<&Set> = versions.into_iter().collect();
        if versions.iter().any(|set| lab.kit.is_cooperative(&set.options) != lab.is_cooperative()) {
            let text = "Some of these games are co-operative. There a score is the share of games that both partners win, \
                        so it cannot be set beside a score against a rival.";
            self.caution("players", "", text.into());
        }
        if versions.iter().any(|set| lab.kit.seats(&set.options) != lab.seats()) {
            let text = "The number of players changes, and a fair score with it: 50% for two, 33.3% for three and 25% for four.";
            self.caution("players", "", text.into());
        }
    }

    /// Warns if `--decks` or `--against` has left a deck with no opponent but itself.
    fn watch_mirrors(&mut self, lab: &Lab) {
        let field = lab.job.against.as_ref().unwrap_or(&lab.job.decks);
        let [only] = &field[..] else { return };
        if lab.job.decks.contains(only) && lab.set.decks.len() > 1 && !lab.is_cooperative() {
            let text = format!(
                "{only} plays only itself, so its score is even however strong it is. Name its opponents with --against."
            );
            self.caution("mirror", only, text);
        }
    }

    /// Warns if more than 1% of these games were cut off.
    fn watch_unfinished<'t>(
        &mut self,
        arms: impl IntoIterator<Item = (&'t str, &'t crate::sim::ArmTally)>,
        flags: &[String],
    ) {
        let (mut games, mut unfinished, mut worst) = (0, 0, (0, None));
        for (label, arm) in arms {
            let seen = arm.classes.seen(|class| class.ending.is_none());
            (games, unfinished) = (games + arm.games(), unfinished + seen.games);
            worst = if seen.games > worst.0 { (seen.games, schedule::game_id(label, seen.example)) } else { worst };
        }
        if let Some(id) = worst.1.filter(|_| unfinished * 100 > games) {
            let share = words::percent(unfinished as f64 / games as f64);
            let text = format!("{share} of games were cut off unfinished, without a result");
            self.warnings.push(format!("{text}. Replay game {id} to see why."));
            let finding = Finding::new("unfinished", "", format!("{text}."), f64::MAX).seen_in(Some(id));
            self.findings.push(finding.with_flags(flags));
        }
    }
}
