//! What sets scripts off, and what they do. A `None` means that the game is over.

use super::queries::{gap, is_of};
use super::world::{FollowUp, Mark, Question, World, holder_of};
use crate::engine::{Chance, Stream};
use crate::games::skirmish::cards::*;
use crate::games::skirmish::geometry::{Disc, Point};
use crate::games::skirmish::state::{Action, Context, Happening as Told, Holder, NO_FIGURE};

impl World<'_> {
    pub fn speakers(&self, holder: Holder, script: &Script, involved: [u8; 2]) -> Vec<u8> {
        let brings_back = script.sentences.iter().flat_map(|sentence| &sentence.effects).any(|effect| {
            matches!(effect, Effect::Redeploy(group, _) | Effect::Choose(group) if [Who::This, Who::Squad].contains(&group.who))
        });
        let is_there = |this: u8| this == NO_FIGURE || brings_back || self.stands(this) || involved.contains(&this);
        self.voices(holder).into_iter().filter(|&this| is_there(this) && !self.is_silenced(this)).collect()
    }

    pub fn happen(&mut self, happening: Happening, seat: u8, figure: u8, foe: u8) {
        let hears = |world: &Self, trigger: &Trigger, holder: Holder, this: u8| {
            let context =
                Context { it: if figure == NO_FIGURE { this } else { figure }, foe, ..Context::of(holder, this) };
            let is_subject = match trigger.subject.who {
                Who::All(side) if figure == NO_FIGURE => {
                    is_of(side, seat, &context) && trigger.subject.tests.is_empty()
                }
                _ => world.is_in(figure, &trigger.subject, &context),
            };
            let is_heard = trigger.happening == happening
                && is_subject
                && trigger.foe.iter().all(|it| world.is_in(foe, it, &context));
            is_heard.then_some(context)
        };
        if happening == Happening::Redeploys {
            self.notes.marks.retain(|mark| (mark.duration, mark.holder) != (Duration::UntilBack, holder_of(figure)));
        }
        for holder in self.holders() {
            for (index, tracker) in self.text(holder).trackers.iter().enumerate() {
                let (tally, voices) = (self.tally(holder, index), self.voices(holder));
                let tally = match tracker {
                    Tracker::Deeds(_, Period::Turn) if happening == Happening::Turn(Edge::Start) => 0,
                    Tracker::Deeds(_, Period::Row)
                        if seat == holder.seat && [Happening::Loses, Happening::Ties].contains(&happening) =>
                    {
                        0
                    }
                    Tracker::Deeds(trigger, _) => {
                        tally + i16::from(voices.iter().any(|&this| hears(self, trigger, holder, this).is_some()))
                    }
                    Tracker::Turns { edge, is_in_a_row, condition }
                        if seat == holder.seat && happening == Happening::Turn(*edge) =>
                    {
                        let holds = voices.iter().any(|&this| self.holds(condition, &Context::of(holder, this)));
                        if !holds && *is_in_a_row { 0 } else { tally + i16::from(holds) }
                    }
                    _ => tally,
                };
                self.notes.tallies.insert((holder.index(), index), tally);
            }
            for (index, ability) in self.text(holder).abilities.iter().enumerate() {
                let Ability::Script(script @ Script { start: Start::On(trigger), .. }) = ability else { continue };
                let speakers = self.speakers(holder, script, [figure, foe]);
                let heard: Vec<Context> =
                    speakers.into_iter().filter_map(|this| hears(self, trigger, holder, this)).collect();
                let keen =
                    heard.iter().find(|context| script.sentences[0].condition.iter().all(|it| self.holds(it, context)));
                if let Some(&context) = keen.or(heard.first()).filter(|_| !self.is_used_up(holder, index, script.limit))
                {
                    self.notes.waiting.push_back((context, index));
                }
            }
        }
    }

    fn nearest_piece(&self, ground: &[Ground], halves: Halves, context: &Context) -> Option<usize> {
        let disc = self.table.disc(context.it);
        let meant = self
            .table
            .terrain
            .iter()
            .copied()
            .filter(|piece| ground.iter().any(|&it| self.pieces(it, context).contains(piece)));
        let near = meant.filter(|piece| piece.disc().is_within(gap(halves), disc));
        let nearest = near.min_by_key(|piece| piece.centre.distance(disc.centre) as i32)?;
        self.table.terrain.iter().position(|piece| *piece == nearest)
    }

    fn shifts(&self, effect: &Effect, context: &Context) -> Vec<Action> {
        let Effect::Shift { pieces, near, by } = effect else { return Vec::new() };
        let mut all = Vec::new();
        for (piece, found) in (0..).zip(&self.table.terrain) {
            let is_meant = pieces.iter().any(|&ground| self.pieces(ground, context).contains(found))
                && near.iter().all(|&halves| found.disc().is_within(gap(halves), self.table.disc(context.it)));
            let open = (0..8).filter(|&direction| {
                is_meant && self.game.shifted(&self.table, piece, direction, *by, context.seat()).is_some()
            });
            all.extend(open.map(|direction| Action::Shift { piece, direction }));
        }
        all
    }

    pub fn is_possible(&self, sentence: &Sentence, context: &Context) -> bool {
        use Effect::*;
        let has_an_object = match &sentence.effects[0] {
            Choose(group) | Redeploy(group, _) => !self.members(group, context).is_empty(),
            KnockOut(group) | Move(group) | Attack(group, _) | Push(group, _) => {
                !self.standing(group, context).is_empty()
            }
            Clear(ground, halves) => self.nearest_piece(ground, *halves, context).is_some(),
            Shift { .. } => !self.shifts(&sentence.effects[0], context).is_empty(),
            Survive => self.notes.dooms.iter().any(|doom| doom.0 == context.it),
            Count(index, change) => self.tally(context.holder, usize::from(*index)) + change >= 0,
            _ => true,
        };
        has_an_object && sentence.condition.iter().all(|condition| self.holds(condition, context))
    }

    pub fn tell_of(&mut self, Holder { seat, card }: Holder, ability: usize) {
        let (_, slot) = self.game.team(&self.table, seat.into()).name_and_slot(card);
        self.tell(Told::Resolved { seat, card, slot, ability: ability as u8 });
    }

    fn choose(&mut self, seat: usize, actions: impl IntoIterator<Item = Action>) -> Option<Action> {
        Some(self.ask(Question { seat, others: actions.into_iter().collect(), ..Question::default() })?.0)
    }

    fn run_script(&mut self, mut context: Context, ability: usize) -> Option<()> {
        let Ability::Script(script) = &self.text(context.holder).abilities[ability] else { unreachable!() };
        if self.is_used_up(context.holder, ability, script.limit) || !self.is_playing(context.seat()) {
            return Some(());
        }
        let mut has_begun = false;
        for sentence in &script.sentences {
            let is_taken = self.is_possible(sentence, &context)
                && (!sentence.is_optional
                    || self.choose(context.seat(), [Action::Accept, Action::Pass])? == Action::Accept);
            if is_taken && !std::mem::replace(&mut has_begun, true) {
                self.notes.used.push((context.holder, ability, script.limit, self.table.records[context.seat()].turns));
                self.tell_of(context.holder, ability);
            }
            for effect in sentence.effects.iter().filter(|_| is_taken) {
                self.run(effect, script, &mut context)?;
            }
            context.did = is_taken;
        }
        Some(())
    }

    fn run(&mut self, effect: &Effect, script: &Script, context: &mut Context) -> Option<()> {
        let (Context { holder, it, foe, .. }, dice) = (*context, Stream::dice(context.seat()));
        match effect {
            Effect::Choose(group) => {
                let choices: Vec<Action> =
                    self.members(group, context).into_iter().map(|figure| Action::Choose { figure }).collect();
                let answer = if choices.is_empty() { Action::Pass } else { self.choose(context.seat(), choices)? };
                context.chosen = if let Action::Choose { figure } = answer { figure } else { NO_FIGURE };
            }
            Effect::KnockOut(group) => {
                self.standing(group, context).into_iter().for_each(|figure| self.doom(figure, holder, context.this))
            }
            Effect::Survive => {
                self.notes.dooms.retain(|doom| doom.0 != it);
                self.tell(Told::Survived { figure: it });
            }
            Effect::Redeploy(group, at) => {
                self.bring_back(&self.movable(self.members(group, context), context), at.as_ref(), context)
            }
            Effect::Move(group) | Effect::Attack(group, _) => {
                let (mut figures, range) = (
                    self.standing(group, context),
                    if let Effect::Attack(_, halves) = effect { Some(*halves) } else { None },
                );
                if range.is_none()
                    && figures.contains(&it)
                    && matches!(&script.start, Start::On(it) if it.happening == Happening::Redeploys)
                {
                    figures.extend(self.voices(holder_of(it)));
                }
                self.notes.follow_ups.push_back(FollowUp { figures, range, needs_peace: false });
            }
            Effect::Push(group, halves) => {
                self.movable(self.standing(group, context), context)
                    .into_iter()
                    .for_each(|figure| self.geometry().push(figure, if figure == it { foe } else { it }, *halves));
            }
            Effect::Pull(group) => self
                .movable(self.standing(group, context), context)
                .into_iter()
                .for_each(|figure| self.geometry().pull(figure, it)),
            Effect::Swap(group) => self
                .movable(self.standing(group, context), context)
                .into_iter()
                .take(1)
                .for_each(|figure| self.geometry().swap([it, figure])),
            Effect::Clear(ground, halves) => {
                if let Some(index) = self.nearest_piece(ground, *halves, context) {
                    self.tell(Told::Cleared { terrain: self.table.terrain[index].kind });
                    self.table.change_terrain(|pieces| _ = pieces.remove(index));
                }
            }
            Effect::Drop(kind) => self.geometry().drop_terrain(*kind, context),
            Effect::Redraw { is_foes } => self.draw(if *is_foes { foe } else { it }),
            Effect::Grant(group, grant, duration) => {
                let (figures, amount) = (self.members(group, context), self.value_of(grant, context));
                self.notes.marks.push(Mark {
                    figures,
                    grant: grant.clone(),
                    amount,
                    duration: *duration,
                    holder,
                    turn: self.table.turn,
                });
            }
            Effect::ChangeDraw { is_foes, number, adds } => {
                let changed = |draw| match (adds, draw) {
                    (false, _) => *number,
                    (true, INFINITY) => INFINITY,
                    _ => draw + number,
                };
                self.change_draw(if *is_foes { foe } else { it }, changed);
            }
            Effect::SwapDraws => {
                let fight = self.notes.fight?;
                let [first, second] = fight.draws?;
                self.change_draw(fight.figures[0], |_| second);
                self.change_draw(fight.figures[1], |_| first);
            }
            Effect::SkipTurn(who) => {
                let figures: Vec<u8> = self.all_figures().filter(|&it| self.is_in(it, &who.group(), context)).collect();
                self.notes.lost_turns.extend(figures.into_iter().map(|figure| usize::from(figure / 9)));
            }
            Effect::Count(index, _) | Effect::CountEach(index, _) | Effect::RemoveAll(index) => {
                let before = self.tally(holder, usize::from(*index));
                let total = match effect {
                    Effect::Count(_, change) => (before + change).max(0),
                    Effect::CountEach(_, amount) => before + self.amount(amount, context),
                    _ => 0,
                };
                self.notes.tallies.insert((holder.index(), usize::from(*index)), total);
                self.tell(Told::Counters { seat: holder.seat, card: holder.card, total });
            }
            Effect::Mark(group) => {
                let figures: Vec<u8> =
                    self.all_figures().filter(|&figure| self.is_in(figure, group, context)).collect();
                self.notes.marked.extend(figures.into_iter().map(|figure| (holder.seat, figure)));
            }
            Effect::Shift { by, .. } => {
                let choices = self.shifts(effect, context);
                if !choices.is_empty()
                    && let Action::Shift { piece, direction } = self.choose(context.seat(), choices)?
                {
                    self.geometry().shift_piece(piece, direction, *by, holder.seat.into());
                }
            }
            Effect::Flip => {
                context.luck = self.dice.below(dice, 2) as u8;
                self.tell(Told::Flipped { is_heads: context.luck == 1 });
            }
            Effect::Roll => {
                context.luck = 1 + self.dice.below(dice, 6) as u8;
                self.tell(Told::Rolled { result: context.luck });
            }
            Effect::ExtraTurn => _ = self.notes.extra_turns.insert(context.seat()),
            Effect::Win => self.geometry().win_by_base(1 << holder.seat),
        }
        Some(())
    }

    fn movable(&self, mut figures: Vec<u8>, context: &Context) -> Vec<u8> {
        figures.retain(|&it| it / 9 == context.holder.seat || !self.stands(it) || !self.has(it, Trait::Immovable));
        figures
    }

    fn change_draw(&mut self, figure: u8, changed: impl Fn(i16) -> i16) {
        let Some(fight) = self.notes.fight.as_mut().filter(|fight| fight.figures.contains(&figure)) else { return };
        let draw = &mut fight.draws.get_or_insert([0; 2])[usize::from(fight.figures[1] == figure)];
        *draw = changed(*draw);
        let roll = *draw;
        self.tell(Told::DrawChanged { figure, roll });
    }

    fn place_for(&self, figure: u8, at: Option<&Place>, context: &Context) -> Option<Point> {
        let anchors: Vec<Disc> = match at {
            None => {
                return (0..12)
                    .find_map(|site| self.game.free_site(&self.table, figure, site))
                    .filter(|_| self.may_come_home(figure));
            }
            Some(Place::Terrain(ground)) => self.pieces(*ground, context).iter().map(|piece| piece.disc()).collect(),
            Some(Place::Figures(group)) => {
                self.standing(group, context).into_iter().map(|other| self.table.disc(other)).collect()
            }
            Some(_) => vec![Disc { centre: Point::CENTRE, radius: 0 }],
        };
        let place = anchors.into_iter().find_map(|anchor| self.game.around(&self.table, figure, anchor, 0).next());
        place.filter(|_| !self.has(figure, Trait::CantRedeploy))
    }

    fn bring_back(&mut self, figures: &[u8], at: Option<&Place>, context: &Context) {
        let mut cards = Vec::new();
        for &figure in figures {
            let (before, was_out) = (self.table.on_table, !self.stands(figure));
            self.table.on_table &= !(1 << figure);
            let Some(place) = self.place_for(figure, at, context) else {
                self.table.on_table = before;
                continue;
            };
            self.table.put(figure, place);
            self.geometry().forget_contacts(figure);
            self.notes.carriers.retain(|&(_, carrier)| carrier != figure);
            self.tell(Told::Deployed { figure, again: true });
            if was_out && !cards.contains(&holder_of(figure)) {
                cards.push(holder_of(figure));
                self.happen(Happening::Redeploys, figure / 9, figure, NO_FIGURE);
            }
        }
    }

    pub fn draw(&mut self, figure: u8) {
        let Some(fight) = self.notes.fight.as_mut().filter(|fight| fight.figures.contains(&figure)) else { return };
        let side = usize::from(fight.figures[1] == figure);
        let roll = fight.hands[side][self.dice.below(Stream::dice(usize::from(figure / 9)), 3) as usize];
        fight.draws.get_or_insert([0; 2])[side] = roll;
        self.tell(Told::Drew { figure, roll });
    }

    pub fn doom(&mut self, figure: u8, by: Holder, by_figure: u8) {
        if !self.has(figure, Trait::CantFall) && !self.notes.dooms.iter().any(|doom| doom.0 == figure) {
            self.notes.dooms.push((figure, by, by_figure));
            self.happen(Happening::WouldFall, figure / 9, figure, by_figure);
        }
    }

    /// Runs all waiting text, and carries out the knock-outs that it has not prevented.
    pub fn resolve(&mut self) -> Option<()> {
        loop {
            self.notes.steps += 1;
            (self.table.outcome.is_none() && self.notes.steps < 100_000).then_some(())?;
            if let Some((context, ability)) = self.notes.waiting.pop_front() {
                self.run_script(context, ability)?;
                continue;
            } else if self.notes.dooms.is_empty() {
                return Some(());
            }
            let dooms = std::mem::take(&mut self.notes.dooms);
            for &(figure, by, by_figure) in &dooms {
                self.tell(Told::Fell { figure, slot: self.game.card(&self.table, figure).slot });
                self.notes.victors.retain(|&victor| victor != figure);
                if by.seat != figure / 9 {
                    self.notes.victims.push((by.seat, figure));
                    self.tell(Told::Struck {
                        seat: by.seat,
                        slot: self.game.team(&self.table, by.seat.into()).name_and_slot(by.card).1,
                    });
                }
                self.happen(Happening::Falls, figure / 9, figure, by_figure);
                self.happen(Happening::KnocksOut, by.seat, by_figure, figure);
            }
            for (figure, ..) in dooms {
                self.table.on_table &= !(1 << figure);
                self.notes
                    .marks
                    .iter_mut()
                    .filter(|mark| mark.duration != Duration::Game)
                    .for_each(|mark| mark.figures.retain(|&it| it != figure));
            }
        }
    }

    pub fn ask(&mut self, mut question: Question) -> Option<super::world::Answer> {
        question.fighters =
            self.all_figures().filter(|&figure| self.stands(figure)).map(|figure| self.fighter(figure)).collect();
        (self.decide)(question, &self.events)
    }
}
