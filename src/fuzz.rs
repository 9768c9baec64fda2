//! What the targets in `fuzz/` call. It exists only in their build.

use std::sync::{Arc, LazyLock};

use crate::biomes::Biomes;
use crate::input::{Change, Key, Located, Origin, Problems, Set, read_decklist};
use crate::{Random, Seating, catalog, conformance};

static SET: LazyLock<Set> = LazyLock::new(|| catalog::built_in_set("biomes").expect("it is built in"));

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
        let (key, mut problems) = (Key::Cell { card: card.into(), column: column.into() }, Problems::default());
        let Some(change) = Change::new(key, &Located::new(text, Origin::default()), &SET, &mut problems) else {
            continue;
        };
        let mut set = SET.with(&[change]);
        let table = set.empty_table().with_decks(set.deck("blitz").cloned().map(Arc::new));
        // Checking the other cards again would only slow the search.
        set.cards.retain(|each| each.name == card || each.kind() == "biome" && each.text("effect").is_empty());
        catalog::kit(&set).check_cards(&set, &mut problems);
        if problems.errors() == 0 {
            conformance::check(&Biomes::compile(&table), &Seating::default(), &mut Random, 1).expect("it conforms");
        }
        problems.render(false);
    }
}

/// Any bytes give a deck or an error.
pub fn decklist(bytes: &[u8]) {
    let mut problems = Problems::default();
    let slots = read_decklist(bytes, &Origin::file("deck.txt"), &SET.cards, &mut problems);
    assert!(problems.render(false).contains("error") || slots.is_some());
}
