"""Plays whole games at the page of `play`, by clicking in headless Chromium. With `--lanes`, the example game."""

from __future__ import annotations

import math
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import chromium
from playwright.sync_api import Browser, Locator, Page, expect

PHONE_WIDTH = 375
MOST_MOVES = 600
HOSTILE_NAME = "<img src=x onerror=alert(1)> (a+"
SIDES = (".seat0", ":not(.seat0)")
CENTRES = "all => all.map((it) => it.getBoundingClientRect()).map((b) => [b.x + b.width / 2, b.y + b.height / 2])"
Point = tuple[float, float]


@contextmanager
def opened(browser: Browser, folder: Path, command: str, is_phone: bool = False) -> Iterator[Page]:
    """The start page of a new server, which must then stop cleanly, with nothing amiss in the console."""
    server = subprocess.Popen([*command.split(), "--no-open"], cwd=folder, stdout=subprocess.PIPE, text=True)
    try:
        assert server.stdout
        address = server.stdout.readline().strip()
        width, height = (PHONE_WIDTH, 740) if is_phone else (1400, 900)
        page = browser.new_page(viewport={"width": width, "height": height}, has_touch=is_phone)
        faults: list[str] = []
        page.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("request", lambda request: None if request.url.startswith(address) else faults.append(request.url))
        page.goto(address)
        try:
            yield page
        finally:
            assert not faults, faults
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        page.close()
    finally:
        server.send_signal(signal.SIGINT)
        assert server.wait(10) == 0


def start(page: Page, *seats: tuple[str, str], is_sandbox: bool = False) -> None:
    for number, (player, deck) in enumerate(seats, 1):
        page.get_by_label(f"Player in seat {number}").select_option(label=player)
        page.get_by_label(f"Deck in seat {number}").select_option(deck)
    page.fill("#seed", "7")
    page.set_checked("#as-sandbox", is_sandbox)
    page.click("#start")


def my_move(page: Page) -> bool:
    """Skips the bots' moves. False once the game is over."""
    ready = "#game:not([aria-busy=true]) :is(#hint, #again, #skip)"
    while (found := page.wait_for_function(f"() => document.querySelector('{ready}')?.id").json_value()) == "skip":
        page.keyboard.press("s")
    return bool(found == "hint")


def steps(page: Page) -> int:
    return page.locator("#log > div").count()


def play_out(page: Page, move: Callable[[Page], None], name: str) -> None:
    """To the end, with an undo and a reload on the way."""
    for count in range(MOST_MOVES):
        if not my_move(page):
            break
        before, log = steps(page), page.inner_text("#log")
        move(page)
        expect(page.locator("#log > div").nth(before)).to_be_attached()
        if count == 5 and my_move(page):
            page.click("#undo")
            expect(page.locator("#log > div")).to_have_count(before)
            assert page.inner_text("#log") == log
        if count == 8 and my_move(page):
            log = page.inner_text("#log")
            page.reload()
            assert my_move(page) and page.inner_text("#log") == log
    assert count > 8, "the game was too short for the undo and the reload"
    verdict = page.inner_text("#question .verdict")
    expect(page.locator(".advice")).to_contain_text("times each")
    page.goto(page.url.partition("#")[0] + (page.get_attribute("#replay", "href") or ""))
    expect(page.locator("#result")).to_have_text(verdict)
    print(f"{name}: {verdict}")


def centre(piece: Locator) -> Point:
    piece.scroll_into_view_if_needed()
    box = piece.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page: Page, source: Locator, goal: Locator) -> None:
    start = centre(source)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + 12, start[1] - 12)
    page.mouse.move(*centre(goal), steps=2)
    page.mouse.up()


def biomes_move(page: Page) -> None:
    """Plays its cards, attacks with what can, and ends the turn."""
    for source in page.locator("#table .hand .can, #table .alien.can").all():
        source.click(position={"x": 20, "y": 8})
        move = page.locator(".offer", has_text=re.compile("^(Play|Evolve|Attack)")).first
        if not move.count():
            page.keyboard.press("Escape")
            continue
        label = move.locator(".label").inner_text()
        if label.startswith("Attack"):
            expect(page.locator(".offer .preview p").first).to_be_attached()
        goal = page.get_by_title(label, exact=True).first
        if steps(page) % 3:
            goal.click()
        else:
            page.keyboard.press("Escape")
            drag(page, source, goal)
        return
    page.locator(".offer").first.click()


def place(page: Page, spots: list[Point]) -> bool:
    """Confirms the first of these places on the screen that is legal."""
    for spot in spots:
        page.mouse.click(*spot)
        expect(page.locator(".arena > .field")).to_have_attribute("aria-busy", "false")
        if page.locator("#confirm").count():
            page.click("#confirm")
            return True
        expect(page.locator("#answers .refusal")).to_be_visible()
    return False


def ring(middle: Point, radius: float, first: float = 0) -> list[Point]:
    turns = (first + sign * part * math.pi / 6 for part in range(6) for sign in (1, -1))
    return [(middle[0] + radius * math.cos(turn), middle[1] + radius * math.sin(turn)) for turn in turns]


def skirmish_move(page: Page) -> None:
    """Walks its nearest figure up to an enemy, and fights."""
    question, field = page.inner_text("#question"), page.locator(".arena > .field")
    middle, base = (piece.evaluate_all(CENTRES)[0] for piece in (field, field.locator(".home.seat0")))
    millimetre = math.dist(middle, base) / 295.5
    if "terrain" in question:
        assert place(page, [base, *ring(middle, 150 * millimetre), *ring(middle, 330 * millimetre)])
    elif "Deploy" in question:
        assert place(page, [base, *ring(base, 45 * millimetre)])
    elif "play one card" in question:
        own, enemies = (field.locator(f".figure{side}:not(.out)").evaluate_all(CENTRES) for side in SIDES)
        mover, enemy = min(((a, b) for a in own for b in enemies), key=lambda pair: math.dist(*pair))
        page.mouse.click(*mover)
        expect(field.locator(".reach")).to_be_attached()
        bearing = math.atan2(enemy[1] - mover[1], enemy[0] - mover[0])
        if not place(page, [enemy, *ring(mover, 110 * millimetre, bearing)]):
            page.click("#delegate")
    else:
        page.locator(".offer").first.click()


def biomes(browser: Browser, folder: Path) -> None:
    shutil.copytree("decks/biomes", folder / "set")
    for file in (folder / "set").iterdir():
        file.write_text(file.read_text().replace("Caldera", HOSTILE_NAME))
    with opened(browser, folder, "tiltlab play set --with mulligan=choose") as page:
        start(page, ("a person", "blitz"), ("planner", "tide"))
        my_move(page)
        page.get_by_role("button", name="Choose no more").click()
        expect(page.locator("#log > div").nth(1)).to_be_attached()
        my_move(page)
        page.locator("#table .cannot").first.click()
        expect(page.locator("#question .refusal")).to_contain_text("cannot be played")
        page.keyboard.press("h")
        expect(page.locator(".hinted").first).to_contain_text("% to win")
        play_out(page, biomes_move, "Biomes")
        assert page.locator("img").count() == 0


def sandbox_on_a_phone(browser: Browser, folder: Path) -> None:
    sheet = folder / "set/cards.csv"
    good = sheet.read_text()
    with opened(browser, folder, "tiltlab play set", is_phone=True) as page:
        expect(page.locator("#saved a")).to_have_count(1)
        start(page, ("a person", "tide"), ("greedy", "bloom"), is_sandbox=True)
        page.fill("#sandbox-card", HOSTILE_NAME)
        page.tap("#sandbox-put")
        card = page.locator(".hand.seat0 .card", has_text=HOSTILE_NAME)
        card.tap()
        page.locator("#table .goal").first.tap()
        stack = page.locator(".stack .card", has_text=HOSTILE_NAME)
        expect(stack).to_be_visible()

        sheet.write_text(good.replace(",biome,lava,6,", ",biome,lava,plenty,"))
        expect(page.locator(".set-error")).to_contain_text("plenty")
        expect(stack).to_be_visible()
        sheet.write_text(re.sub(rf"({re.escape(HOSTILE_NAME)},biome,lava,)\d", r"\g<1>1", good))
        expect(stack.locator(".number b")).to_have_text("1")
        expect(page.locator(".set-error")).to_have_count(0)


def two_people(browser: Browser, folder: Path) -> None:
    with opened(browser, folder, "tiltlab play biomes") as page:
        start(page, ("a person", "blitz"), ("a person", "tide"))
        my_move(page)
        page.locator("#table .can").first.focus()
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
        expect(page.locator(".stack .card")).to_have_count(1)
        page.get_by_role("button", name="End the turn").click()
        expect(page.locator("#table")).to_have_text("The cards are face down.")
        page.click("#take-over")
        expect(page.locator(".hand.seat1 .card").first).to_be_visible()
        expect(page.locator(".hand.seat0 .card")).to_have_count(0)


def skirmish(browser: Browser, folder: Path) -> None:
    with opened(browser, folder, "tiltlab play skirmish") as page:
        start(page, ("a person", "legion"), ("planner", "raiders"))
        play_out(page, skirmish_move, "Skirmish")
    with opened(browser, folder, "tiltlab play skirmish --with max_turns=12", is_phone=True) as page:
        page.get_by_label("Players", exact=True).select_option("4")
        start(page, *(("greedy", deck) for deck in ("legion", "risen", "temple", "hunters")))
        page.tap("#pause")
        shown = steps(page)
        page.tap("#next")
        assert steps(page) == shown + 1
        assert not my_move(page)


def lanes(browser: Browser, folder: Path) -> None:
    with opened(browser, folder, "lanes play lanes") as page:
        start(page, ("a person", "giants"), ("greedy", "hunters"))
        play_out(page, lambda page: page.locator(".offer").last.click(), "Lanes")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium.launched() as browser:
        for check in [lanes] if "--lanes" in sys.argv else [biomes, sandbox_on_a_phone, two_people, skirmish]:
            check(browser, Path(folder))


if __name__ == "__main__":
    main()
