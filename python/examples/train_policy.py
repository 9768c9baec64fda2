"""Trains a small masked policy with NumPy alone, and then puts it on a ladder.

The policy is linear, and learns by REINFORCE against one of tiltlab's bots.
"""

import argparse

import numpy as np
from numpy.typing import NDArray

import tiltlab

Floats = NDArray[np.float32]
DECKS = ["blitz", "tide"]
STEPS_IN_AN_UPDATE = 64
DISCOUNT = 0.98
RATE = 0.02


def features(observation: NDArray[np.int16]) -> Floats:
    """Signed logarithms keep energy and attack on one scale. The last feature is a constant."""
    scaled = np.sign(observation) * np.log1p(np.abs(observation), dtype=np.float32) / 8
    return np.concatenate([scaled, np.ones((*scaled.shape[:-1], 1))], axis=-1, dtype=np.float32)


def chances(logits: Floats, mask: NDArray[np.int8]) -> Floats:
    """A softmax over the legal actions."""
    logits = np.where(mask, logits, -np.inf)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


def train(env: tiltlab.VectorEnv, updates: int) -> Floats:
    """Returns the weights."""
    weights = np.zeros((env.num_features + 1, env.num_actions), np.float32)
    squares = np.full_like(weights, 1e-8)
    rng, step, games = np.random.default_rng(1), env.reset(seed=1), np.arange(env.num_envs)
    for update in range(updates):
        history, results = [], []
        for _ in range(STEPS_IN_AN_UPDATE):
            inputs, seat = features(step.observation), step.seat
            shares = chances(inputs @ weights, step.action_mask)
            totals = shares.cumsum(axis=1)
            actions = (totals > rng.random((env.num_envs, 1)) * totals[:, -1:]).argmax(axis=1)
            step = env.step(actions)
            # How the logarithm of the chosen action's chance moves with each logit.
            slope = -shares
            slope[games, actions] += 1
            history.append((inputs, slope, step.rewards[games, seat], step.terminated | step.truncated))
            results += list(step.rewards[games, seat][step.terminated])

        mean = float(np.mean(results)) if results else 0.0
        gradient, advantage = np.zeros_like(weights), np.zeros(env.num_envs, np.float32)
        for inputs, slope, reward, has_ended in reversed(history):
            advantage = np.where(has_ended, reward - mean, DISCOUNT * advantage)
            gradient += inputs.T @ (slope * advantage[:, None])
        # AdaGrad, since most actions are seldom legal.
        squares += gradient**2
        weights += RATE * gradient / np.sqrt(squares)
        print(f"update {update + 1}: scored {(mean + 1) / 2:.0%} in {len(results)} games")
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--updates", type=int, default=20)
    parser.add_argument("--envs", type=int, default=256)
    parser.add_argument("--games", type=int, default=200, help="on the ladder")
    args = parser.parse_args()
    weights = train(tiltlab.VectorEnv("biomes", args.envs, decks=DECKS, opponent="random"), args.updates)

    def learner(decision: tiltlab.Decision) -> int:
        return int((features(decision.observation) @ weights[:, decision.numbers]).argmax())

    print(tiltlab.ladder("biomes", bots=[learner, "random", "greedy"], decks=DECKS, games=args.games))


if __name__ == "__main__":
    main()
