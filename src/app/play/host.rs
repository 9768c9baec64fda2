//! Answers the page's requests, one at a time.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use super::open_game::{Bots, OpenGame, Plan, next_version};
use super::requests::{Act, Refusal, Request, SeatPlan};
use super::saved::SavedGames;
use super::watched_set::{Edition, WatchedSet};
use crate::app::bots::USUAL_BOT;
use crate::app::error::Error;
use crate::app::registry::{App, Registered};
use crate::app::sets::SetSource;
use crate::app::store::stored_set_in;
use crate::input::{Folder, Problems, refusal};
use crate::report::{play_page, replay};
use crate::sim::{Deed, Errand, Move, Replay};

/// The rest are on disk, and are opened again when they are asked for.
const MOST_OPEN_GAMES: usize = 4;
const MOST_PREVIEWS: usize = 100;

pub(crate) struct PlaySettings {
    pub source: SetSource,
    /// As `--bot` takes them. Only these and the built-in ones are ever started.
    pub bots: Vec<String>,
    pub folder: PathBuf,
    pub port: u16,
}

pub(super) struct Host<'a> {
    app: &'a App,
    game: Registered,
    name: String,
    pub watched: WatchedSet,
    bots: Bots,
    saved: SavedGames,
    /// The one that was last asked for comes last.
    open: Vec<OpenGame>,
    lobby_version: u64,
}

impl<'a> Host<'a> {
    pub fn new(app: &'a App, PlaySettings { source, bots: named, folder, .. }: PlaySettings) -> Result<Self, Error> {
        let (name, watched) = (source.name(), WatchedSet::open(app, source.needing_bots(&named))?);
        let (set, mut problems, mut bots) = (watched.set(), Problems::default(), Bots::new());
        for spec in
            named.iter().map(String::as_str).chain([USUAL_BOT]).chain(app.built_in_bots().map(|bot| bot as &str))
        {
            bots.extend(app.read_bot(spec, set.facts(), &mut problems).map(|bot| (spec.to_owned(), Arc::new(bot))));
        }
        if problems.errors() > 0 {
            return Err(problems.into());
        }
        set.deck_names()
            .next()
            .ok_or_else(|| refusal("the set has no deck to play", "add a decklist, as docs/sets.md shows"))?;
        let (game, saved) = (app.game_of(set)?, SavedGames::find(folder, set.game()));
        Ok(Self { app, game, name, watched, bots, saved, open: Vec::new(), lobby_version: next_version() })
    }

    pub fn page(&self) -> String {
        play_page(&self.name, self.game.dyn_game.facts())
    }

    /// Whether a bot is at work, so that this should be called again soon.
    pub fn advance(&mut self) -> bool {
        for game in &mut self.open {
            game.advance(&self.bots);
            game.save_if_due(&mut self.saved);
        }
        self.open.iter().any(OpenGame::awaits_bot)
    }

    /// A sandbox takes the new cards at once, if all its moves are still legal with them.
    pub fn look_at_the_set(&mut self) {
        if !self.watched.look_again(self.app) {
            return;
        }
        for game in self.open.iter_mut().filter(|game| game.plan.is_sandbox) {
            let newer =
                self.watched.for_players(game.plan.seats.len()).filter(|newer| newer.files != game.plan.edition.files);
            let Some(plan) = newer.map(|newer| Plan { edition: newer.clone(), ..game.plan.clone() }) else { continue };
            let live = plan.open(self.game.open_live, game.number, game.live.moves()).ok();
            if let Some(live) = live.filter(|live| live.moves().len() == game.live.moves().len()) {
                (game.plan, game.live) = (plan, live);
                game.start_new_line();
            }
        }
    }

    /// Saves every game, and says what could not be saved.
    pub fn close(mut self) -> Vec<String> {
        self.open.iter_mut().for_each(|game| game.save(&mut self.saved));
        self.open.into_iter().filter_map(|game| game.save_error).collect()
    }

    pub fn answer(&mut self, request: Request) -> Result<Value, Refusal> {
        match request {
            Request::Lobby => Ok(self.lobby()),
            Request::Start { version, .. } if version != self.lobby_version => Err(Refusal::Stale),
            Request::Start { seats, seed, is_sandbox, .. } => {
                let edition =
                    self.watched.for_players(seats.len()).ok_or("The set is not for so many players.")?.clone();
                let seed = seed.trim().parse().map_err(|_| "The seed must be a whole number of up to 19 digits.")?;
                seats.iter().try_for_each(|seat| self.check_bot(seat.bot.as_deref()))?;
                self.start(Plan { edition, seats, seed, is_sandbox }, &[])
            }
            Request::View { game, known } => {
                let at = self.take_up(game)?;
                let (game, mut view) = (&self.open[at], self.open[at].view(&known));
                let newer = self.watched.for_players(game.plan.seats.len());
                view["has_newer_set"] = newer.is_some_and(|newer| newer.files != game.plan.edition.files).into();
                (view["set_error"], view["file"]) =
                    (json!(self.watched.error), json!(self.saved.path(game.number).to_string_lossy()));
                Ok(view)
            }
            Request::Act { game, version, act } => {
                let at = self.take_up(game)?;
                if version != self.open[at].version {
                    return Err(Refusal::Stale);
                }
                let answer = self.act(at, act)?;
                self.open.iter_mut().for_each(|game| game.save(&mut self.saved));
                Ok(answer)
            }
        }
    }

    /// It shows every card, so it waits until they are no secret.
    pub fn replay_page(&mut self, number: u32) -> Result<String, Refusal> {
        let at = self.take_up(number)?;
        let game = Some(&self.open[at]).filter(|game| game.live.deciding().is_none() || game.is_open_to_all());
        let game = game.ok_or("The replay shows hidden cards, so it opens once the game is over.")?;
        Ok(replay::page(
            Replay { steps: game.live.steps().to_vec(), ..game.heading() },
            self.game.dyn_game.facts().painter,
        ))
    }

    fn lobby(&self) -> Value {
        let counts: Vec<usize> = self.watched.editions.iter().map(|edition| edition.set.players()).collect();
        let saved =
            self.saved.listings.iter().rev().map(|(number, listing)| json!({ "game": number, "listing": listing }));
        json!({
            "version": self.lobby_version,
            "decks": self.watched.set().deck_names().collect::<Vec<_>>(),
            "bots": self.bots.keys().collect::<Vec<_>>(),
            "player_counts": counts,
            "saved": saved.collect::<Value>(),
            "set_error": self.watched.error,
        })
    }

    fn check_bot(&self, bot: Option<&str>) -> Result<(), String> {
        let unknown = bot.filter(|bot| !self.bots.contains_key(*bot));
        unknown
            .map_or(Ok(()), |bot| Err(format!("`{bot}` is not on offer. Only --bot on the command line adds a bot.")))
    }

    fn start(&mut self, plan: Plan, moves: &[Move]) -> Result<Value, Refusal> {
        plan.open(self.game.open_live, 0, &[])?;
        let number = self.saved.claim()?;
        let mut game = OpenGame::new(number, plan.clone(), plan.open(self.game.open_live, number, moves)?);
        let answer = json!({ "game": number, "moves_kept": game.live.moves().len(), "moves": moves.len() });
        game.move_on();
        game.save(&mut self.saved);
        self.lobby_version = next_version();
        self.keep(game);
        Ok(answer)
    }

    fn keep(&mut self, game: OpenGame) -> usize {
        let is_saved = |game: &mut OpenGame| {
            game.save(&mut self.saved);
            game.save_error.is_none()
        };
        if self.open.len() >= MOST_OPEN_GAMES {
            self.open.extract_if(..1, is_saved).for_each(drop);
        }
        self.open.push(game);
        self.open.len() - 1
    }

    /// Its place among the open games.
    fn take_up(&mut self, number: u32) -> Result<usize, Refusal> {
        if let Some(at) = self.open.iter().position(|game| game.number == number) {
            self.open[at..].rotate_left(1);
            return Ok(self.open.len() - 1);
        } else if !self.saved.listings.contains_key(&number) {
            return Err(Refusal::Unknown(format!("There is no saved game {number}.")));
        }
        let game = self
            .read(number)
            .map_err(|why| format!("{} cannot be taken up: {why}", self.saved.path(number).display()))?;
        Ok(self.keep(game))
    }

    fn read(&self, number: u32) -> Result<OpenGame, String> {
        let record = self.saved.read(number)?;
        let files = record.set.iter().map(|(name, text)| (name.clone(), text.clone().into_bytes())).collect();
        let set = stored_set_in(self.app, &Folder::Memory { label: "its set".into(), files });
        let set = Some(set.map_err(|problems| problems.render(false))?).filter(|set| set.game() == self.game.name());
        let edition = Edition { set: set.ok_or("it is of another game")?, files: record.set };
        let plan = Plan { edition, seats: record.seats, seed: record.seed, is_sandbox: record.is_sandbox };
        match plan.open(self.game.open_live, number, &record.moves)? {
            live if live.moves().len() < record.moves.len() => {
                Err(format!("its move {} is not legal", live.moves().len() + 1))
            }
            live => Ok(OpenGame::new(number, plan, live)),
        }
    }

    fn act(&mut self, at: usize, act: Act) -> Result<Value, Refusal> {
        if let Act::Seat { bot, .. } = &act {
            self.check_bot(bot.as_deref())?;
        }
        let game = &mut self.open[at];
        match act {
            Act::Undo => {
                let moves = game.live.moves();
                let last = moves.iter().rposition(|step| step.is_by_person).ok_or("There is no move to take back.")?;
                game.live = game.plan.open(self.game.open_live, game.number, &moves[..last])?;
                game.start_new_line();
            }
            Act::OpenSandbox => {
                game.plan.is_sandbox = true;
                game.start_new_line();
            }
            Act::Seat { seat, bot } => {
                let has_bot = |seat: &SeatPlan| seat.bot.is_some() && bot.is_some();
                let is_free = game.plan.seats.get(seat).is_some_and(|seat| game.plan.is_sandbox || has_bot(seat));
                is_free
                    .then(|| game.reseat(seat, bot))
                    .ok_or("Outside the sandbox, only a bot can take a bot's seat.")?;
            }
            Act::Refresh => {
                let edition =
                    self.watched.for_players(game.plan.seats.len()).ok_or("The set is not for so many players.")?;
                let (plan, moves) =
                    (Plan { edition: edition.clone(), ..game.plan.clone() }, game.live.moves().to_vec());
                game.version = next_version();
                game.stamp = next_version();
                return self.start(plan, &moves);
            }
            Act::Review if game.live.deciding().is_some() => return Err("The review comes after the game.".into()),
            Act::Review => {
                let (position, adviser) = (game.live.position(), game.adviser(&self.bots));
                game.review.get_or_insert_with(|| Errand::start(move |cancel| position.review(&adviser, cancel)));
                game.stamp = next_version();
            }
            Act::Cards if !game.plan.is_sandbox => return Err("Open the sandbox first.".into()),
            Act::Cards => {
                return Ok(game.plan.edition.set.cards().iter().map(|card| json!([card.name, card.kind()])).collect());
            }
            _ if !game.awaits_person() => return Err("It is no person's turn to decide.".into()),
            decision => return decide(game, decision, &self.bots),
        }
        Ok(json!({}))
    }
}

/// What only the person who is to decide may ask.
fn decide(game: &mut OpenGame, act: Act, bots: &Bots) -> Result<Value, Refusal> {
    let listed = |game: &OpenGame, index: usize| game.live.listed(index).ok_or("That is not among the legal moves.");
    match act {
        Act::Choose { index } => game.play(listed(game, index)?, true)?,
        Act::Free { action } => game.play(Deed::Free(action), true)?,
        Act::Edit { mut edit } if game.plan.is_sandbox => {
            let spelt = edit.card.as_ref().and_then(|name| game.plan.edition.set.card(name));
            edit.card = spelt.map(|card| card.name.clone()).or(edit.card);
            game.play(Deed::Edit(edit), true)?;
        }
        Act::Delegate => {
            game.move_on();
            game.is_delegated = true;
        }
        Act::Hint => {
            let (position, adviser) = (game.live.position(), game.adviser(bots));
            game.hint.get_or_insert_with(|| Errand::start(move |cancel| position.hint(&adviser, cancel)));
            game.stamp = next_version();
        }
        Act::Preview { indices } if indices.len() > MOST_PREVIEWS => {
            return Err(format!("At most {MOST_PREVIEWS} moves are previewed at once.").into());
        }
        Act::Preview { indices } => {
            return indices.into_iter().map(|index| Ok(json!(game.live.preview(&listed(game, index)?)?))).collect();
        }
        Act::Fit { wish } => {
            let action = game.live.fit(&wish).ok_or("That is no move of this game.")?;
            let preview = game.live.preview(&Deed::Free(action.clone()));
            return Ok(
                json!({ "action": action, "why_not": preview.as_ref().err(), "preview": preview.as_ref().ok() }),
            );
        }
        _ => return Err("Open the sandbox first.".into()),
    }
    Ok(json!({}))
}
