//! Card text that was once played otherwise than it reads. Each folder of `cases/text` has its `expect.toml`.

use std::path::Path;

use serde::Deserialize;

use crate::sandbox::{Sandbox, TESTS, assert_holds};

#[derive(Deserialize)]
struct Expected {
    #[serde(default)]
    figure: Vec<Figure>,
    complaint: Option<Complaint>,
}

#[derive(Deserialize)]
struct Figure {
    flags: Vec<String>,
    file: String,
    row: std::collections::BTreeMap<String, String>,
    column: String,
    range: [f64; 2],
}

#[derive(Deserialize)]
struct Complaint {
    level: String,
    words: Vec<String>,
    control: Vec<String>,
}

fn quoted(flags: &[String]) -> String {
    flags.iter().map(|flag| format!("'{}'", flag.replace('\'', "’"))).collect::<Vec<_>>().join(" ")
}

fn measure(sandbox: &Sandbox, figure: &Figure) -> f64 {
    sandbox.ok(&format!("run set {} --out out --force", quoted(&figure.flags)));
    let mut table = csv::Reader::from_path(sandbox.path("out").join(&figure.file)).unwrap();
    let rows = table.deserialize::<std::collections::BTreeMap<String, String>>().map(Result::unwrap);
    let meant = rows.filter(|row| figure.row.iter().all(|(column, value)| row[column] == *value));
    meant.map(|row| row[&figure.column].parse::<f64>().unwrap()).sum()
}

#[test]
fn each_text_means_what_it_says_or_gets_a_complaint() {
    let cases: Vec<_> = std::fs::read_dir(Path::new(TESTS).join("cases/text")).unwrap().map(Result::unwrap).collect();
    assert_eq!(cases.len(), 10);
    for case in cases {
        let (sandbox, name) = (Sandbox::new(), case.file_name());
        sandbox.copy(&case.path(), "set");
        let expected: Expected = toml::from_str(&sandbox.read("set/expect.toml")).unwrap();
        let checked = sandbox.run("check set");
        if checked.code == 0 && !expected.figure.is_empty() {
            for figure in &expected.figure {
                let value = measure(&sandbox, figure);
                assert!((figure.range[0]..=figure.range[1]).contains(&value), "{name:?}: {value}");
            }
            continue;
        }
        let complaint = expected.complaint.unwrap_or_else(|| panic!("{name:?}: {}", checked.err));
        assert!(checked.code == 2 || complaint.level == "warning", "{name:?}");
        let control = sandbox.expect(0, &format!("check set {}", quoted(&complaint.control)));
        for word in &complaint.words {
            assert!(checked.err.contains(word) && !control.err.contains(word), "{name:?}");
        }
    }
}

#[test]
fn a_report_of_an_earlier_release_warns_once_of_text_that_it_misread() {
    let sandbox = Sandbox::new();
    sandbox.copy(&Path::new(TESTS).join("cases/text/health-means-remaining"), "set");
    sandbox.ok("run set --bot random --games 20 --out out");
    let again = "run out/inputs --bot random --games 20";
    assert!(!sandbox.expect(0, again).err.contains("misread"));
    sandbox.edit("out/inputs/rules.toml", "mulligan = \"none\"", "");
    assert_eq!(sandbox.expect(0, again).err.matches("may have misread").count(), 1);
}

#[test]
fn counters_that_nothing_uses_get_a_warning() {
    let (sandbox, puts) = (Sandbox::new(), "--with 'Meteor.effect=Put 2 rust counters on target alien.'");
    assert_holds(&sandbox.expect(0, &format!("check biomes {puts}")).err, &["Meteor", "no card asks about rust"]);
    let asks = "--with 'Frenzy.effect=Destroy target alien with a rust counter on it.'";
    assert_holds(&sandbox.expect(0, &format!("check biomes {asks}")).err, &["Frenzy", "no card puts on rust"]);
    assert_eq!(sandbox.expect(0, &format!("check biomes {puts} {asks}")).err, "");
}
