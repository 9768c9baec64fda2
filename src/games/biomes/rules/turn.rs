//! What happens by itself: set-up, the steps between turns, and the end.

use std::cmp::Ordering;

use super::amounts::clamped;
use super::damage::Hit;
use super::endings::{DECK_OUT, ENERGY, MATERIAL};
use super::news::News;
use super::play::Play;
use crate::engine::{Chance, Observer, Outcome, Seat, Stream, WIN};
use crate::games::biomes::cards::{Address, Countdown, CounterId, Happening, Manner, Piece, Power, Starvation};
use crate::games::biomes::state::{
    BOTH_SIDES, Context, Event, Extras, Marks, Numbers, Object, Phase, Row, Spot, Task, What,
};
use crate::games::bits::Bits;

impl<C: Chance, L: Observer<Event>, const EXTRAS: bool> Play<'_, C, L, EXTRAS> {
    #[inline(always)]
    pub fn set_up(&mut self) {
        if EXTRAS {
            self.state.extras = Some(Box::new(Extras::new()));
        }
        for side in 0..2 {
            let top = u16::from(self.rules().start_hand);
            for dealt in 0..top + side as u16 * u16::from(self.rules().second_player_cards) {
                let Some((card, _)) = self.next_card(side) else { break };
                self.state.piles[side].take_into_hand(self.decks[side], card.slot);
                self.tell(card, What::Dealt { top: dealt < top });
            }
        }
        if let Some(mulligan) = self.game.catalogue.house_rules.mulligan {
            (0..2).for_each(|side| self.ask_by_house_rule(mulligan, side));
        }
        self.begin();
    }

    #[inline(never)]
    fn begin(&mut self) {
        self.advance();
    }

    fn ask_by_house_rule(&mut self, script: Address, side: usize) {
        self.state.waiting.push(Task::new(script, Context::of(Object::player(side))));
    }

    /// Plays on until someone must decide, or the game is over.
    #[inline(always)]
    pub fn advance(&mut self) {
        if !self.state.waiting.is_empty() || self.state.flow.phase != Phase::Act {
            self.go_on();
        }
    }

    #[inline(always)]
    fn go_on(&mut self) {
        while self.state.flow.outcome.is_none() {
            if !self.state.waiting.is_empty() {
                if self.resolve_next(None) {
                    return;
                }
                continue;
            } else if EXTRAS {
                self.forget_the_departed();
            }
            if self.state.flow.phase == Phase::Act {
                return;
            }
            self.depth = 0;
            self.forget_blows();
            self.next_phase();
        }
    }

    /// Goes through the steps between two turns, and breaks off when one of them sets text off.
    #[inline(always)]
    fn next_phase(&mut self) {
        let is_interrupted = |play: &Self| !play.state.waiting.is_empty() || play.state.flow.outcome.is_some();
        if self.state.flow.phase == Phase::Discard {
            self.state.flow.phase = Phase::Lapse;
            if let Some(discard) = self.game.catalogue.house_rules.hand_limit {
                return self.ask_by_house_rule(discard, self.state.active());
            }
        }
        if self.state.flow.phase == Phase::Lapse {
            self.state.flow.phase = Phase::Starve;
            if self.lapse() && is_interrupted(self) {
                return;
            }
        }
        if self.state.flow.phase == Phase::Starve {
            self.state.flow.phase = Phase::Judge;
            if self.starve() && is_interrupted(self) {
                return;
            }
        }
        if self.state.flow.phase == Phase::Judge {
            // Text that a starved alien set off may have left more to lapse.
            if (self.lapse() | (EXTRAS && self.end_marks())) && is_interrupted(self) {
                return;
            }
            self.judge();
        }
        if self.state.flow.phase == Phase::FirstTurn {
            self.start_turn();
        }
        if self.state.flow.phase == Phase::Draw && !is_interrupted(self) {
            self.state.flow.phase = Phase::Act;
            if self.state.flow.turn > self.rules().turns_without_draw {
                self.draw_for_turn();
            }
        }
    }

    #[inline(always)]
    fn draw_for_turn(&mut self) {
        let active = self.state.active();
        let extra = if EXTRAS { self.scene().extra_for(Object::player(active)) } else { 0 };
        let count = i32::from(self.rules().draws_per_turn) + extra;
        for _ in 0..if self.may_draw(active) { count } else { 0 } {
            if self.draw(active).is_none() && !self.draws_on() {
                break;
            }
        }
        self.finish_step(0);
    }

    #[inline(always)]
    fn start_turn(&mut self) {
        let flow = &mut self.state.flow;
        (flow.turn, flow.actions, flow.phase) = (flow.turn + 1, 0, Phase::Draw);
        let (active, turn) = (self.state.active(), self.state.flow.turn);
        let marks = &mut self.side(active).marks;
        *marks = Marks { stunned: marks.stunned_next_turn, ..Marks::default() };
        let [first, second] = self.standings();
        let behind = u8::from(first < second) | u8::from(second < first) << 1;
        self.tell(Object::player(active), What::TurnStarted { turn, behind });
        if EXTRAS {
            let extras = self.extras();
            (extras.acts, extras.deeds) = Default::default();
            self.finish_step(0);
        }
        self.happen(News::of(Happening::TurnStarts, Object::player(active)));
        self.order_triggers(0);
    }

    /// Twice the average of energy and material, by side.
    #[inline]
    fn standings(&self) -> [i32; 2] {
        [0, 1].map(|side| self.state.sides[side].energy + self.state.sides[side].material)
    }

    /// This and the next two return whether anything may have come of it.
    #[inline(always)]
    fn lapse(&mut self) -> bool {
        if !std::mem::take(&mut self.state.flow.has_temporary) {
            return false;
        }
        self.state.sides.iter_mut().for_each(|side| side.stack_damage = Row::default());
        // With extras, lasting text may depend on the damage that has just lapsed.
        let has_boosts = || self.state.flow.with_bonuses != 0 && self.state.sides.iter().any(|side| side.boost.any());
        let is_unsettled = EXTRAS || has_boosts();
        if is_unsettled {
            self.state.sides.iter_mut().for_each(|side| side.boost = Numbers::default());
            self.state.flow.stale = BOTH_SIDES;
            self.finish_step(0);
        }
        is_unsettled
    }

    /// Marks outlast starvation, so that text can guard against it for a turn.
    #[inline(never)]
    fn end_marks(&mut self) -> bool {
        let (turn, before) = (self.state.flow.turn, self.state.marks().len());
        self.extras().marks.retain(|mark| mark.turns[1] > turn);
        let has_ended = self.state.marks().len() < before;
        if has_ended {
            self.finish_step(0);
        }
        has_ended
    }

    /// Poison harms the active player's aliens at the same moment.
    #[inline(always)]
    fn starve(&mut self) -> bool {
        let active = self.state.active();
        let [first, second] = [0, 1].map(|index| {
            let side = &self.state.sides[index];
            let exposed = match self.rules().starvation {
                Starvation::OwnTurn if index != active => 0,
                Starvation::AfterLoss => side.has_lost,
                _ => u16::MAX,
            };
            u32::from(side.consumption.above(side.now.resources.lanes()) & exposed)
        });
        let is_poisoned = EXTRAS && self.poison();
        let is_any = first | second != 0 || is_poisoned;
        if is_any {
            self.harm_the_hungry(first | second << 16);
        }
        is_any
    }

    #[inline(never)]
    fn harm_the_hungry(&mut self, spots: u32) {
        for spot in spots.ones().map(Spot) {
            let (alien, side) = (self.state.piece(Piece::Alien, spot), &self.state.sides[spot.side()]);
            let amount = side.consumption[spot.place()] - side.now.resources[spot.place()];
            if !self.has_power(alien, Power::NoStarvation) {
                self.deal(Hit::new(Object::NONE, alien, amount, Manner::Starvation));
                self.happen(News { amount, ..News::of(Happening::Starves, alien) });
            }
        }
        self.clear_casualties(0);
        self.finish_step(0);
    }

    /// Returns whether any alien was poisoned.
    #[inline(never)]
    fn poison(&mut self) -> bool {
        let (active, mut is_any) = (self.state.active(), false);
        for place in self.side(active).aliens.ones() {
            let alien = self.state.piece(Piece::Alien, Spot::new(active, place));
            let poison = clamped(self.scene().counters(alien, Some(CounterId::Poison)));
            if poison > 0 {
                self.deal(Hit::new(Object::NONE, alien, poison, Manner::Text));
                is_any = true;
            }
        }
        is_any
    }

    #[inline(always)]
    fn judge(&mut self) {
        let [first, second] = [0, 1].map(|side| self.state.sides[side].material);
        let is_counting = self.state.flow.countdown_started
            && (self.rules().countdown == Countdown::Latched || first.max(second) >= self.rules().material_goal);
        if is_counting {
            let roll = self.chance.below(Stream::DICE, self.rules().countdown_die) + 1;
            self.tell(Object::player(self.state.active()), What::CountdownRolled(roll as u16));
            if roll == 1 {
                return self.decide(MATERIAL, first, second);
            }
        }
        let have_failed = self.state.sides.iter().all(|side| side.failed_draws > 0);
        let are_empty = self.state.piles[0].deck | self.state.piles[1].deck == 0;
        if if self.rules().deck_out_needs_failed_draws { have_failed } else { are_empty } {
            let [first, second] = self.standings();
            self.decide(DECK_OUT, first, second);
        } else if self.state.flow.turn >= self.rules().max_turns {
            self.state.flow.outcome = Some(Outcome::UNFINISHED);
        } else {
            self.start_turn();
        }
    }

    /// Ends the game in favour of the side with the higher figure.
    #[cold]
    pub fn decide(&mut self, ending: u8, first: i32, second: i32) {
        let outcome = match first.cmp(&second) {
            order if self.rules().cooperative => {
                let shared = if order == Ordering::Equal && ending != ENERGY { WIN as i16 } else { 0 };
                Outcome::with_payoffs(ending, &[shared; 2])
            }
            Ordering::Equal => Outcome::draw(ending, [0, 1].map(Seat::new)),
            order => Outcome::win(ending, Seat::new(usize::from(order == Ordering::Less))),
        };
        self.state.flow.outcome.get_or_insert(outcome);
    }
}
