//! Moves cards between piles, onto the table and off it.

use super::world::{Alien, Note, World};
use crate::engine::{Chance, Seat, Stream};
use crate::games::biomes::cards::*;
use crate::games::biomes::state::{Acts, Location, Object, Overflow, Spot, What};

pub const BOTH: u8 = 0b11;
pub const HAND: Destination = Destination::Pile(Pile::Hand);
pub const GRAVE: Destination = Destination::Pile(Pile::Grave);

impl World<'_> {
    /// The card so far from the top, which is fixed from then on.
    pub fn peek(&mut self, side: usize, depth: usize) -> Option<Object> {
        let player = &mut self.players[side];
        if depth >= player.top.len() {
            let is_loose = |slot: &u8| player.top.iter().chain(&player.bottom).all(|(fixed, _)| fixed != slot);
            let loose: Vec<u8> = player.piles[Pile::Deck as usize].iter().copied().filter(is_loose).collect();
            let next = match loose.len() as u32 {
                0 if player.bottom.is_empty() => return None,
                0 => player.bottom.remove(0),
                count => (loose[self.dice.below(Stream::shuffle(Seat::new(side)), count) as usize], 0),
            };
            player.top.push(next);
        }
        Some(Object::in_pile(side, player.top[depth].0, Pile::Deck))
    }

    pub fn show(&mut self, card: Object, seats: u8) {
        let player = &mut self.players[card.side()];
        player
            .top
            .iter_mut()
            .chain(&mut player.bottom)
            .filter(|(slot, _)| *slot == card.slot)
            .for_each(|(_, seers)| *seers |= seats);
    }

    /// Takes a card from where it is off the table, and returns a bit for each seat that knows it.
    pub fn take_out(&mut self, card: Object) -> u8 {
        let player = &mut self.players[card.side()];
        let Location::Pile(pile) = card.at else {
            self.event = None;
            return BOTH;
        };
        player.piles[pile as usize].remove(&card.slot);
        let seers =
            player.top.iter().chain(&player.bottom).find(|(slot, _)| *slot == card.slot).map_or(0, |(_, seers)| *seers);
        [&mut player.top, &mut player.bottom]
            .into_iter()
            .for_each(|fixed| fixed.retain(|(slot, _)| *slot != card.slot));
        match pile {
            Pile::Deck => seers,
            Pile::Hand if !player.revealed.remove(&card.slot) => 1 << card.side,
            _ => BOTH,
        }
    }

    pub fn drop_marks(&mut self, card: Object) {
        let dropped: Vec<_> = self.marks.extract_if(.., |mark| mark.on.is_still(card)).collect();
        for mark in dropped {
            if let Note::Attached(event) = mark.note {
                self.stow(event, GRAVE, 0);
            }
        }
    }

    pub fn shuffle(&mut self, side: usize) {
        (self.players[side].top, self.players[side].bottom) = Default::default();
    }

    pub fn stow(&mut self, card: Object, to: Destination, seers: u8) -> Object {
        if card.at != Location::Gone {
            self.drop_marks(card);
        }
        let is_a_token_leaving = card.at == Location::Table && self.card(card).is_some_and(|card| card.is_token);
        if self.is_made(card) && (is_a_token_leaving || matches!(to, Destination::Pile(Pile::Grave | Pile::Exile))) {
            if to != GRAVE {
                self.tell(card, What::Vanished);
            }
            return Object { at: Location::Gone, ..card };
        }
        let (player, pile) =
            (&mut self.players[card.side()], if let Destination::Pile(pile) = to { pile } else { Pile::Deck });
        player.piles[pile as usize].insert(card.slot);
        match to {
            Destination::Top => player.top.insert(0, (card.slot, seers)),
            Destination::Bottom => player.bottom.push((card.slot, seers)),
            Destination::Pile(Pile::Deck) => self.shuffle(card.side()),
            HAND if seers >> (1 - card.side) & 1 == 1 => _ = player.revealed.insert(card.slot),
            _ => {}
        }
        Object { at: Location::Pile(pile), ..card }
    }

    pub fn move_card(&mut self, card: Object, to: Destination, shown_to: u8) -> Object {
        let seers = self.take_out(card) | shown_to;
        let what = match (card.at, to) {
            (Location::Pile(Pile::Hand), GRAVE) => What::Discarded,
            (Location::Pile(Pile::Deck), GRAVE) => What::Milled,
            (Location::Pile(Pile::Deck), HAND) => What::Found,
            (_, HAND) => What::Returned,
            _ => What::Moved(to),
        };
        self.tell(card, what);
        let moved = self.stow(card, to, seers);
        self.keep_track(card, moved);
        if what == What::Discarded {
            self.happen(Happening::Discarded, moved, Object::NONE);
        }
        moved
    }

    /// Returns the cards drawn.
    pub fn draw(&mut self, side: usize, count: i32) -> Vec<Object> {
        let mut drawn = Vec::new();
        for _ in 0..if self.is_granted(Object::player(side), Power::CantDraw) { 0 } else { count } {
            if let Some(card) = self.peek(side, 0) {
                let seers = self.take_out(card);
                self.tell(card, What::Drawn);
                drawn.push(self.stow(card, HAND, seers));
                self.happen(Happening::Drawn, drawn[drawn.len() - 1], Object::NONE);
                continue;
            }
            self.players[side].failed_draws += 1;
            if self.rules().empty_deck != EmptyDeck::Nothing {
                self.tell(Object::player(side), What::FailedToDraw);
            }
            match self.rules().empty_deck {
                EmptyDeck::Fatigue => self.change_energy(side, -self.players[side].failed_draws),
                EmptyDeck::Lose => {
                    self.end(2, [side as i32, 1 - side as i32]);
                    break;
                }
                EmptyDeck::Nothing => break,
            }
        }
        drawn
    }

    fn lift(&mut self, biome: Object) {
        let (is_on_top, resources) =
            (self.active_piece(biome).is_some(), self.card(biome).map_or(0, |card| card.resources));
        self.players[biome.side()].material -= i32::from(resources);
        let stack = self.stack_mut(biome.spot);
        stack.biomes.retain(|&slot| slot != biome.slot);
        stack.has_lost = !stack.biomes.is_empty();
        if is_on_top {
            (stack.dents, stack.resource_boost) = (0, 0);
        }
    }

    fn cover(&mut self, biome: Object) {
        self.players[biome.side()].material += self.card(biome).map_or(0, |card| i32::from(card.resources));
        self.stack_mut(biome.spot).biomes.push(biome.slot);
        self.stack_mut(biome.spot).resource_boost = 0;
    }

    /// The text that its leaving set off, from `first_task` on, can still find it.
    pub fn leave_table(&mut self, card: Object, to: Destination, first_task: usize) -> Object {
        let mut earlier_forms = Vec::new();
        if self.active_piece(card) == Some(Piece::Alien) {
            let stack = self.stack_mut(card.spot);
            (earlier_forms, stack.alien) = (std::mem::take(&mut stack.forms), Alien::default());
            earlier_forms.pop();
            earlier_forms.sort_unstable();
        } else {
            self.lift(card);
        }
        let moved = self.stow(card, to, BOTH);
        earlier_forms.into_iter().for_each(|slot| _ = self.stow(Object { slot, ..card }, to, BOTH));
        for context in self.waiting.iter_mut().skip(first_task).map(|task| &mut task.context) {
            [&mut context.this, &mut context.cause, &mut context.kept]
                .into_iter()
                .filter(|it| **it == card)
                .for_each(|it| *it = moved);
        }
        moved
    }

    fn announce_cover(&mut self, biome: Object) {
        if let Some(covered) = self.piece(Piece::Biome, biome.spot) {
            self.happen(Happening::Covered, covered, biome);
        }
    }

    /// A card enters play from the hand, or as if from there.
    pub fn enter(&mut self, card: Object, manner: Manner) {
        let (definition, place) = (self.card(card).unwrap(), card.spot.place());
        self.follow(card, card.in_memory());
        self.follow(Object::in_pile(card.side(), card.slot, Pile::Hand), card);
        let earlier = self.piece(Piece::Alien, card.spot).filter(|_| definition.kind == CardKind::Alien);
        if let Some(earlier) = earlier {
            self.happen(Happening::Outgrown, earlier, Object::NONE);
            let givers: Vec<Object> = self.waiting.iter().map(|task| task.giver).collect();
            self.follow(earlier, card);
            self.waiting.iter_mut().zip(givers).for_each(|(task, giver)| task.giver = giver);
            self.tell(card, What::Evolved { from: self.name(earlier) });
            self.stack_mut(card.spot).alien.has_evolved = true;
        } else {
            self.tell(card, if manner == Manner::Played { What::Played { place } } else { What::Placed { place } });
        }
        if definition.kind == CardKind::Biome {
            self.announce_cover(card);
            self.cover(card);
        } else {
            let stack = self.stack_mut(card.spot);
            stack.forms.push(card.slot);
            if earlier.is_none() {
                stack.alien =
                    Alien { is_fresh: true, acts: Acts { has_arrived: true, ..Acts::default() }, ..Alien::default() };
            }
        }
        self.work_out();
        self.happen_so(Happening::Enters, card, Object::NONE, 0, Some(manner));
        if earlier.is_some() {
            self.happen(Happening::Evolves, card, Object::NONE);
        }
        if earlier.is_some() || (definition.kind == CardKind::Biome && self.stack(card.spot).dents > 0) {
            self.settle();
        }
    }

    /// Two aliens of one side, or one and an empty stack, change places.
    pub fn exchange(&mut self, a: Spot, b: Spot) {
        let moving = [(a, b), (b, a)].map(|(from, to)| {
            (self.piece(Piece::Alien, from), to, self.stack(from).forms.clone(), self.stack(from).alien.clone())
        });
        for (alien, spot, forms, state) in moving {
            (self.stack_mut(spot).forms, self.stack_mut(spot).alien) = (forms, state);
            alien.into_iter().for_each(|alien| self.follow(alien, Object { spot, ..alien }));
        }
    }

    pub fn migrate(&mut self, alien: Object, spot: Spot) {
        self.exchange(alien.spot, spot);
        self.tell(alien, What::Migrated { place: spot.place() });
        self.stack_mut(spot).alien.acts.has_migrated = true;
        self.work_out();
        self.happen(Happening::Migrates, Object { spot, ..alien }, self.piece(Piece::Biome, alien.spot).unwrap());
    }

    pub fn place(&mut self, card: Object, spot: Spot, migrates: bool) {
        let placed = Object::on_table(spot, card.slot);
        if card.at != Location::Table {
            if card.at != Location::Gone {
                self.take_out(card);
            }
            if card.at == Location::Pile(Pile::Deck) {
                self.tell(card, What::Found);
            }
            if !matches!(card.at, Location::Pile(Pile::Hand) | Location::Gone) {
                self.drop_marks(card);
            }
            self.keep_track(card, Object::in_pile(card.side(), card.slot, Pile::Hand));
            self.enter(placed, Manner::Text);
        } else if self.active_piece(card) != Some(Piece::Alien) {
            self.tell(placed, What::Placed { place: spot.place() });
            self.announce_cover(placed);
            self.lift(card);
            self.cover(placed);
            self.follow(card, placed);
            self.kill_homeless();
        } else if migrates {
            self.migrate(card, spot);
        } else {
            self.exchange(card.spot, spot);
            self.tell(placed, What::Placed { place: spot.place() });
        }
    }

    /// In the next free slot of the last 64, in rotation.
    pub fn make(&mut self, side: usize, face: usize) -> Option<Object> {
        let player = &self.players[side];
        let is_attached = |slot: u8| {
            self.marks
                .iter()
                .any(|mark| matches!(mark.note, Note::Attached(event) if (event.side(), event.slot) == (side, slot)))
        };
        let is_free = |&slot: &u8| {
            slot >= player.listed.max(64)
                && !player.piles.iter().any(|pile| pile.contains(&slot))
                && !player.stacks.iter().any(|stack| stack.biomes.contains(&slot) || stack.forms.contains(&slot))
                && !is_attached(slot)
                && (self.event != Some(slot) || self.active() != side)
        };
        let Some(slot) = (player.last_made + 1..128).chain(0..128).find(is_free) else {
            self.give_up(Overflow::MadeCards);
            return None;
        };
        let card = Object { side: side as u8, slot, ..Object::NONE };
        self.uses.retain(|(_, by, ..)| *by != card);
        self.departed.retain(|(gone, _)| !gone.is(card));
        self.players[side].last_made = slot;
        self.players[side].faces.insert(slot, face);
        self.tell(card, What::Made);
        Some(card)
    }
}
