//! A sheet as people save it gives the clean sheet's result.

use std::path::Path;

use crate::sandbox::{Sandbox, TESTS, assert_holds};

const RUN: &str = "run plain --bot random --games 100 --json";

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_usual_form_of_a_sheet_reads_the_same() {
    let clean = Sandbox::new();
    let (sheet, expected) = (clean.read("plain/cards.csv"), clean.ok(RUN));
    let (headings, body) = sheet.split_once('\n').unwrap();
    let reversed = |line: &str| line.split(',').rev().collect::<Vec<_>>().join(",") + "\n";
    let forms: [(&str, Vec<u8>); 13] = [
        ("cards.csv", format!("\u{feff}{sheet}").into()),
        ("cards.csv", sheet.replace('\n', "\r\n").into()),
        ("cards.csv", sheet.replace('\n', "\r").into()),
        ("cards.csv", sheet.replace(',', ";").into()),
        ("cards.csv", format!("sep=|\n{}", sheet.replace(',', "|")).into()),
        ("cards.tsv", utf16(&sheet.replace(',', "\t"))),
        ("cards.csv", format!("{}\n{body}", headings.to_uppercase().replace('_', " ").replace(',', " , ")).into()),
        ("cards.csv", format!("My cards,,\n\n{headings}\n,,,\n{body}\nTotal,,,41\n").into()),
        ("cards.csv", sheet.replace(",4,", ",4.0,").replace("yes", "TRUE").replace("ocean 2", "Ocean +2").into()),
        ("cards.csv", sheet.replace("yes", "x").replace("No effect.", "\"No\n effect.\"").into()),
        ("cards.csv", sheet.replace(",Brine Eel,", ",BRINE\u{a0} eel,").into()),
        ("cards.csv", sheet.lines().map(reversed).collect::<String>().into()),
        ("cards.csv", format!("{headings}\n{}", body.lines().rev().collect::<Vec<_>>().join("\n")).into()),
    ];
    let workbooks = ["cards.xlsx", "cards.ods"]
        .map(|name| (name, std::fs::read(Path::new(TESTS).join("cases").join(name)).unwrap()));
    for (index, (name, bytes)) in forms.into_iter().chain(workbooks).enumerate() {
        let sandbox = Sandbox::new();
        std::fs::remove_file(sandbox.path("plain/cards.csv")).unwrap();
        sandbox.write(&format!("plain/{name}"), bytes);
        assert!(sandbox.ok(RUN) == expected, "form {index} of {name}");
    }
}

#[test]
fn names_match_across_encodings_and_unicode_forms() {
    let sandbox = Sandbox::new();
    let sheet = sandbox.read("plain/cards.csv").replace("Reef", "Récif doré").replace("Lagoon", "Marée d'été");
    sandbox.write("plain/cards.csv", sheet.chars().map(|letter| letter as u8).collect::<Vec<_>>());
    sandbox.edit("plain/tide.txt", "Reef", "RE\u{301}CIF dore\u{301}");
    sandbox.edit("plain/tide.txt", "Lagoon", "marée d’été");
    assert_holds(&sandbox.ok(RUN), &["Récif doré", "Marée d'été"]);
}

#[test]
fn typographic_marks_in_card_text_read_as_plain_ones() {
    let results = ["can't attack next turn. It gets -1", "can’t attack\nnext turn. It gets −1"].map(|words| {
        let sandbox = Sandbox::new();
        sandbox.edit("plain/cards.csv", "No effect.", &format!("\"Target enemy alien {words} health this turn.\""));
        sandbox.json(RUN.trim_end_matches(" --json"))["counts"].clone()
    });
    assert_eq!(results[0], results[1]);
    assert_ne!(results[0], Sandbox::new().json(RUN.trim_end_matches(" --json"))["counts"], "the text has an effect");
}

#[test]
fn init_drafts_the_meaning_of_a_designers_headings_and_finds_decks_in_columns() {
    let sandbox = Sandbox::new();
    let rows = (1..=13).map(|number| format!("Field {number},Biome,lava,3,,,,f.png,4\n")).collect::<String>();
    sandbox.write(
        "mine.csv",
        format!("Card Name,Card Type,Element,Resources,Cost,HP,ATK,Art,Qty\n{rows}Imp,Alien,lava,,2,3,1,i.png,2\n"),
    );
    sandbox.ok("init biomes mine --from mine.csv");
    assert_holds(
        &sandbox.read("mine/rules.toml"),
        &["sheet = \"mine.csv\"", "\"health\"", "ignore_columns = [\"Art\"]"],
    );
    let said = sandbox.expect(0, "run mine --games 10 --json");
    assert!(said.out.contains("\"deck_a\": \"main\"") && !said.err.contains("warning"), "{}", said.err);
}

#[test]
fn an_ambiguous_sheet_is_refused_with_its_cause() {
    for (from, to, wanted) in [
        ("weakness", "weaknes", "did you mean `weakness`"),
        ("resistance", "health", "a second column means `health`"),
        ("Lagoon,", "reef,", "already a card"),
        ("Reef,biome,ocean,4", "Reef,biome,ocean,4.5", "4.5"),
        ("Reef,biome,ocean,4", "Reef,biome,ocean,#REF!", "formula"),
        ("No effect.", "", "Calm Night"),
        ("No effect.", "If you have less material than the opponent, draw 1 card.", "beyond the last heading"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.edit("plain/cards.csv", from, to);
        sandbox.refuses("check plain", &[wanted]);
    }
    let sandbox = Sandbox::new();
    sandbox.write("plain/cards.tsv", "name\tkind\n");
    sandbox.refuses("check plain", &["cards.csv", "cards.tsv"]);
}
