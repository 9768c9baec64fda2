//! The parts of the hot path, each over positions from real games: `cargo bench`.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use tiltlab::biomes::Biomes;
use tiltlab::skirmish::Skirmish;
use tiltlab::{Deal, Evaluate, Game, Greedy, Mcts, MctsSettings, Policy, Rollout, Seat, Seating, Status};

/// Enough that the processor cannot learn their branches.
const POSITIONS: usize = 2_000;
const SEARCHES: usize = 20;

struct Position<G: Game> {
    state: G::State,
    seat: Seat,
    legal: Vec<G::Action>,
    played: G::Action,
}

/// The first decisions of greedy games.
fn positions<G: Evaluate<Setup = Seating, Weights: Default>>(game: &G) -> Vec<Position<G>> {
    let (mut found, mut greedy) = (Vec::new(), Greedy::new(Default::default()));
    for deal in (0..).map(|index| Deal::new(1, index)) {
        let (mut dice, mut rng) = (deal.dice(), deal.bot_rng(Seat::new(0)));
        let mut state = game.start(&Seating::new(&[0, 1]), &mut dice, &mut ());
        while let Status::Decide(seat) = game.status(&state) {
            let mut legal = Vec::new();
            game.actions(&state, &mut legal);
            let played = greedy.choose(game, &game.view(&state, seat), &legal, &mut rng).expect("greedy never fails");
            found.push(Position { state: state.clone(), seat, legal, played });
            game.apply(&mut state, played, &mut dice, &mut ());
        }
        if found.len() >= POSITIONS {
            break;
        }
    }
    found.truncate(POSITIONS);
    found
}

/// `listing` names the work of finding the legal actions.
fn measure<G: Evaluate<Setup = Seating, Weights: Default> + 'static>(
    criterion: &mut Criterion,
    name: &str,
    listing: &str,
    game: &G,
) {
    let (positions, mut group) = (positions(game), criterion.benchmark_group(name));
    let (mut rng, mut legal) = (Deal::new(2, 0).bot_rng(Seat::new(0)), Vec::new());
    let mut each = |name: &str, count: usize, work: &mut dyn FnMut(&Position<G>)| {
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(name, |timer| timer.iter(|| positions[..count].iter().for_each(&mut *work)));
    };
    each(listing, POSITIONS, &mut |at| {
        legal.clear();
        game.actions(&at.state, black_box(&mut legal));
    });
    each("random action", POSITIONS, &mut |at| _ = black_box(game.random_action(&at.state, &mut rng, &mut legal)));
    each("copy and apply", POSITIONS, &mut |at| {
        game.apply(black_box(&mut at.state.clone()), at.played, &mut rng, &mut ())
    });
    each("sample", POSITIONS, &mut |at| _ = black_box(game.sample(&game.view(&at.state, at.seat), &mut rng)));

    let mut settings = MctsSettings::default();
    (settings.iterations, settings.rollout, settings.depth, settings.temperature) = (50, Rollout::Greedy, 2, 0.1);
    let bots: [(&str, usize, &mut dyn Policy<G>); 2] = [
        ("greedy choice", POSITIONS, &mut Greedy::new(Default::default())),
        ("search of 50 iterations", SEARCHES, &mut Mcts::guided(settings, Default::default())),
    ];
    for (name, count, bot) in bots {
        each(name, count, &mut |at| {
            _ = black_box(bot.choose(game, &game.view(&at.state, at.seat), &at.legal, &mut rng))
        });
    }

    let mut index = 0;
    group.throughput(Throughput::Elements(1)).bench_function("random game", |timer| {
        timer.iter(|| {
            index += 1;
            let mut dice = Deal::new(3, index).dice();
            let mut state = game.start(&Seating::new(&[0, 1]), &mut dice, &mut ());
            while let Status::Decide(_) = game.status(&state) {
                let action = game.random_action(&state, &mut rng, &mut legal);
                game.apply(&mut state, action, &mut dice, &mut ());
            }
            state
        });
    });
}

fn engine(criterion: &mut Criterion) {
    let plain = Biomes::load("tests/cases/plain", ["ember", "tide"], &[]).expect("the plain set loads");
    measure(criterion, "biomes without text", "move generation", &plain);
    let biomes = Biomes::load("biomes", ["blitz", "tide"], &[]).expect("the built-in set loads");
    measure(criterion, "biomes", "move generation", &biomes);
    let skirmish = Skirmish::load("skirmish", &["legion", "sappers"], &[]).expect("the built-in set loads");
    measure(criterion, "skirmish", "geometry of every move", &skirmish);
}

criterion_group!(benches, engine);
criterion_main!(benches);
