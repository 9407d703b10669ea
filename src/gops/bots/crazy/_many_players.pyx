"""Crazy with three to six players, where no mix can guarantee anything.

It solves each round against opponents who bid as it has come to expect of them. If they
are all careless there is nobody to outwit, and rollouts judge its cards better than the network.
"""

cimport cython
from libc.string cimport memcmp, memcpy, memset

from gops._core cimport Cards, holds, nth_card, rank_of, replay_round, rewind, rounds_played
from gops.bots.crazy._forced cimport winning_cards
from gops.bots.crazy._round cimport MAX_GUESSES, solve_round
from gops.bots.models._habits cimport fade_habits, guess_bids, predict_bid
from gops.bots.models._styles cimport CARELESS, HABITUAL, SOUND, forget_opponent, watch_opponent
from gops.engine._rng cimport ROLE_SEAT, keyed_stream
from gops.engine._rollouts cimport score_against_random

from functools import cache
from pathlib import Path

WEIGHTS = Path(__file__).with_name("strengths.bin")

cdef enum:
    SEARCH_FROM = 4  # Cards in hand.
    ROUGH_TRIALS = 100  # To judge a bid that has been made.
    ROLLOUTS = 4096  # For each card, among careless opponents.

cdef int[MAX_PLAYERS + 1] TRIALS = [0, 0, 0, 800, 500, 400, 300]  # By players, who each add work.
cdef double KEPT_PER_MATCH = 0.7  # Of the habits that it has counted.
cdef double MOST_TRUST = 0.98
cdef double LIKELY_CARELESS = 0.55
# As the share of sound opponents rises between these, it stops exploiting the rest.
cdef double FEW_SOUND = 0.25, MANY_SOUND = 0.65


@cache
def shipped_network():
    return StrengthNetwork(WEIGHTS.read_bytes())


cdef void keep_to(Cards cards, const Position* position, int seat, double* by_rank) noexcept nogil:
    """Turn weights, none of them 0, into a mix of just these cards."""
    cdef double total = 0
    cdef int rank
    for rank in range(position.left):
        if not holds(cards, nth_card(position.hands[seat], rank)):
            by_rank[rank] = 0
        total += by_rank[rank]
    for rank in range(position.left):
        by_rank[rank] /= total


cdef double room_to_exploit(const Opponents* opponents, int players) noexcept nogil:
    """From 1 down to 0, as more of the opponents are sound.

    They would all go for a weak player with the same card, and tie each other.
    """
    cdef double sound = 0
    cdef int step
    for step in range(players - 1):
        sound += opponents.beliefs[step].chances[<int>SOUND] / (players - 1)
    return max(0, min((MANY_SOUND - sound) / (MANY_SOUND - FEW_SOUND), 1))


cdef bint all_careless(const Table* table, int players, int seat) noexcept nogil:
    """Goes by the geometric mean, so that one opponent who is surely not careless is enough."""
    cdef double odds = 1
    cdef int other
    for other in range(players):
        if other != seat:
            odds *= table.styles[other].careless / LIKELY_CARELESS
    return odds > 1


cdef int best_by_rollouts(
    const RuleSet* rules, const Table* table, int seat, Cards cards, Stream* stream
) except -1 nogil:
    """The rank in hand of the best of these cards."""
    cdef Cards hand = table.positions[0].hands[seat]
    cdef double scores[MAX_CARDS]
    cdef int guess, rank, best = rank_of(hand, nth_card(cards, 0))
    memset(scores, 0, sizeof(scores))
    for guess in range(table.guesses):
        score_against_random(
            rules, &table.positions[guess], seat, ROLLOUTS // table.guesses, stream, scores
        )
    for rank in range(table.positions[0].left):
        if holds(cards, nth_card(hand, rank)) and scores[rank] > scores[best]:
            best = rank
    return best


@cython.final
cdef class ManyPlayers:
    def __cinit__(self):
        self.network = shipped_network()

    cdef void reset(self, double exploit) noexcept nogil:
        cdef int step
        self.exploit = exploit
        for step in range(MAX_PLAYERS - 1):
            forget_opponent(&self.visit.habits[step], &self.visit.beliefs[step])

    cdef int weigh(self, const PublicState* state, int seat, double* by_rank) except -1 nogil:
        cdef int left = state.position.left, trials = TRIALS[state.rules.players]
        cdef Cards hand = state.position.hands[seat]
        cdef Opponents opponents = self.visit
        # Seeded by the position, so that the same view always gives the same mix.
        cdef Stream stream = keyed_stream(state.position.later, hand, ROLE_SEAT + seat)
        cdef Table table
        cdef SolvedRound solved
        if left == 1:
            by_rank[0] = 1
            return 0
        memset(&table, 0, sizeof(table))
        if state.rules.open_bids:
            self.watch(&opponents, state, seat)
            table.guesses, table.positions[0] = 1, state.position
        else:
            self.guess_hands(state, seat, &stream, &table)
        self.expect(&opponents, &state.rules, seat, &table)
        if state.rules.open_bids and left <= SEARCH_FROM:
            hand = winning_cards(&state.rules, &state.position, seat) or hand
        if all_careless(&table, state.rules.players, seat):
            memset(by_rank, 0, left * sizeof(double))
            by_rank[best_by_rollouts(&state.rules, &table, seat, hand, &stream)] = 1
        else:
            solve_round(self.network, &state.rules, &table, trials, &stream, &solved)
            memcpy(by_rank, solved.mixes[seat], left * sizeof(double))
            keep_to(hand, &state.position, seat, by_rank)
        return 0

    cdef int learn(self, const PublicState* state, int seat) except -1 nogil:
        cdef int step
        if self.exploit:
            self.watch(&self.visit, state, seat)
            for step in range(state.rules.players - 1):
                fade_habits(&self.visit.habits[step], KEPT_PER_MATCH)
        return 0

    cdef int guess_hands(
        self, const PublicState* state, int seat, Stream* stream, Table* table
    ) except -1 nogil:
        cdef int players = state.rules.players, step, guess
        cdef Habits habits[MAX_PLAYERS]
        cdef PublicState guessed = state[0]
        for step in range(players - 1):
            habits[(seat + step + 1) % players] = self.visit.habits[step]
        table.guesses = MAX_GUESSES // (players - 1)  # Each hand takes as long to guess.
        for guess in range(table.guesses):
            guess_bids(habits, &guessed, seat, stream)
            table.positions[guess] = guessed.position
        return 0

    cdef void expect(
        self, const Opponents* opponents, const RuleSet* rules, int seat, Table* table
    ) noexcept nogil:
        """Fill in each opponent's style, and the bid that its habits forecast."""
        cdef double room = room_to_exploit(opponents, rules.players)
        cdef double trust = MOST_TRUST * min(self.exploit, 1) * room
        cdef int step, other
        for step in range(rules.players - 1):
            other = (seat + step + 1) % rules.players
            table.styles[other].careless = trust * opponents.beliefs[step].chances[<int>CARELESS]
            table.styles[other].habitual = trust * opponents.beliefs[step].chances[<int>HABITUAL]
            predict_bid(
                &opponents.habits[step], table.positions, rules.cards, other, table.forecasts[other]
            )

    cdef int watch(self, Opponents* opponents, const PublicState* state, int seat) except -1 nogil:
        """Learn from every bid of this match so far. None may be hidden."""
        cdef const SolvedRound* sound
        cdef PublicState past
        cdef int index, step, other, rank
        if not self.exploit:
            return 0
        rewind(&past, state)
        for index in range(min(rounds_played(state), state.rules.cards - 1)):
            sound = self.solve_soundly(&past)
            for step in range(state.rules.players - 1):
                other = (seat + step + 1) % state.rules.players
                rank = rank_of(past.position.hands[other], past.rounds[index].bids[other])
                watch_opponent(
                    &opponents.habits[step], &opponents.beliefs[step], &past.position,
                    state.rules.cards, other, rank, sound.mixes[other],
                )
            replay_round(&past, state)
        return 0

    cdef const SolvedRound* solve_soundly(self, const PublicState* state) except NULL nogil:
        cdef SoundRound* kept = &self.sound_rounds[state.position.left]
        cdef Stream stream = keyed_stream(state.position.later, 0, ROLE_SEAT)
        cdef Table all_sound
        if (
            memcmp(&kept.rules, &state.rules, sizeof(RuleSet))
            or memcmp(&kept.position, &state.position, sizeof(Position))
        ):
            memset(&all_sound, 0, sizeof(all_sound))
            all_sound.guesses, all_sound.positions[0] = 1, state.position
            solve_round(self.network, &state.rules, &all_sound, ROUGH_TRIALS, &stream, &kept.solved)
            kept.rules, kept.position = state.rules, state.position
        return &kept.solved
