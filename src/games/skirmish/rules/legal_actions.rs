//! The legal actions. Candidates are numbered, so that a random one is found without trying them all.

use super::aims::{CORNERS, SIDES};
use super::deployment::{SIDES_OF_AN_ANCHOR, SITES};
use super::matchup::Skirmish;
use super::mover::Mover;
use super::scene::Scene;
use super::squads::WAYS;
use crate::engine::{BotRng, MAX_SEATS, pick_from_list};
use crate::games::bits::{Bits, nth};
use crate::games::skirmish::cards::{Ability, CARDS, Terrain, Trait};
use crate::games::skirmish::state::{Action, Aim, Phase, Piece, State, leader, squad_of};

/// After this many candidates that were not legal, listing them all is quicker.
const TRIES: usize = 48;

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

/// Everything that the active player might do in a turn, legal or not.
struct Menu {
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
    fn new(game: &Skirmish, state: &State) -> Self {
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

    #[inline]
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

    /// The candidates that are not the move of one figure. The last is the pass.
    #[inline]
    fn others(&self) -> usize {
        self.squads.len() * (usize::from(WAYS) + self.enemies.len()) + self.reserves.len() * usize::from(SITES) + 1
    }

    #[inline]
    fn other(&self, index: usize) -> Action {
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

impl Skirmish {
    /// Whether a candidate of a turn is legal. A forced pass is not counted.
    #[inline]
    fn is_legal(&self, state: &State, action: Action) -> bool {
        match action {
            Action::Redeploy { card, site } => self.arrival(state, card, site).is_some(),
            Action::Move { figure, aim } => {
                self.destination(state, figure, aim).is_some_and(|to| Mover::new(self, state, figure).can_go(to))
            }
            Action::March { .. } | Action::Gang { .. } => self.squad_move(state, action).is_some(),
            Action::Pass => self.rules.may_pass && state.phase == Phase::Turn,
            _ => false,
        }
    }

    /// How many candidates there are in the set-up, and each one by its number if it is legal.
    #[inline]
    fn set_up_candidates(&self, state: &State) -> (usize, impl Fn(usize) -> Option<Action>) {
        let sites = (state.phase == Phase::Terrain).then(|| self.terrain_sites(state));
        let count = sites.as_ref().map_or(CARDS * usize::from(SITES), |sites| 4 * sites.count());
        let has_wishes = self.team(state, state.active()).texts[CARDS]
            .abilities
            .iter()
            .any(|it| matches!(it, Ability::Placement { .. }));
        let least_misses = sites.as_ref().filter(|_| has_wishes).map(|sites| {
            let free = || (0..sites.count() as u8).filter(|&site| sites.is_free(state, site));
            Terrain::ALL.map(|terrain| free().map(|site| self.misplacement(state, terrain, sites.place(site))).min())
        });
        let candidate = move |index: usize| match &sites {
            Some(sites) => {
                let (terrain, site) = (Terrain::ALL[index % 4], (index / 4) as u8);
                let is_wished = |least: [Option<i32>; 4]| {
                    least[terrain as usize] == Some(self.misplacement(state, terrain, sites.place(site)))
                };
                (state.unplaced[terrain as usize] > 0
                    && sites.is_free(state, site)
                    && least_misses.is_none_or(is_wished))
                .then_some(Action::Place { terrain, site })
            }
            None => {
                let (card, site) = ((index % CARDS) as u8, (index / CARDS) as u8);
                self.arrival(state, card, site).map(|_| Action::Deploy { card, site })
            }
        };
        (count, candidate)
    }

    pub(crate) fn list_actions(&self, state: &State, out: &mut Vec<Action>) {
        let (before, is_legal) = (out.len(), |action: &Action| self.is_legal(state, *action));
        match state.phase {
            Phase::Terrain | Phase::Deploy => {
                let (count, candidate) = self.set_up_candidates(state);
                out.extend((0..count).filter_map(candidate));
            }
            Phase::Fights => out.extend(state.fights().map(|[figure, enemy]| Action::Fight { figure, enemy })),
            Phase::Choice => {}
            Phase::Turn | Phase::FollowUp => {
                let menu = Menu::new(self, state);
                for figure in
                    menu.figures.0.ones().filter(|&it| self.scene(state).is_none_or(|scene| scene.may_move(it)))
                {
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
        if let Some(scene) = self.scene(state) {
            scene.list_text_actions(out);
            self.list_redeployments(scene, out);
        }
        if out.len() == before {
            out.push(Action::Pass);
        }
    }

    /// In a game with text, which may forbid them or add sites.
    #[inline(never)]
    fn list_redeployments(&self, scene: Scene, out: &mut Vec<Action>) {
        let (state, seat) = (scene.state, scene.state.active());
        for card in (0..CARDS as u8).filter(|_| state.phase == Phase::Turn) {
            let Some(figure) = (state.off_table(seat) & squad_of(leader(seat, card))).ones().next() else { continue };
            let first = if self.may_redeploy(state, figure) { 0 } else { SITES };
            let anchors = if scene.has(figure, Trait::CantRedeploy) { 0 } else { scene.anchors(figure).len() as u8 };
            let sites =
                (first..SITES + SIDES_OF_AN_ANCHOR * anchors).filter(|&site| self.arrival(state, card, site).is_some());
            out.extend(sites.map(|site| Action::Redeploy { card, site }));
        }
    }

    /// Draws candidates until one is legal, which is uniform over the legal ones.
    #[inline]
    pub(crate) fn pick_action(&self, state: &State, rng: &mut BotRng, scratch: &mut Vec<Action>) -> Action {
        let is_legal = |action: &Action| self.is_legal(state, *action);
        let found = match state.phase {
            Phase::Fights | Phase::Choice | Phase::FollowUp => None,
            Phase::Turn if state.extras.is_some() => None,
            Phase::Terrain | Phase::Deploy => {
                let (count, candidate) = self.set_up_candidates(state);
                (0..TRIES).find_map(|_| candidate(rng.pick(count)))
            }
            Phase::Turn => {
                let menu = Menu::new(self, state);
                let (aims, moves) = (menu.aims() as u32, menu.aims() * menu.figures.len());
                let candidate = |index: usize| match index.checked_sub(moves) {
                    None => Action::Move {
                        figure: menu.figures.at((index as u32 / aims) as usize),
                        aim: menu.aim((index as u32 % aims) as usize),
                    },
                    Some(index) => menu.other(index),
                };
                (0..TRIES).map(|_| candidate(rng.pick(moves + menu.others()))).find(is_legal)
            }
        };
        found.unwrap_or_else(|| pick_from_list(self, state, rng, scratch))
    }
}
