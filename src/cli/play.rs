//! `play`: serves the page until Ctrl-C.

use super::args::PlayFlags;
use super::busy::{READING, while_busy};
use super::console;
use super::console::Exit;
use super::progress::catch_interrupts;
use super::requests::set_source;
use crate::app::{App, DONE, PlaySettings, Server};
use crate::sim::CancelToken;

pub(super) fn play(app: &App, PlayFlags { source, bot, out, port, no_open }: &PlayFlags) -> Exit {
    let settings = PlaySettings { source: set_source(source), bots: bot.clone(), folder: out.clone(), port: *port };
    let (server, cancel) = (while_busy(READING, || Server::bind(app, settings))?, CancelToken::default());
    console::problems(&server.warnings());
    catch_interrupts(cancel.clone());
    console::print(&format!("{}\n", server.address()))?;
    console::note(&format!("Play at that address. Games are saved in {}. Ctrl-C stops.", out.display()));
    if !no_open && let Err(error) = open::that_detached(server.address()) {
        console::warn(&format!("no browser could be opened, so open the address yourself: {error}"));
    }
    server.serve(&cancel).map(|()| DONE)
}
