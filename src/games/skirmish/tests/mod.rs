//! Sets figures down by hand, and scripts the cards that are drawn.

mod agreement;
mod encoding;
mod facts;
mod free_moves;
mod generator;
mod intents;
mod powers;
mod reference;
mod remarks;
mod rules;
mod shortcuts;
mod soak;
mod wording;

use super::cards::Terrain;
use super::geometry::{MILLIMETRE, Point};
use super::rules::Skirmish;
use super::state::{Action, Aim, Phase, Piece, State};
use crate::engine::{Game, Script, Seat, Seating, Status};
use crate::games::bits::Bits;
use crate::games::checking::CheckedSet;
use crate::games::lab_game::{CheckedDeck, LabGame};
use crate::games::tests::{deck_of, game_of, set_of};

/// A team is its base and cards A, B and C, or X, Y and Z.
const CARDS: &str = "\
name|kind|combat|roll|figures|terrain|win
A|figure|5|1
B|figure|3|2|2
C|figure|3|4
X|figure|4|1
Y|figure|5|3
Z|figure|1|6
Camp|base|||||Survive 1000 turns.
";

/// The first figures of cards A, B and C in seat 0, and of X, Y and Z in seat 1.
const A: u8 = 0;
const B: u8 = 3;
const C: u8 = 6;
const X: u8 = 9;
const Y: u8 = 12;
const Z: u8 = 15;

/// `base` is `TERRAIN|WIN`, and goes to the first team.
fn set(options: &str, base: &str) -> CheckedSet {
    set_of::<Skirmish>(options, &format!("{CARDS}Home|base||||{base}\n"))
}

fn teams(set: &CheckedSet) -> [CheckedDeck; 2] {
    [deck_of(set, "A", ["A", "B", "C", "Home"]), deck_of(set, "X", ["Camp", "X", "Y", "Z"])]
}

const NO_WIN: &str = "|Survive 1000 turns.";

fn point(x: i32, y: i32) -> Point {
    Point { x: x * MILLIMETRE, y: y * MILLIMETRE }
}

fn engage(figure: u8, enemy: u8) -> Action {
    Action::Move { figure, aim: Aim::Engage { enemy, side: 0 } }
}

fn step(figure: u8, direction: u8) -> Action {
    Action::Move { figure, aim: Aim::Step { direction, half: false } }
}

struct Field {
    game: Skirmish,
    state: State,
}

impl Field {
    /// At the first decision of the set-up. `draws` are the opening ones: a card of the hand, or 3 for infinity.
    fn opening(options: &str, base: &str, draws: &[u32]) -> Self {
        let set = set(options, base);
        let game: Skirmish = game_of(&set, teams(&set));
        let state = game.start(&Seating::new(&[0, 1, 1, 1]), &mut Script(draws.iter().copied().collect()), &mut ());
        Self { game, state }
    }

    /// In seat 0's first turn, with only these figures on the table, in millimetres. Seat 0's base is at the bottom.
    fn new(options: &str, base: &str, figures: &[(u8, i32, i32)]) -> Self {
        let players = set(options, base).players();
        let mut field = Self::opening(options, base, &[3, 0, 0, 0][..players]);
        (field.state.phase, field.state.active, field.state.turn, field.state.records[0].turns) =
            (Phase::Turn, 0, 1, 1);
        figures.iter().for_each(|&(figure, x, y)| field.state.put(figure, point(x, y)));
        field
    }

    fn with(mut self, kind: Terrain, x: i32, y: i32) -> Self {
        self.state.add_terrain(Piece { centre: point(x, y), kind, owner: 0, visitors: 0 });
        Bits::ones(self.state.on_table).for_each(|figure| self.state.put(figure, self.state.disc(figure).centre));
        self
    }

    fn actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        self.game.actions(&self.state, &mut actions);
        actions
    }

    fn offers(&self, action: Action) -> bool {
        self.actions().contains(&action)
    }

    /// `draws` are the mover's and the enemy's in each fight: one of the two other figure cards, or 2 for infinity.
    #[track_caller]
    fn play(&mut self, action: Action, draws: &[u32]) -> &mut Self {
        assert!(self.result().is_empty() && self.offers(action), "{action:?} is not legal");
        self.game.apply(&mut self.state, action, &mut Script(draws.iter().copied().collect()), &mut ());
        self
    }

    fn pass(&mut self, times: usize) -> &mut Self {
        (0..times).fold(self, |field, _| field.play(Action::Pass, &[]))
    }

    fn standing<const N: usize>(&self, figures: [u8; N]) -> [bool; N] {
        figures.map(|figure| self.state.on_table >> figure & 1 == 1)
    }

    /// The ending and the first two seats' payoffs, or nothing while the game goes on.
    fn result(&self) -> String {
        let Status::Over(outcome) = self.game.status(&self.state) else { return String::new() };
        let ending = outcome.ending().map_or("unfinished", |ending| Skirmish::ENDINGS[usize::from(ending)]);
        format!("{ending} {}:{}", outcome.payoff(Seat::new(0)), outcome.payoff(Seat::new(1)))
    }
}
