# SplitMix64 streams. One word of state makes a fresh stream for every game almost free.

from libc.stdint cimport uint32_t, uint64_t


cdef extern from * nogil:  # Hints that Cython defines for every compiler.
    bint likely(bint condition)
    bint unlikely(bint condition)


cdef struct Stream:
    uint64_t state


# What a stream is for. Seat s draws from ROLE_SEAT + s, and round r's order from ROLE_ORDER + r.
cdef enum:
    ROLE_USER = 0
    ROLE_DEAL = 1
    ROLE_SEAT = 2
    ROLE_ORDER = 8


cdef class Rng:
    cdef Stream stream


cdef inline uint64_t scramble(uint64_t word) noexcept nogil:
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL
    return word ^ (word >> 31)


cdef inline uint64_t next_word(Stream* stream) noexcept nogil:
    stream.state += 0x9E3779B97F4A7C15ULL
    return scramble(stream.state)


cdef inline Stream keyed_stream(uint64_t seed, uint64_t game, uint64_t role) noexcept nogil:
    cdef Stream stream
    stream.state = seed
    stream.state = next_word(&stream) ^ game
    stream.state = next_word(&stream) ^ role
    stream.state = next_word(&stream)
    return stream


cdef inline bint is_fair(uint32_t remainder, uint32_t bound) noexcept nogil:
    """Lemire's test: a draw is biased if its remainder is below 2**32 % bound."""
    return likely(remainder >= bound) or remainder >= (<uint32_t>0 - bound) % bound


cdef inline uint32_t below(Stream* stream, uint32_t bound) noexcept nogil:
    """A uniform integer in [0, bound): multiply, and reject the few words that would bias it."""
    cdef uint64_t product
    while True:
        product = (next_word(stream) >> 32) * bound
        if is_fair(<uint32_t>product, bound):
            return product >> 32


cdef inline uint32_t quickly_below(Stream* stream, uint32_t bound) noexcept nogil:
    """`below` for a small bound, at a third of the cost, and as unbiased.

    It steps the state as a linear congruential generator, whose top bits need no scrambling.
    """
    cdef uint64_t product
    while True:
        stream.state = stream.state * 6364136223846793005ULL + 1
        product = (stream.state >> 32) * bound
        if is_fair(<uint32_t>product, bound):
            return product >> 32


cdef inline double uniform(Stream* stream) noexcept nogil:
    return (next_word(stream) >> 11) / 9007199254740992.0  # 2**53
