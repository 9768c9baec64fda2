//! The `tiltlab` command, as a user runs it.

mod answers;
mod bad_input;
mod calibration;
mod changes;
mod drafts;
#[cfg(unix)]
mod external;
mod files;
mod fixtures;
#[cfg(unix)]
mod long_runs;
mod misreadings;
mod reports;
mod sandbox;
mod searches;
mod sheets;
