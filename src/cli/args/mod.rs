//! The commands and their flags. The comments on them are the help text.

mod commands;
mod questions;
mod shared;

pub(super) use self::commands::{
    Bench, Check, Cli, Command, EXIT_CODES, Format, Init, Merge, PlayFlags, ReplayFlags, SideFlag, Teach,
};
pub(super) use self::questions::{Ask, BalanceFlags, TuneFlags};
pub(super) use self::shared::{Output, Source, Study, Work};
