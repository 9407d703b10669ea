"""The solvers: published values, threads, stopping and resuming."""

import _thread
import pickle
from collections import defaultdict
from itertools import product

import numpy as np
import pytest

import gops
from gops import hidden
from gops.hidden import HiddenGame, Solution, cfr

GAME = HiddenGame(4)
METHODS = ("cfr", "cfr+", "dcfr", "pcfr+", "wpdcfr")


def same(first, second):
    return first.curve == second.curve and np.array_equal(first.to_array(), second.to_array())


@pytest.fixture
def progress_every_iteration(monkeypatch):
    monkeypatch.setattr(cfr, "PROGRESS_SECONDS", 0)


@pytest.mark.parametrize(
    ("method", "published"), [("cfr", 0.03258895), ("cfr+", 0.01112985), ("dcfr", 0.00793972)]
)
def test_the_values_that_autocfr_publishes(method, published):
    assert hidden.solve(GAME, method, 100).exploitability == pytest.approx(published, abs=5e-9)


def plain_predictive_cfr(game, iterations, discounted, fading, shared):
    """By recursion over every history. Returns each state's average mix."""
    regrets, latest, sums = (defaultdict(lambda: np.zeros(game.cards)) for _ in range(3))
    deck = range(1, game.cards + 1)

    def mix_of(weights, hand):
        positive = np.maximum(weights, 0)
        return positive / positive.sum() if positive.any() else np.isin(deck, hand) / len(hand)

    def walk(seat, rounds, reach, other_reach, found):
        """`rounds` has our bid and then the opponent's."""
        ours, theirs = [bid for bid, _ in rounds], [bid for _, bid in rounds]
        signs = tuple(int(np.sign(bid - other)) for bid, other in rounds)
        if len(rounds) == game.cards:
            return np.dot(signs, game.prizes) / 2
        key, other_key = (seat, tuple(ours), signs), (1 - seat, tuple(theirs), negated(signs))
        hand, other_hand = ([card for card in deck if card not in bids] for bids in (ours, theirs))
        mix = mix_of(regrets[key] + latest[key], hand)
        other_mix = mix_of(regrets[other_key] + latest[other_key], other_hand)
        values, held = np.zeros(game.cards), np.isin(deck, hand)
        for bid, other in product(hand, other_hand):
            chance, other_chance = mix[bid - 1], other_mix[other - 1]
            values[bid - 1] += other_chance * walk(
                seat, [*rounds, (bid, other)], reach * chance, other_reach * other_chance, found
            )
        regret, _ = found.get(key, (0, 0))
        found[key] = regret + held * other_reach * (values - mix @ values), reach * mix
        return mix @ values

    def negated(signs):
        return tuple(-sign for sign in signs)

    for iteration, seat in product(range(1, iterations + 1), (0, 1)):
        walk(seat, [], 1, 1, found := {})
        for key, (regret, chances) in found.items():
            regrets[key] = discounted(regrets[key] + regret, iteration)
            latest[key] = regret / iteration**fading
            for owner in (0, 1) if shared else [seat]:
                sums[owner, *key[1:]] += iteration**2 * chances

    def average(state):
        signs = tuple(("lost", "tied", "won").index(each) - 1 for each in state.outcomes)
        return mix_of(sums[state.seat, state.bids, signs], state.hand)

    return average


@pytest.mark.parametrize(
    ("method", "discounted", "fading", "unpredictive"),
    [
        ("pcfr+", lambda regrets, _: np.maximum(regrets, 0), 0, "cfr+"),
        ("wpdcfr", lambda r, t: r * np.where(r > 0, t**1.5 / (t**1.5 + 1), 0.5), 0.4, "dcfr"),
    ],
)
def test_a_predictive_method_is_that_of_a_plain_implementation(
    method, discounted, fading, unpredictive
):
    game, shared = HiddenGame(4, [3, 1, 4, 2], "points"), method == "wpdcfr"
    expected = hidden.to_array(game, plain_predictive_cfr(game, 4, discounted, fading, shared))
    assert np.allclose(hidden.solve(game, method, 4).to_array(), expected, rtol=0, atol=1e-9)
    other = hidden.solve(game, unpredictive, 4).to_array()
    assert not np.allclose(other, expected, rtol=0, atol=0.01)


def test_weak_prediction_beats_dcfr_with_one_policy_for_both_seats():
    game = HiddenGame(5)
    solution = hidden.solve(game, "wpdcfr")
    assert solution.exploitability < hidden.solve(game, "dcfr").exploitability / 4
    assert hidden.exploitability(game, solution.to_array()) == pytest.approx(
        solution.exploitability
    )
    assert solution.first_bids[0] == solution.first_bids[1]


@pytest.mark.parametrize("objective", ["win", "points"])
@pytest.mark.parametrize("prizes", [[1, 2], [2, 3, 1], [4, 1, 5, 2, 3]], ids=str)
def test_a_solve_nears_an_equilibrium_of_value_0(prizes, objective):
    game = HiddenGame(len(prizes), prizes, objective)
    solution = hidden.solve(game)
    assert solution.exploitability < 0.003
    assert abs(hidden.value(game, solution, solution)) <= 2 * solution.exploitability


def test_any_number_of_threads_gives_the_same_bits():
    one, *more = (hidden.solve(HiddenGame(7), iterations=3, jobs=jobs) for jobs in (1, 2, 5))
    assert all(same(one, other) for other in more)


def test_the_curve_is_even_on_a_log_axis_and_ends_at_the_last_iteration():
    curve = dict(hidden.solve(GAME, iterations=222).curve)
    assert list(curve) == [
        *range(1, 11),
        13,
        16,
        20,
        25,
        32,
        40,
        50,
        63,
        80,
        100,
        130,
        160,
        200,
        222,
    ]
    assert curve[63] == hidden.solve(GAME, iterations=63).exploitability


def test_the_curve_of_the_largest_game_is_sparse(monkeypatch):
    monkeypatch.setattr(cfr, "MAX_CARDS", GAME.cards)
    curve = dict(hidden.solve(GAME, iterations=222).curve)
    assert list(curve) == [1, 2, 5, 10, 20, 50, 100, 200, 222]


@pytest.mark.parametrize("method", METHODS)
def test_resuming_gives_the_unbroken_solve(method, tmp_path):
    straight = hidden.solve(GAME, method, 60, out=tmp_path / "straight")
    begun = hidden.solve(GAME, method, 27, out=tmp_path / "broken")
    assert same(hidden.resume(begun, 60), straight)
    assert same(hidden.resume(pickle.loads(pickle.dumps(begun)), 27), begun)
    assert same(begun, hidden.solve(GAME, method, 27))
    hidden.solve(GAME, method, 60, out=tmp_path / "broken")
    assert (tmp_path / "broken").read_bytes() == (tmp_path / "straight").read_bytes()


@pytest.mark.usefixtures("progress_every_iteration")
def test_a_resumed_solve_does_only_what_is_left(tmp_path):
    calls = []
    for iterations in (2, 4, 4):
        hidden.solve(
            GAME, "cfr", iterations, out=tmp_path / "s", progress=lambda *a: calls.append(a)
        )
    assert calls == [(1, 2), (2, 2), (3, 4), (4, 4)]


def test_fewer_iterations_than_are_done_are_refused(tmp_path):
    solution = hidden.solve(GAME, iterations=20, out=tmp_path / "s")
    with pytest.raises(gops.ArgumentError, match="20 iterations already"):
        hidden.resume(solution, 10)
    with pytest.raises(gops.ArgumentError, match="20 iterations already"):
        hidden.solve(GAME, iterations=10, out=tmp_path / "s")


@pytest.mark.parametrize(
    ("game", "method"), [(GAME, "cfr"), (HiddenGame(4, objective="points"), "dcfr")]
)
def test_the_file_of_another_solve_is_left_alone(game, method, tmp_path):
    kept = hidden.solve(GAME, iterations=5, out=tmp_path / "s")
    with pytest.raises(gops.SolutionError, match=r"from another solve \(dcfr, 4 cards"):
        hidden.solve(game, method, out=tmp_path / "s")
    assert same(Solution.load(tmp_path / "s"), kept)


@pytest.mark.usefixtures("progress_every_iteration")
def test_ctrl_c_within_an_iteration_saves_a_whole_one(tmp_path, monkeypatch):
    def interrupted(sweeper, method, iteration, *arrays):
        if iteration == 17:
            _thread.interrupt_main()
        iterate(sweeper, method, iteration, *arrays)

    iterate, expected = cfr.iterate, hidden.solve(GAME, iterations=17)
    monkeypatch.setattr(cfr, "iterate", interrupted)
    with pytest.raises(KeyboardInterrupt):
        hidden.solve(GAME, out=tmp_path / "s")
    assert same(Solution.load(tmp_path / "s"), expected)


@pytest.mark.usefixtures("progress_every_iteration")
def test_a_failure_within_an_iteration_leaves_the_last_timed_save(tmp_path, monkeypatch):
    def failing(sweeper, method, iteration, *arrays):
        iterate(sweeper, method, iteration, *arrays)
        if iteration == 12:
            raise MemoryError

    iterate, expected = cfr.iterate, hidden.solve(GAME, iterations=11)
    monkeypatch.setattr(cfr, "iterate", failing)
    monkeypatch.setattr(cfr, "SAVE_SECONDS", 0)
    with pytest.raises(MemoryError):
        hidden.solve(GAME, out=tmp_path / "s")
    assert same(Solution.load(tmp_path / "s"), expected)


def test_a_file_that_cannot_be_written_stops_the_solve_at_once(tmp_path):
    with pytest.raises(gops.SolutionError, match=r"cannot write .*there is no folder"):
        hidden.solve(GAME, iterations=10**9, out=tmp_path / "missing" / "s")


def test_a_game_that_cannot_fit_is_refused_before_it_is_built(monkeypatch):
    monkeypatch.setattr("gops.engine.machine.free_memory", lambda: 200_000_000)
    assert hidden.memory_needed(HiddenGame(7)) < 200e6 < hidden.memory_needed(HiddenGame(8)) < 4e8
    for work in (hidden.solve, hidden.states, lambda game: hidden.to_array(game, print)):
        with pytest.raises(gops.LimitError, match=r"8 cards .* and 200 MB is free"):
            work(HiddenGame(8))


def test_a_mix_is_its_row_of_the_array():
    solution = hidden.solve(HiddenGame(5), iterations=10)
    for state, row in zip(hidden.states(solution.game), solution.to_array(), strict=True):
        mix = solution.mix(state.seat, state.bids, state.outcomes)
        assert mix == {card: row[card - 1] for card in state.hand}
    assert solution.first_bids[1] == tuple(solution.to_array()[2124 // 2])


@pytest.mark.parametrize(
    ("bids", "outcomes", "cause"),
    [
        ([1], ["won"], "no seat has a choice after it won with 1"),
        ([2, 2], ["won", "lost"], "no seat has a choice"),
        ([1, 2, 3], ["tied"] * 3, "no seat has a choice"),
        ([2], [], "differ in length"),
        ([2], ["win"], "won, lost or tied"),
        ([2], "won", "must be a list"),
    ],
)
def test_a_mix_in_no_state(bids, outcomes, cause):
    with pytest.raises(gops.ArgumentError, match=cause):
        hidden.solve(GAME, iterations=1).mix(0, bids, outcomes)


def test_how_a_solution_is_shown():
    solution = hidden.solve(GAME, "cfr+", 100)
    assert repr(solution) == (
        "<Solution for 4 cards, prizes descending, playing to win: "
        "exploitability 0.0111 after 100 iterations of CFR+>"
    )
    assert "<td>Seat 0</td><td>3.6%</td><td>0.1%</td>" in solution._repr_html_()


def test_the_plot_has_each_curve_on_log_axes():
    pytest.importorskip("matplotlib")
    from gops.hidden.plots import draw

    solutions = [hidden.solve(GAME, method, 30) for method in METHODS]
    (axes,) = draw(*solutions).axes
    assert (axes.get_xscale(), axes.get_yscale()) == ("log", "log")
    for line, solution in zip(axes.lines, solutions, strict=True):
        assert line.get_label() == solution.method.upper()
        assert np.array_equal(line.get_xydata(), solution.curve)
    for wrong in ([], [solutions], [solutions[0], hidden.solve(HiddenGame(3), iterations=1)]):
        with pytest.raises(gops.ArgumentError):
            draw(*wrong)
