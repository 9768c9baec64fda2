//! Makes sets at random from the whole grammar.

use crate::games::biomes::cards::{Ability, Definition, Node, is_basic};
use crate::games::biomes::rules::Biomes;
use crate::games::tests::{Writer, deck_of, game_of, set_of};
use crate::input::{Card, Problems, Surroundings};

const TYPES: [&str; 2] = ["lava", "ocean"];
const VENOM: (&str, &str) = ("Venom N", "When this deals damage to an alien, put N poison counters on it.");
const TOKENS: &str = "\
Grub|token|lava||1|2|1|||||When this dies, gain 1 energy.
Rubble|token|ocean|2
Spark|token||||||||||When you draw this, lose 1 energy. Deal 1 damage to target alien.
";

/// Each option with the values that it may take beside its default.
const OPTIONS: [(&str, &[&str]); 19] = [
    ("mulligan", &["'redraw'", "'choose'"]),
    ("hand_limit", &["3", "7"]),
    ("biomes_per_turn", &["2"]),
    ("aliens_per_turn", &["1"]),
    ("events_per_turn", &["1"]),
    ("counter_attack", &["true"]),
    ("second_player_energy", &["5"]),
    ("second_player_cards", &["1"]),
    ("empty_deck", &["'lose'", "'fatigue'"]),
    ("stacks_per_zone", &["1", "3"]),
    ("countdown", &["'while_reached'", "'instant'"]),
    ("back_zone_reach", &["'front'", "'any'", "'none'"]),
    ("aliens_shield_biomes", &["true"]),
    ("biome_toughness", &["'stack'"]),
    ("starvation", &["'own_turn'", "'after_loss'"]),
    ("migrate_on_arrival", &["false"]),
    ("deck_out", &["'both_fail_to_draw'"]),
    ("excess_damage", &["'carries'"]),
    ("mode", &["'coop'"]),
];

pub struct Generator(Writer);

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self(Writer::new(include_str!("phrases.txt"), seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound)
    }

    /// For an `alien`, a `biome` or an `event`. Not every text makes sense.
    pub fn text(&mut self, kind: &str) -> String {
        self.0.expand(&format!("{{{kind}}}"))
    }

    fn sound_text(&mut self, kind: &str, is_basic_only: bool) -> String {
        let is_sound = |text: &String| {
            understood(kind, text).is_ok_and(|tree| !is_basic_only || Node::all_of(&tree).all(is_basic))
        };
        std::iter::repeat_with(|| self.text(kind)).find(is_sound).unwrap()
    }

    /// A matchup, and the set that it was made from. A third of them have only basic text, for the quick paths.
    pub fn game(&mut self) -> (Biomes, String) {
        let is_basic_only = self.below(3) == 0;
        let mut sheet = format!(
            "name|kind|type|resources|consumption|health|attack|evolves_from|weakness|resistance|energy_cost|text\n{TOKENS}"
        );
        let mut names = Vec::new();
        for (kind, count) in [("biome", 6), ("alien", 7), ("event", 5)] {
            for number in 0..count {
                let (name, type_name) = (format!("{}{number}", &kind[..1].to_uppercase()), TYPES[number % 2]);
                let text = if kind != "event" && self.below(4) == 0 {
                    String::new()
                } else {
                    self.sound_text(kind, is_basic_only)
                };
                let cost = if is_basic_only || self.below(8) > 0 { 0 } else { 1 + self.below(3) };
                let numbers = match kind {
                    "biome" => format!("{type_name}|{}||||||", 1 + self.below(4)),
                    "alien" => {
                        let [consumption, health, attack] = [self.below(4), 1 + self.below(7), self.below(4)];
                        let [weakness, resistance] = [0; 2].map(|_| ["", "", "lava 2", "ocean"][self.below(4)]);
                        let base = if number >= 5 { format!("A{}", 3 * number - 14) } else { String::new() };
                        format!("{type_name}||{consumption}|{health}|{attack}|{base}|{weakness}|{resistance}")
                    }
                    _ => "|||||||".into(),
                };
                sheet += &format!("{name}|{kind}|{numbers}|{cost}|{text}\n");
                names.push(name);
            }
        }
        let mut options =
            "start_energy = 30\nstart_hand = 7\ndraws_per_turn = 2\nmaterial_goal = 25\nmax_turns = 40\n".to_owned();
        for (option, values) in OPTIONS.into_iter().skip(if is_basic_only { 6 } else { 0 }) {
            if self.below(10) == 0 {
                options += &format!("{option} = {}\n", values[self.below(values.len())]);
            }
        }
        let set = set_of::<Biomes>(
            &format!("{options}keywords.'{}' = '{}'", VENOM.0, VENOM.1.replace(", ", ",\u{a0}")),
            &sheet,
        );
        let decks = [0; 2].map(|_| {
            deck_of(&set, "deck", (0..36).map(|_| names[self.below(names.len())].as_str()).collect::<Vec<_>>())
        });
        (game_of(&set, decks), options + &sheet)
    }
}

/// The card of this kind with this text, in a generated set.
pub fn read(kind: &str, text: &str, problems: &mut Problems) -> Definition {
    let tokens = [("Grub", "health"), ("Rubble", "resources"), ("Spark", "text")]
        .map(|(name, column)| Card::invent(name, &[("kind", "token"), (column, "1")]));
    let surroundings =
        Surroundings { keywords: vec![(VENOM.0.into(), VENOM.1.into())], mentioned: tokens.into(), has_costs: true };
    Definition::read(
        &Card { surroundings, ..Card::invent("Zed", &[("kind", kind), ("text", text)]) },
        &types(),
        problems,
    )
}

pub fn types() -> [String; 2] {
    TYPES.map(String::from)
}

pub fn understood(kind: &str, text: &str) -> Result<Vec<Ability>, String> {
    let mut problems = Problems::default();
    let card = read(kind, text, &mut problems);
    problems.first_error().map_or(Ok(card.abilities), |error| Err(error.message()))
}
