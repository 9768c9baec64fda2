//! The legal actions.

use arrayvec::ArrayVec;

use super::deployment::{SIDES_OF_AN_ANCHOR, SITES};
use super::matchup::Skirmish;
use super::menu::{MOST_AIMS, Menu};
use super::mover::Mover;
use super::scene::Scene;
use crate::engine::{BotRng, pick_from_list, with_best_instructions};
use crate::games::bits::Bits;
use crate::games::skirmish::cards::{Ability, CARDS, Terrain, Trait};
use crate::games::skirmish::geometry::{LANES, Points};
use crate::games::skirmish::state::{Action, Aim, Phase, State, leader, squad_of};

/// After this many candidates that were not legal, listing them all is quicker.
const TRIES: usize = 48;

impl Skirmish {
    /// Whether a candidate of a turn is legal. A forced pass is not counted.
    #[inline(always)]
    fn is_legal(&self, state: &State, action: Action) -> bool {
        match action {
            Action::Redeploy { card, site } => self.arrival(state, card, site).is_some(),
            Action::Move { figure, aim } => {
                matches!(self.destination_inline(state, figure, aim), Some(to) if Mover::new(self, state, figure).can_go(to))
            }
            Action::March { .. } | Action::Gang { .. } => self.squad_move(state, action).is_some(),
            Action::Pass => self.rules.may_pass && state.phase == Phase::Turn,
            _ => false,
        }
    }

    /// Of a turn, each tried alone.
    #[cfg(test)]
    pub(crate) fn legal_candidates(&self, state: &State) -> Vec<Action> {
        let menu = Menu::new(self, state);
        (0..menu.count()).map(|index| menu.candidate(index)).filter(|&action| self.is_legal(state, action)).collect()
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

    /// Without `STEPS`, it leaves out the steps of single figures, which are about half of a turn's actions.
    pub(crate) fn list_actions<const STEPS: bool>(&self, state: &State, out: &mut Vec<Action>) {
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
                for figure in state.own(state.active()).ones() {
                    if self.scene(state).is_none_or(|scene| scene.may_move(figure)) {
                        with_best_instructions(
                            #[inline(always)]
                            || self.list_moves::<STEPS>(state, &menu, figure, out),
                        );
                    }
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

    #[inline(always)]
    fn list_moves<const STEPS: bool>(&self, state: &State, menu: &Menu, figure: u8, out: &mut Vec<Action>) {
        let (mut aims, mut places) =
            (ArrayVec::<Aim, MOST_AIMS>::new(), ArrayVec::<Points, { MOST_AIMS.div_ceil(LANES) }>::new());
        menu.each_aim(
            #[inline(always)]
            |aim| {
                if (STEPS || !matches!(aim, Aim::Step { .. }))
                    && let Some(place) = self.destination_inline(state, figure, aim)
                {
                    if aims.len() % LANES == 0 {
                        places.push(Points::default());
                    }
                    places[aims.len() / LANES].set(aims.len(), place);
                    aims.push(aim);
                }
            },
        );
        Mover::new(self, state, figure)
            .each_open(&places, aims.len(), |index| out.push(Action::Move { figure, aim: aims[index] }));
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
    #[inline(always)]
    pub(crate) fn pick_action(&self, state: &State, rng: &mut BotRng, scratch: &mut Vec<Action>) -> Action {
        let found = match state.phase {
            Phase::Fights | Phase::Choice | Phase::FollowUp => None,
            Phase::Turn if state.extras.is_some() => None,
            Phase::Terrain | Phase::Deploy => {
                let (count, candidate) = self.set_up_candidates(state);
                (0..TRIES).find_map(|_| candidate(rng.pick(count)))
            }
            Phase::Turn => {
                let menu = Menu::new(self, state);
                let count = menu.count();
                for _ in 0..TRIES {
                    let candidate = menu.candidate(rng.pick(count));
                    if self.is_legal(state, candidate) {
                        return candidate;
                    }
                }
                None
            }
        };
        found.unwrap_or_else(|| pick_from_list(self, state, rng, scratch))
    }
}
