"""What the places of an observation or a mask mean."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray


@dataclass(frozen=True)
class Block:
    """A part of a flat array. `columns` names the places along its last axis, if they have names."""

    start: int
    shape: tuple[int, ...]
    columns: tuple[str, ...]

    @property
    def stop(self) -> int:
        """One past its last place."""
        return self.start + math.prod(self.shape)

    def of(self, array: NDArray[Any]) -> NDArray[Any]:
        """This part of one array or of a batch of them, in its shape."""
        return array[..., self.start : self.stop].reshape(array.shape[:-1] + self.shape)


def read_layout(blocks: list[tuple[str, int, list[int], list[str]]]) -> tuple[dict[str, Block], int]:
    """The blocks by name, and the size of the whole."""
    layout = {name: Block(start, tuple(shape), tuple(columns)) for name, start, shape, columns in blocks}
    return layout, max(block.stop for block in layout.values())
