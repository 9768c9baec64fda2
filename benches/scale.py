"""Measures time and memory on a set of 500 cards and 20 decks, and on one ten times that size. Needs GNU time."""

from __future__ import annotations

import csv
import random
import subprocess
import tempfile
import time
from pathlib import Path

TILTLAB = "target/release/tiltlab"


def stands_alone(card: dict[str, str]) -> bool:
    """A card that names another cannot be renamed, and a token is in no deck."""
    return not card["evolves_from"] and card["kind"] != "token" and "create" not in card["text"]


def write_set(folder: Path, cards: int, decks: int) -> None:
    """The built-in cards, again and again under new names."""
    with open("decks/biomes/cards.csv") as sheet:
        models = [row for row in csv.DictReader(sheet) if stands_alone(row)]
    rows = [{**models[index % len(models)], "name": f"Card {index}"} for index in range(cards)]
    folder.mkdir()
    (folder / "rules.toml").write_text('game = "biomes"\n')
    with open(folder / "cards.csv", "w") as sheet:
        writer = csv.DictWriter(sheet, rows[0].keys())
        writer.writeheader()
        writer.writerows(rows)
    for deck in range(decks):
        chosen = random.Random(deck).sample(rows, 25)
        (folder / f"deck{deck}.txt").write_text("".join(f"2 {row['name']}\n" for row in chosen))


def measure(*arguments: object) -> str:
    started = time.perf_counter()
    done = subprocess.run(["time", "--format=%M", TILTLAB, *map(str, arguments)], capture_output=True, check=True)
    return f"{time.perf_counter() - started:.2f} s, {int(done.stderr.split()[-1]) / 1024:.0f} MB"


def main() -> None:
    subprocess.run(["cargo", "build", "--quiet", "--release"], check=True)
    print("| Cards | Decks | `check` | `run --against deck0` | `run`, every pair |\n| ---: | ---: | --- | --- | --- |")
    for cards, decks in [(500, 20), (5000, 200)]:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "set")
            write_set(folder, cards, decks)
            run = ["run", folder, "--bot", "random", "--games", 10, "--force", "--out", Path(scratch, "out")]
            figures = [measure("check", folder), measure(*run, "--against", "deck0"), measure(*run)]
            print(f"| {cards:,} | {decks} |", " | ".join(figures), "|")


if __name__ == "__main__":
    main()
