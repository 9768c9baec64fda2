//! What to suggest for a sentence that is not understood.

use super::explain::Words;
use super::memory::{Memory, Slot};
use super::vocabulary::MISSING;
use crate::games::biomes::cards::Ability;
use crate::language::{Advice, Failure, TextError, Token};

pub(super) const ONE_SHOT_EXAMPLES: [&str; 30] = [
    "Draw 2 cards.",
    "Gain 3 energy.",
    "The opponent loses 2 energy.",
    "The opponent discards 1 card at random.",
    "Deal 3 damage to target enemy alien.",
    "Deal 1 damage to each enemy alien in the front zone.",
    "Deal 4 damage to target enemy biome.",
    "Deal damage to target enemy alien equal to the number of your biomes.",
    "Destroy target enemy biome with 3 or fewer resources.",
    "Heal 2 damage from each of your aliens.",
    "Target friendly alien gets +2 attack this turn.",
    "Give a friendly alien +1/+1.",
    "Target friendly alien gains flying until your next turn.",
    "Set target alien's attack to 1.",
    "Put 2 poison counters on target enemy alien.",
    "Target enemy alien can't attack next turn.",
    "Return target enemy alien to its owner's hand.",
    "Return an alien from your grave to your hand.",
    "Put an alien from your grave onto an empty stack.",
    "Move target alien to another stack.",
    "Create a 1/1 Larva on an empty stack.",
    "Search your deck for a biome.",
    "Look at the top 3 cards of your deck. Put one into your hand and the rest on the bottom.",
    "Mill 3 cards from the opponent's deck.",
    "If you have less material than the opponent, draw 2 cards.",
    "You may discard a card. If you do, draw 2 cards.",
    "Choose one — Draw 2 cards; or gain 4 energy.",
    "Prevent all damage dealt to your aliens until your next turn.",
    "Flip a coin. If heads, draw 2 cards. If tails, lose 2 energy.",
    "Roll a die: on 4 or more, deal 2 damage to target enemy alien.",
];

/// Sentences to suggest, beyond the one-shot ones.
pub(super) fn examples(slot: Slot) -> &'static [&'static str] {
    match slot {
        Slot::Event => &[
            "Gain 1 energy for each of your biomes.",
            "This turn, whenever an enemy alien dies, draw a card.",
            "No effect.",
        ],
        Slot::Claw => &["Deal 1 damage to the biome under the defender.", "This attack deals 2 more damage."],
        Slot::Scales => &["Prevent 1 damage.", "Deal 2 damage to the attacker."],
        Slot::Wing => &[
            "Your other aliens have +1 attack.",
            "This can always attack the back zone.",
            "This has +1 attack for each biome in its stack.",
            "This takes 1 less damage from attacks.",
            "This deals 2 more damage to biomes.",
            "This can't be attacked while it is in the back zone.",
            "Your other aliens need 1 less.",
            "When this is played, draw 1 card.",
            "When this dies, the opponent loses 2 energy.",
            "When this kills an alien, put a +1/+1 counter on this.",
            "At the start of your turn, heal 1 damage from this.",
            "Once per turn, pay 2 energy: draw a card.",
            "Instead of attacking, heal 2 damage from target alien.",
        ],
        Slot::Biome => &[
            "The alien here has +2 health.",
            "The alien here needs 1 less.",
            "The alien here takes 1 less damage.",
            "This has +2 resources while an alien is here.",
            "This counts as every type.",
            "When an alien migrates here, draw 1 card.",
            "When this is destroyed, deal 2 damage to each enemy alien.",
            "At the end of your turn, gain 1 energy.",
            "Remove 3 spore counters from this: draw a card.",
        ],
    }
}

pub(super) fn advice(
    failure: Failure,
    words: &[Token],
    memory: &Memory,
    read: &dyn Fn(&[Token]) -> Option<Vec<Ability>>,
) -> TextError {
    let is_standing = matches!(memory.slot, Slot::Wing | Slot::Biome);
    let mut all: Vec<&str> = examples(memory.slot).to_vec();
    all.extend(ONE_SHOT_EXAMPLES.iter().filter(|_| !is_standing));
    let reread = |mended: &[Token]| {
        let abilities = read(mended)?;
        Words::new(memory.lexicon.types, memory.slot.kind()).lines(&abilities).pop().map(|(_, line)| line)
    };
    Advice {
        missing: &MISSING,
        types: memory.lexicon.types,
        examples: &all,
        reread: &reread,
        manual: "docs/card-text.md",
    }
    .explain(failure, words)
}
