"""Steps a second of tiltlab's environments, OpenSpiel's Hearts and PettingZoo's Leduc and Texas hold'em.

Every contestant picks a random legal action and plays it, on one core. They take turns, and the median round counts.
It needs the wheel, and `pip install open_spiel "pettingzoo[classic]"`.
"""

from __future__ import annotations

import argparse
import itertools
import random
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation
from pettingzoo import make

import tiltlab

# Each yields how many steps it has just made.
Stepper = Iterator[int]
HEARTS = pyspiel.load_game("hearts")


def hearts(observe: Callable[[Any, int], object]) -> Stepper:
    """Dealing is not counted."""
    while True:
        state, steps = HEARTS.new_initial_state(), 0
        while not state.is_terminal():
            player = state.current_player()
            if player >= 0:
                observe(state, player)
                steps += 1
            state.apply_action(random.choice(state.legal_actions()))
        yield steps


def aec(env: Any) -> Stepper:
    for seed in itertools.count():
        # Seeding again would make PettingZoo's games build themselves afresh.
        env.reset(seed=None if seed else 1)
        steps = 0
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            is_over = terminated or truncated
            env.step(None if is_over else random.choice(np.flatnonzero(seen["action_mask"])))
            steps += not is_over
        yield steps


def vector(set: str, games: int, threads: int | None) -> Stepper:
    env = tiltlab.VectorEnv(set, games, threads=threads)
    env.reset(1)
    while True:
        yield len(env.step(env.sample()).observation)


def rate(stepper: Stepper, seconds: float) -> float:
    start, steps = time.perf_counter(), 0
    while time.perf_counter() < start + seconds:
        steps += next(stepper)
    return steps / (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=1.0)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--games", type=int, default=1024)
    args = parser.parse_args()
    # OpenSpiel's fastest way writes into one NumPy array. Its `rl_environment` asks for a list.
    observation = make_observation(HEARTS, pyspiel.IIGObservationType(perfect_recall=True))
    peers = {
        "Hearts, observed into an array": hearts(observation.set_from),
        "Hearts, observed as a list": hearts(pyspiel.State.information_state_tensor),
        "PettingZoo Leduc hold'em": aec(make("aec", "classic/leduc_holdem-v4")),
        "PettingZoo Texas hold'em": aec(make("aec", "classic/texas_holdem-v4")),
    }
    steppers = {**peers, "Hearts, not observed": hearts(lambda *_: None)}
    for set in ("biomes", "skirmish"):
        steppers[f"{set}: env"] = aec(tiltlab.env(set))
        steppers[f"{set}: VectorEnv, one core"] = vector(set, args.games, 1)
        steppers[f"{set}: VectorEnv, all cores"] = vector(set, args.games, None)
    # The first round takes the games past their openings, and is left out.
    rounds = [{name: rate(it, args.seconds) for name, it in steppers.items()} for _ in range(args.rounds + 1)][1:]
    for name in steppers:
        ratios = [rates[name] / max(rates[peer] for peer in peers) for rates in rounds]
        speed, ratio = statistics.median(rates[name] for rates in rounds), statistics.median(ratios)
        print(
            f"{name:36}{speed:12,.0f} a second {ratio:7.2f} ({min(ratios):.2f} to {max(ratios):.2f}) of the best peer"
        )


if __name__ == "__main__":
    main()
