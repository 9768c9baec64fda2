"""Races `tune` against plain hill climbing at equal budgets, and prints the fresh score of the decks that they find.

The climber swaps one random copy for a random card, plays a fixed number of games, and keeps the swap if it scores
better. It gets its best of several such numbers, chosen with hindsight. `tune` pays for its own confirmation.
"""

from __future__ import annotations

import argparse
import csv
import json
import random
import shutil
import statistics
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

TILTLAB = str(Path("target/release/tiltlab").resolve())
FIELD = "bloom,drift,quake"
STARTS = ["blitz", "brood", "tide"]
FINAL_GAMES = 6_000
Deck = Counter[str]


def read_deck(path: Path) -> Deck:
    lines = (line.split(" ", 1) for line in path.read_text().splitlines() if line[:1].isdigit())
    return Counter({card: int(copies) for copies, card in lines})


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = shutil.copytree("decks/biomes", folder / "set")
        self.out = folder / "out"
        with open(self.folder / "cards.csv") as sheet:
            self.cards = [row["name"] for row in csv.DictReader(sheet)]

    def ask(self, command: str, *flags: object) -> subprocess.CompletedProcess[bytes]:
        words = [TILTLAB, command, self.folder, "--against", FIELD, "--bot", "greedy", "--json", "--force"]
        words += ["--out", self.out, *flags]
        return subprocess.run(list(map(str, words)), capture_output=True)

    def score(self, deck: Deck, games: int, seed: int) -> float | None:
        """None for an illegal deck. Equal seeds give equal deals, which helps the climber."""
        (self.folder / "trial.txt").write_text("".join(f"{copies} {card}\n" for card, copies in deck.items()))
        done = self.ask("run", "--decks", "trial", "--games", games // 3, "--seed", seed)
        (self.folder / "trial.txt").unlink()
        return None if done.returncode else float(json.loads(done.stdout)["decks"][0]["score"])

    def climb(self, start: str, budget: int, games: int, seed: int) -> Deck:
        rng, deck = random.Random(seed), read_deck(self.folder / f"{start}.txt")
        best, spent = self.score(deck, games, seed) or 0.0, games
        while spent + games <= budget:
            trial = deck - Counter([rng.choice(sorted(deck.elements()))]) + Counter([rng.choice(self.cards)])
            score = self.score(trial, games, seed) if trial != deck else None
            if score is not None:
                spent += games
                best, deck = (score, trial) if score > best else (best, deck)
        return deck

    def tune(self, start: str, budget: int, seed: int) -> Deck:
        self.ask("tune", "--deck", start, "--budget", budget, "--seed", seed).check_returncode()
        return read_deck(self.out / f"{start}.txt")

    def report(self, title: str, decks: list[list[Deck]]) -> None:
        scores = [[100 * (self.score(deck, FINAL_GAMES, 999) or 0) for deck in found] for found in decks]
        means = [statistics.mean(found) for found in scores]
        print(f"| {title} |", " | ".join(f"{mean:.1f}" for mean in [*means, statistics.mean(means)]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--budget", type=int, default=60_000)
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    subprocess.run(["cargo", "build", "--quiet", "--release"], check=True)
    budget, seeds = arguments.budget, range(1, arguments.seeds + 1)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        print("| Search |", " | ".join(STARTS), "| Mean |\n| --- | ---: | ---: | ---: | ---: |")
        bench.report("None", [[read_deck(bench.folder / f"{start}.txt")] for start in STARTS])
        for games in (90, 300, 900):
            decks = [[bench.climb(start, budget, games, seed) for seed in seeds] for start in STARTS]
            bench.report(f"Hill climbing, {budget:,} games, {games:,} for each candidate", decks)
        for share in (budget // 3, budget):
            bench.report(
                f"`tune`, {share:,} games", [[bench.tune(start, share, seed) for seed in seeds] for start in STARTS]
            )


if __name__ == "__main__":
    main()
