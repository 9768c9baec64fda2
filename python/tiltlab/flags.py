"""Keyword arguments as the command's flags, so that both are read and refused alike."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from . import bots
from .errors import InputError

# Their values are KEY=VALUE, and a mapping may stand for them.
PAIRS = {"with_", "with_both", "vary", "require"}
RANGES = {"require", "target", "matchup_target"}
RESERVED = {"planner", "expert", "random", "greedy", "mcts", "external", "none"}


def text_of(value: object) -> str:
    """A value as it would be typed."""
    if isinstance(value, bool):
        return str(value).lower()
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)


def each(value: object) -> list[Any]:
    """The items of a list, or a lone value."""
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def pairs(value: object, separator: str = ",") -> list[str]:
    """Each KEY=VALUE of a text, a list of texts or a mapping."""
    if isinstance(value, Mapping):
        return [f"{key}={separator.join(map(text_of, each(item)))}" for key, item in value.items()]
    return [] if value is None else [text_of(item) for item in each(value)]


class Words:
    """The words of a command, and the functions that they name."""

    def __init__(self, command: str, flags: Mapping[str, object]) -> None:
        self.words = [command]
        self.functions: dict[str, partial[int]] = {}
        for name, value in flags.items():
            flag = "--" + name.rstrip("_").replace("_", "-")
            if value is True:
                self.words.append(flag)
            elif value is not None and value is not False:
                self.words += [f"{flag}={text}" for text in self._values(name, value)]

    def _values(self, name: str, value: object) -> list[str]:
        separator = ".." if name in RANGES else ","
        if name in PAIRS:
            return pairs(value, separator)
        if name in RANGES or name == "shard":
            return [("/" if name == "shard" else separator).join(map(text_of, each(value)))]
        if isinstance(value, Mapping):
            raise InputError(f"`{name}` cannot be a mapping")
        return [self._name_for(item) if callable(item) else text_of(item) for item in each(value)]

    def _name_for(self, function: bots.BotFunction) -> str:
        stem = name = bots.name_of(function)
        while name in self.functions or name in RESERVED:
            name = f"{stem}_{len(self.functions) + 1}" if name == stem else name + "_"
        self.functions[name] = partial(bots.ask, function)
        return name
