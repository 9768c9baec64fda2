//! Finds the rules that are in force: printed on active cards, left as marks, or granted by either.

use super::select::Scene;
use crate::games::biomes::cards::{
    Address, Aura, Body, Channel, Condition, Grant, Limit, PLACES, Piece, Power, Ref, Role, Things,
};
use crate::games::biomes::state::{BOTH_SIDES, Context, Note, Object, Powers, Side, Spot};
use crate::games::bits::{Bits, bit};

#[derive(Clone, Copy)]
pub(crate) struct InForce {
    pub address: Address,
    pub context: Context,
    /// The card whose text it is.
    pub giver: Object,
    /// The mark that it is, by its place among them.
    pub mark: Option<u8>,
}

impl InForce {
    #[inline]
    pub fn printed(address: Address, card: Object) -> Self {
        Self { address, context: Context::of(card), giver: card, mark: None }
    }
}

/// The alien or the top biome that a bit of a side's mask of cards stands for.
#[inline]
pub(super) fn piece_of_bit(side: usize, card: u8) -> (Piece, Spot) {
    (if card < PLACES as u8 { Piece::Alien } else { Piece::Biome }, Spot::new(side, card % PLACES as u8))
}

impl<'a> Scene<'a> {
    /// Those of each side's `cards` in table order, then the marks from the oldest. Granted rules follow their grant.
    #[inline]
    fn each_rule_of(&self, sides: u8, cards: impl Fn(&Side) -> u32, mut visit: impl FnMut(InForce)) {
        let extras = self.state.extras.as_ref();
        let mut visit_all = |rule: InForce| {
            visit(rule);
            if matches!(&self.program().rule(rule.address).body, Body::Aura(aura) if !aura.granted.is_empty()) {
                self.each_granted_by(rule, &mut visit);
            }
        };
        for side in sides.ones().map(usize::from) {
            for (piece, spot) in cards(&self.state.sides[side]).ones().map(|card| piece_of_bit(side, card)) {
                if !extras.is_some_and(|extras| extras.powers.has(piece, spot, Power::Silenced)) {
                    let card = self.state.piece(piece, spot);
                    self.data(card).rules.clone().for_each(|address| visit_all(InForce::printed(address, card)));
                }
            }
        }
        // A lasting rule that is used once waits for a card to be played.
        let is_lasting = |rule: &InForce| matches!(self.program().rule(rule.address).body, Body::Aura(_));
        self.marked_rules()
            .filter(|(rule, is_once)| !(*is_once && is_lasting(rule)))
            .for_each(|(rule, _)| visit_all(rule));
    }

    /// Each with whether it is used only once.
    #[inline]
    pub fn marked_rules(&self) -> impl Iterator<Item = (InForce, bool)> {
        (0..).zip(self.state.marks()).filter_map(|(index, mark)| match mark.note {
            Note::Rule { address, this, is_once, .. } if mark.counts_in(self.state.flow.turn) => {
                let context = Context { kept: mark.on, ..Context::of(this) };
                Some((InForce { address, context, giver: this, mark: Some(index) }, is_once))
            }
            _ => None,
        })
    }

    #[inline(never)]
    fn each_granted_by(&self, rule: InForce, visit: &mut dyn FnMut(InForce)) {
        let (Body::Aura(aura), Some(extras)) = (&self.program().rule(rule.address).body, &self.state.extras) else {
            return;
        };
        let Grant::Abilities(keyword, _) = &aura.grant else { return };
        let keyword = keyword.as_ref().map_or(0, |(name, _)| self.program().bit_of_name(name));
        let mut grant_to = |piece: Piece, bearer: Object| {
            if extras.lost_powers.0[Powers::index(piece, bearer.spot)] & keyword == 0 {
                for address in aura.granted.clone() {
                    let granted = InForce { giver: rule.giver, ..InForce::printed(address, bearer) };
                    visit(granted);
                    self.each_granted_by(granted, visit);
                }
            }
        };
        self.each_bearer(aura, &rule.context, &mut grant_to as &mut dyn FnMut(Piece, Object));
    }

    pub fn each_rule(&self, visit: impl FnMut(InForce)) {
        self.each_rule_of(BOTH_SIDES, |side| side.general_auras | side.listeners[Channel::Other as usize], visit);
    }

    #[inline]
    pub fn each_aura(&self, sides: u8, mut visit: impl FnMut(InForce, &'a Aura)) {
        let only_auras = |rule: InForce| {
            if let Body::Aura(aura) = &self.program().rule(rule.address).body {
                visit(rule, aura);
            }
        };
        self.each_rule_of(sides, |side| side.general_auras, only_auras);
    }

    /// The same where all text is basic, and so nothing is granted, marked or silenced.
    #[inline(always)]
    pub fn each_printed_aura(&self, sides: u8, mut visit: impl FnMut(InForce, &'a Aura)) {
        let of_side = |side: usize| u64::from(self.state.sides[side].general_auras) * u64::from(sides >> side & 1);
        for card in (of_side(0) | of_side(1) << 32).ones() {
            let (piece, spot) = piece_of_bit(usize::from(card / 32), card % 32);
            let card = self.state.piece(piece, spot);
            for address in self.data(card).rules.clone() {
                if let Body::Aura(aura) = &self.program().rule(address).body {
                    visit(InForce::printed(address, card), aura);
                }
            }
        }
    }

    /// The spots of the aliens that an aura applies to just now, and above those the spots of the top biomes.
    #[inline(always)]
    pub fn bearers(&self, aura: &Aura, context: &Context) -> u64 {
        let spots = match aura.piece {
            Some(piece) => u64::from(self.spots(&aura.things, piece, context)) << (32 * piece as u32),
            None => self.active_among(&aura.things, context),
        };
        aura.condition.as_ref().map_or(spots, |condition| self.meeting(condition, aura.varies, spots, context))
    }

    #[inline(never)]
    fn meeting(&self, condition: &Condition, varies: bool, spots: u64, context: &Context) -> u64 {
        if !varies {
            return if spots != 0 && self.holds(condition, context) { spots } else { 0 };
        }
        let holds = |&spot: &u8| self.holds(condition, &context.about(self.bearer(spot).1));
        spots.ones().filter(holds).fold(0, |all, spot| all | bit::<u64>(spot))
    }

    #[inline(always)]
    fn bearer(&self, spot: u8) -> (Piece, Object) {
        let piece = if spot < 32 { Piece::Alien } else { Piece::Biome };
        (piece, self.state.piece(piece, Spot(spot % 32)))
    }

    #[inline(always)]
    pub fn each_bearer(&self, aura: &Aura, context: &Context, mut visit: impl FnMut(Piece, Object)) {
        for (piece, bearer) in self.bearers(aura, context).ones().map(|spot| self.bearer(spot)) {
            visit(piece, bearer);
        }
    }

    #[inline(never)]
    fn active_among(&self, things: &Things, context: &Context) -> u64 {
        let mut spots = 0;
        self.each(things, context, |object| {
            spots |= self.active_piece(object).map_or(0, |piece| u64::from(object.spot.mask()) << (32 * piece as u32));
        });
        spots
    }

    /// Whether an aura applies to a card that is in one of these places. The last is the one that it is judged by.
    pub fn applies_to(&self, aura: &Aura, context: &Context, places: &[Object]) -> Option<Context> {
        let context = context.about(*places.last()?);
        let is_covered = places.iter().any(|&object| self.covers(&aura.things, object, &context));
        (is_covered && self.holds_if_any(&aura.condition, &context)).then_some(context)
    }

    /// The wanted grants that apply to a player, or to a card that is in one of these places. A card that is not in
    /// play still has what its own text says of it.
    pub fn each_grant_to(
        &self,
        places: &[Object],
        is_wanted: fn(&Grant) -> bool,
        visit: &mut dyn FnMut(InForce, &'a Grant),
    ) {
        let mut consider = |rule: InForce, aura: &'a Aura| {
            if is_wanted(&aura.grant)
                && let Some(context) = self.applies_to(aura, &rule.context, places)
            {
                visit(InForce { context, ..rule }, &aura.grant);
            }
        };
        self.each_aura(BOTH_SIDES, &mut consider);
        if let Some(&card) = places.last().filter(|&&card| self.active_piece(card).is_none()) {
            for address in self.data(card).rules.clone() {
                if let Body::Aura(aura) = &self.program().rule(address).body
                    && matches!(aura.things, Things::The(Ref { role: Role::This, .. }))
                {
                    consider(InForce::printed(address, card), aura);
                }
            }
        }
    }

    /// For a player or a card in hand, whose powers are not kept.
    pub fn is_granted(&self, object: Object, power: Power) -> bool {
        let mut is_granted = false;
        let note = &mut |_, grant: &Grant| is_granted |= *grant == Grant::Power(power);
        self.each_grant_to(&[object], |grant| matches!(grant, Grant::Power(_)), note);
        is_granted
    }

    /// More attacks for an alien, or more cards for a player.
    pub fn extra_for(&self, object: Object) -> i32 {
        let mut sum = 0;
        if self.game.catalogue.uses.extra_grants {
            let add = &mut |_, grant: &Grant| sum += if let Grant::Extra(more) = grant { i32::from(*more) } else { 0 };
            self.each_grant_to(&[object], |grant| matches!(grant, Grant::Extra(_)), add);
        }
        sum
    }

    /// How often this rule has been used by or on the card, or how much it has absorbed for it.
    pub fn uses_of(&self, address: Address, card: Object) -> i16 {
        let used = |note| if let Note::Used(rule, count) = note { (rule == address).then_some(count) } else { None };
        self.notes_on(card.in_memory()).find_map(used).unwrap_or(0)
    }

    #[inline]
    pub fn is_within_limit(&self, limit: Limit, address: Address, card: Object) -> bool {
        limit == Limit::None || self.uses_of(address, card) == 0
    }
}
