//! Reads one row of the sheet as a figure card or a base.

use super::terrain::{describe_terrain, parse_terrain};
use super::way_to_win::WayToWin;
use crate::games::skirmish::cards::{Definition, Goal, SCHEMA, Terrain};
use crate::input::names::counted;
use crate::input::{Card, Problems};
use crate::language::{Ability, Grammar, Meaning, TextError, read_cell, refuse, span_of, text_cells};

const USUAL_DIAMETER: i32 = 25;

impl Definition {
    pub(crate) fn read(card: &Card, problems: &mut Problems) -> Option<Self> {
        match card.kind() {
            "figure" => {
                text_cells(card, &SCHEMA).for_each(|(_, cell)| _ = read_cell(cell, card, &NoPowers, problems));
                let (figures, diameter) =
                    (card.number("figures").unwrap_or(1), card.number("diameter").unwrap_or(USUAL_DIAMETER));
                Some(Self::Figure { combat: card.number("combat")?, roll: card.number("roll")?, figures, diameter })
            }
            _ => Self::read_base(card, problems),
        }
    }

    /// The card's numbers in a line, and its text as it was understood.
    pub(crate) fn explain(self) -> (String, Vec<String>) {
        match self {
            Self::Figure { combat, roll, figures, diameter } => {
                (format!("{} of {diameter} mm, combat {combat}, roll {roll}", counted(figures, "figure")), Vec::new())
            }
            Self::Base { terrain, goal } => {
                let texts = if goal == Goal::Nothing { Vec::new() } else { vec![format!("win: {goal}")] };
                (format!("base, {}", describe_terrain(terrain)), texts)
            }
        }
    }

    fn read_base(card: &Card, problems: &mut Problems) -> Option<Self> {
        let terrain = parse_terrain(card.text("terrain")).map_err(|(message, help)| {
            problems.error(&card.cells["terrain"].origin, message).about(&card.name).help(help);
        });
        let Some((_, cell)) = text_cells(card, &SCHEMA).next() else {
            return Some(Self::Base { terrain: terrain.ok()?, goal: Goal::Nothing });
        };
        let goal = read_cell(cell, card, &WayToWin, problems)?.pop();
        if goal.is_none() {
            refuse(cell, card, TextError::new(0..cell.text.len(), "there is no way to win here"), problems);
        }
        let (terrain, goal) = (terrain.ok()?, goal?);
        if goal == Goal::Flags && terrain[Terrain::Flag as usize] == 0 {
            problems
                .error(&cell.origin, "it wins by its flags, and has none")
                .about(&card.name)
                .advise("add `2 flags` to its `terrain`");
        }
        Some(Self::Base { terrain, goal })
    }
}

/// A figure has no powers, so its text may be decoration and no more.
struct NoPowers;

impl Grammar for NoPowers {
    type Sentence = ();

    fn parse(&self, abilities: &[Ability]) -> Meaning<()> {
        let words = || abilities.iter().flat_map(|ability| &ability.tokens).filter(|token| !token.is_stop());
        if words().map(|token| token.word.as_str()).eq(["no", "effect"]) {
            return Ok(Vec::new());
        }
        let error = TextError::new(span_of(&abilities[0].tokens), "figures cannot have powers yet");
        Err(vec![TextError { help: Some("a figure has only its numbers".into()), ..error }])
    }
}
