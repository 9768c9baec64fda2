//! What the grammar remembers of the words so far, and other games' words for ours.

use std::rc::Rc;

use crate::games::skirmish::cards::{Ability, Effect, Ground, Happening, MAX_TRACKERS, Side, Test, Tracker, Who};
use crate::language::{Parser, Token};

pub(super) type Text<'t> = Parser<'t, Memory>;

#[derive(Clone, Default)]
pub(super) struct Memory {
    pub is_base: bool,
    /// The figure that the ability is about, which a verb without a subject is said of.
    pub subject: Option<Who>,
    /// Whose that figure is, if it is one of a side.
    pub side: Option<Side>,
    /// What "it" means, unless it could be either of two.
    pub it: Option<Who>,
    /// The trigger names a friend and its foe.
    pub has_two_parties: bool,
    pub happening: Option<Happening>,
    /// Whether the ability is about a fight, or may be.
    pub has_foe: bool,
    /// Whether that fight has been decided.
    pub has_result: bool,
    /// The subject's part in it, where the trigger settles that.
    pub has_won: Option<bool>,
    pub is_attacker: Option<bool>,
    /// The highest result of the last coin or die.
    pub luck: Option<i16>,
    /// The choice that the current clause names, which comes before its effect.
    pub choice: Option<Effect>,
    pub has_chosen: bool,
    /// The terrain that was named last, which "it" means on a base.
    pub terrain: Option<Ground>,
    /// What the card calls the figures that it marks.
    pub mark: Option<String>,
    /// The sentence says "when moving", which suits only some grants.
    pub is_about_moving: bool,
    /// Whether the card can attack from a distance, which "that fight" then means.
    pub has_range: bool,
    /// What "there" means.
    pub whereabouts: Option<Test>,
    pub trackers: Vec<Tracker>,
    /// Where the text says "he", "she" and their like, which mean the card's own figure.
    pub persons: Rc<[usize]>,
    /// The subject is one of the card's own squad.
    pub is_of_the_squad: bool,
    /// The side of the noun that is being described, and the word that is its own: "its" or "their".
    pub described: Option<(Side, &'static str)>,
    /// Abilities that the sentence needs beside its own, such as the bonus for a counter that it adds.
    pub implied: Vec<Ability>,
}

impl Memory {
    /// For a new ability of the same card.
    pub fn fresh(&self) -> Self {
        let this = (!self.is_base).then_some(Who::This);
        let (is_base, has_range, trackers) = (self.is_base, self.has_range, self.trackers.clone());
        Self {
            is_base,
            has_range,
            subject: this,
            it: this,
            trackers,
            terrain: self.terrain,
            mark: self.mark.clone(),
            persons: self.persons.clone(),
            ..Self::default()
        }
    }

    /// Who fights when "you" do.
    pub fn you(&self) -> Who {
        if self.is_base { Who::All(Side::Friendly) } else { Who::This }
    }

    /// Makes these figures what the rest of the ability is about.
    pub fn speak_of(&mut self, who: Who) {
        self.subject = Some(if who == Who::This { who } else { Who::It });
        (self.it, self.is_of_the_squad) = (self.subject, who == Who::Squad);
        if let Who::All(side) = who {
            self.side = Some(side);
        }
    }
}

pub(super) fn persons_in<'a>(tokens: impl Iterator<Item = &'a Token>) -> Rc<[usize]> {
    let is_personal = |token: &&Token| "he she him her his he's she's".split(' ').any(|word| word == token.word);
    tokens.filter(is_personal).map(|token| token.span.start).collect()
}

/// Whether this word was "he", "she" or their like.
pub(super) fn is_personal(p: &Text, index: usize) -> bool {
    !p.memory.is_base && p.tokens.get(index).is_some_and(|token| p.memory.persons.contains(&token.span.start))
}

/// The tracker's number on its card.
pub(super) fn tracked(p: &mut Text, tracker: Tracker) -> Option<u8> {
    let trackers = &mut p.memory.trackers;
    let index = trackers.iter().position(|known| *known == tracker).unwrap_or(trackers.len());
    if index == MAX_TRACKERS {
        return p.object(0, format!("a card can keep count of {MAX_TRACKERS} things at most"));
    }
    trackers.extend((index == trackers.len()).then_some(tracker));
    Some(index as u8)
}

const SYNONYMS: [(&str, &str); 43] = [
    ("squadmate|squad-mate", "other figure from this squad"),
    ("squadmates|squad-mates", "other figures from this squad"),
    ("providing", "provided"),
    ("onto", "on"),
    ("wasn't", "was not"),
    ("foe's", "foe 's"),
    ("till", "until"),
    ("teammate|ally|comrade", "friend"),
    ("teammates|allies|comrades", "friends"),
    ("board|battlefield|tabletop", "table"),
    ("re-deploy|respawn|revive", "redeploy"),
    ("re-deployed|respawned|revived", "redeployed"),
    ("→|->|=>|⇒", ":"),
    ("=", "counts as"),
    ("1×/turn|1x/turn|1/turn|once/turn", "once per turn"),
    ("1×/game|1x/game|1/game|once/game", "once per game"),
    ("1×/fight|1x/fight|1/fight|once/fight", "once per fight"),
    ("vs|versus", "against"),
    ("attackers", "attacking figures"),
    ("defenders", "defending figures"),
    ("anything|anyone|anybody", "any figure"),
    ("everyone|everybody", "each figure"),
    ("ko|k.o|defeat", "knock out"),
    ("kos|defeats", "knocks out"),
    ("ko'd|koed|ko'ed|knocked-out|defeated", "knocked out"),
    ("koing|ko'ing|defeating", "knocking out"),
    ("center|middle", "centre"),
    ("model|unit|miniature|mini", "figure"),
    ("models|units|miniatures|minis", "figures"),
    ("whenever", "when"),
    ("beginning", "start"),
    ("he|she|him|itself|himself|herself", "it"),
    ("his", "its"),
    ("it's|he's|she's", "it is"),
    ("they're", "they are"),
    ("you're", "you are"),
    ("you've", "you have"),
    ("isn't", "is not"),
    ("aren't", "are not"),
    ("opposing|rival|hostile", "enemy"),
    ("battle", "fight"),
    ("battles|combats", "fights"),
    ("cannot", "can't"),
];

/// A word without what makes it plural.
pub(super) fn stem(word: &str) -> String {
    word.trim_end_matches('s').trim_end_matches(['e', 'f', 'v', 'y', 'i']).replace("men", "man")
}

/// Reads the end of the card's name after an article as its figures: "each Halberdier", "the other Grey Wolves".
fn with_squad_named(words: &mut Vec<Token>, token: &Token, next: Option<&Token>, name: &[String]) -> Option<()> {
    let (last, earlier) = name.split_last()?;
    if token.is_capitalised && words.is_empty() && earlier.iter().any(|word| token.word == format!("{word}s")) {
        words.extend(["this", "figure"].map(|word| token.saying(word)));
        return Some(());
    }
    let is_its_end = stem(&token.word) == stem(last) || (last.len() > 4 && token.word.starts_with(last.as_str()));
    let is_counted =
        words.last().is_some_and(|before| matches!(before.word.as_str(), "a" | "an" | "each" | "other" | "another"));
    let is_its_start =
        is_counted && earlier.last() == Some(&token.word) && next.is_some_and(|next| !next.is_capitalised);
    (token.is_capitalised && (is_its_end || is_its_start)).then_some(())?;
    let article = words.iter().rposition(|word| word.word == "the" || !earlier.contains(&word.word))?;
    let is_plural = token.word.ends_with('s') || token.word.ends_with("men");
    let ours: &[&str] = match words[article].word.as_str() {
        "the" if !is_plural || token.word == *last => {
            words.truncate(article);
            &["this", "figure"]
        }
        "that" => {
            words.truncate(article + 1);
            &["figure"]
        }
        "each" | "every" | "other" | "another" | "a" | "an" | "any" | "the" | "one" | "both" | "all" | "two"
        | "three" | "no" | "out" | "more" | "1" | "2" | "3" | "either" => {
            words.truncate(article + 1);
            if is_plural { &["figures", "from", "this", "squad"] } else { &["figure", "from", "this", "squad"] }
        }
        _ => return None,
    };
    words.extend(ours.iter().map(|word| token.saying(word)));
    Some(())
}

/// Whether "each time" after these words is a count, and no trigger.
fn is_counted(earlier: &[Token]) -> bool {
    earlier.last().is_some_and(|before| before.word == "for")
}

/// "Draw two cards. Use the higher."
fn goes_on_with_a_draw(earlier: &[Token], later: &[Token]) -> bool {
    let sentence = earlier.rsplit(Token::is_stop).next().unwrap_or_default();
    let has = |words: &[&str]| sentence.iter().any(|token| words.contains(&token.word.as_str()));
    let verbs = ["use", "keep", "choose", "pick"];
    has(&["draw", "draws"])
        && has(&["two", "2"])
        && !has(&verbs)
        && later.first().is_some_and(|next| verbs.contains(&next.word.as_str()))
}

/// `name` is that of a figure card.
pub(super) fn in_our_words(tokens: &[Token], name: &[String]) -> Vec<Token> {
    let mut words: Vec<Token> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if with_squad_named(&mut words, token, tokens.get(index + 1), name).is_some() {
            continue;
        }
        let ours = SYNONYMS.iter().find(|(theirs, _)| theirs.split('|').any(|word| word == token.word));
        match (words.last_mut(), token.word.as_str(), ours) {
            (Some(last), "not" | "never", _) if matches!(last.word.as_str(), "can" | "may") => {
                last.word = "can't".into()
            }
            (Some(last), "time", _)
                if matches!(last.word.as_str(), "each" | "every") && !is_counted(&tokens[..index - 1]) =>
            {
                last.word = "when".into()
            }
            (Some(_), ".", _) if tokens[index - 1].word == "vs" => {}
            (Some(last), "players" | "players'", _) if last.word == "other" => last.word = "opponents".into(),
            (_, "movement", _) if tokens.get(index + 1).is_some_and(|next| next.word.starts_with("card")) => {}
            (Some(_), "." | ";", _) if goes_on_with_a_draw(&tokens[..index], &tokens[index + 1..]) => {
                words.push(token.saying("and"))
            }
            (_, word, _) if word.strip_suffix('+').is_some_and(|digits| digits.parse::<u16>().is_ok()) => {
                words.extend([word.trim_end_matches('+'), "or", "more"].map(|word| token.saying(word)));
            }
            (Some(last), "'s", _) if matches!(last.word.as_str(), "it" | "that" | "who") => {
                words.push(token.saying("is"))
            }
            (_, _, Some((_, ours))) => words.extend(ours.split(' ').map(|word| token.saying(word))),
            _ => words.push(token.clone()),
        }
    }
    words
}
