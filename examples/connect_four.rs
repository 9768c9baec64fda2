//! Connect Four as a third party would add it: `cargo run --release --example connect_four`.
//!
//! It has no chance and no secrets, so a view is the state itself.

use std::time::Instant;

use tiltlab::{
    BotError, BotRng, Chance, Deal, Game, Match, Mcts, MctsSettings, Observer, Outcome, Policy, Random, Seat, Status,
};

const COLUMNS: u8 = 7;
const ROWS: u8 = 6;
/// Each column has a spare bit on top, so that no line wraps round.
const HEIGHT: u8 = ROWS + 1;
const FOUR_IN_A_ROW: u8 = 0;
const FULL_BOARD: u8 = 1;

/// The rules.
pub struct ConnectFour;

/// A position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Board {
    /// The discs of whoever moved last.
    last: u64,
    all: u64,
    /// The columns that have room, four bits each from the low end, and how many they are.
    open: u32,
    open_count: u8,
    moves: u8,
    is_won: bool,
}

fn has_four(discs: u64) -> bool {
    let lines = [1, HEIGHT - 1, HEIGHT, HEIGHT + 1].map(|step| {
        let pairs = discs & discs >> step;
        pairs & pairs >> (2 * step)
    });
    lines[0] | lines[1] | lines[2] | lines[3] != 0
}

impl Board {
    fn open_column(&self, place: u8) -> u8 {
        (self.open >> (4 * place) & 0xf) as u8
    }

    fn close(&mut self, column: u8) {
        let place = (0..self.open_count).find(|&place| self.open_column(place) == column).unwrap_or(0);
        let before = (1 << (4 * place)) - 1;
        (self.open, self.open_count) = (self.open & before | self.open >> 4 & !before, self.open_count - 1);
    }
}

impl Game for ConnectFour {
    type Setup = ();
    type State = Board;
    /// A column, from 0.
    type Action = u8;
    type Event = ();
    type View<'a> = Board;

    fn start(&self, (): &(), _: &mut impl Chance, _: &mut impl Observer<()>) -> Board {
        Board { last: 0, all: 0, open: 0x0654_3210, open_count: COLUMNS, moves: 0, is_won: false }
    }

    #[inline]
    fn status(&self, board: &Board) -> Status {
        let mover = usize::from(board.moves % 2);
        if board.is_won {
            Status::Over(Outcome::win(FOUR_IN_A_ROW, Seat::new(1 - mover)))
        } else if board.open_count == 0 {
            Status::Over(Outcome::draw(FULL_BOARD, [0, 1].map(Seat::new)))
        } else {
            Status::Decide(Seat::new(mover))
        }
    }

    #[inline]
    fn actions(&self, board: &Board, out: &mut Vec<u8>) {
        out.extend((0..board.open_count).map(|place| board.open_column(place)));
    }

    #[inline]
    fn apply(&self, board: &mut Board, column: u8, _: &mut impl Chance, _: &mut impl Observer<()>) {
        let bottom = 1 << (column * HEIGHT);
        board.all |= board.all + bottom;
        board.last ^= board.all;
        (board.moves, board.is_won) = (board.moves + 1, has_four(board.last));
        if board.all & bottom << (ROWS - 1) != 0 {
            board.close(column);
        }
    }

    fn view(&self, board: &Board, _: Seat) -> Board {
        *board
    }

    fn sample(&self, view: &Board, _: &mut impl Chance) -> Board {
        *view
    }

    /// Optional, but rollouts spend their time here.
    #[inline]
    fn random_action(&self, board: &Board, rng: &mut BotRng, _: &mut Vec<u8>) -> u8 {
        board.open_column(rng.pick(board.open_count.into()) as u8)
    }
}

/// Lets the search play itself on one thread, and returns how many simulations it ran.
fn self_play(games: u64) -> Result<u64, BotError> {
    let (mut search, mut legal) = (Mcts::new(MctsSettings::default()), Vec::new());
    for deal in (0..games).map(|index| Deal::new(1, index)) {
        let (mut dice, mut rng) = (deal.dice(), deal.bot_rng(Seat::new(0)));
        let mut board = ConnectFour.start(&(), &mut dice, &mut ());
        while let Status::Decide(_) = ConnectFour.status(&board) {
            legal.clear();
            ConnectFour.actions(&board, &mut legal);
            let column = search.choose(&ConnectFour, &board, &legal, &mut rng)?;
            ConnectFour.apply(&mut board, column, &mut dice, &mut ());
        }
    }
    Ok(search.simulations())
}

fn main() -> Result<(), BotError> {
    let search_second = |seat: Seat| -> Box<dyn Policy<ConnectFour>> {
        if seat.index() == 1 { Box::new(Mcts::new(MctsSettings::default())) } else { Box::new(Random) }
    };
    let results = Match::new(50).play(&ConnectFour, |_| (), search_second)?;
    println!(
        "MCTS, going second, wins {} of {} games against random play.",
        results.wins(Seat::new(1)),
        results.games()
    );

    let (started, simulations) = (Instant::now(), self_play(200)?);
    println!(
        "Against itself it runs {:.0} simulations a second.",
        simulations as f64 / started.elapsed().as_secs_f64()
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(columns: &[u8]) -> Board {
        let mut dice = Deal::new(1, 0).dice();
        let mut board = ConnectFour.start(&(), &mut dice, &mut ());
        columns.iter().for_each(|&column| ConnectFour.apply(&mut board, column, &mut dice, &mut ()));
        board
    }

    fn sequences(board: Board, length: u32, dice: &mut impl Chance) -> u64 {
        if length == 0 || board.is_won {
            return u64::from(length == 0);
        }
        let continued = |place| {
            let mut next = board;
            ConnectFour.apply(&mut next, board.open_column(place), dice, &mut ());
            sequences(next, length - 1, dice)
        };
        (0..board.open_count).map(continued).sum()
    }

    #[test]
    fn move_sequences_match_the_known_counts() {
        let counts: Vec<u64> =
            (1..=8).map(|length| sequences(after(&[]), length, &mut Deal::new(1, 0).dice())).collect();
        assert_eq!(counts, [7, 49, 343, 2_401, 16_807, 117_649, 823_536, 5_673_234]);
    }

    #[test]
    fn random_play_matches_openspiels() {
        let results = Match::new(1_000_000).play(&ConnectFour, |_| (), |_| Box::new(Random)).unwrap();
        // Four standard errors of the difference between two runs.
        assert!(
            results.wins(Seat::new(0)).abs_diff(555_376) < 2_800
                && results.wins(Seat::new(1)).abs_diff(442_114) < 2_800
        );
        assert!(
            results.draws().abs_diff(2_510) < 285 && results.decisions().abs_diff(21_306_000) < 42_000,
            "{results:?}"
        );
    }

    #[test]
    fn the_search_takes_a_win_in_one_and_blocks_a_loss_in_one() {
        for (columns, wanted) in [(&[0, 1, 0, 1, 0, 1][..], 0), (&[6, 3, 6, 3, 6], 6), (&[0, 0, 1, 1, 2], 3)] {
            for index in 0..20 {
                let mut rng = Deal::new(1, index).bot_rng(Seat::new(0));
                let choice = Mcts::new(MctsSettings::default()).choose(
                    &ConnectFour,
                    &after(columns),
                    &[0, 1, 2, 3, 4, 5, 6],
                    &mut rng,
                );
                assert_eq!(choice, Ok(wanted), "after {columns:?}");
            }
        }
    }

    #[test]
    fn it_conforms() {
        assert!(tiltlab::conformance::check(&ConnectFour, &(), &mut Random, 200).unwrap().positions > 2_000);
    }
}
