from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

__all__ = ["Games", "OpenSet", "Outcome", "__version__", "ask", "files_for_sheet", "main"]
__version__: str

_Host = tuple[str, str]
_Files = dict[str, bytes]
# Its name, start, shape and columns.
_Block = tuple[str, int, list[int], list[str]]
# Observations, masks, seats, rewards, terminations and truncations.
_Arrays = tuple[NDArray[Any], ...]

def main(words: Sequence[str], host: _Host | None = None) -> int: ...
def ask(
    words: Sequence[str],
    sets: Mapping[str, _Files],
    functions: Mapping[str, Callable[[str, str, NDArray[np.int16], NDArray[np.int32]], int]],
    scratch: str | None,
    host: _Host,
    listener: Callable[[str, int, str], None],
) -> Outcome: ...
def files_for_sheet(sheet: bytes, basis: str | OpenSet, decks: Sequence[tuple[str, str]] | None) -> _Files: ...

@final
class Outcome:
    @property
    def folder(self) -> Path | None: ...
    @property
    def plan(self) -> str | None: ...
    @property
    def exit_code(self) -> int: ...
    def text(self) -> str: ...
    def save(self, folder: Path, force: bool) -> None: ...

@final
class OpenSet:
    def __new__(cls, path: str, files: _Files | None, changes: Sequence[str], skip_unread: bool) -> OpenSet: ...
    @property
    def game(self) -> str: ...
    @property
    def doubts(self) -> str: ...
    def sheet(self) -> bytes: ...

@final
class Games:
    def __new__(
        cls,
        set: OpenSet,
        decks: Sequence[str],
        opponent: str | None,
        seat: int | None,
        games: int,
        restarts: bool,
        threads: int,
    ) -> Games: ...
    @property
    def seats(self) -> int: ...
    def layouts(self) -> list[list[_Block]]: ...
    def reset(self, seed: int | None, out: _Arrays) -> None: ...
    def step(self, actions: NDArray[np.int64], out: _Arrays) -> None: ...
    def sample(self, out: NDArray[np.int64]) -> None: ...
    def observe(self, game: int, seat: int) -> tuple[NDArray[np.int16], NDArray[np.int8]]: ...
    def sight(self, game: int, seat: int) -> str: ...
