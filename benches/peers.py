"""Measures tiltlab and OpenSpiel in turn, by processor time, and prints the ratios.

Needs `pip install open_spiel`, and GNU time for the memory rows. Run it from the top of the repository.
"""

from __future__ import annotations

import argparse
import json
import re
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass

import pyspiel

TILTLAB = "target/release/tiltlab"
CONNECT_FOUR = "target/release/examples/connect_four"
PLAIN = "tests/cases/plain"
SIMULATIONS = 1000
Measure = Callable[[], float]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass
class Run:
    """One whole `tiltlab run`, with its card statistics and its report."""

    games: int
    decisions: float
    processor_seconds: float
    wall_seconds: float


def run(set_name: str, bot: str, games: int, threads: int = 1, wrapper: tuple[str, ...] = ()) -> Run:
    with tempfile.TemporaryDirectory() as out:
        flags = ["--bot", bot, "--games", str(games), "--threads", str(threads), "--json", "--out", out]
        before, started = children_seconds(), time.perf_counter()
        output = subprocess.run([*wrapper, TILTLAB, "run", set_name, *flags], capture_output=True, check=True).stdout
        wall, processor = time.perf_counter() - started, children_seconds() - before
    summary = json.loads(output)
    decisions = sum(row["games"] * row["mean_decisions"] for row in summary["matchups"])
    return Run(summary["games"], decisions, processor, wall)


def decisions_rate(set_name: str, games: int) -> float:
    result = run(set_name, "random", games)
    return result.decisions / result.processor_seconds


def microseconds_a_game(bot: str, games: int) -> float:
    result = run("biomes", bot, games)
    return 1e6 * result.processor_seconds / result.games


def games_a_second(threads: int) -> float:
    result = run("biomes", "random", 20_000, threads)
    return result.games / result.wall_seconds


def statistics_cost(rounds: int) -> float:
    """A sweep of one unchanged value plays a run's games without card statistics."""

    def seconds(*command: str) -> float:
        with tempfile.TemporaryDirectory() as out:
            flags = ["--bot", "random", "--games", "1500", "--threads", "1", "--out", out]
            before = children_seconds()
            subprocess.run([TILTLAB, *command, *flags], capture_output=True, check=True)
            return children_seconds() - before

    ratios = (seconds("run", "biomes") / seconds("sweep", "biomes", "--vary", "start_energy=50") for _ in range(rounds))
    return statistics.median(ratios) - 1


def peak_megabytes(games: int) -> float:
    with tempfile.NamedTemporaryFile("r") as log:
        run(PLAIN, "random", games, threads=2, wrapper=("time", "--format=%M", f"--output={log.name}"))
        return int(log.read()) / 1024


def our_search() -> float:
    output = subprocess.run([CONNECT_FOUR], capture_output=True, check=True, text=True).stdout
    return float(re.findall(r"(\d+) simulations a second", output)[0])


def hearts() -> float:
    """Random play inside OpenSpiel's C++ loop. Deals are chance, and count as no decision."""
    game = pyspiel.load_game("hearts")
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(game.num_players())]
    seconds, decisions = 0.0, 0
    for seed in range(20_000):
        started = time.process_time()
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        seconds += time.process_time() - started
        decisions += len(state.history()) - 53  # The direction of passing, and 52 cards dealt.
    return decisions / seconds


def their_search() -> float:
    game = pyspiel.load_game("connect_four")
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 1.4, SIMULATIONS, 1000, False, 1, False)
    started, searches = time.process_time(), 0
    for _ in range(8):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(bot.step(state))
            searches += 1
    return searches * SIMULATIONS / (time.process_time() - started)


RATIOS: list[tuple[str, Measure, Measure]] = [
    ("Random Biomes, no text / Hearts, decisions a second", lambda: decisions_rate(PLAIN, 150_000), hearts),
    ("Random Biomes, built in / Hearts, decisions a second", lambda: decisions_rate("biomes", 8_000), hearts),
    ("Random Skirmish, built in / Hearts, decisions a second", lambda: decisions_rate("skirmish", 2_000), hearts),
    ("Connect Four MCTS / MCTSBot, simulations a second", our_search, their_search),
    (
        "Greedy / random Biomes, microseconds a game",
        lambda: microseconds_a_game("greedy", 2_000),
        lambda: microseconds_a_game("random", 8_000),
    ),
    ("Two threads / one, games a second", lambda: games_a_second(2), lambda: games_a_second(1)),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="each figure is the median of this many")
    parser.add_argument("--only", default="", help="just the rows whose titles hold this")
    arguments = parser.parse_args()
    subprocess.run(["cargo", "build", "--quiet", "--release", "--bins", "--examples"], check=True)

    print("| Work | First | Second | Ratio | Range |\n| --- | ---: | ---: | ---: | ---: |")
    for title, first, second in RATIOS:
        if arguments.only in title:
            pairs = [(first(), second()) for _ in range(arguments.rounds)]
            ours, theirs = (statistics.median(side) for side in zip(*pairs, strict=True))
            ratios = sorted(a / b for a, b in pairs)
            spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f}"
            print(f"| {title} | {ours:,.0f} | {theirs:,.0f} | {statistics.median(ratios):.2f} | {spread} |", flush=True)
    if arguments.only in "start":
        for bot in ("greedy", "random"):
            wall = statistics.median(run(PLAIN, bot, 100, 2).wall_seconds for _ in range(arguments.rounds))
            print(f"A run of 100 {bot} games, start to exit: {1000 * wall:.0f} ms")
    if arguments.only in "statistics":
        print(f"Card statistics add {statistics_cost(4 * arguments.rounds):.0%} to a random run")
    if arguments.only in "memory":
        for games in (10**6, 10**7):
            print(f"Peak memory at {games:,} games: {peak_megabytes(games):.1f} MB")


if __name__ == "__main__":
    main()
