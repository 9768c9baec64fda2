//! Where the bots like to put terrain.

use crate::games::skirmish::cards::{Goal, Terrain};
use crate::games::skirmish::geometry::{CARD_LENGTH, Point};
use crate::games::skirmish::rules::Skirmish;
use crate::games::skirmish::state::State;

impl Skirmish {
    /// Where a seat expects its figures to stand.
    fn station(&self, state: &State, seat: usize) -> Point {
        let base = |seat: usize| self.rules.homes[seat].base.centre;
        match self.team(state, seat).goal {
            Goal::Nothing | Goal::Text | Goal::Hold { .. } | Goal::KnockOut(_) | Goal::WinWithEach => Point::CENTRE,
            Goal::Reach { .. } => base((seat + self.rules.players / 2) % self.rules.players),
            Goal::Flags | Goal::Redeploy(_) | Goal::Survive(_) => base(seat),
        }
    }

    /// Flags go first and near home, cover where the player will stand, and the rest where the rivals will.
    pub(super) fn liking(&self, state: &State, terrain: Terrain, site: u8) -> f32 {
        let (seat, home) = (state.active(), &self.rules.homes[state.active()]);
        let place = self.terrain_sites(state).place(site);
        let nearness = |point: Point| 1.0 / (1.0 + place.distance(point) / CARD_LENGTH as f32);
        let (own, at_home) = (nearness(self.station(state, seat)), nearness(home.base.centre));
        let rivals = state.rivals(seat).map(|rival| nearness(self.station(state, rival))).fold(0.0, f32::max);
        match terrain {
            Terrain::Flag => 2.0 + at_home,
            Terrain::Cover => own + 0.5 * at_home,
            Terrain::Wall | Terrain::Hazard => rivals - own - 0.1 * at_home,
        }
    }
}
