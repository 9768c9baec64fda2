//! A compiled table behind a plain interface, so that nothing above it is generic.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::{Value, json};

use super::card_tally::Recorder;
use super::play::{Finish, Players, Spectator};
use super::replay::Chronicler;
use super::tally::Record;
use super::{Arm, ArmTally, Batch, Class, Detail, Replay};
use crate::engine::study::Studied;
use crate::engine::{BotError, MAX_SEATS, Policy, Seat, Seating};
use crate::input::Table;
use crate::policy::{Algorithm, Bot, Channel, External, Greedy, Mcts, Program, Random};

/// Compiles a table of any game that the program knows.
pub(crate) type Compiler = fn(&Table) -> Box<dyn Contest>;

pub(crate) trait Contest: Send + Sync {
    /// Plays `games` of one arm of `batch` into `tally`, and passes each one's record on.
    fn play(
        &self,
        batch: &Batch,
        arm: &Arm,
        games: Range<u64>,
        programs: &mut Programs,
        tally: &mut ArmTally,
        each: &mut dyn FnMut(u64, Record),
    ) -> Result<(), String>;

    fn replay(&self, batch: &Batch, arm: &Arm, index: u64, endings: &[&str]) -> Result<Replay, String>;
}

pub(crate) fn contest<G: Studied>(game: G) -> Box<dyn Contest> {
    Box::new(Compiled(game))
}

/// One worker's external bots, kept from game to game.
#[derive(Default)]
pub(crate) struct Programs(Vec<(Program, Arc<Mutex<Channel>>)>);

impl Programs {
    fn channel(&mut self, program: &Program, game: &str) -> Result<Arc<Mutex<Channel>>, BotError> {
        if let Some((_, channel)) = self.0.iter().find(|(known, _)| known == program) {
            return Ok(channel.clone());
        }
        Ok(self.0.push_mut((program.clone(), Arc::new(Mutex::new(Channel::open(program, game)?)))).1.clone())
    }
}

struct Compiled<G>(G);

/// An arm with its bots seated.
struct Sitting<'a, G: Studied> {
    game: &'a G,
    batch: &'a Batch,
    arm: &'a Arm,
    dealer: super::batch::Dealer,
    players: Players<G>,
    channels: Vec<Arc<Mutex<Channel>>>,
    /// What external bots are told of the table.
    briefing: String,
}

fn failure(bot: &Bot, batch: &Batch, index: u64, error: &BotError) -> String {
    format!("the bot `{}` failed in game {}:{index}: {error}", bot.name, batch.label)
}

/// The rules, and each deck with its cards.
fn briefing(table: &Table) -> String {
    let typed = |text: &str| {
        text.parse::<i64>()
            .map(Value::from)
            .or_else(|_| text.parse::<bool>().map(Value::from))
            .unwrap_or_else(|_| text.into())
    };
    let object = |cells: &std::collections::BTreeMap<String, crate::input::Located>| -> Value {
        cells.iter().map(|(name, cell)| (name.clone(), typed(&cell.text))).collect()
    };
    let decks: Value = (table.decks.iter())
        .map(|deck| {
            (
                deck.name.clone(),
                deck.counts().into_iter().map(|(card, copies)| (card.name.clone(), copies)).collect::<Value>(),
            )
        })
        .collect();
    let describe = |card: &crate::input::Card| {
        let mut cells = object(&card.cells);
        if card.is_unread {
            cells["unread"] = true.into();
        }
        cells
    };
    let cards: Value =
        table.decks.iter().flat_map(|deck| &deck.slots).map(|card| (card.name.clone(), describe(card))).collect();
    json!({ "type": "table", "rules": object(&table.options.0), "decks": decks, "cards": cards }).to_string()
}

impl<'a, G: Studied> Sitting<'a, G> {
    fn new(
        game: &'a G,
        batch: &'a Batch,
        arm: &'a Arm,
        first_game: u64,
        programs: &mut Programs,
    ) -> Result<Self, String> {
        let mut channels = Vec::new();
        let mut policy = |bot: &Bot| -> Result<Box<dyn Policy<G>>, BotError> {
            let weights = || {
                serde_json::from_value(json!(bot.weights))
                    .map_err(|error| BotError::new(format!("its weights are wrong: {error}")))
            };
            Ok(match &bot.algorithm {
                Algorithm::Random => Box::new(Random),
                Algorithm::Greedy => Box::new(Greedy::new(weights()?)),
                Algorithm::Mcts(settings) => Box::new(Mcts::guided(*settings, weights()?)),
                Algorithm::External(program) => {
                    Box::new(External(channels.push_mut(programs.channel(program, G::NAME)?).clone()))
                }
            })
        };
        let policies = arm.bots.iter().map(|bot| policy(bot).map_err(|error| failure(bot, batch, first_game, &error)));
        let mut players = Players::new(policies.collect::<Result<_, _>>()?);
        players.thinking = (batch.detail == Detail::Thinking).then_some([0; MAX_SEATS]);
        let briefing = if channels.is_empty() { String::new() } else { briefing(&arm.table) };
        Ok(Self { game, batch, arm, dealer: batch.dealer(), players, channels, briefing })
    }

    #[inline]
    fn play<S: Spectator<G>>(
        &mut self,
        index: u64,
        spectator: &mut S,
        begin: impl FnOnce(&mut S, Seating),
    ) -> Result<Finish<G>, String> {
        let (deal, seating) = self.dealer.deal(index, self.game.seats(), self.arm.table.decks.len());
        for channel in &self.channels {
            channel
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .begin(format!("{}:{index}", self.batch.label), &self.briefing);
        }
        begin(spectator, seating);
        let by_seat = std::array::from_fn(|seat| seating.deck(Seat::new(seat)).min(1));
        self.players
            .play(self.game, &seating, deal, by_seat, spectator)
            .map_err(|(bot, error)| failure(&self.arm.bots[bot], self.batch, index, &error))
    }

    #[inline]
    fn record(&self, index: u64, Finish { state, outcome, decisions }: &Finish<G>) -> Record {
        let seats = self.game.seats();
        let (own, first) = ((index % seats as u64) as usize, self.game.first_player(state));
        let payoff = |seat: usize| outcome.payoff(Seat::new(seat)) as u8;
        let class = Class {
            ending: outcome.ending(),
            payoff: payoff(own),
            rival: (0..seats).filter(|&seat| seat != own).map(payoff).max().unwrap_or(0),
            seat: own as u8,
            went_first: first.index() == own,
            first_player_payoff: payoff(first.index()),
        };
        Record { class, turns: self.game.turns(state), decisions: *decisions }
    }
}

impl<G: Studied> Contest for Compiled<G> {
    fn play(
        &self,
        batch: &Batch,
        arm: &Arm,
        games: Range<u64>,
        programs: &mut Programs,
        tally: &mut ArmTally,
        each: &mut dyn FnMut(u64, Record),
    ) -> Result<(), String> {
        let seats = self.0.seats();
        let mut sitting = Sitting::new(&self.0, batch, arm, games.start, programs)?;
        let mut recorder = (batch.detail == Detail::Cards).then(|| Recorder::<G>::new(&arm.table, seats));
        for index in games {
            let finish = match &mut recorder {
                None => sitting.play(index, &mut (), |(), _| {})?,
                Some(recorder) => {
                    let finish = sitting.play(index, recorder, |recorder, seating| recorder.begin(seating, seats))?;
                    recorder.end(index, finish.outcome, seats);
                    finish
                }
            };
            let record = sitting.record(index, &finish);
            tally.record(index, record);
            each(index, record);
        }
        recorder.into_iter().for_each(|recorder| recorder.finish(&arm.table, tally));
        tally.simulations += sitting.players.simulations();
        tally.thinking = sitting.players.thinking.map_or(Vec::new(), |thinking| thinking[..2].into());
        Ok(())
    }

    fn replay(&self, batch: &Batch, arm: &Arm, index: u64, endings: &[&str]) -> Result<Replay, String> {
        let mut chronicler = Chronicler::new();
        let mut sitting = Sitting::new(&self.0, batch, arm, index, &mut Programs::default())?;
        let finish = sitting
            .play(index, &mut chronicler, |chronicler, seating| chronicler.seat(&arm.table, seating, self.0.seats()))?;
        Ok(chronicler.finish(format!("{}:{index}", batch.label), finish.outcome, endings))
    }
}
