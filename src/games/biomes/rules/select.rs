//! Answers which things text means.

use arrayvec::ArrayVec;

use super::matchup::Biomes;
use crate::games::biomes::cards::{
    Body, CardData, CompiledDeck, Definition, Group, Kind, NO_CARD, NO_TYPE, Piece, Pile,
};
use crate::games::biomes::cards::{Power, Program, Ref, Role, Status, Test, Things, TypeId, Who, Within, zone_mask};
use crate::games::biomes::state::{BOTH_SIDES, CardName, Context, Location, Object, Spot, State};
use crate::games::bits::{Bits, bit};
use crate::games::lab_game::MAX_DECK;

/// Room for every card and both players.
pub(super) const MAX_OBJECTS: usize = 2 * MAX_DECK + 2;
pub(super) type Objects = ArrayVec<Object, MAX_OBJECTS>;

/// A state, with the game and its decks by side.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub game: &'a Biomes,
    pub state: &'a State,
    pub decks: [&'a CompiledDeck; 2],
}

impl Biomes {
    #[inline]
    pub(crate) fn scene<'a>(&'a self, state: &'a State) -> Scene<'a> {
        Scene { game: self, state, decks: self.decks(state) }
    }
}

impl<'a> Scene<'a> {
    #[inline]
    pub fn program(&self) -> &'a Program {
        &self.game.catalogue.program
    }

    #[inline]
    pub fn data(&self, object: Object) -> &'a CardData {
        self.state.sides[object.side()].data(self.decks[object.side()], object.slot)
    }

    #[inline]
    pub fn name_of(&self, object: Object) -> CardName {
        let is_made = self.decks[object.side()].is_made(object.slot);
        CardName(if is_made { CardName::FIRST_MADE + self.data(object).face } else { object.slot.into() })
    }

    /// Empty for what is no card.
    pub fn name(&self, object: Object) -> &'a str {
        self.spell(object.side(), self.name_of(object))
    }

    pub fn definition(&self, side: usize, CardName(name): CardName) -> Option<&'a Definition> {
        match name.checked_sub(CardName::FIRST_MADE) {
            Some(face) => self.game.catalogue.definitions.get(usize::from(face)).map(|card| &**card),
            None => self.decks[side].list.cards.get(usize::from(name)).map(|card| &**card),
        }
    }

    pub fn spell(&self, side: usize, name: CardName) -> &'a str {
        self.definition(side, name).map_or("", |card| &card.name)
    }

    /// What it is, if it is an alien in play or a top biome.
    #[inline]
    pub fn active_piece(&self, object: Object) -> Option<Piece> {
        let is_there = |&piece: &Piece| self.state.piece(piece, object.spot) == object;
        [Piece::Alien, Piece::Biome].into_iter().find(is_there).filter(|_| object.is_card())
    }

    pub fn is_buried(&self, object: Object) -> bool {
        let mut layers = self.state.sides[object.side()].layers(Piece::Biome, object.spot.place());
        object.at == Location::Table && layers.by_ref().skip(1).any(|slot| slot == object.slot)
    }

    /// Whether it still is where text knew it to be.
    #[inline]
    pub fn is_present(&self, object: Object) -> bool {
        match object.at {
            Location::Table => self.active_piece(object).is_some() || self.is_buried(object),
            Location::Pile(pile) => self.state.pile(object.side(), pile) & bit::<u128>(object.slot) != 0,
            Location::Resolving => self.state.flow.event == object.slot && self.state.active() == object.side(),
            Location::Player => true,
            Location::Gone => false,
        }
    }

    #[inline]
    pub(super) fn is_of_kind(&self, object: Object, kind: Kind) -> bool {
        if object.is_card() {
            kind.includes(self.data(object).kind)
        } else {
            object.at == Location::Player && kind.includes_players()
        }
    }

    /// What a word stands for, whether or not that is still there.
    #[inline]
    pub fn referents(&self, Ref { role, kind }: Ref, context: &Context) -> impl Iterator<Item = Object> {
        let picks = if let Role::Picked(_) = role { &self.state.picks[..] } else { &[] };
        let picked = picks.iter().filter(move |pick| Role::Picked(pick.id) == role).map(|pick| pick.object);
        std::iter::once(context.get(role)).chain(picked).filter(move |&object| self.is_of_kind(object, kind))
    }

    /// Where those stand, or last stood.
    #[inline]
    pub fn spots_of(&self, one: Ref, context: &Context) -> u32 {
        if let Role::Picked(_) = one.role {
            return self.referents(one, context).fold(0, |spots, object| spots | object.spot.mask());
        }
        let object = context.get(one.role);
        if self.is_of_kind(object, one.kind) { object.spot.mask() } else { 0 }
    }

    /// A bit for each side.
    #[inline(always)]
    pub fn sides(&self, who: Who, context: &Context) -> u8 {
        match who {
            Who::You => 1 << context.you(),
            Who::Opponent => 2 >> context.you(),
            Who::Both => BOTH_SIDES,
            Who::Active => 1 << self.state.active(),
            Who::OwnerOf(one) => self.referents(one, context).fold(0, |sides, object| sides | 1 << object.side()),
        }
    }

    /// The text's owner comes first.
    #[inline]
    pub fn players(&self, who: Who, context: &Context) -> impl Iterator<Item = usize> + use<> {
        let sides = self.sides(who, context);
        [context.you(), 1 - context.you()].into_iter().filter(move |side| sides >> side & 1 == 1)
    }

    /// The spots that the group's owner, zone and stack allow.
    #[inline(always)]
    pub(super) fn region(&self, group: &Group, context: &Context) -> u32 {
        let sides = u32::from(self.sides(group.owner, context));
        let stack = group.stack.map_or(u32::MAX, |one| self.spots_of(one, context));
        (u32::from(zone_mask(group.zone)) * ((sides & 1) | (sides & 2) << 15)) & stack
    }

    /// Those of the group before its tests: aliens by spot, biomes by spot and depth, cards by side and slot, players.
    #[inline]
    fn each_candidate(&self, group: &Group, context: &Context, mut visit: impl FnMut(Object)) {
        let sides = || self.sides(group.owner, context).ones().map(usize::from);
        match group.within {
            Within::Pile(pile) => {
                for side in sides() {
                    let cards = self.state.pile(side, pile).ones().map(|slot| Object::in_pile(side, slot, pile));
                    cards.filter(|&card| self.is_of_kind(card, group.kind)).for_each(&mut visit);
                }
            }
            Within::Among(id) => {
                let among = self.referents(Role::Picked(id).of(group.kind), context);
                among.filter(|&card| self.is_present(card) && self.is_within(group, card, context)).for_each(visit);
            }
            within => {
                let region = self.region(group, context);
                if matches!(group.kind, Kind::Alien | Kind::Card | Kind::Anything) && within != Within::Buried {
                    let aliens = (region & self.state.occupied(Piece::Alien)).ones();
                    aliens.for_each(|spot| visit(self.state.piece(Piece::Alien, Spot(spot))));
                }
                if matches!(group.kind, Kind::Biome | Kind::Stack | Kind::Card | Kind::Anything) {
                    let depth = if matches!(within, Within::Stacks | Within::Buried) { MAX_DECK } else { 1 };
                    for spot in (region & self.state.occupied(Piece::Biome)).ones().map(Spot) {
                        let layers = self.state.sides[spot.side()].layers(Piece::Biome, spot.place()).take(depth);
                        layers
                            .skip(usize::from(within == Within::Buried))
                            .for_each(|slot| visit(Object::on_table(spot, slot)));
                    }
                }
                if group.kind.includes_players() {
                    sides().map(Object::player).for_each(visit);
                }
            }
        }
    }

    #[inline]
    pub fn each_member(&self, group: &Group, context: &Context, mut visit: impl FnMut(Object)) {
        if group.tests.is_empty() {
            return self.each_candidate(group, context, visit);
        }
        self.each_candidate(group, context, |object| {
            if self.passes_all(group, object, context) {
                visit(object);
            }
        });
    }

    /// Visits the things. One that was named before may no longer be there.
    #[inline]
    pub fn each(&self, things: &Things, context: &Context, mut visit: impl FnMut(Object)) {
        match *things {
            Things::The(one) => self.referents(one, context).for_each(visit),
            Things::Beside(kind, one) => {
                let piece = if kind == Kind::Alien { Piece::Alien } else { Piece::Biome };
                let spots = self.spots_of(one, context) & self.state.occupied(piece);
                spots.ones().for_each(|spot| visit(self.state.piece(piece, Spot(spot))));
            }
            Things::Beneath(one) => self.referents(one, context).filter_map(|top| self.beneath(top)).for_each(visit),
            Things::Every(ref group) => self.each_member(group, context, visit),
            Things::Players(who) => self.players(who, context).map(Object::player).for_each(visit),
        }
    }

    /// Once a biome has left its stack, what was beneath it is on top.
    fn beneath(&self, biome: Object) -> Option<Object> {
        (biome.spot != Spot::NONE).then_some(())?;
        let side = &self.state.sides[biome.side()];
        let is_there = biome.at == Location::Table && self.is_present(biome);
        let slot =
            if is_there { side.under[usize::from(biome.slot)] } else { side.card(Piece::Biome, biome.spot.place()) };
        (slot != NO_CARD).then(|| Object::on_table(biome.spot, slot))
    }

    /// Those of the things that are still there.
    pub(super) fn gather(&self, things: &Things, context: &Context, into: &mut Objects) {
        self.each(things, context, |object| {
            if self.is_present(object) {
                into.push(object);
            }
        });
    }

    /// Whether `object` is one of the things, or would be if it were where it says.
    #[inline]
    pub fn covers(&self, things: &Things, object: Object, context: &Context) -> bool {
        match *things {
            Things::The(one) => self.referents(one, context).any(|named| named.is_still(object)),
            Things::Beside(kind, one) => {
                let is_there = object.at == Location::Table && self.spots_of(one, context) & object.spot.mask() != 0;
                is_there && self.is_of_kind(object, kind) && !self.is_buried(object)
            }
            Things::Beneath(one) => self.referents(one, context).any(|top| self.beneath(top) == Some(object)),
            Things::Every(ref group) => self.is_in(group, object, context),
            Things::Players(who) => object.at == Location::Player && self.sides(who, context) >> object.side & 1 == 1,
        }
    }

    fn is_within(&self, group: &Group, object: Object, context: &Context) -> bool {
        let is_placed = group.zone.is_some() || group.stack.is_some();
        self.sides(group.owner, context) >> object.side & 1 == 1
            && (!is_placed || self.region(group, context) & object.spot.mask() != 0)
    }

    pub fn is_in(&self, group: &Group, object: Object, context: &Context) -> bool {
        let is_located = match group.within {
            Within::Anywhere => true,
            Within::Table => matches!(object.at, Location::Table | Location::Player) && !self.is_buried(object),
            Within::Stacks => object.at == Location::Table,
            Within::Buried => self.is_buried(object),
            Within::Pile(pile) => object.at == Location::Pile(pile),
            Within::Among(id) => self.referents(Role::Picked(id).of(group.kind), context).any(|it| it.is_still(object)),
        };
        is_located
            && self.is_of_kind(object, group.kind)
            && self.is_within(group, object, context)
            && self.passes_all(group, object, context)
    }

    #[inline(always)]
    pub(super) fn passes_all(&self, group: &Group, object: Object, context: &Context) -> bool {
        group.tests.iter().all(|test| self.passes(test, group, object, context))
    }

    #[inline]
    pub fn has_type(&self, object: Object, type_id: TypeId) -> bool {
        let data = self.data(object);
        let is_also = |address| matches!(self.program().rule(address).body, Body::AlsoType(also) if also.is_none_or(|also| also == type_id));
        type_id != NO_TYPE && (data.type_id == type_id || (data.has_more_types && data.rules.clone().any(is_also)))
    }

    pub(super) fn passes(&self, test: &Test, group: &Group, object: Object, context: &Context) -> bool {
        let (catalogue, face) = (&self.game.catalogue, || usize::from(self.data(object).face));
        match test {
            Test::Is(one) => self.referents(*one, context).any(|named| named.is(object)),
            Test::Kind(kind) => self.is_of_kind(object, *kind),
            Test::Type(type_id) => self.has_type(object, *type_id),
            Test::TypeOf(one) => {
                self.referents(*one, context).any(|named| self.has_type(object, self.data(named).type_id))
            }
            Test::ZoneOf(one) => {
                let zone = |spot: Spot| (spot != Spot::NONE).then_some(spot.place() / 8);
                self.referents(*one, context)
                    .any(|named| zone(named.spot).is_some() && zone(named.spot) == zone(object.spot))
            }
            Test::InStackOf(one) => self.spots_of(*one, context) & object.spot.mask() != 0,
            Test::Named(name) => object.is_card() && catalogue.definitions[face()].name == *name,
            Test::EvolvesFrom(one) => {
                let is_its_base = |base: Object| catalogue.earlier_forms[face()] == Some(self.data(base).face);
                object.is_card() && self.referents(*one, context).any(is_its_base)
            }
            Test::Measure(measure, relation, amount) => {
                relation.holds(self.measure(object, measure), self.number(amount, context))
            }
            Test::Extreme(measure, relation) => {
                let (own, mut is_beaten) = (self.measure(object, measure), false);
                let mut visit = |rival: Object| {
                    let mut plain = group.tests.iter().filter(|test| !matches!(test, Test::Extreme(..)));
                    is_beaten |= relation.holds(self.measure(rival, measure), own)
                        && plain.all(|test| self.passes(test, group, rival, context));
                };
                self.each_candidate(group, context, &mut visit as &mut dyn FnMut(Object));
                !is_beaten
            }
            Test::Status(status) => object.is_card() && self.has_status(object, *status),
            Test::Has(keyword) => self.powers_of(object) & self.program().bit_of(keyword) != 0,
            Test::With(company) => {
                let mut is_found = false;
                let mut visit = |other: Object| is_found |= other.spot == object.spot && other.spot != Spot::NONE;
                self.each_member(company, context, &mut visit as &mut dyn FnMut(Object));
                is_found
            }
            Test::Not(test) => !self.passes(test, group, object, context),
            Test::Any(tests) => tests.iter().any(|test| self.passes(test, group, object, context)),
        }
    }

    fn has_status(&self, card: Object, status: Status) -> bool {
        let definition = &self.game.catalogue.definitions[usize::from(self.data(card).face)];
        let (side, place) = (&self.state.sides[card.side()], card.spot.place());
        let acts =
            || self.state.extras.as_ref().map(|extras| extras.acts[usize::from(card.spot.0)]).unwrap_or_default();
        match status {
            Status::Token => definition.is_token,
            Status::Evolved => definition.evolves_from.is_some(),
            _ if self.active_piece(card) != Some(Piece::Alien) => false,
            Status::Starving => side.consumption[place] > side.now.resources[place],
            Status::Stunned => {
                let now = if self.state.active() == card.side() { side.marks.stunned } else { 0 };
                (now | side.marks.stunned_next_turn) & bit::<u16>(place) != 0 || self.has_power(card, Power::CantAttack)
            }
            Status::Arrived => acts().has_arrived,
            Status::Attacked => acts().attacks > 0,
            Status::Migrated => acts().has_migrated,
        }
    }

    #[inline]
    pub(super) fn hand_card(&self, side: usize, slot: u8) -> Object {
        Object::in_pile(side, slot, Pile::Hand)
    }
}
