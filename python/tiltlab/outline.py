"""A view as indented text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any


def is_nested(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(isinstance(item, dict) for item in value))


def in_words(value: Any) -> str:
    if isinstance(value, list):
        return "[" + ", ".join(map(in_words, value)) + "]"
    return f"{value:.0f}" if isinstance(value, float) else "?" if value is None else str(value)


def outline(fields: dict[str, Any], heading: str = "", depth: int = 0) -> Iterator[str]:
    """A line of the plain fields, and the nested ones under it. What is false or empty is left out."""
    shown = {name: value for name, value in fields.items() if value is not False and value not in (None, [], {})}
    plain = [name if it is True else f"{name} {in_words(it)}" for name, it in shown.items() if not is_nested(it)]
    yield "  " * depth + heading + ", ".join(plain)
    for name, value in shown.items():
        if isinstance(value, dict):
            yield from outline(value, f"{name}: ", depth + 1)
        elif is_nested(value):
            for index, item in enumerate(value):
                yield from outline(item, f"player_{index}: " if name == "players" else "- ", depth + 1)
