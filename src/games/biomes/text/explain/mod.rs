//! Says a syntax tree back in English, with nothing left implied. What it says parses to the same tree.

mod abilities;
mod effects;
mod grants;
mod things;
mod words;

pub(crate) use self::effects::effects_text;
pub(crate) use self::grants::{keyword_meanings, power_names};
pub(crate) use self::words::Words;
pub(crate) use self::words::{noun, pile_name, stat_name};
