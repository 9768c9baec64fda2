//! Carries out a player's action.

use arrayvec::ArrayVec;

use super::endings::MAX_ACTIONS_IN_A_TURN;
use super::in_force::piece_of_bit;
use super::matchup::Biomes;
use super::news::News;
use super::select::Scene;
use crate::engine::{Chance, Observer, Outcome, Seat};
use crate::games::biomes::cards::{
    Body, CardData, CardKind, Channel, Code, CompiledDeck, Deed, Destination, Effect, Happening,
};
use crate::games::biomes::cards::{Manner, Piece, Pile, Program, Rules, Uses};
use crate::games::biomes::state::{Action, BY_SLOT, Context, Event, Extras, Location, Object, Overflow, Phase, Pick};
use crate::games::biomes::state::{CardName, Side, Snapshot, Spot, State, Task, What};
use crate::games::bits::bit;

/// A state being changed, and all that changing it needs. `EXTRAS` is whether the matchup has text that is not basic,
/// so that one without it runs code with no trace of the rest.
pub(crate) struct Play<'a, C, L, const EXTRAS: bool> {
    pub game: &'a Biomes,
    /// By side.
    pub decks: [&'a CompiledDeck; 2],
    pub state: &'a mut State,
    pub chance: &'a mut C,
    pub log: &'a mut L,
    /// How many effects set off the one that is resolving.
    pub depth: u8,
    /// Each piece that the current effect has harmed, and what harmed it last.
    pub blows: ArrayVec<[Object; 2], 64>,
}

impl Biomes {
    #[inline(always)]
    pub(super) fn play<'a, C, L, const EXTRAS: bool>(
        &'a self,
        state: &'a mut State,
        chance: &'a mut C,
        log: &'a mut L,
    ) -> Play<'a, C, L, EXTRAS> {
        Play { game: self, decks: self.decks(state), state, chance, log, depth: 0, blows: ArrayVec::new() }
    }
}

impl Scene<'_> {
    #[inline(always)]
    pub fn event(&self, about: Object, what: What) -> Event {
        Event { seat: Seat::new(about.side()), card: self.name_of(about), what }
    }

    /// The slot of the card in this side's hand that an action means.
    pub fn slot_in_hand(&self, side: usize, card: u8) -> u8 {
        let piles = &self.state.piles[side % 2];
        let unmarked = || piles.hand & self.decks[side % 2].copies(card) & !self.marked_in_hand(side);
        card.checked_sub(BY_SLOT).unwrap_or_else(|| piles.first_to_go(unmarked()))
    }
}

impl<'a, C: Chance, L: Observer<Event>, const EXTRAS: bool> Play<'a, C, L, EXTRAS> {
    #[inline(always)]
    pub fn scene(&self) -> Scene<'_> {
        Scene { game: self.game, state: self.state, decks: self.decks }
    }

    #[inline(always)]
    pub fn rules(&self) -> &'a Rules {
        &self.game.rules
    }

    #[inline(always)]
    pub fn uses(&self) -> &'a Uses {
        &self.game.catalogue.uses
    }

    #[inline(always)]
    pub fn program(&self) -> &'a Program {
        &self.game.catalogue.program
    }

    #[inline(always)]
    pub fn data(&self, object: Object) -> &'a CardData {
        self.state.sides[object.side()].data(self.decks[object.side()], object.slot)
    }

    #[inline]
    pub fn side(&mut self, side: usize) -> &mut Side {
        &mut self.state.sides[side % 2]
    }

    #[inline]
    pub fn extras(&mut self) -> &mut Extras {
        self.state.extras.as_mut().expect("a matchup with text that needs extras has them")
    }

    /// Notes that this side's bonuses may be out of date.
    #[inline]
    pub fn touch(&mut self, side: usize) {
        self.state.flow.stale |= 1 << (side % 2);
    }

    #[inline(always)]
    pub fn tell(&mut self, about: Object, what: What) {
        let card = if EXTRAS { self.scene().name_of(about) } else { CardName(about.slot.into()) };
        let (event, state) = (Event { seat: Seat::new(about.side()), card, what }, &*self.state);
        self.log.observe_with(event, &move || Snapshot::boxed(state, about));
    }

    #[cold]
    pub fn give_up(&mut self, overflow: Overflow) {
        if self.state.flow.outcome.is_none() {
            self.tell(Object::player(self.state.active()), What::GaveUp(overflow));
        }
        self.state.flow.outcome.get_or_insert(Outcome::UNFINISHED);
    }

    #[inline(always)]
    pub fn act(&mut self, action: Action) {
        let active = self.state.active();
        let own = |place| Spot::new(active, place);
        let enemy = |piece, place| self.state.piece(piece, Spot::new(1 - active, place));
        match action {
            _ if self.state.flow.actions >= MAX_ACTIONS_IN_A_TURN => return self.give_up(Overflow::Actions),
            Action::AttackAlien { from, place } => {
                self.attack(own(from), enemy(Piece::Alien, place), Some(Piece::Alien))
            }
            Action::AttackStack { from, place } => {
                self.attack(own(from), enemy(Piece::Biome, place), Some(Piece::Biome))
            }
            Action::AttackEnergy { from } => self.attack(own(from), Object::player(1 - active), None),
            Action::EndTurn => {
                self.happen(News::of(Happening::TurnEnds, Object::player(active)));
                self.order_triggers(0);
                self.state.flow.phase = Phase::Discard;
            }
            Action::PlayBiome { card, place } => {
                let slot = self.pay_for(card, Spot::NONE);
                self.enter_biome(slot, own(place), Manner::Played);
                self.finish_step(0);
            }
            Action::PlayAlien { card, place } | Action::Evolve { card, place } => {
                let slot = self.pay_for(card, own(place));
                self.enter_alien(slot, own(place), Manner::Played);
                self.finish_step(0);
            }
            Action::PlayEvent { card } => self.play_event(card, None),
            Action::AimEvent { card, target } => self.play_event(card, Some(target)),
            Action::Migrate { from, place } => {
                self.side(active).marks.acted |= bit::<u16>(from);
                if EXTRAS {
                    self.extras().acts(own(from)).spent_migrating = true;
                }
                self.migrate(own(from), own(place));
                self.finish_step(0);
            }
            Action::Activate { place, ability } if EXTRAS => self.activate(place, ability),
            _ => {
                if self.resolve_next(Some(action)) {
                    self.state.flow.actions += 1;
                    return;
                }
            }
        }
        self.state.flow.actions += 1;
        self.advance();
    }

    /// Takes a card from the hand to be played, an alien at `spot`, and returns its slot.
    #[inline(always)]
    fn pay_for(&mut self, card: u8, spot: Spot) -> u8 {
        let side = self.state.active();
        let piles = &self.state.piles[side];
        let mut slot = piles.first_to_go(piles.hand & self.decks[side].copies(card));
        if EXTRAS {
            slot = self.scene().slot_in_hand(side, card);
            self.pay_extras(Object::in_pile(side, slot, Pile::Hand), spot);
        }
        self.state.piles[side].take_from_hand(self.decks[side], slot);
        slot
    }

    #[inline(never)]
    fn pay_extras(&mut self, card: Object, spot: Spot) {
        let (data, cost, program) = (self.data(card), self.scene().cost_of(card), self.program());
        self.claim_waiting_grants(card, spot);
        for rule in data.rules.clone().map(|address| program.rule(address)) {
            let is_about_playing = match &rule.body {
                Body::Aura(aura) => aura.is_about_playing(),
                Body::Script(_) => false,
                Body::Requires(_) | Body::AlsoType(_) => true,
            };
            if is_about_playing {
                self.tell(card, What::Applied { sentence: rule.line });
            }
        }
        let deeds = &mut self.extras().deeds[card.side()][Deed::Played(data.kind).index()];
        *deeds = deeds.saturating_add(1);
        if cost > 0 {
            self.change_energy(card.side(), -i32::from(cost));
        }
    }

    #[inline]
    fn play_event(&mut self, card: u8, target: Option<u8>) {
        let (side, slot) = (self.state.active(), self.pay_for(card, Spot::NONE));
        let event = Object { at: Location::Resolving, ..Object::in_pile(side, slot, Pile::Hand) };
        self.tell(event, What::Cast);
        let played = self.data(event).rules.clone().find_map(|address| match &self.program().rule(address).body {
            Body::Script(routine) if routine.rank == Channel::Played as u8 => Some(routine),
            _ => None,
        });
        self.state.flow.event = slot;
        if let Some(routine) = played {
            // Paying for it may have set text off, which waits for the event.
            if !self.state.has_room_to_wait() {
                return self.give_up(Overflow::Waiting);
            }
            self.state.waiting.push(Task::new(routine.first_op, Context::of(event)));
            if self.state.waiting.len() > 1 {
                self.state.waiting.rotate_right(1);
            }
            if let Some((op, target)) = routine.aimed_op.zip(target)
                && let Code::Do(Effect::Choose(choice)) = &self.program().op(op).code
            {
                self.state.flow.progress.aimed_op = Some(op);
                let object = self.scene().numbered_target(choice.group.kind, target);
                self.state.picks.push(Pick { id: choice.id, object });
            }
        }
        if EXTRAS {
            self.follow(Object { at: Location::Pile(Pile::Hand), ..event }, event);
        }
        self.happen_to(CardKind::Event, News { manner: Some(Manner::Played), ..News::of(Happening::Enters, event) });
        if played.is_none() {
            self.bury_event();
        }
        self.finish_step(usize::from(played.is_some()));
    }

    /// Puts the event that has resolved in the grave.
    #[inline]
    pub(super) fn bury_event(&mut self) {
        let event = Object {
            at: Location::Resolving,
            ..Object::in_pile(self.state.active(), self.state.flow.event, Pile::Hand)
        };
        self.take_out(event);
        self.stow(event, Destination::Pile(Pile::Grave), 0);
    }

    #[cold]
    fn activate(&mut self, card: u8, ability: u8) {
        let (piece, spot) = piece_of_bit(self.state.active(), card);
        let this = self.state.piece(piece, spot);
        let (mut found, mut count) = (None, 0);
        self.scene().each_activated(|rule, _| {
            if rule.context.this == this {
                found = found.or(Some(rule).filter(|_| count == usize::from(ability)));
                count += 1;
            }
        });
        let rule = found.expect("a legal action names an ability that is there");
        let Body::Script(routine) = &self.program().rule(rule.address).body else { return };
        self.tell(this, What::Activated);
        self.use_up(routine.limit, rule.address, this, 1);
        if routine.activation == Some(true) {
            self.side(spot.side()).marks.acted |= bit::<u16>(spot.place());
            self.extras().acts(spot).spent_otherwise = true;
        }
        self.state.waiting.push(Task { giver: rule.giver, ..Task::new(routine.first_op, rule.context) });
    }
}
