//! What holds in every game.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::app::App;
use crate::engine::{Deal, Evaluate};
use crate::games::biomes::cards::Piece;
use crate::games::biomes::judge::Weights;
use crate::games::biomes::state::{Piles, Side};
use crate::games::bits::Bits;
use crate::games::tests::game_of;
use crate::lab::random_decks;

/// Two random decks of the built-in set.
fn game(seed: u64) -> Biomes {
    let set = App::with_built_in_games().open("biomes").unwrap();
    game_of(&set, random_decks(&set, 2, seed).unwrap())
}

fn each_position(game: &Biomes, seed: u64, mut check: impl FnMut(&State)) {
    for deal in (0..10).map(|index| Deal::new(seed, index)) {
        let (mut dice, mut rng) = (deal.dice(), deal.bot_rng(Seat::new(0)));
        let mut state = game.start(&Seating::default(), &mut dice, &mut ());
        while let Status::Decide(_) = game.status(&state) {
            check(&state);
            let action = game.random_action(&state, &mut rng, &mut Vec::new());
            game.apply(&mut state, action, &mut dice, &mut ());
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_card_is_lost_or_doubled(seed: u64) {
        let game = game(seed);
        each_position(&game, seed, |state| {
            for (index, (side, piles)) in state.sides.iter().zip(&state.piles).enumerate() {
                let mut slots: Vec<u8> = [piles.deck, piles.hand, piles.grave].into_iter().flat_map(Bits::ones).collect();
                slots.extend([Piece::Alien, Piece::Biome].into_iter().flat_map(|piece| (0..16).flat_map(move |place| side.layers(piece, place))));
                slots.extend(Some(state.flow.event).filter(|&slot| slot != u8::MAX && index == state.active()));
                slots.sort();
                // Tokens come after the deck's own cards.
                assert!(slots.is_sorted_by(|a, b| a < b));
                slots.retain(|&slot| !game.decks(state)[index].is_made(slot));
                assert_eq!(slots, (0..50).collect::<Vec<u8>>());
            }
        });
    }

    #[test]
    fn a_random_action_is_a_uniform_pick_from_the_list(seed: u64) {
        let (game, mut rng) = (game(seed), Deal::new(seed, 0).bot_rng(Seat::new(1)));
        each_position(&game, seed, |state| {
            let mut legal = Vec::new();
            game.actions(state, &mut legal);
            assert_eq!(legal[rng.clone().pick(legal.len())], game.random_action(state, &mut rng, &mut Vec::new()));
        });
    }

    #[test]
    fn material_is_the_sum_of_the_stacks(seed: u64) {
        each_position(&game(seed), seed, |state| {
            for side in &state.sides {
                assert_eq!(side.material, side.stacks.ones().map(|place| i32::from(side.now.resources[place])).sum::<i32>());
                assert_eq!(side.aliens & !side.stacks, 0);
            }
        });
    }
}

/// Blitz against bloom, with this wing on one of blitz's commonest aliens.
fn game_with_wing(wing: &str) -> Biomes {
    Biomes::load("biomes", ["blitz", "bloom"], &[&format!("Slag Hound.wing={wing}")]).unwrap()
}

#[test]
fn bonuses_worked_out_side_by_side_equal_those_worked_out_for_the_whole_table() {
    for (wing, is_far) in [
        ("Your other aliens have +1 health.", false),
        ("Your biomes have +1 resources.", false),
        ("This has +1 health for each of your lava biomes.", false),
        ("This has +2 attack while you have 10 or more material.", false),
        ("Enemy aliens have -1 health.", true),
        ("This has +1 attack for each enemy alien.", true),
        ("This has +2 health while you have more material than the opponent.", true),
        ("This has +1 attack for each card in your hand.", true),
    ] {
        let quick = game_with_wing(wing);
        assert_eq!(quick.catalogue.uses.far_auras, is_far, "{wing}");
        let mut thorough = quick.clone();
        (thorough.catalogue.uses.far_auras, thorough.catalogue.uses.volatile_auras) = (true, true);
        let [quick, thorough] = [quick, thorough].map(|game| {
            let mut tables = Vec::new();
            (0..10).for_each(|seed| each_position(&game, seed, |state| tables.push(state.sides)));
            tables
        });
        assert!(quick == thorough, "{wing}");
    }
}

#[test]
fn the_state_stays_small() {
    // What is copied for each action that a bot tries, where all text is basic.
    assert_eq!(size_of::<([Side; 2], [Piles; 2])>(), 2112);
    assert!(size_of::<State>() < 2_900);
}

/// How many actions were judged by difference, and how many of those gain something else when they are played. The
/// shortcut's one known overcharge, for an idle boost, is allowed for exactly.
fn misjudged(weights: &Weights, is_wanted: impl Fn(&State) -> bool) -> (usize, usize) {
    let (mut judged, mut apart) = (0, 0);
    for seed in 0..40 {
        let game = game(seed);
        each_position(&game, seed, |state| {
            let (mut actions, seat) = (Vec::new(), Seat::new(game.scene(state).deciding()));
            game.actions(state, &mut actions);
            actions.retain(|action| *action != Action::EndTurn && is_wanted(state));
            let mut gains = vec![None; actions.len()];
            game.appraise(state, &actions, weights, &mut gains);
            for (&action, gain) in actions.iter().zip(gains) {
                let (Some(gain), mut next) = (gain, state.clone()) else { continue };
                game.apply(&mut next, action, &mut Deal::new(0, 0).dice(), &mut ());
                let played = game.evaluate(&next, seat, weights) - game.evaluate(state, seat, weights);
                let side = &state.sides[state.active()];
                let played = match action {
                    Action::Migrate { from, .. } if side.attackers() >> from & 1 == 0 => {
                        played - weights.boost * f32::from(side.boost.attack[from])
                    }
                    _ => played,
                };
                (judged, apart) = (judged + 1, apart + usize::from((played - gain).abs() > 1e-3));
            }
        });
    }
    (judged, apart)
}

#[test]
fn judging_by_difference_is_exact_but_for_what_an_action_does_to_bystanders() {
    // The shortcut leaves out the promise of the hand, dents in other stacks, and bonuses that one piece gives another.
    let direct = Weights { ready: 0.0, dent: 0.0, collapse: 0.0, ..Weights::default() };
    let (judged, apart) = misjudged(&direct, |state| state.sides.iter().all(|side| side.auras == 0));
    assert!(judged > 20_000 && apart == 0, "{apart} of {judged}");

    let (judged, apart) = misjudged(&Weights::default(), |_| true);
    assert!(apart * 10 < judged, "{apart} of {judged}");
}
