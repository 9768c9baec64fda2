//! What a view and the card statistics are told.

use super::*;
use crate::engine::Observer;
use crate::games::biomes::state::Event;
use crate::games::lab_game::CardEvent;

#[derive(Default)]
struct Heard(Vec<CardEvent>);

impl Observer<Event> for Heard {
    fn observe(&mut self, event: Event) {
        self.0.extend(Biomes::card_event(event));
    }
}

#[test]
fn a_view_gives_its_seat_and_the_public_numbers() {
    let mut duel = Duel::new("", "Ash", "Rock");
    duel.play("Ash@0 end Rock@0");
    let (view, seats) = (duel.game.view(&duel.state, Seat::new(1)), [0, 1].map(Seat::new));
    assert_eq!((view.seat(), view.turn()), (seats[1], 2));
    assert_eq!(seats.map(|seat| (view.energy(seat), view.material(seat))), [(50, 1), (50, 3)]);
}

#[test]
fn only_the_second_players_extra_card_is_not_among_the_top_cards() {
    let (duel, mut heard) = (Duel::new("second_player_cards = 1", "", ""), Heard::default());
    duel.game.start(&Seating::default(), &mut Script::default(), &mut heard);
    let extra = |event: &CardEvent| match *event {
        CardEvent::Dealt { seat, top: false, .. } => Some(seat),
        _ => None,
    };
    assert_eq!(heard.0.iter().filter_map(extra).collect::<Vec<_>>(), [Seat::new(1)]);
}

#[test]
fn each_turn_says_who_trails() {
    for (moves, trailing) in [("Ash@0 end Rock@0", 0b01), ("Rock@0 end Ash@0", 0b10), ("Rock@0 end Rock@0", 0)] {
        let (mut duel, mut heard) = (Duel::new("", "Ash Rock", "Ash Rock"), Heard::default());
        duel.play(moves);
        duel.game.apply(&mut duel.state, Action::EndTurn, &mut duel.dice, &mut heard);
        assert!(
            heard.0.iter().any(|event| matches!(event, CardEvent::Turn { behind } if *behind == trailing)),
            "{moves}"
        );
    }
}

#[test]
fn text_has_fired_only_if_it_changed_something() {
    for (row, moves, fired) in [
        ("X|event|||||||||||||Deal 1 damage to each enemy alien.", "Rock@0 Imp@0", false),
        ("X|event|||||||||||||Deal 1 damage to each friendly alien.", "Rock@0 Imp@0", true),
        ("X|event|||||||||||||Deal 1 damage to each friendly alien for each ocean biome.", "Rock@0 Imp@0", false),
        ("X|biome|lava|1|||||||||||Your aliens have +1 attack.", "", false),
        ("X|biome|lava|1|||||||||||Your aliens have +1 attack.", "Rock@0 Imp@0", true),
        ("X|biome|lava|1|||||||||||Your aliens have +1 attack for each ocean biome.", "Rock@0 Imp@0", false),
    ] {
        let (mut duel, mut heard) = (Duel::with_cards("", row, "X Rock Imp", ""), Heard::default());
        duel.play(moves);
        let action = duel.actions().into_iter().rfind(|&action| duel.label(action).starts_with('X')).unwrap();
        duel.game.apply(&mut duel.state, action, &mut duel.dice, &mut heard);
        assert_eq!(heard.0.iter().any(|event| matches!(event, CardEvent::Fired { .. })), fired, "{row} after {moves}");
    }
}
