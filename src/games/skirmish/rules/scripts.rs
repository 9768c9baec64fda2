//! Runs the first waiting script, an effect at a time.

use super::play::Play;
use super::scene::{Scene, only};
use super::triggers::News;
use crate::engine::{Chance, Observer, Stream};
use crate::games::bits::{Bits, bit};
use crate::games::skirmish::cards::{Ability, Duration, Effect, Grant, Group, Happening, Limit, Script};
use crate::games::skirmish::cards::{INFINITY, Sentence, Start, Trait};
use crate::games::skirmish::state::{
    self, Action, Bout, Context, Doom, Event, Figures, FollowUp, Mark, NO_FIGURE, Task,
};
use crate::games::skirmish::state::{seat_of, squad_of};

impl<'a> Scene<'a> {
    pub(crate) fn script(&self, task: &Task) -> &'a Script {
        match &self.game.text(self.state, task.context.holder).abilities[usize::from(task.ability)] {
            Ability::Script(script) => script,
            _ => unreachable!("only a script makes a task"),
        }
    }

    /// The answers to the first task's question.
    pub(crate) fn each_answer(&self, visit: impl FnMut(Action)) {
        let task = &self.extras.tasks[0];
        let effects = &self.script(task).sentences[usize::from(task.sentence)].effects;
        match task.effect {
            Some(index) => self.each_choice(&effects[usize::from(index)], &task.context, visit),
            None => [Action::Accept, Action::Pass].into_iter().for_each(visit),
        }
    }

    /// Whether the sentence's condition holds, and its first effect has anything to work on.
    pub(super) fn is_possible(&self, sentence: &Sentence, context: &Context) -> bool {
        let standing = |group: &Group| self.members(group, context) & self.state.on_table != 0;
        sentence.condition.as_ref().is_none_or(|condition| self.holds(condition, context))
            && match &sentence.effects[0] {
                Effect::Clear(ground, halves) => self.nearest_piece(ground, *halves, context).is_some(),
                asking @ (Effect::Choose(_) | Effect::Shift { .. }) => self.has_choices(asking, context),
                Effect::Redeploy(group, _) => self.members(group, context) != 0,
                Effect::KnockOut(group) | Effect::Move(group) | Effect::Attack(group, _) | Effect::Push(group, _) => {
                    standing(group)
                }
                Effect::Survive => self.extras.dooms.iter().any(|doom| doom.figure == context.it),
                Effect::Count(index, change) => {
                    self.extras.tallies[context.holder.index()][usize::from(*index)] >= change.saturating_neg()
                }
                _ => true,
            }
    }
}

impl<L: Observer<Event>> Play<'_, L> {
    /// Runs the first task to its end or its next question, and returns whether it asks one. `answer` is to its last.
    pub(super) fn resolve(&mut self, mut answer: Option<Action>, chance: &mut impl Chance) -> bool {
        let mut task = self.extras().tasks[0];
        let Ability::Script(script) =
            &self.game.text(self.state, task.context.holder).abilities[usize::from(task.ability)]
        else {
            unreachable!("only a script makes a task")
        };
        let is_spent = !task.has_begun && self.scene().is_used_up(task.context.holder, task.ability, script.limit);
        while let Some(sentence) = script.sentences.get(task.sentence as usize).filter(|_| !is_spent) {
            self.extras().tasks[0] = task;
            match (task.effect.map(|index| sentence.effects.get(usize::from(index))), answer.take()) {
                (None, None) if self.scene().is_possible(sentence, &task.context) => match sentence.is_optional {
                    true => return true,
                    false => self.begin_sentence(&mut task, script.limit),
                },
                (None, Some(Action::Accept)) => self.begin_sentence(&mut task, script.limit),
                (None, _) => (task.sentence, task.context.did) = (task.sentence + 1, false),
                (Some(None), _) => (task.sentence, task.effect, task.context.did) = (task.sentence + 1, None, true),
                (Some(Some(effect)), None) if self.scene().has_choices(effect, &task.context) => return true,
                (Some(Some(effect)), answer) => {
                    match (effect, answer) {
                        (_, Some(Action::Choose { figure })) => task.context.chosen = figure,
                        (Effect::Shift { by, .. }, Some(Action::Shift { piece, direction })) => {
                            self.shift_piece(piece, direction, *by, task.context.seat())
                        }
                        _ => self.run(effect, &mut task, chance),
                    }
                    task.effect = task.effect.map(|index| index + 1);
                }
            }
        }
        self.extras().tasks.remove(0);
        false
    }

    fn begin_sentence(&mut self, task: &mut Task, limit: Limit) {
        task.effect = Some(0);
        if !std::mem::replace(&mut task.has_begun, true) {
            let (holder, extras) = (task.context.holder, self.extras());
            let uses = &mut extras.uses[holder.index()][usize::from(task.ability)];
            let is_last_of_the_game = match limit {
                Limit::PerGame(most) => std::mem::replace(uses, *uses + 1) + 1 == most,
                Limit::EveryOtherTurn => {
                    *uses = 2;
                    false
                }
                _ => limit == Limit::OncePerGame,
            };
            let used = if is_last_of_the_game { &mut extras.used_in_game } else { &mut extras.used_in_turn };
            used[holder.index()] |= bit::<u8>(task.ability);
            self.tell_of(holder, task.ability);
        }
    }

    pub(super) fn tell_of(&mut self, state::Holder { seat, card }: state::Holder, ability: u8) {
        let (_, slot) = self.game.team(self.state, seat.into()).name_and_slot(card);
        self.note(state::Happening::Resolved { seat, card, slot, ability });
    }

    fn run(&mut self, effect: &Effect, task: &mut Task, chance: &mut impl Chance) {
        let context = task.context;
        let standing = |play: &Self, group| play.scene().members(group, &context) & play.state.on_table;
        let movable = |play: &Self, group| {
            let stays = |&it: &u8| seat_of(it) != context.seat() && play.scene().has(it, Trait::Immovable);
            let figures: Figures = standing(play, group);
            figures.ones().filter(stays).fold(figures, |rest, figure| rest ^ only(figure))
        };
        let dice = Stream::dice(context.seat());
        match effect {
            // These two had nothing to choose from.
            Effect::Choose(_) => task.context.chosen = NO_FIGURE,
            Effect::Shift { .. } => {}
            Effect::KnockOut(group) => {
                standing(self, group)
                    .ones()
                    .for_each(|figure| self.doom(Doom { figure, by: context.holder, by_figure: context.this }));
            }
            Effect::Survive => {
                self.extras().dooms.retain(|doom| doom.figure != context.it);
                self.note(state::Happening::Survived { figure: context.it });
            }
            Effect::Redeploy(group, at) => self.bring_back(
                self.scene().members(group, &context) & !self.state.on_table | movable(self, group),
                at.as_ref(),
                &context,
            ),
            Effect::Pull(group) => movable(self, group).ones().for_each(|figure| self.pull(figure, context.it)),
            Effect::Clear(ground, halves) => self.clear(ground, *halves, &context),
            Effect::Drop(kind) => self.drop_terrain(*kind, &context),
            Effect::Move(group) => {
                // A squad returns as one, and its first figure stands for it.
                let is_back =
                    matches!(&self.scene().script(task).start, Start::On(it) if it.happening == Happening::Redeploys);
                let figures = standing(self, group);
                let squad = if is_back && figures & only(context.it) != 0 { squad_of(context.it) } else { 0 };
                self.follow_up(FollowUp { figures: figures | squad, range: None, needs_peace: false });
            }
            Effect::Attack(group, halves) => {
                self.follow_up(FollowUp { figures: standing(self, group), range: Some(*halves), needs_peace: false });
            }
            Effect::Push(group, halves) => movable(self, group).ones().for_each(|figure| {
                self.push(figure, if figure == context.it { context.foe } else { context.it }, *halves);
            }),
            Effect::Swap(group) => {
                movable(self, group).ones().take(1).for_each(|figure| self.swap([context.it, figure]))
            }
            Effect::Redraw { is_foes } => self.draw_for(if *is_foes { context.foe } else { context.it }, chance),
            Effect::ChangeDraw { is_foes, number, adds } => {
                let changed = |draw: i16| {
                    if !adds {
                        *number
                    } else if draw == INFINITY {
                        draw
                    } else {
                        draw + number
                    }
                };
                self.change_draw(if *is_foes { context.foe } else { context.it }, changed);
            }
            Effect::SwapDraws => {
                if let Some(Bout { figures, draws, .. }) = self.extras().bout {
                    (0..2).for_each(|side| self.change_draw(figures[side], |_| draws[1 - side]));
                }
            }
            Effect::CountEach(index, amount) => {
                self.count(context.holder, *index, self.scene().amount(amount, &context))
            }
            Effect::SkipTurn(who) => {
                let seats =
                    self.scene().named(*who, &context).ones().fold(0, |seats, figure| seats | 1 << seat_of(figure));
                self.extras().lost_turns |= seats;
            }
            Effect::Grant(group, grant, duration) => self.mark(group, grant, *duration, task),
            Effect::Count(index, change) => self.count(context.holder, *index, *change),
            Effect::Mark(group) => {
                let all = self.state.in_game.ones().filter(|&figure| self.scene().is_in(figure, group, &context));
                let figures = all.fold(0, |all, figure| all | only(figure));
                self.extras().marked[context.seat()] |= figures;
            }
            Effect::RemoveAll(index) => self.count(context.holder, *index, i16::MIN),
            Effect::Flip => {
                task.context.luck = chance.below(dice, 2) as u8;
                self.note(state::Happening::Flipped { is_heads: task.context.luck == 1 });
            }
            Effect::Roll => {
                task.context.luck = chance.below(dice, 6) as u8 + 1;
                self.note(state::Happening::Rolled { result: task.context.luck });
            }
            Effect::ExtraTurn => self.extras().extra_turns |= bit::<u8>(context.holder.seat),
            Effect::Win => self.win_by_base(bit(context.holder.seat)),
        }
    }

    fn count(&mut self, holder: state::Holder, tracker: u8, change: i16) {
        let tally = &mut self.extras().tallies[holder.index()][usize::from(tracker)];
        *tally = tally.saturating_add(change).max(0);
        let total = *tally;
        self.note(state::Happening::Counters { seat: holder.seat, card: holder.card, total });
    }

    pub(super) fn doom(&mut self, doom: Doom) {
        let is_new = self.extras().dooms.iter().all(|other| other.figure != doom.figure);
        if is_new && !self.scene().has(doom.figure, Trait::CantFall) {
            self.extras().dooms.push(doom);
            self.happen(News::of(Happening::WouldFall, doom.figure, doom.by_figure));
        }
    }

    pub(super) fn follow_up(&mut self, follow_up: FollowUp) {
        if follow_up.figures != 0 && self.extras().follow_ups.try_push(follow_up).is_err() {
            self.give_up();
        }
    }

    pub(super) fn draw_for(&mut self, figure: u8, chance: &mut impl Chance) {
        let Some(bout) = &mut self.extras().bout else { return };
        let Some(side) = bout.figures.iter().position(|&fighter| fighter == figure) else { return };
        let roll = bout.hands[side][chance.below(Stream::dice(seat_of(figure)), 3) as usize];
        bout.draws[side] = roll;
        self.note(state::Happening::Drew { figure, roll });
    }

    fn change_draw(&mut self, figure: u8, changed: impl Fn(i16) -> i16) {
        let Some(bout) = &mut self.extras().bout else { return };
        let Some(side) = bout.figures.iter().position(|&fighter| fighter == figure) else { return };
        let roll = changed(bout.draws[side]);
        bout.draws[side] = roll;
        self.note(state::Happening::DrawChanged { figure, roll });
    }

    fn mark(&mut self, group: &Group, grant: &Grant, duration: Duration, task: &Task) {
        let (figures, amount) =
            (self.scene().members(group, &task.context), self.scene().value_of(grant, &task.context));
        let source = [task.ability, task.sentence, task.effect.unwrap_or(0)];
        let is_timed = !matches!(duration, Duration::Game | Duration::UntilOut | Duration::UntilBack);
        let turn = if is_timed { self.state.turn } else { 0 };
        let (mark, marks) =
            (Mark { figures, holder: task.context.holder, source, amount, duration, turn }, &mut self.extras().marks);
        match marks.iter().position(|other| Mark { amount, ..*other } == mark) {
            Some(same) => marks[same].amount = marks[same].amount.saturating_add(amount),
            None if figures == 0 || marks.try_push(mark).is_ok() => {}
            None => self.give_up(),
        }
    }
}
