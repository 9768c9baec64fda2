//! Bounds on input, far above real use. They turn a wrong or damaged file into a quick refusal.

pub(crate) const FILE_BYTES: usize = 32 << 20;
/// Of a file in a report or a checkpoint, and of all its inputs together.
pub(crate) const STORED_BYTES: u64 = 4 << 30;
pub(crate) const UNPACKED_BYTES: u64 = 256 << 20;
pub(crate) const TOML_BYTES: usize = 4 << 20;
pub(crate) const ROWS: usize = 100_000;
pub(crate) const COLUMNS: usize = 2_000;
pub(crate) const CELLS: usize = 20_000_000;
pub(crate) const CELL_CHARACTERS: usize = 10_000;
pub(crate) const NAME_CHARACTERS: usize = 200;
pub(crate) const COPIES: usize = 1_000;
pub(crate) const DECK_CARDS: usize = 10_000;
pub(crate) const WORDS: usize = 200;
pub(crate) const KEYWORD_CHARACTERS: usize = 1_000;
/// Of a file that may be a deck in some form that is not read, so much is looked at.
pub(crate) const GLANCE_BYTES: u64 = 256 << 10;
/// Past this many problems the rest get no suggestion, since each one compares a name with all others.
pub(crate) const SUGGESTIONS: usize = 200;
