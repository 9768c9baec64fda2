//! Shares the games of an environment among threads.

use std::ops::Range;

use rayon::prelude::*;

use super::desk::Desk;
use super::interface::{Environment, Outputs, Sight};
use super::table::Table;
use super::venue::{Programme, Venue};
use crate::engine::{CancelToken, Seat};
use crate::games::{LabGame, Layout};
use crate::sim::networks::Networks;

/// Several, so that a thread whose bots have little to do can take another.
const SHARES_FOR_A_THREAD: usize = 4;
const NOT_DEALT: &str = "there is no game in progress: call reset first";

/// A game whose positions can pass between threads.
pub(crate) trait Portable: LabGame<State: Send + Sync, Event: Send + Sync, Action: Sync> {}
impl<G: LabGame<State: Send + Sync, Event: Send + Sync, Action: Sync>> Portable for G {}

/// The tables that one thread takes at a time.
struct Share<G: LabGame> {
    places: Range<usize>,
    tables: Vec<Table<G>>,
    networks: Networks,
}

struct Tables<G: LabGame> {
    venue: Venue<G>,
    shares: Vec<Share<G>>,
    /// Without one, the caller's thread does it all.
    pool: Option<rayon::ThreadPool>,
    is_dealt: bool,
}

pub(crate) fn open_environment<G: Portable>(programme: Programme) -> Result<Box<dyn Environment>, String> {
    let (games, threads) = (programme.games, programme.threads);
    let pool = (threads != 1 && games > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
    let pool = pool.transpose().map_err(|error| format!("cannot start {threads} threads: {error}"))?;
    let size = games.div_ceil(pool.as_ref().map_or(1, |pool| SHARES_FOR_A_THREAD * pool.current_num_threads()));
    let share = |first: usize| Share {
        places: first..games.min(first + size),
        tables: Vec::new(),
        networks: Networks::default(),
    };
    let shares = (0..games).step_by(size).map(share).collect();
    Ok(Box::new(Tables::<G> { venue: Venue::new(programme), shares, pool, is_dealt: false }))
}

/// Does every job, and gives the first one's error.
fn do_all<J: Send>(
    pool: Option<&rayon::ThreadPool>,
    mut jobs: impl Iterator<Item = J>,
    work: impl Fn(J) -> Result<(), String> + Sync + Send,
) -> Result<(), String> {
    let Some(pool) = pool else { return jobs.try_for_each(work) };
    let jobs: Vec<J> = jobs.collect();
    pool.install(|| jobs.into_par_iter().with_max_len(1).find_map_first(|job| work(job).err())).map_or(Ok(()), Err)
}

impl<G: Portable> Tables<G> {
    /// Calls `work` for each place, and then writes what its table shows. If that fails, the games are lost.
    fn advance(
        &mut self,
        mut out: Outputs,
        cancel: &CancelToken,
        work: impl Fn(&mut Desk<G>, &mut Vec<Table<G>>, [usize; 2], &mut Outputs) -> Result<(), String> + Sync + Send,
    ) -> Result<(), String> {
        let [actions, observation] = self.layouts().map(|layout| layout.size);
        let (venue, widths) = (&self.venue, [observation, actions, self.venue.seats()]);
        out.rewards.fill(0.0);
        out.terminated.fill(false);
        out.truncated.fill(false);
        let jobs = self.shares.iter_mut().map(|share| {
            let rows = out.split_off(share.places.len(), widths);
            (share, rows)
        });
        let done = do_all(self.pool.as_ref(), jobs, |(Share { places, tables, networks }, mut rows)| {
            let desk = &mut Desk::new(venue, networks, cancel);
            for (index, place) in places.clone().enumerate() {
                let row = &mut rows.split_off(1, widths);
                work(desk, tables, [index, place], row)?;
                tables[index].write(venue, row);
            }
            Ok(())
        });
        self.is_dealt = done.is_ok();
        done
    }

    fn check_dealt(&self) -> Result<(), String> {
        if self.is_dealt { Ok(()) } else { Err(NOT_DEALT.into()) }
    }

    fn find(&self, game: usize, seat: usize) -> Result<(&Table<G>, Seat), String> {
        self.check_dealt()?;
        let share = self.shares.iter().find(|share| share.places.contains(&game));
        let share = share.ok_or_else(|| format!("there is no game {game}"))?;
        let seat = Some(seat).filter(|&seat| seat < self.seats()).ok_or_else(|| format!("there is no seat {seat}"))?;
        Ok((&share.tables[game - share.places.start], Seat::new(seat)))
    }
}

impl<G: Portable> Environment for Tables<G> {
    fn layouts(&self) -> [&Layout; 2] {
        let encoder = &self.venue.matchup(0).encoder;
        [encoder.actions(), encoder.observation()]
    }

    fn seats(&self) -> usize {
        self.venue.seats()
    }

    fn is_slow(&self) -> bool {
        self.venue.programme.opponent.as_ref().is_some_and(|bot| bot.is_slow())
    }

    fn reset(&mut self, seed: Option<u64>, out: Outputs, cancel: &CancelToken) -> Result<(), String> {
        if let Some(seed) = seed {
            self.venue.seed = seed;
            self.shares.iter_mut().for_each(|share| share.tables.clear());
        }
        self.advance(out, cancel, |desk, tables, [index, place], _| {
            match tables.get_mut(index) {
                Some(table) => *table = Table::deal(desk, place, table.round + 1)?,
                None => tables.push(Table::deal(desk, place, 0)?),
            }
            Ok(())
        })
    }

    fn step(&mut self, actions: &[i64], out: Outputs, cancel: &CancelToken) -> Result<(), String> {
        self.check_dealt()?;
        if actions.len() != self.venue.programme.games {
            return Err(format!("there are {} actions for {} games", actions.len(), self.venue.programme.games));
        }
        do_all(self.pool.as_ref(), self.shares.iter_mut(), |share| {
            let mut pairs = share.tables.iter_mut().zip(&actions[share.places.clone()]);
            pairs.try_for_each(|(table, &action)| table.choose(action))
        })?;
        self.advance(out, cancel, |desk, tables, [index, _], row| tables[index].step(desk, row))
    }

    fn sample(&mut self, actions: &mut [i64]) -> Result<(), String> {
        self.check_dealt()?;
        let jobs = actions.chunks_mut(self.shares[0].places.len()).zip(&mut self.shares);
        do_all(self.pool.as_ref(), jobs, |(actions, share)| {
            actions.iter_mut().zip(&mut share.tables).for_each(|(action, table)| *action = table.sample());
            Ok(())
        })
    }

    fn observe(&self, game: usize, seat: usize) -> Result<(Vec<i16>, Vec<i8>), String> {
        let ((table, seat), [actions, observation]) = (self.find(game, seat)?, self.layouts());
        let (mut observation, mut mask) = (vec![0; observation.size], vec![0; actions.size]);
        table.observe(&self.venue, seat, &mut observation, &mut mask);
        Ok((observation, mask))
    }

    fn sight(&self, game: usize, seat: usize) -> Result<Sight, String> {
        self.find(game, seat).map(|(table, seat)| table.sight(&self.venue, seat))
    }
}
