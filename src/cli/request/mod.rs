//! Turns a command's flags and files into the inputs of a job, and finds all that is wrong with them.

mod comparison;
mod resumed;
mod searches;
mod sets;

use std::path::Path;
use std::sync::Arc;

pub(super) use self::resumed::Earlier;
pub(super) use self::sets::{changed, open};
use super::args::{Ask, Length, Study};
use super::inputs::Inputs;
use super::values;
use crate::catalog;
use crate::input::names::key;
use crate::input::{Change, EDITION, Key, Located, Origin, Problems, Set};
use crate::lab::sweep::Axis;
use crate::lab::{Job, Question, cards, compare, ladder, random_decks, rulings, run, sweep};
use crate::policy::Bot;

const MOST_RANDOM_DECKS: usize = 10_000;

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
            | Self::Balance { study, .. } => study,
        }
    }
}

/// A bot that comes again gets a number, so that every row of a report names one bot.
fn read_bots(specs: &[String], set: &Set, problems: &mut Problems) -> Vec<Arc<Bot>> {
    let mut bots: Vec<Arc<Bot>> = Vec::new();
    for mut bot in specs.iter().filter_map(|spec| catalog::read_bot(spec, set.schema.game, Path::new(""), problems)) {
        if bots.iter().any(|other| other.name == bot.name) {
            bot.name = format!("{}#{}", bot.name, bots.len() + 1);
        }
        bots.push(Arc::new(bot));
    }
    bots
}

/// In the set's order and spelling.
fn deck_names(flag: &str, wanted: &[String], set: &Set, problems: &mut Problems) -> Option<Vec<String>> {
    for name in wanted.iter().filter(|name| set.deck(name).is_none()) {
        problems.unknown(&Origin::file(flag), "deck", name, set.deck_names());
    }
    let is_wanted = |name: &&str| wanted.iter().any(|wanted| key(wanted) == key(name));
    (!wanted.is_empty()).then(|| set.deck_names().filter(is_wanted).map(String::from).collect())
}

fn read_axes(texts: &[String], set: &Set, problems: &mut Problems) -> Vec<Axis> {
    let origin = Origin::file("--vary");
    let mut read = |text: &String| {
        let parts =
            text.rsplit_once('=').ok_or_else(|| format!("`{text}` is not KEY=VALUES, such as start_energy=30..70:10"));
        let parts = parts.and_then(|(key, list)| Ok((key, values::list(list)?)));
        let (key, list) = parts.map_err(|message| _ = problems.error(&origin, message)).ok()?;
        let mut axis = Axis { key: Key::parse(key, set, &origin, problems)?, values: Vec::new() };
        for value in list {
            let value = Change::new(axis.key.clone(), &Located::new(value, origin.clone()), set, problems)?.value.text;
            if !axis.values.contains(&value) {
                axis.values.push(value);
            }
        }
        Some(axis)
    };
    texts.iter().filter_map(&mut read).collect()
}

/// Adds the decks of `--decks random:N` to the set, and names them.
fn add_random_decks(count: &str, set: &mut Set, seed: u64, problems: &mut Problems) -> Option<Vec<String>> {
    let origin = Origin::file("--decks");
    let Some(count) = count.parse().ok().filter(|count| (2..=MOST_RANDOM_DECKS).contains(count)) else {
        problems.error(&origin, format!("random:N takes a number from 2 to {MOST_RANDOM_DECKS}"));
        return None;
    };
    let Some(decks) = random_decks(catalog::kit(set), set, count, seed) else {
        problems.error(&origin, "the sheet has too few cards for a legal deck that can play them all");
        return None;
    };
    let names: Vec<String> = decks.iter().map(|deck| deck.name.clone()).collect();
    set.decks.retain(|deck| !names.contains(&key(&deck.name)));
    set.decks.extend(decks);
    set.decks.sort_by_cached_key(|deck| key(&deck.name));
    Some(names)
}

fn length(Length { cap, precision }: &Length) -> run::Length {
    run::Length { games: cap.games, precision: *precision }
}

fn question(ask: &Ask, set: &Set, has_random_decks: bool, problems: &mut Problems) -> Question {
    match ask {
        Ask::Run { length: given, gates, .. } => {
            Question::Run(run::Settings { length: length(given), gates: gates.require.clone() })
        }
        Ask::Cards { length: given, .. } => {
            Question::Cards(cards::Settings { length: length(given), random: has_random_decks })
        }
        Ask::Odds { .. } => Question::Odds,
        Ask::Ladder { bots, games, .. } => {
            if bots.len() < 2 {
                problems
                    .error(&Origin::file("--bots"), "a ladder needs two bots or more")
                    .advise("try --bots random,greedy");
            }
            Question::Ladder(ladder::Settings { games: games.games })
        }
        Ask::Compare { contrast, gates, .. } => Question::Compare(compare::Settings {
            games: contrast.cap.games,
            tolerance: contrast.tolerance,
            gates: gates.require.clone(),
        }),
        Ask::Sweep { vary, contrast, .. } => {
            let axes = read_axes(vary, set, problems);
            if axes.len() > 2 || matches!(&axes[..], [a, b] if a.key == b.key) {
                problems.error(&Origin::file("--vary"), "a sweep takes one key, or two different ones");
            }
            Question::Sweep(sweep::Settings { games: contrast.cap.games, tolerance: contrast.tolerance, axes })
        }
        Ask::Rulings { contrast, .. } => Question::Rulings(rulings::Settings {
            games: contrast.cap.games,
            tolerance: contrast.tolerance,
            edition: EDITION,
        }),
        Ask::Tune { tune, .. } => Question::Tune(searches::tune(tune, set, problems)),
        Ask::Balance { balance, .. } => Question::Balance(searches::balance(balance, set, problems)),
    }
}

/// The inputs are sound only if no error was added to `problems`.
pub(super) fn read(ask: &Ask, earlier: Option<&Earlier>, problems: &mut Problems) -> Option<Inputs> {
    let study = ask.study();
    let sides = match ask {
        Ask::Compare { new, with_both, .. } => comparison::read(study, new.as_deref(), with_both, earlier, problems)?,
        _ => comparison::Sides::one(&study.source, earlier, problems)?,
    };
    let comparison::Sides { loaded_set, mut set, new_set, stored } = sides;

    let unsaid_bots = earlier.filter(|_| study.bot.is_none()).and_then(Earlier::bots);
    let mut bots = match ask {
        Ask::Run { bots, .. } | Ask::Ladder { bots, .. } if !bots.is_empty() => read_bots(bots, &set, problems),
        _ => unsaid_bots
            .unwrap_or_else(|| read_bots(&[study.bot.clone().unwrap_or_else(|| "greedy".into())], &set, problems)),
    };
    let random = match (ask, &study.decks[..]) {
        (Ask::Cards { .. }, [only]) => only.strip_prefix("random:"),
        _ => None,
    };
    let mut decks = match random {
        Some(_) if problems.errors() > 0 => return None,
        Some(count) => Some(add_random_decks(count, &mut set, study.seed, problems)?),
        None => deck_names("--decks", &study.decks, &set, problems),
    };
    let mut against = deck_names("--against", &study.against, &set, problems);
    let mut baseline = None;
    if let Some(stored) = stored {
        if study.bot.is_none() {
            bots = stored.job.bots[..1].into();
        }
        baseline = bots.first().map(|bot| stored.baseline(&bot.name));
        (decks, against) = (decks.or(Some(stored.job.decks)), against.or(stored.job.against));
    }
    let mut decks = decks.unwrap_or_else(|| set.deck_names().map(String::from).collect());
    if let Some(new_set) = &new_set {
        for name in study
            .decks
            .iter()
            .chain(&study.against)
            .filter(|name| set.deck(name).is_some() && new_set.deck(name).is_none())
        {
            problems.warn(&Origin::default(), format!("the new set has no deck `{name}`, so it is left out"));
        }
        std::iter::once(&mut decks)
            .chain(&mut against)
            .for_each(|names| names.retain(|name| new_set.deck(name).is_some()));
    }
    if problems.errors() == 0 && (decks.is_empty() || against.as_ref().is_some_and(Vec::is_empty)) {
        let (message, help) = match new_set {
            Some(_) => ("the two sets have no deck in common", "a deck is known by the name of its file"),
            None => ("the set has no deck", "add NAME.txt, with lines such as `4 Brine Eel`"),
        };
        problems.error(&Origin::default(), message).advise(help);
    }
    let mut question = question(ask, &set, random.is_some(), problems);
    earlier.into_iter().for_each(|earlier| earlier.fill_in(&mut question));
    Some(Inputs { job: Job { seed: study.seed, bots, decks, against, question }, loaded_set, set, new_set, baseline })
}
