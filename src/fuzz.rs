//! What the targets in `fuzz/` call. It exists only in their build.

use std::sync::LazyLock;

use crate::app::App;
use crate::engine::Seating;
use crate::games::CheckedSet;
use crate::games::biomes::Biomes;
use crate::input::{Change, Key, Located, Origin, Problems, read_decklist};
use crate::policy::Random;
use crate::sim::conformance;

static SET: LazyLock<CheckedSet> =
    LazyLock::new(|| App::with_built_in_games().open_built_in("biomes").expect("it is built in"));

/// Puts the text in each kind of cell. Where it is accepted, a game with that card must keep the engine's promises.
pub fn card_text(text: &str) {
    let cells = [
        ("Meteor", "effect"),
        ("Caldera", "effect"),
        ("Slag Hound", "wing"),
        ("Slag Hound", "claw"),
        ("Slag Hound", "scales"),
        ("Slag Hound", "effect"),
    ];
    for (card, column) in cells {
        let (key, value) =
            (Key::Cell { card: card.into(), column: column.into() }, Located::new(text, Origin::default()));
        let Some(change) = Change::new(key, &value, SET.source(), &mut Problems::default()) else { continue };
        match SET.version(&SET.source().with(&[change])) {
            Ok(set) => {
                let game: Biomes = set.compile(&["blitz"]).expect("the deck is there");
                conformance::check(&game, &Seating::default(), &mut Random, 1).expect("it conforms");
            }
            Err(problems) => drop(problems.render(false)),
        }
    }
}

/// Any bytes give a deck or an error.
pub fn decklist(bytes: &[u8]) {
    let mut problems = Problems::default();
    let slots = read_decklist(bytes, &Origin::file("deck.txt"), &SET.source().cards, &mut problems);
    assert!(problems.render(false).contains("error") || slots.is_some());
}
