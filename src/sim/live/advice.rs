//! Hints, and the moves that cost most. A chance is a share of games that the planner has played on from the move,
//! knowing only what the mover knew. Moves that are compared get the same luck.

use std::collections::HashSet;

use serde::Serialize;
use serde_json::Value;

use super::history::{Deed, History, deciding};
use super::preview::Attempt;
use crate::engine::{CancelToken, Deal, Seat, Status, WIN};
use crate::games::LabGame;
use crate::policy::{Bot, Planner};
use crate::sim::episode::Episode;
use crate::sim::lead::Lead;
use crate::sim::make_policy::planner_of;
use crate::sim::networks::Networks;
use crate::sim::play::ask;
use crate::stats::{Estimate, Mean, Z95, critical_z};

const HINTED: usize = 3;
/// Every move is first tried so often, to the end of its turn. The worst few are then measured with other luck.
const QUICK_TRIES: u64 = 12;
const SUSPECTS: usize = 5;

#[derive(Debug, Serialize)]
pub(crate) struct Hint {
    /// For each move.
    pub games: u64,
    /// The planner's own choice first.
    pub moves: Vec<Hinted>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Hinted {
    pub index: usize,
    pub label: String,
    pub action: Value,
    pub chance: Estimate,
}

#[derive(Debug, Serialize)]
pub(crate) struct Review {
    pub games: u64,
    /// How many of the people's moves were a choice.
    pub decisions: usize,
    /// The costliest first.
    pub moves: Vec<Lapse>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Lapse {
    pub step: usize,
    pub turn: u32,
    pub seat: usize,
    /// Empty for a free move, whose step tells of it.
    pub played: String,
    pub better: String,
    /// After each of the two.
    pub chances: [f64; 2],
    /// The intervals of all the lapses hold together.
    pub cost: Estimate,
}

#[derive(Clone, Copy, PartialEq)]
enum Until {
    NextTurn,
    TheEnd,
}

pub(super) struct Adviser<'a, G: LabGame> {
    history: &'a History<G>,
    planner: Planner<G>,
    lead: Option<Lead<G>>,
    cancel: &'a CancelToken,
}

fn mean(values: impl Iterator<Item = f64> + Clone) -> Mean {
    Mean::of(values.map(|value| (value, 1))).unwrap_or(Mean::ZERO)
}

fn differences([played, better]: &[Vec<f64>; 2]) -> Mean {
    mean(better.iter().zip(played).map(|(better, played)| better - played))
}

impl<'a, G: LabGame> Adviser<'a, G> {
    /// A fraction of a second's worth for each move, unless that is too few to say anything.
    const GAMES: u64 = if G::USUAL_GAMES / G::PLANNER_COST >= 1_000 { 400 } else { 100 };

    pub fn new(
        history: &'a History<G>,
        is_cooperative: bool,
        bot: &Bot,
        cancel: &'a CancelToken,
    ) -> Result<Self, String> {
        let settings = bot.planner().ok_or("only a planner gives advice")?;
        let planner =
            planner_of(&*history.game, bot, settings, &mut Networks::default()).map_err(|error| error.to_string())?;
        Ok(Self { history, planner, lead: Lead::new(&*history.game, is_cooperative), cancel })
    }

    /// The mover's share of the win in each try.
    fn tries(&mut self, episode: &Episode<G>, attempt: Attempt<G::Action>, until: Until) -> Result<Vec<f64>, String> {
        let (game, mover, mut scratch) = (episode.game(), deciding(episode)?, Vec::new());
        let try_once = |number: u64| {
            let deal = Deal::new(self.history.seed, number).in_matchup(1 + until as u64);
            let (mut dice, rng) = (deal.dice(), &mut deal.bot_rng(mover));
            let mut state = game.sample(&episode.view(mover), rng);
            attempt.make(game, &mut state, &mut dice, &mut ())?;
            loop {
                self.cancel.check()?;
                let seat = match game.status(&state) {
                    Status::Over(outcome) => return Ok(f64::from(outcome.payoff(mover)) / f64::from(WIN)),
                    Status::Decide(seat) => seat,
                };
                if until == Until::NextTurn
                    && game.turns(&state) > game.turns(episode.state())
                    && let Some(chances) = self.lead.as_mut().and_then(|lead| lead.chances_afresh(game, &state))
                {
                    return Ok(f64::from(chances[mover.index()]) / 100.0);
                }
                let action =
                    ask(&mut self.planner, game, &state, seat, rng, &mut scratch).map_err(|error| error.to_string())?;
                game.apply(&mut state, action, &mut dice, &mut ());
            }
        };
        (0..if until == Until::TheEnd { Self::GAMES } else { QUICK_TRIES }).map(try_once).collect()
    }

    /// The best first, with the randomness that the planner would have in that seat.
    fn ranked(&mut self, episode: &Episode<G>, seat: Seat, made: usize) -> Vec<G::Action> {
        let rng = &mut Deal::new(self.history.seed, made as u64).bot_rng(seat);
        self.planner.ranked(episode.game(), &episode.view(seat), episode.legal_actions(), rng)
    }

    fn label(&self, episode: &Episode<G>, seat: Seat, action: G::Action) -> String {
        episode.game().offer(&episode.view(seat), action, &self.history.players).label
    }

    pub fn hint(&mut self) -> Result<Hint, String> {
        let made = self.history.moves.len();
        let (episode, mut moves) = (&self.history.episode_at(made)?, Vec::new());
        let seat = deciding(episode)?;
        let (mut ideas, mut ranked) = (HashSet::new(), self.ranked(episode, seat, made));
        ranked.retain(|&action| {
            let offer = episode.game().offer(&episode.view(seat), action, &self.history.players);
            ideas.insert(offer.idea.unwrap_or(offer.label))
        });
        for action in ranked.into_iter().take(HINTED) {
            let tries = self.tries(episode, Attempt::Listed(action), Until::TheEnd)?;
            moves.push(Hinted {
                index: episode.legal_actions().iter().position(|legal| *legal == action).unwrap_or_default(),
                label: self.label(episode, seat, action),
                action: episode.game().action_json(&episode.view(seat), action),
                chance: mean(tries.into_iter()).share_interval(Z95),
            });
        }
        Ok(Hint { games: Self::GAMES, moves })
    }

    /// The tries after what was played, and after the planner's choice.
    fn both(
        &mut self,
        episode: &Episode<G>,
        deed: &Deed,
        better: G::Action,
        until: Until,
    ) -> Result<[Vec<f64>; 2], String> {
        Ok([
            self.tries(episode, Attempt::of(episode, deed)?, until)?,
            self.tries(episode, Attempt::Listed(better), until)?,
        ])
    }

    pub fn review(&mut self) -> Result<Review, String> {
        let (history, mut suspects, mut decisions) = (self.history, Vec::new(), 0);
        let mut episode = history.start();
        for (made, step) in history.moves.iter().enumerate() {
            let played = Attempt::of(&episode, &step.deed).ok().filter(|_| step.is_by_person);
            if let Some(played) = played.filter(|_| episode.legal_actions().len() > 1) {
                decisions += 1;
                let better = self.ranked(&episode, deciding(&episode)?, made)[0];
                if !matches!(played, Attempt::Listed(action) if action == better) {
                    suspects.push((
                        differences(&self.both(&episode, &step.deed, better, Until::NextTurn)?).value,
                        made,
                        better,
                    ));
                }
            }
            history.carry_out(&mut episode, (made, &step.deed), None)?;
        }
        suspects.sort_by(|a, b| b.0.total_cmp(&a.0));
        suspects.truncate(SUSPECTS);
        let z = critical_z(suspects.len().max(1));
        let mut moves =
            suspects.into_iter().map(|(_, made, better)| self.lapse(made, better, z)).collect::<Result<Vec<_>, _>>()?;
        moves.retain(|lapse| lapse.cost.value > 0.0);
        moves.sort_by(|a, b| b.cost.value.total_cmp(&a.cost.value));
        Ok(Review { games: Self::GAMES, decisions, moves })
    }

    fn lapse(&mut self, made: usize, better: G::Action, z: f64) -> Result<Lapse, String> {
        let (episode, deed) = (&self.history.episode_at(made)?, &self.history.moves[made].deed);
        let (seat, tries) = (deciding(episode)?, self.both(episode, deed, better, Until::TheEnd)?);
        Ok(Lapse {
            step: made + 1,
            turn: episode.game().turns(episode.state()),
            seat: seat.index(),
            played: match Attempt::of(episode, deed)? {
                Attempt::Listed(action) => self.label(episode, seat, action),
                Attempt::Free(_) => String::new(),
            },
            better: self.label(episode, seat, better),
            chances: tries.each_ref().map(|tries| mean(tries.iter().copied()).value),
            cost: differences(&tries).difference_interval(z),
        })
    }
}
