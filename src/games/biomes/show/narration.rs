//! Events in words, for replays.

use crate::games::biomes::cards::{Destination, Pile, Power};
use crate::games::biomes::rules::Biomes;
use crate::games::biomes::state::{Event, Overflow, State, What};
use crate::games::biomes::text::stat_name;
use crate::input::names::{counted, possessive};

pub(crate) fn place_name(place: u8) -> String {
    format!("{} {}", if place < 8 { "front" } else { "back" }, place % 8 + 1)
}

impl Biomes {
    pub(crate) fn sentence_for(&self, state: &State, event: Event, players: &[String]) -> Option<String> {
        self.sentence_about(state, event, None, players)
    }

    /// With a `stand_in` for the name of a card that the reader may not know.
    pub(crate) fn sentence_about(
        &self,
        state: &State,
        Event { seat, card: slot, what }: Event,
        stand_in: Option<&str>,
        players: &[String],
    ) -> Option<String> {
        let (scene, side) = (self.scene(state), seat.index());
        let (player, card) = (&players[side], stand_in.unwrap_or_else(|| scene.spell(side, slot)));
        let whose = possessive(player);
        Some(match what {
            What::Applied { .. } | What::Healed(0) | What::Granted => return None,
            What::Dealt { .. } => format!("{player} is dealt {card}."),
            What::TurnStarted { turn, .. } => format!("Turn {turn}: {player}."),
            What::Drawn => format!("{player} draws {card}."),
            What::Found => format!("{player} takes {card} from the deck."),
            What::Played { place } => format!("{player} plays {card} at {}.", place_name(place)),
            What::Evolved { from } => format!("{player} evolves {} into {card}.", scene.spell(side, from)),
            What::Cast => format!("{player} plays {card}."),
            What::Attacked { target: Some(target) } => {
                format!("{whose} {card} attacks {}.", scene.spell(1 - side, target))
            }
            What::Attacked { target: None } => {
                format!("{whose} {card} attacks {} energy.", possessive(&players[1 - side]))
            }
            What::Migrated { place } => format!("{whose} {card} migrates to {}.", place_name(place)),
            What::Resolved { sentence } => {
                let texts = scene.definition(side, slot)?.texts(&self.types);
                format!("{card}, {}", texts.get(usize::from(sentence))?)
            }
            What::Damaged(amount) => format!("{whose} {card} takes {amount} damage."),
            What::Starved(amount) => format!("{whose} {card} starves for {amount} damage."),
            What::Healed(amount) => format!("{whose} {card} heals {amount} damage."),
            What::Prevented(i16::MAX) => "All the damage is prevented.".into(),
            What::Prevented(amount) => format!("Up to {} of damage will be prevented.", counted(amount, "point")),
            What::Boosted(stat, amount) => format!("{whose} {card} gets {amount:+} {} this turn.", stat_name(stat)),
            What::Changed(stat, amount) => format!("{whose} {card} gets {amount:+} {}.", stat_name(stat)),
            What::Set(stat, value) => format!("{whose} {card} has its {} set to {value}.", stat_name(stat)),
            What::Counters(id, change) => {
                let kind = self.catalogue.program.counters.iter().find(|kind| kind.id() == id)?;
                let verb = if change > 0 { "gets" } else { "loses" };
                format!("{whose} {card} {verb} {}.", counted(change.abs(), &format!("{kind} counter")))
            }
            What::Spent(Power::Shield) => format!("{whose} {card} loses its shield."),
            What::Spent(_) => format!("{whose} {card} comes out of stealth."),
            What::Reset => format!("{whose} {card} loses its bonuses and counters."),
            What::Attached { to, is_own } => {
                format!("{card} is attached to {}.", scene.spell(side ^ usize::from(!is_own), to))
            }
            What::Saved => format!("{whose} {card} would die, but does not."),
            What::Strengthened(amount) => format!("The attack will deal {amount} more damage."),
            What::StruckBack => format!("{whose} {card} strikes back."),
            What::Flipped { is_heads } => format!("The coin shows {}.", if is_heads { "heads" } else { "tails" }),
            What::Made => format!("{card} is made for {player}."),
            What::Placed { place } => format!("{whose} {card} is put at {}.", place_name(place)),
            What::Moved(Destination::Top) => format!("{card} goes on top of {whose} deck."),
            What::Moved(Destination::Bottom) => format!("{card} goes to the bottom of {whose} deck."),
            What::Moved(Destination::Pile(Pile::Deck)) => format!("{card} is shuffled into {whose} deck."),
            What::Moved(Destination::Pile(Pile::Exile)) => format!("{whose} {card} is exiled."),
            What::Moved(_) => format!("{whose} {card} goes to the grave."),
            What::Vanished => format!("{whose} {card} is gone for good."),
            What::Seen { by_both } => format!("{whose} {card} is {}.", if by_both { "revealed" } else { "looked at" }),
            What::Shuffled => format!("{whose} deck is shuffled."),
            What::Activated => format!("{player} uses {card}."),
            What::Declined => format!("{player} declines."),
            What::FailedToDraw => format!("{player} has no card to draw."),
            What::GaveUp(overflow) => format!(
                "The game is cut off: {}.",
                match overflow {
                    Overflow::Actions => "a turn has had 1,000 actions",
                    Overflow::Chain => "100 effects have set one another off",
                    Overflow::Waiting => "100 effects are waiting at once",
                    Overflow::MadeCards => "a player has no room for another made card",
                    Overflow::Memory => "too many effects are in force at once",
                }
            ),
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
