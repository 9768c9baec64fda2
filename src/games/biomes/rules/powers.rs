//! Works out the keywords and bans of each piece, and what marks add to its numbers.

use smallvec::SmallVec;

use super::play::Play;
use super::select::Scene;
use crate::engine::{Chance, Observer};
use crate::games::biomes::cards::{
    Aura, Body, Channel, CounterId, Grant, Happening, Piece, Power, Ref, Role, Stat, Things,
};
use crate::games::biomes::state::{BOTH_SIDES, Event, Extras, Location, Note, Object, Powers, Row, Spot, What};
use crate::games::bits::Bits;

/// What follows from an attack, and could so be set off by one.
const OF_ATTACKS: u32 = Happening::Declares.bit()
    | Happening::Attacks.bit()
    | Happening::Attacked.bit()
    | Happening::Damaged.bit()
    | Happening::WouldDie.bit()
    | Happening::Dies.bit()
    | Happening::Leaves.bit()
    | Happening::Loses.bit();

/// Whether it gives something to one card, whatever else is so.
fn is_outright(aura: &Aura) -> bool {
    matches!(aura.things, Things::The(Ref { role: Role::This | Role::Kept, .. })) && aura.condition.is_none()
}

impl Scene<'_> {
    fn gift_of(&self, grant: &Grant) -> u64 {
        match grant {
            Grant::Power(power) => power.bit(),
            Grant::Abilities(Some((name, _)), _) => self.program().bit_of_name(name),
            _ => 0,
        }
    }

    /// A card that is not in play has those that its own text gives it outright.
    pub fn powers_of(&self, object: Object) -> u64 {
        let Some(extras) = &self.state.extras else { return 0 };
        if let Some(piece) = self.active_piece(object) {
            return extras.powers.0[Powers::index(piece, object.spot)];
        }
        let printed = self.data(object).rules.clone().map(|address| match &self.program().rule(address).body {
            Body::Aura(aura) if is_outright(aura) => self.gift_of(&aura.grant),
            _ => 0,
        });
        printed.fold(0, |powers, power| powers | power)
    }

    #[inline]
    pub fn has_power(&self, object: Object, power: Power) -> bool {
        self.state.extras.is_some() && self.powers_of(object) & power.bit() != 0
    }

    /// What marks have taken away. A later mark gives it back.
    fn marked_losses(&self) -> Powers {
        let mut lost = Powers::NONE;
        for mark in self.state.marks().iter().filter(|mark| mark.counts_in(self.state.flow.turn)) {
            let (given, taken) = match mark.note {
                Note::Spent(power) => (0, power.bit()),
                Note::Rule { address, .. } => match &self.program().rule(address).body {
                    Body::Aura(aura @ Aura { grant: Grant::Lose(keyword), .. }) if is_outright(aura) => {
                        (0, self.program().bit_of(keyword))
                    }
                    Body::Aura(aura) if is_outright(aura) => (self.gift_of(&aura.grant), 0),
                    _ => continue,
                },
                _ => continue,
            };
            if let Some(piece) = self.active_piece(mark.on) {
                let lost = &mut lost.0[Powers::index(piece, mark.on.spot)];
                *lost = *lost & !given | taken;
            }
        }
        lost
    }
}

/// Each stage sees the powers that those before it gave, and none of its own.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Silence,
    Outright,
    All,
}

impl<C: Chance, L: Observer<Event>, const EXTRAS: bool> Play<'_, C, L, EXTRAS> {
    #[inline(always)]
    pub(super) fn has_power(&self, object: Object, power: Power) -> bool {
        EXTRAS && self.scene().has_power(object, power)
    }

    /// Adds lasting changes and counters to the printed numbers, and starts the powers afresh.
    #[inline(never)]
    pub(super) fn start_from_marks(&mut self) {
        for (index, side) in self.state.sides.iter_mut().enumerate() {
            side.buried_bonus = Row::default();
            for place in side.aliens.ones() {
                side.consumption[place] = side.data_at(self.decks[index], Piece::Alien, place).consumption;
            }
        }
        let is_numeric =
            |note| matches!(note, Note::Bonus(..) | Note::Base(..) | Note::Counters(CounterId::Stats(..), _));
        let marks = self.state.marks().iter().filter(|mark| mark.on.at == Location::Table && is_numeric(mark.note));
        for spot in marks.fold(0, |spots, mark| spots | mark.on.spot.mask()).ones().map(Spot) {
            self.add_lasting_changes(spot);
        }
        let lost = self.scene().marked_losses();
        let extras = self.extras();
        (extras.powers, extras.lost_powers) = (Powers::NONE, lost);
        if self.uses().has_powers(Power::Silenced.bit()) {
            self.work_out_powers(Stage::Silence);
        }
        self.work_out_powers(Stage::Outright);
    }

    fn add_lasting_changes(&mut self, spot: Spot) {
        let (scene, place, alien) = (self.scene(), spot.place(), self.state.piece(Piece::Alien, spot));
        let [attack, health, consumption] =
            [Stat::Attack, Stat::Health, Stat::Consumption].map(|stat| scene.lasting(alien, stat));
        let layers = self.state.sides[spot.side()].layers(Piece::Biome, place);
        let mut resources = layers.map(|slot| scene.lasting(Object::on_table(spot, slot), Stat::Resources));
        let (top, buried) = (resources.next().unwrap_or(0), resources.fold(0, i16::saturating_add));
        let side = self.side(spot.side());
        side.now.attack.add(place, attack);
        side.now.health.add(place, health);
        side.consumption.add(place, consumption);
        side.now.resources.add(place, top.saturating_add(buried));
        side.buried_bonus[place] = buried;
    }

    #[inline(never)]
    pub(super) fn work_out_powers(&mut self, stage: Stage) {
        let scene = Scene { game: self.game, state: self.state, decks: self.decks };
        // Each is some bearers, with what they are given and what they lose.
        let (mut changes, log) = (SmallVec::<[[u64; 3]; 32]>::new(), &mut *self.log);
        scene.each_aura(BOTH_SIDES, |rule, aura| {
            let given = scene.gift_of(&aura.grant);
            let taken = if let Grant::Lose(keyword) = &aura.grant { scene.program().bit_of(keyword) } else { 0 };
            // A mark's own losses are in order of time, and are known already.
            let taken = if stage == Stage::All && !(rule.mark.is_some() && is_outright(aura)) { taken } else { 0 };
            let is_due = match stage {
                Stage::Silence => given == Power::Silenced.bit(),
                _ if given == Power::Silenced.bit() => false,
                Stage::Outright => is_outright(aura),
                Stage::All => true,
            };
            if is_due && given | taken != 0 {
                let mut bearers = 0;
                scene.each_bearer(aura, &rule.context, |piece, bearer| {
                    bearers |= 1 << Powers::index(piece, bearer.spot);
                    if stage != Stage::Outright && aura.granted.is_empty() {
                        let sentence = scene.program().rule(rule.address).line;
                        log.observe(scene.event(rule.giver, What::Applied { sentence }));
                    }
                });
                changes.push([bearers, given, taken]);
            }
        });
        let Extras { powers, lost_powers, .. } = self.extras();
        for &[bearers, given, taken] in &changes {
            for index in bearers.ones().map(usize::from) {
                powers.0[index] |= given;
                lost_powers.0[index] |= taken;
            }
        }
        for index in changes.iter().fold(0_u64, |all, [bearers, ..]| all | bearers).ones().map(usize::from) {
            powers.0[index] &= !lost_powers.0[index];
        }
    }

    /// Copies the powers that the bots' quick judgement looks at into each side's masks.
    #[inline(never)]
    pub(super) fn finish_powers(&mut self) {
        self.work_out_powers(Stage::All);
        let (scene, mut is_watched) = (self.scene(), false);
        scene.each_rule(|rule| {
            is_watched |= match &scene.program().rule(rule.address).body {
                Body::Aura(aura) => matches!(aura.grant, Grant::Harm(_)),
                Body::Script(routine) => routine.triggers.iter().any(|trigger| {
                    let is_listed = rule.mark.is_none()
                        && rule.giver == rule.context.this
                        && trigger.channels() & Channel::Other.bit() == 0;
                    trigger.happening.bit() & OF_ATTACKS != 0 && !is_listed
                }),
                _ => false,
            };
        });
        self.extras().watches_attacks = is_watched;
        for spot in self.state.occupied(Piece::Alien).ones().map(Spot) {
            let powers = self.extras().powers.0[Powers::index(Piece::Alien, spot)];
            let (side, has) = (self.side(spot.side()), |any: u64| u16::from(powers & any != 0) << spot.place());
            side.reach_back |= has(Power::ReachBack.bit() | Power::Flying.bit());
            side.cannot_attack |= has(Power::CantAttack.bit());
        }
    }
}
