//! The inputs that describe one side's table.

use wide::i16x16;

use super::blocks::{Block, block, flag};
use crate::engine::{Description, Zone};
use crate::games::biomes::cards::{FRONT, NO_CARD, Piece};
use crate::games::biomes::judge::weights::Weights;
use crate::games::biomes::rules::Biomes;
use crate::games::biomes::state::{Side, State};
use crate::games::bits::{Bits, bit};

/// Sums over one side's table.
#[derive(Default)]
pub(super) struct Table {
    /// By the greedy bot's weights, without what lapses with the turn.
    pub worth: f32,
    pub attack: i32,
    /// Of the aliens that can attack in their next turn.
    pub threat: i32,
    /// What its cards' text does in a round.
    pub text: i16x16,
    pub aliens: Block,
    pub stacks: Block,
}

/// The damage that kills the alien there by the end of the turn: to itself, or to the biome that feeds it.
#[inline(always)]
fn cost_to_kill(side: &Side, place: u8, health_left: i32, dent: i32) -> i32 {
    let top = i32::from(side.top_resources(place));
    let hunger = i32::from(side.consumption[place]) - (i32::from(side.now.resources[place]) - top);
    let is_alone = side.under[usize::from(side.card(Piece::Biome, place)) % side.under.len()] == NO_CARD;
    if is_alone | (hunger >= health_left) { health_left.min((top - dent).max(1)) } else { health_left }
}

#[inline(always)]
fn health_left(side: &Side, place: u8) -> i32 {
    let hunger = (i32::from(side.consumption[place]) - i32::from(side.now.resources[place])).max(0);
    i32::from(side.now.health[place]) - i32::from(side.boost.health[place]) - i32::from(side.damage[place]) - hunger
}

/// What so much attack could take from a side: the most attack in one kill, and in all the kills that it pays for if the
/// first come first.
#[inline(always)]
pub(super) fn prey(side: &Side, attack: i32, counts_dents: bool) -> [i32; 4] {
    let exposed = if side.aliens & FRONT != 0 { side.aliens & FRONT } else { side.aliens };
    let (mut best, mut all, mut left, mut least) = (0, 0, attack, 12);
    for place in exposed.ones() {
        let dent = if counts_dents { side.stack_damage[place].into() } else { 0 };
        let (cost, prize) =
            (cost_to_kill(side, place, health_left(side, place), dent), i32::from(side.now.attack[place]));
        let is_paid = i32::from(cost <= left && cost > 0);
        best = best.max(prize * i32::from(cost <= attack && cost > 0));
        (all, left, least) = (all + is_paid * prize, left - is_paid * cost, least.min(cost));
    }
    [best, all, left, least]
}

impl Biomes {
    #[inline(always)]
    pub(super) fn table(
        &self,
        state: &State,
        index: usize,
        weights: &Weights,
        zone: Zone,
        out: &mut Description,
    ) -> Table {
        let (side, deck, mut table) = (&state.sides[index], self.deck(state, index), Table::default());
        let (mut health, mut consumption, mut sturdy, mut kill_costs, mut exposure, mut slack) = (0, 0, 0, 0, 0, 0);
        let (mut in_front, mut behind, mut strongest, mut count, mut hungry, mut reaching) = (0, 0, 0, 0, 0, 0);
        for place in side.aliens.ones() {
            let (ground, mut body) = (self.ground_at(side, place), self.body_at(state, index, place, weights));
            let (left, here) = (health_left(side, place), bit::<u16>(place));
            if index == state.active() && side.attackers() & here != 0 {
                body.fixed -= weights.boost * f32::from(side.boost.attack[place]);
            }
            table.worth += weights.body(body, ground);
            if left <= 0 {
                continue;
            }
            let attack = i32::from(side.now.attack[place]) - i32::from(side.boost.attack[place]);
            let (need, cost) = (i32::from(body.consumption), cost_to_kill(side, place, left, 0).min(12));
            let spare = i32::from(ground.resources) - need;
            table.attack += attack;
            table.threat += attack * i32::from((side.marks.stunned_next_turn | side.cannot_attack) & here == 0);
            (count, health, consumption, kill_costs) =
                (count + 1, health + left, consumption + need, kill_costs + cost);
            (sturdy, strongest) = (sturdy + attack * cost, strongest.max(attack));
            (slack, hungry) = (slack + spare.clamp(0, 6), hungry + (-spare).max(0));
            exposure += (i32::from(ground.toughness) - spare).clamp(0, left);
            in_front += cost * i32::from(ground.in_front);
            behind += attack * i32::from(!ground.in_front);
            reaching += attack * i32::from(side.reach_back & here != 0);
            let card = side.data_at(deck, Piece::Alien, place);
            table.text = table.text.saturating_add(self.profile(card).lasting.into());
            out.card(card.face.into(), zone);
        }
        let (mut stacks, mut toughness, mut frail, mut vacant, mut roomiest, mut rear) = (0, 0, 0, 0, 0, 0);
        let (mut vacancies, mut weakest) = (0, 8);
        for place in side.stacks.ones() {
            let ground = self.ground_at(side, place);
            let (resources, top) = (i32::from(ground.resources), i32::from(ground.toughness));
            let is_vacant = i32::from(side.aliens & bit::<u16>(place) == 0);
            table.worth += weights.ground(ground);
            (stacks, toughness, frail) = (stacks + 1, toughness + top, frail + i32::from(top <= 3));
            (vacancies, vacant) = (vacancies + is_vacant, vacant + is_vacant * resources.min(10));
            (roomiest, weakest) = (roomiest.max(is_vacant * resources.min(10)), weakest.min(top));
            rear += resources * i32::from(!ground.in_front);
            if ground.has_text {
                let card = side.data_at(deck, Piece::Biome, place);
                table.text = table.text.saturating_add(self.profile(card).lasting.into());
                out.card(card.face.into(), zone);
            }
        }
        let guarded = if side.aliens & FRONT != 0 { behind } else { 0 };
        table.aliens = block([
            16 * count,
            5 * table.attack,
            5 * (table.attack - table.threat),
            3 * health,
            4 * consumption,
            4 * kill_costs,
            sturdy,
            6 * strongest,
            4 * slack,
            8 * hungry,
            5 * exposure,
            4 * in_front,
            5 * guarded,
            5 * reaching,
            flag(count > 0),
            flag(side.aliens & FRONT != 0),
        ]);
        let (energy, goal) = (side.energy.min(1_000), self.rules.material_goal);
        let material = (i64::from(side.material) * 50 / i64::from(goal)).min(500) as i32;
        table.stacks = block([
            energy,
            2 * energy.min(24),
            4 * energy.min(10),
            side.material,
            material,
            2 * (material - 32).max(0),
            flag(side.material >= goal),
            8 * stacks,
            2 * toughness,
            12 * frail,
            12 * vacancies,
            2 * vacant,
            4 * roomiest,
            6 * weakest,
            rear,
            flag(side.stacks & FRONT != 0),
        ]);
        table
    }
}
