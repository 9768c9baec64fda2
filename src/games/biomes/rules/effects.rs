//! Queues triggered text and runs it, one operation at a time.

use super::endings::MAX_CHAIN;
use super::play::Play;
use super::select::sides;
use crate::engine::{Chance, Observer, Outcome, Seat, Stream};
use crate::games::biomes::cards::{
    Amount, Change, NO_CARD, Op, PLACES, Pick, Piece, Pile, Selector, Trigger, Verb, Who,
};
use crate::games::biomes::state::{Event, Spot, Task, What};
use crate::games::bits::{Bits, bit, nth, nth_wide, size_wide};

/// Apart from the countdown's, so that one more roll for a card leaves the countdown as it was.
const TEXT_DICE: Stream = Stream::dice(1);

/// How running one operation went.
enum Step {
    NeedsChoice,
    Done { had_effect: bool },
}

impl<C: Chance, L: Observer<Event>> Play<'_, C, L> {
    /// Queues the text of those of `cards` on this side that wait for `trigger`.
    #[inline(always)]
    pub fn announce(&mut self, side: usize, trigger: Trigger, cards: u32, other: Spot, times: u8) {
        let listeners = self.side(side).listeners[trigger as usize] & cards;
        if listeners != 0 {
            self.enqueue(side, trigger, listeners, other, times);
        }
    }

    #[inline]
    pub fn announce_to_both(&mut self, active: usize, yours: Trigger, enemy: Trigger) {
        self.announce(active, yours, u32::MAX, Spot::NONE, 1);
        self.announce(1 - active, enemy, u32::MAX, Spot::NONE, 1);
        self.order_triggers(0);
    }

    #[inline(never)]
    fn enqueue(&mut self, side: usize, trigger: Trigger, listeners: u32, other: Spot, times: u8) {
        let deck = self.decks[side % 2];
        for listener in listeners.ones() {
            let (piece, place) =
                (if listener < PLACES as u8 { Piece::Alien } else { Piece::Biome }, listener % PLACES as u8);
            let card = self.side(side).card(piece, place);
            let op = deck
                .card(card)
                .ops
                .clone()
                .find(|&op| deck.ops[usize::from(op)].trigger == trigger)
                .unwrap_or_default();
            let task = Task { depth: self.depth + 1, times, ..Task::new(op, card, Spot::new(side, place), other) };
            if task.depth > MAX_CHAIN || self.state.waiting.try_push(task).is_err() {
                self.state.flow.outcome = Some(Outcome::UNFINISHED);
            }
        }
    }

    /// Triggers that were set off together go in table order, the active player's first.
    #[inline(always)]
    fn order_triggers(&mut self, first: usize) {
        #[inline(never)]
        fn sort(tasks: &mut [Task], active: usize) {
            tasks.sort_unstable_by_key(|task| (task.here.side() != active, task.here, task.op, task.other));
        }
        if self.state.waiting.len() > first + 1 {
            let active = self.state.active();
            sort(&mut self.state.waiting[first..], active);
        }
    }

    /// Ends an action or a sentence. The triggers that it set off start at `first_trigger` in the queue.
    #[inline(always)]
    pub fn finish_step(&mut self, first_trigger: usize) {
        self.settle();
        self.check_goals();
        self.order_triggers(first_trigger);
    }

    /// Runs the first waiting task as far as the end of an operation. Returns whether it now waits for a choice.
    pub fn resolve_next(&mut self, choice: Option<u8>) -> bool {
        let mut task = self.state.waiting[0];
        self.depth = task.depth;
        if task.op == Task::STRIKE {
            self.state.drop_first_task();
            self.strike(task.here, task.other);
            return false;
        }
        let side = task.here.side();
        let op = &self.decks[side].ops[usize::from(task.op)];
        if op.before == 0 {
            self.state.flow.first_trigger = self.state.waiting.len() as u8;
        }
        let mut skipped = 0;
        if choice.is_none() && !self.passes_guard(op, &task) {
            skipped = op.left_in_sentence;
            self.skip_choices(op, &mut task);
        } else {
            match self.run(op, &mut task, choice) {
                Step::NeedsChoice => return true,
                Step::Done { had_effect: true } => self.tell(side, task.card, What::Applied { sentence: op.sentence }),
                Step::Done { had_effect: false } => {}
            }
        }
        self.settle();
        if op.left_in_sentence == skipped {
            self.check_goals();
        }
        self.order_triggers(self.state.flow.first_trigger.into());
        self.step_past(op, task, skipped);
        false
    }

    fn step_past(&mut self, op: &Op, task: Task, skipped: u8) {
        if op.after > skipped {
            self.state.waiting[0] = Task { op: task.op + 1 + u16::from(skipped), ..task };
        } else if task.times > 1 {
            self.state.waiting[0] =
                Task { op: task.op - u16::from(op.before), times: task.times - 1, chosen: Spot::NONE, ..task };
        } else {
            self.state.drop_first_task();
            let event = std::mem::replace(&mut self.state.flow.event, NO_CARD);
            if event != NO_CARD {
                self.state.piles[task.here.side()].grave |= bit::<u128>(event);
                self.settle();
                self.check_goals();
            }
        }
    }

    /// After a skipped sentence that has a target, "it" means the event's own target if that was the one, or else nothing.
    fn skip_choices(&mut self, op: &Op, task: &mut Task) {
        let deck = self.decks[task.here.side()];
        for index in task.op..=task.op + u16::from(op.left_in_sentence) {
            if let Verb::Affect(Selector { pick: Pick::Target | Pick::Random, .. }, _) =
                deck.ops[usize::from(index)].verb
            {
                task.chosen = if deck.card(task.card).aimed_op == Some(index) { task.other } else { Spot::NONE };
                self.state.flow.chosen_top = self.state.top_at(task.chosen);
            }
        }
    }

    fn passes_guard(&mut self, op: &Op, task: &Task) -> bool {
        let piece = if op.trigger == Trigger::YouPlayBiome { Piece::Biome } else { Piece::Alien };
        if op.guard.cause.is_some_and(|wanted| self.scene().card_at(piece, task.other).type_id != wanted)
            || op.guard.condition.is_some_and(|condition| !self.scene().holds(condition, task))
        {
            return false;
        }
        let starts_sentence =
            op.before == 0 || self.decks[task.here.side()].ops[usize::from(task.op) - 1].left_in_sentence == 0;
        if starts_sentence {
            self.tell(task.here.side(), task.card, What::Resolved { sentence: op.sentence });
        }
        op.guard.roll.is_none_or(|wanted| {
            let roll = self.chance.below(TEXT_DICE, 6) + 1;
            self.tell(task.here.side(), task.card, What::Rolled(roll as u8));
            wanted.holds(roll as i32)
        })
    }

    fn run(&mut self, op: &Op, task: &mut Task, choice: Option<u8>) -> Step {
        let owner = task.here.side();
        let mut for_players = |who: Who, amount: Amount, effect: fn(&mut Self, usize, i16)| {
            let amount = self.scene().amount(amount, task);
            sides(who, owner).filter(|_| amount > 0).for_each(|side| effect(self, side, amount));
            Step::Done { had_effect: amount > 0 }
        };
        match op.verb {
            Verb::Draw(who, amount) => for_players(who, amount, |play, side, count| play.draw(side, count as u16)),
            Verb::Lose(who, amount) => {
                for_players(who, amount, |play, side, amount| play.change_energy(side, -i32::from(amount)))
            }
            Verb::Gain(who, amount) => for_players(who, amount, |play, side, amount| {
                play.change_energy(side, amount.into());
                play.announce(side, Trigger::YouGain, u32::MAX, Spot::NONE, 1);
            }),
            Verb::Mill(who, amount) => for_players(who, amount, Self::mill),
            Verb::DiscardAtRandom(who, amount) => for_players(who, amount, Self::discard_at_random),
            Verb::Prevent(amount) => for_players(Who::You, amount, |play, side, amount| {
                play.state.flow.prevented = play.state.flow.prevented.saturating_add(amount);
                play.tell(side, NO_CARD, What::Prevented(amount));
            }),
            Verb::Choose(pile, cards) => match choice {
                None if self.scene().cards_in(owner, pile, cards) != 0 => Step::NeedsChoice,
                None => Step::Done { had_effect: false },
                Some(card) => {
                    self.move_chosen(owner, pile, card);
                    Step::Done { had_effect: true }
                }
            },
            Verb::Affect(selector, change) => self.affect(selector, change, task, choice),
        }
    }

    fn affect(&mut self, selector: Selector, change: Change, task: &mut Task, choice: Option<u8>) -> Step {
        let mut spots = self.scene().selected(selector, task);
        if matches!(selector.pick, Pick::Target | Pick::Random) {
            task.chosen = match choice {
                Some(target) => Spot(target),
                None if self.decks[task.here.side()].card(task.card).aimed_op == Some(task.op) => task.other,
                None if spots == 0 => Spot::NONE,
                None if selector.pick == Pick::Target => return Step::NeedsChoice,
                None => Spot(nth(spots.into(), self.chance.below(TEXT_DICE, spots.count_ones()))),
            };
            self.state.flow.chosen_top = self.state.top_at(task.chosen);
            spots &= task.chosen.mask();
        }
        let piece = selector.group.piece;
        let amount = match change {
            Change::Damage(amount) | Change::Heal(amount) | Change::Boost(_, amount) => {
                self.scene().amount(amount, task)
            }
            _ => 1,
        };
        if (change, piece) == (Change::Destroy, Piece::Alien) {
            self.kill(spots);
        } else if amount != 0 {
            spots.ones().for_each(|spot| self.change_piece(change, piece, Spot(spot), amount));
            self.reap();
        }
        Step::Done { had_effect: spots != 0 && amount != 0 }
    }

    fn change_piece(&mut self, change: Change, piece: Piece, spot: Spot, amount: i16) {
        let place = spot.place();
        let side = &mut self.state.sides[spot.side()];
        let what = match (change, piece) {
            (Change::Damage(_), Piece::Biome) => return self.hit_stack(spot, amount),
            (Change::Destroy, _) => return self.destroy_biome(spot),
            (Change::Return, _) => return self.return_to_hand(piece, spot),
            (Change::Damage(_), Piece::Alien) => {
                side.damage.add(place, amount);
                What::Damaged(amount)
            }
            (Change::Heal(_), _) => {
                let healed = amount.min(side.damage[place]);
                side.damage[place] -= healed;
                What::Healed(healed)
            }
            (Change::Stun { next_turn }, _) => {
                *(if next_turn { &mut side.marks.stunned_next_turn } else { &mut side.marks.stunned }) |=
                    bit::<u16>(place);
                What::Stunned
            }
            (Change::Boost(stat, _), _) => {
                side.boost.row(stat).add(place, amount);
                self.state.flow.has_temporary = true;
                self.state.flow.with_bonuses |= bit::<u8>(spot.side() as u8);
                self.touch(spot.side());
                What::Boosted(stat, amount)
            }
        };
        self.tell_at(piece, spot, what);
    }

    fn return_to_hand(&mut self, piece: Piece, spot: Spot) {
        let (side, deck) = (spot.side(), self.decks[spot.side()]);
        self.tell_at(piece, spot, What::Returned);
        let slots = if piece == Piece::Alien {
            self.side(side).pop_alien(deck, spot.place())
        } else {
            bit(self.lift_biome(spot))
        };
        slots.ones().for_each(|slot| self.state.piles[side].take_into_hand(deck, slot));
        self.state.piles[side].revealed |= slots;
        self.touch(side);
    }

    fn move_chosen(&mut self, side: usize, pile: Pile, card: u8) {
        if pile == Pile::Hand {
            return self.discard(side, card);
        }
        let (deck, piles) = (self.decks[side], &mut self.state.piles[side]);
        let slot = (piles.pile(pile) & deck.copies(card)).lowest();
        piles.deck &= !bit::<u128>(slot);
        piles.grave &= !bit::<u128>(slot);
        piles.revealed |= bit::<u128>(slot);
        piles.take_into_hand(deck, slot);
        self.tell(side, slot, if pile == Pile::Deck { What::Found } else { What::Returned });
    }

    fn discard(&mut self, side: usize, card: u8) {
        let slot = self.state.piles[side].take_from_hand(self.decks[side], card);
        self.state.piles[side].grave |= bit::<u128>(slot);
        self.tell(side, slot, What::Discarded);
    }

    fn discard_at_random(&mut self, side: usize, count: i16) {
        for _ in 0..self.state.piles[side].hand.count_ones().min(count as u32) {
            let hand = self.state.piles[side].hand;
            let card = nth_wide(hand, self.chance.below(TEXT_DICE, hand.count_ones()));
            self.discard(side, card);
        }
    }

    /// Takes the next card off the deck. Picking it now, at random, is the same as having shuffled.
    #[inline]
    pub fn next_card(&mut self, side: usize) -> Option<u8> {
        let deck = &mut self.state.piles[side % 2].deck;
        let slot = (*deck != 0)
            .then(|| nth_wide(*deck, self.chance.below(Stream::shuffle(Seat::new(side % 2)), size_wide(*deck))))?;
        *deck &= !bit::<u128>(slot);
        Some(slot)
    }

    #[inline]
    pub fn draw(&mut self, side: usize, count: u16) {
        let mut drawn = 0;
        while u16::from(drawn) < count
            && let Some(slot) = self.next_card(side)
        {
            self.state.piles[side % 2].take_into_hand(self.decks[side % 2], slot);
            self.tell(side, slot, What::Drawn);
            drawn += 1_u8;
        }
        if drawn > 0 {
            self.announce(side, Trigger::YouDraw, u32::MAX, Spot::NONE, drawn);
        }
    }

    fn mill(&mut self, side: usize, count: i16) {
        for _ in 0..count {
            let Some(slot) = self.next_card(side) else { return };
            self.state.piles[side].grave |= bit::<u128>(slot);
            self.tell(side, slot, What::Milled);
        }
    }
}
