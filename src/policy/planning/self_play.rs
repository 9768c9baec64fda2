//! Plays a game between planners, and notes what each position turned out to be worth.

use super::falls::Falls;
use super::judge::{Judge, Stance, worth_of_outcome};
use super::lessons::Lessons;
use super::lookahead::{Outlook, imagine};
use super::planner::{Candidate, Planner};
use crate::engine::{BotRng, Deal, Evaluate, MAX_SEATS, Seat, Status};

/// A long game teaches no more than a short one, and would crowd the others out.
const MOST_SAMPLES: usize = 400;
/// An effect can loop.
const MOST_ANSWERS: usize = 12;

/// Positions that seats left behind them.
#[derive(Default)]
pub(crate) struct Samples {
    /// The inputs that are not 0, each with its place.
    pub(super) inputs: Vec<(u16, i16)>,
    pub(super) positions: Vec<Sample>,
}

#[derive(Clone)]
pub(super) struct Position {
    pub inputs: std::ops::Range<usize>,
    /// The game's own.
    pub estimate: f32,
}

pub(super) struct Sample {
    pub position: Position,
    pub target: f32,
    /// Where the other action would have led, if a coin chose between two.
    pub forgone: Option<Position>,
}

/// One action of one seat.
struct Move {
    seat: Seat,
    /// The worth of its best action, before any dice.
    hoped: f64,
    /// The sample of where it led, with that position's worth, once all that the action asks has been answered.
    reached: Option<(usize, f64)>,
    forgone: Option<Position>,
}

/// The targets are those of TD(λ). Where an action or its dice fell short of the best that was to be had, or beyond it,
/// the difference is given back, so that neither exploring nor luck blurs them.
pub(crate) fn self_play<G: Evaluate>(
    planner: &mut Planner<G>,
    game: &G,
    setup: &G::Setup,
    deal: Deal,
    lessons: Lessons,
    samples: &mut Samples,
) {
    let Lessons { lambda, exploring, reach, .. } = lessons;
    let mut rngs: [BotRng; MAX_SEATS] = std::array::from_fn(|seat| deal.bot_rng(Seat::new(seat)));
    let (mut dice, mut legal, mut moves) = (deal.dice(), Vec::new(), Vec::<Move>::new());
    let (mut state, first_sample) = (game.start(setup, &mut dice, &mut ()), samples.positions.len());
    let outcome = loop {
        let seat = match game.status(&state) {
            Status::Decide(_) if game.is_stuck(&state) => break None,
            Status::Decide(seat) => seat,
            Status::Over(outcome) => break Some(outcome),
        };
        let (rng, view, is_follow_up) = (&mut rngs[seat.index()], game.view(&state, seat), game.is_follow_up(&state));
        legal.clear();
        game.actions(&state, &mut legal);
        let imagined = game.sample(&view, rng);
        let (action, hoped, forgone) = match planner.consider(game, &view, &imagined, &legal, rng) {
            Ok(outlook) => {
                let best = planner.pick(game, &imagined, &legal, outlook);
                let explores = !is_follow_up && rng.pick(exploring) == 0;
                match explores.then(|| challenger(&planner.candidates, best, reach, rng)).flatten() {
                    Some(other) => {
                        let [taken, left] = if rng.pick(2) == 0 { [best.action, other] } else { [other, best.action] };
                        (taken, best.worth, position_after(planner, game, imagined, left, outlook, samples))
                    }
                    None => (best.action, best.worth, None),
                }
            }
            Err(win) => (win, 1.0, None),
        };
        drop(view);
        moves.extend((!is_follow_up).then_some(Move { seat, hoped, reached: None, forgone }));
        if Some(action) == game.end_of_turn() {
            note(planner, game, &state, Stance::AtRest, &mut moves, samples);
        }
        game.apply(&mut state, action, &mut dice, &mut ());
        if matches!(game.status(&state), Status::Decide(_)) && !game.is_follow_up(&state) {
            note(planner, game, &state, Stance::Acting, &mut moves, samples);
        }
    };
    let mut returns: [Option<f64>; MAX_SEATS] =
        std::array::from_fn(|seat| outcome.map(|outcome| worth_of_outcome(game, outcome, Seat::new(seat))));
    for Move { seat, hoped, reached, .. } in moves.into_iter().rev() {
        let later = &mut returns[seat.index()];
        let surprise = reached.map_or(0.0, |(sample, worth)| {
            samples.positions[sample].target = later.unwrap_or(worth) as f32;
            later.unwrap_or(worth) - worth
        });
        *later = Some(hoped + lambda * surprise);
    }
    let count = samples.positions.len() - first_sample;
    if count > MOST_SAMPLES {
        for place in 0..MOST_SAMPLES {
            samples.positions.swap(first_sample + place, first_sample + place * count / MOST_SAMPLES);
        }
        samples.positions.truncate(first_sample + MOST_SAMPLES);
    }
}

/// Takes the state as where the last move led, unless that has been noted.
fn note<G: Evaluate>(
    planner: &mut Planner<G>,
    game: &G,
    state: &G::State,
    stance: Stance,
    moves: &mut [Move],
    samples: &mut Samples,
) {
    let Some(last) = moves.last_mut().filter(|last| last.reached.is_none()) else { return };
    let judge = &mut planner.lookahead.judge;
    last.reached = Some((samples.positions.len(), judge.worth(game, state, last.seat, stance)));
    let position = last_judged(judge, samples);
    samples.positions.push(Sample { position, target: 0.0, forgone: last.forgone.take() });
}

fn last_judged<G: Evaluate>(judge: &Judge<G>, samples: &mut Samples) -> Position {
    let first = samples.inputs.len();
    samples.inputs.extend((0..).zip(judge.inputs.iter().copied()).filter(|&(_, input)| input != 0));
    Position { inputs: first..samples.inputs.len(), estimate: judge.estimate }
}

/// Another action than the best: the likelier, the nearer its worth is to the best's.
fn challenger<A: Copy + Eq>(
    candidates: &[Candidate<A>],
    best: Candidate<A>,
    reach: f64,
    rng: &mut BotRng,
) -> Option<A> {
    let weight = |other: &Candidate<A>| {
        let shortfall = 1.0 + (best.worth - other.worth).abs() / reach;
        if other.worth == best.worth { 0 } else { (1e4 / (shortfall * shortfall)) as usize }
    };
    let mut left = rng.pick(candidates.iter().map(weight).sum::<usize>().max(2_500));
    let is_picked = |other: &&Candidate<A>| left.checked_sub(weight(other)).inspect(|rest| left = *rest).is_none();
    candidates.iter().find(is_picked).map(|other| other.action)
}

/// Under one fall of the dice. `None` if the game ends.
fn position_after<G: Evaluate>(
    planner: &mut Planner<G>,
    game: &G,
    mut state: G::State,
    mut action: G::Action,
    outlook: Outlook,
    samples: &mut Samples,
) -> Option<Position> {
    let (is_at_rest, mut falls, mut legal) = (Some(action) == game.end_of_turn(), Falls::one(outlook.seed), Vec::new());
    for _ in 0..if is_at_rest { 0 } else { MOST_ANSWERS } {
        imagine(game, &mut state, action, &mut falls);
        let Status::Decide(seat) = game.status(&state) else { return None };
        if !game.is_follow_up(&state) {
            break;
        }
        legal.clear();
        game.actions(&state, &mut legal);
        planner.rank(game, &state, &legal, Outlook { seat, ..outlook });
        action = planner.candidates[0].action;
    }
    planner.lookahead.judge.worth(game, &state, outlook.seat, if is_at_rest { Stance::AtRest } else { Stance::Acting });
    Some(last_judged(&planner.lookahead.judge, samples))
}
