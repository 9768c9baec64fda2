//! Splits a cell into words, without its markup and with each icon as its word.

use std::ops::Range;

use crate::input::names::keyboard;

/// HTML and BBCode that only styles text. What is struck through is not among it, since that may be meant to go.
const STYLES: [&str; 14] =
    ["b", "i", "u", "em", "strong", "span", "font", "color", "colour", "size", "small", "big", "center", "nobr"];
const LINE_TAGS: [&str; 6] = ["br", "p", "div", "li", "ul", "hr"];
const ICONS: [(&str, &str); 4] = [("e", "energy"), ("atk", "attack"), ("hp", "health"), ("dmg", "damage")];
/// No tag, icon or entity is longer.
const LONGEST_MARKUP: usize = 200;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Token {
    /// In lower case, with the keyboard's quotes and dashes.
    pub word: String,
    /// In the cell.
    pub span: Range<usize>,
    pub starts_line: bool,
    pub is_capitalised: bool,
}

impl Token {
    pub fn is_stop(&self) -> bool {
        matches!(self.word.as_str(), "." | ";" | "!")
    }

    pub fn is_dash(&self) -> bool {
        matches!(self.word.as_str(), "-" | "--")
    }

    /// The same place, with another word in it.
    pub fn saying(&self, word: &str) -> Self {
        Self { word: word.into(), ..self.clone() }
    }
}

/// Where a run of tokens stands in the cell.
pub(crate) fn span_of(tokens: &[Token]) -> Range<usize> {
    tokens.first().map_or(0, |first| first.span.start)..tokens.last().map_or(0, |last| last.span.end)
}

#[derive(Default)]
struct Words {
    tokens: Vec<Token>,
    is_in_word: bool,
    is_on_new_line: bool,
}

impl Words {
    fn add(&mut self, character: char, span: Range<usize>) {
        let plain = keyboard(character);
        let is_mark = matches!(plain, '.' | ';' | ',' | ':' | '(' | ')' | '!' | '"' | '•');
        match self.tokens.last_mut() {
            _ if plain.is_whitespace() => self.is_on_new_line |= plain == '\n',
            Some(token) if self.is_in_word && !is_mark => {
                token.word.extend(plain.to_lowercase());
                token.span.end = span.end;
            }
            _ => self.tokens.push(Token {
                word: plain.to_lowercase().collect(),
                span,
                starts_line: std::mem::take(&mut self.is_on_new_line),
                is_capitalised: plain.is_uppercase(),
            }),
        }
        self.is_in_word = !is_mark && !plain.is_whitespace();
    }

    fn add_apart(&mut self, text: &str, span: Range<usize>) {
        format!(" {text} ").chars().for_each(|character| self.add(character, span.clone()));
    }

    /// `{E}{E}` is two energy, unless a number has said how many.
    fn add_icon(&mut self, name: &str, times: usize, span: Range<usize>) {
        let word = ICONS.iter().find(|(icon, _)| icon.eq_ignore_ascii_case(name)).map_or(name, |(_, word)| word);
        let follows_a_verb =
            self.tokens.last().is_some_and(|last| matches!(last.word.trim_end_matches('s'), "gain" | "lose" | "pay"));
        let is_counted = times > 1 || (follows_a_verb && word == "energy");
        self.add_apart(&if is_counted { format!("{times} {word}") } else { word.into() }, span);
    }

    /// Takes in any markup at the start of `rest`, and says how long it is.
    fn add_markup(&mut self, rest: &str, at: usize) -> Option<usize> {
        let close = match rest.chars().next()? {
            '<' => '>',
            '[' => ']',
            '{' => '}',
            '&' => ';',
            _ => return None,
        };
        let whole = &rest[..=rest.bytes().take(LONGEST_MARKUP).position(|byte| char::from(byte) == close)?];
        let inner = whole[1..whole.len() - 1].trim();
        let tag = inner.trim_start_matches('/').split([' ', '=', '/']).next().unwrap_or("").to_lowercase();
        let is_tag = |tags: &[&str]| matches!(close, '>' | ']') && tags.contains(&tag.as_str());
        if close == ';' {
            let decoded = html_escape::decode_html_entities(whole);
            (decoded.chars().count() == 1).then_some(())?;
            decoded.chars().for_each(|character| self.add(character, at..at + whole.len()));
        } else if is_tag(&LINE_TAGS) {
            self.add('\n', at..at);
        } else if !is_tag(&STYLES) {
            let is_icon = inner.chars().all(|c| c.is_alphanumeric() || " +-'’~".contains(c)) && !inner.is_empty();
            (is_icon && !(close == '>' && matches!(tag.as_str(), "s" | "del" | "strike"))).then_some(())?;
            let (mut times, mut after) = (0, rest);
            while let Some(later) = after.trim_start_matches(' ').strip_prefix(whole) {
                (times, after) = (times + 1, later);
            }
            self.add_icon(inner, times, at..at + rest.len() - after.len());
            return Some(rest.len() - after.len());
        }
        Some(whole.len())
    }
}

/// The length of the stars or underscores at `at`, if they are Markdown's: those hug a word on one side only.
fn emphasis(text: &str, at: usize) -> Option<usize> {
    let length = text[at..].len() - text[at..].trim_start_matches(['*', '_']).len();
    let (before, after) = (text[..at].chars().next_back(), text[at + length..].chars().next());
    let is_inside = [before, after].iter().all(|side| side.is_some_and(char::is_alphanumeric));
    let is_apart = [before, after].iter().all(|side| side.is_none_or(char::is_whitespace));
    (length > 0 && !is_inside && !is_apart).then_some(length)
}

/// Just the words, as of a name.
pub(crate) fn words_of(text: &str) -> Vec<String> {
    tokenize(text).into_iter().map(|token| token.word).collect()
}

pub(crate) fn tokenize(text: &str) -> Vec<Token> {
    let (mut words, mut at) = (Words::default(), 0);
    while let Some(character) = text[at..].chars().next() {
        let (rest, end) = (&text[at..], at + character.len_utf8());
        let is_bullet =
            matches!(character, '•' | '-' | '*') && (at == 0 || words.is_on_new_line) && text[end..].starts_with(' ');
        at = if let Some(length) = words.add_markup(rest, at).or_else(|| emphasis(text, at)) {
            at + length
        } else if rest.starts_with("\\n") || rest.starts_with("\\r") {
            words.add('\n', at..at);
            at + 2
        } else if character == '—' && !text[end..].starts_with(|next: char| next.is_ascii_digit()) {
            words.add_apart("-", at..end);
            end
        } else {
            words.add(if is_bullet { ' ' } else { character }, at..end);
            end
        };
    }
    // "A +1/+1 counter" names a kind of counter, and is no bonus.
    let is_a_counter = |index: usize| words.tokens.get(index + 1).is_some_and(|next| next.word.starts_with("counter"));
    let spelt = |(index, token): (usize, &Token)| {
        if is_a_counter(index) { vec![token.clone()] } else { spelt_out(token.clone()) }
    };
    words.tokens.iter().enumerate().flat_map(spelt).collect()
}

/// `+2/+1`.
fn bonus_pair(word: &str) -> Option<(&str, &str)> {
    let is_bonus =
        |part: &str| part.strip_prefix(['+', '-']).is_some_and(|digits| digits == "x" || digits.parse::<u16>().is_ok());
    word.split_once('/').filter(|(attack, health)| is_bonus(attack) && is_bonus(health))
}

/// The words that a short form stands for.
fn spelt_out(token: Token) -> Vec<Token> {
    let word = token.word.as_str();
    let at_least = word.strip_suffix('+').filter(|number| number.parse::<u16>().is_ok());
    let words = match (word, at_least, bonus_pair(word)) {
        (_, Some(number), _) => vec![number, "or", "more"],
        (_, _, Some((attack, "+0" | "-0"))) => vec![attack, "attack"],
        (_, _, Some(("+0" | "-0", health))) => vec![health, "health"],
        (_, _, Some((attack, health))) => vec![attack, "attack", "and", health, "health"],
        ("~" | "cardname", ..) => vec!["this"],
        ("&", ..) => vec!["and"],
        ("hp", ..) => vec!["health"],
        ("atk", ..) => vec!["attack"],
        ("cannot", ..) => vec!["can't"],
        ("it's" | "that's" | "there's" | "he's" | "she's", ..) => vec![&word[..word.len() - 2], "is"],
        ("you're" | "they're", ..) => vec![&word[..word.len() - 3], "are"],
        ("you've" | "they've", ..) => vec![&word[..word.len() - 3], "have"],
        ("~'s" | "cardname's", ..) => vec!["this", "'s"],
        ("can't" | "won't" | "'s", ..) => return vec![token],
        _ if word.len() > 3 && word.ends_with("n't") => vec![&word[..word.len() - 3], "not"],
        _ if word.ends_with("'s") => vec![&word[..word.len() - 2], "'s"],
        _ if word.len() > 2 && word.ends_with("s'") => vec![&word[..word.len() - 1], "'s"],
        _ if word.len() > 4 && word.starts_with("non-") => vec!["non", &word[4..]],
        _ => return vec![token],
    };
    let starts = std::iter::once(token.starts_line).chain(std::iter::repeat(false));
    words.into_iter().zip(starts).map(|(word, starts_line)| Token { starts_line, ..token.saying(word) }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> String {
        let word = |token: &Token| format!("{}{}", if token.starts_line { "/" } else { "" }, token.word);
        tokenize(text).iter().map(word).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn markup_goes_and_icons_are_words() {
        assert_eq!(words("<b>Gain</b>&nbsp;**2**{E}.<br/>_Draw_ [b]1[/b]\\ncard"), "gain 2 energy . /draw 1 /card");
        assert_eq!(
            words("<color=#f00>+1</color>[ATK] Gain {E} {E}. Lose {E}"),
            "+1 attack gain 2 energy . lose 1 energy"
        );
        assert_eq!(words("• Ambush—~ has 4+"), "ambush - this has 4 or more");
    }

    #[test]
    fn what_could_mean_something_stays() {
        assert_eq!(words("2 * 3 2*3 <s>old</s> ~~old~~ a < b 2/1"), "2 * 3 2*3 <s>old</s> ~~old~~ a < b 2/1");
    }
}
