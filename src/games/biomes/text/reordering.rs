//! Sentences whose trigger is not at their start.

use super::memory::{Memory, Slot};
use super::triggers::occasion;
use crate::language::{Parser, Token};

const MOST_TRIED: usize = 4;

/// What may follow a noun in place of a trigger, and that trigger, in which `_` is the noun.
const PARTICIPLES: [(&str, &str); 8] = [
    ("damaged|hit|hurt by this|it alien|biome? / that? this|it alien? damages|hits", "when this deals damage to _"),
    ("attacked by this|it alien? / that? this|it alien? attacks", "when this attacks _"),
    ("killed|destroyed by this|it alien? / that? this|it alien? kills|destroys", "when this kills _"),
    ("that attack~ this|it alien|biome|stack? / attacking this alien|biome|stack?", "when this is attacked by _"),
    ("that damage~|hit~ this|it alien|biome?", "when this takes damage from _"),
    ("that kill~|destroy~ this|it alien|biome?", "when this is destroyed by _"),
    ("that_is|that_are|you? played|play here|on_this_biome|on_this_stack|on_this", "when _ is played here"),
    ("that migrate~|move~ here|to_this_biome|to_this_stack|onto_this_biome / migrating here", "when _ migrates here"),
];

/// "Gain 1 energy at the end of your turn".
fn from_the_end(words: &[Token], memory: &Memory, is_in_script: bool) -> Vec<Vec<Token>> {
    let starts_one = |&index: &usize| {
        let mut probe = Parser::new(&words[index..], Memory { is_delayed: true, ..memory.clone() });
        probe.sees("at|when|each|every|after|before / the first") && occasion(&mut probe).is_some() && {
            probe.took("this turn");
            probe.end().is_some()
        }
    };
    // After several effects in a script, it could be the time of the last or of all.
    let is_one_clause =
        |index: usize| !words[..index].iter().any(|token| matches!(token.word.as_str(), "then" | "and" | ","));
    let may_turn = |&index: &usize| {
        is_one_clause(index) || (!is_in_script && memory.slot != Slot::Event && words[index - 1].word != ",")
    };
    let turned = |index: usize| [&words[index..], &[words[index].saying(",")], &words[..index]].concat();
    (1..words.len()).filter(may_turn).filter(starts_one).take(MOST_TRIED).map(turned).collect()
}

/// "Freeze any alien damaged by this", "Aliens that attack this take 1 damage".
fn from_a_noun(words: &[Token], memory: &Memory) -> Option<Vec<Token>> {
    (0..words.len()).find_map(|start| {
        let mut probe = Parser::new(words, memory.clone());
        probe.at = start;
        probe.took("any|each|an|a|all|every|the");
        let first = probe.at;
        probe.took("enemy");
        let noun = probe.one_of(&[("alien~", "alien"), ("biome~", "biome"), ("enemies|anything", "alien")])?;
        let (said, trigger) = (|word: &str| words[first].saying(word), probe.one_of(&PARTICIPLES)?);
        let opening = trigger.replace('_', &format!("an {noun}")) + " ,";
        let opening: Vec<Token> = opening.split(' ').map(said).collect();
        Some([&opening[..], &words[..start], &[said("that"), said(noun)], &words[probe.at..]].concat())
    })
}

pub(super) fn with_trigger_first(words: &[Token], memory: &Memory, is_in_script: bool) -> Vec<Vec<Token>> {
    let mut orders = from_the_end(words, memory, is_in_script);
    orders.extend(from_a_noun(words, memory).filter(|_| memory.slot != Slot::Event));
    orders
}
