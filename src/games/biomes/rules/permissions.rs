//! The legal actions where text or house rules have a say in them. They come in the order of the quick list.

use super::in_force::InForce;
use super::legal_actions::{ENERGY_TARGET, Family};
use super::select::{Objects, Scene};
use crate::games::biomes::cards::{
    BackZoneReach, Body, CardData, CardKind, Channel, Choice, Code, Deed, Effect, Grant, Ground, NO_TYPE, PLACES,
};
use crate::games::biomes::cards::{Piece, Pile, Power, Routine, Site, Stat, zone_mask};
use crate::games::biomes::state::{Action, Acts, Context, Location, Object, Spot};
use crate::games::bits::{Bits, bit};
use crate::games::lab_game::MAX_DECK;

/// What an alien needs of a stack.
pub(crate) struct Needs {
    pub resources: i16,
    is_adaptable: bool,
    fits_any_type: bool,
}

/// What keeps a card in hand from being played, wherever it would go.
pub(crate) enum Bar {
    TurnLimit(u8),
    Cost(i32),
    Condition,
    /// What its text asks first cannot be done.
    Price,
    Forbidden,
}

impl<'a> Scene<'a> {
    /// The places where the piece has this power.
    fn places_with(&self, side: usize, piece: Piece, power: Power) -> u16 {
        let Some(extras) = self.state.extras.as_ref().filter(|_| self.game.catalogue.uses.has_powers(power.bit()))
        else {
            return 0;
        };
        let places = self.state.sides[side].occupied(piece).ones();
        places.fold(0, |mask, place| mask | u16::from(extras.powers.has(piece, Spot::new(side, place), power)) << place)
    }

    /// The grants to a card that is about to be played, or to move. It is judged as it would be in the last of the `places`.
    fn each_grant_on_arrival(
        &self,
        places: &[Object],
        is_wanted: fn(&Grant) -> bool,
        visit: &mut dyn FnMut(InForce, &Grant),
    ) {
        self.each_grant_to(places, is_wanted, &mut |rule, grant| visit(rule, grant));
        if places[0].at == Location::Pile(Pile::Hand) {
            self.waiting_grants(places)
                .filter(|(_, aura)| is_wanted(&aura.grant))
                .for_each(|(rule, aura)| visit(rule, &aura.grant));
        }
    }

    fn changed_by(&self, number: i16, card: Object, stat: Stat, rule: &InForce, grant: &Grant) -> i16 {
        match grant {
            Grant::Bonus(changed, amount) if *changed == stat => {
                number.saturating_add(self.amount(amount, &rule.context))
            }
            Grant::Set(changed, amount) if *changed == stat => {
                number.saturating_add(self.amount(amount, &rule.context).saturating_sub(self.data(card).printed(stat)))
            }
            _ => number,
        }
    }

    /// The energy that it takes to play a card in hand.
    pub fn cost_of(&self, card: Object) -> i16 {
        let mut cost = self.data(card).cost;
        if self.game.catalogue.uses.play_changes {
            cost = cost.saturating_add(self.lasting(card, Stat::Cost));
            let is_wanted = |grant: &Grant| matches!(grant, Grant::Bonus(Stat::Cost, _) | Grant::Set(Stat::Cost, _));
            self.each_grant_on_arrival(&[card], is_wanted, &mut |rule, grant| {
                cost = self.changed_by(cost, card, Stat::Cost, &rule, grant)
            });
        }
        cost.max(0)
    }

    pub fn needs(&self, alien: Object, spot: Spot) -> Needs {
        let data = self.data(alien);
        let is_adaptable = self.game.catalogue.definitions[usize::from(data.face)].is_adaptable;
        let mut needs = Needs { resources: data.consumption, is_adaptable, fits_any_type: false };
        if self.game.catalogue.uses.fit_changes {
            needs.resources = needs.resources.saturating_add(self.lasting(alien, Stat::Consumption));
            let is_wanted = |grant: &Grant| {
                matches!(grant, Grant::Bonus(Stat::Consumption, _) | Grant::Set(Stat::Consumption, _) | Grant::Power(_))
            };
            let places = [alien, Object::on_table(spot, alien.slot)];
            // One that is in play leaves behind what its present place gives it.
            let places = if alien.at == Location::Table { &places[1..] } else { &places[..] };
            self.each_grant_on_arrival(places, is_wanted, &mut |rule, grant| {
                // Its own text is found twice: where it stands, and as that of a card that is not there yet.
                if alien.at == Location::Table
                    && rule.mark.is_none()
                    && rule.giver == alien
                    && rule.context.this == alien
                    && self.is_own_aura(&rule)
                {
                    return;
                }
                needs.resources = self.changed_by(needs.resources, alien, Stat::Consumption, &rule, grant);
                needs.is_adaptable |= *grant == Grant::Power(Power::Adaptable);
                needs.fits_any_type |= *grant == Grant::Power(Power::FitsAnyType);
            });
        }
        needs
    }

    fn is_own_aura(&self, rule: &InForce) -> bool {
        let is_printed = self.data(rule.giver).rules.contains(&rule.address);
        is_printed && matches!(&self.program().rule(rule.address).body, Body::Aura(aura) if aura.is_about_this())
    }

    /// Whether the stack is of a type that the alien can live on.
    pub fn suits(&self, alien: Object, spot: Spot) -> bool {
        self.meets_type(alien, spot, &self.needs(alien, spot))
    }

    #[inline]
    fn meets_type(&self, alien: Object, spot: Spot, needs: &Needs) -> bool {
        let (side, type_id) = (&self.state.sides[alien.side()], self.data(alien).type_id);
        let mut biomes = side.layers(Piece::Biome, spot.place()).take(if needs.is_adaptable { MAX_DECK } else { 1 });
        let is_home = |slot| {
            let biome = Object::on_table(spot, slot);
            self.has_type(biome, type_id) || self.has_type(alien, self.data(biome).type_id)
        };
        needs.fits_any_type || type_id == NO_TYPE || biomes.any(is_home)
    }

    /// Those of these places of its own side that an alien fits.
    fn fitting(&self, alien: Object, places: u16) -> u16 {
        let fits = |&place: &u8| {
            let spot = Spot::new(alien.side(), place);
            let needs = self.needs(alien, spot);
            needs.resources <= self.state.sides[alien.side()].now.resources[place]
                && self.meets_type(alien, spot, &needs)
        };
        places.ones().filter(fits).fold(0, |mask, place| mask | bit::<u16>(place))
    }

    /// The places whose alien may evolve now.
    pub fn ripe_aliens(&self, side: usize) -> u16 {
        let marks = &self.state.sides[side].marks;
        let young = marks.fresh & !self.places_with(side, Piece::Alien, Power::EarlyEvolution);
        !(young | marks.evolved | self.places_with(side, Piece::Alien, Power::CantEvolve))
    }

    /// The places whose alien is the form that this card evolves from.
    pub fn earlier_forms(&self, side: usize, evolution: &CardData) -> u16 {
        let (own, base) = (&self.state.sides[side], self.game.catalogue.earlier_forms[usize::from(evolution.face)]);
        let is_base = |&place: &u8| Some(own.data_at(self.decks[side], Piece::Alien, place).face) == base;
        own.aliens.ones().filter(is_base).fold(0, |mask, place| mask | bit::<u16>(place))
    }

    fn is_evolution(&self, data: &CardData) -> bool {
        self.game.catalogue.definitions[usize::from(data.face)].evolves_from.is_some()
    }

    /// The empty stacks that an alien may be played on or migrate to, if it fits.
    pub fn vacancies(&self, side: usize) -> u16 {
        let own = &self.state.sides[side];
        own.stacks & !own.aliens & !self.places_with(side, Piece::Biome, Power::CantBeSettled)
    }

    /// Where text may put a card that it is about to make.
    pub(super) fn sites_for_new(&self, side: usize, face: u16, site: &Site, context: &Context) -> u16 {
        self.sites_of_kind(side, self.game.catalogue.cards[usize::from(face)].kind, site, context)
    }

    fn sites_of_kind(&self, side: usize, kind: CardKind, site: &Site, context: &Context) -> u16 {
        let (own, stacks) = (&self.state.sides[side], self.stacks_in(side, site, context));
        match kind {
            CardKind::Alien => stacks & !own.aliens,
            CardKind::Event => 0,
            CardKind::Biome => {
                let named =
                    site.stacks.stack.map(|one| (self.spots_of(one, context) >> (PLACES * side)) as u16 & !own.stacks);
                let may_start = site.ground != Ground::OnStack && site.stacks.tests.is_empty();
                let new = named.unwrap_or(self.game.new_stacks(own) & zone_mask(site.stacks.zone));
                let covered = stacks & !self.places_with(side, Piece::Biome, Power::CantBeCovered);
                (if site.ground == Ground::NewStack { 0 } else { covered }) | if may_start { new } else { 0 }
            }
        }
    }

    fn stacks_in(&self, side: usize, site: &Site, context: &Context) -> u16 {
        let mut spots = 0;
        self.each_member(&site.stacks, context, |top| spots |= top.spot.mask());
        (spots >> (PLACES * side)) as u16
    }

    /// Where text may put a card. An evolution that is not in play goes on its earlier form.
    pub(super) fn sites_for(&self, card: Object, site: &Site, context: &Context) -> u16 {
        let (side, data, is_in_play) = (card.side(), self.data(card), card.at == Location::Table);
        let places = match data.kind {
            _ if !card.is_card() || !self.is_present(card) => 0,
            CardKind::Alien if self.is_evolution(data) && !is_in_play => {
                self.earlier_forms(side, data) & self.stacks_in(side, site, context)
            }
            CardKind::Alien if site.must_fit => self.stacks_in(side, site, context) & self.vacancies(side),
            kind => self.sites_of_kind(side, kind, site, context),
        };
        let places = if is_in_play { places & !bit::<u16>(card.spot.place()) } else { places };
        if site.must_fit && data.kind == CardKind::Alien { self.fitting(card, places) } else { places }
    }

    /// The script that runs as the card is played.
    fn arrival_script(&self, data: &CardData) -> impl Iterator<Item = &'a Routine> + use<'a> {
        let program = self.program();
        data.rules.clone().filter_map(move |address| match &program.rule(address).body {
            Body::Script(routine) if routine.rank == Channel::Played as u8 => Some(routine),
            _ => None,
        })
    }

    pub fn bar_to_playing(&self, card: Object) -> Option<Bar> {
        let (data, context, cost) = (self.data(card), Context::of(card), i32::from(self.cost_of(card)));
        let played =
            self.state.extras.as_ref().map_or(0, |extras| extras.deeds[card.side()][Deed::Played(data.kind).index()]);
        let is_allowed = |address| !matches!(&self.program().rule(address).body, Body::Requires(condition) if !self.holds(condition, &context));
        let can_be_met = |routine: &Routine| {
            let is_modal =
                data.kind == CardKind::Event && matches!(routine.opening.first(), Some(Effect::Modes { .. }));
            !(routine.has_cost || is_modal) || self.is_possible(&routine.opening, &context, cost)
        };
        if let Some(most) = self.game.rules.plays_per_turn[data.kind as usize].filter(|&most| played >= most.into()) {
            Some(Bar::TurnLimit(most))
        } else if cost > 0 && self.state.sides[card.side()].energy <= cost {
            Some(Bar::Cost(cost))
        } else if !data.rules.clone().all(is_allowed) {
            Some(Bar::Condition)
        } else if !self.arrival_script(data).all(can_be_met) {
            Some(Bar::Price)
        } else {
            (self.game.catalogue.uses.play_changes && self.is_granted(card, Power::CantBePlayed))
                .then_some(Bar::Forbidden)
        }
    }

    fn list_plays(&self, card: Object, number: u8, out: &mut Vec<Action>) {
        let (side, data) = (card.side(), self.data(card));
        let mut add = |family: Family, places: u16| out.extend(places.ones().map(|place| family.action(number, place)));
        match data.kind {
            CardKind::Biome => {
                add(
                    Family::Biome,
                    self.game.biome_sites(self.state) & !self.places_with(side, Piece::Biome, Power::CantBeCovered),
                );
            }
            CardKind::Alien if self.is_evolution(data) => {
                add(Family::Evolve, self.fitting(card, self.earlier_forms(side, data) & self.ripe_aliens(side)));
            }
            CardKind::Alien => add(Family::Alien, self.fitting(card, self.vacancies(side))),
            CardKind::Event if data.aim.is_aimed => {
                out.extend(self.tested_aims(card).ones().map(|target| Action::AimEvent { card: number, target }));
            }
            CardKind::Event => out.push(Action::PlayEvent { card: number }),
        }
    }

    /// The choice that is made as this event is played.
    pub fn aim_of(&self, event: Object) -> Option<&'a Choice> {
        let op = self.arrival_script(self.data(event)).next()?.aimed_op?;
        if let Code::Do(Effect::Choose(choice)) = &self.program().op(op).code { Some(choice) } else { None }
    }

    /// The numbers of the targets that an event in hand may be aimed at.
    #[inline(never)]
    fn tested_aims(&self, event: Object) -> u128 {
        let (Some(choice), mut targets) = (self.aim_of(event), Objects::new()) else { return 0 };

        self.candidates(choice, &Context::of(event), &mut targets);
        targets.iter().fold(0, |numbers, &target| numbers | bit::<u128>(self.target_number(target, choice.group.kind)))
    }

    fn acts_of(&self, alien: Object) -> Acts {
        self.state.extras.as_ref().map(|extras| extras.acts[usize::from(alien.spot.0)]).unwrap_or_default()
    }

    /// Whether an alien is settled and has not used its action.
    fn has_action_left(&self, alien: Object, attacks: u8) -> bool {
        let (acts, marks) = (self.acts_of(alien), &self.state.sides[alien.side()].marks);
        let has_gone = acts.spent_otherwise || (acts.spent_migrating && !self.has_power(alien, Power::FreeMigration));
        let is_settled = marks.fresh & bit::<u16>(alien.spot.place()) == 0 || self.has_power(alien, Power::Haste);
        let allowed = i32::from(if has_gone { 0 } else { attacks }) + self.extra_for(alien);
        is_settled && i32::from(acts.attacks) < allowed
    }

    pub fn may_attack(&self, alien: Object) -> bool {
        let own = &self.state.sides[alien.side()];
        if self.state.extras.is_none() {
            return own.attackers() & bit::<u16>(alien.spot.place()) != 0;
        }
        (own.marks.stunned | own.cannot_attack) & bit::<u16>(alien.spot.place()) == 0
            && self.has_action_left(alien, 1 + u8::from(self.has_power(alien, Power::TwoAttacks)))
    }

    fn may_migrate(&self, alien: Object) -> bool {
        let (acts, is_fresh) =
            (self.acts_of(alien), self.state.sides[alien.side()].marks.fresh & bit::<u16>(alien.spot.place()) != 0);
        !acts.spent_migrating
            && (self.has_power(alien, Power::FreeMigration) || (acts.attacks == 0 && !acts.spent_otherwise))
            && (self.game.rules.migrates_on_arrival || !is_fresh)
            && !self.has_power(alien, Power::CantMigrate)
    }

    /// Numbered as in the quick list.
    fn attack_targets(&self, alien: Object) -> u64 {
        let (enemy, powers) = (1 - alien.side(), self.powers_of(alien));
        let (has, theirs) =
            (|power: Power| powers & power.bit() != 0, |piece, power| u64::from(self.places_with(enemy, piece, power)));
        let (reach, is_in_back) = (self.game.targets(&self.state.sides[enemy]), alien.spot.place() >= 8);
        let may_fly = has(Power::ReachBack) || has(Power::Flying);
        let is_grounded = is_in_back && self.game.rules.back_zone_reach == BackZoneReach::None;
        let reached = reach.by_zone[usize::from(is_in_back)]
            | if may_fly { reach.back } else { 0 }
            | u64::from(has(Power::ReachEnergy) && !is_grounded) << ENERGY_TARGET;
        let hidden = |piece| theirs(piece, Power::CantBeAttacked) | theirs(piece, Power::Stealth);
        let is_safe = self.game.catalogue.uses.has_powers(Power::CantBeAttacked.bit())
            && self.is_granted(Object::player(enemy), Power::CantBeAttacked);
        let barred = (if has(Power::CantAttackAliens) { 0xffff } else { hidden(Piece::Alien) })
            | (if has(Power::CantAttackBiomes) { 0xffff } else { hidden(Piece::Biome) }) << PLACES
            | u64::from(has(Power::CantAttackEnergy) || is_safe) << ENERGY_TARGET;
        let guards =
            reached & !barred & (theirs(Piece::Alien, Power::Guard) | theirs(Piece::Biome, Power::Guard) << PLACES);
        if guards != 0 && !has(Power::IgnoresGuard) { guards } else { reached & !barred }
    }

    /// The activated abilities of the active player's pieces, whether or not they can be used.
    pub fn each_activated(&self, mut visit: impl FnMut(InForce, &'a Routine)) {
        self.each_rule(|rule| {
            if let Body::Script(routine @ Routine { activation: Some(_), .. }) = &self.program().rule(rule.address).body
                && rule.context.you() == self.state.active()
                && self.active_piece(rule.context.this).is_some()
            {
                visit(rule, routine);
            }
        });
    }

    fn list_activations(&self, out: &mut Vec<Action>) {
        let (first, mut counts) = (out.len(), [0_u8; 2 * PLACES]);
        self.each_activated(|rule, routine| {
            let this = rule.context.this;
            let is_alien = self.active_piece(this) == Some(Piece::Alien);
            let place = this.spot.place() + if is_alien { 0 } else { PLACES as u8 };
            let count = &mut counts[usize::from(place)];
            let (ability, has_action) = (*count, || is_alien && self.acts_of(this).attacks == 0 && self.may_act(this));
            *count = count.saturating_add(1);
            if ability < u8::MAX
                && (routine.activation == Some(false) || has_action())
                && self.is_within_limit(routine.limit, rule.address, this)
                && self.holds_if_any(&routine.condition, &rule.context)
                && self.is_possible(&routine.opening, &rule.context, 0)
            {
                out.push(Action::Activate { place, ability });
            }
        });
        out[first..].sort_unstable();
    }

    /// Whether an alien may use an ability in place of its attack.
    fn may_act(&self, alien: Object) -> bool {
        !self.acts_of(alien).spent_otherwise && self.has_action_left(alien, 1)
    }

    #[inline(never)]
    pub(super) fn list_with_extras(&self, out: &mut Vec<Action>) {
        let (side, mut numbers) = (self.state.active(), [[0_u128; 2]; 3]);
        for card in self.state.piles[side].hand.ones().map(|slot| self.hand_card(side, slot)) {
            let (number, kind) = (self.card_number(card), self.data(card).kind);
            let order = [CardKind::Biome, CardKind::Alien, CardKind::Event].iter().position(|&other| other == kind);
            numbers[order.unwrap_or(0)][usize::from(number / 128)] |= bit::<u128>(number % 128);
        }
        out.push(Action::EndTurn);
        for [by_id, by_slot] in numbers {
            for number in by_id.ones().chain(by_slot.ones().map(|slot| slot + 128)) {
                let card = self.hand_card(side, self.slot_in_hand(side, number));
                if self.bar_to_playing(card).is_none() {
                    self.list_plays(card, number, out);
                }
            }
        }
        for from in self.state.sides[side].aliens.ones() {
            let alien = self.state.piece(Piece::Alien, Spot::new(side, from));
            let places = if self.may_migrate(alien) { self.fitting(alien, self.vacancies(side)) } else { 0 };
            out.extend(places.ones().map(|place| Action::Migrate { from, place }));
            let targets = if self.may_attack(alien) { self.attack_targets(alien) } else { 0 };
            out.extend(targets.ones().map(|target| Family::Attack.action(from, target)));
        }
        if self.game.catalogue.uses.activations {
            self.list_activations(out);
        }
    }
}
