"""Hard's model of an opponent: the habit that they are keeping to now, and that it may not last.

For each kind of stake, belief moves among the habits by Bayes' rule. After every bid a share of it
goes back to the prior, as they may have changed their style, and a share to what they did before
after the same result. Bayes' rule also weighs the model against a blind guess, so that one who
misleads it soon stops being believed.

The numbers were searched against benchmarks/plans.py. They pull against each other, so after any
change run all of test_hard.py there, and test_ladder.py.
"""

from libc.string cimport memset

from gops._core cimport Position, rank_of, replay_round, rewind, rounds_played
from gops.kernel._kernel cimport ANY_CARD, BIG, HABITS, SHIFTS, STAKE_KINDS, TOP_RIVAL
from gops.engine._rollouts cimport habit_rank, stake_kind
from gops.bots.models._habits cimport (
    Habits, Prior, habits_of, predict_bid, round_odds, total_count
)

cdef double SLIP = 0.11  # The chance of any card at all from one who has a habit.
cdef double[STAKE_KINDS] SWITCH = [0.24, 0.75, 0.35]  # The chance of a new habit after each bid.
cdef double[STAKE_KINDS] OPENING_ODDS = [3.7, 3.5, 0.45]  # On the model, before any bid.

# After a big stake, this share of its takers ease off, and this share of the others bid higher.
cdef double EASING = 0.5, RAISING = 0.55
cdef int EASE_BY = -3, RAISE_BY = 1

cdef enum LastResult:  # Of the last stake of the same kind.
    NONE_YET, LOST, TAKEN, RESULTS


cdef void add_habits(double* chances, const double* more) noexcept nogil:
    cdef int habit
    for habit in range(HABITS):
        chances[habit] += more[habit]


cdef void normalise(double* chances) noexcept nogil:
    cdef double total = total_count(chances)
    cdef int habit
    for habit in range(HABITS):
        chances[habit] /= total


cdef Habits chances_of(Prior prior) noexcept:
    """Its counts for each kind of stake add up to 1."""
    cdef Habits habits = habits_of(prior)
    cdef int kind
    for kind in range(STAKE_KINDS):
        normalise(habits.counts[kind])
    return habits


# Most bids go by rank, a little over it for small stakes. Many a big one is given up or underbid.
cdef Habits PRIOR = chances_of(Prior(
    by_rank=8, by_value=0.8, shift=[2, 0, 0], fall_off=0.65, top_rival=0.05, any_card=2.5,
    lowest=[0.5, 0.8, 0.27], between=[0.04, 2.9, 0.16], highest=[0.003, 0.01, 3.1],
))

# For later rounds, whatever they do now: they will waste little on small stakes, and be hard to
# read on big ones. Expecting bids by rank, which are easy to top, would misprice the cards in hand.
cdef Habits LATER = chances_of(Prior(
    by_rank=0.95, by_value=0, shift=[0, 0, 0], fall_off=0.15, top_rival=0, any_card=0.05,
    lowest=[3.6, 1.8, 0.02], between=[0, 12, 0.2], highest=[0, 2, 0.03],
))


cdef void weigh_habits(
    double* chances, const Position* position, int seat, int rank
) noexcept nogil:
    """Bayes' rule, given a bid of this rank."""
    cdef int habit
    cdef bint fits
    for habit in range(ANY_CARD):
        fits = habit_rank(position, seat, habit) == rank
        chances[habit] *= (1 - SLIP) * fits + SLIP / position.left
    chances[<int>ANY_CARD] /= position.left
    normalise(chances)


cdef void shift_habits(double* chances, double share, int step) noexcept nogil:
    """Move a share of each habit by rank or by value to the one that bids `step` cards higher."""
    cdef double moving[TOP_RIVAL]
    cdef int habit, shift
    for habit in range(TOP_RIVAL):
        moving[habit] = share * chances[habit]
    for habit in range(TOP_RIVAL):
        shift = habit % SHIFTS
        chances[habit] -= moving[habit]
        chances[habit - shift + max(0, min(shift + step, SHIFTS - 1))] += moving[habit]


cdef void expect_change(
    double* chances, int kind, LastResult last, const double* recalled
) noexcept nogil:
    cdef int habit
    if kind == BIG and last == TAKEN:
        shift_habits(chances, EASING, EASE_BY)
    elif kind == BIG:
        shift_habits(chances, RAISING, RAISE_BY)
    for habit in range(HABITS):
        chances[habit] += SWITCH[kind] * (PRIOR.counts[kind][habit] - chances[habit])
    add_habits(chances, recalled)  # Each bid that followed this result weighs as much as the rest.
    normalise(chances)


cdef NextBid foresee(const PublicState* state, int seat, Outlook* outlook) noexcept nogil:
    """How this seat will bid from now on, by its bids in this match for this kind of stake."""
    cdef int cards = state.rules.cards, kind = stake_kind(&state.position, cards), index, rank
    cdef double odds = OPENING_ODDS[kind]
    cdef Habits beliefs = PRIOR
    cdef double* chances = beliefs.counts[kind]
    cdef double seen_after[RESULTS][HABITS]
    cdef LastResult last = NONE_YET
    cdef PublicState past
    cdef NextBid bid
    memset(seen_after, 0, sizeof(seen_after))
    rewind(&past, state)
    for index in range(rounds_played(state)):
        if stake_kind(&past.position, cards) == kind:
            rank = rank_of(past.position.hands[seat], past.rounds[index].bids[seat])
            predict_bid(&beliefs, &past.position, cards, seat, bid.chances)
            odds *= bid.chances[rank] * past.position.left
            weigh_habits(chances, &past.position, seat, rank)
            add_habits(seen_after[<int>last], chances)
            last = TAKEN if past.rounds[index].winner == seat else LOST
            expect_change(chances, kind, last, seen_after[<int>last])
        replay_round(&past, state)
    round_odds(&beliefs, &outlook.now)
    round_odds(&LATER, &outlook.later)
    predict_bid(&beliefs, &state.position, cards, seat, bid.chances)
    bid.trust = odds / (1 + odds)
    return bid
