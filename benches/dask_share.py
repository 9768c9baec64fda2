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

COMMAND = ["tiltlab", "run", "biomes", "--bot", "planner", "--out", "out", "--force"]
# Starting and ending cost a fixed time, which weighs more in a short run.
GAMES_IN_A_MATCHUP = [4_000, 16_000]
ROUNDS = 5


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

        for games in GAMES_IN_A_MATCHUP:
            size = ["--games", str(games)]
            rates = [(rate(*size), rate(*size, "--cluster", cluster.address)) for _ in range(ROUNDS)]
            for local, remote in rates:
                print(f"{local:.0f} games a second on {cores} threads, {remote:.0f} on the cluster")
            shares = sorted(remote / local for local, remote in rates)
            print(f"--games {games}: a share of {statistics.median(shares):.0%} ({shares[0]:.0%} to {shares[-1]:.0%})")


if __name__ == "__main__":
    main()
