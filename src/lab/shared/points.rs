//! Versions of a set that differ in one or two values, as `sweep` and `rulings` play them.

use serde::{Deserialize, Serialize};

use super::contrast::{ChangeRow, Contrast};
use super::feel::Effort;
use super::game_id::Version;
use super::job_context::JobContext;
use super::plan::Plan;
use super::schedule::Schedule;
use super::scope::Lab;
use crate::games::CheckedSet;
use crate::input::{Change, Key, Located, Origin, Problems};

/// A key and the values to try.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Axis {
    pub key: Key,
    pub values: Vec<String>,
}

impl Axis {
    pub(crate) fn changes(&self) -> impl Iterator<Item = Change> {
        self.values
            .iter()
            .map(|value| Change { key: self.key.clone(), value: Located::new(value, Origin::file("--vary")) })
    }
}

/// A row of a comparison with the set as it stands.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct PointRow {
    pub key: String,
    pub value: String,
    #[serde(flatten)]
    pub row: ChangeRow,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key2: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value2: Option<String>,
}

/// The versions of a set that a sweep or `rulings` plays, each with the changes that make it.
pub(crate) struct Points(pub Vec<(Vec<Change>, CheckedSet)>);

fn texts(changes: &[Change]) -> Vec<String> {
    changes.iter().map(Change::to_string).collect()
}

impl Points {
    /// Every legal combination of the values, with the first axis changing fastest.
    pub fn of_axes(lab: &Lab, axes: &[Axis], problems: &mut Problems) -> Self {
        let mut combinations: Vec<Vec<Change>> = vec![Vec::new()];
        for axis in axes {
            let earlier = std::mem::take(&mut combinations);
            for change in axis.changes() {
                combinations
                    .extend(earlier.iter().map(|changes| [&changes[..], std::slice::from_ref(&change)].concat()));
            }
        }
        let mut points = Vec::new();
        for changes in combinations {
            match lab.set.changed(&changes) {
                Ok(set) => points.push((changes, set)),
                Err(fault) => problems
                    .error(&Origin::file("--vary"), format!("with {}, {fault}", texts(&changes).join(" and ")))
                    .advise("try other values, or loosen the rule with --with"),
            }
        }
        Self(points)
    }

    pub fn sets(&self) -> impl Iterator<Item = &CheckedSet> {
        self.0.iter().map(|(_, set)| set)
    }

    pub fn plan(&self, lab: &Lab, games: Option<u64>) -> Plan {
        let arms = Contrast::new(lab, &lab.schedule_with(self.sets()), lab.set, self.sets()).arms();
        Plan::exactly(games.unwrap_or(lab.usual_games_among(arms)).saturating_mul(arms as u64))
    }

    pub fn play<'a>(
        &self,
        lab: &Lab,
        schedule: &'a Schedule,
        games: Option<u64>,
        feel: Effort,
        context: &mut JobContext,
    ) -> Result<Contrast<'a>, String> {
        let mut contrast = Contrast::new(lab, schedule, lab.set, self.sets());
        contrast.sample = feel.sample(contrast.arms());
        let games = games.unwrap_or(lab.usual_games_among(contrast.arms()));
        contrast.play(context, lab.scope.seed, |_| 0..games)?;
        if let Some(worst) = (0..self.0.len()).max_by_key(|&point| contrast.unfinished(point)) {
            contrast.watch_unfinished(worst, context, Some(self.version(worst)));
        }
        Ok(contrast)
    }

    pub fn name(&self, point: usize) -> String {
        texts(&self.0[point].0).join(" and ")
    }

    pub fn version(&self, point: usize) -> Version {
        Version::Changed(texts(&self.0[point].0))
    }

    pub fn row(&self, point: usize, row: &ChangeRow) -> PointRow {
        let mut parts = self.0[point].0.iter().map(|change| (change.key.to_string(), change.value.text.clone()));
        let ((key, value), (key2, value2)) = (parts.next().unwrap_or_default(), parts.next().unzip());
        PointRow { key, value, row: row.clone(), key2, value2 }
    }
}
