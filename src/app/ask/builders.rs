//! The request for each question, and what may be said in it.

use std::ops::RangeInclusive;

use super::request::{Request, Topic, owned};
use crate::games::CheckedSet;
use crate::lab::balance::BalanceResults;
use crate::lab::cards::CardsResults;
use crate::lab::compare::CompareResults;
use crate::lab::ladder::LadderResults;
use crate::lab::odds::OddsResults;
use crate::lab::rulings::RulingsResults;
use crate::lab::run::RunResults;
use crate::lab::sweep::SweepResults;
use crate::lab::train::TrainResults;
use crate::lab::tune::TuneResults;
use crate::lab::{Answer, Gate};

/// Every deck against every other, and the cards that stand out.
pub type Run = Request<RunResults>;

impl Default for Run {
    fn default() -> Self {
        Self::new()
    }
}

impl Run {
    /// With all its defaults.
    pub fn new() -> Self {
        Self::about(Topic::Run, |answer| if let Answer::Run(results) = answer { Some(results) } else { None })
    }

    /// Games for each matchup. The default depends on the game and the bot.
    pub fn games(mut self, games: u64) -> Self {
        self.asked.games = Some(games);
        self
    }

    /// Plays until every interval has this half-width, such as 0.005. The games are then a cap.
    pub fn precision(mut self, half_width: f64) -> Self {
        self.asked.precision = Some(half_width);
        self
    }

    /// Adds a gate. The gates set the report's outcome.
    pub fn require(mut self, gate: Gate) -> Self {
        self.asked.gates.push(gate);
        self
    }

    /// Plays again with this bot, at about a quarter of the cost, and marks each finding as holding or not. `none` plays
    /// nothing more. The default is `greedy` if no bot is named, and otherwise `none`.
    pub fn second_opinion(mut self, bot: &str) -> Self {
        self.asked.second_opinion = Some(bot.into());
        self
    }

    /// Measures how the games feel on far more of them, with the measures that are costly.
    pub fn feel(mut self) -> Self {
        self.asked.feel = true;
        self
    }

    /// Also writes `games.csv`, with a row for each game. The context must give a folder.
    pub fn per_game(mut self) -> Self {
        self.asked.per_game = true;
        self
    }

    /// Repeats the run under each of these, and says which findings hold for all.
    pub fn bots(mut self, bots: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.asked.bots = owned(bots);
        self
    }
}

/// What each card is worth, from its deck with it and without it.
pub type Cards = Request<CardsResults>;

impl Default for Cards {
    fn default() -> Self {
        Self::new()
    }
}

impl Cards {
    /// With all its defaults.
    pub fn new() -> Self {
        Self::about(Topic::Cards, |answer| if let Answer::Cards(results) = answer { Some(results) } else { None })
    }

    /// Games for each matchup. The default depends on the game and the bot.
    pub fn games(mut self, games: u64) -> Self {
        self.asked.games = Some(games);
        self
    }

    /// Plays until every interval has this half-width, such as 0.005. The games are then a cap.
    pub fn precision(mut self, half_width: f64) -> Self {
        self.asked.precision = Some(half_width);
        self
    }

    /// Rates the whole sheet over this many random decks, in place of any that [`decks`](Request::decks) names.
    pub fn random_decks(mut self, count: usize) -> Self {
        self.asked.random_decks = Some(count);
        self
    }
}

/// The exact odds of every fight, in a game that has fights.
pub type Odds = Request<OddsResults>;

impl Default for Odds {
    fn default() -> Self {
        Self::new()
    }
}

impl Odds {
    /// With all its defaults.
    pub fn new() -> Self {
        Self::about(Topic::Odds, |answer| if let Answer::Odds(results) = answer { Some(results) } else { None })
    }
}

/// Bots against each other, on the same deals.
pub type Ladder = Request<LadderResults>;

impl Ladder {
    /// Between two bots or more.
    pub fn new(bots: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self::about(Topic::Ladder, |answer| if let Answer::Ladder(results) = answer { Some(results) } else { None })
            .between(bots)
    }

    /// Games for each matchup. The default depends on the game and the bot.
    pub fn games(mut self, games: u64) -> Self {
        self.asked.games = Some(games);
        self
    }

    fn between(mut self, bots: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.asked.bots = owned(bots);
        self
    }
}

/// Whether a change moved the balance.
pub type Compare = Request<CompareResults>;

impl Compare {
    /// Compares the set that it is asked of with this one.
    pub fn new(new_set: &CheckedSet) -> Self {
        Self::about(Topic::Compare(Box::new(new_set.clone())), |answer| {
            if let Answer::Compare(results) = answer { Some(results) } else { None }
        })
    }

    /// Compares how the games feel too.
    pub fn feel(mut self) -> Self {
        self.asked.feel = true;
        self
    }

    /// The cap for each matchup. It stops earlier once it knows.
    pub fn games(mut self, games: u64) -> Self {
        self.asked.games = Some(games);
        self
    }

    /// The smallest change in a score that matters. The default is 0.01.
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.asked.tolerance = tolerance;
        self
    }

    /// Adds a gate. The gates set the report's outcome.
    pub fn require(mut self, gate: Gate) -> Self {
        self.asked.gates.push(gate);
        self
    }
}

/// How the balance moves with one or two numbers.
pub type Sweep = Request<SweepResults>;

impl Default for Sweep {
    fn default() -> Self {
        Self::new()
    }
}

impl Sweep {
    /// With nothing varied yet.
    pub fn new() -> Self {
        Self::about(Topic::Sweep, |answer| if let Answer::Sweep(results) = answer { Some(results) } else { None })
    }

    /// Shows how the feel of the games moves too.
    pub fn feel(mut self) -> Self {
        self.asked.feel = true;
        self
    }

    /// A key as `--with` takes it, and its values. Give one key or two.
    pub fn vary(mut self, key: &str, values: impl IntoIterator<Item: ToString>) -> Self {
        self.asked.axes.push((key.into(), values.into_iter().map(|value| value.to_string()).collect()));
        self
    }

    /// Games for each matchup. The default depends on the game and the bot.
    pub fn games(mut self, games: u64) -> Self {
        self.asked.games = Some(games);
        self
    }

    /// The smallest change in a score that matters. The default is 0.01.
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.asked.tolerance = tolerance;
        self
    }
}

/// The other readings of the rulebook, ranked by how far they move the balance.
pub type Rulings = Request<RulingsResults>;

impl Default for Rulings {
    fn default() -> Self {
        Self::new()
    }
}

impl Rulings {
    /// With all its defaults.
    pub fn new() -> Self {
        Self::about(Topic::Rulings, |answer| if let Answer::Rulings(results) = answer { Some(results) } else { None })
    }

    /// Games for each matchup. The default depends on the game and the bot.
    pub fn games(mut self, games: u64) -> Self {
        self.asked.games = Some(games);
        self
    }

    /// The smallest change in a score that matters. The default is 0.01.
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.asked.tolerance = tolerance;
        self
    }
}

/// The strongest version of a deck, or broken decks from nothing.
pub type Tune = Request<TuneResults>;

impl Tune {
    /// From this deck. A new name starts from nothing.
    pub fn new(deck: &str) -> Self {
        Self::about(
            Topic::Tune(deck.into()),
            |answer| if let Answer::Tune(results) = answer { Some(results) } else { None },
        )
    }

    /// All the games that may be played, confirmation included.
    pub fn budget(mut self, games: u64) -> Self {
        self.asked.games = Some(games);
        self
    }

    /// Starts from nothing this many times, up to 100.
    pub fn starts(mut self, starts: usize) -> Self {
        self.asked.tune.starts = Some(starts);
        self
    }

    /// The cards that may come in: names of cards or decks, or decklist files. The default is the whole sheet.
    pub fn pool(mut self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.asked.tune.pool = owned(names);
        self
    }

    /// The cards that must stay in.
    pub fn keep(mut self, cards: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.asked.tune.keep = owned(cards);
        self
    }

    /// The most copies that may be replaced.
    pub fn max_swaps(mut self, copies: usize) -> Self {
        self.asked.tune.max_swaps = Some(copies);
        self
    }
}

/// The smallest change to the cards that makes the decks fair.
pub type Balance = Request<BalanceResults>;

impl Default for Balance {
    fn default() -> Self {
        Self::new()
    }
}

impl Balance {
    /// With all its defaults.
    pub fn new() -> Self {
        Self::about(Topic::Balance, |answer| if let Answer::Balance(results) = answer { Some(results) } else { None })
    }

    /// All the games that may be played, confirmation included.
    pub fn budget(mut self, games: u64) -> Self {
        self.asked.games = Some(games);
        self
    }

    /// The range for every deck's score. The default is 0.02 either side of fair.
    pub fn target(mut self, range: RangeInclusive<f64>) -> Self {
        self.asked.balance.target = Some(range.into_inner().into());
        self
    }

    /// A range for every matchup too.
    pub fn matchup_target(mut self, range: RangeInclusive<f64>) -> Self {
        self.asked.balance.matchup_target = Some(range.into_inner().into());
        self
    }

    /// Changes only this card, and as little as makes it fair.
    pub fn card(mut self, name: &str) -> Self {
        self.asked.balance.card = Some(name.into());
        self
    }

    /// Who tries the patch again, or `none`. The default is `greedy`, or `planner` if the bot is no stronger than that.
    pub fn second_opinion(mut self, bot: &str) -> Self {
        self.asked.second_opinion = Some(bot.into());
        self
    }

    /// Leaves each `CARD` or `CARD.COLUMN` alone. `*` is every card, and the column `text` is all of a card's text.
    pub fn lock(mut self, locks: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.asked.balance.locks = owned(locks);
        self
    }

    /// An option that may change too, and its values.
    pub fn vary(mut self, key: &str, values: impl IntoIterator<Item: ToString>) -> Self {
        self.asked.axes.push((key.into(), values.into_iter().map(|value| value.to_string()).collect()));
        self
    }
}

/// The planner, fitted to a set by self-play. It starts from the request's [`bot`](Request::bot).
pub type Train = Request<TrainResults>;

impl Default for Train {
    fn default() -> Self {
        Self::new()
    }
}

impl Train {
    /// With all its defaults.
    pub fn new() -> Self {
        Self::about(Topic::Train, |answer| if let Answer::Train(results) = answer { Some(results) } else { None })
    }

    /// All the games that may be played, tests included.
    pub fn budget(mut self, games: u64) -> Self {
        self.asked.games = Some(games);
        self
    }
}
