//! The lab as a Rust program uses it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Barrier, Mutex, Once};

use tiltlab::biomes::{self, Biomes};
use tiltlab::results::GateOutcome;
use tiltlab::skirmish::Skirmish;
use tiltlab::*;

#[test]
fn two_requests_run_at_once_and_one_is_cancelled() {
    let (app, token) = (App::with_built_in_games(), CancelToken::default());
    let [biomes, skirmish] = ["biomes", "skirmish"].map(|name| app.open(name).unwrap());
    let ladder = || Ladder::new(["greedy", "random"]).decks(["legion", "temple"]).games(60);

    // Each waits at its first games until the other has played some too, and only then is the run cancelled.
    let (both_playing, cancel) = (Arc::new(Barrier::new(2)), token.clone());
    let meeting = |then: Box<dyn Fn() + Send + Sync>| {
        let (barrier, first) = (both_playing.clone(), Once::new());
        Context::default().threads(1).on_progress(move |progress| {
            if let Progress::Played(1..) = progress {
                first.call_once(|| _ = barrier.wait());
                then();
            }
        })
    };
    let endless = meeting(Box::new(move || cancel.cancel())).cancelled_by(token);
    let (run, beside) = std::thread::scope(|scope| {
        let run = scope.spawn(|| app.run(&biomes, Run::new().games(1_000_000_000), &endless));
        let beside = app.ladder(&skirmish, ladder(), &meeting(Box::new(|| {})));
        (run.join().unwrap().unwrap(), beside.unwrap())
    });

    assert!(run.summary().partial && run.summary().games > 0 && run.exit_code() == 130);
    let alone = app.ladder(&skirmish, ladder(), &Context::default()).unwrap();
    assert!(!beside.summary().partial && beside.summary().games == 60);
    assert_eq!(serde_json::json!(beside.summary()), serde_json::json!(alone.summary()));
}

#[test]
fn a_cancelled_request_resumes_to_the_whole_ones_files() {
    let (app, token, folder) = (App::with_built_in_games(), CancelToken::default(), tempfile::tempdir().unwrap());
    let (set, cancel) = (app.open("biomes").unwrap(), token.clone());
    let run = || Run::new().bot("random").decks(["blitz", "tide"]).games(100_000);
    let kept = Context::default().threads(1).write_to(folder.path());
    let stopping = kept.clone().cancelled_by(token).on_progress(move |progress| {
        if let Progress::Played(1..) = progress {
            cancel.cancel();
        }
    });
    let start = app.run(&set, run(), &stopping).unwrap();
    assert!(matches!(app.run(&set, run(), &kept), Err(Error::Occupied { .. })));

    let restored = Arc::new(AtomicU64::new(0));
    let count = restored.clone();
    let resuming = kept.resume().on_progress(move |progress| {
        if let Progress::Restored(games) = progress {
            count.fetch_add(games, Ordering::Relaxed);
        }
    });
    let resumed = app.run(&set, run(), &resuming).unwrap();
    assert_eq!(restored.load(Ordering::Relaxed), start.summary().games);
    let whole = app.run(&set, run(), &Context::default()).unwrap();
    assert_eq!((whole.folder(), resumed.deck("tide").unwrap()), (None, whole.deck("tide").unwrap()));
    let summary = whole.files().find(|(name, _)| *name == "summary.json").unwrap().1;
    assert_eq!(std::fs::read(folder.path().join("summary.json")).unwrap(), summary);
    assert!(matches!(app.run(&set, run(), &resuming), Err(Error::AlreadyComplete(_))));
}

#[test]
fn a_wrong_request_is_a_typed_error_with_all_its_faults() {
    let (app, context) = (App::with_built_in_games(), Context::default());
    let set = app.open("biomes").unwrap();
    let faults = |error: Error| match error {
        Error::Input(problems) => problems.iter().map(|problem| problem.message()).collect::<Vec<_>>().join("\n"),
        other => panic!("{other:?}"),
    };
    let said = faults(
        app.run(&set, Run::new().games(0).precision(f64::NAN).decks(["tid"]).bot("gredy"), &context).unwrap_err(),
    );
    assert_eq!(said.lines().count(), 4, "{said}");
    assert!(faults(app.sweep(&set, Sweep::new(), &context).unwrap_err()).contains("one key"));
    assert!(faults(app.odds(&set, Odds::new(), &context).unwrap_err()).contains("no fights"));
    assert!(faults(app.tune(&set, Tune::new("new").starts(0), &context).unwrap_err()).contains("starts"));
    let in_percent = Run::new().require(Gate::new(MetricKind::DeckScore, ..=55.0));
    assert!(faults(app.run(&set, in_percent, &context).unwrap_err()).contains("within 0 to 1"));
    assert!(faults(app.tune(&set, Tune::new("tide").starts(2).max_swaps(3), &context).unwrap_err()).contains("swaps"));
    assert!(faults(App::new().run(&set, Run::new(), &context).unwrap_err()).contains("not registered"));
    assert!(faults(set.compile::<Skirmish>(&["tide"]).unwrap_err()).contains("not of skirmish"));
    assert!(faults(set.with("min_deck=60").unwrap_err()).contains("needs 60 to 100"));
}

#[test]
fn shards_merge_and_gates_set_the_outcome() {
    let (app, folder) = (App::with_built_in_games(), tempfile::tempdir().unwrap());
    let set = app.open("biomes").unwrap();
    let run = || Run::new().bot("random").games(200).require(Gate::new(MetricKind::DeckScore, 0.9..).only_for("tide"));
    let shards = [1, 2].map(|index| {
        let context = Context::default().write_under(folder.path());
        app.prepare(&set, run(), &context).unwrap().play_shard(Shard::new(index, 2).unwrap(), &context).unwrap().folder
    });
    let (merged, whole) =
        (app.merge(&shards, &Context::default()).unwrap(), app.run(&set, run(), &Context::default()).unwrap());
    assert!(merged.files().eq(whole.files()));
    assert_eq!((whole.summary().outcome, whole.results().gates.len()), (Some(GateOutcome::Failed), 1));
}

/// A policy that writes down what it chooses.
struct Watched<G: Game>(Box<dyn Policy<G>>, Arc<Mutex<Vec<G::Action>>>);

impl<G: Game> Policy<G> for Watched<G> {
    fn choose(
        &mut self,
        game: &G,
        view: &G::View<'_>,
        legal: &[G::Action],
        rng: &mut BotRng,
    ) -> Result<G::Action, BotError> {
        self.0.choose(game, view, legal, rng).inspect(|action| self.1.lock().unwrap().push(*action))
    }
}

/// Greedy is in seat 0, and its choices are recorded. The others are random, and take the runner's quick way.
fn assert_an_episode_is_the_batch_game<G: LabGame<Action: std::fmt::Debug>>(game: G, weights: G::Weights) {
    let game = Arc::new(game);
    for seed in 0..20 {
        let [batch_choices, episode_choices] = [(); 2].map(|()| Arc::new(Mutex::new(Vec::new())));
        let bot = |seat: Seat, choices: &Arc<Mutex<Vec<G::Action>>>| -> Box<dyn Policy<G>> {
            let greedy = || Watched(Box::new(Greedy::new(weights.clone())), choices.clone());
            if seat.index() == 0 { Box::new(greedy()) } else { Box::new(Random) }
        };
        let batch =
            Match::new(1).seed(seed).play(&*game, |_| Seating::default(), |seat| bot(seat, &batch_choices)).unwrap();

        let (mut episode, mut decisions) =
            (Episode::<G>::new(game.clone(), &Seating::default(), Deal::new(seed, 0)), 0);
        while let Status::Decide(seat) = episode.status() {
            let action = episode.choose(&mut *bot(seat, &episode_choices)).unwrap();
            episode.step(action).unwrap();
            decisions += 1;
        }
        let (outcome, _) = batch.outcomes().next().unwrap();
        assert_eq!((episode.status(), decisions), (Status::Over(outcome), batch.decisions()));
        assert_eq!(*episode_choices.lock().unwrap(), *batch_choices.lock().unwrap());
        assert!(!episode_choices.lock().unwrap().is_empty());
    }
}

#[test]
fn an_episode_and_the_batch_loop_play_the_same_game_from_one_seed() {
    assert_an_episode_is_the_batch_game(Biomes::load("biomes", ["blitz", "tide"], &[]).unwrap(), Default::default());
    let teams = ["legion", "risen", "temple"];
    assert_an_episode_is_the_batch_game(
        Skirmish::load("skirmish", &teams, &["players=3"]).unwrap(),
        Default::default(),
    );
}

#[test]
fn an_episode_refuses_an_illegal_action_and_stays_as_it_was() {
    let game = Biomes::load("biomes", ["blitz", "tide"], &["max_turns=1"]).unwrap();
    let mut episode = Episode::<Biomes>::new(game, &Seating::default(), Deal::new(1, 0));
    let (state, events) = (episode.state().clone(), episode.events().len());
    assert_eq!(episode.step(biomes::Action::AttackEnergy { from: 0 }), Err(StepError::Illegal));
    assert!(*episode.state() == state && episode.events().len() == events);

    let new_events = episode.step(episode.legal_actions()[1]).unwrap().to_vec();
    assert!(!new_events.is_empty() && episode.events()[events..] == new_events);
    episode.step(biomes::Action::EndTurn).unwrap();
    assert_eq!(episode.step(biomes::Action::EndTurn), Err(StepError::GameOver));
    assert!(episode.legal_actions().is_empty() && episode.choose(&mut Random).is_err());
}

#[test]
fn a_loaded_game_may_be_used_across_catch_unwind() {
    let game = Biomes::load("biomes", ["blitz", "tide"], &[]).unwrap();
    let state = std::panic::catch_unwind(|| game.start(&Seating::default(), &mut Deal::new(1, 0).dice(), &mut ()));
    assert!(matches!(game.status(&state.unwrap()), Status::Decide(_)));
}
