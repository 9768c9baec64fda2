//! One arm of a batch, with a policy made for each of its bots.

use std::sync::{Arc, Mutex, PoisonError};

use super::batch::{Arm, Batch, Dealer, Detail};
use super::briefing::briefing;
use super::make_policy::policy_of;
use super::play::{Finish, Listener, Players, Sitting};
use super::programs::Programs;
use super::record::{Class, Record};
use crate::engine::{BotError, Deal, MAX_SEATS, Observer, Seat, Seating, WIN};
use crate::games::LabGame;
use crate::policy::{Bot, Channel};

pub(super) struct SeatedArm<'a, G: LabGame> {
    game: &'a G,
    batch: &'a Batch,
    arm: &'a Arm,
    dealer: Dealer,
    pub players: Players<G>,
    channels: Vec<Arc<Mutex<Channel>>>,
    /// What external bots are told of the matchup.
    briefing: String,
}

/// What is read from a game's last state.
pub(super) struct LastFacts {
    pub first: Seat,
    pub turns: u32,
    /// Each of the game's [`TOTALS`](LabGame::TOTALS) for each seat in turn, if the batch lists its games.
    pub totals: Vec<i64>,
}

/// Which of an arm's two bots plays this seat.
#[inline]
pub(super) fn bot_in(seating: Seating, seat: Seat) -> usize {
    seating.deck(seat).min(1)
}

fn failure(bot: &Bot, batch: &Batch, index: u64, error: &BotError) -> String {
    format!("the bot `{}` failed in game {}:{index}: {error}", bot.name, batch.label)
}

impl<'a, G: LabGame> SeatedArm<'a, G> {
    pub fn new(
        game: &'a G,
        batch: &'a Batch,
        arm: &'a Arm,
        first_game: u64,
        programs: &mut Programs,
    ) -> Result<Self, String> {
        if game.payoffs() != (0..=WIN) || game.seats() != arm.setup.options.players {
            let name = G::SCHEMA.game;
            return Err(format!("{name} must have payoffs from 0 to {WIN}, and as many seats as it has players"));
        }
        let (mut channels, mut policies) = (Vec::new(), Vec::new());
        for bot in &arm.bots {
            let policy = policy_of((game, &arm.setup), bot, programs, &mut channels);
            policies.push(policy.map_err(|error| failure(bot, batch, first_game, &error))?);
        }
        let mut players = Players::new(policies);
        players.stop_on(&programs.cancel);
        players.thinking = (batch.detail == Detail::Thinking).then_some([0; MAX_SEATS]);
        let briefing = if channels.is_empty() { String::new() } else { briefing(&arm.setup) };
        Ok(Self { game, batch, arm, dealer: batch.dealer(), players, channels, briefing })
    }

    pub fn failure(&self, bot: usize, index: u64, error: &BotError) -> String {
        failure(&self.arm.bots[bot], self.batch, index, error)
    }

    /// Deals game `index`, and tells any external bots that it begins.
    #[inline]
    pub fn begin(&self, index: u64) -> (Deal, Seating) {
        for channel in &self.channels {
            let id = format!("{}:{index}", self.batch.label);
            channel.lock().unwrap_or_else(PoisonError::into_inner).begin(id, &self.briefing);
        }
        self.dealer.deal(index, self.game.seats(), self.arm.setup.decks.len())
    }

    #[inline]
    pub fn play(
        &mut self,
        index: u64,
        (deal, seating): (Deal, Seating),
        (later_deal, listener): (Option<Deal>, Option<Listener<G>>),
        log: &mut impl Observer<G::Event>,
    ) -> Result<Finish<LastFacts>, String> {
        let (game, by_seat) = (self.game, std::array::from_fn(|seat| bot_in(seating, Seat::new(seat))));
        let listed_seats = if self.batch.lists_games { game.seats() } else { 0 };
        let read = |state: &G::State| LastFacts {
            first: game.first_player(state),
            turns: game.turns(state),
            totals: (0..listed_seats).flat_map(|seat| game.totals(state, Seat::new(seat))).collect(),
        };
        let finish = self.players.play(game, &seating, Sitting { deal, later_deal, by_seat, listener }, log, read);
        finish.map_err(|(bot, error)| self.failure(bot, index, &error))
    }

    #[inline]
    pub fn record(&self, index: u64, finish: &Finish<LastFacts>) -> Record {
        let &Finish { facts: LastFacts { first, turns, .. }, outcome, decisions } = finish;
        let seats = self.game.seats();
        let own = (index % seats as u64) as usize;
        let payoff = |seat: usize| outcome.payoff(Seat::new(seat)) as u8;
        let class = Class {
            ending: outcome.ending(),
            payoff: payoff(own),
            rival: (0..seats).filter(|&seat| seat != own).map(payoff).max().unwrap_or(0),
            seat: own as u8,
            went_first: first.index() == own,
            first_player_payoff: payoff(first.index()),
        };
        Record { class, turns, decisions }
    }
}
