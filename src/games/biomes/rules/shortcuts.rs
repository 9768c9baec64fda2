//! Carries out the commonest effects of basic text directly. Each does what the general way would do.

use super::changes::amount_in;
use super::effects::TEXT_DICE;
use super::play::Play;
use super::scripts::Step;
use crate::engine::{Chance, Observer};
use crate::games::biomes::cards::{
    Address, Change, Choice, Chooser, Code, Destination, Effect, Grant, Op, Piece, Pile, Shortcut,
};
use crate::games::biomes::state::{Action, BOTH_SIDES, Context, Event, Object, Spot};
use crate::games::bits::{Bits, nth};

impl<C: Chance, L: Observer<Event>, const EXTRAS: bool> Play<'_, C, L, EXTRAS> {
    /// `None` for an operation that has no shortcut.
    #[inline(always)]
    pub(super) fn take_shortcut(
        &mut self,
        op: &Op,
        address: Address,
        context: &Context,
        answer: Option<Action>,
    ) -> Option<Step> {
        let side = |player: u8| (context.you() + usize::from(player)) % 2;
        Some(match (op.shortcut, &op.code) {
            (Shortcut::Gain { player, amount }, _) => Step::did(self.gain_energy(side(player), amount)),
            (Shortcut::Lose { player, amount }, _) => {
                self.change_energy(side(player), -i32::from(amount));
                Step::did(amount)
            }
            (Shortcut::Draw { player, count }, _) => {
                let mut result = 0;
                for _ in 0..count {
                    match self.draw(side(player)) {
                        Some(_) => result += 1,
                        None if self.draws_on() => {}
                        None => break,
                    }
                }
                Step::Done { applied: true, result }
            }
            (Shortcut::Change(piece), Code::Do(Effect::Affect(things, change))) => {
                let spots = self.scene().spots(things, piece, context);
                if spots == 0 { Step::did(0) } else { self.change_pieces(spots, piece, change, op, context) }
            }
            (Shortcut::Choose(piece), Code::Do(Effect::Choose(choice))) => {
                self.choose_piece(choice, piece, address, context, answer)
            }
            (Shortcut::Take(pile, to), Code::Do(Effect::Take(choice, _))) => {
                self.take_card(choice, pile, to, context, answer)
            }
            _ => return None,
        })
    }

    #[inline(never)]
    fn change_pieces(&mut self, spots: u32, piece: Piece, change: &Change, op: &Op, context: &Context) -> Step {
        let amount = amount_in(change).map_or(1, |amount| self.scene().amount(amount, context));
        if amount == 0 || (amount < 0 && !matches!(change, Change::Grant(Grant::Bonus(..), _))) {
            return Step::did(0);
        }
        let (mut applied, mut result) = (false, 0_i16);
        for spot in spots.ones().map(Spot) {
            let done = self.change_one(self.state.piece(piece, spot), Some(piece), change, amount, op, context);
            (applied, result) = (applied | done.is_some(), result.saturating_add(done.unwrap_or(0)));
        }
        if applied {
            self.clear_casualties(if piece == Piece::Biome && matches!(change, Change::Damage(..)) {
                spots
            } else {
                0
            });
        }
        Step::Done { applied, result }
    }

    #[inline(always)]
    fn choose_piece(
        &mut self,
        choice: &Choice,
        piece: Piece,
        address: Address,
        context: &Context,
        answer: Option<Action>,
    ) -> Step {
        let spot = if let Some(Action::ChooseTarget { target }) = answer {
            target
        } else {
            let spots = self.scene().spots_in(&choice.group, piece, context);
            if self.state.flow.progress.aimed_op == Some(address) {
                let is_still_one =
                    |aim: Object| spots & aim.spot.mask() != 0 && self.state.piece(piece, aim.spot) == aim;
                if !self.state.picks.iter().any(|pick| pick.id == choice.id && is_still_one(pick.object)) {
                    self.forget(choice.id);
                }
                return Step::Noted;
            }
            self.forget(choice.id);
            if spots == 0 {
                self.state.flow.progress.did = false;
                return Step::Noted;
            } else if choice.by == Chooser::Target {
                return Step::NeedsChoice;
            }
            nth(spots.into(), self.chance.below(TEXT_DICE, spots.count_ones()))
        };
        self.pick(choice.id, self.state.piece(piece, Spot(spot)));
        self.state.flow.progress.did = true;
        self.settle();
        Step::Noted
    }

    #[inline(never)]
    fn take_card(
        &mut self,
        choice: &Choice,
        pile: Pile,
        to: Destination,
        context: &Context,
        answer: Option<Action>,
    ) -> Step {
        let side = context.you();
        let Some(Action::ChooseCard { card }) = answer else {
            let has_any = self.scene().ids_in(pile, &choice.group, context).next().is_some();
            return if has_any { Step::NeedsChoice } else { Step::did(0) };
        };
        let slot = self.state.piles[side].first_to_go(self.state.pile(side, pile) & self.decks[side].copies(card));
        self.move_card(Object::in_pile(side, slot, pile), to, if pile == Pile::Deck { BOTH_SIDES } else { 0 });
        self.settle();
        Step::did(1)
    }
}
