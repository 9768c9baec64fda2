//! Problems as the terminal shows them. Many errors come counted, and grouped by their cause.

use std::collections::HashMap;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::names::{counted, printable};
use super::problem::{Origin, Problem, Problems};

/// More errors than this are grouped.
const FEW: usize = 5;
/// How many of a group show their line. The others get one line each.
const IN_FULL: usize = 3;
/// More errors than this, or warnings, are counted but not shown.
const SHOWN: usize = 200;
const CAUSES_SHOWN: usize = 20;
const STUMBLES_SHOWN: usize = 5;

const UNREAD: &str = "card text that is not understood";
const SKIP_UNREAD: &str = "help: --skip-unread, or `skip_unread = true` in rules.toml, plays such cards without their text. \
     If their column holds only notes, list it in `ignore_columns`";

impl Problem {
    fn headline(&self) -> String {
        let place = if self.origin.file.is_empty() { String::new() } else { format!("{}: ", self.origin.place()) };
        printable(&format!("{place}{}", self.message()))
    }

    fn in_full(&self, renderer: &Renderer) -> String {
        let Origin { line, excerpt, span, .. } = &self.origin;
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(self.headline()));
        if !excerpt.is_empty() && excerpt.len() < 2_000 && excerpt.get(span.clone()).is_some() {
            let underline = AnnotationKind::Primary.span(span.clone());
            group = group.element(Snippet::source(excerpt).line_start((*line).max(1)).annotation(underline));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        renderer.render(&[group])
    }

    fn in_brief(&self, help_just_given: Option<&String>) -> String {
        let help = self.help.as_ref().filter(|help| Some(*help) != help_just_given);
        let help = help.map(|help| format!("\n       help: {}", printable(help)));
        format!("error: {}{}", self.headline(), help.unwrap_or_default())
    }

    /// The fault without the names and numbers in which its instances differ.
    fn cause(&self) -> String {
        if self.is_unread_text {
            return UNREAD.into();
        }
        let outside_quotes: Vec<&str> = self.fault.split('`').step_by(2).collect();
        let general = |word| if str::starts_with(word, |first: char| first.is_ascii_digit()) { "…" } else { word };
        outside_quotes.join("…").split(' ').map(general).collect::<Vec<_>>().join(" ")
    }
}

/// The problems that share a key, the largest group first and otherwise in their order.
fn grouped<'a>(problems: &[&'a Problem], key: impl Fn(&Problem) -> String) -> Vec<Vec<&'a Problem>> {
    let (mut groups, mut numbers) = (Vec::<Vec<&Problem>>::new(), HashMap::new());
    for &problem in problems {
        let number = *numbers.entry(key(problem)).or_insert(groups.len());
        groups.resize(groups.len().max(number + 1), Vec::new());
        groups[number].push(problem);
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups
}

fn title(group: &[&Problem]) -> String {
    let is_one_fault = !group[0].is_unread_text && group.iter().all(|problem| problem.fault == group[0].fault);
    printable(&if is_one_fault { group[0].fault.clone() } else { group[0].cause() })
}

fn and_more(left_out: usize, noun: &str) -> Option<String> {
    (left_out > 0).then(|| format!("… and {left_out} more {noun}{}", if left_out == 1 { "" } else { "s" }))
}

fn by_cause(errors: &[&Problem], renderer: &Renderer) -> Vec<String> {
    let groups = grouped(errors, Problem::cause);
    let (shown, left_out) = groups.split_at(groups.len().min(CAUSES_SHOWN));
    let mut lines = vec![format!("{}, from {}:", counted(errors.len(), "error"), counted(groups.len(), "cause"))];
    for group in shown {
        lines.push(format!("{:6}  {}", group.len(), title(group)));
        // Which words the text keeps stumbling over says what to reword first.
        let stumbles = grouped(group, |problem| problem.fault.clone())
            .into_iter()
            .filter(|same| same[0].is_unread_text && same.len() > 1);
        lines.extend(
            stumbles.take(STUMBLES_SHOWN).map(|same| format!("{:12}  {}", same.len(), printable(&same[0].fault))),
        );
    }
    lines.extend(and_more(left_out.len(), "cause"));
    for group in shown {
        lines.push(format!("\n{}: {}", counted(group.len(), "error"), title(group)));
        let members = grouped(group, |problem| problem.fault.clone()).concat();
        let room = SHOWN / shown.len();
        for (index, problem) in members.iter().enumerate().take(room) {
            lines.push(if index < IN_FULL {
                problem.in_full(renderer)
            } else {
                problem.in_brief(members[index - 1].help.as_ref())
            });
        }
        lines.extend(and_more(members.len().saturating_sub(room), "error"));
    }
    lines.push(String::new());
    lines
}

impl Problems {
    /// A few errors come after the warnings, so that they stay on screen. Many come first, under their count.
    pub(crate) fn render(&self, colour: bool) -> String {
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let mut sorted: Vec<&Problem> = self.0.iter().collect();
        sorted.sort_by_key(|problem| (problem.origin.file.clone(), problem.origin.line));
        let (errors, warnings): (Vec<&Problem>, Vec<&Problem>) =
            sorted.into_iter().partition(|problem| problem.is_error);
        let in_full = |problem: &&Problem| problem.in_full(&renderer);
        let warned =
            warnings.iter().take(SHOWN).map(in_full).chain(and_more(warnings.len().saturating_sub(SHOWN), "warning"));
        let mut parts: Vec<String> = if errors.len() > FEW {
            by_cause(&errors, &renderer).into_iter().chain(warned).collect()
        } else {
            warned.chain(errors.iter().map(in_full)).collect()
        };
        parts.extend(self.unread_text().next().map(|_| SKIP_UNREAD.into()));
        parts.join("\n").trim_end().into()
    }
}

impl std::fmt::Display for Problems {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.render(false))
    }
}
