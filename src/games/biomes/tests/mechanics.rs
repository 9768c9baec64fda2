//! Mechanics and house rules, with results worked out from the manual. `agreement` covers how they combine.

use super::*;

/// An Imp at 0 and an empty Rock at 1, against an Eel at 16. It is the first seat's turn, with two `X` in hand.
fn duel(options: &str, rows: &str) -> Duel {
    let mut duel = Duel::with_cards(options, rows, "X X Rock Rock Imp Ash / Blank Ape Eel Fern", "Reef Eel Ash");
    duel.play("Rock@0 Imp@0 Rock@1 end Reef@0 Eel@0 end");
    duel
}

fn event(text: &str) -> Duel {
    duel("", &format!("X|event|||||||||||||{text}"))
}

/// `X` has 3 health and 2 attack, and stands at 1, ready to attack.
fn alien(wing: &str) -> Duel {
    let mut duel = duel("", &format!("X|alien|lava||2|3|2|||||{wing}"));
    duel.play("X@1 end end");
    duel
}

fn numbers(duel: &Duel, seat: usize, place: u8) -> [i64; 3] {
    ["attack", "health", "damage"].map(|field| duel.alien(seat, place)[field].as_i64().unwrap())
}

#[test]
fn changes_and_counters_last() {
    assert_eq!(numbers(event("Give a friendly alien +1/+1.").play("X@0 end end"), 0, 0), [3, 4, 0]);
    assert_eq!(numbers(event("Set target alien's attack to 7.").play("X@16 end"), 1, 0), [7, 5, 0]);
    let mut doubled = event("Double target alien's attack this turn.");
    assert_eq!(numbers(doubled.play("X@0 X@0"), 0, 0), [8, 3, 0]);
    assert_eq!(numbers(doubled.play("end"), 0, 0), [2, 3, 0]);
    assert_eq!(numbers(event("Put 2 -1/-1 counters on target alien.").play("X@16"), 1, 0), [0, 3, 0]);
}

#[test]
fn a_token_takes_an_empty_stack() {
    let mut duel = event("Create a 1/2 Larva on an empty stack.");
    assert_eq!(duel.play("X").offers("@"), "@1");
    assert_eq!((numbers(duel.play("@1"), 0, 1), duel.alien(0, 1)["name"].as_str()), ([1, 2, 0], Some("Larva")));
}

#[test]
fn an_activated_ability_is_paid_for_and_limited() {
    let mut duel = alien("Once per turn, pay 2 energy: draw a card.");
    let hand = duel.both("hand_size")[0];
    assert_eq!((duel.play("1!0").both("energy")[0], duel.both("hand_size")[0]), (48, hand + 1));
    assert_eq!((duel.offers("!").as_str(), duel.play("end end").offers("!").as_str()), ("", "1!0"));
    assert_eq!(alien("Instead of attacking, gain 1 energy.").play("1!0").offers("1>"), "");
}

#[test]
fn offers_and_modes_are_decisions() {
    let threat = "Gain 9 energy unless the opponent pays 3 energy.";
    assert_eq!(event(threat).play("X yes").both("energy"), [50, 47]);
    assert_eq!(event(threat).play("X no").both("energy"), [59, 50]);
    assert_eq!(
        event("Choose one — Gain 1 energy; or the opponent loses 2 energy.").play("X #1").both("energy"),
        [50, 48]
    );
}

#[test]
fn keywords_change_attacks() {
    assert_eq!(alien("Lifelink.").play("1>a0").both("energy"), [54, 50]);
    assert!(alien("Deathtouch.").play("1>a0").alien(1, 0).is_null());
    assert_eq!(alien("Windfury.").play("1>s0").offers("1>a"), "1>a0");
    assert_eq!(alien("Guard.").play("end").offers(">"), "0>a1");
    assert_eq!(numbers(alien("Shield.").play("end 0>a1 end end 0>a1"), 0, 1), [2, 3, 1]);
}

#[test]
fn a_sets_own_keyword_takes_its_number() {
    let mut duel = duel("keywords.'Tithe N' = 'When this is played gain N energy.'", "X|alien|lava||2|3|2|||||Tithe 4");
    assert_eq!(duel.play("X@1").both("energy"), [54, 50]);
}

#[test]
fn cards_that_were_looked_at_are_chosen_from() {
    for taking in ["Put one into your hand and", "Draw one and put"] {
        let mut duel = event(&format!("Look at the top 3 cards of your deck. {taking} the rest on the bottom."));
        assert_eq!(duel.play("X").offers("?"), "?Ape ?Eel ?Fern");
        assert_eq!(duel.play("?Eel").pile(0, "hand"), "Ash Eel X");
    }
}

#[test]
fn a_loop_of_triggers_ends_the_game_as_unfinished() {
    assert!(
        alien("When you gain energy, gain 1 energy. Once per turn: gain 1 energy.")
            .play("1!0")
            .result()
            .starts_with("unfinished")
    );
}

#[test]
fn house_rules_hold() {
    let with = |options| duel(options, "X|event|||||||||||||Draw 20 cards.");
    assert_eq!(with("second_player_energy = 5").both("energy"), [50, 55]);
    assert_eq!(numbers(with("counter_attack = true").play("0>a0"), 0, 0), [2, 3, 1]);
    assert_eq!(with("events_per_turn = 1").play("Blank").offers("X"), "");
    assert_eq!(with("empty_deck = 'lose'").play("X").result(), "deck_out 0:12");
    // Nine cards are left, so the other eleven draws cost 1 + 2 + … + 11.
    assert_eq!(with("empty_deck = 'fatigue'\nstart_energy = 100").play("X").both("energy"), [34, 100]);
    assert_eq!(with("hand_limit = 10").play("X end").offers("?Ash"), "?Ash");
}
