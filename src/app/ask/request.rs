//! What every request holds.

use std::path::PathBuf;

use crate::app::bots::bot_source;
use crate::app::store::Inputs;
use crate::games::CheckedSet;
use crate::lab::{Answer, Gate};

const USUAL_TOLERANCE: f64 = 0.01;

/// A question for the lab, whose answer is a `T`. Make one with [`Run::new`](crate::Run::new) or its like. Names are
/// looked up, and numbers checked, when it is asked.
#[derive(Clone, Debug)]
#[must_use]
pub struct Request<T> {
    pub(super) asked: Asked,
    pub(super) pick: fn(Answer) -> Option<T>,
}

/// The question, with what only it has.
#[derive(Clone, Debug)]
pub(super) enum Topic {
    Run,
    Cards,
    Odds,
    Ladder,
    Compare(Box<CheckedSet>),
    Sweep,
    Rulings,
    Tune(String),
    Balance,
    Train,
}

/// A request as it was made. Each question uses the parts that it has methods for.
#[derive(Clone, Debug)]
pub(super) struct Asked {
    pub topic: Topic,
    pub seed: u64,
    pub bots: Vec<String>,
    pub second_opinion: Option<String>,
    pub feel: bool,
    pub per_game: bool,
    pub decks: Vec<String>,
    pub against: Vec<String>,
    pub random_decks: Option<usize>,
    /// For each matchup, or in all for a search.
    pub games: Option<u64>,
    pub precision: Option<f64>,
    pub tolerance: f64,
    pub gates: Vec<Gate>,
    pub axes: Vec<(String, Vec<String>)>,
    pub tune: TuneLimits,
    pub balance: BalanceAims,
}

#[derive(Clone, Debug, Default)]
pub(super) struct TuneLimits {
    pub starts: Option<usize>,
    pub pool: Vec<String>,
    pub keep: Vec<String>,
    pub max_swaps: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct BalanceAims {
    pub target: Option<[f64; 2]>,
    pub matchup_target: Option<[f64; 2]>,
    pub locks: Vec<String>,
    pub card: Option<String>,
}

pub(super) fn owned(names: impl IntoIterator<Item: AsRef<str>>) -> Vec<String> {
    names.into_iter().map(|name| name.as_ref().to_owned()).collect()
}

impl<T> Request<T> {
    pub(super) fn about(topic: Topic, pick: fn(Answer) -> Option<T>) -> Self {
        let asked = Asked {
            topic,
            seed: 1,
            bots: Vec::new(),
            second_opinion: None,
            feel: false,
            per_game: false,
            decks: Vec::new(),
            against: Vec::new(),
            random_decks: None,
            games: None,
            precision: None,
            tolerance: USUAL_TOLERANCE,
            gates: Vec::new(),
            axes: Vec::new(),
            tune: TuneLimits::default(),
            balance: BalanceAims::default(),
        };
        Self { asked, pick }
    }

    pub(crate) fn for_any_answer(self) -> Request<Answer> {
        Request { asked: self.asked, pick: Some }
    }

    /// The same seed gives the same games. The default is 1.
    pub fn seed(mut self, seed: u64) -> Self {
        self.asked.seed = seed;
        self
    }

    /// Who plays, as `--bot` takes it: a name or a file, with any settings. The default is `planner`.
    pub fn bot(mut self, bot: &str) -> Self {
        self.asked.bots = vec![bot.into()];
        self
    }

    /// The decks to study. The default is all.
    pub fn decks(mut self, decks: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.asked.decks = owned(decks);
        self
    }

    /// The field that they play. The default is each other.
    pub fn against(mut self, decks: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.asked.against = owned(decks);
        self
    }
}

impl Asked {
    /// The files and folders that the job was read from.
    pub(super) fn sources(&self, inputs: &Inputs, set: &CheckedSet) -> Vec<PathBuf> {
        let histories = std::iter::once(set).chain(&inputs.new_set).filter_map(CheckedSet::history);
        let bots = self.bots.iter().chain(&self.second_opinion).map(|spec| bot_source(spec));
        let pool = self.tune.pool.iter().flat_map(|text| text.split(',').chain([text.as_str()]));
        histories.flat_map(|history| history.sources.clone()).chain(bots.chain(pool).map(PathBuf::from)).collect()
    }
}
