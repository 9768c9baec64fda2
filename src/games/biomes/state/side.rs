//! One player's half of the table.

use wide::{i16x16, u8x16};

use super::row::{Numbers, Row};
use crate::games::biomes::cards::{
    ADAPTABLE, CardData, Channel, CompiledDeck, MAX_MADE, NO_CARD, PLACES, Piece, Rules,
};
use crate::games::bits::bit;
use crate::games::lab_game::MAX_DECK;

/// Facts about aliens, as masks of places. They travel with an alien that migrates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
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
pub(crate) struct Side {
    /// With every bonus.
    pub now: Numbers,
    /// What lapses at the end of the turn.
    pub boost: Numbers,
    /// What each top biome gives while an alien is on it.
    pub host_bonus: Numbers,
    /// As printed.
    pub printed: Numbers,
    pub consumption: Row,
    pub damage: Row,
    pub stack_damage: Row,
    /// The resources of each top biome, as printed.
    pub top_printed: Row,
    /// What text has added to the resources of buried biomes.
    pub buried_bonus: Row,
    /// The slots of the top biome and of the alien's top form.
    pub top: [u8; PLACES],
    pub alien: [u8; PLACES],
    /// The id of each alien's top form.
    pub alien_id: [u8; PLACES],
    /// For each slot in play, the biome or the earlier form beneath it.
    pub under: [u8; MAX_DECK],
    /// For each of the deck's types the stacks with it on top, then those with it anywhere.
    pub homes: [u16; 2 * ADAPTABLE as usize],
    /// The face of the card that text made in each of the last slots.
    pub made: [u8; MAX_MADE],
    /// For each channel the active cards that wait for it, by [`Side::card_bit`]. One more entry, which is never read,
    /// takes the cards that wait for none.
    pub listeners: [u32; Channel::COUNT + 1],
    /// The active cards whose text goes on mattering.
    pub with_text: u32,
    /// The active cards with lasting text.
    pub auras: u32,
    /// Those whose lasting text is more than a bonus for hosting an alien.
    pub general_auras: u32,
    /// The top biomes whose host bonus no alien has had yet.
    pub unvisited: u16,
    pub energy: i32,
    pub material: i32,
    pub stacks: u16,
    pub aliens: u16,
    pub marks: Marks,
    pub reach_back: u16,
    pub cannot_attack: u16,
    /// The stacks that have lost a biome.
    pub has_lost: u16,
    pub failed_draws: u16,
}

impl Side {
    pub fn new(energy: i32) -> Self {
        Self {
            now: Numbers::default(),
            boost: Numbers::default(),
            host_bonus: Numbers::default(),
            printed: Numbers::default(),
            consumption: Row::default(),
            damage: Row::default(),
            stack_damage: Row::default(),
            top_printed: Row::default(),
            buried_bonus: Row::default(),
            made: [0; _],
            top: [NO_CARD; PLACES],
            alien: [NO_CARD; PLACES],
            alien_id: [NO_CARD; PLACES],
            under: [NO_CARD; MAX_DECK],
            homes: [0; _],
            listeners: [0; _],
            with_text: 0,
            auras: 0,
            general_auras: 0,
            unvisited: 0,
            energy,
            material: 0,
            stacks: 0,
            aliens: 0,
            marks: Marks::default(),
            reach_back: 0,
            cannot_attack: 0,
            has_lost: 0,
            failed_draws: 0,
        }
    }

    /// The card in a slot, or one without text for [`NO_CARD`].
    #[inline(always)]
    pub fn data<'a>(&self, deck: &'a CompiledDeck, slot: u8) -> &'a CardData {
        if deck.is_made(slot) { self.made_card(deck, slot) } else { deck.card_or_blank(slot) }
    }

    /// The same for a slot that is known to hold a card.
    #[inline(always)]
    pub fn data_in<'a>(&self, deck: &'a CompiledDeck, slot: u8) -> &'a CardData {
        if deck.is_made(slot) { self.made_card(deck, slot) } else { deck.card(slot) }
    }

    #[inline(always)]
    fn made_card<'a>(&self, deck: &'a CompiledDeck, slot: u8) -> &'a CardData {
        std::hint::cold_path();
        &deck.made[usize::from(self.made[usize::from(slot) % MAX_MADE])]
    }

    /// The alien or the top biome there, which there must be.
    #[inline]
    pub fn data_at<'a>(&self, deck: &'a CompiledDeck, piece: Piece, place: u8) -> &'a CardData {
        self.data_in(deck, self.card(piece, place))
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
    pub fn fits(&self, alien: &CardData) -> u16 {
        self.homes[usize::from(alien.home) % self.homes.len()]
            & self.now.resources.above(i16x16::splat(alien.consumption - 1))
    }

    /// The places that hold the alien that `evolution` evolves from.
    #[inline]
    pub fn earlier_forms(&self, evolution: &CardData) -> u16 {
        u8x16::from(self.alien_id).simd_eq(u8x16::splat(evolution.evolves_from)).to_bitmask() as u16 & self.aliens
    }

    /// The resources of a stack's top biome, with the stack's bonuses.
    #[inline]
    pub fn top_resources(&self, place: u8) -> i16 {
        let bonus =
            (self.now.resources[place] - self.printed.resources[place]).saturating_sub(self.buried_bonus[place]);
        self.top_printed[place].saturating_add(bonus).max(0)
    }

    /// The damage that destroys a stack's top biome.
    #[inline]
    pub fn toughness(&self, rules: &Rules, place: u8) -> i16 {
        if rules.whole_stack_is_tough { self.now.resources[place] } else { self.top_resources(place) }
    }

    #[inline]
    pub fn attackers(&self) -> u16 {
        self.aliens & !(self.marks.acted | self.marks.fresh | self.marks.stunned | self.cannot_attack)
    }
}
