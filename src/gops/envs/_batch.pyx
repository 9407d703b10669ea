"""The native half of BatchEnv. It deals in plain bytes, so it builds without NumPy's headers."""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_FromStringAndSize
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from cpython.ref cimport PyObject
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from gops._core cimport (
    CARRY, FIRST, MAX_CARDS, MAX_PLAYERS, MAX_POINTS, NO_TARGET, SHUFFLED, Cards, Deal, Played,
    Position, PublicState, RuleSet, View, advance, begin, best_other, card_bit, card_tuple,
    checked_round, checked_view, deal_prizes, holds, is_over, native_rules, next_round, play_round,
    rounds_played, seen_by,
)
from gops.engine._rng cimport ROLE_SEAT, Stream, keyed_stream
from gops.bots._base cimport NativeBot
from gops.runners._adapters cimport as_native

from gops.errors import ArgumentError, GopsError, IllegalBidError


# A set of cards is written as two halves, each copied whole from a table. What spills beyond the
# deck is overwritten by the next thing, or lands in the SPARE_BYTES at the end of a buffer.
cdef enum:
    HALF = 8
    HALF_SETS = 1 << HALF
    SPARE_BYTES = 64  # Both halves, as floats.

cdef float FLOAT_FLAGS[HALF_SETS][HALF]
cdef uint8_t BYTE_FLAGS[HALF_SETS][HALF]
FLOAT_FLAGS[:] = BYTE_FLAGS[:] = [
    [(bits >> place) & 1 for place in range(HALF)] for bits in range(HALF_SETS)
]

# Some points as a share of all those in a deck, by the size of the deck. Dividing is slower.
cdef float SHARES[MAX_CARDS + 1][MAX_POINTS + 1]
SHARES[:] = [
    [points / max(1, sum(range(deck + 1))) for points in range(MAX_POINTS + 1)]
    for deck in range(MAX_CARDS + 1)
]


cdef struct Episode:  # One game of the batch.
    Deal deal
    PublicState state


cdef struct Opponent:  # In one seat of one game.
    PyObject* bot  # Borrowed from NativeBatch.bots.
    Stream stream


cdef struct Step:  # Where the arrays of a step are written. Each has SPARE_BYTES at its end.
    float* observations
    uint8_t* masks
    float* rewards
    uint8_t* dones


cdef inline RuleSet usual_rules() noexcept nogil:
    """Most training is done under these, so they have a loop of their own."""
    return RuleSet(MAX_CARDS, 2, CARRY, NO_TARGET, SHUFFLED, True)


cdef inline int round_length(const RuleSet* rules) noexcept nogil:
    """Its prize, the observer's bid, its winner, and who laid when if that can decide it."""
    return 2 * rules.cards + (2 if rules.ties == FIRST else 1) * rules.players


cdef inline int observation_length(const RuleSet* rules) noexcept nogil:
    cdef int table = 2 * rules.cards + 1 + rules.players  # The prizes, the pot and the scores.
    if rules.open_bids:
        return rules.players * rules.cards + table
    return rules.cards + table + rules.cards * round_length(rules)


cdef inline int seat_after(int seat, int turns, int players) noexcept nogil:
    return seat + turns if seat + turns < players else seat + turns - players


cdef inline float* write_cards(float* out, Cards cards, int deck) noexcept nogil:
    memcpy(out, FLOAT_FLAGS[cards % HALF_SETS], sizeof(FLOAT_FLAGS[0]))
    memcpy(out + HALF, FLOAT_FLAGS[cards >> HALF], sizeof(FLOAT_FLAGS[0]))
    return out + deck


cdef inline void write_mask(uint8_t* out, Cards hand) noexcept nogil:
    memcpy(out, BYTE_FLAGS[hand % HALF_SETS], HALF)
    memcpy(out + HALF, BYTE_FLAGS[hand >> HALF], HALF)


cdef void write_rounds(float* out, const PublicState* state, int seat) noexcept nogil:
    """What a seat saw of each round under hidden bids. Those still to come are all zeros."""
    cdef const RuleSet* rules = &state.rules
    cdef const Played* played
    cdef int index, turn, cards = rules.cards, players = rules.players
    memset(out, 0, cards * round_length(rules) * sizeof(float))
    for index in range(rounds_played(state)):
        played = &state.rounds[index]
        out[played.prize - 1] = out[cards + played.bids[seat] - 1] = 1
        out += 2 * cards
        for turn in range(players):
            out[turn] = played.winner == seat_after(seat, turn, players)
        out += players
        if rules.ties == FIRST:
            for turn in range(players):
                out[(played.order[turn] + players - seat) % players] = (turn + 1) / <float>players
            out += players


cdef inline void write_observation(
    float* out, const RuleSet* rules, const PublicState* state, int seat
) noexcept nogil:
    """Seats are listed from `seat` round the table, so that one agent can play any of them."""
    cdef const Position* position = &state.position
    cdef int turn, cards = rules.cards, players = rules.players
    out = write_cards(out, position.hands[seat], cards)
    if rules.open_bids:
        for turn in range(1, players):
            out = write_cards(out, position.hands[seat_after(seat, turn, players)], cards)
    out = write_cards(out, card_bit(position.prize), cards)
    out = write_cards(out, position.later, cards)
    out[0] = SHARES[cards][position.pot]
    for turn in range(players):
        out[1 + turn] = SHARES[cards][position.scores[seat_after(seat, turn, players)]]
    if not rules.open_bids:
        write_rounds(out + 1 + players, state, seat)


cdef inline void write_observations(
    Step* step, const RuleSet* rules, const PublicState* state, int agents
) noexcept nogil:
    """Adds a game's observations and masks to the step."""
    cdef int seat
    for seat in range(agents):
        write_observation(step.observations, rules, state, seat)
        write_mask(step.masks, state.position.hands[seat])
        step.observations += observation_length(rules)
        step.masks += rules.cards


cdef inline int reward_of(
    const int* before, const Position* after, int players, int seat, bint points
) noexcept nogil:
    """`before` has the scores before the round."""
    if not points and after.prize != 0:
        return 0
    cdef int lead = after.scores[seat] - best_other(after.scores, players, seat)
    if points:
        return lead - (before[seat] - best_other(before, players, seat))
    return (lead > 0) - (lead < 0)


cdef inline int64_t action_at(const char* actions, Py_ssize_t index) noexcept nogil:
    cdef int64_t action
    memcpy(&action, actions + index * sizeof(action), sizeof(action))
    return action


cdef bytearray new_buffer(Py_ssize_t size):
    return PyByteArray_FromStringAndSize(NULL, size + SPARE_BYTES)


def observation_size(rules):
    cdef RuleSet native = native_rules(rules)
    return observation_length(&native)


def observation(view):
    """The float32 observation of one view."""
    cdef View seen = checked_view(view)
    out = new_buffer(observation_length(&seen.state.rules) * sizeof(float))
    write_observation(<float*>PyByteArray_AS_STRING(out), &seen.state.rules, &seen.state, seen.seat)
    return out[:-SPARE_BYTES]


def reward(View before not None, View after not None, bint points):
    """What the round between two views of one seat earned it."""
    cdef const int* scores = before.state.position.scores
    return reward_of(scores, &after.state.position, after.state.rules.players, after.seat, points)


@cython.final
cdef class NativeBatch:
    """Games in progress. The caller plays seat 0, or every seat if there are no `bots`."""

    cdef Episode* episodes
    cdef Opponent* opponents  # Game by game, for the seats after the agents'.
    cdef Py_ssize_t games
    cdef RuleSet rules
    cdef int agents
    cdef bint points
    cdef list bots
    cdef tuple settings  # What it was made from.
    cdef bint settled  # False during a step, and it stays so if a bot raises in one.

    def __cinit__(self, Py_ssize_t games, rules, list bots not None, bint points, uint64_t seed):
        cdef Py_ssize_t game
        self.rules, self.points = native_rules(rules), points
        self.agents = 1 if bots else self.rules.players
        self.settings = games, rules, bots, points, seed
        self.bots = [as_native(bot, rules) for bot in bots]
        if games < 1 or len(self.bots) != games * (self.rules.players - self.agents):
            raise ArgumentError("a batch needs games, and no bots or one for every other seat")
        self.episodes = <Episode*>PyMem_Calloc(games, sizeof(Episode))
        self.opponents = <Opponent*>PyMem_Calloc(len(self.bots), sizeof(Opponent))
        if self.episodes == NULL or self.opponents == NULL:
            raise MemoryError
        for index, bot in enumerate(self.bots):
            self.opponents[index].bot = <PyObject*>bot
        for game in range(games):
            self.deal(game, seed, game)
        self.games, self.settled = games, True

    def __dealloc__(self):
        PyMem_Free(self.episodes)
        PyMem_Free(self.opponents)

    def __reduce__(self):
        """Pickles hold each game's history and not its memory, so they load checked."""
        histories = [self.history(game) for game in range(self.games)]
        return NativeBatch, self.settings, (self.settled, histories)

    def __setstate__(self, state):
        settled, histories = state
        self.settled = False
        if settled:
            for game in range(self.games):
                number, rounds, streams = histories[game]
                self.replay(game, number, rounds, streams)
            self.settled = True

    cdef inline Opponent* opponent(self, Py_ssize_t game, int seat) noexcept nogil:
        return &self.opponents[game * (self.rules.players - 1) + seat - 1]

    cdef tuple history(self, Py_ssize_t game):
        """The game's number, the bids of each round, and how far each bot's stream has come."""
        cdef const PublicState* state = &self.episodes[game].state
        cdef int index, seat, players = self.rules.players
        rounds = [state.rounds[index].bids[:players] for index in range(rounds_played(state))]
        streams = [self.opponent(game, seat).stream.state for seat in range(self.agents, players)]
        return self.episodes[game].deal.game, rounds, streams

    cdef int replay(self, Py_ssize_t game, uint64_t number, rounds, streams) except -1:
        cdef Episode* episode = &self.episodes[game]
        cdef PublicState* state = &episode.state
        cdef Played played
        cdef int seat
        self.deal(game, episode.deal.seed, number)
        for bids in rounds:
            played = checked_round(tuple(bids), None, &state.position, self.rules.players)
            next_round(state)[0] = played
            advance(state, &episode.deal, False)
        if is_over(&self.rules, &state.position):
            raise ArgumentError("the batch is damaged: one of its games is over")
        for seat in range(self.agents, self.rules.players):
            self.opponent(game, seat).stream.state = streams[seat - self.agents]
        return 0

    cdef void deal(self, Py_ssize_t game, uint64_t seed, uint64_t number) noexcept nogil:
        """Put the seed's deal of this number in a place of the batch."""
        cdef Episode* episode = &self.episodes[game]
        cdef int seat
        episode.state.rules = self.rules
        deal_prizes(&self.rules, seed, number, &episode.deal)
        begin(&episode.state, &episode.deal)
        for seat in range(self.agents, self.rules.players):
            self.opponent(game, seat).stream = keyed_stream(seed, number, ROLE_SEAT + seat)

    cdef list new_buffers(self, Step* step):
        """Room for the float32 observations, the masks, the float32 rewards and the dones."""
        cdef Py_ssize_t rows = self.games * self.agents
        observations = new_buffer(rows * observation_length(&self.rules) * sizeof(float))
        masks = new_buffer(rows * self.rules.cards)
        rewards, dones = new_buffer(rows * sizeof(float)), new_buffer(self.games)
        step.observations = <float*>PyByteArray_AS_STRING(observations)
        step.masks = <uint8_t*>PyByteArray_AS_STRING(masks)
        step.rewards = <float*>PyByteArray_AS_STRING(rewards)
        step.dones = <uint8_t*>PyByteArray_AS_STRING(dones)
        return [observations, masks, rewards, dones]

    def first_step(self):
        """The buffers of a step in which nothing has been played."""
        cdef Py_ssize_t game
        cdef Step step
        buffers = self.new_buffers(&step)
        memset(step.rewards, 0, self.games * self.agents * sizeof(float))
        memset(step.dones, 0, self.games)
        for game in range(self.games):
            write_observations(&step, &self.rules, &self.episodes[game].state, self.agents)
        return buffers

    def step(self, bytes actions not None):
        """Play int64 actions, and return the buffers of the step."""
        cdef Step step
        buffers = self.new_buffers(&step)
        if not self.settled:
            raise GopsError("an earlier step did not finish: call reset()")
        self.check_actions(actions)
        cdef const char* data = actions
        cdef RuleSet rules = self.rules, usual = usual_rules()
        cdef bint is_usual = memcmp(&rules, &usual, sizeof(RuleSet)) == 0
        self.settled = False
        with nogil:
            # Constants let the compiler unroll every loop over seats, and fix every offset.
            if is_usual and self.agents == 2:
                play(self, data, step, usual_rules(), 2, 2)
            elif is_usual:
                play(self, data, step, usual_rules(), 2, 1)
            elif rules.players > 2:
                play(self, data, step, rules, rules.players, self.agents)
            elif self.agents == 2:
                play(self, data, step, rules, 2, 2)
            else:
                play(self, data, step, rules, 2, 1)
        self.settled = True
        return buffers

    cdef int check_actions(self, bytes actions) except -1:
        cdef const char* data = actions
        cdef Py_ssize_t game
        cdef int64_t action
        cdef Cards hand
        cdef int seat, agents = self.agents
        if <size_t>len(actions) != self.games * agents * sizeof(int64_t):
            raise ArgumentError("actions must hold one int64 for each agent")
        for game in range(self.games):
            for seat in range(agents):
                action = action_at(data, game * agents + seat)
                hand = self.episodes[game].state.position.hands[seat]
                if not (0 <= action < MAX_CARDS and holds(hand, action + 1)):
                    raise IllegalBidError(
                        f"action {action} is illegal for seat {seat} of game {game}, "
                        f"whose legal actions are {[card - 1 for card in card_tuple(hand)]}"
                    )
        return 0

    cdef int deal_again(self, Py_ssize_t game) except -1 nogil:
        """The opponents see how the game ended, and the next one takes its place."""
        cdef Episode* episode = &self.episodes[game]
        cdef int seat
        for seat in range(self.agents, self.rules.players):
            (<NativeBot>self.opponent(game, seat).bot).learn(&episode.state, seat)
        self.deal(game, episode.deal.seed, episode.deal.game + self.games)
        return 0


cdef inline int play(
    NativeBatch batch, const char* actions, Step step, RuleSet rules, int players, int agents
) except -1 nogil:
    """Finish the round of each game, and observe it at once, while it is in the cache."""
    cdef Episode* episode
    cdef Opponent* opponent = batch.opponents
    cdef PublicState scratch
    cdef Position* position
    cdef Played* played
    cdef int bids[MAX_PLAYERS]  # Kept out of the state until every seat has chosen.
    cdef int before[MAX_PLAYERS]
    cdef Py_ssize_t game
    cdef int seat
    cdef bint points = batch.points
    rules.players = players
    for game in range(batch.games):
        episode = &batch.episodes[game]
        for seat in range(agents):
            bids[seat] = action_at(actions, game * agents + seat) + 1
        for seat in range(agents, players):
            bids[seat] = (<NativeBot>opponent.bot).choose(
                seen_by(&episode.state, seat, &scratch), seat, &opponent.stream
            )
            opponent += 1
        position, played = &episode.state.position, next_round(&episode.state)
        for seat in range(players):
            played.bids[seat], before[seat] = bids[seat], position.scores[seat]
        play_round(&rules, position, played, &episode.deal, False)
        for seat in range(agents):
            step.rewards[seat] = reward_of(before, position, players, seat, points)
        step.rewards += agents
        step.dones[game] = position.prize == 0
        if position.prize == 0:
            batch.deal_again(game)
        write_observations(&step, &rules, &episode.state, agents)
    return 0
