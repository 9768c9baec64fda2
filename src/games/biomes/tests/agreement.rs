//! Holds the engine to the reference interpreter on generated sets: every legal action, number and event.

use rayon::prelude::*;

use super::generator::Generator;
use super::reference::{Table, World};
use crate::engine::{Deal, Game, Observer, Seat, Seating, Status};
use crate::games::biomes::cards::Piece;
use crate::games::biomes::rules::Biomes;
use crate::games::biomes::state::{Action, Event, Overflow, Spot, State, What};
use crate::games::bits::Bits;
use crate::games::lab_game::LabGame;
use crate::policy::Random;
use crate::sim::conformance;

#[derive(Default)]
struct Log(Vec<Event>);

impl Observer<Event> for Log {
    /// How often lasting text is found to apply depends on how often it is worked out, which is no rule.
    fn observe(&mut self, event: Event) {
        self.0.extend((!matches!(event.what, What::Applied { .. })).then_some(event));
    }
}

fn table(game: &Biomes, state: &State) -> Table {
    let totals = state.sides.iter().map(|side| [side.energy, side.material, 0, 0, 0]);
    let aliens = state.occupied(Piece::Alien).ones().map(Spot).map(|spot| {
        let (side, place) = (&state.sides[spot.side()], spot.place());
        let toughness = side.toughness(&game.rules, place);
        [side.now.attack[place], side.now.health[place], side.damage[place], side.consumption[place], toughness]
            .map(i32::from)
    });
    totals.chain(aliens).collect()
}

/// Where two lists of events part, with what led up to it.
fn parting(game: &Biomes, state: &State, engine: &[Event], reference: &[Event]) -> String {
    let same = engine.iter().zip(reference).take_while(|(a, b)| a == b).count();
    let players = ["P0", "P1"].map(String::from);
    let said = |events: &[Event]| {
        events.iter().take(7).filter_map(|&event| game.narrate(state, event, &players)).collect::<Vec<_>>().join(" ")
    };
    format!(
        "after: {}\nengine: {}\nreference: {}",
        said(&engine[same.saturating_sub(7)..same]),
        said(&engine[same..]),
        said(&reference[same..])
    )
}

/// Plays one game in both, and returns whether it was compared to its end.
fn compare(game: &Biomes, deal: Deal) -> Result<bool, String> {
    let (mut dice, mut rng, mut log) = (deal.dice(), deal.bot_rng(Seat::new(0)), Log::default());
    let mut state = game.start(&Seating::default(), &mut dice, &mut log);
    // The reference has no limits on its lists, so it cannot follow the engine to those.
    let is_full = |events: &[Event]| {
        events.iter().any(|event| matches!(event.what, What::GaveUp(Overflow::Waiting | Overflow::Memory)))
    };
    let (mut fault, mut compared) = (None, 0);
    let mut decide = |side: usize, legal: &[Action], seen: Table, events: &[Event]| {
        // What was the same before is the same still.
        let (mut offered, known) = (Vec::new(), std::mem::replace(&mut compared, log.0.len()));
        if fault.is_some() || is_full(&log.0[known..]) {
            std::panic::resume_unwind(Box::new(()));
        } else if game.status(&state) == Status::Decide(Seat::new(side)) {
            // A search keeps its own actions at the front of the list, where they must stay.
            let mut list = vec![Action::Decline; 2];
            game.actions(&state, &mut list);
            offered = list.split_off(2);
        }
        if log.0.get(known..) != events.get(known..) || offered != legal || seen != table(game, &state) {
            let only = |a: &[Action], b: &[Action]| {
                a.iter().filter(|action| !b.contains(action)).take(4).copied().collect::<Vec<_>>()
            };
            let tables = (seen != table(game, &state)).then(|| (table(game, &state), seen));
            let lists = format!(
                "only the engine offers {:?}, only the reference {:?}",
                only(&offered, legal),
                only(legal, &offered)
            );
            fault = Some(format!("{}\n{lists}\ntables {tables:?}", parting(game, &state, &log.0, events)));
            return legal[0];
        }
        // Ending the turn less often makes for fuller tables.
        let action =
            std::iter::repeat_with(|| game.random_action(&state, &mut rng, &mut Vec::new())).take(2).max().unwrap();
        game.apply(&mut state, action, &mut dice, &mut log);
        action
    };
    let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| World::play(game, deal.dice(), &mut decide)));
    let to_the_end = |events: &[Event]| {
        events.split_inclusive(|event| matches!(event.what, What::GaveUp(_))).next().map(<[Event]>::to_vec)
    };
    match (played, fault) {
        (_, Some(fault)) => Err(fault),
        _ if is_full(&log.0) => Ok(false),
        (Ok((outcome, events)), _)
            if game.status(&state) == Status::Over(outcome) && to_the_end(&events) == to_the_end(&log.0) =>
        {
            Ok(true)
        }
        (Ok((outcome, events)), _) => {
            Err(format!("{:?} and {outcome:?}\n{}", game.status(&state), parting(game, &state, &log.0, &events)))
        }
        (Err(_), _) => Err(format!("a panic, {}", parting(game, &state, &log.0, &log.0))),
    }
}

/// Returns how many games were compared to their ends.
fn agree_on(sets: std::ops::Range<u64>, games_for_a_set: u64) -> u64 {
    let (mut faults, mut whole) = (Vec::new(), 0);
    for seed in sets.clone() {
        let (game, set) = Generator::new(seed).game();
        match (0..games_for_a_set).map(|index| compare(&game, Deal::new(seed, index))).collect::<Result<Vec<bool>, _>>()
        {
            Ok(games) => whole += games.iter().filter(|&&is_whole| is_whole).count() as u64,
            Err(fault) => {
                let is_involved = |line: &&str| line.split_once('|').is_none_or(|(name, _)| fault.contains(name));
                faults.push(format!(
                    "set {seed}: {fault}\n{}",
                    set.lines().skip(5).filter(is_involved).collect::<Vec<_>>().join("\n")
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{} sets disagree:\n\n{}", faults.len(), faults[..faults.len().min(8)].join("\n\n"));
    let games = (sets.end - sets.start) * games_for_a_set;
    println!("{whole} of {games} games agree to their ends, and the rest up to a limit of the engine's");
    whole
}

#[test]
fn the_engine_agrees_with_the_reference() {
    assert!(agree_on(0..80, 5) * 100 >= 400 * 97);
}

/// These sets have text that depends on damage that lapses, that speaks of a piece that has just left the table, that ends
/// in the middle of a hit, or that two copies leave waiting for the same draws.
#[test]
fn the_engine_agrees_with_the_reference_on_rare_kinds_of_text() {
    [298, 530, 615, 790, 992, 999].into_par_iter().for_each(|set| assert!(agree_on(set..set + 1, 100) > 90));
}

#[test]
#[ignore = "it takes minutes"]
fn the_engine_agrees_with_the_reference_on_100_000_games() {
    // In parts, so that a fault shows early.
    let parts = (0..52_u32).into_par_iter().with_max_len(1).map(u64::from);
    let whole: u64 = parts.map(|part| agree_on(20 * part..20 * part + 20, 100)).sum();
    assert!(whole >= 100_000 && whole * 100 >= 104_000 * 97);
}

#[test]
fn no_secret_reaches_a_view_in_generated_sets() {
    let mut faults = Vec::new();
    for seed in 0..40 {
        let (game, set) = Generator::new(seed).game();
        let fault = conformance::check(&game, &Seating::default(), &mut Random, 2).err();
        faults.extend(fault.map(|fault| format!("set {seed}: {fault}\n{set}")));
    }
    assert!(faults.is_empty(), "{} sets, the first being {}", faults.len(), faults[0]);
}
