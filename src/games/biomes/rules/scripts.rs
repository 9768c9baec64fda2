//! Runs the first waiting script, an operation at a time.

use super::endings::MAX_REPEATS;
use super::play::Play;
use super::select::Objects;
use crate::engine::{Chance, Observer};
use crate::games::biomes::cards::{Address, Code, NO_CARD, Op, PickId};
use crate::games::biomes::state::{Action, Context, Event, Object, Overflow, Pick, Progress, Task, What};

/// How running an effect went.
pub(super) enum Step {
    NeedsChoice,
    /// One of its choices is made, and there may be more.
    Again,
    /// A choice or a roll, which later effects use.
    Noted,
    /// `result` is how much it did, and `applied` whether it had anything to work on.
    Done {
        applied: bool,
        result: i16,
    },
}

impl Step {
    pub fn did(result: i16) -> Self {
        Self::Done { applied: result > 0, result }
    }
}

enum Next {
    Ask,
    Go(Address),
    End,
}

impl<C: Chance, L: Observer<Event>, const EXTRAS: bool> Play<'_, C, L, EXTRAS> {
    /// Runs the first task to its end or its next question, and returns whether it asks one. `answer` is to its last.
    #[inline(never)]
    pub fn resolve_next(&mut self, mut answer: Option<Action>) -> bool {
        let task = self.state.waiting[0];
        self.depth = task.depth;
        if task.op == Task::STRIKE {
            self.state.waiting.remove(0);
            self.forget_blows();
            self.strike(task.context.this, task.context.other);
            return false;
        }
        let progress = &mut self.state.flow.progress;
        if progress.first_op.is_none() {
            (progress.first_op, progress.first_trigger) = (Some(task.op), self.state.waiting.len() as u8);
        }
        let (mut is_new, mut address) = (answer.is_none(), task.op);
        while self.state.flow.outcome.is_none() {
            let (op, Task { context, giver, .. }) = (self.program().op(address), self.state.waiting[0]);
            if op.announces && is_new && giver.is_card() {
                self.tell(giver, What::Resolved { sentence: op.line });
            }
            match self.step(op, address, giver, &context, answer.take()) {
                Next::Ask => return true,
                Next::Go(next) => (self.state.waiting[0].op, is_new, address) = (next, next != address, next),
                Next::End => {
                    self.end_task();
                    break;
                }
            }
        }
        false
    }

    #[inline(always)]
    fn end_task(&mut self) {
        let progress = std::mem::replace(&mut self.state.flow.progress, Progress::NONE);
        self.state.picks.clear();
        if EXTRAS {
            self.extras().found = [0; 2];
        }
        self.order_triggers(progress.first_trigger.into());
        match &mut self.state.waiting[..] {
            [task, ..] if task.times > 1 => {
                (task.op, task.times) = (progress.first_op.unwrap_or(task.op), task.times - 1);
                return;
            }
            [_] => self.state.waiting.clear(),
            _ => _ = self.state.waiting.remove(0),
        }
        if self.state.flow.event != NO_CARD {
            self.bury_event();
            self.finish_step(self.state.waiting.len());
        }
    }

    #[inline(always)]
    fn step(&mut self, op: &Op, address: Address, giver: Object, context: &Context, answer: Option<Action>) -> Next {
        let next = address + 1;
        let quick = if EXTRAS { None } else { self.take_shortcut(op, address, context, answer) };
        let done = match (quick, &op.code) {
            (Some(done), _) => done,
            (None, Code::Do(effect)) => {
                self.forget_blows();
                self.run(effect, address, context, answer)
            }
            (None, code) => return self.branch(code, next, context, answer),
        };
        match done {
            Step::NeedsChoice => return Next::Ask,
            Step::Noted => return Next::Go(next),
            Step::Again => {
                self.settle();
                return Next::Go(address);
            }
            Step::Done { applied, result } => self.finish_effect(op, giver, applied, result),
        }
        // Most effects end a sentence, which then needs no step of its own.
        match self.program().op(next).code {
            Code::EndSentence { is_last } if self.state.flow.outcome.is_none() => self.end_sentence(is_last, next + 1),
            _ => Next::Go(next),
        }
    }

    #[inline(always)]
    fn end_sentence(&mut self, is_last: bool, next: Address) -> Next {
        self.check_goals();
        if is_last { Next::End } else { Next::Go(next) }
    }

    #[inline(never)]
    fn branch(&mut self, code: &Code, next: Address, context: &Context, answer: Option<Action>) -> Next {
        Next::Go(match code {
            Code::EndSentence { is_last } => return self.end_sentence(*is_last, next),
            Code::JumpUnless(condition, to) => {
                if self.scene().holds(condition, context) {
                    next
                } else {
                    *to
                }
            }
            Code::Jump(to) => *to,
            _ => return self.steer(code, next, context, answer),
        })
    }

    #[inline(always)]
    fn finish_effect(&mut self, op: &Op, giver: Object, applied: bool, result: i16) {
        let progress = &mut self.state.flow.progress;
        progress.did = result > 0;
        if !op.uses_result {
            progress.result = result;
        }
        if applied && giver.is_card() {
            self.tell(giver, What::Applied { sentence: op.line });
        }
        self.settle();
    }

    /// Offers, modes and loops.
    #[inline(never)]
    fn steer(&mut self, code: &Code, next: Address, context: &Context, answer: Option<Action>) -> Next {
        let mut progress = self.state.flow.progress;
        let to = match (code, answer) {
            (Code::Offer { .. }, Some(Action::Accept)) => next,
            (Code::Offer { who, offer, .. }, None)
                if self.scene().sides(*who, context) != 0 && self.scene().is_possible(offer, context, 0) =>
            {
                return Next::Ask;
            }
            (Code::Offer { declined, .. }, _) => {
                if answer.is_some() {
                    self.tell(Object::player(self.scene().deciding()), What::Declined);
                }
                (progress.did, progress.result) = (false, 0);
                *declined
            }
            (Code::Accepted, _) => {
                progress.did = true;
                next
            }
            (Code::Modes { modes, .. }, Some(Action::ChooseMode { mode })) => {
                progress.modes_taken |= 1 << mode;
                modes[usize::from(mode)].1
            }
            (Code::Modes { .. }, None) if self.scene().open_modes(code, context) != 0 => return Next::Ask,
            (Code::Modes { end, .. }, _) => {
                progress.modes_taken = 0;
                *end
            }
            (Code::StartRepeat(times), _) => {
                progress.repeats = self.scene().amount(times, context).min(MAX_REPEATS);
                next
            }
            (Code::StartEach(things), _) => {
                let mut items = Objects::new();
                self.scene().gather(things, context, &mut items);
                items.into_iter().for_each(|item| self.pick(Pick::LOOP, item));
                next
            }
            (Code::Next { item: None, end }, _) => {
                progress.repeats -= 1;
                if progress.repeats >= 0 { next } else { *end }
            }
            (Code::Next { item: Some(id), end }, _) => {
                let item = self.next_picked(Pick::LOOP);
                self.forget(*id);
                item.inspect(|&item| self.pick(*id, item)).map_or(*end, |_| next)
            }
            _ => unreachable!("the plain operations were dealt with"),
        };
        self.state.flow.progress = progress;
        Next::Go(to)
    }

    #[inline]
    pub(super) fn pick(&mut self, id: PickId, object: Object) {
        if self.state.has_room_to_pick() {
            self.state.picks.push(Pick { id, object })
        } else {
            self.give_up(Overflow::Memory)
        }
    }

    #[inline]
    pub(super) fn forget(&mut self, id: PickId) {
        if !self.state.picks.is_empty() {
            self.state.picks.retain(|pick| pick.id != id);
        }
    }

    /// Takes the first of these picks away.
    pub(super) fn next_picked(&mut self, id: PickId) -> Option<Object> {
        let index = self.state.picks.iter().position(|pick| pick.id == id)?;
        Some(self.state.picks.remove(index).object)
    }
}
