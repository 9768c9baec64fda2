//! Where the bots repeat a rule, they agree with the rule, on the states of random games.

use wide::f32x4;

use crate::engine::{Deal, Evaluate, Game, Policy, Script, Seat, Seating, Status};
use crate::games::bits::Bits;
use crate::games::skirmish::cards::{Goal, ways};
use crate::games::skirmish::judge::{Weights, knock_outs, reaches};
use crate::games::skirmish::rules::{BASE, Skirmish};
use crate::games::skirmish::state::{Action, Happening, Phase, State};
use crate::policy::Greedy;

const TEAMS: [&str; 6] = ["hunters", "legion", "raiders", "risen", "sappers", "temple"];

/// One decision in three is the greedy bot's, so that figures meet. The last state of each game is checked too.
fn each_state(games: u64, mut check: impl FnMut(&Skirmish, &State, &[Action])) {
    let game = Skirmish::load("skirmish", &TEAMS, &["max_turns=60"]).unwrap();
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
            let [own, other] = fighters.map(|it| it.draws.map(|draw| f32x4::splat((it.combat + draw).into())));
            let [wins, ties, losses] = ways(fighters[0], fighters[1]).map(f32::from);
            assert_eq!(knock_outs(own, other), (f32x4::splat(wins + ties), f32x4::splat(losses + ties)));

            let [own, other] = [a, b].map(|figure| f32x4::splat(state.disc(figure).radius as f32));
            assert_eq!(reaches(own, other, own), f32x4::splat(state.disc(a).reach(state.disc(b)) as f32));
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
