//! The report of `train`.

use super::ladder::caveat;
use crate::lab::train::TrainResults;
use crate::lab::{Summary, thousands};
use crate::report::chart::Chart;
use crate::report::document::Section;
use crate::report::suggested_commands::CommandNames;
use crate::report::table::{Table, Unit};

pub(super) fn sections(summary: &Summary, results: &TrainResults, names: CommandNames) -> Vec<Section> {
    let trials = Table::of(&results.trials)
        .text("Against", |row| &row.against)
        .count("Games", |row| row.games)
        .estimate("Score", Unit::Percent, 0.5, |row| row.bounds.around(row.score));
    let curve = Table::of(&results.curve)
        .count("Games of training", |row| row.games_trained)
        .count("Test games", |row| row.games)
        .estimate("Score", Unit::Percent, 0.5, |row| row.bounds.around(row.score));
    let labels: Vec<String> = results.curve.iter().map(|row| row.games_trained.to_string()).collect();
    let points = labels.iter().zip(&results.curve);
    let points: Vec<_> =
        points.filter_map(|(label, row)| Some((label.as_str(), row.bounds.around(row.score)?))).collect();
    let against = format!("Score against {}", summary.bots[0]);
    let file = names.shell.word(&std::path::Path::new(names.folder).join("trained.toml").to_string_lossy());
    let usage =
        format!("It learned from {} games. To play with it, add: --bot {file}", thousands(results.games_trained));
    vec![
        Section::new(
            "The trained bot",
            "Training never saw these deals. Each is played twice, with the bots changing places.",
        )
        .saying([usage].into_iter().chain(caveat(summary)))
        .showing(trials),
        Section::new(
            format!("Learning curve, against {}", summary.bots[0]),
            "If it still rises at the end, a larger --budget should gain more.",
        )
        .charting(Chart::curve(against, "Games of training", &points, Unit::Percent, Some(0.5)))
        .showing(curve),
    ]
}
