"""For tests/safety/test_arguments.py."""

import gops


def position(hands=((1, 2), (1, 3)), prize=2, later=(1,), pot=0, scores=None, rules=None):
    return gops.Position(hands, prize, later, pot=pot, scores=scores, rules=rules)


def after(rng, first=1, second=3, prize=None, order=None):
    return position().after(first, second, prize=prize, rng=rng, order=order)


def rollouts(rollouts=1, rng=None, bots="random"):
    return position().rollouts(rollouts, gops.Rng(1) if rng is None else rng, bots=bots)


SPELLED_OUT = {"Position": position, "Position.after": after, "Position.rollouts": rollouts}
