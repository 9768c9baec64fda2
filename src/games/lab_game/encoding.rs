//! A game as numbers, for programs that learn to play it.

use crate::engine::Game;

/// The number of a legal action that has no room in the [`Layout`].
pub(crate) const UNNUMBERED: i32 = -1;

/// A part of a flat array.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    /// What it holds.
    pub name: &'static str,
    /// Its first place in the array.
    pub start: usize,
    /// Its last axis changes fastest.
    pub shape: Vec<usize>,
    /// The names along the last axis, if it has any.
    pub columns: &'static [&'static str],
}

/// What the places of a flat array mean.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// In order.
    pub blocks: Vec<Block>,
    /// Of the whole.
    pub size: usize,
}

impl Layout {
    /// Returns where the block starts.
    pub(crate) fn add(&mut self, name: &'static str, shape: &[usize]) -> usize {
        self.add_rows(name, shape, &[])
    }

    pub(crate) fn add_rows(&mut self, name: &'static str, rows: &[usize], columns: &'static [&'static str]) -> usize {
        let shape: Vec<usize> = rows.iter().copied().chain((!columns.is_empty()).then_some(columns.len())).collect();
        let start = self.size;
        self.size += shape.iter().product::<usize>();
        self.blocks.push(Block { name, start, shape, columns });
        start
    }
}

/// Numbers the actions and views of one matchup. Seats count from the viewer's. Users' trained policies depend on the
/// layouts, so those never change.
pub trait Encoder<G: Game>: Send + Sync {
    /// The same for every matchup of a set.
    fn actions(&self) -> &Layout;

    /// Likewise.
    fn observation(&self) -> &Layout;

    /// Appends the number of each legal action, or -1 if it has none.
    fn number(&self, view: &G::View<'_>, legal: &[G::Action], out: &mut Vec<i32>);

    /// Writes all of `out`. `legal` is empty unless the viewer decides.
    fn observe(&self, view: &G::View<'_>, legal: &[G::Action], out: &mut [i16]);
}

/// A number too large for an observation counts as the largest that fits.
#[inline]
pub(crate) fn short(number: impl Into<i64>) -> i16 {
    number.into().clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

/// Writes a row of the block that begins at `start`.
#[inline]
pub(crate) fn put_row<const N: usize>(out: &mut [i16], start: usize, row: usize, values: [i16; N]) {
    out[start + row * N..][..N].copy_from_slice(&values);
}
