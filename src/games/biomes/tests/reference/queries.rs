//! What the words of a text mean just now.

use super::world::{Memory, Note, World};
use crate::games::biomes::cards::*;
use crate::games::biomes::state::{Context, Location, Object, Spot};

pub fn clamped(number: i32) -> i16 {
    number.clamp(-32767, 32767) as i16
}

pub fn printed(card: &Definition, stat: Stat) -> i16 {
    [card.resources, card.attack, card.health, card.consumption, card.cost][stat as usize]
}

impl World<'_> {
    fn is_a(&self, object: Object, kind: Kind) -> bool {
        self.card(object)
            .map_or(object.at == Location::Player && kind.includes_players(), |card| kind.includes(card.kind))
    }

    pub fn referents(&self, one: Ref, context: &Context) -> Vec<Object> {
        let picked =
            self.progress.picks.iter().filter(|(id, _)| one.role == Role::Picked(*id)).map(|(_, object)| *object);
        picked.chain([context.get(one.role)]).filter(|&object| self.is_a(object, one.kind)).collect()
    }

    pub fn spots(&self, one: Ref, context: &Context) -> Vec<Spot> {
        let referents = self.referents(one, context);
        (0..32).map(Spot).filter(|&spot| referents.iter().any(|object| object.spot == spot)).collect()
    }

    /// The text's owner first.
    pub fn sides(&self, who: Who, context: &Context) -> Vec<usize> {
        [context.you(), 1 - context.you()].into_iter().filter(|&side| self.is_meant(who, side, context)).collect()
    }

    fn is_meant(&self, who: Who, side: usize, context: &Context) -> bool {
        match who {
            Who::You => side == context.you(),
            Who::Opponent => side != context.you(),
            Who::Both => true,
            Who::Active => side == self.active(),
            Who::OwnerOf(one) => self.referents(one, context).iter().any(|object| object.side() == side),
        }
    }

    /// Everything that a group could hold, in order, before anything is asked of it.
    fn universe(&self, group: &Group, context: &Context) -> Vec<Object> {
        match group.within {
            Within::Pile(pile) => (0..2)
                .flat_map(|side| {
                    self.players[side].piles[pile as usize].iter().map(move |&slot| Object::in_pile(side, slot, pile))
                })
                .collect(),
            Within::Among(id) => self
                .referents(Role::Picked(id).of(group.kind), context)
                .into_iter()
                .filter(|&card| self.is_present(card))
                .collect(),
            _ => {
                let biomes = (0..32)
                    .flat_map(|spot| self.layers(Spot(spot)))
                    .filter(|&biome| group.within != Within::Anywhere || !self.is_buried(biome));
                self.pieces(Piece::Alien).into_iter().chain(biomes).chain([0, 1].map(Object::player)).collect()
            }
        }
    }

    pub fn members(&self, group: &Group, context: &Context) -> Vec<Object> {
        self.universe(group, context).into_iter().filter(|&object| self.is_in(group, object, context)).collect()
    }

    pub fn is_in(&self, group: &Group, object: Object, context: &Context) -> bool {
        let is_located = match group.within {
            Within::Anywhere => true,
            Within::Table => matches!(object.at, Location::Table | Location::Player) && !self.is_buried(object),
            Within::Stacks => object.at == Location::Table,
            Within::Buried => self.is_buried(object),
            Within::Pile(pile) => object.at == Location::Pile(pile),
            Within::Among(id) => {
                self.referents(Role::Picked(id).of(group.kind), context).iter().any(|card| card.is_still(object))
            }
        };
        is_located
            && self.is_a(object, group.kind)
            && self.is_meant(group.owner, object.side(), context)
            && group.zone.is_none_or(|zone| zone_of(object.spot) == Some(zone))
            && group.stack.is_none_or(|one| self.spots(one, context).contains(&object.spot))
            && group.tests.iter().all(|test| self.passes(test, group, object, context))
    }

    pub fn has_type(&self, object: Object, type_id: TypeId) -> bool {
        let is_also =
            |ability: &Ability| matches!(ability, Ability::AlsoType(also) if also.is_none_or(|also| also == type_id));
        type_id != NO_TYPE
            && self.card(object).is_some_and(|card| card.type_id == type_id || card.abilities.iter().any(is_also))
    }

    fn passes(&self, test: &Test, group: &Group, object: Object, context: &Context) -> bool {
        let (card, named) = (self.card(object), |one: &Ref| self.referents(*one, context).into_iter());
        match test {
            Test::Is(one) => named(one).any(|named| named.is(object)),
            Test::Kind(kind) => self.is_a(object, *kind),
            Test::Type(id) => self.has_type(object, *id),
            Test::TypeOf(one) => {
                named(one).filter_map(|named| self.card(named)).any(|named| self.has_type(object, named.type_id))
            }
            Test::ZoneOf(one) => {
                named(one).any(|named| zone_of(named.spot).is_some() && zone_of(named.spot) == zone_of(object.spot))
            }
            Test::InStackOf(one) => self.spots(*one, context).contains(&object.spot),
            Test::Named(name) => card.is_some_and(|card| card.name == *name),
            Test::EvolvesFrom(one) => named(one)
                .filter_map(|base| self.card(base))
                .any(|base| card.is_some_and(|card| card.evolves_from.as_ref() == Some(&base.key))),
            Test::Measure(measure, relation, amount) => {
                relation.holds(self.measure(object, measure), self.number(amount, context))
            }
            Test::Extreme(measure, relation) => {
                let rivals = Group {
                    tests: group.tests.iter().filter(|test| !matches!(test, Test::Extreme(..))).cloned().collect(),
                    ..group.clone()
                };
                !self
                    .members(&rivals, context)
                    .into_iter()
                    .any(|rival| relation.holds(self.measure(rival, measure), self.measure(object, measure)))
            }
            Test::Status(Status::Token) => card.is_some_and(|card| card.is_token),
            Test::Status(Status::Evolved) => card.is_some_and(|card| card.evolves_from.is_some()),
            Test::Status(status) => self.active_piece(object) == Some(Piece::Alien) && self.has_status(object, *status),
            Test::Has(keyword) => self.has_keyword(object, keyword),
            Test::With(company) => {
                object.spot != Spot::NONE
                    && self.members(company, context).iter().any(|other| other.spot == object.spot)
            }
            Test::Not(test) => !self.passes(test, group, object, context),
            Test::Any(tests) => tests.iter().any(|test| self.passes(test, group, object, context)),
        }
    }

    fn has_status(&self, card: Object, status: Status) -> bool {
        let alien = &self.stack(card.spot).alien;
        match status {
            Status::Starving => alien.consumption > self.resources(card.spot),
            Status::Stunned => {
                (alien.is_stunned && card.side() == self.active())
                    || alien.will_be_stunned
                    || self.has(card, Power::CantAttack)
            }
            Status::Arrived => alien.acts.has_arrived,
            Status::Attacked => alien.acts.attacks > 0,
            _ => alien.acts.has_migrated,
        }
    }

    fn beneath(&self, biome: Object) -> Option<Object> {
        let layers = self.biomes(Some(biome.spot).filter(|&spot| spot != Spot::NONE)?);
        layers.get(layers.iter().position(|&layer| layer == biome).map_or(0, |depth| depth + 1)).copied()
    }

    /// One that was named before may no longer be there.
    pub fn things(&self, things: &Things, context: &Context) -> Vec<Object> {
        match things {
            Things::The(one) => self.referents(*one, context),
            Things::Beside(kind, one) => {
                let piece = if *kind == Kind::Alien { Piece::Alien } else { Piece::Biome };
                self.spots(*one, context).into_iter().filter_map(|spot| self.piece(piece, spot)).collect()
            }
            Things::Beneath(one) => {
                self.referents(*one, context).into_iter().filter_map(|biome| self.beneath(biome)).collect()
            }
            Things::Every(group) => self.members(group, context),
            Things::Players(who) => self.sides(*who, context).into_iter().map(Object::player).collect(),
        }
    }

    pub fn present(&self, things: &Things, context: &Context) -> Vec<Object> {
        self.things(things, context).into_iter().filter(|&object| self.is_present(object)).collect()
    }

    /// Whether it is one of the things, or would be if it were where it says.
    pub fn covers(&self, things: &Things, object: Object, context: &Context) -> bool {
        match things {
            Things::Every(group) => self.is_in(group, object, context),
            Things::Beside(kind, one) => {
                object.at == Location::Table
                    && self.spots(*one, context).contains(&object.spot)
                    && self.is_a(object, *kind)
                    && !self.is_buried(object)
            }
            _ => self.things(things, context).iter().any(|named| named.is_still(object)),
        }
    }

    pub fn lasting(&self, object: Object, stat: Stat) -> i16 {
        let (mut change, mut counted) = (0, 0);
        for note in self.notes_on(object) {
            match note {
                Note::Bonus(changed, amount) if changed == stat => change += i32::from(amount),
                Note::Base(changed, base) if changed == stat => {
                    change = i32::from(base) - self.card(object).map_or(0, |card| printed(card, stat).into())
                }
                Note::Counters(CounterId::Stats(attack, _), count) if stat == Stat::Attack => {
                    counted += i32::from(attack) * i32::from(count)
                }
                Note::Counters(CounterId::Stats(_, health), count) if stat == Stat::Health => {
                    counted += i32::from(health) * i32::from(count)
                }
                _ => {}
            }
        }
        clamped(change + counted)
    }

    fn memory(&self, card: Object) -> Option<&Memory> {
        let is_in_play = card.at == Location::Table && self.is_present(card);
        self.departed.iter().find(|(gone, _)| gone.is(card) && !is_in_play).map(|(_, memory)| memory)
    }

    pub fn counters_on(&self, card: Object) -> Vec<(CounterId, i16)> {
        let held = self
            .notes_on(card)
            .into_iter()
            .filter_map(|note| if let Note::Counters(kind, count) = note { Some((kind, count)) } else { None });
        self.memory(card).map_or(held.collect(), |memory| memory.counters.clone())
    }

    pub fn counters(&self, card: Object, kind: Option<CounterId>) -> i32 {
        self.counters_on(card)
            .into_iter()
            .filter(|(held, _)| kind.is_none_or(|kind| kind == *held))
            .map(|(_, count)| i32::from(count))
            .sum()
    }

    pub fn stat(&self, card: Object, stat: Stat) -> i16 {
        match (self.active_piece(card), stat) {
            (Some(Piece::Biome), Stat::Resources) => self.top_resources(card.spot),
            (Some(Piece::Alien), Stat::Attack) => self.stack(card.spot).alien.attack,
            (Some(Piece::Alien), Stat::Health) => self.stack(card.spot).alien.health,
            (Some(Piece::Alien), Stat::Consumption) => self.stack(card.spot).alien.consumption,
            _ => self.memory(card).and_then(|memory| memory.stats.get(stat as usize).copied()).unwrap_or_else(|| {
                self.card(card)
                    .map_or(0, |definition| printed(definition, stat))
                    .saturating_add(self.lasting(card, stat))
            }),
        }
    }

    pub fn measure(&self, object: Object, measure: &Measure) -> i32 {
        let damage = match self.active_piece(object) {
            Some(Piece::Alien) => self.stack(object.spot).alien.damage,
            Some(Piece::Biome) => self.stack(object.spot).dents,
            None => 0,
        };
        let number = match measure {
            Measure::Energy => self.players[object.side()].energy,
            Measure::Material => self.players[object.side()].material,
            _ if !object.is_card() => 0,
            Measure::Stat(Stat::Health) => i32::from(self.stat(object, Stat::Health)) - i32::from(damage),
            Measure::Stat(stat) => self.stat(object, *stat).into(),
            Measure::FullHealth => self.stat(object, Stat::Health).into(),
            Measure::Damage => self.memory(object).map_or(damage, |memory| memory.damage).into(),
            Measure::Counters(kind) => self.counters(object, kind.as_ref().map(Counter::id)),
            _ if object.spot == Spot::NONE => 0,
            Measure::Height => self.biomes(object.spot).len() as i32,
            Measure::StackResources => self.resources(object.spot).into(),
        };
        number.max(0)
    }

    pub fn amount(&self, amount: &Amount, context: &Context) -> i16 {
        clamped(self.number(amount, context))
    }

    pub fn number(&self, amount: &Amount, context: &Context) -> i32 {
        let number = |amount| self.number(amount, context);
        match amount {
            Amount::Fixed(number) => (*number).into(),
            Amount::Count(group) => self.members(group, context).len() as i32,
            Amount::Types(group) => {
                let types = self
                    .members(group, context)
                    .into_iter()
                    .filter_map(|card| self.card(card))
                    .map(|card| card.type_id);
                types.filter(|&id| id != NO_TYPE).collect::<std::collections::BTreeSet<_>>().len() as i32
            }
            Amount::Of(things, measure) => {
                self.things(things, context).into_iter().map(|object| self.measure(object, measure)).sum()
            }
            Amount::Greatest(group, measure) => {
                self.members(group, context).into_iter().map(|card| self.measure(card, measure)).max().unwrap_or(0)
            }
            Amount::Deeds(who, deeds) => self
                .sides(*who, context)
                .into_iter()
                .flat_map(|side| deeds.iter().map(move |deed| self.players[side].deeds[deed.index()]))
                .sum(),
            Amount::Rolled | Amount::Heads => self.progress.rolled.into(),
            Amount::Heard => context.heard.into(),
            Amount::Result => self.progress.result.into(),
            Amount::Times(factor, of) => number(of).saturating_mul((*factor).into()),
            Amount::Sum(both) => number(&both[0]).saturating_add(number(&both[1])),
            Amount::Share { of, parts, rounds_up } => {
                (number(of).max(0) + if *rounds_up { i32::from(*parts) - 1 } else { 0 }) / i32::from(*parts)
            }
            Amount::AtMost(of, most) => number(of).min((*most).into()),
        }
    }

    pub fn holds(&self, condition: &Condition, context: &Context) -> bool {
        match condition {
            Condition::Compare(a, relation, b) => relation.holds(self.number(a, context), self.number(b, context)),
            Condition::Is(things, group) => {
                let is_there = |&object: &Object| group.within == Within::Anywhere || self.is_present(object);
                self.things(things, context)
                    .into_iter()
                    .filter(is_there)
                    .any(|object| self.is_in(group, object, context))
            }
            Condition::Did => self.progress.did,
            Condition::TurnOf(who) => self.sides(*who, context).contains(&self.active()),
            Condition::Not(condition) => !self.holds(condition, context),
            Condition::All(all) => all.iter().all(|condition| self.holds(condition, context)),
            Condition::Any(any) => any.iter().any(|condition| self.holds(condition, context)),
        }
    }

    pub fn holds_if_any(&self, condition: &Option<Condition>, context: &Context) -> bool {
        condition.iter().all(|condition| self.holds(condition, context))
    }
}

pub fn zone_of(spot: Spot) -> Option<Zone> {
    (spot != Spot::NONE).then(|| if spot.place() < 8 { Zone::Front } else { Zone::Back })
}
