//! A position as numbers, for a learned evaluation.

/// The places in which a network tells cards apart by name: one's own table, the others', and one's own hand.
pub(crate) const ZONES: usize = 3;

/// Where a card is, as the seat that a position is described for sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Zone {
    /// In play on its own side.
    Own,
    /// In play on another's.
    Rival,
    /// In its hand.
    Hand,
}

/// What [`Evaluate::describe`](crate::Evaluate::describe) fills in.
#[derive(Debug)]
pub struct Description {
    /// The game's inputs, then [`ZONES`] for each name that the network knows, and then padding.
    pub(crate) numbers: Vec<i16>,
    /// For each of the game's cards, the first of its numbers. Empty if the network knows no names.
    pub(crate) by_card: Vec<Option<u16>>,
    pub(crate) is_at_rest: bool,
    pub(crate) settled: f32,
}

impl Description {
    /// A network learns best from inputs that usually vary by about this much.
    pub const UNIT: i16 = 16;
    /// An input beyond this, either way, counts as this.
    pub const LIMIT: i16 = 255;

    /// At least [`Evaluate::INPUTS`](crate::Evaluate::INPUTS) numbers, all 0 at first. Leave any more alone.
    #[inline]
    pub fn inputs(&mut self) -> &mut [i16] {
        &mut self.numbers
    }

    /// Notes one copy of a card, by its place in [`Evaluate::card_names`](crate::Evaluate::card_names). Training on a
    /// set then learns what that card does beyond what the inputs show.
    #[inline]
    pub fn card(&mut self, card: usize, zone: Zone) {
        if let Some(&Some(first)) = self.by_card.get(card) {
            let count = &mut self.numbers[usize::from(first) + zone as usize];
            *count = count.saturating_add(Self::UNIT);
        }
    }

    /// Lets the first estimate alone decide, to a degree from 0 to 1. Use it where the game can count out what is left.
    #[inline]
    pub fn go_by_estimate(&mut self, degree: f32) {
        self.settled = degree.clamp(0.0, 1.0);
    }

    /// Whether the seat is to be taken as doing no more in this turn, so that what it could still do is worth nothing.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        self.is_at_rest
    }
}
