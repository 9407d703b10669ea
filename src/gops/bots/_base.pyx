"""The base of the built-in bots."""

from libc.string cimport memset

from gops._core cimport MIX_SIZE, View, checked_view, draw_card
from gops.engine._rng cimport Rng

import copyreg

from gops.engine.checks import show
from gops.errors import ArgumentError, BotError, IllegalBidError


cdef View view_to_bid(object view):
    if checked_view(view).state.position.prize == 0:
        raise IllegalBidError("the game is over")
    return view


cdef class NativeBot:
    """A bot whose choice runs without the GIL."""

    def __init__(self):
        pass  # Without this, a bot with no parameters would ignore any that it was given.

    cdef int choose(self, const PublicState* state, int seat, Stream* stream) except -1 nogil:
        raise NotImplementedError

    cdef int learn(self, const PublicState* state, int seat) except -1 nogil:
        return 0

    def bid(self, view, rng):
        """Choose a card from `view.hand`."""
        cdef View seen = view_to_bid(view)
        cdef int card
        if not isinstance(rng, Rng):
            raise ArgumentError(f"rng must be a gops.Rng, not {show(rng)}")
        cdef Stream* stream = &(<Rng>rng).stream
        with nogil:
            card = self.choose(&seen.state, seen.seat, stream)
        return card

    def __reduce__(self):
        return copyreg.__newobj__, (type(self),), self.__getstate__()

    def __getstate__(self):
        return {"attributes": getattr(self, "__dict__", {})}

    def __setstate__(self, state):
        for name, value in state["attributes"].items():
            setattr(self, name, value)


cdef class MixedBot(NativeBot):
    """A native bot that can state its mix, and draws its bid from it."""

    cdef int weigh(self, const PublicState* state, int seat, double* mix) except -1 nogil:
        raise NotImplementedError

    cdef int choose(self, const PublicState* state, int seat, Stream* stream) except -1 nogil:
        cdef double mix[MIX_SIZE]
        memset(mix, 0, sizeof(mix))
        self.weigh(state, seat, mix)
        cdef int card = draw_card(mix, stream)
        if card == 0:  # Only a damaged pickle can leave a mix that is not numbers.
            with gil:
                raise BotError(f"{type(self).__name__} is damaged: it has no bid to draw")
        return card

    def policy(self, view):
        """The probability of each card that it might bid."""
        cdef View seen = view_to_bid(view)
        cdef double mix[MIX_SIZE]
        memset(mix, 0, sizeof(mix))
        with nogil:
            self.weigh(&seen.state, seen.seat, mix)
        return {card: mix[card] for card in range(MIX_SIZE) if mix[card] > 0}

    @property
    def positional(self):
        """Whether `policy` depends on the position alone, and not on how it was reached."""
        return True


def is_builtin_class(kind):
    """Whether this is the class of a built-in bot, and not a user's subclass of one."""
    native = isinstance(kind, type) and issubclass(kind, NativeBot)
    return native and kind.__module__.startswith("gops.bots._")
