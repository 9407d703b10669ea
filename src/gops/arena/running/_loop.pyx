"""The loop that plays whole games between any bots, and keeps their score."""

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from gops._core cimport (
    MAX_CARDS, MAX_PLAYERS, NOBODY, Deal, Played, RuleSet, PublicState, begin, game_of, leader,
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

cpdef enum Activity:
    IDLE, CREATING, BIDDING, LEARNING

MAX_LOGGED = LOG_SIZE


cdef struct Logged:
    PublicState state
    Deal deal
    int seated[MAX_PLAYERS]


# Players are numbered as they were given. They move from seat to seat.
cdef struct Scoreboard:
    SharedFlag halted
    uint64_t seed
    uint64_t key  # Added to a game's number to key its streams.
    int64_t visit
    int64_t unit
    bint count_bids
    bint keep_log

    int64_t game
    Activity activity
    int seat  # Whose turn it is to be created, to bid or to learn.
    int seated[MAX_PLAYERS]  # The player in each seat.
    PublicState state
    Deal deal

    int64_t terms[MAX_TERMS]
    int64_t products[MAX_TERMS][MAX_TERMS]
    int64_t outcomes[MAX_PLAYERS][3]
    int64_t bids[MAX_PLAYERS][MAX_CARDS][MAX_CARDS]
    int logged
    Logged log[LOG_SIZE]

BOARD_BYTES = sizeof(Scoreboard)


cdef inline void deal_game(Scoreboard* board, int players) noexcept nogil:
    """Seat the players and deal. Three keep their seats for a visit, so that a learner can tell
    its two opponents apart."""
    cdef int seat
    cdef int64_t turn
    if players == 2:
        board.seated[0] = board.game & 1
        board.seated[1] = 1 - board.seated[0]
    else:
        turn = board.game // board.visit
        for seat in range(players):
            board.seated[seat] = (turn + (1 + turn % 2) * seat) % players
    shuffle(board.state.rules.cards, board.seed, board.key + board.game, &board.deal)
    begin(&board.state, &board.deal)


cdef inline int play_game(Scoreboard* board, void** bots, int players) except -1 nogil:
    cdef PublicState* state = &board.state
    cdef Stream streams[MAX_PLAYERS]
    cdef void* seated[MAX_PLAYERS]
    cdef int bids[MAX_PLAYERS]
    cdef Played* played = state.rounds
    cdef int seat
    cdef RuleSet rules = state.rules
    rules.players = players
    for seat in range(players):
        streams[seat] = keyed_stream(board.seed, board.key + board.game, ROLE_SEAT + seat)
    deal_game(board, players)
    for seat in range(players):
        seated[seat] = bots[board.seated[seat]]
    board.activity = BIDDING
    while state.position.prize:
        for seat in range(players):
            board.seat = seat
            bids[seat] = (<NativeBot>seated[seat]).choose(state, seat, &streams[seat])
        for seat in range(players):  # Only now, so that no bot can read another's pending bid.
            played.bids[seat] = bids[seat]
        play_round(&rules, &state.position, played, &board.deal, False)
        played += 1
    board.activity = LEARNING
    for seat in range(players):
        board.seat = seat
        (<NativeBot>seated[seat]).learn(state, seat)
    score_game(board, state.position.scores, leader(&state.position), players)
    return 0


cdef int play_games(Scoreboard* board, void** bots, int64_t stop) except -1 nogil:
    while board.game < stop and not board.halted:
        # A constant number of players lets the compiler unroll every loop over seats.
        if board.state.rules.players == 2:
            play_game(board, bots, 2)
        else:
            play_game(board, bots, 3)
    return 0


cdef inline void score_game(
    Scoreboard* board, const int* scores, int winner, int players
) noexcept nogil:
    cdef int[MAX_PLAYERS] points = [0, 0, 0]
    cdef int seat, player, other, term = FIRST_PAIR
    cdef int best = max(scores[0], scores[1], scores[2])
    for seat in range(players):
        points[board.seated[seat]] = scores[seat]
        board.outcomes[board.seated[seat]][
            LOSS * (scores[seat] < best) + DRAW * ((scores[seat] == best) & (winner == NOBODY))
        ] += 1
    board.terms[GAMES] += 1
    board.terms[MARGIN] += points[0] - points[1]
    for player in range(players):
        for other in range(player + 1, players):
            board.terms[term] += (points[player] >= points[other]) + (
                points[player] > points[other]
            )
            term += 1
    if board.terms[GAMES] == board.unit:
        close_unit(board, term)
    if board.count_bids or board.keep_log:
        note_game(board)
    board.game += 1


cdef inline void close_unit(Scoreboard* board, int terms) noexcept nogil:
    cdef int row, column
    board.terms[UNITS] = 1
    for row in range(terms):
        for column in range(row + 1):
            board.products[row][column] += board.terms[row] * board.terms[column]
    for row in range(terms):
        board.terms[row] = 0


cdef void note_game(Scoreboard* board) noexcept nogil:
    cdef const Played* played
    cdef int index, seat
    if board.count_bids:
        for index in range(rounds_played(&board.state)):
            played = &board.state.rounds[index]
            for seat in range(board.state.rules.players):
                board.bids[board.seated[seat]][played.prize - 1][played.bids[seat] - 1] += 1
    if board.keep_log and board.logged < LOG_SIZE:
        board.log[board.logged].state = board.state
        board.log[board.logged].deal = board.deal
        board.log[board.logged].seated = board.seated
        board.logged += 1


@cython.final
cdef class Board:
    """A run of games in progress, held in memory that two processes may share.

    If a bot hangs or dies, the other process can still read the score and the position from it.
    """

    cdef Py_buffer memory
    cdef Scoreboard* board
    cdef object rules

    def __cinit__(self, memory, rules):
        PyObject_GetBuffer(memory, &self.memory, PyBUF_WRITABLE)
        if self.memory.len < <Py_ssize_t>sizeof(Scoreboard):
            raise ArgumentError(f"a board needs {sizeof(Scoreboard)} bytes")
        self.board, self.rules = <Scoreboard*>self.memory.buf, rules
        self.board.state.rules = native_rules(rules)

    def __dealloc__(self):
        PyBuffer_Release(&self.memory)

    def reset(self, *, seed, key, first, visit, unit, count_bids, keep_log):
        """Clear the score, and make `first` the next game."""
        cdef Scoreboard* board = self.board
        memset(board.terms, 0, <char*>board.log - <char*>board.terms)
        board.seed, board.key, board.game, board.activity = seed, key, first, IDLE
        board.visit, board.unit = max(visit, 1), unit
        board.count_bids, board.keep_log = count_bids, keep_log

    def create(self, int player, factory):
        """Call a player's factory, so that a fault in it is laid at that player's door."""
        cdef Scoreboard* board = self.board
        deal_game(board, board.state.rules.players)
        board.seat = [board.seated[seat] for seat in range(MAX_PLAYERS)].index(player)
        board.activity = CREATING
        return factory()

    def play(self, bots, int64_t stop):
        """Play up to game number `stop`, with a bot for each player."""
        cdef Scoreboard* board = self.board
        cdef void* pointers[MAX_PLAYERS]
        cdef int player, players = board.state.rules.players
        natives = [as_native(bot, self.rules) for bot in bots]
        for player in range(players):
            pointers[player] = <void*>natives[player]
        if any([isinstance(bot, PythonBot) for bot in natives]):
            play_games(board, pointers, stop)  # Taking the GIL afresh at each bid would cost more.
        else:
            with nogil:
                play_games(board, pointers, stop)
        board.activity = IDLE

    def forfeit(self):
        """Score the game as lost by every point, for the seat whose turn it is."""
        cdef int scores[MAX_PLAYERS]
        cdef int seat, players = self.board.state.rules.players
        for seat in range(MAX_PLAYERS):
            scores[seat] = self.rules.total * (seat < players and seat != self.board.seat)
        score_game(self.board, scores, 1 - self.board.seat if players == 2 else NOBODY, players)
        self.board.activity = IDLE

    def halt(self):
        """Make `play` return after the game in progress, now and from now on."""
        self.board.halted = True

    @property
    def halted(self):
        return self.board.halted != 0

    @property
    def game(self):
        """The number of the game in progress, or of the next."""
        return self.board.game

    @property
    def turn(self):
        """(activity, player, game, cards left), which changes with every call of a bot."""
        cdef Scoreboard* board = self.board
        return board.activity, board.seated[board.seat], board.game, board.state.position.left

    def view(self):
        """What the seat whose turn it is can see."""
        return view_of(self.rules, &self.board.state, self.board.seat)

    def totals(self):
        """End the last unit, and give (products of terms, outcomes, bids by prize)."""
        cdef Scoreboard* board = self.board
        cdef int row, column, cards = board.state.rules.cards, players = board.state.rules.players
        cdef int terms = FIRST_PAIR + players * (players - 1) // 2
        if board.terms[GAMES]:
            close_unit(board, terms)
        products = [
            [board.products[max(row, column)][min(row, column)] for column in range(terms)]
            for row in range(terms)
        ]
        cdef list outcomes = board.outcomes, bids = board.bids
        bids = [[counts[:cards] for counts in lineup[:cards]] for lineup in bids[:players]]
        return products, outcomes[:players], bids if board.count_bids else []

    def logged_games(self):
        """Each game since `reset`, if it asked for a log, with the player in each seat."""
        cdef Logged* entry
        cdef int index, seat
        games = []
        for index in range(self.board.logged):
            entry = &self.board.log[index]
            seated = [entry.seated[seat] for seat in range(entry.state.rules.players)]
            games.append((game_of(self.rules, &entry.state, &entry.deal), seated))
        return games
