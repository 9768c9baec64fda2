//! Judges the engine's moves with floating-point geometry that shares no code with it.

use serde_json::Value;
use tiltlab::skirmish::{Action, Skirmish};
use tiltlab::{Deal, Game, Greedy, Policy, Seat, Seating, Status};

const TOUCH: f64 = 0.5;
/// The engine rounds the card's axis, and its JSON the angle.
const ROUNDING: f64 = 0.005;
const TEAMS: [&str; 6] = ["hunters", "legion", "raiders", "risen", "sappers", "temple"];

#[derive(Clone, Copy, PartialEq)]
struct Disc {
    centre: [f64; 2],
    radius: f64,
}

fn pair(value: &Value) -> [f64; 2] {
    [0, 1].map(|axis| value[axis].as_f64().unwrap())
}

fn disc(piece: &Value) -> Disc {
    Disc { centre: pair(&piece["centre"]), radius: piece["diameter"].as_f64().unwrap() / 2.0 }
}

fn gap(a: Disc, b: Disc) -> f64 {
    (a.centre[0] - b.centre[0]).hypot(a.centre[1] - b.centre[1]) - a.radius - b.radius
}

/// From the card's outline, by its four edges. It is negative for a disc that overlaps the card.
fn gap_to_card(pose: &Value, disc: Disc) -> f64 {
    let ([x, y], (sin, cos)) = (pair(&pose["centre"]), pose["angle"].as_f64().unwrap().to_radians().sin_cos());
    let corners = [(44.0, 31.5), (-44.0, 31.5), (-44.0, -31.5), (44.0, -31.5)]
        .map(|(a, b)| [x + a * cos - b * sin, y + a * sin + b * cos]);
    let (mut nearest, mut is_inside) = (f64::MAX, true);
    for index in 0..4 {
        let (from, to) = (corners[index], corners[(index + 1) % 4]);
        let (edge, offset) = ([to[0] - from[0], to[1] - from[1]], [disc.centre[0] - from[0], disc.centre[1] - from[1]]);
        let along = ((edge[0] * offset[0] + edge[1] * offset[1]) / (edge[0].powi(2) + edge[1].powi(2))).clamp(0.0, 1.0);
        nearest = nearest.min((offset[0] - along * edge[0]).hypot(offset[1] - along * edge[1]));
        is_inside &= edge[0] * offset[1] - edge[1] * offset[0] > 0.0;
    }
    (if is_inside { -nearest } else { nearest }) - disc.radius
}

fn list<'a>(table: &'a Value, name: &str) -> impl Iterator<Item = &'a Value> {
    table[name].as_array().unwrap().iter()
}

fn standing(table: &Value) -> impl Iterator<Item = &Value> {
    list(table, "figures").filter(|figure| figure["on_table"] == true)
}

fn walls(table: &Value) -> impl Iterator<Item = Disc> {
    list(table, "terrain").filter(|piece| piece["kind"] == "wall").map(disc)
}

fn check_position(table: &Value) {
    let solids: Vec<Disc> = standing(table).map(disc).chain(walls(table)).collect();
    for (index, &a) in solids.iter().enumerate() {
        assert!(solids[..index].iter().all(|&b| gap(a, b) > -ROUNDING), "an overlap: {table}");
    }
    for piece in standing(table).chain(list(table, "terrain")).map(disc) {
        assert!(
            piece.centre[0].hypot(piece.centre[1]) + piece.radius < table["table_radius"].as_f64().unwrap() + ROUNDING,
            "off the table: {table}"
        );
    }
}

fn check_move(before: &Value, after: &Value, friends_block: bool, touches_all: bool) {
    let (pose, moved) = (&after["last_move"]["card"], list(&after["last_move"], "figures").collect::<Vec<_>>());
    let leader = standing(before).find(|figure| figure["figure"] == moved[0]["figure"]).unwrap();
    assert_eq!(leader["seat"], before["active"]);
    for figure in standing(before) {
        let now = list(after, "figures").find(|now| now["figure"] == figure["figure"]).unwrap();
        let (is_friend, clear) = (figure["seat"] == leader["seat"], gap_to_card(pose, disc(figure)));
        let is_mate = is_friend && figure["card"] == leader["card"];
        if moved.iter().any(|moved| moved["figure"] == figure["figure"]) {
            assert!(is_mate && (-ROUNDING..TOUCH + ROUNDING).contains(&clear), "{figure} is not at {pose}");
            let has_stayed_up = now["on_table"] == true;
            assert!(
                !has_stayed_up || (-ROUNDING..TOUCH + ROUNDING).contains(&gap_to_card(pose, disc(now))),
                "{now} is not at {pose}"
            );
        } else {
            assert!(is_mate || (is_friend && !friends_block) || clear > TOUCH - ROUNDING, "{pose} touches {figure}");
            assert!(!(is_mate && touches_all) || clear < TOUCH + ROUNDING, "{pose} misses {figure}");
            assert!(now["on_table"] == false || disc(now) == disc(figure), "{figure} moved without the card");
        }
    }
    assert!(walls(before).all(|wall| gap_to_card(pose, wall) > TOUCH - ROUNDING), "{pose} touches a wall");
}

/// Greedy bots play one game in twenty, since they crowd together where random ones drift apart.
fn check_games(changes: &[&str], games: u64) {
    let (friends_block, touches_all) =
        (!changes.contains(&"friends_block_card=false"), changes.contains(&"card_touches=all"));
    let game = Skirmish::load("skirmish", &TEAMS, &[changes, &["max_turns=40"]].concat()).unwrap();
    let (mut greedy, mut legal, mut moves) = (Greedy::new(Default::default()), Vec::new(), 0);
    for index in 0..games {
        let (mut dice, mut rng) = (Deal::new(1, index).dice(), Deal::new(1, index).bot_rng(Seat::new(0)));
        let mut state = game.start(&Seating::new(&[0; 4].map(|_| rng.pick(TEAMS.len()))), &mut dice, &mut ());
        let mut table = Value::Null;
        while let Status::Decide(seat) = game.status(&state) {
            let action = if index % 20 == 0 {
                legal.clear();
                game.actions(&state, &mut legal);
                greedy.choose(&game, &game.view(&state, seat), &legal, &mut rng).unwrap()
            } else {
                game.random_action(&state, &mut rng, &mut legal)
            };
            game.apply(&mut state, action, &mut dice, &mut ());
            let before = std::mem::replace(&mut table, game.view(&state, seat).to_json());
            check_position(&table);
            if matches!(action, Action::Move { .. } | Action::March { .. } | Action::Gang { .. }) {
                check_move(&before, &table, friends_block, touches_all);
                moves += 1;
            }
        }
    }
    assert!(moves > 20 * games);
}

#[test]
fn two_players_move_by_the_rules() {
    check_games(&[], 1_000);
    check_games(&["friends_block_card=false"], 200);
    check_games(&["card_touches=all"], 200);
}

#[test]
fn three_players_move_by_the_rules() {
    check_games(&["players=3"], 700);
}

#[test]
fn four_players_move_by_the_rules() {
    check_games(&["players=4"], 700);
}

const BASES: [&str; 6] = ["Hunting Lodge", "War Camp", "Smugglers' Den", "Barrow", "Siege Works", "Proving Ground"];

fn with_terrain(terrain: &str, changes: &[&str]) -> Vec<String> {
    BASES
        .iter()
        .map(|base| format!("{base}.terrain={terrain}"))
        .chain(changes.iter().map(|change| change.to_string()))
        .collect()
}

#[test]
fn a_table_full_of_walls_blocks_with_every_one() {
    let changes = with_terrain("12 walls", &["players=4", "table_radius=560"]);
    check_games(&changes.iter().map(String::as_str).collect::<Vec<_>>(), 60);
}

/// How much further from the nearest thing than it must be a piece would be here. Below 0 it is illegal.
fn room_at(piece: Disc, others: &[Disc], table: &Value, clearance: f64) -> f64 {
    let to_edge = table["table_radius"].as_f64().unwrap() - piece.centre[0].hypot(piece.centre[1]) - piece.radius;
    let to_bases = list(table, "players").map(|player| gap_to_card(&player["base_pose"], piece) - clearance);
    others.iter().map(|&other| gap(piece, other) - 88.0).chain(to_bases).fold(to_edge, f64::min)
}

#[test]
fn terrain_keeps_a_card_from_every_piece_and_is_left_out_only_for_want_of_room() {
    let mut crowded = 0;
    for (options, clearance) in [
        (&["players=2"][..], 88.0),
        (&["players=3"], 88.0),
        (&["players=4"], 88.0),
        (&["players=4", "table_radius=600"], 88.0),
        (&["players=2", "base_distance=189", "table_radius=300"], 88.0),
        (&["players=3", "terrain_clearance=150"], 150.0),
    ] {
        let changes = with_terrain("4 walls, 4 cover, 4 hazards", options);
        let game = Skirmish::load("skirmish", &TEAMS, &changes.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();
        for index in 0..4 {
            let (mut dice, mut rng) = (Deal::new(1, index).dice(), Deal::new(1, index).bot_rng(Seat::new(0)));
            let mut state = game.start(&Seating::default(), &mut dice, &mut ());
            while let action @ Action::Place { .. } = game.random_action(&state, &mut rng, &mut Vec::new()) {
                game.apply(&mut state, action, &mut dice, &mut ());
            }
            let table = game.view(&state, Seat::new(0)).to_json();
            let pieces: Vec<Disc> = list(&table, "terrain").map(disc).collect();
            for (index, &piece) in pieces.iter().enumerate() {
                assert!(room_at(piece, &pieces[..index], &table, clearance) > -ROUNDING, "{options:?}: {table}");
            }
            if pieces.len() < 12 * game.seats() {
                crowded += 1;
                let grid =
                    (-200..=200).flat_map(|x| (-200..=200).map(move |y| [x, y].map(|steps| 3.0 * f64::from(steps))));
                let far_from_pieces = grid
                    .map(|centre| Disc { centre, radius: 20.0 })
                    .filter(|&place| pieces.iter().all(|&piece| gap(place, piece) > 88.0));
                let room = far_from_pieces.map(|place| room_at(place, &pieces, &table, clearance)).fold(0.0, f64::max);
                assert!(room < 0.05, "{options:?}: there is room to spare, by {room} mm");
            }
        }
    }
    assert!(crowded >= 12);
}
