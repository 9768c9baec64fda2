//! Queues the text that something has set off.

use super::endings::MAX_CHAIN;
use super::in_force::{InForce, piece_of_bit};
use super::news::News;
use super::play::Play;
use super::select::Scene;
use crate::engine::{Chance, Observer};
use crate::games::biomes::cards::{
    Body, CardKind, Channel, Cue, Happening, Piece, Pile, Ref, Role, Routine, Things, Trigger,
};
use crate::games::biomes::state::{Event, Location, Note, Overflow, Side, Task};
use crate::games::bits::{Bits, bit};

/// More rules than this that one thing sets off would overflow the queue anyway.
type Heard = arrayvec::ArrayVec<InForce, 101>;

/// Where a task comes among those that were set off with it.
#[inline]
fn turn_of(task: &Task, active: usize) -> impl Ord + use<> {
    (task.context.you() != active, task.context.this.spot, task.order)
}

impl Scene<'_> {
    #[inline(never)]
    fn is_set_off(&self, rule: &InForce, news: &News) -> bool {
        let Body::Script(routine) = &self.program().rule(rule.address).body else { return false };
        let context = news.context(&rule.context);
        let hears = |trigger: &Trigger| {
            trigger.happening == news.what
                && trigger.manner.is_none_or(|manner| news.manner == Some(manner))
                && self.covers(&trigger.subject, news.subject, &context)
                && trigger.other.as_ref().is_none_or(|other| self.covers(other, news.other, &context))
        };
        routine.triggers.iter().any(hears) && self.holds_if_any(&routine.condition, &context)
    }

    /// With only basic text, the cards of the subject's side and of the other that may be waiting for it.
    #[inline(always)]
    fn listeners(&self, kind: CardKind, news: &News) -> [u32; 2] {
        use Channel::*;
        let (side, place) = (news.subject.side(), news.subject.spot.place());
        let [own, theirs] =
            [side, 1 - side].map(|side| move |channel| self.state.sides[side].listeners[channel as usize]);
        let [alien, biome] = [Piece::Alien, Piece::Biome].map(|piece| Side::card_bit(piece, place));
        match (news.what, kind) {
            (Happening::Enters, CardKind::Alien) => {
                [own(Played) & alien | own(PlayedHere) & biome | own(YouPlayAlien), 0]
            }
            (Happening::Enters, CardKind::Biome) => [own(Played) & biome | own(YouPlayBiome), 0],
            (Happening::Enters, CardKind::Event) => [own(YouPlayEvent), 0],
            (Happening::Attacks, _) => [own(Attacks) & alien, 0],
            (Happening::Attacked, CardKind::Alien) => [own(Attacked) & alien, 0],
            (Happening::Dies, CardKind::Alien) => [own(Dies) & alien | own(YourAlienDies), theirs(EnemyAlienDies)],
            (Happening::Dies, _) => [own(Dies) & biome, 0],
            (Happening::Migrates, _) => [own(Migrates) & alien | own(MigratesHere) & biome, 0],
            (Happening::TurnStarts, _) => [own(YourTurnStarts), theirs(EnemyTurnStarts)],
            (Happening::TurnEnds, _) => [own(YourTurnEnds), theirs(EnemyTurnEnds)],
            (Happening::Drawn, _) => [own(YouDraw), 0],
            (Happening::Gains, _) => [own(YouGain), 0],
            _ => [0; 2],
        }
    }

    fn heard_by_anyone(&self, news: &News, heard: &mut Heard) {
        let mut consider = |rule: InForce| {
            if self.is_set_off(&rule, news) {
                _ = heard.try_push(rule);
            }
        };
        self.each_rule(&mut consider);
        // A card that is drawn or discarded hears of that, though it is not in play.
        if matches!(news.what, Happening::Drawn | Happening::Discarded) {
            let is_about_itself =
                |trigger: &Trigger| matches!(trigger.subject, Things::The(Ref { role: Role::This, .. }));
            for address in self.data(news.subject).rules.clone() {
                if matches!(&self.program().rule(address).body, Body::Script(routine) if routine.triggers.iter().all(is_about_itself))
                {
                    consider(InForce::printed(address, news.subject));
                }
            }
        }
    }
}

impl<C: Chance, L: Observer<Event>, const EXTRAS: bool> Play<'_, C, L, EXTRAS> {
    /// Queues the text that waits for this, and says whether there was any.
    #[inline(always)]
    pub(super) fn happen(&mut self, news: News) -> bool {
        self.happen_to(self.data(news.subject).kind, news)
    }

    /// The same, where the subject's kind is known.
    #[inline(always)]
    pub(super) fn happen_to(&mut self, kind: CardKind, news: News) -> bool {
        if EXTRAS {
            return self.uses().waits_for(news.what) && self.spread_news(&news);
        }
        let listeners = self.scene().listeners(kind, &news);
        listeners != [0; 2] && self.tell_listeners(&news, listeners)
    }

    #[inline(never)]
    fn tell_listeners(&mut self, news: &News, [own, theirs]: [u32; 2]) -> bool {
        let mut is_heard = false;
        for listener in (u64::from(own) | u64::from(theirs) << 32).ones() {
            let (piece, spot) = piece_of_bit(news.subject.side() ^ usize::from(listener / 32 % 2), listener % 32);
            let card = self.state.piece(piece, spot);
            let data = self.decks[spot.side()].card(card.slot);
            for address in data.rules.clone() {
                let Body::Script(routine) = &self.program().rule(address).body else { continue };
                let is_set_off = match routine.cue {
                    Cue::Itself(what) => what == news.what && card == news.subject,
                    Cue::Owner(what) => what == news.what && card.side == news.subject.side,
                    Cue::Other => self.scene().is_set_off(&InForce::printed(address, card), news),
                };
                if is_set_off {
                    self.enqueue(&InForce::printed(address, card), data.id, routine, news);
                    is_heard = true;
                }
            }
        }
        is_heard
    }

    #[inline(never)]
    fn spread_news(&mut self, news: &News) -> bool {
        let mut heard = Heard::new();
        self.scene().heard_by_anyone(news, &mut heard);
        let mut is_heard = false;
        for rule in &heard {
            if let Body::Script(routine) = &self.program().rule(rule.address).body
                && self.scene().is_within_limit(routine.limit, rule.address, rule.context.this)
            {
                self.note_use(rule, routine);
                self.enqueue(rule, self.data(rule.context.this).id, routine, news);
                is_heard = true;
                // One card's text is enough to take the place of a death.
                if news.what == Happening::WouldDie {
                    break;
                }
            }
        }
        is_heard
    }

    /// Uses up what the rule has a limit on, and shows a card that speaks from a hand.
    fn note_use(&mut self, rule: &InForce, routine: &Routine) {
        let this = rule.context.this;
        self.use_up(routine.limit, rule.address, this, 1);
        if let Some(index) = rule.mark.map(usize::from)
            && let Note::Rule { is_once: true, .. } = self.state.marks()[index].note
        {
            self.expire(index);
        }
        if this.at == Location::Pile(Pile::Hand) {
            self.state.piles[this.side()].revealed |= bit::<u128>(this.slot);
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, rule: &InForce, id: u8, routine: &Routine, news: &News) {
        let task = Task {
            giver: rule.giver,
            order: [id, routine.rank],
            depth: self.depth + 1,
            ..Task::new(routine.first_op, if routine.recalls { news.context(&rule.context) } else { rule.context })
        };
        // Only what the current effect has set off last for this place in the order is sure to come next to this.
        let first = usize::from(self.state.flow.progress.first_trigger);
        let is_beside = |waiting: &&mut Task| turn_of(waiting, 0) == turn_of(&task, 0);
        let is_same = |waiting: &&mut Task| Task { times: 1, ..**waiting } == task && waiting.times < u8::MAX;
        if task.depth > MAX_CHAIN {
            self.give_up(Overflow::Chain);
        } else if news.what == Happening::Drawn
            && let Some(same) = self.state.waiting[first..].iter_mut().rfind(is_beside).filter(is_same)
        {
            same.times += 1;
        } else if self.state.has_room_to_wait() {
            self.state.waiting.push(task);
        } else {
            self.give_up(Overflow::Waiting);
        }
    }

    /// Triggers that were set off together go in table order, the active player's first.
    #[inline(always)]
    pub(super) fn order_triggers(&mut self, first: usize) {
        #[inline(never)]
        fn sort(tasks: &mut [Task], active: usize) {
            tasks.sort_by_key(|task| turn_of(task, active));
        }
        if self.state.waiting.exceeds(first + 1) {
            let active = self.state.active();
            sort(&mut self.state.waiting[first..], active);
        }
    }

    /// Ends an action or a step of the turn. The triggers that it set off start at `first_trigger` in the queue.
    #[inline(always)]
    pub fn finish_step(&mut self, first_trigger: usize) {
        self.settle();
        self.check_goals();
        self.order_triggers(first_trigger);
    }
}
