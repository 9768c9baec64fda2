"""Installs each wheel, sdist or git URL into a fresh virtual environment outside the checkout, and uses it there."""

from __future__ import annotations

import argparse
import os
import subprocess
import tempfile
import venv
from pathlib import Path

USE = """
import json, pathlib, tiltlab
assert tiltlab.run("biomes", games=50).summary == json.loads(pathlib.Path("report/summary.json").read_bytes())
for set in ("biomes", "skirmish"):
    tiltlab.env(set).reset()
    games = tiltlab.VectorEnv(set, 8)
    games.reset()
    games.step(games.sample())
assert pathlib.Path(tiltlab.__file__).with_name("_native.pyi").exists()
"""


def check(source: str, folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    commands: list[list[str | Path]] = [
        [programs / "python", "-m", "pip", "install", "--quiet", source],
        [programs / "tiltlab", "run", "biomes", "--games", "50", "--out", "report"],
        [programs / "python", "-c", USE],
    ]
    for command in commands:
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+")
    for source in parser.parse_args().sources:
        with tempfile.TemporaryDirectory() as folder:
            check(source if source.startswith("git+") else os.path.abspath(source), Path(folder))
        print(f"{source} installs and plays.", flush=True)


if __name__ == "__main__":
    main()
