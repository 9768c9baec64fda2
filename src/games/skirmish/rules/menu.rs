//! The candidates of a turn. They are numbered, so that a random one is found without trying them all.

use super::aims::{CORNERS, SIDES};
use super::deployment::SITES;
use super::matchup::Skirmish;
use super::squads::WAYS;
use crate::engine::MAX_SEATS;
use crate::games::bits::{Bits, nth};
use crate::games::skirmish::cards::{CARDS, MOST_DIRECTIONS, Terrain};
use crate::games::skirmish::state::{Action, Aim, MAX_TERRAIN, Piece, State, TEAM, leader, squad_of};

/// A set that knows its size, and is indexed like a list.
#[derive(Clone, Copy)]
struct Listed(u64, usize);

impl Listed {
    #[inline(always)]
    fn new(set: u64) -> Self {
        Self(set, set.count_ones() as usize)
    }

    #[inline]
    fn len(self) -> usize {
        self.1
    }

    #[inline]
    fn at(self, index: usize) -> u8 {
        nth(self.0, index as u32)
    }
}

/// The bit of the centre among the landmarks. The bases come before it, and the terrain after.
const CENTRE: u8 = MAX_SEATS as u8;
/// One for each side to engage, one to stalk and two to skirt.
const AIMS_AT_AN_ENEMY: usize = SIDES as usize + 3;

const MOST_ENEMIES: usize = (MAX_SEATS - 1) * TEAM;
/// For one figure.
pub(super) const MOST_AIMS: usize = 2 * MOST_DIRECTIONS
    + MAX_SEATS * (1 + CORNERS.len())
    + MAX_TERRAIN
    + MOST_ENEMIES * (AIMS_AT_AN_ENEMY + MOST_ENEMIES / 2);

/// Everything that the active player might do in a turn, legal or not.
pub(super) struct Menu {
    figures: Listed,
    enemies: Listed,
    rivals: Listed,
    landmarks: Listed,
    steps: usize,
    /// The cards with several figures on the table.
    squads: Listed,
    /// The cards with figures off it, unless the base is blockaded or text has a say.
    reserves: Listed,
}

impl Menu {
    #[inline(always)]
    pub fn new(game: &Skirmish, state: &State) -> Self {
        let seat = state.active();
        let is_sought = |piece: &Piece| u64::from(matches!(piece.kind, Terrain::Cover | Terrain::Flag));
        let pieces = state.terrain.iter().rev().fold(0, |pieces, piece| pieces << 1 | is_sought(piece));
        let may_return = |&off: &u64| off != 0 && state.extras.is_none() && game.blockaders(state, seat) == 0;
        let off = Some(state.off_table(seat)).filter(may_return).unwrap_or(0);
        let (mut squads, mut reserves) = (0, 0);
        for card in 0..CARDS as u8 {
            let squad = squad_of(leader(seat, card));
            let standing = state.on_table & squad;
            squads |= u64::from(standing & standing.wrapping_sub(1) != 0) << card;
            reserves |= u64::from(off & squad != 0) << card;
        }
        Self {
            figures: Listed::new(state.own(seat)),
            enemies: Listed::new(state.enemies(seat)),
            rivals: Listed::new(u64::from(state.playing) & !(1 << seat)),
            landmarks: Listed::new(u64::from(state.playing) | (pieces << 1 | 1) << CENTRE),
            steps: 2 * game.rules.homes[seat].steps.len(),
            squads: Listed::new(squads),
            reserves: Listed::new(reserves),
        }
    }

    /// For each figure.
    #[inline]
    fn aims(&self) -> usize {
        let enemies = self.enemies.len();
        let places = self.steps + self.landmarks.len() + self.rivals.len() * CORNERS.len();
        places + enemies * AIMS_AT_AN_ENEMY + enemies * enemies.saturating_sub(1) / 2
    }

    #[inline(always)]
    fn aim(&self, index: usize) -> Aim {
        let Some(index) = index.checked_sub(self.steps) else {
            return Aim::Step { direction: (index / 2) as u8, half: index % 2 == 1 };
        };
        let Some(index) = index.checked_sub(self.landmarks.len()) else {
            return match self.landmarks.at(index) {
                seat @ ..CENTRE => Aim::Base { seat },
                CENTRE => Aim::Centre,
                beyond => Aim::Terrain { piece: beyond - CENTRE - 1 },
            };
        };
        let Some(index) = index.checked_sub(self.rivals.len() * CORNERS.len()) else {
            return Aim::Corner { seat: self.rivals.at(index / CORNERS.len()), corner: (index % CORNERS.len()) as u8 };
        };
        let Some(mut pair) = index.checked_sub(self.enemies.len() * AIMS_AT_AN_ENEMY) else {
            let enemy = self.enemies.at(index / AIMS_AT_AN_ENEMY);
            return match (index % AIMS_AT_AN_ENEMY) as u8 {
                side @ ..SIDES => Aim::Engage { enemy, side },
                SIDES => Aim::Stalk { enemy },
                beyond => Aim::Skirt { enemy, leftwards: beyond == SIDES + 1 },
            };
        };
        let mut later = 1;
        while pair >= later {
            (pair, later) = (pair - later, later + 1);
        }
        Aim::EngageTwo { enemies: [self.enemies.at(pair), self.enemies.at(later)] }
    }

    /// The same aims in the same order, each kind in a loop of its own, so that `visit` is compiled for that kind.
    #[inline(always)]
    pub fn each_aim(&self, mut visit: impl FnMut(Aim)) {
        for direction in 0..(self.steps / 2) as u8 {
            visit(Aim::Step { direction, half: false });
            visit(Aim::Step { direction, half: true });
        }
        for seat in (self.landmarks.0 % (1 << CENTRE)).ones() {
            visit(Aim::Base { seat });
        }
        visit(Aim::Centre);
        for piece in (self.landmarks.0 >> (CENTRE + 1)).ones() {
            visit(Aim::Terrain { piece });
        }
        for seat in self.rivals.0.ones() {
            for corner in 0..CORNERS.len() as u8 {
                visit(Aim::Corner { seat, corner });
            }
        }
        for enemy in self.enemies.0.ones() {
            for side in 0..SIDES {
                visit(Aim::Engage { enemy, side });
            }
            visit(Aim::Stalk { enemy });
            visit(Aim::Skirt { enemy, leftwards: true });
            visit(Aim::Skirt { enemy, leftwards: false });
        }
        for later in self.enemies.0.ones() {
            for earlier in (self.enemies.0 & ((1 << later) - 1)).ones() {
                visit(Aim::EngageTwo { enemies: [earlier, later] });
            }
        }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.aims() * self.figures.len() + self.others()
    }

    #[inline(always)]
    pub fn candidate(&self, index: usize) -> Action {
        let aims = self.aims() as u32;
        match index.checked_sub(self.aims() * self.figures.len()) {
            None => Action::Move {
                figure: self.figures.at((index as u32 / aims) as usize),
                aim: self.aim((index as u32 % aims) as usize),
            },
            Some(index) => self.other(index),
        }
    }

    /// The candidates that are not the move of one figure. The last is the pass.
    #[inline]
    pub fn others(&self) -> usize {
        self.squads.len() * (usize::from(WAYS) + self.enemies.len()) + self.reserves.len() * usize::from(SITES) + 1
    }

    #[inline]
    pub fn other(&self, index: usize) -> Action {
        let (each, sites) = (usize::from(WAYS) + self.enemies.len(), usize::from(SITES));
        match index.checked_sub(self.squads.len() * each) {
            None => match (self.squads.at(index / each), (index % each) as u8) {
                (card, way) if way < WAYS => Action::March { card, way },
                (card, beyond) => Action::Gang { card, enemy: self.enemies.at(usize::from(beyond - WAYS)) },
            },
            Some(index) if index / sites < self.reserves.len() => {
                Action::Redeploy { card: self.reserves.at(index / sites), site: (index % sites) as u8 }
            }
            Some(_) => Action::Pass,
        }
    }
}
