//! The move of one figure: whether it can go somewhere, and where its card then lies.

use super::matchup::Skirmish;
use super::witness::{Witness, alone};
use crate::games::bits::{Bits, bit};
use crate::games::skirmish::geometry::{
    CARD_DIAGONAL, DOUBT, Disc, Keepout, LANES, Moves, Point, Points, Pose, Span, TOUCH,
};
use crate::games::skirmish::state::{Figures, Solids, State, WALLS, squad_of};

type Keepouts = arrayvec::ArrayVec<Keepout, { Solids::BITS as usize }>;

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
    #[inline(always)]
    pub fn can_go(&self, to: Point) -> bool {
        let is_in_the_open = self.blockers | self.companions == 0 && !self.state.has_unnumbered_walls();
        self.state.has_room(Disc { centre: to, ..self.disc }, self.obstacles, self.table_radius)
            && (is_in_the_open || self.pose(to).is_some())
    }

    /// [`Self::can_go`] for the first `count` places. It visits the number of each that passes, in order.
    #[inline(always)]
    pub fn each_open(&self, places: &[Points], count: usize, mut visit: impl FnMut(usize)) {
        let (start, radius) = (self.disc.centre, self.disc.radius);
        let (mut obstacles, mut blockers) = (Keepouts::new(), Keepouts::new());
        for solid in self.obstacles.ones() {
            let other = self.state.disc(solid);
            obstacles.push(Keepout::new(start, other.centre, other.radius + radius));
            if self.blockers >> solid & 1 == 1 {
                blockers.push(Keepout::new(start, other.centre, other.radius + self.gap_from(solid)));
            }
        }
        let table = Keepout::new(start, Point::CENTRE, self.table_radius - radius);
        let is_estimable = self.companions == 0 && !self.state.has_unnumbered_walls();
        for (first, ends) in (0..count).step_by(LANES).zip(places) {
            let mut moves = Moves::new(start, ends);
            moves.end_inside(table);
            for &obstacle in &obstacles {
                moves.end_outside(obstacle);
            }
            if is_estimable && !blockers.is_empty() {
                moves.keep_card_outside(self.disc, &blockers);
            }
            let sure = if is_estimable { moves.above(DOUBT) } else { 0 };
            for lane in (moves.above(-DOUBT) & u8::MAX >> (first + LANES).saturating_sub(count)).ones() {
                if sure >> lane & 1 == 1 || self.can_go_narrowly(ends.at(lane.into())) {
                    visit(first + usize::from(lane));
                }
            }
        }
    }

    #[inline(never)]
    fn can_go_narrowly(&self, to: Point) -> bool {
        self.can_go(to)
    }

    /// What the card must leave between itself and a blocker.
    #[inline(always)]
    fn gap_from(&self, solid: u8) -> i32 {
        if squad_of(self.figure) >> solid & 1 == 1 { 0 } else { TOUCH }
    }

    #[inline]
    fn pose(&self, to: Point) -> Option<Pose> {
        let blocks = |pose: Pose, solid: u8| pose.is_within(self.gap_from(solid), self.state.disc(solid));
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
        let (leader, to) = alone(self.figure, Some(place));
        Some(Witness { pose: self.pose(place)?, leader, to })
    }
}
