cimport cython

from gops._core cimport MAX_CARDS, MAX_PLAYERS, Position, PublicState, RuleSet
from gops.bots.crazy._round cimport SolvedRound, Table
from gops.bots.crazy._strengths cimport StrengthNetwork
from gops.bots.models._habits cimport Habits
from gops.bots.models._styles cimport Beliefs
from gops.engine._rng cimport Stream


cdef struct Opponents:  # From the next seat on.
    Habits habits[MAX_PLAYERS - 1]
    Beliefs beliefs[MAX_PLAYERS - 1]


cdef struct SoundRound:  # How sound players would bid in a position.
    RuleSet rules
    Position position
    SolvedRound solved


@cython.final
cdef class ManyPlayers:
    cdef Opponents visit  # As of the last finished match.
    cdef double exploit
    cdef StrengthNetwork network
    cdef SoundRound sound_rounds[MAX_CARDS + 1]  # A cache, by the cards in hand.

    cdef void reset(self, double exploit) noexcept nogil
    cdef int weigh(self, const PublicState* state, int seat, double* by_rank) except -1 nogil
    cdef int learn(self, const PublicState* state, int seat) except -1 nogil
    cdef int guess_hands(
        self, const PublicState* state, int seat, Stream* stream, Table* table
    ) except -1 nogil
    cdef void expect(
        self, const Opponents* opponents, const RuleSet* rules, int seat, Table* table
    ) noexcept nogil
    cdef int watch(self, Opponents* opponents, const PublicState* state, int seat) except -1 nogil
    cdef const SolvedRound* solve_soundly(self, const PublicState* state) except NULL nogil
