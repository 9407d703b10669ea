"""Hard: learns its opponents' habits within one match, and plays out futures against them."""

from gops._core cimport (
    MAX_CARDS, MAX_PLAYERS, Cards, Sight, card_bit, count_cards, nth_card, random_card
)
from gops._rng cimport Stream
from gops.bots._base cimport NativeBot
from gops.bots._habits cimport Habits, forget_habits, watch_game
from gops.bots._rollouts cimport score_bids

from gops._checks import whole_number

cdef enum:
    DEFAULT_ROLLOUTS = 2000
    MAX_ROLLOUTS = 10_000_000

cdef double VARIETY = 0.01  # Any card that scores within this of the best may be bid.


cdef class Hard(NativeBot):
    """Plays `rollouts` futures before each bid. It keeps nothing: the view gives its model."""

    cdef readonly int rollouts

    def __cinit__(self):
        self.rollouts = DEFAULT_ROLLOUTS

    def __init__(self, rollouts=DEFAULT_ROLLOUTS):
        self.rollouts = whole_number("rollouts", rollouts, 1, MAX_ROLLOUTS)

    cdef int choose(self, const Sight* sight, int seat, Stream* stream) except -1 nogil:
        cdef Cards hand = sight.position.hands[seat], strong = 0
        cdef Habits habits[MAX_PLAYERS]
        cdef double scores[MAX_CARDS]
        cdef double best = -1
        cdef int other, rank
        if sight.position.left == 1:
            return nth_card(hand, 0)
        for other in range(sight.rules.players):
            if other != seat:
                forget_habits(&habits[other])
                watch_game(&habits[other], sight, other)
        score_bids(sight, seat, habits, self.rollouts, stream, scores)
        for rank in range(sight.position.left):
            best = max(best, scores[rank])
        for rank in range(sight.position.left):
            if scores[rank] >= best - VARIETY:
                strong |= card_bit(nth_card(hand, rank))
        return random_card(strong, count_cards(strong), stream)

    def __getstate__(self):
        return super().__getstate__() | {"rollouts": self.rollouts}

    def __setstate__(self, state):
        super().__setstate__(state)
        Hard.__init__(self, state["rollouts"])
