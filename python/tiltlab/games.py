"""What both environments share."""

from __future__ import annotations

import json
import operator
import os
import secrets
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from .errors import InputError
from .layout import read_layout
from .outline import outline
from .progress import warn


class Step(NamedTuple):
    """A row for each game. The arrays are new at each step, and yours to keep.

    Attributes:
        observation: What the seat that decides next can see.
        action_mask: 1 for each of its legal actions.
        seat: Which seat that is.
        rewards: For each seat of a game that has just ended: 1 for a win, -1 for a loss, and 0 for a draw of two.
        terminated: Whether the game has just ended by a rule.
        truncated: Whether it has just been cut off unfinished, with no rewards.
    """

    observation: NDArray[np.int16]
    action_mask: NDArray[np.int8]
    seat: NDArray[np.int8]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


def whole(name: str, value: int) -> int:
    if not 0 <= operator.index(value) < 2**64:
        raise InputError(f"`{name}` must be a whole number from 0 to 2**64 - 1, and not {value}")
    return operator.index(value)


class Games:
    """Games in progress, with the arrays that they write."""

    def __init__(
        self,
        set: _native.OpenSet,
        decks: str | Iterable[str] | None,
        opponent: str | os.PathLike[str] | None,
        seat: int | None,
        *,
        count: int,
        restarts: bool,
        threads: int,
    ) -> None:
        warn(set.doubts)
        self.native = _native.Games(
            set,
            decks.split(",") if isinstance(decks, str) else [] if decks is None else list(decks),
            None if opponent is None else os.fsdecode(opponent),
            None if seat is None else whole("seat", seat),
            whole("num_envs", count),
            restarts,
            whole("threads", threads),
        )
        actions, observation = self.native.layouts()
        self.action_layout, self.actions = read_layout(actions)
        self.observation_layout, self.features = read_layout(observation)
        self.count, self.seats, self.is_seeded = count, self.native.seats, False

    def _blank(self) -> Step:
        count = self.count
        return Step(
            np.empty((count, self.features), np.int16),
            np.empty((count, self.actions), np.int8),
            np.empty(count, np.int8),
            np.zeros((count, self.seats), np.float32),
            np.zeros(count, np.bool_),
            np.zeros(count, np.bool_),
        )

    def reset(self, seed: int | None) -> Step:
        if seed is None and not self.is_seeded:
            seed = secrets.randbits(64)
        self.native.reset(None if seed is None else whole("seed", seed), step := self._blank())
        self.is_seeded = True
        return step

    def step(self, actions: NDArray[Any]) -> Step:
        if actions.shape != (self.count,) or actions.dtype.kind not in "iu":
            raise InputError(f"expected {self.count} whole numbers as actions, not {actions.dtype} of {actions.shape}")
        self.native.step(actions.astype(np.int64, copy=False), step := self._blank())
        return step

    def sight(self, game: int, seat: int) -> dict[str, Any]:
        sight: dict[str, Any] = json.loads(self.native.sight(whole("game", game), whole("seat", seat)))
        return sight

    def text(self, game: int, seat: int) -> str:
        sight = self.sight(game, seat)
        return "\n".join([*outline(sight["view"]), sight["result"] or f"As player_{seat} sees it."])
