"""A function for each question. `tiltlab COMMAND --help` says more of each keyword."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import closing
from typing import TypedDict, Unpack

from . import _native
from .bots import Bot
from .errors import InputError
from .flags import Words
from .progress import Listener, warn
from .result import Result, Scratch
from .sets import Changes, SetLike, locate

# 500, or "100k".
Count = int | float | str
# 0.005, or "0.5%".
Share = float | str
# (0.45, 0.55), or "45%..55%".
Range = tuple[float, float] | str
Names = str | Iterable[str]
File = str | os.PathLike[str]
# {"deck_score": (0.45, 0.55)}, or "deck_score=45%..55%".
Gates = Names | Mapping[str, Range]
# {"start_energy": range(30, 71, 10)}, or "start_energy=30..70:10".
Axes = Names | Mapping[str, str | Iterable[object]]


class Study(TypedDict, total=False):
    """The keywords that every question takes. Without `out`, no report is kept until it is saved."""

    with_: Changes | None
    skip_unread: bool
    decks: Names | None
    against: Names | None
    bot: Bot | None
    seed: int | None
    out: File | None
    force: bool
    excel: bool
    dry_run: bool
    threads: int | None
    resume: bool
    shard: tuple[int, int] | str | None
    cluster: str | None
    tls_ca_file: File | None
    tls_cert: File | None
    tls_key: File | None
    # Whether to draw a bar. By default one is drawn in a terminal or a notebook.
    progress: bool | None


def ask(command: str, sets: Mapping[str, SetLike | None], study: Study, **own: object) -> Result:
    """`sets` are by the names that messages give them if they have no folder."""
    if unknown := sorted(study.keys() - Study.__optional_keys__):
        raise TypeError(f"{command}() got an unexpected keyword argument {unknown[0]!r}")
    if study.get("shard") and not study.get("out"):
        raise InputError("a shard needs `out`")
    words = Words(command, {name: value for name, value in {**study, **own}.items() if name != "progress"})
    located = [locate(source, label) for label, source in sets.items() if source is not None]
    scratch = None if study.get("out") else Scratch()
    with closing(Listener(study.get("progress"))) as listener:
        outcome = _native.ask(
            [*words.words, "--", *(name for name, _ in located)],
            {name: files for name, files in located if files is not None},
            words.functions,
            scratch.path if scratch else None,
            (sys.executable, _native.__file__),
            listener,
        )
    result = Result(outcome, scratch)
    # Unread text was spoken of before the games.
    for warning in result.summary.get("warnings", [])[bool(result.summary.get("unread")) :]:
        warn(warning)
    return result


def run(
    set: SetLike,
    *,
    games: Count | None = None,
    precision: Share | None = None,
    bots: str | Iterable[Bot] | None = None,
    second_opinion: Bot | None = None,
    feel: bool = False,
    per_game: bool = False,
    require: Gates | None = None,
    **study: Unpack[Study],
) -> Result:
    """Plays every deck against every other, and finds the cards that stand out.

    Its tables are `decks`, `matchups` or `seats`, `endings`, `card_stats`, `card_pairs` and `feel`. `per_game` adds
    `games`, and `require` adds `gates`.
    """
    bot_flags = {"bots": bots, "second_opinion": second_opinion}
    own = {"games": games, "precision": precision, "feel": feel, "per_game": per_game, "require": require}
    return ask("run", {"<frame>": set}, study, **own, **bot_flags)


def cards(
    set: SetLike, *, games: Count | None = None, precision: Share | None = None, **study: Unpack[Study]
) -> Result:
    """Measures what each card is worth, by playing its deck with and without it. Its table is `card_values`."""
    return ask("cards", {"<frame>": set}, study, games=games, precision=precision)


def odds(set: SetLike, **study: Unpack[Study]) -> Result:
    """Counts the exact odds of every fight in Skirmish. Its table is `odds`."""
    return ask("odds", {"<frame>": set}, study)


def ladder(set: SetLike, *, bots: str | Iterable[Bot], games: Count | None = None, **study: Unpack[Study]) -> Result:
    """Plays two or more bots against each other on the same deals. Its tables are `ladder` and `bots`."""
    return ask("ladder", {"<frame>": set}, study, bots=bots, games=games)


def compare(
    old: SetLike,
    new: SetLike | None = None,
    *,
    with_both: Changes | None = None,
    run_stored_bots: bool = False,
    feel: bool = False,
    games: Count | None = None,
    tolerance: Share | None = None,
    require: Gates | None = None,
    **study: Unpack[Study],
) -> Result:
    """Finds out whether a change moved the balance. Its table is `compare`.

    `old` may also be a saved report of `run`. `with_` changes only the new side.
    """
    sides = {"with_both": with_both, "run_stored_bots": run_stored_bots}
    own = {"feel": feel, "games": games, "tolerance": tolerance, "require": require}
    return ask("compare", {"<old frame>": old, "<new frame>": new}, study, **own, **sides)


def sweep(
    set: SetLike,
    *,
    vary: Axes,
    feel: bool = False,
    games: Count | None = None,
    tolerance: Share | None = None,
    **study: Unpack[Study],
) -> Result:
    """Shows how the balance moves with one or two numbers. Its table is `sweep`."""
    return ask("sweep", {"<frame>": set}, study, vary=vary, feel=feel, games=games, tolerance=tolerance)


def rulings(
    set: SetLike, *, games: Count | None = None, tolerance: Share | None = None, **study: Unpack[Study]
) -> Result:
    """Ranks the other readings of the rulebook by how far they move the balance. Its table is `rulings`."""
    return ask("rulings", {"<frame>": set}, study, games=games, tolerance=tolerance)


def tune(
    set: SetLike,
    *,
    deck: str,
    starts: int | None = None,
    budget: Count | None = None,
    pool: Names | File | None = None,
    keep: Names | None = None,
    max_swaps: int | None = None,
    **study: Unpack[Study],
) -> Result:
    """Searches for the strongest version of a deck. Its table is `swaps`, and the decklist is among its `files`."""
    own = {"starts": starts, "budget": budget, "pool": pool, "keep": keep, "max_swaps": max_swaps}
    return ask("tune", {"<frame>": set}, study, deck=deck, **own)


def balance(
    set: SetLike,
    *,
    budget: Count | None = None,
    target: Range | None = None,
    matchup_target: Range | None = None,
    card: str | None = None,
    second_opinion: Bot | None = None,
    lock: Names | None = None,
    vary: Axes | None = None,
    **study: Unpack[Study],
) -> Result:
    """Searches for the smallest change that makes the decks fair. Its tables are `edits` and `scores`."""
    aims = {"target": target, "matchup_target": matchup_target, "card": card}
    own = {"budget": budget, "second_opinion": second_opinion, "lock": lock, "vary": vary}
    return ask("balance", {"<frame>": set}, study, **own, **aims)


def train(set: SetLike, *, budget: Count | None = None, **study: Unpack[Study]) -> Result:
    """Fits the planner to a set by self-play. Save it, and pass the folder's `trained.toml` as a bot."""
    return ask("train", {"<frame>": set}, study, budget=budget)
