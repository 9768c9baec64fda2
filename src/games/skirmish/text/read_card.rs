//! Reads one row of the sheet as a figure card or a base.

use super::cell::CellGrammar;
use super::explain::lines_of;
use super::terrain::{describe_terrain, parse_terrain};
use crate::games::skirmish::cards::{Ability, CardText, Definition, Goal, SCHEMA, Terrain};
use crate::input::names::counted;
use crate::input::{Card, Problems};
use crate::language::{TextError, read_cell, refuse, text_cells, words_of};

const USUAL_DIAMETER: i32 = 25;

/// `None` if it is not understood.
fn read_text(card: &Card, is_base: bool, problems: &mut Problems) -> Option<CardText> {
    let Some((_, cell)) = text_cells(card, &SCHEMA).next().filter(|_| !card.is_unread) else {
        return Some(CardText::default());
    };
    let squad_name = if is_base { Vec::new() } else { words_of(&card.name) };
    let text = read_cell(cell, card, &CellGrammar { is_base, squad_name }, problems)?.pop().unwrap_or_default();
    if is_base && text.wins().next().is_none() && !text.wins_by_a_script() {
        refuse(cell, card, TextError::new(0..cell.text.len(), "there is no way to win here"), problems);
        return None;
    }
    Some(text)
}

impl Definition {
    pub(crate) fn read(card: &Card, problems: &mut Problems) -> Option<Self> {
        if card.kind() != "figure" {
            return Self::read_base(card, problems);
        }
        let text = read_text(card, false, problems).unwrap_or_default();
        let in_text = text
            .abilities
            .iter()
            .filter_map(|it| if let Ability::Size(size) = it { Some(i32::from(*size)) } else { None });
        let sizes: Vec<i32> = card.number("diameter").into_iter().chain(in_text).collect();
        if let Some([a, b]) = sizes.array_windows().find(|[a, b]| a != b) {
            problems
                .error(card.origin_of("text"), format!("it is said to be both {a} mm and {b} mm across"))
                .about(&card.name);
        }
        let (figures, diameter) =
            (card.number("figures").unwrap_or(1), sizes.first().copied().unwrap_or(USUAL_DIAMETER));
        Some(Self::Figure { combat: card.number("combat")?, roll: card.number("roll")?, figures, diameter, text })
    }

    /// The card's numbers in a line, and its text as it was understood.
    pub(crate) fn explain(&self) -> (String, Vec<String>) {
        let (summary, label) = match *self {
            Self::Figure { combat, roll, figures, diameter, .. } => {
                (format!("{} of {diameter} mm, combat {combat}, roll {roll}", counted(figures, "figure")), "power")
            }
            Self::Base { terrain, .. } => (format!("base, {}", describe_terrain(terrain)), "ability"),
        };
        let lines = lines_of(self.text(), matches!(self, Self::Base { .. })).into_iter().zip(&self.text().abilities);
        let labelled =
            |(line, ability)| format!("{}: {line}", if matches!(ability, &Ability::Win(_)) { "win" } else { label });
        (summary, lines.map(labelled).collect())
    }

    fn read_base(card: &Card, problems: &mut Problems) -> Option<Self> {
        let terrain = parse_terrain(card.text("terrain")).map_err(|(message, help)| {
            problems.error(&card.cells["terrain"].origin, message).about(&card.name).help(help);
        });
        let (text, terrain) = (read_text(card, true, problems)?, terrain.ok()?);
        if Goal::of(&text) == Goal::Flags && terrain[Terrain::Flag as usize] == 0 {
            let origin = &text_cells(card, &SCHEMA).next()?.1.origin;
            problems
                .error(origin, "it wins by its flags, and has none")
                .about(&card.name)
                .advise("add `2 flags` to its `terrain`");
        }
        Some(Self::Base { terrain, text })
    }
}
