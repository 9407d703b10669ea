"""Games and views: the checked Python face of the rules in _core.pxd."""

cimport cython
from cpython.long cimport PyLong_AsLongAndOverflow
from libc.string cimport memcmp, memcpy, memset

from itertools import islice
from operator import index as as_int

from gops.engine._rng import checked_seed
from gops.engine.checks import show, whole_number
from gops.engine.rules import PRIZE_ORDERS, TIE_RULES, Round, Rules
from gops.errors import ArgumentError, IllegalBidError, RulesError


cdef void fill_card_lists() noexcept:
    cdef int cards, card, count
    for cards in range(CARD_SETS):
        count = 0
        for card in range(1, MAX_CARDS + 1):
            if holds(cards, card):
                CARD_LISTS[cards] |= <uint64_t>card << (4 * count)
                count += 1
        CARD_LISTS[cards] |= <uint64_t>count << 60


fill_card_lists()

# Python bots read their hand at every bid, so each tuple is built once.
cdef list card_tuples = [None] * CARD_SETS


cdef tuple card_tuple(Cards cards):
    if card_tuples[cards] is None:
        card_tuples[cards] = tuple([nth_card(cards, rank) for rank in range(count_cards(cards))])
    return card_tuples[cards]


cdef RuleSet native_rules(object rules) except *:
    if not isinstance(rules, Rules):
        raise RulesError(f"rules must be a gops.Rules, not {show(rules)}")
    cdef RuleSet native
    # These index native arrays, and a subclass of Rules may have skipped its checks.
    native.cards = whole_number("cards", rules.cards, 1, MAX_CARDS, RulesError)
    native.players = whole_number("players", rules.players, 2, MAX_PLAYERS, RulesError)
    native.ties = TIE_RULES.index(rules.ties)
    if native.ties == CANCEL and native.players == 2:
        native.ties = CARRY
    native.prize_order = PRIZE_ORDERS.index(rules.prize_order)
    native.open_bids = rules.open_bids
    native.target = rules.target if rules.first_to_target else NO_TARGET
    return native


cdef bint is_int_among(object value, Cards cards) noexcept:
    """Whether this is a plain int, and one of the cards. It runs no Python code."""
    cdef int overflow
    cdef long card = PyLong_AsLongAndOverflow(value, &overflow) if type(value) is int else 0
    return 1 <= card <= MAX_CARDS and holds(cards, card)


cdef int checked_bid(object bid, const Position* position, int seat) except -1:
    if is_int_among(bid, position.hands[seat]):
        return bid
    try:
        card = None if isinstance(bid, bool) else as_int(bid)
    except TypeError:
        card = None
    if card is None:
        raise IllegalBidError(f"seat {seat} bid {show(bid)}, which is not a card number")
    if not is_int_among(card, position.hands[seat]):
        hand = " ".join(map(str, card_tuple(position.hands[seat])))
        raise IllegalBidError(f"seat {seat} bid {show(card)}, but holds {hand}")
    return card


cdef list permutation(str name, object items, int low, int count):
    """`items` as a list, if it holds each of `count` numbers from `low` exactly once."""
    cdef int high = low + count - 1
    try:
        numbers = [whole_number(name, item, low, high) for item in islice(items, count + 1)]
    except (TypeError, ArgumentError):
        numbers = []
    if len(numbers) != count or len(set(numbers)) != count:
        raise ArgumentError(f"{name} must hold each of {low} to {high} once, not {show(items)}")
    return numbers


cdef Played checked_round(tuple bids, object order, const Position* position, int players) except *:
    """A legal bid for each seat, and the order in which they were laid if it is given."""
    cdef Played played
    cdef int seat
    memset(&played, 0, sizeof(played))
    if position.prize == 0:
        raise IllegalBidError("the game is over")
    if len(bids) != players:
        raise IllegalBidError(f"{players} players make {players} bids, not {len(bids)}")
    if order is not None:
        for place, seat in enumerate(permutation("order", order, 0, players)):
            played.order[place] = seat
    for seat in range(players):
        played.bids[seat] = checked_bid(bids[seat], position, seat)
    return played


cdef object seat_or_none(int seat):
    return None if seat == NOBODY else seat


cdef tuple hands_of(const Position* position, int players):
    return tuple([card_tuple(position.hands[seat]) for seat in range(players)])


cdef tuple scores_of(const Position* position, int players):
    return tuple([position.scores[seat] for seat in range(players)])


cdef object round_of(const Played* played, int players, int stake):
    bids = tuple([played.bids[seat] for seat in range(players)])
    order = None
    if played.order[0] != NOBODY:
        order = tuple([played.order[place] for place in range(players)])
    return Round(played.prize, stake, bids, seat_or_none(played.winner), order)


cdef tuple rounds_of(const PublicState* state):
    cdef PublicState past
    cdef int index
    rounds = []
    rewind(&past, state)
    for index in range(rounds_played(state)):
        rounds.append(round_of(&state.rounds[index], state.rules.players, stake_of(&past.position)))
        replay_round(&past, state)
    return tuple(rounds)


cdef inline void copy_state(PublicState* copy, const PublicState* state) noexcept:
    """Leaves out the rounds that are still to be played, which is quicker."""
    memcpy(copy, state, <const char*>&state.rounds[rounds_played(state)] - <const char*>state)


# Only this module can make a View, so native code never meets one that is not a real position.
# A flag tells the constructor so, as a secret argument would slow every Python bot's bid.
cdef bint making_view = False


cdef View view_of(object rules, const PublicState* state, int seat):
    """What a seat may know of the state. The view does not even hold the rest."""
    global making_view
    cdef View view
    making_view = True
    try:
        view = View.__new__(View)
    finally:
        making_view = False
    view.rules, view.seat = rules, seat
    copy_state(&view.state, state)
    if hides_bids(&state.rules, &state.position):
        hide_from(&view.state, seat)
    return view


cpdef View checked_view(object view):
    if not isinstance(view, View):
        raise ArgumentError(f"view must come from Game.view(seat), not {show(view)}")
    return view


cdef Game game_of(object rules, const PublicState* state, const Deal* deal):
    """A copy of a game that was played natively."""
    cdef Game game = Game.__new__(Game)
    game.rules, game.deal = rules, deal[0]
    copy_state(&game.state, state)
    return game


cdef tuple identity(View view):
    return view.rules, view.seat, view.prize, view.rounds


def restore_game(rules, seed, prizes, rounds):
    """Replay a game. Pickles hold its history and not its memory, so they load checked."""
    game = Game(rules, seed=seed, prizes=prizes)
    for bids, order in rounds:
        game.play(*bids, order=order)
    return game


def restore_view(rules, seat, prizes, rounds):
    return restore_game(rules, 0, prizes, rounds).view(seat)


@cython.final
@cython.no_gc  # A Python bot is handed one for every bid, and it can be in no cycle.
cdef class View:
    """What one seat can see: a frozen snapshot with no way back to the game."""

    def __cinit__(self):
        if not making_view:
            raise ArgumentError("a View comes from Game.view(seat); a Position is built by hand")

    @property
    def hand(self):
        """This seat's cards, lowest first."""
        return card_tuple(self.state.position.hands[self.seat])

    @property
    def hands(self):
        """Every seat's cards, in seat order. Another seat's are `()` while bids are hidden."""
        return hands_of(&self.state.position, self.state.rules.players)

    @property
    def prize(self):
        """The prize that is turned up, or 0 once the game is over."""
        return self.state.position.prize

    @property
    def pot(self):
        """The points carried from tied rounds."""
        return self.state.position.pot

    @property
    def stake(self):
        """What this round is for: the prize and the pot."""
        return stake_of(&self.state.position)

    @property
    def later(self):
        """The prizes still to come, lowest first."""
        return card_tuple(self.state.position.later)

    @property
    def scores(self):
        """Every seat's points, in seat order."""
        return scores_of(&self.state.position, self.state.rules.players)

    @property
    def lead(self):
        """This seat's points less those of its best opponent."""
        return lead_of(&self.state.position, self.seat)

    @property
    def rounds(self):
        """The rounds played so far. Another seat's bid is 0 while bids are hidden."""
        return rounds_of(&self.state)

    @property
    def over(self):
        """Whether the game has ended."""
        return self.state.position.prize == 0

    def position(self):
        """The position on the table, to be played forward. Raises RulesError if bids are hidden."""
        from gops.engine._position import position_seen
        if hides_bids(&self.state.rules, &self.state.position):
            raise RulesError("the other hands are hidden: sample_position(rng) draws some that fit")
        return position_seen(self)

    def sample_position(self, rng):
        """A position that fits all that this seat has seen. With open bids it is the true one."""
        from gops.engine._position import position_drawn
        return position_drawn(self, rng)

    def __eq__(self, other):
        if not isinstance(other, View):
            return NotImplemented
        return identity(self) == identity(other)

    def __hash__(self):
        return hash(identity(self))

    def __copy__(self):
        return self

    def __deepcopy__(self, memo):
        return self

    def __reduce__(self):
        """Hidden bids are stored as made-up ones that fit, so that every view loads by replay."""
        rounds = self.rounds
        if hides_bids(&self.state.rules, &self.state.position):
            from gops.engine._unseen import fitting_rounds
            rounds = fitting_rounds(self)
        prizes = [played.prize for played in rounds]
        if not self.over:
            prizes.append(self.prize)
        prizes += sorted(self.later, reverse=self.state.rules.prize_order == DESCENDING)
        history = [(played.bids, played.order) for played in rounds]
        return restore_view, (self.rules, self.seat, prizes, history)

    def __repr__(self):
        return (
            f"View(seat={self.seat}, hands={self.hands}, prize={self.prize}, pot={self.pot}, "
            f"later={self.later}, scores={self.scores})"
        )

    def _repr_html_(self):
        from gops.engine.notebook import position_table
        return position_table(self, self.seat)


cdef class Game:
    """One game. It alone knows the order of the prizes, and any hidden bids.

    The deal comes from `seed`, or is given as `prizes`; with neither it is fresh. The seed also
    decides who laid first in rounds where `play` is not told.
    """

    def __init__(self, rules=None, *, seed=None, prizes=None):
        if rules is None:
            rules = Rules()
        cdef RuleSet native = native_rules(rules)
        cdef Deal deal
        deal_prizes(&native, checked_seed(seed), 0, &deal)
        if prizes is not None:
            for index, prize in enumerate(permutation("prizes", prizes, 1, native.cards)):
                if native.prize_order != SHUFFLED and prize != deal.prizes[index]:
                    raise ArgumentError(f"prizes must be {rules.prize_order}, as the rules say")
                deal.prizes[index] = prize
        self.rules, self.state.rules, self.deal = rules, native, deal
        begin(&self.state, &self.deal)

    def play(self, *bids, order=None):
        """Play one round, with a bid for each seat, and return it.

        `order` lists the seats in the order they laid their cards. An error changes nothing.
        """
        cdef int players = self.state.rules.players
        cdef Position before = self.state.position
        cdef Played played = checked_round(bids, order, &before, players)
        # Reading the arguments can run Python code, and with it another thread.
        if memcmp(&self.state.position, &before, sizeof(Position)):
            raise IllegalBidError("the game moved on while these bids were being read")
        cdef Played* slot = next_round(&self.state)
        slot[0] = played
        advance(&self.state, &self.deal, order is not None)
        return round_of(slot, players, stake_of(&before))

    def view(self, seat):
        """What this seat can see now."""
        checked = whole_number("seat", seat, 0, self.state.rules.players - 1)
        return view_of(self.rules, &self.state, checked)

    @property
    def over(self):
        """Whether the game has ended."""
        return self.state.position.prize == 0

    @property
    def scores(self):
        """Every seat's points, in seat order."""
        return scores_of(&self.state.position, self.state.rules.players)

    @property
    def winner(self):
        """The seat that won; None for a draw, and while the game is on."""
        return seat_or_none(leader(&self.state.position)) if self.over else None

    @property
    def rounds(self):
        """The rounds played so far."""
        return rounds_of(&self.state)

    @property
    def prizes(self):
        """The whole deal, in the order it is turned up."""
        return tuple([self.deal.prizes[index] for index in range(self.state.rules.cards)])

    @property
    def seed(self):
        """The seed that was given or drawn."""
        return self.deal.seed

    def positions(self):
        """The position before each round that was played, and then the present one."""
        from gops.engine._position import positions_of
        return positions_of(self)

    def record(self):
        """The game so far as a JSON-ready dict."""
        from gops.engine.records import to_record
        return to_record(self)

    @staticmethod
    def from_record(record):
        """Replay a record, checking every bid and result. Raises RecordError."""
        from gops.engine.records import from_record
        return from_record(record)

    def __copy__(self):
        return game_of(self.rules, &self.state, &self.deal)

    def __deepcopy__(self, memo):
        return game_of(self.rules, &self.state, &self.deal)

    def __reduce__(self):
        history = [(played.bids, played.order) for played in self.rounds]
        return restore_game, (self.rules, self.seed, self.prizes, history)

    def __repr__(self):
        return f"<Game after {rounds_played(&self.state)} rounds, scores {self.scores}>"
