//! The `tiltlab` command, as a user runs it.

mod answers;
mod bad_input;
mod bots;
mod calibration;
mod changes;
mod drafts;
mod expected;
#[cfg(unix)]
mod external;
mod files;
mod fixtures;
#[cfg(unix)]
mod long_runs;
mod misreadings;
mod replays;
mod reports;
mod sandbox;
mod searches;
mod sheets;
