//! Where the bots repeat a rule, they agree with the rule, on the states of random games.

use crate::engine::{Deal, Evaluate, Game, Policy, Script, Seat, Seating, Status};
use crate::games::bits::Bits;
use crate::games::skirmish::cards::{Goal, ways};
use crate::games::skirmish::judge::{Weights, knock_outs, reach};
use crate::games::skirmish::rules::{BASE, Skirmish};
use crate::games::skirmish::state::{Action, Happening, Phase, State};
use crate::policy::Greedy;

const TEAMS: [&str; 6] = ["hunters", "legion", "raiders", "risen", "sappers", "temple"];

/// One decision in three is the greedy bot's, so that figures meet. The last state of each game is checked too.
fn each_state(games: u64, check: impl FnMut(&Skirmish, &State, &[Action])) {
    each_state_with(&[], games, check);
}

fn each_state_with(changes: &[&str], games: u64, mut check: impl FnMut(&Skirmish, &State, &[Action])) {
    let game = Skirmish::load("skirmish", &TEAMS, &[&["max_turns=60"], changes].concat()).unwrap();
    let (mut greedy, mut legal) = (Greedy::new(Weights::default()), Vec::new());
    for deal in (0..games).map(|index| Deal::new(1, index)) {
        let (mut dice, mut rng) = (deal.dice(), deal.bot_rng(Seat::new(0)));
        let mut state = game.start(&Seating::new(&[rng.pick(6), rng.pick(6)]), &mut dice, &mut ());
        while let Status::Decide(seat) = game.status(&state) {
            legal.clear();
            game.actions(&state, &mut legal);
            check(&game, &state, &legal);
            let action = match rng.pick(3) {
                0 => greedy.choose(&game, &game.view(&state, seat), &legal, &mut rng).unwrap(),
                _ => legal[rng.pick(legal.len())],
            };
            game.apply(&mut state, action, &mut dice, &mut ());
        }
        check(&game, &state, &[]);
    }
}

#[test]
fn the_prospect_of_an_action_is_the_mean_of_playing_it_with_every_draw() {
    let (weights, mut fights) = (Weights::default(), 0);
    each_state(6, |game, state, legal| {
        for &action in legal.iter().filter(|_| state.phase == Phase::Turn) {
            let (mut probe, mut events) = (state.clone(), Vec::new());
            game.apply(&mut probe, action, &mut Deal::new(0, 0).dice(), &mut events);
            let is_a_fight = events.iter().any(|event| matches!(event.0, Happening::Fight { .. }));
            if is_a_fight && probe.contacts.iter().map(|enemies| enemies.count_ones()).sum::<u32>() > 1 {
                continue;
            }
            let played = |draws: u32| {
                let (mut next, script) = (state.clone(), [draws / 3, draws % 3].into_iter().filter(|_| is_a_fight));
                game.apply(&mut next, action, &mut Script(script.collect()), &mut ());
                game.evaluate(&next, Seat::new(state.active()), &weights)
            };
            let mean = if is_a_fight { (0..9).map(played).sum::<f32>() / 9.0 } else { played(0) };
            assert!((game.prospect_after(state, action, state.active(), &weights) - mean).abs() < 1e-4, "{action:?}");
            fights += usize::from(is_a_fight);
        }
    });
    assert!(fights > 100, "{fights}");
}

#[test]
fn the_evaluation_has_the_odds_and_the_reach_of_the_rules() {
    let mut pairs = 0;
    each_state(10, |game, state, _| {
        for (a, b) in state.own(0).ones().flat_map(|a| state.own(1).ones().map(move |b| (a, b))) {
            let fighters = [a, b].map(|figure| game.fighter(state, figure));
            let [own, other] = fighters.map(|it| it.draws.map(|draw| f32::from(it.combat + draw)));
            let [wins, ties, losses] = ways(fighters[0], fighters[1]).map(f32::from);
            assert_eq!(knock_outs(own, other), [wins + ties, losses + ties]);

            let [own, other] = [a, b].map(|figure| state.disc(figure).radius as f32);
            assert_eq!(reach(own, other, own), state.disc(a).reach(state.disc(b)) as f32);
            pairs += 1;
        }
    });
    assert!(pairs > 1_000);
}

#[test]
fn the_race_to_a_win_is_run_when_the_rules_say_that_it_is_won() {
    let (weights, mut wins) = (Weights::default(), 0);
    each_state(150, |game, state, _| {
        let winner =
            state.outcome.filter(|outcome| outcome.ending() == Some(BASE)).and_then(|outcome| outcome.winner(2));
        for seat in (0..2).filter(|_| state.turn > 0) {
            // A win by reaching a base always takes the start of one more turn.
            let wait = f32::from(matches!(game.team(state, seat).goal, Goal::Reach { .. }));
            let turns = game.race(state, seat, &weights).turns;
            assert!(winner != Some(Seat::new(seat)) || turns - wait < 0.01, "{turns}");
            assert!(state.outcome.is_some() || turns > 0.0, "{}", game.team(state, seat).goal);
        }
        wins += usize::from(winner.is_some());
    });
    assert!(wins >= 20, "{wins}");
}

/// Sets that reach each basic way to win, the largest and smallest figures, and the options that change moves.
const VARIANTS: [&[&str]; 4] = [
    &[],
    &[
        "War Camp.win=Start 3 turns in a row with the only figures within 1 card of the centre.",
        "Barrow.win=Touch all of your flags at once.",
        "Barrow.terrain=2 flags",
        "Hunting Lodge.win=Survive 20 turns.",
        "Proving Ground.win=Start 2 turns in a row with the only figures within 2 cards of the centre.",
    ],
    &[
        "Iron Marshal.figures=3",
        "Drummer.figures=3",
        "Siege Ogre.diameter=100",
        "Gutter Rats.diameter=10",
        "directions=40",
    ],
    &["table_radius=260", "base_distance=150", "friends_block_card=false", "squad_redeploy=one", "combat_cards=2"],
];

fn each_varied_state(games: u64, mut check: impl FnMut(&Skirmish, &State, &[Action])) {
    VARIANTS.iter().for_each(|changes| each_state_with(changes, games, &mut check));
}

#[test]
fn the_gains_of_a_whole_list_are_those_of_each_action_to_the_last_bit() {
    let (weights, mut count) = (Weights::default(), 0);
    each_varied_state(12, |game, state, legal| {
        let (seat, mut gains) = (state.active(), vec![None; legal.len()]);
        game.appraise(state, legal, &weights, &mut gains);
        let before = game.evaluate(state, Seat::new(seat), &weights);
        for (&action, gain) in legal.iter().zip(gains) {
            assert_eq!(gain, Some(game.prospect_after(state, action, seat, &weights) - before), "{action:?}");
            count += 1;
        }
    });
    assert!(count > 300_000, "{count}");
}

#[test]
fn the_listed_moves_are_the_candidates_that_pass_the_exact_test() {
    let mut count = 0;
    each_varied_state(25, |game, state, legal| {
        if state.phase == Phase::Turn && !legal.is_empty() {
            assert_eq!(legal, game.legal_candidates(state));
            count += legal.len();
        }
    });
    assert!(count > 600_000, "{count}");
}

#[test]
fn a_replay_finds_the_pose_that_allowed_a_move() {
    let mut count = 0;
    each_state(2, |game, state, legal| {
        for (action, witness) in legal.iter().filter_map(|&action| Some((action, game.witness(state, action)?))) {
            let mut after = state.clone();
            game.apply(&mut after, action, &mut Deal::new(0, count).dice(), &mut ());
            assert_eq!(game.pose_of(&after, &after.trail.unwrap()), Some(witness.pose));
            count += 1;
        }
    });
    assert!(count > 10_000, "{count}");
}
