//! No panic, hang or misplaced figure.

use super::generator;
use crate::games::bits::{Bits, bit};
use crate::games::skirmish::rules::Skirmish;
use crate::games::skirmish::state::State;
use crate::games::tests::soak::{Shares, soak};

/// Each team has all its figures, and those that stand have room.
fn holds_every_figure(game: &Skirmish, state: &State) -> bool {
    let has_room =
        |figure: u8| state.has_room(state.disc(figure), state.on_table & !bit::<u64>(figure), game.rules.table_radius);
    let figures: u16 = (0..game.rules.players).map(|seat| game.team(state, seat).figures()).sum();
    state.in_game.count_ones() == u32::from(figures) && state.on_table.ones().all(has_room)
}

fn soak_with(sets: u64, random: u64) -> [u64; 5] {
    let shares: Shares = [
        ("random", random, 1),
        ("greedy", 1, 1),
        ("planner", 1, 4),
        ("mcts:iterations=4", 1, 16),
        ("expert:finalists=3:turns=2", 1, 16),
    ];
    soak(sets, |_| shares, generator::game, holds_every_figure)
}

#[test]
fn a_slice_of_the_soak() {
    assert_eq!(soak_with(16, 20), [320, 16, 4, 1, 1]);
}

#[test]
#[ignore = "it takes many minutes"]
fn the_whole_soak() {
    let games = soak_with(4_000, 100);
    println!("Skirmish: {games:?}");
    assert!(games.iter().sum::<u64>() > 400_000);
}
