"""The headless browser that the checks of pages share."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, expect, sync_playwright


@contextmanager
def launched() -> Iterator[Browser]:
    # Other checks share the cores, and these do not measure speed.
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        # Chromium refuses to start its sandbox as root.
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), chromium_sandbox=os.getuid() != 0)
