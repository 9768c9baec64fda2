//! The card language: English in, a syntax tree out, and English again for `check`.

mod abilities;
mod amendments;
mod amounts;
mod card_verbs;
mod cell;
mod clauses;
mod conditions;
mod costs;
mod delayed;
mod explain;
mod grantings;
mod grants;
mod groups;
mod hints;
mod lasting;
mod making;
mod memory;
mod nested;
mod piece_verbs;
mod places;
mod player_verbs;
mod players;
mod qualifiers;
mod read_card;
mod references;
mod reordering;
mod selectors;
mod timed_grants;
mod triggers;
mod vocabulary;

pub(crate) use self::explain::{effects_text, keyword_meanings, noun, pile_name, power_names, stat_name};

#[cfg(test)]
mod tests;
