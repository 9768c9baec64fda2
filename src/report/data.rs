//! `summary.json` and the CSV files.

use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::file_names::SUMMARY;
use super::suggested_commands::replay_flags;
use crate::input::{Files, csv_bytes, spreadsheet_text};
use crate::lab::ladder::BotRow;
use crate::lab::{Answer, Finding, StoredCounts, Summary};

const IN_MEMORY: &str = "a summary is plain data, and writing to memory cannot fail";
const CHANGE: &str = "metric subject before after change low high verdict";

/// The lists of the summary that are also CSV files, with the columns that come first. The rest follow.
fn sheets(summary: &Summary) -> Vec<(&'static str, String)> {
    let gates = |has_any: bool| has_any.then_some(("gates", ""));
    let swept = format!("key value {CHANGE}");
    let sheets = match &summary.answer {
        Answer::Run(results) => {
            let standings = if summary.players > 2 {
                ("seats", "deck seat games score low high")
            } else {
                ("matchups", "deck_a deck_b games wins_a wins_b draws unfinished score_a low high")
            };
            let always = [
                standings,
                ("decks", "deck games score low high"),
                ("endings", "deck_a deck_b ending winner games example_game"),
                ("card_stats", "deck card copies impact low high verdict"),
                ("card_pairs", "deck card_a card_b synergy low high per_hand bot"),
                ("feel", "metric subject value low high games bot"),
            ];
            always.into_iter().chain(gates(!results.gates.is_empty())).collect()
        }
        Answer::Cards(_) => vec![("card_values", "deck card value low high")],
        Answer::Odds(_) => vec![("odds", "deck_a figure_a deck_b figure_b win both_out lose")],
        Answer::Ladder(_) => vec![("ladder", "bot_a bot_b games score_a low high")],
        Answer::Compare(results) => [("compare", CHANGE)].into_iter().chain(gates(!results.gates.is_empty())).collect(),
        Answer::Sweep(_) => vec![("sweep", swept.as_str())],
        Answer::Rulings(_) => vec![("rulings", swept.as_str())],
        Answer::Tune(_) => vec![("swaps", "card before after")],
        Answer::Balance(_) => vec![("edits", "key before after note"), ("scores", "metric subject")],
        Answer::Train(_) => {
            vec![("trials", "against games score low high"), ("curve", "games_trained games score low high")]
        }
    };
    sheets.into_iter().map(|(name, columns)| (name, columns.into())).collect()
}

/// Six decimals are more than any estimate has, and hide the last bits, in which platforms differ.
fn round(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            *value = json!(number.as_f64().map(|number| (number * 1e6).round() / 1e6 + 0.0));
        }
        Value::Array(items) => items.iter_mut().for_each(round),
        Value::Object(fields) => fields.values_mut().for_each(round),
        _ => {}
    }
}

/// One field of the summary. A list is taken apart a row at a time, as a tree of all the rows can take gigabytes.
#[derive(Clone, Copy)]
struct Field<'a> {
    json: &'a RawValue,
    is_rounded: bool,
}

impl Field<'_> {
    fn value(self) -> Value {
        let mut value = json!(self.json);
        if self.is_rounded {
            round(&mut value);
        }
        value
    }

    fn rows(self) -> Option<impl Iterator<Item = Value>> {
        let rows: Vec<&RawValue> = serde_json::from_str(self.json.get()).ok()?;
        Some(rows.into_iter().map(move |json| Field { json, ..self }.value()))
    }
}

impl Serialize for Field<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.rows() {
            Some(rows) => serializer.collect_seq(rows),
            None => self.value().serialize(serializer),
        }
    }
}

fn csv(rows: impl Iterator<Item = Value>, first_columns: &str) -> Vec<u8> {
    let mut rows = rows.peekable();
    let first = rows.peek().cloned();
    let mut columns: Vec<&str> = first_columns.split_whitespace().collect();
    for name in first.iter().filter_map(Value::as_object).flat_map(|row| row.keys()) {
        if !columns.contains(&name.as_str()) {
            columns.push(name);
        }
    }
    let text = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => spreadsheet_text(text),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    };
    let headings = columns.iter().map(|&column| column.into()).collect();
    let records = rows.map(|row| columns.iter().map(|&column| text(&row[column])).collect());
    csv_bytes(std::iter::once(headings).chain(records))
}

/// In the file, the version of a finding's game is the flags that replay it.
fn finding_json(told: impl Serialize, finding: &Finding) -> Value {
    let Value::Object(fields) = json!(told) else { return Value::Null };
    let as_flags = |(name, value): (String, Value)| match &finding.version {
        Some(version) if name == "version" => ("replay_flags".into(), replay_flags(version).into()),
        _ => (name, value),
    };
    Value::Object(fields.into_iter().map(as_flags).collect())
}

/// A row on each line. With a line for each number, the counts would be most of the file.
struct Dense<'a>(&'a [StoredCounts]);

impl Serialize for Dense<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|row| to_raw_value(row).expect(IN_MEMORY)))
    }
}

#[derive(Serialize)]
struct SummaryFile<'a> {
    #[serde(flatten)]
    fields: IndexMap<&'a str, Field<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counts: Option<Dense<'a>>,
}

/// A run's counts are set aside meanwhile, so that a large run never holds them as text twice.
pub(super) fn files(summary: &mut Summary) -> Files {
    let Answer::Run(results) = &mut summary.answer else { return files_with(summary, None) };
    let counts = std::mem::take(&mut results.counts);
    let files = files_with(summary, Some(Dense(&counts)));
    if let Answer::Run(results) = &mut summary.answer {
        results.counts = counts;
    }
    files
}

fn files_with(summary: &Summary, counts: Option<Dense>) -> Files {
    let whole = to_raw_value(summary).expect(IN_MEMORY);
    let findings =
        to_raw_value(&summary.findings.iter().map(|it| finding_json(it, it)).collect::<Value>()).expect(IN_MEMORY);
    let headlines =
        to_raw_value(&summary.headlines().iter().map(|it| finding_json(it, &it.finding)).collect::<Value>())
            .expect(IN_MEMORY);
    let mut fields: IndexMap<&str, &RawValue> = serde_json::from_str(whole.get()).expect(IN_MEMORY);
    fields.insert("findings", &findings);
    fields.retain(|&name, _| name != "counts" || counts.is_none());
    if let (Some(_), Some(place)) = (fields.shift_remove("headlines"), fields.get_index_of("findings")) {
        fields.shift_insert(place, "headlines", &headlines);
    }
    let is_rounded = !matches!(summary.answer, Answer::Odds(_));
    let fields: IndexMap<_, _> = fields.into_iter().map(|(name, json)| (name, Field { json, is_rounded })).collect();
    let rows_of = |name| fields.get(name).and_then(|field| field.rows()).into_iter().flatten();
    let sheet = |(name, columns): (&'static str, String)| (format!("{name}.csv"), csv(rows_of(name), &columns));
    let mut files: Files = sheets(summary).into_iter().map(sheet).collect();
    if let Answer::Ladder(results) = &summary.answer {
        let row =
            |bot: &BotRow| json!({ "bot": bot.bot, "rating": bot.rating, "milliseconds_per_game": bot.milliseconds });
        let rows = results.ratings.iter().map(row).map(|mut row| {
            round(&mut row);
            row
        });
        files.insert("bots.csv".into(), csv(rows, "bot"));
    }
    let mut text = serde_json::to_vec_pretty(&SummaryFile { fields, counts }).expect(IN_MEMORY);
    text.push(b'\n');
    files.insert(SUMMARY.into(), text);
    files
}
