//! Where a base's text wants its terrain.

use super::matchup::Skirmish;
use super::scene::gap_in_halves;
use crate::games::skirmish::cards::{Ability, CARDS, Place, Side, Terrain};
use crate::games::skirmish::geometry::{Point, TERRAIN_RADIUS};
use crate::games::skirmish::state::State;

impl Skirmish {
    /// By how much a piece of the active player's would miss what their base asks, if it stood there.
    pub(super) fn misplacement(&self, state: &State, terrain: Terrain, centre: Point) -> i32 {
        let seat = state.active();
        let miss = |ability: &Ability| {
            let Ability::Placement { kind, place, halves, is_within } = ability else { return 0 };
            let to_base = |seat: usize| self.rules.homes[seat].base.distance(centre) as i32;
            let distance = match place {
                Place::Base(Side::Friendly) => to_base(seat),
                Place::Base(side) => {
                    state.rivals(seat).chain((*side == Side::Any).then_some(seat)).map(to_base).min().unwrap_or(0)
                }
                _ => centre.distance(Point::CENTRE) as i32,
            };
            let beyond = distance - TERRAIN_RADIUS - gap_in_halves(*halves);
            if kind.is_some_and(|kind| kind != terrain) { 0 } else { if *is_within { beyond } else { -beyond }.max(0) }
        };
        self.team(state, seat).texts[CARDS].abilities.iter().map(miss).sum()
    }
}
