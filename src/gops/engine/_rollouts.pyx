"""Monte Carlo: plays the rest of the game many times, FUTURES at once in the vector kernel.

It is all integer work, so the results are the same on every kernel.
"""

from libc.stdint cimport INT8_MAX, uint64_t
from libc.string cimport memcpy, memset

from gops._core cimport CARRY, FIRST, Cards, View
from gops.kernel._kernel cimport (
    ANY_CARD, DRAWS, FUTURES, HABITS, STAKE_KINDS, Futures, Guess, Kernel, Luck, Start,
    active_kernel,
)
from gops.engine._rng cimport Rng, next_word

# A little for the margin, so that it still plays well when the result looks settled.
cdef double MARGIN_WEIGHT = 0.1


cdef void seed_luck(Luck* luck, Stream* stream) noexcept nogil:
    cdef uint64_t word
    cdef size_t index
    for index in range(sizeof(Luck) // sizeof(word)):
        word = next_word(stream)
        memcpy(<char*>luck + index * sizeof(word), &word, sizeof(word))


cdef void list_cards(Cards cards, int8_t* out) noexcept nogil:
    cdef int rank
    for rank in range(count_cards(cards)):
        out[rank] = nth_card(cards, rank)


cdef Start start_of(const RuleSet* rules, const Position* position) noexcept nogil:
    cdef Start start
    cdef int seat
    start.players, start.rounds, start.pot = rules.players, position.left, position.pot
    start.carry, start.lots = rules.ties == CARRY, rules.ties == FIRST
    start.target, start.small_stake = min(rules.target, INT8_MAX), small_stake(rules.cards)
    start.prize_points = position.prize + sum_cards(position.later)
    for seat in range(MAX_PLAYERS):
        start.scores[seat] = position.scores[seat]
        list_cards(position.hands[seat], start.hands[seat])
    return start


cdef void draw_deals(
    const Kernel* kernel, const Start* start, const Position* position, Luck* luck, Futures* futures
) noexcept nogil:
    """The order of the later prizes, and the lots if they decide ties."""
    cdef int8_t later[MAX_CARDS]
    cdef int8_t[MAX_PLAYERS] lots = [0, 1, 2]
    cdef int turned_up = position.prize != 0, index
    memset(futures.prizes[0], position.prize, FUTURES)
    list_cards(position.later, later)
    kernel.draw_shuffle(luck, later, start.rounds - turned_up, &futures.prizes[turned_up])
    for index in range(start.rounds if start.lots else 0):
        kernel.draw_shuffle(luck, lots, start.players, futures.lots[index])


cdef void draw_bids(
    const Kernel* kernel, const Start* start, Luck* luck, Futures* futures
) noexcept nogil:
    cdef int seat
    for seat in range(start.players):
        kernel.draw_shuffle(luck, start.hands[seat], start.rounds, futures.bids[seat])


cdef void draw_guesses(
    const Kernel* kernel, const Start* start, int me, const Outlook* outlooks, Luck* luck,
    Futures* futures,
) noexcept nogil:
    cdef int seat, index, left
    cdef const HabitOdds* odds
    for seat in range(start.players):
        for index in range(start.rounds if seat != me else 0):
            odds = &outlooks[seat].later if index else &outlooks[seat].now
            left = start.rounds - index
            kernel.draw_guess(luck, odds, left, &futures.real[seat][index])
            kernel.draw_guess(luck, odds, left, &futures.expected[seat][index])


cdef void count_outcomes(
    const Futures* futures, int players, int games, Outcomes* outcomes
) noexcept nogil:
    cdef int seat, future
    cdef short wins, margin  # Narrow, so that the compiler can add many at once.
    outcomes.draws += games
    for seat in range(players):
        wins = margin = 0
        for future in range(games):
            wins += futures.leads[seat][future] > 0
            margin += futures.leads[seat][future]
        outcomes.wins[seat] += wins
        outcomes.draws -= wins
        outcomes.margins[seat] += margin


cdef int play_random_games(
    const RuleSet* rules, const Position* position, int64_t games, Stream* stream,
    Outcomes* outcomes,
) except -1 nogil:
    cdef const Kernel* kernel = active_kernel()
    cdef Start start = start_of(rules, position)
    cdef Futures futures
    cdef Luck luck
    seed_luck(&luck, stream)
    while games > 0:
        draw_deals(kernel, &start, position, &luck, &futures)
        draw_bids(kernel, &start, &luck, &futures)
        kernel.play_bids(&start, &futures)
        count_outcomes(&futures, start.players, min(games, <int64_t>FUTURES), outcomes)
        games -= FUTURES
    return 0


cdef double point_of(const RuleSet* rules) noexcept nogil:
    """What a point of margin adds to a result."""
    return MARGIN_WEIGHT / sum_cards(cards_up_to(rules.cards))


cdef double total_score(const int8_t* leads, int games, double point) noexcept nogil:
    cdef short halves = 0, margin = 0
    cdef int future
    for future in range(games):
        halves += (leads[future] > 0) + (leads[future] >= 0)
        margin += leads[future]
    return 0.5 * halves + point * margin


cdef int score_bids(
    const PublicState* state, int seat, const Outlook* outlooks, int rollouts, Stream* stream,
    double* scores,
) except -1 nogil:
    """Each card's mean result, from about 0 for a loss to 1 for a win. `rollouts` is for all."""
    cdef const Kernel* kernel = active_kernel()
    cdef Start start = start_of(&state.rules, &state.position)
    cdef Futures futures
    cdef int rank, games, each = max(1, rollouts // start.rounds), to_play = each
    cdef double point = point_of(&state.rules)
    cdef Luck luck
    seed_luck(&luck, stream)
    for rank in range(start.rounds):
        scores[rank] = 0
    while to_play:
        # Every card meets the same futures, so that luck cancels out of the comparison.
        draw_deals(kernel, &start, &state.position, &luck, &futures)
        draw_guesses(kernel, &start, seat, outlooks, &luck, &futures)
        games = min(to_play, <int>FUTURES)
        for rank in range(start.rounds):
            kernel.play_habits(&start, &futures, games, seat, start.hands[seat][rank])
            scores[rank] += total_score(futures.leads[seat], games, point) / each
        to_play -= games
    return 0


cdef void fix_guess(Guess* guess, int rank) noexcept nogil:
    """Make it the card of this rank in every future."""
    memset(guess.habits, ANY_CARD, sizeof(guess.habits))
    memset(guess.any_rank, rank, sizeof(guess.any_rank))


cdef int score_pairs(
    const PublicState* state, int seat, int rival, const Outlook* outlooks, int rollouts,
    Stream* stream, double scores[][MAX_CARDS],
) except -1 nogil:
    """As `score_bids`, but apart for each card that the rival might bid now."""
    cdef const Kernel* kernel = active_kernel()
    cdef Start start = start_of(&state.rules, &state.position)
    cdef Futures futures
    cdef int left = start.rounds, mine, theirs, games
    cdef int each = max(1, rollouts // (left * left)), to_play = each
    cdef double point = point_of(&state.rules)
    cdef Luck luck
    seed_luck(&luck, stream)
    memset(scores, 0, left * sizeof(scores[0]))
    while to_play:
        draw_deals(kernel, &start, &state.position, &luck, &futures)
        draw_guesses(kernel, &start, seat, outlooks, &luck, &futures)
        games = min(to_play, <int>FUTURES)
        for theirs in range(left):
            fix_guess(&futures.real[rival][0], theirs)
            for mine in range(left):
                kernel.play_habits(&start, &futures, games, seat, start.hands[seat][mine])
                scores[mine][theirs] += total_score(futures.leads[seat], games, point) / each
        to_play -= games
    return 0


cdef void set_odds(const double* weights, int8_t* ends) noexcept nogil:
    """Round a weight for each habit to one row of HabitOdds."""
    cdef double total = 0, reached = 0
    cdef int habit
    for habit in range(HABITS):
        total += weights[habit]
    for habit in range(ANY_CARD):
        reached += weights[habit]
        ends[habit] = <int>(<int>DRAWS * reached / total + 0.5)


# The rest lets tests hold the vector rules to the scalar ones.

def sample_futures(View view not None, Rng rng not None, habits=None):
    """The prizes, bids, lots and final leads of FUTURES games. Bids and lots go by round.

    All bid at random, unless `habits` has the opponents' chances by kind of stake, now and later.
    """
    cdef const Kernel* kernel = active_kernel()
    cdef Start start = start_of(&view.state.rules, &view.state.position)
    cdef Outlook outlooks[MAX_PLAYERS]
    cdef double now[HABITS]
    cdef double later[HABITS]
    cdef Futures futures
    cdef Luck luck
    seed_luck(&luck, &rng.stream)
    memset(&futures, 0, sizeof(futures))
    rounds, seats = range(start.rounds), range(start.players)
    draw_deals(kernel, &start, &view.state.position, &luck, &futures)
    if habits is None:
        draw_bids(kernel, &start, &luck, &futures)
        kernel.play_bids(&start, &futures)
    else:
        for seat in seats:
            for kind in range(STAKE_KINDS):
                now, later = habits[0][kind], habits[1][kind]
                set_odds(now, outlooks[seat].now.ends[kind])
                set_odds(later, outlooks[seat].later.ends[kind])
        draw_guesses(kernel, &start, view.seat, outlooks, &luck, &futures)
        kernel.play_habits(&start, &futures, FUTURES, view.seat, view.hand[0])
    return [
        (
            [futures.prizes[index][future] for index in rounds],
            [[futures.bids[seat][index][future] for seat in seats] for index in rounds],
            [[futures.lots[index][seat][future] for seat in seats] for index in rounds],
            [futures.leads[seat][future] for seat in seats],
        )
        for future in range(FUTURES)
    ]


def habit_card(View view not None, int habit):
    """What the view's seat bids by any habit but ANY_CARD."""
    return view.hand[habit_rank(&view.state.position, view.seat, habit)]


def count_random_games(View view not None, int64_t games, Rng rng not None):
    """The wins of each seat, the draws, and the total margin of each seat."""
    cdef Outcomes outcomes
    memset(&outcomes, 0, sizeof(outcomes))
    play_random_games(&view.state.rules, &view.state.position, games, &rng.stream, &outcomes)
    players = view.state.rules.players
    return list(outcomes.wins)[:players], outcomes.draws, list(outcomes.margins)[:players]
