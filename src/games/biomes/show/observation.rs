//! A view as numbers. `docs/python.md` says what each means.

use wide::i16x16;

use super::card_rows::{CARD, CardRows, SPARE_ROWS, card_row, type_of, unusual_slots};
use crate::games::biomes::cards::{PLACES, Piece, Pile};
use crate::games::biomes::rules::View;
use crate::games::biomes::state::{Action, Object, Powers, Row, Spot};
use crate::games::bits::{Bits, size_wide};
use crate::games::lab_game::{Layout, put_row, short};

const GAME: [&str; 7] = ["turn", "seat", "is_active", "is_choice", "countdown", "own_resolving", "rival_resolving"];
const PLAYER: [&str; 6] = ["energy", "material", "deck_size", "hand_size", "grave_size", "known_top"];
/// Each has a number for every place of both sides, as the state has.
const PLANES: [&str; 14] = [
    "biome",
    "biome_type",
    "resources",
    "toughness",
    "biome_damage",
    "alien",
    "attack",
    "health",
    "damage",
    "consumption",
    "can_attack",
    "stunned",
    "counters",
    "keywords",
];
const PLAYERS: usize = GAME.len();
const TABLE: usize = PLAYERS + 2 * PLAYER.len();
const CARDS: usize = TABLE + 2 * PLANES.len() * PLACES;

pub(super) fn layout(rows: usize) -> Layout {
    let mut layout = Layout::default();
    layout.add_rows("game", &[], &GAME);
    layout.add_rows("players", &[2], &PLAYER);
    PLANES.into_iter().for_each(|name| _ = layout.add(name, &[2, PLACES]));
    layout.add_rows("cards", &[2, rows], &CARD);
    layout.add("in_hand", &[2, rows]);
    layout.add("in_grave", &[2, rows]);
    layout
}

/// `decks` are the viewer's, and the rival's.
#[inline(always)]
pub(super) fn observe(view: &View, decks: [&CardRows; 2], legal: &[Action], out: &mut [i16]) {
    let View { game, state, side: me } = *view;
    let giver = state.waiting.first().map(|task| task.giver).filter(|&card| card.is_card() && !view.hides(card));
    let resolving =
        |whose: usize| giver.filter(|it| it.side() == me ^ whose).map_or(0, |it| decks[whose].label(it.slot));
    let facts: [_; GAME.len()] = [
        short(state.flow.turn),
        me as i16,
        (me == state.active()).into(),
        (!state.waiting.is_empty()).into(),
        state.flow.countdown_started.into(),
        resolving(0),
        resolving(1),
    ];
    put_row(out, 0, 0, facts);

    let (rows, (out, cards)) = (decks[0].rows.len(), out.split_at_mut(CARDS));
    let (cards, counts) = cards.split_at_mut(2 * rows * CARD.len());
    counts.fill(0);
    for (whose, deck) in decks.into_iter().enumerate() {
        put_row(out, PLAYERS, whose, player(view, me ^ whose, deck));
        for (plane, lanes) in planes(view, me ^ whose, deck).into_iter().enumerate() {
            put_row(out, TABLE, 2 * plane + whose, lanes.to_array());
        }
        cards[whose * rows * CARD.len()..][..rows * CARD.len()].copy_from_slice(deck.rows.as_flattened());
        let piles = &state.piles[me ^ whose];
        count(if whose == 0 { piles.hand } else { piles.revealed }, deck, &mut counts[whose * rows..]);
        count(piles.grave, deck, &mut counts[(2 + whose) * rows..]);
    }
    if state.extras.is_some() {
        for (row, slot) in (rows - SPARE_ROWS..rows).zip(unusual_slots(legal).ones()) {
            put_row(cards, 0, row, card_row(state.sides[me].data(game.deck(state, me), slot), 0));
            counts[row] = 1;
        }
    }
}

#[inline(always)]
fn count(slots: u128, deck: &CardRows, by_row: &mut [i16]) {
    // A half at a time, since most decks leave the upper one empty.
    for (first, half) in [(0, slots as u64), (64, (slots >> 64) as u64)] {
        for row in half.ones().filter_map(|slot| deck.of(first + slot)) {
            by_row[row] += 1;
        }
    }
}

#[inline(always)]
fn player(view: &View, index: usize, deck: &CardRows) -> [i16; PLAYER.len()] {
    let (side, piles) = (&view.state.sides[index], &view.state.piles[index]);
    let stacked = view.state.extras.as_ref().map(|extras| &extras.stacked[index]);
    let top = stacked.and_then(|stacked| stacked.slots[..stacked.on_top].first());
    let top = top.filter(|&&slot| !view.hides(Object::in_pile(index, slot, Pile::Deck)));
    [
        short(side.energy),
        short(side.material),
        size_wide(piles.deck) as i16,
        size_wide(piles.hand) as i16,
        size_wide(piles.grave) as i16,
        top.map_or(0, |&slot| deck.label(slot)),
    ]
}

#[inline(always)]
fn planes(view: &View, index: usize, rows: &CardRows) -> [i16x16; PLANES.len()] {
    let View { game, state, .. } = *view;
    let (side, deck, is_active) = (&state.sides[index], game.deck(state, index), index == state.active());
    let [mut biome, mut biome_type, mut toughness, mut alien, mut counters, mut keywords] = [Row::default(); _];
    for place in side.stacks.ones() {
        biome[place] = rows.label(side.card(Piece::Biome, place));
        biome_type[place] = match rows.of(side.card(Piece::Biome, place)) {
            Some(row) => rows.rows[row][1],
            None => type_of(side.data_at(deck, Piece::Biome, place)),
        };
        toughness[place] = side.toughness(&game.rules, place);
        alien[place] = rows.label(side.card(Piece::Alien, place));
    }
    let mut attackers = side.attackers();
    if let Some(extras) = &state.extras {
        attackers = 0;
        for place in side.aliens.ones() {
            let (scene, spot) = (game.scene(state), Spot::new(index, place));
            attackers |= u16::from(scene.may_attack(state.piece(Piece::Alien, spot))) << place;
            counters[place] = short(scene.counters(state.piece(Piece::Alien, spot), None));
            keywords[place] = extras.powers.0[Powers::index(Piece::Alien, spot)] as i16 & i16::MAX;
        }
    }
    let (stacks, aliens) = (Row::selecting(side.stacks), Row::selecting(side.aliens));
    let stunned = side.marks.stunned_next_turn | (side.marks.stunned * u16::from(is_active));
    [
        biome.lanes(),
        biome_type.lanes(),
        side.now.resources.lanes() & stacks,
        toughness.lanes(),
        side.stack_damage.lanes() & stacks,
        alien.lanes(),
        side.now.attack.lanes() & aliens,
        side.now.health.lanes() & aliens,
        side.damage.lanes() & aliens,
        side.consumption.lanes() & aliens,
        Row::selecting(attackers * u16::from(is_active)) & i16x16::ONE,
        Row::selecting(stunned & side.aliens) & i16x16::ONE,
        counters.lanes(),
        keywords.lanes(),
    ]
}
