//! Adds the one edit that helps most, again and again, and then takes back what is not needed.

use super::dials::{Edits, card_dials, patched, retreats, size, varied_dials};
use super::goal::{Goal, Goals};
use super::settings::BalanceSettings;
use crate::input::Change;
use crate::lab::shared::{JobContext, Lab, MetricKind, Schedule, stages};

/// How many dials go on to have each of their settings tried.
const SHORTLIST: usize = 4;
/// What each step of a dial takes off its promise, so that small edits are shortlisted first.
const STEP_COST: f64 = 0.08;
const MOST_STEPS: usize = 60;
/// A step with fewer games than this for each matchup would choose at random.
const LEAST_STEP: u64 = 200;
/// An edit that changes a further cell must do this much better than one that does not.
const NEW_CELL: f64 = 1.25;

/// An edit, and what it has done to each goal's score, summed over games.
struct Candidate {
    edit: Change,
    shifts: Vec<f64>,
    games: u64,
}

impl Candidate {
    fn scores<'a>(&'a self, now: &'a [f64]) -> impl Iterator<Item = f64> + 'a {
        now.iter().zip(&self.shifts).map(|(score, shift)| score + shift / self.games.max(1) as f64)
    }
}

pub(super) struct Search<'a, 'b> {
    lab: &'a Lab<'a>,
    settings: &'a BalanceSettings,
    schedule: &'a Schedule,
    goals: &'a [Goal],
    meter: &'a Goals<'a>,
    context: &'a mut JobContext<'b>,
    budget: u64,
    next_deal: u64,
    patch: Vec<Change>,
    /// For each goal under the patch, and the games for each matchup that they are from.
    scores: Vec<f64>,
    measured: u64,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(
        lab: &'a Lab,
        settings: &'a BalanceSettings,
        meter: &'a Goals,
        budget: u64,
        context: &'a mut JobContext<'b>,
    ) -> Self {
        Self {
            lab,
            settings,
            schedule: &meter.schedule,
            goals: &meter.all,
            meter,
            context,
            budget,
            next_deal: 0,
            patch: Vec::new(),
            scores: vec![0.0; meter.all.len()],
            measured: 0,
        }
    }

    fn left(&self) -> u64 {
        self.budget.saturating_sub(self.context.games)
    }

    fn loss(&self, scores: impl Iterator<Item = f64>) -> f64 {
        self.goals.iter().zip(scores).map(|(goal, score)| goal.miss(score).powi(2)).sum::<f64>().sqrt()
    }

    fn misses(&self) -> Vec<f64> {
        self.goals.iter().zip(&self.scores).map(|(goal, score)| goal.miss(*score)).collect()
    }

    pub fn run(mut self) -> Result<Vec<Change>, String> {
        self.measure(self.budget / 25)?;
        let mut stuck: Vec<usize> = Vec::new();
        for step in 0..MOST_STEPS {
            let misses = self.misses();
            let mut open: Vec<usize> =
                (0..misses.len()).filter(|goal| misses[*goal] != 0.0 && !stuck.contains(goal)).collect();
            open.sort_by(|&a, &b| misses[b].abs().total_cmp(&misses[a].abs()));
            let share = self.left() / (open.len() as u64 + 2).min(5);
            if self.context.interrupted
                || share < (LEAST_STEP * self.schedule.matchups.len() as u64).max(self.budget / 40)
            {
                if step == 0 && !open.is_empty() && !self.context.interrupted {
                    self.context.warnings.push("The budget is too small to try any edit.".into());
                }
                break;
            }
            if open.first().is_some_and(|&goal| misses[goal].abs() < 2.0 * self.goals[goal].error(self.measured)) {
                // An edit now might only chase noise.
                self.measure(share / 2)?;
            } else if let Some(&goal) = open.first() {
                self.context.runner.report(&format!("{} edits, {} scores to mend", self.patch.len(), open.len()));
                let found = self.best_edit(goal, share - share / 4)?;
                stuck = if self.try_out(found, share / 4)? { Vec::new() } else { [stuck, vec![goal]].concat() };
            } else if !stuck.is_empty() {
                // The race may have dropped the right edit by bad luck.
                stuck.clear();
            } else if !self.retreat(share)? {
                break;
            }
        }
        self.patch.sort_by(|a, b| a.key.cmp(&b.key));
        Ok(self.patch)
    }

    /// Keeps the edit only if fresh games show the scores nearer their aims, since a race's winner is lucky.
    fn try_out(&mut self, edit: Option<Change>, budget: u64) -> Result<bool, String> {
        let (has_edit, loss) = (edit.is_some(), self.loss(self.scores.iter().copied()));
        let before = (self.patch.clone(), self.scores.clone(), self.measured);
        self.adopt(edit, budget)?;
        let is_kept = has_edit && self.loss(self.scores.iter().copied()) < loss;
        if has_edit && !is_kept {
            (self.patch, self.scores, self.measured) = before;
        }
        Ok(is_kept)
    }

    /// Makes the edit, if there is one, and measures the scores afresh or further.
    fn adopt(&mut self, edit: Option<Change>, budget: u64) -> Result<(), String> {
        if let Some(edit) = edit.filter(|_| !self.context.interrupted) {
            (self.patch, self.measured) = (patched(self.lab, &self.patch, &edit), 0);
        }
        self.measure(budget)
    }

    /// Unfinished games count as losses.
    fn measure(&mut self, budget: u64) -> Result<(), String> {
        let games = budget / self.schedule.matchups.len() as u64;
        let mut contrast = self.meter.contrast(self.lab, &self.lab.set.changed(&self.patch)?, []);
        contrast.play(self.context, self.lab.search_seed(), |_| self.next_deal..self.next_deal + games)?;
        (self.next_deal, self.measured) = (self.next_deal + games, self.measured + games);
        for (goal, score) in self.goals.iter().zip(&mut self.scores) {
            let found = self.meter.value(goal, |matchup| &contrast.tallies[matchup].arms[0]);
            *score += found.map_or(0.0, |found| (found - *score) * games as f64 / self.measured as f64);
        }
        Ok(())
    }

    /// The decks whose cards move a goal's score, each with the way to turn them.
    fn levers(&self, goal: usize, own_only: bool) -> Vec<(&'a str, i64)> {
        let (metric, way) = (&self.goals[goal].metric, if self.misses()[goal] > 0.0 { -1 } else { 1 });
        let opposite = if self.lab.is_cooperative() { way } else { -way };
        let mut levers = Vec::new();
        for part in &metric.parts {
            let decks = self.schedule.matchups[part.matchup].decks.iter().enumerate();
            let sides = decks.map(|(place, deck)| (deck.as_str(), (place == 0) == part.is_first));
            levers.extend(
                sides
                    .filter(|(_, is_own)| *is_own || !own_only)
                    .map(|(deck, is_own)| (deck, if is_own { way } else { opposite })),
            );
        }
        levers
    }

    fn best_edit(&mut self, goal: usize, budget: u64) -> Result<Option<Change>, String> {
        let (set, metric) = (self.lab.set.changed(&self.patch)?, &self.goals[goal].metric);
        // Against one opponent, its cards are as good a lever as the deck's own.
        let own_only = self.settings.card.is_some()
            || metric.kind == MetricKind::DeckScore && (metric.parts.len() > 1 || self.schedule.is_pooled);
        let dials = |own_only: bool| card_dials(self.lab, self.settings, &set, &self.levers(goal, own_only));
        let mut dials: Vec<Edits> =
            Some(dials(own_only)).filter(|dials| !dials.is_empty()).unwrap_or_else(|| dials(false));
        dials.extend(varied_dials(self.lab, self.settings, &set));

        // Each dial is first tried two steps on, where its effect stands out more from the noise.
        let probes: Vec<Change> = dials.iter().map(|dial| dial[1.min(dial.len() - 1)].clone()).collect();
        let misses = self.misses();
        let need = misses.iter().map(|miss| miss * miss).sum::<f64>().sqrt();
        // A dial is judged by where its best setting would land, if each step does as much as the probe's did.
        let help = |this: &Self, candidate: &Candidate| {
            let steps = probes.iter().position(|probe| *probe == candidate.edit).map_or(1, |dial| dials[dial].len());
            let gain = |step: usize| {
                let share = step as f64 / steps.min(2) as f64;
                let scores =
                    candidate.scores(&this.scores).zip(&this.scores).map(|(probed, now)| now + share * (probed - now));
                (need - this.loss(scores)) * (1.0 - STEP_COST * step as f64)
            };
            (1..=steps).map(gain).fold(f64::NEG_INFINITY, f64::max)
        };
        let mut shortlist = self.race(probes.clone(), budget / 2, 2 * SHORTLIST, help)?;
        shortlist.truncate(SHORTLIST);
        let is_shortlisted = |(_, probe): &(Edits, Change)| shortlist.iter().any(|candidate| candidate.edit == *probe);
        let edits = dials.into_iter().zip(probes).filter(is_shortlisted).flat_map(|(dial, _)| dial).collect();

        let cells = self.patch.len();
        let merit = |this: &Self, candidate: &Candidate| {
            let (new_cells, total) = size(this.lab, &patched(this.lab, &this.patch, &candidate.edit));
            let loss = this.loss(candidate.scores(&this.scores));
            // Among edits that reach the aim, the smallest wins.
            let gain = if loss == 0.0 { 2.0 * need / (1.0 + total / 100.0) } else { need - loss };
            if new_cells > cells && gain > 0.0 { gain / NEW_CELL } else { gain }
        };
        let best = self.race(edits, budget / 2, 3, merit)?.into_iter().next();
        Ok(best.filter(|best| merit(self, best) > 0.0).map(|best| best.edit))
    }

    /// Takes back the most that can go while every score stays within its aim, and says whether anything went.
    fn retreat(&mut self, budget: u64) -> Result<bool, String> {
        let saving = |this: &Self, candidate: &Candidate| {
            let ((cells, total), loss) = (
                size(this.lab, &patched(this.lab, &this.patch, &candidate.edit)),
                this.loss(candidate.scores(&this.scores)),
            );
            if loss > 0.0 { -loss } else { 1.0 / (1.0 + cells as f64 + total / 1e3) }
        };
        let best = self
            .race(
                retreats(self.lab, self.settings, &self.lab.set.changed(&self.patch)?, &self.patch),
                budget - budget / 4,
                3,
                saving,
            )?
            .into_iter()
            .next();
        let edit = best.filter(|best| saving(self, best) > 0.0).map(|best| best.edit);
        let has_retreated = edit.is_some();
        self.adopt(edit, budget / 4)?;
        // The further games may also show that a score is not yet within its aim after all.
        Ok(has_retreated || self.misses().iter().any(|miss| *miss != 0.0))
    }

    /// The finalists by `merit`, the best first. Each edit plays only the matchups that it changes.
    fn race(
        &mut self,
        edits: Vec<Change>,
        budget: u64,
        finalists: usize,
        merit: impl Fn(&Self, &Candidate) -> f64,
    ) -> Result<Vec<Candidate>, String> {
        let candidate = |edit: Change| Candidate { edit, shifts: vec![0.0; self.goals.len()], games: 0 };
        let mut candidates: Vec<Candidate> = edits.into_iter().map(candidate).collect();
        let (base, stages) = (self.lab.set.changed(&self.patch)?, stages(candidates.len(), finalists));
        for &count in stages.iter().filter(|count| **count > 0) {
            candidates.truncate(count);
            let versions = candidates.iter().map(|candidate| base.changed(std::slice::from_ref(&candidate.edit)));
            let versions = versions.collect::<Result<Vec<_>, _>>()?;
            let mut contrast = self.meter.contrast(self.lab, &base, &versions);
            let arms: Vec<usize> = (0..self.schedule.matchups.len()).map(|matchup| contrast.arms_in(matchup)).collect();
            let games =
                budget / stages.len() as u64 / arms.iter().filter(|arms| **arms > 1).sum::<usize>().max(1) as u64;
            contrast.play(self.context, self.lab.search_seed(), |matchup| {
                self.next_deal..self.next_deal + if arms[matchup] > 1 { games } else { 0 }
            })?;
            self.next_deal += games;
            for (version, candidate) in candidates.iter_mut().enumerate() {
                candidate.games += games;
                for (goal, sum) in self.goals.iter().zip(&mut candidate.shifts) {
                    *sum += self.meter.shift(goal, &contrast, version).map_or(0.0, |shift| shift * games as f64);
                }
            }
            candidates.sort_by(|a, b| merit(self, b).total_cmp(&merit(self, a)));
        }
        Ok(candidates)
    }
}
