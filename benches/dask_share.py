"""Games a second on a Dask cluster on loopback, as a share of those on this machine's own threads.

Run it from the top of the repository, with `tiltlab` and `dask` on the path. Both sides get every core, in turns.
"""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
from contextlib import ExitStack

sys.path.insert(0, ".ci")
from cluster import Cluster, wait_until

COMMAND = ["tiltlab", "run", "biomes", "--bot", "planner", "--games", "4000", "--out", "out", "--force"]
ROUNDS = 3


def main() -> None:
    with ExitStack() as stack:
        cluster, cores = Cluster(stack), os.cpu_count() or 1
        for _ in range(cores):
            cluster.add_worker()
        wait_until("the workers have joined", lambda: len(cluster.client.nthreads()) == cores)

        def rate(*flags: str) -> float:
            subprocess.run([*COMMAND, *flags], cwd=cluster.folder, check=True, capture_output=True)
            timing = json.loads((cluster.folder / "out/manifest.json").read_text())["timing"]
            return float(timing["games"] / timing["seconds"])

        rates = [(rate(), rate("--cluster", cluster.address)) for _ in range(ROUNDS)]
        for local, remote in rates:
            print(f"{local:.0f} games a second on {cores} threads, {remote:.0f} on the cluster")
        print(f"Median share: {statistics.median(remote / local for local, remote in rates):.0%}")


if __name__ == "__main__":
    main()
