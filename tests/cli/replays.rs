//! What a replay holds beyond its sentences.

use serde_json::Value;

use crate::sandbox::{Sandbox, assert_holds, number};

/// The heading and the steps.
fn saved(sandbox: &Sandbox, game: &str) -> (Value, Vec<Value>) {
    let text = sandbox.ok(&format!("replay out --game {game} --format jsonl"));
    let mut lines = text.lines().map(|line| serde_json::from_str(line).unwrap());
    (lines.next().unwrap(), lines.collect())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Each sentence, with its reason.
fn reasons(steps: &[Value]) -> impl Iterator<Item = (&str, &str)> {
    steps.iter().flat_map(|step| {
        let why = |index: usize| step["remarks"][index]["why"].as_str().unwrap_or_default();
        list(&step["events"]).iter().enumerate().map(move |(index, event)| (event.as_str().unwrap(), why(index)))
    })
}

#[test]
fn every_loss_and_fight_has_a_reason_and_the_chances_end_with_the_winner() {
    let needs_a_reason = [" damage.", " dies.", " is destroyed.", " energy, and has ", " fights "];
    for (run, matchup) in
        [("biomes --decks blitz,quake", "blitz:quake"), ("skirmish --decks legion,temple", "legion:temple")]
    {
        let (sandbox, mut explained) = (Sandbox::new(), 0);
        sandbox.ok(&format!("run {run} --bot greedy --games 6 --out out"));
        for index in 0..6 {
            let (heading, steps) = saved(&sandbox, &format!("{matchup}:{index}"));
            // A card's text is quoted after a colon, and is its own reason.
            for (event, why) in reasons(&steps).filter(|(event, _)| !event.contains(": ")) {
                if needs_a_reason.iter().any(|words| event.contains(words)) {
                    assert!(
                        !why.is_empty() && !why.contains("card text") && !why.contains("earlier text"),
                        "{event} {why}"
                    );
                    explained += 1;
                }
            }
            assert!(heading["reason"].is_string() && !list(&heading["rules"]).is_empty());
            for step in &steps {
                assert!((list(&step["chances"]).iter().map(number).sum::<f64>() - 100.0).abs() <= 1.0, "{step}");
            }
            if let [winner] = list(&heading["winners"]) {
                assert_eq!(steps[steps.len() - 1]["chances"][number(winner) as usize], 100);
            }
        }
        assert!(explained > 20, "{explained}");
    }
}

#[test]
fn a_replay_has_the_cards_as_they_were_written_and_the_tokens_that_they_make() {
    let sandbox = Sandbox::new();
    sandbox.edit("plain/cards.csv", "No effect.", "Create a 2/3 Sprite on an empty stack.");
    sandbox.ok("run plain --bot random --games 2 --with start_energy=7 --out out");
    let (heading, _) = saved(&sandbox, "ember:tide:0");
    let face = |name: &str| list(&heading["cards"]).iter().find(|face| face["name"] == name).expect(name);
    assert_holds(&face("Calm Night")["text"].to_string(), &["Create a 2/3 Sprite on an empty stack."]);
    assert_eq!(["kind", "attack", "health"].map(|column| &face("Sprite")["cells"][column]), ["alien", "2", "3"]);
    assert_eq!(heading["options"]["start_energy"], "7");
}

#[test]
fn a_page_is_the_same_from_a_saved_replay_and_stores_its_states_as_differences() {
    let sandbox = Sandbox::new();
    sandbox.ok("run skirmish --decks legion,temple --bot random --with max_turns=200 --games 2 --out out");
    sandbox.ok("replay out --game legion:temple:0 --out game.jsonl");
    let page = sandbox.ok("replay out --game legion:temple:0 --format html");
    assert_eq!(page, sandbox.ok("replay game.jsonl --format html"));
    assert_eq!(page.matches("\"table_radius\":450").count(), 1);
}
