//! Trains the network that a game comes with. It knows no card by name, and learns from many sets at once.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use super::context::{Context, Progress};
use super::error::{Error, cannot_write};
use super::registry::App;
use crate::games::CheckedSet;
use crate::input::{Durability, Problems, refusal, write_whole};
use crate::lab::{Matchup, Plan, Roster, Schedule};
use crate::policy::Lessons;
use crate::sim::{Arm, Batch, Checkpoint, Course, Detail, Runner, Session, Threads, read_network};

const SEED: u64 = 0x7ea_c4e5;

impl App {
    pub(crate) fn teach(
        &self,
        sets: &[CheckedSet],
        bot: &str,
        games: u64,
        out: &Path,
        context: &Context,
    ) -> Result<(), Error> {
        let first = sets.first().filter(|first| sets.iter().all(|set| set.game() == first.game()));
        let (first, mut problems) = (first.ok_or_else(|| refusal("name sets of one game", ""))?, Problems::default());
        let (facts, mut tables) = (first.facts(), Vec::new());
        let bot = Arc::new(self.read_bot(bot, facts, &mut problems).ok_or(problems)?);
        let planner = bot.planner().ok_or_else(|| refusal("training starts from a planner", ""))?;
        for set in sets {
            let (roster, decks) = (Roster::new(set), set.deck_names().map(String::from).collect::<Vec<_>>());
            let table = |matchup: &Matchup| {
                let arms = vec![Arm { setup: roster.setup(matchup), bots: [bot.clone(), bot.clone()] }];
                Batch::new(&matchup.label, arms, SEED, 0..0, Detail::Outcomes)
            };
            tables.extend(Schedule::new(&decks, None, set.players() > 2).matchups.iter().map(table));
        }
        tables.first().ok_or_else(|| refusal("the sets have no deck", ""))?;
        let start = read_network(&planner.network, facts.networks, facts.inputs).map_err(Error::Play)?;
        let course = Course {
            tables,
            start,
            names: Vec::new(),
            games,
            seed: SEED,
            lessons: Lessons::for_a_game(facts.usual_games),
            snapshots: 1,
        };
        let mut threads =
            Threads::new(context.threads, self.game_of(first)?.compile, &context.cancel).map_err(Error::Play)?;
        let (mut session, started) =
            (Session::new(&mut threads, Checkpoint::default(), None, context, &context.cancel), Instant::now());
        context.tell(Progress::Started(Plan::exactly(games)));
        let trained = session.train(&course).map_err(Error::Play)?;
        context.tell(Progress::Finished { games, seconds: started.elapsed().as_secs_f64() });
        write_whole(out, &trained.network().to_bytes(), Durability::OnDisk).map_err(cannot_write(out))
    }
}
