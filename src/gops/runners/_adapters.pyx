"""The two adapters that seat an outside bot in a native loop: one here, and one in a child.

An ordinary round with a child, where a legal answer comes at once, needs neither Python nor its
lock. Anything else is left to Python: `send` and `read_line` of the Child, and `read_card`.
"""

from libc.string cimport memcmp, memcpy, strlen

from gops._core cimport (
    MAX_CARDS, NOBODY, Played, RuleSet, View, checked_bid, checked_view, hide_from, holds,
    rounds_played, view_of
)
from gops.bots._base cimport MixedBot
from gops.engine._rng cimport Stream

from gops.bots._base import is_builtin_class
from gops.engine.checks import show
from gops.errors import ArgumentError, UnknownBotError

cdef extern from *:
    """
    #ifdef _WIN32  /* It cannot poll a pipe. */
    static int write_now(int pipe, const char* data, int size) { return -1; }
    static int read_soon(int pipe, char* data, int size, int milliseconds) { return -1; }
    #else
    #include <poll.h>
    #include <unistd.h>
    static int write_now(int pipe, const char* data, int size) {
        return (int)write(pipe, data, (size_t)size);
    }
    static int read_soon(int pipe, char* data, int size, int milliseconds) {
        struct pollfd ready = {pipe, POLLIN, 0};
        return poll(&ready, 1, milliseconds) > 0 ? (int)read(pipe, data, (size_t)size) : -1;
    }
    #endif
    """
    int write_now(int pipe, const char* data, int size) nogil
    int read_soon(int pipe, char* data, int size, int milliseconds) nogil

cdef enum:
    PROMPT_MILLISECONDS = 10
    MESSAGE_BYTES = 512  # Room for any question, and for any ordinary answer.


cdef struct PackedView:
    char mark  # Tells it from a pickle.
    char seat
    PublicState state

VIEW_MARK = b"V"
VIEW_BYTES = sizeof(PackedView)


def inherits_policy(bot):
    """Whether it has a built-in bot's policy, which says nothing of the bids that it overrides."""
    kind = bot.__class__
    inherits = issubclass(kind, MixedBot) and kind.policy is MixedBot.policy
    return inherits and kind.bid != MixedBot.bid


cdef NativeBot as_native(object bot, object rules):
    """A Python subclass of a built-in bot is adapted too, so whatever it overrides is honoured."""
    if is_builtin_class(type(bot)) or isinstance(bot, (PythonBot, RemoteBot)):
        return bot
    return PythonBot(bot, rules)


cdef class PythonBot(NativeBot):
    """A bot in this process. Without an `rng` of its own it draws from the loop's stream, which
    could lead it back to the deal."""

    def __cinit__(self, bot, rules, Rng rng=None):
        self.bot, self.rules = bot, rules
        self.rng, self.has_own_rng = Rng(0) if rng is None else rng, rng is not None
        self.call_bid = getattr(bot, "bid", None)
        self.call_finish = getattr(bot, "finish", None)
        if not callable(self.call_bid):
            raise UnknownBotError(f"{show(bot)} is not a bot: it has no bid(view, rng) method")

    def __init__(self, bot, rules, rng=None):
        pass

    cdef int choose(self, const PublicState* state, int seat, Stream* stream) except -1 nogil:
        with gil:
            if not self.has_own_rng:
                self.rng.stream = stream[0]
            bid = self.call_bid(view_of(self.rules, state, seat), self.rng)
            if not self.has_own_rng:
                stream[0] = self.rng.stream
            return checked_bid(bid, &state.position, seat)

    cdef int learn(self, const PublicState* state, int seat) except -1 nogil:
        if self.call_finish is not None:
            with gil:
                self.call_finish(view_of(self.rules, state, seat))
        return 0

    def bid(self, view, rng=None):
        """A legal card."""
        cdef View seen = checked_view(view)
        bid = self.call_bid(view, self.rng if self.has_own_rng else rng)
        return checked_bid(bid, &seen.state.position, seen.seat)

    def policy(self, view):
        """Whatever the bot's own `policy` returns, unchecked, or None if it has none."""
        policy = getattr(self.bot, "policy", None)
        return policy(view) if callable(policy) and not inherits_policy(self.bot) else None

    def finish(self, view):
        if self.call_finish is not None:
            self.call_finish(view)

    @property
    def finishes(self):
        return self.call_finish is not None

    def release(self):
        """Let go of the bot, and say whether it has a `__del__`."""
        finalised = hasattr(type(self.bot), "__del__")
        self.bot = self.call_bid = self.call_finish = None
        return finalised


cdef class Channel:
    """The part of a Child that an ordinary round uses. A pipe that cannot be polled is -1."""

    def __cinit__(self):
        self.input, self.output, self.backlog = -1, -1, b""

    @property
    def unread(self):
        return self.backlog

    @unread.setter
    def unread(self, bytes data not None):
        self.backlog, self.has_backlog = data, len(data) > 0

    cdef int put(self, const char* data, int size, double limit) except -1 nogil:
        cdef int written = max(write_now(self.input, data, size), 0) if self.input >= 0 else 0
        if written < size:
            with gil:
                self.send(data[written:size], limit)
        return 0

    cdef int take_card(self, Cards hand) except -1 nogil:
        """The card, if the next line comes at once and is just a card of the hand. Otherwise 0."""
        cdef char line[MESSAGE_BYTES]
        if self.has_backlog or self.output < 0:
            return 0
        cdef int size = read_soon(self.output, line, MESSAGE_BYTES, PROMPT_MILLISECONDS)
        cdef int card = card_in(line, size)
        if card and holds(hand, card):
            self.answers += 1
            return card
        if size > 0:
            with gil:
                self.unread = line[:size]
        return 0


cdef class RemoteBot(NativeBot):
    """A bot in a child, whose answer may take `limit` seconds. Its methods raise Fault.

    A subclass in Python gives `read_card(view)` and `finish(view)`.
    """

    cdef int ask_ahead(self, const PublicState* state, int seat) except -1 nogil:
        """Send the question before `choose`, so that the waits for several bots overlap."""
        if not self.child.slow:
            self.ask(state, seat)
            self.asked = True
        return 0

    cdef int choose(self, const PublicState* state, int seat, Stream* stream) except -1 nogil:
        if not self.asked:
            self.ask(state, seat)
        self.asked = False
        cdef int card = self.child.take_card(state.position.hands[seat])
        if card:
            return card
        with gil:
            bid = self.read_card(view_of(self.rules, state, seat))
            return checked_bid(bid, &state.position, seat)

    cdef int learn(self, const PublicState* state, int seat) except -1 nogil:
        with gil:
            self.finish(view_of(self.rules, state, seat))
        return 0

    cdef int ask(self, const PublicState* state, int seat) except -1 nogil:
        with gil:
            raise NotImplementedError


cdef class ViewBot(RemoteBot):
    """Sends the view as it lies in memory, to a process that runs this same build."""

    cdef int ask(self, const PublicState* state, int seat) except -1 nogil:
        cdef PackedView packed = PackedView(c"V", seat, state[0])
        return self.child.put(<const char*>&packed, sizeof(PackedView), self.limit)


cdef class LineBot(RemoteBot):
    """Speaks the line protocol. `retell(view)` must begin the game and bring it up to the view."""

    cdef PublicState told  # What the program knows, if `told_seat` is not NOBODY.
    cdef int told_seat

    def __cinit__(self):
        self.told_seat = NOBODY

    def forget_game(self):
        self.told_seat = NOBODY

    def tell_end(self, view):
        """Hidden bids stay so in the last round's line too, and are all shown in the next."""
        cdef View seen = checked_view(view)
        cdef PublicState unshown = seen.state
        cdef char text[MESSAGE_BYTES]
        cdef int index, seat, players = seen.state.rules.players
        if not seen.state.rules.open_bids:
            hide_from(&unshown, seen.seat)
        cdef char* end = self.news(text, &unshown, seen.seat)
        if not seen.state.rules.open_bids:
            end = word(end, b"shown")
            for index in range(rounds_played(&seen.state)):
                for seat in range(players):
                    end = number(end, seen.state.rounds[index].bids[seat])
            end = word(end, b"\n")
        end = word(end, b"end")
        for seat in range(players):
            end = number(end, seen.state.position.scores[seat])
        self.forget_game()
        self.child.put(text, word(end, b"\n") - text, self.limit)

    cdef int ask(self, const PublicState* state, int seat) except -1 nogil:
        cdef char text[MESSAGE_BYTES]
        cdef int card
        cdef char* end = word(self.news(text, state, seat), b"bid")
        end = number(number(end, state.position.prize), state.position.pot)
        for card in range(1, MAX_CARDS + 1):
            if holds(state.position.hands[seat], card):
                end = number(end, card)
        return self.child.put(text, word(end, b"\n") - text, self.limit)

    cdef char* news(self, char* end, const PublicState* state, int seat) except NULL nogil:
        """Add the round that has been played since it was last told, and give the new end."""
        cdef int bidder, rounds = rounds_since(&self.told, state) if seat == self.told_seat else -1
        cdef const Played* played
        self.told, self.told_seat = state[0], seat
        if rounds == 1:
            played = &state.rounds[rounds_played(state) - 1]
            end = number(word(end, b"round"), played.winner)
            for bidder in range(state.rules.players):
                end = number(end, played.bids[bidder])
            return word(end, b"\n")
        if rounds != 0:
            with gil:
                self.retell(view_of(self.rules, state, seat))
        return end


def pack_view(View view not None):
    """The view, less its rules, at a fraction of the cost of a pickle."""
    cdef PackedView packed = PackedView(c"V", view.seat, view.state)
    return (<char*>&packed)[:sizeof(PackedView)]


def unpack_view(rules, bytes data not None):
    """Only the size is checked, so it must come from `pack_view` or a ViewBot."""
    cdef PackedView packed
    if len(data) != sizeof(PackedView):
        raise ArgumentError("this view was packed by another build of gops")
    memcpy(&packed, <const char*>data, sizeof(PackedView))
    return view_of(rules, &packed.state, packed.seat)


cdef int rounds_since(const PublicState* before, const PublicState* after) noexcept nogil:
    """How many rounds lead from one state to the other, or -1 if they are of different games."""
    cdef int index, told = rounds_played(before), played = rounds_played(after)
    cdef const Played* earlier = &before.rounds[0]
    cdef const Played* later = &after.rounds[0]
    if played < told or memcmp(&before.rules, &after.rules, sizeof(RuleSet)):
        return -1
    for index in range(told):
        if (
            earlier[index].prize != later[index].prize
            or earlier[index].winner != later[index].winner
            or memcmp(earlier[index].bids, later[index].bids, after.rules.players)
        ):
            return -1
    cdef int prize = after.position.prize if played == told else later[told].prize
    return played - told if prize == before.position.prize else -1


cdef int card_in(const char* line, int size) noexcept nogil:
    """The card that these bytes spell as one whole line, or 0."""
    if size == 2 and c"1" <= line[0] <= c"9" and line[1] == c"\n":
        return line[0] - c"0"
    if size == 3 and line[0] == c"1" and c"0" <= line[1] <= c"9" and line[2] == c"\n":
        return 10 + line[1] - c"0"
    return 0


cdef char* word(char* end, const char* text) noexcept nogil:
    cdef size_t size = strlen(text)
    memcpy(end, text, size)
    return end + size


cdef char* number(char* end, int value) noexcept nogil:
    """Add a space and a number from NOBODY to 99."""
    if value == NOBODY:
        return word(end, b" -1")
    end = word(end, b" ")
    if value >= 10:
        end[0] = c"0" + value // 10
        end += 1
    end[0] = c"0" + value % 10
    return end + 1
