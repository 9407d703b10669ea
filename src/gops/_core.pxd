# The rules of the game. Games, rollouts, the arena and the environments all inline these.

cimport cython
from libc.stdint cimport int8_t, uint8_t, uint32_t, uint64_t

from gops.engine._rng cimport (
    ROLE_DEAL, ROLE_ORDER, Stream, below, keyed_stream, quickly_below, uniform, unlikely,
)


cdef enum:
    MAX_CARDS = 13
    MAX_PLAYERS = 6
    MAX_POINTS = 91
    CARD_SETS = 8192  # 2**MAX_CARDS
    MIX_SIZE = 14  # A mix is indexed by card; entry 0 is unused.
    NOBODY = -1
    UNSEEN = 0  # Another seat's bid, while bids are hidden.
    NO_TARGET = 1000


cdef enum TieRule:  # In the order of rules.TIE_RULES.
    CARRY
    DISCARD
    FIRST
    CANCEL


cdef enum PrizeOrder:  # In the order of rules.PRIZE_ORDERS.
    SHUFFLED
    DESCENDING
    ASCENDING


ctypedef uint32_t Cards  # Bit c - 1 is set when card c is in the set.


cdef struct RuleSet:
    int cards
    int players
    TieRule ties  # Never CANCEL with two players, for whom that is CARRY.
    int target  # NO_TARGET when the game is played out.
    PrizeOrder prize_order
    bint open_bids


cdef struct Position:  # A seat that nobody sits in has no cards and no points.
    Cards hands[MAX_PLAYERS]
    Cards later  # Only the set of prizes to come, so that no bot can peek at their order.
    int prize  # 0 once the game is over.
    int pot
    int left  # Cards in each hand.
    int scores[MAX_PLAYERS]


cdef struct Played:
    uint8_t prize
    uint8_t bids[MAX_PLAYERS]
    int8_t order[MAX_PLAYERS]  # order[0] is NOBODY when the order is unknown.
    int8_t winner


cdef struct PublicState:  # All that has been laid or turned up. A seat gets it by `seen_by`.
    RuleSet rules
    Position position
    Played rounds[MAX_CARDS]  # The first rules.cards - position.left have been played.


cdef struct Deal:  # What the players cannot see.
    uint64_t seed
    uint64_t game
    uint8_t prizes[MAX_CARDS + 1]  # Ends with 0.


# For each set, its cards in rising order at four bits each, and their count in the top four.
cdef uint64_t CARD_LISTS[CARD_SETS]


@cython.final
cdef class View:
    cdef PublicState state
    cdef readonly object rules
    cdef readonly int seat


cdef class Game:
    cdef PublicState state
    cdef Deal deal
    cdef readonly object rules


cdef RuleSet native_rules(object rules) except *
cdef tuple card_tuple(Cards cards)
cdef tuple hands_of(const Position* position, int players)
cdef tuple scores_of(const Position* position, int players)
cdef tuple rounds_of(const PublicState* state)
cdef object seat_or_none(int seat)
cdef bint is_int_among(object value, Cards cards) noexcept
cdef int checked_bid(object bid, const Position* position, int seat) except -1
cdef Played checked_round(tuple bids, object order, const Position* position, int players) except *
cpdef View checked_view(object view)
cdef View view_of(object rules, const PublicState* state, int seat)
cdef Game game_of(object rules, const PublicState* state, const Deal* deal)


cdef inline Cards card_bit(int card) noexcept nogil:
    """The set of just this card, or the empty set for 0."""
    return (<Cards>1 << card) >> 1


cdef inline Cards cards_up_to(int card) noexcept nogil:
    return (<Cards>1 << card) - 1


cdef inline bint holds(Cards cards, int card) noexcept nogil:
    return (cards & card_bit(card)) != 0


cdef inline int count_cards(Cards cards) noexcept nogil:
    return CARD_LISTS[cards] >> 60


cdef inline int nth_card(Cards cards, int rank) noexcept nogil:
    """The card of this rank in the set; the lowest has rank 0."""
    return (CARD_LISTS[cards] >> (4 * rank)) & 15


cdef inline int rank_of(Cards cards, int card) noexcept nogil:
    """How many cards of the set are below this one."""
    return count_cards(cards & cards_up_to(card - 1))


cdef inline int sum_cards(Cards cards) noexcept nogil:
    cdef int rank, total = 0
    for rank in range(count_cards(cards)):
        total += nth_card(cards, rank)
    return total


cdef inline int random_card(Cards cards, int count, Stream* stream) noexcept nogil:
    return nth_card(cards, quickly_below(stream, count))


cdef inline int draw_card(const double* mix, Stream* stream) noexcept nogil:
    """A card from a mix that sums to 1. Rounding never yields a card with no weight."""
    cdef double rest = uniform(stream)
    cdef int card, chosen = 0
    for card in range(1, MAX_CARDS + 1):
        if mix[card] > 0 and rest >= 0:
            chosen = card
            rest -= mix[card]
    return chosen


cdef inline int stake_of(const Position* position) noexcept nogil:
    return position.prize + position.pot


cdef inline void start(const RuleSet* rules, Position* position) noexcept nogil:
    """The position before the first prize is turned up."""
    cdef int seat
    for seat in range(MAX_PLAYERS):
        position.hands[seat] = cards_up_to(rules.cards) if seat < rules.players else 0
        position.scores[seat] = 0
    position.later = cards_up_to(rules.cards)
    position.prize = position.pot = 0
    position.left = rules.cards


cdef inline void turn_up(Position* position, int prize) noexcept nogil:
    position.prize = prize
    position.later &= ~card_bit(prize)


cdef inline int only_if(bint condition, int number) noexcept nogil:
    """The number or 0, without a branch: a processor cannot predict who wins a round."""
    return number & -condition


cdef inline int best_other(const int* by_seat, int players, int seat) noexcept nogil:
    """The highest number that another seat has. None may be negative."""
    cdef int other, best = 0
    for other in range(players):
        best = max(best, only_if(other != seat, by_seat[other]))
    return best


cdef inline int sole_highest(const int* by_seat, int players) noexcept nogil:
    """The seat with the highest number, or NOBODY if that is shared."""
    cdef int seat, highest = 0, best = by_seat[0]
    for seat in range(1, players):
        highest += only_if(by_seat[seat] > best, seat - highest)
        highest |= only_if(by_seat[seat] == best, NOBODY)
        best = max(best, by_seat[seat])
    return highest


cdef inline Cards matched_bids(const Played* played, int players) noexcept nogil:
    """The cards that more than one seat bid."""
    cdef Cards laid = 0, matched = 0
    cdef int seat
    for seat in range(players):
        matched |= laid & card_bit(played.bids[seat])
        laid |= card_bit(played.bids[seat])
    return matched


cdef inline int highest_bidder(const RuleSet* rules, const Played* played) noexcept nogil:
    """The seat whose bid tops all the others that count, or NOBODY."""
    cdef int bids[MAX_PLAYERS]
    cdef Cards cancelled
    cdef int seat
    for seat in range(rules.players):
        bids[seat] = played.bids[seat]
    if rules.players > 2 and rules.ties == CANCEL:  # The first test is free in a hot loop.
        cancelled = matched_bids(played, rules.players)
        for seat in range(rules.players):
            bids[seat] = only_if(not holds(cancelled, bids[seat]), bids[seat])
    return sole_highest(bids, rules.players)


cdef inline int winner_of(const RuleSet* rules, const Played* played) noexcept nogil:
    """Who takes the stake. `played.order` is read only for a tie that goes to the first laid."""
    cdef int place, seat, winner = highest_bidder(rules, played)
    if rules.ties == FIRST and winner == NOBODY:
        winner = played.order[0]
        for place in range(1, rules.players):
            seat = played.order[place]
            if played.bids[seat] > played.bids[winner]:
                winner = seat
    return winner


cdef inline bint carries(const RuleSet* rules) noexcept nogil:
    """Whether a stake that nobody takes goes with the next prize."""
    return (rules.ties == CARRY) | (rules.ties == CANCEL)


cdef inline void award(
    const RuleSet* rules, Position* position, const Played* played, int winner
) noexcept nogil:
    """Spend the bids, and give the stake to the winner."""
    cdef int seat, stake = stake_of(position)
    for seat in range(rules.players):
        position.hands[seat] ^= card_bit(played.bids[seat])
        position.scores[seat] += only_if(winner == seat, stake)
    position.pot = only_if((winner == NOBODY) & carries(rules), stake)
    position.left -= 1
    position.prize = 0


cdef inline void resolve(const RuleSet* rules, Position* position, Played* played) noexcept nogil:
    """Play the legal bids in `played`, and note the prize and the winner there."""
    cdef int winner = winner_of(rules, played), prize = position.prize
    award(rules, position, played, winner)
    played.prize, played.winner = prize, winner


cdef inline bint is_over(const RuleSet* rules, const Position* position) noexcept nogil:
    return position.left == 0 or (
        unlikely(rules.target != NO_TARGET)
        and best_other(position.scores, rules.players, NOBODY) >= rules.target
    )


cdef inline int leader(const Position* position) noexcept nogil:
    """The seat with the most points, or NOBODY."""
    return sole_highest(position.scores, MAX_PLAYERS)


cdef inline int lead_of(const Position* position, int seat) noexcept nogil:
    """The seat's points less those of its best opponent."""
    return position.scores[seat] - best_other(position.scores, MAX_PLAYERS, seat)


cdef inline int next_prize(
    const RuleSet* rules, const Position* position, Stream* stream
) noexcept nogil:
    """The prize to turn up once a round is resolved. Only a shuffled order draws from `stream`."""
    if rules.prize_order == SHUFFLED:
        return random_card(position.later, position.left, stream)
    return nth_card(position.later, 0 if rules.prize_order == ASCENDING else position.left - 1)


cdef inline int rounds_played(const PublicState* state) noexcept nogil:
    return state.rules.cards - state.position.left


cdef inline Played* next_round(PublicState* state) noexcept nogil:
    """Where the bids of the round in progress go."""
    return &state.rounds[rounds_played(state)]


cdef inline void draw_order(int players, Played* played, Stream* stream) noexcept nogil:
    cdef int seat, place
    for seat in range(players):
        place = below(stream, seat + 1)
        played.order[seat] = played.order[place]
        played.order[place] = seat


cdef inline void deal_prizes(
    const RuleSet* rules, uint64_t seed, uint64_t game, Deal* deal
) noexcept nogil:
    """The deal of game number `game` under this seed."""
    cdef Stream stream = keyed_stream(seed, game, ROLE_DEAL)
    cdef int index, place, cards = rules.cards
    deal.seed, deal.game = seed, game
    deal.prizes[cards] = 0
    if unlikely(rules.prize_order != SHUFFLED):
        for index in range(cards):
            place = index if rules.prize_order == ASCENDING else cards - 1 - index
            deal.prizes[index] = nth_card(cards_up_to(cards), place)
        return
    deal.prizes[0] = 1
    for index in range(1, cards):
        place = quickly_below(&stream, index + 1)
        deal.prizes[index] = deal.prizes[place]
        deal.prizes[place] = index + 1


cdef inline void begin(PublicState* state, const Deal* deal) noexcept nogil:
    """Start a game under `state.rules`, with the first prize up."""
    start(&state.rules, &state.position)
    turn_up(&state.position, deal.prizes[0])


cdef inline void advance(PublicState* state, const Deal* deal, bint order_given) noexcept nogil:
    """Play the bids in `next_round`, and turn up the next prize unless the game is over."""
    play_round(&state.rules, &state.position, next_round(state), deal, order_given)


cdef inline void play_round(
    const RuleSet* rules, Position* position, Played* played, const Deal* deal, bint order_given
) noexcept nogil:
    """`advance` for a hot loop, which can pass rules that the compiler knows."""
    cdef int index = rules.cards - position.left
    cdef Stream stream
    if not order_given:
        played.order[0] = NOBODY
        if unlikely(rules.ties == FIRST):
            stream = keyed_stream(deal.seed, deal.game, ROLE_ORDER + index)
            draw_order(rules.players, played, &stream)
    resolve(rules, position, played)
    if not is_over(rules, position):
        turn_up(position, deal.prizes[index + 1])


cdef inline void replay_round(PublicState* past, const PublicState* state) noexcept nogil:
    """Move `past`, begun with `rewind`, one round nearer to `state`.

    An UNSEEN bid spends no card, so the hand of a seat whose bids are hidden stays full.
    """
    cdef int index = rounds_played(past)
    award(&past.rules, &past.position, &past.rounds[index], past.rounds[index].winner)
    if index + 1 < rounds_played(state):
        turn_up(&past.position, state.rounds[index + 1].prize)
    else:
        turn_up(&past.position, state.position.prize)


cdef inline void rewind(PublicState* past, const PublicState* state) noexcept nogil:
    """Make `past` the game in `state` as it stood before the first bid."""
    past[0] = state[0]
    if rounds_played(state):
        start(&past.rules, &past.position)
        turn_up(&past.position, state.rounds[0].prize)


cdef inline bint hides_bids(const RuleSet* rules, const Position* position) noexcept nogil:
    """Whether each seat knows only its own cards. Everything is shown once the game is over."""
    return unlikely(not rules.open_bids) and position.prize != 0


cdef inline void hide_from(PublicState* state, int seat) noexcept nogil:
    """Wipe the other seats' hands and bids."""
    cdef int other, index
    for other in range(MAX_PLAYERS):
        if other != seat:
            state.position.hands[other] = 0
            for index in range(MAX_CARDS):
                state.rounds[index].bids[other] = UNSEEN


cdef inline const PublicState* seen_by(
    const PublicState* state, int seat, PublicState* scratch
) noexcept nogil:
    """What a seat may know: `state` itself, or under hidden bids a copy of it in `scratch`."""
    if not hides_bids(&state.rules, &state.position):
        return state
    scratch[0] = state[0]
    hide_from(scratch, seat)
    return scratch
