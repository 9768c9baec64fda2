//! Many games on generated sets, with every bot, under the debug assertions.

use std::fmt::Debug;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use crate::app::App;
use crate::engine::{Deal, Policy, Seat, Seating, Status};
use crate::games::lab_game::LabGame;

/// Both games' limits on turns and on actions in a turn keep far below this.
const MOST_DECISIONS: usize = 200_000;

/// Each bot, with its games on each set and how many of the sets it plays: one in so many.
pub(crate) type Shares = [(&'static str, u64, u64); 5];

/// Plays the sets that `make` gives for these seeds, checks every state, and returns the games of each bot.
pub(crate) fn soak<G: LabGame<State: Debug>>(
    sets: u64,
    shares: impl Fn(&G) -> Shares + Sync,
    make: impl Fn(u64) -> (G, String) + Sync,
    is_sound: impl Fn(&G, &G::State) -> bool + Sync,
) -> [u64; 5] {
    let (app, progress) = (App::with_built_in_games(), AtomicU64::new(0));
    let one_set = |seed: u64| {
        let (game, set) = make(seed);
        let begun = progress.fetch_add(1, Ordering::Relaxed);
        if begun % 100 == 99 {
            println!("{begun} of {sets} sets");
        }
        shares(&game).map(|(bot, games, one_in)| {
            let games = if seed.is_multiple_of(one_in) { games } else { 0 };
            let mut policy = (games > 0).then(|| app.policy(&game, bot).unwrap());
            for index in 0..games {
                let ending = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                    play(&game, policy.as_deref_mut().unwrap(), Deal::new(seed, index), &is_sound);
                }));
                assert!(ending.is_ok(), "{bot} in game {index} of set {seed}:\n{set}");
            }
            games
        })
    };
    (0..sets).into_par_iter().map(one_set).reduce(|| [0; 5], |a, b| std::array::from_fn(|bot| a[bot] + b[bot]))
}

fn play<G: LabGame<State: Debug>>(
    game: &G,
    policy: &mut dyn Policy<G>,
    deal: Deal,
    is_sound: impl Fn(&G, &G::State) -> bool,
) {
    let (mut dice, rng, mut legal) = (deal.dice(), &mut deal.bot_rng(Seat::new(0)), Vec::new());
    let mut state = game.start(&Seating::default(), &mut dice, &mut ());
    for _ in 0..MOST_DECISIONS {
        let seat = match game.status(&state) {
            Status::Decide(seat) => seat,
            // One that is cut off may stop in the middle of an effect.
            Status::Over(outcome) => return assert!(outcome.ending().is_none() || is_sound(game, &state), "{state:?}"),
        };
        assert!(is_sound(game, &state), "{state:?}");
        let action = if policy.is_uniform() {
            game.random_action(&state, rng, &mut legal)
        } else {
            legal.clear();
            game.actions(&state, &mut legal);
            let action = policy.choose(game, &game.view(&state, seat), &legal, rng).unwrap();
            assert!(legal.contains(&action));
            action
        };
        game.apply(&mut state, action, &mut dice, &mut ());
    }
    panic!("the game does not end");
}
