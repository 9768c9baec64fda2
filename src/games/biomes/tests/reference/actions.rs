//! What the active player may do, and the doing of it.

use super::cards::GRAVE;
use super::changes::KEPT;
use super::queries::{printed, zone_of};
use super::world::{ALWAYS, InForce, Job, Mark, Note, Rule, Task, World};
use crate::games::biomes::cards::*;
use crate::games::biomes::state::{Action, Context, Location, Object, Spot, What};

/// An event's first target, unless that is optional or hangs on what comes before it.
fn aim(effects: &[Effect]) -> Option<&Choice> {
    effects.iter().find_map(|effect| match effect {
        Effect::Choose(choice)
            if choice.by == Chooser::Target && !choice.is_optional && choice.count == Amount::ONE =>
        {
            let hangs = |node| {
                matches!(
                    node,
                    Node::Ref(Ref { role: Role::Picked(_), .. })
                        | Node::Amount(Amount::Rolled | Amount::Heads | Amount::Result)
                )
            };
            (!Node::Group(&choice.group).walk().any(hangs)).then_some(choice)
        }
        Effect::If(_, then, otherwise) if otherwise.is_empty() => aim(then),
        _ => None,
    })
}

fn opening(script: &Script) -> Vec<Effect> {
    script.cost.iter().chain(script.sentences.iter().take(1).flatten()).cloned().collect()
}

impl<'a> World<'a> {
    fn arrival_scripts(&self, card: Object) -> Vec<(&'a Script, u8)> {
        let is_own_arrival = |it: &Trigger| {
            it.happening == Happening::Enters && matches!(it.subject, Things::The(Ref { role: Role::This, .. }))
        };
        let scripts = self.printed_rules(card).into_iter().filter_map(|held| match held.rule {
            Rule::Script(script @ Script { start: Start::On(triggers), .. }) if triggers.iter().any(is_own_arrival) => {
                Some((script, held.line))
            }
            _ => None,
        });
        scripts.collect()
    }

    fn aim_of(&self, event: Object) -> Option<&'a Choice> {
        self.arrival_scripts(event).first()?.0.sentences.iter().find_map(|sentence| aim(sentence))
    }

    fn promised(&self, places: &[Object]) -> Vec<(InForce<'a>, &'a Grant)> {
        let waiting = self
            .marked_rules()
            .into_iter()
            .filter(|(_, is_once)| *is_once && places[0].at == Location::Pile(Pile::Hand));
        waiting.filter_map(|(held, _)| self.applying(held, places)).collect()
    }

    /// A number of a card that is about to be played or to move, with all the grants to it.
    fn on_arrival(&self, places: &[Object], card: Object, stat: Stat) -> (i16, Vec<&'a Grant>) {
        let (grants, own) =
            ([self.grants_to(places), self.promised(places)].concat(), printed(self.card(card).unwrap(), stat));
        let changes = grants.iter().map(|(held, grant)| match grant {
            Grant::Bonus(changed, amount) if *changed == stat => self.amount(amount, &held.context),
            Grant::Set(changed, amount) if *changed == stat => self.amount(amount, &held.context).saturating_sub(own),
            _ => 0,
        });
        (
            changes.fold(own.saturating_add(self.lasting(card, stat)), i16::saturating_add),
            grants.iter().map(|(_, grant)| *grant).collect(),
        )
    }

    fn cost(&self, card: Object) -> i32 {
        self.on_arrival(&[card], card, Stat::Cost).0.max(0).into()
    }

    pub fn fits(&self, alien: Object, spot: Spot) -> bool {
        let (definition, places) = (self.card(alien).unwrap(), [alien, Object::on_table(spot, alien.slot)]);
        let (needs, grants) =
            self.on_arrival(&places[usize::from(alien.at == Location::Table)..], alien, Stat::Consumption);
        let has = |power| grants.contains(&&Grant::Power(power));
        let mut biomes = self.biomes(spot).into_iter().take(if definition.is_adaptable || has(Power::Adaptable) {
            usize::MAX
        } else {
            1
        });
        let is_home = |biome: Object| {
            self.has_type(biome, definition.type_id) || self.has_type(alien, self.card(biome).unwrap().type_id)
        };
        needs <= self.resources(spot)
            && (has(Power::FitsAnyType) || definition.type_id == NO_TYPE || biomes.any(is_home))
    }

    fn homes(&self, alien: Object) -> Vec<u8> {
        let is_home = |&place: &u8| {
            let spot = Spot::new(alien.side(), place);
            self.piece(Piece::Biome, spot).is_some_and(|top| !self.has(top, Power::CantBeSettled))
                && self.stack(spot).forms.is_empty()
                && self.fits(alien, spot)
        };
        (0..16).filter(is_home).collect()
    }

    fn is_playable(&self, card: Object) -> bool {
        let (definition, context, player, cost) =
            (self.card(card).unwrap(), Context::of(card), &self.players[card.side()], self.cost(card));
        let can_be_met = |(script, _): (&Script, u8)| {
            let is_modal =
                definition.kind == CardKind::Event && matches!(opening(script).first(), Some(Effect::Modes { .. }));
            (!is_modal && script.cost.is_empty()) || self.is_possible(&opening(script), &context, cost)
        };
        self.rules().plays_per_turn[definition.kind as usize]
            .is_none_or(|most| player.deeds[Deed::Played(definition.kind).index()] < most.into())
            && (cost == 0 || player.energy > cost)
            && definition
                .abilities
                .iter()
                .all(|ability| !matches!(ability, Ability::Requires(condition) if !self.holds(condition, &context)))
            && self.arrival_scripts(card).into_iter().all(can_be_met)
            && !self.is_granted(card, Power::CantBePlayed)
    }

    fn plays(&self, in_hand: Object) -> Vec<Action> {
        let (definition, card, side) = (self.card(in_hand).unwrap(), self.card_number(in_hand), in_hand.side());
        let spots = (0..16).map(|place| (place, Spot::new(side, place)));
        match definition.kind {
            CardKind::Biome => {
                let is_open = |&(_, spot): &(u8, Spot)| {
                    self.piece(Piece::Biome, spot)
                        .map_or(self.new_stacks(side).contains(&spot), |top| !self.has(top, Power::CantBeCovered))
                };
                spots.filter(is_open).map(|(place, _)| Action::PlayBiome { card, place }).collect()
            }
            CardKind::Alien if definition.evolves_from.is_none() => {
                self.homes(in_hand).into_iter().map(|place| Action::PlayAlien { card, place }).collect()
            }
            CardKind::Alien => {
                let is_ripe = |&(_, spot): &(u8, Spot)| {
                    let (Some(base), state) = (self.piece(Piece::Alien, spot), &self.stack(spot).alien) else {
                        return false;
                    };
                    Some(&self.card(base).unwrap().key) == definition.evolves_from.as_ref()
                        && (!state.is_fresh || self.has(base, Power::EarlyEvolution))
                        && !(state.has_evolved || self.has(base, Power::CantEvolve))
                        && self.fits(in_hand, spot)
                };
                spots.filter(is_ripe).map(|(place, _)| Action::Evolve { card, place }).collect()
            }
            CardKind::Event => match self.aim_of(in_hand) {
                None => vec![Action::PlayEvent { card }],
                Some(choice) => {
                    let targets = self.candidates(choice, &Context::of(in_hand)).into_iter();
                    targets
                        .map(|target| Action::AimEvent { card, target: self.target_number(target, choice.group.kind) })
                        .collect()
                }
            },
        }
    }

    fn has_action_left(&self, alien: Object, attacks: i32) -> bool {
        let state = &self.stack(alien.spot).alien;
        let has_gone =
            state.acts.spent_otherwise || (state.acts.spent_migrating && !self.has(alien, Power::FreeMigration));
        (!state.is_fresh || self.has(alien, Power::Haste))
            && i32::from(state.acts.attacks) < self.extra_for(alien) + if has_gone { 0 } else { attacks }
    }

    fn attacks(&self, alien: Object) -> Vec<Action> {
        let (enemy, from, has) = (1 - alien.side(), alien.spot.place(), |power| self.has(alien, power));
        if self.stack(alien.spot).alien.is_stunned
            || has(Power::CantAttack)
            || !self.has_action_left(alien, 1 + i32::from(has(Power::TwoAttacks)))
        {
            return Vec::new();
        }
        let theirs = |piece| self.pieces(piece).into_iter().filter(|card| card.side() == enemy).collect::<Vec<_>>();
        let reach =
            if zone_of(alien.spot) == Some(Zone::Back) { self.rules().back_zone_reach } else { BackZoneReach::Same };
        let is_front_clear = theirs(Piece::Alien).iter().all(|card| zone_of(card.spot) == Some(Zone::Back));
        let is_in_reach = |card: &Object| match zone_of(card.spot) {
            Some(Zone::Back) => {
                has(Power::ReachBack)
                    || has(Power::Flying)
                    || reach == BackZoneReach::Any
                    || (reach == BackZoneReach::Same && is_front_clear)
            }
            _ => reach != BackZoneReach::None,
        };
        let is_open = |card: &Object| {
            is_in_reach(card) && !self.has(*card, Power::CantBeAttacked) && !self.has(*card, Power::Stealth)
        };
        let aliens = theirs(Piece::Alien).into_iter().filter(|_| !has(Power::CantAttackAliens));
        let is_shielded =
            |biome: &Object| self.rules().aliens_shield_biomes && !self.stack(biome.spot).forms.is_empty();
        let biomes =
            theirs(Piece::Biome).into_iter().filter(|biome| !has(Power::CantAttackBiomes) && !is_shielded(biome));
        let mut targets: Vec<Object> = aliens.chain(biomes).filter(is_open).collect();
        let player = Object::player(enemy);
        if targets.iter().any(|&card| self.has(card, Power::Guard)) && !has(Power::IgnoresGuard) {
            targets.retain(|&card| self.has(card, Power::Guard));
        } else if (theirs(Piece::Alien).is_empty() || has(Power::ReachEnergy)) && reach != BackZoneReach::None {
            targets.extend(
                Some(player)
                    .filter(|_| !has(Power::CantAttackEnergy) && !self.is_granted(player, Power::CantBeAttacked)),
            );
        }
        let action = |target: Object| match self.active_piece(target) {
            Some(Piece::Alien) => Action::AttackAlien { from, place: target.spot.place() },
            Some(Piece::Biome) => Action::AttackStack { from, place: target.spot.place() },
            None => Action::AttackEnergy { from },
        };
        targets.into_iter().map(action).collect()
    }

    /// Each with the action that would use it, and whether it can be used.
    fn activations(&self) -> Vec<(Action, InForce<'a>, bool)> {
        let mut all: Vec<(Action, InForce, bool)> = Vec::new();
        for held in self.in_force() {
            let (Rule::Script(script @ Script { start: Start::Activated { uses_action }, .. }), this) =
                (held.rule, held.context.this)
            else {
                continue;
            };
            let Some(piece) = self.active_piece(this).filter(|_| this.side() == self.active()) else { continue };
            let ability = all.iter().filter(|(_, earlier, _)| earlier.context.this == this).count() as u8;
            let acts = self.stack(this.spot).alien.acts;
            let has_action =
                piece == Piece::Alien && acts.attacks == 0 && !acts.spent_otherwise && self.has_action_left(this, 1);
            let is_usable = (!uses_action || has_action)
                && !self.is_used(script.limit, held.rule, this)
                && self.holds_if_any(&script.condition, &held.context)
                && self.is_possible(&opening(script), &held.context, 0);
            all.push((Action::Activate { place: this.spot.place() + 16 * piece as u8, ability }, held, is_usable));
        }
        all.sort_by_key(|(action, ..)| *action);
        all
    }

    fn in_hand(&self, number: u8) -> Object {
        let hand = self.players[self.active()].piles[Pile::Hand as usize]
            .iter()
            .map(|&slot| Object::in_pile(self.active(), slot, Pile::Hand));
        self.first_copy(hand.filter(|&card| self.card_number(card) == number))
    }

    pub fn legal_actions(&self) -> Vec<Action> {
        let side = self.active();
        let hand =
            self.players[side].piles[Pile::Hand as usize].iter().map(|&slot| Object::in_pile(side, slot, Pile::Hand));
        let order = |card| [1, 0, 2][self.card(card).unwrap().kind as usize];
        let numbers: std::collections::BTreeSet<(u8, u8)> =
            hand.map(|card| (order(card), self.card_number(card))).collect();
        let playable =
            numbers.into_iter().map(|(_, number)| self.in_hand(number)).filter(|&card| self.is_playable(card));
        let mut legal: Vec<Action> =
            [Action::EndTurn].into_iter().chain(playable.flat_map(|card| self.plays(card))).collect();
        for alien in self.pieces(Piece::Alien).into_iter().filter(|alien| alien.side() == side) {
            let state = &self.stack(alien.spot).alien;
            let is_free =
                self.has(alien, Power::FreeMigration) || (state.acts.attacks == 0 && !state.acts.spent_otherwise);
            if is_free
                && !state.acts.spent_migrating
                && (self.rules().migrates_on_arrival || !state.is_fresh)
                && !self.has(alien, Power::CantMigrate)
            {
                legal.extend(
                    self.homes(alien).into_iter().map(|place| Action::Migrate { from: alien.spot.place(), place }),
                );
            }
            legal.extend(self.attacks(alien));
        }
        legal.extend(self.activations().into_iter().filter(|(.., is_usable)| *is_usable).map(|(action, ..)| action));
        legal
    }

    fn pay_for(&mut self, number: u8, spot: Option<Spot>) -> Object {
        let card = self.in_hand(number);
        let (cost, places): (_, Vec<Object>) =
            (self.cost(card), [card].into_iter().chain(spot.map(|spot| Object::on_table(spot, card.slot))).collect());
        while let Some((held, grant)) = self.promised(&places).first().copied() {
            let note = match grant {
                Grant::Bonus(stat, amount) => Note::Bonus(*stat, self.amount(amount, &held.context)),
                Grant::Set(stat, amount) => Note::Base(*stat, self.amount(amount, &held.context)),
                _ => Note::Rule {
                    rule: Rule::Grant { things: &KEPT, condition: &None, grant },
                    line: held.line,
                    this: held.context.this,
                    is_once: false,
                    absorbed: 0,
                },
            };
            self.marks[held.mark.unwrap()].turns = [1, 0];
            self.marks.push(Mark { on: card, turns: ALWAYS, note });
        }
        self.players[card.side()].deeds[Deed::Played(self.card(card).unwrap().kind).index()] += 1;
        if cost > 0 {
            self.change_energy(card.side(), -cost);
        }
        self.take_out(card);
        card
    }

    fn play_event(&mut self, number: u8, target: Option<u8>) {
        let in_hand = self.in_hand(number);
        if let Some((choice, target)) = self.aim_of(in_hand).zip(target) {
            let aim = self
                .candidates(choice, &Context::of(in_hand))
                .into_iter()
                .find(|&it| self.target_number(it, choice.group.kind) == target);
            (self.progress.aim, self.progress.picks) = (Some(choice.id), vec![(choice.id, aim.unwrap())]);
        }
        let event = Object { at: Location::Resolving, ..self.pay_for(number, None) };
        self.tell(event, What::Cast);
        self.event = Some(event.slot);
        let script = self.arrival_scripts(event).first().copied();
        if let Some((script, line)) = script {
            self.waiting.insert(
                0,
                Task {
                    job: Job::Script { script, line, is_printed: true },
                    context: Context::of(event),
                    giver: event,
                    order: [0; 2],
                    depth: 0,
                },
            );
        }
        self.follow(in_hand, event);
        self.happen_so(Happening::Enters, event, Object::NONE, 0, Some(Manner::Played));
        if script.is_none() {
            self.event = None;
            self.stow(event, GRAVE, 0);
        }
        self.finish_step(script.iter().len());
    }

    /// Any action of a turn but ending it.
    pub fn act(&mut self, action: Action) {
        let side = self.active();
        let piece = |piece, side, place| self.piece(piece, Spot::new(side, place)).unwrap();
        match action {
            Action::PlayBiome { card, place } | Action::PlayAlien { card, place } | Action::Evolve { card, place } => {
                let spot = Spot::new(side, place);
                let card = self.pay_for(card, Some(spot).filter(|_| !matches!(action, Action::PlayBiome { .. })));
                self.enter(Object::on_table(spot, card.slot), Manner::Played);
                self.finish_step(0);
            }
            Action::PlayEvent { card } => self.play_event(card, None),
            Action::AimEvent { card, target } => self.play_event(card, Some(target)),
            Action::AttackAlien { from, place } => {
                self.attack(piece(Piece::Alien, side, from), piece(Piece::Alien, 1 - side, place))
            }
            Action::AttackStack { from, place } => {
                self.attack(piece(Piece::Alien, side, from), piece(Piece::Biome, 1 - side, place))
            }
            Action::AttackEnergy { from } => self.attack(piece(Piece::Alien, side, from), Object::player(1 - side)),
            Action::Migrate { from, place } => {
                let alien = piece(Piece::Alien, side, from);
                self.stack_mut(alien.spot).alien.acts.spent_migrating = true;
                self.migrate(alien, Spot::new(side, place));
                self.finish_step(0);
            }
            _ => {
                let (_, held, _) = self.activations().into_iter().find(|(known, ..)| *known == action).unwrap();
                let (Rule::Script(script), this) = (held.rule, held.context.this) else { return };
                self.tell(this, What::Activated);
                self.use_up(script.limit, held.rule, this, 1);
                self.stack_mut(this.spot).alien.acts.spent_otherwise |=
                    script.start == Start::Activated { uses_action: true };
                let job = Job::Script { script, line: held.line, is_printed: held.is_printed };
                self.waiting.push(Task { job, context: held.context, giver: held.giver, order: [0; 2], depth: 0 });
            }
        }
    }
}
