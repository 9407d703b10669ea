# Play by a rule of thumb: the mixes of the simple bots, and rollouts that follow them.

from gops._core cimport Position, RuleSet
from gops.engine._rng cimport Stream
from gops.engine._rollouts cimport Outcomes


cdef enum SimpleBot:  # In the order of SIMPLE_BOTS.
    RANDOM
    MIRROR
    EASY
    NORMAL


# Adds each card's probability to mix[card]. The caller clears MIX_SIZE entries first.
cdef void weigh_simply(
    SimpleBot bot, const RuleSet* rules, const Position* position, int seat, double* mix
) noexcept nogil

# Plays the position out `count` times, with a bot for each seat, and adds to `outcomes`.
cdef int roll_out_simply(
    const SimpleBot* bots, const RuleSet* rules, const Position* position, int count,
    Stream* stream, Outcomes* outcomes,
) except -1 nogil
