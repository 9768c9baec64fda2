//! Actions as numbers. `docs/python.md` says what each means.

use super::card_rows::{CardRows, SPARE_ROWS, unusual_slots};
use super::observation;
use crate::engine::with_best_instructions;
use crate::games::biomes::cards::PLACES;
use crate::games::biomes::rules::{Biomes, View};
use crate::games::biomes::state::{Action, BY_SLOT};
use crate::games::bits::bit;
use crate::games::lab_game::{Encoder, Layout, MAX_DECK, UNNUMBERED};

/// Both sides' aliens, then their biomes, and then the players.
const TARGETS: usize = 4 * PLACES + 2;
const MODES: usize = 8;
const ABILITIES: usize = 8;

/// Where each block of actions starts.
struct Actions {
    end_turn: usize,
    play: usize,
    attack: usize,
    migrate: usize,
    activate: usize,
    target: usize,
    place: usize,
    card: usize,
    mode: usize,
    accept: usize,
    decline: usize,
}

pub(crate) struct BiomesEncoder {
    layouts: [Layout; 2],
    actions: Actions,
    /// The rows of cards before the spare ones.
    listed: usize,
    decks: [CardRows; 2],
}

impl BiomesEncoder {
    pub fn new(game: &Biomes, listed: usize) -> Self {
        let (mut moves, rows) = (Layout::default(), listed + SPARE_ROWS);
        let actions = Actions {
            end_turn: moves.add("end_turn", &[]),
            play: moves.add("play", &[rows, TARGETS + 1]),
            attack: moves.add("attack", &[PLACES, 2 * PLACES + 1]),
            migrate: moves.add("migrate", &[PLACES, PLACES]),
            activate: moves.add("activate", &[2 * PLACES, ABILITIES]),
            target: moves.add("choose_target", &[TARGETS]),
            place: moves.add("choose_place", &[2 * PLACES]),
            card: moves.add("choose_card", &[2, listed + MAX_DECK]),
            mode: moves.add("choose_mode", &[MODES]),
            accept: moves.add("accept", &[]),
            decline: moves.add("decline", &[]),
        };
        let decks = game.decks.each_ref().map(|deck| CardRows::new(deck, listed));
        Self { layouts: [moves, observation::layout(rows)], actions, listed, decks }
    }

    /// The viewer's, and the rival's.
    #[inline(always)]
    fn decks(&self, view: &View) -> [&CardRows; 2] {
        [view.side, 1 - view.side].map(|side| &self.decks[usize::from(view.state.flow.decks >> side & 1)])
    }

    #[cold]
    fn spare_row(&self, card: u8, legal: &[Action]) -> Option<usize> {
        let earlier = (unusual_slots(legal) & (bit::<u128>(card.checked_sub(BY_SLOT)?) - 1)).count_ones() as usize;
        (earlier < SPARE_ROWS).then_some(self.listed + earlier)
    }

    #[inline(always)]
    fn number_of(&self, (me, decks): (usize, [&CardRows; 2]), legal: &[Action], action: Action) -> Option<usize> {
        let at = &self.actions;
        let target = |target: u8| usize::from(target) ^ if usize::from(target) < 4 * PLACES { PLACES * me } else { me };
        let play = |card: u8, column: usize| {
            let row = decks[0].of(card).or_else(|| self.spare_row(card, legal));
            Some(at.play + row? * (TARGETS + 1) + column)
        };
        let attack = |from: u8, column: usize| at.attack + usize::from(from) * (2 * PLACES + 1) + column;
        let choose = |whose: usize, card: u8| {
            let by_slot = card.checked_sub(BY_SLOT).map(|slot| self.listed + usize::from(slot));
            Some(at.card + whose * (self.listed + MAX_DECK) + by_slot.or(decks[whose].of(card))?)
        };
        Some(match action {
            Action::EndTurn => at.end_turn,
            Action::PlayBiome { card, place } | Action::PlayAlien { card, place } | Action::Evolve { card, place } => {
                play(card, place.into())?
            }
            Action::AimEvent { card, target: aim } => play(card, target(aim))?,
            Action::PlayEvent { card } => play(card, TARGETS)?,
            Action::AttackAlien { from, place } => attack(from, place.into()),
            Action::AttackStack { from, place } => attack(from, PLACES + usize::from(place)),
            Action::AttackEnergy { from } => attack(from, 2 * PLACES),
            Action::Migrate { from, place } => at.migrate + usize::from(from) * PLACES + usize::from(place),
            Action::Activate { place, ability } => {
                at.activate
                    + usize::from(place) * ABILITIES
                    + Some(usize::from(ability)).filter(|&it| it < ABILITIES)?
            }
            Action::ChooseTarget { target: aim } => at.target + target(aim),
            Action::ChoosePlace { target: spot } => at.place + target(spot),
            Action::ChooseCard { card } => choose(0, card)?,
            Action::ChooseEnemyCard { card } => choose(1, card)?,
            Action::ChooseMode { mode } => at.mode + usize::from(mode),
            Action::Accept => at.accept,
            Action::Decline => at.decline,
        })
    }
}

impl Encoder<Biomes> for BiomesEncoder {
    fn actions(&self) -> &Layout {
        &self.layouts[0]
    }

    fn observation(&self) -> &Layout {
        &self.layouts[1]
    }

    fn number(&self, view: &View, legal: &[Action], out: &mut Vec<i32>) {
        let viewer = (view.side, self.decks(view));
        let number =
            |&action: &Action| self.number_of(viewer, legal, action).map_or(UNNUMBERED, |number| number as i32);
        out.extend(legal.iter().map(number));
    }

    fn observe(&self, view: &View, legal: &[Action], out: &mut [i16]) {
        with_best_instructions(
            #[inline(always)]
            || observation::observe(view, self.decks(view), legal, out),
        );
    }
}
