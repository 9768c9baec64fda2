//! Adds up what abilities do, effect by effect.

use super::guesses::{MANY, Reach, SOME, UNBOUNDED, rate, size};
use super::parts::{Burst, PART_UNITS, PARTS, Part};
use crate::engine::Description;
use crate::games::biomes::cards::ability::{Ability, Arrival, Change, Choice, DeckVerb, Destination, Duration, Effect};
use crate::games::biomes::cards::ability::{Grant, Happening, Made, Modifier, Scaling, Script, Start, Trigger};
use crate::games::biomes::cards::keyword::{Counter, Power};
use crate::games::biomes::cards::things::{Group, Kind, PickId, Pile, Ref, Role, Stat, Things, Who, Within};

#[derive(Default)]
pub(super) struct Reader {
    pub parts: [f32; PARTS],
    /// As [`Burst`] has them.
    burst: [f32; 5],
    picks: Vec<(PickId, Reach)>,
    cause: Option<Reach>,
}

const DRAIN: usize = 0;
const DAMAGE: usize = 1;
const ATTACK: usize = 2;
const REMOVALS: usize = 3;
const MILLS: usize = 4;

impl Reader {
    fn reach_of_ref(&self, one: Ref) -> Reach {
        let unknown = Reach { is_free: true, ..Reach::of(Who::Both, 1.0) };
        match one.role {
            Role::This => Reach::of(Who::You, 1.0),
            Role::Cause => self.cause.unwrap_or(unknown),
            Role::Other => {
                self.cause.map_or(unknown, |cause| Reach { sides: [cause.sides[1], cause.sides[0]], ..cause })
            }
            Role::Picked(id) => self.picks.iter().rfind(|(pick, _)| *pick == id).map_or(unknown, |&(_, reach)| reach),
            Role::Each | Role::Kept => unknown,
        }
    }

    fn reach_of_who(&self, who: Who) -> Reach {
        if let Who::OwnerOf(one) = who { self.reach_of_ref(one) } else { Reach::of(who, 1.0) }
    }

    fn reach(&self, things: &Things) -> Reach {
        match things {
            Things::The(one) | Things::Beside(_, one) | Things::Beneath(one) => self.reach_of_ref(*one),
            Things::Every(Group { stack: Some(one), .. }) => self.reach_of_ref(*one),
            Things::Every(group) => {
                let is_narrow = !group.tests.is_empty() || group.zone.is_some();
                Reach { is_all: true, ..Reach::of(group.owner, if is_narrow { SOME * 0.6 } else { SOME }) }
            }
            Things::Players(who) => self.reach_of_who(*who),
        }
    }

    /// `often` is how often it usually happens, and how often at most. `amounts` are usual and high too.
    fn note(&mut self, part: Part, reach: Reach, amounts: [f32; 2], often: [f32; 2]) {
        let is_welcome = (amounts[0] > 0.0) != matches!(part, Part::Wounds | Part::Erosion | Part::Milled);
        let mut sides = reach.sides;
        if reach.is_free {
            sides[usize::from(is_welcome)] = 0.0;
        }
        for (side, count) in sides.into_iter().enumerate() {
            self.parts[side * PARTS / 2 + part as usize] += count * amounts[0] * often[0];
        }
        let most = |side: usize| if reach.is_all && sides[side] > 0.0 { MANY } else { sides[side].ceil() };
        let high = amounts[1] * often[1];
        match part {
            Part::Energy => self.burst[DRAIN] += most(1) * (-high).max(0.0),
            Part::Wounds | Part::Erosion => self.burst[DAMAGE] += most(1) * high.max(0.0),
            Part::Attack => self.burst[ATTACK] += most(0) * high.max(0.0),
            Part::Forces if amounts[0] > 0.0 => self.burst[ATTACK] += most(0) * 4.0 * high,
            Part::Cards | Part::Milled => self.burst[MILLS] += (most(0) + most(1)) * high.max(0.0),
            Part::Forces | Part::Other => {}
        }
    }

    fn remove(&mut self, things: &Things, size: f32, often: [f32; 2]) {
        let (reach, kind) = (self.reach(things), things.kind());
        let part = if matches!(kind, Kind::Biome | Kind::Stack) { Part::Erosion } else { Part::Wounds };
        self.note(part, reach, [size, 0.0], often);
        self.burst[REMOVALS] += often[1] * if reach.is_all { MANY } else { 1.0 } * reach.sides[1].ceil();
    }

    fn choice(&mut self, choice: &Choice) -> Reach {
        let count = size(&choice.count)[0].min(4.0);
        let reach = Reach { is_free: choice.group.owner == Who::Both, ..Reach::of(choice.group.owner, count) };
        self.picks.push((choice.id, reach));
        reach
    }

    fn effects(&mut self, effects: &[Effect], often: [f32; 2]) {
        effects.iter().for_each(|effect| self.effect(effect, often));
    }

    fn effect(&mut self, effect: &Effect, often: [f32; 2]) {
        let (own, times) = (Reach::of(Who::You, 1.0), |[usual, most]: [f32; 2]| [often[0] * usual, often[1] * most]);
        match effect {
            Effect::Choose(choice) => _ = self.choice(choice),
            Effect::Take(choice, to) => {
                let reach = self.choice(choice);
                let from_hand = f32::from(choice.group.within == Within::Pile(Pile::Hand));
                let change = 1.3 * f32::from(*to == Destination::Pile(Pile::Hand)) - from_hand;
                self.note(Part::Cards, reach, [change; 2], often);
                // The card that it fetches may be the one that wins.
                self.burst[DRAIN] += 6.0 * f32::from(change > 0.0 && choice.group.kind != Kind::Biome);
            }
            Effect::FromDeck { who, verb, count, id } => {
                let (reach, part) = (
                    self.reach_of_who(*who),
                    match verb {
                        DeckVerb::Draw => Part::Cards,
                        DeckVerb::Mill => Part::Milled,
                        _ => Part::Other,
                    },
                );
                self.picks.push((*id, reach));
                let [usual, most] = size(count);
                self.note(part, reach, [if matches!(part, Part::Other) { 0.5 } else { usual.min(12.0) }, most], often);
            }
            Effect::Affect(things, change) => self.change(things, change, often),
            Effect::Move(things, to) if things.piece().is_some() => {
                self.remove(things, if *to == Destination::Pile(Pile::Hand) { 2.5 } else { 5.0 }, often);
            }
            Effect::Move(things, to) => {
                let change = if *to == Destination::Pile(Pile::Hand) { 1.0 } else { -0.5 };
                self.note(Part::Cards, self.reach(things), [change; 2], often);
            }
            Effect::Place(things, _) | Effect::Swap(things, _) => {
                self.note(
                    Part::Forces,
                    self.reach(things),
                    [if things.piece().is_some() { 0.3 } else { 2.0 }; 2],
                    often,
                );
            }
            Effect::Make { what, count, owner, to, id } => {
                let body = if let Made::Token(token) = what { token.body.map_or(1, |[attack, _]| attack) } else { 2 };
                let (part, each) = match to {
                    Arrival::On(_) => (Part::Forces, 0.5 + f32::from(body).min(10.0)),
                    Arrival::In(to) => (Part::Cards, if *to == Destination::Pile(Pile::Hand) { 1.0 } else { 0.1 }),
                };
                self.picks.push((*id, self.reach_of_who(*owner)));
                self.note(part, self.reach_of_who(*owner), size(count).map(|count| count * each), often);
            }
            Effect::Spread { amount, group, .. } => {
                self.damage(group.kind, Reach { is_free: true, ..Reach::of(group.owner, 1.0) }, size(amount), often);
            }
            Effect::Prevent(amount) => self.note(Part::Wounds, own, [-size(amount)[0].min(4.0), 0.0], often),
            Effect::Strengthen(amount) => self.note(Part::Attack, own, size(amount), often),
            Effect::Roll { .. } | Effect::Flip(_) => {}
            Effect::Leave { ability, .. } => self.ability(ability, often),
            Effect::If(_, then, otherwise) => {
                [then, otherwise].into_iter().for_each(|it| self.effects(it, times([0.5, 1.0])))
            }
            Effect::May(_, offer, otherwise) => {
                self.effects(offer, times([0.7, 1.0]));
                self.effects(otherwise, times([0.3, 1.0]));
            }
            Effect::Modes { count, modes, .. } => {
                let share = (1.2 * f32::from(*count) / modes.len().max(1) as f32).min(1.0);
                modes.iter().for_each(|mode| self.effects(mode, times([share, 1.0])));
            }
            Effect::Repeat(count, body) => self.effects(body, times(size(count).map(|count| count.clamp(0.0, 100.0)))),
            Effect::ForEach(things, id, body) => {
                let reach = self.reach(things);
                self.picks
                    .push((*id, Reach { sides: reach.sides.map(|count| count.min(1.0)), is_all: false, ..reach }));
                self.effects(body, times([SOME, MANY]));
            }
        }
    }

    fn damage(&mut self, kind: Kind, reach: Reach, amounts: [f32; 2], often: [f32; 2]) {
        if kind.includes_players() {
            let share = if kind == Kind::Player { 1.0 } else { 0.3 };
            self.note(Part::Energy, reach, [-share * amounts[0], -amounts[1]], often);
        }
        let to_a_piece = [amounts[0].min(8.0), amounts[1]];
        match kind {
            Kind::Player => {}
            Kind::Biome | Kind::Stack => self.note(Part::Erosion, reach, to_a_piece, often),
            _ => self.note(Part::Wounds, reach, to_a_piece, often),
        }
    }

    fn change(&mut self, things: &Things, change: &Change, often: [f32; 2]) {
        let (reach, less) = (self.reach(things), |amount| size(amount).map(|size| -size));
        match change {
            Change::Damage(amount, _) => self.damage(things.kind(), reach, size(amount), often),
            Change::Heal(amount) => self.note(Part::Wounds, reach, [-0.5 * size(amount)[0].min(4.0), 0.0], often),
            Change::Destroy | Change::Sacrifice => self.remove(things, 5.0, often),
            Change::Grant(grant, duration) => {
                let rounds = if *duration == Duration::Always { 3.0 } else { 1.0 };
                self.grant(things.kind(), reach, grant, [often[0] * rounds, often[1]]);
            }
            Change::AddCounters(Counter::Stats(attack, health), amount) => {
                let times =
                    |each: i8, worth: f32| [size(amount)[0] * worth, size(amount)[1]].map(|it| it * f32::from(each));
                self.note(Part::Attack, reach, times(*attack, 3.0), often);
                self.note(Part::Wounds, reach, times(health.saturating_neg(), 1.0), often);
            }
            Change::AddCounters(Counter::Poison, amount) => {
                self.note(Part::Wounds, reach, size(amount).map(|count| 2.0 * count), often);
            }
            Change::Gain(amount) => self.note(Part::Energy, reach, size(amount), often),
            Change::Lose(amount) | Change::Pay(amount) => self.note(Part::Energy, reach, less(amount), often),
            Change::Win => self.note(Part::Energy, Reach::of(Who::Opponent, 1.0), [-10.0, -UNBOUNDED], often),
            Change::SwapStats(_) | Change::Reset => {
                self.note(Part::Other, reach, [1.0; 2], often);
                self.burst[ATTACK] += 8.0;
            }
            Change::AddCounters(..) => self.note(Part::Other, reach, [0.5; 2], often),
            Change::RemoveCounters(..) | Change::Attach | Change::Reveal | Change::Shuffle => {}
        }
    }

    fn grant(&mut self, kind: Kind, reach: Reach, grant: &Grant, often: [f32; 2]) {
        match grant {
            Grant::Bonus(stat, amount) | Grant::Set(stat, amount) => {
                let usual_before = if matches!(grant, Grant::Set(..)) { 3.0 } else { 0.0 };
                let amounts = [size(amount)[0] - usual_before, size(amount)[1]];
                let (part, factor) = match stat {
                    Stat::Attack => (Part::Attack, 1.0),
                    Stat::Health => (Part::Wounds, -0.4),
                    Stat::Resources => (Part::Erosion, -0.4),
                    Stat::Consumption => (Part::Erosion, 0.2),
                    Stat::Cost => (Part::Energy, -0.4),
                };
                self.note(part, reach, [amounts[0] * factor, amounts[1] * factor.signum()], often);
            }
            Grant::Power(power) => {
                let worth = match power {
                    Power::CantAttack | Power::CantDraw | Power::CantBePlayed => -2.0,
                    _ if power.is_drawback() => -0.4,
                    Power::TwoAttacks => 2.0,
                    Power::Haste | Power::Deathtouch | Power::Trample | Power::ReachEnergy => 1.0,
                    _ => 0.5,
                };
                self.note(Part::Forces, reach, [worth, f32::from(worth >= 1.0)], often);
            }
            Grant::Lose(_) => self.note(Part::Forces, reach, [-0.4, 0.0], often),
            Grant::Harm(Modifier { is_dealt, scaling, .. }) => {
                let more = match scaling {
                    Scaling::Add(amount) => size(amount),
                    Scaling::Double => [2.5, 12.0],
                    Scaling::Halve | Scaling::AtMost(_) | Scaling::Absorb(_) => [-1.5, 0.0],
                    Scaling::Prevent => [-3.0, 0.0],
                };
                if *is_dealt {
                    self.note(Part::Attack, reach, more, often)
                } else {
                    self.damage(kind, reach, more, often)
                }
            }
            Grant::Abilities(_, abilities) => {
                let mut inner = Self::default();
                abilities.iter().for_each(|ability| inner.ability(ability, often));
                let counts = if reach.is_free { [reach.sides[0], 0.0] } else { reach.sides };
                for (index, part) in inner.parts.into_iter().enumerate() {
                    self.parts[index] += part * counts[0];
                    self.parts[(index + PARTS / 2) % PARTS] += part * counts[1];
                }
                self.burst.iter_mut().zip(inner.burst).for_each(|(sum, more)| *sum += more * counts[0]);
            }
            Grant::Extra(count) => {
                let part = if kind.includes_players() { Part::Cards } else { Part::Forces };
                self.note(part, reach, [f32::from(*count).clamp(-4.0, 4.0); 2], often);
            }
        }
    }

    pub fn script(&mut self, script: &Script, trigger: Option<&Trigger>, [usual, most]: [f32; 2]) {
        let often = [usual * if script.condition.is_some() { 0.5 } else { 1.0 }, most];
        let subject = trigger.map(|trigger| self.reach(&trigger.subject));
        self.cause = subject.map(|reach| {
            let total = (reach.sides[0] + reach.sides[1]).max(0.01);
            Reach { sides: reach.sides.map(|count| count / total), is_all: false, is_free: false }
        });
        // An ability is used only when it is worth its price.
        self.effects(&script.cost, [if trigger.is_some() { often[0] } else { 0.4 * often[0] }, 0.0]);
        script.sentences.iter().for_each(|sentence| self.effects(sentence, often));
    }

    /// All but what it does as its card is played.
    pub fn ability(&mut self, ability: &Ability, often: [f32; 2]) {
        match ability {
            Ability::Lasting { things, grants, condition } => {
                let often = [often[0] * if condition.is_some() { 0.6 } else { 1.0 }, often[1]];
                grants.iter().for_each(|grant| self.grant(things.kind(), self.reach(things), grant, often));
            }
            Ability::Script(script @ Script { start: Start::Activated { .. }, .. }) => {
                self.script(script, None, [0.5 * often[0], 3.0 * often[1]]);
            }
            Ability::Script(script @ Script { start: Start::On(triggers), .. }) => {
                for trigger in triggers.iter().filter(|trigger| !is_own_arrival(trigger)) {
                    let [usual, most] = rate(trigger);
                    self.script(script, Some(trigger), [often[0] * usual, often[1] * most]);
                }
            }
            Ability::Requires(_) | Ability::AlsoType(_) => {}
        }
    }

    pub fn inputs(&self) -> [i16; PARTS] {
        let limit = f32::from(Description::LIMIT);
        std::array::from_fn(|part| (self.parts[part] * PART_UNITS[part % (PARTS / 2)]).clamp(-limit, limit) as i16)
    }

    pub fn burst(&self) -> Burst {
        let [drain, damage, attack, removals, mills] = self.burst.map(|most| most.min(UNBOUNDED).ceil() as i32);
        Burst { drain, damage, attack, removals, mills }
    }
}

pub(super) fn is_own_arrival(trigger: &Trigger) -> bool {
    trigger.happening == Happening::Enters && matches!(trigger.subject, Things::The(Ref { role: Role::This, .. }))
}
