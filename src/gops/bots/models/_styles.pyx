"""Hard's model of an opponent: the habit that they are keeping to now, and that it may not last.

For each kind of stake, belief moves among the habits by Bayes' rule. After every bid a share of it
goes back to the prior, as they may have changed their style. For later rounds only the prior is
trusted: whatever they do now, the cards that they save will be put to use.

The numbers were searched against benchmarks/plans.py. They pull against each other, so after any
change run all of test_hard.py there, and test_ladder.py.
"""

from gops._core cimport Position, rank_of, replay_round, rewind, rounds_played
from gops._kernel cimport ANY_CARD, DECIDING, HABITS, HIGHEST, STAKE_KINDS
from gops._rollouts cimport habit_rank, stake_kind
from gops.bots.models._habits cimport Habits, Prior, habits_of, round_odds, total_count

cdef double SLIP = 0.1  # The chance of any card at all from one who has a habit.
cdef double SWITCH = 0.3  # The chance of a new habit after each bid.
# How many times over their highest card counts for a stake that decides now, where a wrong guess
# loses the match. Expecting as much of later rounds would make Hard hoard its own.
cdef double CAUTION = 1.5


cdef Habits prior_beliefs() noexcept:
    """Most bids go by rank, but many a big stake is given up or underbid."""
    cdef Habits prior = habits_of(Prior(
        by_rank=4, by_value=0.8, shift=0, fall_off=0.3, top_rival=0.05, any_card=3.5,
        lowest=[0.15, 3, 0.1], between=[0.04, 1.6, 0.05], highest=[0.003, 0.01, 1.5],
    ))
    cdef int kind, habit
    cdef double total
    for kind in range(STAKE_KINDS):
        total = total_count(prior.counts[kind])
        for habit in range(HABITS):
            prior.counts[kind][habit] /= total
    return prior


cdef Habits PRIOR = prior_beliefs()  # Here the counts for each kind of stake add up to 1.


cdef void watch_style(
    Habits* beliefs, const Position* position, int cards, int seat, int rank
) noexcept nogil:
    cdef int habit, kind = stake_kind(position, cards)
    cdef double* chances = beliefs.counts[kind]
    cdef bint fits
    for habit in range(ANY_CARD):
        fits = habit_rank(position, seat, habit) == rank
        chances[habit] *= (1 - SLIP) * fits + SLIP / position.left
    chances[<int>ANY_CARD] /= position.left
    cdef double total = total_count(chances)
    for habit in range(HABITS):
        chances[habit] = (1 - SWITCH) * chances[habit] / total + SWITCH * PRIOR.counts[kind][habit]


cdef void foresee(const PublicState* state, int seat, Outlook* outlook) noexcept nogil:
    """How this seat will bid from now on, by the bids that it has made in this match."""
    cdef Habits beliefs = PRIOR
    cdef PublicState past
    cdef int index, rank
    rewind(&past, state)
    for index in range(rounds_played(state)):
        rank = rank_of(past.position.hands[seat], past.rounds[index].bids[seat])
        watch_style(&beliefs, &past.position, past.rules.cards, seat, rank)
        replay_round(&past, state)
    beliefs.counts[<int>DECIDING][<int>HIGHEST] *= CAUTION
    round_odds(&beliefs, &outlook.now)
    round_odds(&PRIOR, &outlook.later)
