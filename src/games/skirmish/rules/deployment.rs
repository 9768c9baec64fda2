//! The places that are offered for figures at a base.

use super::matchup::Skirmish;
use super::squads::spacing;
use super::witness::Destinations;
use crate::games::bits::Bits;
use crate::games::skirmish::geometry::{Disc, Point, Vector};
use crate::games::skirmish::state::{Figures, SQUAD, State, leader, squad_of};

/// In the frame of a base, as shares of the way from its centre to its edge: the front, the sides, the middle, the back.
const BASE_SITES: [(f64, f64); 12] = [
    (0.0, 1.0),
    (-1.0, 1.0),
    (1.0, 1.0),
    (-0.6, 1.0),
    (0.6, 1.0),
    (-1.0, 0.4),
    (1.0, 0.4),
    (-1.0, -0.6),
    (1.0, -0.6),
    (0.0, 0.0),
    (-0.6, -1.0),
    (0.6, -1.0),
];
pub(crate) const SITES: u8 = BASE_SITES.len() as u8;

/// A figure's centre at a site, in the frame of the base, and the direction of the edge there.
#[inline]
fn base_site(site: u8, radius: i32) -> (Vector, Vector) {
    let (x, y) = BASE_SITES[usize::from(site)];
    let outward = Vector(x.trunc(), y.trunc());
    let length = if outward.0 * outward.1 == 0.0 {
        f64::from(radius)
    } else {
        f64::from(radius) * std::f64::consts::FRAC_1_SQRT_2
    };
    let edge = if outward.1 == 0.0 && outward.0 != 0.0 { Vector(0.0, 1.0) } else { Vector(1.0, 0.0) };
    (Vector(x * Vector::CORNER.0, y * Vector::CORNER.1) + outward * length, edge)
}

impl Skirmish {
    #[inline]
    pub(crate) fn blockaders(&self, state: &State, seat: usize) -> Figures {
        let base = self.rules.homes[seat].base;
        state.those(state.enemies(seat), |enemy| base.touches(enemy))
    }

    /// Where the active player's card puts the figures that it has off the table: the first at `site`, and the
    /// others in line with it or at other sites.
    #[inline]
    pub(crate) fn arrival(&self, state: &State, card: u8, site: u8) -> Option<Destinations> {
        let (seat, leader) = (state.active(), leader(state.active(), card));
        let (base, radius) = (self.rules.homes[seat].base, state.disc(leader).radius);
        let is_whole = self.rules.redeploys_whole_squad || state.turn == 0;
        let mut arriving = (state.off_table(seat) & squad_of(leader)).ones().take(if is_whole { SQUAD } else { 1 });
        let is_free = |centre: Point, to: &Destinations| {
            let disc = Disc { centre, radius };
            base.touches(disc)
                && state.has_room(disc, state.own(seat), self.rules.table_radius)
                && state.those(state.enemies(seat), |enemy| enemy.touches(disc)) == 0
                && !to.iter().flatten().any(|&centre| Disc { centre, radius }.overlaps(disc))
        };
        let (mut to, (anchor, edge)) = ([None; SQUAD], base_site(site, radius));
        let first = arriving.next()?;
        to[usize::from(first - leader)] = Some(Some(base.at(anchor)).filter(|&place| is_free(place, &to))?);
        for figure in arriving {
            let in_line = [1.0, -1.0, 2.0, -2.0].into_iter().map(|step| anchor + edge * (step * spacing(radius)));
            let mut places =
                in_line.chain((0..SITES).map(|site| base_site(site, radius).0)).map(|offset| base.at(offset));
            to[usize::from(figure - leader)] = Some(places.find(|&place| is_free(place, &to))?);
        }
        Some(to)
    }
}
