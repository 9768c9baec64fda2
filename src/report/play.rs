//! The page of `play`. It holds no data, and asks the server for all that it shows.

use askama::Template;

use crate::games::{GameFacts, PLAIN_PAINTER};

#[derive(Template)]
#[template(path = "play/page.html")]
struct Page<'a> {
    set: &'a str,
    painter: &'a str,
    plain_painter: &'a str,
    controls: &'a str,
}

pub(crate) fn play_page(set: &str, facts: &GameFacts) -> String {
    Page { set, painter: facts.painter, plain_painter: PLAIN_PAINTER, controls: facts.controls }.to_string()
}
