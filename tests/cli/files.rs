//! Files as designers have them. Each folder of `cases/files` and `cases/more-files` is laid over the `base` beside it.

use std::fs;
use std::path::Path;

use crate::sandbox::{Sandbox, TESTS, assert_holds, rows};

const RUN: &str = "run set --bot random --games 200";

fn names_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().to_string_lossy().into_owned()).collect()
}

/// The case as the folder `set`. It replaces the files of the same stems, and those that its `WITHOUT` lists.
fn lay(collection: &str, case: &str) -> Sandbox {
    let (sandbox, cases) = (Sandbox::new(), Path::new(TESTS).join("cases").join(collection));
    sandbox.copy(&cases.join("base"), "set");
    let (own, without) =
        (names_in(&cases.join(case)), fs::read_to_string(cases.join(case).join("WITHOUT")).unwrap_or_default());
    for name in names_in(&sandbox.path("set")) {
        if own.iter().any(|own| Path::new(own).file_stem() == Path::new(&name).file_stem())
            || without.lines().any(|line| line == name)
        {
            fs::remove_file(sandbox.path("set").join(name)).unwrap();
        }
    }
    for name in own.iter().filter(|name| !["WITHOUT", "REFUSE"].contains(&name.as_str())) {
        sandbox.write(&format!("set/{name}"), fs::read(cases.join(case).join(name)).unwrap());
    }
    sandbox
}

fn base() -> Sandbox {
    lay("files", "base")
}

fn matchups(sandbox: &Sandbox, run: &str) -> String {
    sandbox.ok(&format!("{run} --out out --force"));
    sandbox.read("out/matchups.csv")
}

/// Each case that is to be read, with its collection's clean result.
fn each_readable_case(check: impl Fn(&Sandbox, &str, &str)) {
    for collection in ["files", "more-files"] {
        let (cases, clean) = (Path::new(TESTS).join("cases").join(collection), matchups(&lay(collection, "base"), RUN));
        assert_eq!(names_in(&cases).len(), 28);
        for case in names_in(&cases).iter().filter(|case| !cases.join(case).join("REFUSE").exists()) {
            check(&lay(collection, case), &format!("{collection}/{case}"), &clean);
        }
    }
}

#[test]
fn every_case_gives_the_clean_files_result_and_so_does_its_reports_copy() {
    each_readable_case(|sandbox, case, clean| {
        assert_eq!(matchups(sandbox, RUN), clean, "{case}");
        sandbox.copy(&sandbox.path("out/inputs"), "copy");
        assert_eq!(matchups(sandbox, &RUN.replace("set", "copy")), clean, "{case}");
    });
}

#[test]
fn what_a_spreadsheet_has_spoilt_is_refused_with_its_cell() {
    for collection in ["files", "more-files"] {
        for case in ["11-turned-into-a-date", "18-formula-without-result"] {
            let wanted = fs::read_to_string(format!("{TESTS}/cases/{collection}/{case}/REFUSE")).unwrap();
            lay(collection, case).refuses(RUN, &wanted.lines().collect::<Vec<_>>());
        }
    }
}

#[test]
fn every_layout_is_written_back_with_its_edits() {
    each_readable_case(|sandbox, case, _| {
        let (alien, deck, event) = if case.starts_with("files") {
            ("Comb Matron", "hive", "Quench")
        } else {
            ("Floe Walker", "north", "Jolt 2")
        };
        let with = format!("--with '{alien}.attack=9' --with '{alien}.adaptable=yes' --with '{deck}/{event}=4'");
        sandbox.run(&format!("balance set --bot random --budget 100 {with} --out patched"));
        assert_eq!(
            matchups(sandbox, &RUN.replace("set", "patched/set")),
            matchups(sandbox, &format!("{RUN} {with}")),
            "{case}"
        );
    });
}

#[test]
fn init_drafts_rules_that_read_every_layout() {
    each_readable_case(|sandbox, case, clean| {
        let sheet =
            names_in(&sandbox.path("set")).into_iter().find(|name| name.to_lowercase().contains("cards.")).unwrap();
        let rules = sandbox.read("set/rules.toml");
        if !rules.contains("encoding") && !rules.contains("[words]") {
            fs::remove_file(sandbox.path("set/rules.toml")).unwrap();
            sandbox.ok(&format!("init biomes set --from 'set/{sheet}'"));
            sandbox.edit("set/rules.toml", "game = \"biomes\"\n", &rules);
            assert_eq!(matchups(sandbox, RUN), clean, "{case}");
        }
    });
}

fn deck_size(sandbox: &Sandbox, deck: &str) -> (u64, String) {
    let said = sandbox.expect(0, "check set --json");
    let checked: serde_json::Value = serde_json::from_str(&said.out).unwrap();
    (checked["decks"][deck].as_object().unwrap().values().map(|copies| copies.as_u64().unwrap()).sum(), said.err)
}

#[test]
fn a_last_block_is_a_sideboard_only_if_nothing_else_fits() {
    let list = base().read("set/hive.txt");
    let grouped = list.replacen("4 Needle", "\n4 Needle", 1);
    let many = "4 Slag Terrace\n4 Bellows Pit\n4 Tongs Crab\n4 Rivet Hound";
    for (text, size, said) in [
        (format!("{list}\n1 Quench\n1 Comb Matron"), 20, "left out of the deck: `Quench` and `Comb Matron`"),
        (grouped.clone(), 20, ""),
        (format!("{list}\n{many}"), 36, ""),
        (format!("{list}\nAliens:\n1 Quench\n1 Comb Matron"), 22, ""),
        (format!("{list}\n// Aliens\n1 Quench\n1 Comb Matron"), 22, ""),
        (format!("{list}\n1 Quench\n1 Comb Matron\nTotal: 22"), 22, ""),
        (format!("{grouped}\n1 Quench\n1 Comb Matron"), 22, "`Sideboard` heading"),
        (format!("{list}\n# new this week\n1 Quench\n1 Comb Matron"), 22, "`Sideboard` heading"),
        (
            format!("{list}\n1 Quench\n1 Comb Matron\nSideboard\n1 Rivet Hound"),
            22,
            "left out of the deck: `Rivet Hound`",
        ),
        (format!("{list}1 Rivet Hound (SB)\n1 Quench #sideboard"), 20, "`Rivet Hound` and `Quench`"),
        (format!("Pokémon: 20\n{list}"), 20, ""),
        (format!("{list}SB: 1 Rivet Hound\n# 2x (3) Tongs Crab"), 20, "left out of the deck: `Rivet Hound`"),
    ] {
        let sandbox = base();
        sandbox.write("set/hive.txt", &text);
        let (found, warnings) = deck_size(&sandbox, "hive");
        assert!(
            found == size && warnings.contains(said) && warnings.is_empty() == said.is_empty(),
            "{text}\n{found} {warnings}"
        );
    }
}

#[test]
fn no_file_that_looks_like_a_deck_is_passed_over_in_silence() {
    let list = base().read("set/hive.txt");
    for (name, text) in [
        ("third.md", list.as_str()),
        ("third", &list),
        ("notes.txt", &list),
        ("old/third.txt", &list),
        ("hive.dec", &list),
        ("third.csv", "card,copies\nQuench,4\nNeedle Gnat,2"),
        ("third.json", r#"{"main": {"Quench": 4, "Needle Gnat": 2}}"#),
        ("third.ydk", "#main\n8964"),
    ] {
        let sandbox = base();
        sandbox.write(&format!("set/{name}"), text);
        assert_holds(&sandbox.expect(0, "check set").err, &[name, "not read"]);
        sandbox.write("set/rules.toml", sandbox.read("set/rules.toml") + &format!("ignore_files = ['{name}']"));
        assert_eq!(sandbox.expect(0, "check set").err, "");
    }
    let sandbox = base();
    sandbox.write("set/notes.txt", "Quench is too strong beside Needle Gnat, and Comb Matron needs art.");
    assert_eq!(sandbox.expect(0, "check set").err, "");
    sandbox.write("set/third.dek", "<?xml version='1.0'?><Deck><Cards Name='Quench' Quantity='4'/>");
    sandbox.refuses("check set", &["third.dek", "not valid XML"]);
}

#[test]
fn an_unfinished_card_is_an_error_once_a_deck_uses_it_and_so_is_a_slip() {
    let sandbox = lay("files", "15-draft-rows");
    sandbox.write("set/hive.txt", sandbox.read("set/hive.txt") + "1 Drone Captain");
    sandbox.refuses("check set", &["Drone Captain: `TBD` is not a number"]);
    let sandbox = base();
    sandbox.write("set/cards.csv", sandbox.read("set/cards.csv") + "Mite,alein,swarm,,1,1,1\n");
    sandbox.refuses("check set", &["did you mean `alien`"]);
}

#[test]
fn a_card_that_a_deck_column_leaves_out_is_named() {
    let sandbox = lay("files", "13-deck-column");
    sandbox.write(
        "set/cards.csv",
        sandbox.read("set/cards.csv") + "Mite,alien,swarm,,1,1,1,,,,,,hive,\nTick,alien,swarm,,1,1,1,,,,,,,2\n",
    );
    assert_holds(&deck_size(&sandbox, "hive").1, &["`Mite` has no count", "`Tick` has a count but names no deck"]);
}

#[test]
fn a_deck_column_makes_no_deck_of_several_or_of_a_sideboard() {
    let with = |decks: &str| {
        let sandbox = lay("files", "13-deck-column");
        sandbox.write(
            "set/cards.csv",
            sandbox.read("set/cards.csv") + &format!("Mite,alien,swarm,,1,1,1,,,,,,{decks},2\n"),
        );
        sandbox
    };
    for decks in ["hive & anvil", "Anvil and Hive", "hive+anvil"] {
        assert_eq!(with(decks).ok("check set --json"), with("hive/anvil").ok("check set --json"), "{decks}");
    }
    with("Both").refuses("check set", &["`Both` could be one deck or several"]);
    assert_holds(&deck_size(&with("Sideboard"), "hive").1, &["left out of every deck: `Mite`"]);
    let sandbox = base();
    sandbox.write("set/hive.txt", sandbox.read("set/hive.txt") + "1 Quench | 1 Rivet Hound");
    sandbox.refuses("check set", &["Rivet Hound"]);
}

#[test]
fn one_western_accent_is_read_rightly_and_a_stale_encoding_is_named() {
    for name in ["Naïve", "Lì", "Ñu", "Trempé", "Größe"] {
        let sandbox = base();
        let sheet = sandbox.read("set/cards.csv") + &format!("{name},alien,swarm,,1,1,1\n");
        sandbox.write("set/cards.csv", sheet.chars().map(|letter| letter as u8).collect::<Vec<_>>());
        assert_holds(&sandbox.ok("check set"), &[name]);
        sandbox.write("set/cards.csv", sheet);
        sandbox.write("set/rules.toml", sandbox.read("set/rules.toml") + "encoding = 'windows-1252'");
        assert_holds(&sandbox.expect(0, "check set").err, &["looks like UTF-8", "`encoding`"]);
    }
}

#[test]
fn a_file_in_another_encoding_is_read_or_gets_a_message_that_names_encoding() {
    let sandbox = lay("files", "17-code-page");
    sandbox.edit("set/rules.toml", "windows-1250", "windows-1205");
    sandbox.refuses("check set", &["`encoding`", "windows-1205"]);
    sandbox.edit("set/rules.toml", "encoding = \"windows-1205\"", "");
    assert_holds(&sandbox.run("check set").err, &["`encoding`"]);

    let (sandbox, clean) = (base(), matchups(&base(), RUN));
    sandbox.write(
        "set/cards.csv",
        sandbox.read("set/cards.csv").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    sandbox.refuses("check set", &["`encoding`"]);
    sandbox.write("set/rules.toml", sandbox.read("set/rules.toml") + "encoding = 'utf-16le'");
    assert_eq!(matchups(&sandbox, RUN), clean);
}

#[test]
fn a_sheet_in_our_words_keeps_its_meaning_beside_headings_that_designers_use() {
    let clean = matchups(&base(), RUN);
    for (heading, cell) in [
        ("Cost", "9"),
        ("Resists", "swarm 3"),
        ("Description", "It hums."),
        ("text", "It hums."),
        ("Rules Text", "It hums."),
        ("Deck", "wasps"),
        ("Qty promo", "4"),
        ("ATK/HP", "9/9"),
        ("Type Line", "Alien - Moth"),
        ("Next", "art"),
    ] {
        let sandbox = base();
        let sheet = sandbox.read("set/cards.csv");
        let lines =
            sheet.lines().enumerate().map(|(row, line)| format!("{line},{}\n", if row == 0 { heading } else { cell }));
        sandbox.write("set/cards.csv", lines.collect::<String>());
        assert_eq!(matchups(&sandbox, RUN), clean, "{heading}");
        assert_holds(&sandbox.expect(0, "check set").err, &["warning"]);
    }
    let sandbox = base();
    sandbox.edit("set/cards.csv", ",effect", ",Text");
    sandbox.write("set/rules.toml", sandbox.read("set/rules.toml") + "[columns]\neffect = 'Text'");
    assert_eq!(matchups(&sandbox, RUN), clean);
}

#[test]
fn a_change_takes_the_designers_headings() {
    for (collection, case, theirs, ours) in [
        ("files", "12-one-text-column", "Needle Gnat.Cost=1", "'Needle Gnat.consumption=1'"),
        ("files", "12-one-text-column", "Quench.Rules Text=Draw 2 cards.", "'Quench.text=Draw 2 cards.'"),
        ("files", "12-one-text-column", "Needle Gnat.faction=forge", "'Needle Gnat.type=forge'"),
        ("files", "13-quantity-per-deck", "Quench.Qty hive=4", "hive/Quench=4"),
        ("files", "16-type-line", "Needle Gnat.type=Alien - Forge", "'Needle Gnat.type=forge'"),
        (
            "more-files",
            "11-attack-and-health",
            "Glow Worm.ATK / HP=5/6",
            "'Glow Worm.attack=5' --with 'Glow Worm.health=6'",
        ),
    ] {
        let sandbox = lay(collection, case);
        let changed = sandbox.ok(&format!("check set --json --with {ours}"));
        assert!(
            sandbox.ok(&format!("check set --json --with '{theirs}'")) == changed
                && changed != sandbox.ok("check set --json"),
            "{theirs}"
        );
    }
    let sandbox = lay("files", "12-one-text-column");
    sandbox.write("patch.toml", "[cards.'Needle Gnat']\nCost = 1");
    assert_eq!(
        rows(&sandbox.json("compare set --with @patch.toml --games 2"), "differences")[0]["key"],
        "Needle Gnat.consumption"
    );
}

#[test]
fn excel_gets_a_byte_order_mark_only_when_asked() {
    let sandbox = lay("files", "17-code-page");
    sandbox.ok(&format!("{RUN} --out plain-report"));
    sandbox.ok(&format!("{RUN} --out marked --excel"));
    for file in ["card_stats.csv", "inputs/cards.csv"] {
        assert_eq!(
            sandbox.read(&format!("marked/{file}")),
            format!("\u{feff}{}", sandbox.read(&format!("plain-report/{file}")))
        );
    }
    assert!(
        sandbox.read("plain-report/card_stats.csv").starts_with("deck,")
            && sandbox.read("marked/card_stats.csv").contains("Łąka")
    );
    sandbox.ok("replay marked --game anvil:hive:0");
}
