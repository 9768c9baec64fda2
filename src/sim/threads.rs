//! Plays batches on this machine's cores.

use std::ops::Range;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::batch::Batch;
use super::compiled_game::{ArmGames, CompiledGame, Compiler};
use super::programs::Programs;
use super::tally::Tally;
use super::training::{Course, Trained};
use super::work_queue::{Executor, WorkQueue};
use crate::engine::CancelToken;

/// Long enough that the queue's lock costs nothing, and short enough that threads finish together.
const PIECE_TIME: Duration = Duration::from_millis(25);
const TICK: Duration = Duration::from_millis(50);

/// So many batches stay compiled between their pieces. For thousands of matchups that would take gigabytes.
const MOST_KEPT: usize = 32;

type CompiledArms = Arc<[Box<dyn CompiledGame>]>;

pub(crate) struct Threads {
    pool: rayon::ThreadPool,
    compile: Compiler,
    /// By worker.
    programs: Vec<Programs>,
    cancel: CancelToken,
}

impl Threads {
    /// 0 threads means all cores.
    pub fn new(threads: usize, compile: Compiler, cancel: &CancelToken) -> Result<Self, String> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .map_err(|error| format!("cannot start {threads} threads: {error}"))?;
        let programs = std::iter::repeat_with(|| Programs::cancelled_by(cancel.clone()))
            .take(pool.current_num_threads())
            .collect();
        Ok(Self { pool, compile, programs, cancel: cancel.clone() })
    }

    pub fn count(&self) -> usize {
        self.programs.len()
    }
}

impl Executor for Threads {
    fn train_a_round(&mut self, course: &Course, trained: &mut Trained) -> Result<(), String> {
        self.pool.install(|| course.play_round(trained, self.compile, &self.cancel))
    }

    fn finish(&mut self) -> Result<Option<Programs>, String> {
        if !self.cancel.is_cancelled() {
            self.pool.install(|| {
                self.programs.par_iter_mut().with_max_len(1).try_for_each(|programs| programs.check_silence())
            })?;
        }
        Ok(Some(self.programs.swap_remove(0)))
    }

    fn execute(&mut self, batches: &[Batch], queue: &WorkQueue, tick: &mut dyn FnMut()) -> Result<(), String> {
        let compiled: Vec<Mutex<Option<CompiledArms>>> =
            batches.iter().take(MOST_KEPT).map(|_| Mutex::default()).collect();
        let compile = self.compile;
        let work = |programs: &mut Programs| -> Result<(), String> {
            while let Some(piece) = queue.take() {
                let batch = &batches[piece.batch];
                let compile_arms = || batch.arms.iter().map(|arm| compile(&arm.setup)).collect();
                let compiled_arms = compiled.get(piece.batch).map_or_else(compile_arms, |kept| {
                    let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                    let compiled_arms = kept.take().unwrap_or_else(compile_arms);
                    *kept = (!piece.is_last).then(|| compiled_arms.clone());
                    compiled_arms
                });
                let started = Instant::now();
                let tally =
                    play_piece(batch, &compiled_arms, piece.games.clone(), programs).inspect_err(|_| queue.close())?;
                queue.finish(&piece, tally, started.elapsed(), PIECE_TIME);
            }
            Ok(())
        };
        self.pool.in_place_scope(|scope| {
            let (done, results) = channel();
            for programs in &mut self.programs {
                let (done, work) = (done.clone(), &work);
                scope.spawn(move |_| drop(done.send(work(programs))));
            }
            drop(done);
            let mut result = Ok(());
            loop {
                match results.recv_timeout(TICK) {
                    Ok(worker) => result = result.and(worker),
                    Err(RecvTimeoutError::Timeout) => tick(),
                    Err(RecvTimeoutError::Disconnected) => return result,
                }
            }
        })
    }
}

/// The whole batch, on this thread.
pub(crate) fn play_batch(batch: &Batch, compile: Compiler) -> Result<Tally, String> {
    let compiled_arms: Vec<_> = batch.arms.iter().map(|arm| compile(&arm.setup)).collect();
    let programs = &mut Programs::default();
    play_piece(batch, &compiled_arms, batch.games.clone(), programs)
        .and_then(|tally| programs.check_silence().map(|()| tally))
}

fn play_piece(
    batch: &Batch,
    compiled_arms: &[Box<dyn CompiledGame>],
    games: Range<u64>,
    programs: &mut Programs,
) -> Result<Tally, String> {
    let mut tally = Tally::empty(batch.arms.len());
    let mut first_arm = Vec::with_capacity(if batch.arms.len() > 1 { (games.end - games.start) as usize } else { 0 });
    for (number, (arm, compiled)) in batch.arms.iter().zip(compiled_arms).enumerate() {
        let mut pair = number.checked_sub(1).map(|index| &mut tally.pairs[index]);
        compiled.play(
            ArmGames { batch, arm, games: games.clone() },
            programs,
            &mut tally.arms[number],
            &mut |index, record| match &mut pair {
                Some(pair) => pair.record(index, first_arm[(index - games.start) as usize], record),
                None if batch.arms.len() > 1 => first_arm.push(record),
                None => {}
            },
        )?;
    }
    Ok(tally)
}
