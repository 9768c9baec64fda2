//! A compiled matchup behind a plain interface, so that nothing above it is generic.

use std::ops::Range;
use std::sync::Arc;

use super::batch::{Arm, Batch, Detail};
use super::card_recorder::CardRecorder;
use super::make_policy::read_weights;
use super::programs::Programs;
use super::replay::Replay;
use super::replay_writer::write_replay;
use super::seated_arm::SeatedArm;
use super::tally::{ArmTally, Record};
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

    fn replay(&self, batch: &Batch, arm: &Arm, index: u64) -> Result<Replay, String>;

    /// Plays the games between planners that have this network, and the other settings of the arm's first bot.
    fn self_play(&self, games: ArmGames, network: &Arc<Network>, lessons: Lessons) -> Result<Samples, String>;
}

pub(crate) fn compile<G: LabGame>(setup: &MatchSetup) -> Box<dyn CompiledGame> {
    Box::new(Compiled(Arc::new(setup.compile::<G>())))
}

struct Compiled<G>(Arc<G>);

impl<G: LabGame> CompiledGame for Compiled<G> {
    fn play(
        &self,
        ArmGames { batch, arm, games }: ArmGames,
        programs: &mut Programs,
        tally: &mut ArmTally,
        each: &mut dyn FnMut(u64, Record),
    ) -> Result<(), String> {
        let seats = self.0.seats();
        let mut seated = SeatedArm::new(&*self.0, batch, arm, games.start, programs)?;
        let mut recorder = (batch.detail == Detail::Cards).then(|| CardRecorder::<G>::new(&arm.setup, seats));
        for index in games {
            let (deal, seating) = seated.begin(index);
            let finish = match &mut recorder {
                None => seated.play(index, (deal, seating), &mut ())?,
                Some(recorder) => {
                    recorder.begin(seating, seats);
                    let finish = seated.play(index, (deal, seating), recorder)?;
                    recorder.end(index, finish.outcome, seats);
                    finish
                }
            };
            let record = seated.record(index, &finish);
            tally.record(index, record);
            each(index, record);
        }
        if let Some(recorder) = recorder {
            recorder.finish(&arm.setup, tally);
        }
        tally.simulations += seated.players.simulations();
        tally.thinking = seated.players.thinking.map_or(Vec::new(), |thinking| thinking[..2].into());
        Ok(())
    }

    fn replay(&self, batch: &Batch, arm: &Arm, index: u64) -> Result<Replay, String> {
        write_replay(&self.0, batch, arm, index)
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
