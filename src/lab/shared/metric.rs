//! The figures that gates and comparisons are about, measured from tallies.

use super::feel;
use super::game_id::{GameId, game_id};
use super::metric_kind::{ALL, MetricKind};
use super::schedule::{Part, Schedule};
use super::scope::Lab;
use crate::sim::{ArmTally, Class, PairTally};
use crate::stats::{Estimate, Mean};

/// One matchup in two versions, on the same deals.
#[derive(Clone, Copy)]
pub(crate) struct Sides<'a> {
    pub before: &'a ArmTally,
    pub after: &'a ArmTally,
    /// `None` if the versions are the same.
    pub pair: Option<&'a PairTally>,
}

#[derive(Clone, Debug)]
pub(crate) struct Metric {
    pub kind: MetricKind,
    pub subject: String,
    /// Each counts equally.
    pub parts: Vec<Part>,
    /// For the share of an ending. `None` is the unfinished games.
    ending: Option<u8>,
}

impl Metric {
    pub fn new(kind: MetricKind, subject: &str, parts: &[Part]) -> Self {
        Self { kind, subject: subject.into(), parts: parts.into(), ending: None }
    }

    pub fn of_all_games(kind: MetricKind, schedule: &Schedule) -> Self {
        Self::new(
            kind,
            ALL,
            &(0..schedule.matchups.len()).map(|matchup| Part { matchup, is_first: true }).collect::<Vec<_>>(),
        )
    }

    pub fn of_matchup(schedule: &Schedule, matchup: usize) -> Self {
        Self::new(MetricKind::MatchupScore, &schedule.matchups[matchup].label, &[Part { matchup, is_first: true }])
    }

    pub fn every(lab: &Lab, schedule: &Schedule) -> Vec<Self> {
        let decks =
            schedule.subjects.iter().map(|subject| Self::new(MetricKind::DeckScore, &subject.deck, &subject.parts));
        let matchups =
            (0..schedule.matchups.len()).filter(|_| !schedule.is_pooled).map(|index| Self::of_matchup(schedule, index));
        // Partners win together, so neither seat has a score of its own.
        let overall =
            [MetricKind::FirstPlayer, MetricKind::MeanTurns].into_iter().skip(usize::from(schedule.has_partners));
        let overall = overall.map(|kind| Self::of_all_games(kind, schedule));
        let endings = (0..).map(Some).zip(lab.set.facts().endings.iter().copied()).chain([(None, "unfinished")]);
        let endings = endings.map(|(ending, name)| Self {
            subject: name.into(),
            ending,
            ..Self::of_all_games(MetricKind::EndingShare, schedule)
        });
        decks.chain(matchups).chain(overall).chain(endings).collect()
    }

    /// The figures of feel that the set has, over all games.
    pub fn of_feel(lab: &Lab, schedule: &Schedule) -> Vec<Self> {
        feel::kinds(lab, schedule).map(|kind| Self::of_all_games(kind, schedule)).collect()
    }

    /// The same kind of figure in each matchup.
    pub fn by_matchup<'a>(&self, schedule: &'a Schedule) -> impl Iterator<Item = Self> + use<'a> {
        let kind = self.kind;
        (0..schedule.matchups.len()).map(move |matchup| Self { kind, ..Self::of_matchup(schedule, matchup) })
    }

    /// With two decks, the matchup and the second deck's score only repeat the first deck's.
    pub fn is_echo(&self, schedule: &Schedule) -> bool {
        schedule.matchups.len() == 1
            && match self.kind {
                MetricKind::MatchupScore => schedule.subjects.iter().any(|subject| subject.parts[0].is_first),
                MetricKind::DeckScore => schedule.subjects.len() == 2 && !self.parts[0].is_first,
                _ => false,
            }
    }

    /// `None` for a score in an unfinished game.
    fn value(&self, class: Class, part: Part) -> Option<f64> {
        match self.kind {
            MetricKind::FirstPlayer => class.first_player_score(),
            MetricKind::EndingShare => Some(f64::from(class.ending == self.ending)),
            _ if part.is_first => class.score(),
            _ => class.rival_score(),
        }
    }

    /// Unfinished games count as `unfinished`, or are left out. It is not for figures of feel.
    pub fn mean<'a>(&self, arm: impl Fn(usize) -> &'a ArmTally, unfinished: Option<f64>) -> Option<Mean> {
        Mean::average(self.parts.iter().filter_map(|&part| {
            match self.kind {
                MetricKind::MeanTurns => Mean::of(arm(part.matchup).turns()),
                _ => Mean::of(
                    arm(part.matchup)
                        .classes
                        .iter()
                        .filter_map(|(class, games)| Some((self.value(class, part).or(unfinished)?, games))),
                ),
            }
        }))
    }

    fn estimate<'a>(&self, arm: impl Fn(usize) -> &'a ArmTally, unfinished: Option<f64>, z: f64) -> Option<Estimate> {
        if self.kind.is_feel() {
            return feel::estimate(self.kind, &self.parts.iter().map(|part| arm(part.matchup)).collect::<Vec<_>>(), z);
        }
        let mean = self.mean(&arm, unfinished)?;
        Some(match self.kind {
            MetricKind::MeanTurns => {
                let reach = longest(self.parts.iter().map(|part| arm(part.matchup))) - mean.value;
                // Games can run long, but hardly short.
                let high = mean.long_tailed_interval(z, mean.value / 2.0, reach).high;
                Estimate { high, ..mean.interval(z, mean.value / 2.0) }.map(|turns| turns.max(0.0))
            }
            _ => mean.share_interval(z),
        })
    }

    /// Over finished games.
    pub fn level<'a>(&self, arm: impl Fn(usize) -> &'a ArmTally, z: f64) -> Option<Estimate> {
        self.estimate(arm, None, z)
    }

    /// With an interval that holds whether unfinished games count as wins or as losses. Verdicts rest on this.
    pub fn sure_level<'a>(&self, arm: impl Fn(usize) -> &'a ArmTally + Copy, z: f64) -> Option<Estimate> {
        either_way(self.level(arm, z)?, |unfinished| self.estimate(arm, Some(unfinished), z))
    }

    /// The mean difference, game by game.
    pub fn shift<'a>(&self, sides: impl Fn(usize) -> Sides<'a>, unfinished: f64) -> Option<Mean> {
        let of_part = |&part: &Part| {
            let Some(pair) = sides(part.matchup).pair else { return Some(Mean::ZERO) };
            let value = |class: Class| self.value(class, part).unwrap_or(unfinished);
            match self.kind {
                MetricKind::MeanTurns => Mean::of(pair.extra_turns.iter().map(|(turns, games)| (turns.into(), games))),
                _ => {
                    Mean::of(pair.classes.iter().map(|((before, after), games)| (value(after) - value(before), games)))
                }
            }
        };
        Mean::average(self.parts.iter().map(of_part).collect::<Option<Vec<_>>>()?)
    }

    pub fn paired_change<'a>(&self, sides: impl Fn(usize) -> Sides<'a> + Copy, z: f64) -> Option<Estimate> {
        if self.kind.is_feel() {
            // Pairing could only narrow this.
            let is_changed = self.parts.iter().any(|part| sides(part.matchup).pair.is_some());
            let unchanged = || self.level(|matchup| sides(matchup).before, z).map(|_| Estimate::around(0.0, 0.0));
            return if is_changed { self.unpaired_change(sides, z) } else { unchanged() };
        }
        let before = self.mean(|matchup| sides(matchup).before, None)?.value;
        let after = self.mean(|matchup| sides(matchup).after, None)?.value;
        let arms = self.parts.iter().flat_map(|part| [sides(part.matchup).before, sides(part.matchup).after]);
        if self.kind == MetricKind::MeanTurns {
            return Some(self.shift(sides, 0.0)?.long_tailed_interval(z, before / 2.0, longest(arms) - before));
        }
        let finished = if self.kind.is_score() { least_finished(arms) } else { 1.0 };
        paired_difference([before, after], finished, |unfinished| {
            Some(self.shift(sides, unfinished)?.difference_interval(z))
        })
    }

    pub fn unpaired_change<'a>(&self, sides: impl Fn(usize) -> Sides<'a> + Copy, z: f64) -> Option<Estimate> {
        let change = |unfinished: Option<f64>| {
            let after = self.estimate(|matchup| sides(matchup).after, unfinished, z)?;
            Some(after.minus(self.estimate(|matchup| sides(matchup).before, unfinished, z)?))
        };
        either_way(change(None)?, |unfinished| change(Some(unfinished)))
    }

    /// A game that went the way the metric leans, from the matchup where most did.
    pub fn example<'a>(
        &self,
        schedule: &Schedule,
        arm: impl Fn(usize) -> &'a ArmTally,
        is_high: bool,
    ) -> Option<GameId> {
        let seen = |&part: &Part| {
            (arm(part.matchup).classes.seen(|class| self.value(class, part) == Some(f64::from(is_high))), part)
        };
        let (seen, part) = self.parts.iter().map(seen).max_by_key(|(seen, _)| seen.games)?;
        game_id(&schedule.matchups[part.matchup].label, seen.example)
    }
}

/// The turns of the longest game in these arms.
fn longest<'a>(arms: impl Iterator<Item = &'a ArmTally>) -> f64 {
    arms.flat_map(ArmTally::turns).map(|(turns, _)| turns).fold(0.0, f64::max)
}

/// The smallest share of finished games in any of these arms that has one.
pub(crate) fn least_finished<'a>(arms: impl Iterator<Item = &'a ArmTally>) -> f64 {
    let share = |arm: &ArmTally| arm.classes.count(|class| class.ending.is_some()) as f64 / arm.games().max(1) as f64;
    arms.map(share).filter(|share| *share > 0.0).fold(1.0, f64::min)
}

/// The change between two scores over finished games. `shift` is the change over all games, given what an unfinished
/// one counts as. With those at the mean score it varies as the wanted change does, but diluted by `finished`.
pub(crate) fn paired_difference(
    [before, after]: [f64; 2],
    finished: f64,
    shift: impl Fn(f64) -> Option<Estimate>,
) -> Option<Estimate> {
    let change = Estimate::around(after - before, shift(before.midpoint(after))?.half_width() / finished);
    either_way(change.map(|end| end.clamp(-1.0, 1.0)), shift)
}

/// `estimate`, widened to cover the ones with unfinished games as losses and as wins.
pub(crate) fn either_way(estimate: Estimate, with_unfinished: impl Fn(f64) -> Option<Estimate>) -> Option<Estimate> {
    Some(estimate.covering(with_unfinished(0.0)?).covering(with_unfinished(1.0)?))
}
