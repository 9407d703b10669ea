import copy
import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import gops
from gops.envs import BatchEnv, observe
from oracle import Oracle
from sample_games import whole_family

LEARNER = f"{Path(__file__).parents[2] / 'examples' / 'learner.py'}:Learner"


def random_actions(masks, rng):
    return (rng.random(masks.shape) + masks).argmax(-1)


def run(env, steps, seed=None):
    rng, history = np.random.default_rng(0), [env.reset(seed)]
    for _ in range(steps):
        history.append(env.step(random_actions(history[-1].masks, rng)))
    return history


def same(first, second):
    pairs = zip(first, second, strict=True)
    return all(np.array_equal(*arrays) for steps in pairs for arrays in zip(*steps, strict=True))


def expected_observation(oracle, rounds, seat):
    rules = oracle.rules
    seats = [(seat + turn) % rules.players for turn in range(rules.players)]

    def flags(*sets):
        return [card in cards for cards in sets for card in range(1, rules.cards + 1)]

    hands = [oracle.hands[each] for each in (seats if rules.open_bids else [seat])]
    points = [oracle.pot] + [oracle.scores[each] for each in seats]
    table = flags(*hands, [oracle.prize], oracle.later) + [count / rules.total for count in points]
    if rules.open_bids:
        return np.float32(table)
    lots = rules.players if rules.ties == "first" else 0
    history = np.zeros((rules.cards, 2 * rules.cards + rules.players + lots))
    for row, played in zip(history, rounds, strict=False):
        winner = [played.winner == each for each in seats]
        places = [(played.order.index(each) + 1) / rules.players for each in seats[:lots]]
        row[:] = flags([played.prize], [played.bids[seat]]) + winner + places
    return np.float32([*table, *history.flat])


def leads(scores):
    return np.array([own - max(scores[:s] + scores[s + 1 :]) for s, own in enumerate(scores)])


@whole_family
@pytest.mark.parametrize("objective", ["win", "points"])
def test_games_against_bots_agree_with_the_oracle(rules, objective):
    """The bots' last views tell us each whole game, which the oracle then plays again."""
    finished = []

    class Witness:
        def bid(self, view, rng):
            return rng.choice(view.hand)

        def finish(self, view):
            if view.seat == 1:
                finished.append(view)

    history = iter(run(BatchEnv(1, rules, opponent=Witness, objective=objective, seed=1), 60))
    step = next(history)
    assert len(finished) >= 60 // 13
    for view in finished:
        oracle = Oracle(rules, [played.prize for played in view.rounds] + list(view.later))
        for index, played in enumerate(view.rounds):
            expected = expected_observation(oracle, view.rounds[:index], 0)
            assert np.array_equal(step.observations[0], expected)
            assert set(np.flatnonzero(step.masks[0]) + 1) == oracle.hands[0]
            before = leads(oracle.scores)[0]
            oracle.play(played.bids, played.order)
            after, step = leads(oracle.scores)[0], next(history)
            reward = after - before if objective == "points" else np.sign(after) * oracle.over
            assert (step.rewards[0], step.dones[0]) == (reward, oracle.over)


@whole_family
def test_self_play_shows_each_seat_its_own_side(rules):
    rules, players, rng = replace(rules, cards=6), rules.players, np.random.default_rng(1)
    env = BatchEnv(3, rules, seed=5)
    step, game = env.reset(), gops.Game(rules, seed=5)
    oracle = Oracle(rules, game.prizes)
    while not game.over:
        for seat in range(players):
            expected = expected_observation(oracle, game.rounds, seat)
            assert np.array_equal(step.observations[0, seat], expected)
            assert set(np.flatnonzero(step.masks[0, seat]) + 1) == oracle.hands[seat]
            assert np.array_equal(step.observations[0, seat], observe(game.view(seat)))
        actions = random_actions(step.masks, rng)
        step = env.step(actions)
        played = game.play(*actions[0] + 1)
        oracle.play(played.bids, played.order)
    assert step.rewards[0].tolist() == np.sign(leads(oracle.scores)).tolist()
    assert step.dones[0] and step.masks[0].all()
    assert [(array.shape, array.dtype) for array in step] == [
        ((3, players, env.observation_size), np.float32),
        ((3, players, 6), bool),
        ((3, players), np.float32),
        ((3,), bool),
    ]


@pytest.mark.parametrize("mirror", ["mirror", gops.create_bot("mirror")])
def test_a_built_in_opponent_plays_its_own_game(mirror):
    env = BatchEnv(100, opponent=mirror, seed=1)
    step = env.reset()
    for _ in range(13):
        step = env.step((step.observations[:, 26:39].argmax(1) + 1) % 13)  # One above the prize.
    assert step.rewards.tolist() == [1] * 100


@pytest.mark.parametrize("cards", range(1, 14))
def test_no_row_spills_into_another(cards):
    rules = gops.Rules(cards, prize_order="ascending")
    env, game = BatchEnv(3, rules), gops.Game(rules)
    step = env.reset()
    for card in range(1, cards + 1):
        for seat in range(2):
            expected = observe(game.view(seat))
            assert len(expected) == env.observation_size
            assert (step.observations[:, seat] == expected).all()
            assert (step.masks[:, seat] == expected[:cards]).all()
        game.play(card, cards + 1 - card)
        step = env.step([[card - 1, cards - card]] * 3)


def test_a_seed_fixes_a_series_of_different_runs():
    first, second = (BatchEnv(20, opponent="easy", seed=3) for _ in range(2))
    runs = [run(first, 30), run(first, 30)]
    assert same(runs[0], run(second, 30)) and same(runs[1], run(second, 30))
    assert not same(*runs)
    assert same(runs[0], run(first, 30, seed=3))


def test_no_deal_is_used_twice():
    prizes = [step.observations[:, 0, 26:39].argmax(1) for step in run(BatchEnv(50, seed=1), 38)]
    deals = np.transpose(prizes).reshape(150, 13)
    assert len(np.unique(deals, axis=0)) == 150


def test_each_seat_of_each_game_has_a_bot_of_its_own():
    bots = []

    class Counter:
        def __init__(self):
            self.seats = []
            bots.append(self)

        def bid(self, view, rng):
            self.seats.append(view.seat)
            return view.hand[0]

    run(BatchEnv(2, gops.Rules(players=3), opponent=Counter), 2)
    assert [bot.seats for bot in bots if bot.seats] == [[1, 1], [2, 2], [1, 1], [2, 2]]


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([1, 2], r"shape \(3,\), not \(2,\)"),
        ([[1], [2], [3]], r"not \(3, 1\)"),
        ([[1], 2, 3], "must be an array"),
        (None, "shape"),
        ([1.0, 2.0, 3.0], "integers, not float64"),
        ([True] * 3, "integers, not bool"),
        (["1"] * 3, "integers"),
        ([1, 2, 0], r"action 0 is illegal for seat 0 of game 2, whose legal actions are \[1, 2, 3"),
        ([1, 13, 1], "action 13 is illegal"),
        ([1, -1, 1], "action -1 is illegal"),
        ([1, 2**32 + 1, 1], "action 4294967297 is illegal"),
    ],
)
def test_bad_actions_leave_the_batch_unchanged(actions, cause):
    env, untouched = (BatchEnv(3, opponent="easy", seed=1) for _ in range(2))
    for each in (env, untouched):
        each.reset()
        each.step([0, 0, 0])
    with pytest.raises(gops.ArgumentError, match=cause):
        env.step(actions)
    assert same([env.step([5, 6, 7])], [untouched.step([5, 6, 7])])


@pytest.mark.parametrize("dtype", ["u1", "i4", ">i8", "u8"])
def test_actions_may_have_any_integer_type_and_layout(dtype):
    env = BatchEnv(3, seed=1)
    env.reset()
    actions = np.arange(6).astype(dtype).reshape(2, 3).T
    assert np.array_equal(env.step(actions).masks.argmin(-1), actions)


def test_arrays_are_the_callers_to_keep():
    env = BatchEnv(2, opponent="random", seed=1)
    first = env.reset()
    first.masks[:] = False
    kept = first.observations.copy()
    assert env.step([0, 0]).masks.sum() == 24
    assert np.array_equal(first.observations, kept)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"games": 0}, "games must be"),
        ({"games": 10**7}, "games must be"),
        ({"rules": "standard"}, "rules must be"),
        ({"objective": "margin"}, "win or points"),
        ({"opponent": "nobody"}, "nobody"),
        ({"opponent": 5}, "not a bot"),
        ({"opponent": object}, "not a bot"),
        ({"seed": -1}, "seed must be"),
    ],
)
def test_bad_settings_are_named(arguments, cause):
    with pytest.raises(gops.ArgumentError, match=cause):
        BatchEnv(**{"games": 2} | arguments)


def test_more_crazy_opponents_than_fit_in_memory_are_refused(monkeypatch):
    monkeypatch.setattr("gops.engine.machine.free_memory", lambda: 10**9)
    BatchEnv(1500, opponent="crazy")
    with pytest.raises(gops.LimitError, match="3,000 crazy opponents would need"):
        BatchEnv(1500, gops.Rules(players=3), opponent="crazy")


def test_more_observations_than_fit_in_memory_are_refused(monkeypatch):
    monkeypatch.setattr("gops.engine.machine.free_memory", lambda: 10**9)
    BatchEnv(1_000_000)
    with pytest.raises(gops.LimitError, match="1,000,000 games would need"):
        BatchEnv(1_000_000, gops.Rules.preset("hidden"))


def test_step_needs_a_reset_first_and_after_an_opponent_fails():
    class Stubborn:
        def bid(self, view, rng):
            return 1

    env = BatchEnv(2, opponent=Stubborn)
    with pytest.raises(gops.GopsError, match="reset"):
        env.step([0, 0])
    env.reset()
    env.step([0, 0])
    with pytest.raises(gops.IllegalBidError, match="seat 1 bid 1"):
        env.step([1, 1])
    with pytest.raises(gops.GopsError, match="reset"):
        env.step([1, 1])
    env.reset()
    assert env.step([0, 0]).masks.sum() == 24


def test_an_opponent_may_reset_the_batch_that_is_calling_it():
    class Meddler:
        def bid(self, view, rng):
            env.reset()
            return view.hand[0]

    env = BatchEnv(5, opponent=Meddler)
    env.reset()
    assert env.step([0] * 5).masks.sum() == 5 * 12


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]
)
@pytest.mark.parametrize("opponent", [None, "easy", "crazy", LEARNER])
@pytest.mark.parametrize("rules", [gops.Rules(5), gops.Rules.preset("h2g2", cards=6, players=3)])
def test_a_copy_goes_on_alike_and_apart(duplicate, opponent, rules):
    def go_on(env):
        rng, steps = np.random.default_rng(1), [last]
        for _ in range(14):
            steps.append(env.step(random_actions(steps[-1].masks, rng)))
        return [*steps, env.reset()]

    env = BatchEnv(6, rules, opponent=opponent, objective="points", seed=1)
    last = run(env, 13)[-1]
    twin = duplicate(env)
    assert same(go_on(env), go_on(twin))


def test_unseeded_copies_deal_apart_from_their_next_reset():
    env = BatchEnv(50)
    for _ in range(2):
        assert len({copy.copy(env).reset().observations.tobytes() for _ in range(4)}) == 4
        env.reset()


@pytest.mark.parametrize(
    "rounds", [[[1, 1], [1, 2]], [[0, 1]], [[1]], [[1, 1], [2, 2], [3, 3]], [[1, 1]] * 99]
)
def test_a_damaged_pickle_is_refused_and_leaves_nothing_to_step(rounds):
    env = BatchEnv(1, gops.Rules(cards=3), seed=1)
    env.reset()
    with pytest.raises(gops.ArgumentError):
        env._batch.__setstate__((True, [(0, rounds, [])]))
    with pytest.raises(gops.GopsError, match="reset"):
        env.step([[2, 2]])
