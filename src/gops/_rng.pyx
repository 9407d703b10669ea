"""The random generator that bots are handed."""

import os

from gops._checks import MAX_SEED, show, whole_number
from gops.errors import ArgumentError

cdef uint32_t MAX_BOUND = 0xFFFFFFFFU


def checked_seed(seed):
    """`seed` if it is valid, or a fresh one for None."""
    if seed is None:
        # 53 bits, so that it survives JSON readers that hold numbers as doubles.
        return int.from_bytes(os.urandom(8), "little") >> 11
    return whole_number("seed", seed, 0, MAX_SEED)


cdef class Rng:
    """A seeded random generator that gives the same numbers on every platform.

    One seed gives an independent stream for each `game` and `role`.
    """

    def __init__(self, seed=None, *, game=0, role=ROLE_USER):
        self.stream = keyed_stream(
            checked_seed(seed),
            whole_number("game", game, 0, MAX_SEED),
            whole_number("role", role, 0, MAX_SEED),
        )

    def random(self):
        """A float in [0, 1)."""
        return uniform(&self.stream)

    def randrange(self, stop):
        """An int in [0, stop)."""
        return below(&self.stream, whole_number("stop", stop, 1, MAX_BOUND))

    def choice(self, seq):
        """One item of a sequence, each as likely as any other."""
        cdef Py_ssize_t size
        try:
            size = len(seq)
            if 0 < size <= MAX_BOUND:
                return seq[below(&self.stream, <uint32_t>size)]
        except (TypeError, LookupError, OverflowError):
            pass
        raise ArgumentError(f"seq must be a sequence of 1 to {MAX_BOUND} items, not {show(seq)}")

    def __reduce__(self):
        return Rng, (0,), (self.stream.state,)

    def __setstate__(self, state):
        self.stream.state, = state
