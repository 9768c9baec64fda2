//! Card text that was once played otherwise than it reads. Each folder of `cases/text` has its `expect.toml`.

use std::path::Path;

use crate::expected::{cases_in, quoted};
use crate::sandbox::{Sandbox, TESTS, assert_holds};

#[test]
fn each_text_means_what_it_says_or_gets_a_complaint() {
    for (name, sandbox, expected) in cases_in("cases/text", 10) {
        let checked = sandbox.run("check set");
        if checked.code == 0 && !expected.figure.is_empty() {
            assert_eq!(expected.misses(&sandbox), [0.0; 0], "{name}");
            continue;
        }
        let complaint = expected.complaint.unwrap_or_else(|| panic!("{name}: {}", checked.err));
        assert!(checked.code == 2 || complaint.level == "warning", "{name}");
        let control = sandbox.expect(0, &format!("check set {}", quoted(&complaint.control)));
        for word in &complaint.words {
            assert!(checked.err.contains(word) && !control.err.contains(word), "{name}");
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
