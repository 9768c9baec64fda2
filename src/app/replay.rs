//! Plays one game of a report again.

use std::path::Path;
use std::sync::Arc;

use super::context::Context;
use super::error::Error;
use super::registry::App;
use super::set_files::read_changes;
use super::store::{Inputs, Manifest, PATCHED_SET, RECORDINGS, TRAINED_FILE, read_json, stored_set};
use crate::games::{CheckedSet, MatchSetup};
use crate::input::names::{key, suggestion};
use crate::input::{Card, Deck, Origin, Problems, Set, open_stored, refusal, unguarded};
use crate::lab::cards::replaced;
use crate::lab::{GameId, Job, Matchup, Question, Roster, Side, Unread, Version};
use crate::policy::Bot;
use crate::sim::{Arm, Batch, Detail, Monitor, Programs, Replay};

/// Which version of a game is wanted, in every respect.
#[derive(Default)]
struct Wanted<'a> {
    bots: &'a [String],
    side: Option<Side>,
    changes: &'a [String],
    swap: Option<&'a str>,
}

impl<'a> Wanted<'a> {
    fn of(versions: &'a [Version]) -> Self {
        let mut wanted = Self::default();
        for version in versions {
            match version {
                Version::Bot(bot) => wanted.bots = std::slice::from_ref(bot),
                Version::Bots(bots) => wanted.bots = bots,
                Version::Side(side) => wanted.side = Some(*side),
                Version::Changed(changes) => wanted.changes = changes,
                Version::Swapped(swap) => wanted.swap = Some(swap),
            }
        }
        wanted
    }

    fn check(&self, inputs: &Inputs) -> Result<(), Problems> {
        let (question, unplayed) = (&inputs.job.question, "this report played no such game");
        if !self.changes.is_empty() && !matches!(question, Question::Sweep(_) | Question::Rulings(_)) {
            Err(refusal(unplayed, "--with is for a report of `sweep` or `rulings`"))
        } else if self.swap.is_some() && !matches!(question, Question::Cards(_)) {
            Err(refusal(unplayed, "--swap is for a report of `cards`"))
        } else if self.side.is_some()
            && !matches!(question, Question::Compare(_) | Question::Balance(_) | Question::Tune(_))
        {
            Err(refusal("this report has no old and new side", "leave out --side"))
        } else if inputs.baseline.is_some() && !self.is_new() {
            Err(refusal("the old side of this comparison is a stored report", "replay the game from that report"))
        } else {
            Ok(())
        }
    }

    fn is_new(&self) -> bool {
        self.side != Some(Side::Old)
    }
}

/// What a search made, where its games were played with that.
#[derive(Default)]
pub(super) struct Made {
    pub patched: Option<Set>,
    pub trained: Option<Bot>,
}

/// All that a report's games can be played again from.
pub(super) struct Records<'a> {
    pub inputs: &'a Inputs,
    pub manifest: &'a Manifest,
    pub made: Made,
}

fn no_games() -> Problems {
    refusal("this report has no games to replay", "finish it with --resume, or merge its shards")
}

fn find_matchup(GameId { matchup: wanted, index }: &GameId, manifest: &Manifest) -> Result<Matchup, Problems> {
    manifest.matchups.keys().next().ok_or_else(no_games)?;
    let find = |wanted: &str| manifest.matchups.iter().find(|(label, _)| key(label) == key(wanted));
    // An id that is copied from a CSV file may have the apostrophe that keeps it from being a formula.
    let Some((label, played)) = find(wanted).or_else(|| find(unguarded(wanted))) else {
        let reversed = wanted.split_once(':').map(|(a, b)| format!("{b}:{a}"));
        let likeliest = reversed.as_ref().filter(|label| manifest.matchups.contains_key(*label)).unwrap_or(wanted);
        let help = suggestion(likeliest, manifest.matchups.keys().map(String::as_str));
        return Err(Problems::one(format!("the report has no matchup `{wanted}`"), help));
    };
    if *index >= played.games {
        let help = format!("that matchup has games 0 to {}", played.games - 1);
        return Err(refusal(format!("the report has no game {label}:{index}"), &help));
    }
    Ok(Matchup { label: label.clone(), decks: played.decks.clone() })
}

fn choose_bots(names: &[String], known: &[Arc<Bot>], is_ladder: bool) -> Result<[Arc<Bot>; 2], Problems> {
    let find = |name: &String| {
        let help = || suggestion(name, known.iter().map(|bot| bot.name.as_str()));
        known
            .iter()
            .find(|bot| bot.name == *name)
            .cloned()
            .ok_or_else(|| Problems::one(format!("the report has no bot `{name}`"), help()))
    };
    match names {
        [] => Ok([known[0].clone(), known[usize::from(is_ladder)].clone()]),
        [both] => Ok([find(both)?, find(both)?]),
        [first, rest] => Ok([find(first)?, find(rest)?]),
        _ => Err(refusal("--bots takes one bot or two", "")),
    }
}

/// Reads `DECK/CARD=OTHER`. A name may hold `=` itself, so each is tried.
fn swap(text: &str, set: &CheckedSet, setup: &mut MatchSetup) -> Option<()> {
    let (deck, rest) = text.split_once('/')?;
    let deck = setup.decks.iter_mut().find(|seated| key(&seated.name) == key(deck))?;
    for (at, _) in rest.match_indices('=') {
        let (card, other) = (set.card(&rest[..at]), &rest[at + 1..]);
        let Some(card) = card.filter(|card| deck.copies(&card.name) > 0) else { continue };
        let of_its_kind = set.card(other).filter(|other| other.kind() == card.kind()).cloned();
        if let Some(other) = of_its_kind.or_else(|| set.blank().filter(|blank| blank.name == other)) {
            *deck = Arc::new(replaced(deck, &card.name, &other));
            return Some(());
        }
    }
    None
}

/// The set with the decks that played. A tuned deck is in no set, so it comes from the manifest.
fn seated(set: &CheckedSet, inputs: &Inputs, tuned: &[String], matchup: &Matchup) -> Result<MatchSetup, Problems> {
    let tuned = tuned.iter().map(|name| set.card(name).cloned()).collect::<Option<Vec<_>>>();
    let tuned = tuned.filter(|slots| !slots.is_empty());
    let mut from_the_set = matchup.decks.iter().skip(usize::from(tuned.is_some()));
    let is_there = |name: &str| inputs.set.deck(name).is_some_and(|deck| deck.name == name) && set.deck(name).is_some();
    if let Some(name) = from_the_set.find(|name| !is_there(name)) {
        return Err(refusal(format!("this side of the report has no deck `{name}`"), ""));
    }
    let roster = Roster::aligned(set, &inputs.set);
    let Some(slots) = tuned else { return Ok(roster.setup(matchup)) };
    let deck = Deck { name: matchup.decks[0].clone(), slots, origin: Origin::default() };
    if !set.is_legal(&deck) {
        return Err(refusal("the tuned deck in this report is not a legal one", ""));
    }
    Ok(roster.setup_with(matchup, 0, &Arc::new(deck)))
}

impl App {
    /// The first game of the report in this folder.
    ///
    /// # Errors
    /// If it is no report, or has no games.
    pub fn first_game(&self, report: impl AsRef<Path>) -> Result<GameId, Error> {
        Ok(GameId::new(Manifest::read(report.as_ref())?.matchups.keys().next().ok_or_else(no_games)?, 0))
    }

    /// Plays one game of the report in this folder again. A [`Finding`](crate::results::Finding) gives both the game
    /// and its version.
    ///
    /// # Errors
    /// If the report played no such game, or its bot fails. An external bot is started only if the context says
    /// [`run_stored_bots`](Context::run_stored_bots), and the report's example games need none.
    pub fn replay(
        &self,
        report: impl AsRef<Path>,
        game: &GameId,
        versions: &[Version],
        context: &Context,
    ) -> Result<Replay, Error> {
        let (report, manifest) = (report.as_ref(), Manifest::read(report.as_ref())?);
        manifest.warn_of_engine(report, context);
        let inputs = Inputs::read(self, report, &manifest)?;
        find_matchup(game, &manifest)?;
        let made = self.read_made(report, &manifest, &inputs, Wanted::of(versions).is_new())?;
        let cancel = context.cancel.clone();
        let mut programs =
            if context.runs_stored_bots { Programs::cancelled_by(cancel) } else { Programs::none(cancel) };
        if manifest.files.iter().any(|name| name == RECORDINGS) {
            programs.recordings = read_json(&report.join(RECORDINGS))?;
        }
        self.play_again(
            &Records { inputs: &inputs, manifest: &manifest, made },
            (game, versions),
            &mut programs,
            context,
        )
    }

    pub(super) fn play_again(
        &self,
        Records { inputs, manifest, made }: &Records,
        (game, versions): (&GameId, &[Version]),
        programs: &mut Programs,
        context: &Context,
    ) -> Result<Replay, Error> {
        let (matchup, wanted) = (find_matchup(game, manifest)?, Wanted::of(versions));
        wanted.check(inputs)?;
        let Job { scope, question } = &inputs.job;
        let is_a_meeting = matches!(question, Question::Ladder(_) | Question::Train(_));
        let known: Vec<Arc<Bot>> = made.trained.iter().cloned().map(Arc::new).chain(scope.bots.clone()).collect();
        let bots = choose_bots(wanted.bots, &known, is_a_meeting)?;

        let set = set_that_played(inputs, made, &wanted)?;
        set.notice_of_corrected_text().iter().for_each(|notice| context.warn(notice));
        if let Some(unread) = Unread::of(set.source(), None, |name| matchup.decks.iter().any(|deck| deck == name)) {
            context.warn(&unread.notice());
        }
        let mut setup = seated(&set, inputs, if wanted.is_new() { &manifest.tuned_slots } else { &[] }, &matchup)?;
        if let Some(text) = wanted.swap {
            let help =
                "it takes DECK/CARD=OTHER: a deck of this game, a card in it, and (blank) or a card of the same kind";
            swap(text, &set, &mut setup).ok_or_else(|| refusal(format!("cannot swap `{text}`"), help))?;
        }
        let (compiled, games) = ((self.game_of(&set)?.compile)(&setup), game.index..game.index + 1);
        let batch = Batch::new(&matchup.label, Vec::new(), scope.seed, games, Detail::Outcomes);
        compiled.replay(&batch, &Arm { setup, bots }, game.index, programs).map_err(Error::Play)
    }

    fn read_made(&self, report: &Path, manifest: &Manifest, inputs: &Inputs, is_new: bool) -> Result<Made, Problems> {
        let mut made = Made::default();
        match inputs.job.question {
            Question::Train(_) => {
                let (file, mut problems) = (report.join(TRAINED_FILE), Problems::default());
                open_stored(&file).map_err(|error| refusal(format!("cannot read {}: {error}", file.display()), ""))?;
                let bot = self.read_bot(&file.to_string_lossy(), inputs.set.facts(), &mut problems).ok_or(problems)?;
                bot.planner()
                    .ok_or_else(|| refusal(format!("{} is not the bot that was trained", file.display()), ""))?;
                made.trained = Some(bot);
            }
            Question::Balance(_) if is_new => {
                let patched = made.patched.insert(stored_set(self, report, manifest, PATCHED_SET)?.source().clone());
                let was_unread = |card: &Card| inputs.set.card(&card.name).is_some_and(|stored| stored.is_unread);
                patched.edit_cards(|card| was_unread(card).then(|| Card { is_unread: true, ..card.clone() }));
            }
            _ => {}
        }
        Ok(made)
    }
}

fn set_that_played(inputs: &Inputs, made: &Made, wanted: &Wanted) -> Result<CheckedSet, Problems> {
    let new = inputs.new_set.as_ref().map(CheckedSet::source).or(made.patched.as_ref()).filter(|_| wanted.is_new());
    let (source, mut problems) = (new.unwrap_or(inputs.set.source()), Problems::default());
    let source = source.with(&read_changes(source, wanted.changes, &mut problems));
    if problems.errors() > 0 { Err(problems) } else { inputs.set.version(&source) }
}
