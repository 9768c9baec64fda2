//! What holds of any game's numbers.

use std::collections::HashSet;

use crate::engine::{Deal, Seat, Seating, Status};
use crate::games::lab_game::{LabGame, MAX_DECK, UNNUMBERED};

/// Plays a random game. Legal actions have different numbers, and what is hidden changes neither those nor any seat's
/// observation. Returns how many actions were legal, and how many of them had no number.
pub(crate) fn check_numbers<G: LabGame>(game: &G, deal: Deal) -> [usize; 2] {
    let (encoder, mut counts) = (game.encoder(MAX_DECK).unwrap(), [0; 2]);
    let encode = |state: &G::State, seat: Seat| {
        let (mut legal, mut numbers, mut seen) = (Vec::new(), Vec::new(), vec![i16::MIN; encoder.observation().size]);
        if game.status(state) == Status::Decide(seat) {
            game.actions(state, &mut legal);
        }
        encoder.number(&game.view(state, seat), &legal, &mut numbers);
        encoder.observe(&game.view(state, seat), &legal, &mut seen);
        assert!(!seen.contains(&i16::MIN), "all of it is written");
        numbers.sort_unstable();
        (numbers, seen)
    };
    let (mut dice, rng) = (deal.dice(), &mut deal.bot_rng(Seat::new(0)));
    let mut state = game.start(&Seating::default(), &mut dice, &mut ());
    while let Status::Decide(_) = game.status(&state) {
        for seat in (0..game.seats()).map(Seat::new) {
            let real = encode(&state, seat);
            assert_eq!(real, encode(&game.sample(&game.view(&state, seat), rng), seat), "{deal:?}");
            let unnumbered = real.0.iter().filter(|&&number| number == UNNUMBERED).count();
            let different: HashSet<_> = real.0.iter().filter_map(|&number| usize::try_from(number).ok()).collect();
            assert_eq!(different.len() + unnumbered, real.0.len(), "{deal:?}");
            assert!(different.iter().all(|&number| number < encoder.actions().size), "{deal:?}");
            assert!(real.0.is_empty() || !different.is_empty(), "{deal:?}");
            counts = [counts[0] + real.0.len(), counts[1] + unnumbered];
        }
        let action = game.random_action(&state, rng, &mut Vec::new());
        game.apply(&mut state, action, &mut dice, &mut ());
    }
    counts
}
