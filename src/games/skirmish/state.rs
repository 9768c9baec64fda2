//! A game of Skirmish in progress.

use arrayvec::ArrayVec;

use super::geometry::{Disc, Point, Pose, TERRAIN_RADIUS};
use super::team::{CARDS, Pieces, Team, Terrain};
use crate::engine::{MAX_SEATS, Outcome, Seat, Seating};
use crate::games::bits::{Bits, bit};

pub(super) const SQUAD: usize = 3;
pub(super) const TEAM: usize = CARDS * SQUAD;
pub(super) const FIGURES: usize = MAX_SEATS * TEAM;
/// More pieces than the sites have room for, at one card apart.
pub(super) const MAX_TERRAIN: usize = 24;

/// A set of figures, by number.
pub(super) type Figures = u64;

#[inline]
pub(super) fn seat_of(figure: u8) -> usize {
    usize::from(figure) / TEAM % MAX_SEATS
}

#[inline]
pub(super) fn card_of(figure: u8) -> usize {
    usize::from(figure) / SQUAD % CARDS
}

/// The first figure of a seat's card.
#[inline]
pub(super) fn leader(seat: usize, card: u8) -> u8 {
    (seat * TEAM + usize::from(card) * SQUAD) as u8
}

#[inline]
pub(super) fn team_of(seat: usize) -> Figures {
    ((1 << TEAM) - 1) << (seat * TEAM)
}

/// All the figures that share this one's card.
#[inline]
pub(super) fn squad_of(figure: u8) -> Figures {
    ((1 << SQUAD) - 1) << (usize::from(figure) / SQUAD * SQUAD)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Piece {
    pub centre: Point,
    pub kind: Terrain,
    pub owner: u8,
}

impl Piece {
    #[inline]
    pub fn disc(&self) -> Disc {
        Disc { centre: self.centre, radius: TERRAIN_RADIUS }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Terrain,
    Deploy,
    Turn,
    Fights,
}

/// What counts towards the bases' wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Record {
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
pub(super) struct Trail {
    pub pose: Pose,
    pub leader: u8,
    /// By place in the squad.
    pub from: [Option<Point>; SQUAD],
}

/// A game of Skirmish in progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// A knocked-out figure keeps its last place.
    pub(super) places: [Point; FIGURES],
    /// What terrain adds to each figure's combat.
    pub(super) footing: [i8; FIGURES],
    radii: [u16; MAX_SEATS * CARDS],
    pub(super) on_table: Figures,
    pub(super) in_game: Figures,
    /// For each figure of the squad that has just moved, the enemies that it has yet to fight.
    pub(super) contacts: [Figures; SQUAD],
    pub(super) moved_leader: u8,
    pub(super) terrain: ArrayVec<Piece, MAX_TERRAIN>,
    /// The active player's pieces that are still to be placed.
    pub(super) unplaced: Pieces,
    pub(super) records: [Record; MAX_SEATS],
    pub(super) trail: Option<Trail>,
    pub(super) seating: Seating,
    /// The seats that are not out.
    pub(super) playing: u8,
    pub(super) active: u8,
    pub(super) first: u8,
    pub(super) phase: Phase,
    pub(super) turn: u16,
    /// The turn of the last fight.
    pub(super) last_fight: u16,
    pub(super) outcome: Option<Outcome>,
}

impl State {
    pub(super) fn new(seating: Seating, teams: &[Team], players: usize) -> Self {
        let (mut radii, mut in_game) = ([0; MAX_SEATS * CARDS], 0);
        for seat in 0..players {
            for (index, card) in (0..).zip(&teams[seating.deck(Seat::new(seat))].cards) {
                radii[seat * CARDS + usize::from(index)] = card.radius as u16;
                in_game |= ((1 << card.figures) - 1) << leader(seat, index);
            }
        }
        Self {
            places: [Point::CENTRE; FIGURES],
            footing: [0; FIGURES],
            radii,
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
        }
    }

    #[inline]
    pub(super) fn active(&self) -> usize {
        usize::from(self.active) % MAX_SEATS
    }

    #[inline]
    pub(super) fn disc(&self, figure: u8) -> Disc {
        Disc { centre: self.places[usize::from(figure)], radius: self.radii[usize::from(figure) / SQUAD].into() }
    }

    #[inline]
    pub(super) fn disc_at(&self, figure: u8, centre: Point) -> Disc {
        Disc { centre, ..self.disc(figure) }
    }

    #[inline]
    pub(super) fn own(&self, seat: usize) -> Figures {
        self.on_table & team_of(seat)
    }

    #[inline]
    pub(super) fn enemies(&self, seat: usize) -> Figures {
        self.on_table & !team_of(seat)
    }

    #[inline]
    pub(super) fn off_table(&self, seat: usize) -> Figures {
        self.in_game & !self.on_table & team_of(seat)
    }

    /// The other seats that are not out.
    #[inline]
    pub(super) fn rivals(&self, seat: usize) -> impl Iterator<Item = usize> + use<> {
        (self.playing & !(1 << seat)).ones().map(usize::from)
    }

    /// Those of `figures` whose discs pass the test.
    #[inline]
    pub(super) fn those(&self, figures: Figures, test: impl Fn(Disc) -> bool) -> Figures {
        figures.ones().fold(0, |found, figure| found | u64::from(test(self.disc(figure))) << figure)
    }

    #[inline]
    pub(super) fn walls(&self) -> impl Iterator<Item = Disc> {
        self.terrain.iter().filter(|piece| piece.kind == Terrain::Wall).map(Piece::disc)
    }

    #[inline]
    pub(super) fn flags(&self, seat: usize) -> impl Iterator<Item = Disc> {
        self.terrain
            .iter()
            .filter(move |piece| piece.kind == Terrain::Flag && usize::from(piece.owner) == seat)
            .map(Piece::disc)
    }

    /// Whether a figure could stand here, with `others` on the table.
    #[inline]
    pub(super) fn has_room(&self, disc: Disc, others: Figures, table_radius: i32) -> bool {
        disc.is_on_table(table_radius)
            && !others.ones().any(|other| self.disc(other).overlaps(disc))
            && !self.walls().any(|wall| wall.overlaps(disc))
    }

    #[inline]
    pub(super) fn put(&mut self, figure: u8, centre: Point) {
        let disc = self.disc_at(figure, centre);
        let bonus = |piece: &Piece| i8::from(piece.kind == Terrain::Cover) - i8::from(piece.kind == Terrain::Hazard);
        let footing = self.terrain.iter().map(|piece| bonus(piece) * i8::from(piece.disc().touches(disc))).sum();
        (self.places[usize::from(figure)], self.footing[usize::from(figure)]) = (centre, footing);
        self.on_table |= bit::<u64>(figure);
    }

    /// The fights that the last move still owes.
    #[inline]
    pub(super) fn fights(&self) -> impl Iterator<Item = [u8; 2]> {
        let standing = (self.moved_leader..).zip(self.contacts).filter(|(figure, _)| self.on_table >> figure & 1 == 1);
        standing.flat_map(|(figure, enemies)| (enemies & self.on_table).ones().map(move |enemy| [figure, enemy]))
    }
}
