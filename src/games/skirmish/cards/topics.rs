//! What each card's text has a say in, so that the rules ask only the cards that might answer.

use super::ability::{Ability, CardText, Grant, Happening, Start, Tracker};
use super::things::Edge;

#[derive(Clone, Copy)]
pub(crate) enum Topic {
    /// Combat, rolls and what infinity counts as.
    Numbers,
    Traits,
    Range,
    Moves,
    Redeploying,
    /// The numbers and the traits that count in a fight.
    Fighting,
    /// Trips and visits.
    Journeys,
    News(Happening),
}

impl Topic {
    const COUNT: usize = Self::News(Happening::GameStarts).number() + 1;

    #[inline]
    const fn number(self) -> usize {
        match self {
            Self::Numbers => 0,
            Self::Traits => 1,
            Self::Range => 2,
            Self::Moves => 3,
            Self::Redeploying => 4,
            Self::Fighting => 5,
            Self::Journeys => 6,
            Self::News(Happening::Fights) => 7,
            Self::News(Happening::Draws) => 8,
            Self::News(Happening::WouldFall) => 9,
            Self::News(Happening::Falls) => 10,
            Self::News(Happening::KnocksOut) => 11,
            Self::News(Happening::Wins) => 12,
            Self::News(Happening::Loses) => 13,
            Self::News(Happening::Ties) => 14,
            Self::News(Happening::Fought) => 15,
            Self::News(Happening::Moves) => 16,
            Self::News(Happening::Redeploys) => 17,
            Self::News(Happening::Turn(Edge::Start)) => 18,
            Self::News(Happening::Turn(Edge::End)) => 19,
            Self::News(Happening::GameStarts) => 20,
        }
    }

    fn of_grant(grant: &Grant) -> impl Iterator<Item = Self> {
        let kind = match grant {
            Grant::Combat(_) | Grant::Roll(_) | Grant::Infinity(_) => Self::Numbers,
            Grant::Trait(_) => Self::Traits,
            Grant::Range(_) => Self::Range,
            Grant::Moves { .. } => Self::Moves,
            Grant::RedeploysAt(_) => Self::Redeploying,
        };
        std::iter::once(kind).chain(grant.counts_in_fights().then_some(Self::Fighting))
    }

    fn of_ability(ability: &Ability) -> Vec<Self> {
        match ability {
            Ability::Lasting { grants, .. } => grants.iter().flat_map(Self::of_grant).collect(),
            Ability::Script(script) if let Start::On(trigger) = &script.start => vec![Self::News(trigger.happening)],
            _ => Vec::new(),
        }
    }

    fn of_tracker(tracker: &Tracker) -> Vec<Self> {
        match tracker {
            Tracker::Counters(_) => Vec::new(),
            // A count for a turn, or of wins in a row, starts again at the last three.
            Tracker::Deeds(trigger, _) => {
                [trigger.happening, Happening::Turn(Edge::Start), Happening::Loses, Happening::Ties]
                    .map(Self::News)
                    .into()
            }
            Tracker::Turns { edge, .. } => vec![Self::News(Happening::Turn(*edge))],
            Tracker::Trips(_) | Tracker::Visits(_) => vec![Self::Journeys],
        }
    }
}

/// For each topic, a bit for each of a team's cards that has a say in it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Voices([u8; Topic::COUNT]);

impl Voices {
    pub fn of(texts: &[CardText]) -> Self {
        let mut cards = [0; Topic::COUNT];
        for (card, text) in texts.iter().enumerate() {
            let of_abilities = text.abilities.iter().flat_map(Topic::of_ability);
            for topic in of_abilities.chain(text.trackers.iter().flat_map(Topic::of_tracker)) {
                cards[topic.number()] |= 1 << card;
            }
        }
        Self(cards)
    }

    #[inline]
    pub fn on(&self, topic: Topic) -> u8 {
        self.0[topic.number()]
    }
}
