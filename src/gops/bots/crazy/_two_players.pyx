"""Crazy with two players: the equilibrium of a matrix game, moved towards a model within a budget.

The budget is a bank of value (Ganzfried and Sandholm's "risk what you have won in expectation"). A
mix may be played only if its worst case is within the bank of the equilibrium's. After the reveal
the bank gains or loses what the mix really earned against that card, above the equilibrium's value.
So by the values in its matrices, no opponent can cost it more than the bank held at the start.
Where those are estimates, their error comes on top, as does taking a HOPELESS match for lost.
"""

cimport cython
from libc.math cimport INFINITY, fabs
from libc.string cimport memcmp, memcpy

from gops._core cimport MAX_PLAYERS, Played, rank_of, replay_round, rewind, rounds_played
from gops.engine._rng cimport ROLE_SEAT, Stream, keyed_stream
from gops.bots.crazy._choice cimport share_among_best
from gops.bots.crazy._hidden_duel cimport weigh_hidden_duel
from gops.bots.models._experts cimport forecast_bid, observe_bid, reset_experts, trust_in
from gops.bots.models._habits cimport Habits, forget_habits, predict_bid, score_against, watch_game
from gops.solver._matrix cimport guarantee, restricted_response, row_payoff, solve_matrix
from gops.solver.induction._layers cimport Subgame, subgame_of

cdef enum:
    NO_RISK_FROM = 4  # Cards in hand. From here the model only chooses among optimal mixes.
    TRUST_CUTS = 8
    ROLLOUTS_A_CARD = 128

# In units of value, where a sure win is 1 and a sure loss -1; so 0.1 is 5% of one match.
cdef double CLOSE = 0.8
cdef double HOPELESS = 1e-3  # An estimate this near to a sure loss is taken for one.
cdef double OPENING_BANK = 0.1
cdef double CARRIED_BANK = 0.4  # The most that one match leaves to the next.
cdef double ROUNDING = 1e-9

# Trust is the chance that the opponent follows the model's forecast.
cdef double MOST_TRUST = 0.95
cdef double LEAST_TRUST = 1e-4  # Just enough to choose among optimal mixes.
# The least with hidden bids, as an opponent who cannot see its cards is slower to punish it.
cdef double HIDDEN_TRUST = 0.5
cdef double TRUST_CUT = 0.7  # If a mix risks too much, it tries again with this share of the trust.


cdef inline void copy_memory(Memory* to, const Memory* source) noexcept nogil:
    memcpy(to, source, sizeof(Memory))  # Assigning copies via the stack, too small on musl.


cdef bint is_earlier(const PublicState* earlier, const PublicState* state) noexcept nogil:
    """Whether the game in `state` is, or has passed through, the one in `earlier`."""
    cdef int index, played = rounds_played(earlier)
    cdef Played a, b
    if (
        earlier.rules.cards != state.rules.cards or earlier.rules.ties != state.rules.ties
        or earlier.rules.target != state.rules.target
        or earlier.rules.prize_order != state.rules.prize_order or played > rounds_played(state)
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
    """Its mix depends only on the finished matches and the view. All else here is a cache."""

    def __cinit__(self):
        self.payoffs = Payoffs(True)
        self.payoffs.load_evaluator()  # Now, so that the first bid is no slower than the rest.

    cdef void reset(self, double exploit, int exact) noexcept nogil:
        reset_experts(&self.visit.experts)
        self.exploit, self.exact, self.following = exploit, exact, False
        self.visit.bank = exploit * OPENING_BANK

    cdef int weigh(self, const PublicState* state, int seat, double* by_rank) except -1 nogil:
        cdef const Experts* experts = &self.visit.experts
        cdef double trust
        if not state.rules.open_bids:
            trust = min(self.exploit, 1) * max(MOST_TRUST * trust_in(experts), HIDDEN_TRUST)
            return weigh_hidden_duel(
                self.payoffs, ALWAYS_EXACT, experts, trust, state, seat, by_rank
            )
        if self.exploit:
            self.follow(state, seat, self.exact)
        else:
            self.decide(state, seat, self.exact)
        memcpy(by_rank, self.decision.mix, sizeof(self.decision.mix))
        return 0

    cdef int learn(self, const PublicState* state, int seat, int exact) except -1 nogil:
        """Keep what a finished match has taught.

        A lower `exact` than it played with gives the same model, and nearly the same bank.
        """
        if self.exploit:
            self.follow(state, seat, exact)
            if not state.rules.open_bids:  # It did not bid the mixes that `follow` has settled.
                self.match.bank = self.visit.bank
            copy_memory(&self.visit, &self.match)
            self.following = False
            self.visit.bank = min(self.visit.bank, self.exploit * CARRIED_BANK)
        return 0

    cdef int follow(self, const PublicState* state, int seat, int exact) except -1 nogil:
        """Bring the match's memory up to `state`, deciding and settling each round on the way."""
        cdef PublicState* past = &self.state
        cdef const Played* played
        cdef bint resumed = self.following and self.seat == seat and is_earlier(past, state)
        self.following, self.seat = False, seat
        if not resumed:
            copy_memory(&self.match, &self.visit)
            rewind(past, state)
            self.decide(past, seat, exact)
        while rounds_played(past) < rounds_played(state):
            played = &state.rounds[rounds_played(past)]
            if past.position.left > 1:
                self.settle(rank_of(past.position.hands[1 - seat], played.bids[1 - seat]))
            self.match.experts.my_last_bids[played.prize] = played.bids[seat]
            past.rounds[rounds_played(past)] = played[0]
            replay_round(past, state)
            if past.position.prize:
                self.decide(past, seat, exact)
        self.following = True
        return 0

    cdef int solve_quickly(
        self, const RuleSet* rules, const Subgame* subgame, Equilibrium* safe
    ) except -1 nogil:
        """Fill in the decision's matrix and solve it. Returns whether it is exact."""
        cdef Matrix* matrix = &self.decision.matrix
        cdef bint exact = self.payoffs.fill_matrix(rules, subgame, ALWAYS_EXACT, matrix)
        solve_matrix(matrix, safe)
        if not exact and matrix.rows == EXACT_IF_CLOSE and fabs(safe.value) < CLOSE:
            exact = self.payoffs.fill_matrix(rules, subgame, EXACT_IF_CLOSE, matrix)
            solve_matrix(matrix, safe)
        return exact

    cdef int solve_exactly(
        self, const RuleSet* rules, const Subgame* subgame, Equilibrium* safe
    ) except -1:
        cdef Payoffs payoffs = self.payoffs
        if self.decision.matrix.rows > EXACT_IF_CLOSE:
            payoffs = Payoffs(True)  # Such a solve takes megabytes, which no bot should keep.
        with nogil:
            payoffs.fill_matrix(rules, subgame, self.decision.matrix.rows, &self.decision.matrix)
            solve_matrix(&self.decision.matrix, safe)
        return 0

    cdef int decide(self, const PublicState* state, int seat, int exact) except -1 nogil:
        cdef Decision* decision = &self.decision
        cdef Subgame subgame = subgame_of(&state.position, seat)
        cdef Equilibrium safe
        cdef bint solved = self.solve_quickly(&state.rules, &subgame, &safe)
        if self.exploit:  # From the quick solve, so that the model does not depend on `exact`.
            forecast_bid(&self.match.experts, state, seat, safe.column_mix, &decision.forecast)
        if not solved and state.position.left <= exact:
            with gil:
                self.solve_exactly(&state.rules, &subgame, &safe)
            solved = True
        decision.safe_value = safe.value
        memcpy(decision.mix, safe.row_mix, sizeof(decision.mix))
        cdef double tolerance = HOPELESS if safe.value < 0 and not solved else ROUNDING
        if fabs(safe.value) >= 1 - tolerance:
            self.play_decided_match(state, seat, tolerance)
        elif self.exploit:
            self.exploit_within_bank(&safe)
        return 0

    cdef void exploit_within_bank(self, const Equilibrium* safe) noexcept nogil:
        """Counter the forecast with as much trust as the bank can pay for."""
        cdef Decision* decision = &self.decision
        cdef double risk = 0 if decision.matrix.rows <= NO_RISK_FROM else max(self.match.bank, 0)
        cdef double trust = MOST_TRUST * trust_in(&self.match.experts) if risk else 0
        cdef double mix[MAX_CARDS]
        cdef int cuts = 0
        while True:
            trust = max(trust, LEAST_TRUST)
            restricted_response(&decision.matrix, decision.forecast.chances, trust, mix)
            if guarantee(&decision.matrix, mix) >= safe.value - risk - ROUNDING:
                memcpy(decision.mix, mix, sizeof(mix))
                return
            if trust == LEAST_TRUST:
                return
            cuts += 1
            trust = trust * TRUST_CUT if cuts < TRUST_CUTS else LEAST_TRUST

    cdef int play_decided_match(
        self, const PublicState* state, int seat, double tolerance
    ) except -1 nogil:
        """The match is won or lost in theory, so play for mistakes and then for the margin.

        The matrix shows what a mistake in this round would bring, and rollouts show the rest. Only
        the cards with the best worst case are considered, which keeps a forced win.
        """
        cdef Decision* decision = &self.decision
        cdef int left = state.position.left, row, column
        cdef Habits habits[MAX_PLAYERS]
        cdef double forecast[MAX_CARDS]
        cdef double scores[MAX_CARDS]
        cdef double worst[MAX_CARDS]
        cdef double safest[MAX_CARDS]
        # Seeded by the position, so that the same view always gives the same mix.
        cdef Stream stream = keyed_stream(state.position.later, left, ROLE_SEAT)
        if left == 1:
            return 0
        # The experts may forecast the equilibrium, which makes no mistakes, so use habits instead.
        forget_habits(&habits[1 - seat])
        if self.exploit:
            watch_game(&habits[1 - seat], state, 1 - seat)
        predict_bid(&habits[1 - seat], &state.position, state.rules.cards, 1 - seat, forecast)
        score_against(habits, state, seat, left * ROLLOUTS_A_CARD, &stream, scores)
        for row in range(left):
            worst[row] = INFINITY
            for column in range(left):
                worst[row] = min(worst[row], decision.matrix.payoff[row][column])
        share_among_best(worst, left, tolerance, safest)
        for row in range(left):
            scores[row] += row_payoff(&decision.matrix, row, forecast) if safest[row] else -INFINITY
        share_among_best(scores, left, 0, decision.mix)
        return 0

    cdef void settle(self, int their_rank) noexcept nogil:
        """Bank what the mix earned against their card, above the equilibrium, and learn from it."""
        cdef const Decision* decision = &self.decision
        cdef int row
        self.match.bank -= decision.safe_value
        for row in range(decision.matrix.rows):
            self.match.bank += decision.mix[row] * decision.matrix.payoff[row][their_rank]
        observe_bid(&self.match.experts, &decision.forecast, their_rank)
