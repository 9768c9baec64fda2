//! Events in words, for replays.

use crate::games::biomes::cards::Stat;
use crate::games::biomes::rules::Biomes;
use crate::games::biomes::state::{Event, State, What};
use crate::input::names::{counted, possessive};

fn place_name(place: u8) -> String {
    format!("{} {}", if place < 8 { "front" } else { "back" }, place % 8 + 1)
}

impl Biomes {
    pub(crate) fn sentence_for(
        &self,
        state: &State,
        Event { seat, card: slot, what }: Event,
        players: &[String],
    ) -> Option<String> {
        let (decks, side) = (self.decks(state), seat.index());
        let (player, card) = (&players[side], decks[side].name(slot));
        let whose = possessive(player);
        Some(match what {
            What::Applied { .. } | What::Healed(0) => return None,
            What::Dealt { .. } => format!("{player} is dealt {card}."),
            What::TurnStarted { turn, .. } => format!("Turn {turn}: {player}."),
            What::Drawn => format!("{player} draws {card}."),
            What::Found => format!("{player} takes {card} from the deck."),
            What::Played { place } => format!("{player} plays {card} at {}.", place_name(place)),
            What::Evolved { from } => format!("{player} evolves {} into {card}.", decks[side].name(from)),
            What::Cast => format!("{player} plays {card}."),
            What::Attacked { target: Some(target) } => {
                format!("{whose} {card} attacks {}.", decks[1 - side].name(target))
            }
            What::Attacked { target: None } => {
                format!("{whose} {card} attacks {} energy.", possessive(&players[1 - side]))
            }
            What::Migrated { place } => format!("{whose} {card} migrates to {}.", place_name(place)),
            What::Resolved { sentence } => {
                let texts = decks[side].list.cards[usize::from(slot)].texts(&self.types);
                format!("{card}, {}", texts.get(usize::from(sentence))?)
            }
            What::Damaged(amount) => format!("{whose} {card} takes {amount} damage."),
            What::Starved(amount) => format!("{whose} {card} starves for {amount} damage."),
            What::Healed(amount) => format!("{whose} {card} heals {amount} damage."),
            What::Prevented(i16::MAX) => "All the damage is prevented.".into(),
            What::Prevented(amount) => format!("Up to {} of damage will be prevented.", counted(amount, "point")),
            What::Boosted(stat, amount) => {
                let stat = [(Stat::Resources, "resources"), (Stat::Attack, "attack")]
                    .iter()
                    .find(|known| known.0 == stat)
                    .map_or("health", |known| known.1);
                format!("{whose} {card} gets {amount:+} {stat} this turn.")
            }
            What::Stunned => format!("{whose} {card} is stopped from attacking."),
            What::Died => format!("{whose} {card} dies."),
            What::Destroyed => format!("{whose} {card} is destroyed."),
            What::Returned => format!("{card} returns to {whose} hand."),
            What::Discarded => format!("{player} discards {card}."),
            What::Milled => format!("{card} goes from {whose} deck to the grave."),
            What::Energy { change, now } => format!(
                "{player} {} {} energy, and has {now}.",
                if change > 0 { "gains" } else { "loses" },
                change.abs()
            ),
            What::Rolled(roll) => format!("The die shows {roll}."),
            What::CountdownStarted => format!("{player} reaches the material goal."),
            What::CountdownRolled(roll) => format!("The countdown die shows {roll}."),
        })
    }
}
