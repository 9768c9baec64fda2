//! Tells text what has happened: it sets scripts off, and keeps the counts that trackers ask for.

use super::play::Play;
use super::scene::{Scene, is_meant, is_of, only};
use crate::engine::{Observer, Outcome};
use crate::games::bits::{Bits, bit};
use crate::games::skirmish::cards::{
    Ability, BASE_CARD, Duration, Edge, Effect, Happening, Limit, Period, Script, Start, Topic,
};
use crate::games::skirmish::cards::{Ground, Tracker, Trigger, Who};
use crate::games::skirmish::state::{self, Context, Extras, Holder, NO_FIGURE, Task, seat_of};

/// A base, or a turn, has a seat and no figure.
#[derive(Clone, Copy)]
pub(super) struct News {
    pub happening: Happening,
    pub seat: usize,
    pub figure: u8,
    pub foe: u8,
}

impl News {
    pub fn of(happening: Happening, figure: u8, foe: u8) -> Self {
        Self { happening, seat: seat_of(figure), figure, foe }
    }
}

/// A card whose figures are all out is silent, unless its text is there to bring them back.
fn works_from_off_the_table(script: &Script) -> bool {
    let mut effects = script.sentences.iter().flat_map(|sentence| &sentence.effects);
    effects.any(|effect| matches!(effect, Effect::Redeploy(group, _) | Effect::Choose(group) if matches!(group.who, Who::This | Who::Squad)))
}

impl Scene<'_> {
    pub(super) fn is_used_up(&self, holder: Holder, ability: u8, limit: Limit) -> bool {
        let used = match limit {
            Limit::None => 0,
            Limit::OncePerTurn => self.extras.used_in_turn[holder.index()],
            Limit::OncePerGame | Limit::PerGame(_) => self.extras.used_in_game[holder.index()],
            Limit::EveryOtherTurn => return self.extras.uses[holder.index()][usize::from(ability)] > 0,
        };
        used & bit::<u8>(ability) != 0
    }

    /// Who "this" may be for a script: the card's standing figures, or any that `is_involved`.
    pub(super) fn speakers(&self, holder: Holder, script: &Script, involved: u64) -> impl Iterator<Item = u8> {
        let may_speak = if works_from_off_the_table(script) { !0 } else { self.state.on_table | involved };
        let figures = (self.figures_of(holder) & may_speak).ones().filter(|&figure| !self.is_silenced(figure));
        figures.chain((holder.card == BASE_CARD).then_some(NO_FIGURE))
    }

    fn hears(&self, trigger: &Trigger, news: News, holder: Holder, this: u8) -> Option<Context> {
        let it = if news.figure == NO_FIGURE { this } else { news.figure };
        let context = Context { it, foe: news.foe, ..Context::of(holder, this) };
        let is_the_subject = match (news.figure, trigger.subject.who) {
            (NO_FIGURE, Who::All(side)) => trigger.subject.tests.is_empty() && is_of(side, news.seat, &context),
            _ => self.is_in(news.figure, &trigger.subject, &context),
        };
        (is_the_subject && trigger.foe.as_ref().is_none_or(|foe| self.is_in(news.foe, foe, &context)))
            .then_some(context)
    }

    /// A card's script runs once for one piece of news, for the first of its figures that it would run for.
    fn task_for(&self, holder: Holder, ability: u8, script: &Script, news: News) -> Option<Task> {
        let Start::On(trigger) = &script.start else { return None };
        (trigger.happening == news.happening && !self.is_used_up(holder, ability, script.limit)).then_some(())?;
        let speakers = self.speakers(holder, script, only(news.figure) | only(news.foe));
        let heard = speakers.filter_map(|this| self.hears(trigger, news, holder, this));
        let gate = script.sentences[0].condition.as_ref();
        let context = heard.min_by_key(|context| gate.is_some_and(|gate| !self.holds(gate, context)))?;
        Some(Task { context, ability, sentence: 0, effect: None, has_begun: false })
    }

    /// What a tally becomes on this news.
    fn counted(&self, tracker: &Tracker, tally: i16, holder: Holder, news: News) -> i16 {
        let is_own = news.seat == usize::from(holder.seat);
        let mut speakers = self.figures_of(holder).ones().chain((holder.card == BASE_CARD).then_some(NO_FIGURE));
        match (tracker, news.happening) {
            (Tracker::Deeds(_, Period::Turn), Happening::Turn(Edge::Start)) => 0,
            (Tracker::Deeds(_, Period::Row), Happening::Loses | Happening::Ties) if is_own => 0,
            (Tracker::Deeds(trigger, _), happening) if trigger.happening == happening => {
                tally.saturating_add(speakers.any(|this| self.hears(trigger, news, holder, this).is_some()).into())
            }
            (Tracker::Turns { edge, is_in_a_row, condition }, Happening::Turn(now)) if is_own && *edge == now => {
                match speakers.any(|this| self.holds(condition, &Context::of(holder, this))) {
                    true => tally.saturating_add(1),
                    false if *is_in_a_row => 0,
                    false => tally,
                }
            }
            _ => tally,
        }
    }
}

impl<L: Observer<state::Event>> Play<'_, L> {
    pub(super) fn scene(&self) -> Scene<'_> {
        self.game.scene(self.state).expect("only a game with text asks")
    }

    pub(super) fn extras(&mut self) -> &mut Extras {
        self.state.extras.as_mut().expect("only a game with text asks")
    }

    #[cold]
    pub(super) fn give_up(&mut self) {
        if self.state.outcome.is_none() {
            self.note(state::Happening::GaveUp);
            self.state.outcome = Some(Outcome::UNFINISHED);
        }
    }

    pub(super) fn happen(&mut self, news: News) {
        if news.happening == Happening::Redeploys {
            let card = self.scene().holder_of(news.figure);
            self.extras().marks.retain(|mark| mark.duration != Duration::UntilBack || mark.holder != card);
        }
        for holder in self.scene().holders(Topic::News(news.happening)) {
            let text = self.game.text(self.state, holder);
            for (index, tracker) in text.trackers.iter().enumerate() {
                let tally = self.extras().tallies[holder.index()][index];
                self.extras().tallies[holder.index()][index] = self.scene().counted(tracker, tally, holder, news);
            }
            for (index, ability) in (0..).zip(&text.abilities) {
                if let Ability::Script(script) = ability
                    && let Some(task) = self.scene().task_for(holder, index, script, news)
                    && self.extras().tasks.try_push(task).is_err()
                {
                    self.give_up();
                }
            }
        }
    }

    /// Returns how many of the pieces have been visited by now.
    fn note_visits(&mut self, ground: Ground, context: &Context) -> i16 {
        let (own, seat, mut count) = (self.state.own(context.seat()), bit::<u8>(context.holder.seat), 0);
        for index in 0..self.state.terrain.len() {
            let piece = self.state.terrain[index];
            if is_meant(ground, &piece, context) {
                let is_touched = self.state.those(own, |disc| disc.touches(piece.disc())) != 0;
                self.state.terrain[index].visitors |= if is_touched { seat } else { 0 };
                count += i16::from(self.state.terrain[index].visitors & seat != 0);
            }
        }
        count
    }

    /// Notes visits and who has reached the far end of a trip, and counts those who are back.
    pub(super) fn follow_trips(&mut self) {
        for holder in self.scene().holders(Topic::Journeys).filter(|holder| holder.card == BASE_CARD) {
            let context = Context::of(holder, NO_FIGURE);
            for (index, tracker) in self.game.text(self.state, holder).trackers.iter().enumerate() {
                if let Tracker::Visits(ground) = tracker {
                    self.extras().tallies[holder.index()][index] = self.note_visits(*ground, &context);
                }
                let Tracker::Trips(ends) = tracker else { continue };
                let [there, back] = ends.each_ref().map(|(place, halves)| {
                    let figures = self.state.own(context.seat()).ones();
                    figures
                        .filter(|&it| self.scene().is_near(it, place, *halves, &context))
                        .fold(0, |all, it| all | only(it))
                });
                let (standing, extras) = (self.state.on_table, self.extras());
                let (arrived, tally) = (extras.carriers[index] & back, &mut extras.tallies[holder.index()][index]);
                *tally = tally.saturating_add(arrived.count_ones() as i16);
                extras.carriers[index] = (extras.carriers[index] | there) & standing & !back;
            }
        }
    }
}
