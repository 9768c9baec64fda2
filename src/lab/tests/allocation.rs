//! The hot path, under a counting allocator.

use super::fixtures::{bot, set};
use crate::app::App;
use crate::lab::shared::{Matchup, Roster, arm};
use crate::sim::{Batch, Detail, play_batch};

#[test]
fn a_game_allocates_nothing() {
    for (game, name, games) in [
        ("biomes", "random", 2_000),
        ("biomes", "greedy", 500),
        ("biomes", "mcts:iterations=3", 100),
        ("biomes", "planner", 500),
        ("biomes", "expert:lines=4", 50),
        ("skirmish", "planner", 40),
        ("skirmish", "expert:turns=1:replies=2:finalists=4", 30),
        ("skirmish", "mcts:iterations=3", 30),
        ("skirmish", "random", 1_000),
        ("skirmish", "greedy", 100),
    ] {
        let set = set(game, &[]);
        let bot = bot(name, &set);
        let compile = App::with_built_in_games().game_of(&set).unwrap().compile;
        let matchup = Matchup::pair(&set.decks()[0].name, &set.decks()[1].name);
        let arms = vec![arm(Roster::new(&set).setup(&matchup), &bot)];
        let [few, many] = [games / 10, games].map(|games| {
            let batch = Batch::new("a:b", arms.clone(), 1, 0..games, Detail::Cards);
            allocation_counter::measure(|| _ = play_batch(&batch, compile)).count_total
        });
        // A tally's lists may double a few times as rarer lengths and endings turn up.
        assert!(few > 0 && many <= few + 8, "{game} by {}: {few}, then {many}", bot.name);
    }
}
