//! Whether a turn could hold a win, by bounds that are quick to work out. `lab/tests/planning.rs` holds them to a full search.

use crate::games::biomes::cards::{Burst, CardData, Channel, Countdown, EmptyDeck, Part, Piece, Power, Profile};
use crate::games::biomes::rules::Biomes;
use crate::games::biomes::state::{Action, Powers, Side, Spot, State};
use crate::games::bits::{Bits, bit, size_wide};

use super::weights::attack_left;

/// The least damage that may kill the alien there: to itself, or to the biomes that feed it.
#[inline(always)]
fn least_to_kill(side: &Side, place: u8, weakness: i16) -> i32 {
    let health_left = i32::from(side.now.health[place]) - i32::from(side.damage[place]);
    let (need, top) = (
        i32::from(side.consumption[place]) - i32::from(side.now.resources[place]),
        i32::from(side.top_resources(place)),
    );
    let is_last_straw =
        side.layers(Piece::Biome, place).nth(1).is_none() || need + top >= health_left || side.auras != 0;
    let by_its_biomes = (top - i32::from(side.stack_damage[place])).max(1) + i32::from(!is_last_straw);
    let by_itself = health_left - need.max(0);
    if by_itself <= 0 { 0 } else { (by_itself - i32::from(weakness)).max(1).min(by_its_biomes) }
}

impl Biomes {
    #[inline]
    pub(super) fn profile(&self, card: &CardData) -> &Profile {
        &self.catalogue.profiles[usize::from(card.face)]
    }

    /// What the cards of a side could add to its attacks in this turn.
    #[inline(always)]
    fn burst(&self, state: &State, me: usize) -> Burst {
        let (side, deck, mut burst) = (&state.sides[me], self.deck(state, me), Burst::default());
        for slot in state.piles[me].hand.ones() {
            let card = side.data_in(deck, slot);
            burst += self.profile(card).bursts[0];
            burst.attack += i32::from(side.general_auras != 0);
        }
        for card in side.with_text.ones() {
            let piece = if card < 16 { Piece::Alien } else { Piece::Biome };
            burst += self.profile(side.data_at(deck, piece, card % 16)).bursts[1];
        }
        burst
    }

    /// Whether an attack may come twice, or deal more than its number.
    fn may_multiply_attack(&self, state: &State, me: usize) -> bool {
        let (side, deck) = (&state.sides[me], self.deck(state, me));
        let strengthens = |card: u8| {
            let piece = if card < 16 { Piece::Alien } else { Piece::Biome };
            self.profile(side.data_at(deck, piece, card % 16)).lasting[Part::Attack as usize] > 0
        };
        let attacks_twice = |place: u8| {
            let index = Powers::index(Piece::Alien, Spot::new(me, place));
            state.extras.as_ref().is_some_and(|extras| extras.powers.0[index] & Power::TwoAttacks.bit() != 0)
        };
        side.with_text.ones().any(strengthens) || side.attackers().ones().any(attacks_twice)
    }

    /// Whether this turn could end the game in any way but by energy.
    #[inline(always)]
    fn may_end_otherwise(&self, state: &State, me: usize, mills: i32) -> bool {
        let [mine, theirs] = [me, 1 - me].map(|side| size_wide(state.piles[side].deck) as i32);
        let is_at_the_goal = || {
            let (side, deck) = (&state.sides[me], self.deck(state, me));
            let stored = state.piles[me].hand.ones().map(|slot| i32::from(side.data_in(deck, slot).resources) + 2);
            side.material + stored.sum::<i32>() >= self.rules.material_goal
        };
        mine + theirs <= mills
            || (self.rules.empty_deck != EmptyDeck::Nothing && theirs <= mills)
            || ((self.rules.countdown == Countdown::Instant || self.rules.countdown_die == 1) && is_at_the_goal())
    }

    #[inline(always)]
    pub(super) fn nearness(&self, state: &State, me: usize) -> Option<f32> {
        let (mine, theirs, burst) = (&state.sides[me], &state.sides[1 - me], self.burst(state, me));
        let is_my_turn = state.active() == me;
        if self.may_end_otherwise(state, me, burst.mills)
            || (self.may_end_otherwise(state, me, 12) && !state.waiting.is_empty())
        {
            let (lead, cards) =
                (mine.energy + mine.material - theirs.energy - theirs.material, state.piles.map(|it| it.deck));
            let left = (size_wide(cards[0]) + size_wide(cards[1])) as i32;
            return Some((if self.rules.cooperative { -lead.abs() } else { lead } - 2 * left) as f32);
        } else if self.rules.cooperative || !is_my_turn {
            return None;
        }
        let attack = attack_left(mine).saturating_add(burst.attack);
        let (mut losses, mut effort, mut hardest, mut richest, mut best_rate) = (0, 0, 0, 0, 0.0_f32);
        // Those that the cards could not kill alone each take an attacker.
        let mut sturdy = 0;
        for place in theirs.aliens.ones() {
            let weakness = theirs.data_at(self.deck(state, 1 - me), Piece::Alien, place).weakness.amount;
            let (loss, cost) = (i32::from(theirs.consumption[place]), least_to_kill(theirs, place, weakness));
            (losses, effort, sturdy) = (losses + loss, effort + cost, sturdy + i32::from(cost > burst.damage));
            (hardest, richest) = (hardest.max(cost), richest.max(loss));
            best_rate = best_rate.max(loss as f32 / (cost as f32).max(0.01));
        }
        let (force, attackers) = (attack.saturating_add(burst.damage), mine.attackers().count_ones() as i32);
        let spare = force.saturating_sub(effort.saturating_sub(burst.removals.saturating_mul(hardest)).max(0));
        let (busy, weakest) =
            ((sturdy - burst.removals).max(0), mine.attackers().ones().map(|place| mine.now.attack[place]).min());
        let mut reach = if spare >= 0 && busy <= attackers {
            losses + if busy == attackers { 0 } else { spare.min(attack - busy * i32::from(weakest.unwrap_or(0))) }
        } else {
            losses
                .min(burst.removals.saturating_mul(richest).saturating_add(((force as f32 + 0.01) * best_rate) as i32))
        };
        if self.catalogue.uses.extras {
            // Attacks may get past aliens, or come twice, and marks and waiting text may do anything.
            reach = losses
                + attack
                + 3 * state.marks().len() as i32
                + attack * i32::from(self.may_multiply_attack(state, me));
        }
        reach = reach.saturating_add(burst.drain).saturating_add(if state.waiting.is_empty() { 0 } else { 12 });
        (reach >= theirs.energy)
            .then(|| reach.min(theirs.energy + 4) as f32 - 2.0 * theirs.energy as f32 - effort as f32)
    }

    pub(super) fn keep_means(&self, state: &State, actions: &mut Vec<Action>) {
        let (me, burst) = (state.active(), self.burst(state, state.active()));
        if self.catalogue.uses.extras || self.may_end_otherwise(state, me, burst.mills) {
            return;
        }
        let (mine, theirs, deck) = (&state.sides[me], &state.sides[1 - me], self.deck(state, me));
        let harms = |card: u8| Burst { mills: 0, ..self.profile(deck.card(card)).bursts[0] } != Burst::default();
        let is_heard = |channel: Channel| mine.listeners[channel as usize] != 0;
        let needs_a_home = (state.piles[me].held & (deck.aliens | deck.evolutions)).ones().any(harms)
            || is_heard(Channel::YouPlayAlien);
        actions.retain(|&action| match action {
            Action::PlayBiome { card, place } => {
                let is_under_an_attacker = mine.attackers() & bit::<u16>(place) != 0;
                let strengthens = is_under_an_attacker && (deck.card(card).has_aura() || mine.general_auras != 0);
                let harms_anywhere = harms(card) && deck.card(card).host_bonus.lines == 0;
                needs_a_home || strengthens || harms_anywhere || is_heard(Channel::YouPlayBiome)
            }
            Action::PlayAlien { card, .. } | Action::Evolve { card, .. } => {
                harms(card)
                    || is_heard(Channel::YouPlayAlien)
                    || is_heard(Channel::PlayedHere)
                    || matches!(action, Action::Evolve { .. })
            }
            Action::PlayEvent { card } | Action::AimEvent { card, .. } => {
                harms(card)
                    || is_heard(Channel::YouPlayEvent)
                    || is_heard(Channel::YouDraw)
                    || is_heard(Channel::YouGain)
            }
            Action::Migrate { .. } => is_heard(Channel::Migrates) || is_heard(Channel::MigratesHere),
            Action::AttackStack { place, .. } => {
                theirs.aliens & bit::<u16>(place) != 0 || theirs.with_text & Side::card_bit(Piece::Biome, place) != 0
            }
            _ => true,
        });
    }
}
