//! An attack, from its declaration to its damage.

use super::damage::Hit;
use super::news::News;
use super::play::Play;
use crate::engine::{Chance, Observer};
use crate::games::biomes::cards::{CardKind, Happening, Manner, Piece, Power};
use crate::games::biomes::state::{Context, Event, Object, Overflow, Spot, Task, What};
use crate::games::bits::bit;

impl<C: Chance, L: Observer<Event>, const EXTRAS: bool> Play<'_, C, L, EXTRAS> {
    /// `piece` is what the target is, unless it is a player.
    #[inline(always)]
    pub(super) fn attack(&mut self, from: Spot, target: Object, piece: Option<Piece>) {
        let attacker = self.state.piece(Piece::Alien, from);
        self.tell(attacker, What::Attacked { target: piece.map(|_| self.scene().name_of(target)) });
        self.side(from.side()).marks.acted |= bit::<u16>(from.place());
        (self.state.flow.added, self.state.flow.prevented) = (0, 0);
        if EXTRAS {
            self.declare(attacker, target);
        }
        if EXTRAS || piece == Some(Piece::Alien) {
            self.happen_to(CardKind::Alien, News::between(Happening::Attacked, target, attacker));
        }
        if !self.state.waiting.is_empty() {
            self.order_triggers(0);
            let strike = Task::new(Task::STRIKE, Context { other: target, ..Context::of(attacker) });
            if self.state.has_room_to_wait() {
                self.state.waiting.push(strike)
            } else {
                self.give_up(Overflow::Waiting)
            }
        } else if EXTRAS {
            self.strike(attacker, target);
        } else if piece == Some(Piece::Alien) {
            self.strike_at(attacker, target, piece);
        } else {
            self.strike_plainly(attacker, target, piece);
        }
    }

    #[inline(never)]
    fn declare(&mut self, attacker: Object, target: Object) {
        let acts = self.extras().acts(attacker.spot);
        acts.attacks = acts.attacks.saturating_add(1);
        self.spend(attacker, Power::Stealth);
        self.refresh();
        self.happen(News::between(Happening::Declares, attacker, target));
    }

    /// [`Self::strike`] at a stack or a player, where all text is basic and none is waiting.
    #[inline(always)]
    fn strike_plainly(&mut self, attacker: Object, target: Object, piece: Option<Piece>) {
        let attack = self.side(attacker.side()).now.attack[attacker.spot.place()];
        let has_claws = self.happen(News::between(Happening::Attacks, attacker, target));
        let mut after_claws = 0;
        if has_claws {
            after_claws = self.state.waiting.len();
            self.state.waiting.iter_mut().for_each(|claw| claw.context.heard = attack);
        }
        self.wound(target, piece, attack, Manner::Attack);
        if piece.is_some() {
            self.break_stacks(target.spot.mask(), 0);
        }
        self.finish_step(after_claws);
    }

    /// The damage of an attack. Claws come next, before anything that is already waiting.
    #[inline(never)]
    pub fn strike(&mut self, attacker: Object, target: Object) {
        let piece = self.scene().active_piece(target);
        if self.scene().active_piece(attacker).is_none() || (target.is_card() && piece.is_none()) {
            return self.finish_step(self.state.waiting.len());
        }
        self.strike_at(attacker, target, piece);
    }

    #[inline(always)]
    fn strike_at(&mut self, attacker: Object, target: Object, piece: Option<Piece>) {
        let flow = &self.state.flow;
        let blow = |source: Object, target: Object, added: i16| Hit {
            amount: self.state.sides[source.side()].now.attack[source.spot.place()].saturating_add(added).max(0),
            ..Hit::new(source, target, 0, Manner::Attack)
        };
        let strikes_back = self.rules().has_counter_attacks && piece == Some(Piece::Alien);
        let answer = strikes_back.then(|| blow(target, attacker, 0));
        let hit = Hit { prevented: flow.prevented, ..blow(attacker, target, flow.added) };

        let before = self.state.waiting.len();
        self.happen(News::between(Happening::Attacks, attacker, target));
        let after_claws = self.state.waiting.len();
        if after_claws > before {
            self.order_triggers(before);
            self.state.waiting.rotate_right(after_claws - before);
        }
        let dealt = self.deal_to(piece, hit);
        self.state.waiting[..after_claws - before].iter_mut().for_each(|claw| claw.context.heard = dealt);
        if let Some(answer) = answer {
            self.tell(target, What::StruckBack);
            self.deal_to(piece, answer);
        }
        self.clear_casualties(if piece == Some(Piece::Biome) { target.spot.mask() } else { 0 });
        self.finish_step(after_claws);
    }
}
