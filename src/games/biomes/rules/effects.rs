//! Carries out one effect.

use super::amounts::clamped;
use super::endings::MAX_REPEATS;
use super::play::Play;
use super::scripts::Step;
use super::select::Objects;
use crate::engine::{Chance, Observer, Stream};
use crate::games::biomes::cards::{
    Address, Amount, Change, DeckVerb, Destination, Effect, PickId, Piece, Pile, Things, Who,
};
use crate::games::biomes::state::{Action, BOTH_SIDES, Context, Event, Location, Note, Object, What};

/// Apart from the countdown's, so that one more roll for a card leaves the countdown as it was.
pub(super) const TEXT_DICE: Stream = Stream::dice(1);

impl<C: Chance, L: Observer<Event>, const EXTRAS: bool> Play<'_, C, L, EXTRAS> {
    #[inline(never)]
    pub(super) fn run(&mut self, effect: &Effect, address: Address, context: &Context, answer: Option<Action>) -> Step {
        let op = self.program().op(address);
        match effect {
            Effect::Affect(things, change) => self.affect(things, change, op, context),
            Effect::Choose(choice) if self.state.flow.progress.aimed_op == Some(address) => {
                self.confirm_aim(choice, context)
            }
            Effect::Choose(choice) => self.choose(choice, None, op, context, answer),
            Effect::Take(choice, to) => self.choose(choice, Some(*to), op, context, answer),
            Effect::FromDeck { who, verb, count, id } => {
                self.go_through_decks(*who, verb, count, Some(*id).filter(|_| op.is_recalled), context)
            }
            Effect::Prevent(amount) | Effect::Strengthen(amount) => {
                let (amount, flow) = (self.scene().amount(amount, context).max(0), &mut self.state.flow);
                let (sum, what) = match effect {
                    Effect::Prevent(_) => (&mut flow.prevented, What::Prevented(amount)),
                    _ => (&mut flow.added, What::Strengthened(amount)),
                };
                *sum = sum.saturating_add(amount);
                if amount > 0 {
                    self.tell(Object::player(context.you()), what);
                }
                Step::did(amount)
            }
            &Effect::Roll { dice, sides } => {
                let sum = (0..dice).map(|_| self.chance.below(TEXT_DICE, sides as u32) as i32 + 1).sum();
                self.state.flow.progress.rolled = clamped(sum);
                self.tell(Object::player(context.you()), What::Rolled(clamped(sum)));
                Step::Noted
            }
            Effect::Move(things, to) => self.move_all(things, *to, context),
            Effect::Flip(coins) => self.flip(coins.as_ref(), context),
            _ if EXTRAS => self.run_rarer(effect, address, context, answer),
            _ => unreachable!("no other effect is basic"),
        }
    }

    #[inline(never)]
    fn run_rarer(&mut self, effect: &Effect, address: Address, context: &Context, answer: Option<Action>) -> Step {
        let (op, mut objects) = (self.program().op(address), Objects::new());
        match effect {
            Effect::Place(things, site) => self.place_all(things, site, context, answer),
            Effect::Make { .. } => self.make_all(effect, address, context, answer),
            Effect::Spread { amount, group, is_random } => self.spread(amount, group, *is_random, context, answer),
            Effect::Swap(a, b) => {
                [a, b].into_iter().for_each(|things| self.scene().gather(things, context, &mut objects));
                objects.retain(|&mut object| self.scene().active_piece(object) == Some(Piece::Alien));
                let (Some(&a), Some(&b)) = (objects.first(), objects.last()) else { return Step::did(0) };
                let is_possible = a != b && a.side == b.side;
                if is_possible {
                    self.swap(a, b);
                }
                Step::did(is_possible.into())
            }
            Effect::Leave { about, duration, is_once, .. } => {
                match about {
                    Some(things) => self.scene().gather(things, context, &mut objects),
                    None => objects.push(Object::NONE),
                }
                for &on in &objects {
                    let turns = self.scene().turns_of(*duration, &context.about(on));
                    // A lasting rule for the next card is followed by the rule that that card then gets.
                    for address in op.rules.clone().step_by(1 + usize::from(*is_once)) {
                        self.mark(
                            on,
                            turns,
                            Note::Rule { address, this: context.this, is_once: *is_once, absorbed: 0 },
                        );
                    }
                }
                Step::did(objects.len() as i16)
            }
            _ => unreachable!("the other effects are commoner, or were compiled into jumps"),
        }
    }

    fn flip(&mut self, coins: Option<&Amount>, context: &Context) -> Step {
        let mut heads = 0;
        for _ in 0..coins.map_or(MAX_REPEATS, |coins| self.scene().amount(coins, context).min(MAX_REPEATS)) {
            let is_heads = self.chance.below(TEXT_DICE, 2) == 0;
            self.tell(Object::player(context.you()), What::Flipped { is_heads });
            heads += i16::from(is_heads);
            if coins.is_none() && !is_heads {
                break;
            }
        }
        self.state.flow.progress.rolled = heads;
        Step::Noted
    }

    /// Every player's count is known before anyone starts. The cards become the pick `id`, if there is one.
    fn go_through_decks(
        &mut self,
        who: Who,
        verb: &DeckVerb,
        count: &Amount,
        id: Option<PickId>,
        context: &Context,
    ) -> Step {
        let (scene, mut counts, mut total) = (self.scene(), [0; 2], 0);
        scene
            .players(who, context)
            .for_each(|side| counts[side] = scene.amount(count, &context.about(Object::player(side))));
        id.into_iter().for_each(|id| self.forget(id));
        for side in [context.you(), 1 - context.you()] {
            let is_barred = counts[side] > 0 && *verb == DeckVerb::Draw && !self.may_draw(side);
            for depth in 0..if is_barred { 0 } else { counts[side] } {
                let Some(card) = self.next_from_deck(side, verb, depth as usize, context) else {
                    if *verb == DeckVerb::Draw && self.draws_on() { continue } else { break }
                };
                total += 1;
                id.into_iter().for_each(|id| self.pick(id, card));
                if matches!(verb, DeckVerb::RevealUntil(sought) if self.scene().is_in(sought, card, context)) {
                    break;
                }
            }
        }
        Step::Done { applied: counts.iter().any(|&count| count > 0), result: total }
    }

    #[inline]
    fn next_from_deck(&mut self, side: usize, verb: &DeckVerb, depth: usize, context: &Context) -> Option<Object> {
        let seers = match verb {
            DeckVerb::Draw => return self.draw(side),
            DeckVerb::Mill => {
                let (card, _) = self.next_card(side)?;
                self.tell(card, What::Milled);
                return Some(self.stow(card, Destination::Pile(Pile::Grave), 0));
            }
            DeckVerb::Touch => 0,
            DeckVerb::Look => 1 << context.you(),
            DeckVerb::Reveal | DeckVerb::RevealUntil(_) => BOTH_SIDES,
        };
        let card = Object::in_pile(side, self.peek(side, depth)?, Pile::Deck);
        self.extras().stacked[side].show(card.slot, seers);
        if seers != 0 {
            self.tell(card, What::Seen { by_both: seers == BOTH_SIDES });
        }
        Some(card)
    }

    fn move_all(&mut self, things: &Things, to: Destination, context: &Context) -> Step {
        let mut cards = Objects::new();
        self.scene().gather(things, context, &mut cards);
        cards.retain(|card| card.is_card() && (to == Destination::Pile(Pile::Deck) || Some(card.at) != pile_of(to)));
        let count = cards.len() as i16;
        if to == Destination::Top {
            cards.reverse();
        }
        let mut pieces = cards.clone();
        pieces.retain(|card| card.at == Location::Table);
        if to == Destination::Pile(Pile::Grave) {
            self.affect_all(&mut pieces, &Change::Sacrifice, context);
        } else if !pieces.is_empty() {
            self.with_whole_stacks(things, &mut pieces);
            self.remove_all(&pieces, to);
            self.clear_casualties(0);
        }
        cards.iter().filter(|card| card.at != Location::Table).for_each(|&card| _ = self.move_card(card, to, 0));
        Step::did(count)
    }
}

fn pile_of(destination: Destination) -> Option<Location> {
    if let Destination::Pile(pile) = destination { Some(Location::Pile(pile)) } else { None }
}
