"""A small external bot for both games: it prefers some kinds of action, and picks among those at random.

Run it with `tiltlab run biomes --bot bots/example.toml`. docs/external-bots.md has the protocol.
"""

from __future__ import annotations

import json
import random
import sys
from typing import Any

PROTOCOL = 1
# The best first. Any other kind comes after these, and doing nothing comes last.
FAVOURITES = ["evolve", "play_alien", "play_biome", "play_event", "attack_energy", "attack_alien", "engage", "redeploy"]
IDLE = ["migrate", "end_turn", "pass"]


def rank(action: dict[str, Any]) -> int:
    kind = action.get("intent", {}).get("aim", action["type"])
    if kind in FAVOURITES:
        return FAVOURITES.index(kind)
    return len(FAVOURITES) + (kind in IDLE)


def choose(actions: list[dict[str, Any]], seed: int) -> int:
    ranks = [rank(action) for action in actions]
    best = min(ranks)
    # All luck comes from the seed in the message, so that a run can be repeated.
    return random.Random(seed).choice([index for index, each in enumerate(ranks) if each == best])


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "hello":
            print(json.dumps({"protocol": PROTOCOL}), flush=True)
        elif message["type"] == "choose":
            print(json.dumps({"choice": choose(message["actions"], message["seed"])}), flush=True)


if __name__ == "__main__":
    main()
