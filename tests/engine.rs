//! The built-in games and bots, through the public API.

use tiltlab::biomes::Biomes;
use tiltlab::skirmish::Skirmish;
use tiltlab::{
    Deal, Evaluate, Game, Greedy, Match, Mcts, MctsSettings, Policy, Random, Rollout, Seat, Seating, conformance,
};

const DECKS: [[&str; 2]; 3] = [["blitz", "bloom"], ["brood", "drift"], ["quake", "tide"]];
const TEAMS: [&str; 6] = ["hunters", "legion", "raiders", "risen", "sappers", "temple"];

fn quick_search<G: Evaluate<Weights: Default> + 'static>() -> Mcts<G> {
    let mut settings = MctsSettings::default();
    (settings.iterations, settings.rollout, settings.depth, settings.temperature) = (4, Rollout::Greedy, 2, 0.1);
    Mcts::guided(settings, Default::default())
}

#[test]
fn biomes_conforms_and_its_bots_see_nothing_hidden() {
    for (decks, changes) in DECKS.into_iter().zip([&[][..], &["countdown=while_reached"], &["mode=coop"]]) {
        let (game, seating) = (Biomes::load("biomes", decks, changes).unwrap(), Seating::new(&[0, 1]));
        let bots: [(&mut dyn Policy<Biomes>, u64); 3] =
            [(&mut Random, 300), (&mut Greedy::new(Default::default()), 100), (&mut quick_search(), 8)];
        for (bot, games) in bots {
            let coverage = conformance::check(&game, &seating, bot, games).unwrap();
            assert!(coverage.with_secrets > coverage.positions / 3, "{coverage:?}");
        }
    }
}

#[test]
fn skirmish_conforms_with_two_three_and_four_players() {
    for (players, seating) in [(2, [0, 3, 0, 0]), (2, [1, 4, 0, 0]), (3, [2, 5, 0, 0]), (4, [5, 4, 3, 2])] {
        let game = Skirmish::load("skirmish", &TEAMS, &[&format!("players={players}"), "max_turns=40"]).unwrap();
        let bots: [(&mut dyn Policy<Skirmish>, u64); 3] =
            [(&mut Random, 40), (&mut Greedy::new(Default::default()), 4), (&mut quick_search(), 1)];
        for (bot, games) in bots {
            let coverage = conformance::check(&game, &Seating::new(&seating), bot, games).unwrap();
            assert!(coverage.positions > 6 * games && coverage.with_secrets == 0, "{coverage:?}");
        }
    }
}

/// The opening draw is fair, so any lead of one seat would come from its side of the table.
#[test]
fn a_mirror_match_is_even_between_the_seats() {
    for (players, greedy, games) in [(2, false, 6_000), (2, true, 1_200), (3, false, 3_000), (4, false, 2_000)] {
        // Random bots wander for a long time before anyone wins.
        let game = Skirmish::load("skirmish", &TEAMS, &[&format!("players={players}"), "max_turns=1500"]).unwrap();
        let bot = |_| -> Box<dyn Policy<Skirmish>> {
            if greedy { Box::new(Greedy::new(Default::default())) } else { Box::new(Random) }
        };
        let results = Match::new(games).play(&game, |index| Seating::new(&[index as usize % 6; 4]), bot).unwrap();
        let wins: Vec<f64> = (0..players).map(|seat| results.wins(Seat::new(seat)) as f64).collect();
        let even = wins.iter().sum::<f64>() / players as f64;
        assert!(even * players as f64 > games as f64 / 2.0, "too few games were won: {wins:?}");
        assert!(wins.iter().all(|wins| (wins - even).abs() < 3.0 * even.sqrt()), "{wins:?}");
    }
}

#[test]
fn a_search_gives_the_same_results_on_any_number_of_threads() {
    let game = Biomes::load("biomes", DECKS[0], &[]).unwrap();
    let play = |threads| {
        Match::new(40).threads(threads).play(&game, |_| Seating::new(&[0, 1]), |_| Box::new(quick_search())).unwrap()
    };
    assert_eq!([play(2), play(7)], [play(1), play(1)]);
}

#[test]
fn a_set_that_cannot_be_loaded_says_why() {
    let error = Biomes::load("biomes", ["blitz", "tyde"], &["start_enrgy=4"]).unwrap_err().to_string();
    assert!(error.contains("`tide`") && error.contains("`start_energy`"), "{error}");
}

#[test]
fn both_seats_may_play_one_deck_of_biomes() {
    let game = Biomes::load("biomes", ["blitz", "tide"], &[]).unwrap();
    for seated in [[0, 0], [0, 1], [1, 0], [1, 1]] {
        let state = game.start(&Seating::new(&seated), &mut Deal::new(1, 0).dice(), &mut ());
        let table = game.view(&state, Seat::new(0)).to_json();
        assert_eq!(
            [0, 1].map(|seat| table["players"][seat]["deck"].clone()),
            seated.map(|deck| ["blitz", "tide"][deck])
        );
    }
}
