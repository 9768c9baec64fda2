"""Python functions as bots."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Decision:
    """What a bot is asked. The bot returns an index into `actions`.

    Attributes:
        seat: Who decides, from 0.
        seed: Take all your luck from this, and runs will repeat.
        view: All that this seat may know, as an external bot gets it.
        actions: The legal actions, likewise. There are at least two.
        observation: The view as `tiltlab.env` of the same set gives it.
        numbers: The number there of each of `actions`, or -1 if it has none.
    """

    def __init__(self, table: str, question: str, observation: NDArray[np.int16], numbers: NDArray[np.int32]) -> None:
        asked = json.loads(question)
        self.seat: int = asked["seat"]
        self.seed: int = asked["seed"]
        self.view: dict[str, Any] = asked["view"]
        self.actions: list[dict[str, Any]] = asked["actions"]
        self.observation, self.numbers, self._table = observation, numbers, table

    @cached_property
    def table(self) -> dict[str, Any]:
        """The matchup's `rules`, `decks` and `cards`."""
        return {name: part for name, part in json.loads(self._table).items() if name != "type"}


BotFunction = Callable[[Decision], SupportsIndex]
# A function, or a name or a file as `--bot` takes it.
Bot = str | os.PathLike[str] | BotFunction


def name_of(function: BotFunction) -> str:
    """As a report calls it."""
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def ask(function: BotFunction, *parts: Any) -> int:
    """Calls a bot with the parts of a decision, and checks its answer."""
    decision = Decision(*parts)
    count = len(decision.actions)
    choice = function(decision)
    if not isinstance(choice, SupportsIndex) or not 0 <= operator.index(choice) < count:
        raise ValueError(f"it returned {choice!r}, and not an index into `actions`, from 0 to {count - 1}")
    return operator.index(choice)
