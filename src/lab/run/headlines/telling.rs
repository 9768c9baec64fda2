//! A fault in words: what it is, and the measured facts that say why.

use indexmap::IndexMap;

use super::examples::Results;
use super::faults::{Evidence, Fault, plays};
use crate::input::names::{and_list, short_list};
use crate::lab::run::card_stats::{CardRow, IMPACT_THAT_MATTERS, Rates};
use crate::lab::shared::{
    Agreement, Finding, Metric, MetricKind, Part, decimal, percent, points, points_range, thousands,
};
use crate::stats::Estimate;

/// With fewer games than this, how long they take is not worth telling.
const LEAST_GAMES: usize = 10;
const MOST_NAMES: usize = 4;

fn decks_of(rows: &[&CardRow]) -> String {
    short_list(&rows.iter().map(|row| &row.deck).collect::<Vec<_>>(), MOST_NAMES)
}

/// Over all its decks, unless they disagree so far that only its finding's own deck shows the fault.
fn pooled_card(evidence: &Evidence, finding: &Finding, row: &CardRow) -> Finding {
    let rows = &evidence.cards[row.card.as_str()];
    let impacts: Vec<Estimate> = rows.iter().filter_map(|row| row.bounds.around(row.impact)).collect();
    let is_alike = |pooled: &Estimate| {
        pooled.departs_from(0.0, IMPACT_THAT_MATTERS) && (pooled.value > 0.0) == (row.impact > Some(0.0))
    };
    let pooled =
        Estimate::pooled(&impacts).filter(|it| impacts.len() > 1 && finding.kind != "seldom_played" && is_alike(it));
    let Some(pooled) = pooled else { return finding.clone() };
    let mark = match finding.holds {
        Some(Agreement::ForAllBots) => format!(" In {} that holds under another bot.", row.deck),
        Some(Agreement::DependsOnBot) => format!(" In {} that depends on the bot.", row.deck),
        Some(Agreement::Unclear) => " Not settled under another bot.".into(),
        None => String::new(),
    };
    let (word, range) = (if pooled.value > 0.0 { "strong" } else { "weak" }, points_range(pooled));
    let text =
        format!("{} is {word} across {}: {range} for each copy in the opening hand.{mark}", row.card, decks_of(rows));
    Finding { text, ..finding.clone() }.sized(Some(pooled))
}

pub(super) fn finding(evidence: &Evidence, &fault: &Fault) -> Finding {
    let subject = fault.subject().1;
    let told = match fault {
        Fault::Card { finding, row } => pooled_card(evidence, finding, row),
        Fault::DeadCard { row, never } => {
            let (card, decks) = (&row.card, decks_of(&evidence.cards[row.card.as_str()]));
            let (kind, text) = match never {
                Some(never) => ("dead_text", format!("{card}, in {decks}, {}.", never.deed)),
                None => ("dead_card", format!("{card} is a dead card in {decks}: the bot hardly ever plays it.")),
            };
            Finding::new(kind, "", text, 0.0)
        }
        Fault::Pair(pair) => {
            let (kind, word) = if pair.synergy > 0.0 { ("good_pair", "more") } else { ("bad_pair", "less") };
            let found = pair.bounds.around(Some(pair.synergy));
            let (a, b, range) = (&pair.card_a, &pair.card_b, found.map(points_range).unwrap_or_default());
            let text = format!(
                "{a} and {b} are worth {word} together than apart in {}: {range} for a copy of each.",
                pair.deck
            );
            Finding::new(kind, "", text, 0.0).sized(found)
        }
        Fault::Unfinished(finding)
        | Fault::FirstPlayer(finding)
        | Fault::Deck { finding, .. }
        | Fault::Matchup { finding, .. } => finding.clone(),
    };
    Finding { subject, ..told }
}

/// "62.0% of its wins are by material, half of those by turn 14".
fn manner(evidence: &Evidence, results: &Results, whose: &str) -> Option<String> {
    let ((ending, share), games) = (results.main_ending()?, results.usual_games());
    let ending = evidence.played.lab.set.facts().endings[usize::from(ending)].replace('_', " ");
    let pace =
        (games.len() >= LEAST_GAMES).then(|| format!(", half of those by turn {}", games[games.len() / 2].1.turns));
    Some(format!("{} of {whose} {} are by {ending}{}", percent(share), results.noun(), pace.unwrap_or_default()))
}

/// The lowest and the highest of these sides' scores, each with its name.
fn extremes(evidence: &Evidence, kind: MetricKind, parts: &[Part]) -> Option<[String; 2]> {
    let schedule = evidence.played.schedule;
    let score = |&part: &Part| Some((Metric::new(kind, "", &[part]).mean(evidence.played.arms(), None)?.value, part));
    let mut scores: Vec<(f64, Part)> = parts.iter().filter_map(score).collect();
    scores.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [lowest, .., highest] = scores[..] else { return None };
    Some([lowest, highest].map(|(score, Part { matchup, is_first })| {
        let matchup = &schedule.matchups[matchup];
        let place = match kind {
            MetricKind::FirstPlayer => format!("in {}", matchup.label),
            _ => format!("against {}", matchup.decks[usize::from(is_first)]),
        };
        format!("{} {place}", percent(score))
    }))
}

fn surest_cards<'a>(evidence: &Evidence<'a>, deck: &'a str, are_strong: bool) -> Option<String> {
    let impact = |row: &CardRow| row.impact.unwrap_or(0.0);
    let mut rows: Vec<&CardRow> = evidence.sure_cards(deck, are_strong).collect();
    rows.sort_by(|a, b| impact(b).abs().total_cmp(&impact(a).abs()));
    let names: Vec<_> = rows.iter().take(2).map(|row| format!("{} ({})", row.card, points(impact(row)))).collect();
    let start = if are_strong { "It gains most from" } else { "It loses most by" };
    (!names.is_empty()).then(|| format!("{start} {}.", and_list(&names)))
}

/// Where a game counts what cards do: the deck's foremost in each thing that several of them do.
fn busiest_cards(evidence: &Evidence, deck: &str) -> Option<String> {
    let mut by_deed: IndexMap<&str, Vec<(f64, &str)>> = IndexMap::new();
    for row in evidence.cards.values().flatten().filter(|row| row.deck == deck) {
        let Rates::OfCounters { games, counts } = &row.rates else { return None };
        for deed in counts {
            let doers = by_deed.entry(deed.heading).or_default();
            doers.extend((deed.count > 0).then(|| (deed.count as f64 / *games as f64, row.card.as_str())));
        }
    }
    let foremost = by_deed.iter().filter(|(_, doers)| doers.len() > 1).filter_map(|(deed, doers)| {
        let (rate, card) = doers.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(format!("Most {}: {card}, {} a game.", deed.to_lowercase(), decimal(*rate, 1)))
    });
    foremost.reduce(|told, next| format!("{told} {next}"))
}

fn of_score<'a>(evidence: &Evidence<'a>, fault: Fault<'a>) -> Vec<Option<String>> {
    let Some(results) = Results::of(evidence, fault) else { return Vec::new() };
    let (kind, whose) = match fault {
        Fault::FirstPlayer(_) => (MetricKind::FirstPlayer, "their"),
        _ => (MetricKind::DeckScore, "its"),
    };
    let ways: Vec<String> =
        [&results, &results.opposite()].into_iter().filter_map(|it| manner(evidence, it, whose)).collect();
    let range =
        extremes(evidence, kind, results.parts()).map(|[low, high]| format!("The score runs from {low} to {high}."));
    let cards = match fault {
        Fault::Deck { deck, is_strong, .. } => {
            surest_cards(evidence, &deck.deck, is_strong).or_else(|| busiest_cards(evidence, &deck.deck))
        }
        _ => None,
    };
    vec![(!ways.is_empty()).then(|| format!("{}.", ways.join("; "))), range, cards]
}

/// How the bot uses the card, and how its deck does with it.
fn of_card(evidence: &Evidence, row: &CardRow) -> Vec<Option<String>> {
    let Rates::OfHands { opening_hand_win_rate, mean_turn_played, .. } = row.rates else { return Vec::new() };
    let deck =
        Metric::new(MetricKind::DeckScore, "", &evidence.deck(&row.deck).parts).mean(evidence.played.arms(), None);
    let scores = opening_hand_win_rate.zip(deck).map(|(with, all)| {
        format!(
            "With it in the opening hand {} scores {}, against {} in all.",
            row.deck,
            percent(with),
            percent(all.value)
        )
    });
    let usage = plays(&evidence.cards[row.card.as_str()]).map(|(held, rate)| match mean_turn_played {
        Some(turn) if rate >= 0.6 => {
            format!(
                "{} of the copies that come to hand are played, on turn {} on average.",
                percent(rate),
                decimal(turn, 1)
            )
        }
        _ => format!("It is stuck in hand in {} of the {} times that it comes.", percent(1.0 - rate), thousands(held)),
    });
    let set = evidence.played.lab.set;
    let unplayable = set.deck(&row.deck).map(|deck| set.dyn_game().unplayable(&deck.slots)).unwrap_or_default();
    let reason = unplayable
        .into_iter()
        .find(|(card, _)| *card == row.card)
        .map(|(_, why)| format!("The deck can never play it: {why}."));
    vec![usage, reason, scores]
}

fn of_unfinished(evidence: &Evidence) -> Option<String> {
    let (label, worst) = evidence.played.labelled().max_by_key(|(_, arm)| arm.unfinished())?;
    let (share, longest) = (worst.unfinished() as f64 / worst.games() as f64, worst.turns().last()?.0);
    Some(format!(
        "They are commonest in {label}, where {} are cut off. Its longest game has {longest} turns.",
        percent(share)
    ))
}

pub(super) fn why<'a>(evidence: &Evidence<'a>, &fault: &Fault<'a>) -> String {
    let sentences = match fault {
        Fault::Unfinished(_) => vec![of_unfinished(evidence)],
        Fault::FirstPlayer(_) | Fault::Deck { .. } | Fault::Matchup { .. } => of_score(evidence, fault),
        Fault::Card { row, .. } | Fault::DeadCard { row, never: None } => of_card(evidence, row),
        Fault::DeadCard { row, never: Some(_) } => {
            let games = evidence.cards[row.card.as_str()].iter().map(|row| evidence.games_of(&row.deck)).sum();
            [vec![Some(format!("It had {} games in which to do so.", thousands(games)))], of_card(evidence, row)]
                .concat()
        }
        Fault::Pair(pair) => {
            let impact = |card: &str| evidence.cards[card].iter().find(|row| row.deck == pair.deck)?.impact.map(points);
            let alone = impact(&pair.card_a).zip(impact(&pair.card_b));
            let often = format!("An opening hand holds {} such pairs on average.", decimal(pair.per_hand, 2));
            vec![alone.map(|(a, b)| format!("Their impacts are {a} and {b} points.")), Some(often)]
        }
    };
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
