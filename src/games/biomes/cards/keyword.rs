//! The keywords that the rules themselves know, and the names that a set gives to its own keywords and counters.

/// A rule that holds for a piece, a card in hand or a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum Power {
    Haste,
    Guard,
    Flying,
    Trample,
    Lifelink,
    Deathtouch,
    Shield,
    Stealth,
    TwoAttacks,
    Adaptable,
    /// By the opponent's text.
    Hexproof,
    Shroud,
    /// By the opponent's events, and by anyone's.
    EnemyEventproof,
    Eventproof,
    /// By text.
    Indestructible,
    ReachBack,
    ReachEnergy,
    IgnoresGuard,
    IgnoresResistance,
    NoWeakness,
    NoStarvation,
    NoEnergyLoss,
    FreeMigration,
    EarlyEvolution,
    FitsAnyType,
    CantAttack,
    CantAttackAliens,
    CantAttackBiomes,
    CantAttackEnergy,
    CantBeAttacked,
    CantMigrate,
    CantEvolve,
    CantBeHealed,
    CantBeCovered,
    /// No alien may be played or migrate onto this biome.
    CantBeSettled,
    Silenced,
    CantBePlayed,
    CantDraw,
    CantGainEnergy,
}

impl Power {
    pub const COUNT: usize = Self::CantGainEnergy as usize + 1;

    pub const fn bit(self) -> u64 {
        1 << self as u64
    }

    pub fn is_drawback(self) -> bool {
        self as u8 >= Self::CantAttack as u8 && self != Self::CantBeAttacked
    }
}

/// A word of the set's own. Play compares its hash, and never its letters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub text: String,
    pub hash: u32,
}

impl Name {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), hash: crc32fast::hash(text.as_bytes()) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Keyword {
    Power(Power),
    /// One that stands for abilities, such as `regenerate 2`.
    Named(Name),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Counter {
    /// Each changes attack and health by so much.
    Stats(i8, i8),
    Poison,
    Named(Name),
}

/// A kind of counter, as a state holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CounterId {
    Stats(i8, i8),
    Poison,
    Named(u32),
}

impl Counter {
    pub(crate) fn id(&self) -> CounterId {
        match self {
            Self::Stats(attack, health) => CounterId::Stats(*attack, *health),
            Self::Poison => CounterId::Poison,
            Self::Named(name) => CounterId::Named(name.hash),
        }
    }
}

impl std::fmt::Display for Counter {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Stats(attack, health) => write!(formatter, "{attack:+}/{health:+}"),
            Self::Poison => formatter.write_str("poison"),
            Self::Named(name) => formatter.write_str(&name.text),
        }
    }
}
