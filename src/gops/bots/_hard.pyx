"""Hard: learns its opponents' habits within one match, and plays out futures against them."""

from gops._core cimport (
    MAX_CARDS, MAX_PLAYERS, Cards, PublicState, count_cards, nth_card, random_card
)
from gops._rng cimport Stream
from gops._rollouts cimport cards_near_best
from gops.bots._base cimport NativeBot
from gops.bots.models._habits cimport Habits, forget_habits, score_against, watch_game

from gops._checks import whole_number

cdef enum:
    DEFAULT_ROLLOUTS = 2000
    MAX_ROLLOUTS = 10_000_000


cdef class Hard(NativeBot):
    """Plays `rollouts` futures before each bid. It keeps nothing: the view gives its model."""

    cdef readonly int rollouts

    def __cinit__(self):
        self.rollouts = DEFAULT_ROLLOUTS

    def __init__(self, rollouts=DEFAULT_ROLLOUTS):
        self.rollouts = whole_number("rollouts", rollouts, 1, MAX_ROLLOUTS)

    cdef int choose(self, const PublicState* state, int seat, Stream* stream) except -1 nogil:
        cdef Cards hand = state.position.hands[seat], strong
        cdef Habits habits[MAX_PLAYERS]
        cdef double scores[MAX_CARDS]
        cdef int other
        if state.position.left == 1:
            return nth_card(hand, 0)
        for other in range(state.rules.players):
            if other != seat:
                forget_habits(&habits[other])
                watch_game(&habits[other], state, other)
        score_against(habits, state, seat, self.rollouts, stream, scores)
        strong = cards_near_best(hand, scores, vary=True)
        return random_card(strong, count_cards(strong), stream)

    def __getstate__(self):
        return super().__getstate__() | {"rollouts": self.rollouts}

    def __setstate__(self, state):
        super().__setstate__(state)
        Hard.__init__(self, state["rollouts"])
