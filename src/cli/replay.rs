//! `replay`: plays one game of a report again, or opens a saved one.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::args::{self, Format, Side};
use super::execute::PATCHED_SET;
use super::inputs::{Inputs, stored_set};
use super::manifest::Manifest;
use super::out::cannot_write;
use super::{DONE, Exit, console, refusal, request, settle};
use crate::catalog;
use crate::input::names::{key, suggestion};
use crate::input::{Card, Deck, Origin, Problems, Set, Table};
use crate::lab::{Matchup, Question, Roster, Unread, cards};
use crate::policy::Bot;
use crate::report;
use crate::sim::{Arm, Batch, Detail, Replay};

fn find_game(id: Option<&str>, manifest: &Manifest) -> Result<(Matchup, u64), Problems> {
    let Some(first) = manifest.matchups.keys().next() else {
        return Err(refusal("this report has no games to replay", "finish it with --resume, or merge its shards"));
    };
    let parts = id
        .and_then(|id| id.rsplit_once(':'))
        .and_then(|(label, index)| Some((label, index.trim().parse::<u64>().ok()?)));
    let (wanted, index) =
        parts.ok_or_else(|| refusal("--game needs the id of a game", &format!("such as --game {first}:0")))?;
    let Some((label, seated)) = manifest.matchups.iter().find(|(label, _)| key(label) == key(wanted)) else {
        let reversed = wanted
            .split_once(':')
            .map(|(a, b)| format!("{b}:{a}"))
            .filter(|label| manifest.matchups.contains_key(label));
        let help = suggestion(reversed.as_deref().unwrap_or(wanted), manifest.matchups.keys().map(String::as_str));
        return Err(Problems::one(format!("the report has no matchup `{wanted}`"), help));
    };
    if index >= seated.games {
        return Err(refusal(
            format!("the report has no game {label}:{index}"),
            &format!("that matchup has games 0 to {}", seated.games - 1),
        ));
    }
    Ok((Matchup { label: label.clone(), decks: seated.decks.clone() }, index))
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
fn swap(text: &str, set: &Set, table: &mut Table) -> Option<()> {
    let (deck, rest) = text.split_once('/')?;
    let deck = table.decks.iter_mut().find(|seated| key(&seated.name) == key(deck))?;
    let blank = catalog::kit(set).blank().map(Arc::new);
    let substitute = |name: &str| set.card(name).or(blank.as_ref().filter(|blank| blank.name == name));
    let mut splits = rest.match_indices('=').map(|(at, _)| (&rest[..at], &rest[at + 1..]));
    let (card, other) = splits.find_map(|(card, other)| {
        Some((set.card(card)?, substitute(other)?)).filter(|(card, other)| {
            deck.copies(&card.name) > 0 && (set.card(&other.name).is_none() || other.kind() == card.kind())
        })
    })?;
    *deck = Arc::new(cards::replaced(deck, &card.name, other));
    Some(())
}

fn table(args: &args::Replay, inputs: &Inputs, manifest: &Manifest, matchup: &Matchup) -> Result<Table, Problems> {
    let question = &inputs.job.question;
    if !args.with.is_empty() && !matches!(question, Question::Sweep(_) | Question::Rulings(_)) {
        return Err(refusal("this report played no such game", "--with is for a report of `sweep` or `rulings`"));
    }
    if args.swap.is_some() && !matches!(question, Question::Cards(_)) {
        return Err(refusal("this report played no such game", "--swap is for a report of `cards`"));
    }
    let is_new = args.side != Some(Side::Old);
    let side = match question {
        Question::Compare(_) if is_new => inputs.new_set.clone(),
        Question::Balance(_) if is_new => {
            let mut patched = stored_set(&args.report.join(PATCHED_SET))?;
            let was_unread = |card: &Card| inputs.set.card(&card.name).is_some_and(|stored| stored.is_unread);
            patched.edit_cards(|card| was_unread(card).then(|| Card { is_unread: true, ..card.clone() }));
            Some(patched)
        }
        Question::Compare(_) | Question::Balance(_) | Question::Tune(_) => None,
        _ if args.side.is_some() => return Err(refusal("this report has no old and new side", "leave out --side")),
        _ => None,
    };
    let mut problems = Problems::default();
    let set = request::changed(side.as_ref().unwrap_or(&inputs.set), &args.with, &mut problems);
    crate::lab::check_set(catalog::kit(&set), &set, &mut problems);
    let is_seated = |name: &str| matchup.decks.iter().any(|deck| deck == name);
    Unread::of(&set, None, is_seated).into_iter().for_each(|unread| console::warn(&unread.notice()));
    let roster = Roster::aligned(&settle(Some(&set), problems)?.clone(), &inputs.set);

    let tuned = manifest.tuned_slots.iter().map(|name| set.card(name).cloned()).collect::<Option<Vec<_>>>();
    let tuned = tuned.filter(|slots| is_new && !slots.is_empty());
    if let Some(name) =
        matchup.decks.iter().skip(usize::from(tuned.is_some())).find(|name| inputs.set.deck(name).is_none())
    {
        return Err(refusal(format!("this side of the report has no deck `{name}`"), ""));
    }
    let mut table = match tuned {
        Some(slots) => roster.table_with(
            matchup,
            0,
            &Arc::new(Deck { name: matchup.decks[0].clone(), slots, origin: Origin::default() }),
        ),
        None => roster.table(matchup),
    };
    if let Some(text) = &args.swap {
        let help =
            "it takes DECK/CARD=OTHER: a deck of this game, a card in it, and (blank) or a card of the same kind";
        swap(text, &set, &mut table).ok_or_else(|| refusal(format!("cannot swap `{text}`"), help))?;
    }
    Ok(table)
}

fn play_again(args: &args::Replay) -> Result<Replay, Problems> {
    let manifest = Manifest::read(&args.report)?;
    manifest.warn_of_engine(&args.report);
    let inputs = Inputs::read(&args.report, &manifest)?;
    if inputs.baseline.is_some() && args.side == Some(Side::Old) {
        return Err(refusal("the old side of this comparison is a stored report", "replay the game from that report"));
    }
    let (matchup, index) = find_game(args.game.as_deref(), &manifest)?;
    let bots = choose_bots(&args.bots, &inputs.job.bots, matches!(inputs.job.question, Question::Ladder(_)))?;
    let arm = Arm { table: table(args, &inputs, &manifest, &matchup)?, bots };
    let batch = Batch {
        label: matchup.label,
        arms: Vec::new(),
        seed: inputs.job.seed,
        games: index..index + 1,
        detail: Detail::Outcomes,
    };
    catalog::compile(&arm.table)
        .replay(&batch, &arm, index, catalog::kit(&inputs.set).endings())
        .map_err(|why| refusal(why, ""))
}

fn open_saved(path: &Path) -> Result<Replay, Problems> {
    let text = std::fs::read_to_string(path).map_err(|error| error.to_string());
    let replay = text.and_then(|text| report::replay::read_json_lines(&text));
    replay.map_err(|why| {
        refusal(format!("cannot open {}: {why}", path.display()), "give a report's folder, or a replay saved as .jsonl")
    })
}

fn save(path: &Path, text: &str, force: bool) -> Result<(), Problems> {
    if path.exists() && !force {
        return Err(refusal(format!("{} exists already", path.display()), "add --force to replace it"));
    }
    let draft = path.with_added_extension("draft");
    let written = std::fs::File::create_new(&draft).and_then(|mut file| {
        file.write_all(text.as_bytes())
            .and_then(|()| std::fs::rename(&draft, path))
            .inspect_err(|_| _ = std::fs::remove_file(&draft))
    });
    written.map_err(cannot_write(path))?;
    console::note(&format!("Replay: {}", path.display()));
    Ok(())
}

pub(super) fn replay(args: &args::Replay) -> Exit {
    let replay = if args.report.is_dir() { play_again(args)? } else { open_saved(&args.report)? };
    let by_name = match args.out.as_deref().and_then(Path::extension).and_then(|extension| extension.to_str()) {
        Some("html" | "htm") => Format::Html,
        Some("jsonl" | "json") => Format::Jsonl,
        _ => Format::Text,
    };
    let text = match args.format.or(args.json.then_some(Format::Jsonl)).unwrap_or(by_name) {
        Format::Text => report::replay::text(&replay),
        Format::Jsonl => report::replay::json_lines(&replay),
        Format::Html => {
            let kit = catalog::kit_named(&replay.game)
                .ok_or_else(|| refusal(format!("there is no game `{}`", replay.game), ""))?;
            report::replay::page(&replay, kit.painter())
        }
    };
    args.out.as_ref().map_or_else(|| console::print(&text), |path| save(path, &text, args.force)).map(|()| DONE)
}
