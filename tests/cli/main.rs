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
mod feel;
mod files;
mod fixtures;
mod headlines;
#[cfg(unix)]
mod long_runs;
mod lost_work;
mod misreadings;
mod per_game;
#[cfg(unix)]
mod play;
#[cfg(unix)]
mod play_server;
#[cfg(unix)]
mod received;
mod replays;
mod reports;
mod sandbox;
mod searches;
mod sheets;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod sizes;
