//! Moves to any place at all, as a person makes them: whether they are legal, why not, and playing them.

use super::matchup::Skirmish;
use super::play::{Deed, Play};
use super::witness::{Destinations, Witness, movers};
use crate::engine::{Chance, Observer};
use crate::games::bits::{Bits, bit};
use crate::games::skirmish::cards::{Terrain, Trait};
use crate::games::skirmish::geometry::{Disc, Point, Pose, piece_at};
use crate::games::skirmish::state::{Event, Figures, Phase, SQUAD, State, WALLS, seat_of, squad_of};

/// Figures are given as their card's leader, and where each goes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum FreeMove {
    Place(Terrain, Point),
    Arrive(u8, Destinations),
    Move(Witness),
}

/// The rule that a free move breaks. Numbers are figures, and `None` in the place of one is a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    NotNow,
    OffTheTable,
    NearTerrain,
    NearBase(usize),
    /// Its base's text wants the piece elsewhere.
    Misplaced,
    Blockaded(u8),
    AwayFromBase(u8),
    ArrivesAtEnemy(u8, u8),
    Overlaps(u8, Option<u8>),
    CardUnder(u8),
    CardTouches(Option<u8>),
    CardMisses(u8),
    AwayFromCard(u8),
    NoOneMoves,
    ForbiddenByText(u8),
}

fn first(figures: Figures) -> Option<u8> {
    figures.ones().next()
}

fn any_wall(state: &State, test: impl Fn(Disc) -> bool) -> bool {
    state.terrain.iter().any(|piece| piece.kind == Terrain::Wall && test(piece.disc()))
}

impl Skirmish {
    /// `None` if it is legal.
    pub(crate) fn fault_of(&self, state: &State, free_move: &FreeMove) -> Option<Fault> {
        match (free_move, state.phase) {
            (FreeMove::Place(terrain, centre), Phase::Terrain) => self.fault_of_terrain(state, *terrain, *centre),
            (FreeMove::Arrive(leader, to), Phase::Deploy | Phase::Turn) => self.fault_of_arrival(state, *leader, to),
            (FreeMove::Move(witness), Phase::Turn | Phase::FollowUp) if self.allows(state, witness) => None,
            (FreeMove::Move(witness), Phase::Turn | Phase::FollowUp) => {
                self.fault_of_move(state, witness).or(Some(Fault::NotNow))
            }
            _ => Some(Fault::NotNow),
        }
    }

    fn fault_of_terrain(&self, state: &State, terrain: Terrain, centre: Point) -> Option<Fault> {
        let (piece, sites) = (piece_at(centre), self.terrain_sites(state));
        let free = (0..sites.count() as u8).filter(|&site| sites.is_free(state, site));
        let least_miss = free.map(|site| self.misplacement(state, terrain, sites.place(site))).min();
        let too_near =
            self.rules.homes.iter().position(|home| home.base.is_within(self.rules.terrain_clearance, piece));
        (state.unplaced[terrain as usize] == 0)
            .then_some(Fault::NotNow)
            .or((!piece.is_on_table(self.rules.table_radius)).then_some(Fault::OffTheTable))
            .or(too_near.map(Fault::NearBase))
            .or((!state.is_clear_of_terrain(centre)).then_some(Fault::NearTerrain))
            .or((Some(self.misplacement(state, terrain, centre)) > least_miss).then_some(Fault::Misplaced))
    }

    /// Those of a card's figures that come to the table together, if that card is played now.
    pub(crate) fn arriving(&self, state: &State, leader: u8) -> impl Iterator<Item = u8> + use<> {
        let is_whole = self.rules.redeploys_whole_squad || state.turn == 0;
        (state.off_table(state.active()) & squad_of(leader)).ones().take(if is_whole { SQUAD } else { 1 })
    }

    /// What text lets a figure come back against, besides its base.
    pub(crate) fn anchors_of(&self, state: &State, figure: u8) -> Vec<Disc> {
        let scene = self.scene(state).filter(|scene| state.turn > 0 && !scene.has(figure, Trait::CantRedeploy));
        scene.map_or(Vec::new(), |scene| scene.anchors(figure).to_vec())
    }

    /// Why the figure may not come to its base at all.
    pub(crate) fn bar_to_base(&self, state: &State, figure: u8) -> Option<Fault> {
        (state.turn > 0 && !self.may_redeploy(state, figure)).then(|| {
            let blockader = first(self.blockaders(state, seat_of(figure)));
            let blockader = blockader.filter(|_| !self.has_trait(state, figure, Trait::CantRedeploy));
            blockader.map_or(Fault::ForbiddenByText(figure), Fault::Blockaded)
        })
    }

    fn fault_of_arrival(&self, state: &State, leader: u8, to: &Destinations) -> Option<Fault> {
        if to == &[None; SQUAD] || !movers(leader, to).map(|(figure, _)| figure).eq(self.arriving(state, leader)) {
            return Some(Fault::NotNow);
        }
        movers(leader, to).find_map(|(figure, _)| self.fault_of_arriving(state, figure, to))
    }

    /// Of one figure, among those of its card that have a place.
    pub(crate) fn fault_of_arriving(&self, state: &State, figure: u8, to: &Destinations) -> Option<Fault> {
        let (seat, member) = (seat_of(figure), usize::from(figure) % SQUAD);
        let disc = state.disc_at(figure, to[member]?);
        let is_anchored = self.anchors_of(state, figure).into_iter().any(|anchor| anchor.touches(disc));
        let is_away = !self.rules.homes[seat].base.touches(disc);
        let enemy = first(state.those(state.enemies(seat), |enemy| enemy.touches(disc)));
        self.bar_to_base(state, figure)
            .or(is_away.then_some(Fault::AwayFromBase(figure)))
            .filter(|_| !is_anchored)
            .or(enemy.map(|enemy| Fault::ArrivesAtEnemy(figure, enemy)))
            .or_else(|| self.fault_of_standing(state, figure, to))
    }

    /// Whether there is room for one figure where it goes, once its squad mates are where they go.
    pub(crate) fn fault_of_standing(&self, state: &State, figure: u8, to: &Destinations) -> Option<Fault> {
        let member = figure % SQUAD as u8;
        let (disc, going) = (state.disc_at(figure, to[usize::from(member)]?), || movers(figure - member, to));
        let staying = going().fold(state.on_table, |staying, (mover, _)| staying & !bit::<u64>(mover));
        let mate = going().find(|&(mate, there)| mate != figure && state.disc_at(mate, there).overlaps(disc));
        let other = first(state.those(staying, |other| other.overlaps(disc))).or(mate.map(|(mate, _)| mate));
        (!disc.is_on_table(self.rules.table_radius))
            .then_some(Fault::OffTheTable)
            .or(other.map(|other| Fault::Overlaps(figure, Some(other))))
            .or(any_wall(state, |wall| wall.overlaps(disc)).then_some(Fault::Overlaps(figure, None)))
    }

    /// Whether the card may lie there for these figures, which are of one squad.
    pub(crate) fn fault_of_card(&self, state: &State, pose: Pose, figures: Figures) -> Option<Fault> {
        let (one, ignored) = (first(figures)?, figures.ones().fold(!0, |all, it| all & self.ignored(state, it)));
        let touched = first(state.those(self.blockers(state, one) & !ignored, |other| pose.touches(other)));
        first(state.those(state.on_table & squad_of(one), |mate| pose.overlaps(mate)))
            .map(Fault::CardUnder)
            .or(first(state.those(figures | self.must_touch(state, one), |it| !pose.touches(it)))
                .map(Fault::CardMisses))
            .or(touched.map(|other| Fault::CardTouches(Some(other))))
            .or((ignored & WALLS == 0 && any_wall(state, |wall| pose.touches(wall)))
                .then_some(Fault::CardTouches(None)))
    }

    /// [`Self::allows`] is the judge, and a test holds this to it.
    pub(crate) fn fault_of_move(&self, state: &State, Witness { pose, leader, to }: &Witness) -> Option<Fault> {
        let moving = movers(*leader, to).fold(0, |moving, (figure, _)| moving | bit::<u64>(figure));
        let of_one = |(figure, place): (u8, Point)| {
            (place == state.disc(figure).centre)
                .then_some(Fault::NoOneMoves)
                .or((!pose.borders(state.disc_at(figure, place))).then_some(Fault::AwayFromCard(figure)))
                .or_else(|| self.fault_of_standing(state, figure, to))
                .or((!self.text_allows(state, figure, place)).then_some(Fault::ForbiddenByText(figure)))
        };
        (moving == 0)
            .then_some(Fault::NoOneMoves)
            .or((moving & !state.own(state.active()) != 0).then_some(Fault::NotNow))
            .or_else(|| self.fault_of_card(state, *pose, moving))
            .or_else(|| movers(*leader, to).find_map(of_one))
    }
}

impl<L: Observer<Event>> Play<'_, L> {
    /// The move has no fault.
    pub fn act_freely(&mut self, free_move: FreeMove, chance: &mut impl Chance) {
        let (has_text, is_set_up) = (self.state.extras.is_some(), self.state.turn > 0);
        self.state.trail = None;
        match free_move {
            FreeMove::Place(terrain, centre) => self.place_terrain(terrain, centre),
            FreeMove::Arrive(leader, to) if has_text && is_set_up => {
                self.act_with_text(Deed::Redeploy(leader, to), chance)
            }
            FreeMove::Arrive(leader, to) => self.deploy(leader, &to),
            FreeMove::Move(Witness { pose, leader, to }) => self.make_move(leader, &to, Some(pose), chance),
        }
        if has_text && !is_set_up {
            self.start_once_set_up(chance);
        }
        self.fight_without_choice(chance);
    }
}
