import pytest

from gops.play import Saves
from sample_clubs import Club


@pytest.fixture
def path(tmp_path):
    return tmp_path / "gops.db"


@pytest.fixture
def saves(path):
    return Saves(path)


@pytest.fixture
def club(saves):
    return Club(saves)
