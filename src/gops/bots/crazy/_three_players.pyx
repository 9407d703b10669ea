"""Crazy with three players, where no minimax value exists: best play against its two models."""

from libc.stdlib cimport abs
from libc.string cimport memset

from gops._core cimport (
    FIRST, MAX_CARDS, MAX_PLAYERS, NOBODY, Played, Position, RuleSet, is_over, lead_of,
    nth_card, resolve, rounds_played, highest_bidder, sum_cards, turn_up,
)
from gops.engine._rng cimport ROLE_SEAT, Stream, keyed_stream
from gops.bots.crazy._choice cimport share_among_best
from gops.bots.models._habits cimport fade_habits, predict_bid, score_against, watch_game

cdef enum:
    SEARCH_FROM = 4  # Cards in hand.
    ROLLOUTS = 2000

cdef double KEPT_PER_MATCH = 0.7
cdef double VARIETY = 0.01  # A card that scores within this of the best in rollouts is as good.


cdef struct Search:
    const RuleSet* rules
    const Habits* habits
    int seat


cdef double risk_after(const Search* search, const Position* position) noexcept nogil:
    """The chance of not winning, a draw counting half. It is exactly 0 only for a forced win."""
    cdef int margin = lead_of(position, search.seat), turn, rank
    if is_over(search.rules, position):
        return 1 if margin < 0 else 0.5 if margin == 0 else 0
    if abs(margin) > sum_cards(position.later) + position.pot:
        return 1 if margin < 0 else 0
    cdef double risks[SEARCH_FROM]
    cdef double least, total = 0
    cdef Position turned
    for turn in range(position.left):
        turned = position[0]
        turn_up(&turned, nth_card(position.later, turn))
        weigh_risks(search, &turned, risks)
        least = risks[0]
        for rank in range(1, position.left):
            least = min(least, risks[rank])
        total += least
    return total / position.left


cdef double risk_of_bids(
    const Search* search, const Position* position, Played* played
) noexcept nogil:
    """The risk after a round. If a toss decides a tie, it is the mean over who might win that."""
    cdef int high = max(played.bids[0], played.bids[1], played.bids[2]), first, tosses = 0
    cdef bint tossed = (
        search.rules.ties == FIRST
        and highest_bidder(search.rules, played) == NOBODY
    )
    cdef double total = 0
    cdef Position after
    for first in range(3):
        if played.bids[first] == high and (tossed or not tosses):
            after, played.order[0] = position[0], first
            resolve(search.rules, &after, played)
            total += risk_after(search, &after)
            tosses += 1
    return total / tosses


cdef void weigh_risks(const Search* search, const Position* position, double* risks) noexcept nogil:
    cdef int seat = search.seat, second = (seat + 1) % 3, third = (seat + 2) % 3, mine, a, b
    cdef double chances[2][SEARCH_FROM]
    cdef double chance
    cdef Played played
    memset(&played, 0, sizeof(Played))
    chances[0][0] = chances[1][0] = 1
    if position.left > 1:
        predict_bid(&search.habits[second], position, search.rules.cards, second, chances[0])
        predict_bid(&search.habits[third], position, search.rules.cards, third, chances[1])
    for mine in range(position.left):
        risks[mine] = 0
        played.bids[seat] = nth_card(position.hands[seat], mine)
        for a in range(position.left):
            played.bids[second] = nth_card(position.hands[second], a)
            for b in range(position.left):
                played.bids[third] = nth_card(position.hands[third], b)
                chance = chances[0][a] * chances[1][b]
                risks[mine] += chance * risk_of_bids(search, position, &played)


cdef int weigh_three_players(
    const Habits* visit, const PublicState* state, int seat, double* by_rank
) except -1 nogil:
    cdef const Position* position = &state.position
    cdef Habits habits[MAX_PLAYERS]
    cdef Search search = Search(&state.rules, &habits[0], seat)
    cdef double scores[MAX_CARDS]
    cdef int step, rank
    cdef Stream stream
    for step in range(2):
        habits[(seat + step + 1) % 3] = visit[step]
        watch_game(&habits[(seat + step + 1) % 3], state, (seat + step + 1) % 3)
    if position.left <= SEARCH_FROM:
        weigh_risks(&search, position, scores)
        for rank in range(position.left):
            scores[rank] = -scores[rank]
        share_among_best(scores, position.left, 0, by_rank)
    else:
        # Seeded by the position, so that the same view always gives the same mix.
        stream = keyed_stream(position.later, rounds_played(state), ROLE_SEAT + seat)
        score_against(habits, state, seat, ROLLOUTS, &stream, scores)
        share_among_best(scores, position.left, VARIETY, by_rank)
    return 0


cdef void learn_three_players(Habits* visit, const PublicState* state, int seat) noexcept nogil:
    cdef int step
    for step in range(2):
        watch_game(&visit[step], state, (seat + step + 1) % 3)
        fade_habits(&visit[step], KEPT_PER_MATCH)
