"""The Python bot of the arena's benchmarks."""

import random


class AnyCard:
    def bid(self, view, rng):
        return random.choice(view.hand)

    def policy(self, view):
        return dict.fromkeys(view.hand, 1 / len(view.hand))
