//! A test for each numbered rule of `docs/skirmish.md`, with its rulings.

use super::*;
use crate::engine::Observer;
use crate::games::skirmish::geometry::Disc;
use crate::games::skirmish::state::{Event, Happening};

const WINS: [u32; 2] = [2, 0];
const LOSES: [u32; 2] = [0, 2];
/// Two fighters, and a friend of each out of the way.
const FACING: [(u8, i32, i32); 4] = [(A, 0, 0), (X, 0, 100), (C, -400, 0), (Z, 400, 0)];

fn redeploy(card: u8) -> Action {
    Action::Redeploy { card, site: 0 }
}

#[test]
fn rule_01_bases_are_spread_evenly_and_clockwise() {
    let field = Field::opening("players = 4, base_distance = 189", NO_WIN, &[3, 0, 0, 0]);
    let centres: Vec<_> = field.game.rules.homes.iter().map(|home| home.base.centre.millimetres()).collect();
    assert_eq!(centres, [[0.0, -220.5], [-220.5, 0.0], [0.0, 220.5], [220.5, 0.0]]);
}

#[test]
fn rule_02_the_highest_roll_goes_first_and_tied_leaders_draw_again() {
    assert_eq!(Field::opening("", NO_WIN, &[2, 1]).state.first, 0);
    assert_eq!(Field::opening("players = 3", NO_WIN, &[2, 3, 3, 0, 1]).state.first, 2);
}

#[test]
fn rule_03_terrain_keeps_a_card_apart_or_is_left_out() {
    let mut field = Field::opening(
        "players = 4, table_radius = 260, base_distance = 189",
        "12 walls|Survive 9 turns.",
        &[3, 0, 0, 0],
    );
    while field.state.phase == Phase::Terrain {
        field.play(field.actions()[0], &[]);
    }
    let pieces = &field.state.terrain;
    assert!((2..12).contains(&pieces.len()), "{pieces:?}");
    assert!(pieces.iter().all(|a| pieces.iter().all(|b| a == b || a.centre.distance(b.centre) >= 12_800.0)));
}

#[test]
fn rule_04_every_figure_deploys_touching_its_base() {
    let mut field = Field::opening("", NO_WIN, &[0, 3]);
    assert_eq!(field.state.active, 1);
    while field.state.phase == Phase::Deploy {
        field.play(field.actions()[0], &[]);
    }
    assert_eq!((field.state.on_table, field.state.active), (field.state.in_game, 1));
    assert!([A, B, B + 1, C].iter().all(|&figure| field.game.rules.homes[0].base.touches(field.state.disc(figure))));
}

#[test]
fn rule_05_friends_and_walls_block_the_card_and_a_squad_moves_together() {
    let behind_a_friend = [(A, 0, 0), (C, 0, 50), (X, 400, 0)];
    assert!(!Field::new("", NO_WIN, &behind_a_friend).offers(step(A, 0)));
    assert!(Field::new("friends_block_card = false", NO_WIN, &behind_a_friend).offers(step(A, 0)));
    let past = |kind| Field::new("", NO_WIN, &[(A, 0, 0), (X, 400, 0)]).with(kind, 0, 60).offers(step(A, 0));
    assert_eq!(Terrain::ALL.map(past), Terrain::ALL.map(|kind| kind != Terrain::Wall));
    assert!(!Field::new("", NO_WIN, &[(A, 0, 350), (X, 400, 0)]).offers(step(A, 0)));

    let mut squad = Field::new("", NO_WIN, &[(B, 0, 0), (B + 1, 26, 0), (X, 400, 0)]);
    squad.play(Action::March { card: 1, way: 0 }, &[]);
    assert!([B, B + 1].iter().all(|&figure| squad.state.disc(figure).centre.y > 11_000));
}

#[test]
fn rule_06_the_mover_orders_the_fights_and_a_fallen_figure_fights_no_more() {
    let engaged = || {
        let mut field = Field::new("", NO_WIN, &[(A, 0, 0), (C, -400, 0), (X, -15, 110), (Y, 15, 110), (Z, 400, 0)]);
        field.play(Action::Move { figure: A, aim: Aim::EngageTwo { enemies: [X, Y] } }, &[]);
        field
    };
    let first = Action::Fight { figure: A, enemy: Y };
    assert_eq!(engaged().actions(), [Action::Fight { figure: A, enemy: X }, first]);
    assert_eq!(engaged().play(first, &LOSES).standing([A, X, Y]), [false, true, true]);
    assert_eq!(engaged().play(first, &[WINS, WINS].concat()).standing([A, X, Y]), [true, false, false]);
}

#[test]
fn rule_07_redeployment_has_two_bans() {
    let with_enemy = |options, y| Field::new(options, NO_WIN, &[(A, 300, 0), (X, 0, y)]);
    assert_eq!(with_enemy("", 0).play(redeploy(1), &[]).standing([B, B + 1]), [true, true]);
    assert_eq!(with_enemy("squad_redeploy = 'one'", 0).play(redeploy(1), &[]).standing([B, B + 1]), [true, false]);
    let beside_the_site = with_enemy("", -227);
    assert!(!beside_the_site.offers(redeploy(2)) && beside_the_site.offers(Action::Redeploy { card: 2, site: 10 }));
    assert!(!with_enemy("", -252).actions().iter().any(|action| matches!(action, Action::Redeploy { .. })));
}

#[test]
fn rule_08_a_player_may_pass_and_must_when_stuck() {
    assert!(Field::new("", NO_WIN, &FACING).offers(Action::Pass));
    assert!(!Field::new("may_pass = false", NO_WIN, &FACING).offers(Action::Pass));
    let blockaded = Field::new("may_pass = false", NO_WIN, &[(A, 0, 0), (X, 0, -300)]);
    let walled_in = [(33, 0), (-33, 0), (0, 33), (0, -33)]
        .into_iter()
        .fold(blockaded, |field, (x, y)| field.with(Terrain::Wall, x, y));
    assert_eq!(walled_in.actions(), [Action::Pass]);
}

#[test]
fn rules_09_to_11_the_lower_total_is_knocked_out() {
    let after = |draws: [u32; 2]| Field::new("", NO_WIN, &FACING).play(engage(A, X), &draws).standing([A, X]);
    // 5 + 2 ties with 4 + 3, and 5 + 4 beats that and loses to 4 + 6.
    assert_eq!([[0, 0], [1, 0], [1, 1]].map(after), [[false, false], [true, false], [false, true]]);
    assert_eq!([[2, 1], [1, 2], [2, 2]].map(after), [[true, false], [false, true], [true, false]]);
    let mut equals = Field::new("", NO_WIN, &[(A, 0, 0), (Y, 0, 100)]);
    assert_eq!(equals.play(engage(A, Y), &[2, 2]).result(), "elimination 6:6");
}

#[test]
fn cover_and_hazards_change_combat() {
    let tie_with =
        |kind| Field::new("", NO_WIN, &FACING).with(kind, 0, 132).play(engage(A, X), &[0, 0]).standing([A, X]);
    assert_eq!(
        [Terrain::Cover, Terrain::Hazard, Terrain::Flag].map(tie_with),
        [[false, true], [true, false], [false, false]]
    );
}

#[test]
fn rule_12_a_player_with_no_figure_is_out() {
    assert_eq!(Field::new("", NO_WIN, &FACING[..2]).play(engage(A, X), &WINS).result(), "elimination 12:0");
    let next = |options| {
        Field::new(options, NO_WIN, &[(A, 0, 0), (X, 0, 100), (18, 400, 0)]).play(engage(A, X), &WINS).state.active
    };
    assert_eq!(["players = 3", "players = 3, eliminated = 'may_redeploy'"].map(next), [2, 1]);
}

#[test]
fn rule_13_elimination_comes_before_a_bases_win() {
    let tie = |figures| Field::new("", "|Knock out 1 enemy figure.", figures).play(engage(A, X), &[0, 0]).result();
    assert_eq!([tie(&FACING), tie(&[(A, 0, 0), (X, 0, 100), (Z, 400, 0)])], ["base 12:0", "elimination 0:12"]);
}

#[test]
fn a_base_is_reached_only_by_a_figure_that_stays() {
    let after_a_round = |win: &str, figures: &[(u8, i32, i32)]| {
        let mut field =
            Field::new("", &format!("|Start your turn with {win} an enemy base."), &[figures, &[(X, 400, 0)]].concat());
        assert_eq!(field.pass(1).result(), "");
        !field.pass(1).result().is_empty()
    };
    assert_eq!([252, 250].map(|y| after_a_round("a figure touching", &[(A, 0, y)])), [true, false]);
    assert_eq!(
        [164, 162].map(|y| after_a_round("2 figures within 1 card of", &[(A, -30, 200), (C, 30, y)])),
        [true, false]
    );
}

#[test]
fn the_centre_must_be_held_alone() {
    let win = "|Start 3 turns in a row with the only figures within 1 card of the centre.";
    let mut alone = Field::new("", win, &[(A, 0, 0), (X, 0, 102)]);
    assert_eq!([alone.pass(5).result(), alone.pass(1).result()], ["", "base 12:0"]);
    assert_eq!(Field::new("", win, &[(A, 0, 0), (X, 0, 100)]).pass(20).result(), "");
}

#[test]
fn flags_must_all_be_touched_at_once() {
    let touch_second = |x| {
        let field =
            Field::new("", "2 flags|Touch all of your flags at once.", &[(A, x, 0), (C, 100, -100), (X, 400, 0)]);
        let touch = Action::Move { figure: C, aim: Aim::Terrain { piece: 1 } };
        field.with(Terrain::Flag, -100, 0).with(Terrain::Flag, 100, 0).play(touch, &[]).result()
    };
    assert_eq!([-132, -140].map(touch_second), ["base 12:0", ""]);
}

#[test]
fn each_card_must_win_a_combat() {
    let figures = [(A, -200, 0), (X, -200, 100), (B, 0, 0), (Y, 0, 100), (C, 200, 0), (Z, 200, 100)];
    let mut field = Field::new("", "|Win a combat with each of your figure cards.", &figures);
    field.play(engage(A, X), &WINS).play(redeploy(0), &[]).play(engage(B, Y), &WINS).pass(1);
    assert_eq!(field.play(engage(C, Z), &WINS).result(), "base 12:0");
}

#[test]
fn redeployments_and_turns_are_counted() {
    let mut field = Field::new("", "|Redeploy 2 times.", &FACING[..2]);
    assert_eq!(
        field.play(redeploy(1), &[]).pass(1).play(Action::Redeploy { card: 2, site: 10 }, &[]).result(),
        "base 12:0"
    );
    let mut field = Field::new("", "|Survive 3 turns.", &FACING);
    assert_eq!([field.pass(5).result(), field.pass(1).result()], ["", "base 12:0"]);
    assert_eq!(Field::new("max_turns = 4", NO_WIN, &FACING).pass(4).result(), "unfinished 0:0");
}

#[test]
fn rule_02_whoever_drew_the_highest_card_may_go_first_instead() {
    assert_eq!(Field::opening("first_player = 'drawer'", NO_WIN, &[2, 1]).state.first, 1);
    // Seat 1 draws from the hand of seat 2.
    assert_eq!(Field::opening("players = 3, first_player = 'drawer'", NO_WIN, &[2, 3, 3, 0, 1]).state.first, 1);
}

#[test]
fn rule_05_the_card_may_have_to_touch_the_whole_squad() {
    let moves = |options: &str, mate: (i32, i32)| {
        let field = Field::new(options, NO_WIN, &[(B, 0, 0), (B + 1, mate.0, mate.1), (X, 0, 300)]);
        field.actions().into_iter().filter(|action| matches!(action, Action::Move { .. })).count()
    };
    assert!(moves("", (200, 0)) > 60);
    assert_eq!(moves("card_touches = 'all'", (200, 0)), 0);
    assert!((10..moves("", (26, 0))).contains(&moves("card_touches = 'all'", (26, 0))));
}

#[test]
fn a_squad_gangs_up_with_both_figures_touching_the_enemy() {
    let enemies = [(13, 105), (13, -105), (-10, 104), (40, -106), (13, 130), (95, 45), (-70, -45)];
    for (x, y) in enemies {
        let field = Field::new("", NO_WIN, &[(B, 0, 0), (B + 1, 26, 0), (X, x, y)]);
        let witness = field.game.witness(&field.state, Action::Gang { card: 1, enemy: X });
        let [Some(first), Some(second), None] = witness.map_or([None; 3], |witness| witness.to) else {
            panic!("no gang at {x}, {y}")
        };
        let touches = |centre| field.state.disc(X).touches(Disc { centre, ..field.state.disc(B) });
        assert!(touches(first) && touches(second) && !first.is_within(2 * field.state.disc(B).radius - 1, second));
    }
    let too_far = Field::new("", NO_WIN, &[(B, 0, 0), (B + 1, 26, 0), (X, 13, 150)]);
    assert!(!too_far.offers(Action::Gang { card: 1, enemy: X }));
}

#[test]
fn a_turn_says_which_seats_have_more_figures_off_the_table() {
    struct Behind(Vec<u8>);
    impl Observer<Event> for Behind {
        fn observe(&mut self, Event(happening): Event) {
            if let Happening::Turn { behind, .. } = happening {
                self.0.push(behind);
            }
        }
    }
    let all = [(A, 0, 0), (B, 50, 0), (B + 1, 100, 0), (C, 150, 0), (X, 0, 200), (Y, 50, 200), (Z, 100, 200)];
    for (figures, behind) in [(&all[..], 0), (&all[1..], 0b01), (&all[..6], 0b10), (&all[1..6], 0)] {
        let (mut field, mut heard) = (Field::new("", NO_WIN, figures), Behind(Vec::new()));
        field.game.apply(&mut field.state, Action::Pass, &mut Script::default(), &mut heard);
        assert_eq!(heard.0, [behind]);
    }
}
