//! Where the intents that depend on other pieces lead.

use super::*;

#[test]
fn skirting_takes_a_full_stride_and_ends_just_out_of_reach() {
    for leftwards in [true, false] {
        let mut field = Field::new("", NO_WIN, &[(A, 0, 0), (X, 0, 200)]);
        field.play(Action::Move { figure: A, aim: Aim::Skirt { enemy: X, leftwards } }, &[]);
        let place = field.state.disc(A).centre;
        assert_eq!(place.x < 0, leftwards);
        assert_eq!([point(0, 0), point(0, 200)].map(|from| (place.distance(from) / 100.0).round()), [133.0, 160.0]);
        assert!(!field.offers(engage(X, A)));
    }
}

#[test]
fn an_enemy_whose_reach_no_stride_enters_is_not_skirted() {
    let skirt = Action::Move { figure: A, aim: Aim::Skirt { enemy: X, leftwards: true } };
    assert_eq!([290, 300].map(|y| Field::new("", NO_WIN, &[(A, 0, 0), (X, 0, y)]).offers(skirt)), [true, false]);
}

#[test]
fn a_corner_lets_a_figure_touch_a_base_whose_nearest_place_is_taken() {
    let mut field = Field::new("", NO_WIN, &[(A, 0, 150), (X, 0, 255)]);
    let go = |aim| Action::Move { figure: A, aim };
    assert!(!field.offers(go(Aim::Base { seat: 1 })));
    assert!(!field.offers(go(Aim::Corner { seat: 0, corner: 0 })));
    field.play(go(Aim::Corner { seat: 1, corner: 0 }), &[]);
    assert!(field.game.rules.homes[1].base.touches(field.state.disc(A)));
}
