import pytest

from gops.play import Saves


@pytest.fixture
def path(tmp_path):
    return tmp_path / "gops.db"


@pytest.fixture
def saves(path):
    return Saves(path)
