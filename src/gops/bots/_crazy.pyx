"""Crazy: the strongest level. How it bids is in the crazy/ folder."""

cimport cython
from libc.string cimport memcpy

from gops._core cimport MAX_CARDS, PublicState, View, checked_view, nth_card
from gops.bots._base cimport MixedBot
from gops.bots.crazy._two_players cimport Decision, Memory, TwoPlayers
from gops.bots.models._habits cimport Habits, forget_habits
from gops.bots.crazy._three_players cimport learn_three_players, weigh_three_players

from numbers import Real

from gops._checks import show
from gops.errors import ArgumentError

cdef enum:
    MAX_EXPLOIT = 10
    ENDGAME_BYTES = 260_000  # What its exact solves grow to.

cdef double MIN_COUNT = 1e-9, MAX_COUNT = 1e9  # Of a habit. Real ones stay far inside these.

CRAZY_BYTES = 2 * sizeof(Memory) + sizeof(Decision) + ENDGAME_BYTES


cdef class Crazy(MixedBot):
    """Plays close to the equilibrium, and exploits what a visit has shown of its opponent.

    `exploit` scales how much it will risk to do so. At 0 it keeps nothing between matches, and with
    two players it has no model at all.
    """

    cdef TwoPlayers two_players
    cdef Habits habits[2]  # With three players, of the next seat and the one after.
    cdef cython.pymutex lock  # It works in place without the GIL, so threads must take turns.

    def __cinit__(self):
        self.two_players = TwoPlayers()
        Crazy.__init__(self)

    def __init__(self, exploit=1):
        if not isinstance(exploit, Real) or not 0 <= exploit <= MAX_EXPLOIT:
            raise ArgumentError(f"exploit must be from 0 to {MAX_EXPLOIT}, not {show(exploit)}")
        cdef double scale = exploit
        with self.lock:
            self.two_players.reset(scale)
            forget_habits(&self.habits[0])
            forget_habits(&self.habits[1])

    cdef int weigh(self, const PublicState* state, int seat, double* mix) except -1 nogil:
        cdef double by_rank[MAX_CARDS]
        cdef int rank
        with self.lock:
            if state.rules.players == 2:
                self.two_players.weigh(state, seat, by_rank)
            else:
                weigh_three_players(self.habits, state, seat, by_rank)
        for rank in range(state.position.left):
            mix[nth_card(state.position.hands[seat], rank)] += by_rank[rank]
        return 0

    cdef int learn(self, const PublicState* state, int seat) except -1 nogil:
        with self.lock:
            if state.rules.players == 2:
                self.two_players.learn(state, seat)
            elif self.two_players.exploit:
                learn_three_players(self.habits, state, seat)
        return 0

    def finish(self, view):
        """Learn from its last view of a finished game."""
        cdef View seen = checked_view(view)
        if not seen.over:
            raise ArgumentError(f"finish takes the view of a finished game, not {show(view)}")
        with nogil:
            self.learn(&seen.state, seen.seat)

    @property
    def exploit(self):
        return self.two_players.exploit

    @property
    def positional(self):
        return self.two_players.exploit == 0

    # Released pickles hold the bytes of these two structs, under these keys. A change to either
    # struct must go on reading the old bytes.
    def __getstate__(self):
        with self.lock:
            of_two = (<char*>&self.two_players.visit)[:sizeof(Memory)]
            of_three = (<char*>self.habits)[:sizeof(self.habits)]
        return super().__getstate__() | {"exploit": self.exploit, "duel": of_two, "three": of_three}

    def __setstate__(self, state):
        cdef bytes of_two = state["duel"], of_three = state["three"]
        if (len(of_two), len(of_three)) != (sizeof(Memory), sizeof(self.habits)):
            raise ArgumentError("this Crazy was pickled by another version of gops")
        if not all(MIN_COUNT < count < MAX_COUNT for count in memoryview(of_three).cast("d")):
            raise ArgumentError("this pickle of Crazy is damaged: its habits are impossible")
        super().__setstate__(state)
        Crazy.__init__(self, state["exploit"])
        with self.lock:
            memcpy(&self.two_players.visit, <const char*>of_two, sizeof(Memory))
            memcpy(self.habits, <const char*>of_three, sizeof(self.habits))
