"""Crazy's model of each opponent at a larger table: is it sound, careless or a creature of habit?

Each style gives every bid a chance, and Bayes' rule weighs the three.
"""

from gops._core cimport MAX_CARDS
from gops.bots.models._habits cimport forget_habits, predict_bid, watch_bid

cdef Beliefs OPENING = Beliefs(chances=[0.5, 0.4, 0.1])
cdef double SWITCH = 0.001  # The chance of a new style after each bid.
cdef double OTHER_SOUND_BIDS = 0.35  # Spread evenly, as there are many ways to play well.
# Counted habits fit even a sound player somewhat, so they must do better to be believed.
cdef double HABIT_HANDICAP = 0.95


cdef void forget_opponent(Habits* habits, Beliefs* beliefs) noexcept nogil:
    forget_habits(habits)
    beliefs[0] = OPENING


cdef void watch_opponent(
    Habits* habits, Beliefs* beliefs, const Position* position, int cards, int seat, int rank,
    const double* sound,
) noexcept nogil:
    cdef double* chances = beliefs.chances
    cdef double habitual[MAX_CARDS]
    cdef int style
    predict_bid(habits, position, cards, seat, habitual)
    chances[<int>SOUND] *= (1 - OTHER_SOUND_BIDS) * sound[rank] + OTHER_SOUND_BIDS / position.left
    chances[<int>CARELESS] /= position.left
    chances[<int>HABITUAL] *= HABIT_HANDICAP * habitual[rank]
    cdef double total = chances[<int>SOUND] + chances[<int>CARELESS] + chances[<int>HABITUAL]
    for style in range(STYLES):
        chances[style] = (1 - SWITCH) * chances[style] / total + SWITCH * OPENING.chances[style]
    watch_bid(habits, position, cards, seat, rank)
