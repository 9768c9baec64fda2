//! What a card's text is likely to do, read from its parts without playing it.

mod guesses;
mod parts;
mod reader;

pub(crate) use self::parts::{Burst, PART_UNITS, PARTS, Part};
use self::reader::{Reader, is_own_arrival};
use super::ability::{Ability, Start};
use super::definition::Definition;

#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    /// By [`Part`], in a network's units: as it is played, and in each round while it is in play.
    pub once: [i16; PARTS],
    pub lasting: [i16; PARTS],
    /// From the hand, and from the table.
    pub bursts: [Burst; 2],
}

impl Profile {
    pub fn of(card: &Definition) -> Self {
        let (mut once, mut lasting, mut scripts) = (Reader::default(), Reader::default(), Reader::default());
        for ability in &card.abilities {
            lasting.ability(ability, [1.0; 2]);
            if let Ability::Script(script) = ability {
                // What lasting text gives in play already shows in the numbers there.
                scripts.ability(ability, [1.0; 2]);
                let triggers = if let Start::On(triggers) = &script.start { &triggers[..] } else { &[] };
                if let Some(arrival) = triggers.iter().find(|trigger| is_own_arrival(trigger)) {
                    once.script(script, Some(arrival), [1.0; 2]);
                }
            }
        }
        once.parts[Part::Energy as usize] -= f32::from(card.cost);
        let mut from_hand = once.burst();
        from_hand += lasting.burst();
        Self { once: once.inputs(), lasting: lasting.inputs(), bursts: [from_hand, scripts.burst()] }
    }
}
