//! Tells **basic** text from the rest.
//!
//! Basic text leaves nothing behind but damage, boosts for a turn and bans on attacking, and waits only for the
//! commonest triggers. A matchup with nothing else has no use for a state's extras, and takes the quickest paths.

use super::ability::{Ability, Change, Chooser, DeckVerb, Destination, Duration, Effect, Grant, Happening, Limit};
use super::ability::{Manner, Start, Trigger};
use super::keyword::Power;
use super::things::{Amount, Condition, Group, Kind, Measure, Pile, Ref, Role, Stat, Test, Things, Who, Within};
use super::walk::Node;

/// The triggers that each side keeps a mask of listeners for. Those of one card resolve in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Channel {
    Played,
    Attacks,
    Attacked,
    Dies,
    Migrates,
    MigratesHere,
    PlayedHere,
    YourTurnStarts,
    EnemyTurnStarts,
    YourTurnEnds,
    EnemyTurnEnds,
    YouPlayAlien,
    YouPlayBiome,
    YouPlayEvent,
    YourAlienDies,
    EnemyAlienDies,
    YouDraw,
    YouGain,
    /// Where text is not basic, every card with a script.
    Other,
}

impl Channel {
    pub const COUNT: usize = Self::Other as usize + 1;

    pub const fn bit(self) -> u32 {
        1 << self as u32
    }
}

impl Trigger {
    /// The bits of the channels that it is heard on.
    pub(crate) fn channels(&self) -> u32 {
        use Channel::*;
        let by_owner = |who: Who, yours: Channel, theirs: Channel| match who {
            Who::You => yours.bit(),
            Who::Opponent => theirs.bit(),
            Who::Both => yours.bit() | theirs.bit(),
            _ => Other.bit(),
        };
        let is_here = |group: &Group| group.kind == Kind::Alien && group.stack == Some(Role::This.of(Kind::Biome));
        match (&self.subject, self.happening) {
            (Things::The(Ref { role: Role::This, .. }), happening) => match happening {
                Happening::Enters => Played.bit(),
                Happening::Attacks => Attacks.bit(),
                Happening::Attacked if self.subject.kind() == Kind::Alien => Attacked.bit(),
                Happening::Dies => Dies.bit(),
                Happening::Migrates => Migrates.bit(),
                _ => Other.bit(),
            },
            (Things::Every(group), Happening::Migrates) if is_here(group) => MigratesHere.bit(),
            (Things::Every(group), Happening::Enters) if is_here(group) => PlayedHere.bit(),
            (Things::Every(Group { kind, owner, .. }), happening) => match (kind, happening) {
                (Kind::Alien, Happening::Enters) => by_owner(*owner, YouPlayAlien, Other),
                (Kind::Biome, Happening::Enters) => by_owner(*owner, YouPlayBiome, Other),
                (Kind::Event, Happening::Enters) => by_owner(*owner, YouPlayEvent, Other),
                (Kind::Alien, Happening::Dies) => by_owner(*owner, YourAlienDies, EnemyAlienDies),
                (Kind::Card, Happening::Drawn) => by_owner(*owner, YouDraw, Other),
                _ => Other.bit(),
            },
            (Things::Players(who), Happening::TurnStarts) => by_owner(*who, YourTurnStarts, EnemyTurnStarts),
            (Things::Players(who), Happening::TurnEnds) => by_owner(*who, YourTurnEnds, EnemyTurnEnds),
            (Things::Players(who), Happening::Gains) => by_owner(*who, YouGain, Other),
            _ => Other.bit(),
        }
    }
}

/// Whether a side's own rows and masks can hold this grant, so that it needs no mark.
pub(crate) fn has_own_row(grant: &Grant, duration: Duration) -> bool {
    match grant {
        Grant::Bonus(Stat::Resources | Stat::Attack | Stat::Health, _) => duration == Duration::ThisTurn,
        Grant::Power(Power::CantAttack) => {
            matches!(duration, Duration::ThisTurn | Duration::During(Who::OwnerOf(Ref { role: Role::Each, .. })))
        }
        _ => false,
    }
}

fn is_basic_effect(effect: &Effect) -> bool {
    match effect {
        Effect::Choose(choice) => {
            let is_one_kind = matches!(choice.group.kind, Kind::Alien | Kind::Biome | Kind::Stack);
            is_one_kind && choice.group.within == Within::Table && choice.count == Amount::ONE
        }
        Effect::Take(choice, to) => {
            let is_own = choice.group.owner == Who::You || choice.by == Chooser::Chance;
            is_own && matches!(to, Destination::Pile(Pile::Hand | Pile::Grave))
        }
        Effect::FromDeck { verb, .. } => matches!(verb, DeckVerb::Draw | DeckVerb::Mill),
        Effect::Affect(_, Change::Grant(grant, duration)) => has_own_row(grant, *duration),
        Effect::Affect(_, change) => {
            matches!(change, Change::Damage(..) | Change::Heal(_) | Change::Destroy | Change::Gain(_) | Change::Lose(_))
        }
        Effect::Move(_, to) => *to == Destination::Pile(Pile::Hand),
        Effect::Prevent(_) | Effect::Roll { .. } | Effect::Flip(_) | Effect::If(..) => true,
        _ => false,
    }
}

/// Whether a script may test the numbers that a piece had before it left the table, or boost one that it sent to a hand.
fn may_speak_of_the_departed(script: Node) -> bool {
    let tests_a_number = |node: Node| {
        matches!(node, Node::Condition(Condition::Is(Things::The(_), _)))
            && node.walk().any(|part| matches!(part, Node::Measure(Measure::Stat(_) | Measure::FullHealth)))
    };
    let mut after_a_move = script.walk().skip_while(|node| !matches!(node, Node::Effect(Effect::Move(..))));
    script.walk().any(tests_a_number)
        || after_a_move.any(|node| matches!(node, Node::Effect(Effect::Affect(Things::The(_), Change::Grant(..)))))
}

pub(crate) fn is_basic(node: Node) -> bool {
    let is_on_table = |things: &Things| match things {
        Things::Every(group) => group.is_on_table(),
        _ => things.kind() != Kind::Player,
    };
    match node {
        Node::Ability(Ability::Script(script)) => {
            matches!(script.start, Start::On(_))
                && script.limit == Limit::None
                && script.cost.is_empty()
                && script.condition.is_none()
                && !may_speak_of_the_departed(node)
        }
        Node::Ability(Ability::Lasting { things, .. }) => is_on_table(things),
        Node::Trigger(trigger) => {
            let is_any_way = matches!(trigger.manner, None | Some(Manner::Played));
            let tests_a_number = node.walk().any(|node| matches!(node, Node::Measure(_)));
            trigger.channels() & Channel::Other.bit() == 0 && trigger.other.is_none() && is_any_way && !tests_a_number
        }
        Node::Effect(effect) => is_basic_effect(effect),
        Node::Grant(grant) => matches!(
            grant,
            Grant::Bonus(Stat::Resources | Stat::Attack | Stat::Health, _)
                | Grant::Power(Power::ReachBack | Power::CantAttack)
        ),
        Node::Condition(condition) => !matches!(condition, Condition::TurnOf(_)),
        Node::Amount(Amount::Of(things, _)) => things.kind() == Kind::Player,
        Node::Amount(amount) => !matches!(amount, Amount::Deeds(..) | Amount::Greatest(..)),
        Node::Measure(measure) => !matches!(measure, Measure::Damage | Measure::Counters(_)),
        Node::Test(test) => matches!(
            test,
            Test::Is(_) | Test::InStackOf(_) | Test::Type(_) | Test::Measure(..) | Test::Not(_) | Test::Any(_)
        ),
        Node::Group(group) => !matches!(group.within, Within::Pile(Pile::Exile) | Within::Among(_)),
        Node::Who(who) => who != Who::Active,
        Node::Ref(Ref { role, .. }) => role != Role::Kept,
        Node::Things(_) => true,
        Node::Ability(_) => false,
    }
}

/// Whether a lasting ability with this part depends on more than where the pieces stand.
pub(crate) fn is_volatile(node: Node) -> bool {
    match node {
        Node::Measure(measure) => matches!(measure, Measure::Energy | Measure::Stat(Stat::Health)),
        Node::Group(group) => !group.is_on_table(),
        _ => false,
    }
}

/// Whether a lasting ability with this part reads or changes anything beyond its owner's side of the table.
pub(crate) fn reaches_far(node: Node) -> bool {
    match node {
        Node::Group(group) if group.stack.is_none() && group.owner != Who::You => true,
        Node::Things(Things::Players(who)) => *who != Who::You,
        _ => is_volatile(node),
    }
}
