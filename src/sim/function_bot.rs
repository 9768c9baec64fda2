//! The policy that asks a function.

use super::briefing::briefing;
use crate::engine::{BotError, BotRng, CancelToken, Policy};
use crate::games::{Encoder, LabGame, MatchSetup};
use crate::policy::{Chooser, Decision, question};

pub(super) struct FunctionBot<G: LabGame> {
    chooser: Chooser,
    table: String,
    encoder: Option<Box<dyn Encoder<G>>>,
    cancel: CancelToken,
}

impl<G: LabGame> FunctionBot<G> {
    pub fn new(game: &G, setup: &MatchSetup, chooser: Chooser, card_kinds: usize) -> Self {
        Self { chooser, table: briefing(setup), encoder: game.encoder(card_kinds), cancel: CancelToken::default() }
    }
}

impl<G: LabGame> Policy<G> for FunctionBot<G> {
    fn choose(
        &mut self,
        game: &G,
        view: &G::View<'_>,
        legal: &[G::Action],
        rng: &mut BotRng,
    ) -> Result<G::Action, BotError> {
        self.cancel.check().map_err(BotError::new)?;
        let (mut observation, mut numbers) = (Vec::new(), Vec::new());
        if let Some(encoder) = &self.encoder {
            observation.resize(encoder.observation().size, 0);
            encoder.observe(view, legal, &mut observation);
            encoder.number(view, legal, &mut numbers);
        }
        let actions = legal.iter().map(|&action| game.action_json(view, action)).collect();
        let question = question(game, view, rng, (game.view_json(view), actions));
        let choice = (self.chooser)(Decision { table: &self.table, question, observation, numbers });
        let choice = choice.map_err(BotError::new)?;
        let wrong = || format!("it returned {choice}, but the actions go from 0 to {}", legal.len() - 1);
        legal.get(choice).copied().ok_or_else(|| BotError::new(wrong()))
    }

    fn stop_on(&mut self, cancel: &CancelToken) {
        self.cancel = cancel.clone();
    }
}
