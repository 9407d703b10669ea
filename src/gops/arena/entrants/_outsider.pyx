"""The adapter that seats an outside bot in the arena's loop for one visit."""

cimport cython

from gops._core cimport View, checked_bid, checked_view, view_of
from gops.engine._rng cimport Stream
from gops.bots._base cimport MixedBot

import gc

from gops.engine.checks import show
from gops.errors import UnknownBotError


def inherits_policy(bot):
    """Whether it has a built-in bot's policy, which says nothing of the bids that it overrides."""
    kind = type(bot)
    inherits = issubclass(kind, MixedBot) and kind.policy is MixedBot.policy
    return inherits and kind.bid != MixedBot.bid


@cython.final
cdef class Outsider(NativeBot):
    """It draws from a generator of its own, since the loop's streams lead back to the deal.

    A `remote` bot stands for one in another process, and has `leave()` too.
    """

    def __cinit__(self, bot, rules, seed, remote=False):
        self.bot, self.rules, self.rng, self.remote = bot, rules, Rng(seed), remote
        self.asker = bot if isinstance(bot, Asker) else None
        self.call_bid = getattr(bot, "bid", None)
        self.call_finish = getattr(bot, "finish", None)
        if not callable(self.call_bid):
            raise UnknownBotError(f"{show(bot)} is not a bot: it has no bid(view, rng) method")

    def __init__(self, bot, rules, seed, remote=False):
        pass

    cdef int ask(self, const PublicState* state, int seat) except -1 nogil:
        return 0 if self.asker is None else self.asker.ask(self.rules, state, seat)

    cdef int choose(self, const PublicState* state, int seat, Stream* stream) except -1 nogil:
        if self.asker is not None:
            return self.asker.answer(self.rules, state, seat)
        with gil:
            bid = self.call_bid(view_of(self.rules, state, seat), self.rng)
            return checked_bid(bid, &state.position, seat)

    cdef int learn(self, const PublicState* state, int seat) except -1 nogil:
        if self.call_finish is not None:
            with gil:
                self.call_finish(view_of(self.rules, state, seat))
        return 0

    def bid(self, view, rng=None):
        """A legal card. `rng` is not used."""
        cdef View seen = checked_view(view)
        return checked_bid(self.call_bid(view, self.rng), &seen.state.position, seen.seat)

    def policy(self, view):
        """Whatever the bot's own `policy` returns, unchecked, or None if it has none."""
        policy = getattr(self.bot, "policy", None)
        return policy(view) if callable(policy) and not inherits_policy(self.bot) else None

    def finish(self, view):
        if self.call_finish is not None:
            self.call_finish(view)

    @property
    def finishes(self):
        return self.call_finish is not None

    def leave(self):
        """Delete the bot now, while a `__del__` that hangs can be laid at its door."""
        if self.remote:
            self.bot.leave()
        finalised = hasattr(type(self.bot), "__del__")
        self.bot = self.asker = self.call_bid = self.call_finish = None
        if finalised:
            gc.collect()
