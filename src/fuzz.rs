//! What the targets in `fuzz/` call. It exists only in their build.

use std::sync::LazyLock;

use crate::app::App;
use crate::engine::Seating;
use crate::games::biomes::Biomes;
use crate::games::skirmish::Skirmish;
use crate::games::{CheckedSet, LabGame};
use crate::input::{Change, Key, Located, Origin, Problems, read_decklist};
use crate::policy::Random;
use crate::sim::conformance;

static SET: LazyLock<CheckedSet> =
    LazyLock::new(|| App::with_built_in_games().open_built_in("biomes").expect("it is built in"));

static TEAMS: LazyLock<CheckedSet> = LazyLock::new(|| {
    let set = App::with_built_in_games().open_built_in("skirmish").expect("it is built in");
    set.with("max_turns=12").expect("it is an option")
});

/// Puts the text in each of these cells, and plays the deck of each set that accepts it.
fn try_in_cells<G: LabGame>(set: &CheckedSet, cells: &[(&str, &str)], deck: &str, text: &str, play: impl Fn(&G)) {
    for &(card, column) in cells {
        let (key, value) =
            (Key::Cell { card: card.into(), column: column.into() }, Located::new(text, Origin::default()));
        let Some(change) = Change::new(key, &value, set.source(), &mut Problems::default()) else { continue };
        match set.version(&set.source().with(&[change])) {
            Ok(set) => {
                set.card(card).into_iter().for_each(|card| drop(set.dyn_game().explain(card, set.types())));
                play(&set.compile(&[deck]).expect("the deck is there"));
            }
            Err(problems) => drop(problems.render(false)),
        }
    }
}

/// Where the text is accepted, a game of Biomes with that card must keep the engine's promises.
pub fn card_text(text: &str) {
    let cells = [
        ("Meteor", "effect"),
        ("Caldera", "effect"),
        ("Slag Hound", "wing"),
        ("Slag Hound", "claw"),
        ("Slag Hound", "scales"),
    ];
    try_in_cells(&SET, &cells, "blitz", text, |game: &Biomes| {
        conformance::check(game, &Seating::default(), &mut Random, 1).expect("it conforms");
    });
}

/// The same for Skirmish.
pub fn skirmish_text(text: &str) {
    try_in_cells(&TEAMS, &[("Pike Line", "text"), ("War Camp", "win")], "legion", text, |game: &Skirmish| {
        conformance::check(game, &Seating::default(), &mut Random, 1).expect("it conforms");
    });
}

/// Any bytes give a deck or an error.
pub fn decklist(bytes: &[u8]) {
    let mut problems = Problems::default();
    let slots = read_decklist(bytes, &Origin::file("deck.txt"), &SET.source().cards, &mut problems);
    assert!(problems.render(false).contains("error") || slots.is_some());
}
