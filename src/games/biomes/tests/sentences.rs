//! A test for each kind of sentence, and for each ruling on how text resolves.

use super::*;
use crate::policy::Greedy;

/// The first seat has an Imp on a Rock at 0 and a hurt Ape on a Fern at 1. The second has an Eel on a Reef at 16 and
/// an Ogre on two Rocks at 24. It is the first seat's turn, with `X` in hand.
fn table(row: &str) -> Duel {
    let mut duel = Duel::with_cards(
        "",
        row,
        "X X Rock Rock Imp Fern Ape Reef Fiend / Blank Blank Ash Ogre",
        "Reef Eel Rock Rock Ogre Imp",
    );
    duel.play("Rock@0 Imp@0 Fern@1 Ape@1 end Reef@0 Eel@0 Rock@8 Rock@8 Ogre@8 end end 8>a1 end");
    duel
}

fn event(text: &str) -> Duel {
    table(&format!("X|event|||||||||||||{text}"))
}

/// With `X`, an alien of 2 consumption, 3 health and 2 attack, just played on a Rock at 2.
fn alien(wing: &str, claw: &str, scales: &str) -> Duel {
    let mut duel = table(&format!("X|alien|lava||2|3|2|||||{wing}|{claw}|{scales}"));
    duel.play("Rock@2 X@2");
    duel
}

fn biome(text: &str) -> Duel {
    table(&format!("X|biome|lava|2|||||||||||{text}"))
}

/// Before any `X` is played.
const HANDS: [i64; 2] = [8, 7];

#[test]
fn cards_are_drawn_discarded_and_milled() {
    assert_eq!(event("Draw 2 cards.").play("X").both("hand_size"), [HANDS[0] + 1, HANDS[1]]);
    assert_eq!(event("Mill 3 cards from the opponent's deck.").play("X").both("deck_size"), [8, 5]);
    let mut duel = event("The opponent discards 1 card at random.");
    assert_eq!(
        (duel.play("d1 X").both("hand_size"), duel.pile(1, "grave").as_str()),
        ([HANDS[0] - 1, HANDS[1] - 1], "Imp")
    );
}

#[test]
fn energy_is_gained_and_lost() {
    assert_eq!(event("Gain 3 energy; the opponent loses 2 energy.").play("X").both("energy"), [53, 48]);
    assert_eq!(event("Gain 1 energy for each of your ocean biomes.").play("X Reef@2 X").both("energy"), [51, 50]);
}

#[test]
fn damage_from_text_ignores_reach_and_weakness() {
    let mut duel = event("Deal 3 damage to target enemy alien.");
    assert_eq!(duel.offers("X"), "X@16 X@24");
    assert_eq!(duel.play("X@16").alien(1, 0)["damage"], 3);
    let mut duel = event("Deal 1 damage to each enemy alien in the front zone.");
    assert_eq!(
        [&duel.play("X").alien(1, 0)["damage"], &duel.alien(1, 8)["damage"], &duel.alien(0, 0)["damage"]],
        [1, 0, 0]
    );
}

#[test]
fn biomes_are_damaged_and_destroyed() {
    assert_eq!(event("Deal 4 damage to target enemy biome.").play("X@24").both("material"), [6, 6]);
    assert_eq!(event("Deal 1 damage to target enemy biome.").play("X@16 0>s0").pile(1, "grave"), "Eel Reef");
    assert_eq!(event("Destroy target enemy biome with 3 or fewer resources.").play("X@24").pile(1, "grave"), "Rock");
    assert_eq!(event("Destroy target enemy biome with 2 or fewer resources.").offers("X"), "");
}

#[test]
fn healing_stops_at_full_health() {
    let mut duel = event("Heal 3 damage from each of your jungle aliens.");
    assert_eq!([0; 2].map(|_| duel.play("X").alien(0, 1)["damage"].clone()), [1, 0]);
}

#[test]
fn a_boost_lasts_the_turn() {
    let mut duel = event("Target friendly alien gets +2 attack this turn.");
    assert_eq!([&duel.play("X@0").alien(0, 0)["attack"], &duel.play("end").alien(0, 0)["attack"]], [4, 2]);
}

#[test]
fn next_turn_is_that_of_the_aliens_owner() {
    let mut duel = event("Target enemy alien can't attack next turn.");
    assert_eq!(duel.play("X@24 end").offers(">a0"), "0>a0");
    assert_eq!(duel.play("end end").offers(">a0"), "0>a0 8>a0");
}

#[test]
fn a_returned_alien_takes_all_its_cards_and_does_not_die() {
    assert_eq!(event("Return target enemy alien to its owner's hand.").play("X@24").pile(1, "hand"), "Imp Ogre");
    let mut duel = event("Return target friendly alien to its owner's hand.");
    assert_eq!(
        (duel.play("Fiend@0 X@0").pile(0, "hand").as_str(), duel.both("energy")),
        ("Fiend Imp Reef Rock X", [50, 50])
    );
}

#[test]
fn the_grave_and_the_deck_offer_a_choice_unless_they_have_nothing() {
    let mut duel = event("Return an alien from your grave to your hand.");
    assert_eq!(duel.play("X").offers("?"), "");
    assert_eq!(duel.play("end 8>a1 end X").offers(""), "?Ape");
    assert!(duel.play("?Ape").pile(0, "hand").contains("Ape"));
    let mut duel = event("Search your deck for a biome.");
    assert_eq!(duel.play("X").offers(""), "?Ash");
    duel.play("?Ash");
    assert!(duel.game.view(&duel.state, Seat::new(1)).to_json().to_string().contains("Ash"));
}

#[test]
fn a_condition_or_a_die_governs_its_own_sentence() {
    let text = "If you have less material than the opponent, draw 2 cards. Gain 1 energy.";
    assert_eq!(event(text).play("X").both("deck_size"), [6, 8]);
    let mut level = event(text);
    assert_eq!([level.play("Rock@0 X").both("deck_size"), level.both("energy")], [[8, 8], [51, 50]]);
    let mut duel = event("Roll a die: on 4 or more, deal 2 damage to target enemy alien. Gain 1 energy.");
    assert_eq!([&duel.play("d3 X@16").alien(1, 0)["damage"], &duel.play("d4 X@16").alien(1, 0)["damage"]], [0, 2]);
    assert_eq!(duel.both("energy"), [52, 50]);
}

#[test]
fn a_second_target_is_a_decision_of_its_own() {
    let mut duel = event("Deal 1 damage to target enemy alien. Heal 1 damage from target friendly alien.");
    assert_eq!(duel.play("X@16").offers(""), "?0 ?1");
    assert_eq!(duel.play("?1").alien(0, 1)["damage"], 3);
}

#[test]
fn energy_is_checked_after_each_sentence() {
    assert_eq!(event("Lose 50 energy. Gain 50 energy.").play("X").result(), "energy 0:12");
}

#[test]
fn wings_give_lasting_bonuses() {
    let duel = alien("Your other lava aliens have +1 attack.", "", "");
    assert_eq!([0, 1, 2].map(|place| duel.alien(0, place)["attack"].clone()), [3, 1, 2]);
    assert_eq!(
        alien("This has +1 attack for each biome in its stack.", "", "").play("Reef@2").alien(0, 2)["attack"],
        4
    );
    assert_eq!(alien("This can always attack the back zone.", "", "").play("end end").offers(">a8"), "2>a8");
}

#[test]
fn wings_wait_for_triggers() {
    assert_eq!(alien("When this is played, draw 1 card.", "", "").both("deck_size"), [7, 8]);
    assert_eq!(alien("When this dies, the opponent loses 2 energy.", "", "").play("end 8>a2").both("energy"), [48, 48]);
    let mut duel = alien("At the start of your turn, heal 1 damage from this.", "", "");
    assert_eq!([&duel.play("end 0>a2").alien(0, 2)["damage"], &duel.play("end").alien(0, 2)["damage"]], [1, 0]);
}

#[test]
fn evolving_counts_as_being_played() {
    let mut duel = table("X|alien|lava||2|3|2||Imp|||When this is played, gain 4 energy.");
    assert_eq!(duel.play("X@0").both("energy"), [54, 50]);
}

#[test]
fn claws_and_scales_know_the_attacker_and_the_defender() {
    let mut duel = alien("", "Deal 1 damage to the biome under the defender.", "");
    assert_eq!(duel.play("end end 2>a0").stack(1, 0)["damage"], 1);
    assert_eq!(alien("", "", "Prevent 2 damage.").play("end 8>a2").alien(0, 2)["damage"], 2);
    assert_eq!(alien("", "", "Deal 2 damage to the attacker.").play("end 0>a2").alien(1, 0)["damage"], 2);
}

#[test]
fn the_owner_chooses_even_on_the_other_players_turn() {
    let mut duel = alien("", "", "Deal 1 damage to target enemy alien.");
    duel.play("end 0>a2");
    assert_eq!(duel.game.status(&duel.state), Status::Decide(Seat::new(0)));
    assert_eq!([&duel.play("?24").alien(1, 8)["damage"], &duel.alien(0, 2)["damage"]], [1, 1]);
}

#[test]
fn an_attack_is_spent_if_the_defender_has_left() {
    let mut duel = alien("", "", "Return this to its owner's hand.");
    assert_eq!((duel.play("end 8>a2").offers("8>").as_str(), duel.both("energy")), ("", [50, 50]));
}

#[test]
fn an_alien_may_die_when_its_health_bonus_is_covered() {
    let mut duel = biome("The alien here has +2 health.");
    assert_eq!(duel.play("X@0 end 8>a0 end").alien(0, 0)["damage"], 4);
    assert!(duel.play("Rock@0").alien(0, 0).is_null());
}

#[test]
fn bonus_resources_count_for_material_and_toughness() {
    let mut duel = biome("This has +2 resources while an alien is here.");
    assert_eq!([duel.play("X@2").both("material"), duel.play("0~2").both("material")], [[8, 9], [10, 9]]);
    assert_eq!(duel.stack(0, 2)["toughness"], 4);
}

#[test]
fn biomes_wait_for_triggers() {
    assert_eq!(biome("When an alien migrates here, draw 1 card.").play("X@2 0~2").both("deck_size"), [7, 8]);
    assert_eq!(biome("At the end of your turn, gain 1 energy.").play("X@2 end end").both("energy"), [51, 50]);
}

#[test]
fn the_active_players_triggers_go_first() {
    let row = "X|alien|lava||2|3|2|||||When this dies, the opponent loses 48 energy.\nDoom|event|||||||||||||Destroy each alien.";
    let mut duel = Duel::with_cards("", row, "Rock X", "Rock X Doom");
    assert_eq!(duel.play("Rock@0 X@0 end Rock@0 X@0 Doom").result(), "energy 0:12");
}

#[test]
fn other_leaves_out_the_defender_or_the_last_target() {
    let mut duel = alien("", "Deal 1 damage to each other enemy alien.", "");
    duel.play("end end 2>a0");
    assert_eq!([0, 8].map(|place| duel.alien(1, place)["damage"].clone()), [4, 1]);
    let mut duel = event("Deal 1 damage to target enemy alien. Deal 1 damage to another target alien.");
    assert_eq!(duel.play("X@16").offers("?"), "?0 ?1 ?24");
}

#[test]
fn it_means_the_chosen_card_and_never_one_in_its_place() {
    let mut duel = event("Deal 3 damage to target enemy biome. Return it to its owner's hand.");
    assert_eq!(duel.play("X@24").both("material")[1], 6);
    let text = "Heal 1 damage from target alien. If you have 99 energy, deal 1 damage to target alien. Destroy it.";
    assert_eq!(event(text).play("X@0").both("energy"), [50, 50]);
}

#[test]
fn two_bonuses_go_to_the_same_aliens() {
    let mut duel = event("Each friendly alien with 2 or less attack gets +2 attack and +1 health this turn.");
    let imp = duel.play("X").alien(0, 0);
    assert_eq!([&imp["attack"], &imp["health"]], [4, 4]);
}

#[test]
fn the_active_players_triggers_go_first_over_a_whole_effect() {
    let rows = "Bomb|alien|lava||1|1|1|||||When this dies, the opponent loses 50 energy.
X|event|||||||||||||Destroy target enemy alien, then destroy each friendly alien.";
    let mut duel = Duel::with_cards("", rows, "Rock Bomb X", "Rock Bomb");
    assert_eq!(duel.play("Rock@0 Bomb@0 end Rock@0 Bomb@0 end X@16").result(), "energy 12:0");
}

#[test]
fn a_trigger_may_ask_for_a_type() {
    let energy =
        |kind| biome(&format!("When a {kind} alien migrates here, gain 1 energy.")).play("X@2 0~2").both("energy")[0];
    assert_eq!(["lava", "ocean"].map(energy), [51, 50]);
}

#[test]
fn a_new_biomes_bonus_counts_before_its_stacks_damage() {
    let rows = "X|biome|lava|1|||||||||||This has +5 resources.\nY|event|||||||||||||Deal 2 damage to target biome.";
    assert_eq!(Duel::with_cards("", rows, "Rock X Y", "").play("Rock@0 Y@0 X@0").both("material")[0], 9);
}

#[test]
fn the_greedy_bot_uses_a_search_and_takes_the_richest_biome() {
    use crate::engine::{Deal, Policy};
    let mut duel = Duel::with_cards("", "X|event|||||||||||||Search your deck for a biome.", "X / Ash Peak Rock", "");
    let (mut greedy, mut rng) = (Greedy::new(Default::default()), Deal::new(1, 0).bot_rng(Seat::new(0)));
    for wanted in ["X", "?Peak", "Peak@0"] {
        let choice = greedy.choose(&duel.game, &duel.game.view(&duel.state, Seat::new(0)), &duel.actions(), &mut rng);
        let label = duel.label(choice.unwrap());
        assert_eq!(label.split('@').next(), wanted.split('@').next());
        duel.play(&label);
    }
}

#[test]
fn a_death_is_heard_on_the_side_that_the_text_names() {
    let energy =
        |whose| alien(&format!("When {whose} alien dies, gain 3 energy."), "", "").play("end 8>a0").both("energy")[0];
    assert_eq!(["a friendly", "an enemy", "an"].map(energy), [51, 48, 51]);
}

#[test]
fn two_deaths_at_once_run_the_whole_text_twice() {
    let rows = "X|alien|lava||2|3|2|||||When an enemy alien dies, gain 1 energy; the opponent loses 5 energy.
Doom|event|||||||||||||Destroy each enemy alien.";
    let mut duel = Duel::with_cards("", rows, "Rock X Doom", "Rock Rock Imp Imp");
    assert_eq!(duel.play("Rock@0 X@0 end Rock@0 Imp@0 Rock@1 Imp@1 end Doom").both("energy"), [52, 36]);
}

#[test]
fn lasting_text_reaches_across_the_table_and_follows_the_hand() {
    let duel = alien("Enemy aliens have -1 attack.", "", "");
    assert_eq!([&duel.alien(1, 8)["attack"], &duel.alien(0, 2)["attack"]], [3, 2]);
    let mut duel = alien("This has +1 attack for each card in your hand.", "", "");
    for step in ["end end", "Blank"] {
        let hand = duel.play(step).both("hand_size")[0];
        assert_eq!(duel.alien(0, 2)["attack"], 2 + hand, "{step}");
    }
}

#[test]
fn text_counts_aliens_and_not_their_biomes_and_knows_its_zone() {
    assert_eq!(event("Gain 1 energy for each enemy alien.").play("X").both("energy"), [52, 50]);
    let row = "X|alien|lava||2|3|2|||||This has +2 attack while this is in the back zone.";
    let attack = |place| table(row).play(&format!("Rock@{place} X@{place}")).alien(0, place)["attack"].clone();
    assert_eq!([2, 8].map(attack), [2, 4]);
}
