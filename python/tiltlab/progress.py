"""Shows the news of a long call."""

from __future__ import annotations

import sys
import warnings
from pathlib import Path
from types import FrameType
from typing import Any

from .errors import TiltlabWarning

# A call that is over sooner shows no bar.
QUIET_SECONDS = 0.5


def warn(message: str) -> None:
    """Gives a warning in the name of the line that called tiltlab."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and Path(frame.f_code.co_filename).parent == Path(__file__).parent:
        frame, level = frame.f_back, level + 1
    if message:
        warnings.warn(message.removeprefix("warning: ").rstrip(), TiltlabWarning, stacklevel=level)


class Listener:
    """By default it draws a bar in a terminal or a notebook, and nowhere else."""

    def __init__(self, shows_bar: bool | None) -> None:
        is_watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self.shows_bar = is_watched if shows_bar is None else shows_bar
        self.bar: Any = None

    def __call__(self, kind: str, games: int, text: str) -> None:
        if kind == "warning":
            warn(text)
        elif kind == "started" and self.shows_bar:
            from tqdm import tqdm

            self.bar = tqdm(total=games, unit=" games", unit_scale=True, leave=False, delay=QUIET_SECONDS)
        elif self.bar is not None:
            if kind == "status":
                self.bar.set_postfix_str(text, refresh=False)
            self.bar.update(games)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()
