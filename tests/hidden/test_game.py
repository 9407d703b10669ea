"""The rules, and the list of information states."""

import pickle

import numpy as np
import pytest

import gops
from gops import hidden
from gops.hidden import HiddenGame, State


def test_an_order_is_the_same_game_however_it_is_given():
    game = HiddenGame(3)
    assert game.prizes == (3, 2, 1) and HiddenGame(3, "ascending").prizes == (1, 2, 3)
    assert {game, HiddenGame(3, [3, 2, 1]), HiddenGame(np.int8(3), np.arange(3, 0, -1))} == {game}
    assert pickle.loads(pickle.dumps(game)) == game
    assert str(HiddenGame(3, [2, 3, 1], "points")) == "3 cards, prizes 2 3 1, playing for points"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((1,), "from 2 to 8, not 1"),
        ((9,), "from 2 to 8, not 9"),
        ((3, "random"), "descending, ascending, or"),
        ((3, [1, 2]), "each of 1 to 3 once"),
        ((3, [1, 2, 2]), "each of 1 to 3 once"),
        ((3, [1, 2, 3, 1]), "each of 1 to 3 once"),
        ((3, {1, 2, 3}), "in some order"),
        ((3, [0, 1, 2]), "a prize must be"),
        ((3, "ascending", "margin"), "win or points"),
    ],
)
def test_wrong_rules(arguments, cause):
    with pytest.raises(gops.RulesError, match=cause):
        HiddenGame(*arguments)


def test_the_published_numbers_of_information_states():
    counts = [HiddenGame(cards).state_count for cards in range(4, 8)]
    assert counts == [162, 2124, 34482, 667896]


def test_states_are_ordered_by_seat_then_round_then_outcomes_then_bids():
    listed = list(hidden.states(HiddenGame(5)))
    assert listed == sorted(
        set(listed), key=lambda state: (state.seat, len(state.bids), state.outcomes, state.bids)
    )
    assert listed[0] == State(0, (1, 2, 3, 4, 5), 5, (), (), 0)
    assert listed[-1] == State(1, (1, 2), 2, (5, 4, 3), ("won", "won", "won"), 12)
