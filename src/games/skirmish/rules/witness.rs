//! The one checker of rule 5. The tests put every move that they play through it.

use super::matchup::Skirmish;
use crate::games::bits::{Bits, bit};
use crate::games::skirmish::cards::{Terrain, Trait};
use crate::games::skirmish::geometry::{CARD_DIAGONAL, Point, Pose, SLACK, TOUCH};
use crate::games::skirmish::state::{Figures, SQUAD, Solids, State, WALLS, seat_of, squad_of, team_of};

/// Where each figure of one card goes, by place in the squad. `None` stays.
pub(crate) type Destinations = [Option<Point>; SQUAD];

/// A move, and the pose of the card that makes it legal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Witness {
    pub pose: Pose,
    /// The card's first figure, whether or not it moves.
    pub leader: u8,
    pub to: Destinations,
}

/// The move of one figure, as its card's leader and the card's destinations.
#[inline]
pub(crate) fn alone(figure: u8, to: Option<Point>) -> (u8, Destinations) {
    let member = usize::from(figure) % SQUAD;
    (figure - member as u8, std::array::from_fn(|index| to.filter(|_| index == member)))
}

/// Each figure that moves, and where to.
#[inline]
pub(crate) fn movers(leader: u8, to: &Destinations) -> impl Iterator<Item = (u8, Point)> {
    (leader..).zip(to).filter_map(|(figure, to)| Some((figure, (*to)?)))
}

impl Skirmish {
    /// The figures that this figure's card may not touch.
    #[inline]
    pub(crate) fn blockers(&self, state: &State, figure: u8) -> Figures {
        state.on_table & !if self.rules.friends_block_card { squad_of(figure) } else { team_of(seat_of(figure)) }
    }

    /// The figures and walls that text lets this figure's card touch.
    #[inline]
    pub(crate) fn ignored(&self, state: &State, figure: u8) -> Solids {
        let Some(scene) = self.scene(state) else { return 0 };
        let if_it = |wanted, solids| if scene.has(figure, wanted) { solids } else { 0 };
        if_it(Trait::Ignores(Terrain::Wall), WALLS)
            | (if_it(Trait::IgnoresFigures, !WALLS) | if_it(Trait::IgnoresFriends, team_of(seat_of(figure))))
                & !squad_of(figure)
    }

    /// Whether text lets the figure move, and so far.
    #[inline]
    pub(crate) fn text_allows(&self, state: &State, figure: u8, to: Point) -> bool {
        self.scene(state).is_none_or(|scene| {
            let disc = state.disc(figure);
            scene.may_move(figure)
                && (to.is_within(disc.stride() / 2 + SLACK, disc.centre) || !scene.has(figure, Trait::Slow))
                && scene.may_end_at(figure, state.disc_at(figure, to))
        })
    }

    /// The figures that this figure's card must touch, whether or not they move.
    #[inline]
    pub(crate) fn must_touch(&self, state: &State, figure: u8) -> Figures {
        if self.rules.card_touches_all { state.on_table & squad_of(figure) } else { 0 }
    }

    /// The card lies against its figures, never under them, and they end against it, never on it.
    #[inline]
    pub(crate) fn allows(&self, state: &State, witness: &Witness) -> bool {
        let Witness { pose, leader, ref to } = *witness;
        let moving = movers(leader, to).fold(0, |moving, (figure, _)| moving | bit::<u64>(figure));
        let may_go = |(figure, place): (u8, Point)| {
            let (before, after) = (state.disc(figure), state.disc_at(figure, place));
            let clashes = |(other, there): (u8, Point)| other != figure && state.disc_at(other, there).overlaps(after);
            before != after
                && self.text_allows(state, figure, place)
                && pose.touches(before)
                && pose.borders(after)
                && state.has_room(after, state.on_table & !moving, self.rules.table_radius)
                && !movers(leader, to).any(clashes)
        };
        let near = state.solids_near(pose.centre, CARD_DIAGONAL / 2 + TOUCH);
        let ignored = moving.ones().fold(!0, |all, figure| all & self.ignored(state, figure));
        let (mates, blockers) = (near & squad_of(leader), near & (self.blockers(state, leader) | WALLS) & !ignored);
        moving != 0
            && moving & !state.own(state.active()) == 0
            && state.those(mates, |mate| pose.overlaps(mate)) == 0
            && state.those(blockers, |solid| pose.touches(solid)) == 0
            && !state.any_unnumbered_wall(|wall| ignored & WALLS == 0 && pose.touches(wall))
            && state.those(self.must_touch(state, leader), |mate| !pose.touches(mate)) == 0
            && movers(leader, to).all(may_go)
    }
}
