//! What the planner and the expert promise, whatever their weights.

use super::fixtures::set;
use crate::app::App;
use crate::engine::{Chance, Deal, Evaluate, Game, Policy, Seat, Seating, Status, Stream};
use crate::games::biomes::Biomes;
use crate::games::skirmish::Skirmish;
use crate::sim::conformance;

type State = <Biomes as Game>::State;

const DECKS: [[&str; 2]; 3] = [["blitz", "bloom"], ["brood", "drift"], ["quake", "tide"]];

#[test]
fn changing_what_is_hidden_changes_no_choice() {
    let app = App::with_built_in_games();
    for (decks, changes) in DECKS.into_iter().zip([&[][..], &["mulligan=choose"], &["mode=coop"]]) {
        let game = Biomes::load("biomes", decks, changes).unwrap();
        for (bot, games) in [("planner", 30), ("expert:lines=4", 2)] {
            let mut bot = app.policy(&game, bot).unwrap();
            let coverage = conformance::check(&game, &Seating::default(), &mut *bot, games).unwrap();
            assert!(coverage.with_secrets > coverage.positions / 3, "{coverage:?}");
        }
    }
}

#[test]
fn they_keep_the_rules_at_any_table() {
    let app = App::with_built_in_games();
    for players in 2..=4 {
        let set = set("skirmish", &[&format!("players={players}"), "max_turns=24"]);
        let game = set.compile::<Skirmish>(&["hunters", "legion", "risen", "sappers"]).unwrap();
        for bot in ["planner", "expert:lines=2"] {
            let mut bot = app.policy(&game, bot).unwrap();
            assert!(conformance::check(&game, &Seating::new(&[0, 1, 2, 3]), &mut *bot, 1).unwrap().positions > 6);
        }
    }
}

/// Notes whether anything was left to it.
struct Watched(bool);

impl Chance for Watched {
    fn below(&mut self, _: Stream, _: u32) -> u32 {
        self.0 = true;
        0
    }
}

fn has_won(game: &Biomes, state: &State, seat: Seat) -> bool {
    matches!(game.status(state), Status::Over(outcome) if outcome.winner(2) == Some(seat))
}

/// Tries every line of so many actions that needs no luck.
fn has_a_win(game: &Biomes, state: &State, seat: Seat, actions: u32) -> bool {
    if actions == 0 || game.status(state) != Status::Decide(seat) {
        return has_won(game, state, seat);
    }
    let mut legal = Vec::new();
    game.actions(state, &mut legal);
    legal.into_iter().any(|action| {
        let (mut next, mut chance) = (state.clone(), Watched(false));
        game.apply(&mut next, action, &mut chance, &mut ());
        !chance.0 && has_a_win(game, &next, seat, actions - 1)
    })
}

fn step(game: &Biomes, state: &mut State, seat: Seat, bot: &mut dyn Policy<Biomes>, deal: Deal) {
    let mut legal = Vec::new();
    game.actions(state, &mut legal);
    let action = bot.choose(game, &game.view(state, seat), &legal, &mut deal.bot_rng(seat)).unwrap();
    game.apply(state, action, &mut deal.dice(), &mut ());
}

#[test]
fn the_planner_takes_every_win_that_three_actions_give() {
    let (app, mut wins) = (App::with_built_in_games(), 0);
    for (decks, number) in DECKS.into_iter().flat_map(|decks| (0..40).map(move |number| (decks, number))) {
        let game = Biomes::load("biomes", decks, &["start_energy=14"]).unwrap();
        let [mut greedy, mut planner] = ["greedy", "planner"].map(|bot| app.policy(&game, bot).unwrap());
        let mut deals = (0..).map(|step| Deal::new(number, step));
        let mut state = game.start(&Seating::default(), &mut deals.next().unwrap().dice(), &mut ());
        while let Status::Decide(seat) = game.status(&state) {
            if !game.is_follow_up(&state) && has_a_win(&game, &state, seat, 3) {
                let mut line = state.clone();
                while game.status(&line) == Status::Decide(seat) {
                    step(&game, &mut line, seat, &mut *planner, deals.next().unwrap());
                }
                assert!(has_won(&game, &line, seat), "{decks:?}, game {number}");
                wins += 1;
            }
            step(&game, &mut state, seat, &mut *greedy, deals.next().unwrap());
        }
    }
    assert!(wins > 200, "{wins}");
}

/// Its sums follow one position after another, and must come to those of a fresh start.
#[test]
fn a_planner_that_has_played_chooses_as_a_new_one_does() {
    let (app, game) = (App::with_built_in_games(), Biomes::load("biomes", DECKS[1], &[]).unwrap());
    let mut veteran = app.policy(&game, "planner").unwrap();
    let (mut state, mut steps) = (game.start(&Seating::default(), &mut Deal::new(1, 0).dice(), &mut ()), 0);
    while let Status::Decide(seat) = game.status(&state) {
        let mut twin = state.clone();
        step(&game, &mut twin, seat, &mut *app.policy(&game, "planner").unwrap(), Deal::new(2, steps));
        step(&game, &mut state, seat, &mut *veteran, Deal::new(2, steps));
        assert!(game.view(&state, seat) == game.view(&twin, seat), "step {steps}");
        steps += 1;
    }
    assert!(steps > 30);
}
