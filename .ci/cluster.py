"""Runs commands on Dask clusters on loopback that are as untidy as real ones, and expects the bytes of a plain run."""

from __future__ import annotations

import json
import logging
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from distributed import Client

# With no host given, Dask probes a public address to learn its own.
LOOPBACK = ["--host", "127.0.0.1", "--protocol", "tcp", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
LONG_RUN = ["tiltlab", "run", "biomes", "--games", "1200", "--json"]
ENDLESS = ["tiltlab", "run", "biomes", "--games", "1e9"]
SEARCH = ["tiltlab", "tune", "skirmish", "--deck", "legion", "--bot", "random", "--budget", "1000", "--json"]
# As on a file system that is mounted `noexec`.
CANNOT_EXECUTE = "import pathlib; pathlib.Path.chmod = lambda *_: None"


def wait_until(what: str, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline, f"waited in vain until {what}"
        time.sleep(0.02)


def ps(*selection: str) -> list[str]:
    """The ids of the selected processes that still run."""
    listing = subprocess.run(["ps", "-o", "pid=,stat=", *selection], capture_output=True, text=True).stdout
    return [pid for pid, state in map(str.split, listing.splitlines()) if not state.startswith("Z")]


class Cluster:
    """It starts with no worker."""

    def __init__(self, stack: ExitStack) -> None:
        self.stack, self.folder = stack, Path(stack.enter_context(tempfile.TemporaryDirectory()))
        card = self.folder / "scheduler.json"
        self.start("dask", "scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", str(card))
        wait_until("the scheduler listens", lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        self.address: str = json.loads(card.read_text())["address"]
        self.client = stack.enter_context(Client(self.address))  # type: ignore[no-untyped-call, unused-ignore]

    def start(self, *command: str, **options: Any) -> subprocess.Popen[str]:
        quiet: dict[str, Any] = {"cwd": self.folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = self.stack.enter_context(subprocess.Popen(command, text=True, **(quiet | options)))
        self.stack.callback(process.kill)
        return process

    def add_worker(self, *flags: str) -> subprocess.Popen[str]:
        own = ["--nthreads", "1", "--no-nanny", "--local-directory", str(self.folder)]
        return self.start("dask", "worker", self.address, *LOOPBACK, *own, *flags)

    def workers_wanted(self) -> int:
        """What an adaptive cluster would grow to."""
        return int(self.client.sync(self.client.scheduler.adaptive_target))

    def traces(self) -> list[object]:
        plugins = self.client.run_on_scheduler(
            lambda dask_scheduler: [*dask_scheduler.plugins, *dask_scheduler.worker_plugins]
        )
        return [name for name in plugins if name.startswith("tiltlab")]


def untidy_desk(folder: Path) -> dict[str, Any]:
    """A working folder whose files shadow modules, and a Python that prints as it starts and as it goes."""
    for name in ("json", "queue", "distributed", "__future__"):
        (folder / "desk").mkdir(exist_ok=True)
        (folder / f"desk/{name}.py").write_text("raise SystemExit('not the module')")
    (folder / "site").mkdir()
    chatter = "print('hello', end='', flush=True); sys.addaudithook(lambda event, _: event == 'import' and print('{'))"
    (folder / "site/sitecustomize.py").write_text(f"import sys; {chatter}")
    return {"cwd": folder / "desk", "env": os.environ | {"PYTHONPATH": str(folder / "site")}}


def main() -> None:
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    with ExitStack() as stack:
        cluster = Cluster(stack)
        folder, on_it = cluster.folder, ["--cluster", cluster.address]
        log = stack.enter_context((folder / "log").open("w"))
        run = cluster.start(*LONG_RUN, *on_it, "--out", "../cluster", stderr=log, **untidy_desk(folder))
        wait_until("the empty cluster is asked for a worker", cluster.workers_wanted)
        cluster.add_worker("--preload", CANNOT_EXECUTE)
        wait_until("the bad worker is left out", lambda: "cannot play" in (folder / "log").read_text())
        doomed, steady = cluster.add_worker(), cluster.add_worker()

        wait_until(
            "some games are done",
            lambda: '"start"' in "".join(map(Path.read_text, folder.glob("cluster/checkpoint/round.json"))),
        )
        children: list[str] = []

        def is_playing() -> bool:
            children[:] = ps("--ppid", str(doomed.pid))
            return bool(children)

        wait_until("the worker plays", is_playing)
        doomed.kill()
        assert run.poll() is None, "the run ended before the worker was killed"
        wait_until("the worker's child has ended", lambda: not ps("-p", ",".join(children)))
        assert run.wait(timeout=300) == 0, (folder / "log").read_text()[-2000:]
        assert (folder / "cluster/summary.json").read_bytes() == subprocess.check_output(LONG_RUN, cwd=folder)
        on_cluster = subprocess.check_output([*SEARCH, *on_it], cwd=folder, timeout=300)
        assert on_cluster == subprocess.check_output(SEARCH, cwd=folder)
        print("The cluster gives the same bytes.")

        wait_until("the plugins are gone", lambda: not cluster.traces())
        left_by_the_dead = set(folder.rglob("tiltlab-*"))
        endless = cluster.start(*ENDLESS, *on_it, "--decks", "blitz,tide")
        wait_until(
            "the cluster is asked to grow", lambda: ps("--ppid", str(steady.pid)) and cluster.workers_wanted() > 2
        )
        assert cluster.traces() and set(folder.rglob("tiltlab-*")) > left_by_the_dead
        for pid in [*ps("--ppid", str(endless.pid)), str(endless.pid)]:
            os.kill(int(pid), signal.SIGKILL)
        wait_until("it is tidy", lambda: not cluster.traces() and set(folder.rglob("tiltlab-*")) == left_by_the_dead)
        print("A killed client leaves nothing on it.")


if __name__ == "__main__":
    main()
