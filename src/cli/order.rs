//! A question's flags as a typed request.

use super::args::{Ask, BalanceFlags, Study, TuneFlags};
use super::requests::{Given, open_set, open_sides, random_deck_count, study_context, with_study};
use crate::app::{
    App, Balance, Cards, Compare, Context, Error, Ladder, Odds, Request, Rulings, Run, Sweep, Train, Tune,
};
use crate::games::CheckedSet;
use crate::input::Problems;
use crate::lab::Answer;
use crate::sim::Shard;

/// All that a command line asks for.
pub struct Order {
    /// The set that it is asked of.
    pub set: CheckedSet,
    /// Doubts about that set, and any that it is compared with.
    pub doubts: Problems,
    /// The question.
    pub request: Request<Answer>,
    /// Without a listener or a way to cancel.
    pub context: Context,
    /// The part to play, if not all.
    pub shard: Option<Shard>,
    /// Whether the games are only to be counted.
    pub is_dry_run: bool,
}

impl Order {
    /// It reads the sets.
    pub(super) fn new(app: &App, ask: &Ask) -> Result<Self, Error> {
        let (study, mut context) = (ask.study(), study_context(ask.study()));
        let (set, new_set) = match ask {
            Ask::Compare { new, with_both, run_stored_bots, .. } => {
                context = context.when(*run_stored_bots, Context::run_stored_bots);
                let [old, new] = open_sides(app, study, new.as_deref(), with_both)?;
                (old, Some(new))
            }
            _ => (open_set(app, study)?, None),
        };
        let mut doubts = set.warnings();
        new_set.iter().for_each(|set| doubts.extend(set.warnings()));
        let request = with_study(request(ask, new_set.as_ref().unwrap_or(&set)), study);
        Ok(Self { set, doubts, request, context, shard: study.work.shard, is_dry_run: study.work.dry_run })
    }
}

impl Ask {
    pub(super) fn study(&self) -> &Study {
        match self {
            Self::Run { study, .. }
            | Self::Cards { study, .. }
            | Self::Odds { study }
            | Self::Ladder { study, .. }
            | Self::Compare { study, .. }
            | Self::Sweep { study, .. }
            | Self::Rulings { study, .. }
            | Self::Tune { study, .. }
            | Self::Balance { study, .. }
            | Self::Train { study, .. } => study,
        }
    }
}

fn request(ask: &Ask, new_set: &CheckedSet) -> Request<Answer> {
    match ask {
        Ask::Run { length, bots, second_opinion, feel, per_game, gates, .. } => Run::new()
            .bots(bots)
            .given(length.cap.games, Run::games)
            .given(length.precision, Run::precision)
            .given(second_opinion.as_deref(), Run::second_opinion)
            .when(*feel, Run::feel)
            .when(*per_game, Run::per_game)
            .given(gates.require.clone(), Run::require)
            .for_any_answer(),
        Ask::Cards { study, length } => Cards::new()
            .given(length.cap.games, Cards::games)
            .given(length.precision, Cards::precision)
            .given(random_deck_count(&study.decks), Cards::random_decks)
            .for_any_answer(),
        Ask::Odds { .. } => Odds::new().for_any_answer(),
        Ask::Ladder { bots, games, .. } => Ladder::new(bots).given(games.games, Ladder::games).for_any_answer(),
        Ask::Compare { feel, contrast, gates, .. } => Compare::new(new_set)
            .tolerance(contrast.tolerance)
            .given(contrast.cap.games, Compare::games)
            .when(*feel, Compare::feel)
            .given(gates.require.clone(), Compare::require)
            .for_any_answer(),
        Ask::Sweep { vary, feel, contrast, .. } => Sweep::new()
            .tolerance(contrast.tolerance)
            .given(contrast.cap.games, Sweep::games)
            .when(*feel, Sweep::feel)
            .given(vary, |sweep, (key, values)| sweep.vary(key, values))
            .for_any_answer(),
        Ask::Rulings { contrast, .. } => {
            Rulings::new().tolerance(contrast.tolerance).given(contrast.cap.games, Rulings::games).for_any_answer()
        }
        Ask::Tune { tune, .. } => tune_request(tune).for_any_answer(),
        Ask::Balance { balance, .. } => balance_request(balance).for_any_answer(),
        Ask::Train { budget, .. } => Train::new().given(*budget, Train::budget).for_any_answer(),
    }
}

fn tune_request(flags: &TuneFlags) -> Tune {
    Tune::new(&flags.deck)
        .pool(&flags.pool)
        .keep(&flags.keep)
        .given(flags.budget, Tune::budget)
        .given(flags.starts.map(usize::from), Tune::starts)
        .given(flags.max_swaps, Tune::max_swaps)
}

fn balance_request(flags: &BalanceFlags) -> Balance {
    let range = |[low, high]: [f64; 2]| low..=high;
    Balance::new()
        .lock(&flags.lock)
        .given(flags.card.as_deref(), Balance::card)
        .given(flags.second_opinion.as_deref(), Balance::second_opinion)
        .given(flags.budget, Balance::budget)
        .given(flags.target.map(range), Balance::target)
        .given(flags.matchup_target.map(range), Balance::matchup_target)
        .given(&flags.vary, |balance, (key, values)| balance.vary(key, values))
}
