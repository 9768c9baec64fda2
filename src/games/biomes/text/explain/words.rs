//! What is needed to put names to a text, and the plainest of those names.

use std::collections::VecDeque;

use crate::games::biomes::cards::{Choice, Happening, Kind, Measure, PickId, Pile, Stat, TypeId, Zone};

pub(crate) struct Words<'a> {
    pub(super) types: &'a [String],
    /// What "this" is.
    pub(super) kind: Kind,
    pub(super) happening: Option<Happening>,
    /// What the script has picked so far: its participle and its kind, and whether there may be several.
    pub(super) picks: Vec<(PickId, &'static str, Kind, bool)>,
    /// Choices that are to be said where they are first used.
    pub(super) unsaid: VecDeque<Choice>,
}

impl<'a> Words<'a> {
    pub fn new(types: &'a [String], kind: Kind) -> Self {
        Self { types, kind, happening: None, picks: Vec::new(), unsaid: VecDeque::new() }
    }

    pub(super) fn type_name(&self, id: TypeId) -> &'a str {
        &self.types[usize::from(id)]
    }
}

pub(crate) fn noun(kind: Kind, is_plural: bool) -> String {
    let word = ["alien", "biome", "stack", "event", "card", "player", "target"][kind as usize];
    format!("{word}{}", if is_plural { "s" } else { "" })
}

pub(super) fn zone_name(zone: Zone) -> &'static str {
    ["front zone", "back zone"][zone as usize]
}

pub(crate) fn pile_name(pile: Pile) -> &'static str {
    ["hand", "deck", "grave", "exile"][pile as usize]
}

pub(crate) fn stat_name(stat: Stat) -> &'static str {
    ["resources", "attack", "health", "consumption", "energy cost"][stat as usize]
}

pub(super) fn measure_name(measure: &Measure) -> String {
    match measure {
        Measure::Stat(stat) => stat_name(*stat).into(),
        Measure::Counters(Some(kind)) => format!("{kind} counters"),
        Measure::Counters(None) => "counters".into(),
        Measure::FullHealth => "full health".into(),
        Measure::Damage => "damage".into(),
        Measure::Height => "height".into(),
        Measure::StackResources => "stack resources".into(),
        Measure::Energy => "energy".into(),
        Measure::Material => "material".into(),
    }
}

/// "A lava alien", "an ocean alien".
pub(super) fn with_article(phrase: &str) -> String {
    format!("{} {phrase}", if phrase.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

pub(super) fn as_a_sentence(text: &str) -> String {
    let stop = if text.ends_with(".\"") { "" } else { "." };
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).chain(stop.chars()).collect()
}
