//! The places that are offered for figures at a base.

use super::matchup::Skirmish;
use super::permissions::MAX_ANCHORS;
use super::squads::spacing;
use super::witness::Destinations;
use crate::games::bits::Bits;
use crate::games::skirmish::cards::Trait;
use crate::games::skirmish::geometry::{Disc, Point, SLACK, Vector};
use crate::games::skirmish::state::{Figures, SQUAD, State, leader, seat_of, squad_of};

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
pub(crate) const SIDES_OF_AN_ANCHOR: u8 = 4;
pub(crate) const MOST_SITES: usize = SITES as usize + SIDES_OF_AN_ANCHOR as usize * MAX_ANCHORS;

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

    /// Whether rule 7 and text let the figure come back at its base.
    pub(crate) fn may_redeploy(&self, state: &State, figure: u8) -> bool {
        (self.blockaders(state, seat_of(figure)) == 0 || self.has_trait(state, figure, Trait::IgnoresBlockades))
            && !self.has_trait(state, figure, Trait::CantRedeploy)
    }

    /// Whether a figure of this seat may be put down there.
    #[inline]
    pub(crate) fn is_clear(&self, state: &State, seat: usize, disc: Disc) -> bool {
        state.has_room(disc, state.own(seat), self.rules.table_radius)
            && state.those(state.enemies(seat), |enemy| enemy.touches(disc)) == 0
    }

    pub(crate) fn free_site(&self, state: &State, figure: u8, site: u8) -> Option<Point> {
        let (seat, radius) = (seat_of(figure), state.disc(figure).radius);
        let centre = self.rules.homes[seat].base.at(base_site(site, radius).0);
        self.is_clear(state, seat, Disc { centre, radius }).then_some(centre)
    }

    /// The free places against `anchor`, in eighths of a turn from the one that is `first` from straight ahead.
    pub(crate) fn around<'a>(
        &'a self,
        state: &'a State,
        figure: u8,
        anchor: Disc,
        first: usize,
    ) -> impl Iterator<Item = Point> + 'a {
        let (seat, radius) = (seat_of(figure), state.disc(figure).radius);
        let direction =
            move |eighths: usize| Vector::clockwise(eighths % 8, 8).turned_by(self.rules.homes[seat].steps[0]);
        let places = (first..first + 8)
            .map(move |eighths| anchor.centre + direction(eighths) * f64::from(anchor.radius + radius + SLACK));
        places.filter(move |&centre| self.is_clear(state, seat, Disc { centre, radius }))
    }

    /// The same as `arrival` at a site that text gives: one of the `SIDES_OF_AN_ANCHOR` of something on the table.
    #[cold]
    fn arrival_by_text(&self, state: &State, arriving: impl Iterator<Item = u8>, site: u8) -> Option<Destinations> {
        let (mut to, mut arriving) = ([None; SQUAD], arriving.peekable());
        let anchor = *self.scene(state)?.anchors(*arriving.peek()?).get(usize::from(site / SIDES_OF_AN_ANCHOR))?;
        for figure in arriving {
            let is_apart = |&place: &Point| {
                !to.iter().flatten().any(|&other| state.disc_at(figure, other).overlaps(state.disc_at(figure, place)))
            };
            let place =
                self.around(state, figure, anchor, 2 * usize::from(site % SIDES_OF_AN_ANCHOR)).find(is_apart)?;
            to[usize::from(figure) % SQUAD] = Some(place);
        }
        Some(to)
    }

    /// Where the active player's card puts the figures that it has off the table: the first at `site`, and the
    /// others in line with it or at other sites.
    #[inline]
    pub(crate) fn arrival(&self, state: &State, card: u8, site: u8) -> Option<Destinations> {
        let (seat, leader) = (state.active(), leader(state.active(), card));
        let (base, radius) = (self.rules.homes[seat].base, state.disc(leader).radius);
        let is_whole = self.rules.redeploys_whole_squad || state.turn == 0;
        let mut arriving = (state.off_table(seat) & squad_of(leader)).ones().take(if is_whole { SQUAD } else { 1 });
        if site >= SITES {
            return self.arrival_by_text(state, arriving, site - SITES);
        }
        let is_free = |centre: Point, to: &Destinations| {
            let disc = Disc { centre, radius };
            base.touches(disc)
                && self.is_clear(state, seat, disc)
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
