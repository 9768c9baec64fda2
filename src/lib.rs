//! A fast simulation and balance lab for card and miniatures games.
//!
//! This asks the lab whether less energy would upset the built-in decks of Biomes:
//!
//! ```
//! use tiltlab::{App, Compare, Context};
//!
//! let lab = App::with_built_in_games();
//! let set = lab.open("biomes")?;
//! let request = Compare::new(&set.with("start_energy=15")?).decks(["blitz", "tide"]).games(1_000);
//! let report = lab.compare(&set, request, &Context::default())?;
//! for finding in &report.summary().findings {
//!     println!("{}", finding.text);
//! }
//! assert_eq!(report.exit_code(), 1);
//! # Ok::<(), tiltlab::Error>(())
//! ```
//!
//! This plays the greedy bot against the random one, on all cores:
//!
//! ```
//! use tiltlab::biomes::{Biomes, Weights};
//! use tiltlab::{Greedy, Match, Policy, Random, Seat, Seating};
//!
//! let game = Biomes::load("biomes", ["blitz", "tide"], &["start_energy=40"])?;
//! let bot = |seat: Seat| -> Box<dyn Policy<Biomes>> {
//!     if seat.index() == 0 { Box::new(Greedy::new(Weights::default())) } else { Box::new(Random) }
//! };
//! let results = Match::new(500).seed(7).play(&game, |_| Seating::new(&[0, 1]), bot)?;
//! assert!(results.wins(Seat::new(0)) > 400);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | ask a question | [`App`], a [`CheckedSet`], a [`Request`] and a [`Context`], for a [`Report`] of [`results`] |
//! | play games yourself | [`biomes::Biomes`] or [`skirmish::Skirmish`], in a [`Match`] or an [`Episode`] |
//! | add a game | [`Game`] and [`Evaluate`], with [`conformance::check`] to test it |
//! | give it every command | [`LabGame`], its [`sheet`], and [`App::main`] |
//! | add a bot | [`Policy`], beside [`Random`], [`Greedy`], [`Mcts`] and those of [`App::policy`] |

mod app;
#[doc(hidden)]
pub mod cli;
mod engine;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzz;
mod games;
mod input;
mod lab;
mod language;
mod platform;
mod policy;
mod report;
mod sim;
mod stats;

pub use crate::app::{
    App, Balance, CardReading, Cards, Compare, Context, DeckReading, DeckScore, Error, Ladder, LoadError, NewSet,
    NoScore, Odds, PlayedShard, Prepared, Progress, ReplayFormat, Report, Request, Rulings, Run, SetReading, SetSource,
    Speed, StoredReport, Sweep, Train, Tune, WrittenSet,
};
pub use crate::engine::{
    BotError, BotRng, Chance, Deal, Description, Dice, ENGINE, Evaluate, Game, MAX_SEATS, Observer, Outcome, Policy,
    Seat, Seating, Status, Stream, WIN, Zone,
};
pub use crate::games::{
    BalanceColumn, CardEvent, CardFace, CardMeasure, CheckedSet, Counter, Edit, FightOdds, GameCard, GameDeck, LabGame,
    MAX_DECK, Moment, Offer, Prompt, Remark, Tool, biomes, skirmish,
};
pub use crate::lab::{Gate, MetricKind};
pub use crate::policy::{Greedy, Mcts, MctsSettings, Random, Rollout};
pub use crate::sim::{
    CancelToken, ClusterAddress, Episode, Match, Replay, Results, Shard, Step, StepError, conformance,
};

/// For the Python binding, which is released with this crate. None of it is promised to last.
#[doc(hidden)]
pub mod embedding {
    pub use crate::app::{Answered, EnvironmentSettings, SheetBasis};
    pub use crate::cli::Order;
    pub use crate::games::{Block, Encoder, Layout};
    pub use crate::policy::{Chooser, Decision};
    pub use crate::sim::{Environment, Host, Outputs, Sight};
}

/// What a [`LabGame`] says of its sheet and options, and how it reads them.
pub mod sheet {
    pub use crate::input::{Card, CardKind, Column, OptionSpec, Options, Origin, Problem, Problems, Schema, ValueKind};
}

/// The typed results in a [`Report`]. Their fields are the columns of its files.
pub mod results {
    pub use crate::lab::balance::{BalanceResults, EditRow, Retuned, ScoreRow, SecondScores};
    pub use crate::lab::cards::{CardsResults, ValueRow};
    pub use crate::lab::compare::CompareResults;
    pub use crate::lab::ladder::{BotRow, LadderResults, LadderRow};
    pub use crate::lab::odds::{OddsResults, OddsRow};
    pub use crate::lab::rulings::{RankRow, RulingsResults};
    pub use crate::lab::run::{
        CardCount, CardRow, CardVerdict, DeadRow, DeckRow, EndingRow, FeelRow, Headline, MatchupRow, Overall, PairRow,
        Rates, RunResults, SeatRow, SecondOpinion,
    };
    pub use crate::lab::sweep::{Crossing, SweepResults};
    pub use crate::lab::train::{CurveRow, TrainResults, TrialRow};
    pub use crate::lab::tune::{FieldRow, FoundRow, SharedRow, SwapRow, TuneResults};
    pub use crate::lab::{
        Agreement, Answer, Bounds, ChangeRow, ChangeVerdict, Difference, Finding, GameId, GateOutcome, GateRow, Plan,
        PointRow, Side, Summary, Unread, UnreadShare, Version,
    };
    pub use crate::stats::Estimate;
}
