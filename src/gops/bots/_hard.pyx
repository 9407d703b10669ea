"""Hard: learns its opponents' habits within one match, and plays rollouts against them.

For each kind of stake, Bayes' rule gives the chance that an opponent is keeping to each habit.
After every bid, part of that belief goes back to the prior, as they may have changed their style,
and part goes to what they did before after the same result. Bayes' rule also weighs the whole model
against a blind guess, so that an opponent who misleads it soon stops being believed.

The constants were tuned together against the opponents in benchmarks/plans.py. After changing one,
run test_hard.py and test_ladder.py in that folder.
"""

from libc.string cimport memset

from gops._core cimport (
    MAX_CARDS, MAX_PLAYERS, MIX_SIZE, SHUFFLED, Cards, Position, PublicState, draw_card, nth_card,
    rank_of, replay_round, rewind, rounds_played,
)
from gops.bots._base cimport NativeBot
from gops.bots.models._habits cimport (
    Habits, Prior, guess_bids, habits_of, predict_bid, round_odds, total_count
)
from gops.engine._rng cimport Stream
from gops.engine._rollouts cimport Outlook, habit_rank, score_bids, stake_kind
from gops.kernel._kernel cimport ANY_CARD, BIG, HABITS, SHIFTS, STAKE_KINDS, TOP_RIVAL
from gops.solver._matrix cimport Matrix, restricted_response

from gops.engine.checks import whole_number

cdef enum:
    # More would make it stronger, and so bring it too close to Crazy.
    DEFAULT_ROLLOUTS = 2000
    MAX_ROLLOUTS = 10_000_000
    # With hidden bids, of all the opponents together. As with rollouts, more would bring it too
    # close to Crazy; but in a fixed order it needs more to stay above Normal.
    GUESSED_HANDS = 2
    GUESSED_HANDS_IN_ORDER = 8

cdef double SLIP = 0.11  # The chance that a player with a habit bids a random card instead.
cdef double[STAKE_KINDS] SWITCH = [0.24, 0.75, 0.35]  # The chance of a new habit after each bid.
cdef double[STAKE_KINDS] OPENING_ODDS = [3.7, 3.5, 0.45]  # That the model beats a blind guess.

# After a big stake: the chance that its winner bids lower next, and that a loser bids higher.
cdef double EASING = 0.5, RAISING = 0.55
cdef int EASE_BY = -3, RAISE_BY = 1  # In cards.

cdef enum LastResult:  # Of the last stake of the same kind.
    NONE_YET, LOST, TAKEN


cdef struct NextBid:
    double chances[MAX_CARDS]  # By rank in their hand.
    double trust  # The chance that those are better than a blind guess.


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

cdef Habits PRIORS[MAX_PLAYERS]
PRIORS[:] = [PRIOR for _ in range(MAX_PLAYERS)]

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
    cdef double by_slip = SLIP / position.left
    for habit in range(ANY_CARD):
        if habit_rank(position, seat, habit) == rank:
            chances[habit] *= 1 - SLIP + by_slip
        else:
            chances[habit] *= by_slip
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
    """Allow for a new habit. `recalled` is what they did after the same result before."""
    cdef int habit
    if kind == BIG and last == TAKEN:
        shift_habits(chances, EASING, EASE_BY)
    elif kind == BIG:
        shift_habits(chances, RAISING, RAISE_BY)
    for habit in range(HABITS):
        chances[habit] += SWITCH[kind] * (PRIOR.counts[kind][habit] - chances[habit])
    add_habits(chances, recalled)
    normalise(chances)


cdef NextBid forecast_bid(const PublicState* state, int seat, Outlook* outlook) noexcept nogil:
    """How this seat will bid from now on, by its bids in this match for this kind of stake."""
    cdef int cards = state.rules.cards, kind = stake_kind(&state.position, cards), index, rank
    cdef double odds = OPENING_ODDS[kind]
    cdef Habits beliefs = PRIOR
    cdef double* chances = beliefs.counts[kind]
    cdef double seen_after[3][HABITS]  # By LastResult.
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


cdef int chief_rival(const PublicState* state, int seat) noexcept nogil:
    """The opponent with the most points."""
    cdef int players = state.rules.players, rival = (seat + 1) % players, step, other
    for step in range(2, players):
        other = (seat + step) % players
        if state.position.scores[other] > state.position.scores[rival]:
            rival = other
    return rival


cdef NextBid look_ahead(
    const PublicState* state, int seat, int rollouts, Stream* stream, Matrix* results
) except * nogil:
    """Fills in the result of each pair of bids, and gives its forecast of the chief rival's."""
    cdef int rival = chief_rival(state, seat), other
    cdef NextBid bids[MAX_PLAYERS]
    cdef Outlook outlooks[MAX_PLAYERS]
    for other in range(state.rules.players):
        if other != seat:
            bids[other] = forecast_bid(state, other, &outlooks[other])
    score_bids(state, seat, rival, outlooks, rollouts, stream, results.payoff)
    return bids[rival]


cdef NextBid look_ahead_blind(
    const PublicState* state, int seat, int rollouts, Stream* stream, Matrix* results
) except * nogil:
    """`look_ahead`, as a mean over several guesses at the hidden bids."""
    cdef bint shuffled = state.rules.prize_order == SHUFFLED
    cdef int hands = GUESSED_HANDS if shuffled else GUESSED_HANDS_IN_ORDER
    cdef int guesses = max(1, hands // (state.rules.players - 1)), row, column, _guess
    cdef PublicState guess = state[0]
    cdef Matrix guessed
    cdef NextBid bid, mean
    memset(&mean, 0, sizeof(mean))
    memset(results.payoff, 0, sizeof(results.payoff))
    for _guess in range(guesses):
        guess_bids(PRIORS, &guess, seat, stream)
        bid = look_ahead(&guess, seat, rollouts, stream, &guessed)
        mean.trust += bid.trust / guesses
        for column in range(state.position.left):
            mean.chances[column] += bid.chances[column] / guesses
            for row in range(state.position.left):
                results.payoff[row][column] += guessed.payoff[row][column] / guesses
    return mean


cdef int draw_by_rank(Cards hand, int left, const double* by_rank, Stream* stream) noexcept nogil:
    cdef double mix[MIX_SIZE]
    cdef int rank
    memset(mix, 0, sizeof(mix))
    for rank in range(left):
        mix[nth_card(hand, rank)] = by_rank[rank]
    return draw_card(mix, stream)


cdef class Hard(NativeBot):
    """Plays `rollouts` futures before each bid. It keeps nothing: the view gives its model."""

    cdef readonly int rollouts

    def __cinit__(self):
        self.rollouts = DEFAULT_ROLLOUTS

    def __init__(self, rollouts=DEFAULT_ROLLOUTS):
        self.rollouts = whole_number("rollouts", rollouts, 1, MAX_ROLLOUTS)

    cdef int choose(self, const PublicState* state, int seat, Stream* stream) except -1 nogil:
        cdef int left = state.position.left
        cdef NextBid rival
        cdef Matrix results
        cdef double by_rank[MAX_CARDS]
        if left == 1:
            return nth_card(state.position.hands[seat], 0)
        results.rows = results.columns = left
        if state.rules.open_bids:
            rival = look_ahead(state, seat, self.rollouts, stream, &results)
        else:
            rival = look_ahead_blind(state, seat, self.rollouts, stream, &results)
        # The less the model is trusted, the more Hard guards against a rival who knows its mix.
        restricted_response(&results, rival.chances, rival.trust, by_rank)
        return draw_by_rank(state.position.hands[seat], left, by_rank, stream)

    def __getstate__(self):
        return super().__getstate__() | {"rollouts": self.rollouts}

    def __setstate__(self, state):
        super().__setstate__(state)
        Hard.__init__(self, state["rollouts"])
