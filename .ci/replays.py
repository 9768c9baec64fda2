"""Opens replay pages in headless Chromium, and goes through each to its end. With `--lanes`, the example game's."""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import chromium
from playwright.sync_api import Browser, Page, expect

PHONE_WIDTH = 375
FIXTURES = Path("tests/fixtures/format-1").resolve()
HOSTILE_NAME = "<img src=x onerror=alert(1)> (a+"
# As a game from outside may have it, with names that the page uses too.
PLAIN_PAINTER = """const card = (name) => make("span", "chip", name), last = 0;
function paint(state, players) { return [make("p", "", `${players[0]} in turn ${state.turn}`), card("a chip")]; }"""

# The heading, and then the steps.
Saved = list[Any]
Check = Callable[[Page, Saved], None]


def run(folder: Path, command: str, program: str = "tiltlab") -> None:
    subprocess.run([program, *command.split()], cwd=folder, check=True, stdout=subprocess.DEVNULL)


def step_of(page: Page) -> int:
    return int(page.locator("#slider").input_value())


def go_to(page: Page, saved: Saved, words: str) -> Any:
    """The first step whose sentences have these words."""
    index = next(index for index, step in enumerate(saved[1:]) if any(words in line for line in step["events"]))
    page.evaluate(f"show({index})")
    return saved[1 + index]


def goes_to_the_end(page: Page, saved: Saved) -> None:
    heading, *steps = saved
    assert page.evaluate("replay.steps.map((step) => step.state)") == [step["state"] for step in steps]
    start = page.locator("#table").inner_html()
    page.click("#next")
    assert step_of(page) == 1 and page.locator("#table").inner_html() != start
    page.click("#back")
    assert page.locator("#table").inner_html() == start
    for _ in steps[1:]:
        page.keyboard.press("ArrowRight")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE_WIDTH, f"step {step_of(page)} is too wide"
    expect(page.locator("#now .verdict")).to_have_text(f"{heading['result']} {heading.get('reason', '')}")
    page.keyboard.press("Home")
    assert step_of(page) == 0
    page.keyboard.press("End")
    assert step_of(page) == len(steps) - 1


def opens_at_a_turn(page: Page, saved: Saved) -> None:
    address = page.url.partition("#")[0]
    page.goto("about:blank")
    page.goto(f"{address}#turn=3")
    expect(page.locator("#place")).to_contain_text("Turn 3,")
    assert any(line.startswith("Turn 3:") for line in saved[step_of(page)]["events"]), "the step before it began it"
    page.keyboard.press("PageDown")
    expect(page.locator("#place")).to_contain_text("Turn 4,")
    page.goto(f"{address}#turn=99999")
    expect(page.locator("#now .verdict")).to_be_visible()


def jumps_to_turning_points(page: Page, _: Saved) -> None:
    button = page.locator("#turning-points button").first
    button.click()
    point = step_of(page)
    assert re.findall(r"Turn \d+", button.inner_text()) == re.findall(r"Turn \d+", page.inner_text("#place"))
    page.keyboard.press("Home")
    page.keyboard.press("]")
    assert step_of(page) == point > 0


def shows_a_named_card(page: Page, saved: Saved) -> None:
    face = next(face for face in saved[0]["cards"] if page.locator("#log .named", has_text=face["name"]).count())
    go_to(page, saved, face["name"])
    name, peek = page.locator("#now .named", has_text=face["name"]).first, page.locator("#peek")
    numbers = [cell for cell in face["cells"].values() if cell.isdigit()]
    for ask in (name.hover, name.focus, name.tap):
        ask()
        for words in [face["name"], *numbers, *(text for _, text in face.get("text", []))]:
            expect(peek).to_contain_text(words)
        expect(peek).to_be_visible()
        page.keyboard.press("Escape")
        expect(peek).to_be_hidden()


def explains_an_attack(page: Page, saved: Saved) -> None:
    step = go_to(page, saved, " attacks ")
    expect(page.locator("#now")).to_contain_text(re.compile(r"\d attack"))
    assert page.locator("#table .card.alien.acts .name").first.inner_text() in step["events"][0]
    expect(page.locator("#table .target .badge").first).to_be_visible()
    # The last biome that a player put at a place is the one to be seen there.
    for index, step in enumerate(saved[1:]):
        if step["action"] and step["action"]["type"] == "play_biome":
            page.evaluate(f"show({index})")
            piece = f"stack {16 * step['seat'] + step['action']['place']}"
            expect(page.locator(f"[data-piece='{piece}'] .name")).to_have_text(step["action"]["card"])


def explains_a_fight(page: Page, saved: Saved) -> None:
    go_to(page, saved, " fights ")
    expect(page.locator("#now")).to_contain_text(re.compile(r"\d combat.* drawn.*\d combat.* drawn", re.DOTALL))
    for part in (".laid", ".figure.acts", ".figure.target", ".figure.out", ".terrain.wall"):
        expect(page.locator(f".arena > .field {part}").first).to_be_attached()
    expect(page.locator(".legend")).to_contain_text("wall")
    expect(page.locator(".team .progress .count")).to_have_count(2)


def keeps_a_name_as_text(page: Page, saved: Saved) -> None:
    go_to(page, saved, HOSTILE_NAME)
    page.locator("#now .named", has_text=HOSTILE_NAME).first.focus()
    expect(page.locator("#peek .name")).to_have_text(HOSTILE_NAME)
    assert page.locator("img").count() == 0


def uses_the_plain_painter(page: Page, saved: Saved) -> None:
    page.keyboard.press("End")
    expect(page.locator("#table")).to_have_text(f"{saved[0]['players'][0]} in turn {saved[-1]['turn']}a chip")


def draws_cards_in_hand(page: Page, saved: Saved) -> None:
    page.keyboard.press("Home")
    hands = [name for player in saved[1]["state"]["players"] for name in player["hand"]]
    expect(page.locator("#table .card .name")).to_have_text(hands)


def visit(browser: Browser, file: Path, saved_file: Path, *checks: Check) -> None:
    saved = [json.loads(line) for line in saved_file.read_text().splitlines()]
    page = browser.new_page(viewport={"width": PHONE_WIDTH, "height": 700}, has_touch=True, offline=True)
    faults: list[str] = []
    page.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("request", lambda request: None if request.url.startswith(file.as_uri()) else faults.append(request.url))
    page.goto(file.as_uri())
    for check in checks:
        check(page, saved)
        assert not faults, faults
    page.close()
    print(f"{file.name} works")


def replay(folder: Path, name: str, flags: str, game: str, program: str = "tiltlab") -> tuple[Path, Path]:
    """The page of a game of a new report, and its saved form."""
    run(folder, f"run {flags} --bot greedy --games 10 --out {name}", program)
    for ending in ("html", "jsonl"):
        run(folder, f"replay {name} --game {game} --out {name}.{ending}", program)
    return folder / f"{name}.html", folder / f"{name}.jsonl"


EVERY_PAGE = (goes_to_the_end, opens_at_a_turn, jumps_to_turning_points, shows_a_named_card)


def built_in_games(browser: Browser, folder: Path) -> None:
    shutil.copytree("decks/biomes", folder / "set")
    for file in (folder / "set").iterdir():
        file.write_text(file.read_text().replace("Caldera", HOSTILE_NAME))
    page, saved = replay(folder, "biomes", "set --decks blitz,tide --with mulligan=redraw", "blitz:tide:0")
    visit(browser, page, saved, *EVERY_PAGE, explains_an_attack, keeps_a_name_as_text)

    repainted = folder / "repainted.html"
    painter = Path("src/games/biomes/show/paint.js").read_text()
    repainted.write_text(page.read_text().replace(painter, PLAIN_PAINTER))
    visit(browser, repainted, saved, uses_the_plain_painter)

    two = replay(folder, "two", "skirmish --decks legion,sappers", "legion:sappers:0")
    visit(browser, *two, *EVERY_PAGE, explains_a_fight)
    three = replay(folder, "three", "skirmish --with players=3 --decks legion,risen,temple", "legion:field:0")
    visit(browser, *three, *EVERY_PAGE)

    for game in ("biomes", "skirmish"):
        shutil.copy(FIXTURES / f"{game}.jsonl", folder / "old.jsonl")
        run(folder, f"replay old.jsonl --out old-{game}.html")
        visit(browser, folder / f"old-{game}.html", folder / "old.jsonl", goes_to_the_end, opens_at_a_turn)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium.launched() as browser:
        if "--lanes" in sys.argv:
            files = replay(Path(folder), "lanes", "lanes", "giants:hunters:0", "lanes")
            visit(browser, *files, *EVERY_PAGE, draws_cards_in_hand)
        else:
            built_in_games(browser, Path(folder))


if __name__ == "__main__":
    main()
