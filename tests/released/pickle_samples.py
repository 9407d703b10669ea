"""One object of each kind that users pickle, and a use of it that shows whether it is whole.

Run under a release, this writes that release's samples, each with the outcome of its use:

    GOPS_KERNEL=portable PYTHONPATH=tests python -m released.pickle_samples FILE.pickle.gz
"""

import gzip
import pickle
import sys
from functools import partial
from operator import attrgetter
from pathlib import Path

import numpy as np

import gops
from gops.bots import Crazy, Hard, Normal

RULES = gops.Rules(cards=5)
THREE = gops.Rules(cards=5, players=3, ties="first")
DISCARD = gops.Rules(cards=3, ties="discard")


class Lowest:
    """A user's own bot."""

    def bid(self, view, rng):
        return view.hand[0]


def play(bot, rules=RULES, games=2):
    """The bids of some games against Mirror, which a bot that learns is shown the ends of."""
    mirror, rng, bids = gops.create_bot("mirror"), gops.Rng(1), []
    for seed in range(games):
        game = gops.Game(rules, seed=seed)
        while not game.over:
            others = [mirror.bid(game.view(seat), rng) for seat in range(1, rules.players)]
            bids.append(game.play(bot.bid(game.view(0), rng), *others).bids)
        if hasattr(bot, "finish"):
            bot.finish(game.view(0))
    return bids


def after(use, make):
    """A sample that is pickled after one use, and then used again."""

    def make_used():
        made = make()
        use(made)
        return made

    return make_used, use


def step_batch(env):
    """Lay the highest card for seven rounds, which ends in the middle of a game."""
    step = getattr(env, "last_step", None) or env.reset()
    seen = []
    for _ in range(7):
        step = env.step((step.masks * np.arange(1, 6)).argmax(-1))
        seen.append([part.tolist() for part in step])
    env.last_step = step
    return seen


def step_gymnasium(env):
    if not hasattr(env.unwrapped, "begun"):
        env.unwrapped.begun = env.reset(seed=1)
    seen = []
    for _ in range(12):
        observation, reward, over, *_ = env.step(env.unwrapped.action_masks().argmax())
        seen.append((observation.tolist(), reward, over))
        if over:
            env.reset()
    return seen


def step_parallel(env):
    if not hasattr(env, "seen"):
        env.seen, _ = env.reset(seed=1)
    for _ in range(2):
        env.seen, *_ = env.step({a: env.seen[a]["action_mask"].argmax() for a in env.agents})
    return [seen["observation"].tolist() for seen in env.seen.values()]


def step_in_turn(env):
    if not hasattr(env.unwrapped, "begun"):
        env.unwrapped.begun = True
        env.reset(seed=1)
    for _ in range(3):
        env.step(env.last()[0]["action_mask"].argmax())
    return env.agent_selection, env.last()[0]["observation"].tolist()


def batch(opponent, rules=RULES):
    return gops.envs.BatchEnv(2, rules, opponent=opponent, objective="points", seed=1)


def gymnasium(opponent, rules=RULES):
    import gymnasium

    name = "gops.envs.gymnasium:gops/Goofspiel-v0"
    return gymnasium.make(name, rules=rules, opponent=opponent, visit=2).unwrapped


def pettingzoo(form):
    import gops.envs.pettingzoo

    return getattr(gops.envs.pettingzoo, form)(THREE, objective="points")


def openspiel_mcts():
    return gops.create_bot("gops.envs.openspiel:MCTS:simulations=5")


def openspiel_policy():
    import pyspiel

    from gops.envs.openspiel import OpenSpielPolicy

    game = pyspiel.load_game_as_turn_based("goofspiel", {"num_cards": 3})
    solver = pyspiel.CFRPlusSolver(game)
    solver.evaluate_and_update_policy()
    return OpenSpielPolicy(solver.average_policy(), game)


def finished_game():
    game = gops.Game(RULES, seed=3)
    for card in range(1, 6):
        game.play(card, 6 - card)
    return game


def position():
    return gops.Game(THREE, seed=1).view(0).position().after(1, 2, 3, rng=gops.Rng(1))


def match():
    return gops.arena.match("easy", "normal", rules=RULES, games=40, seed=1, jobs=1)


def tournament():
    return gops.arena.tournament(
        ["easy", "normal", "random"], rules=RULES, games=20, seed=1, jobs=1
    )


def hidden_solution():
    return gops.hidden.solve(gops.hidden.HiddenGame(3), iterations=5, jobs=1)


OPPONENTS = {
    "a name": "easy",
    "a name with parameters": "hard:rollouts=50",
    "crazy": "crazy",
    "perfect": "perfect",
    "a class": Normal,
    "a bot": Hard(rollouts=50),
    "a user's class": Lowest,
    "a user's bot": Lowest(),
    "a factory": partial(Crazy, exploit=2),
}
BOTS = ("random", "mirror", "easy", "normal", "hard:rollouts=50", "crazy:exact=7", "perfect")

SAMPLES = {
    "position": (position, repr),
    "rollouts": (lambda: position().rollouts(100, gops.Rng(1)), repr),
    "error": (lambda: gops.IllegalBidError("no"), repr),
    **{name: after(play, partial(gops.create_bot, name)) for name in BOTS},
    "crazy among three": after(partial(play, rules=THREE), Crazy),
    "batch in self-play": after(step_batch, partial(batch, None)),
    "batch of three": after(step_batch, partial(batch, "crazy", THREE)),
    **{f"batch against {k}": after(step_batch, partial(batch, v)) for k, v in OPPONENTS.items()},
    "gymnasium, not yet reset": (partial(gymnasium, "easy"), step_gymnasium),
    "gymnasium against a list": after(step_gymnasium, partial(gymnasium, ["easy", Lowest], THREE)),
    **{
        f"gymnasium against {kind}": after(step_gymnasium, partial(gymnasium, opponent))
        for kind, opponent in OPPONENTS.items()
    },
    "pettingzoo in parallel": after(step_parallel, partial(pettingzoo, "parallel_env")),
    "pettingzoo in turn": after(step_in_turn, partial(pettingzoo, "env")),
    "openspiel mcts": (openspiel_mcts, partial(play, rules=DISCARD)),
    "openspiel policy": (openspiel_policy, partial(play, rules=DISCARD)),
    "analysis": (lambda: gops.solver.analyse([2, 4], [1, 3], 13, [12]), repr),
    "solved": (lambda: gops.solver.solve(RULES, jobs=1), repr),
    "hint": (lambda: gops.coach.hint(gops.Game(RULES, seed=1).view(0)), repr),
    "review": (lambda: gops.coach.review(finished_game(), 0), repr),
    "match": (match, attrgetter("games", "wins", "draws", "losses", "score", "interval")),
    "tournament": (tournament, lambda result: [(s.bot, s.elo) for s in result.standings]),
    "exploit": (lambda: gops.arena.exploit("normal", rules=gops.Rules(cards=3)), repr),
    "hidden game": (lambda: gops.hidden.HiddenGame(4), repr),
    "hidden solution": (hidden_solution, attrgetter("iterations", "exploitability")),
}


def write_samples(path):
    """Each is pickled by itself, so that one that fails to load hides no other."""
    stored = {}
    for name, (make, use) in SAMPLES.items():
        pickled = pickle.dumps(make())
        stored[name] = pickled, use(pickle.loads(pickled))
    path.write_bytes(gzip.compress(pickle.dumps(stored), mtime=0))


if __name__ == "__main__":
    from released import pickle_samples  # So that pickles name this module, and not __main__.

    pickle_samples.write_samples(Path(sys.argv[1]))
