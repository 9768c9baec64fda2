//! A game of Biomes in progress.

use arrayvec::ArrayVec;
use wide::{i16x16, u8x16};

use super::pack::{ADAPTABLE, Face, NO_CARD, Pack};
use super::text::{Piece, Pile, Stat, Trigger};
use crate::engine::Outcome;
use crate::engine::study::MAX_DECK;
use crate::games::bits::{Bits, bit};

/// Places 0 to 7 are a side's front zone, and 8 to 15 its back zone.
pub(super) const PLACES: usize = 16;
pub(super) const FRONT: u16 = 0x00ff;
pub(super) const BACK: u16 = 0xff00;
const MAX_WAITING: usize = 100;

/// One number for each place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Row(pub [i16; PLACES]);

impl Row {
    #[inline]
    pub fn lanes(&self) -> i16x16 {
        i16x16::from_array(self.0)
    }

    /// The places where this is above `other`.
    #[inline]
    pub fn above(&self, other: i16x16) -> u16 {
        self.lanes().simd_gt(other).to_bitmask() as u16
    }

    /// All ones in these places, and 0 in the others.
    #[inline]
    pub fn selecting(places: u16) -> i16x16 {
        let bits = i16x16::from_array(std::array::from_fn(|place| 1 << place));
        (i16x16::splat(places as i16) & bits).simd_eq(bits)
    }

    #[inline]
    pub fn plus(&self, other: i16x16) -> Self {
        Self(self.lanes().saturating_add(other).to_array())
    }

    #[inline]
    pub fn at_least_zero(&self) -> Self {
        Self(self.lanes().max(i16x16::ZERO).to_array())
    }

    #[inline]
    pub fn total(&self) -> i32 {
        self.lanes().dot(i16x16::ONE).reduce_add()
    }

    #[inline]
    pub fn add(&mut self, place: u8, amount: i16) {
        self[place] = self[place].saturating_add(amount);
    }
}

impl std::ops::Index<u8> for Row {
    type Output = i16;

    #[inline]
    fn index(&self, place: u8) -> &i16 {
        &self.0[usize::from(place) % PLACES]
    }
}

impl std::ops::IndexMut<u8> for Row {
    #[inline]
    fn index_mut(&mut self, place: u8) -> &mut i16 {
        &mut self.0[usize::from(place) % PLACES]
    }
}

/// The numbers that text can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Numbers {
    pub resources: Row,
    pub attack: Row,
    pub health: Row,
}

impl Numbers {
    #[inline]
    pub fn any(&self) -> bool {
        self.resources.lanes() | self.attack.lanes() | self.health.lanes() != i16x16::ZERO
    }

    #[inline]
    pub fn row(&mut self, stat: Stat) -> &mut Row {
        match stat {
            Stat::Resources => &mut self.resources,
            Stat::Attack => &mut self.attack,
            Stat::Health | Stat::Consumption => &mut self.health,
        }
    }
}

/// Cards off the table, as masks of the deck's slots. The deck has no order: each draw picks a card at random.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Piles {
    pub deck: u128,
    pub hand: u128,
    pub grave: u128,
    /// The cards in hand that the opponent has seen.
    pub revealed: u128,
    /// The ids of the cards in hand.
    pub held: u128,
}

impl Piles {
    pub fn pile(&self, pile: Pile) -> u128 {
        [self.hand, self.deck, self.grave][pile as usize]
    }

    #[inline]
    pub fn take_into_hand(&mut self, pack: &Pack, slot: u8) {
        self.hand |= bit::<u128>(slot);
        self.held |= bit::<u128>(pack.face(slot).id);
    }

    /// Gives up a copy of `card`. A revealed one goes first, or the opponent would learn that there was another.
    #[inline]
    pub fn take_from_hand(&mut self, pack: &Pack, card: u8) -> u8 {
        let copies = self.hand & pack.copies(card);
        let slot = if copies & self.revealed != 0 { copies & self.revealed } else { copies }.lowest();
        self.hand &= !bit::<u128>(slot);
        self.revealed &= !bit::<u128>(slot);
        if copies == bit::<u128>(slot) {
            self.held &= !bit::<u128>(pack.face(slot).id);
        }
        slot
    }
}

/// Facts about aliens, as masks of places. They travel with an alien that migrates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Marks {
    pub acted: u16,
    /// Played this turn.
    pub fresh: u16,
    pub evolved: u16,
    pub stunned: u16,
    pub stunned_next_turn: u16,
}

impl Marks {
    #[inline]
    pub fn each(&mut self, change: impl Fn(u16) -> u16) {
        for mask in
            [&mut self.acted, &mut self.fresh, &mut self.evolved, &mut self.stunned, &mut self.stunned_next_turn]
        {
            *mask = change(*mask);
        }
    }
}

/// All that is on one player's table. Both players see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Side {
    /// With every bonus.
    pub now: Numbers,
    /// What lapses at the end of the turn.
    pub boost: Numbers,
    /// What each top biome gives while an alien is on it.
    pub hospitality: Numbers,
    /// As printed.
    pub printed: Numbers,
    pub consumption: Row,
    pub damage: Row,
    pub stack_damage: Row,
    /// The slots of the top biome and of the alien's top form.
    pub top: [u8; PLACES],
    pub alien: [u8; PLACES],
    /// The id of each alien's top form.
    pub alien_id: [u8; PLACES],
    /// For each slot in play, the biome or the earlier form beneath it.
    pub under: [u8; MAX_DECK],
    /// For each of the deck's types the stacks with it on top, then those with it anywhere.
    pub homes: [u16; 2 * ADAPTABLE as usize],
    /// For each trigger the active cards that wait for it, by [`Side::card_bit`].
    pub listeners: [u32; Trigger::COUNT],
    /// The active cards with lasting text.
    pub auras: u32,
    /// Those whose lasting text is more than hospitality.
    pub wide_auras: u32,
    /// The top biomes whose hospitality no alien has had yet.
    pub unvisited: u16,
    pub energy: i32,
    pub material: i32,
    pub stacks: u16,
    pub aliens: u16,
    pub marks: Marks,
    pub reach_back: u16,
    pub cannot_attack: u16,
}

impl Side {
    pub fn new(energy: i32) -> Self {
        Self {
            now: Numbers::default(),
            boost: Numbers::default(),
            hospitality: Numbers::default(),
            printed: Numbers::default(),
            consumption: Row::default(),
            damage: Row::default(),
            stack_damage: Row::default(),
            top: [NO_CARD; PLACES],
            alien: [NO_CARD; PLACES],
            alien_id: [NO_CARD; PLACES],
            under: [NO_CARD; MAX_DECK],
            homes: [0; _],
            listeners: [0; _],
            auras: 0,
            wide_auras: 0,
            unvisited: 0,
            energy,
            material: 0,
            stacks: 0,
            aliens: 0,
            marks: Marks::default(),
            reach_back: 0,
            cannot_attack: 0,
        }
    }

    /// Aliens have bits 0 to 15, and top biomes 16 to 31.
    #[inline]
    pub fn card_bit(piece: Piece, place: u8) -> u32 {
        bit(place + piece as u8 * PLACES as u8)
    }

    /// The slot of the active card there, or [`NO_CARD`].
    #[inline]
    pub fn card(&self, piece: Piece, place: u8) -> u8 {
        (if piece == Piece::Alien { &self.alien } else { &self.top })[usize::from(place) % PLACES]
    }

    #[inline]
    pub fn occupied(&self, piece: Piece) -> u16 {
        if piece == Piece::Alien { self.aliens } else { self.stacks }
    }

    /// The slots of a stack's biomes, or of an alien's forms, from the top down.
    #[inline]
    pub fn layers(&self, piece: Piece, place: u8) -> impl Iterator<Item = u8> {
        let real = |slot: u8| (slot != NO_CARD).then_some(slot);
        std::iter::successors(real(self.card(piece, place)), move |&slot| {
            real(self.under[usize::from(slot) % MAX_DECK])
        })
    }

    /// The stacks that this alien fits, empty or not.
    #[inline]
    pub fn fits(&self, alien: &Face) -> u16 {
        self.homes[usize::from(alien.home) % self.homes.len()]
            & self.now.resources.above(i16x16::splat(alien.consumption - 1))
    }

    /// The places that hold the alien that `evolution` evolves from.
    #[inline]
    pub fn earlier_forms(&self, evolution: &Face) -> u16 {
        u8x16::from(self.alien_id).simd_eq(u8x16::splat(evolution.evolves_from)).to_bitmask() as u16 & self.aliens
    }

    /// The resources of a stack's top biome, with the stack's bonuses.
    #[inline]
    pub fn top_resources(&self, pack: &Pack, place: u8) -> i16 {
        let bonus = self.now.resources[place] - self.printed.resources[place];
        pack.face(self.card(Piece::Biome, place)).resources.saturating_add(bonus).max(0)
    }

    #[inline]
    pub fn attackers(&self) -> u16 {
        self.aliens & !(self.marks.acted | self.marks.fresh | self.marks.stunned | self.cannot_attack)
    }
}

/// A place on either side: 16 × side + place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot(pub u8);

impl Spot {
    pub const NONE: Self = Self(u8::MAX);

    #[inline]
    pub fn new(side: usize, place: u8) -> Self {
        Self(side as u8 * PLACES as u8 + place)
    }

    #[inline]
    pub fn side(self) -> usize {
        usize::from(self.0) / PLACES % 2
    }

    #[inline]
    pub fn place(self) -> u8 {
        self.0 % PLACES as u8
    }

    #[inline]
    pub fn mask(self) -> u32 {
        if self == Self::NONE { 0 } else { bit(self.0) }
    }
}

/// Text that is resolving, or waiting to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Task {
    /// The next operation, in the pack of `here`'s side.
    pub op: u16,
    pub card: u8,
    pub here: Spot,
    pub other: Spot,
    pub chosen: Spot,
    /// How many effects set this one off.
    pub depth: u8,
    /// How often it is still to run: three cards drawn set a trigger off three times.
    pub times: u8,
}

impl Task {
    /// In place of an operation: the damage of an attack by `here` on `other`.
    pub const STRIKE: u16 = u16::MAX;

    #[inline]
    pub fn new(op: u16, card: u8, here: Spot, other: Spot) -> Self {
        Self { op, card, here, other, chosen: Spot::NONE, depth: 0, times: 1 }
    }
}

/// What happens next, once no text is waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Draw,
    Act,
    Lapse,
    Starve,
    Judge,
}

/// The state of the turn. Both players see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Flow {
    pub outcome: Option<Outcome>,
    pub turn: u16,
    pub actions: u16,
    /// What scales have taken off the current attack.
    pub prevented: i16,
    pub phase: Phase,
    /// Whether the first seat plays the second deck.
    pub swapped: bool,
    pub countdown_started: bool,
    /// Whether any boost or biome damage waits to lapse.
    pub has_temporary: bool,
    /// Whether `Side::now` may differ from the printed numbers.
    pub has_bonuses: bool,
    /// Whether the table has changed since the bonuses were worked out.
    pub stale: bool,
    /// The event that is resolving.
    pub event: u8,
    /// The top biome where the resolving text chose last, so that "it" never means the one beneath.
    pub chosen_top: u8,
    /// Where the triggers that the resolving text has set off start in the queue.
    pub first_trigger: u8,
}

/// A game of Biomes in progress.
#[derive(Debug, PartialEq, Eq)]
pub struct State {
    pub(super) sides: [Side; 2],
    pub(super) piles: [Piles; 2],
    pub(super) flow: Flow,
    /// If this is not empty between actions, its first task waits for a choice.
    pub(super) waiting: ArrayVec<Task, MAX_WAITING>,
}

impl Clone for State {
    #[inline]
    fn clone(&self) -> Self {
        Self { waiting: self.waiting.clone(), ..*self }
    }

    /// The queue is a third of the state and nearly always empty, so this copies only what is in it.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.sides = source.sides;
        (self.piles, self.flow) = (source.piles, source.flow);
        self.waiting.clone_from(&source.waiting);
    }
}

impl State {
    /// The side whose turn it is.
    #[inline]
    pub(super) fn active(&self) -> usize {
        usize::from(self.flow.turn + 1) % 2
    }

    #[inline]
    pub(super) fn top_at(&self, spot: Spot) -> u8 {
        self.sides[spot.side()].card(Piece::Biome, spot.place())
    }

    #[inline]
    pub(super) fn drop_first_task(&mut self) {
        if self.waiting.len() == 1 { self.waiting.clear() } else { _ = self.waiting.remove(0) }
    }

    /// The side that decides next.
    #[inline]
    pub(super) fn deciding(&self) -> usize {
        self.waiting.first().map_or(self.active(), |task| task.here.side())
    }
}
