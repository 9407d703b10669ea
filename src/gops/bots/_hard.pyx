"""Hard: learns its opponents' styles within one match, and plays out futures against them."""

from libc.math cimport exp
from libc.string cimport memset

from gops._core cimport (
    MAX_CARDS, MAX_PLAYERS, MIX_SIZE, Cards, PublicState, count_cards, draw_card, nth_card
)
from gops._rng cimport Stream
from gops._rollouts cimport Outlook, score_bids
from gops.bots._base cimport NativeBot
from gops.bots.models._styles cimport foresee

from gops._checks import whole_number

cdef enum:
    DEFAULT_ROLLOUTS = 2000
    MAX_ROLLOUTS = 10_000_000

# A bid that scores this much below the best, times the square of the cards in hand, is e times less
# likely. So openings vary, and endings hardly do.
cdef double VARIETY = 0.00012


cdef int strong_card(Cards hand, const double* scores, Stream* stream) noexcept nogil:
    cdef int left = count_cards(hand), rank
    cdef double weights[MAX_CARDS]
    cdef double mix[MIX_SIZE]
    cdef double best = scores[0], total = 0
    for rank in range(left):
        best = max(best, scores[rank])
    for rank in range(left):
        weights[rank] = exp((scores[rank] - best) / (VARIETY * left * left))
        total += weights[rank]
    memset(mix, 0, sizeof(mix))
    for rank in range(left):
        mix[nth_card(hand, rank)] = weights[rank] / total
    return draw_card(mix, stream)


cdef class Hard(NativeBot):
    """Plays `rollouts` futures before each bid. It keeps nothing: the view gives its model."""

    cdef readonly int rollouts

    def __cinit__(self):
        self.rollouts = DEFAULT_ROLLOUTS

    def __init__(self, rollouts=DEFAULT_ROLLOUTS):
        self.rollouts = whole_number("rollouts", rollouts, 1, MAX_ROLLOUTS)

    cdef int choose(self, const PublicState* state, int seat, Stream* stream) except -1 nogil:
        cdef Outlook outlooks[MAX_PLAYERS]
        cdef double scores[MAX_CARDS]
        cdef int other
        if state.position.left == 1:
            return nth_card(state.position.hands[seat], 0)
        for other in range(state.rules.players):
            if other != seat:
                foresee(state, other, &outlooks[other])
        score_bids(state, seat, outlooks, self.rollouts, stream, scores)
        return strong_card(state.position.hands[seat], scores, stream)

    def __getstate__(self):
        return super().__getstate__() | {"rollouts": self.rollouts}

    def __setstate__(self, state):
        super().__setstate__(state)
        Hard.__init__(self, state["rollouts"])
