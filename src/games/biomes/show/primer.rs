//! The rules in brief, under a matchup's options.

use crate::games::biomes::cards::{BackZoneReach, Countdown, EmptyDeck, Power, Rules, Starvation};
use crate::games::biomes::rules::Biomes;
use crate::games::biomes::text::keyword_meanings;
use crate::input::names::counted;

fn only_if(applies: bool, sentence: &str) -> &str {
    if applies { sentence } else { "" }
}

fn winning(rules: &Rules) -> String {
    let (goal, die) = (rules.material_goal, rules.countdown_die);
    let countdown = match rules.countdown {
        Countdown::Instant => format!("The game ends as soon as anyone has {goal} material"),
        Countdown::Latched => {
            format!("Once anyone has had {goal} material, each turn ends with a d{die}. A 1 ends the game")
        }
        Countdown::WhileReached => {
            format!("While anyone has {goal} material, each turn ends with a d{die}. A 1 ends the game")
        }
    };
    format!(
        "You lose when your energy is 0 or less. {countdown}, and more material wins. When both decks are empty, \
         more energy plus material wins.{}",
        only_if(
            rules.cooperative,
            " This game is co-operative: both win if those figures are equal, and otherwise both lose."
        )
    )
}

fn turn(rules: &Rules) -> String {
    let limits = ["alien", "biome", "event"].into_iter().zip(rules.plays_per_turn);
    let limits = limits.filter_map(|(kind, most)| Some(format!(" You may play {} a turn.", counted(most?, kind))));
    format!(
        "You draw {}, then play any cards and act with each of your aliens, in any order. A card is free unless it has \
         an energy cost. An event does what it says, and goes to the grave.{}{}{}",
        counted(rules.draws_per_turn, "card"),
        limits.collect::<String>(),
        rules.hand_limit.map_or(String::new(), |most| format!(" You end by discarding down to {most}.")),
        match rules.empty_deck {
            EmptyDeck::Nothing => "",
            EmptyDeck::Lose => " Drawing from an empty deck loses.",
            EmptyDeck::Fatigue => " Drawing from an empty deck costs 1 energy, then 2, and so on.",
        }
    )
}

fn attacks(rules: &Rules) -> String {
    format!(
        "An alien attacks an enemy alien or stack or, if the opponent has no alien, their energy. Their back zone is \
         in reach only while their front zone has no alien.{}{} The damage is its attack, plus the defender's weakness \
         to its type and less its resistance.{} Aliens keep their damage. When it reaches their health they die, and \
         their owner loses as much energy as they ate. A stack loses its top biome once one turn's damage reaches {}.{}",
        match rules.back_zone_reach {
            BackZoneReach::Same => "",
            BackZoneReach::Front => " From your back zone you reach only their front.",
            BackZoneReach::Any => " From your back zone you reach both zones.",
            BackZoneReach::None => " No one attacks from the back zone.",
        },
        only_if(rules.aliens_shield_biomes, " A stack with an alien cannot be attacked."),
        only_if(rules.has_counter_attacks, " An attacked alien strikes back."),
        if rules.whole_stack_is_tough { "the stack's resources" } else { "that biome's resources" },
        only_if(rules.excess_damage_carries, " What is left goes on to the next biome."),
    )
}

fn starvation(rules: &Rules) -> String {
    let when = match rules.starvation {
        Starvation::EveryTurn => "At the end of every turn, an alien",
        Starvation::OwnTurn => "At the end of its owner's turn, an alien",
        Starvation::AfterLoss => "At the end of every turn, an alien whose stack has lost a biome",
    };
    format!("{when} takes 1 damage for each resource that it eats and its stack lacks. It dies with its last biome.")
}

const BIOMES: &str = "A biome starts a stack in your front or back zone, or covers one. A stack has the resources of \
    all its biomes, and the type and text of the top one. Your material is the resources of all your stacks.";
const ALIENS: &str = "An alien goes on an empty stack that has its type on top, and as many resources as it eats (its \
    consumption). Once a turn it attacks or migrates to another such stack, but it cannot attack as it arrives. An \
    evolution goes on the alien that it names. Wing text always applies, claw text follows its attack, and scales text \
    comes before an attack on it.";

impl Biomes {
    pub(crate) fn primer(&self) -> Vec<(String, String)> {
        let (rules, catalogue) = (&self.rules, &self.catalogue);
        let is_in_use = |power: Power| {
            catalogue.uses.has_powers(power.bit())
                || (power == Power::Adaptable && catalogue.definitions.iter().any(|card| card.is_adaptable))
        };
        let keywords: Vec<_> =
            keyword_meanings(is_in_use).map(|(word, meaning)| format!("{word}: {meaning}.")).collect();
        let parts = [
            ("Winning", winning(rules)),
            ("A turn", turn(rules)),
            ("Biomes", BIOMES.into()),
            ("Aliens", ALIENS.into()),
            ("Attacks", attacks(rules)),
            ("Starvation", starvation(rules)),
            ("Keywords", keywords.join("\n")),
        ];
        parts.into_iter().filter(|(_, text)| !text.is_empty()).map(|(heading, text)| (heading.into(), text)).collect()
    }
}
