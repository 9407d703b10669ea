"""Monte Carlo: plays the rest of a game many times.

The games run in the vector kernel, FUTURES at once. Every kernel gives the same results.
"""

from libc.math cimport exp
from libc.stdint cimport INT8_MAX, uint64_t
from libc.stdlib cimport abs, free, malloc
from libc.string cimport memcpy, memset

from gops._core cimport (
    CANCEL, FIRST, MIX_SIZE, NOBODY, SHUFFLED, Cards, Played, View, carries, draw_card, draw_order,
    is_over, lead_of, leader, next_prize, random_card, resolve, turn_up,
)
from gops.engine._rng cimport Rng, next_word
from gops.kernel._kernel cimport (
    ANY_CARD, DRAWS, EASY, FUTURES, HABITS, LANES, MIRROR, NORMAL, RANDOM, STAKE_KINDS, Futures,
    Generators, Guess, Guesses, Kernel, SimpleBots, Start, active_kernel,
)

SIMPLE_BOTS = ("random", "mirror", "easy", "normal")

cdef int VECTOR_FROM = 8  # Fewer games are quicker one by one than in a whole batch.

# How often Easy ignores the prize, in percent, by the number of players. In a crowd it must do so
# more often, or Normal would do no better than it.
cdef int[MAX_PLAYERS + 1] EASY_ANY_CARD = [0, 0, 45, 45, 45, 55, 65]
cdef double EASY_SPREAD = 3.0  # The standard deviation of Easy's aimed bids, in card values.

# A win scores 1. The margin counts a little too, to tell cards apart once the result is certain.
cdef double MARGIN_WEIGHT = 0.1


# The simple bots, which bid by a rule of thumb.

cdef double bell_curve(double deviations) noexcept:
    return exp(-deviations * deviations / 2)


# Easy's weight for a card, by how far it is from its aim.
cdef double EASY_WEIGHTS[LANES]
EASY_WEIGHTS[:] = [bell_curve(miss / EASY_SPREAD) for miss in range(LANES)]


cdef inline double chance(int percent) noexcept nogil:
    return percent / <double>PERCENT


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


cdef void weigh_easy(
    const RuleSet* rules, const Position* position, int seat, double* mix
) noexcept nogil:
    cdef int rank, card, aim = min(stake_of(position), rules.cards)
    cdef double any_card = chance(EASY_ANY_CARD[rules.players]), total = 0
    for rank in range(position.left):
        total += EASY_WEIGHTS[abs(nth_card(position.hands[seat], rank) - aim)]
    for rank in range(position.left):
        card = nth_card(position.hands[seat], rank)
        mix[card] += (1 - any_card) * EASY_WEIGHTS[abs(card - aim)] / total
    add_any_card(position, seat, any_card, mix)


cdef void weigh_normal(const Position* position, int seat, int cards, double* mix) noexcept nogil:
    cdef Cards hand = position.hands[seat]
    cdef int rank = stake_rank(position)
    cdef double by_rank = 1 - chance(NORMAL_ANY_CARD)
    cdef double shift = chance(NORMAL_SHIFT) if is_big(position, cards) else 0
    mix[nth_card(hand, rank)] += by_rank * (1 - shift)
    mix[nth_card(hand, min(rank + 1, position.left - 1))] += by_rank * shift
    add_any_card(position, seat, chance(NORMAL_ANY_CARD), mix)


cdef void weigh_simply(
    SimpleBot bot, const RuleSet* rules, const Position* position, int seat, double* mix
) noexcept nogil:
    if bot == RANDOM:
        add_any_card(position, seat, 1, mix)
    elif bot == MIRROR:
        weigh_mirror(position, seat, mix)
    elif bot == EASY:
        weigh_easy(rules, position, seat, mix)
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
            turn_up(&position, next_prize(rules, &position, stream))
    return position


cdef int roll_out_simply(
    const SimpleBot* bots, const RuleSet* rules, const Position* position, int count,
    Stream* stream, Outcomes* outcomes,
) except -1 nogil:
    cdef Position end
    cdef int seat, _rollout
    if count >= VECTOR_FROM:
        return play_side_by_side(bots, rules, position, count, stream, outcomes)
    for _rollout in range(count):
        end = played_out(bots, rules, position[0], stream)
        outcomes.draws += leader(&end) == NOBODY
        for seat in range(rules.players):
            outcomes.wins[seat] += leader(&end) == seat
            outcomes.margins[seat] += lead_of(&end, seat)
    return 0


# Rollouts in the vector kernel.

cdef void seed_generators(Generators* random, Stream* stream) noexcept nogil:
    cdef uint64_t word
    cdef size_t index
    for index in range(sizeof(Generators) // sizeof(word)):
        word = next_word(stream)
        memcpy(<char*>random + index * sizeof(word), &word, sizeof(word))


cdef void list_cards(Cards cards, int8_t* out) noexcept nogil:
    cdef int rank
    for rank in range(count_cards(cards)):
        out[rank] = nth_card(cards, rank)


cdef Start start_of(const RuleSet* rules, const Position* position) noexcept nogil:
    cdef Start start
    cdef int seat
    start.cards, start.players = rules.cards, rules.players
    start.rounds, start.pot = position.left, position.pot
    start.carry = carries(rules)
    start.lots, start.cancel = rules.ties == FIRST, rules.ties == CANCEL
    start.target, start.small_stake = min(rules.target, INT8_MAX), small_stake(rules.cards)
    start.prize_points = position.prize + sum_cards(position.later)
    for seat in range(rules.players):
        start.scores[seat] = position.scores[seat]
        list_cards(position.hands[seat], start.hands[seat])
    return start


cdef void draw_deals(
    const Kernel* kernel, const RuleSet* rules, Position position, Generators* random,
    Futures* futures,
) noexcept nogil:
    """The order of the later prizes, and the lots if they decide ties."""
    cdef int8_t later[MAX_CARDS]
    cdef int8_t[MAX_PLAYERS] lots = [0, 1, 2, 3, 4, 5]
    cdef int rounds = position.left, turned_up = position.prize != 0, index
    memset(futures.prizes[0], position.prize, FUTURES)
    if rules.prize_order == SHUFFLED:
        list_cards(position.later, later)
        kernel.draw_shuffle(random, later, rounds - turned_up, &futures.prizes[turned_up])
    else:
        for index in range(turned_up, rounds):
            position.left = rounds - index
            turn_up(&position, next_prize(rules, &position, NULL))
            memset(futures.prizes[index], position.prize, FUTURES)
    if rules.ties == FIRST:
        for index in range(rounds):
            kernel.draw_shuffle(random, lots, rules.players, futures.lots[index])


cdef SimpleBots seat_bots(const SimpleBot* seated, int players) noexcept nogil:
    cdef SimpleBots bots
    cdef int miss
    memset(&bots, 0, sizeof(bots))
    memcpy(bots.seated, seated, players * sizeof(SimpleBot))
    bots.easy_any_card = EASY_ANY_CARD[players]
    bots.normal_any_card, bots.normal_shift = NORMAL_ANY_CARD, NORMAL_SHIFT
    for miss in range(LANES):
        bots.easy_weights[miss] = <float>EASY_WEIGHTS[miss]
    return bots


cdef bint all_random(const SimpleBots* bots, int players) noexcept nogil:
    cdef int seat
    for seat in range(players):
        if bots.seated[seat] != RANDOM:
            return False
    return True


cdef void play_deals(
    const Kernel* kernel, const Start* start, const SimpleBots* bots, Generators* random,
    Futures* futures,
) noexcept nogil:
    """Random bots look at nothing, so it is quicker to shuffle their hands beforehand."""
    cdef int seat
    if all_random(bots, start.players):
        for seat in range(start.players):
            kernel.draw_shuffle(random, start.hands[seat], start.rounds, futures.bids[seat])
        kernel.play_bids(start, futures)
    else:
        kernel.play_simply(start, bots, random, futures)


cdef Guesses* new_guesses(int players) except NULL nogil:
    """The caller frees them. Those of a full table are too large for a small stack."""
    cdef Guesses* guesses = <Guesses*>malloc(players * sizeof(Guesses))
    if guesses == NULL:
        with gil:
            raise MemoryError
    return guesses


cdef void draw_guesses(
    const Kernel* kernel, const Start* start, int me, const Outlook* outlooks, Generators* random,
    Guesses* guesses,
) noexcept nogil:
    cdef int seat, index, left
    cdef const HabitOdds* odds
    for seat in range(start.players):
        for index in range(start.rounds if seat != me else 0):
            odds = &outlooks[seat].later if index else &outlooks[seat].now
            left = start.rounds - index
            kernel.draw_guess(random, odds, left, &guesses[seat].real[index])
            kernel.draw_guess(random, odds, left, &guesses[seat].expected[index])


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


cdef int play_side_by_side(
    const SimpleBot* seated, const RuleSet* rules, const Position* position, int games,
    Stream* stream, Outcomes* outcomes,
) except -1 nogil:
    """Add games to `outcomes`. The position may be over, or have no prize up."""
    cdef const Kernel* kernel = active_kernel()
    cdef Start start = start_of(rules, position)
    cdef SimpleBots bots = seat_bots(seated, rules.players)
    cdef Futures futures
    cdef Generators random
    seed_generators(&random, stream)
    while games > 0:
        draw_deals(kernel, rules, position[0], &random, &futures)
        play_deals(kernel, &start, &bots, &random, &futures)
        count_outcomes(&futures, start.players, min(games, <int>FUTURES), outcomes)
        games -= FUTURES
    return 0


cdef double worth_of_a_point(const RuleSet* rules) noexcept nogil:
    """What a point of margin adds to a result."""
    return MARGIN_WEIGHT / sum_cards(cards_up_to(rules.cards))


cdef double total_score(const int8_t* leads, int games, double point) noexcept nogil:
    cdef short half_wins = 0, margin = 0
    cdef int future
    for future in range(games):
        half_wins += (leads[future] > 0) + (leads[future] >= 0)
        margin += leads[future]
    return 0.5 * half_wins + point * margin


cdef int score_against_random(
    const RuleSet* rules, const Position* position, int seat, int games, Stream* stream,
    double* scores,
) except -1 nogil:
    cdef const Kernel* kernel = active_kernel()
    cdef Start start = start_of(rules, position)
    cdef SimpleBot[MAX_PLAYERS] seated = [RANDOM, RANDOM, RANDOM, RANDOM, RANDOM, RANDOM]
    seated[seat] = NORMAL
    cdef SimpleBots bots = seat_bots(seated, rules.players)
    cdef Futures futures
    cdef Generators random, before_bids
    cdef int rank
    bots.normal_any_card = 0
    seed_generators(&random, stream)
    while games > 0:
        # Every card meets the same futures, so that luck cancels out of the comparison.
        draw_deals(kernel, rules, position[0], &random, &futures)
        before_bids = random
        for rank in range(position.left):
            random, bots.first_bids[seat] = before_bids, start.hands[seat][rank]
            kernel.play_simply(&start, &bots, &random, &futures)
            scores[rank] += total_score(futures.leads[seat], FUTURES, worth_of_a_point(rules))
        games -= FUTURES
    return 0


cdef void fix_guess(Guess* guess, int rank) noexcept nogil:
    """Make it the card of this rank in every future."""
    memset(guess.habits, ANY_CARD, sizeof(guess.habits))
    memset(guess.any_rank, rank, sizeof(guess.any_rank))


cdef int score_bids(
    const PublicState* state, int seat, int rival, const Outlook* outlooks, int rollouts,
    Stream* stream, double scores[][MAX_CARDS],
) except -1 nogil:
    """Each card's mean result, from about 0 for a loss to 1 for a win, in `rollouts` in all.

    `scores` gets a row for each card in hand, and a column for each card that the rival might bid
    now. If the rival is NOBODY, there is one column. The state must hold every hand.
    """
    cdef const Kernel* kernel = active_kernel()
    cdef Start start = start_of(&state.rules, &state.position)
    cdef Futures futures
    cdef int left = start.rounds, columns = 1 if rival == NOBODY else left, mine, theirs, games
    cdef int each = max(1, rollouts // (left * columns)), to_play = each
    cdef Guesses* guesses = new_guesses(start.players)
    cdef double point = worth_of_a_point(&state.rules)
    cdef Generators random
    seed_generators(&random, stream)
    memset(scores, 0, left * sizeof(scores[0]))
    while to_play:
        # Every card meets the same futures, so that luck cancels out of the comparison.
        draw_deals(kernel, &state.rules, state.position, &random, &futures)
        draw_guesses(kernel, &start, seat, outlooks, &random, guesses)
        games = min(to_play, <int>FUTURES)
        for theirs in range(columns):
            if rival != NOBODY:
                fix_guess(&guesses[rival].real[0], theirs)
            for mine in range(left):
                kernel.play_habits(&start, guesses, &futures, games, seat, start.hands[seat][mine])
                scores[mine][theirs] += total_score(futures.leads[seat], games, point) / each
        to_play -= games
    free(guesses)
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


# For the tests that compare the kernel's rules with those of _core.pxd.

def sample_futures(View view not None, Rng rng not None, bots=None, habits=None):
    """The prizes, bids, lots and final leads of FUTURES games. Bids and lots go by round.

    `bots` names a simple bot for each seat, or `habits` has the opponents' chances by kind of
    stake, now and later. With neither, all bid at random.
    """
    cdef const Kernel* kernel = active_kernel()
    cdef Start start = start_of(&view.state.rules, &view.state.position)
    cdef Outlook outlooks[MAX_PLAYERS]
    cdef SimpleBot seated[MAX_PLAYERS]
    cdef SimpleBots simple
    cdef double now[HABITS]
    cdef double later[HABITS]
    cdef Futures futures
    cdef Generators random
    seed_generators(&random, &rng.stream)
    memset(&futures, 0, sizeof(futures))
    rounds, seats = range(start.rounds), range(start.players)
    draw_deals(kernel, &view.state.rules, view.state.position, &random, &futures)
    if habits is None:
        for seat in seats:
            seated[seat] = SIMPLE_BOTS.index(bots[seat]) if bots else RANDOM
        simple = seat_bots(seated, start.players)
        play_deals(kernel, &start, &simple, &random, &futures)
    else:
        for seat in seats:
            for kind in range(STAKE_KINDS):
                now, later = habits[0][kind], habits[1][kind]
                set_odds(now, outlooks[seat].now.ends[kind])
                set_odds(later, outlooks[seat].later.ends[kind])
        guesses = new_guesses(start.players)
        draw_guesses(kernel, &start, view.seat, outlooks, &random, guesses)
        kernel.play_habits(&start, guesses, &futures, FUTURES, view.seat, view.hand[0])
        free(guesses)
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
