//! Puts sentences together as abilities: each either starts one or goes on with the script that is open.

use super::amendments::amended;
use super::clauses::sequence;
use super::conditions::condition;
use super::costs::{INSTEAD_OF_ATTACKING, LIMITS, cost, is_a_price};
use super::groups::put_in_order;
use super::hints::advice;
use super::lasting::{lasting, requirement};
use super::memory::{Memory, Slot, Text};
use super::reordering::with_trigger_first;
use super::triggers::{occasion, remember, retimed};
use super::vocabulary::in_our_words;
use crate::games::biomes::cards::{
    Ability, Change, Effect, Grant, Happening, Kind, Limit, Manner, Node, Power, Script,
};
use crate::games::biomes::cards::{Measure, Start, Stat, Status, Test, Things, Trigger};
use crate::language::{Failure, Parser, TextError, Token, between_stops, up_to_a_break};

/// On one card.
pub const MAX_SENTENCES: usize = 16;

/// Quotations and keywords within one another.
pub(super) const MAX_DEPTH: u8 = 3;

/// The abilities so far.
#[derive(Clone)]
pub(super) struct Draft<'a> {
    done: Vec<Ability>,
    open: Option<Script>,
    pub memory: Memory<'a>,
    /// Whether the open script's trigger comes from a label, which fixes when it runs.
    is_labelled: bool,
    /// A title has come since the open script's last sentence.
    is_interrupted: bool,
    /// The whole cell is claw or scales text.
    is_one_part: bool,
    /// The ability speaks of "this attack", so it needs no trigger to say when it runs.
    speaks_of_attacking: bool,
    has_failed: bool,
}

/// Where the sentences of a part of the card run, unless they say otherwise.
fn implied(memory: &Memory) -> Option<Trigger> {
    let this = Things::The(memory.this());
    match memory.slot {
        Slot::Event => Some(Trigger { manner: Some(Manner::Played), ..Trigger::new(Happening::Enters, this) }),
        Slot::Claw => Some(Trigger::new(Happening::Attacks, this)),
        Slot::Scales => Some(Trigger::new(Happening::Attacked, this)),
        Slot::Wing | Slot::Biome => None,
    }
}

/// Whether the sentence that `longer` adds asks about harm, counters or grants that `earlier` has just given.
fn tests_what_it_has_changed(earlier: &Script, longer: &Script) -> bool {
    let is_changed_by = |test: &Test, change: &Change| match change {
        Change::Damage(..) | Change::Heal(_) => {
            matches!(test, Test::Measure(Measure::Damage | Measure::Stat(Stat::Health), ..))
        }
        Change::AddCounters(..) | Change::RemoveCounters(..) => matches!(test, Test::Measure(Measure::Counters(_), ..)),
        Change::Grant(Grant::Power(_), _) => matches!(test, Test::Has(_) | Test::Status(Status::Stunned)),
        _ => false,
    };
    let has_changed = |test: &Test| {
        let mut nodes = earlier.sentences.iter().flat_map(|sentence| Node::all_in(sentence));
        nodes.any(|node| matches!(node, Node::Effect(Effect::Affect(_, change)) if is_changed_by(test, change)))
    };
    let added = longer.sentences.get(earlier.sentences.len()).map_or(&[][..], |sentence| sentence);
    Node::all_in(added).any(|node| matches!(node, Node::Test(test) if has_changed(test)))
}

fn fault_of(script: &Script) -> Option<&'static str> {
    let mut effects = script.sentences.iter().flat_map(|sentence| Node::all_in(sentence));
    let replaces_death = matches!(&script.start, Start::On(triggers) if triggers.iter().any(|trigger| trigger.happening == Happening::WouldDie));
    effects.find_map(|node| match node {
        Node::Effect(Effect::Modes { modes, .. }) if modes.len() < 2 => Some("\"choose\" needs two choices or more; part them with \"; or\""),
        Node::Effect(Effect::If(..) | Effect::May(..)) if replaces_death => Some("what takes the place of a death cannot hang on luck or a choice; for a condition, write \"If this would die while …,\""),
        _ => None,
    })
}

impl<'a> Draft<'a> {
    pub fn new(memory: Memory<'a>) -> Self {
        let is_one_part = matches!(memory.slot, Slot::Claw | Slot::Scales);
        let (done, open) = (Vec::new(), None);
        Self {
            done,
            open,
            memory,
            is_labelled: false,
            is_interrupted: false,
            is_one_part,
            speaks_of_attacking: false,
            has_failed: false,
        }
    }

    pub fn expect_an_attack(&mut self, speaks_of_attacking: bool) {
        (self.speaks_of_attacking, self.has_failed) = (speaks_of_attacking, false);
    }

    /// A title or a label has come.
    pub fn head(&mut self, slot: Slot) {
        if slot != self.memory.slot {
            self.close();
            self.memory.slot = slot;
        }
        self.is_interrupted = matches!(slot, Slot::Wing | Slot::Biome);
    }

    fn close(&mut self) {
        if let Some(mut script) = self.open.take() {
            // "Once per turn, you may …" offers the whole ability.
            if let (Start::Activated { .. }, Some([Effect::May(_, offer, otherwise)])) =
                (&script.start, script.sentences.first().map(|first| &first[..]))
                && otherwise.is_empty()
            {
                script.sentences[0] = offer.clone();
            }
            script.sentences.retain(|sentence| !sentence.is_empty());
            let is_empty = script.sentences.is_empty() && script.cost.is_empty();
            self.done.extend((!is_empty).then(|| Ability::Script(retimed(script, !self.is_labelled))));
        }
        self.memory = self.memory.fresh();
    }

    pub fn lines(&self) -> usize {
        self.done.iter().map(Ability::lines).sum::<usize>()
            + self.open.as_ref().map_or(0, |script| script.sentences.len())
    }

    pub fn finish(mut self) -> Result<Vec<Ability>, &'static str> {
        self.close();
        let fault = Node::all_of(&self.done)
            .find_map(|node| if let Node::Ability(Ability::Script(script)) = node { fault_of(script) } else { None });
        fault.map_or(Ok(self.done), Err)
    }

    /// The draft with a whole ability added. An event's script stays open, since all its sentences are one.
    fn with(&self, ability: Ability) -> Self {
        let mut next = self.clone();
        if self.memory.slot != Slot::Event {
            next.close();
        }
        next.done.push(ability);
        next
    }

    fn with_script(&self, script: Script, memory: &Memory<'a>, is_labelled: bool) -> Self {
        let mut next = self.clone();
        next.close();
        Self { open: Some(script), memory: memory.clone(), is_labelled, is_interrupted: false, ..next }
    }

    fn standing(&self, p: &mut Text<'_, 'a>) -> Option<Self> {
        // After a script that has named another card, "it" is that card.
        let last = self.memory.mentions.last().filter(|_| self.open.is_some() && !self.is_interrupted);
        (!p.sees("it|its|they") || last.is_none_or(|last| last.things == Things::The(self.memory.this())))
            .then_some(())?;
        p.memory = self.memory.fresh();
        let is_in_combat = matches!(p.memory.slot, Slot::Claw | Slot::Scales);
        let (start, mut ability) = (p.at, lasting(p)?);
        if let Ability::Lasting { grants, things, .. } = &mut ability {
            let is_about_playing = |grant: &Grant| {
                matches!(
                    grant,
                    Grant::Bonus(Stat::Cost, _)
                        | Grant::Set(Stat::Cost, _)
                        | Grant::Harm(_)
                        | Grant::Power(Power::Lifelink | Power::Deathtouch)
                )
            };
            let is_misplaced = match p.memory.slot {
                Slot::Event => *things != Things::The(p.memory.this()) || !grants.iter().all(is_about_playing),
                _ => self.is_labelled_here() && grants.iter().any(|grant| matches!(grant, Grant::Bonus(..))),
            };
            if is_misplaced {
                return p.advise(
                    start,
                    "only a wing or a biome lasts; here, say for how long",
                    "write \"gets +1 attack this turn\", or \"permanently\"",
                );
            }
            for grant in grants.iter_mut().filter(|_| is_in_combat) {
                if let Grant::Harm(modifier) = grant {
                    modifier.manner = modifier.manner.or(Some(Manner::Attack));
                }
            }
        }
        Some(self.with(ability))
    }

    /// Whether this is the first sentence under a claw or scales label.
    fn is_labelled_here(&self) -> bool {
        matches!(self.memory.slot, Slot::Claw | Slot::Scales) && (self.open.is_none() || self.is_one_part)
    }

    fn triggered(&self, p: &mut Text<'_, 'a>) -> Option<Self> {
        p.memory = self.memory.fresh();
        let start = p.at;
        let limit = p.before(|p| p.one_of(&LIMITS), ",|:");
        let found = occasion(p)?;
        let is_for_later = found.is_next && self.open.is_some();
        let own = implied(&p.memory);
        let is_off_table = found.triggers.iter().all(|it| {
            matches!(it.happening, Happening::Drawn | Happening::Discarded) && matches!(it.subject, Things::The(_))
        });
        let is_implied = own.as_ref().is_some_and(|own| matches!(&found.triggers[..], [only] if only.happening == own.happening && only.subject == own.subject));
        if is_for_later || (p.memory.slot == Slot::Event && !is_off_table && !is_implied) {
            return None;
        } else if self.is_one_part
            && own.is_some()
            && !is_implied
            && !is_off_table
            && !found.triggers.iter().all(|it| {
                matches!(it.happening, Happening::Damaged | Happening::Dies | Happening::Declares) && it.other.is_some()
                    || it.happening == Happening::Damaged
            })
        {
            return p.object(start, "only a wing or a biome can wait for a trigger");
        }
        p.took(",|:|-|--");
        let mut script = Script {
            limit: limit.unwrap_or(found.limit),
            condition: found.condition,
            ..Script::new(Start::On(found.triggers))
        };
        // Sentences that wait for the same thing are one script.
        if let Some(open) = self.open.as_ref().filter(|open| {
            (&open.start, open.limit, &open.condition) == (&script.start, Limit::None, &script.condition)
                && script.limit == Limit::None
        }) {
            (script, p.memory.picks) = (open.clone(), self.memory.picks.clone());
            script.sentences.push(body(p)?);
            return Some(Self { open: Some(script), memory: p.memory.clone(), is_interrupted: false, ..self.clone() });
        }
        p.took("instead ,?");
        script.sentences.push(sequence(p)?);
        if matches!(p.memory.occasion, Some((Happening::WouldDie, ..))) {
            p.took("instead");
        }
        script.limit = p.after(",?", |p| p.one_of(&LIMITS)).unwrap_or(script.limit);
        p.end()?;
        Some(self.with_script(script, &p.memory, false))
    }

    fn activated(&self, p: &mut Text<'_, 'a>) -> Option<Self> {
        p.memory = self.memory.fresh();
        (p.memory.slot != Slot::Event).then_some(())?;
        let (start, mut script, mut uses_action) = (p.at, Script::new(Start::Activated { uses_action: false }), false);
        loop {
            if let Some(limit) = p.one_of(&LIMITS) {
                script.limit = limit;
            } else if p.took(INSTEAD_OF_ATTACKING) {
                uses_action = true;
            } else if let Some(found) = p.after("while|if", |p| condition(p).filter(|_| p.sees(",|:") && p.at > start + 1 && (p.word_at(start) != "if" || self.open.is_none()))) {
                script.condition = Some(found);
            } else if !p.took("during|on your turn / at any time during_your_turn? / activate|activated ability? / as a free action / free action") {
                break;
            }
            p.took(",|:|-");
        }
        let is_announced =
            p.at > start && (script.condition.is_none() || p.has_said(start, "once|instead|action|turn"));
        let price = p.attempt(|p| cost(p).filter(|_| p.took(":")));
        (is_announced || price.is_some() || (self.open.is_none() && p.sees("you may|can"))).then_some(())?;
        if uses_action && p.memory.slot == Slot::Biome {
            return p.advise(
                start,
                "only an alien has an action to use",
                "write: The alien here has \"Instead of attacking, …\"",
            );
        }
        p.took("this alien|biome? may|can have? / it may|can");
        let effects = sequence(p)?;
        (is_announced || price.is_some() || matches!(effects[..], [Effect::May(..)])).then_some(())?;
        let is_free = !is_announced
            && price.is_none()
            && !Node::all_in(&effects).any(|node| matches!(node, Node::Effect(effect) if is_a_price(effect)));
        uses_action |= p.after(",?", |p| p.need(INSTEAD_OF_ATTACKING)).is_some();
        script.limit = p.after(",?", |p| p.one_of(&LIMITS)).unwrap_or(script.limit);
        p.end()?;
        if is_free && !uses_action && script.limit == Limit::None {
            return p.advise(
                start,
                "this does not say when, or how often",
                "begin it with \"Once per turn,\" or with a trigger",
            );
        }
        script.start = Start::Activated { uses_action };
        script.sentences.push([price.unwrap_or_default(), effects].concat());
        Some(self.with_script(script, &p.memory, false))
    }

    fn additional_cost(&self, p: &mut Text<'_, 'a>) -> Option<Self> {
        p.memory = self.memory.fresh();
        p.need("as an additional|extra cost to_play|to_cast? this? alien|biome|event|card? ,|: / to play this alien|biome|event|card? ,|: you_must? / additional cost :")?;
        let (this, mut price) = (p.memory.this(), cost(p)?);
        p.end()?;
        for effect in &mut price {
            if let Effect::Choose(choice) | Effect::Take(choice, _) = effect
                && [this.kind, Kind::Card].contains(&choice.group.kind)
            {
                choice.group.tests.push(Test::Is(this).not());
                put_in_order(&mut choice.group);
            }
        }
        let trigger = Trigger { manner: Some(Manner::Played), ..Trigger::new(Happening::Enters, Things::The(this)) };
        (self.open.is_none() || self.memory.slot != Slot::Event).then_some(())?;
        Some(self.with_script(Script { cost: price, ..Script::new(Start::On(vec![trigger])) }, &p.memory, true))
    }

    /// A sentence of the open script, or the first of the one that its place implies.
    fn continued(&self, p: &mut Text<'_, 'a>, stop: &str) -> Option<Self> {
        let goes_on = !self.is_interrupted || p.sees("then|otherwise|or|if");
        let Some(open) = self.open.as_ref().filter(|_| goes_on) else {
            let is_about_an_attack = p.memory.slot == Slot::Wing && self.speaks_of_attacking;
            let trigger = implied(&p.memory)
                .or(is_about_an_attack.then(|| Trigger::new(Happening::Attacks, Things::The(p.memory.this()))))?;
            p.memory = self.memory.fresh();
            remember(p, std::slice::from_ref(&trigger));
            p.memory.mentions.clear();
            let script = Script { sentences: vec![body(p)?], ..Script::new(Start::On(vec![trigger])) };
            return Some(self.with_script(script, &p.memory, !is_about_an_attack));
        };
        let script = amended(p, open, stop).or_else(|| {
            let mut script = open.clone();
            (!p.memory.has_open_modes || !matches!(script.sentences.last()?.last(), Some(Effect::Modes { .. })))
                .then_some(())?;
            script.sentences.push(body(p)?);
            Some(script)
        })?;
        if p.has_said(0, "was|were|already") && tests_what_it_has_changed(open, &script) {
            let help = "test it first, as in \"If target alien is damaged, draw a card. Deal 1 damage to it.\"";
            return p.advise(0, "this asks how it was before the last effect, which is no longer known", help);
        }
        Some(Self { open: Some(script), memory: p.memory.clone(), is_interrupted: false, ..self.clone() })
    }

    fn sentence(&self, p: &mut Text<'_, 'a>, stop: &str) -> Option<Self> {
        if p.attempt(|p| p.need("no effect|ability|abilities|text / vanilla / none").and_then(|()| p.end())).is_some() {
            return Some(self.clone());
        }
        let first_noun = p
            .rest()
            .iter()
            .position(|token| matches!(token.word.as_str(), "this" | "alien" | "aliens" | "biome" | "biomes"));
        let leans = |token: &Token| {
            matches!(
                token.word.as_str(),
                "it" | "its" | "that" | "they" | "them" | "those" | "then" | "heads" | "tails"
            )
        };
        let leans_back = p.rest()[..first_noun.unwrap_or(p.rest().len())].iter().any(leans)
            || p.rest().iter().any(|token| matches!(token.word.as_str(), "gains" | "loses" | "permanently"));
        let is_in_script = self.open.is_some() && !self.is_interrupted;
        let continues_first = implied(&p.memory).is_some() && (self.is_labelled_here() || p.memory.slot == Slot::Event)
            || (is_in_script && (leans_back || p.memory.has_open_modes) && !p.sees("when|at"));
        let continued = |p: &mut Text<'_, 'a>| self.continued(p, stop);
        p.attempt(|p| {
            p.memory = self.memory.fresh();
            requirement(p).filter(|_| p.end().is_some()).map(|ability| self.with(ability))
        })
        .or_else(|| p.attempt(|p| self.additional_cost(p)))
        .or_else(|| p.attempt(|p| continued(p).filter(|_| continues_first)))
        .or_else(|| {
            p.attempt(|p| {
                self.standing(p).filter(|_| p.word_at(0) != "when" || p.has_said(0, "energy|would|reduce|prevent"))
            })
        })
        .or_else(|| p.attempt(|p| self.triggered(p).filter(|_| !(is_in_script && p.word_at(0) == "if"))))
        .or_else(|| p.attempt(|p| self.activated(p)))
        .or_else(|| p.attempt(continued))
        .or_else(|| p.attempt(|p| self.standing(p)))
        .or_else(|| {
            p.attempt(|p| body(p).filter(|_| self.open.is_none() || self.is_interrupted))?;
            p.at = p.tokens.len();
            p.advise(
                0,
                "say when this happens",
                "begin it with \"When this is played,\", \"At the end of your turn,\" or \"Claw:\"",
            )
        })
    }

    fn read_in_order(&self, words: &[Token], stop: &str) -> Result<Self, Failure> {
        let mut memory = self.memory.clone();
        (memory.subject, memory.is_infinitive, memory.duration) = (None, false, None);
        let mut parser = Parser::new(words, memory);
        self.sentence(&mut parser, stop).ok_or_else(|| parser.failure())
    }

    /// A sentence that does not make sense as it stands may with its trigger first.
    pub fn read(&self, words: &[Token], stop: &str) -> Result<Self, Failure> {
        self.read_in_order(words, stop).or_else(|failure| {
            let orders = with_trigger_first(words, &self.memory, self.open.is_some() && !self.is_interrupted);
            orders.iter().find_map(|order| self.read_in_order(order, stop).ok()).ok_or(failure)
        })
    }

    /// Reads each sentence of an ability, and adds an error for each that is not understood.
    pub fn read_sentences(&mut self, tokens: &[Token], errors: &mut Vec<TextError>) {
        let tokens = in_our_words(tokens, self.memory.lexicon.types);
        for (mut stop, mut words) in between_stops(&tokens) {
            // One past the limit is enough for the caller to refuse the card.
            while !words.is_empty() && self.lines().max(errors.len()) <= MAX_SENTENCES {
                let (length, step) = up_to_a_break(words, |words| self.read(words, stop));
                match step {
                    Ok(next) => *self = next,
                    // What follows a sentence that was not understood may only lack what that would have named.
                    Err(_)
                        if self.has_failed
                            && matches!(words[0].word.as_str(), "if" | "then" | "it" | "otherwise" | "or" | "put") => {}
                    Err(failure) => {
                        let reread = |mended: &[Token]| self.read(mended, stop).ok()?.finish().ok();
                        errors.push(advice(failure, &words[..length], &self.memory, &reread));
                        self.has_failed = true;
                    }
                }
                (words, stop) = (&words[length..], ".");
            }
        }
    }
}

fn body(p: &mut Text) -> Option<Vec<Effect>> {
    sequence(p).filter(|_| p.end().is_some())
}
