//! Walks the tree of a script.

use super::bonuses::rules_of;
use super::cards::{BOTH, GRAVE};
use super::choices::DICE;
use super::queries::clamped;
use super::world::{Job, Mark, Note, Progress, World};
use crate::engine::Chance;
use crate::games::biomes::cards::*;
use crate::games::biomes::rules::MAX_REPEATS;
use crate::games::biomes::state::{Action, Context, Location, Object, What};

impl<'a> World<'a> {
    /// Runs all the text that is waiting.
    pub fn resolve_all(&mut self) {
        while let Some(task) = self.waiting.first().cloned().filter(|_| self.outcome.is_none()) {
            let first_trigger = self.waiting.len();
            self.depth = task.depth;
            self.blows.clear();
            match task.job {
                Job::Strike => {
                    self.waiting.remove(0);
                    self.strike(task.context.this, task.context.other);
                    continue;
                }
                Job::HouseRule(effects) => self.run_sentence(&[], effects, 0),
                Job::Script { script, line, is_printed } => {
                    self.run_sentence(&script.cost, script.sentences.first().map_or(&[], |first| first), line);
                    for (index, sentence) in script.sentences.iter().enumerate().skip(1) {
                        self.run_sentence(&[], sentence, line + if is_printed { index as u8 } else { 0 });
                    }
                }
            }
            if self.outcome.is_some() {
                return;
            }
            self.progress = Progress::default();
            self.order_triggers(first_trigger);
            self.waiting.remove(0);
            if let Some(slot) = self.event.take() {
                self.stow(
                    Object { at: Location::Resolving, ..Object::in_pile(self.active(), slot, Pile::Hand) },
                    GRAVE,
                    0,
                );
                self.finish_step(self.waiting.len());
            }
        }
        self.departed.clear();
    }

    fn run_sentence(&mut self, cost: &'a [Effect], effects: &'a [Effect], line: u8) {
        (self.progress.line, self.progress.is_unsaid) = (line, true);
        self.run_all(cost);
        self.run_all(effects);
        if self.outcome.is_none() {
            self.check_goals();
        }
    }

    fn run_all(&mut self, effects: &'a [Effect]) {
        for effect in effects {
            if self.outcome.is_none() {
                self.run(effect);
            }
        }
    }

    fn run(&mut self, effect: &'a Effect) {
        let (context, giver) = (self.context(), self.waiting[0].giver);
        if let Effect::If(condition, then, otherwise) = effect {
            self.run_all(if self.holds(condition, &context) { then } else { otherwise });
            self.progress.is_unsaid = false;
            return;
        } else if std::mem::take(&mut self.progress.is_unsaid) && giver.is_card() {
            self.tell(giver, What::Resolved { sentence: self.progress.line });
        }
        self.blows.clear();
        let Some(result) = self.plain(effect, &context) else { return self.steer(effect, &context) };
        self.progress.did = result > 0;
        if !Node::Effect(effect).walk().any(|node| matches!(node, Node::Amount(Amount::Result))) {
            self.progress.result = result;
        }
        self.settle();
    }

    /// Returns how much it did, or `None` for an effect that does nothing itself.
    fn plain(&mut self, effect: &'a Effect, context: &Context) -> Option<i16> {
        Some(match effect {
            Effect::Take(choice, to) => self.choose(choice, Some(*to)),
            Effect::FromDeck { who, verb, count, id } => self.go_through_decks(*who, verb, count, *id, context),
            Effect::Affect(things, change) => self.affect(things, change, context),
            Effect::Move(things, to) => self.move_all(things, *to, context),
            Effect::Place(things, site) => self.place_all(things, site),
            Effect::Make { what, count, owner, to, id } => self.make_all(what, count, *owner, to, *id),
            Effect::Spread { amount, group, is_random } => self.spread(amount, group, *is_random),
            Effect::Swap(a, b) => {
                let mut aliens = [self.present(a, context), self.present(b, context)].concat();
                aliens.retain(|&alien| self.active_piece(alien) == Some(Piece::Alien));
                let [a, .., b] = aliens[..] else { return Some(0) };
                if a == b || a.side != b.side {
                    return Some(0);
                }
                self.exchange(a.spot, b.spot);
                self.tell(a, What::Placed { place: b.spot.place() });
                self.tell(b, What::Placed { place: a.spot.place() });
                1
            }
            Effect::Prevent(amount) | Effect::Strengthen(amount) => {
                let (amount, is_prevention) =
                    (self.amount(amount, context).max(0), matches!(effect, Effect::Prevent(_)));
                let sum = if is_prevention { &mut self.prevented } else { &mut self.added };
                *sum = sum.saturating_add(amount);
                if amount > 0 {
                    self.tell(
                        Object::player(context.you()),
                        if is_prevention { What::Prevented(amount) } else { What::Strengthened(amount) },
                    );
                }
                amount
            }
            Effect::Leave { ability, about, duration, is_once } => {
                let holders = about.as_ref().map_or(vec![Object::NONE], |things| self.present(things, context));
                for &on in &holders {
                    let (turns, line) = (self.turns_of(*duration, &context.about(on)), self.progress.line);
                    let note = |rule| Note::Rule { rule, line, this: context.this, is_once: *is_once, absorbed: 0 };
                    self.marks.extend(rules_of(ability).map(|rule| Mark { on, turns, note: note(rule) }));
                }
                holders.len() as i16
            }
            _ => return None,
        })
    }

    fn steer(&mut self, effect: &'a Effect, context: &Context) {
        let you = Object::player(context.you());
        match effect {
            Effect::Choose(choice) if self.progress.aim == Some(choice.id) => {
                let aim = self
                    .referents(Role::Picked(choice.id).of(choice.group.kind), context)
                    .pop()
                    .unwrap_or(Object::NONE);
                if self.is_present(aim) && self.candidates(choice, context).contains(&aim) {
                    self.happen(Happening::Targeted, aim, context.this);
                } else {
                    self.progress.picks.retain(|(id, _)| *id != choice.id);
                }
            }
            Effect::Choose(choice) => self.progress.did = self.choose(choice, None) > 0,
            Effect::Roll { dice, sides } => {
                self.progress.rolled =
                    clamped((0..*dice).map(|_| 1 + self.dice.below(DICE, *sides as u32) as i32).sum());
                self.tell(you, What::Rolled(self.progress.rolled));
            }
            Effect::Flip(coins) => {
                let mut flips = Vec::new();
                let count = coins.as_ref().map_or(MAX_REPEATS, |coins| self.amount(coins, context).min(MAX_REPEATS));
                while (flips.len() as i16) < count && (coins.is_some() || flips.last() != Some(&false)) {
                    flips.push(self.dice.below(DICE, 2) == 0);
                }
                self.progress.rolled = flips.iter().filter(|&&is_heads| is_heads).count() as i16;
                flips.into_iter().for_each(|is_heads| self.tell(you, What::Flipped { is_heads }));
            }
            Effect::May(who, offer, otherwise) => {
                let side = self.sides(*who, context).first().copied().filter(|_| self.is_possible(offer, context, 0));
                let answer = side.and_then(|side| self.ask(side, &[Action::Accept, Action::Decline]));
                if answer == Some(Action::Accept) {
                    self.run_all(offer);
                    self.progress.did = true;
                } else {
                    side.into_iter()
                        .filter(|_| answer.is_some())
                        .for_each(|side| self.tell(Object::player(side), What::Declined));
                    (self.progress.did, self.progress.result) = (false, 0);
                    self.run_all(otherwise);
                }
            }
            Effect::Modes { who, count, is_optional, modes } => {
                let mut taken: Vec<usize> = Vec::new();
                while taken.len() < usize::from(*count) && self.outcome.is_none() {
                    let open = (0..modes.len())
                        .filter(|mode| !taken.contains(mode) && self.is_possible(&modes[*mode], &self.context(), 0));
                    let mut legal: Vec<Action> = open.map(|mode| Action::ChooseMode { mode: mode as u8 }).collect();
                    let Some(&side) = self.sides(*who, &self.context()).first().filter(|_| !legal.is_empty()) else {
                        break;
                    };
                    legal.extend((*is_optional && !taken.is_empty()).then_some(Action::Decline));
                    let Some(Action::ChooseMode { mode }) = self.ask(side, &legal) else { break };
                    taken.push(mode.into());
                    self.run_all(&modes[usize::from(mode)]);
                }
            }
            Effect::Repeat(times, body) => {
                (0..self.amount(times, context).min(MAX_REPEATS)).for_each(|_| self.run_all(body))
            }
            Effect::ForEach(things, id, body) => {
                const TO_COME: PickId = 255;
                self.progress.picks.extend(self.present(things, context).into_iter().map(|item| (TO_COME, item)));
                loop {
                    self.progress.picks.retain(|(pick, _)| pick != id);
                    let Some(next) = self.progress.picks.iter_mut().find(|(pick, _)| *pick == TO_COME) else { break };
                    next.0 = *id;
                    self.run_all(body);
                }
            }
            _ => unreachable!("every other effect does something itself"),
        }
    }

    fn go_through_decks(&mut self, who: Who, verb: &DeckVerb, count: &Amount, id: PickId, context: &Context) -> i16 {
        let counts: Vec<_> = self
            .sides(who, context)
            .into_iter()
            .map(|side| (side, self.amount(count, &context.about(Object::player(side)))))
            .collect();
        self.progress.picks.retain(|(pick, _)| *pick != id);
        let mut cards = Vec::new();
        for (side, count) in counts {
            if *verb == DeckVerb::Draw {
                cards.extend(self.draw(side, count.into()));
                continue;
            }
            for depth in 0..count.max(0) as usize {
                let Some(card) = self.peek(side, if *verb == DeckVerb::Mill { 0 } else { depth }) else { break };
                cards.push(card);
                match verb {
                    DeckVerb::Touch => {}
                    DeckVerb::Mill => {
                        self.take_out(card);
                        self.tell(card, What::Milled);
                        *cards.last_mut().unwrap() = self.stow(card, GRAVE, 0);
                    }
                    _ => {
                        self.show(card, if *verb == DeckVerb::Look { 1 << context.you() } else { BOTH });
                        self.tell(card, What::Seen { by_both: *verb != DeckVerb::Look });
                    }
                }
                if matches!(verb, DeckVerb::RevealUntil(sought) if self.is_in(sought, card, context)) {
                    break;
                }
            }
        }
        self.progress.picks.extend(cards.iter().map(|&card| (id, card)));
        cards.len() as i16
    }
}
