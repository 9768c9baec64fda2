//! What happens by itself: set-up, the steps between turns, and the end.

use std::cmp::Ordering;

use super::endings::{DECK_OUT, ENERGY, MATERIAL};
use super::play::Play;
use crate::engine::{Chance, Observer, Outcome, Seat, Stream, WIN};
use crate::games::biomes::cards::{Countdown, NO_CARD, Piece, Trigger};
use crate::games::biomes::state::{BOTH_SIDES, Event, Marks, Numbers, Phase, Row, Spot, What};
use crate::games::bits::Bits;

impl<C: Chance, L: Observer<Event>> Play<'_, C, L> {
    pub fn set_up(&mut self) {
        for side in 0..2 {
            let top = u16::from(self.rules.start_hand);
            for dealt in 0..top + side as u16 * u16::from(self.rules.second_player_cards) {
                let Some(slot) = self.next_card(side) else { break };
                self.state.piles[side].take_into_hand(self.decks[side], slot);
                self.tell(side, slot, What::Dealt { top: dealt < top });
            }
        }
        self.start_turn();
        self.advance();
    }

    /// Plays on until someone must decide, or the game is over.
    #[inline(always)]
    pub fn advance(&mut self) {
        if !self.state.waiting.is_empty() || self.state.flow.phase != Phase::Act {
            self.go_on();
        }
    }

    fn go_on(&mut self) {
        while self.state.flow.outcome.is_none() {
            if !self.state.waiting.is_empty() {
                if self.resolve_next(None) {
                    return;
                }
            } else if self.state.flow.phase == Phase::Act {
                return;
            } else {
                self.depth = 0;
                self.next_phase();
            }
        }
    }

    /// Goes through the steps between two turns, and breaks off when one of them sets text off.
    fn next_phase(&mut self) {
        let is_interrupted = |play: &Self| !play.state.waiting.is_empty() || play.state.flow.outcome.is_some();
        if self.state.flow.phase == Phase::Lapse {
            self.state.flow.phase = Phase::Starve;
            self.lapse();
        }
        if self.state.flow.phase == Phase::Starve && !is_interrupted(self) {
            self.state.flow.phase = Phase::Judge;
            self.starve();
        }
        if self.state.flow.phase == Phase::Judge && !is_interrupted(self) {
            // Text that a starved alien set off may have left more to lapse.
            self.lapse();
            if !is_interrupted(self) {
                self.judge();
            }
        }
        if self.state.flow.phase == Phase::Draw && !is_interrupted(self) {
            self.state.flow.phase = Phase::Act;
            if self.state.flow.turn > self.rules.turns_without_draw {
                self.draw(self.state.active(), self.rules.draws_per_turn.into());
                self.finish_step(0);
            }
        }
    }

    #[inline(always)]
    fn start_turn(&mut self) {
        let flow = &mut self.state.flow;
        (flow.turn, flow.actions, flow.phase) = (flow.turn + 1, 0, Phase::Draw);
        let (active, turn) = (self.state.active(), self.state.flow.turn);
        let marks = &mut self.side(active).marks;
        *marks = Marks { stunned: marks.stunned_next_turn, ..Marks::default() };
        let [first, second] = self.standings();
        self.tell(
            active,
            NO_CARD,
            What::TurnStarted { turn, behind: u8::from(first < second) | u8::from(second < first) << 1 },
        );
        self.announce_to_both(active, Trigger::YourTurnStarts, Trigger::EnemyTurnStarts);
    }

    /// Twice the average of energy and material, by side.
    #[inline]
    fn standings(&self) -> [i32; 2] {
        [0, 1].map(|side| self.state.sides[side].energy + self.state.sides[side].material)
    }

    #[inline]
    fn lapse(&mut self) {
        if std::mem::take(&mut self.state.flow.has_temporary) {
            self.state.sides.iter_mut().for_each(|side| side.stack_damage = Row::default());
            if self.state.flow.with_bonuses != 0 && self.state.sides.iter().any(|side| side.boost.any()) {
                self.state.sides.iter_mut().for_each(|side| side.boost = Numbers::default());
                self.state.flow.stale = BOTH_SIDES;
                self.finish_step(0);
            }
        }
    }

    #[inline]
    fn starve(&mut self) {
        let active = self.state.active();
        let hungry = [0, 1].map(|index| {
            let side = &self.state.sides[index];
            if self.rules.starve_on_own_turn_only && index != active {
                0
            } else {
                side.consumption.above(side.now.resources.lanes())
            }
        });
        if hungry == [0, 0] {
            return;
        }
        for (index, hungry) in hungry.into_iter().enumerate() {
            for place in hungry.ones() {
                let side = self.side(index);
                let shortfall = side.consumption[place] - side.now.resources[place];
                side.damage.add(place, shortfall);
                self.tell_at(Piece::Alien, Spot::new(index, place), What::Starved(shortfall));
            }
        }
        self.reap();
        self.finish_step(0);
    }

    #[inline]
    fn judge(&mut self) {
        let [first, second] = [0, 1].map(|side| self.state.sides[side].material);
        let is_counting = self.state.flow.countdown_started
            && (self.rules.countdown == Countdown::Latched || first.max(second) >= self.rules.material_goal);
        if is_counting {
            let roll = self.chance.below(Stream::DICE, self.rules.countdown_die) + 1;
            self.tell(self.state.active(), NO_CARD, What::CountdownRolled(roll as u16));
            if roll == 1 {
                return self.decide(MATERIAL, first, second);
            }
        }
        if self.state.piles[0].deck | self.state.piles[1].deck == 0 {
            let [first, second] = self.standings();
            self.decide(DECK_OUT, first, second);
        } else if self.state.flow.turn >= self.rules.max_turns {
            self.state.flow.outcome = Some(Outcome::UNFINISHED);
        } else {
            self.start_turn();
        }
    }

    /// Ends the game in favour of the side with the higher figure.
    #[cold]
    pub fn decide(&mut self, ending: u8, first: i32, second: i32) {
        let outcome = match first.cmp(&second) {
            order if self.rules.cooperative => {
                let shared = if order == Ordering::Equal && ending != ENERGY { WIN as i16 } else { 0 };
                Outcome::with_payoffs(ending, &[shared; 2])
            }
            Ordering::Equal => Outcome::draw(ending, [0, 1].map(Seat::new)),
            order => Outcome::win(ending, Seat::new(usize::from(order == Ordering::Less))),
        };
        self.state.flow.outcome.get_or_insert(outcome);
    }
}
