//! Carries out a player's action.

use super::endings::MAX_ACTIONS_IN_A_TURN;
use super::select::Scene;
use crate::engine::{Chance, Observer, Outcome, Seat};
use crate::games::biomes::cards::{CompiledDeck, NO_CARD, Piece, Rules, Trigger};
use crate::games::biomes::state::{Action, Event, Phase, Side, Spot, State, Task, What};
use crate::games::bits::bit;

/// A state being changed, and all that changing it needs.
pub(crate) struct Play<'a, C, L> {
    pub rules: &'a Rules,
    /// By side.
    pub decks: [&'a CompiledDeck; 2],
    pub state: &'a mut State,
    pub chance: &'a mut C,
    pub log: &'a mut L,
    /// How many effects set off the one that is resolving.
    pub depth: u8,
}

impl<C: Chance, L: Observer<Event>> Play<'_, C, L> {
    #[inline]
    pub fn scene(&self) -> Scene<'_> {
        Scene { state: self.state, decks: self.decks }
    }

    #[inline]
    pub fn side(&mut self, side: usize) -> &mut Side {
        &mut self.state.sides[side % 2]
    }

    /// Notes that this side's bonuses may be out of date.
    #[inline]
    pub fn touch(&mut self, side: usize) {
        self.state.flow.stale |= 1 << (side % 2);
    }

    #[inline(always)]
    pub fn tell(&mut self, side: usize, card: u8, what: What) {
        self.log.observe(Event { seat: Seat::new(side % 2), card, what });
    }

    #[inline]
    pub fn tell_at(&mut self, piece: Piece, spot: Spot, what: What) {
        self.tell(spot.side(), self.state.sides[spot.side()].card(piece, spot.place()), what);
    }

    #[inline]
    pub fn act(&mut self, action: Action) {
        let active = self.state.active();
        let own = |place| Spot::new(active, place);
        let enemy = |place| Spot::new(1 - active, place);
        self.state.flow.actions += 1;
        match action {
            _ if self.state.flow.actions > MAX_ACTIONS_IN_A_TURN => self.state.flow.outcome = Some(Outcome::UNFINISHED),
            Action::EndTurn => {
                self.announce_to_both(active, Trigger::YourTurnEnds, Trigger::EnemyTurnEnds);
                self.state.flow.phase = Phase::Lapse;
            }
            Action::PlayBiome { card, place } => self.play_biome(card, own(place)),
            Action::PlayAlien { card, place } | Action::Evolve { card, place } => self.play_alien(card, own(place)),
            Action::PlayEvent { card } => self.play_event(card, Spot::NONE),
            Action::AimEvent { card, target } => self.play_event(card, Spot(target)),
            Action::AttackAlien { from, place } => self.attack_alien(own(from), enemy(place)),
            Action::AttackStack { from, place } => self.attack_other(own(from), Some(enemy(place))),
            Action::AttackEnergy { from } => self.attack_other(own(from), None),
            Action::Migrate { from, place } => self.migrate(from, own(place)),
            Action::ChooseTarget { target: choice } | Action::ChooseCard { card: choice } => {
                self.resolve_next(Some(choice));
            }
        }
        self.advance();
    }

    #[inline]
    fn play_biome(&mut self, card: u8, spot: Spot) {
        let (side, deck) = (spot.side(), self.decks[spot.side()]);
        let slot = self.state.piles[side].take_from_hand(deck, card);
        self.side(side).push_biome(deck, slot, spot.place());
        self.tell(side, slot, What::Played { place: spot.place() });
        self.arrive(Piece::Biome, spot, Trigger::YouPlayBiome);
        if self.side(side).stack_damage[spot.place()] > 0 {
            self.settle();
            self.damage_stack(spot, 0);
        }
        self.finish_step(0);
    }

    #[inline]
    fn play_alien(&mut self, card: u8, spot: Spot) {
        let (side, place, deck) = (spot.side(), spot.place(), self.decks[spot.side()]);
        let slot = self.state.piles[side].take_from_hand(deck, card);
        let from = self.side(side).card(Piece::Alien, place);
        self.side(side).push_alien(deck, slot, place);
        let marks = &mut self.side(side).marks;
        *(if from == NO_CARD { &mut marks.fresh } else { &mut marks.evolved }) |= bit::<u16>(place);
        self.tell(side, slot, if from == NO_CARD { What::Played { place } } else { What::Evolved { from } });
        self.arrive(Piece::Alien, spot, Trigger::YouPlayAlien);
        self.announce(side, Trigger::PlayedHere, Side::card_bit(Piece::Biome, place), spot, 1);
        if from != NO_CARD {
            self.reap();
        }
        self.finish_step(0);
    }

    /// Sets off a new card's own trigger, and those of the other cards that wait for it.
    #[inline]
    fn arrive(&mut self, piece: Piece, spot: Spot, others: Trigger) {
        let card = Side::card_bit(piece, spot.place());
        self.touch(spot.side());
        self.announce(spot.side(), Trigger::Played, card, spot, 1);
        self.announce(spot.side(), others, !card, spot, 1);
    }

    #[inline]
    fn play_event(&mut self, card: u8, target: Spot) {
        let (side, deck) = (self.state.active(), self.decks[self.state.active()]);
        let slot = self.state.piles[side].take_from_hand(deck, card);
        self.tell(side, slot, What::Cast);
        let data = deck.card(slot);
        if data.ops.is_empty() {
            self.state.piles[side].grave |= bit::<u128>(slot);
        } else {
            self.state.flow.event = slot;
            // An event has no attacker or defender, so `other` is free to carry its target.
            self.state.waiting.push(Task::new(data.ops.start, slot, Spot::new(side, 0), target));
        }
        let first_trigger = self.state.waiting.len();
        self.announce(side, Trigger::YouPlayEvent, u32::MAX, Spot::NONE, 1);
        self.finish_step(first_trigger);
    }

    #[inline]
    fn migrate(&mut self, from: u8, to: Spot) {
        let (side, place, deck) = (to.side(), to.place(), self.decks[to.side()]);
        self.side(side).marks.acted |= bit::<u16>(from);
        self.side(side).move_alien(deck, from, place);
        self.touch(side);
        self.tell_at(Piece::Alien, to, What::Migrated { place });
        self.announce(side, Trigger::Migrates, Side::card_bit(Piece::Alien, place), to, 1);
        self.announce(side, Trigger::MigratesHere, Side::card_bit(Piece::Biome, place), to, 1);
        self.finish_step(0);
    }

    /// Marks the attacker as having acted, and returns its attack.
    #[inline]
    fn declare_attack(&mut self, attacker: Spot, target: Option<(Piece, Spot)>) -> i16 {
        let target = target.map(|(piece, spot)| self.state.sides[spot.side()].card(piece, spot.place()));
        self.tell_at(Piece::Alien, attacker, What::Attacked { target });
        let side = self.side(attacker.side());
        side.marks.acted |= bit::<u16>(attacker.place());
        side.now.attack[attacker.place()]
    }

    #[inline]
    fn attack_other(&mut self, attacker: Spot, stack: Option<Spot>) {
        let attack = self.declare_attack(attacker, stack.map(|stack| (Piece::Biome, stack)));
        self.announce(attacker.side(), Trigger::Attacks, Side::card_bit(Piece::Alien, attacker.place()), Spot::NONE, 1);
        let after_claw = self.state.waiting.len();
        match stack {
            Some(stack) => self.hit_stack(stack, attack),
            None => self.change_energy(1 - attacker.side(), -i32::from(attack)),
        }
        self.finish_step(after_claw);
    }

    #[inline]
    fn attack_alien(&mut self, attacker: Spot, defender: Spot) {
        self.declare_attack(attacker, Some((Piece::Alien, defender)));
        self.state.flow.prevented = 0;
        self.announce(defender.side(), Trigger::Attacked, Side::card_bit(Piece::Alien, defender.place()), attacker, 1);
        if self.state.waiting.is_empty() {
            self.strike(attacker, defender);
        } else {
            self.state.waiting.push(Task::new(Task::STRIKE, NO_CARD, attacker, defender));
        }
    }

    /// The damage of an attack on an alien. The claw comes next, before anything that is already waiting.
    #[inline(always)]
    pub fn strike(&mut self, attacker: Spot, defender: Spot) {
        let is_there = |spot: Spot| self.state.sides[spot.side()].aliens & bit::<u16>(spot.place()) != 0;
        if !is_there(attacker) || !is_there(defender) {
            return;
        }
        let (scene, attack) = (self.scene(), self.state.sides[attacker.side()].now.attack[attacker.place()]);
        let harm = scene.card_at(Piece::Alien, defender).harm_from(scene.card_at(Piece::Alien, attacker), attack);
        let harm = harm.saturating_sub(self.state.flow.prevented).max(0);
        let before = self.state.waiting.len();
        self.announce(attacker.side(), Trigger::Attacks, Side::card_bit(Piece::Alien, attacker.place()), defender, 1);
        let after_claw = self.state.waiting.len();
        if after_claw > before {
            self.state.waiting.rotate_right(1);
        }
        self.tell_at(Piece::Alien, defender, What::Damaged(harm));
        self.side(defender.side()).damage.add(defender.place(), harm);
        self.reap();
        self.finish_step(after_claw);
    }
}
