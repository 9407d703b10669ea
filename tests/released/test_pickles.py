"""Pickles that the first release made still open, and go on as they would have then."""

import gzip
import json
import pickle
from pathlib import Path

import pytest

import gops

DATA = Path(__file__).parents[1] / "data"
EXPECTED = json.loads((DATA / "pickles-v1.json").read_text())


@pytest.fixture
def stored(monkeypatch):
    monkeypatch.chdir(DATA)  # One bot holds the relative path of a table there.
    return pickle.loads(gzip.decompress((DATA / "pickles-v1.pickle.gz").read_bytes()))


def test_games_and_views(stored):
    assert [game.record() for game in stored["games"]] == EXPECTED["records"]
    assert stored["views"] == [game.view(1) for game in stored["games"]]
    assert stored["round"] == stored["games"][0].rounds[0]


def test_rules_and_generators(stored):
    assert stored["rules"] == gops.Rules(7, 3, "first", True, False)
    assert stored["rng"].random() == EXPECTED["random"]


@pytest.mark.parametrize("name", EXPECTED["mixes"])
def test_a_bot_keeps_its_settings_and_what_it_learned(stored, name):
    bot, view = stored["bots"][name]
    mix = {str(card): share for card, share in bot.policy(view).items()}
    assert mix == pytest.approx(EXPECTED["mixes"][name], abs=1e-3)


def test_hard_keeps_its_budget(stored):
    assert stored["hard"].rollouts == 321
