//! The grammar of a whole cell: which part of the card each ability belongs to.

use super::abilities::Draft;
use super::lasting::is_keyword_list;
use super::memory::{Lexicon, Memory, Slot};
use super::triggers::HEADINGS;
use super::vocabulary::{in_our_words, keyword_name};
use crate::games::biomes::cards::{Ability, Grant, Limit, Modifier, Power, Scaling};
use crate::language::{self, Grammar, Meaning, Parser, TextError, Token, keyword_at, span_of};

const LABELS: [&str; 3] = ["wing", "claw", "scales"];

/// The grammar of a cell whose sentences belong to `home`, unless a label or their own form says otherwise.
pub(super) struct CellGrammar<'a> {
    pub home: Slot,
    pub lexicon: &'a Lexicon<'a>,
}

impl CellGrammar<'_> {
    fn memory(&self) -> Memory<'_> {
        Memory::new(self.lexicon, self.home, 0)
    }
}

impl Grammar for CellGrammar<'_> {
    type Sentence = Ability;

    fn labels(&self) -> &'static [&'static str] {
        &LABELS
    }

    fn types(&self) -> &[String] {
        self.lexicon.types
    }

    fn is_keyword(&self, words: &[Token]) -> bool {
        let mut parser = Parser::new(words, self.memory());
        let is_a_heading = parser.attempt(|p| p.one_of(&HEADINGS).and_then(|_| p.end())).is_some()
            && !matches!(words, [only] if only.word == "summon");
        let is_a_macro = keyword_at(words, &self.lexicon.keywords[..self.lexicon.own_keywords])
            .is_some_and(|found| found.length == words.len());
        is_a_heading || is_a_macro
    }

    fn is_rule_keyword(&self, words: &[Token]) -> bool {
        is_keyword_list(&mut Parser::new(words, self.memory()))
    }

    fn has_keyword(&self, sentence: &[Token]) -> bool {
        let words = in_our_words(sentence, self.lexicon.types);
        (0..words.len()).any(|index| {
            let mut parser = Parser::new(&words[index..], self.memory());
            keyword_name(&mut parser).is_some()
                || parser
                    .took("freeze~|frozen|stun~|stunned|poison~|poisoned|silence~|mill~|exile~|paralyzed|asleep|fight~")
        })
    }

    fn agrees(&self, keyword: &[Ability], reminder: &[Ability]) -> bool {
        let grants = |abilities: &[Ability]| {
            if let [Ability::Lasting { grants, condition: None, .. }] = abilities { grants.clone() } else { Vec::new() }
        };
        match (&grants(keyword)[..], &grants(reminder)[..]) {
            ([Grant::Abilities(_, meaning)], _) => meaning == reminder,
            ([Grant::Power(Power::Flying)], [Grant::Power(Power::ReachBack)]) => true,
            (
                [Grant::Power(Power::Shield)],
                [
                    Grant::Harm(Modifier {
                        scaling: Scaling::Prevent,
                        limit: Limit::Once,
                        other: None,
                        manner: None,
                        ..
                    }),
                ],
            ) => true,
            // A reminder that is a script may be the keyword in other words, which no comparison can tell.
            ([Grant::Power(Power::Lifelink | Power::Deathtouch)], []) => true,
            _ => keyword == reminder,
        }
    }

    fn parse(&self, abilities: &[language::Ability]) -> Meaning<Ability> {
        let (mut draft, mut errors) = (Draft::new(self.memory()), Vec::new());
        for ability in abilities {
            draft.head(match &ability.label {
                None => self.home,
                Some((label, span)) if matches!(self.home, Slot::Event | Slot::Biome) => {
                    errors.push(TextError::new(span.clone(), format!("only an alien has `{label}` text")));
                    continue;
                }
                Some(("claw", _)) => Slot::Claw,
                Some(("scales", _)) => Slot::Scales,
                Some(_) => Slot::Wing,
            });
            let words = || ability.tokens.windows(2).map(|pair| [pair[0].word.as_str(), pair[1].word.as_str()]);
            draft.expect_an_attack(
                words().any(|pair| matches!(pair, ["this", "attack"] | ["the", "defender" | "defending"])),
            );
            draft.read_all(&ability.tokens, &mut errors);
        }
        let last = abilities.last().map_or(0..0, |ability| span_of(&ability.tokens));
        if errors.is_empty() { draft.finish().map_err(|fault| vec![TextError::new(last, fault)]) } else { Err(errors) }
    }
}
