//! Seeded randomness. Every source has a ChaCha8 stream of its own, so that none can shift another.

use std::convert::Infallible;

use rand::{Rng, SeedableRng, TryRng};
use rand_chacha::ChaCha8Rng;

use super::outcome::{MAX_SEATS, Seat};

const DICE_STREAMS: usize = 4;
const GAME_STREAMS: usize = MAX_SEATS + DICE_STREAMS;
const SEATING_STREAM: usize = GAME_STREAMS + MAX_SEATS;

/// The name of one source of chance within a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream(u8);

impl Stream {
    /// The game's dice.
    pub const DICE: Self = Self::dice(0);

    /// The shuffle of one seat's cards.
    #[inline]
    pub const fn shuffle(seat: Seat) -> Self {
        Self(seat.index() as u8)
    }

    /// One of four streams of dice. Paired games stay alike for longer when unrelated rolls use different ones.
    ///
    /// # Panics
    /// If `number` is above 3.
    #[inline]
    pub const fn dice(number: usize) -> Self {
        assert!(number < DICE_STREAMS, "there are four streams of dice");
        Self((MAX_SEATS + number) as u8)
    }

    #[inline]
    pub(crate) fn is_a_shuffle(self) -> bool {
        usize::from(self.0) < MAX_SEATS
    }
}

/// Where a game gets its luck.
pub trait Chance {
    /// A uniform number in `0..bound`. `bound` is at least 1.
    fn below(&mut self, stream: Stream, bound: u32) -> u32;

    /// Puts `items` in a uniformly random order.
    fn shuffle<T>(&mut self, stream: Stream, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(stream, last as u32 + 1) as usize);
        }
    }
}

/// All that the luck of one game depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deal {
    seed: u64,
    matchup: u64,
    index: u64,
}

impl Deal {
    /// Game `index` under `seed`.
    pub fn new(seed: u64, index: u64) -> Self {
        Self { seed, matchup: 0, index }
    }

    pub(crate) fn in_matchup(self, matchup: u64) -> Self {
        Self { matchup, ..self }
    }

    /// Other luck altogether, for playing the same game a second time.
    pub(crate) fn second_time(self) -> Self {
        Self { matchup: !self.matchup, ..self }
    }

    /// The game's own chance.
    #[inline(always)]
    pub fn dice(&self) -> Dice {
        Dice { deal: *self, streams: [const { None }; _] }
    }

    /// The private randomness of the bot in this seat.
    #[inline]
    pub fn bot_rng(&self, seat: Seat) -> BotRng {
        BotRng(self.stream(GAME_STREAMS + seat.index()))
    }

    /// Decides who sits at a table of three or four.
    pub(crate) fn seating_rng(&self) -> BotRng {
        BotRng(self.stream(SEATING_STREAM))
    }

    #[inline]
    fn stream(&self, number: usize) -> ChaCha8Rng {
        let mut key = [0; 32];
        for (bytes, word) in key.chunks_exact_mut(8).zip([self.seed, self.matchup, self.index, number as u64]) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        ChaCha8Rng::from_seed(key)
    }
}

/// The shuffles and dice of one real game.
#[derive(Clone, Debug)]
pub struct Dice {
    deal: Deal,
    /// Each is set up when it is first needed, since most games use only a few.
    streams: [Option<ChaCha8Rng>; GAME_STREAMS],
}

impl Dice {
    #[cold]
    fn open(&mut self, number: usize) -> &mut ChaCha8Rng {
        self.streams[number].insert(self.deal.stream(number))
    }
}

impl Chance for Dice {
    #[inline]
    fn below(&mut self, stream: Stream, bound: u32) -> u32 {
        let number = usize::from(stream.0) % GAME_STREAMS;
        let rng = if let Some(rng) = &mut self.streams[number] { rng } else { self.open(number) };
        bounded(rng, bound)
    }
}

/// A bot's private randomness. As a [`Chance`] it supplies the luck of the games that the bot imagines.
///
/// It also implements [`rand::Rng`], but `rand` may change what its ranges return between versions, and
/// [`pick`](Self::pick) never will.
#[derive(Clone, Debug)]
pub struct BotRng(ChaCha8Rng);

impl BotRng {
    /// A uniform index in `0..count`. `count` is at least 1.
    #[inline]
    pub fn pick(&mut self, count: usize) -> usize {
        bounded(&mut self.0, count as u32) as usize
    }

    /// A number that changes with every draw.
    #[inline]
    pub(crate) fn position(&self) -> u64 {
        self.0.get_word_pos() as u64
    }
}

impl Chance for BotRng {
    #[inline]
    fn below(&mut self, _: Stream, bound: u32) -> u32 {
        bounded(&mut self.0, bound)
    }
}

impl TryRng for BotRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

/// Lemire's multiply-and-reject draw: exactly uniform, and nearly always free of division.
#[inline]
fn bounded(rng: &mut ChaCha8Rng, bound: u32) -> u32 {
    loop {
        let product = u64::from(rng.next_u32()) * u64::from(bound);
        if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
            return (product >> 32) as u32;
        }
    }
}

/// Dice that a test dictates. Shuffles always give the first card left. A missing or unused roll fails the test.
#[cfg(test)]
#[derive(Default)]
pub(crate) struct Script(pub std::collections::VecDeque<u32>);

#[cfg(test)]
impl Chance for Script {
    fn below(&mut self, stream: Stream, bound: u32) -> u32 {
        if stream.is_a_shuffle() {
            return 0;
        }
        let roll = self.0.pop_front().expect("a die was rolled that the test did not script");
        assert!(roll < bound, "scripted roll {roll} is not below {bound}");
        roll
    }
}

#[cfg(test)]
impl Drop for Script {
    fn drop(&mut self) {
        assert!(self.0.is_empty() || std::thread::panicking(), "unused rolls: {:?}", self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rolls(dice: &mut Dice, stream: Stream) -> [u32; 8] {
        std::array::from_fn(|_| dice.below(stream, 1000))
    }

    #[test]
    fn one_stream_never_shifts_another() {
        let shuffle = Stream::shuffle(Seat::new(0));
        let (mut quiet, mut busy) = (Deal::new(1, 5).dice(), Deal::new(1, 5).dice());
        assert_ne!(rolls(&mut busy, Stream::DICE), rolls(&mut busy, Stream::shuffle(Seat::new(1))));
        assert_eq!(rolls(&mut quiet, shuffle), rolls(&mut busy, shuffle));
    }

    #[test]
    fn games_under_one_seed_are_independent() {
        let mut pairs = [0_f64; 36];
        let die = |index| Deal::new(1, index).dice().below(Stream::DICE, 6) as usize;
        (0..36_000).for_each(|game| pairs[die(2 * game) * 6 + die(2 * game + 1)] += 1.0);
        let chi_square: f64 = pairs.iter().map(|count| (count - 1000.0).powi(2) / 1000.0).sum();
        assert!(chi_square < 66.6, "{chi_square} is beyond the 99.9% point for 35 degrees of freedom");
    }

    #[test]
    fn a_shuffle_gives_every_order_equally_often() {
        let mut dice = Deal::new(1, 0).dice();
        let mut orders = std::collections::BTreeMap::new();
        for _ in 0..60_000 {
            let mut items = [0, 1, 2];
            dice.shuffle(Stream::DICE, &mut items);
            *orders.entry(items).or_insert(0) += 1;
        }
        assert_eq!(orders.len(), 6);
        assert!(orders.values().all(|count| (9_600..10_400).contains(count)), "{orders:?}");
    }
}
