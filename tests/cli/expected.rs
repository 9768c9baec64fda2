//! Folders of cases, each a set with an `expect.toml`.

use std::path::Path;

use serde::Deserialize;

use crate::sandbox::{Sandbox, TESTS};

#[derive(Deserialize)]
pub struct Expected {
    #[serde(default)]
    pub figure: Vec<Figure>,
    pub complaint: Option<Complaint>,
}

#[derive(Deserialize)]
pub struct Figure {
    flags: Vec<String>,
    file: String,
    row: std::collections::BTreeMap<String, String>,
    column: String,
    range: [f64; 2],
}

#[derive(Deserialize)]
pub struct Complaint {
    pub level: String,
    pub words: Vec<String>,
    pub control: Vec<String>,
}

pub fn quoted(flags: &[String]) -> String {
    flags.iter().map(|flag| format!("'{}'", flag.replace('\'', "’"))).collect::<Vec<_>>().join(" ")
}

fn measure(sandbox: &Sandbox, figure: &Figure) -> f64 {
    sandbox.ok(&format!("run set {} --out out --force", quoted(&figure.flags)));
    let mut table = csv::Reader::from_path(sandbox.path("out").join(&figure.file)).unwrap();
    let rows = table.deserialize::<std::collections::BTreeMap<String, String>>().map(Result::unwrap);
    let meant = rows.filter(|row| figure.row.iter().all(|(column, value)| row[column] == *value));
    meant.map(|row| row[&figure.column].parse::<f64>().unwrap()).sum()
}

impl Expected {
    /// The figures that lie outside their ranges.
    pub fn misses(&self, sandbox: &Sandbox) -> Vec<f64> {
        let measured = self.figure.iter().map(|figure| (measure(sandbox, figure), figure.range));
        measured.filter(|(value, [low, high])| !(low..=high).contains(&value)).map(|(value, _)| value).collect()
    }
}

/// Each with its name, and a sandbox that has it as `set`.
pub fn cases_in(folder: &str, count: usize) -> impl Iterator<Item = (String, Sandbox, Expected)> {
    let cases: Vec<_> = std::fs::read_dir(Path::new(TESTS).join(folder)).unwrap().map(Result::unwrap).collect();
    assert_eq!(cases.len(), count);
    cases.into_iter().map(|case| {
        let sandbox = Sandbox::new();
        sandbox.copy(&case.path(), "set");
        let expected = toml::from_str(&sandbox.read("set/expect.toml")).unwrap();
        (case.file_name().to_string_lossy().into_owned(), sandbox, expected)
    })
}
