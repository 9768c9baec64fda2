//! The places that are offered for terrain.
//!
//! These are the sites of a lattice. When none of them is free, they are the **nooks**: the corners of what room is
//! left. Any room at all has a corner, so no piece is left out while it could be placed.

use arrayvec::ArrayVec;

use super::matchup::Skirmish;
use crate::engine::MAX_SEATS;
use crate::games::skirmish::geometry::{Border, CARD_LENGTH, Point, TERRAIN_RADIUS, Vector, piece_at};
use crate::games::skirmish::state::{MAX_TERRAIN, State};

/// What a nook keeps in hand, so that rounding it to a point leaves it legal.
const ROUNDING: f64 = 2.0;
/// More would give a bot nothing but more to weigh.
pub(crate) const MOST_NOOKS: usize = 24;

type Nooks = ArrayVec<Point, MOST_NOOKS>;

impl Skirmish {
    /// The sites that the active player has to choose from. Those past the lattice are nooks.
    #[inline]
    pub(crate) fn terrain_sites(&self, state: &State) -> TerrainSites<'_> {
        let lattice = &self.rules.homes[state.active()].lattice[..];
        let needs_nooks = self.rules.uses_nooks && !lattice.iter().any(|&site| state.is_clear_of_terrain(site));
        TerrainSites { lattice, nooks: if needs_nooks { self.nooks(state) } else { Nooks::new() } }
    }

    /// The edge of the table, a circle round each piece, and four sides and four corners round each base.
    fn borders(&self, state: &State) -> ArrayVec<Border, { 1 + MAX_TERRAIN + 8 * MAX_SEATS }> {
        let circle = |centre: Point, radius: f64| Border::Circle { centre: centre - Point::CENTRE, radius };
        let mut borders = ArrayVec::new();
        borders.push(circle(Point::CENTRE, f64::from(self.rules.table_radius - TERRAIN_RADIUS) - ROUNDING));
        let from_a_piece = f64::from(CARD_LENGTH + 2 * TERRAIN_RADIUS) + ROUNDING;
        borders.extend(state.terrain.iter().map(|piece| circle(piece.centre, from_a_piece)));
        let from_a_base = f64::from(self.rules.terrain_clearance + TERRAIN_RADIUS) + ROUNDING;
        // From the active player's own base, so that the order favours no seat.
        for base in self.rules.homes.iter().cycle().skip(state.active()).take(self.rules.players).map(|home| home.base)
        {
            let (Vector(long, short), mut outward) = (Vector::CORNER, base.axis());
            for (depth, width) in [(long, short), (short, long), (long, short), (short, long)] {
                let edge = (base.centre - Point::CENTRE) + outward * depth;
                borders.push(Border::Line { through: edge + outward * from_a_base, along: outward.left() });
                borders.push(Border::Circle { centre: edge + outward.left() * width, radius: from_a_base });
                outward = outward.left();
            }
        }
        borders
    }

    #[cold]
    fn nooks(&self, state: &State) -> Nooks {
        let is_legal = |place: Point| {
            piece_at(place).is_on_table(self.rules.table_radius)
                && state.is_clear_of_terrain(place)
                && !self
                    .rules
                    .homes
                    .iter()
                    .any(|home| home.base.is_within(self.rules.terrain_clearance, piece_at(place)))
        };
        let (borders, mut nooks) = (self.borders(state), Nooks::new());
        for (index, border) in borders.iter().enumerate() {
            let crossings = borders[..index].iter().filter_map(|earlier| border.crossings(*earlier)).flatten();
            // Lines that are nearly parallel cross too far away for a point to hold.
            for crossing in crossings.filter(|crossing| crossing.length() < f64::from(self.rules.table_radius)) {
                let place = Point::CENTRE + crossing;
                let is_new = !nooks.iter().any(|known| known.is_within(TERRAIN_RADIUS, place));
                if is_new && is_legal(place) && nooks.try_push(place).is_err() {
                    return nooks;
                }
            }
        }
        nooks
    }
}

pub(crate) struct TerrainSites<'a> {
    lattice: &'a [Point],
    nooks: Nooks,
}

impl TerrainSites<'_> {
    pub fn count(&self) -> usize {
        self.lattice.len() + self.nooks.len()
    }

    pub fn place(&self, site: u8) -> Point {
        let site = usize::from(site);
        self.lattice.get(site).copied().unwrap_or_else(|| self.nooks[site - self.lattice.len()])
    }

    pub fn is_free(&self, state: &State, site: u8) -> bool {
        state.is_clear_of_terrain(self.place(site))
    }
}

impl State {
    #[inline]
    pub(super) fn is_clear_of_terrain(&self, place: Point) -> bool {
        !self.terrain.iter().any(|piece| piece.disc().is_closer_than(CARD_LENGTH, piece_at(place)))
    }
}
