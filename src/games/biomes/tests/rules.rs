//! A test for each numbered rule of `docs/biomes.md`, with its rulings.

use super::*;
use crate::games::checking::rows_of;

#[test]
fn rule_01_a_deck_has_a_size_a_limit_on_copies_and_maybe_one_on_resources() {
    let faults = |options: &str| {
        let (set, mut problems) = (set(options, ""), Problems::default());
        let mut source = set.source().clone();
        source.decks.push(rows_of(&deck(&set, "Rock Rock")));
        problems.extend(set.version(&source).err().unwrap_or_default());
        problems.errors()
    };
    assert_eq!(faults("min_deck = 20, max_deck = 20, max_copies = 18, max_deck_resources = 6"), 0);
    assert_eq!(faults("min_deck = 21, max_copies = 17, max_deck_resources = 5"), 3);
    assert_eq!(faults("min_deck = 10, max_deck = 19, max_copies = 18"), 1);
}

#[test]
fn rule_02_players_start_with_a_hand_and_energy() {
    let duel = Duel::new("start_hand = 4, start_energy = 7, second_player_cards = 2", "", "");
    assert_eq!([duel.both("hand_size"), duel.both("energy"), duel.both("material")], [[4, 6], [7, 7], [0, 0]]);
}

#[test]
fn rule_03_material_counts_buried_biomes() {
    assert_eq!(Duel::new("", "Rock Reef Ash", "").play("Rock@0 Reef@0 Ash@8").both("material"), [7, 0]);
}

#[test]
fn rule_04_the_other_hand_is_hidden() {
    let duel = Duel::new("", "Imp", "Ogre");
    let view = duel.game.view(&duel.state, Seat::new(0)).to_json().to_string();
    assert!(view.contains("Imp") && !view.contains("Ogre"), "{view}");
}

#[test]
fn rule_05_every_turn_but_the_first_begins_with_a_draw() {
    assert_eq!(Duel::new("", "", "").play("end").both("hand_size"), [10, 11]);
    assert_eq!(Duel::new("first_draw_skipped_by = 'both'", "", "").play("end end").both("hand_size"), [11, 10]);
    assert_eq!(Duel::new("draws_per_turn = 15", "", "").play("end").both("hand_size"), [10, 20]);
}

#[test]
fn rule_06_cards_are_free_and_copies_count_once() {
    let mut duel = Duel::new("", "Rock Rock Imp", "");
    assert_eq!(duel.offers(""), "Blank Rock@0 Rock@8 end");
    assert_eq!(duel.play("Rock@0 Blank Imp@0 Rock@1").both("energy"), [50, 50]);
}

#[test]
fn rule_07_a_biome_starts_a_stack_or_tops_any() {
    assert_eq!(Duel::new("", "Rock Imp Reef", "").play("Rock@0 Imp@0").offers("Reef"), "Reef@0 Reef@1 Reef@8");
    assert_eq!(Duel::new("stacks_per_zone = 1", "Rock Reef", "").play("Rock@0").offers("Reef"), "Reef@0 Reef@8");
}

#[test]
fn rule_08_resources_add_up_and_only_the_top_text_is_active() {
    let mut duel =
        Duel::with_cards("", "Well|biome|lava|2|||||||||||At the end of your turn, gain 1 energy.", "Well Rock", "");
    assert_eq!(duel.play("Well@0 end end Rock@0 end").both("energy"), [51, 50]);
    assert_eq!(duel.stack(0, 0)["resources"], 5);
}

#[test]
fn rule_09_an_alien_needs_resources_and_its_type() {
    let mut duel = Duel::new("", "Reef Rock Ash Eel Newt Ogre", "");
    assert_eq!([duel.play("Reef@0").offers("Eel"), duel.offers("Newt")], ["Eel@0", ""]);
    assert_eq!([duel.play("Ash@0").offers("Eel"), duel.offers("Newt"), duel.offers("Ogre")], ["", "Newt@0", ""]);
    assert_eq!(duel.play("Rock@0").offers("Ogre"), "Ogre@0");
}

#[test]
fn rule_10_a_stack_holds_one_alien() {
    assert_eq!(Duel::new("", "Rock Rock Imp Imp", "").play("Rock@0 Rock@1 Imp@0").offers("Imp"), "Imp@1");
}

#[test]
fn rule_11_an_alien_acts_once_and_a_new_one_may_only_migrate() {
    let mut duel = Duel::new("", "Rock Rock Reef Imp Fiend", "");
    duel.play("Rock@0 Rock@8 Reef@1 Imp@0");
    assert_eq!([duel.offers(">"), duel.offers("Fiend"), duel.offers("~")], ["", "", "0~8"]);
    assert_eq!(duel.play("0~8").offers("~"), "");
    assert_eq!([duel.play("end end 8>e").offers("~"), duel.offers(">")], ["", ""]);
}

#[test]
fn rule_12_an_evolution_keeps_damage_and_may_attack() {
    let mut duel = Duel::new("", "Rock Rock Imp Fiend Demon", "Rock Imp");
    assert_eq!(duel.play("Rock@0 Rock@1").offers("Fiend"), "");
    duel.play("Imp@0 end Rock@0 Imp@0 end end 0>a0 end Fiend@0");
    assert_eq!([&duel.alien(0, 0)["damage"], &duel.alien(0, 0)["health"]], [2, 5]);
    assert_eq!([duel.offers("Demon"), duel.offers(">a")], ["", "0>a0"]);
    assert_eq!(duel.play("end end 0>a0 Demon@0").offers(">"), "");
}

#[test]
fn rule_13_scales_come_before_the_damage_and_claws_after() {
    let rows =
        "Urchin|alien|ocean||2|9|1|||||||Deal 2 damage to the attacker.\nLeech|alien|lava||2|3|1||||||Gain 1 energy.";
    let mut duel = Duel::with_cards("", rows, "Rock Leech", "Reef Urchin");
    duel.play("Rock@0 Leech@0 end Reef@0 Urchin@0 end 0>s0");
    assert_eq!((&duel.alien(0, 0)["damage"], duel.both("energy")), (&0.into(), [51, 50]));
    duel.play("end end 0>a0 end end 0>a0");
    assert!(duel.alien(0, 0).is_null());
    assert_eq!((&duel.alien(1, 0)["damage"], duel.both("energy")), (&1.into(), [50, 50]));
}

#[test]
fn rule_14_energy_is_open_only_without_aliens() {
    let mut duel = Duel::new("", "Rock Imp", "Rock Imp");
    assert_eq!(duel.play("Rock@0 Imp@0 end Rock@0 end").offers(">"), "0>e 0>s0");
    assert_eq!(duel.play("0>e end Imp@0 end").offers(">"), "0>a0 0>s0");
    assert_eq!(duel.both("energy"), [50, 48]);
    let mut shielded = Duel::new("aliens_shield_biomes = true", "Rock Imp", "Rock Imp");
    assert_eq!(shielded.play("Rock@0 Imp@0 end Rock@0 Imp@0 end").offers(">"), "0>a0");
}

#[test]
fn rule_15_an_alien_in_front_guards_the_back() {
    let reach = |ruling: &str, guard: &str| {
        let mut duel = Duel::new(&format!("back_zone_reach = '{ruling}'"), "Rock Imp", "Rock Rock Imp");
        duel.play(&format!("Rock@8 Imp@8 end Rock@0 Rock@8 {guard} end")).offers(">")
    };
    assert_eq!([reach("same", "Imp@0"), reach("same", "Imp@8")], ["8>a0 8>s0", "8>a8 8>s0 8>s8"]);
    assert_eq!([reach("front", "Imp@8"), reach("any", "Imp@0"), reach("none", "")], ["8>s0", "8>a0 8>s0 8>s8", ""]);
}

#[test]
fn rule_16_weakness_adds_and_resistance_subtracts() {
    let mut duel = Duel::new("", "Rock Rock Imp Imp", "Reef Reef Eel Crab");
    duel.play("Rock@0 Rock@1 Imp@0 Imp@1 end Reef@0 Reef@1 Eel@0 Crab@1 end 0>a0 1>a1 end end");
    assert_eq!([&duel.alien(1, 0)["damage"], &duel.alien(1, 1)["damage"], &duel.alien(0, 0)["damage"]], [4, 0, 0]);
}

#[test]
fn rule_17_a_death_costs_the_top_forms_consumption() {
    let mut duel = Duel::new("", "Rock Imp Fiend", "Rock Rock Ogre");
    duel.play("Rock@0 Imp@0 end Rock@0 Rock@0 Ogre@0 end Fiend@0 end 0>a0 end end 0>a0");
    assert_eq!((duel.both("energy"), duel.pile(0, "grave").as_str()), ([47, 50], "Fiend Imp"));
}

#[test]
fn rule_18_damage_to_a_stack_adds_up_and_takes_one_biome() {
    let set_up = "Rock@0 Rock@1 Imp@0 Imp@1 end Ash@0 Ash@0 Reef@0 end 0>s0";
    let mut duel = Duel::new("", "Rock Rock Imp Imp", "Ash Ash Reef");
    assert_eq!(duel.play(set_up).both("material"), [6, 5]);
    assert_eq!((duel.play("1>s0").both("material"), &duel.stack(1, 0)["damage"]), ([6, 2], &0.into()));
    let mut tough = Duel::new("biome_toughness = 'stack'", "Rock Rock Imp Imp", "Ash Ash Reef");
    assert_eq!(tough.play(set_up).play("1>s0").both("material"), [6, 5]);
}

#[test]
fn rule_19_an_alien_dies_with_its_last_biome() {
    let mut duel = Duel::new("stacks_per_zone = 1", "Rock Rock Ogre", "Reef Eel Ash");
    duel.play("Rock@0 Rock@0 Ogre@0 end Reef@0 Eel@0 end 0>s0 end");
    assert_eq!((duel.both("energy"), duel.pile(1, "grave").as_str()), ([50, 48], "Eel Reef"));
    assert_eq!(duel.offers("Ash"), "Ash@0 Ash@8");
}

#[test]
fn rule_20_an_event_needs_its_target() {
    let mut duel =
        Duel::with_cards("", "Zap|event|||||||||||||Deal 1 damage to target enemy alien.", "Zap", "Rock Imp");
    assert_eq!(duel.offers("Zap"), "");
    assert_eq!(duel.play("end Rock@0 Imp@0 end Zap@16").pile(0, "grave"), "Zap");
}

#[test]
fn rule_21_damage_to_biomes_ends_with_the_turn() {
    let mut duel = Duel::new("", "Rock Imp", "Reef");
    assert_eq!(duel.play("Rock@0 Imp@0 end Reef@0 end 0>s0").stack(1, 0)["damage"], 2);
    assert_eq!(duel.play("end end 0>s0").both("material"), [3, 3]);
}

#[test]
fn rule_22_a_shortfall_starves() {
    let damage = |options: &str| {
        let mut duel = Duel::new(options, "Rock Rock Ogre", "Rock Rock Ogre");
        duel.play("Rock@0 Rock@0 Ogre@0 end Rock@0 Rock@0 Ogre@0 end 0>s0");
        [0; 2].map(|_| duel.play("end").alien(1, 0)["damage"].clone())
    };
    assert_eq!([damage(""), damage("starvation = 'own_turn'")], [[2, 4], [0, 2]]);
}

#[test]
fn rule_23_energy_comes_before_the_die_and_the_die_before_deck_out() {
    let rows = "Pit|biome|lava|50|||||||||||At the end of your turn, lose 50 energy.";
    assert_eq!(Duel::with_cards("start_hand = 20", rows, "Pit", "").play("Pit@0 end").result(), "energy 0:12");
    assert_eq!(Duel::new("start_hand = 20", "Peak Peak", "").play("Peak@0 Peak@0 d1 end").result(), "material 12:0");
    assert_eq!(Duel::new("start_hand = 20", "Peak Peak", "").play("Peak@0 Peak@0 d2 end").result(), "deck_out 12:0");
}

#[test]
fn rule_24_no_energy_loses_at_once() {
    assert_eq!(Duel::new("start_energy = 2", "Rock Imp", "").play("Rock@0 Imp@0 end end 0>e").result(), "energy 12:0");
    let mut both =
        Duel::with_cards("start_energy = 2", "Doom|event|||||||||||||Destroy each alien.", "Rock Imp Doom", "Rock Imp");
    assert_eq!(both.play("Rock@0 Imp@0 end Rock@0 Imp@0 end Doom").result(), "energy 6:6");
}

#[test]
fn rule_25_the_countdown_ends_on_a_one() {
    let below_again = "Rock@0 Rock@0 Ogre@0 end Reef@0 Reef@0 Reef@0 d2 end 0>s0";
    let duel = |ruling: &str| {
        Duel::new(&format!("material_goal = 9, countdown = '{ruling}'"), "Rock Rock Ogre", "Reef Reef Reef")
    };
    assert_eq!(duel("latched").play(below_again).play("d6 end d1 end").result(), "material 6:6");
    assert_eq!(duel("while_reached").play(below_again).play("end end").result(), "");
    assert_eq!(duel("instant").play("end Reef@0 Reef@0 Reef@0").result(), "material 0:12");
}

#[test]
fn rule_26_empty_decks_end_the_game() {
    assert_eq!(Duel::new("start_hand = 19", "", "Ash").play("end Ash@0 end").result(), "");
    assert_eq!(Duel::new("start_hand = 19", "", "Ash").play("end Ash@0 end end").result(), "deck_out 0:12");
    assert_eq!(Duel::new("start_hand = 20", "", "").play("end").result(), "deck_out 6:6");
}

#[test]
fn rule_27_partners_win_by_being_equal() {
    assert_eq!(Duel::new("mode = 'coop', start_hand = 20", "", "").play("end").result(), "deck_out 12:12");
    assert_eq!(Duel::new("mode = 'coop', start_hand = 20", "Ash", "").play("Ash@0 end").result(), "deck_out 0:0");
    assert_eq!(
        Duel::new("mode = 'coop', start_energy = 2", "Rock Imp", "").play("Rock@0 Imp@0 end end 0>e").result(),
        "energy 0:0"
    );
}

#[test]
fn a_game_that_passes_max_turns_is_unfinished() {
    let mut duel = Duel::new("max_turns = 3", "", "");
    assert_eq!([duel.play("end end").result(), duel.play("end").result()], ["", "unfinished 0:0"]);
}

#[test]
fn a_free_loop_is_cut_off_but_a_long_winning_one_is_not() {
    let repeat = |text: &str| {
        let row = format!("Echo|event|||||||||||||{text} Return an event from your grave to your hand.");
        let mut duel = Duel::with_cards("start_energy = 300", &row, "Echo Echo", "");
        while duel.result().is_empty() {
            duel.play(if duel.offers("?").is_empty() { "Echo" } else { "?Echo" });
        }
        duel.result()
    };
    assert_eq!([repeat(""), repeat("The opponent loses 1 energy.")], ["unfinished 0:0", "energy 12:0"]);
}

#[test]
fn a_weak_biome_played_on_a_damaged_stack_falls_at_once() {
    let row = "Dent|event|||||||||||||Deal 2 damage to target friendly biome.";
    let mut duel = Duel::with_cards("", row, "Rock Dent Ash", "");
    assert_eq!(duel.play("Rock@0 Dent@0 Ash@0").pile(0, "grave"), "Ash Dent");
}
