//! Each deck with each of its cards replaced, played beside the deck as it is.

use std::ops::Range;
use std::sync::Arc;

use crate::games::{CheckedCard, CheckedDeck, CheckedSet};
use crate::input::Deck;
use crate::lab::shared::{
    Finding, GameId, JobContext, Lab, MOST_ARMS, Metric, MetricKind, Part, Roster, Schedule, Sides, Subject, Version,
    either_way, points_range,
};
use crate::sim::{Batch, Class, Detail, PairTally, Tally};
use crate::stats::{Estimate, Mean};

/// The deck with all copies of a card replaced, in their slots.
pub(crate) fn replaced(deck: &CheckedDeck, card: &str, substitute: &Arc<CheckedCard>) -> CheckedDeck {
    Deck {
        slots: deck.slots.iter().map(|slot| if slot.name == card { substitute } else { slot }.clone()).collect(),
        ..deck.clone()
    }
}

/// One card of one deck.
pub(super) struct Trial {
    pub deck: String,
    pub card: String,
    pub copies: usize,
    /// Each substitute, and the deck with it.
    pub versions: Vec<(String, Arc<CheckedDeck>)>,
    /// Where it plays, and its arm there.
    pub arms: Vec<(Part, usize)>,
}

/// The substitutes take turns, on slices of the games, so that their results are independent.
pub(super) struct Experiment {
    pub schedule: Schedule,
    pub trials: Vec<Trial>,
    slices: usize,
    /// By matchup and then by slice.
    pub batches: Vec<Batch>,
    pub tallies: Vec<Tally>,
}

/// The deck with each card that can stand in for this one: the blank, or else any other of its kind. Of more than
/// `most` such cards it takes a sample that is spread evenly over the sheet.
fn versions<'a>(
    set: &'a CheckedSet,
    deck: &'a CheckedDeck,
    card: &'a CheckedCard,
    most: usize,
) -> impl Iterator<Item = (String, Arc<CheckedDeck>)> + 'a {
    let version =
        |substitute: &Arc<CheckedCard>| (substitute.name.clone(), Arc::new(replaced(deck, &card.name, substitute)));
    let blank = set.blank().map(|blank| version(&blank));
    let is_other =
        |other: &&Arc<CheckedCard>| other.kind() == card.kind() && other.name != card.name && !other.is_unread;
    let others: Vec<_> = if blank.is_some() { Vec::new() } else { set.cards().iter().filter(is_other).collect() };
    let (count, stride) = (others.len(), others.len().div_ceil(most.max(1)).max(1));
    let is_sound = move |(_, deck): &(String, Arc<CheckedDeck>)| set.is_sound(deck);
    let in_stretch = move |first: usize| others[first..].iter().take(stride).copied().map(version).find(is_sound);
    blank.into_iter().chain((0..count).step_by(stride).filter_map(in_stretch))
}

/// Each card of each deck that can be valued.
fn subjects<'a>(
    schedule: &'a Schedule,
    roster: &'a Roster,
) -> impl Iterator<Item = (&'a Subject, &'a CheckedDeck, &'a CheckedCard, usize)> {
    schedule.subjects.iter().flat_map(|subject| {
        let deck = &**roster.deck(&subject.deck);
        let cards = deck.counts().into_iter().filter(|(card, _)| !card.is_unread);
        cards.map(move |(card, copies)| (subject, deck, &**card, copies))
    })
}

/// In each matchup they take the arms after the first, in order.
fn trials(set: &CheckedSet, schedule: &Schedule, roster: &Roster, most_versions: usize) -> Vec<Trial> {
    let (mut next_arm, mut trials) = (vec![1; schedule.matchups.len()], Vec::new());
    for (subject, deck, card, copies) in subjects(schedule, roster) {
        let (versions, mut arms): (Vec<_>, _) = (versions(set, deck, card, most_versions).collect(), Vec::new());
        for &part in subject.parts.iter().filter(|_| !versions.is_empty()) {
            arms.push((part, next_arm[part.matchup]));
            next_arm[part.matchup] += 1;
        }
        trials.push(Trial { deck: subject.deck.clone(), card: card.name.clone(), copies, versions, arms });
    }
    trials
}

pub(super) fn is_a_ring(lab: &Lab, has_random_decks: bool) -> bool {
    has_random_decks && lab.scope.against.is_none() && lab.seats() == 2
}

fn schedule_of(lab: &Lab, has_random_decks: bool) -> Schedule {
    if is_a_ring(lab, has_random_decks) { Schedule::ring(&lab.scope.decks) } else { lab.schedule() }
}

/// The size of an experiment, found without making it.
pub(super) struct Outline {
    pub trials: usize,
    /// Those with any substitute.
    pub replaceable: usize,
    pub arms: usize,
}

impl Outline {
    pub fn of(lab: &Lab, has_random_decks: bool) -> Self {
        let (schedule, roster, has_blank) =
            (schedule_of(lab, has_random_decks), Roster::new(lab.set), lab.set.facts().blank.is_some());
        let mut outline = Self { trials: 0, replaceable: 0, arms: schedule.matchups.len() };
        for (subject, deck, card, _) in subjects(&schedule, &roster) {
            let is_replaceable = usize::from(has_blank || versions(lab.set, deck, card, 1).next().is_some());
            outline.trials += 1;
            outline.replaceable += is_replaceable;
            outline.arms += is_replaceable * subject.parts.len();
        }
        outline
    }
}

impl Experiment {
    pub fn new(lab: &Lab, has_random_decks: bool) -> Self {
        let (schedule, roster) = (schedule_of(lab, has_random_decks), Roster::new(lab.set));
        let trials = trials(lab.set, &schedule, &roster, MOST_ARMS as usize / Outline::of(lab, has_random_decks).arms);
        let slices = trials.iter().map(|trial| trial.versions.len()).max().unwrap_or(0).max(1);
        let mut batches = Vec::new();
        for matchup in &schedule.matchups {
            let base = Batch::new(
                &matchup.label,
                vec![lab.arm(roster.setup(matchup))],
                lab.scope.seed,
                0..0,
                Detail::Outcomes,
            );
            batches.extend(std::iter::repeat_n(base, slices));
        }
        for trial in &trials {
            for (part, _) in &trial.arms {
                for (slice, (_, version)) in trial.versions.iter().cycle().take(slices).enumerate() {
                    let setup =
                        roster.setup_with(&schedule.matchups[part.matchup], usize::from(!part.is_first), version);
                    batches[part.matchup * slices + slice].arms.push(lab.arm(setup));
                }
            }
        }
        let tallies = batches.iter().map(|batch| Tally::empty(batch.arms.len())).collect();
        Self { schedule, trials, slices, batches, tallies }
    }

    pub fn arms(&self) -> usize {
        self.batches.iter().step_by(self.slices).map(|batch| batch.arms.len()).sum()
    }

    /// `games` is by matchup.
    pub fn play(&mut self, games: &[Range<u64>], context: &mut JobContext) -> Result<(), String> {
        for (index, batch) in self.batches.iter_mut().enumerate() {
            let (games, slices) = (&games[index / self.slices], self.slices as u64);
            // The matchups start at different slices, so that a few games still reach every substitute.
            let slice = (index % self.slices + index / self.slices) as u64 % slices;
            let edge = |slice: u64| games.start + (games.end - games.start) * slice / slices;
            batch.games = edge(slice)..edge(slice + 1);
        }
        context.play_into(&self.batches, &mut self.tallies)
    }

    fn slices_of(&self, part: Part) -> &[Tally] {
        &self.tallies[part.matchup * self.slices..][..self.slices]
    }

    /// Every opponent and every substitute counts equally.
    pub fn mean(&self, trial: &Trial, unfinished: f64) -> Option<Mean> {
        let with_substitute = |(&(part, arm), version): (&(Part, usize), usize)| {
            let (slices, mut pair) = (self.slices_of(part), PairTally::default());
            slices
                .iter()
                .skip(version)
                .step_by(trial.versions.len())
                .for_each(|slice| pair.merge(&slice.pairs[arm - 1]));
            let any = &slices[0].arms[0];
            Metric::new(MetricKind::DeckScore, "", &[part])
                .shift(|_| Sides { before: any, after: any, pair: Some(&pair) }, unfinished)
        };
        let cells = trial.arms.iter().flat_map(|arm| (0..trial.versions.len()).map(move |version| (arm, version)));
        let mut loss = Mean::average(cells.filter_map(with_substitute))?;
        loss.value = -loss.value;
        Some(loss)
    }

    /// Unfinished games count as half for the value, and as losses and as wins for its interval.
    pub fn value(&self, trial: &Trial, z: f64) -> Option<Estimate> {
        let estimate = |unfinished: f64| Some(self.mean(trial, unfinished)?.difference_interval(z));
        either_way(estimate(0.5)?, estimate)
    }

    /// A game that the card changed in the direction of its `value`, and what stood in for it.
    fn example<'a>(&self, trial: &'a Trial, value: f64) -> Option<(GameId, &'a str)> {
        for &(part, arm) in &trial.arms {
            let own = |class: Class| if part.is_first { class.score() } else { class.rival_score() };
            let shows_it = |(with, without)| own(with).zip(own(without)).is_some_and(|(a, b)| (a - b) * value > 0.0);
            for (tally, (substitute, _)) in self.slices_of(part).iter().zip(trial.versions.iter().cycle()) {
                if let Some(index) = tally.pairs[arm - 1].classes.seen(shows_it).example {
                    return Some((GameId::new(&self.schedule.matchups[part.matchup].label, index), substitute));
                }
            }
        }
        None
    }

    pub fn finding(&self, trial: &Trial, deck: &str, value: Estimate) -> Finding {
        let (kind, text) = if value.value > 0.0 {
            ("valuable_card", format!("{} is worth {} to {deck}.", trial.card, points_range(value)))
        } else {
            ("harmful_card", format!("{} holds {deck} back: it is worth {}.", trial.card, points_range(value)))
        };
        let (id, substitute) =
            self.example(trial, value.value).map_or((None, ""), |(id, substitute)| (Some(id), substitute));
        let swap = format!("{}/{}={substitute}", trial.deck, trial.card);
        Finding::new(kind, &format!("{}/{}", trial.deck, trial.card), text, value.value.abs())
            .sized(Some(value))
            .seen_in(id)
            .in_version(Version::Swapped(swap))
    }
}
