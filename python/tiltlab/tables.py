"""The CSV files of tiltlab as rows or frames, with text kept as text."""

from __future__ import annotations

import csv
import importlib.util
import re
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

# The apostrophe that keeps a spreadsheet from running a cell as a formula.
GUARD = r"^'(?=[ ']*[=+\-@\t\r])"
# The columns of games.csv and bots.csv that hold names, which may look like numbers.
NAMES = re.compile(r"id|deck_.|first_player|first_side|winner|ending|result|bot")


def read_frame(source: Path | IO[bytes], names: list[str], **options: Any) -> pd.DataFrame:
    """Only an empty cell is a missing one, since a card may be called None."""
    import pandas as pd

    frame: pd.DataFrame = pd.read_csv(
        source, dtype=dict.fromkeys(names, "string"), keep_default_na=False, na_values=[""], **options
    )
    for column in frame.columns:
        if isinstance(frame[column].dtype, pd.StringDtype):
            frame[column] = frame[column].map(lambda text: re.sub(GUARD, "", text), na_action="ignore")
    return frame


def typed(column: str, text: str) -> str | float | None:
    if not text or NAMES.fullmatch(column):
        return re.sub(GUARD, "", text) or None
    return float(text) if "." in text else int(text)


def read_table(path: Path, rows: list[dict[str, Any]] | None) -> Any:
    """`rows` are the same table as the summary has it, if it does."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file)
        columns = list(reader.fieldnames or [])
        if importlib.util.find_spec("pandas") is None:
            if rows is None:
                return [{column: typed(column, text) for column, text in row.items()} for row in reader]
            return [{column: row.get(column) for column in columns} for row in rows]
    import pandas as pd

    if rows is None:
        return read_frame(path, list(filter(NAMES.fullmatch, columns)))
    return pd.DataFrame(rows, columns=columns)
