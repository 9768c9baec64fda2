//! A question's games, and what it has to say about them beyond its tables.

use super::finding::{Finding, GateOutcome};
use super::game_id::{Version, game_id};
use super::scope::Lab;
use super::words::percent;
use crate::games::CheckedSet;
use crate::sim::{ArmTally, Batch, Course, Runner, Tally, Trained};

/// A question's games, and what it has to say about them beyond its tables.
pub(crate) struct JobContext<'a> {
    pub runner: &'a mut dyn Runner,
    /// In all arms.
    pub games: u64,
    pub interrupted: bool,
    pub findings: Vec<Finding>,
    pub warnings: Vec<String>,
    pub outcome: Option<GateOutcome>,
}

impl<'a> JobContext<'a> {
    pub fn new(runner: &'a mut dyn Runner) -> Self {
        Self { runner, games: 0, interrupted: false, findings: Vec::new(), warnings: Vec::new(), outcome: None }
    }

    pub fn play(&mut self, batches: &[Batch]) -> Result<Vec<Tally>, String> {
        let played = self.runner.play(batches)?;
        self.interrupted |= played.interrupted;
        self.games += played.tallies.iter().map(|tally| tally.games() * tally.arms.len() as u64).sum::<u64>();
        Ok(played.tallies)
    }

    pub fn train(&mut self, course: &Course) -> Result<Trained, String> {
        let trained = self.runner.train(course)?;
        self.interrupted |= trained.games < course.games;
        self.games += trained.games;
        Ok(trained)
    }

    /// Plays the batches, and adds each to its place in `sums`.
    pub fn play_into(&mut self, batches: &[Batch], sums: &mut [Tally]) -> Result<(), String> {
        for (sum, tally) in sums.iter_mut().zip(self.play(batches)?) {
            if sum.games() == 0 {
                *sum = tally;
            } else {
                sum.merge(&tally);
            }
        }
        Ok(())
    }

    /// A warning that is also a finding, told before the results that it qualifies.
    pub fn caution(&mut self, kind: &'static str, subject: &str, text: String) {
        self.warnings.push(text.clone());
        self.findings.push(Finding::new(kind, subject, text, 1e7));
    }

    /// Warns if a score means different things in these versions of a set.
    pub fn watch_seats<'s>(&mut self, lab: &Lab, versions: impl IntoIterator<Item = &'s CheckedSet>) {
        let versions: Vec<&CheckedSet> = versions.into_iter().collect();
        if versions.iter().any(|set| set.is_cooperative() != lab.is_cooperative()) {
            let text = "Some of these games are co-operative. There a score is the share of games that both partners win, \
                        so it cannot be set beside a score against a rival.";
            self.caution("players", "", text.into());
        }
        if versions.iter().any(|set| set.players() != lab.seats()) {
            let text = "The number of players changes, and a fair score with it: 50% for two, 33.3% for three and 25% for four.";
            self.caution("players", "", text.into());
        }
    }

    /// Warns if `--decks` or `--against` has left a deck with no opponent but itself.
    pub fn watch_mirrors(&mut self, lab: &Lab) {
        let field = lab.scope.against.as_ref().unwrap_or(&lab.scope.decks);
        let [only] = &field[..] else { return };
        if lab.scope.decks.contains(only) && lab.set.decks().len() > 1 && !lab.is_cooperative() {
            let text = format!(
                "{only} plays only itself, so its score is even however strong it is. Name its opponents with --against."
            );
            self.caution("mirror", only, text);
        }
    }

    /// Warns if more than 1% of these games were cut off.
    pub fn watch_unfinished<'t>(
        &mut self,
        arms: impl IntoIterator<Item = (&'t str, &'t ArmTally)>,
        version: Option<Version>,
    ) {
        let (mut games, mut unfinished, mut worst) = (0, 0, (0, None));
        for (label, arm) in arms {
            let seen = arm.classes.seen(|class| class.ending.is_none());
            (games, unfinished) = (games + arm.games(), unfinished + seen.games);
            worst = if seen.games > worst.0 { (seen.games, game_id(label, seen.example)) } else { worst };
        }
        if let Some(id) = worst.1.filter(|_| unfinished * 100 > games) {
            let share = percent(unfinished as f64 / games as f64);
            let text = format!("{share} of games were cut off unfinished, without a result");
            self.warnings.push(format!("{text}. Replay game {id} to see why."));
            let finding = Finding::new("unfinished", "", format!("{text}."), f64::MAX).seen_in(Some(id));
            self.findings.push(finding.in_version(version));
        }
    }
}
