import pickle
from dataclasses import replace
from functools import partial

import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, render_test, seed_test

import gops
from gops.envs import observe
from gops.envs.pettingzoo import env, parallel_env
from sample_games import random_game, whole_family

# Its API test warns of any observation with a mask, and of the empty hands at the end.
pytestmark = pytest.mark.filterwarnings(
    "error",
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent",
    "ignore:.* numpy array is all zeros",
)


def actions_for(bids):
    return {f"player_{seat}": bid - 1 for seat, bid in enumerate(bids)}


@whole_family
@pytest.mark.parametrize("cards", [1, 13])
def test_pettingzoos_own_checks(rules, cards):
    rules = replace(rules, cards=cards, open_discards=cards > 1)
    api_test(env(rules), num_cycles=20)
    parallel_api_test(parallel_env(rules), num_cycles=20)
    seed_test(partial(env, rules))
    parallel_seed_test(partial(parallel_env, rules))


@whole_family
def test_a_seed_gives_the_engines_game_and_its_result(rules):
    game = random_game(rules, 3)
    for_win, for_points = parallel_env(rules), parallel_env(rules, objective="points")
    for_win.reset(seed=3)
    for_points.reset(seed=3)
    margin = 0
    for played in game.rounds:
        observations, rewards, ended, *_ = for_win.step(actions_for(played.bids))
        margin += for_points.step(actions_for(played.bids))[1]["player_0"]
    assert all(ended.values()) and not for_win.agents
    assert np.array_equal(observations["player_1"]["observation"], observe(game.view(1)))
    assert margin == game.scores[0] - max(game.scores[1:])
    assert rewards["player_0"] == np.sign(margin)


def test_later_prizes_pot_and_lead_all_show_in_the_observation():
    def seen(ties, prizes, *rounds):
        game = gops.Game(gops.Rules(cards=5, ties=ties), prizes=prizes)
        for bids in rounds:
            game.play(*bids)
        return observe(game.view(0)).tobytes()

    prizes = [1, 2, 3, 4, 5]
    assert seen("discard", prizes, (1, 1)) != seen("discard", [4, 2, 3, 1, 5], (1, 1))
    assert seen("discard", prizes, (1, 1)) != seen("carry", prizes, (1, 1))
    assert seen("carry", prizes, (1, 2), (2, 1)) != seen("carry", prizes, (2, 1), (1, 2))


def test_a_later_agent_cannot_see_the_pending_bid():
    seen = []
    for action in (0, 12):
        table = env()
        table.reset(seed=1)
        table.step(action)
        assert table.agent_selection == "player_1"
        seen.append((table.last()[0]["observation"].tolist(), table.state().tolist()))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(("objective", "penalty"), [("win", -1), ("points", -(91 - 8))])
def test_a_spent_card_ends_the_game_and_costs_the_offender(objective, penalty):
    table = parallel_env(objective=objective)
    table.reset(seed=7)  # The first prize is the 8.
    table.step(actions_for([1, 2]))
    _, rewards, ended, _, infos = table.step(actions_for([3, 2]))
    assert rewards == {"player_0": 0, "player_1": penalty}
    assert infos == {"player_0": {"illegal": False}, "player_1": {"illegal": True}}
    assert all(ended.values())
    with pytest.raises(gops.GopsError, match="reset"):
        table.step(actions_for([3, 3]))


@whole_family
@pytest.mark.parametrize("objective", ["win", "points"])
def test_giving_up_never_pays(rules, objective):
    def rewards_of(rounds):
        table = parallel_env(rules, objective=objective)
        table.reset(seed=3)
        return [table.step(actions_for(bids))[1] for bids in rounds]

    rounds = [played.bids for played in random_game(rules, 3).rounds]
    played_out = rewards_of(rounds)
    for stop in range(1, len(rounds)):
        for agent, reward in rewards_of([*rounds[:stop], rounds[0]])[-1].items():
            assert reward <= sum(rewards[agent] for rewards in played_out[stop:])


@pytest.mark.parametrize(
    "actions", [{"player_0": 1}, [1, 2], actions_for([1, 14]), actions_for([1, 2.0])]
)
def test_actions_outside_the_space_are_errors(actions):
    table = parallel_env()
    table.reset(seed=1)
    with pytest.raises(gops.ArgumentError, match="player_1"):
        table.step(actions)
    assert table.step(actions_for([1, 2]))[0]["player_0"]["action_mask"].sum() == 12


def test_made_from_the_registry_it_truncates_and_renders():
    rules = gops.Rules(cards=3)
    table = pettingzoo.make(
        "parallel", "gops/goofspiel-v0", rules=rules, max_cycles=1, render_mode="ansi"
    )
    table.reset(seed=1)
    _, _, ended, truncated, _ = table.step(actions_for([1, 1]))
    assert not any(ended.values()) and all(truncated.values())
    assert "player_1: 0 points, hand [2, 3]" in table.render()
    assert isinstance(pettingzoo.make("aec", "gops/goofspiel-v0"), pettingzoo.AECEnv)


def test_resets_after_a_seed_deal_a_repeatable_series():
    def first_prizes():
        table = parallel_env()
        table.reset(seed=1)
        return [table.reset()[0]["player_0"]["observation"][26:39].argmax() for _ in range(9)]

    assert first_prizes() == first_prizes()
    assert len(set(first_prizes())) > 1


@pytest.mark.parametrize("used", [False, True])
def test_pickled_copies_deal_apart_unless_seeded(used):
    def deal(table):
        observations, _ = table.reset()
        shown = []
        for card in range(1, 14):
            shown.append(observations["player_0"]["observation"].tobytes())
            observations, *_ = table.step(actions_for([card, card]))
        return tuple(shown)

    table = parallel_env()
    if used:
        deal(table)
    assert len({deal(pickle.loads(pickle.dumps(table))) for _ in range(4)}) == 4
    table.reset(seed=1)
    assert len({deal(pickle.loads(pickle.dumps(table))) for _ in range(4)}) == 1


def test_it_passes_the_render_test_and_prints_only_for_a_human(capsys):
    render_test(env)
    capsys.readouterr()
    for mode in (None, "ansi", "human"):
        table = parallel_env(gops.Rules(cards=2), render_mode=mode)
        table.reset(seed=1)
        table.step(actions_for([1, 1]))
        printed = capsys.readouterr().out
        assert (printed.count("player_1: 0 points") == 2) if mode == "human" else not printed
