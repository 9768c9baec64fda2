//! What text does to the table: it puts figures elsewhere, and adds and removes terrain.

use super::deployment::SITES;
use super::matchup::Skirmish;
use super::play::Play;
use super::scene::{Scene, gap_in_halves, is_meant, only};
use super::triggers::News;
use crate::engine::Observer;
use crate::games::bits::Bits;
use crate::games::skirmish::cards::{Effect, Ground, Halves, Happening, Place, Terrain, Trait};
use crate::games::skirmish::geometry::{Disc, Point, SLACK, TERRAIN_RADIUS, Vector};
use crate::games::skirmish::state::{
    self, Action, Context, Event, Figures, NO_FIGURE, Piece, State, seat_of, squad_of,
};

/// A push that is blocked is tried in this many ever shorter lengths.
const PUSH_LENGTHS: i32 = 8;
const DIRECTIONS: u8 = 8;

impl<L: Observer<Event>> Play<'_, L> {
    fn free_place(&self, figure: u8, at: Option<&Place>, context: &Context) -> Option<Point> {
        let Some(place) = at else {
            let mut sites = (0..SITES).filter(|_| self.game.may_redeploy(self.state, figure));
            return sites.find_map(|site| self.game.free_site(self.state, figure, site));
        };
        let (scene, mut found) = (self.scene(), None);
        let around = |anchor| self.game.around(self.state, figure, anchor, 0).next();
        scene.each_anchor(place, context, |anchor| found = found.or_else(|| around(anchor)));
        found.filter(|_| !scene.has(figure, Trait::CantRedeploy))
    }

    /// Puts each at the first free site. One that stands and finds no site stays where it is.
    pub(super) fn bring_back(&mut self, figures: Figures, at: Option<&Place>, context: &Context) {
        let mut told = 0;
        for figure in figures.ones() {
            let was_standing = self.state.on_table & only(figure);
            self.state.on_table &= !was_standing;
            let Some(place) = self.free_place(figure, at, context) else {
                self.state.on_table |= was_standing;
                continue;
            };
            self.state.put(figure, place);
            self.forget_contacts(figure);
            self.extras().carriers.iter_mut().for_each(|carriers| *carriers &= !only(figure));
            self.note(state::Happening::Deployed { figure, again: true });
            if was_standing == 0 && told & only(figure) == 0 {
                told |= squad_of(figure);
                self.state.records[seat_of(figure)].redeployments += 1;
                self.happen(News::of(Happening::Redeploys, figure, NO_FIGURE));
            }
        }
    }

    /// A figure that text has moved owes no fight, and is owed none.
    pub(crate) fn forget_contacts(&mut self, figure: u8) {
        for (mover, enemies) in (self.state.moved_leader..).zip(&mut self.state.contacts) {
            *enemies &= if mover == figure { 0 } else { !only(figure) };
        }
    }

    fn has_room_for(&self, disc: Disc, ignored: Figures) -> bool {
        self.state.has_room(disc, self.state.on_table & !ignored, self.game.rules.table_radius)
    }

    fn put_by_text(&mut self, figure: u8, disc: Disc) {
        self.state.put(figure, disc.centre);
        self.forget_contacts(figure);
        self.note(state::Happening::Moved { figure });
    }

    pub(crate) fn push(&mut self, figure: u8, from: u8, halves: Halves) {
        if from == NO_FIGURE {
            return;
        }
        let disc = self.state.disc(figure);
        let (_, away) = (disc.centre - self.state.disc(from).centre).polar();
        let lengths = (1..=PUSH_LENGTHS).rev().map(|part| f64::from(gap_in_halves(halves) * part / PUSH_LENGTHS));
        let mut places = lengths.map(|length| Disc { centre: disc.centre + away * length, ..disc });
        if let Some(place) = places.find(|&place| self.has_room_for(place, only(figure))) {
            self.put_by_text(figure, place);
        }
    }

    pub(crate) fn swap(&mut self, [a, b]: [u8; 2]) {
        let both = only(a) | only(b);
        if (both & self.state.on_table).count_ones() == 2 {
            let places = [(a, b), (b, a)]
                .map(|(figure, other)| (figure, self.state.disc_at(figure, self.state.disc(other).centre)));
            if places.iter().all(|(_, place)| self.has_room_for(*place, both)) {
                places.into_iter().for_each(|(figure, place)| self.put_by_text(figure, place));
            }
        }
    }

    pub(crate) fn pull(&mut self, figure: u8, to: u8) {
        if to != figure && self.state.on_table & only(to) != 0 {
            let (disc, puller) = (self.state.disc(figure), self.state.disc(to));
            let (_, outward) = (disc.centre - puller.centre).polar();
            let place =
                Disc { centre: puller.centre + outward * f64::from(disc.radius + puller.radius + SLACK), ..disc };
            if self.has_room_for(place, only(figure)) {
                self.put_by_text(figure, place);
            }
        }
    }

    pub(super) fn clear(&mut self, ground: &[Ground], halves: Halves, context: &Context) {
        let Some(index) = self.scene().nearest_piece(ground, halves, context) else { return };
        self.note(state::Happening::Cleared { terrain: self.state.terrain[index].kind });
        self.state.change_terrain(|pieces| _ = pieces.remove(index));
    }

    pub(crate) fn shift_piece(&mut self, piece: u8, direction: u8, by: Halves, seat: usize) {
        if let Some(centre) = self.game.shifted(self.state, piece, direction, by, seat) {
            self.state.change_terrain(|pieces| pieces[usize::from(piece)].centre = centre);
            self.note(state::Happening::Shifted { terrain: self.state.terrain[usize::from(piece)].kind });
        }
    }

    /// Where the figure is, or else touching that place. A wall needs room, and no piece lies on another.
    pub(crate) fn drop_terrain(&mut self, kind: Terrain, context: &Context) {
        let (figure, ahead) = (self.state.disc(context.it), self.game.rules.homes[context.seat()].steps[0]);
        let beside = (0..DIRECTIONS).map(|direction| {
            let outward = Vector::clockwise(direction.into(), DIRECTIONS.into()).turned_by(ahead);
            figure.centre + outward * f64::from(figure.radius + TERRAIN_RADIUS + SLACK)
        });
        let is_free = |place: &Disc| {
            place.is_on_table(self.game.rules.table_radius)
                && self.state.terrain.iter().all(|piece| !piece.disc().overlaps(*place))
                && (kind != Terrain::Wall || self.has_room_for(*place, 0))
        };
        let mut places =
            [figure.centre].into_iter().chain(beside).map(|centre| Disc { centre, radius: TERRAIN_RADIUS });
        if let Some(Disc { centre, .. }) = places.find(is_free).filter(|_| !self.state.terrain.is_full()) {
            self.state
                .change_terrain(|pieces| pieces.push(Piece { centre, kind, owner: context.holder.seat, visitors: 0 }));
            self.note(state::Happening::Placed { seat: context.holder.seat, terrain: kind });
        }
    }
}

impl Skirmish {
    /// Where a piece that is moved would stand, if it has room there.
    pub(crate) fn shifted(&self, state: &State, piece: u8, direction: u8, by: Halves, seat: usize) -> Option<Point> {
        let (moved, ahead) = (state.terrain[usize::from(piece)], self.rules.homes[seat].steps[0]);
        let centre = moved.centre
            + Vector::clockwise(direction.into(), DIRECTIONS.into()).turned_by(ahead) * f64::from(gap_in_halves(by));
        let place = Disc { centre, radius: TERRAIN_RADIUS };
        let is_free = place.is_on_table(self.rules.table_radius)
            && state.terrain.iter().all(|other| *other == moved || !other.disc().overlaps(place))
            && (moved.kind != Terrain::Wall || state.those(state.on_table, |figure| figure.overlaps(place)) == 0);
        is_free.then_some(centre)
    }
}

impl Scene<'_> {
    /// The numbers of the pieces of these kinds, and within this distance of the trigger's subject if there is one.
    fn meant_pieces(&self, kinds: &[Ground], near: Option<Halves>, context: &Context) -> impl Iterator<Item = usize> {
        let is_wanted = move |piece: &Piece| {
            kinds.iter().any(|&ground| is_meant(ground, piece, context))
                && near.is_none_or(|halves| piece.disc().is_within(gap_in_halves(halves), self.state.disc(context.it)))
        };
        (0..self.state.terrain.len()).filter(move |&index| is_wanted(&self.state.terrain[index]))
    }

    pub(super) fn nearest_piece(&self, kinds: &[Ground], halves: Halves, context: &Context) -> Option<usize> {
        let distance =
            |&index: &usize| self.state.terrain[index].centre.distance(self.state.disc(context.it).centre) as i32;
        self.meant_pieces(kinds, Some(halves), context).min_by_key(distance)
    }

    /// The choices that an effect gives, if it is one that asks.
    pub(super) fn each_choice(&self, effect: &Effect, context: &Context, mut visit: impl FnMut(Action)) {
        match effect {
            Effect::Choose(group) => {
                self.members(group, context).ones().for_each(|figure| visit(Action::Choose { figure }))
            }
            Effect::Shift { pieces, near, by } => {
                for piece in self.meant_pieces(pieces, *near, context).map(|index| index as u8) {
                    let has_room = |&direction: &u8| {
                        self.game.shifted(self.state, piece, direction, *by, context.seat()).is_some()
                    };
                    (0..DIRECTIONS).filter(has_room).for_each(|direction| visit(Action::Shift { piece, direction }));
                }
            }
            _ => {}
        }
    }

    pub(super) fn has_choices(&self, effect: &Effect, context: &Context) -> bool {
        let mut is_any = false;
        self.each_choice(effect, context, |_| is_any = true);
        is_any
    }
}
