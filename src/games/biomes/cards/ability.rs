//! What a sentence means. Everything below a sentence is `Copy`, and runs as it is.

/// An index into the set's types.
pub type TypeId = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardKind {
    Alien,
    Biome,
    Event,
}

/// The part of a card that a text stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Event,
    Wing,
    Claw,
    Scales,
    Biome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    You,
    Opponent,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Alien,
    Biome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Front,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Resources,
    Attack,
    Health,
    Consumption,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pile {
    Hand,
    Deck,
    Grave,
}

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds(pub i16, pub i16);

impl Bounds {
    pub fn holds(self, value: i32) -> bool {
        (self.0..=self.1).contains(&(value.clamp(0, i16::MAX.into()) as i16))
    }
}

/// "lava … with 3 or less attack".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    pub type_id: Option<TypeId>,
    pub limit: Option<(Stat, Bounds)>,
}

/// Pieces in play: "your other lava aliens in the front zone".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    pub piece: Piece,
    pub owner: Who,
    pub traits: Traits,
    pub zone: Option<Zone>,
    /// The piece that "other" leaves out.
    pub other: Option<Pick>,
    pub here: bool,
}

impl Group {
    pub fn all(piece: Piece) -> Self {
        Self { piece, owner: Who::Both, traits: Traits::default(), zone: None, other: None, here: false }
    }
}

/// Cards in a pile: "a lava alien".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cards {
    pub kind: Option<CardKind>,
    pub traits: Traits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    This,
    /// The piece on this card's stack.
    Here,
    /// The piece where the attacker, the defender or the cause of the trigger is.
    Other,
    /// The piece where the last target is.
    Chosen,
    Target,
    Random,
    Each,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selector {
    pub pick: Pick,
    pub group: Group,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Energy(Who),
    Material(Who),
    InPlay(Group),
    InPile(Who, Pile, Cards),
}

impl Quantity {
    pub fn of(self, owner: Who) -> Self {
        match self {
            Self::Energy(_) => Self::Energy(owner),
            Self::Material(_) => Self::Material(owner),
            Self::InPlay(group) => Self::InPlay(Group { owner, ..group }),
            Self::InPile(_, pile, cards) => Self::InPile(owner, pile, cards),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount {
    pub base: i16,
    pub per: Option<Quantity>,
}

impl Amount {
    /// As in "heal all damage".
    pub const ALL: Self = Self { base: i16::MAX, per: None };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Within(Quantity, Bounds),
    /// This player has more of it than the other.
    Leads(Who, Quantity),
    InZone(Zone),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Draw(Who, Amount),
    Gain(Who, Amount),
    Lose(Who, Amount),
    Mill(Who, Amount),
    DiscardAtRandom(Who, Amount),
    Prevent(Amount),
    /// Choose one card of a pile of yours. From the hand it is discarded, from elsewhere taken into hand.
    Choose(Pile, Cards),
    Affect(Selector, Change),
}

/// What happens to a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Damage(Amount),
    Heal(Amount),
    Boost(Stat, Amount),
    Stun { next_turn: bool },
    Destroy,
    Return,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Guard {
    /// The type of the card that must have set the trigger off.
    pub cause: Option<TypeId>,
    pub condition: Option<Condition>,
    pub roll: Option<Bounds>,
}

/// When an effect happens. "Your" and "enemy" are as the card's owner sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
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
}

impl Trigger {
    pub const LAST: Self = Self::YouGain;
    pub const COUNT: usize = Self::LAST as usize + 1;

    pub const fn bit(self) -> u32 {
        1 << self as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grant {
    Bonus(Stat, Amount),
    ReachBack,
    CannotAttack,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sentence {
    Nothing,
    Effect {
        trigger: Trigger,
        guard: Guard,
        verbs: Vec<Verb>,
    },
    /// Holds for as long as the card is active.
    Lasting {
        selector: Selector,
        grants: Vec<Grant>,
        condition: Option<Condition>,
    },
}
