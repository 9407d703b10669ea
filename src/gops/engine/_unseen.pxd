from gops._core cimport PublicState
from gops.engine._rng cimport Stream


# Fills in the other seats' bids and hands in what `seat` has seen, so that every round has the
# winner that it had. With two players, every history that fits is as likely as the next.
cdef int draw_unseen(PublicState* state, int seat, Stream* stream) except -1 nogil
