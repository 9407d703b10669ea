"""The loop that plays whole games between any bots, and keeps their score."""

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from gops._core cimport (
    MAX_CARDS, MAX_PLAYERS, NOBODY, Deal, Played, RuleSet, Sight, begin, game_of, leader,
    native_rules, play_round, rounds_played, shuffle, view_of
)
from gops._rng cimport ROLE_SEAT, Stream, keyed_stream
from gops.bots._base cimport NativeBot, PythonBot, as_native

from gops.errors import ArgumentError

cdef extern from *:
    """
    /* Packing two hands into a vector and out again costs GCC more than it saves. */
    #if defined(__GNUC__) && !defined(__clang__)
    #pragma GCC optimize("no-tree-vectorize")
    #endif
    """
    ctypedef int SharedFlag "volatile int"

cdef enum:
    LOG_SIZE = 10000

cdef enum:
    WIN, DRAW, LOSS

# What is summed over a unit, which is a run of games that is independent of all others. The last
# terms count half points, for each pair of players. tally.py reads them in this order.
cdef enum:
    UNITS, GAMES, MARGIN, FIRST_PAIR
    MAX_TERMS = 6

cpdef enum Phase:
    IDLE, CREATING, BIDDING, LEARNING

MAX_LOGGED = LOG_SIZE


cdef struct Logged:
    Sight sight
    Deal deal
    int seated[MAX_PLAYERS]


# Players are numbered as they were given. They move from seat to seat.
cdef struct State:
    SharedFlag halted
    uint64_t seed
    uint64_t key  # Added to a game's number to key its streams.
    int64_t visit
    int64_t unit
    bint count_bids
    bint keep_log

    int64_t game
    Phase phase
    int seat  # Whose turn it is to be created, to bid or to learn.
    int seated[MAX_PLAYERS]  # The player in each seat.
    Sight sight
    Deal deal

    int64_t terms[MAX_TERMS]
    int64_t products[MAX_TERMS][MAX_TERMS]
    int64_t outcomes[MAX_PLAYERS][3]
    int64_t bids[MAX_PLAYERS][MAX_CARDS][MAX_CARDS]
    int logged
    Logged log[LOG_SIZE]

BOARD_BYTES = sizeof(State)


cdef inline void deal_game(State* state, int players) noexcept nogil:
    """Seat the players and deal. Three keep their seats for a visit, so that a learner can tell
    its two opponents apart."""
    cdef int seat
    cdef int64_t turn
    if players == 2:
        state.seated[0] = state.game & 1
        state.seated[1] = 1 - state.seated[0]
    else:
        turn = state.game // state.visit
        for seat in range(players):
            state.seated[seat] = (turn + (1 + turn % 2) * seat) % players
    shuffle(state.sight.rules.cards, state.seed, state.key + state.game, &state.deal)
    begin(&state.sight, &state.deal)


cdef inline int play_game(State* state, void** bots, int players) except -1 nogil:
    cdef Sight* sight = &state.sight
    cdef Stream streams[MAX_PLAYERS]
    cdef void* seated[MAX_PLAYERS]
    cdef int bids[MAX_PLAYERS]
    cdef Played* played = sight.rounds
    cdef int seat
    cdef RuleSet rules = sight.rules
    rules.players = players
    for seat in range(players):
        streams[seat] = keyed_stream(state.seed, state.key + state.game, ROLE_SEAT + seat)
    deal_game(state, players)
    for seat in range(players):
        seated[seat] = bots[state.seated[seat]]
    state.phase = BIDDING
    while sight.position.prize:
        for seat in range(players):
            state.seat = seat
            bids[seat] = (<NativeBot>seated[seat]).choose(sight, seat, &streams[seat])
        for seat in range(players):  # Only now, so that no bot can read another's pending bid.
            played.bids[seat] = bids[seat]
        play_round(&rules, &sight.position, played, &state.deal, False)
        played += 1
    state.phase = LEARNING
    for seat in range(players):
        state.seat = seat
        (<NativeBot>seated[seat]).learn(sight, seat)
    score_game(state, sight.position.scores, leader(&sight.position), players)
    return 0


cdef int play_games(State* state, void** bots, int64_t stop) except -1 nogil:
    while state.game < stop and not state.halted:
        # A constant number of players lets the compiler unroll every loop over seats.
        if state.sight.rules.players == 2:
            play_game(state, bots, 2)
        else:
            play_game(state, bots, 3)
    return 0


cdef inline void score_game(
    State* state, const int* scores, int winner, int players
) noexcept nogil:
    cdef int[MAX_PLAYERS] points = [0, 0, 0]
    cdef int seat, player, other, term = FIRST_PAIR
    cdef int best = max(scores[0], scores[1], scores[2])
    for seat in range(players):
        points[state.seated[seat]] = scores[seat]
        state.outcomes[state.seated[seat]][
            LOSS * (scores[seat] < best) + DRAW * ((scores[seat] == best) & (winner == NOBODY))
        ] += 1
    state.terms[GAMES] += 1
    state.terms[MARGIN] += points[0] - points[1]
    for player in range(players):
        for other in range(player + 1, players):
            state.terms[term] += (points[player] >= points[other]) + (
                points[player] > points[other]
            )
            term += 1
    if state.terms[GAMES] == state.unit:
        close_unit(state, term)
    if state.count_bids or state.keep_log:
        note_game(state)
    state.game += 1


cdef inline void close_unit(State* state, int terms) noexcept nogil:
    cdef int row, column
    state.terms[UNITS] = 1
    for row in range(terms):
        for column in range(row + 1):
            state.products[row][column] += state.terms[row] * state.terms[column]
    for row in range(terms):
        state.terms[row] = 0


cdef void note_game(State* state) noexcept nogil:
    cdef const Played* played
    cdef int index, seat
    if state.count_bids:
        for index in range(rounds_played(&state.sight)):
            played = &state.sight.rounds[index]
            for seat in range(state.sight.rules.players):
                state.bids[state.seated[seat]][played.prize - 1][played.bids[seat] - 1] += 1
    if state.keep_log and state.logged < LOG_SIZE:
        state.log[state.logged].sight = state.sight
        state.log[state.logged].deal = state.deal
        state.log[state.logged].seated = state.seated
        state.logged += 1


@cython.final
cdef class Board:
    """A run of games in progress, held in memory that two processes may share.

    If a bot hangs or dies, the other process can still read the score and the position from it.
    """

    cdef Py_buffer memory
    cdef State* state
    cdef object rules

    def __cinit__(self, memory, rules):
        PyObject_GetBuffer(memory, &self.memory, PyBUF_WRITABLE)
        if self.memory.len < <Py_ssize_t>sizeof(State):
            raise ArgumentError(f"a board needs {sizeof(State)} bytes")
        self.state, self.rules = <State*>self.memory.buf, rules
        self.state.sight.rules = native_rules(rules)

    def __dealloc__(self):
        PyBuffer_Release(&self.memory)

    def reset(self, *, seed, key, first, visit, unit, count_bids, keep_log):
        """Clear the score, and make `first` the next game."""
        cdef State* state = self.state
        memset(state.terms, 0, <char*>state.log - <char*>state.terms)
        state.seed, state.key, state.game, state.phase = seed, key, first, IDLE
        state.visit, state.unit = max(visit, 1), unit
        state.count_bids, state.keep_log = count_bids, keep_log

    def create(self, int player, factory):
        """Call a player's factory, so that a fault in it is laid at that player's door."""
        cdef State* state = self.state
        deal_game(state, state.sight.rules.players)
        state.seat = [state.seated[seat] for seat in range(MAX_PLAYERS)].index(player)
        state.phase = CREATING
        return factory()

    def play(self, bots, int64_t stop):
        """Play up to game number `stop`, with a bot for each player."""
        cdef State* state = self.state
        cdef void* pointers[MAX_PLAYERS]
        cdef int player, players = state.sight.rules.players
        natives = [as_native(bot, self.rules) for bot in bots]
        for player in range(players):
            pointers[player] = <void*>natives[player]
        if any([isinstance(bot, PythonBot) for bot in natives]):
            play_games(state, pointers, stop)  # Taking the GIL afresh at each bid would cost more.
        else:
            with nogil:
                play_games(state, pointers, stop)
        state.phase = IDLE

    def forfeit(self):
        """Score the game as lost by every point, for the seat whose turn it is."""
        cdef int scores[MAX_PLAYERS]
        cdef int seat, players = self.state.sight.rules.players
        for seat in range(MAX_PLAYERS):
            scores[seat] = self.rules.total * (seat < players and seat != self.state.seat)
        score_game(self.state, scores, 1 - self.state.seat if players == 2 else NOBODY, players)
        self.state.phase = IDLE

    def halt(self):
        """Make `play` return after the game in progress, now and from now on."""
        self.state.halted = True

    @property
    def halted(self):
        return self.state.halted != 0

    @property
    def game(self):
        """The number of the game in progress, or of the next."""
        return self.state.game

    @property
    def turn(self):
        """(phase, player, game, cards left), which changes with every call of a bot."""
        cdef State* state = self.state
        return state.phase, state.seated[state.seat], state.game, state.sight.position.left

    def view(self):
        """What the seat whose turn it is can see."""
        return view_of(self.rules, &self.state.sight, self.state.seat)

    def totals(self):
        """End the last unit, and give (products of terms, outcomes, bids by prize)."""
        cdef State* state = self.state
        cdef int row, column, cards = state.sight.rules.cards, players = state.sight.rules.players
        cdef int terms = FIRST_PAIR + players * (players - 1) // 2
        if state.terms[GAMES]:
            close_unit(state, terms)
        products = [
            [state.products[max(row, column)][min(row, column)] for column in range(terms)]
            for row in range(terms)
        ]
        cdef list outcomes = state.outcomes, bids = state.bids
        bids = [[counts[:cards] for counts in table[:cards]] for table in bids[:players]]
        return products, outcomes[:players], bids if state.count_bids else []

    def logged_games(self):
        """Each game since `reset`, if it asked for a log, with the player in each seat."""
        cdef Logged* entry
        cdef int index, seat
        games = []
        for index in range(self.state.logged):
            entry = &self.state.log[index]
            seated = [entry.seated[seat] for seat in range(entry.sight.rules.players)]
            games.append((game_of(self.rules, &entry.sight, &entry.deal), seated))
        return games
