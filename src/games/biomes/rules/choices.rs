//! The effects that ask a player, or chance, which things they mean.

use super::damage::Hit;
use super::effects::TEXT_DICE;
use super::endings::MAX_REPEATS;
use super::news::News;
use super::play::Play;
use super::scripts::Step;
use super::select::Objects;
use crate::engine::{Chance, Observer};
use crate::games::biomes::cards::{Address, Amount, Arrival, CardKind, Choice, Chooser, Destination, Effect, Group};
use crate::games::biomes::cards::{Happening, Manner, Op, Pile, Site, Things, Within};
use crate::games::biomes::state::{Action, BOTH_SIDES, Context, Event, Location, Object, Pick, Spot};
use crate::games::bits::{Bits, bit};

impl<C: Chance, L: Observer<Event>, const EXTRAS: bool> Play<'_, C, L, EXTRAS> {
    /// How many more times the operation asks. `count` says so the first time.
    fn left_to_ask(&mut self, count: impl FnOnce(&mut Self) -> i16) -> i16 {
        let asking = self.state.flow.progress.asking.unwrap_or_else(|| [count(self), 0]);
        self.state.flow.progress.asking = Some(asking);
        asking[0]
    }

    fn answered(&mut self, done: i16) -> Step {
        let asking = &mut self.state.flow.progress.asking;
        *asking = asking.map(|[left, before]| [left - 1, before.saturating_add(done)]);
        Step::Again
    }

    /// Returns how much was done.
    fn stop_asking(&mut self) -> i16 {
        self.state.flow.progress.asking.take().map_or(0, |[_, done]| done)
    }

    /// Lets both players see a card that is about to leave a hand or a deck.
    fn show(&mut self, card: Object) {
        match card.at {
            Location::Pile(Pile::Hand) => self.state.piles[card.side()].revealed |= bit::<u128>(card.slot),
            Location::Pile(Pile::Deck) => self.extras().found[card.side()] |= bit::<u128>(card.slot),
            _ => {}
        }
    }

    /// An event's target may no longer be one by the time that its sentence runs.
    pub(super) fn confirm_aim(&mut self, choice: &Choice, context: &Context) -> Step {
        let (scene, picks) = (self.scene(), &self.state.picks);
        let aim = picks.iter().find(|pick| pick.id == choice.id).map_or(Object::NONE, |pick| pick.object);
        if scene.is_present(aim) && scene.is_in(&choice.group, aim, context) && scene.may_target(aim, context) {
            self.happen(News::between(Happening::Targeted, aim, context.this));
        } else {
            self.forget(choice.id);
        }
        Step::Noted
    }

    fn one_of(&mut self, candidates: &Objects, group: &Group, answer: Option<Action>, context: &Context) -> Object {
        let (scene, you) = (self.scene(), if answer.is_some() { self.scene().deciding() } else { context.you() });
        let action = |object| scene.action_for(object, group, you);
        let Some(answer) = answer else {
            let drawn = candidates[self.chance.below(TEXT_DICE, candidates.len() as u32) as usize];
            let scene = self.scene();
            let is_in_hand = drawn.at == Location::Pile(Pile::Hand);
            let action = |object| scene.action_for(object, group, you);
            return if is_in_hand { scene.first_copy(candidates, |copy| action(copy) == action(drawn)) } else { drawn };
        };
        scene.first_copy(candidates, |candidate| action(candidate) == answer)
    }

    /// With a destination, each card goes there as it is chosen.
    pub(super) fn choose(
        &mut self,
        choice: &Choice,
        to: Option<Destination>,
        op: &Op,
        context: &Context,
        answer: Option<Action>,
    ) -> Step {
        let is_search = choice.group.within == Within::Pile(Pile::Deck) && choice.by != Chooser::Chance;
        let left = self.left_to_ask(|play| {
            play.forget(choice.id);
            play.scene().players(choice.group.owner, context).filter(|_| is_search).for_each(|side| play.shuffle(side));
            play.scene().amount(&choice.count, context)
        });
        let mut candidates = Objects::new();
        if left > 0 && answer != Some(Action::Decline) {
            self.scene().candidates(choice, context, &mut candidates);
        }
        if candidates.is_empty() {
            let done = self.stop_asking();
            if to.is_none() {
                self.state.flow.progress.did = done > 0;
            }
            return if to.is_some() { Step::did(done) } else { Step::Noted };
        } else if answer.is_none() && choice.by != Chooser::Chance {
            return Step::NeedsChoice;
        }
        let chosen = self.one_of(&candidates, &choice.group, answer, context);
        if let Within::Among(id) = choice.group.within {
            self.state.picks.retain(|pick| *pick != Pick { id, object: chosen });
        }
        match to {
            Some(to) => {
                let moved = self.move_card(chosen, to, if is_search { BOTH_SIDES } else { 0 });
                // One that stays in its pile must not be chosen again.
                if op.is_recalled || moved.at == chosen.at {
                    self.pick(choice.id, moved);
                }
            }
            None => {
                if is_search {
                    self.show(chosen);
                }
                self.pick(choice.id, chosen);
            }
        }
        if choice.by == Chooser::Target {
            self.happen(News::between(Happening::Targeted, chosen, context.this));
        }
        self.answered(1)
    }

    pub(super) fn spread(
        &mut self,
        amount: &Amount,
        group: &Group,
        is_random: bool,
        context: &Context,
        answer: Option<Action>,
    ) -> Step {
        let mut candidates = Objects::new();
        if self.left_to_ask(|play| play.scene().amount(amount, context).min(MAX_REPEATS)) > 0 {
            self.scene().spread_candidates(group, is_random, context, &mut candidates);
        }
        if candidates.is_empty() {
            return Step::did(self.stop_asking());
        } else if answer.is_none() && !is_random {
            return Step::NeedsChoice;
        }
        let target = self.one_of(&candidates, group, answer, context);
        let dealt = self.deal(Hit::new(context.this, target, 1, Manner::Text));
        self.clear_casualties(if self.data(target).kind == CardKind::Biome { target.spot.mask() } else { 0 });
        self.answered(dealt)
    }

    /// The one of these places that is meant. `None` if that must be asked.
    fn place_among(places: u16, side: usize, site: &Site, answer: Option<Action>) -> Option<Spot> {
        match answer {
            Some(Action::ChoosePlace { target }) => Some(Spot(target)),
            _ => site.stacks.stack.map(|_| Spot::new(side, places.lowest())),
        }
    }

    pub(super) fn place_all(
        &mut self,
        things: &Things,
        site: &Site,
        context: &Context,
        answer: Option<Action>,
    ) -> Step {
        self.left_to_ask(|play| {
            let mut cards = Objects::new();
            play.scene().gather(things, context, &mut cards);
            cards.into_iter().for_each(|card| play.pick(Pick::PLACING, card));
            0
        });
        let Some(card) = self.scene().being_placed() else { return Step::did(self.stop_asking()) };
        let places = self.scene().sites_for(card, site, context);
        let spot = Self::place_among(places, card.side(), site, answer);
        if places != 0 && spot.is_none() {
            self.show(card);
            return Step::NeedsChoice;
        }
        self.next_picked(Pick::PLACING);
        spot.into_iter().filter(|_| places != 0).for_each(|spot| self.place(card, spot, site.must_fit));
        self.answered((places != 0).into())
    }

    pub(super) fn make_all(
        &mut self,
        effect: &Effect,
        address: Address,
        context: &Context,
        answer: Option<Action>,
    ) -> Step {
        let Effect::Make { count, to, id, .. } = effect else { unreachable!("only this effect makes cards") };
        let left = self.left_to_ask(|play| {
            play.forget(*id);
            play.scene().amount(count, context)
        });
        let Some((side, face)) = self.scene().next_made(address, context).filter(|_| left > 0) else {
            return Step::did(self.stop_asking());
        };
        let mut spot = Spot::NONE;
        if let Arrival::On(site) = to {
            let places = self.scene().sites_for_new(side, face, site, context);
            if places == 0 {
                return Step::did(self.stop_asking());
            }
            let Some(chosen) = Self::place_among(places, side, site, answer) else { return Step::NeedsChoice };
            spot = chosen;
        }
        let Some(card) = self.make(side, face) else { return Step::did(0) };
        let made = match to {
            Arrival::In(to) => self.stow(card, *to, BOTH_SIDES),
            Arrival::On(_) => {
                self.place(card, spot, false);
                Object::on_table(spot, card.slot)
            }
        };
        if self.program().op(address).is_recalled {
            self.pick(*id, made);
        }
        self.answered(1)
    }
}
