from gops._core cimport MAX_CARDS, PublicState
from gops.engine._rollouts cimport Outlook


cdef struct NextBid:
    double chances[MAX_CARDS]  # By rank in their hand.
    double trust  # The chance that those are better than a blind guess.


cdef NextBid foresee(const PublicState* state, int seat, Outlook* outlook) noexcept nogil
