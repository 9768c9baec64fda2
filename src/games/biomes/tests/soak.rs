//! No panic, hang or lost card.

use super::generator::Generator;
use crate::games::biomes::cards::{NO_CARD, Piece, Pile};
use crate::games::biomes::rules::Biomes;
use crate::games::biomes::state::{Note, State};
use crate::games::bits::Bits;
use crate::games::tests::soak::{Shares, soak};

/// Each card of each deck is in just one place.
fn holds_every_card(game: &Biomes, state: &State) -> bool {
    (0..2).all(|index| {
        let (side, mut seen, mut doubled) = (&state.sides[index], 0_u128, 0);
        let piles = [Pile::Deck, Pile::Hand, Pile::Grave, Pile::Exile].map(|pile| state.pile(index, pile));
        let layers = |piece| side.occupied(piece).ones().flat_map(move |place| side.layers(piece, place));
        let attached = state.marks().iter().filter_map(|mark| match mark.note {
            Note::Attached(event) if event.side() == index => Some(event.slot),
            _ => None,
        });
        let resolving = Some(state.flow.event).filter(|&slot| slot != NO_CARD && index == state.active());
        let singles = layers(Piece::Alien).chain(layers(Piece::Biome)).chain(attached).chain(resolving);
        for cards in piles.into_iter().chain(singles.map(|slot| 1 << slot)) {
            (doubled, seen) = (doubled | seen & cards, seen | cards);
        }
        doubled == 0 && game.decks(state)[index].all & !seen == 0
    })
}

/// `random` are that bot's games on a set of basic text, and on one of any text, where a game takes far longer.
fn soak_with(sets: u64, random: [u64; 2]) -> [u64; 5] {
    let shares = |game: &Biomes| -> Shares {
        [
            ("random", random[usize::from(game.catalogue.uses.extras)], 1),
            ("greedy", random[1].div_ceil(100), 1),
            ("planner", 2, 1),
            ("mcts:iterations=8", 1, 8),
            ("expert:lines=4:screened=3", 1, 8),
        ]
    };
    soak(sets, shares, |seed| Generator::new(seed).game(), holds_every_card)
}

#[test]
fn a_slice_of_the_soak() {
    assert_eq!(soak_with(8, [60; 2]), [480, 8, 16, 1, 1]);
}

#[test]
#[ignore = "it takes many minutes"]
fn the_whole_soak() {
    let games = soak_with(1_500, [19_000, 1_200]);
    println!("Biomes: {games:?}");
    assert!(games.iter().sum::<u64>() > 9_600_000);
}
