"""Crazy with two players and hidden bids.

It guesses several times at what its opponent has bid, and so at their hand. Each guess gives the
matrix game of open bids, and a forecast. It then plays the mean of those matrix games.
"""

from libc.string cimport memset

from gops._core cimport MAX_CARDS, MAX_PLAYERS, replay_round, rewind, rounds_played
from gops.bots.models._experts cimport Forecast, forecast_bid
from gops.bots.models._habits cimport Habits, forget_habits, guess_bids, predict_bid
from gops.engine._rng cimport ROLE_SEAT, Stream, keyed_stream
from gops.engine._unseen cimport BidOdds, guess_unseen
from gops.solver._matrix cimport Matrix, restricted_response
from gops.solver.induction._layers cimport Subgame, subgame_of

cdef int GUESSES = 8


cdef void forecast_by_rank(
    const Experts* experts, const Habits* usual, const PublicState* state, int seat, double* by_rank
) noexcept nogil:
    """The usual habits stand in for the equilibrium, which would take a solve to find."""
    cdef Forecast forecast
    cdef int rank
    predict_bid(usual, &state.position, state.rules.cards, 1 - seat, by_rank)
    forecast_bid(experts, state, seat, by_rank, &forecast)
    for rank in range(state.position.left):
        by_rank[rank] = forecast.chances[rank]


cdef int guess_again(
    const Experts* experts, const Habits* usual, PublicState* guess, int seat, Stream* stream
) except -1 nogil:
    """The experts need a history to forecast from, so each guess starts from the last."""
    cdef PublicState past
    cdef BidOdds odds
    cdef int index
    rewind(&past, guess)
    for index in range(rounds_played(guess)):
        forecast_by_rank(experts, usual, &past, seat, odds.by_rank[1 - seat][index])
        replay_round(&past, guess)
    return guess_unseen(guess, seat, &odds, stream)


cdef int weigh_hidden_duel(
    Payoffs payoffs, int exact_cards, const Experts* experts, double trust,
    const PublicState* state, int seat, double* by_rank,
) except -1 nogil:
    cdef int left = state.position.left, row, column, _guess
    cdef PublicState guess = state[0]
    cdef Habits usual[MAX_PLAYERS]
    cdef Subgame subgame
    cdef Matrix matrix, mean_matrix
    cdef double forecast[MAX_CARDS]
    cdef double mean_forecast[MAX_CARDS]
    # Seeded by the position, so that the same view always gives the same mix.
    cdef Stream stream = keyed_stream(state.position.later, state.position.hands[seat], ROLE_SEAT)
    memset(&mean_matrix, 0, sizeof(mean_matrix))
    memset(mean_forecast, 0, sizeof(mean_forecast))
    mean_matrix.rows = mean_matrix.columns = left
    forget_habits(&usual[1 - seat])
    guess_bids(usual, &guess, seat, &stream)
    for _guess in range(GUESSES):
        guess_again(experts, &usual[1 - seat], &guess, seat, &stream)
        subgame = subgame_of(&guess.position, seat)
        payoffs.fill_matrix(&state.rules, &subgame, exact_cards, &matrix)
        forecast_by_rank(experts, &usual[1 - seat], &guess, seat, forecast)
        for column in range(left):
            mean_forecast[column] += forecast[column] / GUESSES
            for row in range(left):
                mean_matrix.payoff[row][column] += matrix.payoff[row][column] / GUESSES
    restricted_response(&mean_matrix, mean_forecast, trust, by_rank)
    return 0
