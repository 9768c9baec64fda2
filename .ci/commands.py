"""Runs the `console` blocks of a page in a scratch folder, and checks that they print what the page shows.

A command follows `$ `, and must exit 0 unless it ends in `# exits N`. Each line under it must be in its output, but
`...` stands for any lines.
"""

from __future__ import annotations

import argparse
import re
import shutil
import subprocess
import tempfile
from pathlib import Path


def run_page(page: Path, folder: Path) -> None:
    blocks = "".join(re.findall(r"^```console\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL))
    steps = re.split(r"^\$ ", blocks, flags=re.MULTILINE)[1:]
    assert steps, f"{page} has no commands"
    for command, *shown in map(str.splitlines, steps):
        print(f"$ {command}", flush=True)
        done = subprocess.run(command, shell=True, cwd=folder, capture_output=True, text=True)
        printed = done.stdout + done.stderr
        expected = re.search(r"# exits (\d+)$", command)
        assert done.returncode == (int(expected[1]) if expected else 0), f"it exits {done.returncode}:\n{printed}"
        for line in shown:
            assert line.strip() == "..." or line.strip() in printed, f"it does not print `{line}`:\n{printed}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path)
    parser.add_argument("--same-as", type=Path, nargs="*", default=[], help="reports that the commands must make again")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree("docs", Path(scratch, "docs"))
        run_page(arguments.page, Path(scratch))
        for report in arguments.same_as:
            # The manifest holds the time that the run took, and git does not keep the games' pages.
            left_out = ["-x", "manifest.json", "-x", "games", "-x", ".*"]
            subprocess.run(["diff", "-qr", *left_out, report, Path(scratch, report)], check=True)


if __name__ == "__main__":
    main()
