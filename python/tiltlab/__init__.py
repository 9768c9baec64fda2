"""A fast simulation and balance lab for card and miniatures games.

>>> import tiltlab
>>> result = tiltlab.run("biomes", bot="greedy", games=50)
>>> result.summary["games"]
750

Each of the command's questions is a function. `env` and `VectorEnv` are the games, for programs that learn to play.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._native import __version__
from .bots import Decision
from .errors import Error, InputError, OutputError, PlayError, TiltlabWarning
from .questions import balance, cards, compare, ladder, odds, rulings, run, sweep, train, tune
from .result import Result
from .sets import FrameSet, from_frame, sheet

if TYPE_CHECKING:
    from .aec import Env, env
    from .vector import Step, VectorEnv

__all__ = [
    "Decision",
    "Env",
    "Error",
    "FrameSet",
    "InputError",
    "OutputError",
    "PlayError",
    "Result",
    "Step",
    "TiltlabWarning",
    "VectorEnv",
    "__version__",
    "balance",
    "cards",
    "compare",
    "env",
    "from_frame",
    "ladder",
    "odds",
    "rulings",
    "run",
    "sheet",
    "sweep",
    "train",
    "tune",
]

# These need NumPy and PettingZoo, which the command should not wait for.
_LATE = {"Env": ".aec", "env": ".aec", "Step": ".vector", "VectorEnv": ".vector"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LATE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LATE[name], __name__), name)

    def __dir__() -> list[str]:
        return __all__
