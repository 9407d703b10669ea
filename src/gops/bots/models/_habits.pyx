"""Learns an opponent's habits from their bids."""

from libc.stdlib cimport abs

from gops._core cimport (
    MAX_CARDS, MAX_PLAYERS, NOBODY, card_bit, rank_of, replay_round, rewind, rounds_played
)
from gops.kernel._kernel cimport (
    ANY_CARD, BIG, BY_VALUE, DECIDING, HIGHEST, LOWEST, REACH, SHIFTS, SMALL, TOP_RIVAL
)
from gops.engine._rollouts cimport Outlook, habit_rank, score_bids, set_odds, stake_kind
from gops.engine._unseen cimport BidOdds, guess_unseen

# How much a bid for a big stake says about small ones, and back. Neither says anything about a
# deciding stake, which is what people save their cards for.
cdef double OTHER_STAKES = 0.5


cdef Habits habits_of(Prior prior) noexcept:
    cdef Habits habits
    cdef double* counts
    cdef int kind, habit
    for kind in range(STAKE_KINDS):
        counts = habits.counts[kind]
        for habit in range(TOP_RIVAL):
            counts[habit] = prior.by_rank if habit < BY_VALUE else prior.by_value
            counts[habit] *= prior.fall_off ** abs(habit % SHIFTS - REACH - prior.shift[kind])
        counts[<int>TOP_RIVAL] = prior.top_rival
        counts[<int>LOWEST] = prior.lowest[kind]
        for habit in range(LOWEST + 1, HIGHEST):
            counts[habit] = prior.between[kind]
        counts[<int>HIGHEST] = prior.highest[kind]
        counts[<int>ANY_CARD] = prior.any_card
    return habits


# The counts before any bid is seen. They are small, so that any habit is quickly learned.
cdef Habits PRIOR = habits_of(Prior(
    by_rank=0.25, by_value=0.25, shift=[-1, -1, -1], fall_off=0.6, top_rival=0.07, any_card=0.2,
    lowest=[0.15, 0.6, 0.03], between=[0.06, 0.45, 0.02], highest=[0.005, 0.015, 0.5],
))


cdef void forget_habits(Habits* habits) noexcept nogil:
    habits[0] = PRIOR


cdef void fade_habits(Habits* habits, double kept) noexcept nogil:
    """Move part of the way back to the prior."""
    cdef int kind, habit
    for kind in range(STAKE_KINDS):
        for habit in range(HABITS):
            habits.counts[kind][habit] *= kept
            habits.counts[kind][habit] += (1 - kept) * PRIOR.counts[kind][habit]


cdef void watch_bid(
    Habits* habits, const Position* position, int cards, int seat, int rank
) noexcept nogil:
    """Share one count among the habits that explain the bid, by how likely each already is."""
    cdef int habit, kind = stake_kind(position, cards)
    cdef int other_size = SMALL if kind == BIG else BIG
    cdef double shares[HABITS]
    shares[<int>ANY_CARD] = habits.counts[kind][<int>ANY_CARD] / position.left
    for habit in range(ANY_CARD):
        shares[habit] = 0
        if habit_rank(position, seat, habit) == rank:
            shares[habit] = habits.counts[kind][habit]
    cdef double total = total_count(shares)
    for habit in range(HABITS):
        habits.counts[kind][habit] += shares[habit] / total
        if kind != DECIDING:
            habits.counts[other_size][habit] += OTHER_STAKES * shares[habit] / total


cdef void watch_game(Habits* habits, const PublicState* state, int seat) noexcept nogil:
    """Learn from every bid that this seat has made so far."""
    cdef PublicState past
    cdef int index, rank
    rewind(&past, state)
    for index in range(rounds_played(state)):
        if past.position.left > 1:
            rank = rank_of(past.position.hands[seat], past.rounds[index].bids[seat])
            watch_bid(habits, &past.position, past.rules.cards, seat, rank)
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
    cdef const double* counts = habits.counts[stake_kind(position, cards)]
    cdef double total = total_count(counts)
    cdef int rank, habit
    for rank in range(position.left):
        by_rank[rank] = counts[<int>ANY_CARD] / total / position.left
    for habit in range(ANY_CARD):
        by_rank[habit_rank(position, seat, habit)] += counts[habit] / total


cdef int guess_bids(
    const Habits* habits, PublicState* state, int seat, Stream* stream
) except -1 nogil:
    """Fill in the bids that are hidden from this seat, by the `habits` of every other seat."""
    cdef int cards = state.rules.cards, index, other
    cdef PublicState past
    cdef Position position
    cdef BidOdds odds
    rewind(&past, state)
    for index in range(rounds_played(state)):
        position = past.position
        # A habit needs a hand, and most hands are much like the prizes that are left.
        for other in range(state.rules.players):
            if other != seat:
                position.hands[other] = position.later | card_bit(position.prize)
        for other in range(state.rules.players):
            if other != seat:
                predict_bid(&habits[other], &position, cards, other, odds.by_rank[other][index])
        replay_round(&past, state)
    return guess_unseen(state, seat, &odds, stream)


cdef void round_odds(const Habits* habits, HabitOdds* odds) noexcept nogil:
    cdef int kind
    for kind in range(STAKE_KINDS):
        set_odds(habits.counts[kind], odds.ends[kind])


cdef int score_against(
    const Habits* habits, const PublicState* state, int seat, int rollouts, Stream* stream,
    double* scores,
) except -1 nogil:
    """Score each card of this seat by rollouts. `habits` has an entry for every other seat."""
    cdef Outlook outlooks[MAX_PLAYERS]
    cdef double results[MAX_CARDS][MAX_CARDS]
    cdef int other, rank
    for other in range(state.rules.players):
        if other != seat:
            round_odds(&habits[other], &outlooks[other].now)
            outlooks[other].later = outlooks[other].now
    score_bids(state, seat, NOBODY, outlooks, rollouts, stream, results)
    for rank in range(state.position.left):
        scores[rank] = results[rank][0]
    return 0
