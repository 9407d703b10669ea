from gops._core cimport MAX_CARDS, MAX_PLAYERS, Position, RuleSet
from gops.bots.crazy._strengths cimport StrengthNetwork, Style
from gops.engine._rng cimport Stream


cdef enum:
    MAX_GUESSES = 10


cdef struct Table:  # What is known of a round, and expected of each seat.
    int guesses
    Position positions[MAX_GUESSES]  # They differ only in hands that are hidden.
    Style styles[MAX_PLAYERS]
    double forecasts[MAX_PLAYERS][MAX_CARDS]  # By rank, of a bid by habit.


cdef struct SolvedRound:
    double mixes[MAX_PLAYERS][MAX_CARDS]  # By rank, of a sound bid.
    double chances[MAX_PLAYERS]  # Of winning the match.


# For a round with at least two cards in each hand.
cdef int solve_round(
    StrengthNetwork network, const RuleSet* rules, const Table* table, int trials, Stream* stream,
    SolvedRound* solved,
) except -1 nogil
