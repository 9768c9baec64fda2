"""One game, as a PettingZoo environment."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import AECEnv

from .errors import InputError
from .games import Games, Step
from .sets import Changes, SetLike, open_set

Observation = dict[str, NDArray[Any]]
RENDER_MODES = ["ansi", "human"]


class Env(AECEnv[str, Observation, Any], EzPickle):  # type: ignore[misc, unused-ignore]
    """A game whose agents are `player_0`, `player_1` and so on, by seat. An agent may act several times in a row.

    Args:
        set: A folder, a built-in set, or what `from_frame` gives.
        decks: One for each seat, or any other number to draw from for each game. By default all of them.
        opponent: One of tiltlab's bots, to play every seat but `seat`. That seat is then the only agent.
        seat: 0 by default.
        render_mode: `"ansi"` returns text, and `"human"` prints it at each step.
        with_: Changes to the set.
        skip_unread: Whether cards may play without text that is not understood.

    Attributes:
        action_layout: The parts of a mask, by name.
        observation_layout: The parts of an observation, by name.
    """

    metadata = {"name": "tiltlab_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}

    def __init__(
        self,
        set: SetLike,
        *,
        decks: str | Iterable[str] | None = None,
        opponent: str | os.PathLike[str] | None = None,
        seat: int | None = None,
        render_mode: str | None = None,
        with_: Changes | None = None,
        skip_unread: bool = False,
    ) -> None:
        super().__init__()
        # A copy for another process is made afresh from these, as with PettingZoo's own games.
        seating = {"decks": decks, "opponent": opponent, "seat": seat}
        EzPickle.__init__(self, set, **seating, render_mode=render_mode, with_=with_, skip_unread=skip_unread)
        if render_mode not in [None, *RENDER_MODES]:
            raise InputError(f"`render_mode` is 'ansi', 'human' or None, and not {render_mode!r}")
        if seat is None and opponent is not None:
            seat = 0
        opened = open_set(set, with_, skip_unread)
        self._games = games = Games(opened, decks, opponent, seat, count=1, restarts=False, threads=1)
        self._seats = {f"player_{index}": index for index in range(games.seats) if seat in (None, index)}
        self.metadata = {**self.metadata, "name": f"tiltlab_{opened.game}_v0"}
        self.render_mode, self.possible_agents = render_mode, list(self._seats)
        self.agent_selection = self.possible_agents[0]
        self.action_layout, self.observation_layout = games.action_layout, games.observation_layout
        self.action_spaces = {agent: spaces.Discrete(games.actions) for agent in self._seats}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._seats}

    def _new_observation_space(self) -> spaces.Dict:
        limits = np.iinfo(np.int16)
        observation = spaces.Box(limits.min, limits.max, (self._games.features,), np.int16)
        return spaces.Dict(observation=observation, action_mask=spaces.Box(0, 1, (self._games.actions,), np.int8))

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """A dict of `observation` and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The same for every agent, and for every matchup of a set."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals the first game of a seed. Without one it deals the next game, or at first takes a random seed."""
        step = self._games.reset(seed)
        self.agents = self.possible_agents[:]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._take_in(step)

    def step(self, action: Any) -> None:
        """Plays the selected agent's action, and any opponent's replies. An illegal one raises, and changes nothing."""
        agent = self.agent_selection
        if hasattr(self, "agents") and (self.terminations[agent] or self.truncations[agent]):
            self._was_dead_step(action)
            return
        step = self._games.step(np.reshape(action, -1))
        self._cumulative_rewards[agent] = 0.0
        self._take_in(step)

    def _take_in(self, step: Step) -> None:
        self.rewards = {agent: float(step.rewards[0, seat]) for agent, seat in self._seats.items()}
        self.terminations = dict.fromkeys(self.agents, bool(step.terminated[0]))
        self.truncations = dict.fromkeys(self.agents, bool(step.truncated[0]))
        self.agent_selection = f"player_{step.seat[0]}" if step.seat[0] >= 0 else self.agents[0]
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        """What this agent can see. Its mask is all 0 unless it decides now."""
        observation, mask = self._games.native.observe(0, self._seats[agent])
        return {"observation": observation, "action_mask": mask}

    def view(self, agent: str) -> dict[str, Any]:
        """The same with names, as an external bot gets it."""
        view: dict[str, Any] = self._games.sight(0, self._seats[agent])["view"]
        return view

    def legal_actions(self) -> dict[int, str]:
        """The selected agent's legal actions in words, by number."""
        return dict(self._games.sight(0, self._seats[self.agent_selection])["actions"])

    def render(self) -> str | None:
        """The game as the selected agent sees it."""
        text = self._games.text(0, self._seats[self.agent_selection])
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""


env = Env
