//! `compare`: did this change move the balance?
//!
//! The games are looked at in rounds that grow by half. Every interval is corrected for all the metrics and all the
//! looks that there could be, so it holds at whichever look the comparison stops.

use serde::{Deserialize, Serialize};

use super::shared::{
    Baseline, ChangeRow, ChangeVerdict, Check, Contrast, Difference, Effort, Finding, GameId, Gate, GateOutcome,
    GateRow, JobContext, Lab, Metric, Plan, Schedule, Side, Sides, Version, checks, differences, effort_for,
    tolerance_text,
};
use crate::games::CheckedSet;
use crate::input::names::and_list;
use crate::input::{Origin, Problems};
use crate::stats::critical_z;

const FIRST_LOOK: u64 = 1_000;
/// When no cap is given, the changed matchups share this many times the usual games of one.
const USUAL_CAP: u64 = 50;
/// Beyond this many times a stored report's games, more of ours narrow nothing.
const BEYOND_BASELINE: u64 = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CompareSettings {
    /// The cap for each matchup.
    pub games: Option<u64>,
    pub tolerance: f64,
    pub gates: Vec<Gate>,
    /// Whether the figures of feel are compared too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub feel: bool,
}

/// What [`App::compare`](crate::App::compare) finds.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct CompareResults {
    pub paired: bool,
    pub differences: Vec<Difference>,
    pub compare: Vec<ChangeRow>,
    pub gates: Vec<GateRow>,
    pub first_different_game: Option<GameId>,
    /// What a test of one fixed size on unrelated deals would have played, to say as much.
    pub fixed_unpaired_games: Option<u64>,
    pub games_saved: Option<i64>,
}

struct Comparison<'a> {
    contrast: Contrast<'a>,
    baseline: Option<&'a Baseline>,
    /// The games in each matchup at each look.
    looks: Vec<u64>,
    /// The user gave the cap, and so wants every game up to it that could decide anything.
    is_patient: bool,
}

fn new_set<'a>(lab: &Lab<'a>) -> &'a CheckedSet {
    lab.new_set.unwrap_or(lab.set)
}

/// A change that is about the size of the tolerance may never be decided, however well it is known.
fn is_known_closely(row: &ChangeRow) -> bool {
    row.bounds.around(row.change).is_some_and(|change| change.half_width() < row.tolerance / 2.0)
}

impl<'a> Comparison<'a> {
    fn new(lab: &Lab<'a>, settings: &CompareSettings, schedule: &'a Schedule) -> Self {
        let base = if lab.baseline.is_some() { new_set(lab) } else { lab.set };
        let mut contrast = Contrast::new(lab, schedule, base, [new_set(lab)]);
        let feel = effort_for(&settings.gates, if settings.feel { Effort::Full } else { Effort::None });
        contrast.sample = feel.sample(contrast.arms());
        let mut comparison =
            Self { contrast, baseline: lab.baseline, looks: Vec::new(), is_patient: settings.games.is_some() };
        let usual = lab.usual_games() * (USUAL_CAP / comparison.differing().max(1)).max(1);
        let cap = settings
            .games
            .unwrap_or(lab.baseline.map_or(usual, |baseline| BEYOND_BASELINE * baseline.most_games().max(1)));
        let first = cap.min(FIRST_LOOK.min(lab.usual_games() / 4));
        comparison.looks =
            std::iter::successors(Some(first), |&games| (games < cap).then(|| (games + games.div_ceil(2)).min(cap)))
                .collect();
        comparison
    }

    fn differs(&self, matchup: usize) -> bool {
        self.baseline.is_some() || self.contrast.arms_in(matchup) > 1
    }

    /// How many matchups differ.
    fn differing(&self) -> u64 {
        (0..self.contrast.tallies.len()).filter(|&matchup| self.differs(matchup)).count() as u64
    }

    fn sides(&self, matchup: usize) -> Sides<'_> {
        let sides = self.contrast.sides(0, matchup);
        let stored =
            self.baseline.and_then(|baseline| baseline.counts(&self.contrast.schedule.matchups[matchup].label));
        Sides { before: stored.unwrap_or(sides.before), ..sides }
    }

    fn row(&self, metric: &Metric, z: f64, tolerance: f64) -> ChangeRow {
        let sides = |matchup: usize| self.sides(matchup);
        let change =
            if self.baseline.is_some() { metric.unpaired_change(sides, z) } else { metric.paired_change(sides, z) };
        ChangeRow::new(metric, sides, change, tolerance)
    }

    /// A metric that is decided keeps its row once one of its matchups has stopped, so that each row is from one look.
    fn play(
        &mut self,
        lab: &Lab,
        metrics: &[Metric],
        checks: &[Check],
        tolerance: f64,
        context: &mut JobContext,
    ) -> Result<(Vec<ChangeRow>, Vec<GateRow>), String> {
        let [z, gate_z] = [metrics.len(), checks.len()].map(|tests| critical_z(tests * self.looks.len()));
        let judge = |this: &Self, check: &Check| {
            check.judge(check.metric.sure_level(|matchup| this.sides(matchup).after, gate_z), &lab.scope.bots[0].name)
        };
        let mut rows: Vec<ChangeRow> = metrics.iter().map(|metric| self.row(metric, z, tolerance)).collect();
        let mut gates: Vec<GateRow> = checks.iter().map(|check| judge(self, check)).collect();
        let (mut active, mut played) = (vec![true; self.contrast.tallies.len()], 0);
        for look in self.looks.clone() {
            self.contrast.play(context, lab.scope.seed, |matchup| if active[matchup] { played..look } else { 0..0 })?;
            played = look;
            let mut needed = vec![false; active.len()];
            let is_settled = !self.is_patient && rows.iter().any(|row| row.verdict == ChangeVerdict::Changed);
            for (metric, row) in metrics.iter().zip(&mut rows) {
                let changed = || metric.parts.iter().map(|part| part.matchup).filter(|&matchup| self.differs(matchup));
                if changed().all(|matchup| active[matchup]) {
                    *row = self.row(metric, z, tolerance);
                    let is_open = row.verdict == ChangeVerdict::Unclear && !(is_settled && is_known_closely(row));
                    changed().for_each(|matchup| needed[matchup] |= is_open);
                }
            }
            for (check, row) in checks
                .iter()
                .zip(&mut gates)
                .filter(|(check, _)| check.metric.parts.iter().all(|part| active[part.matchup]))
            {
                *row = judge(self, check);
                check
                    .metric
                    .parts
                    .iter()
                    .for_each(|part| needed[part.matchup] |= row.outcome == GateOutcome::Undecided);
            }
            active = needed;
            let open = rows.iter().filter(|row| row.verdict == ChangeVerdict::Unclear).count();
            context.runner.report(&format!("{} of {} decided", rows.len() - open, rows.len()));
            if context.interrupted || !active.contains(&true) {
                break;
            }
        }
        Ok((rows, gates))
    }

    /// The fixed test plays only the matchups that differ. It is given hindsight: just enough games to reach each verdict
    /// at the change that we found, or to be as precise as we are where that takes fewer.
    fn fixed_unpaired_games(&self, metrics: &[Metric], rows: &[ChangeRow]) -> Option<u64> {
        let z = critical_z(metrics.len());
        let needed = |(metric, row): (&Metric, &ChangeRow)| {
            let change = row.bounds.around(row.change).filter(|_| !metric.kind.is_feel())?;
            let width = (change.value.abs() - row.tolerance).abs().max(change.half_width());
            let mut touched = metric.clone();
            touched.parts.retain(|part| self.differs(part.matchup));
            let before = touched.mean(|matchup| self.sides(matchup).before, None)?;
            let variance = before.variance + touched.mean(|matchup| self.sides(matchup).after, None)?.variance;
            let variance = variance * touched.parts.len() as f64 / metric.parts.len().pow(2) as f64;
            (width > 0.0).then(|| (z * z * variance / (width * width)).ceil() as u64)
        };
        Some(metrics.iter().zip(rows).filter_map(needed).max()?.saturating_mul(2 * self.differing()))
    }
}

/// Says which decks only the new side has, unless the job chose its decks. No gate on every deck can pass without them.
fn watch_new_decks(lab: &Lab, gates: &[Gate], context: &mut JobContext) {
    let (common, new): (Vec<_>, Vec<_>) = new_set(lab).deck_names().partition(|name| lab.set.deck(name).is_some());
    if new.is_empty() || lab.scope.decks.len() < common.len() {
        return;
    }
    let mut text = format!("Not played, since only the new side has it: {}.", and_list(&new));
    if gates.iter().any(Gate::is_for_every_deck) {
        text += " So the gates cannot pass: put them on a `run` of the new set.";
        context.outcome = context.outcome.max(Some(GateOutcome::Undecided));
    }
    context.caution("new_deck", "", text);
}

pub(super) fn plan(lab: &Lab, settings: &CompareSettings, problems: &mut Problems) -> Plan {
    let schedule = lab.schedule_with([new_set(lab)]);
    checks(&settings.gates, lab, &schedule, problems);
    if settings.feel && lab.baseline.is_some() {
        let help = "compare with its set, which is in its folder `inputs`";
        problems.error(&Origin::file("--feel"), "a stored report keeps too little of its games for this").advise(help);
    }
    if let Some(label) =
        schedule.labels().find(|label| lab.baseline.is_some_and(|baseline| baseline.counts(label).is_none()))
    {
        problems
            .error(&Default::default(), format!("the report has no games of {label}"))
            .advise("give the --decks and --against that it was run with");
    }
    let comparison = Comparison::new(lab, settings, &schedule);
    let games = |matchup: usize| {
        let goes_on = comparison.differs(matchup) || !settings.gates.is_empty();
        comparison.looks[if goes_on { comparison.looks.len() - 1 } else { 0 }]
            .saturating_mul(comparison.contrast.arms_in(matchup) as u64)
    };
    Plan::up_to((0..schedule.matchups.len()).map(games).fold(0, u64::saturating_add))
}

pub(super) fn answer(
    lab: &Lab,
    settings: &CompareSettings,
    context: &mut JobContext,
) -> Result<CompareResults, String> {
    let schedule = lab.schedule_with([new_set(lab)]);
    let mut metrics = Metric::every(lab, &schedule);
    metrics.extend(Metric::of_feel(lab, &schedule).into_iter().filter(|_| settings.feel));
    let checks = checks(&settings.gates, lab, &schedule, &mut Problems::default());
    let mut comparison = Comparison::new(lab, settings, &schedule);
    let (rows, gates) = comparison.play(lab, &metrics, &checks, settings.tolerance, context)?;

    let count = |verdict: ChangeVerdict| rows.iter().filter(|row| row.verdict == verdict).count();
    let is_news =
        |(metric, row): &(&Metric, &ChangeRow)| row.verdict == ChangeVerdict::Changed && !metric.is_echo(&schedule);
    for (metric, row) in metrics.iter().zip(&rows).filter(is_news) {
        context
            .findings
            .extend(row.finding("Changed: ").map(|finding| finding.seen_in(comparison.contrast.example(0, metric))));
    }
    if let open @ 1.. = count(ChangeVerdict::Unclear) {
        let remedy = if lab.baseline.is_some() {
            "Compare with the old set itself, which pairs the games"
        } else {
            "Raise --games or --tolerance"
        };
        let limit = tolerance_text(settings.tolerance);
        let text = format!(
            "{open} of {} figures could have moved by more or by less than the tolerance of {limit}. {remedy}.",
            rows.len()
        );
        context.findings.push(Finding::new("unclear", "", text, -1.0));
    }
    context.outcome = Some(match (count(ChangeVerdict::Changed), count(ChangeVerdict::Unclear)) {
        (0, 0) => GateOutcome::Passed,
        (0, _) => GateOutcome::Undecided,
        _ => GateOutcome::Failed,
    });
    context.close_gates(&gates);
    watch_new_decks(lab, &settings.gates, context);
    context.watch_seats(lab, [new_set(lab)]);
    let warnings = context.warnings.len();
    comparison.contrast.watch_unfinished(0, context, None);
    if context.warnings.len() == warnings {
        let old = schedule.labels().enumerate().map(|(matchup, label)| (label, comparison.sides(matchup).before));
        context.watch_unfinished(old, Some(Version::Side(Side::Old)));
    }

    let fixed_unpaired_games = comparison.fixed_unpaired_games(&metrics, &rows).filter(|_| lab.baseline.is_none());
    let mut found = differences(lab.set.source(), new_set(lab).source());
    found.extend(lab.baseline.into_iter().flat_map(|baseline| baseline.differences(&lab.scope.bots[0])));
    Ok(CompareResults {
        paired: lab.baseline.is_none(),
        differences: found,
        first_different_game: comparison.contrast.first_difference(0, 0..schedule.matchups.len()),
        games_saved: fixed_unpaired_games.map(|fixed| fixed as i64 - context.games as i64),
        fixed_unpaired_games,
        compare: rows,
        gates,
    })
}
