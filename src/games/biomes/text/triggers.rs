//! The grammar of triggers.

use winnow::Parser;
use winnow::combinator::{alt, opt, preceded, terminated};

use super::tokens::{Input, Parsed, object, one_of, type_name, w};
use crate::games::biomes::cards::{Pick, Piece, Slot, Trigger, TypeId};

pub(crate) const TRIGGERS: [(&str, Trigger); 16] = [
    ("when|whenever this is played", Trigger::Played),
    ("when|whenever this dies", Trigger::Dies),
    ("when|whenever this migrates", Trigger::Migrates),
    ("when|whenever an alien migrates here", Trigger::MigratesHere),
    ("when|whenever an alien is played here", Trigger::PlayedHere),
    ("at the start|beginning of your turn", Trigger::YourTurnStarts),
    ("at the start|beginning of the|your opponent's turn", Trigger::EnemyTurnStarts),
    ("at the end of your turn", Trigger::YourTurnEnds),
    ("at the end of the|your opponent's turn", Trigger::EnemyTurnEnds),
    ("when|whenever you play another|an alien", Trigger::YouPlayAlien),
    ("when|whenever you play another|a biome", Trigger::YouPlayBiome),
    ("when|whenever you play an event", Trigger::YouPlayEvent),
    ("when|whenever another|a friendly alien dies", Trigger::YourAlienDies),
    ("when|whenever an enemy alien dies", Trigger::EnemyAlienDies),
    ("when|whenever you draw a card", Trigger::YouDraw),
    ("when|whenever you gain energy", Trigger::YouGain),
];

const OTHER_TRIGGER_WORDINGS: [(&str, Trigger); 6] = [
    ("when|whenever you play|summon this", Trigger::Played),
    ("when|whenever you summon another|an alien", Trigger::YouPlayAlien),
    ("when|whenever an alien is summoned here", Trigger::PlayedHere),
    ("when|whenever an alien enters play? here", Trigger::PlayedHere),
    ("when|whenever this attacks", Trigger::Attacks),
    ("when|whenever this is attacked", Trigger::Attacked),
];

const PAIRS: [(&str, [Trigger; 2]); 2] = [
    ("at the start|beginning of each|every turn", [Trigger::YourTurnStarts, Trigger::EnemyTurnStarts]),
    ("at the end of each|every turn", [Trigger::YourTurnEnds, Trigger::EnemyTurnEnds]),
];

/// Whose death a trigger waits for.
const MORTALS: [(&str, &[Trigger]); 8] = [
    ("this", &[Trigger::Dies]),
    ("another|a friendly alien", &[Trigger::YourAlienDies]),
    ("another|an alien you control", &[Trigger::YourAlienDies]),
    ("one|another of your other? aliens", &[Trigger::YourAlienDies]),
    ("an enemy alien", &[Trigger::EnemyAlienDies]),
    ("an alien the|your|an opponent controls", &[Trigger::EnemyAlienDies]),
    ("one of the|your opponent's aliens", &[Trigger::EnemyAlienDies]),
    ("an|another alien", &[Trigger::YourAlienDies, Trigger::EnemyAlienDies]),
];

/// The ways in which card games say that a card has arrived or died.
fn arrival_or_death(input: &mut Input) -> Parsed<&'static [Trigger]> {
    let arrives = alt((
        w("enters the battlefield"),
        w("enters play?"),
        w("comes into play"),
        w("is summoned"),
        w("is put into play"),
    ));
    let dies = alt((w("dies"), w("is destroyed|killed|ko'd"), w("is knocked out")));
    let arrival = (w("this"), arrives).value(&[Trigger::Played][..]);
    preceded(w("when|whenever"), alt((arrival, terminated(one_of(&MORTALS), dies)))).parse_next(input)
}

/// When the sentences of a cell happen, until one of them says otherwise.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Occasion {
    pub triggers: Vec<Trigger>,
    /// The type of the card that must be the cause.
    pub cause: Option<TypeId>,
}

impl Occasion {
    /// What the cell itself implies.
    pub fn of(slot: Slot) -> Self {
        let triggers = match slot {
            Slot::Event => vec![Trigger::Played],
            Slot::Claw => vec![Trigger::Attacks],
            Slot::Scales => vec![Trigger::Attacked],
            Slot::Wing | Slot::Biome => Vec::new(),
        };
        Self { triggers, cause: None }
    }
}

/// "When a lava alien migrates here", "When you play an ocean biome".
fn typed(input: &mut Input) -> Parsed<(TypeId, Trigger)> {
    let arrivals = &[("alien migrates here", Trigger::MigratesHere), ("alien is played here", Trigger::PlayedHere)];
    let plays = &[("alien", Trigger::YouPlayAlien), ("biome", Trigger::YouPlayBiome)];
    alt((
        preceded(w("when|whenever a|an"), (type_name, one_of(arrivals))),
        preceded(w("when|whenever you play a|an|another"), (type_name, one_of(plays))),
    ))
    .parse_next(input)
}

/// The part of an alien that a sentence belongs to, if it opens with a trigger.
pub(crate) fn slot_by_trigger(input: &mut Input) -> Option<Slot> {
    Some(match any_trigger(input).ok()?.0[0] {
        Trigger::Attacks => Slot::Claw,
        Trigger::Attacked => Slot::Scales,
        _ => Slot::Wing,
    })
}

fn any_trigger(input: &mut Input) -> Parsed<(Vec<Trigger>, Option<TypeId>)> {
    alt((
        alt((one_of(&TRIGGERS), one_of(&OTHER_TRIGGER_WORDINGS))).map(|trigger| (vec![trigger], None)),
        one_of(&PAIRS).map(|triggers| (triggers.into(), None)),
        arrival_or_death.map(|triggers| (triggers.into(), None)),
        typed.map(|(cause, trigger)| (vec![trigger], Some(cause))),
    ))
    .parse_next(input)
}

/// The trigger that opens a sentence, if one does.
pub(crate) fn occasion(input: &mut Input) -> Parsed<Option<Occasion>> {
    let (start, slot) = (input.len(), input.state.slot);
    let Some((triggers, cause)) = opt(terminated(any_trigger, w(",|:?"))).parse_next(input)? else { return Ok(None) };
    let (trigger, occasion) = (triggers[0], Occasion { triggers, cause });
    match (trigger, slot) {
        _ if occasion == Occasion::of(slot) => {}
        (Trigger::Attacks | Trigger::Attacked, _) => {
            return object(input, start, "this trigger belongs on an alien, in its text, claw or scales");
        }
        (Trigger::Migrates, Slot::Biome) => return object(input, start, "a biome never moves"),
        (Trigger::MigratesHere | Trigger::PlayedHere, Slot::Wing) => {
            return object(input, start, "this trigger belongs on a biome");
        }
        (_, Slot::Wing | Slot::Biome) => {}
        _ => return object(input, start, "only a wing or a biome can wait for a trigger"),
    }
    input.state.it.set(match trigger {
        Trigger::Played | Trigger::Migrates if slot == Slot::Wing => Some((Pick::This, Piece::Alien)),
        Trigger::MigratesHere | Trigger::PlayedHere | Trigger::YouPlayAlien => Some((Pick::Other, Piece::Alien)),
        _ => None,
    });
    Ok(Some(occasion))
}
