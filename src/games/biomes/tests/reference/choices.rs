//! What may be chosen, and the effects that ask.

use super::cards::BOTH;
use super::queries::zone_of;
use super::world::World;
use crate::engine::{Chance, Stream};
use crate::games::biomes::cards::*;
use crate::games::biomes::rules::MAX_REPEATS;
use crate::games::biomes::state::{Action, Context, Location, Object, Spot};

pub const DICE: Stream = Stream::dice(1);

impl World<'_> {
    /// The first task's, which follows cards as they move.
    pub fn context(&self) -> Context {
        self.waiting[0].context
    }

    pub fn may_target(&self, object: Object, context: &Context) -> bool {
        let (is_enemy, has) =
            (object.side() != context.you(), |power| self.active_piece(object).is_some() && self.has(object, power));
        let is_event = self.card(context.this).is_none_or(|card| card.kind == CardKind::Event);
        let is_hidden =
            is_enemy && (has(Power::Hexproof) || has(Power::Stealth) || (is_event && has(Power::EnemyEventproof)));
        !(is_hidden || has(Power::Shroud) || (is_event && has(Power::Eventproof)))
    }

    pub fn candidates(&self, choice: &Choice, context: &Context) -> Vec<Object> {
        let has_a_chooser = !matches!(choice.by, Chooser::Player(who) if self.sides(who, context).is_empty());
        let is_allowed =
            |&object: &Object| has_a_chooser && (choice.by != Chooser::Target || self.may_target(object, context));
        self.members(&choice.group, context).into_iter().filter(is_allowed).collect()
    }

    pub fn target_number(&self, object: Object, kind: Kind) -> u8 {
        match self.active_piece(object) {
            None => 64 + object.side,
            Some(Piece::Biome) if matches!(kind, Kind::Card | Kind::Anything) => 32 + object.spot.0,
            _ => object.spot.0,
        }
    }

    pub fn card_number(&self, card: Object) -> u8 {
        let is_changed = card.at == Location::Pile(Pile::Hand) && self.marks.iter().any(|mark| mark.on.is_still(card));
        if is_changed || card.at == Location::Table || self.is_made(card) { 128 + card.slot } else { self.id(card) }
    }

    /// Of copies, one that the opponent has seen goes first.
    pub fn first_copy(&self, copies: impl Iterator<Item = Object>) -> Object {
        copies.min_by_key(|card| card.is_card() && !self.players[card.side()].revealed.contains(&card.slot)).unwrap()
    }

    /// By a side, or by chance. `None` if the side declines.
    fn one_of(&mut self, candidates: &[Object], kind: Kind, side: Option<usize>, may_decline: bool) -> Option<Object> {
        let action = |world: &Self, object: Object| match side {
            _ if !object.is_card() || world.active_piece(object).is_some() => {
                Action::ChooseTarget { target: world.target_number(object, kind) }
            }
            _ if side.unwrap_or(world.context().you()) == object.side() => {
                Action::ChooseCard { card: world.card_number(object) }
            }
            _ => Action::ChooseEnemyCard { card: world.card_number(object) },
        };
        let answer = match side {
            Some(side) => {
                let mut legal: Vec<Action> = candidates
                    .iter()
                    .map(|&object| action(self, object))
                    .chain(may_decline.then_some(Action::Decline))
                    .collect();
                legal.sort();
                legal.dedup();
                self.ask(side, &legal).filter(|&answer| answer != Action::Decline)?
            }
            None => match candidates[self.dice.below(DICE, candidates.len() as u32) as usize] {
                card if card.at == Location::Pile(Pile::Hand) => action(self, card),
                other => return Some(other),
            },
        };
        Some(self.first_copy(candidates.iter().copied().filter(|&object| action(self, object) == answer)))
    }

    /// Returns how many were chosen.
    pub fn choose(&mut self, choice: &Choice, to: Option<Destination>) -> i16 {
        let is_a_search = choice.group.within == Within::Pile(Pile::Deck) && choice.by != Chooser::Chance;
        self.progress.picks.retain(|(id, _)| *id != choice.id);
        self.sides(choice.group.owner, &self.context())
            .into_iter()
            .filter(|_| is_a_search)
            .for_each(|side| self.shuffle(side));
        let (count, mut done) = (self.amount(&choice.count, &self.context()), 0);
        while done < count && self.outcome.is_none() {
            let (context, picks) = (self.context(), &self.progress.picks);
            let mut candidates = self.candidates(choice, &context);
            candidates.retain(|&card| !picks.iter().any(|(id, picked)| *id == choice.id && picked.is(card)));
            let side = match choice.by {
                _ if candidates.is_empty() => break,
                Chooser::Chance => None,
                Chooser::Target => Some(context.you()),
                Chooser::Player(who) => Some(self.sides(who, &context)[0]),
            };
            let Some(chosen) = self.one_of(&candidates, choice.group.kind, side, choice.is_optional) else { break };
            self.progress.picks.retain(|&(id, card)| choice.group.within != Within::Among(id) || card != chosen);
            let kept = to.map_or(chosen, |to| self.move_card(chosen, to, if is_a_search { BOTH } else { 0 }));
            self.progress.picks.push((choice.id, kept));
            if choice.by == Chooser::Target {
                self.happen(Happening::Targeted, chosen, context.this);
            }
            done += 1;
            self.between_choices();
        }
        done
    }

    fn between_choices(&mut self) {
        self.settle();
        self.blows.clear();
    }

    pub fn spread(&mut self, amount: &Amount, group: &Group, is_random: bool) -> i16 {
        let mut dealt = 0;
        for _ in 0..self.amount(amount, &self.context()).min(MAX_REPEATS) {
            let context = self.context();
            let mut candidates = self.members(group, &context);
            candidates.retain(|&object| !self.is_buried(object) && (is_random || self.may_target(object, &context)));
            if candidates.is_empty() || self.outcome.is_some() {
                break;
            }
            let Some(target) = self.one_of(&candidates, group.kind, Some(context.you()).filter(|_| !is_random), false)
            else {
                break;
            };
            dealt += self.deal(context.this, target, 1, 0, Manner::Text);
            self.clear_casualties(&[target]);
            self.between_choices();
        }
        dealt
    }

    /// The first free place of each zone.
    pub fn new_stacks(&self, side: usize) -> Vec<Spot> {
        let is_free =
            |&place: &u8| self.rules().places >> place & 1 == 1 && self.stack(Spot::new(side, place)).biomes.is_empty();
        [0..8, 8..16]
            .into_iter()
            .filter_map(|mut zone| zone.find(is_free))
            .map(|place| Spot::new(side, place))
            .collect()
    }

    /// Where text may put a card. `card` is none for one that is not made yet.
    fn sites(&self, side: usize, definition: &Definition, card: Option<Object>, site: &Site) -> Vec<Spot> {
        let context = self.context();
        let is_allowed = |&spot: &Spot| {
            let (top, alien) = (self.piece(Piece::Biome, spot), self.piece(Piece::Alien, spot));
            let is_meant = top.is_some_and(|top| self.is_in(&site.stacks, top, &context));
            let is_there = card.is_some_and(|card| card.at == Location::Table && card.spot == spot);
            let evolves = definition.evolves_from.is_some() && card.is_some_and(|card| card.at != Location::Table);
            let is_open = match (definition.kind, top) {
                (CardKind::Event, _) => false,
                (CardKind::Alien, _) if evolves => {
                    is_meant
                        && alien
                            .and_then(|alien| self.card(alien))
                            .is_some_and(|base| Some(&base.key) == definition.evolves_from.as_ref())
                }
                (CardKind::Alien, _) => {
                    is_meant
                        && alien.is_none()
                        && !(site.must_fit && top.is_some_and(|top| self.has(top, Power::CantBeSettled)))
                }
                (CardKind::Biome, Some(top)) => {
                    is_meant && site.ground != Ground::NewStack && !self.has(top, Power::CantBeCovered)
                }
                (CardKind::Biome, None) if site.ground == Ground::OnStack || !site.stacks.tests.is_empty() => false,
                (CardKind::Biome, None) => match site.stacks.stack {
                    Some(one) => self.spots(one, &context).contains(&spot),
                    None => {
                        self.new_stacks(side).contains(&spot)
                            && site.stacks.zone.is_none_or(|zone| zone_of(spot) == Some(zone))
                    }
                },
            };
            is_open
                && !is_there
                && card
                    .filter(|_| site.must_fit && definition.kind == CardKind::Alien)
                    .is_none_or(|alien| self.fits(alien, spot))
        };
        (0..16).map(|place| Spot::new(side, place)).filter(is_allowed).collect()
    }

    fn one_site(&mut self, sites: Vec<Spot>, site: &Site) -> Option<Spot> {
        if sites.is_empty() || site.stacks.stack.is_some() {
            return sites.first().copied();
        }
        let legal: Vec<Action> = sites.iter().map(|spot| Action::ChoosePlace { target: spot.0 }).collect();
        let answer = self.ask(self.context().you(), &legal)?;
        sites.into_iter().zip(legal).find(|(_, action)| *action == answer).map(|(spot, _)| spot)
    }

    pub fn place_all(&mut self, things: &Things, site: &Site) -> i16 {
        const PLACING: PickId = 254;
        let (cards, mut placed) = (self.present(things, &self.context()), 0);
        self.progress.picks.extend(cards.into_iter().map(|card| (PLACING, card)));
        while let Some(index) =
            self.progress.picks.iter().position(|(id, _)| *id == PLACING).filter(|_| self.outcome.is_none())
        {
            let card = self.progress.picks[index].1;
            let sites = self
                .card(card)
                .filter(|_| self.is_present(card))
                .map_or(Vec::new(), |definition| self.sites(card.side(), definition, Some(card), site));
            let spot = self.one_site(sites, site);
            self.progress.picks.remove(index);
            if let Some(spot) = spot {
                self.place(card, spot, site.must_fit);
                placed += 1;
            }
            self.between_choices();
        }
        placed
    }

    pub fn make_all(&mut self, what: &Made, count: &Amount, owner: Who, to: &Arrival, id: PickId) -> i16 {
        let definitions = &self.game.catalogue.definitions;
        self.progress.picks.retain(|(pick, _)| *pick != id);
        let (count, mut made) = (self.amount(count, &self.context()), 0);
        while made < count && self.outcome.is_none() {
            let face = match what {
                Made::Card(name, _) => definitions.iter().position(|card| card.name == *name),
                Made::Token(token) => definitions.iter().position(|card| **card == Definition::of_token(token)),
                Made::CopyOf(things) => {
                    self.things(things, &self.context()).into_iter().find_map(|card| self.face(card))
                }
            };
            let (Some(&side), Some(face)) = (self.sides(owner, &self.context()).first(), face) else { break };
            let spot = match to {
                Arrival::In(_) => Some(Spot::NONE),
                Arrival::On(site) => self.one_site(self.sites(side, &definitions[face], None, site), site),
            };
            let Some((spot, card)) = spot.and_then(|spot| Some((spot, self.make(side, face)?))) else { break };
            let card = match to {
                Arrival::In(to) => self.stow(card, *to, BOTH),
                Arrival::On(_) => {
                    Some(Object::on_table(spot, card.slot)).inspect(|_| self.place(card, spot, false)).unwrap()
                }
            };
            self.progress.picks.push((id, card));
            made += 1;
            self.between_choices();
        }
        made
    }

    /// Whether the costs and choices that these effects begin with can be met.
    pub fn is_possible(&self, effects: &[Effect], context: &Context, mut spent: i32) -> bool {
        let is_picked = |one: Ref| matches!(one.role, Role::Picked(_));
        let has_enough = |choice: &Choice, needed: i16| {
            choice.is_optional
                || choice.group.stack.is_some_and(is_picked)
                || self.candidates(choice, context).len() as i32 >= needed.into()
        };
        for effect in effects {
            let is_met = match effect {
                Effect::Choose(choice) | Effect::Take(choice, _) if choice.group.within == Within::Pile(Pile::Deck) => {
                    return true;
                }
                Effect::Take(choice, Destination::Pile(Pile::Hand)) => return has_enough(choice, 1),
                Effect::Choose(choice) if choice.by == Chooser::Target => has_enough(choice, 1),
                Effect::Choose(choice) | Effect::Take(choice, _) => {
                    has_enough(choice, self.amount(&choice.count, context))
                }
                Effect::Affect(Things::Players(who), Change::Pay(amount)) => {
                    spent += i32::from(self.amount(amount, context));
                    self.sides(*who, context).into_iter().all(|side| self.players[side].energy > spent)
                }
                Effect::Affect(things, Change::RemoveCounters(kind, amount)) => {
                    let held: i32 = self
                        .present(things, context)
                        .into_iter()
                        .map(|card| self.counters(card, kind.as_ref().map(Counter::id)))
                        .sum();
                    matches!(things, Things::The(one) if is_picked(*one))
                        || held >= if *amount == Amount::ALL { 1 } else { self.number(amount, context) }
                }
                Effect::Affect(_, Change::Sacrifice | Change::Lose(_)) | Effect::Move(..) => true,
                Effect::Modes { modes, .. } => return modes.iter().any(|mode| self.is_possible(mode, context, spent)),
                _ => return true,
            };
            if !is_met {
                return false;
            }
        }
        true
    }
}
