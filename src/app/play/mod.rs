//! `play`: a page on this machine at which people play a set against the bots. `docs/play.md` describes it.

mod host;
mod open_game;
mod requests;
mod saved;
mod server;
mod view;
mod watched_set;

pub(crate) use self::host::PlaySettings;
pub(crate) use self::server::Server;
