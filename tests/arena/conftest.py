from pathlib import Path

import pytest


@pytest.fixture
def spec():
    """Names a bot of bots.py by its file."""
    return lambda name: f"{Path(__file__).with_name('bots.py')}:{name}"
