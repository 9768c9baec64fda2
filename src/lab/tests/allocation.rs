//! The hot path, under a counting allocator.

use std::path::Path;
use std::sync::Arc;

use crate::catalog;
use crate::input::Problems;
use crate::lab::{Matchup, Roster, arm, batch};

#[test]
fn a_game_allocates_nothing() {
    for (game, bot, games) in [
        ("biomes", "random", 2_000),
        ("biomes", "greedy", 500),
        ("biomes", "mcts:iterations=3", 100),
        ("skirmish", "random", 1_000),
        ("skirmish", "greedy", 100),
    ] {
        let set = catalog::built_in_set(game).unwrap();
        let bot = Arc::new(catalog::read_bot(bot, game, Path::new(""), &mut Problems::default()).unwrap());
        let matchup = Matchup::pair(&set.decks[0].name, &set.decks[1].name);
        let arms = vec![arm(Roster::new(&set).table(&matchup), &bot)];
        let [few, many] = [games / 10, games].map(|games| {
            let batch = batch("a:b", arms.clone(), 1, 0..games, crate::sim::Detail::Cards);
            allocation_counter::measure(|| _ = crate::sim::play_batch(&batch, catalog::compile)).count_total
        });
        // A tally's lists may double a few times as rarer lengths and endings turn up.
        assert!(few > 0 && many <= few + 8, "{game} by {}: {few}, then {many}", bot.name);
    }
}
