//! A game of Skirmish in progress.

use arrayvec::ArrayVec;
use wide::i16x16;

use super::extras::Extras;
use crate::engine::{MAX_SEATS, Outcome, Seat, Seating};
use crate::games::bits::{Bits, bit};
use crate::games::skirmish::cards::{CARDS, MAX_TERRAIN_OF_A_BASE, Pieces, Team, Terrain};
use crate::games::skirmish::geometry::{Disc, Point, Pose, TERRAIN_RADIUS};

pub(crate) const SQUAD: usize = 3;
pub(crate) const TEAM: usize = CARDS * SQUAD;
pub(crate) const FIGURES: usize = MAX_SEATS * TEAM;
pub(crate) const MAX_TERRAIN: usize = MAX_SEATS * MAX_TERRAIN_OF_A_BASE as usize;

/// A set of figures, by number.
pub(crate) type Figures = u64;
/// A set of figures and walls. A wall's number is [`FIGURES`] plus its place among the walls.
pub(crate) type Solids = u64;
const SOLIDS: usize = 64;
pub(crate) const WALLS: Solids = !0 << FIGURES;
/// The search for what is near counts in steps of 2 to this power, so that the largest table fits in 15 bits.
const COARSE_BITS: u32 = 6;

#[inline]
pub(crate) fn seat_of(figure: u8) -> usize {
    usize::from(figure) / TEAM % MAX_SEATS
}

#[inline]
pub(crate) fn card_of(figure: u8) -> usize {
    usize::from(figure) / SQUAD % CARDS
}

/// The first figure of a seat's card.
#[inline]
pub(crate) fn leader(seat: usize, card: u8) -> u8 {
    (seat * TEAM + usize::from(card) * SQUAD) as u8
}

#[inline]
pub(crate) fn team_of(seat: usize) -> Figures {
    ((1 << TEAM) - 1) << (seat * TEAM)
}

/// All the figures that share this one's card.
#[inline]
pub(crate) fn squad_of(figure: u8) -> Figures {
    ((1 << SQUAD) - 1) << (usize::from(figure) / SQUAD * SQUAD)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub centre: Point,
    pub kind: Terrain,
    pub owner: u8,
    /// A bit for each seat that counts its visits and has touched it.
    pub visitors: u8,
}

impl Piece {
    #[inline]
    pub fn disc(&self) -> Disc {
        Disc { centre: self.centre, radius: TERRAIN_RADIUS }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Terrain,
    Deploy,
    Turn,
    Fights,
    /// Text asks a question.
    Choice,
    /// Text has given a further move or attack.
    FollowUp,
}

/// What counts towards the bases' wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    /// Own turns begun.
    pub turns: u16,
    pub knock_outs: u16,
    pub redeployments: u16,
    /// Turns in a row begun alone at the centre.
    pub streak: u16,
    /// The cards that have won a combat.
    pub winners: u8,
}

/// The last move, kept for replays to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trail {
    /// `None` where it can be worked out again.
    pub pose: Option<Pose>,
    /// Before the move.
    pub on_table: Figures,
    pub leader: u8,
    /// By place in the squad.
    pub from: [Option<Point>; SQUAD],
}

/// A game of Skirmish in progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// By solid. A knocked-out figure keeps its last place.
    discs: [Disc; SOLIDS],
    /// The same in coarse steps, as x, y and radius, for many to be looked at at once.
    coarse: [[i16; SOLIDS]; 3],
    walls: Solids,
    /// What terrain adds to each figure's combat.
    pub(crate) footing: [i8; FIGURES],
    pub(crate) on_table: Figures,
    pub(crate) in_game: Figures,
    /// For each figure of the squad that has just moved, the enemies that it has yet to fight.
    pub(crate) contacts: [Figures; SQUAD],
    pub(crate) moved_leader: u8,
    pub(crate) terrain: ArrayVec<Piece, MAX_TERRAIN>,
    /// The active player's pieces that are still to be placed.
    pub(crate) unplaced: Pieces,
    pub(crate) records: [Record; MAX_SEATS],
    pub(crate) trail: Option<Trail>,
    pub(crate) seating: Seating,
    /// The seats that are not out.
    pub(crate) playing: u8,
    pub(crate) active: u8,
    pub(crate) first: u8,
    pub(crate) phase: Phase,
    pub(crate) turn: u16,
    /// The turn of the last fight.
    pub(crate) last_fight: u16,
    pub(crate) outcome: Option<Outcome>,
    /// Only where a team has text that needs them.
    pub(crate) extras: Option<Box<Extras>>,
}

impl State {
    pub(crate) fn new(seating: Seating, teams: &[Team], players: usize) -> Self {
        let (mut discs, mut in_game) = ([Disc { centre: Point::CENTRE, radius: TERRAIN_RADIUS }; SOLIDS], 0);
        for seat in 0..players {
            for (index, card) in (0..).zip(&teams[seating.deck(Seat::new(seat))].cards) {
                squad_of(leader(seat, index)).ones().for_each(|figure| discs[usize::from(figure)].radius = card.radius);
                in_game |= ((1 << card.figures) - 1) << leader(seat, index);
            }
        }
        Self {
            discs,
            coarse: [[0; SOLIDS]; 3],
            walls: 0,
            footing: [0; FIGURES],
            on_table: 0,
            in_game,
            contacts: [0; SQUAD],
            moved_leader: 0,
            terrain: ArrayVec::new(),
            unplaced: [0; 4],
            records: [Record::default(); MAX_SEATS],
            trail: None,
            seating,
            playing: (1 << players) - 1,
            active: 0,
            first: 0,
            phase: Phase::Terrain,
            turn: 0,
            last_fight: 0,
            outcome: None,
            extras: (0..players).any(|seat| teams[seating.deck(Seat::new(seat))].has_text()).then(Box::default),
        }
    }

    /// What holds of the packed fields between any two actions.
    pub(crate) fn debug_check(&self) {
        debug_assert_eq!(self.on_table & !self.in_game, 0, "only a figure of a team stands");
        debug_assert_eq!(self.walls & !WALLS, 0, "walls are numbered after the figures");
        debug_assert!(self.outcome.is_some() || self.playing >> self.active & 1 == 1, "the active seat is not out");
        debug_assert!(self.last_fight <= self.turn);
        let is_owed_a_fight = || self.fights().next().is_some();
        debug_assert!(self.outcome.is_some() || self.phase != Phase::Fights || is_owed_a_fight());
    }

    #[inline]
    pub(crate) fn active(&self) -> usize {
        usize::from(self.active) % MAX_SEATS
    }

    #[inline]
    pub(crate) fn disc(&self, solid: u8) -> Disc {
        self.discs[usize::from(solid) % SOLIDS]
    }

    #[inline]
    pub(crate) fn disc_at(&self, figure: u8, centre: Point) -> Disc {
        Disc { centre, ..self.disc(figure) }
    }

    #[inline]
    pub(crate) fn own(&self, seat: usize) -> Figures {
        self.on_table & team_of(seat)
    }

    #[inline]
    pub(crate) fn enemies(&self, seat: usize) -> Figures {
        self.on_table & !team_of(seat)
    }

    #[inline]
    pub(crate) fn off_table(&self, seat: usize) -> Figures {
        self.in_game & !self.on_table & team_of(seat)
    }

    /// The other seats that are not out.
    #[inline]
    pub(crate) fn rivals(&self, seat: usize) -> impl Iterator<Item = usize> + use<> {
        (self.playing & !(1 << seat)).ones().map(usize::from)
    }

    /// Those of `figures` whose discs pass the test.
    #[inline]
    pub(crate) fn those(&self, figures: Figures, test: impl Fn(Disc) -> bool) -> Figures {
        figures.ones().fold(0, |found, figure| found | u64::from(test(self.disc(figure))) << figure)
    }

    /// Every solid on the table that comes within `distance` of `point`, and perhaps some a little further off.
    #[inline(always)]
    pub(crate) fn solids_near(&self, point: Point, distance: i32) -> Solids {
        let coarse = |length: i32| i16x16::splat((length >> COARSE_BITS) as i16);
        // Each of the four numbers is rounded down.
        let (x, y, distance) = (coarse(point.x), coarse(point.y), coarse(distance + (4 << COARSE_BITS)));
        let (solids, mut near) = (self.on_table | self.walls, 0);
        for (group, first) in (0..SOLIDS).step_by(16).enumerate().filter(|(_, first)| (solids >> first) as u16 != 0) {
            let [xs, ys, radii] = [0, 1, 2].map(|row| i16x16::from_array(self.coarse[row].as_chunks().0[group]));
            near |= u64::from((radii + distance).simd_gt((xs - x).abs().max((ys - y).abs())).to_bitmask()) << first;
        }
        near & solids
    }

    #[inline]
    pub(crate) fn set_down(&mut self, solid: u8, centre: Point) {
        let solid = usize::from(solid) % SOLIDS;
        self.discs[solid].centre = centre;
        for (row, length) in self.coarse.iter_mut().zip([centre.x, centre.y, self.discs[solid].radius]) {
            row[solid] = (length >> COARSE_BITS) as i16;
        }
    }

    /// For a sandbox: gives a card other figures, none of them on the table.
    pub(crate) fn refield(&mut self, leader: u8, figures: u8, radius: i32) {
        squad_of(leader).ones().for_each(|figure| self.discs[usize::from(figure)].radius = radius);
        self.on_table &= !squad_of(leader);
        self.in_game = self.in_game & !squad_of(leader) | ((1 << figures) - 1) << leader;
    }

    pub(crate) fn add_terrain(&mut self, piece: Piece) {
        if piece.kind == Terrain::Wall && self.walls != WALLS {
            let solid = FIGURES as u8 + self.walls.count_ones() as u8;
            self.set_down(solid, piece.centre);
            self.walls |= bit::<u64>(solid);
        }
        self.terrain.push(piece);
    }

    /// Changes the terrain of a game that is under way.
    pub(crate) fn change_terrain(&mut self, change: impl FnOnce(&mut ArrayVec<Piece, MAX_TERRAIN>)) {
        let mut pieces = std::mem::take(&mut self.terrain);
        change(&mut pieces);
        self.walls = 0;
        pieces.into_iter().for_each(|piece| self.add_terrain(piece));
        self.on_table.ones().for_each(|figure| self.put(figure, self.disc(figure).centre));
    }

    /// Whether there may be more walls than the solids have numbers for. It takes three players with little else.
    #[inline(always)]
    pub(crate) fn has_unnumbered_walls(&self) -> bool {
        self.walls == WALLS
    }

    /// Whether any of those walls passes the test.
    #[inline(always)]
    pub(crate) fn any_unnumbered_wall(&self, test: impl Fn(Disc) -> bool) -> bool {
        let walls = || self.terrain.iter().filter(|piece| piece.kind == Terrain::Wall);
        self.has_unnumbered_walls() && walls().skip(SOLIDS - FIGURES).any(|wall| test(wall.disc()))
    }

    #[inline]
    pub(crate) fn flags(&self, seat: usize) -> impl Iterator<Item = Disc> {
        self.terrain
            .iter()
            .filter(move |piece| piece.kind == Terrain::Flag && usize::from(piece.owner) == seat)
            .map(Piece::disc)
    }

    /// Whether a figure could stand here, with `others` and the walls on the table.
    #[inline(always)]
    pub(crate) fn has_room(&self, disc: Disc, others: Solids, table_radius: i32) -> bool {
        let near = self.solids_near(disc.centre, disc.radius) & (others | WALLS);
        disc.is_on_table(table_radius)
            && !near.ones().any(|other| self.disc(other).overlaps(disc))
            && !self.any_unnumbered_wall(|wall| wall.overlaps(disc))
    }

    #[inline]
    pub(crate) fn put(&mut self, figure: u8, centre: Point) {
        let disc = self.disc_at(figure, centre);
        let bonus = |piece: &Piece| i8::from(piece.kind == Terrain::Cover) - i8::from(piece.kind == Terrain::Hazard);
        let footing = self.terrain.iter().map(|piece| bonus(piece) * i8::from(piece.disc().touches(disc))).sum();
        self.footing[usize::from(figure)] = footing;
        self.set_down(figure, centre);
        self.on_table |= bit::<u64>(figure);
    }

    /// The fights that the last move still owes.
    #[inline]
    pub(crate) fn fights(&self) -> impl Iterator<Item = [u8; 2]> {
        let standing = (self.moved_leader..).zip(self.contacts).filter(|(figure, _)| self.on_table >> figure & 1 == 1);
        standing.flat_map(|(figure, enemies)| (enemies & self.on_table).ones().map(move |enemy| [figure, enemy]))
    }
}
