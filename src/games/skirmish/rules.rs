//! The options and columns of Skirmish, and the layout of the table that follows from them.

use super::geometry::{CARD_WIDTH, MILLIMETRE, Point, Pose, Vector};
use super::team::CARDS;
use super::terrain_sites::lattice;
use crate::input::{CardKind, Column, Kind, Options, Schema, Setting};

pub(super) static SCHEMA: Schema = Schema {
    game: "skirmish",
    columns: &[
        Column { name: "kind", kind: Kind::Choice(&["figure", "base"]), synonyms: &["type", "card type", "category"] },
        Column { name: "combat", kind: Kind::Number(0, 999), synonyms: &["fight", "strength", "power", "attack"] },
        Column { name: "roll", kind: Kind::Number(0, 999), synonyms: &["die", "dice", "luck"] },
        Column { name: "figures", kind: Kind::Number(1, 3), synonyms: &["squad", "squad size", "models", "minis"] },
        Column { name: "diameter", kind: Kind::Number(10, 100), synonyms: &["size", "base size", "mm", "width"] },
        Column { name: "terrain", kind: Kind::Text, synonyms: &["scenery", "pieces"] },
        Column { name: "win", kind: Kind::Prose, synonyms: &["win condition", "victory", "goal", "objective"] },
        Column::TEXT,
    ],
    kinds: &[
        CardKind { name: "figure", needs: &["combat", "roll"], may_have: &["figures", "diameter"] },
        CardKind { name: "base", needs: &["win"], may_have: &["terrain"] },
    ],
    least_deck: |_| CARDS + 1,
    options: &[
        Setting::new("players", Kind::Number(2, 4), "2"),
        Setting::new("max_copies", Kind::Number(1, 3), "1"),
        Setting::new("max_turns", Kind::Number(1, 10_000), "400"),
        Setting::new("directions", Kind::Number(4, 128), "16"),
        Setting::new("terrain_clearance", Kind::Number(0, 1_000), "88").formerly("30"),
        Setting::choice_ruling("first_player", &["owner", "drawer"]).since(1),
        Setting::choice_ruling("card_touches", &["some", "all"]).since(1),
        Setting::ruling("table_radius", Kind::Number(200, 5_000), &["450", "380", "600"]),
        Setting::ruling("base_distance", Kind::Number(100, 4_000), &["264", "189"]),
        Setting::ruling("friends_block_card", Kind::Flag, &["true", "false"]),
        Setting::ruling("may_pass", Kind::Flag, &["true", "false"]),
        Setting::choice_ruling("squad_redeploy", &["all", "one"]),
        Setting::ruling("combat_cards", Kind::Number(1, 2), &["1", "2"]),
        Setting::choice_ruling("eliminated", &["out", "may_redeploy"]),
    ],
};

pub(super) const ENDINGS: [&str; 2] = ["elimination", "base"];
pub(super) const ELIMINATION: u8 = 0;
pub(super) const BASE: u8 = 1;

/// The `terrain_clearance` of format 1, whose games put terrain on the lattice alone. They must play as they did.
const LATTICE_ONLY_CLEARANCE: i32 = 30 * MILLIMETRE;

/// One seat's part of the table. All of it is laid out from that seat, so that none is favoured.
#[derive(Clone, Debug)]
pub(super) struct Home {
    /// In its own frame, y points to the centre of the table.
    pub base: Pose,
    /// The directions of free moves, clockwise from straight ahead.
    pub steps: Vec<Vector>,
    /// The usual sites for terrain.
    pub lattice: Vec<Point>,
}

#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub players: usize,
    pub max_turns: u16,
    pub table_radius: i32,
    /// From terrain to a base.
    pub terrain_clearance: i32,
    /// Whether terrain may go between the lattice's sites, once none of those is free.
    pub uses_nooks: bool,
    pub drawer_goes_first: bool,
    pub card_touches_all: bool,
    pub friends_block_card: bool,
    pub may_pass: bool,
    pub redeploys_whole_squad: bool,
    pub draws_two: bool,
    pub elimination_is_final: bool,
    pub homes: Vec<Home>,
}

impl Rules {
    pub fn new(options: &Options) -> Self {
        let (players, directions): (usize, usize) = (options.number("players"), options.number("directions"));
        let table_radius = options.number::<i32>("table_radius") * MILLIMETRE;
        let terrain_clearance = options.number::<i32>("terrain_clearance") * MILLIMETRE;
        let depth = f64::from(options.number::<i32>("base_distance") * MILLIMETRE + CARD_WIDTH / 2);
        let ahead = |seat: usize| Vector::clockwise(seat, players).left();
        let base = |seat: usize| Pose::new(Point::CENTRE + ahead(seat) * -depth, -ahead(seat).left());
        let bases: Vec<Pose> = (0..players).map(base).collect();
        let home = |seat: usize| Home {
            base: bases[seat],
            steps: (0..directions).map(|step| Vector::clockwise(step, directions).turned_by(ahead(seat))).collect(),
            lattice: lattice(ahead(seat), &bases, table_radius, terrain_clearance),
        };
        Self {
            players,
            max_turns: options.number("max_turns"),
            table_radius,
            terrain_clearance,
            uses_nooks: terrain_clearance != LATTICE_ONLY_CLEARANCE,
            drawer_goes_first: options.text("first_player") == "drawer",
            card_touches_all: options.text("card_touches") == "all",
            friends_block_card: options.flag("friends_block_card"),
            may_pass: options.flag("may_pass"),
            redeploys_whole_squad: options.text("squad_redeploy") == "all",
            draws_two: options.text("combat_cards") == "2",
            elimination_is_final: options.text("eliminated") == "out",
            homes: (0..players).map(home).collect(),
        }
    }
}
