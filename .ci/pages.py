"""Opens a report in headless Chromium, and uses it."""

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
        ]:
            subprocess.run(["tiltlab", *command.split()], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        # Chromium refuses to start its sandbox as root.
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), chromium_sandbox=os.getuid() != 0
        )
        visit(browser, Path(folder, "biomes/report.html"), use_report)


if __name__ == "__main__":
    main()
