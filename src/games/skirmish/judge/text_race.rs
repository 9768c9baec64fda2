//! How far a player is from a way to win that is not one of the basic ones, worked out from its parts.

use arrayvec::ArrayVec;

use super::race::{NEVER, Race, shortest};
use super::weights::Weights;
use crate::games::bits::Bits;
use crate::games::skirmish::cards::{Ability, Amount, BASE_CARD, Condition, Effect, Ground, Group, Halves, Happening};
use crate::games::skirmish::cards::{Place, Relation, Side, Start, Test, Tracker, Who};
use crate::games::skirmish::geometry::{Point, TERRAIN_RADIUS};
use crate::games::skirmish::rules::{Scene, Skirmish, gap_in_halves, is_meant};
use crate::games::skirmish::state::{Context, Figures, Holder, MAX_TERRAIN, NO_FIGURE, Piece, State, team_of};

/// For a part that does not hold, and that nothing is known to bring nearer.
const SOME_TURNS: f32 = 4.0;
/// Counters that are earned for having counters are followed no deeper than this.
const DEEPEST: u8 = 3;

#[derive(Clone, Copy)]
struct Estimate<'a> {
    scene: Scene<'a>,
    context: Context,
    weights: &'a Weights,
    depth: u8,
}

fn wait(turns: f32) -> Race {
    Race { turns, ..Race::default() }
}

fn sum(a: Race, b: Race) -> Race {
    Race {
        turns: a.turns + b.turns,
        runners: a.runners | b.runners,
        hunters: a.hunters | b.hunters,
        intruders: a.intruders | b.intruders,
        saving: a.saving.max(b.saving),
    }
}

fn quickest(races: impl Iterator<Item = Race>) -> Race {
    races.min_by(|a, b| a.turns.total_cmp(&b.turns)).unwrap_or(wait(NEVER))
}

impl Skirmish {
    #[inline(never)]
    pub(super) fn race_by_text(&self, state: &State, seat: usize, weights: &Weights) -> Race {
        let Some(scene) = self.scene(state) else { return wait(NEVER) };
        let context = Context::of(Holder { seat: seat as u8, card: BASE_CARD }, NO_FIGURE);
        let estimate = Estimate { scene, context, weights, depth: 0 };
        quickest(self.text(state, context.holder).wins().map(|win| estimate.condition(win)))
    }
}

impl Estimate<'_> {
    fn team(&self) -> Figures {
        self.scene.state.in_game & team_of(self.context.seat())
    }

    fn hunt(&self, fights: f32) -> Race {
        Race { hunters: self.team(), saving: self.weights.fight_turns, ..wait(self.weights.fight_turns * fights) }
    }

    fn condition(&self, condition: &Condition) -> Race {
        match condition {
            Condition::All(all) => all.iter().map(|part| self.condition(part)).fold(wait(0.0), sum),
            Condition::Any(any) => quickest(any.iter().map(|part| self.condition(part))),
            Condition::At(_) => wait(1.0),
            Condition::EveryPiece(ground, halves) => self.pieces(*ground, *halves, usize::MAX),
            Condition::EveryVisited(index) => self.tracked(*index, f32::from(u8::MAX)),
            Condition::Compare(amount, Relation::AtLeast, Amount::Fixed(goal)) => self.rise(amount, *goal),
            _ if self.scene.holds(condition, &self.context) => wait(0.0),
            Condition::Compare(Amount::Count(group), Relation::AtMost | Relation::Exactly, Amount::Fixed(most))
                if group.who == Who::All(Side::Enemy) =>
            {
                let intruders = self.scene.members(group, &self.context);
                let fights = intruders.count_ones().abs_diff(most.unsigned_abs().into()) as f32;
                Race { intruders, hunters: 0, ..self.hunt(fights) }
            }
            Condition::Compare(amount, Relation::More | Relation::Exactly, other) => {
                self.rise(amount, self.scene.amount(other, &self.context).saturating_add(1))
            }
            _ => wait(SOME_TURNS),
        }
    }

    /// Until the amount is at least `goal`.
    fn rise(&self, amount: &Amount, goal: i16) -> Race {
        let left = f32::from(goal.saturating_sub(self.scene.amount(amount, &self.context)).max(0));
        match amount {
            Amount::Count(group) | Amount::Cards(group) if group.who == Who::All(Side::Friendly) => {
                self.gather(group, goal, left)
            }
            Amount::Crowd(halves) => {
                self.journeys(self.team(), &Place::Figures(Box::new(Who::All(Side::Enemy).group())), *halves, goal)
            }
            Amount::Pieces(ground, _, halves) => self.pieces(*ground, *halves, goal.unsigned_abs().into()),
            _ if left == 0.0 => wait(0.0),
            Amount::Turns => wait(left),
            Amount::Tally(index) if self.depth < DEEPEST => {
                Self { depth: self.depth + 1, ..*self }.tracked(*index, left)
            }
            _ => self.hunt(left),
        }
    }

    fn tracked(&self, index: u8, left: f32) -> Race {
        let text = self.scene.game.text(self.scene.state, self.context.holder);
        match &text.trackers[usize::from(index)] {
            Tracker::Deeds(..) => self.hunt(left),
            Tracker::Visits(ground) => self.tour(*ground, left as usize),
            Tracker::Turns { condition, .. } => sum(wait(left), self.condition(condition)),
            Tracker::Trips([there, back]) => {
                let carriers = self.scene.extras.carriers[usize::from(index)] & self.team();
                let way_back =
                    self.scene.game.rules.homes[0].base.centre.distance(Point::CENTRE) / gap_in_halves(1) as f32;
                let (rest, next) = match carriers {
                    0 => (2.0 * left - 1.0, self.journeys(self.team(), &there.0, there.1, 1)),
                    _ => (2.0 * left - 2.0, self.journeys(carriers, &back.0, back.1, 1)),
                };
                sum(wait(rest * way_back), next)
            }
            Tracker::Counters(_) => quickest(text.abilities.iter().filter_map(|ability| {
                let Ability::Script(script) = ability else { return None };
                let earns = |effect: &Effect| effect.earns(index);
                let sentence = script.sentences.iter().find(|sentence| sentence.effects.iter().any(earns))?;
                let pace = match &script.start {
                    Start::On(trigger)
                        if trigger.subject.who == Who::All(Side::Friendly) && trigger.happening == Happening::Falls =>
                    {
                        wait(self.weights.fight_turns * left)
                    }
                    Start::On(trigger) if !matches!(trigger.happening, Happening::Turn(_) | Happening::Moves) => {
                        self.hunt(left)
                    }
                    _ => wait(left),
                };
                let each = sentence.effects.iter().find_map(|effect| match effect {
                    Effect::CountEach(_, amount) => Some(self.rise(amount, 1)),
                    _ => None,
                });
                Some(sum(
                    sum(pace, each.unwrap_or(wait(0.0))),
                    sentence.condition.as_ref().map_or(wait(0.0), |gate| self.condition(gate)),
                ))
            })),
        }
    }

    fn gather(&self, group: &Group, goal: i16, left: f32) -> Race {
        match group.tests.iter().find(|test| matches!(test, Test::Near(..))) {
            Some(Test::Near(place, halves)) => self.journeys(self.team(), place, *halves, goal),
            _ if group.is_out() => wait(self.weights.fight_turns * left),
            _ => wait(left),
        }
    }

    /// From a point to the nearest part of a place.
    fn distance(&self, from: Point, place: &Place) -> f32 {
        let (state, homes) = (self.scene.state, &self.scene.game.rules.homes);
        let nearest =
            |distances: &mut dyn Iterator<Item = f32>| distances.fold(NEVER * gap_in_halves(2) as f32, f32::min);
        match place {
            Place::Centre => from.distance(Point::CENTRE),
            Place::Base(Side::Friendly) => homes[self.context.seat()].base.distance(from),
            Place::Base(_) => {
                nearest(&mut state.rivals(self.context.seat()).map(|rival| homes[rival].base.distance(from)))
            }
            Place::Terrain(ground) => nearest(
                &mut self.scene.pieces(*ground, self.context).map(|it| from.distance(it.centre) - it.radius as f32),
            ),
            Place::Figures(group) => {
                let discs = self.scene.members(group, &self.context).ones().map(|figure| state.disc(figure));
                nearest(&mut discs.filter(|it| it.centre != from).map(|it| from.distance(it.centre) - it.radius as f32))
            }
        }
    }

    fn journeys(&self, figures: Figures, place: &Place, halves: Halves, count: i16) -> Race {
        let Scene { game, state, .. } = self.scene;
        let mut journeys = game.journeys(state, figures, gap_in_halves(halves), |start| self.distance(start, place));
        (0..count.min(10)).fold(wait(0.0), |race, _| race.and(shortest(&mut journeys)))
    }

    /// Sends the nearest figure to each of so many pieces that have had no visit.
    fn tour(&self, ground: Ground, count: usize) -> Race {
        let Scene { game, state, .. } = self.scene;
        let is_open =
            |piece: &&Piece| is_meant(ground, piece, &self.context) && piece.visitors >> self.context.seat() & 1 == 0;
        let journey = |piece: &Piece| {
            let gap = TERRAIN_RADIUS + gap_in_halves(0);
            sum(
                wait(1.0),
                wait(0.0)
                    .and(shortest(&mut game.journeys(state, self.team(), gap, |start| start.distance(piece.centre)))),
            )
        };
        let mut journeys: ArrayVec<Race, MAX_TERRAIN> = state.terrain.iter().filter(is_open).map(journey).collect();
        journeys.sort_unstable_by(|a, b| a.turns.total_cmp(&b.turns));
        journeys.into_iter().take(count).fold(wait(0.0), sum)
    }

    /// Sends a different figure to each of so many pieces, the nearest first.
    fn pieces(&self, ground: Ground, halves: Halves, count: usize) -> Race {
        let Scene { game, state, .. } = self.scene;
        let (mut race, mut taken) = (wait(0.0), 0_u64);
        let all = self.scene.pieces(ground, self.context).count();
        for _ in 0..count.min(all) {
            let open = self.scene.pieces(ground, self.context).enumerate().filter(|(index, _)| taken >> index & 1 == 0);
            let journeys = open.map(|(index, piece)| {
                let gap = TERRAIN_RADIUS + gap_in_halves(halves);
                let mut all =
                    game.journeys(state, self.team() & !race.runners, gap, |start| start.distance(piece.centre));
                (index, race.and(shortest(&mut all)))
            });
            let Some((index, next)) = journeys.min_by(|a, b| a.1.turns.total_cmp(&b.1.turns)) else { break };
            (race, taken) = (next, taken | 1 << index);
        }
        if all == 0 { wait(NEVER) } else { race }
    }
}
