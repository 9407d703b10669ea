"""The loop that plays whole games between any bots, and keeps their score."""

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from gops._core cimport (
    MAX_CARDS, MAX_PLAYERS, NOBODY, Deal, Played, PublicState, RuleSet, begin, best_other,
    deal_prizes, game_of, native_rules, only_if, play_round, rounds_played, seen_by, view_of
)
from gops.engine._rng cimport ROLE_SEAT, Stream, keyed_stream
from gops.bots._base cimport NativeBot
from gops.runners._adapters cimport PythonBot, RemoteBot, as_native

from hashlib import blake2b

from gops.arena.statistics.tally import WHOLE_WIN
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

# A player's finish is how many have the best score, if it is one of them.
cdef enum:
    LOSS, WIN, DRAW_OF_TWO
    FINISHES = MAX_PLAYERS + 1

# What is summed over a unit, which is a run of games that is independent of all others. The last
# terms count half points, for each pair of players. tally.py reads them in this order.
cdef enum:
    UNITS, GAMES, MARGIN, FIRST_PAIR
    MAX_TERMS = FIRST_PAIR + MAX_PLAYERS * (MAX_PLAYERS - 1) // 2

cpdef enum Activity:
    IDLE, CREATING, BIDDING, LEARNING, LEAVING

MAX_LOGGED = LOG_SIZE


cdef struct Logged:
    int64_t number  # From 1, and 0 for no game.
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
    int seat  # Whose turn it is.
    int seated[MAX_PLAYERS]  # The player in each seat.
    PublicState state
    Deal deal

    int64_t terms[MAX_TERMS]
    int64_t products[MAX_TERMS][MAX_TERMS]
    int64_t finishes[MAX_PLAYERS][FINISHES]
    int64_t bids[MAX_PLAYERS][MAX_CARDS][MAX_CARDS]
    Logged firsts[MAX_PLAYERS][FINISHES]  # Each player's first game with each finish.
    int logged
    Logged log[LOG_SIZE]

BOARD_BYTES = sizeof(Scoreboard)


cdef inline void deal_game(Scoreboard* board, int players) noexcept nogil:
    """Seat the players and deal. More than two keep their seats for a visit, so that a learner
    can tell its opponents apart. Then they move round, and face the other way."""
    cdef int seat
    cdef int64_t turn
    if players == 2:
        board.seated[0] = board.game & 1
        board.seated[1] = 1 - board.seated[0]
    else:
        turn = board.game // board.visit
        for seat in range(players):
            board.seated[seat] = (turn + (players - seat if turn % 2 else seat)) % players
    deal_prizes(&board.state.rules, board.seed, board.key + board.game, &board.deal)
    begin(&board.state, &board.deal)


cdef inline int play_game(
    Scoreboard* board, void** bots, void** remote, int players, bint open_bids
) except -1 nogil:
    """`remote` is NULL, or holds each player that is in another process."""
    cdef PublicState* state = &board.state
    cdef Stream streams[MAX_PLAYERS]
    cdef void* seated[MAX_PLAYERS]
    cdef int bids[MAX_PLAYERS]
    cdef Played* played = state.rounds
    cdef int seat
    cdef RuleSet rules = state.rules
    cdef PublicState scratch
    cdef const PublicState* seen = state
    rules.players = players
    for seat in range(players):
        streams[seat] = keyed_stream(board.seed, board.key + board.game, ROLE_SEAT + seat)
    deal_game(board, players)
    for seat in range(players):
        seated[seat] = bots[board.seated[seat]]
    board.activity = BIDDING
    while state.position.prize:
        if remote:
            ask_ahead(board, remote)
        for seat in range(players):
            board.seat = seat
            if not open_bids:
                seen = seen_by(state, seat, &scratch)
            bids[seat] = (<NativeBot>seated[seat]).choose(seen, seat, &streams[seat])
        for seat in range(players):  # Only now, so that no bot can read another's pending bid.
            played.bids[seat] = bids[seat]
        play_round(&rules, &state.position, played, &board.deal, False)
        played += 1
    board.activity = LEARNING
    for seat in range(players):
        board.seat = seat
        (<NativeBot>seated[seat]).learn(state, seat)
    return 0


cdef int ask_ahead(Scoreboard* board, void** remote) except -1 nogil:
    cdef PublicState scratch
    cdef int seat
    for seat in range(board.state.rules.players):
        if remote[board.seated[seat]]:
            board.seat = seat
            (<RemoteBot>remote[board.seated[seat]]).ask_ahead(
                seen_by(&board.state, seat, &scratch), seat
            )
    return 0


cdef int play_games(Scoreboard* board, void** bots, void** remote, int64_t stop) except -1 nogil:
    """Play at least one game. The last is left to be scored."""
    cdef const RuleSet* rules = &board.state.rules
    while True:
        # With constants for the usual game, the compiler unrolls every loop over seats.
        if rules.players == 2 and rules.open_bids:
            play_game(board, bots, remote, 2, True)
        else:
            play_game(board, bots, remote, rules.players, rules.open_bids)
        if board.game + 1 >= stop or board.halted:
            return 0
        score_played(board)


cdef inline void score_played(Scoreboard* board) noexcept nogil:
    if board.state.rules.players == 2:
        score_game(board, board.state.position.scores, 2, False)
    else:
        score_game(board, board.state.position.scores, board.state.rules.players, False)


cdef inline void score_game(
    Scoreboard* board, const int* scores, int players, bint forfeited
) noexcept nogil:
    cdef int[MAX_PLAYERS] points = [0, 0, 0, 0, 0, 0]
    cdef int seat, player, other, finish, term = FIRST_PAIR
    cdef int best = best_other(scores, players, NOBODY), leaders = 0
    for seat in range(players):
        leaders += scores[seat] == best
    for seat in range(players):
        player = board.seated[seat]
        points[player] = scores[seat]
        finish = only_if(scores[seat] == best, leaders)
        board.finishes[player][finish] += 1
        if board.count_bids and not board.firsts[player][finish].number and not forfeited:
            log_game(board, &board.firsts[player][finish])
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
        log_game(board, &board.log[board.logged])
        board.logged += 1


cdef void log_game(Scoreboard* board, Logged* entry) noexcept nogil:
    entry.number, entry.state, entry.deal = board.game + 1, board.state, board.deal
    entry.seated = board.seated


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

    def deal(self):
        """Set out the next game, and give the player in each seat."""
        cdef int seat, players = self.board.state.rules.players
        deal_game(self.board, players)
        return [self.board.seated[seat] for seat in range(players)]

    cpdef turn_to(self, int player, Activity activity):
        """Blame any fault from now on on this player."""
        cdef int seat
        for seat in range(self.board.state.rules.players):
            if self.board.seated[seat] == player:
                self.board.seat, self.board.activity = seat, activity

    def visit_seed(self, int player):
        """The seed for a player's visit from this game on. It is keyed one way, so that nothing
        leads back from it to the deal or to another player's draws."""
        key = b"%d %d %d" % (self.board.seed, self.board.key + self.board.game, player)
        return int.from_bytes(blake2b(key, digest_size=8).digest(), "little")

    def play(self, bots, int64_t stop):
        """Play up to game number `stop`, with a bot for each player. The last game waits for
        `score`, so that a fault as the visit ends still has a game to lose."""
        cdef Scoreboard* board = self.board
        cdef void* pointers[MAX_PLAYERS]
        cdef void* remote_pointers[MAX_PLAYERS]
        cdef void** remote = NULL
        cdef bint calls_python = False
        cdef int player, players = board.state.rules.players
        natives = [as_native(bot, self.rules) for bot in bots]
        for player in range(players):
            bot = natives[player]
            pointers[player], remote_pointers[player] = <void*>bot, NULL
            if isinstance(bot, RemoteBot):
                remote, remote_pointers[player] = remote_pointers, <void*>bot
            elif isinstance(bot, PythonBot):
                calls_python = True
        if calls_python:  # Taking the GIL afresh at each bid would cost more.
            play_games(board, pointers, remote, stop)
        else:
            with nogil:
                play_games(board, pointers, remote, stop)

    def score(self):
        score_played(self.board)
        self.board.activity = IDLE

    def forfeit(self):
        """Score the game as lost by every point, for the seat whose turn it is."""
        cdef int scores[MAX_PLAYERS]
        cdef int seat, players = self.board.state.rules.players
        for seat in range(players):
            scores[seat] = 0 if seat == self.board.seat else self.rules.total
        score_game(self.board, scores, players, True)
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
    def visit(self):
        return self.board.visit

    @property
    def turn(self):
        """(activity, player, game, cards left), which changes with every call of a bot."""
        cdef Scoreboard* board = self.board
        return board.activity, board.seated[board.seat], board.game, board.state.position.left

    def view(self, seat=None):
        """What a seat can see: by default, the one whose turn it is."""
        return view_of(self.rules, &self.board.state, self.board.seat if seat is None else seat)

    def totals(self):
        """End the last unit, and give the products, outcomes, bids and shares of a Tally."""
        cdef Scoreboard* board = self.board
        cdef int row, column, cards = board.state.rules.cards, players = board.state.rules.players
        cdef int terms = FIRST_PAIR + players * (players - 1) // 2
        if board.terms[GAMES]:
            close_unit(board, terms)
        products = [
            [board.products[max(row, column)][min(row, column)] for column in range(terms)]
            for row in range(terms)
        ]
        cdef list finishes = board.finishes, bids = board.bids
        del finishes[players:]
        outcomes = [[games[WIN], sum(games[DRAW_OF_TWO:]), games[LOSS]] for games in finishes]
        shares = [
            sum([games[leaders] * WHOLE_WIN // leaders for leaders in range(WIN, players + 1)])
            for games in finishes
        ]
        bids = [[counts[:cards] for counts in lineup[:cards]] for lineup in bids[:players]]
        return products, outcomes, bids if board.count_bids else [], shares

    def logged_games(self):
        """Each game since `reset`, if it asked for a log, with the player in each seat."""
        return [self.read_log(&self.board.log[index]) for index in range(self.board.logged)]

    def first_games(self, int player):
        """A player's first win and first loss that were played out, if `reset` asked for a count
        of bids. Each is None, or (number, game, the player in each seat)."""
        cdef const Logged* entry
        games = []
        for finish in (WIN, LOSS):
            entry = &self.board.firsts[player][finish]
            games.append((entry.number, *self.read_log(entry)) if entry.number else None)
        return games

    cdef tuple read_log(self, const Logged* entry):
        seated = [entry.seated[seat] for seat in range(entry.state.rules.players)]
        return game_of(self.rules, &entry.state, &entry.deal), seated
