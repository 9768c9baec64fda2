//! Holds the engine to the reference interpreter on generated teams: every decision, number and event.

use super::generator::game;
use super::reference::{Answer, Question, World};
use crate::engine::{BotRng, Deal, Game, Seat, Seating, Status};
use crate::games::bits::Bits;
use crate::games::lab_game::LabGame;
use crate::games::skirmish::cards::{Goal, Trait};
use crate::games::skirmish::judge::Weights;
use crate::games::skirmish::rules::{Skirmish, movers};
use crate::games::skirmish::state::{Action, Aim, Event, Happening, Phase, State, leader};
use crate::games::tests::assert_none;
use crate::policy::Greedy;
use crate::sim::conformance;

fn answer(game: &Skirmish, state: &State, action: Action) -> Answer {
    let arrival = |card, site| Some((leader(state.active(), card), game.arrival(state, card, site)?));
    let moved = game.witness(state, action).map(|witness| (witness.leader, witness.to));
    (action, if let Action::Redeploy { card, site } = action { arrival(card, site) } else { moved })
}

/// Whether the engine asks the same. A figure that may move can still be hemmed in, and a base can be full.
fn asks(game: &Skirmish, state: &State, legal: &[Action], question: &Question) -> bool {
    let is_allowed = |action: &Action| match *action {
        Action::Move { figure, .. } => question.movers.contains(&figure),
        Action::Redeploy { card, site } => site >= 12 || question.reserves.contains(&card),
        Action::March { .. } | Action::Gang { .. } => answer(game, state, *action)
            .1
            .is_some_and(|(leader, to)| movers(leader, &to).all(|(it, _)| question.movers.contains(&it))),
        other => question.others.contains(&other) || (other == Action::Pass && state.phase == Phase::Turn),
    };
    let may_stay =
        |&it: &u8| game.text_allows(state, it, state.disc(it).centre) || game.has_trait(state, it, Trait::Held);
    let fighters = state.on_table.ones().map(|figure| game.fighter(state, figure)).map(|it| (it.combat, it.draws));
    state.active() == question.seat
        && legal.iter().all(is_allowed)
        && question.others.iter().all(|action| legal.contains(action))
        && question.movers.iter().all(may_stay)
        && fighters.eq(question.fighters.iter().copied())
}

/// Half of the time, one that leads to a fight or uses text.
fn pick(legal: &[Action], rng: &mut BotRng) -> Action {
    let is_lively = |action: &&Action| !matches!(action, Action::Move { aim, .. } if !matches!(aim, Aim::Engage { .. } | Aim::Centre));
    let lively: Vec<Action> = legal.iter().filter(is_lively).copied().collect();
    let among = if lively.is_empty() || rng.pick(2) == 0 { legal } else { &lively };
    among[rng.pick(among.len())]
}

/// Plays one game in both. Only the engine has limits, so a game that reaches one is compared that far.
fn compare(game: &Skirmish, deal: Deal) -> Result<(), String> {
    let (mut dice, mut rng, mut log, mut legal) =
        (deal.dice(), deal.bot_rng(Seat::new(0)), Vec::<Event>::new(), Vec::new());
    let mut plain = game.clone();
    plain.teams.iter_mut().for_each(|team| team.goal = Goal::Nothing);
    let (seating, mut own_dice, mut events) = (Seating::new(&[0, 1, 0, 1]), deal.dice(), Vec::new());
    let mut state = game.start(&seating, &mut dice, &mut log);
    let mut table = plain.start(&seating, &mut own_dice, &mut events);
    table.extras = None;
    while state.turn == 0 {
        let action = game.random_action(&state, &mut rng, &mut legal);
        game.apply(&mut state, action, &mut dice, &mut log);
        plain.apply(&mut table, action, &mut own_dice, &mut events);
    }
    let (mut fault, mut compared) = (None, 0);
    let mut decide = |question: Question, events: &[Event]| {
        state.outcome.is_none().then_some(())?;
        legal.clear();
        game.actions(&state, &mut legal);
        // What was the same before is the same still.
        let known = std::mem::replace(&mut compared, log.len());
        if log.get(known..) != events.get(known..) || !asks(game, &state, &legal, &question) {
            let others = legal.iter().filter(|action| !matches!(action, Action::Move { .. }));
            fault = Some(format!(
                "{question:?}\nagainst seat {} with {:?}",
                state.active,
                others.take(9).collect::<Vec<_>>()
            ));
            return None;
        }
        let chosen = answer(game, &state, pick(&legal, &mut rng));
        game.apply(&mut state, chosen.0, &mut dice, &mut log);
        Some(chosen)
    };
    let mut world =
        World { game: &plain, table, notes: Default::default(), dice: own_dice, events, decide: &mut decide };
    world.play();
    let (events, outcome) = (world.events, world.table.outcome);
    let same = log.iter().zip(&events).take_while(|(a, b)| a == b).count();
    let is_cut_off = log.get(same) == Some(&Event(Happening::GaveUp));
    if fault.is_none() && (is_cut_off || (log == events && outcome.map(Status::Over) == Some(game.status(&state)))) {
        return Ok(());
    }
    let players = ["P0", "P1", "P2"].map(String::from);
    let said = |events: &[Event]| {
        events.iter().take(6).filter_map(|&event| game.narrate(&state, event, &players)).collect::<Vec<_>>().join(" ")
    };
    Err(format!(
        "after: {}\nengine: {}\nreference: {}\n{fault:?}",
        said(&log[same.saturating_sub(6)..same]),
        said(&log[same..]),
        said(&events[same..])
    ))
}

fn agree_on(sets: std::ops::Range<u64>, games_for_a_set: u64) {
    assert_none(sets.filter_map(|seed| {
        let (game, set) = game(seed);
        let fault = (0..games_for_a_set).find_map(|index| compare(&game, Deal::new(seed, index)).err())?;
        Some(format!("set {seed}: {fault}\n{set}"))
    }));
}

#[test]
fn the_engine_agrees_with_the_reference() {
    agree_on(0..80, 5);
}

#[test]
#[ignore = "it takes minutes"]
fn the_engine_agrees_with_the_reference_on_100_000_games() {
    std::thread::scope(|scope| {
        [0, 2_000].map(|first| scope.spawn(move || agree_on(first..first + 2_000, 25))).map(|half| half.join().unwrap())
    });
}

#[test]
fn the_greedy_bot_keeps_the_engines_promises_with_generated_teams() {
    assert_none((0..12).filter_map(|seed| {
        let (game, set) = game(seed);
        let fault =
            conformance::check(&game, &Seating::new(&[0, 1, 0, 1]), &mut Greedy::new(Weights::default()), 1).err()?;
        Some(format!("set {seed}: {fault}\n{set}"))
    }));
}
