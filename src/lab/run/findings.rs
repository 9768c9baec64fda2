//! The verdicts of a run. All of them share one correction, so that a run with nothing to find rarely finds anything.

use super::bot_games::BotGames;
use super::card_stats::{CardRow, CardVerdict, IMPACT_THAT_MATTERS};
use super::metagame;
use crate::games::CardMeasure;
use crate::input::names::and_list;
use crate::lab::shared::{
    Agreement, Finding, Lab, Metric, MetricKind, Schedule, percent, percent_range, points, points_range,
};
use crate::stats::Estimate;

/// For a deck or the first player.
const TILT_THAT_MATTERS: f64 = 0.02;
/// Uneven matchups are what makes decks differ, so only a wide gap is a fault.
const MATCHUP_THAT_MATTERS: f64 = 0.10;
/// How much worse a point is in a whole deck's score than in one matchup or one card.
const DECK_WEIGHT: f64 = 4.0;

/// A question that was put to the games, whatever the answer.
pub(super) struct Test {
    estimate: Option<Estimate>,
    fair: f64,
    finding: Option<Finding>,
}

pub(super) fn tests(lab: &Lab, schedule: &Schedule) -> usize {
    let decks = schedule.subjects.len();
    let cards =
        schedule.subjects.iter().filter_map(|subject| lab.set.deck(&subject.deck)).map(|deck| deck.counts().len());
    let dominance = if metagame::is_round_robin(lab, schedule) { decks * (decks - 1) / 2 } else { 0 };
    let cards_tested = match lab.set.facts().card_measure {
        CardMeasure::WhenDrawn => cards.sum(),
        CardMeasure::Counters(_) => 0,
    };
    1 + decks + schedule.matchups.len() + dominance + cards_tested
}

/// In an order that is the same for every bot.
pub(super) fn run_tests(played: BotGames, metrics: &[Metric], cards: &[CardRow], z: f64) -> Vec<Test> {
    let schedule = played.schedule;
    // With two decks, the matchup says only what their scores do.
    let is_news = |metric: &&Metric| {
        metric.kind.is_score() && (metric.kind != MetricKind::MatchupScore || schedule.matchups.len() > 1)
    };
    let mut tests: Vec<Test> = metrics
        .iter()
        .filter(is_news)
        .filter(|_| !played.lab.is_cooperative())
        .map(|metric| of_score(played, metric, z))
        .collect();
    let betters = metagame::betters(played, z).filter(|betters| betters.len() > 2);
    tests.extend(
        (0..schedule.subjects.len())
            .map(|deck| of_dominance(played, deck, betters.as_ref().map(|betters| betters[deck]))),
    );
    for subject in &schedule.subjects {
        let different_cards = played.lab.set.deck(&subject.deck).map_or(0, |deck| deck.counts().len());
        let mut own = cards.iter().filter(|row| row.deck == subject.deck);
        tests.extend(
            (0..different_cards).map(|_| own.next().map_or(Test { estimate: None, fair: 0.0, finding: None }, of_card)),
        );
    }
    tests
}

fn of_score(played: BotGames, metric: &Metric, z: f64) -> Test {
    let (estimate, fair) = (metric.sure_level(played.arms(), z), played.lab.fair_score());
    let is_matchup = metric.kind == MetricKind::MatchupScore;
    let finding = estimate
        .filter(|score| score.departs_from(fair, if is_matchup { MATCHUP_THAT_MATTERS } else { TILT_THAT_MATTERS }));
    let finding = finding.map(|score| {
        let (is_high, subject, range) = (score.value > fair, &metric.subject, percent_range(score));
        let (kind, text) = match (metric.kind, subject.split_once(':')) {
            (MetricKind::FirstPlayer, _) => {
                let verb = if is_high { "helps" } else { "hurts" };
                (
                    "first_player",
                    format!("Going first {verb}: the first player scores {range}, where {} is fair.", percent(fair)),
                )
            }
            (MetricKind::MatchupScore, Some((a, b))) => {
                let reversed = Estimate { value: 1.0 - score.value, low: 1.0 - score.high, high: 1.0 - score.low };
                let (winner, loser, score) = if is_high { (a, b, score) } else { (b, a, reversed) };
                ("lopsided_matchup", format!("{winner} beats {loser} easily: it scores {}.", percent_range(score)))
            }
            _ if is_high => ("strong_deck", format!("{subject} is too strong: it scores {range}.")),
            _ => ("weak_deck", format!("{subject} is too weak: it scores {range}.")),
        };
        let weight = (score.value - fair).abs() * if is_matchup { 1.0 } else { DECK_WEIGHT };
        Finding::new(kind, subject, text, weight).sized(estimate).seen_in(metric.example(
            played.schedule,
            played.arms(),
            is_high,
        ))
    });
    Test { estimate, fair, finding }
}

fn of_dominance(played: BotGames, deck: usize, better: Option<(usize, Estimate)>) -> Test {
    let (subjects, subject) = (&played.schedule.subjects, &played.schedule.subjects[deck]);
    let finding = better.filter(|(_, lead)| lead.low > 0.0 && lead.value >= TILT_THAT_MATTERS).map(|(better, lead)| {
        let text = format!(
            "There is no reason to play {}: {} does better against every deck, by at least {}.",
            subject.deck,
            subjects[better].deck,
            points_range(lead)
        );
        let meeting = Metric::new(MetricKind::MatchupScore, "", &[subject.parts[better - usize::from(better > deck)]]);
        let example = meeting.example(played.schedule, played.arms(), false);
        Finding::new("dominated_deck", &subject.deck, text, DECK_WEIGHT * lead.value).sized(Some(lead)).seen_in(example)
    });
    Test { estimate: better.map(|(_, lead)| lead), fair: 0.0, finding }
}

fn of_card(row: &CardRow) -> Test {
    let estimate = row.bounds.around(row.impact);
    let finding = estimate.filter(|impact| impact.departs_from(0.0, IMPACT_THAT_MATTERS)).map(|impact| {
        let (card, deck, range) = (&row.card, &row.deck, points_range(impact));
        let (kind, text) = match row.play_rate().filter(|_| row.verdict == Some(CardVerdict::SeldomPlayed)) {
            Some(rate) => {
                let (rate, start) = (percent(rate), format!("{card} is seldom played in {deck}"));
                (
                    "seldom_played",
                    format!("{start}: the bot plays {rate} of the copies that it holds, so it may not know their use."),
                )
            }
            None => {
                let (kind, word) = if impact.value > 0.0 { ("strong_card", "strong") } else { ("weak_card", "weak") };
                (kind, format!("{card} is {word} in {deck}: {range} for each copy in the opening hand."))
            }
        };
        let subject = format!("{}/{}", row.deck, row.card);
        Finding::new(kind, &subject, text, impact.value.abs()).sized(estimate).seen_in(row.example_game.clone())
    });
    Test { estimate, fair: 0.0, finding }
}

impl Test {
    pub fn has_finding(&self) -> bool {
        self.finding.is_some()
    }

    /// Whether it finds the figure too high or too low, if it finds either.
    fn leans_high(&self) -> Option<bool> {
        self.finding.as_ref().and(self.estimate).map(|estimate| estimate.value > self.fair)
    }

    /// A matchup's sentence speaks of its winner, whichever deck comes first in its name.
    fn is_told_reversed(&self) -> bool {
        self.finding.as_ref().is_some_and(|it| it.kind == "lopsided_matchup") && self.leans_high() == Some(false)
    }

    fn is_apart_from(&self, other: &Self) -> bool {
        self.estimate.zip(other.estimate).is_some_and(|(a, b)| a.is_outside(b.low, b.high))
    }

    fn figure(&self, is_reversed: bool) -> String {
        match self.estimate {
            None => "unknown".into(),
            Some(score) if self.fair > 0.0 => percent(if is_reversed { 1.0 - score.value } else { score.value }),
            Some(impact) => points(impact.value),
        }
    }
}

/// How what `shown` found stands under all the bots, and the words for that.
fn agreement(shown: &Test, all: &[&Test]) -> (Agreement, &'static str) {
    let dissenters: Vec<_> = all.iter().filter(|other| other.leans_high() != shown.leans_high()).collect();
    if dissenters.is_empty() {
        (Agreement::ForAllBots, "Holds for every bot")
    } else if dissenters.iter().any(|other| other.is_apart_from(shown)) {
        (Agreement::DependsOnBot, "Depends on the player")
    } else {
        (Agreement::Unclear, "Shown only for some bots, and not ruled out for the others")
    }
}

/// The finding of the first bot that fails this test, with how the others did. `tests` is by bot.
fn across_bots(bots: &[BotGames], tests: &[&Test]) -> Option<Finding> {
    let first = tests.iter().position(|test| test.finding.is_some())?;
    let (bot, shown, finding) = (bots[first], tests[first], tests[first].finding.clone()?);
    if bots.len() == 1 {
        return Some(finding);
    }
    let (holds, start) = agreement(shown, tests);
    let is_reversed = shown.is_told_reversed();
    let figure = |(bot, test): (&BotGames, &&Test)| format!("{} under {}", test.figure(is_reversed), bot.bot);
    let figures: Vec<String> = bots.iter().zip(tests).map(figure).collect();
    let text = format!("[{}] {} {start}: {}.", bot.bot, finding.text, and_list(&figures));
    Some(Finding { text, holds: Some(holds), ..finding }.in_version(bot.version()))
}

/// The finding of a test, if it has one, with how the same test came out under a second bot.
pub(super) fn reviewed(test: &Test, again: &Test, bot: &str) -> Option<Finding> {
    let finding = test.finding.clone()?;
    // The run has shown that the figure matters, so it holds if the other bot is sure of its direction.
    let is_alike =
        |found: Estimate| if test.leans_high() == Some(true) { found.low > test.fair } else { found.high < test.fair };
    let (holds, word) = match (again.estimate.is_some_and(is_alike), again.is_apart_from(test)) {
        (true, false) => (Agreement::ForAllBots, "Holds"),
        (true, true) if again.leans_high() == test.leans_high() => {
            (Agreement::ForAllBots, "Holds, though not its size")
        }
        (_, true) => (Agreement::DependsOnBot, "Depends on the bot"),
        (false, false) => (Agreement::Unclear, "Not settled"),
    };
    let text = format!("{} {word}: {} under {bot}.", finding.text, again.figure(test.is_told_reversed()));
    Some(Finding { text, holds: Some(holds), ..finding })
}

/// One finding for each test that any bot fails. `tests` is by bot.
pub(super) fn merge(bots: &[BotGames], tests: &[Vec<Test>]) -> Vec<Finding> {
    let by_bot = |index: usize| tests.iter().map(|tests| &tests[index]).collect::<Vec<_>>();
    (0..tests[0].len()).filter_map(|index| across_bots(bots, &by_bot(index))).collect()
}
