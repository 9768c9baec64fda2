import subprocess
import sys

import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    def run(*words, code=0):
        done = subprocess.run([sys.executable, "-m", "tiltlab", *words], capture_output=True, text=True)
        assert done.returncode == code, done.stderr
        return done

    return run
