//! What the tests of both games share.

pub(crate) mod encoding;
pub(crate) mod soak;

use std::any::Any;

use super::checking::{CheckedSet, MatchSetup, dyn_game_of};
use super::lab_game::{CheckedDeck, LabGame, Moment, Remark};
use crate::engine::{Observer, Script};
use crate::input::{Deck, Folder, Origin, Problems, load_set};

/// The set with these options and this sheet, whose cells are parted by `|`.
pub(crate) fn set_of<G: LabGame>(options: &str, sheet: &str) -> CheckedSet {
    let rules = format!("game = '{}'\n{}", G::SCHEMA.game, options.replace(", ", "\n"));
    let files = [("rules.toml".into(), rules.into_bytes()), ("cards.tsv".into(), sheet.replace('|', "\t").into())];
    let (folder, mut problems) = (Folder::Memory { label: "test".into(), files: files.into() }, Problems::default());
    let set = load_set(&folder, &[G::SCHEMA], &mut problems);
    set.and_then(|set| CheckedSet::check(dyn_game_of::<G>(), set, &mut problems))
        .unwrap_or_else(|| panic!("{problems}"))
}

/// These cards in this order, whether or not that is a legal deck.
pub(crate) fn deck_of<'a>(set: &CheckedSet, name: &str, cards: impl IntoIterator<Item = &'a str>) -> CheckedDeck {
    let slots = cards.into_iter().map(|card| set.card(card).unwrap().clone()).collect();
    Deck { name: name.into(), slots, origin: Origin::default() }
}

pub(crate) fn game_of<G: LabGame>(set: &CheckedSet, decks: impl IntoIterator<Item = CheckedDeck>) -> G {
    MatchSetup::of(set).with_decks(decks.into_iter().map(Into::into)).compile()
}

/// Each line of a page's code blocks, with the kind of card that its block is marked as.
pub(crate) fn examples_in(page: &str) -> Vec<(&str, &str)> {
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.flat_map(|(kind, lines)| lines.lines().map(move |line| (kind, line))).collect()
}

#[track_caller]
pub(crate) fn assert_none(faults: impl Iterator<Item = String>) {
    let mut faults: Vec<String> = faults.collect();
    faults.sort_by_key(String::len);
    faults.dedup();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults[..faults.len().min(40)].join("\n"));
}

const OPPOSITES: &str = "enemy/friendly front/back more/less start/end top/bottom first/last gain/lose gains/loses can/can't \
    heads/tails 1/2 2/3 3/4 +1/-1 +2/+1 attack/health hand/grave attacking/defending wins/loses each/target";

/// The changes of one word that leave what `read` makes of the text as it was: to nonsense, to its opposite, or to
/// nothing. Only the words before the colons of `decoration` may be left out.
pub(crate) fn idle_words<T: PartialEq>(text: &str, decoration: &str, read: impl Fn(&str) -> Option<T>) -> Vec<String> {
    let (tree, words, mut idle) = (read(text), text.split(' ').collect::<Vec<_>>(), Vec::new());
    for (index, typed) in words.iter().enumerate().filter(|_| tree.is_some()) {
        let word = typed.trim_matches(['.', ',', ':', ';', '"', '-']);
        let pairs = OPPOSITES.split(' ').filter_map(|pair| pair.split_once('/')).flat_map(|(a, b)| [(a, b), (b, a)]);
        let opposites = pairs.filter(|(one, _)| one.eq_ignore_ascii_case(word)).map(|(_, other)| other);
        let mut known =
            decoration.lines().filter_map(|line| line.split_once(':')).flat_map(|(words, _)| words.split(' '));
        let nothing = (!known.any(|known| known.eq_ignore_ascii_case(word))).then_some("");
        for other in opposites.chain(["42x"]).chain(nothing).filter(|_| !word.is_empty()) {
            let changed = [&words[..index], &[&typed.replace(word, other)], &words[index + 1..]].concat().join(" ");
            idle.extend((read(&changed) == tree).then(|| format!("`{word}` to `{other}`: {changed}")));
        }
    }
    idle
}

/// Makes text at random from a grammar, in which `{name}` is any line under `name:`, and `{a|b}` either of the two.
pub(crate) struct Writer {
    phrases: std::collections::HashMap<&'static str, Vec<&'static str>>,
    rng: crate::engine::BotRng,
}

impl Writer {
    pub fn new(grammar: &'static str, seed: u64) -> Self {
        let blocks = grammar.split("\n\n").skip(1).filter_map(|block| block.split_once(":\n"));
        let phrases = blocks.map(|(name, lines)| (name, lines.lines().collect())).collect();
        Self { phrases, rng: crate::engine::Deal::new(seed, 0).bot_rng(crate::engine::Seat::new(0)) }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.rng.pick(bound)
    }

    pub fn expand(&mut self, pattern: &str) -> String {
        let Some((before, (choice, after))) =
            pattern.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
        else {
            return pattern.into();
        };
        let choices = self.phrases.get(choice).cloned().unwrap_or_else(|| choice.split('|').collect());
        let chosen = choices[self.below(choices.len())];
        format!("{before}{}{}", self.expand(chosen), self.expand(after))
    }
}

/// Keeps the events of scripted play as a replay does.
pub(crate) struct Moments<G: LabGame> {
    pub all: Vec<Moment<G>>,
    step: usize,
    pub action: Option<G::Action>,
}

impl<G: LabGame> Default for Moments<G> {
    fn default() -> Self {
        Self { all: Vec::new(), step: 0, action: None }
    }
}

impl<G: LabGame> Observer<G::Event> for Moments<G> {
    fn observe(&mut self, event: G::Event) {
        self.all.push(Moment { step: self.step, action: self.action, event, detail: None });
    }

    fn observe_with(&mut self, event: G::Event, detail: &dyn Fn() -> Box<dyn Any>) {
        self.all.push(Moment { step: self.step, action: self.action, event, detail: Some(detail()) });
    }
}

impl<G: LabGame> Moments<G> {
    pub fn apply(&mut self, game: &G, state: &mut G::State, action: G::Action, dice: &mut Script) {
        (self.step, self.action) = (self.step + 1, Some(action));
        game.apply(state, action, dice, self);
    }

    /// On each event that is narrated. The players are `one` and `two`.
    pub fn remarks(&self, game: &G, state: &G::State) -> Vec<Remark> {
        let players = ["one".into(), "two".into()];
        let told = self.all.iter().enumerate().filter(|(_, now)| game.narrate(state, now.event, &players).is_some());
        told.map(|(index, now)| game.remark(now, &self.all[..index], &players)).collect()
    }
}
