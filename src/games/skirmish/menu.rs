//! The legal actions. Candidates are numbered, so that a random one is found without trying them all.

use arrayvec::ArrayVec;

use super::aims::SIDES;
use super::poses::Mover;
use super::sites::SITES;
use super::squads::WAYS;
use super::state::{FIGURES, MAX_TERRAIN, Phase, State, TEAM, leader, squad_of};
use super::team::CARDS;
use super::{Action, Aim, Skirmish, Terrain};
use crate::engine::{BotRng, MAX_SEATS};
use crate::games::bits::Bits;

/// After this many candidates that were not legal, listing them all is quicker.
const TRIES: usize = 48;

/// Everything that the active player might do in a turn, legal or not.
struct Menu {
    figures: ArrayVec<u8, TEAM>,
    enemies: ArrayVec<u8, FIGURES>,
    landmarks: ArrayVec<Aim, { MAX_TERRAIN + MAX_SEATS + 1 }>,
    steps: usize,
    /// The cards with several figures on the table.
    squads: ArrayVec<u8, CARDS>,
    /// The cards with figures off it, unless the base is blockaded.
    reserves: ArrayVec<u8, CARDS>,
}

impl Menu {
    #[inline]
    fn new(game: &Skirmish, state: &State) -> Self {
        let seat = state.active();
        let mut menu = Self {
            figures: state.own(seat).ones().collect(),
            enemies: state.enemies(seat).ones().collect(),
            landmarks: state.playing.ones().map(|seat| Aim::Base { seat }).collect(),
            steps: 2 * game.rules.homes[seat].steps.len(),
            squads: ArrayVec::new(),
            reserves: ArrayVec::new(),
        };
        menu.landmarks.push(Aim::Centre);
        let pieces =
            (0..).zip(&state.terrain).filter(|(_, piece)| matches!(piece.kind, Terrain::Cover | Terrain::Flag));
        menu.landmarks.extend(pieces.map(|(piece, _)| Aim::Terrain { piece }));
        let reserves =
            Some(state.off_table(seat)).filter(|&off| off != 0 && game.blockaders(state, seat) == 0).unwrap_or(0);
        for card in 0..CARDS as u8 {
            let squad = squad_of(leader(seat, card));
            let standing = state.on_table & squad;
            menu.squads.extend((standing & standing.wrapping_sub(1) != 0).then_some(card));
            menu.reserves.extend((reserves & squad != 0).then_some(card));
        }
        menu
    }

    /// For each figure.
    #[inline]
    fn aims(&self) -> usize {
        let enemies = self.enemies.len();
        self.steps + self.landmarks.len() + enemies * usize::from(SIDES + 1) + enemies * enemies.saturating_sub(1) / 2
    }

    #[inline]
    fn aim(&self, index: usize) -> Aim {
        let Some(index) = index.checked_sub(self.steps) else {
            return Aim::Step { direction: (index / 2) as u8, half: index % 2 == 1 };
        };
        let Some(index) = index.checked_sub(self.landmarks.len()) else { return self.landmarks[index] };
        let each = usize::from(SIDES + 1);
        let Some(mut pair) = index.checked_sub(self.enemies.len() * each) else {
            let (enemy, side) = (self.enemies[index / each], (index % each) as u8);
            return if side < SIDES { Aim::Engage { enemy, side } } else { Aim::Stalk { enemy } };
        };
        let mut later = 1;
        while pair >= later {
            (pair, later) = (pair - later, later + 1);
        }
        Aim::EngageTwo { enemies: [self.enemies[pair], self.enemies[later]] }
    }

    /// The candidates that are not the move of one figure. The last is the pass.
    #[inline]
    fn others(&self) -> usize {
        self.squads.len() * (usize::from(WAYS) + self.enemies.len()) + self.reserves.len() * usize::from(SITES) + 1
    }

    #[inline]
    fn other(&self, index: usize) -> Action {
        let (each, sites) = (usize::from(WAYS) + self.enemies.len(), usize::from(SITES));
        match index.checked_sub(self.squads.len() * each) {
            None => match (self.squads[index / each], (index % each) as u8) {
                (card, way) if way < WAYS => Action::March { card, way },
                (card, beyond) => Action::Gang { card, enemy: self.enemies[usize::from(beyond - WAYS)] },
            },
            Some(index) => match self.reserves.get(index / sites) {
                Some(&card) => Action::Redeploy { card, site: (index % sites) as u8 },
                None => Action::Pass,
            },
        }
    }
}

impl Skirmish {
    /// Whether a candidate of the present phase is legal. A forced pass is not counted.
    #[inline]
    fn is_legal(&self, state: &State, action: Action) -> bool {
        match action {
            Action::Place { terrain, site } => state.unplaced[terrain as usize] > 0 && self.takes_terrain(state, site),
            Action::Deploy { card, site } | Action::Redeploy { card, site } => {
                self.arrival(state, card, site).is_some()
            }
            Action::Move { figure, aim } => {
                self.destination(state, figure, aim).is_some_and(|to| Mover::new(self, state, figure).can_go(to))
            }
            Action::March { .. } | Action::Gang { .. } => self.squad_move(state, action).is_some(),
            Action::Fight { .. } => true,
            Action::Pass => self.rules.may_pass,
        }
    }

    #[inline]
    fn set_up_candidates(&self, state: &State) -> (usize, impl Fn(usize) -> Action) {
        let is_terrain = state.phase == Phase::Terrain;
        let candidate = move |index: usize| match is_terrain {
            true => Action::Place { terrain: Terrain::ALL[index % 4], site: (index / 4) as u8 },
            false => Action::Deploy { card: (index % CARDS) as u8, site: (index / CARDS) as u8 },
        };
        (
            if is_terrain {
                4 * self.rules.homes[state.active()].terrain_sites.len()
            } else {
                CARDS * usize::from(SITES)
            },
            candidate,
        )
    }

    pub(super) fn list_actions(&self, state: &State, out: &mut Vec<Action>) {
        let (before, is_legal) = (out.len(), |action: &Action| self.is_legal(state, *action));
        match state.phase {
            Phase::Terrain | Phase::Deploy => {
                let (count, candidate) = self.set_up_candidates(state);
                out.extend((0..count).map(candidate).filter(is_legal));
            }
            Phase::Fights => out.extend(state.fights().map(|[figure, enemy]| Action::Fight { figure, enemy })),
            Phase::Turn => {
                let menu = Menu::new(self, state);
                for &figure in &menu.figures {
                    let mover = Mover::new(self, state, figure);
                    let can_go = |aim: &Aim| self.destination(state, figure, *aim).is_some_and(|to| mover.can_go(to));
                    out.extend(
                        (0..menu.aims())
                            .map(|index| menu.aim(index))
                            .filter(can_go)
                            .map(|aim| Action::Move { figure, aim }),
                    );
                }
                out.extend((0..menu.others()).map(|index| menu.other(index)).filter(is_legal));
            }
        }
        if out.len() == before {
            out.push(Action::Pass);
        }
    }

    /// Draws candidates until one is legal, which is uniform over the legal ones.
    #[inline]
    pub(super) fn pick_action(&self, state: &State, rng: &mut BotRng, scratch: &mut Vec<Action>) -> Action {
        let is_legal = |action: &Action| self.is_legal(state, *action);
        let found = match state.phase {
            Phase::Fights => None,
            Phase::Terrain | Phase::Deploy => {
                let (count, candidate) = self.set_up_candidates(state);
                (0..TRIES).map(|_| candidate(rng.pick(count))).find(is_legal)
            }
            Phase::Turn => {
                let menu = Menu::new(self, state);
                let (aims, moves) = (menu.aims() as u32, menu.aims() * menu.figures.len());
                let candidate = |index: usize| match index.checked_sub(moves) {
                    None => Action::Move {
                        figure: menu.figures[(index as u32 / aims) as usize],
                        aim: menu.aim((index as u32 % aims) as usize),
                    },
                    Some(index) => menu.other(index),
                };
                (0..TRIES).map(|_| candidate(rng.pick(moves + menu.others()))).find(is_legal)
            }
        };
        found.unwrap_or_else(|| {
            scratch.clear();
            self.list_actions(state, scratch);
            scratch[rng.pick(scratch.len())]
        })
    }
}
