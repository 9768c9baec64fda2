import pandas as pd
import pytest

import tiltlab

QUICK = {"bot": "greedy", "games": 20}


@pytest.mark.parametrize("set", ["biomes", "skirmish"])
def test_a_sets_own_frame_plays_as_the_set(set):
    again = tiltlab.from_frame(tiltlab.sheet(set).set_index("name"), like=set)
    assert tiltlab.run(again, bot="random", games=4).summary == tiltlab.run(set, bot="random", games=4).summary


def test_an_edited_cell_is_the_same_change_as_with():
    frame = tiltlab.sheet("biomes")
    frame.loc[frame.name == "Brine Eel", "attack"] = 9
    edited = tiltlab.compare("biomes", tiltlab.from_frame(frame, like="biomes"), **QUICK)
    assert edited.summary == tiltlab.compare("biomes", with_={"Brine Eel.attack": 9}, **QUICK).summary


def own_cards():
    rows = [("None", "biome", "moss", 3, None, None, None), ("=1+1", "alien", "moss", None, 1, 3, 2)]
    return pd.DataFrame(rows, columns=["Title", "Kind", "Type", "Resources", "Consumption", "HP", "Attack"])


def test_a_designers_frame_keeps_its_names_as_text():
    decks = {"007": {"None": 20, "=1+1": 20}, "-b": ["None"] * 25 + ["=1+1"] * 15}
    cards = tiltlab.from_frame(own_cards(), game="biomes", decks=decks)
    result = tiltlab.run(cards, with_={"max_copies": 40, "min_deck": 40}, per_game=True, **QUICK)
    assert {*result.card_stats.card} == {"None", "=1+1"}
    assert {*result.games.deck_a, *result.games.deck_b} == {*result.decks.deck} == {"007", "-b"}


def test_a_bad_cell_is_named_and_a_doubt_is_a_warning():
    frame = tiltlab.sheet("biomes")
    with pytest.warns(tiltlab.TiltlabWarning, match="Artist") as caught:
        tiltlab.run(tiltlab.from_frame(frame.assign(Artist="a"), like="biomes"), dry_run=True)
    assert caught[0].filename == __file__
    with pytest.raises(tiltlab.InputError, match=r"(?s)lots.*<frame>/cards.csv"):
        tiltlab.run(tiltlab.from_frame(frame.assign(attack="lots"), like="biomes"))
    with pytest.raises(tiltlab.InputError, match="from_frame"):
        tiltlab.run(frame)
