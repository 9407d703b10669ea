from gops._core cimport MAX_CARDS, MAX_PLAYERS, PublicState
from gops.engine._rng cimport Stream


cdef struct BidOdds:  # How likely each seat was, in each round, to bid each rank. None may be 0.
    double by_rank[MAX_PLAYERS][MAX_CARDS][MAX_CARDS]


# Fills in the other seats' bids and hands in what `seat` has seen, so that every round has the
# winner that it had. With two players, every history that fits is as likely as the next.
cdef int draw_unseen(PublicState* state, int seat, Stream* stream) except -1 nogil

# The same for a bot, which favours the likelier bids and must not wait: where few histories fit,
# the bids of a round may not give its winner.
cdef int guess_unseen(
    PublicState* state, int seat, const BidOdds* odds, Stream* stream
) except -1 nogil
