use tiltlab::results::{CardVerdict, GameId, GateOutcome};
use tiltlab::{App, Balance, Cards, CheckedSet, Compare, Context, Greedy, Ladder, ReplayFormat, Run, Seating};
use tiltlab::{Train, Tune};

use crate::rules::Lanes;

/// With this, War Boar is far too good, and so is each deck that holds it.
const BROKEN: &str = "War Boar.power=12";

fn lab() -> (App, CheckedSet, Context) {
    let app = App::new().game::<Lanes>();
    let set = app.open("lanes").unwrap();
    (app, set, Context::default())
}

#[test]
fn it_keeps_the_engines_promises_and_its_secrets() {
    let (app, set, _) = lab();
    let game = set.compile::<Lanes>(&["giants", "hunters"]).unwrap();
    let mut bot = Greedy::new(app.weights::<Lanes>("greedy").unwrap());
    let coverage = tiltlab::conformance::check(&game, &Seating::default(), &mut bot, 100).unwrap();
    assert!(coverage.with_secrets * 2 > coverage.positions);
}

#[test]
fn run_cards_and_compare_find_a_broken_card() {
    let (app, set, context) = lab();
    let broken = set.with(BROKEN).unwrap();
    let run = app.run(&broken, Run::new().games(4_000), &context).unwrap();
    let mut boars = run.results().card_stats.iter().filter(|row| row.card == "War Boar");
    assert!(run.deck("militia").unwrap().high < 0.4 && boars.all(|row| row.verdict == Some(CardVerdict::Strong)));
    assert!(run.results().overall[0].comebacks.is_none(), "the game does not say who trails");

    let cards = app.cards(&broken, Cards::new().decks(["giants"]).against(["militia"]).games(1_000), &context).unwrap();
    assert_eq!(cards.summary().findings[0].subject, "giants/War Boar");
    let comparison = app.compare(&set, Compare::new(&broken), &context).unwrap();
    assert_eq!(comparison.summary().outcome, Some(GateOutcome::Failed));
}

#[test]
fn tune_takes_a_broken_card_and_balance_mends_it() {
    let (app, set, context) = lab();
    let broken = set.with(BROKEN).unwrap();
    let tuned = app.tune(&broken, Tune::new("militia").budget(60_000), &context).unwrap();
    assert!(tuned.results().improved && tuned.results().found[0].cards["War Boar"] == 3);

    let patch = app.balance(&broken, Balance::new().budget(300_000), &context).unwrap();
    let tilt = |score: Option<f64>| (score.unwrap() - 0.5).abs();
    let militia = patch.results().scores.iter().find(|row| row.subject == "militia").unwrap();
    assert!(tilt(militia.after) < tilt(militia.before) / 3.0, "{}", patch.text());
}

#[test]
fn the_ladder_ranks_the_bots_and_its_games_replay() {
    let ((app, set, context), folder) = (lab(), tempfile::tempdir().unwrap());
    let context = context.write_to(folder.path());
    let ladder = app.ladder(&set, Ladder::new(["greedy", "random"]).games(200), &context).unwrap();
    let finding = &ladder.summary().findings[0];
    assert_eq!(finding.subject, "greedy");

    let (game, version) = (finding.example_game.as_ref().unwrap(), finding.version.as_slice());
    let replay = app.replay(folder.path(), game, version, &context).unwrap();
    assert!(game.matchup.starts_with(&replay.players[replay.winners[0]]), "greedy has the first deck");
    assert!(app.render_replay(&replay, ReplayFormat::Html).unwrap().contains("function paint"));
    assert!(app.replay(folder.path(), &GameId::new("giants:hunters", 100), &[], &context).is_err());
}

#[test]
fn training_improves_on_the_planner() {
    let (app, set, context) = lab();
    let trained = app.train(&set, Train::new().budget(40_000), &context).unwrap();
    assert!(trained.results().is_better && trained.results().trials.iter().all(|trial| trial.score > Some(0.5)));
}
