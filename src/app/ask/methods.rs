//! A method of [`App`] for each question.

use super::builders::{Balance, Cards, Compare, Ladder, Odds, Rulings, Run, Sweep, Train, Tune};
use crate::app::context::Context;
use crate::app::error::Error;
use crate::app::registry::App;
use crate::app::report::Report;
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

impl App {
    /// Asks a [`Run`].
    ///
    /// # Errors
    /// As for [`ask`](Self::ask).
    pub fn run(&self, set: &CheckedSet, request: Run, context: &Context) -> Result<Report<RunResults>, Error> {
        self.ask(set, request, context)
    }

    /// Asks a [`Cards`].
    ///
    /// # Errors
    /// As for [`ask`](Self::ask).
    pub fn cards(&self, set: &CheckedSet, request: Cards, context: &Context) -> Result<Report<CardsResults>, Error> {
        self.ask(set, request, context)
    }

    /// Asks a [`Odds`].
    ///
    /// # Errors
    /// As for [`ask`](Self::ask).
    pub fn odds(&self, set: &CheckedSet, request: Odds, context: &Context) -> Result<Report<OddsResults>, Error> {
        self.ask(set, request, context)
    }

    /// Asks a [`Ladder`].
    ///
    /// # Errors
    /// As for [`ask`](Self::ask).
    pub fn ladder(&self, set: &CheckedSet, request: Ladder, context: &Context) -> Result<Report<LadderResults>, Error> {
        self.ask(set, request, context)
    }

    /// Asks a [`Compare`].
    ///
    /// # Errors
    /// As for [`ask`](Self::ask).
    pub fn compare(
        &self,
        set: &CheckedSet,
        request: Compare,
        context: &Context,
    ) -> Result<Report<CompareResults>, Error> {
        self.ask(set, request, context)
    }

    /// Asks a [`Sweep`].
    ///
    /// # Errors
    /// As for [`ask`](Self::ask).
    pub fn sweep(&self, set: &CheckedSet, request: Sweep, context: &Context) -> Result<Report<SweepResults>, Error> {
        self.ask(set, request, context)
    }

    /// Asks a [`Rulings`].
    ///
    /// # Errors
    /// As for [`ask`](Self::ask).
    pub fn rulings(
        &self,
        set: &CheckedSet,
        request: Rulings,
        context: &Context,
    ) -> Result<Report<RulingsResults>, Error> {
        self.ask(set, request, context)
    }

    /// Asks a [`Tune`].
    ///
    /// # Errors
    /// As for [`ask`](Self::ask).
    pub fn tune(&self, set: &CheckedSet, request: Tune, context: &Context) -> Result<Report<TuneResults>, Error> {
        self.ask(set, request, context)
    }

    /// Asks a [`Train`].
    ///
    /// # Errors
    /// As for [`ask`](Self::ask).
    pub fn train(&self, set: &CheckedSet, request: Train, context: &Context) -> Result<Report<TrainResults>, Error> {
        self.ask(set, request, context)
    }

    /// Asks a [`Balance`].
    ///
    /// # Errors
    /// As for [`ask`](Self::ask).
    pub fn balance(
        &self,
        set: &CheckedSet,
        request: Balance,
        context: &Context,
    ) -> Result<Report<BalanceResults>, Error> {
        self.ask(set, request, context)
    }
}
