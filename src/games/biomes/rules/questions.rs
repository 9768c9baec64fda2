//! What resolving text asks, of whom, and which answers it takes.

use super::select::{Objects, Scene};
use crate::games::biomes::cards::{
    Address, Amount, Arrival, CardKind, Change, Choice, Chooser, Code, Destination, Effect,
};
use crate::games::biomes::cards::{
    Group, Kind, Made, Measure, Piece, Pile, Power, Ref, Role, Shortcut, Test, Things, Who, Within,
};
use crate::games::biomes::state::{Action, BY_SLOT, Context, Location, Object, Pick, Spot, Task};
use crate::games::bits::{Bits, bit};

/// Added to the number of a target where several kinds are allowed.
const BIOMES_FROM: u8 = 32;
const PLAYERS_FROM: u8 = 64;

impl<'a> Scene<'a> {
    /// What the first task is about to do.
    pub fn question(&self) -> Option<(&'a Code, &'a Task)> {
        let task = self.state.waiting.first().filter(|task| task.op != Task::STRIKE)?;
        Some((&self.program().op(task.op).code, task))
    }

    /// The side that decides next.
    #[inline]
    pub fn deciding(&self) -> usize {
        if self.state.waiting.is_empty() { self.state.active() } else { self.asked() }
    }

    #[inline(never)]
    fn asked(&self) -> usize {
        let Some((code, Task { context, .. })) = self.question() else { return self.state.active() };
        let who = match code {
            Code::Do(
                Effect::Choose(Choice { by: Chooser::Player(who), .. })
                | Effect::Take(Choice { by: Chooser::Player(who), .. }, _),
            )
            | Code::Offer { who, .. }
            | Code::Modes { who, .. } => *who,
            _ => Who::You,
        };
        self.players(who, context).next().unwrap_or(context.you())
    }

    pub(super) fn target_number(&self, object: Object, kind: Kind) -> u8 {
        match object.at {
            Location::Player => PLAYERS_FROM + object.side,
            _ if matches!(kind, Kind::Card | Kind::Anything) && self.data(object).kind == CardKind::Biome => {
                BIOMES_FROM + object.spot.0
            }
            _ => object.spot.0,
        }
    }

    #[inline]
    pub fn numbered_target(&self, kind: Kind, number: u8) -> Object {
        let is_biome = matches!(kind, Kind::Biome | Kind::Stack) || number >= BIOMES_FROM;
        match number.checked_sub(PLAYERS_FROM) {
            Some(side) => Object::player(side.into()),
            None => self.state.piece(if is_biome { Piece::Biome } else { Piece::Alien }, Spot(number % BIOMES_FROM)),
        }
    }

    /// What [`Action::AimEvent`] means.
    pub fn aimed_target(&self, side: usize, card: u8, number: u8) -> Object {
        let aim = self.aim_of(Object::in_pile(side, card % BY_SLOT, Pile::Hand));
        self.numbered_target(aim.map_or(Kind::Alien, |choice| choice.group.kind), number)
    }

    /// What [`Action::ChooseTarget`] means.
    pub fn chosen_target(&self, number: u8) -> Object {
        self.numbered_target(self.kind_asked_for(), number)
    }

    pub fn kind_asked_for(&self) -> Kind {
        match self.question() {
            Some((Code::Do(Effect::Choose(choice) | Effect::Take(choice, _)), _)) => choice.group.kind,
            Some((Code::Do(Effect::Spread { group, .. }), _)) => group.kind,
            _ => Kind::Alien,
        }
    }

    /// How an action names a card off the table, or a buried one. Copies that do not differ share a number.
    pub(super) fn card_number(&self, card: Object) -> u8 {
        let is_marked =
            card.at == Location::Pile(Pile::Hand) && self.marked_in_hand(card.side()) & bit::<u128>(card.slot) != 0;
        let differs = is_marked || card.at == Location::Table || self.decks[card.side()].is_made(card.slot);
        if differs { BY_SLOT + card.slot } else { self.data(card).id }
    }

    pub(super) fn action_for(&self, object: Object, group: &Group, chooser: usize) -> Action {
        if object.at == Location::Player || self.active_piece(object).is_some() {
            Action::ChooseTarget { target: self.target_number(object, group.kind) }
        } else if object.side() == chooser {
            Action::ChooseCard { card: self.card_number(object) }
        } else {
            Action::ChooseEnemyCard { card: self.card_number(object) }
        }
    }

    /// The first of those that an answer may mean, or in a hand the first that the opponent has seen.
    pub(super) fn first_copy(&self, candidates: &Objects, is_meant: impl Fn(Object) -> bool) -> Object {
        let is_secret =
            |card: &Object| card.is_card() && self.state.piles[card.side()].revealed & bit::<u128>(card.slot) == 0;
        let meant = candidates.iter().copied().filter(|&card| is_meant(card));
        meant.min_by_key(is_secret).expect("a legal answer names a candidate")
    }

    #[inline]
    pub(super) fn may_target(&self, object: Object, context: &Context) -> bool {
        if self.state.extras.is_none() || self.active_piece(object).is_none() {
            return true;
        }
        let (is_enemy, is_event) = (object.side() != context.you(), self.data(context.this).kind == CardKind::Event);
        let only_if = |condition: bool, powers: u64| if condition { powers } else { 0 };
        let bars = Power::Shroud.bit()
            | only_if(is_enemy, Power::Hexproof.bit() | Power::Stealth.bit())
            | only_if(is_event, Power::Eventproof.bit())
            | only_if(is_enemy && is_event, Power::EnemyEventproof.bit());
        self.powers_of(object) & bars == 0
    }

    pub(super) fn candidates(&self, choice: &Choice, context: &Context, into: &mut Objects) {
        if matches!(choice.by, Chooser::Player(who) if self.sides(who, context) == 0) {
            return;
        }
        let is_taken =
            |object: Object| self.state.picks.iter().any(|pick| pick.id == choice.id && pick.object.is(object));
        let is_under_way = self.state.flow.progress.asking.is_some();
        self.each_member(&choice.group, context, |object| {
            if !(is_under_way && is_taken(object)) && (choice.by != Chooser::Target || self.may_target(object, context))
            {
                into.push(object);
            }
        });
    }

    /// Where all text is basic, the id of each different card in a pile of the text's owner that may be taken.
    #[inline]
    pub(super) fn ids_in(&self, pile: Pile, group: &Group, context: &Context) -> impl Iterator<Item = u8> {
        let (side, deck) = (context.you(), self.decks[context.you()]);
        let mut rest = self.state.pile(side, pile) & deck.of_kind(group.kind);
        let slots = std::iter::from_fn(move || {
            let slot = (rest != 0).then(|| rest.lowest())?;
            rest &= !deck.copies(slot);
            Some(slot)
        });
        let passes = move |test: &Test, slot: u8| match test {
            Test::Measure(Measure::Stat(stat), relation, Amount::Fixed(limit)) => {
                relation.holds(deck.card(slot).printed(*stat).max(0).into(), (*limit).into())
            }
            Test::Type(type_id) => self.has_type(Object::in_pile(side, slot, pile), *type_id),
            _ => self.passes(test, group, Object::in_pile(side, slot, pile), context),
        };
        slots.filter(move |&slot| group.tests.iter().all(|test| passes(test, slot))).map(|slot| deck.card(slot).id)
    }

    pub(super) fn spread_candidates(&self, group: &Group, is_random: bool, context: &Context, into: &mut Objects) {
        self.each_member(group, context, |object| {
            into.extend((!self.is_buried(object) && (is_random || self.may_target(object, context))).then_some(object));
        });
    }

    pub fn being_placed(&self) -> Option<Object> {
        self.state.picks.iter().find(|pick| pick.id == Pick::PLACING).map(|pick| pick.object)
    }

    /// For whom the operation makes a card, and of what face.
    pub fn next_made(&self, address: Address, context: &Context) -> Option<(usize, u16)> {
        let Code::Do(Effect::Make { what, owner, .. }) = &self.program().op(address).code else { return None };
        let mut face = Some(self.game.catalogue.made_by_op[address as usize]);
        if let Made::CopyOf(things) = what {
            face = None;
            self.each(things, context, |card| face = face.or(card.is_card().then(|| self.data(card).face)));
        }
        self.players(*owner, context).next().zip(face)
    }

    /// A bit for each mode that may still be taken.
    pub(super) fn open_modes(&self, code: &Code, context: &Context) -> u8 {
        let Code::Modes { who, count, modes, .. } = code else { return 0 };
        let taken = self.state.flow.progress.modes_taken;
        if taken.count_ones() >= (*count).into() || self.sides(*who, context) == 0 {
            return 0;
        }
        let possible = modes.iter().enumerate().filter(|(_, (mode, _))| self.is_possible(mode, context, 0));
        possible.fold(0, |open, (index, _)| open | 1 << index) & !taken
    }

    /// Whether the costs and choices that these effects begin with can be met, once `spent` energy has gone.
    pub(super) fn is_possible(&self, effects: &[Effect], context: &Context, mut spent: i32) -> bool {
        let is_picked = |one: Option<Ref>| matches!(one, Some(Ref { role: Role::Picked(_), .. }));
        let has_enough = |choice: &Choice, needed: i16| {
            let mut candidates = Objects::new();
            self.candidates(choice, context, &mut candidates);
            choice.is_optional || is_picked(choice.group.stack) || candidates.len() >= needed.max(0) as usize
        };
        for effect in effects {
            let is_met = match effect {
                Effect::Choose(choice) | Effect::Take(choice, _) if choice.group.within == Within::Pile(Pile::Deck) => {
                    break;
                }
                Effect::Take(choice, Destination::Pile(Pile::Hand)) => return has_enough(choice, 1),
                Effect::Choose(choice) if choice.by == Chooser::Target => has_enough(choice, 1),
                Effect::Choose(choice) | Effect::Take(choice, _) => {
                    has_enough(choice, self.amount(&choice.count, context))
                }
                Effect::Affect(Things::Players(who), Change::Pay(amount)) => {
                    spent += i32::from(self.amount(amount, context));
                    self.players(*who, context).all(|side| self.state.sides[side].energy > spent)
                }
                Effect::Affect(things, Change::RemoveCounters(kind, amount)) => {
                    let (mut held, one) = (0, if let Things::The(one) = things { Some(*one) } else { None });
                    self.each(things, context, |card| {
                        held += if self.is_present(card) {
                            self.counters(card, kind.as_ref().map(|kind| kind.id()))
                        } else {
                            0
                        };
                    });
                    is_picked(one) || held >= if *amount == Amount::ALL { 1 } else { self.number(amount, context) }
                }
                Effect::Affect(_, Change::Sacrifice | Change::Lose(_)) | Effect::Move(..) => true,
                Effect::Modes { modes, .. } => return modes.iter().any(|mode| self.is_possible(mode, context, spent)),
                _ => break,
            };
            if !is_met {
                return false;
            }
        }
        true
    }

    /// The answers to the first task's question.
    #[inline(never)]
    pub(super) fn list_answers(&self, out: &mut Vec<Action>) {
        let Some((code, Task { context, op, .. })) = self.question() else { return };
        let (first, mut candidates) = (out.len(), Objects::new());
        let shortcut = if self.state.extras.is_none() { self.program().op(*op).shortcut } else { Shortcut::None };
        let places = |side: usize, places: u16| {
            places.ones().map(move |place| Action::ChoosePlace { target: Spot::new(side, place).0 })
        };
        match code {
            Code::Offer { .. } => out.extend([Action::Accept, Action::Decline]),
            Code::Modes { is_optional, .. } => {
                out.extend(self.open_modes(code, context).ones().map(|mode| Action::ChooseMode { mode }));
                out.extend((*is_optional && self.state.flow.progress.modes_taken != 0).then_some(Action::Decline));
            }
            Code::Do(Effect::Take(choice, _)) if let Shortcut::Take(pile, _) = shortcut => {
                out.extend(self.ids_in(pile, &choice.group, context).map(|card| Action::ChooseCard { card }));
                if out[first..].is_sorted() {
                    return;
                }
            }
            Code::Do(Effect::Choose(choice)) if let Shortcut::Choose(piece) = shortcut => {
                return out.extend(
                    self.spots_in(&choice.group, piece, context).ones().map(|target| Action::ChooseTarget { target }),
                );
            }
            Code::Do(Effect::Choose(choice) | Effect::Take(choice, _)) => {
                self.candidates(choice, context, &mut candidates);
                out.extend(candidates.iter().map(|&object| self.action_for(object, &choice.group, self.deciding())));
                out.extend(choice.is_optional.then_some(Action::Decline));
            }
            Code::Do(Effect::Spread { group, .. }) => {
                self.spread_candidates(group, false, context, &mut candidates);
                out.extend(candidates.iter().map(|&object| self.action_for(object, group, self.deciding())));
            }
            Code::Do(Effect::Place(_, site)) => {
                out.extend(
                    self.being_placed()
                        .into_iter()
                        .flat_map(|card| places(card.side(), self.sites_for(card, site, context))),
                );
            }
            Code::Do(Effect::Make { to: Arrival::On(site), .. }) => {
                let made = self.next_made(*op, context).into_iter();
                out.extend(made.flat_map(|(side, face)| places(side, self.sites_for_new(side, face, site, context))));
            }
            _ => unreachable!("only a question makes text wait"),
        }
        out[first..].sort_unstable();
        // What the list held before is not ours to change.
        let (mut place, mut last) = (0, None);
        out.retain(|&answer| {
            place += 1;
            place <= first || last.replace(answer) != Some(answer)
        });
    }
}
