//! The rule that ended a game, with its figures.

use crate::engine::Outcome;
use crate::games::biomes::cards::{Countdown, EmptyDeck};
use crate::games::biomes::rules::{Biomes, DECK_OUT, ENERGY, MATERIAL};
use crate::games::biomes::state::{Side, State};
use crate::input::names::{and_list, counted};

impl Biomes {
    pub(crate) fn ending_text(&self, state: &State, outcome: Outcome, players: &[String]) -> Option<String> {
        let (rules, sides) = (&self.rules, || players.iter().zip(&state.sides));
        let both = |figure: &dyn Fn(&Side) -> String| {
            and_list(&sides().map(|(name, side)| format!("{name} has {}", figure(side))).collect::<Vec<_>>())
        };
        let verdict = |what: &str| {
            if rules.cooperative { format!("both win only with equal {what}") } else { format!("more {what} wins") }
        };
        let failed = sides().find(|(_, side)| side.failed_draws > 0).filter(|_| rules.empty_deck == EmptyDeck::Lose);
        Some(match (outcome.ending(), failed) {
            (Some(ENERGY), _) => {
                let loses = if rules.cooperative { "loses the game for both" } else { "loses" };
                format!("A player whose energy is 0 or less {loses}: {}.", both(&|side| side.energy.to_string()))
            }
            (Some(MATERIAL), _) => {
                let cause = match rules.countdown {
                    Countdown::Instant => format!("A player reached {} material", rules.material_goal),
                    _ => "The countdown die showed 1".into(),
                };
                format!("{cause}, so {}: {}.", verdict("material"), both(&|side| side.material.to_string()))
            }
            (Some(DECK_OUT), Some((name, _))) => format!("{name} had to draw from an empty deck, which loses."),
            (Some(DECK_OUT), None) => {
                let sum =
                    |side: &Side| format!("{} + {} = {}", side.energy, side.material, side.energy + side.material);
                format!("Both decks are empty, so {}: {}.", verdict("energy plus material"), both(&sum))
            }
            (None, _) if state.flow.turn >= rules.max_turns => {
                format!("No one had won after {}, which is the limit.", counted(rules.max_turns, "turn"))
            }
            _ => "Card text ran into a limit that keeps a game from going on for ever.".into(),
        })
    }
}
