//! Flags as the library takes them: sets, contexts and what all requests share.

use std::path::Path;

use super::args::{Output, Source, Study, Work};
use super::arguments::{arguments, program_name};
use crate::app::{App, Context, Error, NewSet, Request, SetSource};
use crate::games::CheckedSet;
use crate::input::{Origin, Problems};
use crate::lab::Side;
use crate::sim::ClusterAddress;

const REPORTS: &str = "reports";

/// A builder's method, applied for each value that a flag was given.
pub(super) trait Given: Sized {
    fn given<V>(self, values: impl IntoIterator<Item = V>, method: impl Fn(Self, V) -> Self) -> Self {
        values.into_iter().fold(self, method)
    }

    fn when(self, is_set: bool, method: impl FnOnce(Self) -> Self) -> Self {
        if is_set { method(self) } else { self }
    }
}

impl<T> Given for Request<T> {}
impl Given for Context {}
impl Given for SetSource {}
impl Given for NewSet {}
impl Given for ClusterAddress {}

pub(super) fn set_source(Source { set, with, skip_unread }: &Source) -> SetSource {
    SetSource::new(set).with(with).skip_unread(*skip_unread)
}

/// The N of `--decks random:N`. Anything but a number is as wrong as 0.
pub(super) fn random_deck_count(decks: &[String]) -> Option<usize> {
    let [only] = decks else { return None };
    Some(only.strip_prefix("random:")?.parse().unwrap_or(0))
}

fn for_study(source: SetSource, study: &Study, side: Side) -> SetSource {
    let resumed = study.output.out.as_ref().filter(|_| study.work.resume);
    let names_decks = random_deck_count(&study.decks).is_none();
    source
        .skip_unread(study.source.skip_unread)
        .given(resumed, |source, folder| source.resuming(folder, side))
        .when(names_decks, |source| source.needing_decks(&Origin::file("--decks"), &study.decks))
        .needing_decks(&Origin::file("--against"), &study.against)
        .needing_bots(&study.bot)
}

pub(super) fn open_set(app: &App, study: &Study) -> Result<CheckedSet, Error> {
    app.open_source(&for_study(set_source(&study.source), study, Side::Old))
}

/// The old and the new set of `compare`, or all that is wrong with both.
pub(super) fn open_sides(
    app: &App,
    study: &Study,
    new: Option<&Path>,
    with_both: &[String],
) -> Result<[CheckedSet; 2], Error> {
    let (path, mut problems) = (&study.source.set, Problems::default());
    let old = if SetSource::is_report(path) { SetSource::of_report(path) } else { SetSource::new(path) };
    if SetSource::is_report(path) && !with_both.is_empty() {
        problems.error(&Origin::file("--with-both"), "a stored report cannot be changed").advise("use --with");
    }
    let new = new.map_or_else(|| old.clone(), SetSource::new).with(with_both).with(&study.source.with);
    let sides = [(old.with(with_both), Side::Old), (new, Side::New)].map(|(source, side)| {
        app.open_source(&for_study(source, study, side)).map_err(|error| problems.extend(error.into_problems()))
    });
    match sides {
        [Ok(old), Ok(new)] if problems.is_empty() => Ok([old, new]),
        _ => Err(problems.into()),
    }
}

pub(super) fn with_study<T>(request: Request<T>, study: &Study) -> Request<T> {
    request.seed(study.seed).decks(&study.decks).against(&study.against).given(study.bot.as_deref(), Request::bot)
}

pub(super) fn output_context(Output { out, force, excel, .. }: &Output) -> Context {
    let arguments = arguments().into_iter().skip(1).map(|word| word.to_string_lossy().into_owned());
    Context::default()
        .command_line(std::iter::once(program_name()).chain(arguments))
        .write_under(REPORTS)
        .given(out, Context::write_to)
        .when(*force, Context::replace)
        .when(*excel, Context::for_excel)
}

fn cluster(work: &Work) -> Option<ClusterAddress> {
    let tls = work.tls_ca_file.clone().zip(work.tls_cert.clone());
    let address = ClusterAddress::new(work.cluster.as_ref()?)
        .given(std::env::var_os("TILTLAB_PYTHON"), ClusterAddress::python)
        .given(tls, |address, (ca_file, cert)| address.tls(ca_file, cert, work.tls_key.clone()));
    Some(address)
}

pub(super) fn study_context(Study { output, work, .. }: &Study) -> Context {
    output_context(output)
        .given(work.threads.map(usize::from), Context::threads)
        .given(cluster(work), Context::cluster)
        .when(work.resume, Context::resume)
}
