//! Distances and odds that can be worked out by hand.

use super::*;
use crate::engine::Deal;
use crate::games::skirmish::geometry::{Pose, Vector};
use crate::games::skirmish::rules::Witness;

/// Whether any of many poses lets A go from the centre to there.
fn some_pose_allows(field: &Field, to: Point) -> bool {
    let centres = (-60..=60).flat_map(|x| (-30..=100).map(move |y| point(x, y)));
    let mut poses = centres.flat_map(|centre| (0..90).map(move |turn| Pose::new(centre, Vector::clockwise(turn, 180))));
    poses.any(|pose| field.game.allows(&field.state, &Witness { pose, leader: A, to: [Some(to), None, None] }))
}

#[test]
fn the_longest_move_is_the_diagonal_and_a_diameter() {
    let mut field = Field::new("", NO_WIN, &[(A, 0, 0), (X, 400, 0)]);
    assert!(some_pose_allows(&field, point(0, 133)) && !some_pose_allows(&field, point(0, 135)));
    assert_eq!(field.play(step(A, 0), &[]).state.disc(A).centre.millimetres(), [0.0, 133.22]);
}

#[test]
fn the_farthest_enemy_that_can_be_engaged_is_a_diameter_beyond() {
    let reaches = |hundredths| {
        let mut field = Field::new("", NO_WIN, &[(A, 0, 0)]);
        field.state.put(X, Point { x: 0, y: hundredths });
        field.offers(engage(A, X))
    };
    assert_eq!([15_820, 15_830].map(reaches), [true, false]);
}

#[test]
fn there_is_no_move_straight_past_a_figure_dead_ahead() {
    let field = Field::new("", NO_WIN, &[(A, 0, 0), (X, 0, 50)]);
    assert!(!field.offers(step(A, 0)) && field.offers(step(A, 8)));
    assert!([75, 80, 100, 120, 133].iter().all(|&y| !some_pose_allows(&field, point(0, y))));
}

#[test]
fn the_card_cannot_lie_through_a_gap_narrower_than_itself() {
    let passes = |half_gap: i32| {
        some_pose_allows(&Field::new("", NO_WIN, &[(A, 0, 0), (X, -half_gap, 57), (Y, half_gap, 57)]), point(0, 114))
    };
    // Centres 86 mm apart leave 61 mm, and 90 mm leave 65.
    assert_eq!([43, 45].map(passes), [false, true]);
}

fn odds(options: &str, pair: [usize; 2], figures: [&str; 2]) -> [u32; 3] {
    let set = set(options, NO_WIN);
    let all = set.dyn_game().odds(set.options(), &teams(&set)[pair[0]], &teams(&set)[pair[1]]).unwrap();
    all.into_iter().find(|odds| [&odds.figure_a, &odds.figure_b] == figures).unwrap().ways
}

#[test]
fn odds_are_exact() {
    assert_eq!(odds("", [0, 1], ["A", "X"]), [4, 1, 4]);
    assert_eq!(odds("combat_cards = 2", [0, 1], ["A", "X"]), [6, 0, 3]);
    assert_eq!(odds("", [0, 0], ["A", "A"]), [3, 3, 3]);
}

#[test]
fn simulated_fights_match_the_odds() {
    for options in ["", "combat_cards = 2"] {
        let (field, mut seen) = (Field::new(options, NO_WIN, &[(A, 0, 0), (X, 0, 100)]), [0_u32; 3]);
        for index in 0..18_000 {
            let mut state = field.state.clone();
            field.game.apply(&mut state, engage(A, X), &mut Deal::new(1, index).dice(), &mut ());
            seen[(1 - (state.on_table >> A & 1) + (state.on_table >> X & 1)) as usize] += 1;
        }
        // Four standard errors.
        assert!(
            seen.iter().zip(odds(options, [0, 1], ["A", "X"])).all(|(seen, ways)| seen.abs_diff(2_000 * ways) < 270),
            "{seen:?}"
        );
    }
}

#[test]
fn the_state_stays_small() {
    assert_eq!(size_of::<State>(), 1968);
}
