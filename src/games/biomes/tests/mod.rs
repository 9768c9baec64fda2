//! Plays scripted games. Shuffles leave a deck in its written order, and every die roll must be scripted.

mod agreement;
mod controls;
mod encoding;
mod generator;
mod mechanics;
mod properties;
mod reference;
mod remarks;
mod rules;
mod sentences;
mod soak;
mod watchers;
mod wording;

use serde_json::Value;

use super::rules::Biomes;
use super::state::{Action, State};
use crate::engine::{Game, Script, Seat, Seating, Status};
use crate::games::checking::CheckedSet;
use crate::games::lab_game::{CheckedDeck, LabGame};
use crate::games::tests::{deck_of, game_of, set_of};
use crate::input::Problems;

const CARDS: &str = "\
name|kind|type|resources|consumption|health|attack|adaptable|evolves_from|weakness|resistance|wing|claw|scales|effect
Ash|biome|lava|1
Rock|biome|lava|3
Reef|biome|ocean|3
Fern|biome|jungle|3
Peak|biome|lava|25
Imp|alien|lava||2|3|2
Ogre|alien|lava||5|6|4
Fiend|alien|lava||3|5|3||Imp
Demon|alien|lava||3|7|5||Fiend
Eel|alien|ocean||2|5|1|||lava 2
Crab|alien|ocean||2|5|1||||lava 3
Newt|alien|ocean||4|3|1|yes
Ape|alien|jungle||2|5|1
Blank|event|||||||||||||No effect.
";

/// The set with these options, and these rows added to the sheet.
fn set(options: &str, rows: &str) -> CheckedSet {
    set_of::<Biomes>(options, &format!("{CARDS}{rows}\n"))
}

/// `HAND / DRAWS`: blanks fill the hand up to 10 cards and the deck up to 20.
fn deck(set: &CheckedSet, list: &str) -> CheckedDeck {
    let (hand, draws) = list.split_once('/').unwrap_or((list, ""));
    let padded = |names| str::split_whitespace(names).chain(std::iter::repeat("Blank")).take(10);
    deck_of(set, "deck", padded(hand).chain(padded(draws)))
}

struct Duel {
    game: Biomes,
    state: State,
    dice: Script,
}

impl Duel {
    fn new(options: &str, first: &str, second: &str) -> Self {
        Self::with_cards(options, "", first, second)
    }

    fn with_cards(options: &str, rows: &str, first: &str, second: &str) -> Self {
        let set = set(options, rows);
        let game: Biomes = game_of(&set, [first, second].map(|list| deck(&set, list)));
        let mut dice = Script::default();
        let state = game.start(&Seating::default(), &mut dice, &mut ());
        Self { game, state, dice }
    }

    /// `Imp@0` plays a card there, `0>a1`, `0>s1` and `0>e` attack, `0~1` migrates, and `?` answers a choice. The
    /// second seat's places are 16 and up where a card's text aims at them.
    fn label(&self, action: Action) -> String {
        let name =
            |card| self.game.view(&self.state, Seat::new(self.game.scene(&self.state).deciding())).card_name(card);
        match action {
            Action::EndTurn => "end".into(),
            Action::PlayBiome { card, place }
            | Action::PlayAlien { card, place }
            | Action::Evolve { card, place }
            | Action::AimEvent { card, target: place } => format!("{}@{place}", name(card)),
            Action::PlayEvent { card } => name(card).into(),
            Action::AttackAlien { from, place } => format!("{from}>a{place}"),
            Action::AttackStack { from, place } => format!("{from}>s{place}"),
            Action::AttackEnergy { from } => format!("{from}>e"),
            Action::Migrate { from, place } => format!("{from}~{place}"),
            Action::ChooseTarget { target } => format!("?{target}"),
            Action::ChooseCard { card } => format!("?{}", name(card)),
            Action::ChooseEnemyCard { card } => {
                let other = 1 - self.game.scene(&self.state).deciding();
                format!("??{}", self.game.view(&self.state, Seat::new(other)).card_name(card))
            }
            Action::ChoosePlace { target } => format!("@{target}"),
            Action::ChooseMode { mode } => format!("#{mode}"),
            Action::Accept => "yes".into(),
            Action::Decline => "no".into(),
            Action::Activate { place, ability } => format!("{place}!{ability}"),
        }
    }

    fn actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        self.game.actions(&self.state, &mut actions);
        actions
    }

    /// The legal actions whose labels hold `part`.
    fn offers(&self, part: &str) -> String {
        let mut labels: Vec<String> = self.actions().into_iter().map(|action| self.label(action)).collect();
        labels.retain(|label| label.contains(part));
        labels.sort();
        labels.join(" ")
    }

    /// `d3` scripts the next roll as a 3.
    #[track_caller]
    fn play(&mut self, labels: &str) -> &mut Self {
        for label in labels.split_whitespace() {
            if let Some(roll) = label.strip_prefix('d').and_then(|roll| roll.parse::<u32>().ok()) {
                self.dice.0.push_back(roll - 1);
                continue;
            }
            assert_eq!(self.result(), "", "the game is over before {label}");
            let action = self.actions().into_iter().find(|action| self.label(*action) == label);
            let Some(action) = action else { panic!("{label} is not among: {}", self.offers("")) };
            self.game.apply(&mut self.state, action, &mut self.dice, &mut ());
        }
        self
    }

    fn player(&self, seat: usize) -> Value {
        self.game.picture(&self.state)["players"][seat].take()
    }

    fn both(&self, field: &str) -> [i64; 2] {
        [0, 1].map(|seat| self.player(seat)[field].as_i64().unwrap())
    }

    /// Null if there is none.
    fn stack(&self, seat: usize, place: u8) -> Value {
        self.player(seat)["stacks"]
            .as_array()
            .unwrap()
            .iter()
            .find(|stack| stack["place"] == place)
            .cloned()
            .unwrap_or_default()
    }

    fn alien(&self, seat: usize, place: u8) -> Value {
        self.stack(seat, place)["alien"].clone()
    }

    /// The cards of a pile, without the blanks.
    fn pile(&self, seat: usize, pile: &str) -> String {
        let player = self.player(seat);
        let mut names: Vec<&str> = player[pile].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        names.retain(|name| *name != "Blank");
        names.sort();
        names.join(" ")
    }

    /// The ending and the payoffs, or nothing while the game goes on.
    fn result(&self) -> String {
        let Status::Over(outcome) = self.game.status(&self.state) else { return String::new() };
        let ending = outcome.ending().map_or("unfinished", |ending| Biomes::ENDINGS[usize::from(ending)]);
        format!("{ending} {}:{}", outcome.payoff(Seat::new(0)), outcome.payoff(Seat::new(1)))
    }
}
