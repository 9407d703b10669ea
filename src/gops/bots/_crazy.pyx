"""Crazy: the strongest level. How it bids is in the crazy/ folder."""

cimport cython
from libc.string cimport memcpy

from gops._core cimport MAX_CARDS, PublicState, View, checked_view, nth_card
from gops.kernel._kernel cimport ANY_CARD, BIG, STAKE_KINDS, TOP_RIVAL
from gops.bots._base cimport MixedBot
from gops.bots.crazy._two_players cimport ALWAYS_EXACT, Decision, Memory, TwoPlayers
from gops.bots.models._habits cimport Habits, forget_habits
from gops.bots.crazy._three_players cimport learn_three_players, weigh_three_players

from numbers import Real

from gops.engine.checks import show, whole_number
from gops.errors import ArgumentError

cdef enum:
    MAX_EXPLOIT = 10
    MAX_EXACT = 9  # Half a second, which Ctrl-C cannot cut short. Ten would take several.
    ENDGAME_BYTES = 260_000  # What its exact solves grow to.

cdef double MIN_COUNT = 1e-9, MAX_COUNT = 1e9  # Of a habit. Real ones stay far inside these.

CRAZY_BYTES = 2 * sizeof(Memory) + sizeof(Decision) + ENDGAME_BYTES


cdef struct FirstHabits:  # Habits in version 1 of the pickles.
    double counts[2][TOP_RIVAL + 1]  # For small stakes and big ones. The last is ANY_CARD.


cdef bytes upgraded_habits(bytes stored):
    """The habits that version 1 did not count start from the prior."""
    cdef FirstHabits first[2]
    cdef Habits habits[2]
    cdef const double* counts
    cdef int other, kind
    if len(stored) != sizeof(first):
        return b""
    memcpy(first, <const char*>stored, sizeof(first))
    for other in range(2):
        forget_habits(&habits[other])
        for kind in range(STAKE_KINDS):
            counts = first[other].counts[min(kind, <int>BIG)]
            memcpy(habits[other].counts[kind], counts, TOP_RIVAL * sizeof(double))
            habits[other].counts[kind][<int>ANY_CARD] = counts[<int>TOP_RIVAL]
    return (<char*>habits)[:sizeof(habits)]


cdef class Crazy(MixedBot):
    """Plays close to the equilibrium, and exploits what a visit has shown of its opponent.

    `exploit` scales how much it will risk to do so. At 0 it keeps nothing between matches, and with
    two players it has no model at all. With two players it solves the rest of the match exactly
    from `exact` cards in hand: each card more takes about eight times as long.
    """

    cdef TwoPlayers two_players
    cdef Habits habits[2]  # With three players, of the next seat and the one after.
    cdef cython.pymutex lock  # It works in place without the GIL, so threads must take turns.

    def __cinit__(self):
        self.two_players = TwoPlayers()
        Crazy.__init__(self)

    def __init__(self, exploit=1, exact=ALWAYS_EXACT):
        if not isinstance(exploit, Real) or not 0 <= exploit <= MAX_EXPLOIT:
            raise ArgumentError(f"exploit must be from 0 to {MAX_EXPLOIT}, not {show(exploit)}")
        cdef double scale = exploit
        cdef int cards = whole_number("exact", exact, ALWAYS_EXACT, MAX_EXACT)
        with self.lock:
            self.two_players.reset(scale, cards)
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
                self.two_players.learn(state, seat, self.two_players.exact)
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

    def _skim(self, View view not None):
        """`finish` for a match of long ago, at the cost that it has with the default `exact`."""
        if view.state.rules.players != 2:
            return self.finish(view)
        with nogil, self.lock:
            self.two_players.learn(&view.state, view.seat, ALWAYS_EXACT)

    @property
    def exploit(self):
        return self.two_players.exploit

    @property
    def exact(self):
        return self.two_players.exact

    @property
    def positional(self):
        return self.two_players.exploit == 0

    # Released pickles hold the bytes of these two structs. A change to either must go on reading
    # the old bytes, under the old key.
    def __getstate__(self):
        with self.lock:
            of_two = (<char*>&self.two_players.visit)[:sizeof(Memory)]
            of_three = (<char*>self.habits)[:sizeof(self.habits)]
        settings = {"exploit": self.exploit, "exact": self.exact}
        return super().__getstate__() | settings | {"duel": of_two, "habits": of_three}

    def __setstate__(self, state):
        if "three" in state:
            state = state | {"exact": ALWAYS_EXACT, "habits": upgraded_habits(state["three"])}
        cdef bytes of_two = state["duel"], of_three = state["habits"]
        if (len(of_two), len(of_three)) != (sizeof(Memory), sizeof(self.habits)):
            raise ArgumentError("this Crazy was pickled by another version of gops")
        if not all(MIN_COUNT < count < MAX_COUNT for count in memoryview(of_three).cast("d")):
            raise ArgumentError("this pickle of Crazy is damaged: its habits are impossible")
        super().__setstate__(state)
        Crazy.__init__(self, state["exploit"], state["exact"])
        with self.lock:
            memcpy(&self.two_players.visit, <const char*>of_two, sizeof(Memory))
            memcpy(self.habits, <const char*>of_three, sizeof(self.habits))
