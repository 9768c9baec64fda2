//! What a replay says of fights, of the way to a win and of the end.

use serde_json::json;

use super::*;
use crate::games::lab_game::Remark;
use crate::games::tests::Moments;

impl Field {
    fn remarks(&mut self, action: Action, draws: &[u32]) -> Vec<Remark> {
        let mut moments = Moments::default();
        moments.apply(&self.game, &mut self.state, action, &mut Script(draws.iter().copied().collect()));
        moments.remarks(&self.game, &self.state)
    }

    fn ending(&self) -> Option<String> {
        let Status::Over(outcome) = self.game.status(&self.state) else { return None };
        self.game.explain_ending(&self.state, outcome, &["one".into(), "two".into()])
    }
}

const FACING: [(u8, i32, i32); 4] = [(A, 0, 0), (C, -200, 0), (X, 0, 100), (Z, 200, 0)];

#[test]
fn a_fight_has_both_sums_and_its_odds() {
    let mut field = Field::new("", NO_WIN, &FACING).with(Terrain::Cover, 0, 130);
    let remarks = field.remarks(engage(A, X), &[1, 0]);
    let sums = "A: 5 combat + 4 drawn (C) = 9\nX: 4 combat + 1 cover + 3 drawn (Y) = 8\n\
                A wins. Of the 9 pairs of draws, the attacker wins 3, ties 1 and loses 5.";
    assert_eq!(remarks[1], Remark::default().by("figure 0").on("figure 9", "").because(sums));
    assert_eq!(remarks[2], Remark::default().on("figure 9", "knocked out"));
}

#[test]
fn text_in_a_sum_is_named_and_two_infinities_go_by_combat() {
    let mut field = Field::new("", "|Your figures have +2 combat. Survive 1000 turns.", &FACING);
    let remarks = field.remarks(engage(A, X), &[2, 2]);
    let sums = "A: 5 combat + 2 from Home + ∞ drawn = ∞\nX: 4 combat + ∞ drawn = ∞\n\
                Two infinities leave it to the combat: A wins, 7 to 4.";
    assert!(remarks.iter().any(|remark| remark.why == sums), "{remarks:?}");
}

#[test]
fn progress_is_in_the_picture_and_not_in_what_a_bot_is_sent() {
    let mut field = Field::new("", "|Knock out 2 enemy figures.", &FACING);
    field.play(engage(A, X), &[2, 0]);
    let progress = json!([{ "of": "Knock-outs", "have": 1, "need": 2 }]);
    assert_eq!(field.game.picture(&field.state)["players"][0]["progress"], progress);
    assert!(field.game.view(&field.state, Seat::new(0)).to_json()["players"][0].get("progress").is_none());
}

#[test]
fn each_way_to_win_by_text_has_its_own_count() {
    let mut field = Field::new("", "|You win if you win 5 fights in a row, or if you redeploy 3 times.", &FACING);
    field.play(engage(A, X), &[2, 0]);
    let progress = field.game.progress(&field.state, 0);
    let counts: Vec<_> = progress.iter().map(|part| (part.have, part.need, part.is_alternative)).collect();
    assert_eq!(counts, [(1, 5, false), (0, 3, true)]);
}

#[test]
fn an_ending_gives_its_rule() {
    assert_eq!(
        Field::new("", "|Knock out 1 enemy figure.", &FACING).play(engage(A, X), &[2, 0]).ending().unwrap(),
        "one's base, Home, says: “Knock out 1 enemy figure.” Knock-outs: 1 of 1."
    );
    assert_eq!(
        Field::new("", NO_WIN, &FACING[..3]).play(engage(A, X), &[2, 0]).ending().unwrap(),
        "two has no figure left on the table. The last player in wins."
    );
}
