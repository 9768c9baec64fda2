"""Hands tiltlab's batches to a Dask cluster, which schedules and retries them.

Each line of input is an id, a space and a batch. Each line of output is a JSON message.
"""

from __future__ import annotations

import json
import logging
import os
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from pathlib import Path
from typing import Any

RETRIES = 3
CONNECT_SECONDS = 20
POLL_SECONDS = 1.0


def send(**message: object) -> None:
    with OUTPUT:
        print(json.dumps(message), flush=True)


def binary_path(folder: str, name: str) -> Path:
    return Path(folder) / name


def play(name: str, batch: str) -> str:
    """Runs on a worker. The child ends when its input closes, so it cannot outlive the worker."""
    from distributed import get_worker

    command = [str(binary_path(get_worker().local_directory, name)), "worker"]
    pipe = subprocess.PIPE
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, encoding="utf-8") as child,
    ):
        assert child.stdin and child.stdout
        child.stdin.write(batch)
        child.stdin.flush()
        answer = child.stdout.read()
        if child.wait() != 0:
            errors.seek(0)
            raise RuntimeError(f"tiltlab ended with code {child.returncode}: {errors.read().decode(errors='replace')}")
        return answer


def shipping_plugin(name: str, binary: bytes) -> Any:
    from distributed import WorkerPlugin

    class Ship(WorkerPlugin):  # type: ignore[misc, unused-ignore]
        """Puts the binary on every worker, those that join later too."""

        def setup(self, worker: Any) -> None:
            path = binary_path(worker.local_directory, name)
            path.write_bytes(binary)
            path.chmod(0o700)

        def teardown(self, worker: Any) -> None:
            binary_path(worker.local_directory, name).unlink(missing_ok=True)

    return Ship()


def connect(settings: dict[str, Any]) -> Any:
    from distributed import Client, Security

    security = None  # Dask then takes its TLS settings from its own configuration.
    if settings["ca_file"]:
        files = {"tls_ca_file": "ca_file", "tls_client_cert": "cert", "tls_client_key": "key"}
        security = Security(require_encryption=True, **{theirs: settings[ours] for theirs, ours in files.items()})
    return Client(settings["address"], security=security, timeout=CONNECT_SECONDS)


def watch_threads(client: Any) -> None:
    try:
        while True:
            send(threads=sum(client.nthreads().values()))
            time.sleep(POLL_SECONDS)
    except Exception as error:  # noqa: BLE001
        send(failed=f"lost the cluster's scheduler: {error}")


def serve(client: Any, name: str) -> None:
    # Dask forgets a task when no future refers to it.
    in_hand: dict[str, Any] = {}

    def answer(future: Any) -> None:
        try:
            send(played={"id": int(future.key.rsplit("-", 1)[1]), "answer": json.loads(future.result())})
        except BaseException as error:  # noqa: BLE001
            send(failed=f"a batch failed on the cluster: {type(error).__name__}: {error}")
        in_hand.pop(future.key, None)

    threading.Thread(target=watch_threads, args=(client,), daemon=True).start()
    for line in sys.stdin.buffer:
        number, batch = line.decode().split(" ", 1)
        key = f"{name}-{number}"
        future = in_hand[key] = client.submit(play, name, batch, key=key, retries=RETRIES)
        future.add_done_callback(answer)


def main(settings: dict[str, Any]) -> None:
    try:
        import distributed  # noqa: F401
    except ImportError as error:
        send(no_dask=f"{sys.executable} says: {error}")
        return
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    name = f"tiltlab-{uuid.uuid4().hex}"
    try:
        client = connect(settings)
        client.register_plugin(shipping_plugin(name, Path(settings["binary"]).read_bytes()), name=name)
        try:
            serve(client, name)
        finally:
            client.unregister_worker_plugin(name)
    except Exception as error:  # noqa: BLE001
        send(failed=f"cannot use the cluster at {settings['address']}: {error}")


if __name__ == "__main__":
    OUTPUT = threading.Lock()
    main(json.loads(sys.argv[1]))
    # Dask's own threads would hold up the exit, and the scheduler drops our tasks when the connection closes.
    os._exit(0)
