"""Each form of a policy, and what is said about a wrong one."""

import re

import numpy as np
import pytest

import gops
from gops import hidden
from gops.hidden import HiddenGame

GAME = HiddenGame(4)
STATES = list(hidden.states(GAME))


def highest(state):
    return state.hand[-1]


def test_every_form_gives_the_same_measure():
    solution = hidden.solve(GAME, iterations=20)
    array = solution.to_array()
    rows = dict(zip(STATES, array, strict=True))
    reused = np.empty(4)

    def in_one_array(state):
        reused[:] = rows[state]
        return reused

    forms = [
        solution,
        array,
        array.tolist(),
        np.asfortranarray(array),
        array.astype(">f8"),
        rows.get,
        in_one_array,
        lambda state: solution.mix(state.seat, state.bids, state.outcomes),
    ]
    for form in forms:
        assert np.allclose(hidden.to_array(GAME, form), array, rtol=0, atol=1e-15)
        assert hidden.exploitability(GAME, form) == pytest.approx(solution.exploitability, 1e-12)
    single = hidden.exploitability(GAME, array.astype(np.float32))
    assert single == pytest.approx(solution.exploitability, abs=1e-6)


def test_a_function_may_return_one_card():
    game = HiddenGame(4, objective="points")
    # The lowest card gives up the 4, and each other card then wins by one.
    assert hidden.exploitability(game, highest) == (6 - 4) / 2
    assert hidden.value(game, lambda state: np.int64(state.hand[0]), highest) == (3 - 7) / 2


def test_a_measure_asks_only_in_states_that_the_policy_can_reach():
    asked = []

    def match_the_prize(state):
        asked.append(state)
        return state.prize

    game = HiddenGame(4, objective="points")
    assert hidden.exploitability(game, match_the_prize) == hidden.exploitability(game, highest)
    assert asked == [state for state in STATES if state.bids == (4, 3)[: len(state.bids)]]
    with pytest.raises(gops.ArgumentError, match="to 3, which was bid already"):
        hidden.to_array(game, match_the_prize)


def test_states_beyond_the_first_chunk_keep_their_rows(random_policy):
    game = HiddenGame(6)
    array = random_policy(game)
    rows = dict(zip(hidden.states(game), array, strict=True))
    assert hidden.exploitability(game, rows.get) == hidden.exploitability(game, array)
    array[-1] = 0
    with pytest.raises(gops.ArgumentError, match=r"seat 1 after it won with 6, .* \(row 34481\)"):
        hidden.exploitability(game, array)


def test_rounding_errors_are_forgiven(random_policy):
    array = random_policy(GAME)
    noisy = array + np.random.default_rng(1).uniform(-1e-9, 1e-9, array.shape)
    assert hidden.exploitability(GAME, noisy) == pytest.approx(hidden.exploitability(GAME, array))


@pytest.mark.parametrize(
    ("mix", "cause"),
    [
        ([0, 0, 0.5, 0.4], "adds up to 0.9, not 1"),
        ([0, 0, 0, 0], "adds up to 0, not 1"),
        ([0, 0, np.inf, 0], "adds up to inf, not 1"),
        ([0, 0, 1.5, -0.5], "gives 4 a chance of -0.5"),
        ([0, 0, np.nan, 1], "gives 3 a chance of nan"),
        ([np.nan, 0, 0, 1], "gives 1 a chance of nan"),
        ([0.25] * 4, "gives a chance of 0.25 to 1, which was bid already"),
        ([0, 1, 0, 1], "gives a chance of 1 to 2, which was bid already"),
    ],
)
def test_a_wrong_mix_is_named_by_its_state(mix, cause):
    row = STATES.index(hidden.State(1, (3, 4), 2, (1, 2), ("lost", "won"), -1))
    array = hidden.to_array(GAME, lambda state: dict.fromkeys(state.hand, 1 / len(state.hand)))
    array[row] = mix
    message = f"the mix of seat 1 after it lost with 1, won with 2 (row {row}) {cause}"
    for policy in (array, dict(zip(STATES, array, strict=True)).get):
        with pytest.raises(gops.ArgumentError, match=re.escape(message)):
            hidden.exploitability(GAME, policy)


@pytest.mark.parametrize(
    ("mix", "cause"),
    [
        ({0: 1.0}, "has 0, and cards run from 1 to 4"),
        ({"A": 1.0}, "has 'A'"),
        (5, "has 5"),
        ({1: None}, "gives 1 a chance of None"),
        ([0.5, 0.5], "a list of 4 chances"),
        (None, "not None"),
        (True, "not True"),
        (1.0, "not 1.0"),
    ],
)
def test_a_function_that_returns_no_mix(mix, cause):
    with pytest.raises(gops.ArgumentError, match=f"seat 0 in the first round .*{cause}"):
        hidden.exploitability(GAME, lambda state: mix)


def test_a_function_that_fails_keeps_its_error_as_the_cause():
    with pytest.raises(gops.ArgumentError, match="after it tied with 4: IndexError") as raised:
        hidden.exploitability(GAME, lambda state: state.hand[3])
    assert isinstance(raised.value.__cause__, IndexError)


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (np.ones((81, 4)), r"\(162, 4\), not the shape \(81, 4\)"),
        ("uniform", "must be a function, an array"),
        ([[1], [1, 2]], "must be a function, an array"),
        (np.ones((162, 4), complex), "must be a function, an array"),
        (hidden.solve(HiddenGame(4, "ascending"), iterations=1), "is for 4 cards, prizes asc"),
    ],
)
def test_what_is_no_policy_for_the_game(policy, cause):
    with pytest.raises(gops.ArgumentError, match=cause):
        hidden.best_response(GAME, policy)


def test_batches_cover_the_rows_in_order_and_keep_to_one_seat():
    batches = list(hidden.batches(GAME, 50))
    assert [(batch.seat, len(batch.tensors)) for batch in batches] == [
        *((0, 50), (0, 31), (1, 50), (1, 31))
    ]
    for batch in batches:
        hands = [tuple(np.flatnonzero(mask) + 1) for mask in batch.legal_masks]
        assert hands == [state.hand for state in STATES[batch.rows]]
    assert repr(batches[2]) == "<Batch of seat 1: rows 81 to 130, tensors (50, 66)>"
