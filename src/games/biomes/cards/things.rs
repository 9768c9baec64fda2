//! What text can speak of: players, cards and pieces, numbers, and facts about them.

use super::keyword::{Counter, Keyword};
pub use crate::language::Relation;

/// An index into the set's types.
pub type TypeId = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardKind {
    Alien,
    Biome,
    Event,
}

/// What can be on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Alien,
    Biome,
}

/// What a noun names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Alien,
    Biome,
    /// Its top biome stands for it.
    Stack,
    Event,
    /// Of any kind. On the table, an alien or a top biome.
    Card,
    Player,
    /// A card or a player, as in "any target".
    Anything,
}

impl Kind {
    pub fn includes(self, kind: CardKind) -> bool {
        match self {
            Self::Alien => kind == CardKind::Alien,
            Self::Biome | Self::Stack => kind == CardKind::Biome,
            Self::Event => kind == CardKind::Event,
            Self::Card | Self::Anything => true,
            Self::Player => false,
        }
    }

    #[inline]
    fn piece(self) -> Option<Piece> {
        match self {
            Self::Alien => Some(Piece::Alien),
            Self::Biome | Self::Stack => Some(Piece::Biome),
            _ => None,
        }
    }

    pub fn includes_players(self) -> bool {
        matches!(self, Self::Player | Self::Anything)
    }
}

impl From<CardKind> for Kind {
    fn from(kind: CardKind) -> Self {
        [Self::Alien, Self::Biome, Self::Event][kind as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Front,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pile {
    Hand,
    Deck,
    Grave,
    Exile,
}

/// Numbers, in the order of their ability's text, the things that it chooses, draws or makes.
pub type PickId = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    This,
    /// What the trigger is about: the alien that died, the card that was drawn.
    Cause,
    /// The trigger's other party: the defender of an attacker, the source of damage.
    Other,
    Picked(PickId),
    /// Each thing that is being affected, in turn.
    Each,
    /// What a delayed or attached ability was left on.
    Kept,
}

/// Something that was named before. It is nothing unless it is of this kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ref {
    pub role: Role,
    pub kind: Kind,
}

impl Role {
    pub const fn of(self, kind: Kind) -> Ref {
        Ref { role: self, kind }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    You,
    Opponent,
    Both,
    /// Whose turn it is.
    Active,
    OwnerOf(Ref),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Within {
    /// Aliens and top biomes.
    Table,
    /// Buried biomes too.
    Stacks,
    Buried,
    Pile(Pile),
    Among(PickId),
    Anywhere,
}

/// "your other lava aliens in the front zone", "a biome card in your grave".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub kind: Kind,
    pub owner: Who,
    pub within: Within,
    pub zone: Option<Zone>,
    /// In the same stack as this.
    pub stack: Option<Ref>,
    pub tests: Vec<Test>,
}

impl Group {
    pub const fn all(kind: Kind) -> Self {
        Self { kind, owner: Who::Both, within: Within::Table, zone: None, stack: None, tests: Vec::new() }
    }

    /// What they all are, if they are all aliens in play or all top biomes.
    #[inline]
    pub fn piece(&self) -> Option<Piece> {
        self.kind.piece().filter(|_| self.within == Within::Table)
    }

    pub fn in_pile(owner: Who, pile: Pile) -> Self {
        Self { owner, within: Within::Pile(pile), ..Self::all(Kind::Card) }
    }

    pub fn is_on_table(&self) -> bool {
        matches!(self.within, Within::Table | Within::Stacks | Within::Buried)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    Is(Ref),
    Kind(Kind),
    Type(TypeId),
    TypeOf(Ref),
    ZoneOf(Ref),
    InStackOf(Ref),
    /// As the sheet spells it.
    Named(String),
    EvolvesFrom(Ref),
    Measure(Measure, Relation, Amount),
    /// No other of the group has more, or less.
    Extreme(Measure, Relation),
    Status(Status),
    Has(Keyword),
    /// Its stack holds one of these.
    With(Box<Group>),
    Not(Box<Test>),
    Any(Vec<Test>),
}

impl Test {
    pub fn not(self) -> Self {
        if let Self::Not(inner) = self { *inner } else { Self::Not(Box::new(self)) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Token,
    /// It evolves from something.
    Evolved,
    Starving,
    Stunned,
    /// These three are of the current turn.
    Arrived,
    Attacked,
    Migrated,
}

/// The numbers that text can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Resources,
    Attack,
    Health,
    Consumption,
    Cost,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Health is what is left.
    Stat(Stat),
    FullHealth,
    Damage,
    /// The biomes in its stack.
    Height,
    /// The resources of its whole stack.
    StackResources,
    /// Of one kind, or of all.
    Counters(Option<Counter>),
    Energy,
    Material,
}

/// What is counted for each player during a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Played(CardKind),
    /// One of their own died or was destroyed.
    Lost(Piece),
}

impl Deed {
    pub const COUNT: usize = 5;

    pub fn index(self) -> usize {
        match self {
            Self::Played(kind) => kind as usize,
            Self::Lost(piece) => 3 + piece as usize,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Things {
    The(Ref),
    /// The alien, the top biome or the stack where that is or was.
    Beside(Kind, Ref),
    /// The biome directly under that biome.
    Beneath(Ref),
    Every(Group),
    Players(Who),
}

impl Things {
    /// What they all are, if nothing but aliens or nothing but top biomes is meant.
    pub fn piece(&self) -> Option<Piece> {
        match self {
            Self::The(_) | Self::Beside(..) => self.kind().piece(),
            Self::Every(group) => group.piece(),
            _ => None,
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::The(Ref { kind, .. }) | Self::Beside(kind, _) | Self::Every(Group { kind, .. }) => *kind,
            Self::Beneath(_) => Kind::Biome,
            Self::Players(_) => Kind::Player,
        }
    }
}

/// Every amount stops at the ends of an `i16`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Amount {
    Fixed(i16),
    Count(Group),
    /// How many different types are among them.
    Types(Group),
    /// Summed.
    Of(Things, Measure),
    Greatest(Group, Measure),
    Deeds(Who, Vec<Deed>),
    Rolled,
    Heads,
    /// The damage or energy that set the trigger off.
    Heard,
    /// How much the last effect did, of those that do not use this themselves.
    Result,
    Times(i16, Box<Amount>),
    Sum(Box<[Amount; 2]>),
    Share {
        of: Box<Amount>,
        parts: i16,
        rounds_up: bool,
    },
    AtMost(Box<Amount>, i16),
}

impl Amount {
    /// As in "heal all damage".
    pub const ALL: Self = Self::Fixed(i16::MAX);
    pub const ONE: Self = Self::Fixed(1);

    pub fn times(self, factor: i16) -> Self {
        match self {
            _ if factor == 1 => self,
            Self::Fixed(number) => Self::Fixed(number.saturating_mul(factor)),
            Self::Times(inner, amount) => amount.times(inner.saturating_mul(factor)),
            _ => Self::Times(factor, Box::new(self)),
        }
    }

    pub fn plus(self, more: Self) -> Self {
        match (self, more) {
            (Self::Fixed(a), Self::Fixed(b)) => Self::Fixed(a.saturating_add(b)),
            (a, b) => Self::Sum(Box::new([a, b])),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    Compare(Amount, Relation, Amount),
    /// One of the things is in the group.
    Is(Things, Group),
    /// The last offer was taken, or the last effect did something.
    Did,
    TurnOf(Who),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub fn not(self) -> Self {
        if let Self::Not(inner) = self { *inner } else { Self::Not(Box::new(self)) }
    }

    pub fn and(self, other: Self) -> Self {
        let parts = |condition| if let Self::All(all) = condition { all } else { vec![condition] };
        Self::All([parts(self), parts(other)].concat())
    }
}
