//! A position as a network's inputs. Stored weights depend on what each input means, so none may change its meaning.

mod blocks;
mod hand;
mod table;

use self::blocks::{BLOCK, Block, block, flag};
use self::hand::Hand;
use self::table::prey;
use super::weights::{Totals, Weights};
use crate::engine::{Description, Zone};
use crate::games::biomes::cards::{EmptyDeck, PART_UNITS, PARTS, Part, Piece, Power};
use crate::games::biomes::rules::Biomes;
use crate::games::biomes::state::{Powers, Spot, State};
use crate::games::bits::{Bits, size_wide};

/// The last block is spare.
pub(super) const INPUTS: usize = 14 * BLOCK;

/// The rounds for which lasting text is taken to go on, at most.
const HORIZON: f32 = 4.0;
/// Within so many turns of deck-out, pieces and cards are worth less and less, and the totals decide.
const LAST_TURNS: f32 = 10.0;
/// A turn with more actions than this is likely to be going round in a loop.
const MANY_ACTIONS: u16 = 40;

impl Biomes {
    /// The turns until the decks run out, if no text hastens that.
    #[inline(always)]
    fn turns_to_deck_out(&self, cards: [i32; 2]) -> f32 {
        let last =
            if self.rules.empty_deck == EmptyDeck::Lose { cards[0].min(cards[1]) } else { cards[0].max(cards[1]) };
        if self.rules.draws_per_turn == 0 && last > 0 {
            1e3
        } else {
            2.0 * last as f32 / f32::from(self.rules.draws_per_turn.max(1))
        }
    }

    #[inline(always)]
    pub(super) fn describe_for(&self, state: &State, me: usize, weights: &Weights, out: &mut Description) -> f32 {
        let restlessness =
            0.02 * f32::from(state.flow.actions.saturating_sub(MANY_ACTIONS)) * f32::from(!out.is_at_rest());
        if self.rules.cooperative {
            // Partners need only keep level, and a network's guesses upset that.
            out.go_by_estimate(1.0);
            return Self::harmony(state, weights) - restlessness;
        }
        let is_acting = state.active() == me && !out.is_at_rest();
        let (mine, theirs) = (&state.sides[me], &state.sides[1 - me]);
        let own = self.table(state, me, weights, Zone::Own, out);
        let other = self.table(state, 1 - me, weights, Zone::Rival, out);
        let hand = self.hand(state, me, weights, out);
        let cards = [me, 1 - me].map(|side| size_wide(state.piles[side].deck) as i32);
        let turns_left = self.turns_to_deck_out(cards);
        out.go_by_estimate(1.5 - turns_left / LAST_TURNS);
        let blocks = &mut out.inputs().as_chunks_mut().0[..INPUTS / BLOCK];

        // What the text on both sides does for me in a round, less what it does for the opponent.
        let (own_text, other_text) = (own.text.to_array(), other.text.to_array());
        let flow = |part: Part| {
            let net = |text: &Block| i32::from(text[part as usize]) - i32::from(text[part as usize + PARTS / 2]);
            (net(&own_text) - net(&other_text)) as f32 / PART_UNITS[part as usize]
        };
        let (drift, rounds) = (flow(Part::Energy), (turns_left / 2.0 + 1.0).min(HORIZON));
        let mut estimate = self.standing(Totals::of(mine), Totals::of(theirs), weights)
            + (turns_left / LAST_TURNS).min(1.0) * (own.worth - other.worth + hand.worth)
            + rounds * (0.016 * drift + 0.04 * flow(Part::Cards) - 0.005 * (flow(Part::Wounds) + flow(Part::Erosion)));
        let lead = mine.energy + mine.material - theirs.energy - theirs.material;
        let at_deck_out = (lead as f32 + drift * (turns_left / 2.0 + 0.5).min(20.0)) / (2.0 + 1.5 * turns_left);
        let deck_out = at_deck_out / (1.0 + 0.25 * at_deck_out.abs()) * 16.0 / (16.0 + turns_left);
        let last_card = match self.rules.empty_deck {
            EmptyDeck::Nothing => 0.0,
            _ => 4.0 / (2 + cards[1]) as f32 - 4.0 / (2 + cards[0]) as f32,
        };
        estimate += deck_out + last_card;
        if let Some(extras) = &state.extras {
            let marks = self.worth_of_marks(state, me, weights);
            blocks[12] = powers(state, &extras.powers, me, marks);
            estimate += marks;
        }

        if is_acting {
            let (turn, fleeting) = self.rest_of_turn(state, me, &hand, weights);
            (blocks[7], estimate) = (turn, estimate + fleeting - restlessness);
        }
        let ([my_best, my_all, my_spare, their_least], [their_best, their_all, their_spare, my_least]) =
            (prey(theirs, own.threat, false), prey(mine, other.threat, false));
        let (material_lead, is_counting) = (mine.material - theirs.material, state.flow.countdown_started);
        let odds = if is_counting { 6 * 16 / self.rules.countdown_die.clamp(2, 96) as i32 } else { 0 };
        let their_hand = size_wide(state.piles[1 - me].hand) as i32;
        blocks[5] = block([
            6 * my_best,
            5 * my_all,
            4 * my_spare,
            4 * their_least,
            6 * their_best,
            5 * their_all,
            4 * their_spare,
            4 * my_least,
            flag(other.threat >= mine.energy && mine.aliens == 0),
            (32 * other.threat / mine.energy.max(1)).min(64),
            (32 * own.threat / theirs.energy.max(1)).min(64),
            6 * their_hand,
            10 * their_hand.min(3),
            (16.0 * deck_out) as i32,
            (16.0 * last_card) as i32,
            (96.0 / (3.0 + turns_left)) as i32,
        ]);
        let turn = i32::from(state.flow.turn) + i32::from(state.active() == me);
        blocks[6] = block([
            2 * turn.min(30),
            flag(turn <= 2),
            flag(turn <= 4),
            odds,
            odds * material_lead.signum(),
            odds * material_lead.clamp(-5, 5) / 4,
            odds * material_lead.clamp(-20, 20) / 12,
            2 * material_lead.clamp(-12, 12),
            5 * (own.attack - other.attack).clamp(-4, 4),
            cards[0].min(20),
            cards[1].min(20),
            12 * i32::from(self.rules.draws_per_turn.min(4)) - 12,
            self.deck(state, me).mix[0].into(),
            self.deck(state, me).mix[1].into(),
            self.deck(state, 1 - me).mix[0].into(),
            self.deck(state, 1 - me).mix[1].into(),
        ]);
        blocks[..5].copy_from_slice(&[own.aliens, own.stacks, other.aliens, other.stacks, hand.cards]);
        blocks[8..12].copy_from_slice(&[own_text, other_text, hand.once.to_array(), hand.lasting.to_array()]);
        estimate
    }

    /// What the active side could still do in its turn, and a first estimate of what that adds.
    #[inline(always)]
    fn rest_of_turn(&self, state: &State, me: usize, hand: &Hand, weights: &Weights) -> (Block, f32) {
        let (mine, theirs) = (&state.sides[me], &state.sides[1 - me]);
        let (mut attack, mut boost, mut attackers, mut strongest) = (0, 0, 0, 0);
        for place in mine.attackers().ones() {
            (attack, boost) = (attack + i32::from(mine.now.attack[place]), boost + i32::from(mine.boost.attack[place]));
            (attackers, strongest) = (attackers + 1, strongest.max(mine.now.attack[place].into()));
        }
        let (mut dents, mut dented, mut breakable) = (0.0, 0, 0);
        for place in theirs.stacks.ones().filter(|_| attack > 0) {
            let (damage, toughness) = (theirs.stack_damage[place], theirs.toughness(&self.rules, place));
            if i32::from(toughness) - i32::from(damage) <= attack {
                (dented, breakable) = (dented + i32::from(damage), breakable.max(toughness.into()));
                dents += if damage > 0 { weights.dent(theirs, place, damage, toughness, attack) } else { 0.0 };
            }
        }
        let [best, all, spare, _] = if attack > 0 { prey(theirs, attack, true) } else { [0; 4] };
        let once = hand.once.to_array();
        let turn = block([
            5 * attack,
            10 * attackers,
            5 * strongest,
            6 * dented,
            4 * breakable,
            6 * best,
            5 * all,
            4 * spare,
            5 * attack * i32::from(theirs.aliens == 0),
            (40.0 * dents) as i32,
            3 * hand.stored,
            10 * hand.biomes,
            12 * hand.playable,
            6 * hand.playable_attack,
            hand.cards[15].into(),
            i32::from(once[PARTS / 2 + Part::Wounds as usize]) * i32::from(theirs.aliens != 0),
        ]);
        (turn, dents + weights.boost * boost as f32)
    }
}

/// The powers of each side's aliens, and what marks are worth.
#[inline(never)]
fn powers(state: &State, powers: &Powers, me: usize, marks: f32) -> Block {
    use Power::*;
    let any = |powers: &[Power]| powers.iter().fold(0, |bits, power| bits | power.bit());
    let of_attack = [any(&[Flying, ReachEnergy, IgnoresGuard]), any(&[Trample, Lifelink]), TwoAttacks.bit()];
    let of_body = [
        Guard.bit(),
        Deathtouch.bit(),
        any(&[Shield, Stealth, CantBeAttacked, Flying]),
        any(&[Hexproof, Shroud, EnemyEventproof, Eventproof, Indestructible]),
    ];
    let mut numbers = [0; BLOCK];
    for (index, numbers) in [me, 1 - me].into_iter().zip(numbers.chunks_mut(BLOCK / 2)) {
        let side = &state.sides[index];
        for place in side.aliens.ones() {
            let has = powers.0[Powers::index(Piece::Alien, Spot::new(index, place))];
            let sizes = of_attack.map(|kind| (kind, 5 * i32::from(side.now.attack[place])));
            for (number, (kind, size)) in
                numbers.iter_mut().zip(sizes.into_iter().chain(of_body.map(|kind| (kind, 16))))
            {
                *number += size * i32::from(has & kind != 0);
            }
        }
    }
    numbers[BLOCK - 1] = (200.0 * marks) as i32;
    block(numbers)
}
