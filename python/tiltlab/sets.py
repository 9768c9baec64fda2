"""Sets from folders and from data frames."""

from __future__ import annotations

import io
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _native
from .errors import InputError
from .flags import pairs
from .tables import read_frame

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class FrameSet:
    """A set that has no folder. `from_frame` makes one, and any function takes it."""

    files: dict[str, bytes] = field(repr=False)


# A folder, `"biomes"`, `"skirmish"`, `"git:REV:PATH"`, or what `from_frame` gives.
SetLike = str | os.PathLike[str] | FrameSet
# As `--with` takes them, or as `{"start_energy": 40}`.
Changes = str | Iterable[str] | Mapping[str, object]


def locate(source: SetLike, label: str = "<frame>") -> tuple[str, dict[str, bytes] | None]:
    """The name that messages give a set, and its files if it has no folder."""
    if isinstance(source, FrameSet):
        return label, source.files
    if hasattr(source, "to_csv"):
        raise InputError('a frame has only the cards; make a set of it with tiltlab.from_frame(frame, like="biomes")')
    return os.fsdecode(source), None


def open_set(source: SetLike, changes: Changes | None = None, skip_unread: bool = False) -> _native.OpenSet:
    return _native.OpenSet(*locate(source), pairs(changes), skip_unread)


def sheet(set: SetLike, *, skip_unread: bool = False) -> pd.DataFrame:
    """A set's cards as a pandas frame, under its own headings. Edit it, and pass it to `from_frame`."""
    return read_frame(io.BytesIO(open_set(set, None, skip_unread).sheet()), [], dtype_backend="numpy_nullable")


def from_frame(
    frame: pd.DataFrame,
    *,
    like: SetLike | None = None,
    game: str | None = None,
    decks: Mapping[str, Mapping[str, int] | Iterable[str]] | None = None,
    skip_unread: bool = False,
) -> FrameSet:
    """A set whose sheet is a frame, read as a CSV file of it would be. It is checked when it is used.

    Args:
        frame: A row for each card. A named index counts as a column.
        like: The set whose rules, headings and decks it keeps.
        game: In place of `like`, for the usual rules of `"biomes"` or `"skirmish"`. Headings are then guessed.
        decks: In place of the decklists of `like`: the copies of each card, or a list of names, by deck.
            Columns such as `deck: NAME` work too.
        skip_unread: Whether `like` may have text that is not understood.
    """
    if (like is None) == (game is None):
        raise InputError("give either `like`, a set, or `game`, the name of a game")
    basis = str(game) if like is None else open_set(like, None, skip_unread)
    text = frame.to_csv(index=any(name is not None for name in frame.index.names))
    lists = None if decks is None else [(name, decklist(cards)) for name, cards in decks.items()]
    return FrameSet(_native.files_for_sheet(text.encode(), basis, lists))


def decklist(cards: Mapping[str, int] | Iterable[str]) -> str:
    counts = cards.items() if hasattr(cards, "items") else Counter(cards).items()
    return "".join(f"{copies} {name}\n" for name, copies in counts if copies)
