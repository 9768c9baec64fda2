//! A scratch folder to run the command in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");

/// It starts with the set without card text in `plain`.
pub struct Sandbox(tempfile::TempDir);

pub struct Said {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.copy(&Path::new(TESTS).join("cases/plain"), "plain");
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn copy(&self, from: &Path, to: &str) {
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let to = format!("{to}/{}", entry.file_name().to_string_lossy());
            if entry.path().is_dir() {
                self.copy(&entry.path(), &to)
            } else {
                self.write(&to, fs::read(entry.path()).unwrap())
            }
        }
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from), "{name} has no `{from}`");
        self.write(name, self.read(name).replace(from, to));
    }

    /// Arguments are split at spaces, except within single quotes.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tiltlab"));
        for (index, part) in line.split('\'').enumerate() {
            if index % 2 == 1 {
                command.arg(part)
            } else {
                command.args(part.split_whitespace())
            };
        }
        command.current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Said {
        let output = self.command(line).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked"), "{line}\n{err}");
        Said { code: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    pub fn expect(&self, code: i32, line: &str) -> Said {
        let said = self.run(line);
        assert_eq!(said.code, code, "{line}\n{}\n{}", said.out, said.err);
        said
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        self.expect(0, line).out
    }

    /// The summary, whatever its gates say.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        let said = self.run(&format!("{line} --json"));
        serde_json::from_str(&said.out).unwrap_or_else(|_| panic!("{line}\n{}", said.err))
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, wanted: &[&str]) {
        let said = self.expect(2, line);
        assert_eq!(said.out, "");
        assert_holds(&said.err, wanted);
    }

    /// A set of two equal decks, `a` and `b`: 13 biomes of 3 resources and 6 aliens, each under different names.
    pub fn write_identical_cards(&self, set: &str) {
        let biomes = (1..=13).map(|number| (4, format!("Biome {number}"), "biome,lava,3,,,"));
        let cards: Vec<_> =
            biomes.chain((1..=6).map(|number| (0, format!("Alien {number}"), "alien,lava,,3,4,2"))).collect();
        let rows = cards.iter().map(|(copies, name, rest)| format!("{name},{rest},{copies},{copies}\n"));
        let headings = "name,kind,type,resources,consumption,health,attack,deck: a,deck: b\n";
        self.write(&format!("{set}/cards.csv"), headings.to_owned() + &rows.collect::<String>());
        self.write(&format!("{set}/rules.toml"), "game = \"biomes\"\n");
    }
}

#[track_caller]
pub fn assert_holds(text: &str, wanted: &[&str]) {
    for part in wanted {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

pub fn rows<'a>(summary: &'a Value, table: &str) -> &'a [Value] {
    summary[table].as_array().unwrap_or_else(|| panic!("no `{table}` in {summary}"))
}

/// The first row that has all these cells.
#[track_caller]
pub fn row<'a>(summary: &'a Value, table: &str, cells: &[(&str, &str)]) -> &'a Value {
    let found = rows(summary, table).iter().find(|row| cells.iter().all(|(column, value)| row[column] == *value));
    found.unwrap_or_else(|| panic!("no {cells:?} in {}", summary[table]))
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}
