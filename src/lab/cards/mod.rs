//! `cards`: what is each card worth? The deck is played with it and without it, on the same deals.

mod experiment;
mod values;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub(crate) use self::experiment::replaced;
use self::experiment::{Experiment, Outline, Trial, is_a_ring};
pub use self::values::ValueRow;
use self::values::{VALUE_THAT_MATTERS, by_deck, over_random_decks};
use super::shared::{JobContext, Lab, Length, Plan};
use crate::input::Problems;
use crate::stats::{Estimate, Z95};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CardsSettings {
    #[serde(flatten)]
    pub length: Length,
    /// The decks are a random sample, and each card is rated over all that hold it.
    pub random: bool,
}

/// What [`App::cards`](crate::App::cards) finds.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct CardsResults {
    pub card_values: Vec<ValueRow>,
}

/// The matchups, and the most ways that each is played in.
pub(super) fn size(lab: &Lab, settings: &CardsSettings) -> (u64, u64) {
    let cards = lab.set.decks().iter().map(|deck| deck.counts().len() as u64).max().unwrap_or(0);
    (if is_a_ring(lab, settings.random) { 2 * lab.scope.decks.len() as u64 } else { lab.pairings() }, 1 + 2 * cards)
}

pub(super) fn plan(lab: &Lab, settings: &CardsSettings, problems: &mut Problems) -> Plan {
    let Outline { trials, replaceable, arms } = Outline::of(lab, settings.random);
    if trials == 0 {
        problems.error(&Default::default(), "every card of these decks plays without its text, so none can be valued");
    } else if replaceable == 0 {
        problems.error(&Default::default(), "the sheet has no other card that could stand in for any of these");
    }
    settings.length.plan(lab.usual_games_among(arms), arms)
}

pub(super) fn answer(lab: &Lab, settings: &CardsSettings, context: &mut JobContext) -> Result<CardsResults, String> {
    let mut experiment = Experiment::new(lab, settings.random);
    let (usual, mut games) = (lab.usual_games_among(experiment.arms()), vec![0..0; experiment.schedule.matchups.len()]);
    while !context.interrupted {
        let trials = || experiment.trials.iter().filter(|trial| !trial.arms.is_empty());
        let widths: Vec<Option<f64>> =
            trials().map(|trial| experiment.value(trial, Z95).map(Estimate::half_width)).collect();
        games.iter_mut().for_each(|games| games.start = games.end);
        for (trial, &width) in trials().zip(&widths) {
            // The matchup with the fewest games limits the precision.
            let fewest = trial.arms.iter().map(|(part, _)| games[part.matchup].start).min().unwrap_or(0);
            let wanted = settings.length.next(usual, fewest, width);
            trial.arms.iter().for_each(|(part, _)| games[part.matchup].end = games[part.matchup].end.max(wanted));
        }
        if games.iter().all(Range::is_empty) {
            context.warnings.extend(settings.length.shortfall(widths));
            break;
        }
        experiment.play(&games, context)?;
    }
    context.watch_unfinished(
        experiment.batches.iter().zip(&experiment.tallies).map(|(batch, tally)| (batch.label.as_str(), &tally.arms[0])),
        None,
    );
    let is_cut_off = |trial: &&Trial| {
        let [lost, won] =
            [0.0, 1.0].map(|unfinished| experiment.mean(trial, unfinished).map_or(0.0, |mean| mean.value));
        (won - lost).abs() > VALUE_THAT_MATTERS
    };
    if let count @ 1.. = experiment.trials.iter().filter(is_cut_off).count() {
        context
            .warnings
            .push(format!("{count} of the values depend on unfinished games, which count as half a win in them."));
    }
    Ok(CardsResults {
        card_values: if settings.random {
            over_random_decks(lab, &experiment, context)
        } else {
            by_deck(&experiment, context)
        },
    })
}
