import gc
import html
import inspect
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import pytest

import tiltlab
from tiltlab.questions import Study

pytestmark = pytest.mark.filterwarnings("ignore::tiltlab.TiltlabWarning")

PAIR = {"decks": ["blitz", "tide"], "bot": "greedy"}
FLAGS = "biomes --decks blitz,tide --bot greedy"
QUESTIONS = {
    "run": ({"games": "1k", "require": {"deck_score": (0.1, 0.9)}}, "--games 1000 --require deck_score=10%..90%"),
    "cards": ({"games": 20, "seed": 0}, "--games 20 --seed 0"),
    "compare": ({"games": 300, "with_": {"start_energy": 15}}, "--games 300 --with start_energy=15"),
    "sweep": ({"games": 20, "vary": {"start_energy": range(30, 51, 10)}}, "--games 20 --vary start_energy=30..50:10"),
    "rulings": ({"games": 10, "tolerance": 0.05}, "--games 10 --tolerance 5%"),
    "tune": ({"deck": "blitz", "budget": 2e3, "max_swaps": 2}, "--deck blitz --budget 2000 --max-swaps 2"),
    "balance": ({"budget": 2000, "target": (0.3, 0.7)}, "--budget 2000 --target 30%..70%"),
}
OTHERS = {
    "odds": ("skirmish", {}, ""),
    "ladder": ("biomes", {"bots": ["random", "greedy"], "games": 4}, "--bots random,greedy --games 4"),
    "train": ("biomes", {"budget": 1200, "decks": "blitz"}, "--budget 1200 --decks blitz"),
}
CASES = {name: ("biomes", PAIR | own, f"{FLAGS} {flags}") for name, (own, flags) in QUESTIONS.items()} | {
    name: (set, own, f"{set} {flags}") for name, (set, own, flags) in OTHERS.items()
}


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file() and path.name != "manifest.json")
    return {path.relative_to(folder): path.read_bytes() for path in files}


@pytest.mark.parametrize("name", CASES)
def test_a_question_gives_what_its_command_does(name, command):
    set, keywords, flags = CASES[name]
    result = getattr(tiltlab, name)(set, **keywords)
    assert os.listdir() == []
    printed = command(name, *flags.split(), "--json", "--out", "R", code=result.exit_code).stdout
    assert result.summary == json.loads(printed)
    assert result.tables.keys() == {path.stem for path in Path("R").glob("*.csv")} != {}
    for stem, frame in result.tables.items():
        heading, *rows = Path(f"R/{stem}.csv").read_text().splitlines()
        assert (",".join(frame.columns), len(frame)) == (heading, len(rows))


@pytest.mark.parametrize("name", CASES)
def test_every_flag_is_a_keyword(name, command):
    flags = re.findall(r"^ +(?:-\w, )?--([\w-]+)", command(name, "--help").stdout, re.MULTILINE)
    keywords = {
        word.rstrip("_") for word in [*inspect.signature(getattr(tiltlab, name)).parameters, *Study.__annotations__]
    }
    assert {flag.replace("-", "_") for flag in flags} - keywords == {"help", "json"}


def test_a_saved_result_is_the_commands_report(command):
    result = tiltlab.run("biomes", games=200, per_game=True, **PAIR)
    assert len(result.games) == 200 and result.folder is None
    assert result.save("R") == result.folder == Path("R").absolute()
    saved = contents("R")
    with pytest.raises(tiltlab.OutputError, match="holds an earlier report"):
        result.save("R")
    result.save("R", force=True)
    assert contents("R") == saved
    command("replay", "R", "--game", result.games.id[7])
    printed = command("run", *FLAGS.split(), "--games=200", "--per-game", "--out=R", "--force").stdout
    assert (contents("R"), repr(result)) == (saved, printed)


def test_links_within_a_notebooks_page_stay_in_its_frame():
    page = html.unescape(tiltlab.run("biomes", games=10, **PAIR)._repr_html_())
    assert page.index('<base href="about:srcdoc">') < page.index('href="#')


def test_a_result_leaves_no_folder_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    result = tiltlab.run("biomes", games=10, **PAIR)
    assert str(tmp_path) not in result.text + result._repr_html_() and len(os.listdir()) == 1
    del result
    gc.collect()
    assert os.listdir() == []


def test_dry_runs_shards_and_resuming(command):
    assert tiltlab.run("biomes", games=40, dry_run=True, **PAIR).summary["games"] == 40
    whole = tiltlab.run("biomes", games=40, out="whole", **PAIR)
    assert tiltlab.run("biomes", games=40, out="whole", resume=True, **PAIR).summary == whole.summary
    for index in (1, 2):
        tiltlab.run("biomes", games=40, out=f"part{index}", shard=(index, 2), **PAIR)
    assert json.loads(command("merge", "part1", "part2", "--json").stdout) == whole.summary


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [({"decks": "blizt"}, "--decks=blizt"), ({"games": -3}, "--games=-3"), ({"with_": "x=1"}, "--with=x=1")],
)
def test_an_error_has_the_commands_message(keywords, flags, command):
    with pytest.raises(tiltlab.InputError) as caught:
        tiltlab.run("biomes", **keywords)
    assert f"error: {caught.value}" in command("run", "biomes", flags, code=2).stderr


def test_a_value_is_never_taken_for_a_flag():
    with pytest.raises(tiltlab.InputError, match="no folder or built-in set `--help`"):
        tiltlab.run("--help")
    with pytest.raises(TypeError, match="'help'"):
        tiltlab.run("biomes", help=True)


def test_tables_are_lists_without_pandas(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    result = tiltlab.run("biomes", games=10, per_game=True, **PAIR)
    assert result.decks == result.summary["decks"]
    assert [type(result.games[0][column]) for column in ("id", "turns")] == [str, int]


@pytest.fixture
def ctrl_c_as_at_a_terminal():
    # A script's background job starts with the signal ignored, and Python leaves it so.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_other_threads_run_and_ctrl_c_saves_and_stops(capsys, ctrl_c_as_at_a_terminal):
    def interrupt_once_it_is_playing():
        while not any(Path("R/checkpoint").glob("*")) or "games/s" not in capsys.readouterr().err:
            threading.Event().wait(0.02)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt_once_it_is_playing, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        tiltlab.run("biomes", games=10**10, out="R", progress=True, **PAIR)
    summary = json.loads(Path("R/summary.json").read_text())
    assert summary["partial"] and summary["games"] > 0


def test_the_command_saves_on_ctrl_c_too():
    words = [sys.executable, "-m", "tiltlab", "run", *FLAGS.split(), "--games=1e10", "--out=R"]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as child:
        assert child.stderr.readline().startswith("Playing")
        child.send_signal(signal.SIGINT)
        assert "--resume" in child.stderr.read()
    assert child.returncode == 130


def test_a_cluster_needs_no_python_on_the_path(command, monkeypatch):
    distributed = pytest.importorskip("distributed")
    plain = tiltlab.run("biomes", games=300, **PAIR).summary
    with distributed.LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        monkeypatch.setenv("PATH", "")
        assert tiltlab.run("biomes", games=300, cluster=cluster.scheduler_address, **PAIR).summary == plain
        printed = command("run", *FLAGS.split(), "--games=300", "--json", "--cluster", cluster.scheduler_address)
        assert json.loads(printed.stdout) == plain
