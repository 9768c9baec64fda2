//! Works out what lasting text and boosts add to the printed numbers.

use super::in_force::InForce;
use super::play::Play;
use super::select::Scene;
use crate::engine::{Chance, Observer};
use crate::games::biomes::cards::{Amount, Aura, Grant, Piece, Power, Stat};
use crate::games::biomes::state::{BOTH_SIDES, Event, Object, Row, Spot, What};
use crate::games::bits::{Bits, bit};

impl Scene<'_> {
    /// The cards whose lasting text adds to this alien's attack, each with how much. Its biome's host bonus is apart.
    pub fn attack_bonuses(&self, alien: Object) -> Vec<(Object, i16)> {
        let mut found = Vec::new();
        self.each_aura(BOTH_SIDES, |rule, aura| {
            if let Grant::Bonus(Stat::Attack, amount) = &aura.grant {
                self.each_bearer(aura, &rule.context, |_, bearer| {
                    found.extend(
                        (bearer == alien).then(|| (rule.giver, self.amount(amount, &rule.context.about(alien)))),
                    );
                });
            }
        });
        found
    }
}

impl<C: Chance, L: Observer<Event>, const EXTRAS: bool> Play<'_, C, L, EXTRAS> {
    /// Brings bonuses up to date.
    #[inline(always)]
    pub fn settle(&mut self) {
        self.settle_if_needed();
        self.state.flow.stale = 0;
    }

    /// Does the same, and says whether there was anything to do.
    #[inline(always)]
    pub fn settle_if_needed(&mut self) -> bool {
        let sides = if self.uses().bonuses { self.unsettled() } else { 0 };
        if sides != 0 {
            self.settle_sides(sides);
        }
        sides != 0
    }

    /// A bit for each side whose bonuses may be out of date.
    #[inline(always)]
    fn unsettled(&self) -> u8 {
        let ([first, second], flow, uses) = (&self.state.sides, &self.state.flow, self.uses());
        let with_bonuses = flow.with_bonuses | u8::from(first.auras != 0) | u8::from(second.auras != 0) << 1;
        if !EXTRAS && !uses.far_auras {
            return with_bonuses & flow.stale;
        }
        let may_differ = flow.stale != 0 || uses.volatile_auras;
        if uses.extras || (with_bonuses != 0 && may_differ) { BOTH_SIDES } else { 0 }
    }

    /// A bonus that ends may kill an alien or break a damaged biome, and so end more bonuses.
    fn settle_sides(&mut self, mut sides: u8) {
        while sides != 0 {
            self.work_out_bonuses(sides);
            self.state.flow.stale = 0;
            let dead = self.mortally_hurt();
            if dead != 0 {
                self.destroy(0, dead);
            } else if self.state.flow.has_temporary {
                self.break_stacks(u32::MAX, 0);
            }
            sides = if self.state.flow.stale == 0 { 0 } else { BOTH_SIDES };
        }
    }

    /// Works the numbers and powers out again, before anything dies of it.
    #[inline(never)]
    pub fn refresh(&mut self) {
        self.work_out_together([0, 1]);
    }

    #[inline]
    fn work_out_bonuses(&mut self, sides: u8) {
        if self.uses().far_auras {
            self.refresh();
        } else {
            sides.ones().for_each(|side| self.work_out_together([side]));
        }
    }

    /// Resources come first, since other bonuses may depend on material, and then powers. Within each pass no bonus
    /// sees another.
    #[inline(always)]
    fn work_out_together<const N: usize>(&mut self, sides: [u8; N]) {
        let (has_extras, mask) = (N == 2 && EXTRAS, sides.iter().fold(0, |mask, side| mask | 1 << side));
        sides.into_iter().for_each(|side| self.start_from_print(side));
        if has_extras {
            self.start_from_marks();
        }
        let has_auras = has_extras || sides.into_iter().any(|side| self.side(side.into()).general_auras != 0);
        if has_auras && self.uses().resource_auras {
            for side in sides.map(usize::from) {
                self.side(side).material = self.side(side).now.resources.total();
            }
            self.apply_auras(mask, true);
        }
        sides.into_iter().for_each(|side| self.finish_resources(side));
        if has_extras {
            self.finish_powers();
        }
        if has_auras {
            self.apply_auras(mask, false);
        }
        sides.into_iter().for_each(|side| self.finish_aliens(side));
    }

    #[inline(always)]
    fn start_from_print(&mut self, index: u8) {
        let side = self.side(index.into());
        for stat in [Stat::Resources, Stat::Attack, Stat::Health] {
            *side.now.row(stat) = side.printed.row(stat).plus(side.boost.row(stat).lanes());
        }
        (side.reach_back, side.cannot_attack) = (0, 0);
        let has_bonuses = (side.auras != 0) | side.boost.any();
        let with_bonuses = &mut self.state.flow.with_bonuses;
        *with_bonuses = *with_bonuses & !bit::<u8>(index) | u8::from(has_bonuses) << index;
    }

    /// The places where an alien has its biome's host bonus.
    #[inline(always)]
    fn hosting(&self, index: u8) -> u16 {
        let aliens = self.state.sides[usize::from(index) % 2].aliens;
        let Some(extras) =
            self.state.extras.as_ref().filter(|_| EXTRAS && self.uses().has_powers(Power::Silenced.bit()))
        else {
            return aliens;
        };
        let is_silenced =
            |&place: &u8| extras.powers.has(Piece::Biome, Spot::new(index.into(), place), Power::Silenced);
        aliens.ones().filter(is_silenced).fold(aliens, |hosting, place| hosting ^ bit::<u16>(place))
    }

    #[inline(always)]
    fn finish_resources(&mut self, index: u8) {
        let (hosting, side) = (self.hosting(index), self.side(index.into()));
        let hosted = side.host_bonus.resources.lanes() & Row::selecting(hosting);
        side.now.resources = side.now.resources.plus(hosted).at_least_zero();
        side.material = side.now.resources.total();
    }

    #[inline(always)]
    fn finish_aliens(&mut self, index: u8) {
        let (hosting, side) = (self.hosting(index), self.side(index.into()));
        side.now.attack =
            side.now.attack.plus(side.host_bonus.attack.lanes() & Row::selecting(hosting)).at_least_zero();
        side.now.health = side.now.health.plus(side.host_bonus.health.lanes() & Row::selecting(hosting));
        if EXTRAS {
            side.consumption = side.consumption.at_least_zero();
        }
        let visited = side.unvisited & hosting;
        side.unvisited ^= visited;
        for spot in visited.ones().map(|place| Spot::new(index.into(), place)) {
            let biome = self.state.piece(Piece::Biome, spot);
            self.data(biome).host_bonus.lines.ones().for_each(|sentence| self.tell(biome, What::Applied { sentence }));
        }
    }

    /// Those of these sides that change resources, or all the others.
    #[inline(never)]
    fn apply_auras(&mut self, sides: u8, resources: bool) {
        let (scene, log) = (Scene { game: self.game, state: self.state, decks: self.decks }, &mut *self.log);
        let (mut extra, mut reach_back, mut cannot_attack) = ([[Row::default(); 4]; 2], 0, 0);
        let apply = |rule: InForce, aura: &Aura| {
            let mut applies = false;
            match &aura.grant {
                Grant::Bonus(stat, amount) | Grant::Set(stat, amount) => {
                    if (*stat == Stat::Resources) != resources || *stat == Stat::Cost {
                        return;
                    }
                    let mut known = if let Amount::Fixed(fixed) = amount { Some(*fixed) } else { None };
                    scene.each_bearer(aura, &rule.context, |piece, bearer| {
                        let work_out = || scene.amount(amount, &rule.context.about(bearer));
                        let amount = if aura.varies { work_out() } else { *known.get_or_insert_with(work_out) };
                        let replaced = if EXTRAS && let Grant::Set(..) = aura.grant {
                            scene.data(bearer).printed(*stat)
                        } else {
                            0
                        };
                        if (piece == Piece::Biome) == resources {
                            extra[bearer.side()][*stat as usize % 4]
                                .add(bearer.spot.place(), amount.saturating_sub(replaced));
                            applies |= amount != replaced;
                        }
                    });
                }
                // With extras, these are worked out with all the other powers.
                Grant::Power(power) if !resources && !EXTRAS => {
                    let bearers = scene.bearers(aura, &rule.context);
                    *(if *power == Power::ReachBack { &mut reach_back } else { &mut cannot_attack }) |= bearers as u32;
                    applies = bearers != 0;
                }
                _ => {}
            }
            if applies {
                let sentence = scene.program().rule(rule.address).line;
                log.observe(scene.event(rule.giver, What::Applied { sentence }));
            }
        };
        if EXTRAS {
            scene.each_aura(sides, apply)
        } else {
            scene.each_printed_aura(sides, apply)
        }
        for index in sides.ones().map(|side| usize::from(side) % 2) {
            let (side, extra) = (self.side(index), &extra[index]);
            for stat in [Stat::Resources, Stat::Attack, Stat::Health] {
                *side.now.row(stat) = side.now.row(stat).plus(extra[stat as usize].lanes());
            }
            if EXTRAS {
                side.consumption = side.consumption.plus(extra[Stat::Consumption as usize].lanes());
            }
            side.reach_back |= (reach_back >> (16 * index)) as u16;
            side.cannot_attack |= (cannot_attack >> (16 * index)) as u16;
        }
    }
}
