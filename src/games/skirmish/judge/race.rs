//! How far each player is from their base's win, as the bots estimate it.

use arrayvec::ArrayVec;

use super::weights::Weights;
use crate::engine::MAX_SEATS;
use crate::games::bits::{Bits, bit};
use crate::games::skirmish::cards::{CARDS, Goal};
use crate::games::skirmish::geometry::{Disc, Point, TOUCH};
use crate::games::skirmish::rules::{Skirmish, at_centre, gap_of};
use crate::games::skirmish::state::{Figures, State, TEAM, leader, seat_of, squad_of, team_of};

/// As good as never.
pub(super) const NEVER: f32 = 100.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct Race {
    /// The player's own turns, roughly.
    pub turns: f32,
    /// The figures whose loss would set the player back.
    pub runners: Figures,
    /// The player's figures that would save `saving` turns by winning a fight.
    pub hunters: Figures,
    /// Enemy figures whose loss would save as much.
    pub intruders: Figures,
    pub saving: f32,
}

/// The moves that close a gap: halfway between the whole number and the fraction, so that getting nearer always counts.
#[inline(always)]
pub(crate) fn moves_over(gap: f32, figure: Disc) -> f32 {
    let moves = gap / figure.stride() as f32;
    // Adding 2²³ rounds it, in a way that vector instructions have on every processor.
    let nearest = moves + (1 << 23) as f32 - (1 << 23) as f32;
    let whole = nearest + if nearest > moves { 0.0 } else { 1.0 };
    if gap > 0.0 { 0.5 * (moves + whole) } else { 0.0 }
}

impl Skirmish {
    /// The moves that each of a seat's figures needs to come within `gap` of something. One that is out starts at home.
    #[inline(always)]
    pub(super) fn journeys(
        &self,
        state: &State,
        figures: Figures,
        gap: i32,
        distance: impl Fn(Point) -> f32,
    ) -> ArrayVec<(f32, u8), TEAM> {
        let journey = |figure: u8| {
            let (disc, is_out) = (state.disc(figure), state.on_table >> figure & 1 == 0);
            let start = if is_out { self.rules.homes[seat_of(figure)].base.centre } else { disc.centre };
            (f32::from(is_out) + moves_over(distance(start) - (disc.radius + gap) as f32, disc), figure)
        };
        let mut journeys = ArrayVec::new();
        for figure in figures.ones() {
            journeys.push(journey(figure));
        }
        journeys
    }

    /// By seat.
    #[inline]
    pub(super) fn races(&self, state: &State, weights: &Weights) -> [Race; MAX_SEATS] {
        let mut races = [Race::default(); MAX_SEATS];
        for seat in state.playing.ones().map(usize::from) {
            races[seat % MAX_SEATS] = self.race(state, seat, weights);
        }
        races
    }

    #[inline]
    pub(crate) fn race(&self, state: &State, seat: usize, weights: &Weights) -> Race {
        let (record, team) = (&state.records[seat], state.in_game & team_of(seat));
        let hunt = |left: u16, hunters: Figures| Race {
            turns: weights.fight_turns * f32::from(left),
            hunters,
            saving: weights.fight_turns,
            ..Race::default()
        };
        let squads = (0..CARDS as u8).map(|card| (card, squad_of(leader(seat, card))));
        match self.team(state, seat).goal {
            Goal::Nothing => Race { turns: NEVER, ..Race::default() },
            Goal::Text => self.race_by_text(state, seat, weights),
            Goal::KnockOut(count) => hunt(count.saturating_sub(record.knock_outs), team),
            Goal::WinWithEach => {
                let waiting = squads.filter(|(card, _)| record.winners >> card & 1 == 0);
                let (left, hunters) = waiting.fold((0, 0), |(left, hunters), (_, squad)| (left + 1, hunters | squad));
                hunt(left, hunters)
            }
            Goal::Redeploy(count) => {
                let left = count.saturating_sub(record.redeployments);
                let ready = squads.filter(|(_, squad)| state.off_table(seat) & squad != 0).count() as u16;
                Race {
                    turns: f32::from(left) + weights.fight_turns * f32::from(left.saturating_sub(ready)),
                    ..Race::default()
                }
            }
            Goal::Survive(turns) => {
                Race { turns: f32::from((turns + 1).saturating_sub(record.turns)), ..Race::default() }
            }
            Goal::Reach { figures, cards } => {
                let to_base = |rival: usize| {
                    let base = self.rules.homes[rival].base;
                    let mut journeys = self.journeys(state, team, gap_of(cards), |start| base.distance(start));
                    (0..figures)
                        .fold(Race { turns: 1.0, ..Race::default() }, |race, _| race.and(shortest(&mut journeys)))
                };
                state.rivals(seat).map(to_base).min_by(|a, b| a.turns.total_cmp(&b.turns)).unwrap_or_default()
            }
            Goal::Hold { turns, cards } => {
                let (there, own) = (at_centre(state, cards), state.own(seat));
                let (intruders, holds) = (there & !own, there & own != 0 && there & !own == 0);
                let left = f32::from(turns.saturating_sub(if holds { record.streak } else { 0 }));
                let turns = left + weights.fight_turns * intruders.count_ones() as f32;
                let race = Race { turns, intruders, saving: weights.fight_turns, ..Race::default() };
                race.and(shortest(
                    &mut self.journeys(state, team, gap_of(cards), |start| start.distance(Point::CENTRE)),
                ))
            }
            Goal::Flags => {
                let start =
                    Race { turns: if state.flags(seat).next().is_some() { 0.0 } else { NEVER }, ..Race::default() };
                state.flags(seat).fold(start, |race, flag| {
                    let distance = |start: Point| start.distance(flag.centre);
                    race.and(shortest(&mut self.journeys(state, team & !race.runners, flag.radius + TOUCH, distance)))
                })
            }
        }
    }
}

impl Race {
    #[inline]
    pub(super) fn and(self, journey: Option<(f32, u8)>) -> Self {
        let (moves, runner) = journey.map_or((NEVER, 0), |(moves, figure)| (moves, bit::<u64>(figure)));
        Self { turns: self.turns + moves, runners: self.runners | runner, ..self }
    }
}

#[inline]
pub(super) fn shortest(journeys: &mut ArrayVec<(f32, u8), TEAM>) -> Option<(f32, u8)> {
    let best =
        (0..journeys.len()).reduce(|best, next| if journeys[next].0 < journeys[best].0 { next } else { best })?;
    Some(journeys.swap_remove(best))
}
