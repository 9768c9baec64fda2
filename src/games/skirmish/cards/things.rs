//! What text can speak of: figures, places, numbers, and facts about them.

use super::terrain::Terrain;
pub use crate::language::Relation;

/// A distance in half cards. None at all is a touch.
pub type Halves = u16;

/// As the text's owner sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Friendly,
    Enemy,
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    This,
    /// The figures of this card.
    Squad,
    /// The subject of the trigger, or each figure that lasting text is about.
    It,
    /// The figure that it fights, or has just fought.
    Foe,
    Chosen,
    All(Side),
}

/// Of `Squad` and `All`, only those on the table count, unless a test asks for those that are out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub who: Who,
    pub tests: Vec<Test>,
}

impl Who {
    pub fn group(self) -> Group {
        Group { who: self, tests: Vec::new() }
    }

    pub fn that(self, test: Test) -> Group {
        Group { who: self, tests: vec![test] }
    }

    pub fn is_one(self) -> bool {
        !matches!(self, Self::Squad | Self::All(_))
    }
}

impl Group {
    pub fn is_out(&self) -> bool {
        self.tests.contains(&Test::Status(Status::Out))
    }
}

/// Some pieces of terrain, by kind and by who placed them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ground {
    pub kind: Option<Terrain>,
    pub side: Side,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Centre,
    Base(Side),
    Terrain(Ground),
    Figures(Box<Group>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    /// No figure is near itself.
    Near(Place, Halves),
    OtherThan(Who),
    OfCard(Who),
    Marked,
    Fighting(Box<Group>),
    Status(Status),
    /// By how much the totals of its fight differed.
    Margin(Relation, i16),
    /// Its draw in that fight.
    Drew(Relation, i16),
    /// Of the printed numbers.
    Number(Stat, Relation, Yardstick),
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
    Out,
    InSquad,
    /// These seven are of the fight that is under way.
    Attacking,
    Defending,
    AtRange,
    DrewInfinity,
    Beaten,
    Tied,
    Victorious,
    /// These two are of the current turn.
    Moved,
    Fought,
    /// Nearer to the base of the text's owner than to any other.
    InOwnHalf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Combat,
    Roll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yardstick {
    Fixed(i16),
    Of(Who),
}

/// Every amount stops at the ends of an `i16`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Amount {
    Fixed(i16),
    /// Those that must be near an enemy base are counted at the one that has most.
    Count(Group),
    /// The figure cards that have such a figure, counted in the same way.
    Cards(Group),
    /// The most figure cards of one rival from which the player has knocked a figure out.
    Victims,
    /// The most friendly figures that are within this distance of one enemy figure.
    Crowd(Halves),
    /// How many more of these the player has than the rival who has most.
    Lead(Vec<Test>),
    /// The pieces that have one of these figures near.
    Pieces(Ground, Group, Halves),
    /// By its place among the card's trackers.
    Tally(u8),
    /// The player's own turns that are over.
    Turns,
    /// The player's figure cards that have won a fight.
    Winners,
    /// The most fights that one of the player's figures has won since it was last knocked out.
    LongestRun,
    /// The printed combat of the subject's foe, less its own.
    FoesLead,
    /// This number, less the subject's printed combat.
    Shortfall(i16),
    /// The last die, or 1 for heads and 0 for tails.
    Luck,
    Times(i16, Box<Amount>),
    AtMost(Box<Amount>, i16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Start,
    End,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    Compare(Amount, Relation, Amount),
    /// There is such a piece, and each has a friendly figure near.
    EveryPiece(Ground, Halves),
    /// There is such a piece, and the tracker of visits has counted each.
    EveryVisited(u8),
    YourTurn,
    /// Of the player's own turn.
    At(Edge),
    /// The last sentence was carried out.
    Did,
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub fn at_least(amount: Amount, least: i16) -> Self {
        Self::Compare(amount, Relation::AtLeast, Amount::Fixed(least))
    }

    pub fn some(group: Group) -> Self {
        Self::at_least(Amount::Count(group), 1)
    }

    pub fn none(group: Group) -> Self {
        Self::Compare(Amount::Count(group), Relation::Exactly, Amount::Fixed(0))
    }

    /// The player has a figure there, and no rival has.
    pub fn alone_at(place: Place, halves: Halves) -> Self {
        let there = |side| Who::All(side).that(Test::Near(place.clone(), halves));
        Self::some(there(Side::Friendly)).and(Self::none(there(Side::Enemy)))
    }

    pub fn not(self) -> Self {
        if let Self::Not(inner) = self { *inner } else { Self::Not(Box::new(self)) }
    }

    pub fn and(self, other: Self) -> Self {
        let parts = |condition| if let Self::All(all) = condition { all } else { vec![condition] };
        Self::All([parts(self), parts(other)].concat())
    }

    pub fn or(self, other: Self) -> Self {
        let parts = |condition| if let Self::Any(any) = condition { any } else { vec![condition] };
        Self::Any([parts(self), parts(other)].concat())
    }
}
