//! One game as a row of `games.csv`. The decks are lettered: `a` is the matchup's first, and the rest follow it in play.

use super::batch::{Arm, Batch};
use super::play::Finish;
use super::seated_arm::LastFacts;
use crate::engine::{Seat, Seating, WIN};
use crate::games::{GameFacts, LabGame};
use crate::input::spreadsheet_text;

const LETTERS: [&str; 4] = ["a", "b", "c", "d"];

pub(crate) fn game_headings(game: &GameFacts, seats: usize) -> Vec<String> {
    let letters = || LETTERS.iter().take(seats);
    let totals = letters().flat_map(|letter| game.totals.iter().map(move |total| format!("{total}_{letter}")));
    let mut headings = vec!["id".into()];
    headings.extend(letters().map(|letter| format!("deck_{letter}")));
    headings.extend(["first_player", "winner", "ending", "turns"].map(String::from));
    headings.extend(totals.chain(["first_side", "result", "bot"].map(String::from)));
    headings
}

pub(super) fn game_row<G: LabGame>(
    batch: &Batch,
    arm: &Arm,
    (index, seating, seats): (u64, Seating, usize),
    Finish { facts: LastFacts { first, turns, totals }, outcome, .. }: &Finish<LastFacts>,
) -> Vec<String> {
    let own = (index % seats as u64) as usize;
    let in_order = || (0..seats).map(|step| Seat::new((own + step) % seats));
    let deck = |seat: Seat| spreadsheet_text(&arm.setup.decks[seating.deck(seat)].name);
    let letter = |seat: Seat| LETTERS[(seat.index() + seats - own) % seats];
    let all_have = |payoff| in_order().all(|seat| outcome.payoff(seat) == payoff);
    let (winner, result) = match (outcome.ending(), outcome.winner(seats)) {
        (None, _) => (String::new(), "unfinished"),
        _ if all_have(WIN) => ("both".into(), "shared_win"),
        _ if all_have(0) => (String::new(), "shared_loss"),
        (_, Some(seat)) => (deck(seat), letter(seat)),
        _ => (String::new(), "draw"),
    };
    let ending = outcome.ending().and_then(|ending| G::ENDINGS.get(usize::from(ending)).copied());
    let mut row = vec![spreadsheet_text(&format!("{}:{index}", batch.label))];
    row.extend(in_order().map(deck));
    row.extend([deck(*first), winner, ending.unwrap_or("unfinished").into(), turns.to_string()]);
    for seat in in_order() {
        row.extend(totals.iter().skip(seat.index() * G::TOTALS.len()).take(G::TOTALS.len()).map(i64::to_string));
    }
    row.extend([letter(*first).into(), result.into(), spreadsheet_text(&arm.bots[0].name)]);
    row
}
