import re
from pathlib import Path

import pytest


@pytest.mark.filterwarnings("ignore::tiltlab.TiltlabWarning")
@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "python/README.md"])
def test_the_pages_code_runs(page, capsys):
    text = (Path(__file__).parents[2] / page).read_text(encoding="utf-8")
    exec("".join(re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)), {})
    assert "blitz" in capsys.readouterr().out
