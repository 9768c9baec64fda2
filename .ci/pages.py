"""Opens reports in headless Chromium, and uses them: from a headline to a card, and to the end of its game."""

from __future__ import annotations

import json
import shlex
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import chromium
from playwright.sync_api import Browser, Page, expect

PHONE_WIDTH = 375


def sorts_and_searches(page: Page) -> None:
    table = page.locator("section", has=page.locator("th button", has_text="Impact"))
    heading = table.locator("th button", has_text="Impact").first
    column = table.locator("th").all_inner_texts().index(heading.inner_text()) + 1

    def impacts() -> list[float]:
        return [float(text) for text in table.locator(f"tbody tr:visible > :nth-child({column})").all_inner_texts()]

    heading.click()
    once = impacts()
    heading.click()
    assert len(once) > 20 and sorted([once, impacts()]) == [sorted(once), sorted(once, reverse=True)], once
    table.locator("input[type=search]").fill("meteor")
    assert len(impacts()) == 2


def shows_a_card(page: Page) -> None:
    named = page.locator("#headlines [data-card]").first
    name = named.inner_text()
    named.hover()
    expect(page.locator("#peek .card .name")).to_have_text(name)
    page.mouse.move(0, 0)
    expect(page.locator("#peek")).to_be_hidden()
    named.focus()
    expect(page.locator("#peek .card")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#place .card .name")).to_have_text(name)
    headings = page.locator("#place h3").all_inner_texts()
    assert headings[0] == "Headlines" and headings[-1] == "Decks" and page.locator("#place table").count(), headings
    page.keyboard.press("Escape")
    expect(page.locator("#place")).to_be_hidden()


def follows_a_game(page: Page, headline: dict[str, object]) -> None:
    page.locator("#headlines a.watch").first.press("Enter")
    page.wait_for_url(f"**/games/1.html#turn={headline['example_turn']}")
    assert page.evaluate("replay.id") == headline["example_game"]
    step = "replay.steps[byId('slider').value]"
    assert page.evaluate(f"{step}.decidedIn") == headline["example_turn"]
    page.keyboard.press("End")
    expect(page.locator("#now .verdict")).to_contain_text(" wins")


def visit(browser: Browser, report: Path, *uses: Callable[[Page], None]) -> None:
    page = browser.new_page()
    faults: list[str] = []
    page.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("request", lambda request: None if request.url.startswith(report.as_uri()) else faults.append(request.url))
    page.goto((report / "report.html").as_uri())
    for use in uses:
        use(page)
    page.set_viewport_size({"width": PHONE_WIDTH, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE_WIDTH, f"{report} is too wide for a phone"
    shows_a_card(page)
    follows_a_game(page, json.loads((report / "summary.json").read_text())["headlines"][0])
    assert not faults, faults
    print(f"{report.name} works")


def received(folder: Path, game: str, flags: str) -> Path:
    """A report that has been moved from where it was made."""
    command = ["tiltlab", "run", game, *shlex.split(flags), "--out", "made"]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return (folder / "made").rename(folder / game)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium.launched() as browser:
        visit(browser, received(Path(folder), "biomes", "--decks blitz,tide --games 2000"), sorts_and_searches)
        strong = "--decks legion,risen --games 100 --with 'Pike Line.combat=9'"
        visit(browser, received(Path(folder), "skirmish", strong))


if __name__ == "__main__":
    main()
