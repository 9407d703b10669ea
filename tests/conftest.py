import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# For the commands that tests start; pyproject.toml does the same for the tests themselves.
os.environ["PYTHONWARNINGS"] = "error::DeprecationWarning"

# A run that a script put in the background ignores Ctrl-C, as would the commands that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def gops_home(tmp_path, monkeypatch):
    """Keeps every test away from the real user data folder."""
    home = tmp_path / "gops-home"
    monkeypatch.setenv("GOPS_HOME", str(home))
    return home


@pytest.fixture
def spec():
    """Names a bot of sample_bots.py by its file."""
    return lambda name: f"{Path(__file__).with_name('sample_bots.py')}:{name}"


@pytest.fixture
def write(tmp_path):
    """Writes a file of the test's own, and any folder above it, and gives its path as text."""

    def write_file(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return str(tmp_path / name)

    return write_file


@pytest.fixture
def run_gops():
    """Runs the real command in a subprocess."""

    def run(*arguments, stdin="", env=None, **options):
        return subprocess.run(
            [sys.executable, "-m", "gops_cli", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | (env or {}),
            timeout=120,
            check=False,
            **options,
        )

    return run
