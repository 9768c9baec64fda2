//! A game whose odds are known exactly, to test the runner itself.

use tiltlab::{Chance, Game, Match, Mcts, MctsSettings, Observer, Outcome, Random, Seat, Status};

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

struct TicTacToe;

impl Game for TicTacToe {
    type Setup = ();
    type State = [u16; 2];
    type Action = u16;
    type Event = ();
    type View<'a> = [u16; 2];

    fn start(&self, (): &(), _: &mut impl Chance, _: &mut impl Observer<()>) -> [u16; 2] {
        [0, 0]
    }

    fn status(&self, marks: &[u16; 2]) -> Status {
        match marks.iter().position(|marks| LINES.iter().any(|line| line & !marks == 0)) {
            Some(winner) => Status::Over(Outcome::win(0, Seat::new(winner))),
            None if marks[0] | marks[1] == 0o777 => Status::Over(Outcome::draw(1, [0, 1].map(Seat::new))),
            None => Status::Decide(Seat::new((marks[0] | marks[1]).count_ones() as usize % 2)),
        }
    }

    fn actions(&self, marks: &[u16; 2], out: &mut Vec<u16>) {
        out.extend((0..9).map(|square| 1 << square).filter(|square| square & (marks[0] | marks[1]) == 0));
    }

    fn apply(&self, marks: &mut [u16; 2], square: u16, _: &mut impl Chance, _: &mut impl Observer<()>) {
        marks[(marks[0] | marks[1]).count_ones() as usize % 2] |= square;
    }

    fn view(&self, marks: &[u16; 2], _: Seat) -> [u16; 2] {
        *marks
    }

    fn sample(&self, view: &[u16; 2], _: &mut impl Chance) -> [u16; 2] {
        *view
    }
}

#[test]
fn random_play_has_the_exact_odds() {
    let results = Match::new(1_260_000).play(&TicTacToe, |_| (), |_| Box::new(Random)).unwrap();
    let found = [results.wins(Seat::new(0)), results.wins(Seat::new(1)), results.draws()];
    // Four standard errors.
    assert!(found.iter().zip([737_000, 363_000, 160_000]).all(|(found, exact)| found.abs_diff(exact) < 2_200));
}

#[test]
fn two_searches_draw() {
    let mut settings = MctsSettings::default();
    settings.iterations = 5_000;
    assert_eq!(Match::new(30).play(&TicTacToe, |_| (), |_| Box::new(Mcts::new(settings))).unwrap().draws(), 30);
}
