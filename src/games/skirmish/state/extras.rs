//! The part of a state that only text beyond a basic way to win needs.

use arrayvec::ArrayVec;

use crate::engine::MAX_SEATS;
use crate::games::skirmish::cards::{CARDS, Draws, Duration, Edge, Halves, MAX_ABILITIES, MAX_TRACKERS};

/// In place of a figure's number.
pub(crate) const NO_FIGURE: u8 = u8::MAX;
const HOLDERS: usize = MAX_SEATS * (CARDS + 1);

/// One card of one seat: a figure card, or the base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Holder {
    pub seat: u8,
    pub card: u8,
}

impl Holder {
    pub fn index(self) -> usize {
        usize::from(self.seat) * (CARDS + 1) + usize::from(self.card)
    }
}

/// What the words of an ability stand for, on one occasion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Context {
    pub holder: Holder,
    pub this: u8,
    pub it: u8,
    pub foe: u8,
    pub chosen: u8,
    pub luck: u8,
    pub did: bool,
}

impl Context {
    pub fn of(holder: Holder, this: u8) -> Self {
        Self { holder, this, it: this, foe: NO_FIGURE, chosen: NO_FIGURE, luck: 0, did: false }
    }

    pub fn seat(&self) -> usize {
        self.holder.seat.into()
    }
}

/// A script that is running, or waits to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Task {
    pub context: Context,
    pub ability: u8,
    pub sentence: u8,
    /// The sentence's next effect, once its condition and its offer are behind it.
    pub effect: Option<u8>,
    pub has_begun: bool,
}

/// A grant that a script has left on some figures. It is named by its place in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub figures: u64,
    pub holder: Holder,
    /// The ability, the sentence and the effect.
    pub source: [u8; 3],
    /// For a number, its value when it was given.
    pub amount: i16,
    pub duration: Duration,
    pub turn: u16,
}

/// What is done next in a fight, once no text is waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Round {
    Draw,
    Compare,
    Tell,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bout {
    /// The attacker and the defender.
    pub figures: [u8; 2],
    pub hands: [Draws; 2],
    pub draws: [i16; 2],
    pub round: Round,
    /// For the attacker.
    pub result: Option<std::cmp::Ordering>,
    pub margin: i16,
    pub is_at_range: bool,
}

/// A knock-out that text may yet prevent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Doom {
    pub figure: u8,
    pub by: Holder,
    pub by_figure: u8,
}

/// A further move, or an attack within some distance, that one of these figures may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FollowUp {
    pub figures: u64,
    pub range: Option<Halves>,
    /// It is lost if the figure has fought in this turn.
    pub needs_peace: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stage {
    #[default]
    Starting,
    Acting,
    Acted,
    Ending,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extras {
    pub tasks: ArrayVec<Task, 24>,
    pub marks: ArrayVec<Mark, 32>,
    pub dooms: ArrayVec<Doom, 36>,
    pub follow_ups: ArrayVec<FollowUp, 12>,
    pub bout: Option<Bout>,
    pub tallies: [[i16; MAX_TRACKERS]; HOLDERS],
    /// A bit for each ability that has been used in this turn, or in the game if that is its limit.
    pub used_in_turn: [u8; HOLDERS],
    pub used_in_game: [u8; HOLDERS],
    /// For an ability with a longer limit, how often it has been used, or how many of its player's turns must start first.
    pub uses: [[u8; MAX_ABILITIES]; HOLDERS],
    /// The figures that are on their way back, for each tracker of trips.
    pub carriers: [u64; MAX_TRACKERS],
    /// By seat and figure: the fights won since its last knock-out.
    pub runs: [[u8; CARDS * 3]; MAX_SEATS],
    /// By the seat that marked them.
    pub marked: [u64; MAX_SEATS],
    /// By the seat that has knocked them out.
    pub victims: [u64; MAX_SEATS],
    pub moved: u64,
    pub fought: u64,
    /// Those whose move has yet to set text off.
    pub just_moved: u64,
    /// Whose turn it is. The state's `active` is whoever decides.
    pub turn_of: u8,
    pub stage: Stage,
    pub steps: u16,
    /// A bit for each seat that is owed one.
    pub extra_turns: u8,
    /// A bit for each seat that takes no action in its next turn.
    pub lost_turns: u8,
}

impl Extras {
    pub fn run_of(&mut self, figure: u8) -> &mut u8 {
        &mut self.runs.as_flattened_mut()[usize::from(figure)]
    }

    /// The start or the end of the turn, if it is now.
    pub fn edge(&self) -> Option<Edge> {
        match self.stage {
            Stage::Starting => Some(Edge::Start),
            Stage::Ending => Some(Edge::End),
            _ => None,
        }
    }
}
