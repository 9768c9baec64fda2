//! Damage and energy, and what text does to them on the way.

use arrayvec::ArrayVec;

use super::amounts::clamped;
use super::in_force::InForce;
use super::news::News;
use super::play::Play;
use super::select::Scene;
use crate::engine::{Chance, Observer};
use crate::games::biomes::cards::{Body, Grant, Happening, Limit, Manner, Modifier, Piece, Power, Scaling};
use crate::games::biomes::state::{DamageChange, Event, Location, Note, Object, Overflow, What};

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub source: Object,
    /// An alien, a top biome or a player.
    pub target: Object,
    pub amount: i16,
    /// By scales.
    pub prevented: i16,
    pub manner: Manner,
}

impl Hit {
    #[inline]
    pub fn new(source: Object, target: Object, amount: i16, manner: Manner) -> Self {
        Self { source, target, amount, prevented: 0, manner }
    }

    /// The one whose modifiers these are, and the other.
    fn parties(&self, is_dealt: bool) -> [Object; 2] {
        if is_dealt { [self.source, self.target] } else { [self.target, self.source] }
    }
}

type Modifiers = ArrayVec<(u8, InForce), 64>;

fn rank(scaling: &Scaling) -> u8 {
    match scaling {
        Scaling::Add(_) => 0,
        Scaling::Double => 1,
        Scaling::Halve => 2,
        Scaling::AtMost(_) => 3,
        Scaling::Prevent => 4,
        Scaling::Absorb(_) => 5,
    }
}

impl Scene<'_> {
    /// In the order in which they apply. `None` if they are too many.
    fn modifiers(&self, hit: &Hit, is_dealt: bool) -> Option<Modifiers> {
        let ([bearer, other], mut found, mut has_room) = (hit.parties(is_dealt), Modifiers::new(), true);
        let consider = &mut |rule: InForce, grant: &Grant| {
            if let Grant::Harm(modifier) = grant
                && modifier.is_dealt == is_dealt
                && modifier.manner.is_none_or(|manner| manner == hit.manner)
                && modifier.other.as_ref().is_none_or(|group| self.is_in(group, other, &rule.context))
            {
                has_room &= found.try_push((rank(&modifier.scaling), rule)).is_ok();
            }
        };
        self.each_grant_to(&[bearer], |grant| matches!(grant, Grant::Harm(_)), consider);
        found.sort_by_key(|(rank, _)| *rank);
        has_room.then_some(found)
    }
}

impl<C: Chance, L: Observer<Event>, const EXTRAS: bool> Play<'_, C, L, EXTRAS> {
    #[inline]
    pub fn change_energy(&mut self, side: usize, change: i32) {
        // Far from overflow, so that sums of energy and material are safe too.
        let now = (self.side(side).energy + change).clamp(-(1 << 29), 1 << 29);
        self.side(side).energy = now;
        self.tell(Object::player(side), What::Energy { change, now });
        if change < 0 {
            self.happen(News { amount: clamped(-change), ..News::of(Happening::Loses, Object::player(side)) });
        }
    }

    /// Returns how much was gained.
    #[inline]
    pub(super) fn gain_energy(&mut self, side: usize, amount: i16) -> i16 {
        let player = Object::player(side);
        if EXTRAS
            && self.uses().has_powers(Power::CantGainEnergy.bit())
            && self.scene().is_granted(player, Power::CantGainEnergy)
        {
            return 0;
        }
        self.change_energy(side, amount.into());
        self.happen(News { amount, ..News::of(Happening::Gains, player) });
        amount
    }

    /// Puts the damage on, with nothing before or after it.
    #[inline(always)]
    pub(super) fn wound(&mut self, target: Object, piece: Option<Piece>, amount: i16, manner: Manner) {
        let (place, side) = (target.spot.place(), self.side(target.side()));
        match piece {
            None => return self.change_energy(target.side(), -i32::from(amount)),
            Some(Piece::Alien) => side.damage.add(place, amount),
            Some(Piece::Biome) => {
                side.stack_damage.add(place, amount);
                self.state.flow.has_temporary = true;
            }
        }
        self.tell(target, if manner == Manner::Starvation { What::Starved(amount) } else { What::Damaged(amount) });
    }

    /// Returns the damage that got through. Nothing dies of it yet.
    #[inline(always)]
    pub(super) fn deal(&mut self, hit: Hit) -> i16 {
        self.deal_to(self.scene().active_piece(hit.target), hit)
    }

    /// The same, where it is known what the target is.
    #[inline(always)]
    pub(super) fn deal_to(&mut self, piece: Option<Piece>, hit: Hit) -> i16 {
        if EXTRAS {
            return self.deal_with_extras(hit);
        }
        let is_typed = hit.manner == Manner::Attack && piece == Some(Piece::Alien);
        let harm =
            if is_typed { self.data(hit.target).harm_from(self.data(hit.source), hit.amount) } else { hit.amount };
        let harm = harm.saturating_sub(hit.prevented).max(0);
        self.wound(hit.target, piece, harm, hit.manner);
        harm
    }

    #[inline(never)]
    fn deal_with_extras(&mut self, hit: Hit) -> i16 {
        let Hit { source, target, manner, .. } = hit;
        let (piece, powers) = (self.scene().active_piece(target), self.scene().powers_of(source));
        let has = |power: Power| powers & power.bit() != 0;
        let mut amount = self.modified(hit, true);
        if manner == Manner::Attack && piece == Some(Piece::Alien) {
            let [weakness, resistance] = self.data(target).affinities(self.data(source));
            let weakness = if self.scene().has_power(target, Power::NoWeakness) { 0 } else { weakness };
            amount =
                amount.saturating_add(weakness - if has(Power::IgnoresResistance) { 0 } else { resistance }).max(0);
        }
        amount = self.modified(Hit { amount, ..hit }, false).saturating_sub(hit.prevented).max(0);
        if amount > 0 && self.spend(target, Power::Shield) {
            amount = 0;
        }
        let excess =
            if has(Power::Trample) && manner == Manner::Attack { self.excess(target, piece, amount) } else { 0 };
        self.wound(target, piece, amount, manner);
        if amount == 0 {
            return 0;
        }
        if piece == Some(Piece::Alien) && has(Power::Deathtouch) {
            self.side(target.side()).damage[target.spot.place()] = i16::MAX;
        }
        self.note_blow(target, source);
        self.happen(News { amount, manner: Some(manner), ..News::between(Happening::Damaged, target, source) });
        if excess > 0 {
            self.change_energy(target.side(), -i32::from(excess));
        }
        if has(Power::Lifelink) {
            self.gain_energy(source.side(), amount);
        }
        amount
    }

    /// What is more than enough to destroy it.
    fn excess(&self, target: Object, piece: Option<Piece>, amount: i16) -> i16 {
        let (side, place) = (&self.state.sides[target.side()], target.spot.place());
        let needed = match piece {
            Some(Piece::Alien) => side.now.health[place].saturating_sub(side.damage[place]),
            Some(Piece::Biome) if !self.rules().excess_damage_carries => {
                side.toughness(self.rules(), place).saturating_sub(side.stack_damage[place])
            }
            _ => amount,
        };
        amount - needed.max(0)
    }

    #[inline(always)]
    pub(super) fn forget_blows(&mut self) {
        if EXTRAS {
            self.blows.clear();
        }
    }

    pub(super) fn note_blow(&mut self, target: Object, source: Object) {
        if target.at == Location::Table {
            self.blows.retain(|[earlier, _]| *earlier != target);
            // Past the most pieces that can be active, the rest are buried and were killed by no one.
            _ = self.blows.try_push([target, source]);
        }
    }

    /// The hit's amount after the source's modifiers, or after the target's.
    fn modified(&mut self, hit: Hit, is_dealt: bool) -> i16 {
        let ([bearer, _], mut amount) = (hit.parties(is_dealt), hit.amount);
        if !self.uses().damage_changes || bearer == Object::NONE {
            return amount;
        }
        let Some(modifiers) = self.scene().modifiers(&hit, is_dealt) else {
            self.give_up(Overflow::Memory);
            return amount;
        };
        for (_, rule) in &modifiers {
            let stated = self.program().rule(rule.address);
            let Body::Aura(aura) = &stated.body else { continue };
            let Grant::Harm(modifier) = &aura.grant else { continue };
            let after = if amount > 0 || is_dealt { self.scaled(amount, modifier, rule, bearer) } else { amount };
            if after != amount {
                let event = self.scene().event(rule.giver, What::Applied { sentence: stated.line });
                self.log.observe_with(event, &move || Box::new(DamageChange(i32::from(after) - i32::from(amount))));
            }
            amount = after;
        }
        amount
    }

    fn scaled(&mut self, amount: i16, modifier: &Modifier, rule: &InForce, bearer: Object) -> i16 {
        // A mark keeps its own count, so that the same grant works again when it is given again.
        let mark = rule.mark.map(usize::from).filter(|_| modifier.limit != Limit::OncePerTurn);
        let used = match mark.map(|index| self.state.marks()[index].note) {
            Some(Note::Rule { absorbed, .. }) => absorbed,
            _ if modifier.limit == Limit::None => 0,
            _ => self.scene().uses_of(rule.address, bearer),
        };
        let (after, is_spent) = match modifier.scaling {
            Scaling::Absorb(most) => (amount - amount.min(most - used), amount >= most - used),
            _ if used > 0 => return amount,
            Scaling::Add(ref more) => (amount.saturating_add(self.scene().amount(more, &rule.context)).max(0), true),
            Scaling::Double => (amount.saturating_mul(2), true),
            Scaling::Halve => (amount / 2, true),
            Scaling::AtMost(most) => (amount.min(most), true),
            Scaling::Prevent => (0, true),
        };
        let use_made = if let Scaling::Absorb(_) = modifier.scaling { amount - after } else { 1 };
        match mark {
            _ if modifier.limit == Limit::None => {}
            Some(index) if is_spent => self.expire(index),
            Some(index) => {
                if let Note::Rule { absorbed, .. } = &mut self.extras().marks[index].note {
                    *absorbed += use_made;
                }
            }
            None => self.use_up(modifier.limit, rule.address, bearer, use_made),
        }
        after
    }
}
