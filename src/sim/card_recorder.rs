//! Counts what each card does, by watching events.

use std::marker::PhantomData;

use arrayvec::ArrayVec;

use super::card_tally::{CardTally, Counted, DeckTally};
use super::counts::Seen;
use super::sketch::{HeldCard, Race, is_comeback};
use super::tally::ArmTally;
use crate::engine::{MAX_SEATS, Observer, Outcome, Seat, Seating};
use crate::games::{CardEvent, LabGame, MAX_COUNTERS, MAX_DECK, MatchSetup};

/// What one seat's slots did in the current game.
struct SeatLog {
    /// The slots that came to hand, the dealt ones first and the top cards first among those.
    seen: ArrayVec<u8, MAX_DECK>,
    searched: ArrayVec<u8, MAX_DECK>,
    /// A card that is shuffled back may come again, and counts once.
    has_come: [bool; MAX_DECK],
    dealt: usize,
    top: usize,
    /// 0 for a slot that has not been played.
    played_on: [u16; MAX_DECK],
}

/// What a slot has done since the recorder was made, whatever the results.
#[derive(Clone, Copy, Default)]
struct Doings {
    ever: u32,
    counters: [u32; MAX_COUNTERS],
}

pub(super) struct CardRecorder<G> {
    /// For each tallied deck, the card in each slot.
    cards_by_slot: Vec<[u8; MAX_DECK]>,
    decks: Vec<DeckTally>,
    /// By deck. The last stands for all the decks that are not tallied.
    doings: Box<[[Doings; MAX_DECK]; 3]>,
    deck_by_seat: [usize; MAX_SEATS],
    seats: [SeatLog; MAX_SEATS],
    /// For each turn so far, the seats that trailed as it began.
    behind: Vec<u8>,
    comebacks: Seen,
    game: PhantomData<G>,
}

impl<G: LabGame> CardRecorder<G> {
    pub fn new(setup: &MatchSetup, seats: usize) -> Self {
        let (mut cards_by_slot, mut decks) = (Vec::new(), Vec::new());
        for deck in setup.decks.iter().take(if seats == 2 { 2 } else { 1 }) {
            let counts = deck.counts();
            let card = |slot: usize| {
                deck.slots.get(slot).and_then(|card| counts.iter().position(|(known, _)| known.name == card.name))
            };
            cards_by_slot.push(std::array::from_fn(|slot| card(slot).unwrap_or(0) as u8));
            let (cards, together) =
                (vec![CardTally::default(); counts.len()], vec![0; DeckTally::pair(counts.len(), 0)]);
            decks.push(DeckTally { cards, together, ..DeckTally::default() });
        }
        Self {
            cards_by_slot,
            decks,
            doings: Box::new([[Doings::default(); MAX_DECK]; 3]),
            deck_by_seat: [0; MAX_SEATS],
            seats: std::array::from_fn(|_| SeatLog {
                seen: ArrayVec::new(),
                searched: ArrayVec::new(),
                has_come: [false; MAX_DECK],
                dealt: 0,
                top: 0,
                played_on: [0; MAX_DECK],
            }),
            behind: Vec::with_capacity(1024),
            comebacks: Seen::default(),
            game: PhantomData,
        }
    }

    #[inline]
    pub fn begin(&mut self, seating: Seating, seats: usize) {
        self.behind.clear();
        for (seat, log) in self.seats.iter_mut().enumerate().take(seats) {
            let deck = seating.deck(Seat::new(seat));
            self.deck_by_seat[seat] = if deck < self.decks.len() { deck } else { 2 };
            log.seen.clear();
            log.searched.clear();
            log.has_come = [false; MAX_DECK];
            (log.dealt, log.top, log.played_on) = (0, 0, [0; MAX_DECK]);
        }
    }

    #[inline]
    pub fn end(&mut self, index: u64, outcome: Outcome, seats: usize) {
        if is_comeback(&self.behind, outcome.winner(seats)) {
            self.comebacks.merge(Seen::once(index));
        }
        for (seat, log) in self.seats.iter().enumerate().take(seats) {
            let deck = self.deck_by_seat[seat];
            if let (Some(tally), Some(cards)) = (self.decks.get_mut(deck), self.cards_by_slot.get(deck)) {
                let points = outcome.ending().map(|_| outcome.payoff(Seat::new(seat)) as u64);
                log.add_to(tally, cards, points, index);
            }
        }
    }

    pub fn race(&self, outcome: Outcome, seats: usize) -> Race {
        Race::new(&self.behind, seats, outcome.winner(seats))
    }

    /// The top cards of the tallied decks, in the game that has just ended.
    pub fn hands(&self, seats: usize) -> Vec<HeldCard> {
        let mut hands = Vec::with_capacity(self.seats.iter().map(|log| log.top).sum());
        for (log, &deck) in self.seats.iter().zip(&self.deck_by_seat).take(seats) {
            let Some(cards) = self.cards_by_slot.get(deck) else { continue };
            let slots = log.seen[..log.top].iter().map(|&slot| usize::from(slot) % MAX_DECK);
            hands.extend(slots.map(|slot| HeldCard {
                deck: deck as u8,
                card: cards[slot],
                played_on: log.played_on[slot],
            }));
        }
        hands
    }

    pub fn finish(mut self, setup: &MatchSetup, tally: &mut ArmTally) {
        for (index, deck) in self.decks.iter_mut().enumerate() {
            for (card, doings) in
                self.cards_by_slot[index].iter().zip(&self.doings[index]).take(setup.decks[index].slots.len())
            {
                let counted = Counted { counters: doings.counters.map(u64::from) };
                deck.cards[usize::from(*card)].merge(&CardTally { ever: doings.ever, counted, ..CardTally::default() });
            }
        }
        let decks = self.decks.into_iter().map(Into::into).collect();
        tally.merge(&ArmTally { decks, comebacks: self.comebacks, ..ArmTally::default() });
    }

    #[inline]
    fn doings(&mut self, seat: Seat, slot: u8) -> &mut Doings {
        &mut self.doings[self.deck_by_seat[seat.index()]][usize::from(slot) % MAX_DECK]
    }
}

impl SeatLog {
    #[inline]
    fn comes_first(&mut self, slot: u8) -> bool {
        !std::mem::replace(&mut self.has_come[usize::from(slot) % MAX_DECK], true)
    }

    /// `points` is `None` for an unfinished game.
    #[inline]
    fn add_to(&self, tally: &mut DeckTally, cards: &[u8; MAX_DECK], points: Option<u64>, index: u64) {
        let card = |slot: u8| usize::from(cards[usize::from(slot) % MAX_DECK]);
        let (results, result) =
            points.map_or((&mut tally.together_unfinished, 1), |points| (&mut tally.together_points, points));
        results.resize(tally.together.len(), 0);
        for (position, &slot) in self.seen[..self.top].iter().enumerate() {
            let top = &mut tally.cards[card(slot)].top;
            *top = [top[0] + points.unwrap_or(0), top[1] + u64::from(points.is_none())];
            tally.together[DeckTally::pair(card(slot), card(slot))] += 1;
            for &earlier in &self.seen[..position] {
                let pair = DeckTally::pair(card(slot), card(earlier));
                tally.together[pair] += 1 + u64::from(card(slot) == card(earlier));
                results[pair] += result;
            }
        }
        let Some(points) = points else { return tally.unfinished += 1 };
        (tally.finished, tally.points, tally.squared_points) =
            (tally.finished + 1, tally.points + points, tally.squared_points + points * points);
        for &slot in &self.searched {
            let searched = &mut tally.cards[card(slot)].searched;
            *searched = [searched[0] + 1, searched[1] + points];
        }
        for (position, &slot) in self.seen.iter().enumerate() {
            let (counts, turn) =
                (&mut tally.cards[card(slot)], u64::from(self.played_on[usize::from(slot) % MAX_DECK]));
            let held = if position < self.dealt { &mut counts.opening } else { &mut counts.drawn };
            *held = [held[0] + 1, held[1] + points];
            counts.played = [counts.played[0] + u64::from(turn > 0), counts.played[1] + turn];
            let example = &mut counts.examples[usize::from(points == 0)];
            if example.is_none() && position < self.top {
                *example = Some(index);
            }
        }
    }
}

impl<G: LabGame> Observer<G::Event> for CardRecorder<G> {
    #[inline(always)]
    fn observe(&mut self, event: G::Event) {
        match G::card_event(event) {
            Some(CardEvent::Dealt { seat, card, top }) if self.seats[seat.index()].comes_first(card) => {
                let log = &mut self.seats[seat.index()];
                log.seen.push(card);
                (log.dealt, log.top) = (log.dealt + 1, log.top + usize::from(top));
            }
            Some(CardEvent::Drawn { seat, card }) if self.seats[seat.index()].comes_first(card) => {
                self.seats[seat.index()].seen.push(card);
            }
            Some(CardEvent::Searched { seat, card }) if self.seats[seat.index()].comes_first(card) => {
                self.seats[seat.index()].searched.push(card);
            }
            None | Some(CardEvent::Dealt { .. } | CardEvent::Drawn { .. } | CardEvent::Searched { .. }) => {}
            Some(CardEvent::Played { seat, card }) => {
                let turn = &mut self.seats[seat.index()].played_on[usize::from(card) % MAX_DECK];
                *turn = if *turn == 0 { self.behind.len() as u16 } else { *turn };
                self.doings(seat, card).ever |= CardTally::PLAYED;
            }
            Some(CardEvent::Fired { seat, card, text }) => self.doings(seat, card).ever |= 1 << text,
            Some(CardEvent::Counted { seat, card, counters }) => {
                let counts = &mut self.doings(seat, card).counters;
                counts.iter_mut().enumerate().for_each(|(counter, count)| *count += u32::from(counters >> counter & 1));
            }
            Some(CardEvent::Turn { behind }) => self.behind.push(behind),
        }
    }
}
