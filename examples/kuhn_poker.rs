//! Kuhn poker and a bot for it, as a third party would add them: `cargo run --release --example kuhn_poker`.
//!
//! Each player antes 1 and gets one of three cards. They may check or bet 1, and then fold or call.

use std::ops::RangeInclusive;

use tiltlab::{
    BotError, BotRng, Chance, Game, Match, Mcts, MctsSettings, Observer, Outcome, Policy, Random, Seat, Status, Stream,
};

const SHOWDOWN: u8 = 0;
const FOLD: u8 = 1;
const JACK: u8 = 0;
const QUEEN: u8 = 1;

struct Kuhn;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Move {
    /// Check, or fold.
    Pass,
    /// Bet, or call.
    Bet,
}

type Bidding = [Option<Move>; 3];

#[derive(Clone)]
struct Hand {
    cards: [u8; 2],
    bidding: Bidding,
}

/// The other card is not here, so no bot can read it.
#[derive(PartialEq)]
struct View {
    seat: Seat,
    card: u8,
    bidding: Bidding,
}

fn other_card(card: u8, chance: &mut impl Chance) -> u8 {
    (card + 1 + chance.below(Stream::DICE, 2) as u8) % 3
}

impl Game for Kuhn {
    type Setup = ();
    type State = Hand;
    type Action = Move;
    type Event = ();
    type View<'a> = View;

    fn payoffs(&self) -> RangeInclusive<i32> {
        -2..=2
    }

    fn start(&self, (): &(), chance: &mut impl Chance, _: &mut impl Observer<()>) -> Hand {
        let first = chance.below(Stream::DICE, 3) as u8;
        Hand { cards: [first, other_card(first, chance)], bidding: [None; 3] }
    }

    fn status(&self, hand: &Hand) -> Status {
        use Move::{Bet, Pass};
        let first_gets = |ending, chips: i16| Status::Over(Outcome::with_payoffs(ending, &[chips, -chips]));
        let sign = if hand.cards[0] > hand.cards[1] { 1 } else { -1 };
        match hand.bidding {
            [Some(Pass), Some(Pass), _] => first_gets(SHOWDOWN, sign),
            [Some(Bet), Some(Bet), _] | [_, _, Some(Bet)] => first_gets(SHOWDOWN, 2 * sign),
            [Some(Bet), Some(Pass), _] => first_gets(FOLD, 1),
            [_, _, Some(Pass)] => first_gets(FOLD, -1),
            bidding => Status::Decide(Seat::new(bidding.iter().flatten().count() % 2)),
        }
    }

    fn actions(&self, _: &Hand, out: &mut Vec<Move>) {
        out.extend([Move::Pass, Move::Bet]);
    }

    fn apply(&self, hand: &mut Hand, action: Move, _: &mut impl Chance, _: &mut impl Observer<()>) {
        hand.bidding[hand.bidding.iter().flatten().count()] = Some(action);
    }

    fn view(&self, hand: &Hand, seat: Seat) -> View {
        View { seat, card: hand.cards[seat.index()], bidding: hand.bidding }
    }

    fn sample(&self, view: &View, chance: &mut impl Chance) -> Hand {
        let mut cards = [other_card(view.card, chance); 2];
        cards[view.seat.index()] = view.card;
        Hand { cards, bidding: view.bidding }
    }
}

/// One of Kuhn's equilibria: the first player never opens.
struct BestPlay;

impl Policy<Kuhn> for BestPlay {
    fn choose(&mut self, _: &Kuhn, view: &View, _: &[Move], rng: &mut BotRng) -> Result<Move, BotError> {
        let faces_a_bet = view.bidding.contains(&Some(Move::Bet));
        let thirds = match (view.card, faces_a_bet) {
            _ if view.bidding[0].is_none() => 0,
            (JACK, true) | (QUEEN, false) => 0,
            (JACK, false) | (QUEEN, true) => 1,
            _ => 3,
        };
        Ok(if rng.pick(3) < thirds { Move::Bet } else { Move::Pass })
    }
}

fn first_players_winnings(games: u64, policy: impl Fn(Seat) -> Box<dyn Policy<Kuhn>> + Sync) -> Result<f64, BotError> {
    Ok(Match::new(games).play(&Kuhn, |_| (), policy)?.mean_payoff(Seat::new(0)).unwrap_or(0.0))
}

fn search_against_random(seat: Seat) -> Box<dyn Policy<Kuhn>> {
    if seat.index() == 0 { Box::new(Mcts::new(MctsSettings::default())) } else { Box::new(Random) }
}

fn main() -> Result<(), BotError> {
    println!("The first player's winnings in a hand:");
    println!("  random against random  {:+.3}", first_players_winnings(1_000_000, |_| Box::new(Random))?);
    println!("  MCTS against random    {:+.3}", first_players_winnings(20_000, search_against_random)?);
    println!("  best play on each side {:+.3}", first_players_winnings(1_000_000, |_| Box::new(BestPlay))?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    // Every margin is four standard errors.

    #[test]
    fn random_play_pays_as_it_should() {
        let results = Match::new(1_600_000).play(&Kuhn, |_| (), |_| Box::new(Random)).unwrap();
        for (chips, sixteenths) in [(-2, 3), (-1, 4), (1, 6), (2, 3)] {
            assert!(
                results.count(|outcome| outcome.payoff(Seat::new(0)) == chips).abs_diff(sixteenths * 100_000) < 2_450
            );
        }
    }

    #[test]
    fn best_play_costs_the_first_player_an_eighteenth() {
        assert!((first_players_winnings(2_000_000, |_| Box::new(BestPlay)).unwrap() + 1.0 / 18.0).abs() < 0.0034);
    }

    #[test]
    fn the_search_beats_random_play_without_seeing_the_other_card() {
        assert!(first_players_winnings(5_000, search_against_random).unwrap() > 0.125 + 0.083);
        let coverage = tiltlab::conformance::check(&Kuhn, &(), &mut Mcts::new(MctsSettings::default()), 200).unwrap();
        assert!(coverage.with_secrets > 100);
    }
}
