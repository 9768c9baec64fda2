//! Evaluates eight places for one card's figures at once, in a game of two players without text.
//!
//! A move is **quiet** if it ends away from enemies, terrain and a centre that someone would hold. The positions after
//! one card's quiet moves differ only in where its figures stand, so one of them serves as the model for all. The
//! results are those of `outlook` to the last bit, and a test holds them to that.

use arrayvec::ArrayVec;

use super::army::{Army, Clash, Column, Terms, Unit, at, knock_outs};
use super::evaluate::{moves_to_touch, siege};
use super::race::{NEVER, Race, moves_over};
use super::weights::Weights;
use crate::games::bits::Bits;
use crate::games::skirmish::cards::{Goal, Terrain};
use crate::games::skirmish::geometry::{
    DOUBT, Disc, EXACT_IN_FLOATS, Keepout, LANES, Lanes, Moves, Point, Points, TOUCH, greater, lesser,
};
use crate::games::skirmish::rules::{Skirmish, gap_of};
use crate::games::skirmish::state::{Figures, MAX_TERRAIN, Phase, SQUAD, State, TEAM, team_of};

/// Eight places for each figure of a card, by its place in the squad.
pub(super) type Places = [Points; SQUAD];

/// What a figure must end away from, for its move to be quiet.
pub(super) struct Hotspots(ArrayVec<Keepout, { TEAM + MAX_TERRAIN + 2 }>);

impl Hotspots {
    #[inline(always)]
    pub fn new(game: &Skirmish, state: &State, radius: i32) -> Self {
        let mut circles = ArrayVec::new();
        let mut add = |disc: Disc, gap: i32| {
            circles.push(Keepout::new(Point::CENTRE, disc.centre, disc.radius + radius + gap));
        };
        for enemy in state.enemies(state.active()).ones() {
            add(state.disc(enemy), TOUCH);
        }
        for piece in state.terrain.iter().filter(|piece| piece.kind != Terrain::Wall) {
            add(piece.disc(), TOUCH);
        }
        for seat in 0..2 {
            if let Goal::Hold { cards, .. } = game.team(state, seat).goal {
                add(Disc { centre: Point::CENTRE, radius: 0 }, gap_of(cards));
            }
        }
        Self(circles)
    }

    /// A bit for each place that is surely clear of them.
    #[inline(always)]
    pub fn clear(&self, places: &Points) -> u8 {
        let mut moves = Moves::new(Point::CENTRE, places);
        for &circle in &self.0 {
            moves.end_outside(circle);
        }
        moves.above(DOUBT)
    }
}

/// The race of the mover's seat in each lane. A runner's bit is its number within the team.
struct Races {
    turns: Lanes,
    runners: [u32; LANES],
}

/// What one moved figure adds to its army in each lane.
#[derive(Clone, Copy, Default)]
struct Moved {
    x: Lanes,
    y: Lanes,
    to_centre: Lanes,
    /// From the rival's base.
    distance: Lanes,
}

/// The position after one of the quiet moves, taken apart into what the others share with it and what they do not.
pub(super) struct Model<'a> {
    game: &'a Skirmish,
    weights: &'a Weights,
    seat: usize,
    movers: Figures,
    race: Race,
    own: Army,
    rival: Army,
    terms: Terms,
    /// The indices in its army of the figures whose fights differ from lane to lane, and the fights of the rest.
    varying: u16,
    fixed: Clash<f32>,
    /// For each of the varying figures, [`knock_outs`] against each enemy.
    odds: [[Column; 2]; TEAM],
    /// For each figure of the army: its distance from the centre, and from the rival's base.
    distances: [[f32; 2]; TEAM],
    /// Of the whole team, for a win by reaching that base.
    journeys: ArrayVec<(f32, u8), TEAM>,
}

impl Skirmish {
    #[inline]
    pub(super) fn has_quiet_moves(&self, state: &State) -> bool {
        (state.phase, self.rules.players) == (Phase::Turn, 2)
            && state.extras.is_none()
            && 2 * self.rules.table_radius <= EXACT_IN_FLOATS
    }
}

impl<'a> Model<'a> {
    #[inline(always)]
    pub fn new(game: &'a Skirmish, weights: &'a Weights, seat: usize) -> Self {
        Self {
            game,
            weights,
            seat,
            movers: 0,
            race: Race::default(),
            own: Army::default(),
            rival: Army::default(),
            terms: Terms { pursuit: weights.pursuit, starts_even_fights: seat == 1 },
            varying: 0,
            fixed: Clash::NONE,
            odds: Default::default(),
            distances: Default::default(),
            journeys: ArrayVec::new(),
        }
    }

    /// `after` is unfinished, and follows a quiet move of the `movers`.
    #[inline(always)]
    pub fn take(&mut self, after: &State, movers: Figures) {
        let (game, seat, races) = (self.game, self.seat, self.game.races(after, self.weights));
        (self.movers, self.race) = (movers, races[seat]);
        for (each, army) in [(seat, &mut self.own), (1 - seat, &mut self.rival)] {
            game.muster(after, each, &races[each], self.weights, army);
        }
        let (base, goal) = (game.rules.homes[1 - seat].base, game.team(after, seat).goal);
        let is_a_race_of_places = matches!(goal, Goal::Reach { .. } | Goal::Hold { .. } | Goal::Flags);
        self.varying = 0;
        for index in 0..self.own.count.min(TEAM) {
            let centre = after.disc(self.own.figures[index]).centre;
            self.distances[index] = [centre.distance(Point::CENTRE), base.distance(centre)];
            if is_a_race_of_places || movers >> self.own.figures[index] & 1 == 1 {
                self.varying |= 1 << index;
                let ([knocks_out, falls], totals) = (&mut self.odds[index], self.own.totals_of(index));
                for group in self.rival.groups() {
                    for lane in 0..LANES {
                        [knocks_out[group][lane], falls[group][lane]] =
                            knock_outs(totals, self.rival.totals_in(group, lane));
                    }
                }
            }
        }
        self.fixed = self.terms.confront(&self.own, ((1 << self.own.count) - 1) & !self.varying, &self.rival);
        if let Goal::Reach { cards, .. } = goal {
            let team = after.in_game & team_of(seat);
            self.journeys = game.journeys(after, team, gap_of(cards), |start| base.distance(start));
        }
    }

    /// The evaluation with the movers at each of these places. It leaves them anywhere in `after`.
    #[inline(always)]
    pub fn outlooks(&self, after: &mut State, places: &Places) -> Lanes {
        let (weights, base) = (self.weights, self.game.rules.homes[1 - self.seat].base);
        let mut moved = [Moved::default(); SQUAD];
        for member in self.movers.ones().map(|figure| usize::from(figure) % SQUAD) {
            let moved = &mut moved[member];
            for lane in 0..LANES {
                let place = places[member].at(lane);
                (moved.x[lane], moved.y[lane]) = (place.x as f32, place.y as f32);
                moved.to_centre[lane] = place.distance(Point::CENTRE);
                moved.distance[lane] = base.distance_in_floats(place);
            }
        }
        let races = self.races(after, places, &moved);
        let [mut now, mut setback, mut bounty] = [[0.0; LANES]; 3];
        for lane in 0..LANES {
            let stakes = weights.stakes(races.turns[lane], self.race.saving);
            (now[lane], setback[lane], bounty[lane]) = (stakes.now, stakes.setback, stakes.bounty);
        }
        let (count, loss) = (self.own.count as f32, weights.loss(self.own.count as f32));
        let (mut spread, mut to_base, mut clash) = ([0.0; LANES], [f32::INFINITY; LANES], self.fixed.in_each_lane());
        for index in 0..self.own.count.min(TEAM) {
            let (figure, unit) = (self.own.figures[index], self.own.unit(index, &self.own.worth));
            let [to_centre, distance] = self.distances[index];
            let unmoved = Moved { x: [unit.x; _], y: [unit.y; _], to_centre: [to_centre; _], distance: [distance; _] };
            let this = if self.movers >> figure & 1 == 1 { moved[usize::from(figure) % SQUAD] } else { unmoved };
            for lane in 0..LANES {
                spread[lane] += this.to_centre[lane] * unit.pace;
                to_base[lane] = lesser(to_base[lane], moves_to_touch(this.distance[lane], after.disc(figure)));
            }
            if self.varying >> index & 1 == 0 {
                continue;
            }
            let [is_hunter, is_intruder] =
                [self.race.hunters, self.rival.intruders].map(|set| f32::from(set >> figure & 1 == 1));
            let (runner, mut prize) = (1 << (usize::from(figure) % TEAM), [0.0; LANES]);
            for lane in 0..LANES {
                let is_runner = if races.runners[lane] & runner != 0 { 1.0 } else { 0.0 };
                prize[lane] = loss + setback[lane] * is_runner + self.rival.intruder_bounty * is_intruder;
            }
            for enemy in 0..self.rival.count.min(TEAM) {
                let (other, odds) = (self.rival.unit(enemy, &self.rival.worth), &self.odds[index]);
                let odds = [at(&odds[0], enemy), at(&odds[1], enemy)];
                let is_intruder = f32::from(self.race.intruders >> self.rival.figures[enemy] & 1 == 1);
                for lane in 0..LANES {
                    let (x, y, prize) = (this.x[lane], this.y[lane], prize[lane]);
                    let own = Unit { x, y, prize, bounty: bounty[lane] * is_hunter, ..unit };
                    let other = Unit { prize: other.prize + bounty[lane] * is_intruder, ..other };
                    clash.note(lane, self.terms.duel(own, other, odds));
                }
            }
        }
        let (off_table, peace) = (after.off_table(1 - self.seat).count_ones() as f32, self.game.rounds_of_peace(after));
        let mut outlooks = [0.0; LANES];
        for (lane, outlook) in outlooks.iter_mut().enumerate() {
            let standing =
                weights.standing(now[lane], count, greater(0.0, siege(off_table, to_base[lane])), spread[lane]);
            *outlook = weights.score(standing, clash.own_best[lane], false)
                - weights.score(self.rival.standing, clash.other_best[lane], true)
                - weights.restlessness(peace, clash.nearest[lane]);
        }
        outlooks
    }

    #[inline(always)]
    fn races(&self, after: &mut State, places: &Places, moved: &[Moved; SQUAD]) -> Races {
        let within_team = |figures: Figures| (figures >> (self.seat * TEAM)) as u32;
        let mut races = Races { turns: [self.race.turns; _], runners: [within_team(self.race.runners); _] };
        match self.game.team(after, self.seat).goal {
            Goal::Reach { figures, cards } => return self.races_to_base(after, moved, figures, gap_of(cards)),
            Goal::Hold { .. } | Goal::Flags => {
                for (lane, (turns, runners)) in races.turns.iter_mut().zip(&mut races.runners).enumerate() {
                    for figure in self.movers.ones() {
                        after.set_down(figure, places[usize::from(figure) % SQUAD].at(lane));
                    }
                    // A lane that is not quiet may be at the centre. Its result is not used.
                    let race = self.game.race(after, self.seat, self.weights);
                    (*turns, *runners) = (race.turns, within_team(race.runners));
                }
            }
            _ => {}
        }
        races
    }

    /// Takes the shortest journeys as `shortest` does, since the order that it leaves them in breaks ties.
    #[inline(always)]
    fn races_to_base(&self, after: &State, moved: &[Moved; SQUAD], needed: u16, gap: i32) -> Races {
        let mut journeys = ArrayVec::<Races, TEAM>::new();
        for &(moves, figure) in &self.journeys {
            let mut journey = Races { turns: [moves; _], runners: [1 << (usize::from(figure) % TEAM); _] };
            if self.movers >> figure & 1 == 1 {
                let (disc, distances) = (after.disc(figure), moved[usize::from(figure) % SQUAD].distance);
                for (turns, distance) in journey.turns.iter_mut().zip(distances) {
                    *turns = moves_over(distance - (disc.radius + gap) as f32, disc);
                }
            }
            journeys.push(journey);
        }
        let mut races = Races { turns: [1.0; _], runners: [0; _] };
        for _ in 0..needed {
            let mut best =
                Races { turns: [if journeys.is_empty() { NEVER } else { f32::INFINITY }; _], runners: [0; _] };
            for journey in &journeys {
                let is_shorter: [bool; LANES] = std::array::from_fn(|lane| journey.turns[lane] < best.turns[lane]);
                best.replace(is_shorter, journey);
            }
            if let Some(last) = journeys.pop() {
                for journey in &mut journeys {
                    journey.replace(std::array::from_fn(|lane| journey.runners[lane] == best.runners[lane]), &last);
                }
            }
            for lane in 0..LANES {
                races.turns[lane] += best.turns[lane];
                races.runners[lane] |= best.runners[lane];
            }
        }
        races
    }
}

impl Races {
    #[inline(always)]
    fn replace(&mut self, lanes: [bool; LANES], other: &Self) {
        for (lane, is_replaced) in lanes.into_iter().enumerate() {
            self.turns[lane] = std::hint::select_unpredictable(is_replaced, other.turns[lane], self.turns[lane]);
            self.runners[lane] = std::hint::select_unpredictable(is_replaced, other.runners[lane], self.runners[lane]);
        }
    }
}
