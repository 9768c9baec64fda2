//! Moves to any place.

use serde_json::{Value, json};

use super::{A, B, Field, NO_WIN, X, generator};
use crate::engine::{Deal, Game, Script, Seat, Seating, Status};
use crate::games::bits::Bits;
use crate::games::lab_game::LabGame;
use crate::games::skirmish::cards::Terrain;
use crate::games::skirmish::geometry::{Point, Pose, Vector};
use crate::games::skirmish::rules::Witness;
use crate::games::skirmish::state::{Phase, SQUAD, squad_of};

impl Field {
    /// Why the nearest move to the wish is not legal, or nothing if it is played.
    fn wish(&mut self, wish: Value, draws: &[u32]) -> String {
        let fitted = self.game.fit_free_move(&self.game.view(&self.state, Seat::new(0)), &wish).unwrap();
        let (before, mut dice) = (self.state.clone(), Script(draws.iter().copied().collect()));
        let why = self.game.play_free_move(&mut self.state, &fitted, &mut dice, &mut ()).err();
        assert_eq!(why.is_some(), self.state == before);
        why.unwrap_or_default()
    }

    fn go(&mut self, figure: u8, to: [i32; 2]) -> String {
        self.wish(json!({ "type": "move", "figures": [{ "figure": figure, "to": to }] }), &[])
    }
}

#[test]
fn a_figure_goes_to_the_very_place_or_is_told_why_not() {
    let field = || Field::new("", NO_WIN, &[(A, 0, 0), (B, -60, 0), (X, 0, 150)]).with(Terrain::Wall, 33, 0);
    let mut moved = field();
    assert_eq!(moved.go(A, [-17, -103]), "");
    assert_eq!(moved.state.disc(A).centre.millimetres(), [-17.0, -103.0]);
    assert_eq!(field().go(A, [0, -160]), "That is 27 mm too far: one card takes A 133 mm at most.");
    assert_eq!(
        field().go(A, [125, 0]),
        "No way was found to lay the card from here to there. The card may not touch a wall."
    );
    assert_eq!(
        Field::new("", NO_WIN, &[(A, 430, 0), (X, 0, 0)]).go(A, [480, 0]),
        "That is over the edge of the table."
    );

    let mut fought = Field::new("", NO_WIN, &[(A, 0, 0), (X, 0, 150)]);
    let attack = json!({ "type": "move", "figures": [{ "figure": A, "to": [3, 148] }] });
    assert_eq!(fought.wish(attack, &[2, 0]), "", "a click on an enemy is an attack");
    assert_eq!(fought.standing([A, X]), [true, false]);
}

#[test]
fn a_card_that_is_laid_by_hand_takes_a_squad_along_its_edge() {
    let mut field = Field::new("", NO_WIN, &[(B, -20, 0), (B + 1, 20, 0), (X, 0, 300)]);
    let figures = json!([{ "figure": B, "to": [-30, 90] }, { "figure": B + 1, "to": [60, 40] }]);
    let wish = json!({ "type": "move", "figures": figures, "witness": { "centre": [0, 50], "angle": 0 } });
    assert_eq!(field.wish(wish, &[]), "");
    assert_eq!(
        [B, B + 1].map(|it| field.state.disc(it).centre.millimetres().map(f64::round)),
        [[-30.0, 88.0], [57.0, 40.0]]
    );
}

#[test]
fn terrain_and_figures_are_put_anywhere_that_the_rules_allow() {
    let mut field = Field::opening("", "2 walls|Survive 1000 turns.", &[3, 0]);
    let mut place = |centre: [i32; 2]| field.wish(json!({ "type": "place", "terrain": "wall", "centre": centre }), &[]);
    assert_eq!(place([0, -200]), "Terrain must be more than 88 mm from a base, and this is too near Home.");
    assert_eq!(place([311, 7]), "");
    assert_eq!(place([311, 130]), "Terrain must be 88 mm from other terrain.");
    assert_eq!(place([311, 136]), "");
    let deploy = |to: [i32; 2]| json!({ "type": "deploy", "figures": [{ "figure": B, "to": to }] });
    assert_eq!(field.wish(deploy([0, 0]), &[]), "B 1 must touch your base.");
    assert_eq!(field.wish(deploy([9, -280]), &[]), "");
    assert_eq!(field.standing([B, B + 1]), [true; 2]);
}

#[test]
fn a_listed_action_made_freely_plays_the_same_game_and_the_reasons_agree_with_the_checker() {
    let (mut freely, mut verdicts) = (0, [0; 2]);
    for seed in 0..60 {
        let ((game, set), deal) = (generator::game(seed), Deal::new(seed, 0));
        let (mut dice, mut rng) = (deal.dice(), deal.bot_rng(Seat::new(0)));
        let mut state = game.start(&Seating::default(), &mut dice, &mut ());
        while let Status::Decide(seat) = game.status(&state) {
            for figure in state.own(seat.index()).ones().filter(|_| state.phase == Phase::Turn) {
                let mut near = |centre: Point| centre + Vector::clockwise(rng.pick(360), 360) * 7_000.0;
                let (disc, rough) = (
                    state.disc(figure),
                    Pose::new(near(state.disc(figure).centre), (near(Point::CENTRE) - Point::CENTRE).polar().1),
                );
                let pose =
                    Pose::new(rough.centre + (disc.centre - rough.against(disc.centre, disc.radius)), rough.axis());
                let (leader, mut to) = (squad_of(figure).lowest(), [None; SQUAD]);
                to[usize::from(figure - leader)] = Some(pose.against(near(pose.centre), disc.radius));
                let witness = Witness { pose, leader, to };
                assert_eq!(
                    game.allows(&state, &witness),
                    game.fault_of_move(&state, &witness).is_none(),
                    "{witness:?}\n{set}"
                );
                verdicts[usize::from(game.allows(&state, &witness))] += 1;
            }
            let (view, action) = (game.view(&state, seat), game.random_action(&state, &mut rng, &mut Vec::new()));
            let (json, is_sampled) = (
                game.action_json(&view, action),
                game.offer(&view, action, &["a", "b", "c"].map(String::from)).idea.is_some(),
            );
            let (mut other, mut other_dice) = (state.clone(), dice.clone());
            game.apply(&mut state, action, &mut dice, &mut ());
            if is_sampled {
                assert_eq!(game.play_free_move(&mut other, &json, &mut other_dice, &mut ()), Ok(()), "{json}\n{set}");
                other.trail = state.trail;
                assert_eq!(other, state, "{json}\n{set}");
                freely += 1;
            }
        }
    }
    assert!(freely > 1_000 && verdicts.iter().all(|&count| count > 1_000), "{freely} {verdicts:?}");
}
