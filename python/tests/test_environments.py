import hashlib
import pickle
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import tiltlab

SETTINGS = [
    ("biomes", {}),
    ("biomes", {"opponent": "planner", "seat": 1}),
    ("skirmish", {}),
    ("skirmish", {"with_": "players=4"}),
    ("skirmish", {"with_": "players=3", "opponent": "greedy"}),
]


def play(env, seed):
    """At random. Returns each agent's reward, termination and truncation."""
    env.reset(seed=seed)
    rng, ends = np.random.default_rng(seed), {}
    for agent in env.agent_iter():
        seen, *end, _ = env.last()
        ends[agent] = tuple(end)
        env.step(None if end[1] or end[2] else rng.choice(np.flatnonzero(seen["action_mask"])))
    return ends


# PettingZoo exempts only its own games from its advice against the dict that masks need.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each agent")
@pytest.mark.parametrize(("set", "settings"), SETTINGS)
def test_pettingzoo_accepts_it(set, settings):
    api_test(tiltlab.env(set, **settings), num_cycles=1000)
    seed_test(lambda: tiltlab.env(set, **settings), num_cycles=200)
    render_test(lambda render_mode: tiltlab.env(set, render_mode=render_mode, **settings))


def test_hidden_cards_do_not_change_an_observation():
    """Over many deals, what a player is given depends on their view alone, while the rival's hand varies."""
    rows = [("Moss", "biome", 3), ("Fern", "biome", 2), ("Peat", "biome", 1)]
    frame = pytest.importorskip("pandas").DataFrame(rows, columns=["name", "kind", "resources"]).assign(type="bog")
    cards = tiltlab.from_frame(frame, game="biomes", decks={"bog": {"Moss": 14, "Fern": 13, "Peat": 13}})
    env, by_view = tiltlab.env(cards, with_={"max_copies": 40, "min_deck": 40}), {}
    for seed in range(200):
        env.reset(seed=seed)
        seen, rival = env.observe("player_0"), env.view("player_1")["players"][1]["hand"]
        arrays, hands = by_view.setdefault(str(env.view("player_0")), (set(), set()))
        arrays.add(seen["observation"].tobytes() + seen["action_mask"].tobytes())
        hands.add(tuple(rival))
    assert max(len(hands) for _, hands in by_view.values()) > 5
    assert {len(arrays) for arrays, _ in by_view.values()} == {1}
    assert len(set.union(*(arrays for arrays, _ in by_view.values()))) == len(by_view)


def test_an_observation_says_what_the_view_does():
    env = tiltlab.env("biomes", decks=["blitz", "tide"])
    env.reset(seed=3)
    for _ in range(40):
        env.step(max(env.legal_actions()))
    seen, view = env.observe("player_1")["observation"], env.view("player_1")
    part = {name: block.of(seen) for name, block in env.observation_layout.items()}
    for row, player in enumerate(reversed(view["players"])):
        assert list(part["players"][row, :4]) == [player[it] for it in env.observation_layout["players"].columns[:4]]
        assert part["in_hand"][row].sum() == len(player["hand"]) and part["in_grave"][row].sum() == len(player["grave"])
        assert list(np.flatnonzero(part["biome"][row])) == [stack["place"] for stack in player["stacks"]] != []
        for stack in player["stacks"]:
            facts = {name: stack[name] for name in ("resources", "toughness")} | (stack["alien"] or {"attack": 0})
            assert all(part[name][row, stack["place"]] == facts[name] for name in facts.keys() - {"name"})


@pytest.mark.parametrize("set", ["biomes", "skirmish"])
def test_an_unfinished_game_is_a_truncation(set):
    assert {*play(tiltlab.env(set, with_={"max_turns": 2}), 1).values()} == {(0, False, True)}


def test_the_winner_gets_1_and_the_opponent_is_the_bot_that_was_named():
    assert sorted(play(tiltlab.env("biomes"), 1).values()) == [(-1, True, False), (1, True, False)]
    envs = [tiltlab.env("biomes", opponent=bot) for bot in ("random", "greedy")]
    weak, strong = (sum(play(env, seed)["player_0"][0] for seed in range(60)) for env in envs)
    assert strong < -45 and weak > -25


def test_a_pickled_environment_plays_the_same_games():
    env = tiltlab.env("biomes", opponent="random", seat=1)
    assert [play(pickle.loads(pickle.dumps(env)), seed) for seed in range(9)] == [play(env, seed) for seed in range(9)]


def test_an_illegal_action_changes_no_game():
    env, twin = (tiltlab.VectorEnv("biomes", 20) for _ in range(2))
    step, _ = env.reset(1), twin.reset(1)
    actions = env.sample()
    for wrong in (step.action_mask[19].argmin(), -1, 2**32):
        with pytest.raises(tiltlab.InputError, match="not legal in game 19"):
            env.step([*actions[:19], wrong])
    with pytest.raises(tiltlab.InputError, match="20 whole numbers"):
        env.step(actions + 0.5)
    assert np.array_equal(env.step(actions).observation, twin.step(actions).observation)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"num_envs": 0}, "from 1 to"),
        ({"num_envs": 10**9}, "from 1 to"),
        ({"decks": ["blizt"]}, "blitz"),
        ({"opponent": "gredy"}, "greedy"),
        ({"opponent": "greedy", "seat": 2}, "from 0 to 1"),
        ({"seat": 0}, "needs an opponent"),
    ],
)
def test_bad_settings_are_refused(settings, words):
    with pytest.raises(tiltlab.InputError, match=words):
        tiltlab.VectorEnv("biomes", **settings)


def digest(env, steps):
    step, hash, ended = env.reset(7), hashlib.sha256(), 0
    for _ in range(steps):
        actions = env.sample()
        assert step.action_mask[np.arange(env.num_envs), actions].all()
        step = env.step(actions)
        ended += step.terminated.sum()
        assert not step.rewards[~step.terminated].any()
        hash.update(b"".join(array.tobytes() for array in step))
    assert ended > 0
    return hash.hexdigest()[:16]


@pytest.mark.parametrize("opponent", [None, "planner", "mcts:iterations=2"])
def test_threads_change_no_byte(opponent):
    digests = {digest(tiltlab.VectorEnv("biomes", 13, opponent=opponent, threads=threads), 150) for threads in (1, 3)}
    assert len(digests) == 1


def test_the_layouts_that_trained_policies_depend_on_stay_as_they_are():
    frozen = Path(__file__).parents[2] / "tests/fixtures/format-1/sets"
    digests = [digest(tiltlab.VectorEnv(frozen / game, 8), 400) for game in ("biomes", "skirmish")]
    assert digests == ["7365fba346d036a8", "c4cb0923ccf89a91"]


def test_one_game_is_the_first_of_many():
    one, many = tiltlab.env("skirmish"), tiltlab.VectorEnv("skirmish", 5)
    one.reset(seed=2)
    step = many.reset(2)
    for _ in range(30):
        assert np.array_equal(one.last()[0]["observation"], step.observation[0])
        assert sorted(one.legal_actions()) == list(np.flatnonzero(step.action_mask[0]))
        actions = many.sample()
        one.step(actions[0])
        step = many.step(actions)


def test_the_example_trains(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["train_policy.py", "--updates=2", "--envs=32", "--games=4"])
    runpy.run_path(Path(__file__).parents[1] / "examples/train_policy.py", run_name="__main__")
    assert "learner" in capsys.readouterr().out
