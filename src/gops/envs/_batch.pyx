"""The native half of BatchEnv. It deals in plain bytes, so it builds without NumPy's headers."""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_FromStringAndSize
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from cpython.ref cimport PyObject
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from gops._core cimport (
    FIRST, MAX_CARDS, MAX_PLAYERS, Cards, Deal, Played, Position, PublicState, RuleSet, View,
    advance, begin, card_bit, card_tuple, checked_round, checked_view, deal_prizes, holds, is_over,
    lead_of, native_rules, next_round, rounds_played, seen_by,
)
from gops.engine._rng cimport ROLE_SEAT, Stream, keyed_stream
from gops.bots._base cimport NativeBot
from gops.runners._adapters cimport as_native

from gops.errors import ArgumentError, GopsError, IllegalBidError


cdef float FLAGS[16][4]  # Each set of four cards, as a 0 or a 1 for each.
FLAGS[:] = [[(bits >> place) & 1 for place in range(4)] for bits in range(16)]


cdef struct Episode:  # One game of the batch.
    PublicState state
    Deal deal
    uint8_t bids[MAX_PLAYERS]  # Kept out of state until every seat has chosen.
    Stream streams[MAX_PLAYERS]
    PyObject* bots[MAX_PLAYERS]  # Borrowed from NativeBatch.bots.


cdef int round_length(const RuleSet* rules) noexcept nogil:
    """Its prize, the observer's bid, its winner, and who laid when if that can decide it."""
    return 2 * rules.cards + (2 if rules.ties == FIRST else 1) * rules.players


cdef int observation_length(const RuleSet* rules) noexcept nogil:
    cdef int table = 2 * rules.cards + 1 + rules.players  # The prizes, the pot and the scores.
    if rules.open_bids:
        return rules.players * rules.cards + table
    return rules.cards + table + rules.cards * round_length(rules)


cdef inline int seat_after(int seat, int turns, int players) noexcept nogil:
    return seat + turns if seat + turns < players else seat + turns - players


cdef inline float* write_cards(float* out, Cards cards, int count) noexcept nogil:
    """A flag for each card, four at a time. The caller overwrites the three that may spill."""
    cdef int index
    for index in range(0, count, 4):
        memcpy(out + index, FLAGS[(cards >> index) & 15], sizeof(FLAGS[0]))
    return out + count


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


cdef void write_observation(float* out, const PublicState* state, int seat) noexcept nogil:
    """Seats are listed from `seat` round the table, so that one agent can play any of them."""
    cdef const Position* position = &state.position
    cdef int turn, cards = state.rules.cards, players = state.rules.players
    cdef float total = cards * (cards + 1) // 2
    for turn in range(players if state.rules.open_bids else 1):
        out = write_cards(out, position.hands[seat_after(seat, turn, players)], cards)
    out = write_cards(out, card_bit(position.prize), cards)
    out = write_cards(out, position.later, cards)
    out[0] = position.pot / total
    for turn in range(players):
        out[1 + turn] = position.scores[seat_after(seat, turn, players)] / total
    if not state.rules.open_bids:
        write_rounds(out + 1 + players, state, seat)


cdef int reward_of(
    const Position* before, const PublicState* after, int seat, bint points
) noexcept nogil:
    cdef int lead = lead_of(&after.position, seat)
    if points:
        return lead - lead_of(before, seat)
    return (lead > 0) - (lead < 0) if is_over(&after.rules, &after.position) else 0


cdef bytearray new_buffer(Py_ssize_t size):
    return PyByteArray_FromStringAndSize(NULL, size)


def observation_size(rules):
    cdef RuleSet native = native_rules(rules)
    return observation_length(&native)


def observation(view):
    """The float32 observation of one view."""
    cdef View seen = checked_view(view)
    out = new_buffer(observation_length(&seen.state.rules) * sizeof(float))
    write_observation(<float*>PyByteArray_AS_STRING(out), &seen.state, seen.seat)
    return out


def reward(View before not None, View after not None, bint points):
    """What the round between two views of one seat earned it."""
    return reward_of(&before.state.position, &after.state, after.seat, points)


@cython.final
cdef class NativeBatch:
    """Games in progress. The caller plays seat 0, or every seat if there are no `bots`."""

    cdef Episode* episodes
    cdef Py_ssize_t games
    cdef RuleSet rules
    cdef int agents
    cdef bint points
    cdef list bots
    cdef tuple settings  # What it was made from.
    cdef bint settled  # False during a step, and it stays so if a bot raises in one.

    def __cinit__(self, Py_ssize_t games, rules, list bots not None, bint points, uint64_t seed):
        cdef Py_ssize_t game
        cdef int seat
        self.rules, self.points, self.bots = native_rules(rules), points, []
        self.agents = 1 if bots else self.rules.players
        if games < 1 or len(bots) != games * (self.rules.players - self.agents):
            raise ArgumentError("a batch needs games, and no bots or one for every other seat")
        self.settings = games, rules, bots, points, seed
        self.episodes = <Episode*>PyMem_Calloc(games, sizeof(Episode))
        if self.episodes == NULL:
            raise MemoryError
        for game in range(games):
            for seat in range(self.agents, self.rules.players):
                bot = as_native(bots[len(self.bots)], rules)
                self.bots.append(bot)
                self.episodes[game].bots[seat] = <PyObject*>bot
            self.deal(&self.episodes[game], seed, game)
        self.games, self.settled = games, True

    def __dealloc__(self):
        PyMem_Free(self.episodes)

    def __reduce__(self):
        """Pickles hold each game's history and not its memory, so they load checked."""
        cdef Py_ssize_t game
        histories = [self.history(&self.episodes[game]) for game in range(self.games)]
        return NativeBatch, self.settings, (self.settled, histories)

    def __setstate__(self, state):
        cdef Py_ssize_t game
        settled, histories = state
        self.settled = False
        if settled:
            for game in range(self.games):
                number, rounds, streams = histories[game]
                self.replay(&self.episodes[game], number, rounds, streams)
            self.settled = True

    cdef tuple history(self, const Episode* episode):
        """The game's number, the bids of each round, and how far each bot's stream has come."""
        cdef const PublicState* state = &episode.state
        cdef int index, seat, players = self.rules.players
        rounds = [state.rounds[index].bids[:players] for index in range(rounds_played(state))]
        streams = [episode.streams[seat].state for seat in range(self.agents, players)]
        return episode.deal.game, rounds, streams

    cdef int replay(self, Episode* episode, uint64_t number, rounds, streams) except -1:
        cdef PublicState* state = &episode.state
        cdef Played played
        cdef int seat
        self.deal(episode, episode.deal.seed, number)
        for bids in rounds:
            played = checked_round(tuple(bids), None, &state.position, self.rules.players)
            next_round(state)[0] = played
            advance(state, &episode.deal, False)
        if is_over(&self.rules, &state.position):
            raise ArgumentError("the batch is damaged: one of its games is over")
        for seat in range(self.agents, self.rules.players):
            episode.streams[seat].state = streams[seat - self.agents]
        return 0

    cdef void deal(self, Episode* episode, uint64_t seed, uint64_t game) noexcept nogil:
        cdef int seat
        episode.state.rules = self.rules
        deal_prizes(&self.rules, seed, game, &episode.deal)
        begin(&episode.state, &episode.deal)
        for seat in range(self.agents, self.rules.players):
            episode.streams[seat] = keyed_stream(seed, game, ROLE_SEAT + seat)

    def observe(self):
        """The float32 observations and the one-byte masks of every agent."""
        cdef Py_ssize_t game, rows = self.games * self.agents
        cdef int seat, card, cards = self.rules.cards, length = observation_length(&self.rules)
        observations, masks = new_buffer(rows * length * sizeof(float)), new_buffer(rows * cards)
        cdef float* row = <float*>PyByteArray_AS_STRING(observations)
        cdef char* mask = PyByteArray_AS_STRING(masks)
        with nogil:
            for game in range(self.games):
                for seat in range(self.agents):
                    write_observation(row, &self.episodes[game].state, seat)
                    for card in range(cards):
                        mask[card] = row[card] != 0  # An observation begins with the hand.
                    row += length
                    mask += cards
        return observations, masks

    def step(self, bytes actions not None):
        """Play int64 actions. Returns the float32 rewards, and a byte for each game that ended."""
        cdef Py_ssize_t game
        rewards = new_buffer(self.games * self.agents * sizeof(float))
        dones = new_buffer(self.games)
        cdef float* earned = <float*>PyByteArray_AS_STRING(rewards)
        cdef char* done = PyByteArray_AS_STRING(dones)
        if not self.settled:
            raise GopsError("an earlier step did not finish: call reset()")
        self.lay(actions)
        self.settled = False
        with nogil:
            for game in range(self.games):
                done[game] = self.play(&self.episodes[game], earned + game * self.agents)
        self.settled = True
        return rewards, dones

    cdef int lay(self, bytes actions) except -1:
        """Check the agents' cards and lay them face down, which changes no position."""
        cdef const char* data = actions
        cdef Py_ssize_t game
        cdef int64_t action
        cdef int seat
        cdef PublicState* state
        if <size_t>len(actions) != self.games * self.agents * sizeof(action):
            raise ArgumentError("actions must hold one int64 for each agent")
        for game in range(self.games):
            state = &self.episodes[game].state
            for seat in range(self.agents):
                memcpy(&action, data, sizeof(action))
                data += sizeof(action)
                if not (0 <= action < MAX_CARDS and holds(state.position.hands[seat], action + 1)):
                    legal = [card - 1 for card in card_tuple(state.position.hands[seat])]
                    raise IllegalBidError(
                        f"action {action} is illegal for seat {seat} of game {game}, "
                        f"whose legal actions are {legal}"
                    )
                self.episodes[game].bids[seat] = action + 1
        return 0

    cdef int play(self, Episode* episode, float* rewards) except -1 nogil:
        """Finish the round. Returns whether it ended the game, which is then dealt again."""
        cdef PublicState* state = &episode.state
        cdef Position before = state.position
        cdef PublicState scratch
        cdef int seat
        for seat in range(self.agents, self.rules.players):
            episode.bids[seat] = (<NativeBot>episode.bots[seat]).choose(
                seen_by(state, seat, &scratch), seat, &episode.streams[seat]
            )
        memcpy(next_round(state).bids, episode.bids, sizeof(episode.bids))
        advance(state, &episode.deal, False)
        for seat in range(self.agents):
            rewards[seat] = reward_of(&before, state, seat, self.points)
        if not is_over(&self.rules, &state.position):
            return False
        for seat in range(self.agents, self.rules.players):
            (<NativeBot>episode.bots[seat]).learn(state, seat)
        self.deal(episode, episode.deal.seed, episode.deal.game + self.games)
        return True
