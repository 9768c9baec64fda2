//! Steps through one game of a batch, and writes it down.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use super::batch::{Arm, Batch};
use super::episode::{Details, Episode};
use super::lead::Lead;
use super::programs::Programs;
use super::recordings::Recordings;
use super::replay::{Replay, Step};
use super::seated_arm::{SeatedArm, bot_in};
use crate::engine::{ENGINE, Outcome, Seat, Seating, Status, WIN};
use crate::games::{CardFace, GameCard, GameDeck, LabGame, MatchSetup, Moment, Remark};
use crate::input::names::and_list;
use crate::policy::{Algorithm, Bot};

/// External bots play as they were recorded, if they were. Otherwise they are asked, and recorded.
pub(super) fn write_replay<G: LabGame>(
    game: &Arc<G>,
    (batch, arm, index): (&Batch, &Arm, u64),
    programs: &mut Programs,
) -> Result<Replay, String> {
    let is_external = arm.bots.each_ref().map(|bot| bot.program().is_some());
    let name = is_external.contains(&true).then(|| Recordings::name(batch, arm, index));
    let mut recorded = name.as_ref().and_then(|name| programs.recordings.0.get(name)).cloned().map(Vec::into_iter);
    let stand_in = |bot: &Arc<Bot>| match bot.program().filter(|_| recorded.is_some()) {
        Some(_) => Arc::new(Bot { algorithm: Algorithm::Random, ..(**bot).clone() }),
        None => bot.clone(),
    };
    let (arm, mut choices) = (&Arm { setup: arm.setup.clone(), bots: arm.bots.each_ref().map(stand_in) }, Vec::new());
    let mut seated = SeatedArm::new(&**game, batch, arm, index, programs)?;
    let (deal, seating) = seated.begin(index);
    let players = player_names(&arm.setup, seating, game.seats());
    let mut episode = Episode::<G>::new(game.clone(), &seating, deal);
    let mut writer = StepWriter::new(players.clone(), Lead::new(&**game, arm.setup.options.is_cooperative));
    writer.write(&episode, None, Details::new());
    while let Status::Decide(seat) = episode.status() {
        let bot = bot_in(seating, seat);
        let policy = &mut *seated.players.policies[bot];
        let action = match recorded.as_mut().filter(|_| is_external[bot]) {
            Some(recorded) => *recorded
                .next()
                .and_then(|place| episode.legal_actions().get(place))
                .ok_or("the recorded choices do not fit this game")?,
            None => episode.choose(policy).map_err(|error| seated.failure(bot, index, &error))?,
        };
        choices.extend(episode.legal_actions().iter().position(|legal| *legal == action).filter(|_| is_external[bot]));
        let (described, mut details) = (game.action_json(&episode.view(seat), action), Details::new());
        episode.step_with(action, Some(&mut details)).map_err(|error| error.to_string())?;
        let step = writer.write(&episode, Some(action), details);
        (step.seat, step.action) = (Some(seat.index()), described);
    }
    programs.recordings.0.extend(name.map(|name| (name, choices)));
    Ok(Replay {
        bots: (0..players.len()).map(|seat| arm.bots[bot_in(seating, Seat::new(seat))].name.clone()).collect(),
        cards: card_faces(&**game, &arm.setup, []),
        steps: writer.steps,
        ..heading(&episode, &arm.setup, format!("{}:{index}", batch.label), players)
    })
}

/// A replay without its bots, cards and steps.
pub(super) fn heading<G: LabGame>(
    episode: &Episode<G>,
    setup: &MatchSetup,
    id: String,
    players: Vec<String>,
) -> Replay {
    let (game, options) = (episode.game(), &setup.options);
    let outcome = if let Status::Over(outcome) = episode.status() { Some(outcome) } else { None };
    Replay {
        format: Replay::FORMAT,
        engine: ENGINE,
        game: G::SCHEMA.game.into(),
        id,
        result: outcome
            .map_or_else(|| "The game is not over yet.".into(), |outcome| result_text::<G>(outcome, &players)),
        reason: outcome.and_then(|outcome| game.explain_ending(episode.state(), outcome, &players)),
        ending: outcome.and_then(ending_name::<G>).map(String::from),
        winners: outcome.map(|outcome| winners(outcome, players.len())).unwrap_or_default(),
        bots: Vec::new(),
        is_cooperative: options.is_cooperative,
        options: options.values.0.iter().map(|(name, value)| (name.clone(), value.text.to_string())).collect(),
        rules: game.rules_in_brief(),
        cards: Vec::new(),
        steps: Vec::new(),
        players,
    }
}

pub(super) struct StepWriter<G: LabGame> {
    players: Vec<String>,
    lead: Option<Lead<G>>,
    pub moments: Vec<Moment<G>>,
    pub steps: Vec<Step>,
}

impl<G: LabGame> StepWriter<G> {
    pub fn new(players: Vec<String>, lead: Option<Lead<G>>) -> Self {
        Self { players, lead, moments: Vec::new(), steps: Vec::new() }
    }

    /// Adds a step with the events that are new, and the state that they left.
    pub fn write(&mut self, episode: &Episode<G>, action: Option<G::Action>, details: Details) -> &mut Step {
        let (game, state, step) = (episode.game(), episode.state(), self.steps.len());
        let (mut events, mut remarks, mut details) = (Vec::new(), Vec::new(), details.into_iter());
        for &event in &episode.events()[self.moments.len()..] {
            let now = Moment { step, action, event, detail: details.next().flatten() };
            if let Some(sentence) = game.narrate(state, event, &self.players) {
                events.push(sentence);
                remarks.push(game.remark(&now, &self.moments, &self.players));
            }
            self.moments.push(now);
        }
        if remarks.iter().all(|remark| *remark == Remark::default()) {
            remarks.clear();
        }
        let judged = self.lead.as_mut().and_then(|lead| lead.chances(game, state));
        let chances = judged.or_else(|| Some(self.steps.last()?.chances.clone())).unwrap_or_default();
        let (turn, state) = (Some(game.turns(state)), game.picture(state));
        self.steps.push(Step { seat: None, action: Value::Null, events, state, turn, remarks, chances });
        &mut self.steps[step]
    }
}

/// In the order of their names.
pub(super) fn card_faces<G: LabGame>(
    game: &G,
    setup: &MatchSetup,
    more: impl IntoIterator<Item = GameCard<G::Card>>,
) -> Vec<CardFace> {
    let mut faces = BTreeMap::new();
    for card in setup.decks.iter().flat_map(|deck| GameDeck::<G::Card>::of(deck).cards).chain(more) {
        let face = || CardFace::of_row(card.row(), G::SCHEMA, G::explain(&card, &setup.types).1);
        faces.entry(card.name().to_owned()).or_insert_with(face);
    }
    for face in game.made_cards() {
        faces.entry(face.name.clone()).or_insert(face);
    }
    faces.into_values().collect()
}

/// Each player is named after their deck, with the seat added where two play the same.
pub(super) fn player_names(setup: &MatchSetup, seating: Seating, seats: usize) -> Vec<String> {
    let decks: Vec<&str> = (0..seats).map(|seat| setup.decks[seating.deck(Seat::new(seat))].name.as_str()).collect();
    let is_shared = |deck: &str| decks.iter().filter(|other| **other == deck).count() > 1;
    let name = |(seat, deck): (usize, &&str)| if is_shared(deck) { format!("{deck} {seat}") } else { (*deck).into() };
    (1..).zip(&decks).map(name).collect()
}

fn ending_name<G: LabGame>(outcome: Outcome) -> Option<&'static str> {
    G::ENDINGS.get(usize::from(outcome.ending()?)).copied()
}

fn winners(outcome: Outcome, seats: usize) -> Vec<usize> {
    (0..seats).filter(|&seat| outcome.payoff(Seat::new(seat)) > 0).collect()
}

pub(super) fn result_text<G: LabGame>(outcome: Outcome, players: &[String]) -> String {
    let (ending, winners) = (ending_name::<G>(outcome), &winners(outcome, players.len())[..]);
    let names = and_list(&winners.iter().map(|&seat| &players[seat]).collect::<Vec<_>>());
    match (ending, winners) {
        (None, _) => "The game is cut off, unfinished.".into(),
        (Some(ending), []) => format!("Everyone loses, by {ending}."),
        (Some(ending), [_]) => format!("{names} wins by {ending}."),
        (Some(ending), [first, ..]) if outcome.payoff(Seat::new(*first)) == WIN => {
            format!("{names} win together, by {ending}.")
        }
        (Some(ending), _) => format!("{names} draw, by {ending}."),
    }
}
