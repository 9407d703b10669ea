"""Pickles that earlier releases made still open, and go on as they would have then."""

import gzip
import json
import pickle
from pathlib import Path

import pytest

import gops
from extras import import_openspiel
from released.pickle_samples import SAMPLES

DATA = Path(__file__).parents[1] / "data"
EXPECTED = json.loads((DATA / "pickles-v1.json").read_text())
AMONG_THREE = "crazy among three"


def load(name):
    return pickle.loads(gzip.decompress((DATA / f"{name}.pickle.gz").read_bytes()))


@pytest.fixture
def stored(monkeypatch):
    monkeypatch.chdir(DATA)  # One bot holds the relative path of a table there.
    return load("pickles-v1")


def test_games_and_views(stored):
    assert [game.record() for game in stored["games"]] == EXPECTED["records"]
    assert stored["views"] == [game.view(1) for game in stored["games"]]
    assert stored["round"] == stored["games"][0].rounds[0]


def test_rules_and_generators(stored):
    assert stored["rules"] == gops.Rules(7, 3, "first", True, False)
    assert stored["rng"].random() == EXPECTED["random"]


@pytest.mark.parametrize("name", [name for name in EXPECTED["mixes"] if name != AMONG_THREE])
def test_a_bot_keeps_its_settings_and_what_it_learned(stored, name):
    bot, view = stored["bots"][name]
    mix = {str(card): share for card, share in bot.policy(view).items()}
    assert mix == pytest.approx(EXPECTED["mixes"][name], abs=1e-3)


def test_crazy_among_three_keeps_the_habits_that_it_learned(stored):
    bot, view = stored["bots"][AMONG_THREE]
    (learned,) = map(int, EXPECTED["mixes"][AMONG_THREE])
    assert bot.policy(view)[learned] > 0.9 > gops.bots.Crazy().policy(view)[learned]


def test_hard_keeps_its_budget(stored):
    assert stored["hard"].rollouts == 321


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("version", [2, 3])
def test_crazy_keeps_its_settings_and_what_it_learned(players, version):
    """It played four matches against opponents who bid each prize's value."""
    bot = load(f"crazy-v{version}")[players - 2]
    view = gops.Game(gops.Rules(cards=6, players=players), prizes=[3, 1, 2, 4, 5, 6]).view(0)
    assert (bot.exploit, bot.exact) == (2, 8)
    assert bot.policy(view)[4] > 0.99 > gops.bots.Crazy().policy(view).get(4, 0)


def test_crazy_of_version_2_is_upgraded_to_every_number():
    for old, new in zip(load("crazy-v2"), load("crazy-v3"), strict=True):
        assert old.__getstate__() == new.__getstate__() != gops.bots.Crazy(2, 8).__getstate__()


@pytest.mark.parametrize("name", SAMPLES)
def test_an_object_of_each_kind_goes_on_as_it_would_have(name, portable_kernel):
    if name.startswith("openspiel"):
        import_openspiel()
    pickled, outcome = load("pickles-of-each-kind")[name]
    _, use = SAMPLES[name]
    if name == "position":  # Its outcome is a repr, which now names two more rules.
        outcome = outcome.removesuffix("))") + ", prize_order='shuffled', open_bids=True))"
    found = use(pickle.loads(pickled))
    if name in (AMONG_THREE, "batch of three"):  # Crazy's bids there changed with its revision 4.
        assert len(found) == len(outcome)
    else:
        assert found == outcome
