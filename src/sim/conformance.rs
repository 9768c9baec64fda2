//! Checks that any [`Game`] keeps the promises that bots and the runner rely on.

use crate::engine::{Deal, Game, MAX_SEATS, Policy, Seat, Status};

/// A game that takes more decisions than this is taken never to end.
const MAX_DECISIONS: u64 = 1_000_000;

/// What a passed check covered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// The positions that were checked.
    pub positions: u64,
    /// Those where sampling changed what another seat sees. In a game with secrets this should be far above 0, or
    /// else the view holds them.
    pub with_secrets: u64,
}

/// A broken promise, and where to find it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, decision {decision}: {promise}")]
#[non_exhaustive]
pub struct Violation {
    /// The index of the game.
    pub game: u64,
    /// How many decisions into it.
    pub decision: u64,
    /// What is wrong.
    pub promise: &'static str,
}

/// Plays `games` seeded random games, and checks every position:
///
/// - there is a legal action, none is listed twice, and [`Game::random_action`] gives one of them;
/// - a sampled state keeps the deciding seat, its view and its legal actions;
/// - changing what is hidden changes neither what is sampled nor what `policy` chooses;
/// - the game ends, with payoffs in its stated range.
///
/// # Errors
/// The first promise that is broken.
pub fn check<G: Game>(game: &G, setup: &G::Setup, policy: &mut dyn Policy<G>, games: u64) -> Result<Coverage, Violation>
where
    for<'a> G::View<'a>: PartialEq,
{
    let mut coverage = Coverage::default();
    for index in 0..games {
        let deal = Deal::new(1, index);
        let (mut dice, mut rng) = (deal.dice(), deal.bot_rng(Seat::new(0)));
        let mut state = game.start(setup, &mut dice, &mut ());
        for decision in 0.. {
            let require =
                |holds: bool, promise| if holds { Ok(()) } else { Err(Violation { game: index, decision, promise }) };
            require((1..=MAX_SEATS).contains(&game.seats()), "a game has one to four seats")?;
            require(decision < MAX_DECISIONS, "the game does not end")?;
            let seats = || (0..game.seats()).map(Seat::new);
            let seat = match game.status(&state) {
                Status::Decide(seat) => seat,
                Status::Over(outcome) => {
                    let in_range = outcome.ending().is_none()
                        || seats().all(|seat| game.payoffs().contains(&outcome.payoff(seat)));
                    require(in_range, "a payoff is outside the stated range")?;
                    break;
                }
            };
            require(seat.index() < game.seats(), "the deciding seat does not exist")?;
            let legal = actions(game, &state);
            let mut distinct = legal.clone();
            distinct.sort_unstable();
            distinct.dedup();
            require(!legal.is_empty(), "there is no legal action")?;
            require(distinct.len() == legal.len(), "an action is listed twice")?;

            let twin = game.sample(&game.view(&state, seat), &mut rng);
            require(game.status(&twin) == Status::Decide(seat), "a sampled state has another seat deciding")?;
            require(game.view(&twin, seat) == game.view(&state, seat), "a sampled state gives another view")?;
            require(actions(game, &twin) == legal, "a sampled state has other legal actions")?;

            let [first, second] = [&state, &twin].map(|state| game.sample(&game.view(state, seat), &mut rng.clone()));
            require(
                seats().all(|seat| game.view(&first, seat) == game.view(&second, seat)),
                "sampling depends on what is hidden",
            )?;
            let [first, second] =
                [&state, &twin].map(|state| policy.choose(game, &game.view(state, seat), &legal, &mut rng.clone()));
            require(
                first.as_ref().is_ok_and(|choice| legal.contains(choice)),
                "the policy fails, or chooses an illegal action",
            )?;
            require(first == second, "the policy's choice depends on what is hidden, or on earlier calls")?;

            coverage.positions += 1;
            coverage.with_secrets +=
                u64::from(seats().any(|other| game.view(&twin, other) != game.view(&state, other)));
            let action = game.random_action(&state, &mut rng, &mut Vec::new());
            require(legal.contains(&action), "the random action is illegal")?;
            game.apply(&mut state, action, &mut dice, &mut ());
        }
    }
    Ok(coverage)
}

fn actions<G: Game>(game: &G, state: &G::State) -> Vec<G::Action> {
    let mut legal = Vec::new();
    game.actions(state, &mut legal);
    legal
}
