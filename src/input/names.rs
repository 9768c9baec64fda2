//! Compares names as people do, and finds the one that was probably meant.

use unicode_normalization::UnicodeNormalization;

use super::limits::NAME_CHARACTERS;

/// The text on one line, with single spaces and without invisible characters.
pub(crate) fn tidy(text: &str) -> String {
    let spaced = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let is_visible = |c: &char| !matches!(c, '\u{200b}' | '\u{feff}' | '\u{ad}' | '\u{200e}' | '\u{200f}');
    if text.is_ascii() { spaced(text) } else { spaced(&text.nfc().filter(is_visible).collect::<String>()) }
}

/// Like [`tidy`], but with a line break wherever the text has any.
pub(crate) fn tidy_lines(text: &str) -> String {
    text.split(['\n', '\r']).map(tidy).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// The keyboard's form of the quotes, dashes and digits that word processors substitute.
pub(crate) fn keyboard(character: char) -> char {
    match character {
        '‘' | '’' | 'ʼ' | '`' => '\'',
        '“' | '”' | '„' => '"',
        '−' | '–' | '—' | '‐' | '‑' => '-',
        // East Asian keyboards type these wide.
        '０'..='９' | '＋' | '－' => char::from_u32(u32::from(character) - 0xfee0).unwrap_or(character),
        other => other,
    }
}

/// Equal for names that differ only in case, spacing, quotes or Unicode form.
pub(crate) fn key(name: &str) -> String {
    // Normalising is most of the cost of loading a set, and ASCII needs none.
    if name.is_ascii() {
        return name.chars().filter(|c| !c.is_whitespace()).map(|c| keyboard(c).to_ascii_lowercase()).collect();
    }
    tidy(name).nfkc().map(keyboard).flat_map(char::to_lowercase).filter(|c| *c != ' ').collect()
}

/// Like [`key`], and also blind to the separators in `evolves_from`, `Evolves-From` and `Evolves from:`.
pub(crate) fn heading_key(heading: &str) -> String {
    key(heading).chars().filter(|c| !is_separator(*c)).collect()
}

fn is_separator(character: char) -> bool {
    matches!(character, '_' | '-' | ':' | '?' | '*' | '.')
}

/// Whether `wanted` is its [`heading_key`]. Each cell that may be a heading is held to hundreds of known ones, most of
/// which differ at the first letter.
pub(crate) fn has_heading_key(heading: &str, wanted: &str) -> bool {
    if !heading.is_ascii() {
        return heading_key(heading) == wanted;
    }
    let letters = heading.chars().filter(|c| !c.is_whitespace() && !is_separator(*c));
    letters.map(|c| keyboard(c).to_ascii_lowercase()).eq(wanted.chars())
}

/// The candidate closest to `wanted`, if it is close enough to be a slip of the keyboard.
pub(crate) fn nearest<'a>(wanted: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted: String = wanted.to_lowercase().chars().take(NAME_CHARACTERS).collect();
    let allowed = (wanted.chars().count() / 3).max(1);
    candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&wanted, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

/// "did you mean …", or else the candidates if they are few.
pub(crate) fn suggestion<'a>(wanted: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let candidates: Vec<&str> = candidates.into_iter().collect();
    match nearest(wanted, candidates.iter().copied()) {
        Some(near) => Some(format!("did you mean `{near}`?")),
        None if (1..=24).contains(&candidates.len()) => Some(format!("choose from: {}", candidates.join(", "))),
        None => None,
    }
}

/// The text with control characters spelled out, so that a name cannot command a terminal.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if (character.is_control() && character != '\n') || reorders {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// `a`, `an`, or a word from `zero` to `twenty`.
pub(crate) fn spelt_number(word: &str) -> Option<usize> {
    const WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
                         sixteen seventeen eighteen nineteen twenty";
    WORDS.split(' ').position(|known| known == word).or(matches!(word, "a" | "an").then_some(1))
}

pub(crate) fn possessive(name: &str) -> String {
    format!("{name}'{}", if name.ends_with('s') { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub(crate) fn and_list(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        None => String::new(),
        Some((last, [])) => (*last).to_owned(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
    }
}

/// Like [`and_list`], but past `most` items it says how many more there are.
pub(crate) fn short_list(items: &[impl AsRef<str>], most: usize) -> String {
    let mut shown: Vec<String> = items.iter().take(most).map(|item| item.as_ref().into()).collect();
    shown.extend((items.len() > most).then(|| format!("{} more", items.len() - most)));
    and_list(&shown)
}

/// "1 card", "2 cards".
pub(crate) fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_regardless_of_case_spacing_and_unicode_form() {
        assert_eq!(key(" CAFE\u{301}\u{a0} d’Or "), key("café d'or"));
        assert_ne!(key("cafe"), key("café"));
    }

    #[test]
    fn only_a_near_name_is_suggested() {
        assert_eq!(nearest("Brine Ele", ["Reef", "Brine Eel"]), Some("Brine Eel"));
        assert_eq!(nearest("Volcano", ["Reef", "Brine Eel"]), None);
    }

    #[test]
    fn escape_sequences_are_spelled_out() {
        assert_eq!(printable("a\u{1b}[2Jb"), "a\\u{1b}[2Jb");
    }
}
