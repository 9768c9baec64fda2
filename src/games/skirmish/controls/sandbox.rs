//! The sandbox: any card of the set in a team, figures anywhere, and any score towards a base's win.

use crate::engine::{Chance, Observer};
use crate::games::bits::Bits;
use crate::games::lab_game::{Edit, GameCard, GameDeck, Tool};
use crate::games::skirmish::cards::{BASE_CARD, Definition, Rules, Team};
use crate::games::skirmish::rules::{Intervention, Play, Skirmish, alone};
use crate::games::skirmish::show::place_text;
use crate::games::skirmish::state::{Event, Holder, Phase, Record, State, team_of};
use crate::input::names::possessive;

const MOST: i32 = 999;

type Total = (&'static str, &'static str, fn(&mut Record) -> &mut u16);
const TOTALS: [Total; 4] = [
    ("knock_outs", "Knock-outs", |record| &mut record.knock_outs),
    ("redeployments", "Redeployments", |record| &mut record.redeployments),
    ("turns", "Turns begun", |record| &mut record.turns),
    ("streak", "Turns in a row at the centre", |record| &mut record.streak),
];

/// A tool's id is a verb, and then perhaps the number of a card or a figure.
fn parts(edit: &Edit) -> (&str, u8) {
    edit.tool.split_once(' ').map_or((&edit.tool, 0), |(verb, number)| (verb, number.parse().unwrap_or(0)))
}

impl Skirmish {
    /// After the seats' own teams comes the team that each edit makes.
    pub(crate) fn with_reserves(
        rules: &Rules,
        mut decks: Vec<GameDeck<Definition>>,
        edits: &[(Edit, GameCard<Definition>)],
    ) -> Self {
        let mut latest: Vec<usize> = (0..decks.len()).collect();
        for (edit, card) in edits {
            let mut deck = decks[latest[edit.seat]].clone();
            let slot = Team::compile(&deck.name, &deck.cards, rules.draws_two).name_and_slot(parts(edit).1).1;
            deck.cards[usize::from(slot)] = card.clone();
            latest[edit.seat] = decks.len();
            decks.push(deck);
        }
        Self::new(rules, &decks)
    }

    pub(crate) fn tools_of(&self, state: &State, seat: usize) -> Vec<Tool> {
        if state.phase != Phase::Turn || state.playing >> seat & 1 == 0 {
            return Vec::new();
        }
        let field = |card: u8| {
            let label = format!("In place of {}", self.team(state, seat).name_and_slot(card).0);
            Tool::new(format!("field {card}"), label).for_cards(&[if card == BASE_CARD { "base" } else { "figure" }])
        };
        let total = |(id, label, field): Total| {
            Tool::new(id, label).for_number((*field(&mut { state.records[seat] })).into(), 0..=MOST)
        };
        let remove =
            |figure| Tool::new(format!("remove {figure}"), format!("Take off {}", self.figure_name(state, figure)));
        let puts = (state.in_game & team_of(seat)).ones().map(|figure| Tool::new(format!("put {figure}"), ""));
        (0..=BASE_CARD)
            .map(field)
            .chain(TOTALS.map(total))
            .chain(state.own(seat).ones().map(remove))
            .chain(puts)
            .collect()
    }

    /// `earlier` are the edits with a card that came before it.
    pub(crate) fn carry_out(
        &self,
        state: &mut State,
        (edit, earlier): (&Edit, &[&Edit]),
        players: &[String],
        chance: &mut impl Chance,
        log: &mut impl Observer<Event>,
    ) -> Result<String, String> {
        let ((verb, number), seat, whose) = (parts(edit), edit.seat, possessive(&players[edit.seat]));
        let (intervention, words) = match verb {
            "field" => {
                let (new, old) =
                    (edit.card.as_deref().unwrap_or_default(), self.team(state, seat).name_and_slot(number).0);
                let holder = Holder { seat: seat as u8, card: number };
                (
                    Intervention::Refield(holder, self.rules.players + earlier.len()),
                    format!("{new} replaces {whose} {old}"),
                )
            }
            "put" => {
                let place = self.point_at(edit.place.ok_or("Choose a place on the field.")?);
                if let Some(fault) = self.fault_of_standing(state, number, &alone(number, Some(place)).1) {
                    return Err(self.fault_text(state, fault));
                }
                let words = format!("{whose} {} is put at {}", self.figure_name(state, number), place_text(place));
                (Intervention::Put(number, place), words)
            }
            "remove" => {
                (Intervention::Remove(number), format!("{whose} {} is taken off", self.figure_name(state, number)))
            }
            _ => {
                let (_, label, field) =
                    TOTALS.into_iter().find(|(id, ..)| *id == verb).ok_or("There is no such tool.")?;
                let mut record = state.records[seat];
                *field(&mut record) = edit.number as u16;
                (
                    Intervention::Record(seat, record),
                    format!("{whose} {} are set to {}", label.to_lowercase(), edit.number),
                )
            }
        };
        Play { game: self, state, log }.intervene(intervention, chance);
        state.debug_check();
        Ok(words)
    }
}
