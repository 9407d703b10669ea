"""Crazy: the strongest level. How it bids is in the crazy/ folder."""

cimport cython
from cpython.buffer cimport PyBUF_WRITE
from cpython.memoryview cimport PyMemoryView_FromMemory

from gops._core cimport MAX_CARDS, PublicState, RuleSet, View, checked_view, nth_card
from gops.bots._base cimport MixedBot
from gops.bots.crazy._many_players cimport ManyPlayers, Opponents
from gops.bots.crazy._two_players cimport ALWAYS_EXACT, Decision, Memory, TwoPlayers
from gops.bots.models._experts cimport Experts

from array import array
from numbers import Real

from gops.bots.crazy import pickles
from gops.bots.crazy.small_games import solver_of_hidden_duel
from gops.engine.checks import show, whole_number
from gops.errors import ArgumentError

cdef enum:
    MAX_EXPLOIT = 10
    MAX_EXACT = 9  # Half a second, which Ctrl-C cannot cut short. Ten would take several.
    ENDGAME_BYTES = 260_000  # The memory that its exact solves come to hold.

CRAZY_BYTES = 2 * sizeof(Memory) + sizeof(Decision) + ENDGAME_BYTES


cdef object numbers_at(void* place, size_t size, str typecode):
    return PyMemoryView_FromMemory(<char*>place, size, PyBUF_WRITE).cast(typecode)


cdef class Crazy(MixedBot):
    """Plays close to the equilibrium, and exploits what a visit has shown of its opponent.

    `exploit` scales how much it will risk to do so. At 0 it has no model, and learns nothing. With
    two players and open bids it solves the rest of the match exactly from `exact` cards in hand:
    each card more takes about eight times as long.
    """

    cdef TwoPlayers two_players
    cdef ManyPlayers many_players
    cdef cython.pymutex lock  # It works in place without the GIL, so threads must take turns.

    def __cinit__(self):
        self.two_players, self.many_players = TwoPlayers(), ManyPlayers()
        Crazy.__init__(self)

    def __init__(self, exploit=1, exact=ALWAYS_EXACT):
        if not isinstance(exploit, Real) or not 0 <= exploit <= MAX_EXPLOIT:
            raise ArgumentError(f"exploit must be from 0 to {MAX_EXPLOIT}, not {show(exploit)}")
        cdef double scale = exploit
        cdef int cards = whole_number("exact", exact, ALWAYS_EXACT, MAX_EXACT)
        with self.lock:
            self.two_players.reset(scale, cards)
            self.many_players.reset(scale)

    cdef int weigh(self, const PublicState* state, int seat, double* mix) except -1 nogil:
        cdef double by_rank[MAX_CARDS]
        cdef const RuleSet* rules = &state.rules
        cdef int rank
        if rules.players == 2 and not rules.open_bids:
            with gil:
                perfect = solver_of_hidden_duel(rules.cards, rules.ties, rules.prize_order)
                if perfect is not None:
                    return (<MixedBot>perfect).weigh(state, seat, mix)
        with self.lock:
            if rules.players == 2:
                self.two_players.weigh(state, seat, by_rank)
            else:
                self.many_players.weigh(state, seat, by_rank)
        for rank in range(state.position.left):
            mix[nth_card(state.position.hands[seat], rank)] += by_rank[rank]
        return 0

    cdef int learn(self, const PublicState* state, int seat) except -1 nogil:
        with self.lock:
            if state.rules.players == 2:
                self.two_players.learn(state, seat, self.two_players.exact)
            else:
                self.many_players.learn(state, seat)
        return 0

    def finish(self, view):
        """Learn from its last view of a finished game."""
        cdef View seen = checked_view(view)
        if not seen.over:
            raise ArgumentError(f"finish takes the view of a finished game, not {show(view)}")
        with nogil:
            self.learn(&seen.state, seen.seat)

    def _skim(self, View view not None):
        """`finish` without the slow solves of a high `exact`, for catching up on many matches."""
        if view.state.rules.players != 2:
            return self.finish(view)
        with nogil, self.lock:
            self.two_players.learn(&view.state, view.seat, ALWAYS_EXACT)

    def _forecast(self, View view not None):
        """The chance that its one opponent bids each card, in a game that is not over."""
        cdef double by_rank[MAX_CARDS]
        with nogil, self.lock:
            self.two_players.weigh(&view.state, view.seat, by_rank)
        return dict(zip(view.hands[1 - view.seat], self.two_players.decision.forecast.chances))

    @property
    def exploit(self):
        return self.two_players.exploit

    @property
    def exact(self):
        return self.two_players.exact

    @property
    def positional(self):
        return self.two_players.exploit == 0

    cdef dict memory_in_place(self):
        """Each part of what it has learned, by its name in a pickle, as a writable view."""
        cdef Experts* experts = &self.two_players.visit.experts
        cdef Opponents* opponents = &self.many_players.visit
        return {
            "seen": numbers_at(experts.seen, sizeof(experts.seen), "f"),
            "expected": numbers_at(experts.expected, sizeof(experts.expected), "f"),
            "beliefs": numbers_at(experts.beliefs, sizeof(experts.beliefs), "d"),
            "blend": numbers_at(experts.blend, sizeof(experts.blend), "d"),
            "blend_steps": numbers_at(experts.blend_steps, sizeof(experts.blend_steps), "d"),
            "evidence": numbers_at(&experts.evidence, sizeof(double), "d"),
            "my_last_bids": numbers_at(experts.my_last_bids, sizeof(experts.my_last_bids), "B"),
            "bank": numbers_at(&self.two_players.visit.bank, sizeof(double), "d"),
            "habits": numbers_at(opponents.habits, sizeof(opponents.habits), "d"),
            "styles": numbers_at(opponents.beliefs, sizeof(opponents.beliefs), "d"),
        }

    def __getstate__(self):
        parts = self.memory_in_place()
        with self.lock:
            memory = {name: array(part.format, part.tobytes()) for name, part in parts.items()}
        settings = {"version": pickles.VERSION, "exploit": self.exploit, "exact": self.exact}
        return super().__getstate__() | settings | {"memory": memory}

    def __setstate__(self, state):
        parts = self.memory_in_place()
        exploit, exact, memory = pickles.read_state(state, parts)
        super().__setstate__(state)
        Crazy.__init__(self, exploit, exact)
        with self.lock:
            for name, part in parts.items():
                part[:] = memory[name]
