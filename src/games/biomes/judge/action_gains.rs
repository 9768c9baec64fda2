//! Judges the common actions by the few terms of the evaluation that they change, without playing them.
//!
//! An action that would set off text, or move or remove a card with lasting text, is left to be played on a copy.
//! What remains is exact but for second-order effects: a bystander's bonus, dents in other stacks, and the promise of
//! the hand. A test holds it to the rules on random states.

use super::weights::{Body, Ground, Totals, Weights, attack_left, has_text, vacancies};
use crate::games::biomes::cards::{ADAPTABLE, Channel, CompiledDeck, Countdown, Piece};
use crate::games::biomes::rules::Biomes;
use crate::games::biomes::state::{Action, Side, State};
use crate::games::bits::{Bits, bit};

/// Charged for acting, so that an action that gains nothing loses to ending the turn.
const EFFORT: f32 = 1e-4;

struct Appraiser<'a> {
    game: &'a Biomes,
    state: &'a State,
    weights: &'a Weights,
    me: usize,
    mine: &'a Side,
    theirs: &'a Side,
    my_deck: &'a CompiledDeck,
    their_deck: &'a CompiledDeck,
    standing: f32,
}

impl Biomes {
    #[inline(always)]
    pub(crate) fn appraise_by_difference(
        &self,
        state: &State,
        actions: &[Action],
        weights: &Weights,
        gains: &mut [Option<f32>],
    ) {
        let me = state.active();
        let (mine, theirs, decks) = (&state.sides[me], &state.sides[1 - me], self.decks(state));
        let standing = self.standing(Totals::of(mine), Totals::of(theirs), weights);
        let appraiser = Appraiser {
            game: self,
            state,
            weights,
            me,
            mine,
            theirs,
            my_deck: decks[me],
            their_deck: decks[1 - me],
            standing,
        };
        let mut promise = None;
        for (action, gain) in actions.iter().zip(gains) {
            *gain = match *action {
                // The evaluation already counts what starvation will do.
                Action::EndTurn => Some(EFFORT),
                _ if self.rules.cooperative => None,
                _ if state.extras.is_some() && !self.is_plain(state, *action) => {
                    self.mulligan_gain(state, *action, weights)
                }
                Action::PlayBiome { card, place } => appraiser.biome(
                    card,
                    place,
                    *promise.get_or_insert_with(|| self.promise(state, me, u16::MAX, weights)),
                ),
                Action::AttackAlien { from, place } => appraiser.attack_alien(from, place),
                Action::AttackStack { from, place } => appraiser.attack_stack(from, place),
                Action::AttackEnergy { from } => appraiser.attack_energy(from),
                Action::Migrate { from, place } => appraiser.migrate(from, place),
                _ => None,
            };
        }
    }
}

/// Whether this card has lasting text, or waits for `channel`.
#[inline]
fn speaks(side: &Side, piece: Piece, place: u8, channel: Channel) -> bool {
    (side.auras | side.listeners[channel as usize]) & Side::card_bit(piece, place) != 0
}

#[inline]
fn waits(side: &Side, place: u8, channel: Channel) -> bool {
    side.listeners[channel as usize] & Side::card_bit(Piece::Alien, place) != 0
}

impl Appraiser<'_> {
    #[inline]
    fn shift(&self, mine: Totals, theirs: Totals) -> Option<f32> {
        (theirs.energy > 0).then(|| self.game.standing(mine, theirs, self.weights) - self.standing)
    }

    #[inline]
    fn body(&self, side: usize, place: u8) -> Option<Body> {
        let is_there = self.state.sides[side].aliens & bit::<u16>(place) != 0;
        is_there.then(|| self.game.body_at(self.state, side, place, self.weights))
    }

    #[inline]
    fn plot(&self, ground: Ground, body: Option<Body>) -> f32 {
        self.weights.ground(ground) + body.map_or(0.0, |body| self.weights.body(body, ground))
    }

    #[inline(always)]
    fn biome(&self, card: u8, place: u8, promise: f32) -> Option<f32> {
        let (data, side, here) = (self.my_deck.card(card), self.mine, bit::<u16>(place));
        let material = side.material + i32::from(data.resources);
        let wins = self.game.rules.countdown == Countdown::Instant && material >= self.game.rules.material_goal;
        let is_heard = side.listeners[Channel::YouPlayBiome as usize] != 0
            || side.general_auras & Side::card_bit(Piece::Biome, place) != 0;
        let changes_a_bonus =
            side.aliens & here != 0 && (data.has_aura() || side.auras & Side::card_bit(Piece::Biome, place) != 0);
        if wins || is_heard || changes_a_bonus || data.has_general_aura || data.has(Channel::Played) {
            return None;
        }
        let (old, body) =
            ((side.stacks & here != 0).then(|| self.game.ground_at(side, place)), self.body(self.me, place));
        let resources = side.now.resources[place].saturating_add(data.resources);
        let new = Ground { resources, toughness: data.resources, has_text: has_text(data), in_front: place < 8 };

        let covers_another_type = old.is_some() && side.homes[usize::from(data.home)] & here == 0;
        let mut new_promise = if covers_another_type && promise > 0.0 {
            self.game.promise(self.state, self.me, !here, self.weights)
        } else {
            promise
        };
        for card in (self.state.piles[self.me].held & (self.my_deck.aliens | self.my_deck.evolutions)).ones() {
            let alien = self.my_deck.card(card);
            let is_home = alien.home % ADAPTABLE == data.home
                || (alien.home >= ADAPTABLE && side.homes[usize::from(alien.home)] & here != 0);
            if is_home && vacancies(side, self.my_deck, card) & here != 0 {
                new_promise = new_promise.max(self.weights.readiness(alien, resources));
            }
        }
        let shift =
            self.shift(Totals { material, stacks: side.stacks | here, ..Totals::of(side) }, Totals::of(self.theirs))?;
        Some(
            shift + self.plot(new, body) - old.map_or(0.0, |old| self.plot(old, body)) + new_promise
                - promise
                - self.weights.card
                - self.weights.stored * f32::from(data.resources),
        )
    }

    /// The attack of the alien at `from`, unless its claw would speak.
    #[inline]
    fn plain_attack(&self, from: u8) -> Option<i16> {
        (!waits(self.mine, from, Channel::Attacks)).then_some(self.mine.now.attack[from])
    }

    /// The worth of an unused boost goes when its alien acts. That overcharges one that migrates when it could not
    /// have attacked, and must stay so, since a released bot keeps its choices.
    #[inline]
    fn spent(&self, from: u8) -> f32 {
        self.weights.boost * f32::from(self.mine.boost.attack[from])
    }

    /// The opponent's totals once the alien at `place` has died, unless that would set text off.
    #[inline]
    fn after_death(&self, place: u8, totals: Totals) -> Option<Totals> {
        let mourners = self.theirs.listeners[Channel::YourAlienDies as usize]
            | self.mine.listeners[Channel::EnemyAlienDies as usize];
        let energy = totals.energy - i32::from(self.theirs.consumption[place]);
        (mourners == 0
            && !speaks(self.theirs, Piece::Alien, place, Channel::Dies)
            && self.theirs.auras & Side::card_bit(Piece::Biome, place) == 0)
            .then_some(Totals { energy, aliens: totals.aliens & !bit::<u16>(place), ..totals })
    }

    #[inline(always)]
    fn attack_alien(&self, from: u8, place: u8) -> Option<f32> {
        let attack = self.plain_attack(from).filter(|_| !waits(self.theirs, place, Channel::Attacked))?;
        let attacker = self.mine.data_at(self.my_deck, Piece::Alien, from);
        let harm = self.theirs.data_at(self.their_deck, Piece::Alien, place).harm_from(attacker, attack);
        let (ground, body) = (self.game.ground_at(self.theirs, place), self.body(1 - self.me, place)?);
        let after = if harm >= self.theirs.now.health[place] - self.theirs.damage[place] {
            -self.shift(Totals::of(self.mine), self.after_death(place, Totals::of(self.theirs))?)?
        } else {
            self.weights.body(Body { health_left: body.health_left.saturating_sub(harm), ..body }, ground)
        };
        Some(self.weights.body(body, ground) - after - self.spent(from))
    }

    #[inline(always)]
    fn attack_stack(&self, from: u8, place: u8) -> Option<f32> {
        let (attack, side, deck) = (self.plain_attack(from)?, self.theirs, self.their_deck);
        let (damage, toughness, left) =
            (side.stack_damage[place], side.toughness(&self.game.rules, place), attack_left(self.mine));
        let cost = self.weights.dent(side, place, damage, toughness, left) + self.spent(from);
        if damage.saturating_add(attack) < toughness.max(1) {
            return Some(self.weights.dent(side, place, damage + attack, toughness, left - i32::from(attack)) - cost);
        }
        if self.game.rules.excess_damage_carries && damage.saturating_add(attack) > toughness {
            return None;
        }
        let (old, body) = (self.game.ground_at(side, place), self.body(1 - self.me, place));
        let next = side.layers(Piece::Biome, place).nth(1).map(|slot| side.data(deck, slot));
        if speaks(side, Piece::Biome, place, Channel::Dies) || next.is_some_and(|next| next.has_aura()) {
            return None;
        }
        let mut totals = Totals { material: side.material - i32::from(old.toughness), ..Totals::of(side) };
        let new = next.map(|next| Ground {
            resources: old.resources - old.toughness,
            toughness: next.resources,
            has_text: has_text(next),
            ..old
        });
        totals.stacks &= !(u16::from(new.is_none()) << place);
        if new.is_none() && body.is_some() {
            totals = self.after_death(place, totals)?;
        }
        Some(
            self.shift(Totals::of(self.mine), totals)? + self.plot(old, body)
                - new.map_or(0.0, |new| self.plot(new, body))
                - cost,
        )
    }

    #[inline(always)]
    fn attack_energy(&self, from: u8) -> Option<f32> {
        let energy = self.theirs.energy - i32::from(self.plain_attack(from)?);
        Some(self.shift(Totals::of(self.mine), Totals { energy, ..Totals::of(self.theirs) })? - self.spent(from))
    }

    #[inline(always)]
    fn migrate(&self, from: u8, to: u8) -> Option<f32> {
        let side = self.mine;
        let leaves_a_bonus = side.auras & Side::card_bit(Piece::Biome, from) != 0;
        if leaves_a_bonus
            || speaks(side, Piece::Alien, from, Channel::Migrates)
            || speaks(side, Piece::Biome, to, Channel::MigratesHere)
        {
            return None;
        }
        let body = self.body(self.me, from)?;
        let worth = |place| self.weights.body(body, self.game.ground_at(side, place));
        let aliens = side.aliens ^ bit::<u16>(from) ^ bit::<u16>(to);
        Some(
            self.shift(Totals { aliens, ..Totals::of(side) }, Totals::of(self.theirs))? + worth(to)
                - worth(from)
                - self.spent(from),
        )
    }
}
