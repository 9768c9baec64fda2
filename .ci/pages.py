"""Opens a report and both replay pages in headless Chromium, and uses them."""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

PHONE_WIDTH = 375


def use_report(page: Page) -> None:
    table = page.locator("section", has=page.locator("input[type=search]")).last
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


def use_replay(page: Page) -> None:
    def picture() -> tuple[str, str]:
        return page.locator("#place").inner_text(), page.locator("#table").inner_html()

    start = picture()
    page.click("#next")
    assert picture()[0] != start[0] and picture()[1] != start[1]
    page.click("#back")
    assert picture() == start
    last = page.locator("#slider").get_attribute("max")
    while page.locator("#slider").input_value() != last:
        page.keyboard.press("ArrowRight")
    assert "wins" in page.locator("#log").inner_text()


def use_biomes_replay(page: Page) -> None:
    use_replay(page)
    # The last biome that a player put at a place is the one to be seen there.
    found = page.evaluate(
        """() => replay.steps.findIndex(({ action, seat, state }) => action?.type === "play_biome" &&
            state.players[seat].stacks.some((stack) =>
                stack.place === action.place && stack.biomes.at(-1) !== action.card))"""
    )
    assert found > 0
    page.evaluate(f"show({found})")
    step = page.evaluate(f"replay.steps[{found}]")
    tops = page.locator(f".seat{step['seat']} .stack > div:has(> small):not(.alien) > b").all_inner_texts()
    assert step["action"]["card"] in tops, tops


def visit(browser: Browser, file: Path, use: Callable[[Page], None]) -> None:
    page = browser.new_page()
    faults: list[str] = []
    page.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("request", lambda request: faults.append(request.url) if request.url != file.as_uri() else None)
    page.goto(file.as_uri())
    use(page)
    page.set_viewport_size({"width": PHONE_WIDTH, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE_WIDTH, f"{file.name} is too wide for a phone"
    assert not faults, faults
    print(f"{file.name} works")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        for command in [
            "run biomes --decks blitz,tide --games 2000 --out biomes",
            "run skirmish --decks legion,sappers --games 10 --out skirmish",
            "replay biomes --game blitz:tide:0 --out biomes.html",
            "replay skirmish --game legion:sappers:0 --out skirmish.html",
        ]:
            subprocess.run(["tiltlab", *command.split()], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        # Chromium refuses to start its sandbox as root.
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), chromium_sandbox=os.getuid() != 0
        )
        visit(browser, Path(folder, "biomes/report.html"), use_report)
        visit(browser, Path(folder, "biomes.html"), use_biomes_replay)
        visit(browser, Path(folder, "skirmish.html"), use_replay)


if __name__ == "__main__":
    main()
