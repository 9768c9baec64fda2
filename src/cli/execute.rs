//! Takes a question from its flags to its report.

use std::time::Instant;

use super::args::{Ask, Output, Study};
use super::cluster::Cluster;
use super::inputs::{Inputs, digest, for_excel, in_folder};
use super::manifest::{Manifest, Registrar, Status, Timing};
use super::out::{CHECKPOINT, Out, cannot_write};
use super::progress::{Bar, INTERRUPT, catch_interrupts};
use super::request::Earlier;
use super::{DONE, Exit, GATE_FAILED, GATE_UNDECIDED, INTERRUPTED, console, refusal, request, settle};
use crate::catalog;
use crate::input::names::{and_list, printable};
use crate::input::{Files, Problems, decklist_text, designer_files, write_patch};
use crate::lab::compare::differences;
use crate::lab::words::{decimal, thousands};
use crate::lab::{Answer, Outcome, Plan, Summary};
use crate::report::{MARKDOWN, PAGE, Report, SUMMARY};
use crate::sim::{Executor, Journal, Session, Shard, Threads};

pub(super) const PATCHED_SET: &str = "set/";

fn announcement(plan: Plan, shard: Option<Shard>) -> String {
    match (shard, plan.stops_early) {
        (Some(Shard { index, count }), _) => format!("shard {index} of {count} of {} games", thousands(plan.games)),
        (None, true) => {
            let likely = plan.likely.map(|likely| format!(", and probably no more than about {}", thousands(likely)));
            format!("at most {} games{}", thousands(plan.games), likely.unwrap_or_default())
        }
        (None, false) => format!("{} games", thousands(plan.games)),
    }
}

pub(super) fn ask(ask: &Ask) -> Exit {
    let (study @ Study { output, work, .. }, mut problems) = (ask.study(), Problems::default());
    let earlier = output.out.as_deref().filter(|_| work.resume).and_then(Earlier::read);
    let inputs = request::read(ask, earlier.as_ref(), &mut problems).filter(|_| problems.errors() == 0);
    let planned = inputs.map(|inputs| (inputs.lab().plan(&mut problems), inputs));
    let (plan, inputs) = settle(planned, problems)?;
    if work.shard.is_some() && plan.stops_early {
        let message = "this command chooses its games by the results so far, so it cannot be split into shards";
        return Err(refusal(message, "use --cluster; shards need a number of games that is fixed beforehand"));
    }
    let notice = inputs.lab().unread().map(|unread| unread.notice());
    notice.iter().for_each(|notice| console::warn(notice));
    if work.dry_run {
        let likely = plan.likely.unwrap_or(plan.games);
        let json = serde_json::json!({ "games": plan.games, "stops_early": plan.stops_early, "likely_games": likely });
        let text = if output.json {
            format!("{json}\n")
        } else {
            format!("This would play {}.\n", announcement(plan, work.shard))
        };
        return console::print(&text).map(|()| DONE);
    }

    catch_interrupts();
    let out = Out::claim(output.out.as_deref())?;
    let mut manifest = Manifest::new(inputs.job.seed, work.shard);
    match out.earlier().filter(|_| work.resume) {
        Some(earlier) => {
            check_resumable(&out, &earlier, &inputs, work.shard)?;
            if earlier.status == Status::Complete {
                return show_again(&out, &earlier, output.json);
            }
            manifest = Manifest {
                files: earlier.files,
                inputs_sha256: earlier.inputs_sha256,
                status: earlier.status,
                reader: earlier.reader,
                ..manifest
            };
        }
        None => begin(&out, &mut manifest, &inputs, output)?,
    }
    if plan.games > 0 {
        console::note(&format!("Playing {}.", announcement(plan, work.shard)));
    }
    match play(study, &inputs, plan, &out, &mut manifest) {
        Ok(summary) if work.shard.is_some() => finish_shard(&out, &mut manifest, summary.partial),
        Ok(summary) => publish(&out, &mut manifest, &inputs, &summary, output),
        Err(problems) if out.has_checkpoint() && (manifest.timing.games > 0 || work.resume) => {
            console::note(&format!("The games so far are saved. {}", how_to_resume(&out)));
            Err(problems)
        }
        Err(problems) => {
            out.abandon(&manifest);
            Err(problems)
        }
    }
}

pub(super) fn begin(out: &Out, manifest: &mut Manifest, inputs: &Inputs, output: &Output) -> Result<(), Problems> {
    let mut files = inputs.files();
    if output.excel {
        for_excel(&mut files);
    }
    manifest.inputs_sha256 = digest(&files);
    out.begin(manifest, &files, output.force)
}

fn how_to_resume(out: &Out) -> String {
    format!(
        "To go on, repeat the command with --out {} --resume",
        crate::report::shell_word(&out.path.to_string_lossy())
    )
}

fn check_resumable(out: &Out, earlier: &Manifest, inputs: &Inputs, shard: Option<Shard>) -> Result<(), Problems> {
    earlier.warn_of_engine(&out.path);
    let difference = Inputs::read(&out.path, earlier)?.difference(inputs);
    let Some(what) = difference.or_else(|| (earlier.shard != shard).then(|| "the shard".into())) else { return Ok(()) };
    let command: Vec<String> = earlier.command.iter().map(|word| crate::report::shell_word(word)).collect();
    let help = format!("it was started by `{}`; --force starts afresh", command.join(" "));
    Err(refusal(format!("cannot resume {}: {what} differs", out.path.display()), &help))
}

fn show_again(out: &Out, manifest: &Manifest, json: bool) -> Exit {
    console::note(&format!("{} is complete already.", out.path.display()));
    console::print(&std::fs::read_to_string(out.path.join(if json { SUMMARY } else { MARKDOWN })).unwrap_or_default())?;
    Ok(manifest.exit_code.unwrap_or(DONE))
}

fn play(
    Study { work, .. }: &Study,
    inputs: &Inputs,
    plan: Plan,
    out: &Out,
    manifest: &mut Manifest,
) -> Result<Summary, Problems> {
    let fail = |message: String| refusal(message, "");
    let (mut executor, threads): (Box<dyn Executor>, usize) = if work.cluster.is_some() {
        let cluster = Cluster::connect(work)?;
        let threads = cluster.threads;
        (Box::new(cluster), threads)
    } else {
        let pool = Threads::new(work.threads.map_or(0, usize::from), catalog::compile).map_err(fail)?;
        let threads = pool.count();
        (Box::new(pool), threads)
    };
    let checkpoint = out.path.join(CHECKPOINT);
    let journal =
        Journal::open(&checkpoint).map_err(|error| fail(format!("cannot read {}: {error}", checkpoint.display())))?;
    let mut bar = Bar::new(Plan { games: plan.games / work.shard.map_or(1, |shard| shard.count), ..plan });
    let mut session = Session::new(executor.as_mut(), journal, work.shard, &mut bar, &INTERRUPT);
    let started = Instant::now();
    let answer = inputs.lab().answer(&mut Registrar { runner: &mut session, manifest });
    let seconds = started.elapsed().as_secs_f64();
    manifest.timing = Timing { games: session.games_played, seconds, threads };
    // With the last games saved too, a report that cannot be written costs none of them.
    if work.shard.is_some() || out.has_checkpoint() {
        let saved = session.save().map_err(cannot_write(&checkpoint));
        work.shard.map_or(Ok(()), |_| saved)?;
    }
    let games = session.games_played;
    drop(bar);
    if games > 0 && answer.is_ok() {
        let rate = games as f64 / seconds;
        let rate = if rate < 10.0 { decimal(rate, 2) } else { thousands(rate as u64) };
        console::note(&format!("Played {} games in {} s, {rate} a second.", thousands(games), decimal(seconds, 1)));
    }
    answer.map_err(fail)
}

fn finish_shard(out: &Out, manifest: &mut Manifest, is_partial: bool) -> Exit {
    if is_partial {
        console::note(&format!("Interrupted. {}", how_to_resume(out)));
        return Ok(INTERRUPTED);
    }
    (manifest.status, manifest.exit_code) = (Status::Complete, Some(DONE));
    out.save(manifest)?;
    console::note(&format!("The shard is in {}. `tiltlab merge` makes a report from all of them.", out.path.display()));
    Ok(DONE)
}

/// What a patch takes for granted, if `--with` changed the set.
fn patch_basis(inputs: &Inputs) -> Option<String> {
    let changes = differences(&inputs.loaded_set, &inputs.set);
    let changes: Vec<_> = changes.iter().map(|change| format!("{}={}", change.key, change.after)).collect();
    (!changes.is_empty())
        .then(|| format!("The patch goes on top of the changes of --with: {}.", printable(&and_list(&changes))))
}

/// The decks and patches that a search made.
fn products(inputs: &Inputs, answer: &Answer) -> Files {
    match answer {
        Answer::Tune(results) => {
            results.found.iter().map(|row| (format!("{}.txt", row.deck), decklist_text(&row.list).into())).collect()
        }
        Answer::Balance(results) => {
            let set = designer_files(&inputs.loaded_set, &inputs.set.with(&results.changes));
            let basis = patch_basis(inputs);
            let notes = basis.iter().chain(results.edits.iter().map(|edit| &edit.note));
            let notes: String = notes.map(|note| format!("{note}\n")).collect();
            let heading = basis.as_ref().map_or(String::new(), |basis| format!("# {basis}\n"));
            let patch = [("patch.toml", heading + &write_patch(&results.changes)), ("patch-notes.txt", notes)];
            in_folder(PATCHED_SET, set).chain(patch.map(|(name, text)| (name.into(), text.into()))).collect()
        }
        _ => Files::new(),
    }
}

/// Writes the report and prints it. It is printed even if it cannot be written.
pub(super) fn publish(out: &Out, manifest: &mut Manifest, inputs: &Inputs, summary: &Summary, output: &Output) -> Exit {
    let Report { mut files, screen } = Report::new(summary, &out.path.to_string_lossy());
    files.extend(products(inputs, &summary.answer));
    if output.excel {
        for_excel(&mut files);
    }
    let code = match summary.outcome {
        _ if summary.partial => INTERRUPTED,
        Some(Outcome::Failed) => GATE_FAILED,
        Some(Outcome::Undecided) => GATE_UNDECIDED,
        Some(Outcome::Passed) | None => DONE,
    };
    if let Answer::Tune(results) = &summary.answer {
        manifest.tuned_slots =
            results.found.iter().take(1).flat_map(|row| &row.list.slots).map(|card| card.name.clone()).collect();
    }
    let (kept, stale): (Vec<_>, Vec<_>) =
        std::mem::take(&mut manifest.files).into_iter().partition(|name| name.starts_with("inputs/"));
    manifest.files = kept.into_iter().chain(files.keys().cloned()).collect();
    let written = out
        .remove(&stale)
        .and_then(|()| out.save(manifest))
        .and_then(|()| out.write(&files, out.has_checkpoint()))
        .and_then(|()| {
            (manifest.status, manifest.exit_code) =
                (if summary.partial { Status::Unfinished } else { Status::Complete }, Some(code));
            out.save(manifest)?;
            if summary.partial { Ok(()) } else { out.remove_checkpoint() }
        });

    // Unread text was spoken of before the games, and heads the report.
    summary.warnings.iter().skip(usize::from(summary.unread.is_some())).for_each(|warning| console::warn(warning));
    if let (Answer::Balance(_), Some(basis)) = (&summary.answer, patch_basis(inputs)) {
        console::note(&basis);
    }
    let printed =
        console::print(&if output.json { String::from_utf8_lossy(&files[SUMMARY]).into_owned() } else { screen });
    if written.is_ok() {
        console::note(&format!("Report: {}", out.path.join(PAGE).display()));
    }
    if summary.partial || written.is_err() {
        console::note(&how_to_resume(out));
    }
    written.and(printed).map(|()| code)
}
