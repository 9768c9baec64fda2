"""What a question returns."""

from __future__ import annotations

import html
import json
import os
import shutil
import tempfile
import weakref
from functools import cached_property
from pathlib import Path
from typing import Any

from . import _native
from .tables import read_table

# A frame's links count from the notebook's address unless it has a base. The games' pages are not there to link to.
IN_A_NOTEBOOK = (
    '<base href="about:srcdoc">'
    '<style>a[href^="games/"] { pointer-events: none; color: inherit; text-decoration: none }</style>'
)


class Scratch:
    """A folder that lasts as long as this does."""

    def __init__(self) -> None:
        self.path = tempfile.mkdtemp(prefix="tiltlab-")
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)


class Result:
    """A report. It prints as the command's text, and a notebook shows its page.

    Each of its `tables` is also an attribute: `result.decks`, `result.card_stats`.

    Attributes:
        exit_code: The command's. 1 is a change or a failed gate, and 3 too few games to decide.
        folder: Where it was last saved, if it was.
    """

    def __init__(self, outcome: _native.Outcome, scratch: Scratch | None) -> None:
        self._outcome, self._scratch = outcome, scratch
        self._source = outcome.folder and Path(outcome.folder).absolute()
        names = json.loads((self._source / "manifest.json").read_bytes())["files"] if self._source else []
        self._paths: dict[str, Path] = {name: self._source / name for name in names} if self._source else {}
        self.exit_code: int = outcome.exit_code
        self.folder: Path | None = None if scratch else self._source

    @cached_property
    def files(self) -> dict[str, bytes]:
        """The report's files by name, such as `patch.toml` and `trained.toml`. Only `games.csv` is left out."""
        return {name: path.read_bytes() for name, path in self._paths.items() if name != "games.csv"}

    @cached_property
    def summary(self) -> dict[str, Any]:
        """All the results, as `--json` prints them."""
        summary: dict[str, Any] = json.loads(self._outcome.plan or self.files.get("summary.json", "{}"))
        return summary

    @cached_property
    def tables(self) -> dict[str, Any]:
        """Each CSV file by its stem: a pandas frame if pandas is installed, or else a list of dicts."""
        paths = [path for path in self._paths.values() if path.suffix == ".csv" and path.parent == self._source]
        own = {"games", "bots"}
        return {path.stem: read_table(path, None if path.stem in own else self.summary[path.stem]) for path in paths}

    @property
    def text(self) -> str:
        """As the command prints it."""
        return self._outcome.text()

    def save(self, folder: str | os.PathLike[str], *, force: bool = False) -> Path:
        """Writes the whole report as `--out` would, and returns the folder. Only `force` replaces an earlier one."""
        self._outcome.save(Path(folder), force)
        self.folder = Path(folder).absolute()
        return self.folder

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name in {"tables", "summary", "files"} or name not in self.tables:
            raise AttributeError(f"this result has no table or attribute {name!r}")
        return self.tables[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str | None:
        if "report.html" not in self.files:
            return None
        # In a frame of its own, the page's style and script cannot reach the notebook.
        page = html.escape(self.files["report.html"].decode().replace("<head>", "<head>" + IN_A_NOTEBOOK, 1))
        style = "width: 100%; height: 640px; border: 0; resize: vertical"
        return f'<iframe title="tiltlab report" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'
