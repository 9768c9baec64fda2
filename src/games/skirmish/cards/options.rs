//! The options of Skirmish, and the layout of the table that follows from them.

use crate::games::skirmish::geometry::{CARD_WIDTH, MILLIMETRE, Point, Pose, Vector, lattice};
use crate::input::{Options, Problems};

/// From a base's near edge to the edge of the table, with its far corners on it.
const ROOM_FOR_A_BASE: i32 = 70;
/// The `terrain_clearance` of format 1, whose games put terrain on the lattice alone. They must play as they did.
const LATTICE_ONLY_CLEARANCE: i32 = 30 * MILLIMETRE;

/// One seat's part of the table. All of it is laid out from that seat, so that none is favoured.
#[derive(Clone, Debug)]
pub(crate) struct Home {
    /// In its own frame, y points to the centre of the table.
    pub(crate) base: Pose,
    /// The directions of free moves, clockwise from straight ahead.
    pub(crate) steps: Vec<Vector>,
    /// The usual sites for terrain.
    pub(crate) lattice: Vec<Point>,
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) max_copies: usize,
    pub(crate) players: usize,
    pub(crate) max_turns: u16,
    pub(crate) table_radius: i32,
    /// From terrain to a base.
    pub(crate) terrain_clearance: i32,
    /// Whether terrain may go between the lattice's sites, once none of those is free.
    pub(crate) uses_nooks: bool,
    pub(crate) drawer_goes_first: bool,
    pub(crate) card_touches_all: bool,
    pub(crate) friends_block_card: bool,
    pub(crate) may_pass: bool,
    pub(crate) redeploys_whole_squad: bool,
    pub(crate) draws_two: bool,
    pub(crate) elimination_is_final: bool,
    pub(crate) homes: Vec<Home>,
}

fn check_table(options: &Options, problems: &mut Problems) {
    let least = options.number::<i32>("base_distance") + ROOM_FOR_A_BASE;
    if options.number::<i32>("table_radius") < least {
        let stated = if options.is_stated("table_radius") { "table_radius" } else { "base_distance" };
        let help = format!("make `table_radius` at least {least}, or `base_distance` less");
        problems.error(&options.origin(stated), "the bases do not fit on the table").help(help);
    }
}

impl Rules {
    pub(crate) fn read(options: &Options, problems: &mut Problems) -> Self {
        check_table(options, problems);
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
            max_copies: options.number("max_copies"),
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
