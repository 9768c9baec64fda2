//! No hand is exact to half a millimetre, so this finds the places and the pose that a person most likely means.

use std::cell::RefCell;

use super::free_moves::Party;
use crate::games::bits::Bits;
use crate::games::skirmish::geometry::{CARD_DIAGONAL, Disc, MILLIMETRE, Point, Pose, SLACK, Span, Vector};
use crate::games::skirmish::rules::{Destinations, Mover, Skirmish, Witness, movers};
use crate::games::skirmish::state::{SQUAD, State, seat_of};

/// A figure that is put this near to a place that matters is taken to be there.
const SNAP: i32 = 8 * MILLIMETRE;
/// Steps round a circle. They are close enough for a touch, along the edge of a card.
const STEPS: usize = 360;

/// The places at this distance from `centre`, in order of their nearness to `towards`.
fn around(centre: Point, distance: i32, towards: Point) -> impl Iterator<Item = Point> {
    let start = (towards - centre).polar().1 * f64::from(distance);
    let turn = |step: usize| if step.is_multiple_of(2) { step / 2 } else { STEPS - step.div_ceil(2) };
    (0..STEPS).map(move |step| centre + Vector::clockwise(turn(step), STEPS).turned_by(start))
}

/// The places that touch the enemy, if any, that this figure is put on or near.
fn contacts(state: &State, figure: u8, wished: Point) -> impl Iterator<Item = Point> + use<> {
    let (disc, from) = (state.disc_at(figure, wished), state.disc(figure).centre);
    let near = state.those(state.enemies(seat_of(figure)), |enemy| enemy.is_within(SNAP, disc));
    let enemy = near.ones().map(|enemy| state.disc(enemy)).min_by_key(|enemy| enemy.centre.distance(wished) as i32);
    enemy.into_iter().flat_map(move |enemy| {
        // A click on the enemy itself means the nearest side.
        let side = if enemy.centre.is_within(enemy.radius, wished) { from } else { wished };
        around(enemy.centre, enemy.radius + disc.radius + 2 * SLACK, side)
    })
}

/// Slid the shortest way to touch the figure.
fn laid_against(pose: Pose, figure: Disc) -> Pose {
    Pose::new(pose.centre + (figure.centre - pose.against(figure.centre, figure.radius)), pose.axis())
}

/// Poses that touch two figures.
fn poses_between(one: Disc, other: Point) -> Vec<Pose> {
    let (span, across) = (Span::new(one, other), RefCell::new(Vec::new()));
    span.find(|pose| {
        across.borrow_mut().push(pose);
        false
    });
    let edges = [(true, 1.0), (true, -1.0), (false, 1.0), (false, -1.0)];
    let slid = |(is_long, side)| (-8..=8).filter_map(move |slide| span.beside(is_long, side, f64::from(slide) / 8.0));
    across.into_inner().into_iter().chain(edges.into_iter().flat_map(slid)).collect()
}

impl Skirmish {
    /// A figure with no place goes near the first.
    pub(super) fn fit_arrival(&self, state: &State, party: &Party) -> Destinations {
        let (base, mut to) = (self.rules.homes[state.active()].base, [None; SQUAD]);
        let first = party.to.into_iter().flatten().next().unwrap_or(base.at(Vector(0.0, Vector::CORNER.1)));
        for figure in self.arriving(state, party.leader) {
            let (member, radius) = (usize::from(figure - party.leader), state.disc(figure).radius);
            let wished = party.to[member].unwrap_or(first);
            let most = if party.to[member].is_some() { SNAP } else { CARD_DIAGONAL + 2 * radius };
            let rings =
                (1..=most / MILLIMETRE / 2).flat_map(|ring| around(wished, 2 * ring * MILLIMETRE, Point::CENTRE));
            let at_anchors =
                self.anchors_of(state, figure).into_iter().filter(|it| it.centre.is_within(it.radius, wished));
            let at_anchors =
                at_anchors.flat_map(|anchor| around(anchor.centre, anchor.radius + radius + SLACK, wished));
            let is_legal = |&place: &Point| {
                let mut tried = to;
                tried[member] = Some(place);
                self.fault_of_arriving(state, figure, &tried).is_none()
            };
            let found = std::iter::once(wished).chain(at_anchors).chain(rings.step_by(7)).find(is_legal);
            to[member] = found.or(Some(wished));
        }
        to
    }

    /// Without a pose it finds one, if it can.
    pub(super) fn fit_move(&self, state: &State, party: &Party, pose: Option<Pose>) -> (Destinations, Option<Pose>) {
        let (own, mate) = (state.disc(party.first), party.figures.ones().find(|&mate| mate != party.first));
        let miss = |pose: Pose| {
            let to = self.along_card(state, party, pose);
            let is_legal = self.allows(state, &Witness { pose, leader: party.leader, to });
            let lies_well = self.fault_of_card(state, pose, party.figures).is_none();
            let off = |(wished, place): (Option<Point>, Option<Point>)| Some(wished?.distance(place?) as i32);
            (!is_legal, !lies_well, party.to.into_iter().zip(to).filter_map(off).sum::<i32>())
        };
        let pose = match (pose, mate) {
            (Some(pose), None) => Some(laid_against(pose, own)),
            (None, None) => return self.fit_alone(state, party),
            (_, Some(mate)) => {
                let poses = poses_between(own, state.disc(mate).centre).into_iter();
                let unlike = |wished: Pose, pose: &Pose| {
                    let turn = pose.axis().turned_by(wished.axis().mirrored()).1.abs();
                    pose.centre.distance(wished.centre) as i32 + (turn * f64::from(CARD_DIAGONAL)) as i32
                };
                match pose {
                    Some(wished) => poses.min_by_key(|pose| unlike(wished, pose)),
                    None => poses.min_by_key(|&pose| miss(pose)),
                }
            }
        };
        (pose.map_or(party.to, |pose| self.along_card(state, party, pose)), pose)
    }

    fn fit_alone(&self, state: &State, party: &Party) -> (Destinations, Option<Pose>) {
        let (figure, disc) = (party.first, state.disc(party.first));
        let Some(wished) = party.to[usize::from(figure - party.leader)] else { return (party.to, None) };
        let (mover, (length, direction)) = (Mover::new(self, state, figure), (wished - disc.centre).polar());
        let shortened = (1..=2 * SNAP / MILLIMETRE).map(|less| length - f64::from(less * MILLIMETRE));
        let shortened = shortened.filter(|&length| length > 0.0).map(|length| disc.centre + direction * length);
        let mut contacts = contacts(state, figure, wished).peekable();
        let is_an_attack = contacts.peek().is_some();
        let mut places = contacts.chain(std::iter::once(wished).chain(shortened).filter(|_| !is_an_attack));
        let legal = places.find_map(|place| self.lone_move(state, &mover, figure, place));
        legal.map_or((party.to, None), |witness| (witness.to, Some(witness.pose)))
    }

    /// A legal move of one figure to a place, with the first pose that serves.
    pub(super) fn lone_move(&self, state: &State, mover: &Mover, figure: u8, place: Point) -> Option<Witness> {
        let disc = state.disc(figure);
        Some(place)
            .filter(|place| place.is_within(disc.stride(), disc.centre))
            .and_then(|place| mover.witness(place))
            .filter(|witness| self.allows(state, witness))
    }

    /// Each figure goes to the edge of the card, and on to touch an enemy that it is put near.
    fn along_card(&self, state: &State, party: &Party, pose: Pose) -> Destinations {
        let mut to = [None; SQUAD];
        for (figure, wished) in movers(party.leader, &party.to) {
            let (member, radius) = (usize::from(figure - party.leader), state.disc(figure).radius);
            let is_free = |place: Point| {
                let mut tried = to;
                tried[member] = Some(place);
                self.fault_of_standing(state, figure, &tried).is_none()
            };
            let is_on_the_edge = |&place: &Point| pose.borders(Disc { centre: place, radius }) && is_free(place);
            let contact = contacts(state, figure, wished).find(is_on_the_edge);
            to[member] = contact.or(Some(pose.against(wished, radius)));
        }
        to
    }
}
