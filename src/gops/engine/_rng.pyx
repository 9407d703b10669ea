"""The random generator that bots are handed."""

from libc.math cimport INFINITY

import os
from bisect import bisect
from collections.abc import Mapping, MutableSequence, Set
from itertools import islice

from gops.engine.checks import MAX_SEED, show, whole_number
from gops.errors import ArgumentError

cdef uint32_t MAX_BOUND = 0xFFFFFFFFU


def checked_seed(seed):
    """`seed` if it is valid, or a fresh one for None."""
    if seed is None:
        # 53 bits, so that it survives JSON readers that hold numbers as doubles.
        return int.from_bytes(os.urandom(8), "little") >> 11
    return whole_number("seed", seed, 0, MAX_SEED)


cdef uint32_t checked_length(object seq) except 0:
    try:
        if 0 < len(seq) <= MAX_BOUND:
            return len(seq)
    except (TypeError, OverflowError):
        pass
    raise not_a_sequence(seq)


cdef object not_a_sequence(object seq):
    return ArgumentError(f"seq must be a sequence of 1 to {MAX_BOUND} items, not {show(seq)}")


cdef list running_shares(object weights, Py_ssize_t count):
    """For each weight, the share of the total that it and those before it hold. The last is 1."""
    cdef double weight, total = 0
    sums = []
    try:
        # A dict would give its keys, and a set its items in any order.
        for weight in () if isinstance(weights, Mapping | Set) else islice(weights, count + 1):
            total += weight if weight >= 0 else INFINITY
            sums.append(total)
    except (TypeError, ValueError, OverflowError):
        sums = []
    if len(sums) != count or not 0 < total < INFINITY:
        raise ArgumentError(
            f"weights must list a number for each of the {count} items, none negative "
            f"and not all zero, not {show(weights)}"
        )
    return [part / total for part in sums]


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

    def choice(self, seq, weights=None):
        """One item of a sequence: each as likely as any other, or in proportion to its weight."""
        cdef uint32_t size = checked_length(seq)
        if weights is None:
            index = below(&self.stream, size)
        else:
            index = bisect(running_shares(weights, size), uniform(&self.stream))
        try:
            return seq[index]
        except (TypeError, LookupError):
            raise not_a_sequence(seq) from None

    def shuffle(self, seq):
        """Reorder a list in place, with each order as likely as any other."""
        cdef Py_ssize_t index, place
        # Swapping the rows of an array would lose some, as they are only views of it.
        if not isinstance(seq, MutableSequence):
            raise ArgumentError(f"seq must be a list, not {show(seq)}")
        for index in range(1, len(seq)):
            place = below(&self.stream, index + 1)
            seq[index], seq[place] = seq[place], seq[index]

    def __reduce__(self):
        return Rng, (0,), (self.stream.state,)

    def __setstate__(self, state):
        self.stream.state, = state
