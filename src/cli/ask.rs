//! The commands that write a report.

use super::args::{Ask, BalanceFlags, Merge, Study, TuneFlags};
use super::busy::{READING, while_busy};
use super::console;
use super::console::Exit;
use super::progress::{ProgressDisplay, catch_interrupts};
use super::requests::{Given, open_set, open_sides, output_context, random_deck_count, study_context, with_study};
use super::results::{salvage, show_plan, show_report, show_shard};
use crate::app::{App, Balance, Cards, Compare, Context, Ladder, Odds, Request, Rulings, Run, Sweep, Train, Tune};
use crate::games::CheckedSet;
use crate::input::Problems;
use crate::sim::CancelToken;

pub(super) fn ask(app: &App, ask: &Ask) -> Exit {
    match ask {
        Ask::Run { study, length, bots, second_opinion, feel, per_game, gates } => {
            let run = Run::new().bots(bots).given(length.cap.games, Run::games).given(length.precision, Run::precision);
            let run = run.given(second_opinion.as_deref(), Run::second_opinion);
            let run = run.when(*feel, Run::feel).when(*per_game, Run::per_game);
            of_one_set(app, study, run.given(gates.require.clone(), Run::require))
        }
        Ask::Cards { study, length } => {
            let cards = Cards::new().given(length.cap.games, Cards::games).given(length.precision, Cards::precision);
            of_one_set(app, study, cards.given(random_deck_count(&study.decks), Cards::random_decks))
        }
        Ask::Odds { study } => of_one_set(app, study, Odds::new()),
        Ask::Ladder { study, bots, games } => {
            of_one_set(app, study, Ladder::new(bots).given(games.games, Ladder::games))
        }
        Ask::Compare { study, new, with_both, run_stored_bots, feel, contrast, gates } => {
            let sets = while_busy(READING, || open_sides(app, study, new.as_deref(), with_both))?;
            let compare =
                Compare::new(&sets[1]).tolerance(contrast.tolerance).given(contrast.cap.games, Compare::games);
            carry_out(
                app,
                (study, study_context(study).when(*run_stored_bots, Context::run_stored_bots)),
                &sets,
                compare.when(*feel, Compare::feel).given(gates.require.clone(), Compare::require),
            )
        }
        Ask::Sweep { study, vary, feel, contrast } => {
            let sweep = Sweep::new().tolerance(contrast.tolerance).given(contrast.cap.games, Sweep::games);
            of_one_set(
                app,
                study,
                sweep.when(*feel, Sweep::feel).given(vary, |sweep, (key, values)| sweep.vary(key, values)),
            )
        }
        Ask::Rulings { study, contrast } => of_one_set(
            app,
            study,
            Rulings::new().tolerance(contrast.tolerance).given(contrast.cap.games, Rulings::games),
        ),
        Ask::Tune { study, tune } => of_one_set(app, study, tune_request(tune)),
        Ask::Balance { study, balance } => of_one_set(app, study, balance_request(balance)),
        Ask::Train { study, budget } => of_one_set(app, study, Train::new().given(*budget, Train::budget)),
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

fn of_one_set<T>(app: &App, study: &Study, request: Request<T>) -> Exit {
    carry_out(app, (study, study_context(study)), &[while_busy(READING, || open_set(app, study))?], request)
}

/// The request is asked of the first set.
fn carry_out<T>(
    app: &App,
    (study @ Study { output, work, .. }, context): (&Study, Context),
    sets: &[CheckedSet],
    request: Request<T>,
) -> Exit {
    let mut problems = Problems::default();
    sets.iter().for_each(|set| problems.extend(set.warnings()));
    let prepared = while_busy("Planning the games", || app.prepare(&sets[0], with_study(request, study), &context))
        .map_err(|error| {
            problems.extend(error.into_problems());
            problems.clone()
        })?;
    problems.extend(prepared.warnings().clone());
    console::problems(&problems);
    if work.shard.is_some() {
        prepared.check_shardable()?;
    }
    if let Some(unread) = prepared.unread() {
        console::warn(&unread.notice());
    }
    if work.dry_run {
        return show_plan(prepared.plan(), work.shard, output);
    }

    let (token, display) = (CancelToken::default(), ProgressDisplay::new(work.shard));
    catch_interrupts(token.clone());
    let listener = display.clone();
    let context = context.cancelled_by(token).on_progress(move |progress| listener.show(progress));
    let exit = match work.shard {
        Some(shard) => prepared.play_shard(shard, &context).map(|played| Ok(show_shard(&played))),
        None => prepared.play(&context).map(|report| show_report(&report, output)),
    };
    display.clear();
    exit.unwrap_or_else(|error| salvage(error, output))
}

pub(super) fn merge(app: &App, Merge { shards, output }: &Merge) -> Exit {
    let display = ProgressDisplay::new(None);
    let context = output_context(output).on_progress(move |progress| display.show(progress));
    match while_busy("Merging the shards", || app.merge(shards, &context)) {
        Ok(report) => show_report(&report, output),
        Err(error) => salvage(error, output),
    }
}
