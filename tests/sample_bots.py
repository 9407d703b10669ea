"""Bots that behave in known ways, good and bad."""

import os
import random
import time


class Highest:
    def bid(self, view, rng):
        return view.hand[-1]


class Parameters:
    def __init__(self, **parameters):
        self.parameters = parameters

    def bid(self, view, rng):
        return view.hand[0]


class AnyCard:
    def bid(self, view, rng):
        return rng.choice(view.hand)

    def policy(self, view):
        return dict.fromkeys(view.hand, 1 / len(view.hand))


class GlobalRandom:
    def bid(self, view, rng):
        return random.choice(view.hand)


class Moody:
    """Keeps one style for a whole visit, though it has no `finish`."""

    shift = None

    def bid(self, view, rng):
        if self.shift is None:
            self.shift = rng.choice((1, -1))
        aim = (view.prize + self.shift - 1) % view.rules.cards + 1
        return aim if aim in view.hand and rng.random() < 0.8 else rng.choice(view.hand)


class Chatty(AnyCard):
    def __init__(self):
        print("hello")

    def bid(self, view, rng):
        print("thinking")
        os.write(1, b"from C\n")
        return super().bid(view, rng)

    def policy(self, view):
        self.bid(view, random)
        return super().policy(view)


class Faulty(Highest):
    """Goes wrong in its `game`th game, with two cards left."""

    def __init__(self, fault, game=3):
        self.fault, self.games_left = fault, game - 1

    def finish(self, view):
        self.games_left -= 1
        if self.fault == "finish" and self.games_left < 0:
            raise KeyError("forgot")

    def bid(self, view, rng):
        if self.games_left == 0 and len(view.hand) == 2:
            match self.fault:
                case "raise":
                    return 1 // 0
                case "illegal":
                    return 99
                case "exit":
                    raise SystemExit(3)
                case "die":
                    os._exit(7)
                case "hang":
                    time.sleep(1000)
        return super().bid(view, rng)


def make_highest():
    return Highest()


highest = Highest()
not_a_bot = 7


def source(bid="view.hand[0]", above="", methods=""):
    """The text of a file whose class `Bot` bids this expression. It is on line 5."""
    return (
        f"import os, random, sys, time\n{above}\n"
        f"class Bot:\n    def bid(self, view, rng):\n        return {bid}\n    {methods}\n"
    )


class Fibber(AnyCard):
    """States that any card is as likely as another, but `share` of its bids go by the prize."""

    def __init__(self, share=1):
        self.share = share

    def bid(self, view, rng):
        if rng.random() >= self.share:
            return super().bid(view, rng)
        return view.hand[sum(prize < view.prize for prize in view.later)]


class Peeker:
    """Fails if it is shown another's card before the end, or is not shown them then."""

    def bid(self, view, rng):
        assert sum(map(len, view.hands)) == len(view.hand)
        assert all(sum(played.bids) == played.bids[view.seat] for played in view.rounds)
        return rng.choice(view.hand)

    def finish(self, view):
        assert all(all(played.bids) for played in view.rounds)
