//! A compiled matchup behind a plain interface, so that nothing above it is generic.

use std::ops::Range;
use std::sync::Arc;

use super::batch::{Arm, Batch, Detail};
use super::card_recorder::CardRecorder;
use super::game_rows::game_row;
use super::make_policy::read_weights;
use super::play::{Finish, Listener};
use super::programs::Programs;
use super::record::Record;
use super::replay::Replay;
use super::replay_writer::write_replay;
use super::seated_arm::{LastFacts, SeatedArm};
use super::sketch::{GAMES_WITH_HANDS, OptionCounter, Sketch};
use super::tally::ArmTally;
use crate::engine::{Deal, Seating};
use crate::games::{LabGame, MatchSetup};
use crate::policy::{Lessons, Network, Planner, Samples, self_play};

/// [`compile`] for one game.
pub(crate) type Compiler = fn(&MatchSetup) -> Box<dyn CompiledGame>;

/// Some games of one arm of a batch.
pub(crate) struct ArmGames<'a> {
    pub batch: &'a Batch,
    pub arm: &'a Arm,
    pub games: Range<u64>,
}

pub(crate) trait CompiledGame: Send + Sync {
    /// Plays the games into `tally`, and passes each one's record on.
    fn play(
        &self,
        games: ArmGames,
        programs: &mut Programs,
        tally: &mut ArmTally,
        each: &mut dyn FnMut(u64, Record),
    ) -> Result<(), String>;

    fn replay(&self, batch: &Batch, arm: &Arm, index: u64, programs: &mut Programs) -> Result<Replay, String>;

    /// Plays the games between planners that have this network, and the other settings of the arm's first bot.
    fn self_play(&self, games: ArmGames, network: &Arc<Network>, lessons: Lessons) -> Result<Samples, String>;
}

pub(crate) fn compile<G: LabGame>(setup: &MatchSetup) -> Box<dyn CompiledGame> {
    Box::new(Compiled(Arc::new(setup.compile::<G>())))
}

struct Compiled<G>(Arc<G>);

/// Apart, so that its two callers share one copy of the rules.
#[inline(never)]
fn play_unwatched<G: LabGame>(
    seated: &mut SeatedArm<G>,
    index: u64,
    opening: (Deal, Seating),
    later_deal: Option<Deal>,
) -> Result<Finish<LastFacts>, String> {
    seated.play(index, opening, (later_deal, None), &mut ())
}

impl<G: LabGame> CompiledGame for Compiled<G> {
    fn play(
        &self,
        ArmGames { batch, arm, games }: ArmGames,
        programs: &mut Programs,
        tally: &mut ArmTally,
        each: &mut dyn FnMut(u64, Record),
    ) -> Result<(), String> {
        let (game, seats, has_cards) = (&*self.0, self.0.seats(), batch.detail == Detail::Cards);
        let mut seated = SeatedArm::new(game, batch, arm, games.start, programs)?;
        let mut recorder =
            (has_cards || games.start < batch.sample.games).then(|| CardRecorder::<G>::new(&arm.setup, seats));
        for index in games {
            let (deal, seating) = seated.begin(index);
            let (is_sketched, is_thorough) = (index < batch.sample.games, batch.sample.is_thorough(index));
            let mut counter =
                (is_thorough || is_sketched && !seated.players.are_uniform()).then(OptionCounter::default);
            let mut count = counter.as_mut().map(|counter| {
                |state: &G::State, legal: usize, action: G::Action| {
                    if !game.is_follow_up(state) {
                        counter.note(game.turns(state), legal, Some(action) == game.end_of_turn());
                    }
                }
            });
            let finish = match &mut recorder {
                None => play_unwatched(&mut seated, index, (deal, seating), None)?,
                Some(recorder) => {
                    recorder.begin(seating, seats);
                    let listener = count.as_mut().map(|count| count as Listener<G>);
                    let finish = seated.play(index, (deal, seating), (None, listener), recorder)?;
                    recorder.end(index, finish.outcome, seats);
                    finish
                }
            };
            let record = seated.record(index, &finish);
            tally.record(index, record);
            each(index, record);
            if batch.lists_games {
                tally.rows.push(game_row::<G>(batch, arm, (index, seating, seats), &finish));
            }
            if let Some(recorder) = recorder.as_ref().filter(|_| is_sketched) {
                let sketch = tally.sketches.push_mut(Sketch::new(index, record, recorder.race(finish.outcome, seats)));
                sketch.options = counter.map(|counter| counter.sum);
                if has_cards && index < GAMES_WITH_HANDS {
                    sketch.hands = recorder.hands(seats);
                }
                if is_thorough && G::DRAWS_AS_IT_GOES {
                    let opening = seated.begin(index);
                    let again = play_unwatched(&mut seated, index, opening, Some(deal.second_time()))?;
                    let class = seated.record(index, &again).class;
                    sketch.second_payoff = class.ending.map(|_| class.payoff);
                }
            }
        }
        if let Some(recorder) = recorder.filter(|_| has_cards) {
            recorder.finish(&arm.setup, tally);
        }
        tally.simulations += seated.players.simulations();
        tally.thinking = seated.players.thinking.map_or(Vec::new(), |thinking| thinking[..2].into());
        Ok(())
    }

    fn replay(&self, batch: &Batch, arm: &Arm, index: u64, programs: &mut Programs) -> Result<Replay, String> {
        write_replay(&self.0, (batch, arm, index), programs)
    }

    fn self_play(
        &self,
        ArmGames { batch, arm, games }: ArmGames,
        network: &Arc<Network>,
        lessons: Lessons,
    ) -> Result<Samples, String> {
        let (game, bot, mut samples) = (&*self.0, &arm.bots[0], Samples::default());
        let reach = bot.planner().ok_or("only a planner can be trained")?.reach;
        let weights = read_weights(&bot.weights).map_err(|error| error.to_string())?;
        let mut planner = Planner::new(game, weights, network.clone(), reach);
        for index in games {
            let (deal, seating) = batch.dealer().deal(index, game.seats(), arm.setup.decks.len());
            self_play(&mut planner, game, &seating, deal, lessons, &mut samples);
        }
        Ok(samples)
    }
}
