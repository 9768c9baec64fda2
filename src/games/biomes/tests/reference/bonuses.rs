//! The rules in force, and the numbers and keywords that they give.

use super::queries::printed;
use super::world::{InForce, Note, Rule, World};
use crate::games::biomes::cards::*;
use crate::games::biomes::state::{Context, Object, Spot};

pub fn rules_of(ability: &Ability) -> impl Iterator<Item = Rule<'_>> {
    let (lasting, script) = match ability {
        Ability::Lasting { things, grants, condition } => {
            (Some(grants.iter().map(move |grant| Rule::Grant { things, condition, grant })), None)
        }
        Ability::Script(script) => (None, Some(Rule::Script(script))),
        _ => (None, None),
    };
    lasting.into_iter().flatten().chain(script)
}

fn keyword_of(grant: &Grant) -> Option<Keyword> {
    match grant {
        Grant::Power(power) => Some(Keyword::Power(*power)),
        Grant::Abilities(Some((name, _)), _) => Some(Keyword::Named(name.clone())),
        _ => None,
    }
}

fn is_outright(rule: Rule) -> bool {
    matches!(rule, Rule::Grant { things: Things::The(Ref { role: Role::This | Role::Kept, .. }), condition: None, .. })
}

impl<'a> World<'a> {
    pub fn printed_rules(&self, card: Object) -> Vec<InForce<'a>> {
        let mut all = Vec::new();
        self.each_printed_rule(card, |held| all.push(held));
        all
    }

    fn each_printed_rule(&self, card: Object, mut take: impl FnMut(InForce<'a>)) {
        let mut line = 0;
        for ability in self.card(card).map_or(&[][..], |card| &card.abilities) {
            let in_force =
                |rule| InForce { rule, context: Context::of(card), giver: card, line, is_printed: true, mark: None };
            rules_of(ability).map(in_force).for_each(&mut take);
            line += ability.lines() as u8;
        }
    }

    /// Each with whether it is used only once.
    pub fn marked_rules(&self) -> Vec<(InForce<'a>, bool)> {
        let counting =
            self.marks.iter().enumerate().filter(|(_, mark)| (mark.turns[0]..=mark.turns[1]).contains(&self.turn));
        let rules = counting.filter_map(|(index, mark)| {
            let Note::Rule { rule, line, this, is_once, .. } = mark.note else { return None };
            let context = Context { kept: mark.on, ..Context::of(this) };
            Some((InForce { rule, context, giver: this, line, is_printed: false, mark: Some(index) }, is_once))
        });
        rules.collect()
    }

    /// The active pieces that a grant applies to.
    fn bearers(&self, held: &InForce) -> Vec<Object> {
        let Rule::Grant { things, condition, .. } = held.rule else { return Vec::new() };
        let applies = |&card: &Object| {
            self.active_piece(card).is_some() && self.holds_if_any(condition, &held.context.about(card))
        };
        self.things(things, &held.context).into_iter().filter(applies).collect()
    }

    fn with_granted(&self, held: InForce<'a>, all: &mut Vec<InForce<'a>>) {
        all.push(held);
        let Rule::Grant { grant: grant @ Grant::Abilities(_, abilities), .. } = held.rule else { return };
        for bearer in self.bearers(&held) {
            if !keyword_of(grant).is_some_and(|keyword| self.lost.contains(&(bearer, keyword))) {
                for rule in abilities.iter().flat_map(rules_of) {
                    self.with_granted(
                        InForce { rule, context: Context::of(bearer), is_printed: false, mark: None, ..held },
                        all,
                    );
                }
            }
        }
    }

    pub fn in_force(&self) -> Vec<InForce<'a>> {
        let mut all = Vec::with_capacity(64);
        for (side, piece) in [0, 1].into_iter().flat_map(|side| [(side, Piece::Alien), (side, Piece::Biome)]) {
            let cards = (0..16).filter_map(|place| self.piece(piece, Spot::new(side, place)));
            for card in cards.filter(|&card| !self.has(card, Power::Silenced)) {
                self.each_printed_rule(card, |held| self.with_granted(held, &mut all));
            }
        }
        let marked = self
            .marked_rules()
            .into_iter()
            .filter(|(held, is_once)| !(*is_once && matches!(held.rule, Rule::Grant { .. })));
        marked.for_each(|(held, _)| self.with_granted(held, &mut all));
        all
    }

    /// The grant of a rule, if that applies to a card in one of these places. It is judged as it is in the last.
    pub fn applying(&self, held: InForce<'a>, places: &[Object]) -> Option<(InForce<'a>, &'a Grant)> {
        let (Rule::Grant { things, condition, grant }, context) = (held.rule, held.context.about(*places.last()?))
        else {
            return None;
        };
        let applies =
            places.iter().any(|&card| self.covers(things, card, &context)) && self.holds_if_any(condition, &context);
        applies.then_some((InForce { context, ..held }, grant))
    }

    /// A card that is not in play, or not in play there, has what its own text says of it.
    pub fn grants_to(&self, places: &[Object]) -> Vec<(InForce<'a>, &'a Grant)> {
        let card = places[places.len() - 1];
        let is_own = |held: &InForce| {
            held.is_printed
                && held.giver.is(card)
                && matches!(held.rule, Rule::Grant { things: Things::The(Ref { role: Role::This, .. }), .. })
        };
        let mut rules = self.in_force();
        if self.active_piece(card).is_none() {
            rules.retain(|held| !is_own(held));
            rules.extend(self.printed_rules(card).into_iter().filter(is_own));
        }
        rules.into_iter().filter_map(|held| self.applying(held, places)).collect()
    }

    pub fn is_granted(&self, object: Object, power: Power) -> bool {
        self.grants_to(&[object]).iter().any(|(_, grant)| **grant == Grant::Power(power))
    }

    pub fn extra_for(&self, object: Object) -> i32 {
        self.grants_to(&[object])
            .iter()
            .map(|(_, grant)| if let Grant::Extra(more) = grant { i32::from(*more) } else { 0 })
            .sum()
    }

    pub fn has_keyword(&self, card: Object, keyword: &Keyword) -> bool {
        if self.active_piece(card).is_some() {
            return self.powers.iter().any(|(holder, held)| *holder == card && held == keyword);
        }
        let gives = |held: &InForce| {
            is_outright(held.rule)
                && matches!(held.rule, Rule::Grant { grant, .. } if keyword_of(grant).as_ref() == Some(keyword))
        };
        self.printed_rules(card).iter().any(gives)
    }

    pub fn has(&self, card: Object, power: Power) -> bool {
        self.has_keyword(card, &Keyword::Power(power))
    }

    /// Gives the keywords of the wanted rules, all at once.
    fn give_keywords(&mut self, is_wanted: impl Fn(Rule, &Keyword) -> bool, takes_too: bool) {
        let (mut given, mut taken) = (Vec::new(), Vec::new());
        for held in self.in_force() {
            let Rule::Grant { grant, .. } = held.rule else { continue };
            if let Some(keyword) = keyword_of(grant).filter(|keyword| is_wanted(held.rule, keyword)) {
                given.extend(self.bearers(&held).into_iter().map(|bearer| (bearer, keyword.clone())));
            } else if let (Grant::Lose(keyword), true) =
                (grant, takes_too && !(held.mark.is_some() && is_outright(held.rule)))
            {
                taken.extend(self.bearers(&held).into_iter().map(|bearer| (bearer, keyword.clone())));
            }
        }
        self.lost.extend(taken);
        self.powers.extend(given);
        self.powers.retain(|power| !self.lost.contains(power));
    }

    /// What marks have taken away, unless a later one gave it back.
    fn take_keywords(&mut self) {
        (self.powers, self.lost) = Default::default();
        for mark in self.marks.clone().into_iter().filter(|mark| (mark.turns[0]..=mark.turns[1]).contains(&self.turn)) {
            match mark.note {
                Note::Spent(power) => self.lost.push((mark.on, Keyword::Power(power))),
                Note::Rule { rule: rule @ Rule::Grant { grant, .. }, .. } if is_outright(rule) => match grant {
                    Grant::Lose(keyword) => self.lost.push((mark.on, keyword.clone())),
                    _ => self.lost.retain(|(card, lost)| *card != mark.on || Some(lost) != keyword_of(grant).as_ref()),
                },
                _ => {}
            }
        }
    }

    /// Adds the auras' bonuses to these numbers, all at once.
    fn add_auras(&mut self, stats: &[Stat]) {
        let mut bonuses = Vec::new();
        for held in self.in_force() {
            let Rule::Grant { grant: grant @ (Grant::Bonus(stat, amount) | Grant::Set(stat, amount)), .. } = held.rule
            else {
                continue;
            };
            for bearer in if stats.contains(stat) { self.bearers(&held) } else { Vec::new() } {
                let replaced = self
                    .card(bearer)
                    .filter(|_| matches!(grant, Grant::Set(..)))
                    .map_or(0, |card| printed(card, *stat));
                if (self.active_piece(bearer) == Some(Piece::Biome)) == (*stat == Stat::Resources) {
                    bonuses.push((
                        bearer.spot,
                        *stat,
                        self.amount(amount, &held.context.about(bearer)).saturating_sub(replaced),
                    ));
                }
            }
        }
        for (spot, stat, amount) in bonuses {
            let stack = self.stack_mut(spot);
            let number =
                [&mut stack.bonus, &mut stack.alien.attack, &mut stack.alien.health, &mut stack.alien.consumption]
                    .into_iter()
                    .nth(stat as usize);
            number.into_iter().for_each(|number| *number = number.saturating_add(amount));
        }
    }

    fn count_material(&mut self) {
        for side in 0..2 {
            self.players[side].material = (0..16).map(|place| i32::from(self.resources(Spot::new(side, place)))).sum();
        }
    }

    /// Printed numbers, boosts and marks come first; then resources, keywords and the aliens' numbers, in that order.
    pub fn work_out(&mut self) {
        for spot in (0..32).map(Spot) {
            let changes: Vec<i16> =
                self.biomes(spot).into_iter().map(|biome| self.lasting(biome, Stat::Resources)).collect();
            let alien = self.piece(Piece::Alien, spot);
            let base = |stat, boost: i16| {
                alien.map_or(0, |alien| {
                    printed(self.card(alien).unwrap(), stat)
                        .saturating_add(boost)
                        .saturating_add(self.lasting(alien, stat))
                })
            };
            let boosts = &self.stack(spot).alien;
            let numbers = (
                base(Stat::Attack, boosts.attack_boost),
                base(Stat::Health, boosts.health_boost),
                base(Stat::Consumption, 0),
            );
            let stack = self.stack_mut(spot);
            (stack.alien.attack, stack.alien.health, stack.alien.consumption) = numbers;
            stack.buried_bonus = changes.iter().skip(1).sum();
            stack.bonus = changes.iter().fold(stack.resource_boost, |sum, change| sum.saturating_add(*change));
        }
        self.take_keywords();
        let silence = Keyword::Power(Power::Silenced);
        self.give_keywords(|_, keyword| *keyword == silence, false);
        self.give_keywords(|rule, keyword| *keyword != silence && is_outright(rule), false);
        self.count_material();
        self.add_auras(&[Stat::Resources]);
        for spot in (0..32).map(Spot) {
            self.stack_mut(spot).bonus -= self.resources(spot).min(0);
        }
        self.count_material();
        self.give_keywords(|_, keyword| *keyword != silence, true);
        self.add_auras(&[Stat::Attack, Stat::Health, Stat::Consumption]);
        for alien in self.players.iter_mut().flat_map(|player| &mut player.stacks).map(|stack| &mut stack.alien) {
            (alien.attack, alien.consumption) = (alien.attack.max(0), alien.consumption.max(0));
        }
    }

    /// Works the bonuses out until nothing more dies or breaks of it.
    pub fn settle(&mut self) {
        loop {
            self.work_out();
            let (dead, broken) = (self.mortally_hurt(), self.broken(&self.pieces(Piece::Biome)));
            if !dead.is_empty() {
                self.destroy(&[], &dead);
            } else if !broken.is_empty() {
                self.break_stacks(&broken, &[]);
            } else {
                return;
            }
        }
    }
}
