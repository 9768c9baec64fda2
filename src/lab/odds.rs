//! `odds`: the exact chances of every fight.

use serde::Serialize;

use super::shared::{Finding, JobContext, Lab, Plan, Schedule, percent};
use crate::input::Problems;

/// The exact chances of one fight.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct OddsRow {
    pub deck_a: String,
    pub figure_a: String,
    pub deck_b: String,
    pub figure_b: String,
    pub win: f64,
    pub both_out: f64,
    pub lose: f64,
    pub text_left_out: String,
}

/// What [`App::odds`](crate::App::odds) finds.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct OddsResults {
    pub odds: Vec<OddsRow>,
}

fn rows(lab: &Lab) -> Option<Vec<OddsRow>> {
    let mut rows = Vec::new();
    for matchup in Schedule::new(&lab.scope.decks, lab.scope.against.as_deref(), false).matchups {
        let (a, b) = (lab.set.deck(&matchup.decks[0])?, lab.set.deck(&matchup.decks[1])?);
        for fight in lab.set.dyn_game().odds(lab.set.options(), a, b)? {
            let [win, both_out, lose] =
                fight.ways.map(|ways| f64::from(ways) / f64::from(fight.ways.iter().sum::<u32>()));
            let (deck_a, deck_b) = (a.name.clone(), b.name.clone());
            rows.push(OddsRow {
                deck_a,
                figure_a: fight.figure_a,
                deck_b,
                figure_b: fight.figure_b,
                win,
                both_out,
                lose,
                text_left_out: fight.left_out.join("; "),
            });
        }
    }
    Some(rows)
}

pub(super) fn plan(lab: &Lab, problems: &mut Problems) -> Plan {
    if rows(lab).is_none() {
        let message = format!("{} has no fights whose odds can be counted", lab.set.facts().schema.game);
        problems.error(&Default::default(), message).advise("the command `cards` measures what each card is worth");
    }
    Plan::exactly(0)
}

pub(super) fn answer(lab: &Lab, context: &mut JobContext) -> OddsResults {
    let odds = rows(lab).unwrap_or_default();
    let mut fighters: std::collections::BTreeMap<(&str, &str), [f64; 3]> = Default::default();
    for row in &odds {
        for (deck, figure, win, lose) in
            [(&row.deck_a, &row.figure_a, row.win, row.lose), (&row.deck_b, &row.figure_b, row.lose, row.win)]
        {
            let sums = fighters.entry((deck, figure)).or_default();
            *sums = [sums[0] + win, sums[1] + lose, sums[2] + 1.0];
        }
    }
    let mut ranked: Vec<_> =
        fighters.into_iter().map(|(names, [win, lose, fights])| (names, win / fights, lose / fights)).collect();
    ranked.retain(|((_, figure), ..)| lab.set.card(figure).is_some_and(|card| !card.is_unread));
    ranked.sort_by(|a, b| (a.1 - a.2).total_cmp(&(b.1 - b.2)));
    let among = if lab.set.source().unread_cards().next().is_some() { " of those without unread text" } else { "" };
    let inexact = odds.iter().filter(|row| !row.text_left_out.is_empty()).count();
    if inexact > 0 {
        let text = format!(
            "These odds are by the printed numbers alone. Card text may change {inexact} of the {} fights, and each of those names it. `run` plays the text.",
            odds.len()
        );
        context.findings.push(Finding::new("text_left_out", "odds", text, inexact as f64));
        return OddsResults { odds };
    }
    for (kind, word, fighter) in [("best_fighter", "best", ranked.last()), ("worst_fighter", "worst", ranked.first())] {
        let Some(&((deck, figure), win, lose)) = fighter.filter(|(_, win, lose)| (win - lose).abs() > 1e-9) else {
            continue;
        };
        let text = format!(
            "{figure} of {deck} is the {word} fighter{among}: over all its opponents it wins {} of fights and loses {}, exactly.",
            percent(win),
            percent(lose)
        );
        context.findings.push(Finding::new(kind, &format!("{deck}/{figure}"), text, win - lose));
    }
    OddsResults { odds }
}
