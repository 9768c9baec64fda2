//! Answers the questions that text asks: which pieces, how many, and whether.

use crate::games::biomes::cards::{
    Aim, Amount, CardData, CardKind, Cards, CompiledDeck, Condition, Group, Op, PLACES, Pick, Piece, Pile, Quantity,
    Selector, Stat, Traits, Verb, Who, territory, zone_mask,
};
use crate::games::biomes::state::{Spot, State, Task};
use crate::games::bits::{Bits, bit};

/// A state, and the decks by side.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub state: &'a State,
    pub decks: [&'a CompiledDeck; 2],
}

/// The sides that `who` means on a card of `owner`'s, the owner first.
#[inline]
pub(crate) fn sides(who: Who, owner: usize) -> impl Iterator<Item = usize> {
    [(who != Who::Opponent).then_some(owner), (who != Who::You).then_some(1 - owner)].into_iter().flatten()
}

#[inline]
fn as_seen_by(side: usize, spots: u32) -> u32 {
    spots.rotate_left((side * PLACES) as u32)
}

fn is_like(data: &CardData, traits: Traits, value: impl Fn(Stat) -> i16) -> bool {
    traits.type_id.is_none_or(|id| id == data.type_id)
        && traits.limit.is_none_or(|(stat, bounds)| bounds.holds(value(stat).into()))
}

impl<'a> Scene<'a> {
    #[inline]
    pub fn op(self, task: &Task) -> &'a Op {
        &self.decks[task.here.side()].ops[usize::from(task.op)]
    }

    #[inline]
    pub fn card_at(self, piece: Piece, spot: Spot) -> &'a CardData {
        self.decks[spot.side()].card(self.state.sides[spot.side()].card(piece, spot.place()))
    }

    #[inline]
    fn occupied(self, piece: Piece) -> u32 {
        u32::from(self.state.sides[0].occupied(piece)) | u32::from(self.state.sides[1].occupied(piece)) << PLACES
    }

    /// The task's own spot, if its card is still the active one there.
    #[inline]
    fn this(self, piece: Piece, task: &Task) -> u32 {
        if self.state.sides[task.here.side()].card(piece, task.here.place()) == task.card {
            task.here.mask()
        } else {
            0
        }
    }

    /// The spots of the group, whatever is on them.
    #[inline]
    fn region(self, group: Group, task: &Task) -> u32 {
        let here = if group.here { task.here.mask() } else { u32::MAX };
        self.occupied(group.piece) & here & as_seen_by(task.here.side(), territory(group))
    }

    /// The spots that an event in this side's hand may be aimed at.
    #[inline(always)]
    pub fn aims(self, side: usize, card: u8) -> u32 {
        match self.decks[side].card(card).aim {
            Aim::Anything { aliens, biomes } => {
                self.occupied(Piece::Alien) & as_seen_by(side, aliens)
                    | self.occupied(Piece::Biome) & as_seen_by(side, biomes)
            }
            Aim::Qualified => self.qualified_aims(side, card),
        }
    }

    #[inline(never)]
    fn qualified_aims(self, side: usize, card: u8) -> u32 {
        let op = self.decks[side].card(card).aimed_op.unwrap_or_default();
        let task = Task::new(op, card, Spot::new(side, 0), Spot::NONE);
        if let Verb::Affect(selector, _) = self.op(&task).verb { self.matching(selector.group, &task) } else { 0 }
    }

    fn current(self, piece: Piece, spot: Spot, stat: Stat) -> i16 {
        let (side, place) = (&self.state.sides[spot.side()], spot.place());
        match (piece, stat) {
            (Piece::Biome, _) => side.top_resources(self.decks[spot.side()], place),
            (_, Stat::Attack) => side.now.attack[place],
            (_, Stat::Health) => side.now.health[place],
            _ => side.consumption[place],
        }
    }

    /// The spots whose alien or top biome is in the group.
    #[inline]
    pub fn matching(self, group: Group, task: &Task) -> u32 {
        let spots = self.region(group, task) & !group.other.map_or(0, |pick| self.single(pick, group.piece, task));
        if group.traits == Traits::default() {
            return spots;
        }
        let passes = |spot: Spot| {
            is_like(self.card_at(group.piece, spot), group.traits, |stat| self.current(group.piece, spot, stat))
        };
        spots.ones().fold(0, |mask, spot| mask | u32::from(passes(Spot(spot))) << spot)
    }

    /// The spots that a selector means. For a target or a random pick, those that it may.
    #[inline]
    pub fn selected(self, Selector { pick, group }: Selector, task: &Task) -> u32 {
        match pick {
            Pick::Target | Pick::Random | Pick::Each => self.matching(group, task),
            _ => self.single(pick, group.piece, task),
        }
    }

    /// The spot of the one piece that `pick` names, if it is still there.
    #[inline]
    fn single(self, pick: Pick, piece: Piece, task: &Task) -> u32 {
        let is_replaced = || self.state.top_at(task.chosen) != self.state.flow.chosen_top;
        match pick {
            Pick::This => self.this(piece, task),
            Pick::Other => task.other.mask() & self.occupied(piece),
            Pick::Chosen if piece == Piece::Biome && is_replaced() => 0,
            Pick::Chosen => task.chosen.mask() & self.occupied(piece),
            _ => task.here.mask() & self.occupied(piece),
        }
    }

    pub fn cards_in(self, side: usize, pile: Pile, cards: Cards) -> u128 {
        let deck = self.decks[side];
        let slots = self.state.piles[side].pile(pile)
            & match cards.kind {
                None => deck.all,
                Some(CardKind::Alien) => deck.aliens | deck.evolutions,
                Some(CardKind::Biome) => deck.biomes,
                Some(CardKind::Event) => deck.events,
            };
        if cards.traits == Traits::default() {
            return slots;
        }
        let passes = |&slot: &u8| is_like(deck.card(slot), cards.traits, |stat| deck.card(slot).printed(stat));
        slots.ones().filter(passes).fold(0, |mask, slot| mask | bit::<u128>(slot))
    }

    /// Buried biomes count too, with their printed resources.
    fn count_biomes(self, group: Group, task: &Task) -> usize {
        let left_out = group.other.map_or(0, |pick| self.single(pick, Piece::Biome, task));
        let count_stack = |spot: Spot| {
            let (side, deck) = (&self.state.sides[spot.side()], self.decks[spot.side()]);
            let counts = |&slot: &u8| {
                let is_top = slot == side.card(Piece::Biome, spot.place());
                let resources =
                    |_| if is_top { side.top_resources(deck, spot.place()) } else { deck.card(slot).resources };
                is_like(deck.card(slot), group.traits, resources) && !(is_top && left_out & spot.mask() != 0)
            };
            side.layers(Piece::Biome, spot.place()).filter(counts).count()
        };
        self.region(group, task).ones().map(|spot| count_stack(Spot(spot))).sum()
    }

    fn quantity(self, quantity: Quantity, task: &Task) -> i32 {
        let owner = task.here.side();
        match quantity {
            Quantity::Energy(who) => sides(who, owner).map(|side| self.state.sides[side].energy).sum(),
            Quantity::Material(who) => sides(who, owner).map(|side| self.state.sides[side].material).sum(),
            Quantity::InPlay(group) if group.piece == Piece::Biome => self.count_biomes(group, task) as i32,
            Quantity::InPlay(group) => self.matching(group, task).count_ones() as i32,
            Quantity::InPile(who, pile, cards) => {
                sides(who, owner).map(|side| self.cards_in(side, pile, cards).count_ones() as i32).sum()
            }
        }
    }

    #[inline]
    pub fn amount(self, amount: Amount, task: &Task) -> i16 {
        amount.per.map_or(amount.base, |per| amount.base.saturating_mul(self.quantity(per, task) as i16))
    }

    pub fn holds(self, condition: Condition, task: &Task) -> bool {
        match condition {
            Condition::Within(quantity, bounds) => bounds.holds(self.quantity(quantity, task)),
            Condition::InZone(zone) => zone_mask(Some(zone)) & bit::<u16>(task.here.place()) != 0,
            Condition::Leads(who, quantity) => {
                let [yours, theirs] = [Who::You, Who::Opponent].map(|owner| self.quantity(quantity.of(owner), task));
                if who == Who::You { yours > theirs } else { theirs > yours }
            }
        }
    }
}
