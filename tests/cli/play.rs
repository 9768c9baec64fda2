//! `play`, without a browser.

use std::path::Path;

use serde_json::{Value, json};
use tiltlab::{BotRng, Deal, Seat};

use crate::external::{assert_none_is_left, sandbox_with_bot};
use crate::play_server::Server;
use crate::sandbox::{Sandbox, TESTS, assert_holds, number, rows};

fn any<'a>(items: &'a [Value], rng: &mut BotRng) -> &'a Value {
    &items[rng.pick(items.len())]
}

fn choose(offer: &Value) -> Value {
    json!({ "act": "choose", "index": offer["index"] })
}

fn offer<'a>(view: &'a Value, words: &str) -> &'a Value {
    let has_words = |offer: &&Value| offer["offer"]["label"].as_str().unwrap().contains(words);
    rows(view, "offers").iter().find(has_words).unwrap_or_else(|| panic!("no `{words}` in {}", view["offers"]))
}

fn table(view: &Value) -> &Value {
    &rows(view, "steps").last().unwrap()["state"]
}

#[test]
fn only_its_own_page_is_answered() {
    let mut server = Server::start(&Sandbox::new(), "plain");
    let (host, page) = (server.host.clone(), format!("GET /{}/", server.token));
    let own = format!("Host: {host}\r\n");
    assert!(host.starts_with("127.0.0.1:") && server.token.len() == 32);
    assert_eq!(server.send(&page, &format!("{own}Origin: http://{host}\r\n"), "").0, 200);
    for (head, headers) in [
        ("GET /", own.clone()),
        ("POST /ask", own.clone()),
        ("GET /00000000000000000000000000000000/", own.clone()),
        (&page, "Host: example.com\r\n".into()),
        (&page, own.replace("127.0.0.1", "127.0.0.1.example.com")),
        (&page, format!("{own}Origin: http://example.com\r\n")),
        (&page, format!("{own}Origin: null\r\n")),
    ] {
        assert_eq!(server.send(head, &headers, "").0, 403, "{head} {headers}");
    }
    for path in ["plain/cards.csv", "../plain/cards.csv", "replay/../../plain/cards.csv", "replay/1"] {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
    server.stop();
}

#[test]
fn a_stale_doubled_illegal_or_oversized_request_changes_nothing() {
    let sandbox = sandbox_with_bot("exit 1");
    let mut server = Server::start(&sandbox, "plain");
    let forbidden = server.start_request(&[("ember", ""), ("tide", "bot.toml")], false);
    assert_holds(&server.try_to_ask(&forbidden).1.to_string(), &["not on offer", "--bot"]);
    let start = server.start_request(&[("ember", ""), ("tide", "greedy")], false);
    assert_eq!([0; 2].map(|_| server.try_to_ask(&start).0), [200, 409]);
    let first = server.view(1);
    assert_eq!([0; 2].map(|_| server.act(&first, choose(offer(&first, "Play"))).0), [200, 409]);

    let (view, saved) = (server.view(1), sandbox.read("played/0001.jsonl"));
    for (act, status) in [
        (json!({ "act": "choose", "index": 999 }), 422),
        (json!({ "act": "free", "action": {} }), 422),
        (json!({ "act": "edit", "edit": { "tool": "energy", "seat": 0, "number": 99 } }), 422),
        (json!({ "act": "seat", "seat": 1, "bot": null }), 422),
        (json!({ "act": "seat", "seat": 1, "bot": "bot.toml" }), 422),
        (json!({ "act": "review" }), 422),
        (json!({ "act": "cheat" }), 400),
        (json!({ "act": "choose", "index": 0, "more": "x".repeat(17_000) }), 413),
    ] {
        let (found, answer) = server.act(&view, act);
        assert!(found == status && answer["error"].is_string(), "{found} {answer}");
    }
    assert_eq!((server.view(1), sandbox.read("played/0001.jsonl")), (view, saved));
    assert!(!sandbox.path("pids").exists() && !sandbox.path("played/0002.jsonl").exists());
}

#[test]
fn hidden_cards_are_in_no_response() {
    let sandbox = Sandbox::new();
    // These can never be played, since their deck has no biome of their type.
    let secrets: String = (1..=7).map(|number| format!("Secret {number},alien,ghost,,1,1,1,,,3\n")).collect();
    let open: String = (1..=8).map(|number| format!("Rock {number},biome,lava,1,,,,,4,4\n")).collect();
    let events = "Peek,event,,,,,,Look at the top 3 cards of your deck. Put one into your hand and the rest on the bottom.,4,4\n\
        Swap,event,,,,,,Draw a card. Put a card from your hand on top of your deck.,4,4\n";
    let headings = "name,kind,type,resources,consumption,health,attack,text,deck: open,deck: sly\n";
    sandbox.write("set/cards.csv", [headings, &secrets, &open, events].concat());
    sandbox.write(
        "set/rules.toml",
        "game = 'biomes'\nmin_deck = 20\nmulligan = 'choose'\nmax_turns = 24\nstart_hand = 30\nmaterial_goal = 99\n",
    );
    let mut server = Server::start(&sandbox, "set");
    let (game, mut rng) =
        (server.new_game(&[("open", ""), ("sly", "random")], false), Deal::new(1, 0).bot_rng(Seat::new(0)));
    let mut view = server.settled(game);
    server.get("");
    assert_eq!(server.act(&view, json!({ "act": "hint" })).0, 200);
    assert!(
        server.view_when(game, |view| view["hint"]["moves"].is_array())["hint"]["moves"][0]["chance"]["high"].is_f64()
    );
    while view["offers"].is_array() {
        assert_eq!(server.ask(&json!({ "ask": "view", "game": game, "seat": 1, "from_the_start": true }))["viewer"], 0);
        assert_eq!((server.get("replay/1").0, server.act(&view, json!({ "act": "cards" })).0), (422, 422));
        let indices: Value = rows(&view, "offers").iter().take(20).map(|offer| offer["index"].clone()).collect();
        assert_eq!(server.act(&view, json!({ "act": "preview", "indices": indices })).0, 200);
        assert_eq!(server.act(&view, choose(any(rows(&view, "offers"), &mut rng))).0, 200);
        view = server.settled(game);
    }
    assert_holds(
        &server.heard.concat(),
        &["sly draws a card.", "sly plays Peek.", "A card goes to the bottom of sly's deck."],
    );
    assert_eq!(server.heard.iter().find(|response| response.contains("Secret")), None);
    assert_holds(&server.get("replay/1").1, &["sly is dealt Secret"]);
}

/// A random edit, free move or listed one, and now and then an undo.
fn random_act(server: &mut Server, view: &Value, rng: &mut BotRng) -> Value {
    let seat = rng.pick(rows(view, "tools").len());
    let (tools, aids) = (view["tools"][seat].as_array().unwrap(), &view["prompt"]["aids"]);
    let place = |rng: &mut BotRng| [0; 2].map(|_| rng.pick(500) as i32 - 250);
    match rng.pick(10) {
        0 if view["can_undo"] == true => json!({ "act": "undo" }),
        1..=3 if !tools.is_empty() => {
            let (tool, mut cards) =
                (any(tools, rng), server.act(view, json!({ "act": "cards" })).1.as_array().unwrap().clone());
            cards.retain(|card| rows(tool, "kinds").contains(&card[1]));
            let card = (!cards.is_empty()).then(|| &any(&cards, rng)[0]);
            json!({ "act": "edit", "edit": { "tool": tool["id"], "seat": seat, "card": card, "number": 1 + rng.pick(3) * usize::from(tool["id"] == "energy") * 40, "place": place(rng) } })
        }
        4..=6 if aids["movers"][0].is_object() => {
            let figure = &any(rows(aids, "movers"), rng)["figure"];
            let from = &rows(table(view), "figures").iter().find(|it| it["figure"] == *figure).unwrap()["centre"];
            let to: Vec<f64> = (0..2).map(|axis| number(&from[axis]) + f64::from(place(rng)[0]) / 3.0).collect();
            let wish = json!({ "type": "move", "figures": [{ "figure": figure, "to": to }] });
            json!({ "act": "free", "action": server.act(view, json!({ "act": "fit", "wish": wish })).1["action"] })
        }
        7 if !rows(view, "offers").is_empty() => choose(any(rows(view, "offers"), rng)),
        _ => json!({ "act": "delegate" }),
    }
}

#[test]
fn a_saved_game_with_edits_and_undos_is_taken_up_after_a_kill_and_replays_to_the_same_end() {
    for (game, turns, decks) in
        [("biomes", 12, ["blue-purple", "green-red"]), ("skirmish", 24, ["dojo", "moon-rocket"])]
    {
        let sandbox = Sandbox::new();
        sandbox.copy(&Path::new(TESTS).join("cases/drafts").join(game), "set");
        let (flags, mut rng) =
            (format!("set --skip-unread --with max_turns={turns}"), Deal::new(2, 0).bot_rng(Seat::new(0)));
        let mut server = Server::start(&sandbox, &flags);
        server.new_game(&[(decks[0], ""), (decks[1], "greedy")], true);
        let mut view = server.settled(1);
        for count in 0..2_000 {
            if view["deciding"].is_null() {
                break;
            }
            let act = random_act(&mut server, &view, &mut rng);
            let (status, answer) = server.act(&view, act.clone());
            assert!(
                status == 200
                    || act["act"] == "free"
                    || act["edit"]["tool"].as_str().is_some_and(|tool| tool.starts_with("put")),
                "{act}\n{answer}"
            );
            view = server.settled(1);
            if count == 15 {
                drop(server);
                // The game holds its own cards.
                server = Server::start(&sandbox, game);
                assert_eq!(server.view(1)["steps"], view["steps"]);
                view = server.view(1);
            }
        }
        server.stop();
        let text = sandbox.ok("replay played/0001.jsonl");
        assert_holds(&text, &["Sandbox: ", view["heading"]["result"].as_str().unwrap()]);
        let again = Server::start(&sandbox, game).view(1);
        assert!(view["deciding"].is_null() && rows(&view, "steps").len() > 30);
        assert_eq!((&again["heading"], &again["steps"]), (&view["heading"], &view["steps"]));
    }
}

#[test]
fn a_preview_has_the_exact_odds_of_a_fight() {
    let sandbox = Sandbox::new();
    let sheet = "name,kind,combat,roll,win,deck: a,deck: b\nA,figure,5,1,,1,\nB,figure,1,2,,1,\nC,figure,1,4,,1,\n\
        X,figure,4,1,,,1\nY,figure,1,3,,,1\nZ,figure,1,6,,,1\nCamp,base,,,Survive 99 turns.,1,1\n";
    sandbox.write("set/cards.csv", sheet);
    sandbox.write("set/rules.toml", "game = 'skirmish'");
    let mut server = Server::start(&sandbox, "set");
    let game = server.new_game(&[("a", ""), ("b", "")], true);
    let mut view = server.view(game);
    while table(&view)["turn"] == 0 || view["deciding"] != 0 {
        server.act(&view, json!({ "act": "delegate" }));
        view = server.settled(game);
    }
    for (seat, figure, place) in [(0, 0, [300, 0]), (1, 9, [300, 100])] {
        let edit = json!({ "tool": format!("put {figure}"), "seat": seat, "place": place });
        assert_eq!(server.act(&view, json!({ "act": "edit", "edit": edit })).0, 200);
        view = server.view(game);
    }
    let wish = json!({ "type": "move", "figures": [{ "figure": 0, "to": [300, 100] }] });
    let fitted = server.act(&view, json!({ "act": "fit", "wish": wish })).1;
    let ninths = |upshot: &Value| {
        let fallen: Vec<&str> = rows(upshot, "changes").iter().map(|change| change[0].as_str().unwrap()).collect();
        format!("{:.3} {}", 9.0 * number(&upshot["chance"]), fallen.join(" "))
    };
    let mut upshots: Vec<String> = rows(&fitted, "preview").iter().map(ninths).collect();
    upshots.sort();
    assert_eq!(
        upshots,
        [
            "1.000 a's A is knocked out. b's X is knocked out.",
            "4.000 a's A is knocked out.",
            "4.000 b's X is knocked out."
        ]
    );
}

#[test]
fn a_bot_that_hangs_or_dies_holds_nothing_up_and_is_ended_with_the_server() {
    let sandbox = sandbox_with_bot(
        "[ -e die ] && echo 'last words' >&2 && exit 3; sleep 600 & echo $! >> pids; touch asleep; wait",
    );
    let mut server = Server::start(&sandbox, "plain --bot bot.toml:time_limit=600");
    let game = server.new_game(&[("ember", ""), ("tide", "bot.toml:time_limit=600")], false);
    let first = server.view(game);
    server.act(&first, choose(offer(&first, "End the turn")));
    let waiting = server.view_when(game, |_| sandbox.path("asleep").exists());
    assert_eq!(waiting["is_thinking"], true);
    server.stop();
    assert_none_is_left(&sandbox);

    let mut server = Server::start(&sandbox, "plain");
    assert_holds(&server.settled(game)["bot_error"].to_string(), &["--bot bot.toml"]);
    drop(server);
    sandbox.write("die", "");
    let mut server = Server::start(&sandbox, "plain --bot bot.toml:time_limit=600");
    let stuck = server.settled(game);
    assert_holds(&stuck["bot_error"].to_string(), &["exit status: 3", "last words"]);
    server.act(&stuck, json!({ "act": "seat", "seat": 1, "bot": "greedy" }));
    assert_eq!(table(&server.settled(game))["turn"], 3);
}

#[test]
fn a_saved_sheet_is_read_again_and_the_game_in_progress_is_kept() {
    let sandbox = Sandbox::new();
    let mut server = Server::start(&sandbox, "plain");
    let game = server.new_game(&[("ember", ""), ("tide", "greedy")], false);
    let first = server.view(game);
    server.act(&first, choose(offer(&first, "Play")));
    let (before, rules) = (server.view(game), sandbox.read("plain/rules.toml"));
    sandbox.write("plain/rules.toml", "game = 'biomes'\nstart_energy = 'lots'\n");
    let broken = server.view_when(game, |view| view["set_error"].is_string());
    assert_holds(broken["set_error"].as_str().unwrap(), &["rules.toml", "lots"]);
    sandbox.write("plain/rules.toml", rules + "\nsecond_player_energy = 27\n");
    let mended = server.view_when(game, |view| view["has_newer_set"] == true);
    assert!(mended["set_error"].is_null() && mended["steps"] == before["steps"] && broken["steps"] == before["steps"]);
    assert_eq!(server.act(&mended, json!({ "act": "refresh" })).1, json!({ "game": 2, "moves_kept": 1, "moves": 1 }));
    assert_eq!([1, 2].map(|game| number(&table(&server.view(game))["players"][1]["energy"])), [50.0, 77.0]);
}

#[test]
fn the_review_finds_that_doing_nothing_cost_the_game() {
    let sandbox = Sandbox::new();
    let mut server = Server::start(&sandbox, "biomes");
    let game = server.new_game(&[("blitz", ""), ("tide", "planner")], false);
    let mut view = server.view(game);
    while view["offers"].is_array() {
        server.act(&view, choose(rows(&view, "offers").iter().find(|it| it["offer"]["from"] == "").unwrap()));
        view = server.settled(game);
    }
    server.act(&view, json!({ "act": "review" }));
    let worst = server.view_when(game, |view| view["review"]["moves"].is_array())["review"]["moves"][0].take();
    assert_eq!(worst["played"], "End the turn");
    assert!(number(&worst["cost"]["low"]) > 0.0 && worst["better"].as_str().unwrap().starts_with("Play"), "{worst}");
}
