# A model of one opponent that is quick enough for rollouts: how often they follow each habit.

from gops._core cimport Position, PublicState
from gops.kernel._kernel cimport HABITS, STAKE_KINDS, HabitOdds
from gops.engine._rng cimport Stream


cdef struct Habits:
    double counts[STAKE_KINDS][HABITS]


cdef struct Prior:  # How much weight each habit has before any bid is seen.
    double by_rank
    double by_value
    int shift[STAKE_KINDS]  # The likeliest shift of a bid by rank or by value.
    double fall_off  # Each step away from that shift multiplies the weight by this.
    double top_rival
    double any_card
    double lowest[STAKE_KINDS]
    double between[STAKE_KINDS]
    double highest[STAKE_KINDS]


cdef Habits habits_of(Prior prior) noexcept
cdef void forget_habits(Habits* habits) noexcept nogil
cdef void watch_bid(
    Habits* habits, const Position* position, int cards, int seat, int rank
) noexcept nogil
cdef void watch_game(Habits* habits, const PublicState* state, int seat) noexcept nogil
cdef void fade_habits(Habits* habits, double kept) noexcept nogil
cdef double total_count(const double* counts) noexcept nogil
cdef void predict_bid(
    const Habits* habits, const Position* position, int cards, int seat, double* by_rank
) noexcept nogil
cdef int guess_bids(
    const Habits* habits, PublicState* state, int seat, Stream* stream
) except -1 nogil
cdef void round_odds(const Habits* habits, HabitOdds* odds) noexcept nogil
cdef int score_against(
    const Habits* habits, const PublicState* state, int seat, int rollouts, Stream* stream,
    double* scores,
) except -1 nogil
