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

impl<C: Chance, L: Observer<Event>> Play<'_, C, L> {
    /// Runs the first task to its end or its next question, and returns whether it asks one. `answer` is to its last.
    #[inline(never)]
    pub fn resolve_next(&mut self, mut answer: Option<Action>) -> bool {
        let task = self.state.waiting[0];
        self.depth = task.depth;
        if task.op == Task::STRIKE {
            self.state.waiting.remove(0);
            self.blows.clear();
            self.strike(task.context.this, task.context.other);
            return false;
        }
        let progress = &mut self.state.flow.progress;
        if progress.first_op.is_none() {
            (progress.first_op, progress.first_trigger) = (Some(task.op), self.state.waiting.len() as u8);
        }
        let mut is_new = answer.is_none();
        while self.state.flow.outcome.is_none() {
            let Task { op: address, context, giver, .. } = self.state.waiting[0];
            let op = self.program().op(address);
            if op.announces && is_new && giver.is_card() {
                self.tell(giver, What::Resolved { sentence: op.line });
            }
            match self.step(op, address, &context, answer.take()) {
                Next::Ask => return true,
                Next::Go(next) => (self.state.waiting[0].op, is_new) = (next, next != address),
                Next::End => {
                    self.end_task();
                    break;
                }
            }
        }
        false
    }

    fn end_task(&mut self) {
        let progress = std::mem::replace(&mut self.state.flow.progress, Progress::NONE);
        self.state.picks.clear();
        self.state.extras.iter_mut().for_each(|extras| extras.found = [0; 2]);
        self.order_triggers(progress.first_trigger.into());
        let task = &mut self.state.waiting[0];
        if task.times > 1 {
            (task.op, task.times) = (progress.first_op.unwrap_or(task.op), task.times - 1);
            return;
        }
        if self.state.waiting.len() == 1 {
            self.state.waiting.clear()
        } else {
            _ = self.state.waiting.remove(0)
        }
        if self.state.flow.event != NO_CARD {
            self.bury_event();
            self.finish_step(self.state.waiting.len());
        }
    }

    #[inline(always)]
    fn step(&mut self, op: &Op, address: Address, context: &Context, answer: Option<Action>) -> Next {
        let next = address + 1;
        Next::Go(match &op.code {
            Code::Do(effect) => {
                self.blows.clear();
                match self.run(effect, address, context, answer) {
                    Step::NeedsChoice => return Next::Ask,
                    Step::Noted => next,
                    Step::Again => {
                        self.settle();
                        address
                    }
                    Step::Done { applied, result } => {
                        self.finish_effect(op, applied, result);
                        next
                    }
                }
            }
            Code::EndSentence { is_last } => {
                self.check_goals();
                if *is_last {
                    return Next::End;
                }
                next
            }
            Code::JumpUnless(condition, to) => {
                if self.scene().holds(condition, context) {
                    next
                } else {
                    *to
                }
            }
            Code::Jump(to) => *to,
            _ => return self.steer(&op.code, next, context, answer),
        })
    }

    fn finish_effect(&mut self, op: &Op, applied: bool, result: i16) {
        let (giver, progress) = (self.state.waiting[0].giver, &mut self.state.flow.progress);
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
