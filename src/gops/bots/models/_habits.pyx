"""Learns an opponent's habits from their bids."""

from libc.stdlib cimport abs

from gops._core cimport MAX_PLAYERS, rank_of, replay_round, rewind, rounds_played
from gops._kernel cimport ANY_CARD, DRAWS, REACH, SHIFTS, HabitOdds
from gops._rollouts cimport habit_rank, is_big, score_bids

# Before any bid, as if it had seen this many: most of them near the prize, some at random.
cdef double PRIOR_AT_ANCHOR = 0.25
cdef double PRIOR_FALL_OFF = 0.6
cdef double PRIOR_ANY_CARD = 0.6
cdef double OTHER_STAKES = 0.5  # How much a bid for a big stake says about small ones, and back.


cdef void forget_habits(Habits* habits) noexcept nogil:
    cdef int big, habit, shift
    for big in range(2):
        for habit in range(ANY_CARD):
            shift = abs(habit % SHIFTS - REACH)
            habits.counts[big][habit] = PRIOR_AT_ANCHOR * PRIOR_FALL_OFF ** shift
        habits.counts[big][<int>ANY_CARD] = PRIOR_ANY_CARD


cdef void fade_habits(Habits* habits, double kept) noexcept nogil:
    """Move part of the way back to the prior."""
    cdef Habits prior
    cdef int big, habit
    forget_habits(&prior)
    for big in range(2):
        for habit in range(HABITS):
            habits.counts[big][habit] *= kept
            habits.counts[big][habit] += (1 - kept) * prior.counts[big][habit]


cdef void watch_bid(
    Habits* habits, const Position* position, int cards, int seat, int card
) noexcept nogil:
    """Share one count among the habits that explain the bid, by how likely each already is."""
    cdef int habit, big = is_big(position, cards), rank = rank_of(position.hands[seat], card)
    cdef double shares[HABITS]
    cdef double total = habits.counts[big][<int>ANY_CARD] / position.left
    shares[<int>ANY_CARD] = total
    for habit in range(ANY_CARD):
        shares[habit] = habits.counts[big][habit] * (habit_rank(position, seat, habit) == rank)
        total += shares[habit]
    for habit in range(HABITS):
        habits.counts[big][habit] += shares[habit] / total
        habits.counts[1 - big][habit] += OTHER_STAKES * shares[habit] / total


cdef void watch_game(Habits* habits, const PublicState* state, int seat) noexcept nogil:
    """Learn from every bid that this seat has made so far."""
    cdef PublicState past
    cdef int index
    rewind(&past, state)
    for index in range(rounds_played(state)):
        if past.position.left > 1:
            watch_bid(habits, &past.position, past.rules.cards, seat, past.rounds[index].bids[seat])
        replay_round(&past, state)


cdef double total_count(const double* counts) noexcept nogil:
    cdef double total = 0
    cdef int habit
    for habit in range(HABITS):
        total += counts[habit]
    return total


cdef void predict_bid(
    const Habits* habits, const Position* position, int cards, int seat, double* by_rank
) noexcept nogil:
    """The chance of each card in this seat's hand. None is ever impossible."""
    cdef const double* counts = habits.counts[is_big(position, cards)]
    cdef double total = total_count(counts)
    cdef int rank, habit
    for rank in range(position.left):
        by_rank[rank] = counts[<int>ANY_CARD] / total / position.left
    for habit in range(ANY_CARD):
        by_rank[habit_rank(position, seat, habit)] += counts[habit] / total


cdef void round_odds(const Habits* habits, HabitOdds* odds) noexcept nogil:
    cdef int big, habit
    cdef double step, reached
    for big in range(2):
        step, reached = total_count(habits.counts[big]) / DRAWS, 0
        for habit in range(ANY_CARD):
            reached += habits.counts[big][habit]
            odds.ends[big][habit] = <int>(reached / step + 0.5)


cdef int score_against(
    const Habits* habits, const PublicState* state, int seat, int rollouts, Stream* stream,
    double* scores,
) except -1 nogil:
    """Score each card of this seat by rollouts. `habits` has an entry for every other seat."""
    cdef HabitOdds odds[MAX_PLAYERS]
    cdef int other
    for other in range(state.rules.players):
        if other != seat:
            round_odds(&habits[other], &odds[other])
    return score_bids(state, seat, odds, rollouts, stream, scores)
