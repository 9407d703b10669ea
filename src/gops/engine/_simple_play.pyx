"""Play by a rule of thumb. The simple bots bid by these mixes, and so do a position's rollouts."""

from libc.math cimport exp
from libc.stdlib cimport abs
from libc.string cimport memset

from gops._core cimport (
    FIRST, MAX_CARDS, MIX_SIZE, NOBODY, Cards, Played, draw_card, draw_order, is_over, lead_of,
    leader, nth_card, random_card, resolve, stake_of, turn_up,
)
from gops.engine._rollouts cimport is_big, play_random_games, stake_rank

SIMPLE_BOTS = ("random", "mirror", "easy", "normal")

cdef int VECTOR_FROM = 8  # The vector kernel plays a whole batch, which fewer games cannot repay.

cdef double EASY_ANY_CARD = 0.45  # How often Easy ignores the prize.
cdef double EASY_SPREAD = 3.0  # The standard deviation of its other bids, in card values.
cdef double NORMAL_ANY_CARD = 0.04
cdef double NORMAL_SHIFT = 0.6  # How often Normal goes one rank up for a big prize.


cdef double bell_curve(double deviations) noexcept:
    return exp(-deviations * deviations / 2)


# Easy's weight for a card, by how far it is from its aim.
cdef double EASY_WEIGHTS[MAX_CARDS]
EASY_WEIGHTS[:] = [bell_curve(miss / EASY_SPREAD) for miss in range(MAX_CARDS)]


cdef void add_any_card(
    const Position* position, int seat, double share, double* mix
) noexcept nogil:
    cdef int rank
    for rank in range(position.left):
        mix[nth_card(position.hands[seat], rank)] += share / position.left


cdef void weigh_mirror(const Position* position, int seat, double* mix) noexcept nogil:
    cdef Cards hand = position.hands[seat]
    cdef int rank, nearest = nth_card(hand, 0)
    for rank in range(1, position.left):
        if abs(nth_card(hand, rank) - position.prize) < abs(nearest - position.prize):
            nearest = nth_card(hand, rank)
    mix[nearest] += 1


cdef void weigh_easy(const Position* position, int seat, int cards, double* mix) noexcept nogil:
    cdef int rank, card, aim = min(stake_of(position), cards)
    cdef double total = 0
    for rank in range(position.left):
        total += EASY_WEIGHTS[abs(nth_card(position.hands[seat], rank) - aim)]
    for rank in range(position.left):
        card = nth_card(position.hands[seat], rank)
        mix[card] += (1 - EASY_ANY_CARD) * EASY_WEIGHTS[abs(card - aim)] / total
    add_any_card(position, seat, EASY_ANY_CARD, mix)


cdef void weigh_normal(const Position* position, int seat, int cards, double* mix) noexcept nogil:
    cdef Cards hand = position.hands[seat]
    cdef int rank = stake_rank(position)
    cdef double shift = NORMAL_SHIFT if is_big(position, cards) else 0
    mix[nth_card(hand, rank)] += (1 - NORMAL_ANY_CARD) * (1 - shift)
    mix[nth_card(hand, min(rank + 1, position.left - 1))] += (1 - NORMAL_ANY_CARD) * shift
    add_any_card(position, seat, NORMAL_ANY_CARD, mix)


cdef void weigh_simply(
    SimpleBot bot, const RuleSet* rules, const Position* position, int seat, double* mix
) noexcept nogil:
    if bot == RANDOM:
        add_any_card(position, seat, 1, mix)
    elif bot == MIRROR:
        weigh_mirror(position, seat, mix)
    elif bot == EASY:
        weigh_easy(position, seat, rules.cards, mix)
    else:
        weigh_normal(position, seat, rules.cards, mix)


cdef inline int bid_simply(
    SimpleBot bot, const RuleSet* rules, const Position* position, int seat, Stream* stream
) noexcept nogil:
    cdef double mix[MIX_SIZE]
    if bot == RANDOM:
        return random_card(position.hands[seat], position.left, stream)
    memset(mix, 0, sizeof(mix))
    weigh_simply(bot, rules, position, seat, mix)
    return draw_card(mix, stream)


cdef inline Position played_out(
    const SimpleBot* bots, const RuleSet* rules, Position position, Stream* stream
) noexcept nogil:
    cdef Played played
    cdef int seat
    while position.prize:
        for seat in range(rules.players):
            played.bids[seat] = bid_simply(bots[seat], rules, &position, seat, stream)
        if rules.ties == FIRST:
            draw_order(rules.players, &played, stream)
        resolve(rules, &position, &played)
        if not is_over(rules, &position):
            turn_up(&position, random_card(position.later, position.left, stream))
    return position


cdef bint all_random(const SimpleBot* bots, int players) noexcept nogil:
    cdef int seat
    for seat in range(players):
        if bots[seat] != RANDOM:
            return False
    return True


cdef int roll_out_simply(
    const SimpleBot* bots, const RuleSet* rules, const Position* position, int count,
    Stream* stream, Outcomes* outcomes,
) except -1 nogil:
    cdef Position end
    cdef int seat, _rollout
    if count >= VECTOR_FROM and all_random(bots, rules.players):
        return play_random_games(rules, position, count, stream, outcomes)
    for _rollout in range(count):
        end = played_out(bots, rules, position[0], stream)
        outcomes.draws += leader(&end) == NOBODY
        for seat in range(rules.players):
            outcomes.wins[seat] += leader(&end) == seat
            outcomes.margins[seat] += lead_of(&end, seat)
    return 0
