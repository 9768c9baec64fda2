"""Runs commands on a Dask cluster on loopback, kills a worker mid-run, and expects the bytes of a plain run."""

from __future__ import annotations

import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

# With no host given, Dask probes a public address to learn its own.
LOOPBACK = ["--host", "127.0.0.1", "--protocol", "tcp", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
LONG_RUN = ["tiltlab", "run", "biomes", "--games", "3000", "--json"]
SEARCH = ["tiltlab", "tune", "skirmish", "--deck", "legion", "--bot", "random", "--budget", "1000", "--json"]


def wait_until(what: str, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline, f"waited in vain until {what}"
        time.sleep(0.02)


def ps(*selection: str) -> list[str]:
    """The ids of the selected processes that still run."""
    listing = subprocess.run(["ps", "-o", "pid=,stat=", *selection], capture_output=True, text=True).stdout
    return [pid for pid, state in map(str.split, listing.splitlines()) if not state.startswith("Z")]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:

        def start(*command: str, stdout: int | None = None) -> subprocess.Popen[bytes]:
            process = stack.enter_context(subprocess.Popen(command, cwd=folder, stdout=stdout))
            stack.callback(process.kill)
            return process

        card = Path(folder, "scheduler.json")
        start("dask", "scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", str(card))
        wait_until("the scheduler listens", lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        address = json.loads(card.read_text())["address"]
        worker = ["dask", "worker", address, *LOOPBACK, "--nthreads", "1", "--no-nanny", "--local-directory", folder]
        doomed, _ = start(*worker), start(*worker)

        run = start(*LONG_RUN, "--cluster", address, "--out", "cluster", stdout=subprocess.DEVNULL)
        wait_until("some games are done", Path(folder, "cluster/checkpoint").exists)
        children: list[str] = []

        def is_playing() -> bool:
            children[:] = ps("--ppid", str(doomed.pid))
            return bool(children)

        wait_until("the worker plays", is_playing)
        doomed.kill()
        assert run.poll() is None, "the run ended before the worker was killed"
        wait_until("the worker's child has ended", lambda: not ps("-p", ",".join(children)))
        assert run.wait(timeout=300) == 0
        assert Path(folder, "cluster/summary.json").read_bytes() == subprocess.check_output(LONG_RUN, cwd=folder)

        on_cluster = subprocess.check_output([*SEARCH, "--cluster", address], cwd=folder, timeout=300)
        assert on_cluster == subprocess.check_output(SEARCH, cwd=folder)
        print("The cluster gives the same bytes.")


if __name__ == "__main__":
    main()
