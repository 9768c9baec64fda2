"""Builds an earlier commit from git, runs it and this tree in turn, and prints how many times as fast this tree is.

Each figure is the processor time of a whole `tiltlab run` on one thread, on the sets of release 203f049. Both must
play the same games. Run it from the top of the repository.
"""

from __future__ import annotations

import argparse
import json
import resource
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

RELEASE = "203f049"
TILTLAB = Path("target/release/tiltlab")
# The release's own sets. This tree reads a copy that states the options whose defaults have changed since.
OUR_SETS = Path("tests/fixtures/format-1/sets")
# For each matchup, so that the release takes a second or more. A search plays a few of the matchups.
WORK: list[tuple[str, str, int, list[str]]] = [
    ("biomes", "random", 4000, []),
    ("biomes", "greedy", 600, []),
    ("biomes", "mcts", 2, ["--decks", "blitz,bloom,quake,tide"]),
    ("skirmish", "random", 500, []),
    ("skirmish", "greedy", 16, []),
    ("skirmish", "mcts", 2, ["--decks", "hunters,raiders,sappers"]),
]


@dataclass
class Run:
    games_a_second: float
    # For each matchup: the first deck's wins, and the mean number of decisions.
    results: list[tuple[int, float]]


def build(commit: str) -> Path:
    """The folder with that commit's files and its release build, which is kept for the next time."""
    folder = Path("target/earlier", commit)
    if not folder.exists():
        archive = subprocess.run(["git", "archive", commit], capture_output=True, check=True).stdout
        folder.mkdir(parents=True)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    subprocess.run(["cargo", "build", "--quiet", "--release", "--locked"], cwd=folder, check=True)
    return folder


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(binary: Path, cards: Path, bot: str, flags: list[str]) -> Run:
    with tempfile.TemporaryDirectory() as out:
        command = [str(binary), "run", str(cards), "--bot", bot, *flags, "--threads", "1", "--json", "--out", out]
        before = children_seconds()
        output = subprocess.run(command, capture_output=True, check=True).stdout
        seconds = children_seconds() - before
    summary = json.loads(output)
    return Run(summary["games"] / seconds, [(row["wins_a"], row["mean_decisions"]) for row in summary["matchups"]])


def rate(games_a_second: float) -> str:
    return f"{games_a_second:,.{1 if games_a_second < 100 else 0}f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", default=RELEASE, help="the one to compare with")
    parser.add_argument("--rounds", type=int, default=7, help="each figure is the median of this many")
    parser.add_argument("--longer", type=int, default=1, help="play this many times the games")
    parser.add_argument("--only", default="", help="just the rows whose game or bot is this")
    parser.add_argument("--binary", type=Path, help="measure this in place of the tree's release build")
    arguments = parser.parse_args()
    earlier = build(arguments.commit)
    if not arguments.binary:
        subprocess.run(["cargo", "build", "--quiet", "--release"], check=True)
    their_sets = earlier / OUR_SETS if (earlier / OUR_SETS).exists() else earlier / "decks"
    sides = [(earlier / TILTLAB, their_sets), (arguments.binary or TILTLAB, OUR_SETS)]

    print(f"| Game | Bot | Games a second at {arguments.commit} | Now | Ratio | Range |")
    print("| --- | --- | ---: | ---: | ---: | --- |")
    for game, bot, games, decks in (work for work in WORK if arguments.only in ("", *work[:2])):
        flags = ["--games", str(games * arguments.longer), *decks]
        rounds = [[run(binary, sets / game, bot, flags) for binary, sets in sides] for _ in range(arguments.rounds)]
        if any(old.results != new.results for old, new in rounds):
            raise SystemExit(f"{bot} does not play the same games of {game} in both")
        old_rate, new_rate = (statistics.median(pair[side].games_a_second for pair in rounds) for side in (0, 1))
        ratios = sorted(new.games_a_second / old.games_a_second for old, new in rounds)
        figures = f"{statistics.median(ratios):.2f} | {ratios[0]:.2f} to {ratios[-1]:.2f}"
        print(f"| {game.title()} | `{bot}` | {rate(old_rate)} | {rate(new_rate)} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
