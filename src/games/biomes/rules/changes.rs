//! What an effect does to each piece, card or player that it affects.

use arrayvec::ArrayVec;

use super::amounts::clamped;
use super::damage::Hit;
use super::endings::ENERGY;
use super::news::News;
use super::play::Play;
use super::scripts::Step;
use super::select::{MAX_OBJECTS, Objects};
use crate::engine::{Chance, Observer};
use crate::games::biomes::cards::{
    Amount, Body, CardKind, Change, Counter, Duration, Grant, Happening, Kind, Manner, Measure, NO_CARD,
};
use crate::games::biomes::cards::{Op, Piece, Pile, Power, Stat, Things, has_own_row};
use crate::games::biomes::state::{BOTH_SIDES, Context, Event, Location, Mark, Note, Object, What};
use crate::games::bits::bit;

#[inline]
pub(super) fn amount_in(change: &Change) -> Option<&Amount> {
    use Change::*;
    match change {
        Damage(amount, _) | Heal(amount) | AddCounters(_, amount) | RemoveCounters(_, amount) => Some(amount),
        Gain(amount) | Lose(amount) | Pay(amount) => Some(amount),
        Grant(self::Grant::Bonus(_, amount) | self::Grant::Set(_, amount), _) => Some(amount),
        _ => None,
    }
}

impl<C: Chance, L: Observer<Event>, const EXTRAS: bool> Play<'_, C, L, EXTRAS> {
    /// Every amount is known before anything changes, and nothing dies until all have.
    pub(super) fn affect(&mut self, things: &Things, change: &Change, op: &Op, context: &Context) -> Step {
        let (scene, mut objects) = (self.scene(), Objects::new());
        scene.gather(things, context, &mut objects);
        if matches!(change, Change::Destroy | Change::Sacrifice) {
            self.with_whole_stacks(things, &mut objects);
            return self.affect_all(&mut objects, change, context);
        }
        let (mut amounts, mut known): (ArrayVec<i16, MAX_OBJECTS>, _) = (ArrayVec::new(), None);
        for &object in &objects {
            let work_out = || amount_in(change).map_or(1, |amount| scene.amount(amount, &context.about(object)));
            amounts.push(if op.varies { work_out() } else { *known.get_or_insert_with(work_out) });
        }
        let (mut applied, mut result, mut dented) = (false, 0_i16, 0);
        for (&object, amount) in objects.iter().zip(amounts) {
            let is_signed = matches!(change, Change::Grant(Grant::Bonus(..), _));
            if amount > 0 || (is_signed && amount != 0) || matches!(change, Change::Grant(Grant::Set(..), _)) {
                let done = self.change_one(
                    object,
                    self.scene().active_piece(object),
                    change,
                    amount,
                    op,
                    &context.about(object),
                );
                (applied, result) = (applied | done.is_some(), result.saturating_add(done.unwrap_or(0)));
                dented |= if self.data(object).kind == CardKind::Biome { object.spot.mask() } else { 0 };
            }
        }
        if applied && things.kind() != Kind::Player {
            self.clear_casualties(if matches!(change, Change::Damage(..)) { dented } else { 0 });
        }
        Step::Done { applied, result }
    }

    /// A stack stands for its top biome, but goes whole.
    pub(super) fn with_whole_stacks(&self, things: &Things, objects: &mut Objects) {
        for index in 0..if things.kind() == Kind::Stack { objects.len() } else { 0 } {
            let top = objects[index];
            if self.scene().active_piece(top).is_some() {
                let buried = self.state.sides[top.side()].layers(Piece::Biome, top.spot.place()).skip(1);
                buried.for_each(|slot| objects.extend(Some(Object { slot, ..top }).filter(|it| !objects.contains(it))));
            }
        }
    }

    /// Destroys or sacrifices them.
    pub(super) fn affect_all(&mut self, pieces: &mut Objects, change: &Change, context: &Context) -> Step {
        let (scene, is_attack) = (self.scene(), *change == Change::Destroy);
        pieces.retain(|&mut piece| {
            piece.at == Location::Table && !(is_attack && scene.has_power(piece, Power::Indestructible))
        });
        if !pieces.is_empty() {
            self.destroy_all(pieces, if is_attack { context.this } else { Object::NONE });
        }
        Step::did(pieces.len() as i16)
    }

    /// How much it did, or `None` if it does not apply to such a thing.
    #[inline(always)]
    pub(super) fn change_one(
        &mut self,
        object: Object,
        piece: Option<Piece>,
        change: &Change,
        amount: i16,
        op: &Op,
        context: &Context,
    ) -> Option<i16> {
        let (side, place) = (object.side(), object.spot.place());
        let is_player = object.at == Location::Player;
        Some(match change {
            Change::Damage(_, source) if is_player || piece.is_some() => {
                let source = source.map_or(Some(context.this), |one| self.scene().referents(one, context).next())?;
                self.deal_to(piece, Hit::new(source, object, amount, Manner::Text))
            }
            Change::Heal(_) if !self.has_power(object, Power::CantBeHealed) => {
                let (row, side) = (piece?, self.side(side));
                let damage = &mut (if row == Piece::Alien { &mut side.damage } else { &mut side.stack_damage })[place];
                let healed = amount.min(*damage);
                *damage -= healed;
                self.tell(object, What::Healed(healed));
                if healed > 0 {
                    self.happen(News { amount: healed, ..News::of(Happening::Healed, object) });
                }
                healed
            }
            Change::Gain(_) if is_player => self.gain_energy(side, amount),
            Change::Pay(_) if self.side(side).energy <= amount.into() => return None,
            Change::Lose(_) | Change::Pay(_) if is_player => {
                self.change_energy(side, -i32::from(amount));
                amount
            }
            Change::Grant(grant, duration) if has_own_row(grant, *duration) && piece.is_some() => {
                self.grant_in_row(object, piece?, grant, *duration, amount)?;
                amount.abs()
            }
            _ if EXTRAS => return self.change_with_extras(object, change, amount, op, context),
            _ => return None,
        })
    }

    fn grant_in_row(
        &mut self,
        card: Object,
        piece: Piece,
        grant: &Grant,
        duration: Duration,
        amount: i16,
    ) -> Option<()> {
        let (place, side) = (card.spot.place(), self.side(card.side()));
        if let Grant::Bonus(stat, _) = *grant {
            ((stat == Stat::Resources) == (piece == Piece::Biome)).then_some(())?;
            side.boost.row(stat).add(place, amount);
            self.state.flow.has_temporary = true;
            self.state.flow.with_bonuses |= bit::<u8>(card.side);
            self.touch(card.side());
            self.tell(card, What::Boosted(stat, amount));
        } else {
            (piece == Piece::Alien).then_some(())?;
            let marks = &mut side.marks;
            *(if duration == Duration::ThisTurn { &mut marks.stunned } else { &mut marks.stunned_next_turn }) |=
                bit::<u16>(place);
            self.tell(card, What::Stunned);
        }
        Some(())
    }

    #[inline(never)]
    fn change_with_extras(
        &mut self,
        object: Object,
        change: &Change,
        amount: i16,
        op: &Op,
        context: &Context,
    ) -> Option<i16> {
        let (side, is_player) = (object.side(), object.at == Location::Player);
        let can_hold_marks = matches!(object.at, Location::Table | Location::Pile(Pile::Hand));
        match change {
            Change::Grant(grant, duration) if can_hold_marks || is_player => {
                return self.grant(object, grant, self.scene().turns_of(*duration, context), amount, op, context);
            }
            Change::SwapStats(duration) if self.scene().active_piece(object) == Some(Piece::Alien) => {
                let (scene, turns) = (self.scene(), self.scene().turns_of(*duration, context));
                let [attack, health] =
                    [Stat::Attack, Stat::Health].map(|stat| scene.measure(object, &Measure::Stat(stat)));
                self.set_stat(object, Stat::Attack, clamped(health), turns);
                self.set_stat(object, Stat::Health, clamped(attack), turns);
            }
            Change::AddCounters(kind, _) if can_hold_marks => {
                return Some(self.change_counters(object, kind.id(), amount));
            }
            Change::RemoveCounters(kind, _) if can_hold_marks => {
                return Some(self.remove_counters(object, kind.as_ref(), amount));
            }
            Change::Reset if object.at == Location::Table => {
                let is_numeric = |note| matches!(note, Note::Bonus(..) | Note::Base(..) | Note::Counters(..));
                self.extras().marks.retain(|mark| !(mark.on == object && is_numeric(mark.note)));
                [Stat::Resources, Stat::Attack, Stat::Health].into_iter().for_each(|stat| self.end_boost(object, stat));
                self.tell(object, What::Reset);
            }
            Change::Attach
                if object.at == Location::Table
                    && self.state.flow.event != NO_CARD
                    && context.this.at == Location::Resolving =>
            {
                self.take_out(context.this);
                self.mark(object, Mark::ALWAYS, Note::Attached(context.this));
                self.tell(
                    context.this,
                    What::Attached { to: self.scene().name_of(object), is_own: side == context.you() },
                );
            }
            Change::Reveal if matches!(object.at, Location::Pile(Pile::Hand | Pile::Deck)) => {
                if object.at == Location::Pile(Pile::Hand) {
                    self.state.piles[side].revealed |= bit::<u128>(object.slot);
                } else if self.extras().stacked[side].all & bit::<u128>(object.slot) != 0 {
                    self.extras().stacked[side].show(object.slot, BOTH_SIDES);
                }
                self.tell(object, What::Seen { by_both: true });
            }
            Change::Shuffle if is_player => {
                self.shuffle(side);
                self.tell(object, What::Shuffled);
            }
            // No ending is named for a card's own way to win, so it counts as a win by energy.
            Change::Win if is_player => self.decide(ENERGY, 1 - side as i32, side as i32),
            _ => return None,
        }
        Some(1)
    }

    fn remove_counters(&mut self, card: Object, kind: Option<&Counter>, most: i16) -> i16 {
        let mut removed = 0;
        while removed < most {
            let scene = self.scene();
            let held =
                scene.notes_on(card).filter_map(|note| if let Note::Counters(id, _) = note { Some(id) } else { None });
            let Some(id) = held.filter(|&id| kind.is_none_or(|kind| kind.id() == id)).min() else { break };
            removed += self.change_counters(card, id, removed - most);
        }
        removed
    }

    fn end_boost(&mut self, card: Object, stat: Stat) {
        let piece = if stat == Stat::Resources { Piece::Biome } else { Piece::Alien };
        if self.scene().active_piece(card) == Some(piece)
            && matches!(stat, Stat::Resources | Stat::Attack | Stat::Health)
        {
            self.side(card.side()).boost.row(stat)[card.spot.place()] = 0;
        }
    }

    /// Health is what is left, so setting it heals.
    fn set_stat(&mut self, card: Object, stat: Stat, value: i16, turns: [u16; 2]) {
        self.end_boost(card, stat);
        if stat == Stat::Health && self.scene().active_piece(card) == Some(Piece::Alien) {
            self.side(card.side()).damage[card.spot.place()] = 0;
        }
        if turns == Mark::ALWAYS {
            let is_replaced =
                |note| matches!(note, Note::Bonus(earlier, _) | Note::Base(earlier, _) if earlier == stat);
            self.extras().marks.retain(|mark| !(mark.on.is_still(card) && is_replaced(mark.note)));
        }
        self.mark(card, turns, Note::Base(stat, value));
        self.tell(card, What::Set(stat, value));
    }

    fn grant(
        &mut self,
        object: Object,
        grant: &Grant,
        turns: [u16; 2],
        amount: i16,
        op: &Op,
        context: &Context,
    ) -> Option<i16> {
        match *grant {
            Grant::Bonus(stat, _) if object.is_card() => {
                self.mark_bonus(object, turns, stat, amount);
                self.tell(object, What::Changed(stat, amount));
                return Some(amount.abs());
            }
            Grant::Set(stat, _) if object.is_card() => self.set_stat(object, stat, amount.max(0), turns),
            _ => {
                let (program, address) = (self.program(), op.rules.clone().next()?);
                let note = Note::Rule { address, this: context.this, is_once: false, absorbed: 0 };
                let is_void = |mark: &Mark| match (grant, mark.note) {
                    // Abilities that it was given go with its own.
                    (Grant::Power(Power::Silenced), Note::Rule { address, .. }) if turns == Mark::ALWAYS => {
                        matches!(program.rule(address).body, Body::Aura(_))
                    }
                    (Grant::Power(_) | Grant::Lose(_), Note::Rule { address: same, .. }) => {
                        same == address && mark.turns == turns
                    }
                    _ => false,
                };
                self.extras().marks.retain(|mark| !(mark.on.is_still(object) && is_void(mark)));
                self.mark(object, turns, note);
                self.tell(object, What::Granted);
            }
        }
        Some(1)
    }
}
