"""Crazy's model of a two-player opponent.

For each feature (see the .pxd), a counter compares how often the opponent bid each key with
how often chance would have. The experts are each counter, each counter sharpened, the equilibrium,
and a logistic blend of them all. Belief moves among the experts by Bayes' rule, and a share of it
is always spread back, so that a change of style is followed within a few bids.
"""

from libc.math cimport exp, log, sqrt
from libc.string cimport memset

from gops._core cimport (
    NOBODY, Cards, Played, Position, lead_of, nth_card, rank_of, rounds_played, stake_of
)
from gops.engine._rollouts cimport stake_rank

cdef enum:  # The contexts of the features.
    STAKE_SIZES = 3  # Small, middling and big.
    THEY_TRAIL = 0
    LEVEL = 1
    THEY_LEAD = 2
    FIRST_ROUND = 0
    AFTER_TIE = 1
    AFTER_MY_WIN = 2
    AFTER_THEIR_WIN = 3

cdef enum:  # The experts. Counter c is expert c, and sharpened it is expert SHARP + c.
    SHARP = 36
    EQUILIBRIUM = 72
    BLEND = 73

cdef double LONG_MEMORY = 0.99  # What a context keeps of its counters at each new bid.
cdef double SHORT_MEMORY = 0.6
cdef double PRIOR_COUNT = 0.3
cdef double SHARPNESS = 3
cdef double FLOOR = 0.02  # The share of any forecast that goes to every card alike.
cdef double OTHER_EQUILIBRIA = 0.1  # Spread evenly, as they may play another equilibrium.
cdef double EQUILIBRIUM_PRIOR = 0.4
cdef double BLEND_PRIOR = 0.2
cdef double SWITCH_RATE = 0.01
cdef double BLEND_RATE = 0.06
cdef double EVIDENCE_MEMORY = 0.97
cdef double FULL_EVIDENCE = 3  # In nats: the bids were twenty times likelier under the model.


cdef inline void note(
    Descriptions* found, int rank, Feature feature, int context, int key
) noexcept nogil:
    found.contexts[<int>feature] = context
    found.keys[<int>feature][rank] = max(0, min(key + MAX_CARDS, KEYS - 1))


cdef void describe_cards(
    const PublicState* state, int seat, const unsigned char* my_last_bids,
    const double* equilibrium, Descriptions* found,
) noexcept nogil:
    """`seat` is Crazy's own. `my_last_bids` is by prize, and their `equilibrium` mix by rank."""
    cdef const Position* position = &state.position
    cdef Cards hand = position.hands[1 - seat], mine = position.hands[seat]
    cdef int left = position.left, prize = position.prize, played = rounds_played(state)
    cdef int stake = min(stake_of(position), state.rules.cards), anchor = stake_rank(position)
    cdef int size = STAKE_SIZES * (stake - 1) // state.rules.cards, lead = lead_of(position, seat)
    cdef int standing = THEY_TRAIL if lead > 0 else LEVEL if lead == 0 else THEY_LEAD
    cdef int result = FIRST_ROUND, rank, card
    cdef Played last
    memset(&last, 0, sizeof(Played))
    if played:
        last, result = state.rounds[played - 1], AFTER_TIE
        if last.winner != NOBODY:
            result = AFTER_MY_WIN if last.winner == seat else AFTER_THEIR_WIN

    for rank in range(left):
        card = nth_card(hand, rank)
        note(found, rank, CARD_BY_PRIZE, prize, card)
        note(found, rank, CARD_BY_ROUND, played, card)
        note(found, rank, OVER_PRIZE, 0, card - prize)
        note(found, rank, OVER_STAKE_BY_SIZE, size, card - stake)
        note(found, rank, OVER_PRIZE_BY_LEAD, standing, card - prize)
        note(found, rank, RANKS_OVER_PRIZE, 0, rank - rank_of(hand, prize))
        note(found, rank, SHIFT, 0, rank - anchor)
        note(found, rank, SHIFT_BY_SIZE, size, rank - anchor)
        note(found, rank, SHIFT_BY_LEAD, standing, rank - anchor)
        note(found, rank, SHIFT_BY_LAST_RESULT, result, rank - anchor)
        note(found, rank, RANK_FROM_BOTTOM_BY_SIZE, size, rank)
        note(found, rank, RANK_FROM_TOP_BY_SIZE, size, rank - left)
        note(found, rank, SHIFT_IN_MY_HAND_BY_SIZE, size, rank_of(mine, card) - anchor)
        note(found, rank, OVER_MY_LAST_BID, played > 0, card - last.bids[seat])
        note(found, rank, OVER_THEIR_LAST_BID_BY_RESULT, result, card - last.bids[1 - seat])
        note(found, rank, OVER_LAST_PRIZE, played > 0, card - last.prize)
        note(found, rank, OVER_MY_BID_FOR_THIS_PRIZE, 0, card - my_last_bids[prize])
        note(found, rank, EQUILIBRIUM_SHARE, 0, <int>(MAX_CARDS * sqrt(equilibrium[rank]) / 2))


cdef double prior_belief(int expert) noexcept nogil:
    if expert == EQUILIBRIUM:
        return EQUILIBRIUM_PRIOR
    return BLEND_PRIOR if expert == BLEND else (1 - EQUILIBRIUM_PRIOR - BLEND_PRIOR) / EQUILIBRIUM


cdef void reset_experts(Experts* experts) noexcept nogil:
    cdef int index
    memset(experts, 0, sizeof(Experts))
    for index in range(EXPERTS):
        experts.beliefs[index] = prior_belief(index)
    for index in range(SIGNALS):
        experts.blend[index], experts.blend_steps[index] = 1.0 / SIGNALS, 1


cdef void to_chances(const double* logits, double scale, int cards, double* chances) noexcept nogil:
    cdef double top = -1e30, total = 0
    cdef int rank
    for rank in range(cards):
        top = max(top, logits[rank])
    for rank in range(cards):
        chances[rank] = exp(scale * (logits[rank] - top))
        total += chances[rank]
    for rank in range(cards):
        chances[rank] = (1 - FLOOR) * chances[rank] / total + FLOOR / cards


cdef void forecast_bid(
    const Experts* experts, const PublicState* state, int seat, const double* equilibrium,
    Forecast* forecast,
) noexcept nogil:
    """The chance of each card of this seat's opponent, whose `equilibrium` mix is given by rank."""
    cdef int cards = state.position.left, index, rank, context, key
    cdef double blended[MAX_CARDS]
    forecast.cards = cards
    describe_cards(state, seat, experts.my_last_bids, equilibrium, &forecast.described)
    for index in range(COUNTERS):
        context = forecast.described.contexts[index % FEATURES]
        for rank in range(cards):
            key = forecast.described.keys[index % FEATURES][rank]
            forecast.signals[index][rank] = log(
                (experts.seen[index][context][key] + PRIOR_COUNT)
                / (experts.expected[index][context][key] + PRIOR_COUNT)
            )
        to_chances(forecast.signals[index], 1, cards, forecast.predictions[index])
        to_chances(forecast.signals[index], SHARPNESS, cards, forecast.predictions[SHARP + index])
    for rank in range(cards):
        forecast.signals[<int>COUNTERS][rank] = log(equilibrium[rank] + FLOOR)
        forecast.predictions[<int>EQUILIBRIUM][rank] = (
            (1 - OTHER_EQUILIBRIA) * equilibrium[rank] + OTHER_EQUILIBRIA / cards
        )
        blended[rank] = 0
        for index in range(SIGNALS):
            blended[rank] += experts.blend[index] * forecast.signals[index][rank]
    to_chances(blended, 1, cards, forecast.predictions[<int>BLEND])
    for rank in range(cards):
        forecast.chances[rank] = 0
        for index in range(EXPERTS):
            forecast.chances[rank] += experts.beliefs[index] * forecast.predictions[index][rank]


cdef void count_bid(Experts* experts, const Forecast* forecast, int rank) noexcept nogil:
    cdef int index, feature, key, other
    cdef float* seen
    cdef float* expected
    cdef float kept
    for index in range(COUNTERS):
        feature, kept = index % FEATURES, LONG_MEMORY if index < FEATURES else SHORT_MEMORY
        seen = experts.seen[index][forecast.described.contexts[feature]]
        expected = experts.expected[index][forecast.described.contexts[feature]]
        for key in range(KEYS):
            seen[key] *= kept
            expected[key] *= kept
        seen[forecast.described.keys[feature][rank]] += 1
        for other in range(forecast.cards):
            expected[forecast.described.keys[feature][other]] += 1.0 / forecast.cards


cdef void observe_bid(Experts* experts, const Forecast* forecast, int rank) noexcept nogil:
    """Learn that the opponent bid the card of this rank."""
    cdef int index, other
    cdef double slope, chance = forecast.chances[rank]
    count_bid(experts, forecast, rank)
    for index in range(SIGNALS):  # One step of AdaGrad on the blend's log loss.
        slope = forecast.signals[index][rank]
        for other in range(forecast.cards):
            slope -= forecast.predictions[<int>BLEND][other] * forecast.signals[index][other]
        experts.blend_steps[index] = LONG_MEMORY * experts.blend_steps[index] + slope * slope
        experts.blend[index] += BLEND_RATE * slope / sqrt(1 + experts.blend_steps[index])
    for index in range(EXPERTS):
        experts.beliefs[index] *= (1 - SWITCH_RATE) * forecast.predictions[index][rank] / chance
        experts.beliefs[index] += SWITCH_RATE * prior_belief(index)
    experts.evidence *= EVIDENCE_MEMORY
    experts.evidence += log(chance / forecast.predictions[<int>EQUILIBRIUM][rank])


cdef double trust_in(const Experts* experts) noexcept nogil:
    """From 0, if the opponent might be playing the equilibrium, to 1 if they plainly are not."""
    return max(0, min(experts.evidence / FULL_EVIDENCE, 1))
