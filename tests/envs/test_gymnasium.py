import copy
import pickle
from collections import Counter
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import gops
from gops.envs import observe
from gops.envs.gymnasium import GoofspielEnv
from sample_games import whole_family

pytestmark = pytest.mark.filterwarnings("error")
SMALL = gops.Rules(cards=3)


def episode(env, seed=None):
    """The first observation, and all that each step returns, when the lowest card is always bid."""
    first, info = env.reset(seed=seed)
    steps, ended = [], False
    while not ended:
        observation, reward, ended, truncated, info = env.step(info["action_mask"].argmax())
        assert not truncated
        steps.append((observation.tolist(), reward, info["opponents"]))
    return first.tolist(), steps


@whole_family
@pytest.mark.parametrize(("cards", "opponent"), [(1, "random"), (13, ["easy", "hard"])])
def test_gymnasiums_own_checks(rules, cards, opponent):
    env = gymnasium.make("gops/Goofspiel-v0", rules=replace(rules, cards=cards), opponent=opponent)
    check_env(env.unwrapped)


@whole_family
@pytest.mark.parametrize("objective", ["win", "points"])
def test_a_seed_gives_the_engines_game_and_its_result(rules, objective):
    env = GoofspielEnv(rules, opponent="mirror", objective=objective)
    game, earned = gops.Game(rules, seed=3), 0
    observation, info = env.reset(seed=3)
    while not game.over:
        view = game.view(0)
        assert np.array_equal(observation, observe(view))
        for mask in (env.action_masks(), info["action_mask"]):
            assert tuple(np.flatnonzero(mask) + 1) == view.hand
        game.play(view.hand[-1], *[view.prize] * (rules.players - 1))
        observation, reward, ended, _, info = env.step(view.hand[-1] - 1)
        earned += reward
        assert (ended, info["illegal"]) == (game.over, False)
    lead = game.view(0).lead
    assert earned == (lead if objective == "points" else np.sign(lead))


def test_an_opponent_remembers_the_games_of_its_visit_and_no_others():
    remembered = []

    class Counting:
        games = 0

        def bid(self, view, rng):
            return view.hand[0]

        def finish(self, view):
            assert (view.over, view.seat) == (True, 1)
            self.games += 1
            remembered.append(self.games)

    env = GoofspielEnv(SMALL, opponent=Counting(), visit=3)
    for seed in (1, None, None, None, None, 1, None):
        episode(env, seed)
    assert remembered == [1, 2, 3, 1, 2, 1, 2]


def test_each_seat_draws_from_the_pool_once_a_visit():
    class Lowest:
        def bid(self, view, rng):
            return view.hand[0]

    class Highest:
        def bid(self, view, rng):
            return view.hand[-1]

    env = GoofspielEnv(replace(SMALL, players=3), opponent=[Lowest, Highest], visit=2)
    drawn = []
    for number in range(400):
        env.reset(seed=None if number else 1)
        observation, *_, info = env.step(0)
        assert tuple(observation[[3, 6]]) == info["opponents"]  # Highest still holds its ace.
        drawn.append(info["opponents"])
    assert drawn[::2] == drawn[1::2]
    assert len(Counter(drawn)) == 4
    assert min(Counter(drawn).values()) > 60


@pytest.mark.parametrize(("objective", "penalty"), [("win", -1), ("points", -(91 - 8))])
def test_a_spent_card_ends_the_episode_at_the_worst(objective, penalty):
    env = GoofspielEnv(opponent="mirror", objective=objective)
    env.reset(seed=7)  # The first prize is the 8.
    env.step(0)
    _, reward, ended, _, info = env.step(0)
    assert (reward, ended, info["illegal"]) == (penalty, True, True)
    with pytest.raises(gops.GopsError, match="reset"):
        env.step(1)


@pytest.mark.parametrize("action", [-1, 13, 1.0, None, np.zeros(2, int)])
def test_an_action_outside_the_space_changes_nothing(action):
    env = GoofspielEnv()
    env.reset(seed=1)
    with pytest.raises(gops.ArgumentError, match="action must be"):
        env.step(action)
    assert env.step(np.array(4))[-1]["action_mask"].sum() == 12


def test_a_seed_repeats_every_later_episode_and_a_copy_goes_on_alike():
    env = GoofspielEnv(gops.Rules(cards=5), opponent=["easy", "crazy"], visit=4)
    played = [episode(env, seed) for seed in [1, *[None] * 9]]
    assert len({str(each) for each in played}) == 10
    assert [episode(env, 1), episode(env)] == played[:2]
    for twin in (copy.deepcopy(env), pickle.loads(pickle.dumps(env))):
        assert [episode(twin) for _ in range(8)] == played[2:]


def test_unseeded_copies_deal_apart():
    env = GoofspielEnv(opponent="mirror")
    env.reset()
    assert len({str(episode(pickle.loads(pickle.dumps(env)))) for _ in range(4)}) == 4


def test_it_works_as_a_vector():
    envs = gymnasium.make_vec("gops/Goofspiel-v0", 3, rules=SMALL, opponent=["easy", "normal"])
    _, infos = envs.reset(seed=1)
    for _ in range(3):
        assert np.array_equal(envs.call("action_masks"), infos["action_mask"])
        _, _, ended, _, infos = envs.step(infos["action_mask"].argmax(-1))
    assert ended.all()
    assert not infos["illegal"].any()


def test_it_renders_as_text_or_prints(capsys):
    shown, printing = (GoofspielEnv(SMALL, render_mode=mode) for mode in ("ansi", "human"))
    shown.reset(seed=1)
    printing.reset(seed=1)
    assert "player_0: 0 points, hand [1, 2, 3]" in shown.render()
    assert capsys.readouterr().out == shown.render() + "\n\n"


@pytest.mark.parametrize("rules", [gops.Rules(), gops.Rules(2, 6, open_bids=False)])
def test_it_renders_the_frames_of_a_video(rules):
    """Stable-Baselines3's make_vec_env always asks for this mode."""
    env = gymnasium.make("gops/Goofspiel-v0", rules=rules, render_mode="rgb_array")
    env.reset(seed=1)
    frames = [env.render()]
    for action in range(rules.cards):
        env.step(action)
        frames.append(env.render())
    ((height, width, colours),) = {frame.shape for frame in frames}
    assert (height % 16, width % 16, colours, frames[0].dtype) == (0, 0, 3, np.uint8)
    card_pixels = [(frame.min(axis=2) > 240).sum() for frame in frames]
    assert card_pixels == sorted(set(card_pixels), reverse=True)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"opponent": []}, "not empty"),
        ({"opponent": None}, "not a bot"),
        ({"opponent": ["easy", "nobody"]}, "nobody"),
        ({"visit": 0}, "visit must be"),
        ({"rules": "standard"}, "rules must be"),
        ({"objective": "margin"}, "win or points"),
        ({"render_mode": "depth"}, "ansi, human, rgb_array or None"),
    ],
)
def test_bad_settings_are_named(settings, cause):
    with pytest.raises(gops.ArgumentError, match=cause):
        GoofspielEnv(**settings)
