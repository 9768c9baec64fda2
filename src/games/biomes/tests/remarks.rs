//! What a replay says of why things happen.

use super::Duel;
use crate::engine::{Game, Status};
use crate::games::lab_game::{LabGame, Remark};
use crate::games::tests::Moments;

impl Duel {
    /// Plays on, and gives the remarks on what is narrated.
    fn remarks(&mut self, labels: &str) -> Vec<Remark> {
        let mut moments = Moments::default();
        for label in labels.split_whitespace() {
            let action = self.actions().into_iter().find(|action| self.label(*action) == label).expect(label);
            moments.apply(&self.game, &mut self.state, action, &mut self.dice);
        }
        moments.remarks(&self.game, &self.state)
    }

    fn reasons(&mut self, labels: &str) -> Vec<String> {
        self.remarks(labels).into_iter().map(|remark| remark.why).filter(|why| !why.is_empty()).collect()
    }

    fn ending(&self) -> Option<String> {
        let Status::Over(outcome) = self.game.status(&self.state) else { return None };
        self.game.explain_ending(&self.state, outcome, &["one".into(), "two".into()])
    }
}

const ROWS: &str = "\
Vent|biome|lava|3|||||||||||The alien here has +1 attack.
Chief|alien|lava||2|3|1|||||Your other aliens have +2 attack.
Clam|alien|ocean||2|5|1|||lava 2||||Prevent 1 damage.
Tank|alien|ocean||2|9|1|||||Armor 1.
Brute|alien|lava||2|3|7|||||Trample. Lifelink.
Sniper|alien|lava||2|3|1|||||When this is played, deal 1 damage to target enemy alien.";

#[test]
fn damage_is_a_sum_of_named_parts_and_a_death_has_its_price() {
    let mut duel = Duel::with_cards("", ROWS, "Vent Rock Imp Chief", "Reef Clam");
    duel.play("Vent@0 Rock@1 Imp@0 Chief@1 end Reef@0 Clam@0 end");
    let remarks = duel.remarks("0>a0");
    assert_eq!(remarks[0], Remark::default().by("alien 0").on("alien 16", ""));
    assert_eq!(
        remarks[remarks.len() - 3..],
        [
            Remark::default()
                .on("alien 16", "6 damage")
                .because("2 attack + 1 from Vent + 2 from Chief + 2 weakness to lava − 1 prevented = 6."),
            Remark::default().on("alien 16", "dies").because("It has 6 damage in all, and 5 health."),
            Remark::default()
                .on("player 1", "−2 energy")
                .because("An alien that dies costs what it ate, and Clam ate 2."),
        ]
    );
}

#[test]
fn text_that_changes_damage_is_named() {
    let mut duel = Duel::with_cards("", ROWS, "Rock Rock Imp Sniper", "Reef Tank");
    assert_eq!(duel.play("Rock@0 Imp@0 end Reef@0 Tank@0 end").reasons("0>a0"), ["2 attack − 1 by Tank = 1."]);
    let reasons = duel.play("Rock@1").reasons("Sniper@1 ?16");
    assert!(reasons[1].ends_with(" 1 damage − 1 by Tank = 0."), "{reasons:?}");
}

#[test]
fn damage_stops_at_nothing_and_a_blow_back_has_its_own_sum() {
    let mut duel = Duel::new("counter_attack = true", "Rock Imp", "Reef Crab");
    assert_eq!(
        duel.play("Rock@0 Imp@0 end Reef@0 Crab@0 end").reasons("0>a0"),
        ["2 attack − 3 resistance to lava = 0, as damage is never less.", "1 attack, with nothing to change it."]
    );
}

#[test]
fn trample_and_lifelink_are_told_apart() {
    let mut duel = Duel::with_cards("", ROWS, "Rock Brute", "Fern Ape");
    let reasons = duel.play("Rock@0 Brute@0 end Fern@0 Ape@0 end").reasons("0>a0");
    assert!(reasons[1].starts_with("Trample") && reasons[2].starts_with("Lifelink"), "{reasons:?}");
}

#[test]
fn a_broken_biome_and_the_starvation_that_follows_are_explained() {
    let mut duel = Duel::new("", "Peak Ogre", "Ash Rock Imp");
    duel.play("Peak@0 Ogre@0 end Ash@0 Rock@0 Imp@0 end");
    assert_eq!(
        duel.reasons("0>s0 end"),
        [
            "4 attack, with nothing to change it.",
            "It has had 4 damage this turn, and 3 destroys it.",
            "At the end of the turn: 2 that it eats − 1 that its stack has = 1."
        ]
    );
}

#[test]
fn text_that_waited_for_a_choice_is_quoted_again() {
    let mut duel = Duel::with_cards("", ROWS, "Rock Imp", "Rock Sniper");
    let remarks = duel.play("Rock@0 Imp@0 end Rock@0").remarks("Sniper@0 ?0");
    let damage = remarks.last().unwrap();
    assert_eq!((&*damage.actor, &*damage.target), ("alien 16", "alien 0"));
    assert!(damage.why.starts_with("By Sniper, ") && damage.why.contains("deal 1 damage"), "{}", damage.why);
}

#[test]
fn a_discard_by_a_house_rule_names_the_rule() {
    assert_eq!(Duel::new("hand_limit = 9", "Rock", "").reasons("end ?Rock"), ["Down to the hand limit of 9."]);
}

#[test]
fn an_ending_gives_its_rule_and_its_figures() {
    let mut duel = Duel::new("start_energy = 2", "Rock Imp", "");
    assert_eq!(
        duel.play("Rock@0 Imp@0 end end").reasons("0>e"),
        ["two has no alien to guard it.", "2 attack, with nothing to change it."]
    );
    assert_eq!(duel.ending().unwrap(), "A player whose energy is 0 or less loses: one has 2 and two has 0.");
    assert_eq!(
        Duel::new("material_goal = 25", "Peak", "").play("Peak@0 d1 end").ending().unwrap(),
        "The countdown die showed 1, so more material wins: one has 25 and two has 0."
    );
}
