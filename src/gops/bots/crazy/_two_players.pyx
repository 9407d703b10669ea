"""Crazy with two players: the equilibrium of a matrix game, bent towards a model within a budget.

The budget is a bank of value (Ganzfried and Sandholm's "risk what you have won in expectation"). A
mix may be played only if its worst case is within the bank of the equilibrium's. After the reveal
the bank gains or loses what the mix really earned against that card, above the equilibrium's value.
So no opponent can cost it more than the bank held at the start.
"""

cimport cython
from libc.string cimport memcmp, memcpy

from gops._core cimport MAX_CARDS, Played, rank_of, replay_round, rewind, rounds_played
from gops.bots.models._experts cimport forecast_bid, observe_bid, reset_experts, trust_in
from gops.solver._matrix cimport Equilibrium, guarantee, row_payoff, solve_matrix
from gops.solver.induction._solution cimport Subgame, subgame_of

cdef enum:
    EXACT_FROM = 6  # Cards in hand.
    EXACT_IF_CLOSE = 7  # Eight times the work, which a lopsided match does not repay.
    NO_RISK_FROM = 4  # From here the model only chooses among optimal mixes.
    LEAN_STEPS = 8

# In units of value, where a sure win is 1 and a sure loss -1; so 0.1 is 5% of one match.
cdef double CLOSE = 0.8
cdef double OPENING_BANK = 0.1
cdef double CARRIED_BANK = 0.4  # The most that one match leaves to the next.
cdef double FULL_LEAN = 0.95
cdef double LEAN_BACK = 0.7  # The step from a lean that risks too much to the next to try.
cdef double LEAST_LEAN = 1e-4  # Enough to choose among optimal mixes.
cdef double ROUNDING = 1e-9


cdef void lean_on(
    const Matrix* matrix, const double* forecast, double lean, double* mix
) noexcept nogil:
    """The best mix if they follow the forecast with chance `lean`, and otherwise know the mix."""
    cdef Matrix blended = matrix[0]
    cdef Equilibrium best
    cdef int row, column
    cdef double expected
    for row in range(matrix.rows):
        expected = row_payoff(matrix, row, forecast)
        for column in range(matrix.columns):
            blended.payoff[row][column] += lean * (expected - matrix.payoff[row][column])
    solve_matrix(&blended, &best)
    memcpy(mix, best.row_mix, sizeof(best.row_mix))


cdef inline void copy_memory(Memory* to, const Memory* source) noexcept nogil:
    memcpy(to, source, sizeof(Memory))  # An assignment would go by the stack, and overflow musl's.


cdef bint is_earlier(const PublicState* earlier, const PublicState* state) noexcept nogil:
    """Whether the game in `state` is, or has passed through, the one in `earlier`."""
    cdef int index, played = rounds_played(earlier)
    cdef Played a, b
    if (
        earlier.rules.cards != state.rules.cards or earlier.rules.ties != state.rules.ties
        or played > rounds_played(state)
    ):
        return False
    for index in range(played):
        a, b = earlier.rounds[index], state.rounds[index]
        if a.prize != b.prize or a.winner != b.winner or memcmp(a.bids, b.bids, 2):
            return False
    if played < rounds_played(state):
        return earlier.position.prize == state.rounds[played].prize
    return earlier.position.prize == state.position.prize


@cython.final
cdef class TwoPlayers:
    """Its mix is a function of the finished matches and the view. All else here is a cache."""

    def __cinit__(self):
        self.payoffs = Payoffs(True)
        self.payoffs.load_evaluator()  # Now, so that the first bid is no slower than the rest.

    cdef void reset(self, double exploit) noexcept nogil:
        reset_experts(&self.visit.experts)
        self.exploit, self.visit.bank, self.following = exploit, exploit * OPENING_BANK, False

    cdef int weigh(self, const PublicState* state, int seat, double* by_rank) except -1 nogil:
        if self.exploit:
            self.follow(state, seat)
        else:
            self.decide(state, seat)
        memcpy(by_rank, self.decision.mix, sizeof(self.decision.mix))
        return 0

    cdef int learn(self, const PublicState* state, int seat) except -1 nogil:
        if self.exploit:
            self.follow(state, seat)
            copy_memory(&self.visit, &self.match)
            self.following = False
            self.visit.bank = min(self.visit.bank, self.exploit * CARRIED_BANK)
        return 0

    cdef int follow(self, const PublicState* state, int seat) except -1 nogil:
        """Bring the match's memory up to `state`, deciding and settling each round on the way."""
        cdef PublicState* past = &self.state
        cdef const Played* played
        cdef bint resumed = self.following and self.seat == seat and is_earlier(past, state)
        self.following, self.seat = False, seat
        if not resumed:
            copy_memory(&self.match, &self.visit)
            rewind(past, state)
            self.decide(past, seat)
        while rounds_played(past) < rounds_played(state):
            played = &state.rounds[rounds_played(past)]
            if past.position.left > 1:
                self.settle(rank_of(past.position.hands[1 - seat], played.bids[1 - seat]))
            self.match.experts.my_last_bids[played.prize] = played.bids[seat]
            past.rounds[rounds_played(past)] = played[0]
            replay_round(past, state)
            if past.position.prize:
                self.decide(past, seat)
        self.following = True
        return 0

    cdef int solve_round(
        self, const PublicState* state, int seat, Equilibrium* safe
    ) except -1 nogil:
        """Fill in the decision's matrix, exactly if time allows, and solve it."""
        cdef Matrix* matrix = &self.decision.matrix
        cdef Subgame subgame = subgame_of(&state.position, seat)
        self.payoffs.fill_matrix(state.rules.ties, &subgame, EXACT_FROM, matrix)
        solve_matrix(matrix, safe)
        if state.position.left == EXACT_IF_CLOSE and -CLOSE < safe.value < CLOSE:
            self.payoffs.fill_matrix(state.rules.ties, &subgame, EXACT_IF_CLOSE, matrix)
            solve_matrix(matrix, safe)
        return 0

    cdef int decide(self, const PublicState* state, int seat) except -1 nogil:
        cdef Decision* decision = &self.decision
        cdef Matrix* matrix = &decision.matrix
        cdef int left = state.position.left, _step
        cdef Equilibrium safe
        self.solve_round(state, seat, &safe)
        memcpy(decision.mix, safe.row_mix, sizeof(decision.mix))
        if not self.exploit:
            return 0

        decision.safe_value = safe.value
        forecast_bid(&self.match.experts, state, seat, safe.column_mix, &decision.forecast)
        if safe.value == 1:  # A forced win.
            return 0
        cdef double risk = 0 if left <= NO_RISK_FROM else max(self.match.bank, 0)
        cdef double lean = FULL_LEAN * trust_in(&self.match.experts) if risk else 0
        cdef double mix[MAX_CARDS]
        for _step in range(LEAN_STEPS):
            lean_on(matrix, decision.forecast.chances, max(lean, LEAST_LEAN), mix)
            if guarantee(matrix, mix) >= safe.value - risk - ROUNDING:
                memcpy(decision.mix, mix, sizeof(mix))
                break
            if lean <= LEAST_LEAN:
                break
            lean *= LEAN_BACK
        return 0

    cdef void settle(self, int their_rank) noexcept nogil:
        cdef const Decision* decision = &self.decision
        cdef int row
        self.match.bank -= decision.safe_value
        for row in range(decision.matrix.rows):
            self.match.bank += decision.mix[row] * decision.matrix.payoff[row][their_rank]
        observe_bid(&self.match.experts, &decision.forecast, their_rank)
