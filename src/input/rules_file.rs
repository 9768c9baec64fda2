//! Reads `rules.toml`.

use encoding_rs::Encoding;

use super::limits;
use super::names::{heading_key, key, tidy};
use super::options::Options;
use super::own_words::OwnWords;
use super::problem::{Located, Origin, Problems};
use super::schema::Schema;
use super::sheet::{Role, SheetSettings};
use super::toml_file::{Entry, read_toml};
use super::value::ValueKind;

/// What `rules.toml` may say beside a game's own options.
const SETTINGS: [&str; 7] =
    ["sheet", "tab", "encoding", "ignore_columns", "ignore_files", "skip_unread", "unread_cards"];

pub(super) struct RulesFile {
    pub schema: &'static Schema,
    pub options: Options,
    pub sheet: Option<String>,
    pub reading: SheetSettings,
    pub ignored_files: Vec<String>,
    pub words: OwnWords,
    pub keywords: Vec<(String, String)>,
    pub skips_unread: bool,
    /// The cards that a report played without their text. They must again, even once their text is understood.
    pub unread_cards: Vec<String>,
}

impl RulesFile {
    pub fn read(bytes: &[u8], origin: &Origin, schemas: &[&'static Schema], problems: &mut Problems) -> Option<Self> {
        let entries = read_toml(bytes, origin, problems)?;
        let schema = find_game(&entries, origin, schemas, problems)?;
        let mut rules = Self {
            schema,
            options: schema.defaults(),
            sheet: None,
            reading: SheetSettings::default(),
            ignored_files: Vec::new(),
            words: OwnWords::default(),
            keywords: Vec::new(),
            skips_unread: false,
            unread_cards: Vec::new(),
        };
        entries.iter().for_each(|entry| rules.take(entry, problems));
        Some(rules)
    }

    fn take(&mut self, entry: &Entry, problems: &mut Problems) {
        let all = || entry.values.iter().map(|value| value.text.clone());
        match (heading_key(&entry.path[0]).as_str(), &entry.path[1..]) {
            ("game", []) => {}
            ("sheet", []) => self.sheet = entry.single(problems).map(|value| value.text.clone()),
            ("tab", []) => self.reading.tab = entry.single(problems).map(|value| value.text.clone()),
            ("encoding", []) => {
                self.reading.encoding = entry.single(problems).and_then(|name| encoding(name, problems))
            }
            ("ignorecolumns", []) => self.reading.mapping.ignored.extend(all()),
            ("ignorefiles", []) => self.ignored_files.extend(all()),
            ("unreadcards", []) => self.unread_cards.extend(all()),
            ("skipunread", []) => {
                let flag =
                    entry.single(problems).and_then(|value| ValueKind::Flag.read("skip_unread", value, problems));
                self.skips_unread = flag.is_some_and(|flag| flag.text == "true");
            }
            ("columns", [heading]) => self.map_column(heading, entry, problems),
            ("words", [word]) => self.add_word(&tidy(word), entry, problems),
            ("keywords", [keyword]) => self.add_keyword(&tidy(keyword), entry, problems),
            (_, []) => self.set_option(entry, problems),
            _ => {
                let message = format!("`{}` does not belong under [{}]", entry.path[1..].join("."), entry.path[0]);
                problems
                    .error(&entry.key_origin, message)
                    .advise("options go at the top of the file, above any [heading]");
            }
        }
    }

    fn is_option(&self, name: &str) -> bool {
        self.schema.option(name).is_some() || SETTINGS.contains(&name)
    }

    fn add_word(&mut self, word: &str, entry: &Entry, problems: &mut Problems) {
        let Some(meaning) = entry.single(problems).map(|meaning| tidy(&meaning.text)) else { return };
        if self.is_option(word) {
            problems
                .error(&entry.key_origin, format!("`{word}` is an option, not a word"))
                .advise("move it above [words]");
        } else if word.is_empty()
            || word.len().max(meaning.len()) > limits::NAME_CHARACTERS
            || self.words.0.len() >= limits::WORDS
        {
            let message = format!(
                "[words] is limited to {} entries of 1 to {} characters",
                limits::WORDS,
                limits::NAME_CHARACTERS
            );
            problems.error(&entry.key_origin, message);
        } else {
            self.words.0.push((word.into(), meaning));
        }
    }

    fn add_keyword(&mut self, keyword: &str, entry: &Entry, problems: &mut Problems) {
        let Some(meaning) = entry.single(problems).map(|meaning| meaning.text.trim().to_owned()) else { return };
        let is_too_long = keyword.len() > limits::NAME_CHARACTERS || meaning.len() > limits::KEYWORD_CHARACTERS;
        if self.is_option(keyword) {
            problems
                .error(&entry.key_origin, format!("`{keyword}` is an option, not a keyword"))
                .advise("move it above [keywords]");
        } else if !keyword.contains(char::is_alphabetic) || meaning.is_empty() {
            let help = "for example \"Venom N\" = \"When this deals damage to an alien, put N poison counters on it.\"";
            problems.error(&entry.key_origin, "a keyword needs a name and a text").advise(help);
        } else if is_too_long || self.keywords.len() >= limits::WORDS {
            let message = format!(
                "[keywords] is limited to {} entries of {} characters",
                limits::WORDS,
                limits::KEYWORD_CHARACTERS
            );
            problems.error(&entry.key_origin, message);
        } else if self.keywords.iter().any(|(earlier, _)| key(earlier) == key(keyword)) {
            problems.error(&entry.key_origin, format!("the keyword `{keyword}` is defined twice"));
        } else {
            self.keywords.push((keyword.into(), meaning));
        }
    }

    fn map_column(&mut self, heading: &str, entry: &Entry, problems: &mut Problems) {
        let Some(ours) = entry.single(problems) else { return };
        let is_ours = |label: &str| Role::labelled(self.schema, label).label().is_some();
        if is_ours(&ours.text) {
            self.reading.mapping.columns.push((Located::new(heading, entry.key_origin.clone()), ours.text.clone()));
        } else if is_ours(heading) {
            // Written the other way round, which can mean only one thing.
            self.reading.mapping.columns.push((ours.clone(), heading.into()));
        } else if self.is_option(heading) {
            problems
                .error(&entry.key_origin, format!("`{heading}` is an option, not a column"))
                .advise("move it above [columns]");
        } else {
            let known =
                self.schema.columns.iter().map(|column| column.name).chain(["name", "qty", "deck", "type line"]);
            problems.unknown(&ours.origin, "column", &ours.text, known);
        }
    }

    fn set_option(&mut self, entry: &Entry, problems: &mut Problems) {
        let Some(option) = self.schema.option(&entry.path[0]) else {
            let known = self.schema.options.iter().map(|option| option.name).chain(SETTINGS);
            return problems.unknown(&entry.key_origin, "option", &entry.path[0], known);
        };
        if self.options.is_stated(option.name) {
            problems.error(&entry.key_origin, format!("`{}` is set twice", option.name));
        }
        if let Some(value) = entry.single(problems).and_then(|value| option.kind.read(option.name, value, problems)) {
            self.options.0.insert(option.name.into(), value);
        }
    }
}

fn find_game(
    entries: &[Entry],
    origin: &Origin,
    schemas: &[&'static Schema],
    problems: &mut Problems,
) -> Option<&'static Schema> {
    let games = schemas.iter().map(|schema| schema.game);
    let Some(game) = entries.iter().find(|entry| entry.path.len() == 1 && key(&entry.path[0]) == "game") else {
        let lines: Vec<String> = games.map(|game| format!("`game = \"{game}\"`")).collect();
        problems.error(origin, "the game is not named").help(format!("begin the file with {}", lines.join(" or ")));
        return None;
    };
    let game = game.single(problems)?;
    let found = schemas.iter().copied().find(|schema| schema.game == key(&game.text));
    if found.is_none() {
        problems.unknown(&game.origin, "game", &game.text, games);
    }
    found
}

fn encoding(name: &Located, problems: &mut Problems) -> Option<&'static Encoding> {
    let found = Encoding::for_label_no_replacement(name.text.as_bytes());
    if found.is_none() {
        let help =
            "use a name such as utf-8, utf-16le, windows-1250, windows-1251, windows-1252, macintosh or shift_jis";
        problems.error(&name.origin, format!("there is no `encoding` called `{}`", name.text)).advise(help);
    }
    found
}
