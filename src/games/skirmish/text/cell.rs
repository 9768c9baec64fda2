//! The grammar of a whole cell: each sentence starts an ability, or goes on with the script that is open.

use super::explain::lines_of;
use super::hints::{BASE_EXAMPLES, FIGURE_EXAMPLES, MISSING};
use super::lasting::{circumstance, lasting, otherwise};
use super::memory::{Memory, Text, in_our_words, is_personal, persons_in};
use super::nouns::noun;
use super::restatements::restates_a_rule;
use super::scripts::{continued, script};
use super::set_up::about_the_set_up;
use super::triggers::{HEADINGS, deed};
use super::way_to_win::{LEAD_IN, way_to_win};
use crate::games::skirmish::cards::{Ability, CardText, Grant, MAX_ABILITIES, Tracker, Trait, Who};
use crate::language::{
    self, Advice, Failure, Grammar, Meaning, Parser, TextError, Token, between_stops, span_of, up_to_a_break,
};

/// In one script.
const MAX_SENTENCES: usize = 8;
const MOST_JOINTS: usize = 4;

#[derive(Clone)]
struct Draft {
    abilities: Vec<Ability>,
    memory: Memory,
    /// Whether the last ability is a script that the next sentence may go on with.
    is_open: bool,
}

fn win(p: &mut Text, needs_lead_in: bool) -> Option<Ability> {
    let is_led_in = p.took(LEAD_IN);
    (is_led_in || !needs_lead_in).then_some(())?;
    p.attempt(|p| p.need("if|when").filter(|()| p.rest().iter().any(|token| token.word == "win")));
    let found = way_to_win(p)?;
    p.took(",? and|then? you win the_game? immediately? / to|and win the_game?");
    p.end()?;
    if p.memory.is_base { Some(Ability::Win(found)) } else { p.object(0, "only a base has a way to win") }
}

impl Draft {
    fn sentence(&self, p: &mut Text) -> Option<Self> {
        if p.attempt(|p| p.need("no effect|ability|abilities|power~|text / vanilla / none").and_then(|()| p.end()))
            .is_some()
        {
            return Some(self.clone());
        }
        let anew = |p: &mut Text, rule: &dyn Fn(&mut Text) -> Option<Ability>| {
            p.attempt(|p| {
                p.memory = self.memory.fresh();
                let ability = rule(p)?;
                Some([&self.abilities[..], &std::mem::take(&mut p.memory.implied), &[ability]].concat())
            })
        };
        let going_on = |p: &mut Text| {
            let (Ability::Script(open), earlier) = self.abilities.split_last().filter(|_| self.is_open)? else {
                return None;
            };
            let longer = p.attempt(|p| continued(p, open.clone())).filter(|it| it.sentences.len() <= MAX_SENTENCES)?;
            Some([earlier, &std::mem::take(&mut p.memory.implied), &[Ability::Script(longer)]].concat())
        };
        let leans_back = p.sees("it|they|that|then|otherwise|heads|tails / if it|you_do|heads|tails");
        let speaks_of_winning = p.memory.is_base && p.tokens.iter().any(|token| token.word == "win");
        if p.attempt(|p| restates_a_rule(p, self.abilities.last().filter(|_| self.is_open)?)).is_some() {
            return Some(self.clone());
        }
        let abilities = anew(p, &|p| win(p, !speaks_of_winning))
            .or_else(|| anew(p, &|p| otherwise(p, self.abilities.last().filter(|_| self.is_open)?)))
            .or_else(|| {
                anew(p, &|p| lasting(p).filter(|_| p.memory.has_range && p.has_said(0, "fight|combat|way|does|loses")))
            })
            .or_else(|| leans_back.then(|| going_on(p))?)
            .or_else(|| anew(p, &about_the_set_up))
            .or_else(|| anew(p, &lasting))
            .or_else(|| anew(p, &|p| script(p).map(Ability::Script)))
            .or_else(|| going_on(p))
            .or_else(|| anew(p, &|p| p.memory.is_base.then(|| win(p, false))?))?;
        if let ([.., last], Some(earlier)) = (&abilities[self.abilities.len()..], self.abilities.last())
            && self.is_open
            && self.may_go_on(p, earlier, last)
        {
            let help = "name the figures; in a script, also say for how long";
            return p.advise(0, "this could be a power of this figure, or go on from the sentence before", help);
        }
        Some(Self { abilities, memory: p.memory.clone(), is_open: true })
    }

    /// Whether a sentence that was read as a new ability began with a pronoun that may belong to the one before.
    fn may_go_on(&self, p: &Text, earlier: &Ability, new: &Ability) -> bool {
        let Ability::Lasting { figures, grants, condition } = new else { return false };
        let is_a_rider = |grant: &Grant| matches!(grant, Grant::Trait(Trait::CantAttack | Trait::CantMove));
        let is_about_others = match earlier {
            Ability::Lasting { figures, .. } => !matches!(figures.who, Who::This | Who::Squad),
            Ability::Script(_) => {
                let has_named_another = self.memory.it != Some(Who::This) && !self.memory.is_of_the_squad;
                (has_named_another && !self.memory.has_range) || (condition.is_none() && grants.iter().any(is_a_rider))
            }
            _ => false,
        };
        matches!(p.word_at(0), "it" | "they") && !is_personal(p, 0) && figures.who == Who::This && is_about_others
    }

    fn read(&self, words: &[Token]) -> Result<Self, Failure> {
        let mut parser = Parser::new(words, self.memory.clone());
        self.sentence(&mut parser).or_else(|| self.two_in_one(words)).ok_or_else(|| parser.failure())
    }

    /// Two pieces of lasting text in one sentence, where no condition could belong to both.
    fn two_in_one(&self, words: &[Token]) -> Option<Self> {
        let read = |words: &[Token]| {
            let mut parser = Parser::new(words, self.memory.fresh());
            lasting(&mut parser)
                .filter(|_| parser.memory.trackers == self.memory.trackers && parser.memory.implied.is_empty())
        };
        let has_condition = |ability: &Ability| matches!(ability, Ability::Lasting { condition: Some(_), .. });
        let joints = (1..words.len()).filter(|&index| matches!(words[index].word.as_str(), "," | "and" | "but"));
        let both = joints.take(MOST_JOINTS).find_map(|index| {
            let (first, second) = (&words[..index], &words[index + 1..]);
            let second = second
                .split_first()
                .filter(|(next, _)| matches!(next.word.as_str(), "and" | "but"))
                .map_or(second, |(_, rest)| rest);
            let both = [read(first)?, read(second)?];
            // A second verb without a subject belongs to the first part's.
            let has_subject =
                Parser::new(second, self.memory.fresh()).attempt(noun).is_some_and(|it| !it.group.who.is_one());
            let is_own =
                both.iter().all(|it| matches!(it, Ability::Lasting { figures, .. } if figures.who == Who::This));
            let conditions = both.each_ref().map(has_condition);
            ((conditions == [false; 2] && (is_own || has_subject)) || (is_own && conditions == [true; 2]))
                .then_some(both)
        })?;
        Some(Self { abilities: [&self.abilities[..], &both].concat(), memory: self.memory.fresh(), is_open: false })
    }

    fn text(self) -> CardText {
        CardText { abilities: self.abilities, trackers: self.memory.trackers }
    }

    fn advice(&self, failure: Failure, words: &[Token]) -> TextError {
        let is_base = self.memory.is_base;
        let reread = |mended: &[Token]| lines_of(&self.read(mended).ok()?.text(), is_base).pop();
        let examples = if is_base { &BASE_EXAMPLES[..] } else { &FIGURE_EXAMPLES };
        Advice { missing: &MISSING, types: &[], examples, reread: &reread, manual: "docs/skirmish-text.md" }
            .explain(failure, words)
    }
}

/// Counters belong to their card, so one that it never puts on is never there.
fn idle_counter(text: &CardText) -> Option<&str> {
    let scripts =
        || text.abilities.iter().filter_map(|it| if let Ability::Script(script) = it { Some(script) } else { None });
    let effects = || scripts().flat_map(|script| &script.sentences).flat_map(|sentence| &sentence.effects);
    (0..).zip(&text.trackers).find_map(|(index, tracker)| {
        let Tracker::Counters(name) = tracker else { return None };
        (!effects().any(|effect| effect.earns(index))).then_some(name.as_str())
    })
}

pub(super) struct CellGrammar {
    pub is_base: bool,
    /// The words of a figure card's name.
    pub squad_name: Vec<String>,
}

impl Grammar for CellGrammar {
    type Sentence = CardText;

    fn is_keyword(&self, words: &[Token]) -> bool {
        let words = in_our_words(words, &[]);
        let says_when: [fn(&mut Text) -> Option<()>; 4] = [
            |p| p.one_of(&HEADINGS).map(drop),
            |p| circumstance(p).map(drop),
            |p| noun(p).map(drop),
            |p| deed(p, p.memory.you().group(), false).map(drop),
        ];
        let is_a_way_to_win = self.is_base && matches!(&words[..], [only] if only.word == "win");
        let mut parser = Parser::new(&words, Memory::default().fresh());
        !is_a_way_to_win
            && says_when.into_iter().any(|rule| parser.attempt(|p| rule(p).and_then(|()| p.end())).is_some())
    }

    fn is_rule_keyword(&self, words: &[Token]) -> bool {
        matches!(words, [first, _] if matches!(first.word.as_str(), "range" | "ranged" | "reach"))
    }

    fn parse(&self, abilities: &[language::Ability]) -> Meaning<CardText> {
        let persons = persons_in(abilities.iter().flat_map(|ability| &ability.tokens));
        let memory = Memory { is_base: self.is_base, persons, ..Memory::default() }.fresh();
        let (mut draft, mut errors) = (Draft { abilities: Vec::new(), memory, is_open: false }, Vec::new());
        for ability in abilities {
            let tokens = in_our_words(&ability.tokens, &self.squad_name);
            draft.is_open = false;
            for (_, mut words) in between_stops(&tokens) {
                while !words.is_empty() && draft.abilities.len().max(errors.len()) <= MAX_ABILITIES {
                    let (length, step) = up_to_a_break(words, |words| draft.read(words));
                    match step {
                        Ok(next) => draft = next,
                        Err(failure) => errors.push(draft.advice(failure, &words[..length])),
                    }
                    words = &words[length..];
                }
            }
        }
        let (text, last) = (draft.text(), abilities.last().map_or(0..0, |ability| span_of(&ability.tokens)));
        if text.abilities.len() > MAX_ABILITIES {
            errors.push(TextError::new(last, format!("a card is limited to {MAX_ABILITIES} abilities")));
        } else if let Some(name) = idle_counter(&text).filter(|_| errors.is_empty()) {
            errors.push(TextError::new(
                last,
                format!("nothing on this card gives it {name} counters, so this can never take effect"),
            ));
        }
        if errors.is_empty() { Ok(Vec::from_iter((!text.abilities.is_empty()).then_some(text))) } else { Err(errors) }
    }
}
