//! Makes teams at random from the whole grammar.

use crate::games::skirmish::cards::{CardText, Definition};
use crate::games::skirmish::rules::Skirmish;
use crate::games::tests::{Writer, deck_of, game_of, set_of};
use crate::input::{Card, Problems};

const OPTIONS: [&str; 6] = [
    "players = 3",
    "combat_cards = 2",
    "eliminated = 'may_redeploy'",
    "squad_redeploy = 'one'",
    "may_pass = false",
    "friends_block_card = false",
];

pub fn writer(seed: u64) -> Writer {
    Writer::new(include_str!("phrases.txt"), seed)
}

pub fn understood(kind: &str, text: &str) -> Result<CardText, String> {
    let cells = [("kind", kind), ("combat", "1"), ("roll", "1"), ("terrain", "2 flags"), ("text", text)];
    let mut problems = Problems::default();
    let card = Definition::read(&Card::invent("Zed", &cells), &mut problems);
    problems.first_error().map_or_else(|| Ok(card.unwrap().text().clone()), |error| Err(error.message()))
}

/// Two teams on a small table, where figures soon meet, and the set that they were made from.
pub fn game(seed: u64) -> (Skirmish, String) {
    let (mut writer, mut sheet) = (writer(seed), "name|kind|combat|roll|figures|terrain|text\n".to_owned());
    for name in ["A1", "A2", "A3", "A4", "B1", "B2", "B3", "B4"] {
        let kind = if name.ends_with('4') { "base" } else { "figure" };
        let numbers = writer.expand(if kind == "base" {
            "base,,,,2 flags; 1 {wall|cover|hazard}"
        } else {
            "figure,{2|3|4},{1|2|3},{1|1|2},"
        });
        let text = std::iter::repeat_with(|| writer.expand(&format!("{{{kind}}}")))
            .find(|text| understood(kind, text).is_ok());
        sheet += &format!("{name}|{}|{}\n", numbers.replace(',', "|"), text.unwrap());
    }
    let chosen = OPTIONS.into_iter().filter(|_| writer.below(8) == 0);
    let options =
        ["max_turns = 50", "directions = 4", "base_distance = 130", "table_radius = 260", "terrain_clearance = 10"];
    let options = options.into_iter().chain(chosen).map(|line| format!("{line}\n")).collect::<String>();
    let set = set_of::<Skirmish>(&options, &sheet);
    let teams = [deck_of(&set, "a", ["A1", "A2", "A3", "A4"]), deck_of(&set, "b", ["B1", "B2", "B3", "B4"])];
    (game_of(&set, teams), options + &sheet)
}
