"""Pairs of games that differ only in cards that a seat has not seen must look alike to it."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

import gops
from gops.envs import BatchEnv, observe
from gops.envs.gymnasium import GoofspielEnv
from gops.envs.pettingzoo import env as in_turn
from gops.envs.pettingzoo import parallel_env
from sample_games import every_hidden_variant, random_game, with_other_hidden_bids


def twins(rules, seat, count=3):
    """Pairs of unfinished games."""
    games = (random_game(rules, seed, 2 + seed % 5) for seed in range(100))
    pairs = ((game, with_other_hidden_bids(game, seat)) for game in games if not game.over)
    found = (pair for pair in pairs if pair[1])
    return [next(found) for _ in range(count)]


def assert_alike(given_in, rules, seat):
    """`given_in(game)` plays the game, and returns all that the seat was given."""
    for game, twin in twins(rules, seat):
        np.testing.assert_equal(given_in(game), given_in(twin))


def scripted(game, given):
    """Opponents that bid as in the game, and note in `given` all that they get."""

    class Scripted:
        def bid(self, view, rng):
            given.setdefault(view.seat, []).append((pickle.dumps(view), rng.random()))
            return game.rounds[len(view.rounds)].bids[view.seat]

    return Scripted


@every_hidden_variant
def test_in_a_batch_in_self_play(rules):
    def given_in(game):
        env = BatchEnv(1, rules, objective="points", seed=game.seed)
        steps = [env.reset(), *(env.step([np.array(played.bids) - 1]) for played in game.rounds)]
        return [(seen[0, 1], mask[0, 1], reward[0, 1], done) for seen, mask, reward, done in steps]

    assert_alike(given_in, rules, 1)


@every_hidden_variant
@pytest.mark.parametrize("seat", [0, -1])
def test_in_a_batch_against_bots(rules, seat):
    def given_in(game):
        given = {}
        env = BatchEnv(1, rules, opponent=scripted(game, given), objective="points", seed=game.seed)
        given[0] = [env.reset(), *(env.step([played.bids[0] - 1]) for played in game.rounds)]
        with pytest.raises(gops.IllegalBidError) as error:
            env.step([game.rounds[0].bids[0] - 1])
        given[0].append(str(error.value))
        return given[seat % rules.players]

    assert_alike(given_in, rules, seat % rules.players)


@pytest.mark.parametrize("open_bids", [False, True])
def test_a_built_in_opponent_in_a_batch_cannot_tell_which_card_it_beat(open_bids):
    """With open bids it can, which shows that a leak would be noticed."""

    def rewards(first_actions):
        rules = gops.Rules(cards=8, ties="discard", open_bids=open_bids)
        env = BatchEnv(60, rules, opponent="hard", objective="points", seed=1)
        env.reset()
        return np.array([env.step([each] * 60).rewards for each in (*first_actions, *range(2, 8))])

    one, other = rewards((0, 1)), rewards((1, 0))
    same_start = (one[:2] == other[:2]).all(0)
    assert same_start.sum() > 10
    assert np.array_equal(one[:, same_start], other[:, same_start]) != open_bids


@every_hidden_variant
@pytest.mark.parametrize(("seat", "mode"), [(0, "ansi"), (0, "rgb_array"), (-1, None)])
def test_in_gymnasium(rules, seat, mode):
    def given_in(game):
        given = {}
        opponent = scripted(game, given)
        env = GoofspielEnv(rules, opponent=opponent, objective="points", render_mode=mode)
        given[0] = [env.reset(seed=game.seed)]
        given[0] += [env.step(played.bids[0] - 1) for played in game.rounds]
        given[0] += [env.step(game.rounds[0].bids[0] - 1), env.action_masks(), env.render()]
        return given[seat % rules.players]

    assert_alike(given_in, rules, seat % rules.players)


def test_in_gymnasium_an_opponents_generator_says_nothing_of_anothers_thinking():
    class Thinker:
        def bid(self, view, rng):
            if view.seat == 2:
                drawn.append(rng.random())
            for _ in range(draws):
                rng.random()
            return view.hand[0]

    drawn = []
    for draws in (1, 2):  # noqa: B007 - the bot reads it.
        env = GoofspielEnv(gops.Rules.preset("hidden", players=3), opponent=Thinker)
        env.reset(seed=1)
        env.step(0)
    assert drawn[0] == drawn[1]


@every_hidden_variant
@pytest.mark.parametrize("seat", [0, 1])
def test_in_pettingzoo(rules, seat):
    def given_in(game):
        table, given = in_turn(rules, objective="points", render_mode="ansi"), []
        table.reset(seed=game.seed)
        for played in game.rounds:
            for bid in played.bids:
                table.step(bid - 1)
                agent = f"player_{seat}"
                given.append((table.observe(agent), table.rewards[agent], table.infos[agent]))
        return given, table.render()

    assert_alike(given_in, rules, seat)


def test_pettingzoos_picture_shows_no_hand_and_its_state_shows_all():
    rules, pictures, states = gops.Rules.preset("hidden", cards=5), [], []
    for first, second in [(2, 0), (3, 0), (2, 1)]:
        table = parallel_env(rules, render_mode="rgb_array")
        table.reset(seed=1)
        table.step({"player_0": first, "player_1": second})
        pictures.append(table.render().tobytes())
        states.append(table.state().tobytes())
        assert table.state() in table.state_space
    assert (len(set(pictures)), len(set(states))) == (1, 3)


def test_a_render_shows_your_hand_and_at_the_end_all():
    rules = gops.Rules.preset("hidden", cards=3, first_to_target=True)
    env = GoofspielEnv(rules, opponent="mirror", render_mode="ansi")
    env.reset(seed=1)
    env.step(0)
    assert env.render().splitlines()[1:] == [
        "player_0: 0 points, hand [2, 3]",
        "player_1: 3 points, hand hidden",
    ]
    env.step(2)
    env.step(1)
    assert "hidden" not in env.render()


@every_hidden_variant
def test_views_that_differ_have_observations_that_differ(rules):
    games = [random_game(replace(rules, cards=5), seed, seed % 4) for seed in range(300)]
    views = {game.view(1) for game in games if not game.over}
    assert len({observe(view).tobytes() for view in views}) == len(views) > 20
