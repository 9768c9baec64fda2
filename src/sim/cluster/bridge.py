"""Hands tiltlab's batches to a Dask cluster, which schedules and retries them.

Each line of input is an id, a space and a batch. Each line of output is a mark and a JSON message.
"""

from __future__ import annotations

import contextlib
import json
import logging
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TextIO

MARK = "tiltlab-bridge:"
RETRIES = 3
CONNECT_SECONDS = 20
POLL_SECONDS = 0.5
# How long to wait for a new worker, when none of those that there are can play.
PATIENCE_SECONDS = 10
# From the wheel, tiltlab is an extension module, which the worker's own Python runs.
RUN_MODULE = """
import importlib.machinery, importlib.util, sys
loader = importlib.machinery.ExtensionFileLoader("_native", sys.argv[1])
module = importlib.util.module_from_spec(importlib.util.spec_from_loader("_native", loader))
loader.exec_module(module)
sys.exit(module.main(["tiltlab", *sys.argv[2:]]))
"""


def send(output: TextIO, **message: object) -> None:
    # If tiltlab has gone, so has our input, and the cluster must still be tidied.
    with contextlib.suppress(OSError):
        print(MARK + json.dumps(message), file=output, flush=True)


def binary_path(folder: str, name: str) -> Path:
    return Path(folder) / (name + (".exe" if os.name == "nt" else ""))


def run_binary(command: list[str], batch: str) -> str:
    """The child ends when its input closes, so it cannot outlive the worker."""
    pipe = subprocess.PIPE
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen([*command, "worker"], stdin=pipe, stdout=pipe, stderr=errors, encoding="utf-8") as child,
    ):
        assert child.stdin and child.stdout
        # One that fails at once reads nothing, and its exit code says more than the broken pipe.
        with contextlib.suppress(OSError):
            child.stdin.write(batch)
            child.stdin.flush()
        answer = child.stdout.read()
        if child.wait() != 0:
            errors.seek(0)
            raise RuntimeError(f"tiltlab ended with code {child.returncode}: {errors.read().decode(errors='replace')}")
        return answer


def play(name: str, is_module: bool, batch: str) -> tuple[str, str | None, str]:
    """Runs on a worker. It returns that worker, and an answer or else why there is none."""
    from distributed import get_worker

    worker = get_worker()
    launcher = [sys.executable, "-I", "-S", "-c", RUN_MODULE] if is_module else []
    try:
        return worker.address, run_binary([*launcher, str(binary_path(worker.local_directory, name))], batch), ""
    except (OSError, RuntimeError) as error:
        return worker.address, None, str(error).strip()


def plugins(name: str, binary: bytes, client_id: str) -> tuple[Any, Any]:
    import asyncio

    from distributed import SchedulerPlugin, WorkerPlugin

    class Ship(WorkerPlugin):  # type: ignore[misc, unused-ignore]
        """Puts the binary on every worker, those that join later too."""

        def setup(self, worker: Any) -> None:
            # A worker that cannot take it says so with its first task.
            with contextlib.suppress(OSError):
                path = binary_path(worker.local_directory, name)
                path.write_bytes(binary)
                path.chmod(0o700)

        def teardown(self, worker: Any) -> None:
            with contextlib.suppress(OSError):
                binary_path(worker.local_directory, name).unlink()

    class Tidy(SchedulerPlugin):  # type: ignore[misc, unused-ignore]
        """Takes that and itself off the cluster when we leave, even if we are killed."""

        def remove_client(self, scheduler: Any, client: str) -> None:
            if client == client_id:
                scheduler.remove_plugin(name=name)
                if name in scheduler.worker_plugins:
                    self.removal = asyncio.ensure_future(scheduler.unregister_worker_plugin(None, name))

    return Tidy(), Ship()


def connect(settings: dict[str, Any]) -> Any:
    from distributed import Client, Security

    security = None  # Dask then takes its TLS settings from its own configuration.
    if settings["ca_file"]:
        files = {"tls_ca_file": "ca_file", "tls_client_cert": "cert", "tls_client_key": "key"}
        security = Security(require_encryption=True, **{theirs: settings[ours] for theirs, ours in files.items()})
    return Client(settings["address"], security=security, timeout=CONNECT_SECONDS)


@dataclass
class Task:
    number: int
    batch: str
    failures: int = 0
    # The workers that it is confined to, if it is.
    workers: frozenset[str] | None = None
    future: Any = None


class Dispatcher:
    """One thread does all this, and takes whatever has come since it last looked in one go."""

    def __init__(self, client: Any, name: str, is_module: bool, tell: Callable[..., None]) -> None:
        self.client, self.name, self.is_module, self.tell = client, name, is_module, tell
        # Lines of input, finished futures, and None at the end.
        self.inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.in_hand: dict[str, Task] = {}
        self.waiting: list[Task] = []
        self.threads: dict[str, int] = {}
        self.has_played: set[str] = set()
        self.strikes: Counter[str] = Counter()
        self.barred: dict[str, str] = {}
        self.last_hope = time.monotonic()

    def read_input(self) -> None:
        for line in sys.stdin.buffer:
            self.inbox.put(line.decode())
        self.inbox.put(None)

    def fit_workers(self) -> frozenset[str]:
        return frozenset(self.threads.keys() - self.barred.keys())

    def submit(self) -> None:
        # Tasks are confined only while they must be, since one that is cannot go to a worker that joins later.
        workers = self.fit_workers() if self.threads.keys() & self.barred.keys() else None
        if not self.waiting or workers == frozenset():
            return
        keys = [f"{self.name}-{uuid.uuid4().hex}" for _ in self.waiting]
        batches, allowed = [task.batch for task in self.waiting], sorted(workers) if workers else None
        names, kinds = [self.name] * len(keys), [self.is_module] * len(keys)
        futures = self.client.map(play, names, kinds, batches, key=keys, retries=RETRIES, workers=allowed)
        for key, task, future in zip(keys, self.waiting, futures, strict=True):
            self.in_hand[key], task.workers, task.future = task, workers, future
            future.add_done_callback(self.inbox.put)
        self.waiting = []

    def note_failure(self, task: Task, worker: str, why: str) -> None:
        """A worker that has never played is to blame at once. Otherwise it may be the batch."""
        self.strikes[worker] += 1
        task.failures += worker in self.has_played
        if task.failures > RETRIES:
            raise RuntimeError(f"a batch failed on {worker}: {why}")
        if worker not in self.barred and (worker not in self.has_played or self.strikes[worker] > RETRIES):
            self.barred[worker] = why
            self.tell(warning=f"the worker {worker} cannot play, and is left out: {why}")
        self.waiting.append(task)

    def collect(self, futures: list[Any]) -> None:
        # A result whose worker has just died is made again, and `gather` would wait for that.
        futures = [future for future in futures if future.key in self.in_hand]
        for future in [future for future in futures if not future.done()]:
            futures.remove(future)
            future.add_done_callback(self.inbox.put)
        for future, (worker, answer, why) in zip(futures, self.client.gather(futures), strict=True):
            task = self.in_hand.pop(future.key)
            if answer is None:
                self.note_failure(task, worker, why)
                continue
            self.has_played.add(worker)
            self.strikes[worker] = 0
            self.tell(played={"id": task.number, "answer": json.loads(answer)})

    def look_at_workers(self) -> None:
        self.threads = self.client.nthreads()
        fit = self.fit_workers()
        self.tell(threads=sum(self.threads[worker] for worker in fit))
        for key in [key for key, task in self.in_hand.items() if task.workers and not task.workers & fit]:
            self.in_hand[key].future.cancel()
            self.waiting.append(self.in_hand.pop(key))
        if fit or not self.threads:
            self.last_hope = time.monotonic()
        elif time.monotonic() > self.last_hope + PATIENCE_SECONDS:
            raise RuntimeError(f"none of its workers can play: {self.barred[next(iter(self.threads))]}")

    def serve(self) -> None:
        threading.Thread(target=self.read_input, daemon=True).start()
        next_look = 0.0
        while True:
            if time.monotonic() >= next_look:
                self.look_at_workers()
                next_look = time.monotonic() + POLL_SECONDS
            news = []
            with contextlib.suppress(queue.Empty):
                news.append(self.inbox.get(timeout=POLL_SECONDS))
                while True:
                    news.append(self.inbox.get_nowait())
            if any(item is None for item in news):
                return
            lines = [item.split(" ", 1) for item in news if isinstance(item, str)]
            self.waiting += [Task(int(number), batch) for number, batch in lines]
            self.submit()
            self.collect([item for item in news if not isinstance(item, str)])


def main(settings: dict[str, Any]) -> None:
    # From here on, whatever a library prints goes to standard error.
    tell = partial(send, os.fdopen(os.dup(1), "w", encoding="utf-8"))
    os.dup2(2, 1)
    try:
        import distributed  # noqa: F401
    except ImportError as error:
        tell(no_dask=f"{sys.executable} says: {error}")
        return
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    name = f"tiltlab-{uuid.uuid4().hex}"
    try:
        client = connect(settings)
        for plugin in plugins(name, Path(settings["binary"]).read_bytes(), client.id):
            client.register_plugin(plugin, name=name)
        Dispatcher(client, name, settings["is_module"], tell).serve()
    except BaseException as error:  # noqa: BLE001
        tell(failed=f"cannot use the cluster at {settings['address']}: {error or type(error).__name__}")


if __name__ == "__main__":
    main(json.loads(sys.argv[-1]))
    # Dask's own threads would hold up the exit. The scheduler drops our tasks and plugins when the connection closes.
    os._exit(0)
