//! What an effect does to the things that it affects.

use super::cards::{BOTH, GRAVE, HAND};
use super::queries::clamped;
use super::world::{ALWAYS, Mark, Note, Rule, World};
use crate::games::biomes::cards::*;
use crate::games::biomes::state::{Context, Location, Object, What};

pub static KEPT: Things = Things::The(Role::Kept.of(Kind::Anything));

impl<'a> World<'a> {
    pub fn turns_of(&self, duration: Duration, context: &Context) -> [u16; 2] {
        let next = |who| self.turn + if self.sides(who, context) == [self.active()] { 2 } else { 1 };
        match duration {
            Duration::Always => ALWAYS,
            Duration::ThisTurn => [0, self.turn],
            Duration::During(who) => [next(who); 2],
            Duration::Until(who) => [0, next(who) - 1],
            Duration::Through(who) => [0, next(who)],
            Duration::Rounds(rounds) => [0, self.turn + 2 * u16::from(rounds) - 1],
        }
    }

    fn with_whole_stacks(&self, things: &Things, mut pieces: Vec<Object>) -> Vec<Object> {
        for top in
            pieces.clone().into_iter().filter(|&top| things.kind() == Kind::Stack && self.active_piece(top).is_some())
        {
            let buried: Vec<Object> =
                self.biomes(top.spot).into_iter().filter(|biome| !pieces.contains(biome)).collect();
            pieces.extend(buried);
        }
        pieces
    }

    fn destroy_by_text(&mut self, mut pieces: Vec<Object>, source: Option<Object>) -> i16 {
        pieces.retain(|&piece| {
            piece.at == Location::Table && !(source.is_some() && self.has(piece, Power::Indestructible))
        });
        let (first_task, mut active) = (self.waiting.len(), Vec::new());
        for &piece in &pieces {
            self.blows.push([piece, source.unwrap_or(Object::NONE)]);
            if self.active_piece(piece).is_some() {
                active.push(piece);
            } else {
                self.announce_death(piece, Piece::Biome);
                self.tell(piece, What::Destroyed);
                self.leave_table(piece, GRAVE, first_task);
            }
        }
        let [aliens, biomes] = [Piece::Alien, Piece::Biome]
            .map(|piece| self.pieces(piece).into_iter().filter(|it| active.contains(it)).collect::<Vec<_>>());
        self.destroy(&biomes, &aliens);
        pieces.len() as i16
    }

    pub fn move_all(&mut self, things: &Things, to: Destination, context: &Context) -> i16 {
        let mut cards = self.present(things, context);
        cards.retain(|card| card.is_card() && !matches!((card.at, to), (Location::Pile(from), Destination::Pile(pile)) if from == pile && pile != Pile::Deck));
        if to == Destination::Top {
            cards.reverse();
        }
        let (pieces, others): (Vec<Object>, Vec<Object>) = cards.iter().partition(|card| card.at == Location::Table);
        if to == GRAVE {
            self.destroy_by_text(pieces, None);
        } else if !pieces.is_empty() {
            let (pieces, first_task) = (self.with_whole_stacks(things, pieces), self.waiting.len());
            pieces.iter().for_each(|&piece| self.announce_leaving(piece));
            for piece in pieces {
                self.tell(piece, if to == HAND { What::Returned } else { What::Moved(to) });
                let moved = self.leave_table(piece, to, first_task);
                self.keep_track(piece, moved);
            }
            self.kill_homeless();
            self.settle();
        }
        others.into_iter().for_each(|card| _ = self.move_card(card, to, 0));
        cards.len() as i16
    }

    /// Returns how much it did.
    pub fn affect(&mut self, things: &Things, change: &'a Change, context: &Context) -> i16 {
        let objects = self.present(things, context);
        let amount = match change {
            Change::Destroy | Change::Sacrifice => {
                return self.destroy_by_text(
                    self.with_whole_stacks(things, objects),
                    Some(context.this).filter(|_| *change == Change::Destroy),
                );
            }
            Change::Damage(amount, _)
            | Change::Heal(amount)
            | Change::AddCounters(_, amount)
            | Change::RemoveCounters(_, amount) => amount,
            Change::Gain(amount)
            | Change::Lose(amount)
            | Change::Pay(amount)
            | Change::Grant(Grant::Bonus(_, amount) | Grant::Set(_, amount), _) => amount,
            _ => &Amount::ONE,
        };
        let amounts: Vec<i16> = objects.iter().map(|&object| self.amount(amount, &context.about(object))).collect();
        let mut result = 0_i16;
        for (&object, amount) in objects.iter().zip(amounts) {
            if amount > 0
                || matches!(change, Change::Grant(Grant::Set(..), _))
                || (amount < 0 && matches!(change, Change::Grant(..)))
            {
                result =
                    result.saturating_add(self.change(object, change, amount, &context.about(object)).unwrap_or(0));
            }
        }
        if matches!(change, Change::Damage(..)) {
            self.clear_casualties(&objects);
        }
        result
    }

    fn change(&mut self, object: Object, change: &'a Change, amount: i16, context: &Context) -> Option<i16> {
        let (piece, side, is_player) = (self.active_piece(object), object.side(), object.at == Location::Player);
        let holds_marks = matches!(object.at, Location::Table | Location::Pile(Pile::Hand));
        match change {
            Change::Damage(_, source) if is_player || piece.is_some() => {
                let source = source.map_or(Some(context.this), |one| self.referents(one, context).first().copied())?;
                return Some(self.deal(source, object, amount, 0, Manner::Text));
            }
            Change::Heal(_) if piece.is_some() && !self.has(object, Power::CantBeHealed) => {
                let stack = self.stack_mut(object.spot);
                let damage = if piece == Some(Piece::Alien) { &mut stack.alien.damage } else { &mut stack.dents };
                let healed = amount.min(*damage);
                *damage -= healed;
                self.tell(object, What::Healed(healed));
                if healed > 0 {
                    self.happen_so(Happening::Healed, object, Object::NONE, healed, None);
                }
                return Some(healed);
            }
            Change::Gain(_) if is_player => return Some(self.gain(side, amount)),
            Change::Lose(_) | Change::Pay(_)
                if is_player && (matches!(change, Change::Lose(_)) || self.players[side].energy > amount.into()) =>
            {
                self.change_energy(side, -i32::from(amount));
                return Some(amount);
            }
            Change::Grant(grant, duration) if holds_marks || is_player => {
                return self.grant(object, grant, *duration, amount, context);
            }
            Change::SwapStats(duration) if piece == Some(Piece::Alien) => {
                let [attack, health] =
                    [Stat::Attack, Stat::Health].map(|stat| clamped(self.measure(object, &Measure::Stat(stat))));
                self.set(object, Stat::Attack, health, self.turns_of(*duration, context));
                self.set(object, Stat::Health, attack, self.turns_of(*duration, context));
            }
            Change::AddCounters(kind, _) if holds_marks => {
                return Some(self.change_counters(object, kind.id(), amount));
            }
            Change::RemoveCounters(kind, _) if holds_marks => {
                let mut held: Vec<CounterId> = self
                    .notes_on(object)
                    .iter()
                    .filter_map(|note| if let Note::Counters(id, _) = note { Some(*id) } else { None })
                    .collect();
                held.retain(|&id| kind.as_ref().is_none_or(|kind| kind.id() == id));
                held.sort();
                return Some(
                    held.into_iter()
                        .fold(0, |removed, id| removed + self.change_counters(object, id, removed - amount)),
                );
            }
            Change::Reset if object.at == Location::Table => {
                self.marks.retain(|mark| {
                    !(mark.on == object && matches!(mark.note, Note::Bonus(..) | Note::Base(..) | Note::Counters(..)))
                });
                [Stat::Resources, Stat::Attack, Stat::Health]
                    .into_iter()
                    .for_each(|stat| self.boost(object, stat).into_iter().for_each(|boost| *boost = 0));
                self.tell(object, What::Reset);
            }
            Change::Attach
                if object.at == Location::Table && self.event.is_some() && context.this.at == Location::Resolving =>
            {
                self.event = None;
                self.marks.push(Mark { on: object, turns: ALWAYS, note: Note::Attached(context.this) });
                self.tell(context.this, What::Attached { to: self.name(object), is_own: side == context.you() });
            }
            Change::Reveal if matches!(object.at, Location::Pile(Pile::Hand | Pile::Deck)) => {
                self.players[side]
                    .revealed
                    .extend(Some(object.slot).filter(|_| object.at == Location::Pile(Pile::Hand)));
                self.show(object, BOTH);
                self.tell(object, What::Seen { by_both: true });
            }
            Change::Shuffle if is_player => {
                self.shuffle(side);
                self.tell(object, What::Shuffled);
            }
            Change::Win if is_player => self.end(0, [1 - side as i32, side as i32]),
            _ => return None,
        }
        Some(1)
    }

    fn change_counters(&mut self, card: Object, kind: CounterId, change: i16) -> i16 {
        let before = self
            .notes_on(card)
            .iter()
            .find_map(|note| if let Note::Counters(id, count) = note { (*id == kind).then_some(*count) } else { None })
            .unwrap_or(0);
        let after = before.saturating_add(change).max(0);
        self.marks.retain(|mark| !(mark.on.is_still(card) && matches!(mark.note, Note::Counters(id, _) if id == kind)));
        self.marks.extend((after > 0).then_some(Mark { on: card, turns: ALWAYS, note: Note::Counters(kind, after) }));
        if after != before {
            self.tell(card, What::Counters(kind, after - before));
        }
        (after - before).abs()
    }

    /// What it has until the end of the turn, if it is an active piece with such a number.
    fn boost(&mut self, card: Object, stat: Stat) -> Option<&mut i16> {
        match (self.active_piece(card)?, stat) {
            (Piece::Biome, Stat::Resources) => Some(&mut self.stack_mut(card.spot).resource_boost),
            (Piece::Alien, Stat::Attack) => Some(&mut self.stack_mut(card.spot).alien.attack_boost),
            (Piece::Alien, Stat::Health) => Some(&mut self.stack_mut(card.spot).alien.health_boost),
            _ => None,
        }
    }

    fn set(&mut self, card: Object, stat: Stat, value: i16, turns: [u16; 2]) {
        self.boost(card, stat).into_iter().for_each(|boost| *boost = 0);
        if stat == Stat::Health && self.active_piece(card) == Some(Piece::Alien) {
            self.stack_mut(card.spot).alien.damage = 0;
        }
        if turns == ALWAYS {
            self.marks.retain(|mark| {
                !(mark.on.is_still(card)
                    && matches!(mark.note, Note::Bonus(same, _) | Note::Base(same, _) if same == stat))
            });
        }
        self.marks.push(Mark { on: card, turns, note: Note::Base(stat, value) });
        self.tell(card, What::Set(stat, value));
    }

    fn grant(
        &mut self,
        object: Object,
        grant: &'a Grant,
        duration: Duration,
        amount: i16,
        context: &Context,
    ) -> Option<i16> {
        let (turns, is_short) =
            (self.turns_of(duration, context), has_own_row(grant, duration) && self.active_piece(object).is_some());
        match *grant {
            Grant::Bonus(stat, _) if is_short => {
                let boost = self.boost(object, stat)?;
                *boost = boost.saturating_add(amount);
                self.tell(object, What::Boosted(stat, amount));
                return Some(amount.abs());
            }
            Grant::Power(_) if is_short => {
                self.active_piece(object).filter(|&piece| piece == Piece::Alien)?;
                let alien = &mut self.stack_mut(object.spot).alien;
                *(if duration == Duration::ThisTurn { &mut alien.is_stunned } else { &mut alien.will_be_stunned }) =
                    true;
                self.tell(object, What::Stunned);
            }
            Grant::Bonus(stat, _) if object.is_card() => {
                self.marks.push(Mark { on: object, turns, note: Note::Bonus(stat, amount) });
                self.tell(object, What::Changed(stat, amount));
                return Some(amount.abs());
            }
            Grant::Set(stat, _) if object.is_card() => self.set(object, stat, amount.max(0), turns),
            _ if has_own_row(grant, duration) || matches!(grant, Grant::Bonus(..) | Grant::Set(..)) => return None,
            _ => {
                if *grant == Grant::Power(Power::Silenced) && turns == ALWAYS {
                    self.marks.retain(|mark| {
                        !(mark.on.is_still(object) && matches!(mark.note, Note::Rule { rule: Rule::Grant { .. }, .. }))
                    });
                }
                let rule = Rule::Grant { things: &KEPT, condition: &None, grant };
                self.marks.push(Mark {
                    on: object,
                    turns,
                    note: Note::Rule {
                        rule,
                        line: self.progress.line,
                        this: context.this,
                        is_once: false,
                        absorbed: 0,
                    },
                });
                self.tell(object, What::Granted);
            }
        }
        Some(1)
    }
}
