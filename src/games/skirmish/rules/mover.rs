//! The move of one figure: whether it can go somewhere, and where its card then lies.

use super::matchup::Skirmish;
use super::witness::Witness;
use crate::games::bits::{Bits, bit};
use crate::games::skirmish::geometry::{CARD_DIAGONAL, Disc, Point, Pose, Span, TOUCH};
use crate::games::skirmish::state::{Figures, SQUAD, Solids, State, WALLS, squad_of};

/// One figure, and the few things near enough to hinder its moves.
pub(crate) struct Mover<'a> {
    state: &'a State,
    figure: u8,
    disc: Disc,
    table_radius: i32,
    /// What the figure may not overlap.
    obstacles: Solids,
    /// What the card may not touch or, for a squad mate, lie under.
    blockers: Solids,
    /// The squad mates that the card must touch as well.
    companions: Figures,
    heeds_walls: bool,
}

impl<'a> Mover<'a> {
    #[inline(always)]
    pub fn new(game: &Skirmish, state: &'a State, figure: u8) -> Self {
        let disc = state.disc(figure);
        let obstacles = state.solids_near(disc.centre, disc.radius + disc.stride() + TOUCH) & !bit::<u64>(figure);
        let ignored = game.ignored(state, figure);
        let in_the_way = (game.blockers(state, figure) | squad_of(figure) | WALLS) & !ignored;
        let blockers = obstacles & in_the_way & state.solids_near(disc.centre, disc.radius + CARD_DIAGONAL + 2 * TOUCH);
        let companions = game.must_touch(state, figure) & !bit::<u64>(figure);
        Self {
            state,
            figure,
            disc,
            table_radius: game.rules.table_radius,
            obstacles,
            blockers,
            companions,
            heeds_walls: ignored & WALLS == 0,
        }
    }

    /// `to` is within the figure's stride.
    #[inline]
    pub fn can_go(&self, to: Point) -> bool {
        let is_in_the_open = self.blockers | self.companions == 0 && !self.state.has_unnumbered_walls();
        self.state.has_room(Disc { centre: to, ..self.disc }, self.obstacles, self.table_radius)
            && (is_in_the_open || self.pose(to).is_some())
    }

    #[inline]
    fn pose(&self, to: Point) -> Option<Pose> {
        let blocks = |pose: Pose, solid: u8| {
            let gap = if squad_of(self.figure) >> solid & 1 == 1 { 0 } else { TOUCH };
            pose.is_within(gap, self.state.disc(solid))
        };
        let is_clear = |pose: Pose| {
            !self.blockers.ones().fold(false, |any, solid| any | blocks(pose, solid))
                && !self.state.any_unnumbered_wall(|wall| self.heeds_walls && pose.touches(wall))
        };
        if self.companions == 0 { Span::new(self.disc, to).find(is_clear) } else { self.pose_in_company(to, &is_clear) }
    }

    /// A pose that touches the companions too: by luck, or by sliding along the line to one of them.
    #[cold]
    fn pose_in_company(&self, to: Point, is_clear: &dyn Fn(Pose) -> bool) -> Option<Pose> {
        let fits = |pose: Pose| {
            pose.borders(self.disc)
                && pose.borders(Disc { centre: to, ..self.disc })
                && self.companions.ones().all(|mate| pose.borders(self.state.disc(mate)))
                && is_clear(pose)
        };
        let lines = self.companions.ones().map(|mate| Span::new(self.disc, self.state.disc(mate).centre));
        Span::new(self.disc, to)
            .find(fits)
            .or_else(|| lines.flat_map(|line| line.slid_towards(to)).find(|&pose| fits(pose)))
    }

    #[inline]
    pub fn witness(&self, place: Point) -> Option<Witness> {
        let member = usize::from(self.figure) % SQUAD;
        let to = std::array::from_fn(|index| (index == member).then_some(place));
        Some(Witness { pose: self.pose(place)?, leader: self.figure - member as u8, to })
    }
}
