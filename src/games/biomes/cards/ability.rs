//! The syntax tree of a card's text: its abilities, and the effects in them.

use super::keyword::{Counter, Keyword, Name, Power};
use super::things::{Amount, CardKind, Condition, Group, PickId, Pile, Ref, Stat, Things, TypeId, Who};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ability {
    /// Holds for as long as the card is active.
    Lasting {
        things: Things,
        grants: Vec<Grant>,
        condition: Option<Condition>,
    },
    Script(Script),
    /// The card may be played only then.
    Requires(Condition),
    /// It has this type too, or every type.
    AlsoType(Option<TypeId>),
}

impl Ability {
    /// How many lines `check` gives it. The statistics number a card's texts by these.
    pub fn lines(&self) -> usize {
        if let Self::Script(script) = self { script.sentences.len().max(1) } else { 1 }
    }
}

/// Effects that run in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    pub start: Start,
    pub limit: Limit,
    /// It starts only while this holds.
    pub condition: Option<Condition>,
    /// What must be paid to use it or, where it starts as the card is played, to play the card.
    pub cost: Vec<Effect>,
    pub sentences: Vec<Vec<Effect>>,
}

impl Script {
    pub fn new(start: Start) -> Self {
        Self { start, limit: Limit::None, condition: None, cost: Vec::new(), sentences: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// On any of these.
    On(Vec<Trigger>),
    /// As an action of its owner's, which may take the place of the alien's attack or migration.
    Activated { uses_action: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    None,
    OncePerTurn,
    Once,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger {
    pub happening: Happening,
    pub subject: Things,
    pub other: Option<Things>,
    pub manner: Option<Manner>,
}

impl Trigger {
    pub fn new(happening: Happening, subject: Things) -> Self {
        Self { happening, subject, other: None, manner: None }
    }
}

/// What happens to a trigger's subject. The other party, where there is one, is named after each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    /// Or, for an event, is played.
    Enters,
    /// Before the damage: the defender.
    Declares,
    /// After the damage: the defender.
    Attacks,
    /// Before the damage: the attacker.
    Attacked,
    /// The source.
    Damaged,
    /// The killer. Text that waits for this takes the place of the death.
    WouldDie,
    /// Or, for a biome, is destroyed: the killer.
    Dies,
    Leaves,
    /// The top biome that it left.
    Migrates,
    /// Of the new form.
    Evolves,
    /// Of the earlier form.
    Outgrown,
    Healed,
    Starves,
    /// The biome that covers it.
    Covered,
    /// The card whose text chose it.
    Targeted,
    Drawn,
    Discarded,
    TurnStarts,
    TurnEnds,
    Gains,
    Loses,
}

impl Happening {
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// By a player's action, from the hand.
    Played,
    Attack,
    Text,
    Starvation,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grant {
    Bonus(Stat, Amount),
    /// In place of the printed number.
    Set(Stat, Amount),
    Power(Power),
    Lose(Keyword),
    Harm(Modifier),
    /// In quotes, or by a keyword and its number.
    Abilities(Option<(Name, Option<i16>)>, Vec<Ability>),
    /// More attacks for an alien, or more cards for a player's draw.
    Extra(i16),
}

/// Changes the damage that something deals or takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Modifier {
    pub is_dealt: bool,
    pub scaling: Scaling,
    /// Only to, or only from, these.
    pub other: Option<Group>,
    pub manner: Option<Manner>,
    pub limit: Limit,
}

/// In the order in which they apply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scaling {
    Add(Amount),
    Double,
    Halve,
    AtMost(i16),
    Prevent,
    /// The next so many points.
    Absorb(i16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duration {
    Always,
    ThisTurn,
    /// That player's next turn, and no sooner.
    During(Who),
    /// To the start of that player's next turn, or to its end.
    Until(Who),
    Through(Who),
    /// This turn and the rest of so many rounds.
    Rounds(u8),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Choose(Choice),
    /// Chooses cards off the table and moves each as it is chosen.
    Take(Choice, Destination),
    FromDeck {
        who: Who,
        verb: DeckVerb,
        count: Amount,
        id: PickId,
    },
    Affect(Things, Change),
    Move(Things, Destination),
    /// Onto the table, or to another place on it.
    Place(Things, Site),
    Make {
        what: Made,
        count: Amount,
        owner: Who,
        to: Arrival,
        id: PickId,
    },
    Swap(Things, Things),
    /// Damage to one of the group, a point at a time.
    Spread {
        amount: Amount,
        group: Group,
        is_random: bool,
    },
    /// Changes the damage of the attack that is under way.
    Prevent(Amount),
    Strengthen(Amount),
    Roll {
        dice: u8,
        sides: i16,
    },
    /// So many coins, or until tails.
    Flip(Option<Amount>),
    /// An ability that stands on its own for a time, once for each thing that it is `about`.
    Leave {
        ability: Box<Ability>,
        about: Option<Things>,
        duration: Duration,
        is_once: bool,
    },
    If(Condition, Vec<Effect>, Vec<Effect>),
    /// The second list runs if the player declines, or cannot do the first.
    May(Who, Vec<Effect>, Vec<Effect>),
    Modes {
        who: Who,
        count: u8,
        is_optional: bool,
        modes: Vec<Vec<Effect>>,
    },
    Repeat(Amount, Vec<Effect>),
    ForEach(Things, PickId, Vec<Effect>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub id: PickId,
    pub group: Group,
    pub count: Amount,
    /// "Up to".
    pub is_optional: bool,
    pub by: Chooser,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chooser {
    /// The card's owner, among those that may be targeted.
    Target,
    Player(Who),
    Chance,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DeckVerb {
    Draw,
    Mill,
    /// These leave the cards on top: seen by the text's owner, by both, or by no one.
    Look,
    Reveal,
    Touch,
    RevealUntil(Group),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// From this card, unless another source is named.
    Damage(Amount, Option<Ref>),
    Heal(Amount),
    Destroy,
    Sacrifice,
    Grant(Grant, Duration),
    SwapStats(Duration),
    AddCounters(Counter, Amount),
    /// Of one kind, or of any.
    RemoveCounters(Option<Counter>, Amount),
    /// Ends every bonus and counter that text has given it.
    Reset,
    /// This event stays with it.
    Attach,
    Reveal,
    Gain(Amount),
    Lose(Amount),
    /// Only if some energy would be left.
    Pay(Amount),
    Shuffle,
    Win,
}

/// Always of the card's owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// Into a deck is by shuffling.
    Pile(Pile),
    Top,
    Bottom,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arrival {
    In(Destination),
    On(Site),
}

/// Where on its owner's side a card may be put. The text's owner chooses, unless the group names the stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub stacks: Group,
    pub ground: Ground,
    /// An alien must fit it, and one that is in play then migrates.
    pub must_fit: bool,
}

/// For a biome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Any,
    OnStack,
    NewStack,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Made {
    /// By its name in the sheet.
    Card(String, CardKind),
    Token(Token),
    /// As printed.
    CopyOf(Things),
}

/// A token that the text itself describes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub name: String,
    pub type_id: Option<TypeId>,
    /// Attack and health, or none for a biome.
    pub body: Option<[i16; 2]>,
    /// An alien's consumption, or a biome's resources.
    pub supply: i16,
    pub grants: Vec<Grant>,
}
