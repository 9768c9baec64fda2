//! Every different card of a matchup, the ones that text can make included, with its text compiled.

use std::sync::Arc;

use super::ability::{Ability, Change, Duration, Effect, Grant, Happening, Made, Start};
use super::basic::{Channel, is_basic, is_volatile, reaches_far};
use super::card_data::{CardData, HostBonus, Presence};
use super::definition::Definition;
use super::house_rules::HouseRules;
use super::keyword::Power;
use super::options::Rules;
use super::places::Aim;
use super::profile::Profile;
use super::program::{Aura, Body, Code, Program, Rule};
use super::things::{CardKind, Stat};
use super::walk::Node;

/// A card's **face** is its place in here.
#[derive(Clone, Debug)]
pub(crate) struct Catalogue {
    pub definitions: Vec<Arc<Definition>>,
    /// With nothing yet that depends on a deck.
    pub cards: Vec<CardData>,
    pub profiles: Vec<Profile>,
    /// The face of each card's earlier form, if the matchup has that.
    pub earlier_forms: Vec<Option<u16>>,
    /// For each operation that makes a named card or a token, that card's face.
    pub made_by_op: Vec<u16>,
    pub program: Program,
    pub house_rules: HouseRules,
    pub uses: Uses,
}

/// What the matchup's text and options need of the engine. Each lets it skip some work.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Uses {
    /// Anything that is not [basic](super::basic).
    pub extras: bool,
    pub bonuses: bool,
    pub far_auras: bool,
    pub volatile_auras: bool,
    pub resource_auras: bool,
    /// Grants that change what an alien fits, or what a card costs or whether it may be played.
    pub fit_changes: bool,
    pub play_changes: bool,
    pub damage_changes: bool,
    pub extra_grants: bool,
    pub activations: bool,
    /// The bits of the powers that anything grants.
    powers: u64,
    /// The bits of the happenings that any trigger waits for.
    pub happenings: u32,
}

/// The cards, then all that they can make.
pub(crate) fn with_made_cards(cards: impl IntoIterator<Item = Arc<Definition>>) -> Vec<Arc<Definition>> {
    let mut all: Vec<Arc<Definition>> = Vec::new();
    let add = |all: &mut Vec<Arc<Definition>>, card: Arc<Definition>| {
        let is_new = !all.iter().any(|known| Arc::ptr_eq(known, &card) || known.is_same_card(&card));
        all.extend(is_new.then_some(card));
    };
    cards.into_iter().for_each(|card| add(&mut all, card));
    let mut next = 0;
    while let Some(card) = all.get(next).cloned() {
        card.mentioned.iter().for_each(|mentioned| add(&mut all, mentioned.clone()));
        for node in Node::all_of(&card.abilities) {
            if let Node::Effect(Effect::Make { what: Made::Token(token), .. }) = node {
                add(&mut all, Arc::new(Definition::of_token(token)));
            }
        }
        next += 1;
    }
    all
}

impl Definition {
    /// Whatever either knows of other cards.
    pub(crate) fn is_same_card(&self, other: &Self) -> bool {
        let bare = |card: &Self| Self { mentioned: Vec::new(), ..card.clone() };
        self.key == other.key && bare(self) == bare(other)
    }
}

impl Catalogue {
    pub fn new(rules: &Rules, cards: impl IntoIterator<Item = Arc<Definition>>) -> Self {
        let definitions = with_made_cards(cards);
        let (mut program, mut uses) = (Program::default(), Uses::of(rules, &definitions));
        let cards = (0..).zip(&definitions).map(|(face, card)| compile(card, face, &mut program, uses)).collect();
        // A host bonus needs no pass of its own.
        let gives_resources =
            |rule: &Rule| matches!(&rule.body, Body::Aura(Aura { grant: Grant::Bonus(Stat::Resources, _), .. }));
        uses.resource_auras &= uses.extras || program.rules.iter().any(gives_resources);
        let house_rules = HouseRules::compile(rules, &mut program);
        let find = |is_it: &dyn Fn(&Definition) -> bool| definitions.iter().position(|card| is_it(card));
        let earlier_form = |card: &Arc<Definition>| find(&|base| Some(&base.key) == card.evolves_from.as_ref());
        let made_by = |code: &Code| match code {
            Code::Do(Effect::Make { what: Made::Card(name, _), .. }) => find(&|card| card.name == *name),
            Code::Do(Effect::Make { what: Made::Token(token), .. }) => {
                find(&|card| *card == Definition::of_token(token))
            }
            _ => None,
        };
        Self {
            earlier_forms: definitions.iter().map(|card| earlier_form(card).map(|face| face as u16)).collect(),
            made_by_op: program.ops.iter().map(|op| made_by(&op.code).unwrap_or(0) as u16).collect(),
            profiles: definitions.iter().map(|card| Profile::of(card)).collect(),
            definitions,
            cards,
            program,
            house_rules,
            uses,
        }
    }

    pub fn face_of(&self, card: &Definition) -> usize {
        let is_it = |known: &Arc<Definition>| std::ptr::eq(&**known, card) || known.is_same_card(card);
        self.definitions.iter().position(is_it).expect("it was among the cards")
    }
}

fn compile(card: &Definition, face: u16, program: &mut Program, uses: Uses) -> CardData {
    let mut host_bonus = HostBonus::NONE;
    let rules =
        program.add_card(&card.abilities, |aura, line| card.kind == CardKind::Biome && host_bonus.absorb(aura, line));
    let (mut data, mut has_script) = (CardData { face, host_bonus, rules: rules.clone(), ..CardData::EMPTY }, false);
    for rule in rules.map(|address| program.rule(address)) {
        match &rule.body {
            Body::Aura(_) => data.has_general_aura = true,
            Body::Script(routine) => {
                has_script = true;
                data.channels |= routine.triggers.iter().fold(0, |bits, trigger| bits | trigger.channels());
                data.has_standing_text |= routine.activation.is_some();
                if let Some(Code::Do(Effect::Choose(choice))) = routine.aimed_op.map(|op| &program.op(op).code)
                    && card.kind == CardKind::Event
                    && routine.rank == Channel::Played as u8
                {
                    data.aim = Aim::at(&choice.group);
                }
            }
            Body::AlsoType(_) => data.has_more_types = true,
            Body::Requires(_) => {}
        }
    }
    let data = CardData {
        kind: card.kind,
        type_id: card.type_id,
        resources: card.resources,
        consumption: card.consumption,
        health: card.health,
        attack: card.attack,
        cost: card.cost,
        weakness: card.weakness,
        resistance: card.resistance,
        has_standing_text: data.has_standing_text || data.has_aura() || data.channels & !Channel::Played.bit() != 0,
        waits_off_channel: data.has(Channel::Other),
        channels: data.channels | if uses.extras && has_script { Channel::Other.bit() } else { 0 },
        ..data
    };
    CardData { presence: Presence::of(&data), ..data }
}

impl Uses {
    fn of(rules: &Rules, cards: &[Arc<Definition>]) -> Self {
        let mut uses =
            Self { extras: rules.needs_extras() || cards.iter().any(|card| card.cost != 0), ..Self::default() };
        for ability in cards.iter().flat_map(|card| &card.abilities) {
            let is_lasting = matches!(ability, Ability::Lasting { .. });
            for node in Node::Ability(ability).walk() {
                uses.note(node, is_lasting);
            }
        }
        // Any mark or count may matter to any aura.
        let Self { extras, .. } = uses;
        Self {
            bonuses: uses.bonuses | extras,
            far_auras: uses.far_auras | extras,
            volatile_auras: uses.volatile_auras | extras,
            ..uses
        }
    }

    fn note(&mut self, node: Node, is_lasting: bool) {
        self.extras |= !is_basic(node);
        self.bonuses |= is_lasting;
        self.far_auras |= is_lasting && reaches_far(node);
        self.volatile_auras |= is_lasting && is_volatile(node);
        if let Node::Grant(Grant::Power(power)) = node {
            self.powers |= power.bit();
        }
        match node {
            Node::Effect(Effect::Affect(_, Change::Grant(Grant::Bonus(..), Duration::ThisTurn))) => self.bonuses = true,
            Node::Grant(Grant::Bonus(stat, _) | Grant::Set(stat, _)) => {
                self.resource_auras |= *stat == Stat::Resources;
                self.fit_changes |= *stat == Stat::Consumption;
                self.play_changes |= *stat == Stat::Cost;
            }
            Node::Grant(Grant::Power(Power::Adaptable | Power::FitsAnyType)) => self.fit_changes = true,
            Node::Grant(Grant::Power(Power::CantBePlayed)) => self.play_changes = true,
            Node::Grant(Grant::Harm(_)) => self.damage_changes = true,
            Node::Grant(Grant::Extra(_)) => self.extra_grants = true,
            Node::Ability(Ability::Script(script)) => {
                let triggers = if let Start::On(triggers) = &script.start { &triggers[..] } else { &[] };
                self.activations |= triggers.is_empty();
                triggers.iter().for_each(|trigger| self.happenings |= trigger.happening.bit());
            }
            _ => {}
        }
    }

    #[inline]
    pub fn has_powers(&self, any: u64) -> bool {
        self.powers & any != 0
    }

    #[inline]
    pub fn waits_for(&self, happening: Happening) -> bool {
        self.happenings & happening.bit() != 0
    }
}
