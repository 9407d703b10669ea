"""The exact best response to a bot that states its mix.

The walk is depth first, and carries a real history, so the bot sees what it would see in a game.
A memo keeps each position to one visit.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY, fabs
from libc.stdint cimport uint64_t
from libc.stdlib cimport abs, calloc, free
from libc.string cimport memset

from gops._core cimport (
    FIRST, MIX_SIZE, NOBODY, Played, Position, Sight, View, is_over, native_rules, next_round,
    nth_card, resolve, start, sum_cards, turn_up, view_of
)
from gops._rng cimport scramble
from gops.bots._base cimport MixedBot

from gops.errors import LimitError

cdef int KEY_CARDS = 8  # A memo key has a byte for each set of cards.
cdef double RARE = 1e-5  # A position that comes up less often is not worth listing.
cdef double SAME = 1e-9  # Chances or values this close differ only by rounding.


class HistoryError(Exception):
    """The policy gave two mixes for one position, which is the argument."""


cdef inline uint64_t key_of(const Position* position) noexcept:
    return (
        position.hands[0] | position.hands[1] << 8 | position.later << 16
        | <uint64_t>position.prize << 24 | <uint64_t>position.pot << 32
        | <uint64_t>position.scores[0] << 40 | <uint64_t>position.scores[1] << 48
    )


cdef struct Entry:
    uint64_t key  # 0 in a free slot, as is the value.
    double value


@cython.final
@cython.internal
cdef class Memo:
    """A hash table. With millions of positions, a dict is several times slower and larger."""

    cdef Entry* entries
    cdef size_t size, used

    def __cinit__(self):
        self.resize(1024)

    def __dealloc__(self):
        free(self.entries)

    cdef Entry* slot(self, uint64_t key) noexcept:
        cdef size_t index = scramble(key) & (self.size - 1)
        while self.entries[index].key != key and self.entries[index].key != 0:
            index = (index + 1) & (self.size - 1)
        return &self.entries[index]

    cdef int put(self, uint64_t key, double value) except -1:
        if 2 * self.used > self.size:
            self.resize(2 * self.size)
        cdef Entry* slot = self.slot(key)
        self.used += slot.key == 0
        slot[0] = Entry(key, value)
        return 0

    cdef int resize(self, size_t size) except -1:
        cdef Entry* old = self.entries
        cdef Entry* new = <Entry*>calloc(size, sizeof(Entry))
        cdef size_t index, old_size = self.size
        if new == NULL:
            raise MemoryError
        self.entries, self.size = new, size
        for index in range(old_size):
            if old[index].key:
                self.slot(old[index].key)[0] = old[index]
        free(old)
        return 0


@cython.final
cdef class Response:
    """Answers a bot in `seat`. `policy` is a built-in bot, or a function from view to valid mix."""

    cdef object policy, rules
    cdef MixedBot builtin
    cdef int seat
    cdef bint win
    cdef Sight root
    cdef Memo values  # The responder's, before a prize is turned up.
    cdef dict mixes  # A Python bot's, until they have been compared after a second history.

    def __cinit__(self, policy, rules, bint seat, bint win):
        self.root.rules = native_rules(rules)
        if self.root.rules.cards > KEY_CARDS or self.root.rules.players != 2:
            raise LimitError(f"a best response needs two players and at most {KEY_CARDS} cards")
        start(&self.root.rules, &self.root.position)
        self.policy, self.rules, self.seat, self.win = policy, rules, seat, win
        self.builtin = policy if isinstance(policy, MixedBot) else None
        self.values, self.mixes = Memo(), {}

    def value(self, int first_prize):
        """What the best response gets in the games that begin with this prize."""
        cdef Sight sight = self.root
        cdef double mix[MIX_SIZE]
        cdef int reply
        turn_up(&sight.position, min(max(first_prize, 1), sight.rules.cards))
        self.weigh(&sight, mix)
        return self.best_reply(&sight, mix, &reply)

    def positions(self):
        """Each (view, chance, mix) where the bot has a choice, unless it is RARE."""
        cdef Memo chances = Memo()
        cdef double mix[MIX_SIZE]
        cdef double chance
        cdef int card, toss, tosses, reply
        cdef Sight after
        cdef View view
        found, layer = [], []
        self.reach(&self.root, 1, chances, layer)
        while layer:
            views, layer = layer, []
            for view in views:
                PyErr_CheckSignals()
                chance = chances.slot(key_of(&view.sight.position)).value
                self.weigh(&view.sight, mix)
                self.best_reply(&view.sight, mix, &reply)
                stated = {card: mix[card] for card in range(MIX_SIZE) if mix[card] > 0}
                found.append((view, chance, stated))
                for card in stated:
                    tosses = self.tosses(card, reply)
                    for toss in range(tosses):
                        self.play(&view.sight, card, reply, toss, &after)
                        self.reach(&after, chance * mix[card] / tosses, chances, layer)
        return found

    cdef int reach(self, const Sight* sight, double chance, Memo chances, list layer) except -1:
        """Share a chance among the next prizes, and list each position once it is not RARE."""
        cdef Sight turned
        cdef int rank, left = sight.position.left
        if left < 2 or self.is_decided(sight):
            return 0
        for rank in range(left):
            turned = sight[0]
            turn_up(&turned.position, nth_card(sight.position.later, rank))
            before = chances.slot(key_of(&turned.position)).value
            chances.put(key_of(&turned.position), before + chance / left)
            if before < RARE <= before + chance / left:
                layer.append(view_of(self.rules, &turned, self.seat))
        return 0

    cdef int weigh(self, const Sight* sight, double* mix) except -1:
        cdef int card
        memset(mix, 0, MIX_SIZE * sizeof(double))
        if sight.position.left == 1:
            mix[nth_card(sight.position.hands[self.seat], 0)] = 1
        elif self.builtin is not None:
            self.builtin.weigh(sight, self.seat, mix)
        else:
            stated = self.policy(view_of(self.rules, sight, self.seat))
            for card in range(MIX_SIZE):
                mix[card] = stated.get(card, 0)
        return 0

    cdef int tosses(self, int bid, int reply) noexcept:
        """How many equally likely ways a pair of bids can turn out."""
        return 2 if bid == reply and self.root.rules.ties == FIRST else 1

    cdef void play(self, const Sight* sight, int bid, int reply, int toss, Sight* after) noexcept:
        after[0] = sight[0]
        cdef Played* played = next_round(after)
        played.bids[self.seat], played.bids[1 - self.seat] = bid, reply
        played.order[0] = toss if sight.rules.ties == FIRST else NOBODY
        played.order[1] = 1 - toss
        resolve(&after.rules, &after.position, played)

    cdef bint is_decided(self, const Sight* sight) noexcept:
        cdef const Position* position = &sight.position
        cdef int lead = position.scores[0] - position.scores[1]
        return is_over(&sight.rules, position) or (
            self.win and abs(lead) > position.pot + sum_cards(position.later)
        )

    cdef double best_reply(self, const Sight* sight, const double* mix, int* best) except? -1000:
        cdef int rank, reply, bid, toss, tosses
        cdef double value, most = -INFINITY
        cdef Sight after
        for rank in range(sight.position.left):
            reply, value = nth_card(sight.position.hands[1 - self.seat], rank), 0
            for bid in range(1, sight.rules.cards + 1):
                tosses = self.tosses(bid, reply)
                for toss in range(tosses if mix[bid] > 0 else 0):
                    self.play(sight, bid, reply, toss, &after)
                    value += mix[bid] * self.value_before_prize(&after) / tosses
            if value > most + SAME:
                most, best[0] = value, reply
        return most

    cdef double value_before_prize(self, const Sight* sight) except? -1000:
        cdef int lead = sight.position.scores[1 - self.seat] - sight.position.scores[self.seat]
        if self.is_decided(sight):
            return (lead > 0) - (lead < 0) if self.win else lead
        if sight.position.left == 1:
            return self.mean_over_prizes(sight, None)
        cdef uint64_t key = key_of(&sight.position)
        cdef Entry known = self.values.slot(key)[0]
        if not known.key:
            PyErr_CheckSignals()
            mixes = None if self.builtin is not None else self.mixes.setdefault(key, [])
            known.value = self.mean_over_prizes(sight, mixes)
            self.values.put(key, known.value)
        elif self.mixes and key in self.mixes:
            self.compare(sight, self.mixes.pop(key))
        return known.value

    cdef double mean_over_prizes(self, const Sight* sight, list mixes) except? -1000:
        cdef double mix[MIX_SIZE]
        cdef double total = 0
        cdef int rank, reply
        cdef Sight turned
        for rank in range(sight.position.left):
            turned = sight[0]
            turn_up(&turned.position, nth_card(sight.position.later, rank))
            self.weigh(&turned, mix)
            if mixes is not None:
                mixes.append(mix)
            total += self.best_reply(&turned, mix, &reply)
        return total / sight.position.left

    cdef int compare(self, const Sight* sight, list mixes) except -1:
        """Check that a second way to a position gets the same mixes as the first."""
        cdef double mix[MIX_SIZE]
        cdef int rank, card
        cdef Sight turned
        for rank, earlier in enumerate(mixes):
            turned = sight[0]
            turn_up(&turned.position, nth_card(sight.position.later, rank))
            self.weigh(&turned, mix)
            for card in range(MIX_SIZE):
                if fabs(mix[card] - earlier[card]) > SAME:
                    raise HistoryError(view_of(self.rules, &turned, self.seat))
        return 0
