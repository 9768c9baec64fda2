import random
import sys
from pathlib import Path

import numpy as np
import pytest

import tiltlab

pytestmark = pytest.mark.filterwarnings("ignore::tiltlab.TiltlabWarning")

PROGRAM = """
import json, random, sys
for line in sys.stdin:
    asked = json.loads(line)
    if asked["type"] == "hello":
        print('{"protocol": 1}', flush=True)
    elif asked["type"] == "choose":
        print(json.dumps({"choice": random.Random(asked["seed"]).randrange(len(asked["actions"]))}), flush=True)
"""


def dice(decision):
    return random.Random(decision.seed).randrange(len(decision.actions))


def test_a_function_plays_as_the_same_external_bot_does():
    Path("dice.py").write_text(PROGRAM)
    Path("dice.toml").write_text(f"policy = 'external'\ncommand = ['{sys.executable}', 'dice.py']")
    flags = {"decks": "blitz,tide", "games": 10}
    external = tiltlab.run("biomes", bot=Path("dice.toml"), **flags)
    assert tiltlab.run("biomes", bot=dice, **flags).matchups.equals(external.matchups)


def test_a_ladder_takes_functions_and_saves_their_example_games(command):
    def attack_first(decision):
        kinds = [action["type"] for action in decision.actions]
        assert decision.view["players"][decision.seat]["deck"] in decision.table["decks"]
        return min(range(len(kinds)), key=lambda index: (kinds[index] == "end_turn", kinds[index] != "attack_energy"))

    bots = [attack_first, lambda decision: 0, lambda decision: np.int64(0)]
    result = tiltlab.ladder("biomes", bots=bots, decks="blitz,tide", games=6)
    assert list(result.bots.bot)[0] == "attack_first" and len({*result.bots.bot}) == 3

    result = tiltlab.run("biomes", bot=dice, decks="blitz,tide", games=200)
    result.save("R")
    examples = list(result.endings.example_game.dropna())
    assert "Turn" in command("replay", "R", "--game", examples[0]).stdout
    refusal = command("replay", "R", "--game", "blitz:tide:199", "--run-stored-bots", code=2).stderr
    assert "Python function `dice`" in refusal


@pytest.mark.parametrize("set", ["biomes", "skirmish"])
def test_a_function_gets_the_numbers_of_the_environment(set):
    env, seen = tiltlab.VectorEnv(set, 1), []

    def watch(decision):
        game = env.observation_layout["game"]
        seat = game.of(decision.observation)[game.columns.index("seat")]
        seen.append(
            (decision.observation.shape, seat == decision.seat, len({*decision.numbers}) - len(decision.actions))
        )
        assert decision.numbers.min() >= 0 and decision.numbers.max() < env.num_actions
        return dice(decision)

    decks = {"biomes": "blitz,tide", "skirmish": "sappers"}[set]
    tiltlab.run(set, bot=watch, decks=decks, games=2, with_={"max_turns": 10})
    assert {*seen} == {((env.num_features,), True, 0)}


@pytest.mark.parametrize(
    ("bot", "cause", "words"),
    [(lambda _: 1 / 0, ZeroDivisionError, "division"), (lambda _: -1, ValueError, "-1"), (print, ValueError, "None")],
)
def test_a_failing_function_stops_the_run_with_its_own_exception(bot, cause, words):
    with pytest.raises(tiltlab.PlayError, match=f"(?s)failed in game blitz:tide:.*{words}") as caught:
        tiltlab.run("biomes", bot=bot, decks="blitz,tide", games=4)
    assert isinstance(caught.value.__cause__, cause)


def test_a_function_is_not_sent_to_a_cluster():
    with pytest.raises(tiltlab.InputError, match="cannot be sent"):
        tiltlab.run("biomes", bot=dice, cluster="tcp://127.0.0.1:1", dry_run=True)
