//! A decklist in lines of text: typed, or from Arena, Hearthstone, Forge and their like.

use super::entry::Entry;
use super::line::{Heading, Line, commented_card, is_tagged_out, names_a_group, understand};
use super::pool::Pool;
use crate::input::limits;
use crate::input::names::{key, tidy};
use crate::input::problem::{Origin, Problems};

#[derive(Clone, Copy, PartialEq)]
enum Part {
    MainDeck,
    Sideboard,
    /// Arena's `About`, or Forge's `[metadata]`.
    Title,
}

/// Hearthstone's code for a whole deck, in base 64.
fn is_deck_code(line: &str) -> bool {
    line.starts_with("AA") && line.len() >= 8 && line.chars().all(|c| c.is_ascii_alphanumeric() || "+/=".contains(c))
}

fn is_title(line: &str) -> bool {
    let lower = line.to_lowercase();
    lower.starts_with("name ") || lower.starts_with("name:") || line.contains('=')
}

pub(super) fn entries<'a>(
    text: &'a [String],
    origin: &Origin,
    pool: &Pool<'a>,
    problems: &mut Problems,
) -> Vec<Entry<'a>> {
    let lines: Vec<Line> = text.iter().map(|line| understand(line, pool)).collect();
    // Among ordinary lines, a card in a comment is one that was taken out.
    let cards_are_comments = text.iter().any(|line| commented_card(line).is_some())
        && !lines.iter().any(|line| matches!(line, Line::Cards(..) | Line::Ambiguous(..)));
    let has_sections = text.iter().any(|line| matches!(key(line).as_str(), "[metadata]" | "[main]"));
    let (mut entries, mut part) = (Vec::new(), Part::MainDeck);
    for ((number, text), line) in (1..).zip(text).zip(lines) {
        let origin = Origin::line(&origin.file, number, text);
        let card = if let Line::Cards(_, card) = line { Some(&**card) } else { None };
        let is_left_out = part == Part::Sideboard || is_tagged_out(text, card);
        match line {
            Line::Comment if cards_are_comments => {
                let Some((copies, name)) = commented_card(text) else { continue };
                entries.extend(pool.find_or_refuse(name, &origin, problems).map(|card| Entry::Cards {
                    copies,
                    card,
                    origin,
                }));
            }
            Line::Unknown(_) if cards_are_comments && is_deck_code(text) => {}
            Line::Unknown(_) if matches!(key(text).as_str(), "about" | "[metadata]") => part = Part::Title,
            // Forge's other sections are all outside the deck.
            Line::Unknown(_) if has_sections && text.starts_with('[') && text.ends_with(']') => part = Part::Sideboard,
            Line::Unknown(_) | Line::Heading(Heading::Group) if part == Part::Title && is_title(text) => {}
            Line::Unknown(_) if text.starts_with("NAME:") || text.starts_with("LAYOUT ") => {}
            Line::Blank => entries.push(Entry::Gap),
            Line::Comment if names_a_group(text) => entries.push(Entry::Heading),
            Line::Comment => entries.push(Entry::Comment),
            Line::Heading(Heading::Total(Some(count))) if part != Part::Sideboard => {
                entries.push(Entry::Total { count, origin })
            }
            Line::Heading(Heading::Total(_)) => {}
            Line::Heading(Heading::Sideboard) => {
                part = Part::Sideboard;
                entries.push(Entry::SideboardHeading);
            }
            Line::Heading(heading) => {
                part = if heading == Heading::MainDeck { Part::MainDeck } else { part };
                entries.push(Entry::Heading);
            }
            Line::Cards(_, card) | Line::Ambiguous(card, ..) if is_left_out => {
                entries.push(Entry::LeftOut { name: card.name.clone(), origin })
            }
            Line::Unknown(name) if is_left_out => entries.push(Entry::LeftOut { name: name.into(), origin }),
            Line::Cards(copies, card) => entries.push(Entry::Cards { copies, card, origin }),
            Line::Ambiguous(whole, count, other) => {
                let message = format!("this could be the card `{}`, or {count} of `{}`", whole.name, other.name);
                problems
                    .error(&origin, message)
                    .help(format!("write `1x {}` or `{count}x {}`", whole.name, other.name));
            }
            Line::Unknown(name) => {
                let start = text.find(name).unwrap_or(0);
                pool.refuse(name, &origin.within(text, start..start + name.len()), problems);
            }
        }
    }
    entries
}

/// The tidied lines, if they are within the limits.
pub(super) fn lines(text: &str, origin: &Origin, problems: &mut Problems) -> Option<Vec<String>> {
    let is_too_much = |(number, line): &(usize, &str)| *number > limits::ROWS || line.len() > limits::CELL_CHARACTERS;
    if let Some((line, _)) = (1..).zip(text.split('\n')).find(is_too_much) {
        let message =
            format!("a decklist is limited to {} lines of {} characters", limits::ROWS, limits::CELL_CHARACTERS);
        problems.error(&Origin { line, ..origin.clone() }, message);
        return None;
    }
    Some(text.split('\n').map(tidy).collect())
}
