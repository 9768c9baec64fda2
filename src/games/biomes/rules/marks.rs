//! Leaves marks on cards and players, and keeps references to a card true as it moves.

use super::amounts::clamped;
use super::in_force::InForce;
use super::play::Play;
use super::select::Scene;
use crate::engine::{Chance, Observer};
use crate::games::biomes::cards::{Address, Aura, Body, CounterId, Destination, Duration, Grant, Limit, Measure, Pile};
use crate::games::biomes::cards::{Power, Stat, Who};
use crate::games::biomes::state::{Context, Event, Location, Mark, Note, Object, Overflow, Powers, Spot, What};
use crate::games::bits::bit;

impl Scene<'_> {
    /// The first and the last turn of something that starts now.
    pub(super) fn turns_of(&self, duration: Duration, context: &Context) -> [u16; 2] {
        let now = self.state.flow.turn;
        let next = |who: Who| now + 1 + u16::from(self.sides(who, context) == 1 << self.state.active());
        match duration {
            Duration::Always => Mark::ALWAYS,
            Duration::ThisTurn => [0, now],
            Duration::During(who) => [next(who); 2],
            Duration::Until(who) => [0, next(who) - 1],
            Duration::Through(who) => [0, next(who)],
            Duration::Rounds(rounds) => [0, now + 2 * u16::from(rounds) - 1],
        }
    }

    /// The cards in this side's hand that text has changed.
    pub fn marked_in_hand(&self, side: usize) -> u128 {
        let in_hand =
            self.state.marks().iter().filter(|mark| mark.on.at == Location::Pile(Pile::Hand) && mark.on.side() == side);
        in_hand.fold(0, |slots, mark| slots | bit::<u128>(mark.on.slot))
    }

    /// The grants that wait for the next card to be played, and that apply to one in these places.
    pub(super) fn waiting_grants(&self, places: &[Object]) -> impl Iterator<Item = (InForce, &Aura)> {
        self.marked_rules().filter(|(_, is_once)| *is_once).filter_map(|(rule, _)| {
            let Body::Aura(aura) = &self.program().rule(rule.address).body else { return None };
            Some((InForce { context: self.applies_to(aura, &rule.context, places)?, ..rule }, aura))
        })
    }
}

impl<C: Chance, L: Observer<Event>, const EXTRAS: bool> Play<'_, C, L, EXTRAS> {
    pub(super) fn mark(&mut self, on: Object, turns: [u16; 2], note: Note) {
        if self.extras().marks.try_push(Mark { on, turns, note }).is_err() {
            self.give_up(Overflow::Memory);
        }
    }

    /// It stops counting at once, and goes at the end of the turn. Other marks keep their places until then.
    pub(super) fn expire(&mut self, index: usize) {
        self.extras().marks[index].turns = [1, 0];
    }

    pub(super) fn mark_bonus(&mut self, on: Object, turns: [u16; 2], stat: Stat, amount: i16) {
        let is_about_it = |mark: &&mut Mark| {
            mark.on.is_still(on)
                && matches!(mark.note, Note::Bonus(changed, _) | Note::Base(changed, _) if changed == stat)
        };
        match self.extras().marks.iter_mut().rfind(is_about_it) {
            Some(Mark { note: Note::Bonus(_, sum), turns: same, .. }) if *same == turns => {
                *sum = sum.saturating_add(amount.into());
            }
            _ => self.mark(on, turns, Note::Bonus(stat, amount.into())),
        }
    }

    /// Adds counters, or takes them away. Returns how many that was.
    pub(super) fn change_counters(&mut self, on: Object, kind: CounterId, change: i16) -> i16 {
        let before = clamped(self.scene().counters(on, Some(kind)));
        let after = before.saturating_add(change).max(0);
        self.extras()
            .marks
            .retain(|mark| !(mark.on.is_still(on) && matches!(mark.note, Note::Counters(id, _) if id == kind)));
        if after > 0 {
            self.mark(on, Mark::ALWAYS, Note::Counters(kind, after));
        }
        if after != before {
            self.tell(on, What::Counters(kind, after - before));
        }
        (after - before).abs()
    }

    /// Counts a use of a rule that has a limit.
    #[inline]
    pub(super) fn use_up(&mut self, limit: Limit, address: Address, card: Object, amount: i16) {
        if limit == Limit::None {
            return;
        }
        let (on, used) = (card.in_memory(), self.scene().uses_of(address, card));
        let turns = if limit == Limit::Once { Mark::ALWAYS } else { [0, self.state.flow.turn] };
        let is_it = |mark: &&mut Mark| mark.on == on && mark.turns == turns && mark.note == Note::Used(address, used);
        match self.extras().marks.iter_mut().find(is_it) {
            Some(mark) => mark.note = Note::Used(address, used + amount),
            None => self.mark(on, turns, Note::Used(address, amount)),
        }
    }

    /// Uses up a piece's shield or stealth, and says whether it had one.
    pub(super) fn spend(&mut self, card: Object, power: Power) -> bool {
        let Some(piece) = self.scene().active_piece(card).filter(|_| self.scene().has_power(card, power)) else {
            return false;
        };
        self.extras().powers.0[Powers::index(piece, card.spot)] &= !power.bit();
        self.mark(card, Mark::ALWAYS, Note::Spent(power));
        self.tell(card, What::Spent(power));
        true
    }

    /// Gives a card that is being played what was promised to "the next" one, for as long as it stays.
    pub(super) fn claim_waiting_grants(&mut self, card: Object, spot: Spot) {
        loop {
            let (scene, places) = (self.scene(), [card, Object { spot, at: Location::Table, ..card }]);
            let Some((rule, aura)) = scene.waiting_grants(&places[..1 + usize::from(spot != Spot::NONE)]).next() else {
                return;
            };
            let note = match &aura.grant {
                Grant::Bonus(stat, amount) => Note::Bonus(*stat, scene.amount(amount, &rule.context).into()),
                Grant::Set(stat, amount) => Note::Base(*stat, scene.amount(amount, &rule.context)),
                // The rule after it grants the same to one card.
                _ => Note::Rule { address: rule.address + 1, this: rule.context.this, is_once: false, absorbed: 0 },
            };
            rule.mark.into_iter().for_each(|index| self.expire(index.into()));
            self.mark(card, Mark::ALWAYS, note);
        }
    }

    /// Keeps a piece's numbers and counters for the text that speaks of it after it has gone.
    pub(super) fn remember(&mut self, card: Object) {
        let (scene, past) = (self.scene(), card.in_memory());
        let stats = [Stat::Resources, Stat::Attack, Stat::Health, Stat::Consumption].map(|stat| scene.stat(card, stat));
        let damage = clamped(scene.measure(card, &Measure::Damage));
        let marks = &mut self.extras().marks;
        marks.retain(|mark| mark.on != past || matches!(mark.note, Note::Used(..)));
        for index in 0..marks.len() {
            if let Some(&Mark { on, note: note @ Note::Counters(..), .. }) = self.state.marks().get(index)
                && on == card
            {
                self.mark(past, Mark::ALWAYS, note);
            }
        }
        self.mark(past, Mark::ALWAYS, Note::LastSeen(stats, damage));
    }

    /// Once no text is waiting.
    pub(super) fn forget_the_departed(&mut self) {
        let is_memory =
            |mark: &Mark| mark.on.at == Location::Gone && matches!(mark.note, Note::LastSeen(..) | Note::Counters(..));
        self.extras().marks.retain(|mark| !is_memory(mark));
    }

    /// Drops the marks of a card that has left where it was, and buries what was attached to it.
    #[inline(never)]
    pub(super) fn drop_marks(&mut self, card: Object) {
        while let Some(index) = self.state.marks().iter().position(|mark| mark.on.is_still(card)) {
            if let Note::Attached(event) = self.extras().marks.remove(index).note {
                self.stow(event, Destination::Pile(Pile::Grave), 0);
            }
        }
    }

    /// All that refers to a card follows it: to another place, into its next form, or from the hand into play.
    #[inline(never)]
    pub(super) fn follow(&mut self, from: Object, to: Object) {
        self.state.each_reference(|object| *object = if object.is_still(from) { to } else { *object });
    }

    /// The text that moved a card can go on speaking of it.
    pub(super) fn keep_track(&mut self, from: Object, to: Object) {
        let Some(task) = self.state.waiting.first_mut() else { return };
        let named = [&mut task.context.this, &mut task.context.cause, &mut task.context.other, &mut task.context.kept];
        let picked = self.state.picks.iter_mut().map(|pick| &mut pick.object);
        named.into_iter().chain(picked).filter(|object| object.is_still(from)).for_each(|object| *object = to);
    }
}
