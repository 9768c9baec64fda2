"""Thousands of games at once."""

from __future__ import annotations

import os
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .games import Games, Step
from .sets import Changes, SetLike, open_set

__all__ = ["Step", "VectorEnv"]


class VectorEnv:
    """Many games, stepped together on all cores. A game that ends gives way to a new one in the same step.

    A seed and the actions settle every array, on any number of threads.

    Args:
        set: A folder, a built-in set, or what `from_frame` gives.
        num_envs: How many games are in progress.
        decks: One for each seat, or any other number to draw from for each game. By default all of them.
        opponent: One of tiltlab's bots, to play every seat but yours. Without one you play them all.
        seat: Yours, if there is an opponent. By default you take each in turn.
        threads: By default, all cores.
        with_: Changes to the set.
        skip_unread: Whether cards may play without text that is not understood.

    Attributes:
        num_actions: The length of a mask.
        num_features: The length of an observation.
        num_seats: How many play each game.
        action_layout: The parts of a mask, by name.
        observation_layout: The parts of an observation, by name.
    """

    def __init__(
        self,
        set: SetLike,
        num_envs: int = 1024,
        *,
        decks: str | Iterable[str] | None = None,
        opponent: str | os.PathLike[str] | None = None,
        seat: int | None = None,
        threads: int | None = None,
        with_: Changes | None = None,
        skip_unread: bool = False,
    ) -> None:
        opened = open_set(set, with_, skip_unread)
        self._games = games = Games(opened, decks, opponent, seat, count=num_envs, restarts=True, threads=threads or 0)
        self.num_envs, self.num_seats = num_envs, games.seats
        self.num_actions, self.num_features = games.actions, games.features
        self.action_layout, self.observation_layout = games.action_layout, games.observation_layout

    def reset(self, seed: int | None = None) -> Step:
        """Deals the first games of a seed. Without one it deals the next games, or at first takes a random seed."""
        return self._games.reset(seed)

    def step(self, actions: ArrayLike) -> Step:
        """Plays an action in each game, and any opponent's replies. If one is illegal, it raises and plays none."""
        return self._games.step(np.asarray(actions))

    def sample(self) -> NDArray[np.int64]:
        """A random legal action for each game."""
        self._games.native.sample(actions := np.empty(self.num_envs, np.int64))
        return actions

    def render(self, game: int = 0, seat: int = 0) -> str:
        """One game as text, as one seat sees it."""
        return self._games.text(game, seat)
