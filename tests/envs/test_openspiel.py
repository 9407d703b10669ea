import copy
import pickle
from dataclasses import replace
from itertools import permutations
from types import SimpleNamespace

import pytest

import gops
import gops.arena
from extras import import_openspiel
from sample_games import (
    every_hidden_variant,
    random_game,
    whole_family,
    with_other_hidden_bids,
)

pyspiel = import_openspiel()
spiel_policy = import_openspiel("open_spiel.python.policy")

from gops.envs.openspiel import MCTS, GopsBot, OpenSpielBot, OpenSpielPolicy  # noqa: E402
from spiel_solvers import every_solver, train  # noqa: E402

RULES = gops.Rules(cards=5, ties="discard")


class Witness:
    def __init__(self):
        self.views = []

    def bid(self, view, rng):
        self.views.append(view)
        return rng.choice(view.hand)

    def finish(self, view):
        self.views.append(view)


class Keeper(pyspiel.Bot):
    def step(self, state):
        self.state = state.clone()
        return state.legal_actions(0)[0]


def state_shown(view, seed=1):
    """What an OpenSpiel bot is given for this view."""
    keeper = Keeper()
    OpenSpielBot(lambda *_: keeper).bid(view, gops.Rng(seed))
    return keeper.state


def load(turn_based=False, **parameters):
    game = pyspiel.load_game("goofspiel", {"num_cards": 5} | parameters)
    return pyspiel.convert_to_turn_based(game) if turn_based else game


@pytest.mark.parametrize("turn_based", [False, True])
@pytest.mark.parametrize("order", ["random", "ascending", "descending"])
@pytest.mark.parametrize(("players", "hidden"), [(2, False), (2, True), (3, False), (6, True)])
def test_our_bots_see_openspiels_game_truly(turn_based, order, players, hidden):
    parameters = {"players": players, "points_order": order, "imp_info": hidden}
    game = load(turn_based, returns_type="total_points", **parameters)
    rules = gops.Rules(5, players, "discard", prize_order=order.replace("random", "shuffled"))
    for seed in range(5):
        witnesses = [Witness() for _ in range(players)]
        bots = [GopsBot(bot, seat, seed + seat) for seat, bot in enumerate(witnesses)]
        state = game.new_initial_state()
        points = pyspiel.evaluate_bots(state, bots, seed)
        bots[-1].finish(state)
        end = witnesses[-1].views[-1]
        assert list(end.scores) == points
        # Each seat saw what our own game shows it, and so no pending or hidden bid.
        ours = gops.Game(replace(rules, open_bids=not hidden), prizes=[r.prize for r in end.rounds])
        for index, played in enumerate(end.rounds[:-1]):
            assert [bot.views[index] for bot in witnesses] == list(map(ours.view, range(players)))
            ours.play(*played.bids)


def test_normal_beats_openspiels_random_bot_there():
    game = load(num_cards=13)
    bots = [pyspiel.make_uniform_random_bot(0, 1), GopsBot(gops.create_bot("normal"), 1, seed=1)]
    assert sum(pyspiel.evaluate_bots(game.new_initial_state(), bots, n)[1] for n in range(50)) > 30


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (load(num_turns=3), "num_turns"),
        (load(num_cards=14), "cards must be"),
        (load(players=7), "players must be"),
        (pyspiel.load_game("tic_tac_toe"), "must be goofspiel"),
    ],
)
def test_games_that_are_not_ours_are_refused(game, cause):
    with pytest.raises(gops.RulesError, match=cause):
        GopsBot(Witness(), 0).step(game.new_initial_state())


@pytest.mark.parametrize("turn_based", [False, True])
@pytest.mark.parametrize("players", [2, 3])
def test_its_bot_is_always_first_to_move_and_holds_our_hand(turn_based, players):
    class Highest(pyspiel.Bot):
        def step(self, state):
            assert state.is_simultaneous_node() != turn_based
            assert len(state.history()) == (5 - len(state.legal_actions(0))) * (players + 1) + 1
            states.append(state.clone())
            return state.legal_actions(0)[-1]

    bot = OpenSpielBot(lambda game, seed: Highest(), turn_based=turn_based)
    for rounds in range(5):
        for seat in range(players):
            states, view = [], random_game(replace(RULES, players=players), 2, rounds).view(seat)
            assert bot.bid(view, gops.Rng(1)) == view.hand[-1]
            if rounds < 4:
                points = " ".join(map(str, view.scores[seat:] + view.scores[:seat]))
                assert f"Points: {points}" in str(states[0])
                assert states[0].history()[-1] == view.prize - 1


@pytest.mark.parametrize(("turn_based", "native"), [(False, False), (True, False), (True, True)])
def test_its_policies_state_their_mix_and_bid_from_it(turn_based, native):
    game = load(turn_based, num_cards=3)
    uniform = (pyspiel if native else spiel_policy).UniformRandomPolicy(game)
    bot, rng = OpenSpielPolicy(uniform, game), gops.Rng(1)
    for rounds in range(3):
        view = random_game(replace(RULES, cards=3), 1, rounds).view(1)
        assert bot.policy(view) == pytest.approx(dict.fromkeys(view.hand, 1 / len(view.hand)))
        assert {bot.bid(view, rng) for _ in range(60)} == set(view.hand)


def test_mcts_loads_by_name_pickles_and_repeats_by_seed():
    bot = gops.create_bot("gops.envs.openspiel:MCTS:simulations=50")
    twin = pickle.loads(pickle.dumps(bot))
    view = random_game(gops.Rules(ties="discard"), 1, 2).view(1)
    bids = [bot.bid(view, gops.Rng(seed)) for seed in range(10)]
    assert bids == [twin.bid(view, gops.Rng(seed)) for seed in range(10)]
    assert len(set(bids)) > 1


@pytest.mark.parametrize("seat", [0, 1])
def test_mcts_finds_a_forced_win_from_either_seat(seat):
    game = gops.Game(gops.Rules(cards=4, ties="discard"), prizes=[3, 1, 4, 2])
    for bids in [(1, 4), (2, 1)]:  # Leaves 3 4 against 2 3. Only 4 on the 4 is sure to win.
        game.play(*(bids[::-1] if seat else bids))
    assert MCTS(200).bid(game.view(seat), gops.Rng(1)) == 4


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (gops.Rules(), "5 cards, 2 players, ties=discard"),
        (replace(RULES, first_to_target=True), "no first_to_target"),
        (replace(RULES, prize_order="ascending"), "needs shuffled prizes"),
        (replace(RULES, open_bids=False), "needs open bids"),
    ],
)
def test_a_policy_refuses_rules_that_it_was_not_made_for(rules, cause):
    bot = OpenSpielPolicy(spiel_policy.UniformRandomPolicy(load()), load())
    with pytest.raises(gops.RulesError, match=cause):
        bot.bid(gops.Game(rules).view(0), gops.Rng(1))


@whole_family
def test_its_bots_are_shown_the_true_game_under_every_rule(rules):
    """The state that a bot was given, played on as the real game was, must end as that did."""
    rules = replace(rules, cards=8)
    shown = 1 if rules.open_bids else 0  # A round with hidden bids would be made up.
    for seed in range(10):
        seat, game = seed % rules.players, random_game(rules, seed)
        seats = [(seat + turn) % rules.players for turn in range(rules.players)]
        if len(game.rounds) == shown:
            continue
        state = state_shown(random_game(rules, seed, shown).view(seat))
        for index, played in enumerate(game.rounds[shown:]):
            if state.is_terminal():  # Its own game plays the last round by itself.
                break
            assert state.is_chance_node() == (index > 0 and not rules.fixed_prizes)
            if state.is_chance_node():
                state.apply_action(played.prize - 1)
            state.apply_actions([played.bids[each] - 1 for each in seats])
            if played.order:
                orders = list(permutations(seats))
                assert len(state.chance_outcomes()) == len(orders)
                state.apply_action(orders.index(played.order))
        assert state.is_terminal()
        winners = [seats[player] for player, won in enumerate(state.returns()) if won == 1]
        assert winners == ([] if game.winner is None else [game.winner])
    view = gops.Game(replace(rules, cards=4), seed=1).view(1)
    assert MCTS(10).bid(view, gops.Rng(1)) in view.hand


@every_hidden_variant
def test_its_bots_are_shown_bids_that_fit_and_not_the_hidden_ones(rules):
    games = [random_game(rules, seed, 2) for seed in range(10)]
    pairs = [(game, with_other_hidden_bids(game, 1)) for game in games if not game.over]
    assert len(pairs) > 3
    for game, twin in pairs:
        view = game.view(1)
        assert state_shown(view).history() == state_shown(twin.view(1)).history()
        assert state_shown(view).legal_actions(0) == [card - 1 for card in view.hand]
        assert len({str(state_shown(view, seed)) for seed in range(8)}) > 1


@pytest.mark.parametrize("order", ["random", "ascending", "descending"])
@pytest.mark.parametrize("players", [2, 4])
def test_under_hidden_bids_its_bots_are_in_the_true_information_state(order, players):
    game = load(players=players, points_order=order, imp_info=True)
    for seed in range(10):
        witness, state = Witness(), game.new_initial_state()
        others = [pyspiel.make_uniform_random_bot(seat, seed + seat) for seat in range(1, players)]
        bots = [GopsBot(witness, 0, seed), *others]
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(state.legal_actions()[seed % 2])
            actions = [bot.step(state) for bot in bots]
            shown = state_shown(witness.views[-1])
            assert shown.information_state_string(0) == state.information_state_string(0)
            state.apply_actions(actions)


def test_its_compiled_bots_are_refused_a_game_written_in_python():
    bot = OpenSpielBot(lambda game, seed: pyspiel.make_uniform_random_bot(0, seed))
    assert bot.bid(gops.Game(RULES).view(1), gops.Rng(1)) in range(1, 6)
    with pytest.raises(gops.RulesError, match="ties=discard"):
        bot.bid(gops.Game().view(1), gops.Rng(1))


def test_mcts_counts_a_carried_pot():
    game = gops.Game(gops.Rules(cards=5), prizes=[3, 4, 5, 1, 2])
    for bids in [(1, 4), (2, 2), (3, 3)]:  # Leaves 4 5 against 1 5, with 9 on the ace.
        game.play(*bids)
    assert {MCTS(200).bid(game.view(0), gops.Rng(seed)) for seed in range(5)} == {5}


def test_mcts_and_a_policy_meet_in_the_arena():
    game = load()
    uniform = OpenSpielPolicy(spiel_policy.UniformRandomPolicy(game), game)
    mcts = "gops.envs.openspiel:MCTS:simulations=200"
    assert gops.arena.match(mcts, uniform, rules=RULES, games=100, seed=1, jobs=1).score > 0.6


@pytest.mark.parametrize("form", ["average_policy", "tabular_average_policy"])
@pytest.mark.parametrize("hidden_bids", [False, True])
def test_a_compiled_solvers_policy_outlives_it_and_is_copied_whole(form, hidden_bids):
    rules, game = replace(RULES, cards=4), load(True, num_cards=4, imp_info=hidden_bids)
    solver = pyspiel.CFRPlusSolver(game)
    solver.evaluate_and_update_policy()
    solver.evaluate_and_update_policy()
    policy = getattr(solver, form)()
    views = [random_game(rules, seed, seed % 4).view(seed % 3 % 2) for seed in range(200)]
    asked_each_time = SimpleNamespace(action_probabilities=policy.action_probabilities)
    expected = list(map(OpenSpielPolicy(asked_each_time, game).policy, views))
    bot = OpenSpielPolicy(policy, game)
    del solver, policy, asked_each_time
    for each in (bot, copy.deepcopy(bot), pickle.loads(pickle.dumps(bot))):
        assert list(map(each.policy, views)) == expected


@pytest.mark.parametrize("order", ["ascending", "descending"])
@pytest.mark.parametrize(("players", "cards", "hidden"), [(2, 4, True), (4, 3, False)])
def test_a_policy_for_a_fixed_order_gives_its_own_mix(order, players, cards, hidden):
    game = load(True, num_cards=cards, players=players, points_order=order, imp_info=hidden)
    _solver, policy = train("outcome", game)
    bot = pickle.loads(pickle.dumps(OpenSpielPolicy(policy, game)))
    rules = gops.Rules(cards, players, "discard", prize_order=order, open_bids=not hidden)
    for seed in range(30):
        ours, state = random_game(rules, seed, seed % (cards - 1)), game.new_initial_state()
        for played in ours.rounds:
            for bid in played.bids:
                state.apply_action(bid - 1)
        mix = {action + 1: share for action, share in policy.get_state_policy(state, 0)}
        assert bot.policy(ours.view(0)) == pytest.approx(mix)


def test_a_compiled_solvers_policy_plays_a_match():
    game = load(True, num_cards=3)
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(50):
        solver.evaluate_and_update_policy()
    bot, rules = OpenSpielPolicy(solver.average_policy(), game), replace(RULES, cards=3)
    assert gops.arena.match(bot, "random", rules=rules, games=200, seed=1, jobs=1).score > 0.6


@every_solver
@pytest.mark.parametrize(
    "change",
    [
        {"num_cards": 2},
        {"points_order": "ascending"},
        {"points_order": "descending"},
        {"imp_info": True},
        {"players": 3},
        {"num_turns": 1},
    ],
    ids=str,
)
def test_a_policy_for_another_game_is_refused(solver, change):
    _solver, policy = train(solver, load(True, **{"num_cards": 3} | change))
    with pytest.raises(gops.ArgumentError, match="the policy is for"):
        OpenSpielPolicy(policy, load(True, num_cards=3))


@every_solver
def test_a_policy_for_this_game_gives_its_own_mix(solver):
    game = load(True, num_cards=3)
    _solver, policy = train(solver, game)
    view = gops.Game(replace(RULES, cards=3), prizes=[2, 1, 3]).view(0)
    mix = policy.action_probabilities(game.new_initial_state().child(1))
    expected = {action + 1: share for action, share in mix.items()}
    assert OpenSpielPolicy(policy, game).policy(view) == expected


def test_a_policy_too_large_to_read_is_checked_too():
    _solver, policy = train("outcome", load(True, num_cards=7))
    assert OpenSpielPolicy(policy, load(True, num_cards=7))
    with pytest.raises(gops.ArgumentError, match="knows no first state"):
        OpenSpielPolicy(policy, load(True, num_cards=6))


def test_a_table_that_lacks_a_state_says_so():
    game = load(True, num_cards=3)
    table = pyspiel.UniformRandomPolicy(game).policy_table()
    openings = {text: mix for text, mix in table.items() if len(mix) == 3}
    bot = OpenSpielPolicy(pyspiel.TabularPolicy(openings), game)
    with pytest.raises(gops.BotError, match="no mix for this position"):
        bot.bid(random_game(replace(RULES, cards=3), 1, 1).view(0), gops.Rng(1))


@pytest.mark.parametrize("turn_based", [False, True])
def test_a_compiled_policy_too_large_to_read_plays_but_is_not_copied(turn_based):
    bot = OpenSpielPolicy(pyspiel.UniformPolicy(), load(turn_based, num_cards=6))
    assert len(bot.policy(gops.Game(replace(RULES, cards=6)).view(1))) == 6
    with pytest.raises(gops.LimitError, match="over 5 cards"):
        pickle.dumps(bot)
