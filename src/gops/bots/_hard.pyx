"""Hard: learns its opponents' styles within one match, and plays out futures against them."""

from libc.string cimport memset

from gops._core cimport (
    MAX_CARDS, MAX_PLAYERS, MIX_SIZE, Cards, PublicState, draw_card, nth_card
)
from gops.engine._rng cimport Stream
from gops.engine._rollouts cimport Outlook, score_pairs
from gops.bots._base cimport NativeBot
from gops.bots.models._styles cimport NextBid, foresee
from gops.solver._matrix cimport Matrix, lean_on

from gops.engine.checks import whole_number

cdef enum:
    # With more it plays better, and Crazy no longer scores 60% against it.
    DEFAULT_ROLLOUTS = 2000
    MAX_ROLLOUTS = 10_000_000


cdef int chief_rival(const PublicState* state, int seat) noexcept nogil:
    """The opponent with the most points."""
    cdef int players = state.rules.players
    cdef int after = (seat + 1) % players, before = (seat + players - 1) % players
    return before if state.position.scores[before] > state.position.scores[after] else after


cdef int draw_by_rank(Cards hand, int left, const double* by_rank, Stream* stream) noexcept nogil:
    cdef double mix[MIX_SIZE]
    cdef int rank
    memset(mix, 0, sizeof(mix))
    for rank in range(left):
        mix[nth_card(hand, rank)] = by_rank[rank]
    return draw_card(mix, stream)


cdef class Hard(NativeBot):
    """Plays `rollouts` futures before each bid. It keeps nothing: the view gives its model."""

    cdef readonly int rollouts

    def __cinit__(self):
        self.rollouts = DEFAULT_ROLLOUTS

    def __init__(self, rollouts=DEFAULT_ROLLOUTS):
        self.rollouts = whole_number("rollouts", rollouts, 1, MAX_ROLLOUTS)

    cdef int choose(self, const PublicState* state, int seat, Stream* stream) except -1 nogil:
        cdef int left = state.position.left, rival = chief_rival(state, seat), other
        cdef NextBid bids[MAX_PLAYERS]
        cdef Outlook outlooks[MAX_PLAYERS]
        cdef Matrix results
        cdef double by_rank[MAX_CARDS]
        if left == 1:
            return nth_card(state.position.hands[seat], 0)
        for other in range(state.rules.players):
            if other != seat:
                bids[other] = foresee(state, other, &outlooks[other])
        results.rows = results.columns = left
        score_pairs(state, seat, rival, outlooks, self.rollouts, stream, results.payoff)
        # As far as the model is in doubt, the rival may have seen through Hard instead.
        lean_on(&results, bids[rival].chances, bids[rival].trust, by_rank)
        return draw_by_rank(state.position.hands[seat], left, by_rank, stream)

    def __getstate__(self):
        return super().__getstate__() | {"rollouts": self.rollouts}

    def __setstate__(self, state):
        super().__setstate__(state)
        Hard.__init__(self, state["rollouts"])
