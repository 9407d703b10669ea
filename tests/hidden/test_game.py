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
        ((1,), "from 2 to 9, not 1"),
        ((10,), "from 2 to 9, not 10"),
        ((3, "random"), "descending, ascending, or"),
        ((3, [1, 2]), "each of 1 to 3 once"),
        ((3, [1, 2, 2]), "each of 1 to 3 once"),
        ((3, [1, 2, 3, 1]), "each of 1 to 3 once"),
        ((3, {1, 2, 3}), "in some order"),
        ((3, [0, 1, 2]), "a prize must be"),
        ((3, "ascending", "margin"), "win or points"),
        ((3, "ascending", "win", "first"), "discard or carry"),
    ],
)
def test_wrong_rules(arguments, cause):
    with pytest.raises(gops.RulesError, match=cause):
        HiddenGame(*arguments)


def test_rules_stand_for_their_game():
    rules = gops.Rules.preset("hidden", cards=4)
    assert HiddenGame.from_rules(rules) == hidden.solve(rules, iterations=1).game == HiddenGame(4)
    assert list(hidden.states(rules)) == list(hidden.states(HiddenGame(4)))
    assert hidden.exploitability(rules, lambda state: state.prize) == 1
    others = gops.Rules(4, ties="cancel", prize_order="ascending", open_bids=False)
    assert HiddenGame.from_rules(others, "points") == HiddenGame(4, "ascending", "points", "carry")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"open_bids": True}, "open bids"),
        ({"players": 3}, "only for two players"),
        ({"prize_order": "shuffled"}, "descending or ascending"),
        ({"ties": "first"}, "who laid first"),
        ({"first_to_target": True}, "to win, not for points"),
        ({"cards": 13}, "from 2 to 9, not 13"),
    ],
)
def test_rules_that_are_no_hidden_game(change, cause):
    with pytest.raises(gops.RulesError, match=cause):
        HiddenGame.from_rules(gops.Rules.preset("hidden", **{"cards": 4} | change), "points")


@pytest.mark.parametrize("ties", ["discard", "carry"])
def test_each_state_has_a_view_that_maps_back_to_it(ties):
    rules = gops.Rules.preset("hidden", cards=5, ties=ties)
    for state in hidden.states(rules):
        view = hidden.view_of(rules, state)
        assert view.hands[1 - state.seat] == () and hidden.state_of(view) == state


def test_views_and_states_that_have_no_counterpart():
    with pytest.raises(gops.RulesError, match="open bids"):
        hidden.state_of(gops.Game().view(0))
    game = gops.Game(gops.Rules.preset("hidden", cards=1))
    game.play(1, 1)
    with pytest.raises(gops.ArgumentError, match="the game is over"):
        hidden.state_of(game.view(0))
    won_with_the_ace = State(0, (2, 3), 2, (1,), ("won",), 3)
    with pytest.raises(gops.ArgumentError, match="no such state"):
        hidden.view_of(gops.Rules.preset("hidden", cards=3), won_with_the_ace)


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
