//! A bot as plain data: a policy with its settings, for one game.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::function::Function;
use super::mcts_settings::MctsSettings;
use super::planning::{ExpertSettings, Reach};
use crate::platform::Shell;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bot {
    pub name: String,
    #[serde(flatten)]
    pub algorithm: Algorithm,
    /// For the game's evaluation. Empty for a policy that has no use for them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub weights: BTreeMap<String, f64>,
}

impl Bot {
    /// Whether a game takes it far longer than it takes the greedy bot.
    pub fn is_slow(&self) -> bool {
        matches!(self.algorithm, Algorithm::Mcts(_) | Algorithm::Expert { .. } | Algorithm::External(_))
    }

    /// Roughly how long a game takes it, in the greedy bot's games.
    pub fn cost(&self, of_the_planner: f64) -> f64 {
        match &self.algorithm {
            Algorithm::Random => 0.1,
            Algorithm::Greedy => 1.0,
            Algorithm::Planner(planner) => of_the_planner * planner.reach.cost(),
            Algorithm::Expert { planner, search } => {
                let lines = if search.candidates > 1 { search.lines } else { 0 };
                of_the_planner * (planner.reach.cost() + 2.0 * f64::from(search.screened) + 4.0 * f64::from(lines))
            }
            Algorithm::Mcts(settings) => 4.0 * f64::from(settings.iterations),
            Algorithm::External(_) => 50.0,
        }
    }

    pub fn of_function(function: Function) -> Self {
        let name = function.name.clone();
        let program =
            Program { command: Vec::new(), folder: PathBuf::new(), time_limit: 0.0, function: Some(function) };
        Self { name, algorithm: Algorithm::External(program), weights: BTreeMap::new() }
    }

    pub fn function(&self) -> Option<&Function> {
        self.program()?.function.as_ref()
    }

    pub fn program(&self) -> Option<&Program> {
        if let Algorithm::External(program) = &self.algorithm { Some(program) } else { None }
    }

    pub fn planner(&self) -> Option<&PlannerSettings> {
        match &self.algorithm {
            Algorithm::Planner(planner) | Algorithm::Expert { planner, .. } => Some(planner),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "policy", rename_all = "snake_case")]
pub(crate) enum Algorithm {
    Random,
    Greedy,
    Mcts(MctsSettings),
    External(Program),
    Planner(PlannerSettings),
    Expert {
        #[serde(flatten)]
        planner: PlannerSettings,
        #[serde(flatten)]
        search: ExpertSettings,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlannerSettings {
    #[serde(flatten)]
    pub reach: Reach,
    /// For trained weights: the set in words, and a digest of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trained_on: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trained_on_sha256: Option<String>,
    pub network: NetworkSource,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum NetworkSource {
    /// One of those that come with the game, from 1. With 0 the game's first estimate is all that counts.
    Shipped(usize),
    /// In Base64.
    Trained(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Program {
    /// The program and its arguments.
    pub command: Vec<String>,
    /// Where it runs.
    pub folder: PathBuf,
    /// Seconds for one answer.
    pub time_limit: f64,
    /// In place of all that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub function: Option<Function>,
}

impl Program {
    pub fn in_words(&self) -> String {
        format!("`{}`", Shell::HERE.line(self.command.iter().cloned()))
    }

    /// Why it is not started, when only a stored report names it.
    pub fn refusal(&self) -> String {
        if let Some(Function { name, .. }) = &self.function {
            return format!(
                "the report's bot was the Python function `{name}`, so only its example games can be shown"
            );
        }
        let (command, folder) = (self.in_words(), self.folder.display());
        format!("the report's bot is the program {command}, in {folder}. If you trust that, add --run-stored-bots")
    }
}
