//! Answers how many, and whether.

use arrayvec::ArrayVec;

use super::select::Scene;
use crate::games::biomes::cards::{Amount, Condition, CounterId, Group, Kind, Measure, NO_TYPE, Piece, Stat, Within};
use crate::games::biomes::state::{Context, Location, Note, Object, Spot};
use crate::games::bits::{Bits, size};
use crate::games::lab_game::MAX_DECK;

#[inline]
pub(super) fn clamped(number: i32) -> i16 {
    number.clamp(-i32::from(i16::MAX), i16::MAX.into()) as i16
}

impl Scene<'_> {
    /// What counts now of what has been left on it.
    #[inline]
    pub fn notes_on(&self, object: Object) -> impl Iterator<Item = Note> {
        let turn = self.state.flow.turn;
        self.state
            .marks()
            .iter()
            .filter(move |mark| mark.on.is_still(object) && mark.counts_in(turn))
            .map(|mark| mark.note)
    }

    /// What lasting changes and counters add to a printed number.
    pub fn lasting(&self, object: Object, stat: Stat) -> i16 {
        let (mut change, mut counted) = (0_i32, 0_i32);
        for note in self.notes_on(object) {
            match note {
                Note::Bonus(changed, amount) if changed == stat => change = change.saturating_add(amount),
                Note::Base(changed, base) if changed == stat => {
                    change = i32::from(base) - i32::from(self.data(object).printed(stat));
                }
                Note::Counters(CounterId::Stats(attack, health), count) => {
                    counted += i32::from(count) * i32::from([0, attack, health, 0, 0][stat as usize]);
                }
                _ => {}
            }
        }
        clamped(change.saturating_add(counted))
    }

    /// Of one kind, or of all. A card that has just left the table still counts those that it had.
    pub fn counters(&self, object: Object, kind: Option<CounterId>) -> i32 {
        let holder = if self.last_seen(object).is_some() { object.in_memory() } else { object };
        let count = |note| match note {
            Note::Counters(id, count) if kind.is_none_or(|kind| kind == id) => i32::from(count),
            _ => 0,
        };
        self.notes_on(holder).map(count).sum()
    }

    fn last_seen(&self, object: Object) -> Option<([i16; 4], i16)> {
        let seen = |note| if let Note::LastSeen(stats, damage) = note { Some((stats, damage)) } else { None };
        let is_in_play = object.at == Location::Table && self.is_present(object);
        self.notes_on(object.in_memory()).find_map(seen).filter(|_| !is_in_play)
    }

    /// With every bonus. Health is full health.
    pub fn stat(&self, object: Object, stat: Stat) -> i16 {
        let (side, place) = (&self.state.sides[object.side()], object.spot.place());
        match (self.active_piece(object), stat) {
            (Some(Piece::Biome), Stat::Resources) => side.top_resources(place),
            (Some(Piece::Alien), Stat::Attack) => side.now.attack[place],
            (Some(Piece::Alien), Stat::Health) => side.now.health[place],
            (Some(Piece::Alien), Stat::Consumption) => side.consumption[place],
            _ => match self.last_seen(object).and_then(|(stats, _)| stats.get(stat as usize).copied()) {
                Some(seen) => seen,
                None => self.data(object).printed(stat).saturating_add(self.lasting(object, stat)),
            },
        }
    }

    /// Never below 0.
    pub fn measure(&self, object: Object, measure: &Measure) -> i32 {
        let (side, place) = (&self.state.sides[object.side()], object.spot.place());
        let damage = match self.active_piece(object) {
            Some(Piece::Alien) => side.damage[place],
            Some(Piece::Biome) => side.stack_damage[place],
            None => 0,
        };
        let number = match measure {
            Measure::Energy => side.energy,
            Measure::Material => side.material,
            _ if !object.is_card() => 0,
            Measure::Stat(Stat::Health) => i32::from(self.stat(object, Stat::Health)) - i32::from(damage),
            Measure::Stat(stat) => self.stat(object, *stat).into(),
            Measure::FullHealth => self.stat(object, Stat::Health).into(),
            Measure::Damage => self.last_seen(object).map_or(damage, |(_, damage)| damage).into(),
            Measure::Counters(kind) => self.counters(object, kind.as_ref().map(|kind| kind.id())),
            _ if object.spot == Spot::NONE => 0,
            Measure::Height => side.layers(Piece::Biome, place).count() as i32,
            Measure::StackResources => side.now.resources[place].into(),
        };
        number.max(0)
    }

    #[inline]
    pub fn amount(&self, amount: &Amount, context: &Context) -> i16 {
        if let Amount::Fixed(number) = amount { *number } else { clamped(self.number(amount, context)) }
    }

    pub fn count(&self, group: &Group, context: &Context) -> i32 {
        if let (Within::Pile(pile), Kind::Card, []) = (group.within, group.kind, &group.tests[..]) {
            let sides = self.sides(group.owner, context).ones();
            return sides.map(|side| self.state.pile(side.into(), pile).count_ones() as i32).sum();
        }
        if let Some(piece) = group.piece() {
            return size(self.spots_in(group, piece, context).into()) as i32;
        }
        let mut count = 0;
        self.each_member(group, context, |_| count += 1);
        count
    }

    /// An amount before it is cut down to what an effect can use.
    pub fn number(&self, amount: &Amount, context: &Context) -> i32 {
        let progress = &self.state.flow.progress;
        match amount {
            Amount::Fixed(number) => (*number).into(),
            Amount::Count(group) => self.count(group, context),
            Amount::Types(group) => {
                let mut types: ArrayVec<_, { 2 * MAX_DECK }> = ArrayVec::new();
                self.each_member(group, context, |card| {
                    let type_id = self.data(card).type_id;
                    types.extend((type_id != NO_TYPE && !types.contains(&type_id)).then_some(type_id));
                });
                types.len() as i32
            }
            Amount::Of(things, measure) => {
                let mut sum = 0_i32;
                self.each(things, context, |object| sum = sum.saturating_add(self.measure(object, measure)));
                sum
            }
            Amount::Greatest(group, measure) => {
                let mut most = 0;
                self.each_member(group, context, |object| most = most.max(self.measure(object, measure)));
                most
            }
            Amount::Deeds(who, deeds) => {
                let Some(extras) = &self.state.extras else { return 0 };
                let of_side = |side: usize| deeds.iter().map(move |deed| i32::from(extras.deeds[side][deed.index()]));
                self.players(*who, context).flat_map(of_side).sum()
            }
            Amount::Rolled | Amount::Heads => progress.rolled.into(),
            Amount::Heard => context.heard.into(),
            Amount::Result => progress.result.into(),
            Amount::Times(factor, of) => self.number(of, context).saturating_mul((*factor).into()),
            Amount::Sum(both) => self.number(&both[0], context).saturating_add(self.number(&both[1], context)),
            Amount::Share { of, parts, rounds_up } => {
                let spare = if *rounds_up { i32::from(parts - 1) } else { 0 };
                self.number(of, context).max(0).saturating_add(spare) / i32::from(*parts)
            }
            Amount::AtMost(of, most) => self.number(of, context).min((*most).into()),
        }
    }

    pub fn holds(&self, condition: &Condition, context: &Context) -> bool {
        match condition {
            Condition::Compare(a, relation, b) => relation.holds(self.number(a, context), self.number(b, context)),
            Condition::Is(things, group) => {
                let mut is_found = false;
                self.each(things, context, |object| {
                    let is_there = group.within == Within::Anywhere || self.is_present(object);
                    is_found |= is_there && self.is_in(group, object, context);
                });
                is_found
            }
            Condition::Did => self.state.flow.progress.did,
            Condition::TurnOf(who) => self.sides(*who, context) >> self.state.active() & 1 == 1,
            Condition::Not(condition) => !self.holds(condition, context),
            Condition::All(all) => all.iter().all(|condition| self.holds(condition, context)),
            Condition::Any(any) => any.iter().any(|condition| self.holds(condition, context)),
        }
    }

    #[inline]
    pub fn holds_if_any(&self, condition: &Option<Condition>, context: &Context) -> bool {
        condition.as_ref().is_none_or(|condition| self.holds(condition, context))
    }
}
