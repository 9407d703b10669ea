import copy
import gc
import pickle

import pytest
from hypothesis import given

import gops
from sample_games import games, with_other_future

FIELDS = [
    "rules",
    "seat",
    "hand",
    "hands",
    "prize",
    "pot",
    "stake",
    "later",
    "lead",
    "scores",
    "rounds",
]


def contents(view):
    return [getattr(view, field) for field in FIELDS]


@given(games())
def test_two_deals_with_the_same_revealed_prizes_look_the_same(game):
    other = with_other_future(game)
    for seat in range(game.rules.players):
        first, second = game.view(seat), other.view(seat)
        assert contents(first) == contents(second)
        assert (first, hash(first), repr(first)) == (second, hash(second), repr(second))
        assert pickle.dumps(first) == pickle.dumps(second)


def test_a_view_holds_no_way_back_to_the_game():
    view = gops.Game(seed=1).view(0)
    assert {name for name in dir(view) if not name.startswith("_")} == {
        *FIELDS,
        "over",
        "position",
        "sample_position",
    }
    assert not any(isinstance(item, gops.Game) for item in gc.get_referents(view))


def test_a_view_is_a_frozen_snapshot():
    game = gops.Game(seed=1)
    view = game.view(0)
    before = contents(view)
    game.play(1, 2)
    assert contents(view) == before
    assert view != game.view(0) != game.view(1)
    for field in FIELDS:
        with pytest.raises(AttributeError):
            setattr(view, field, None)


@given(games())
def test_a_view_copies_and_pickles(game):
    view = game.view(game.rules.players - 1)
    for twin in (copy.copy(view), copy.deepcopy(view), pickle.loads(pickle.dumps(view))):
        assert contents(twin) == contents(view)


@pytest.mark.parametrize(
    "make",
    [
        gops.View,
        lambda: gops.View.__new__(gops.View),
        lambda: gops.View(gops.Game(), 0),
        lambda: gops.View(seat=0, hands=((1,), (3,)), prize=2, key=None),
    ],
)
def test_only_a_game_makes_a_view(make):
    with pytest.raises(gops.ArgumentError, match=r"Game\.view"):
        make()


@pytest.mark.parametrize("seat", [-1, 2, 1.0, None])
def test_a_seat_must_be_at_the_table(seat):
    with pytest.raises(gops.ArgumentError, match="seat must be a whole number from 0 to 1"):
        gops.Game().view(seat)
