"""Solves one round as a game among all the seats, by smooth fictitious play.

In each trial every seat draws a bid, and sees what each of its cards would have won against the
others' bids. It then favours the cards that have done best so far. A seat that is careless, or has
habits, bids that way in its share of the trials, and so the others learn to punish it.

The seats never quite settle on their best cards. If they did, they would agree on who fights for
the stake and who gives way, and players who choose alone cannot know which of those they are.
"""

from libc.math cimport expf
from libc.string cimport memset

from gops._core cimport (
    CANCEL, FIRST, NOBODY, Cards, Played, View, best_other, card_bit, count_cards, draw_order,
    holds, is_over, nth_card, resolve, turn_up, winner_of,
)
from gops.bots.crazy._strengths cimport LOST, TAKEN, UNCLAIMED, Strengths
from gops.engine._rng cimport Rng, uniform

cdef enum:
    TRIALS_A_STEP = 4  # Between changes of the mixes.

# A card that is worse by this much, in the logarithm of the odds of winning, is 1/e as likely.
cdef double NOISE = 0.03
cdef double NOISE_ALONE = 0.07  # The share of it that is left when no other seat is sound.
# When equal bids cancel, the seats agree more readily. Each sound one beyond CROWD adds this.
cdef double CANCEL_NOISE = 1.3, CROWD = 3
cdef double EARLY_NOISE = 4  # So many times more at first, while the payoffs are mostly luck.
cdef double WARM_UP = 0.3  # The share of the steps that are too early to count in the answer.
cdef double LEAST_LOG = -30  # Of a card's weight, so that none is ever 0.


cdef struct Trial:
    int ranks[MAX_PLAYERS]
    Played played
    double payoffs[MAX_PLAYERS][MAX_CARDS]  # What each card would have won.


cdef int draw_rank(const double* mix, int left, Stream* stream) noexcept nogil:
    cdef double rest = uniform(stream)
    cdef int rank, drawn = 0
    for rank in range(left - 1):
        rest -= mix[rank]
        drawn += rest >= 0
    return drawn


cdef void draw_bids(
    const RuleSet* rules, const Position* position, const double bidding[][MAX_CARDS],
    Stream* stream, Trial* trial,
) noexcept nogil:
    cdef int seat
    for seat in range(rules.players):
        trial.ranks[seat] = draw_rank(bidding[seat], position.left, stream)
        trial.played.bids[seat] = nth_card(position.hands[seat], trial.ranks[seat])
    if rules.ties == FIRST:
        draw_order(rules.players, &trial.played, stream)


cdef void estimate_payoffs(
    const RuleSet* rules, const Position* position, const Strengths* strengths, const Trial* trial,
    int seat, double* payoffs,
) noexcept nogil:
    """The seat's chance of winning after each of its cards, if the others bid as in the trial."""
    cdef Played played = trial.played
    cdef const double* after
    cdef double all_lose = 0, unclaimed = 0, mine, theirs
    cdef double gains[MAX_PLAYERS]  # In strength, from taking the stake.
    cdef int other, rank, card, winner, rival, to_beat
    cdef Cards laid = 0
    for other in range(rules.players):
        if other != seat:
            after = strengths.after[other][trial.ranks[other]]
            all_lose += after[<int>LOST]
            unclaimed += after[<int>UNCLAIMED]
            gains[other] = after[<int>TAKEN] - after[<int>LOST]
            laid |= card_bit(played.bids[other])
    # `winner_of` is most of the work, and only a card that matches another bid needs it again.
    played.bids[seat] = 0
    rival = winner_of(rules, &played)
    if rival != NOBODY:
        to_beat = played.bids[rival]
    else:
        to_beat = 0 if rules.ties == CANCEL else nth_card(laid, count_cards(laid) - 1)
    for rank in range(position.left):
        card, after = nth_card(position.hands[seat], rank), strengths.after[seat][rank]
        winner = rival if card < to_beat else seat
        if card >= to_beat and holds(laid, card):
            played.bids[seat] = card
            winner = winner_of(rules, &played)
        if winner == seat:
            mine, theirs = after[<int>TAKEN], all_lose
        elif winner == NOBODY:
            mine, theirs = after[<int>UNCLAIMED], unclaimed
        else:
            mine, theirs = after[<int>LOST], all_lose + gains[winner]
        payoffs[rank] = mine / (mine + theirs)


cdef double share_of_win(const Position* position, int players, int seat) noexcept nogil:
    """Those who draw share the win."""
    cdef int other, sharing = 0, best = best_other(position.scores, players, NOBODY)
    for other in range(players):
        sharing += position.scores[other] == best
    return 1.0 / sharing if position.scores[seat] == best else 0


cdef void last_payoffs(
    const RuleSet* rules, const Position* position, const Trial* trial, int seat, Stream* stream,
    double* payoffs,
) noexcept nogil:
    """`estimate_payoffs` with two cards left, when the bids settle the last round as well."""
    cdef Played played = trial.played, last
    cdef Position end
    cdef int rank, other
    if rules.ties == FIRST:
        draw_order(rules.players, &last, stream)
    for rank in range(2):
        end, played.bids[seat] = position[0], nth_card(position.hands[seat], rank)
        resolve(rules, &end, &played)
        if not is_over(rules, &end):
            turn_up(&end, nth_card(end.later, 0))
            for other in range(rules.players):
                last.bids[other] = nth_card(end.hands[other], 0)
            resolve(rules, &end, &last)
        payoffs[rank] = share_of_win(&end, rules.players, seat)


cdef void run_trial(
    const RuleSet* rules, const Position* position, const Strengths* strengths,
    const double bidding[][MAX_CARDS], Stream* stream, Trial* trial,
) noexcept nogil:
    cdef int seat
    draw_bids(rules, position, bidding, stream, trial)
    for seat in range(rules.players):
        if position.left > 2:
            estimate_payoffs(rules, position, strengths, trial, seat, trial.payoffs[seat])
        else:
            last_payoffs(rules, position, trial, seat, stream, trial.payoffs[seat])


cdef void respond(const double* payoffs, int left, double noise, double* mix) noexcept nogil:
    """A mix that favours each card by its payoff, the more sharply the less the noise."""
    cdef double best = 0, total = 0
    cdef int rank
    for rank in range(left):
        best = max(best, payoffs[rank])
    noise *= max(best * (1 - best), 1e-9)  # From odds to chances.
    for rank in range(left):
        mix[rank] = expf(max((payoffs[rank] - best) / noise, LEAST_LOG))
        total += mix[rank]
    for rank in range(left):
        mix[rank] /= total


cdef inline double soundness(Style style) noexcept nogil:
    return 1 - style.careless - style.habitual


cdef double noise_at(const RuleSet* rules, const Table* table, double progress) noexcept nogil:
    """Noise only keeps sound seats from agreeing, so it falls with their number."""
    cdef double sound_seats = 0
    cdef int seat, players = rules.players
    for seat in range(players):
        sound_seats += soundness(table.styles[seat])
    cdef double share = NOISE_ALONE + (1 - NOISE_ALONE) * max(sound_seats - 1, 0) / (players - 1)
    if rules.ties == CANCEL:
        share += CANCEL_NOISE * max(sound_seats - CROWD, 0)
    return NOISE * share * (1 + EARLY_NOISE * (1 - progress) ** 4)


cdef int solve_round(
    StrengthNetwork network, const RuleSet* rules, const Table* table, int trials, Stream* stream,
    SolvedRound* solved,
) except -1 nogil:
    cdef int left = table.positions[0].left, steps = trials // TRIALS_A_STEP
    cdef int warm_up = <int>(WARM_UP * steps), guess, step, number, seat, rank
    cdef double means[MAX_PLAYERS][MAX_CARDS]  # Of the payoffs. Later trials count for more.
    cdef double bidding[MAX_PLAYERS][MAX_CARDS]  # In every style together.
    cdef double mix[MAX_CARDS]
    cdef double weight, noise, rate
    cdef Strengths strengths[MAX_GUESSES]
    cdef Trial trial
    memset(solved, 0, sizeof(SolvedRound))
    memset(means, 0, sizeof(means))
    if left > 2:
        for guess in range(table.guesses):
            network.estimate(rules, &table.positions[guess], table.styles, &strengths[guess])
    for step in range(steps):
        weight = 0 if step < warm_up else 1.0 / (steps - warm_up)
        noise = noise_at(rules, table, <double>step / steps)
        for seat in range(rules.players):
            respond(means[seat], left, noise, mix)
            for rank in range(left):
                solved.mixes[seat][rank] += weight * mix[rank]
                bidding[seat][rank] = (
                    soundness(table.styles[seat]) * mix[rank]
                    + table.styles[seat].careless / left
                    + table.styles[seat].habitual * table.forecasts[seat][rank]
                )
        for number in range(step * TRIALS_A_STEP, (step + 1) * TRIALS_A_STEP):
            guess, rate = number % table.guesses, 2.0 / (number + 2)
            run_trial(rules, &table.positions[guess], &strengths[guess], bidding, stream, &trial)
            for seat in range(rules.players):
                solved.chances[seat] += (
                    weight / TRIALS_A_STEP * trial.payoffs[seat][trial.ranks[seat]]
                )
                for rank in range(left):
                    means[seat][rank] += rate * (trial.payoffs[seat][rank] - means[seat][rank])
    return 0


def solve_view(
    StrengthNetwork network not None, View view not None, list styles not None,
    list forecasts not None, int trials, Rng rng not None,
):
    """For training: each seat's sound mix, by rank, and its chance of winning."""
    cdef int seat, rank, players = view.state.rules.players, left = view.state.position.left
    cdef Table table
    cdef SolvedRound solved
    for seat in range(players):
        table.styles[seat] = styles[seat]
        for rank in range(left):
            table.forecasts[seat][rank] = forecasts[seat][rank]
    table.guesses, table.positions[0] = 1, view.state.position
    solve_round(network, &view.state.rules, &table, trials, &rng.stream, &solved)
    mixes = [[solved.mixes[seat][rank] for rank in range(left)] for seat in range(players)]
    return mixes, [solved.chances[seat] for seat in range(players)]
