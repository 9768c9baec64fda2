"""Checks that imports in `src/` go one way: no file, folder or chain of them uses what uses it.

Each name is followed through re-exports to the file that defines it. A re-export is not itself a use, and nor is
anything in tests.
"""

from __future__ import annotations

import graphlib
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

Module = tuple[str, ...]

# Within one folder, each module may use only those to its left.
LAYERS = ["platform", "engine", "stats", "input", "language", "games", "policy", "sim", "lab", "report", "app", "cli"]
ROOMS = ["geometry", "cards", "text", "state", "rules", "judge", "show", "controls"]
# These use no more than is listed.
ONLY = {"engine": set(), "stats": set(), "input": {"platform"}, "language": {"input"}, "policy": {"platform", "engine"}}
GAMES = {("games", rooms.parent.name) for rooms in Path("src/games").glob("*/rules")}
MAY_NAME_GAMES = {("app", "built_in_games"), ("fuzz",)}

USE = re.compile(r"^\s*(pub(?:\([\w: ]+\))? )?use ([^;]+);", re.MULTILINE)
CHILD = re.compile(r"\bmod (\w+);")
INLINE_PATH = re.compile(r"(?<![\w:])(?:crate|super)(?:::\w+)+")


@dataclass
class Source:
    uses: list[Module]
    # What each name that it imports or re-exports stands for.
    names: dict[str, Module]


def leaves(tree: str) -> Iterator[tuple[Module, str]]:
    """Each path in a `use`, with the name that it gets."""
    stack: list[list[str]] = [[]]
    path: list[str] = []
    alias = None
    for previous, word in pairwise(["", *re.findall(r"\w+|[{},*]", tree), ","]):
        if word == "{":
            stack.append(stack[-1] + path)
            path = []
        elif word in ",}":
            if path:
                whole = tuple(stack[-1] + (path if path != ["self"] else []))
                yield whole, alias or whole[-1]
            path, alias = [], None
            if word == "}":
                stack.pop()
        elif previous == "as":
            alias = word
        elif word != "as":
            path.append(word)


def module_of(file: Path) -> Module:
    parts = file.relative_to("src").with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib") else parts


def absolute(path: Module, module: Module) -> Module:
    if path[0] == "crate":
        return path[1:]
    while path and path[0] in ("super", "self"):
        module, path = module[:-1] if path[0] == "super" else module, path[1:]
    return module + path


def read(file: Path) -> Source:
    code = re.sub(r"//.*", "", file.read_text().split("#[cfg(test)]\nmod tests {")[0])
    code = re.sub(r"pub\(in [\w:]+\)", "pub(crate)", code)
    module, source = module_of(file), Source([], {})
    for visibility, tree in USE.findall(code):
        for path, name in leaves(tree):
            if path[0] not in ("crate", "super", "self"):
                continue
            source.names[name] = absolute(path, module)
            if not visibility:
                source.uses.append(absolute(path, module))
    # A module uses each child and each re-export that it names outside its imports.
    body = USE.sub("", code)
    source.uses += [(*module, child) for child in CHILD.findall(code) if re.search(rf"(?<![\w:]){child}::", body)]
    source.uses += [
        path for name, path in source.names.items() if re.search(rf"(?<![\w.:]){re.escape(name)}\b(?!;)", body)
    ]
    source.uses += [absolute(tuple(path.split("::")), module) for path in INLINE_PATH.findall(body)]
    return source


def home(path: Module, sources: dict[Module, Source]) -> Module:
    """The module that defines what the path names."""
    module = next(path[:length] for length in range(len(path), -1, -1) if path[:length] in sources)
    exported = sources[module].names.get(path[len(module)]) if module != path else None
    return home(exported, sources) if exported and exported != path else module


def against_the_order(user: Module, used: Module) -> bool:
    if used[:2] in GAMES and user[:2] != used[:2] and user not in MAY_NAME_GAMES:
        return True
    if user and used and user[0] != used[0] and user[0] in LAYERS:
        allowed = ONLY.get(user[0], set(LAYERS[: LAYERS.index(user[0])]))
        return used[0] not in allowed
    is_in_one_game = len(user) > 2 and len(used) > 2 and user[:2] == used[:2] and user[0] == "games"
    return is_in_one_game and {user[2], used[2]} <= set(ROOMS) and ROOMS.index(used[2]) > ROOMS.index(user[2])


def faults() -> Iterator[str]:
    files = {module_of(file): file for file in sorted(Path("src").rglob("*.rs")) if "tests" not in module_of(file)}
    sources = {module: read(file) for module, file in files.items()}
    # Two modules meet in the folder that holds both, as the files or folders that they are in there.
    graph: dict[Module, set[Module]] = {}
    for user, source in sources.items():
        for used in sorted({home(path, sources) for path in source.uses} - {user, ()}):
            if against_the_order(user, used):
                yield f"{files[user]} uses {files[used]}, against the order of docs/architecture.md"
            shared = next(depth for depth in range(len(user), -1, -1) if user[:depth] == used[:depth])
            graph.setdefault(user[: shared + 1], set()).add(used[: shared + 1])
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
            return
        except graphlib.CycleError as error:
            ring = error.args[1]
            yield "these use each other: " + ", ".join("::".join(module) for module in ring[1:])
            graph[ring[1]].remove(ring[0])


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or 0)
