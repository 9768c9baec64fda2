//! Triggers, damage, attacks and deaths.

use super::queries::clamped;
use super::world::{ALWAYS, InForce, Job, Mark, Memory, Note, Rule, Task, World};
use crate::games::biomes::cards::*;
use crate::games::biomes::rules::MAX_CHAIN;
use crate::games::biomes::state::{Context, Location, Object, Overflow, What};

const GRAVE: Destination = Destination::Pile(Pile::Grave);

impl<'a> World<'a> {
    pub fn happen(&mut self, what: Happening, subject: Object, other: Object) -> bool {
        self.happen_so(what, subject, other, 0, None)
    }

    /// Queues the text that waits for this, and says whether there was any.
    pub fn happen_so(
        &mut self,
        what: Happening,
        cause: Object,
        other: Object,
        heard: i16,
        manner: Option<Manner>,
    ) -> bool {
        let mut rules = self.in_force();
        if matches!(what, Happening::Drawn | Happening::Discarded) {
            let is_about_itself = |held: &InForce| matches!(held.rule, Rule::Script(Script { start: Start::On(triggers), .. }) if triggers.iter().all(|it| matches!(it.subject, Things::The(Ref { role: Role::This, .. }))));
            rules.extend(self.printed_rules(cause).into_iter().filter(is_about_itself));
        }
        let mut set_off = Vec::new();
        for held in rules {
            let (Rule::Script(script @ Script { start: Start::On(triggers), .. }), context) =
                (held.rule, Context { cause, other, heard, ..held.context })
            else {
                continue;
            };
            let hears = |trigger: &Trigger| {
                trigger.happening == what
                    && trigger.manner.is_none_or(|wanted| manner == Some(wanted))
                    && self.covers(&trigger.subject, cause, &context)
                    && trigger.other.iter().all(|things| self.covers(things, other, &context))
            };
            if triggers.iter().any(hears) && self.holds_if_any(&script.condition, &context) {
                set_off.push((
                    InForce { context, ..held },
                    script,
                    triggers.iter().fold(0, |bits, it| bits | it.channels()).trailing_zeros(),
                ));
            }
        }
        let mut is_heard = false;
        for (held, script, rank) in set_off {
            let this = held.context.this;
            if (is_heard && what == Happening::WouldDie) || self.is_used(script.limit, held.rule, this) {
                continue;
            }
            is_heard = true;
            self.use_up(script.limit, held.rule, this, 1);
            if let Some(mark @ Mark { note: Note::Rule { is_once: true, .. }, .. }) =
                held.mark.map(|index| &mut self.marks[index])
            {
                mark.turns = [1, 0];
            }
            if this.at == Location::Pile(Pile::Hand) {
                self.players[this.side()].revealed.insert(this.slot);
            }
            if self.depth >= MAX_CHAIN {
                self.give_up(Overflow::Chain);
            }
            let job = Job::Script { script, line: held.line, is_printed: held.is_printed };
            self.waiting.push(Task {
                job,
                context: held.context,
                giver: held.giver,
                order: [self.id(this), rank as u8],
                depth: self.depth + 1,
            });
        }
        is_heard
    }

    pub fn order_triggers(&mut self, first: usize) {
        let (active, first) = (self.active(), first.min(self.waiting.len()));
        self.waiting[first..].sort_by_key(|task| (task.context.you() != active, task.context.this.spot, task.order));
    }

    pub fn uses_of(&self, rule: Rule, card: Object) -> i16 {
        self.uses
            .iter()
            .filter(|(used, by, ..)| *used == rule.identity() && *by == card.in_memory())
            .map(|(.., count, _)| count)
            .sum()
    }

    pub fn is_used(&self, limit: Limit, rule: Rule, card: Object) -> bool {
        limit != Limit::None && self.uses_of(rule, card) > 0
    }

    pub fn use_up(&mut self, limit: Limit, rule: Rule, card: Object, count: i16) {
        if limit != Limit::None {
            self.uses.push((
                rule.identity(),
                card.in_memory(),
                count,
                if limit == Limit::Once { u16::MAX } else { self.turn },
            ));
        }
    }

    pub fn spend(&mut self, card: Object, power: Power) -> bool {
        let has_it = self.active_piece(card).is_some() && self.has(card, power);
        if has_it {
            self.powers.retain(|held| *held != (card, Keyword::Power(power)));
            self.marks.push(Mark { on: card, turns: ALWAYS, note: Note::Spent(power) });
            self.tell(card, What::Spent(power));
        }
        has_it
    }

    pub fn change_energy(&mut self, side: usize, change: i32) {
        self.players[side].energy += change;
        self.tell(Object::player(side), What::Energy { change, now: self.players[side].energy });
        if change < 0 {
            self.happen_so(Happening::Loses, Object::player(side), Object::NONE, clamped(-change), None);
        }
    }

    pub fn gain(&mut self, side: usize, amount: i16) -> i16 {
        if self.is_granted(Object::player(side), Power::CantGainEnergy) {
            return 0;
        }
        self.change_energy(side, amount.into());
        self.happen_so(Happening::Gains, Object::player(side), Object::NONE, amount, None);
        amount
    }

    /// What the modifiers of `bearer` make of damage that it deals to `other`, or takes from it.
    fn modified(&mut self, mut amount: i16, [bearer, other]: [Object; 2], is_dealt: bool, manner: Manner) -> i16 {
        let grants = if bearer == Object::NONE { Vec::new() } else { self.grants_to(&[bearer]) };
        let mut modifiers: Vec<_> = grants
            .into_iter()
            .filter_map(|(held, grant)| if let Grant::Harm(modifier) = grant { Some((held, modifier)) } else { None })
            .collect();
        modifiers.retain(|(held, it)| {
            it.is_dealt == is_dealt
                && it.manner.is_none_or(|wanted| wanted == manner)
                && it.other.iter().all(|group| self.is_in(group, other, &held.context))
        });
        modifiers.sort_by_key(|(_, it)| match it.scaling {
            Scaling::Add(_) => 0,
            Scaling::Double => 1,
            Scaling::Halve => 2,
            Scaling::AtMost(_) => 3,
            Scaling::Prevent => 4,
            Scaling::Absorb(_) => 5,
        });
        for (held, Modifier { scaling, limit, .. }) in modifiers {
            let mark = held.mark.filter(|_| *limit == Limit::Once);
            let used = match mark.map(|index| &self.marks[index].note) {
                Some(Note::Rule { absorbed, .. }) => *absorbed,
                _ => self.uses_of(held.rule, bearer),
            };
            let after = match scaling {
                _ if amount == 0 && !is_dealt => continue,
                Scaling::Absorb(most) => (amount - (most - used)).max(0),
                _ if used > 0 => continue,
                Scaling::Add(more) => amount.saturating_add(self.amount(more, &held.context)).max(0),
                Scaling::Double => amount.saturating_mul(2),
                Scaling::Halve => amount / 2,
                Scaling::AtMost(most) => amount.min(*most),
                Scaling::Prevent => 0,
            };
            let (use_made, most) = if let Scaling::Absorb(most) = scaling { (amount - after, *most) } else { (1, 1) };
            match mark.map(|index| &mut self.marks[index]) {
                Some(mark) if used + use_made >= most => mark.turns = [1, 0],
                Some(Mark { note: Note::Rule { absorbed, .. }, .. }) => *absorbed += use_made,
                _ => self.use_up(*limit, held.rule, bearer, use_made),
            }
            amount = after;
        }
        amount
    }

    /// Returns the damage that got through.
    pub fn deal(&mut self, source: Object, target: Object, amount: i16, prevented: i16, manner: Manner) -> i16 {
        let piece = self.active_piece(target);
        let [pierces, tramples, kills, drains] =
            [Power::IgnoresResistance, Power::Trample, Power::Deathtouch, Power::Lifelink]
                .map(|power| self.has(source, power));
        let mut amount = self.modified(amount, [source, target], true, manner);
        if let (Manner::Attack, Some(Piece::Alien), Some(attacker), Some(defender)) =
            (manner, piece, self.card(source), self.card(target))
        {
            let against = |affinity: Affinity, is_ignored: bool| {
                if affinity.type_id == attacker.type_id && !is_ignored { affinity.amount } else { 0 }
            };
            amount = amount
                .saturating_add(
                    against(defender.weakness, self.has(target, Power::NoWeakness))
                        - against(defender.resistance, pierces),
                )
                .max(0);
        }
        amount = (self.modified(amount, [target, source], false, manner) - prevented).max(0);
        if amount > 0 && self.spend(target, Power::Shield) {
            amount = 0;
        }
        let needed = match piece {
            Some(Piece::Alien) => {
                self.stack(target.spot).alien.health.saturating_sub(self.stack(target.spot).alien.damage)
            }
            Some(Piece::Biome) if !self.rules().excess_damage_carries => {
                self.toughness(target.spot) - self.stack(target.spot).dents
            }
            _ => amount,
        };
        if piece.is_some() {
            let stack = self.stack_mut(target.spot);
            let damage = if piece == Some(Piece::Alien) { &mut stack.alien.damage } else { &mut stack.dents };
            *damage = if piece == Some(Piece::Alien) && kills && amount > 0 {
                i16::MAX
            } else {
                damage.saturating_add(amount)
            };
            self.tell(target, if manner == Manner::Starvation { What::Starved(amount) } else { What::Damaged(amount) });
        } else {
            self.change_energy(target.side(), -i32::from(amount));
        }
        if amount > 0 {
            self.blows.push([target, source]);
            self.happen_so(Happening::Damaged, target, source, amount, Some(manner));
            if tramples && manner == Manner::Attack && amount > needed.max(0) {
                self.change_energy(target.side(), i32::from(needed.max(0) - amount));
            }
            if drains {
                self.gain(source.side(), amount);
            }
        }
        amount
    }

    pub fn attack(&mut self, attacker: Object, target: Object) {
        self.tell(attacker, What::Attacked { target: target.is_card().then(|| self.name(target)) });
        (self.added, self.prevented) = (0, 0);
        let acts = &mut self.stack_mut(attacker.spot).alien.acts;
        acts.attacks = acts.attacks.saturating_add(1);
        self.spend(attacker, Power::Stealth);
        self.work_out();
        self.happen(Happening::Declares, attacker, target);
        self.happen(Happening::Attacked, target, attacker);
        if self.waiting.is_empty() {
            return self.strike(attacker, target);
        }
        self.order_triggers(0);
        self.waiting.push(Task {
            job: Job::Strike,
            context: Context { other: target, ..Context::of(attacker) },
            giver: attacker,
            order: [0; 2],
            depth: 0,
        });
    }

    pub fn strike(&mut self, attacker: Object, target: Object) {
        let (piece, earlier) = (self.active_piece(target), self.waiting.len());
        if self.active_piece(attacker).is_none() || (target.is_card() && piece.is_none()) {
            return self.finish_step(earlier);
        }
        let (attack, answer) =
            (self.stat(attacker, Stat::Attack).saturating_add(self.added), self.stat(target, Stat::Attack));
        self.happen(Happening::Attacks, attacker, target);
        let claws = self.waiting.len() - earlier;
        self.order_triggers(earlier);
        self.waiting.rotate_right(claws);
        let dealt = self.deal(attacker, target, attack, self.prevented, Manner::Attack);
        self.waiting[..claws].iter_mut().for_each(|claw| claw.context.heard = dealt);
        if self.rules().has_counter_attacks && piece == Some(Piece::Alien) {
            self.tell(target, What::StruckBack);
            self.deal(target, attacker, answer, 0, Manner::Attack);
        }
        self.clear_casualties(&[target]);
        self.finish_step(earlier + claws);
    }

    pub fn mortally_hurt(&self) -> Vec<Object> {
        self.pieces(Piece::Alien)
            .into_iter()
            .filter(|alien| self.stack(alien.spot).alien.damage >= self.stack(alien.spot).alien.health)
            .collect()
    }

    /// Those of these that are top biomes with too much damage, in table order.
    pub fn broken(&self, among: &[Object]) -> Vec<Object> {
        let is_broken =
            |biome: &Object| among.contains(biome) && self.stack(biome.spot).dents >= self.toughness(biome.spot).max(1);
        self.pieces(Piece::Biome).into_iter().filter(is_broken).collect()
    }

    pub fn clear_casualties(&mut self, hit: &[Object]) {
        self.work_out();
        let broken = self.broken(hit);
        if !broken.is_empty() {
            self.break_stacks(&broken, &self.mortally_hurt());
        }
        self.settle();
    }

    pub fn break_stacks(&mut self, broken: &[Object], aliens: &[Object]) {
        let excess: Vec<i16> =
            broken.iter().map(|biome| self.stack(biome.spot).dents - self.toughness(biome.spot)).collect();
        self.destroy(broken, aliens);
        if self.rules().excess_damage_carries {
            let mut next = Vec::new();
            for (biome, excess) in broken.iter().zip(excess) {
                next.extend(
                    self.piece(Piece::Biome, biome.spot).inspect(|_| self.stack_mut(biome.spot).dents = excess),
                );
            }
            self.work_out();
            let broken = self.broken(&next);
            if !broken.is_empty() {
                self.break_stacks(&broken, &[]);
            }
        }
    }

    fn killer(&self, card: Object) -> Object {
        self.blows.iter().rfind(|[victim, _]| *victim == card).map_or(Object::NONE, |[_, source]| *source)
    }

    pub fn announce_leaving(&mut self, card: Object) {
        self.happen(Happening::Leaves, card, Object::NONE);
        let stats = [Stat::Resources, Stat::Attack, Stat::Health, Stat::Consumption].map(|stat| self.stat(card, stat));
        let memory =
            Memory { stats, damage: clamped(self.measure(card, &Measure::Damage)), counters: self.counters_on(card) };
        self.departed.retain(|(gone, _)| !gone.is(card));
        self.departed.push((card, memory));
    }

    pub fn announce_death(&mut self, card: Object, piece: Piece) {
        self.happen(Happening::Dies, card, self.killer(card));
        self.announce_leaving(card);
        self.players[card.side()].deeds[Deed::Lost(piece).index()] += 1;
    }

    /// Top biomes and aliens go at one moment, with the aliens that lose their last biome.
    pub fn destroy(&mut self, biomes: &[Object], aliens: &[Object]) {
        let is_homeless = |alien: &Object| self.biomes(alien.spot).iter().all(|biome| biomes.contains(biome));
        let mut dying: Vec<(Object, bool)> =
            self.pieces(Piece::Alien).into_iter().map(|alien| (alien, is_homeless(&alien))).collect();
        dying.retain(|(alien, is_homeless)| {
            aliens.contains(alien) || (*is_homeless && !self.stack(alien.spot).biomes.is_empty())
        });
        dying.retain(|&(alien, is_homeless)| {
            let health = self.stack(alien.spot).alien.health;
            let is_saved = !is_homeless && health > 0 && self.happen(Happening::WouldDie, alien, self.killer(alien));
            if is_saved {
                let damage = &mut self.stack_mut(alien.spot).alien.damage;
                *damage = (*damage).min(health - 1);
                self.tell(alien, What::Saved);
            }
            !is_saved
        });
        let first_task = self.waiting.len();
        biomes.iter().for_each(|&biome| self.announce_death(biome, Piece::Biome));
        dying.iter().for_each(|&(alien, _)| self.announce_death(alien, Piece::Alien));
        for &biome in biomes {
            self.tell(biome, What::Destroyed);
            self.leave_table(biome, GRAVE, first_task);
        }
        for (alien, _) in dying {
            let (consumption, is_free) = (self.stat(alien, Stat::Consumption), self.has(alien, Power::NoEnergyLoss));
            self.tell(alien, What::Died);
            self.leave_table(alien, GRAVE, first_task);
            if !is_free {
                self.change_energy(alien.side(), -i32::from(consumption));
            }
        }
    }

    pub fn kill_homeless(&mut self) {
        let homeless: Vec<Object> =
            self.pieces(Piece::Alien).into_iter().filter(|alien| self.stack(alien.spot).biomes.is_empty()).collect();
        if !homeless.is_empty() {
            self.destroy(&[], &homeless);
        }
    }
}
