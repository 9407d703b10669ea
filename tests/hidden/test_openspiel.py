"""The game, the measures, the tensors and the solvers beside OpenSpiel's own."""

import pickle

import numpy as np
import pytest

import gops
from gops import hidden
from gops.hidden import HiddenGame

pyspiel = pytest.importorskip("pyspiel")

from open_spiel.python import policy as policies  # noqa: E402
from open_spiel.python.algorithms import expected_game_score, exploitability  # noqa: E402

from spiel_solvers import every_solver, train  # noqa: E402

ORDERS, OBJECTIVES = ("descending", "ascending"), ("win", "points")


def load(game, turn_based=True, **more):
    parameters = {
        "imp_info": True,
        "num_cards": game.cards,
        "points_order": game.order,
        "returns_type": "win_loss" if game.objective == "win" else "point_difference",
    }
    loader = pyspiel.load_game_as_turn_based if turn_based else pyspiel.load_game
    return loader("goofspiel", parameters | more)


def random_table(spiel_game, seed):
    """Drawn over OpenSpiel's own list of states, so that it owes nothing to ours."""
    rng, table = np.random.default_rng(seed), {}
    for name, mix in sorted(pyspiel.UniformRandomPolicy(spiel_game).policy_table().items()):
        chances = rng.dirichlet([0.4] * len(mix))
        table[name] = [(action, chance) for (action, _), chance in zip(mix, chances, strict=True)]
    return pyspiel.TabularPolicy(table)


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("cards", [3, 4, 5])
def test_a_random_policy_has_the_same_exploitability(cards, order, objective):
    game = HiddenGame(cards, order, objective)
    table = random_table(load(game), cards)
    assert len(table.policy_table()) == game.state_count
    expected = pyspiel.exploitability(load(game), table)
    assert hidden.exploitability(game, table) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("turn_based", [False, True])
@pytest.mark.parametrize("objective", OBJECTIVES)
def test_python_policies_have_the_same_value_in_either_form(objective, turn_based):
    game = HiddenGame(4, objective=objective)
    spiel_game = load(game, turn_based)
    table = policies.TabularPolicy(spiel_game)
    weights = table.legal_actions_mask * np.random.default_rng(1).random((game.state_count, 4))
    table.action_probability_array = weights / weights.sum(1, keepdims=True)
    for policy in (table, hidden.to_openspiel(game, table)):
        given = [policy, policy] if turn_based else policy
        expected = expected_game_score.policy_value(spiel_game.new_initial_state(), given)[0]
        assert hidden.value(game, table, table) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("order", ORDERS)
def test_openspiel_measures_a_solution_as_we_do(order):
    solution = hidden.solve(HiddenGame(4, order), iterations=50)
    policy = pickle.loads(pickle.dumps(solution.to_openspiel()))
    native = policies.python_policy_to_pyspiel_policy(policy.to_tabular())
    for measured in (
        exploitability.exploitability(policy.game, policy),
        pyspiel.exploitability(policy.game, native),
        hidden.exploitability(solution.game, policy),
    ):
        assert measured == pytest.approx(solution.exploitability, abs=1e-9)


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("method", ["cfr", "cfr+"])
def test_the_first_iterations_are_openspiels(method, objective):
    """Later on, a regret that should be 0 may round to above it, and then the runs part."""
    game = HiddenGame(4, objective=objective)
    solver = {"cfr": pyspiel.CFRSolver, "cfr+": pyspiel.CFRPlusSolver}[method](load(game))
    for _ in range(6):
        solver.evaluate_and_update_policy()
    expected = hidden.solve(game, method, 6).exploitability
    assert hidden.exploitability(game, solver.average_policy()) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("egocentric", [False, True])
@pytest.mark.parametrize("turn_based", [False, True])
@pytest.mark.parametrize(
    "game", [HiddenGame(2), HiddenGame(4, "ascending"), HiddenGame(5)], ids=str
)
def test_tensors_and_masks_are_openspiels(game, turn_based, egocentric):
    seen = []

    class Watcher(policies.UniformRandomPolicy):
        def action_probabilities(self, state, player_id=None):
            seat = state.current_player() if turn_based else player_id
            seen.append((state.information_state_tensor(seat), state.legal_actions_mask(seat)))
            return super().action_probabilities(state, player_id)

    hidden.to_array(game, Watcher(load(game, turn_based, egocentric=egocentric)))
    batches = list(hidden.batches(game, 500, turn_based=turn_based, egocentric=egocentric))
    tensors, masks = zip(*seen, strict=True)
    assert np.array_equal(np.concatenate([batch.tensors for batch in batches]), tensors)
    assert np.array_equal(np.concatenate([batch.legal_masks for batch in batches]), masks)


other_games = pytest.mark.parametrize(
    "change",
    [
        {"num_cards": 3},
        {"points_order": "ascending"},
        {"points_order": "random"},
        {"imp_info": False},
        {"players": 3},
        {"num_turns": 2},
    ],
    ids=str,
)


@other_games
@pytest.mark.parametrize("turn_based", [False, True])
def test_a_policy_for_another_game_is_refused(change, turn_based):
    policy = policies.UniformRandomPolicy(load(HiddenGame(4), turn_based, **change))
    with pytest.raises(gops.ArgumentError, match=f"is for goofspiel with {next(iter(change))}="):
        hidden.exploitability(HiddenGame(4), policy)


@other_games
@every_solver
def test_a_solvers_policy_for_another_game_is_refused(change, solver):
    """Most of them bid uniformly in a state that they never met, which measures 0.7083333."""
    _solver, policy = train(solver, load(HiddenGame(4), **change))
    for use in (hidden.exploitability, hidden.to_array):
        with pytest.raises(gops.ArgumentError, match="the policy is for"):
            use(HiddenGame(4), policy)


@every_solver
@pytest.mark.parametrize("change", [{}, {"egocentric": True, "returns_type": "total_points"}])
def test_a_solvers_policy_for_this_game_is_measured_in_silence(solver, change, capfd):
    game = HiddenGame(4)
    _solver, policy = train(solver, load(game, **change))
    measure = pyspiel if isinstance(policy, pyspiel.Policy) else exploitability
    expected = measure.exploitability(load(game), policy)
    assert hidden.exploitability(game, policy) == pytest.approx(expected, abs=1e-9)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("kind", [pyspiel.TabularPolicy, pyspiel.PartialTabularPolicy])
def test_a_native_table_for_another_game_is_refused(kind):
    table = random_table(load(HiddenGame(4, "ascending")), 1).policy_table()
    with pytest.raises(gops.ArgumentError, match="points_order=ascending, not descending"):
        hidden.exploitability(HiddenGame(4), kind(table))


def test_a_converted_policy_refuses_the_states_of_another_game():
    policy = hidden.solve(HiddenGame(4), iterations=1).to_openspiel()
    with pytest.raises(gops.ArgumentError, match=r"goofspiel.*ascending"):
        policy.action_probabilities(load(HiddenGame(4, "ascending")).new_initial_state())
    with pytest.raises(gops.ArgumentError, match="give a player_id"):
        policy.action_probabilities(load(HiddenGame(4), False).new_initial_state())


def test_openspiel_has_no_other_order():
    with pytest.raises(gops.RulesError, match="descending or ascending, not 2 3 1"):
        hidden.solve(HiddenGame(3, [2, 3, 1]), iterations=1).to_openspiel()


def test_openspiel_carries_no_prize():
    for use in (hidden.batches, lambda game: hidden.solve(game, iterations=1).to_openspiel()):
        with pytest.raises(gops.RulesError, match="discards a tied prize"):
            use(HiddenGame(3, ties="carry"))
