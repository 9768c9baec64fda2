//! The built-in games.

pub mod biomes;
mod bits;
mod card_text;
mod kit;
pub mod skirmish;

use card_text::text_cells;
pub(crate) use card_text::{drop_column_of_notes, mark_unread, warn_of_notes, why_unread};
pub(crate) use kit::{FightOdds, Kit};
use kit::{check_columns, missing_kind};
