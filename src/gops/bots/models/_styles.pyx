"""Hard's model of an opponent: the habit that they are keeping to now, and that it may not last.

For each kind of stake, belief moves among the habits by Bayes' rule. After every bid a share of it
goes back to the prior, as they may have changed their style. The same rule weighs the model against
a blind guess, so that one who misleads it soon stops being believed.

The numbers were searched against benchmarks/plans.py. They pull against each other, so after any
change run all of test_hard.py there, and test_ladder.py.
"""

from gops._core cimport Position, rank_of, replay_round, rewind, rounds_played
from gops._kernel cimport ANY_CARD, BIG, HABITS, SHIFTS, STAKE_KINDS, TOP_RIVAL
from gops._rollouts cimport habit_rank, stake_kind
from gops.bots.models._habits cimport (
    Habits, Prior, habits_of, predict_bid, round_odds, total_count
)

cdef double SLIP = 0.12  # The chance of any card at all from one who has a habit.
cdef double[STAKE_KINDS] SWITCH = [0.2, 0.65, 0.35]  # The chance of a new habit after each bid.
cdef double[STAKE_KINDS] OPENING_ODDS = [2.2, 2.3, 0.33]  # On the model, before any bid.

# After a big stake, this share of its takers ease off, and this share of the others bid higher.
cdef double EASING = 0.6, RAISING = 0.4
cdef int EASE_BY = -3, RAISE_BY = 1


cdef Habits chances_of(Prior prior) noexcept:
    """Its counts for each kind of stake add up to 1."""
    cdef Habits habits = habits_of(prior)
    cdef int kind, habit
    cdef double total
    for kind in range(STAKE_KINDS):
        total = total_count(habits.counts[kind])
        for habit in range(HABITS):
            habits.counts[kind][habit] /= total
    return habits


# Most bids go by rank, a little over it for small stakes. Many a big one is given up or underbid.
cdef Habits PRIOR = chances_of(Prior(
    by_rank=8, by_value=0.65, shift=[2, 0, 0], fall_off=0.6, top_rival=0.05, any_card=2.7,
    lowest=[0.5, 0.5, 0.27], between=[0.04, 3.25, 0.16], highest=[0.003, 0.01, 3.1],
))

# For later rounds, whatever they do now: they will waste little on small stakes, and be hard to
# read on big ones. Expecting bids by rank, which are easy to top, would misprice the cards in hand.
cdef Habits LATER = chances_of(Prior(
    by_rank=1.15, by_value=0, shift=[0, 0, 0], fall_off=0.15, top_rival=0, any_card=0.05,
    lowest=[3.6, 1.3, 0.02], between=[0, 12, 0.16], highest=[0, 2, 0.03],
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
    cdef double total = total_count(chances)
    for habit in range(HABITS):
        chances[habit] /= total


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


cdef void expect_change(double* chances, int kind, bint took_it) noexcept nogil:
    cdef int habit
    if kind == BIG and took_it:
        shift_habits(chances, EASING, EASE_BY)
    elif kind == BIG:
        shift_habits(chances, RAISING, RAISE_BY)
    for habit in range(HABITS):
        chances[habit] += SWITCH[kind] * (PRIOR.counts[kind][habit] - chances[habit])


cdef NextBid foresee(const PublicState* state, int seat, Outlook* outlook) noexcept nogil:
    """How this seat will bid from now on, by its bids in this match for this kind of stake."""
    cdef int cards = state.rules.cards, kind = stake_kind(&state.position, cards), index, rank
    cdef double odds = OPENING_ODDS[kind]
    cdef Habits beliefs = PRIOR
    cdef PublicState past
    cdef NextBid bid
    rewind(&past, state)
    for index in range(rounds_played(state)):
        if stake_kind(&past.position, cards) == kind:
            rank = rank_of(past.position.hands[seat], past.rounds[index].bids[seat])
            predict_bid(&beliefs, &past.position, cards, seat, bid.chances)
            odds *= bid.chances[rank] * past.position.left
            weigh_habits(beliefs.counts[kind], &past.position, seat, rank)
            expect_change(beliefs.counts[kind], kind, past.rounds[index].winner == seat)
        replay_round(&past, state)
    round_odds(&beliefs, &outlook.now)
    round_odds(&LATER, &outlook.later)
    predict_bid(&beliefs, &state.position, cards, seat, bid.chances)
    bid.trust = odds / (1 + odds)
    return bid
