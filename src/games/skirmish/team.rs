//! Figure cards and bases, read from their rows and compiled into teams.

use super::combat::{Draws, INFINITY};
use super::geometry::MILLIMETRE;
use super::goal::{Goal, WayToWin, number};
use super::rules::SCHEMA;
use crate::games::{check_columns, missing_kind, text_cells};
use crate::input::names::{counted, suggestion};
use crate::input::{Card, Deck, Problems};
use crate::language::{self, Ability, Grammar, Meaning, TextError, span_of};

pub(super) const CARDS: usize = 3;
pub(super) const MAX_TERRAIN_OF_A_BASE: u64 = 12;
const USUAL_DIAMETER: i32 = 25;

/// A kind of terrain piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Terrain {
    /// Blocks cards and figures.
    Wall,
    /// +1 combat for a figure that touches it.
    Cover,
    /// −1 combat for a figure that touches it.
    Hazard,
    /// Matters only to a win.
    Flag,
}

impl Terrain {
    pub(super) const ALL: [Self; 4] = [Self::Wall, Self::Cover, Self::Hazard, Self::Flag];

    pub(super) fn name(self) -> &'static str {
        ["wall", "cover", "hazard", "flag"][self as usize]
    }
}

/// How many pieces of each kind.
pub(super) type Pieces = [u8; 4];

/// Reads `2 walls, 1 cover`.
fn parse_terrain(text: &str) -> Result<Pieces, (String, Option<String>)> {
    let mut counts = [0_u64; 4];
    let lower = text.to_lowercase().replace(" and ", ",");
    for item in
        lower.split([',', ';', '+', '&', '.']).map(str::trim).filter(|item| !matches!(*item, "" | "none" | "-" | "0"))
    {
        let counted_item =
            item.split_once(' ').and_then(|(count, name)| Some((number(count.trim_end_matches('x'))?, name)));
        let (count, name) = counted_item.unwrap_or((1, item));
        let Some(kind) = Terrain::ALL.into_iter().find(|kind| kind.name() == name.strip_suffix('s').unwrap_or(name))
        else {
            return Err((format!("`{name}` is no kind of terrain"), suggestion(name, Terrain::ALL.map(Terrain::name))));
        };
        counts[kind as usize] += count.min(1_000);
    }
    if counts.iter().sum::<u64>() > MAX_TERRAIN_OF_A_BASE {
        return Err((format!("a base has at most {MAX_TERRAIN_OF_A_BASE} pieces of terrain"), None));
    }
    Ok(counts.map(|count| count as u8))
}

pub(super) fn describe_terrain(pieces: Pieces) -> String {
    let kinds = Terrain::ALL.into_iter().zip(pieces).filter(|(_, count)| *count > 0);
    let parts: Vec<String> = kinds
        .map(
            |(kind, count)| if kind == Terrain::Cover { format!("{count} cover") } else { counted(count, kind.name()) },
        )
        .collect();
    if parts.is_empty() { "no terrain".into() } else { parts.join(", ") }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Definition {
    Figure { combat: i16, roll: i16, figures: u8, diameter: i32 },
    Base { terrain: Pieces, goal: Goal },
}

impl Definition {
    pub fn read(card: &Card, problems: &mut Problems) -> Option<Self> {
        match card.kind() {
            "figure" => {
                check_columns(card, &SCHEMA, |_| None, problems);
                text_cells(card, &SCHEMA)
                    .for_each(|(_, cell)| _ = language::read_cell(cell, card, &NoPowers, problems));
                let (figures, diameter) =
                    (card.number("figures").unwrap_or(1), card.number("diameter").unwrap_or(USUAL_DIAMETER));
                Some(Self::Figure { combat: card.number("combat")?, roll: card.number("roll")?, figures, diameter })
            }
            "base" => Self::read_base(card, problems),
            _ => missing_kind(card, "figure or base", problems),
        }
    }

    fn read_base(card: &Card, problems: &mut Problems) -> Option<Self> {
        let advice =
            |column: &str| (column == "win").then_some("write a sentence such as `Knock out 4 enemy figures.`");
        check_columns(card, &SCHEMA, advice, problems);
        let terrain = parse_terrain(card.text("terrain")).map_err(|(message, help)| {
            problems.error(&card.cells["terrain"].origin, message).about(&card.name).help(help);
        });
        let Some((_, cell)) = text_cells(card, &SCHEMA).next() else {
            return Some(Self::Base { terrain: terrain.ok()?, goal: Goal::Nothing });
        };
        let goal = language::read_cell(cell, card, &WayToWin, problems)?.pop();
        if goal.is_none() {
            language::refuse(cell, card, TextError::new(0..cell.text.len(), "there is no way to win here"), problems);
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

#[derive(Clone, Debug, Default)]
pub(super) struct FigureCard {
    pub name: String,
    pub slot: u8,
    pub combat: i16,
    pub roll: i16,
    pub figures: u8,
    pub radius: i32,
    pub draws: Draws,
}

#[derive(Clone, Debug)]
pub(super) struct Team {
    pub name: String,
    pub cards: [FigureCard; CARDS],
    pub base_name: String,
    pub base_slot: u8,
    pub terrain: Pieces,
    pub goal: Goal,
}

impl Team {
    /// The deck must have passed its checks.
    pub fn compile(deck: &Deck, draws_two: bool) -> Self {
        let (name, cards, base_name) = (deck.name.clone(), Default::default(), String::new());
        let mut team = Self { name, cards, base_name, base_slot: 0, terrain: [0; 4], goal: Goal::Flags };
        let mut places = team.cards.iter_mut();
        for (slot, card) in (0..).zip(&deck.slots) {
            let name = card.name.clone();
            match Definition::read(card, &mut Problems::default()) {
                Some(Definition::Figure { combat, roll, figures, diameter }) => {
                    let (radius, draws) = (diameter * MILLIMETRE / 2, Draws::default());
                    if let Some(place) = places.next() {
                        *place = FigureCard { name, slot, combat, roll, figures, radius, draws };
                    }
                }
                Some(Definition::Base { terrain, goal }) => {
                    (team.base_name, team.base_slot, team.terrain, team.goal) = (name, slot, terrain, goal);
                }
                None => {}
            }
        }
        for fighter in 0..CARDS {
            let [a, b] = [1, 2].map(|step| team.cards[(fighter + step) % CARDS].roll);
            team.cards[fighter].draws =
                if draws_two { [a + b, INFINITY, INFINITY] } else { [a.min(b), a.max(b), INFINITY] };
        }
        team
    }

    pub fn figures(&self) -> u16 {
        self.cards.iter().map(|card| u16::from(card.figures)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terrain_is_a_list_of_counts() {
        assert_eq!(parse_terrain("2 Walls, 1 cover and a hazard; two flags"), Ok([2, 1, 1, 2]));
        assert_eq!(parse_terrain("wall, 2x wall"), Ok([3, 0, 0, 0]));
        assert_eq!(parse_terrain("None"), Ok([0; 4]));
        assert!(parse_terrain("2 wals").unwrap_err().1.unwrap().contains("wall"));
        assert!(parse_terrain("13 walls").is_err());
        assert!(parse_terrain("1.5 walls").is_err());
    }
}
