"""Positions that can be played forward: the engine as a model for bots that search."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memset

from gops._core cimport (
    FIRST, MAX_CARDS, MAX_PLAYERS, NOBODY, SHUFFLED, Cards, Game, Played, PublicState, RuleSet,
    View, card_bit, card_tuple, checked_round, draw_order, hands_of, hides_bids, highest_bidder,
    holds, is_int_among, is_over, leader, native_rules, next_prize, nth_card, replay_round, resolve,
    rewind, rounds_played, scores_of, seat_or_none, stake_of, turn_up,
)
from gops._core cimport Position as NativePosition
from gops.engine._rng cimport Rng, Stream, next_word, scramble
from gops.engine._rollouts cimport Outcomes, roll_out_simply
from gops.kernel._kernel cimport SimpleBot
from gops.engine._unseen cimport draw_unseen

from dataclasses import dataclass

from gops.engine._rollouts import SIMPLE_BOTS
from gops.engine.checks import show, whole_number
from gops.engine.position_checks import (
    check_counts, check_order, check_points, checked_cards, checked_pot, for_each_seat,
)
from gops.engine.rules import Rules
from gops.errors import ArgumentError, PositionError, UnknownBotError

cdef enum:
    MAX_ROLLOUTS = 1_000_000_000
    ROLLOUTS_AT_ONCE = 65_536  # Ctrl-C is heard after each batch.


@dataclass(frozen=True, slots=True)
class Rollouts:
    """How some games that were played out from one position ended.

    Attributes:
        wins: The games that each seat won.
        draws: The games in which the best score was shared.
        margin: Seat 0's mean final lead over its best opponent.
    """

    wins: tuple[int, ...]
    draws: int
    margin: float


cdef Cards card_set(list cards) except? 0:
    return sum([card_bit(card) for card in cards])


cdef NativePosition checked_position(hands, prize, later, pot, scores, rules) except *:
    cdef RuleSet native = native_rules(rules)
    cdef NativePosition position
    hands = for_each_seat("hands", hands, native.players)
    scores = [0] * len(hands) if scores is None else for_each_seat("scores", scores, len(hands))
    hands = [checked_cards(f"hand {seat}", hand, rules) for seat, hand in enumerate(hands)]
    later = checked_cards("the later prizes", later, rules)
    prize = whole_number("the prize", prize, 0, native.cards, PositionError)
    pot = checked_pot(pot, rules)
    scores = tuple([whole_number("a score", i, 0, rules.total, PositionError) for i in scores])
    check_counts(hands, prize, later)
    check_order(prize, later, rules)
    points = pot + sum(scores)
    check_points(f"a pot of {pot} and scores of {scores}", points, [prize, *later], rules)

    memset(&position, 0, sizeof(position))
    for seat in range(native.players):
        position.hands[seat], position.scores[seat] = card_set(hands[seat]), scores[seat]
    position.later, position.prize, position.pot = card_set(later), prize, pot
    position.left = len(hands[0])
    if prize and is_over(&native, &position):
        raise PositionError(f"a score of {max(scores)} has ended the game, so the prize must be 0")
    if not prize and not is_over(&native, &position):
        raise PositionError("the prize is 0 only once the game is over")
    return position


cdef int later_prize(object prize, Cards later) except -1:
    if is_int_among(prize, later):
        return prize
    prize = whole_number("the next prize", prize, 1, MAX_CARDS, PositionError)
    if not holds(later, prize):
        prizes = " ".join(map(str, card_tuple(later))) or "none"
        raise PositionError(f"the next prize cannot be {prize}: the later ones are {prizes}")
    return prize


cdef int prize_to_turn(
    const RuleSet* rules, const NativePosition* position, int given, Stream* stream
) except -1:
    """The next prize. `given` is the caller's choice, or 0."""
    cdef int due
    if rules.prize_order != SHUFFLED:
        due = next_prize(rules, position, NULL)
        if given and given != due:
            raise PositionError(f"the next prize cannot be {given}: in this order it is {due}")
        return due
    if given or position.left == 1:
        return given or nth_card(position.later, 0)
    if stream == NULL:
        raise ArgumentError("give the next prize, or an rng to draw it")
    return next_prize(rules, position, stream)


cdef Stream* stream_of(object rng) except NULL:
    if not isinstance(rng, Rng):
        raise ArgumentError(f"rng must be a gops.Rng, not {show(rng)}")
    return &(<Rng>rng).stream


cdef int read_bots(object names, int players, SimpleBot* bots) except -1:
    if isinstance(names, str):
        names = (names,) * players
    if not isinstance(names, (tuple, list)) or len(names) != players:
        raise ArgumentError(f"bots must be one name or {players}, not {show(names)}")
    for seat in range(players):
        name = names[seat]
        if not isinstance(name, str) or name not in SIMPLE_BOTS:
            raise UnknownBotError(f"rollouts are by {', '.join(SIMPLE_BOTS)}, not {show(name)}")
        bots[seat] = SIMPLE_BOTS.index(name)
    return 0


cdef Position position_of(object rules, const RuleSet* native, const NativePosition* state):
    cdef Position position = Position.__new__(Position)
    position.rules, position.native, position.state = rules, native[0], state[0]
    return position


def position_seen(View view not None):
    return position_of(view.rules, &view.state.rules, &view.state.position)


def position_drawn(View view not None, rng):
    cdef PublicState state = view.state
    cdef Stream* stream = stream_of(rng)
    if hides_bids(&state.rules, &state.position):
        draw_unseen(&state, view.seat, stream)
    return position_of(view.rules, &state.rules, &state.position)


def positions_of(Game game not None):
    cdef PublicState past
    rewind(&past, &game.state)
    positions = [position_of(game.rules, &past.rules, &past.position)]
    for _ in range(rounds_played(&game.state)):
        replay_round(&past, &game.state)
        positions.append(position_of(game.rules, &past.rules, &past.position))
    return tuple(positions)


def restore_position(rules, hands, prize, later, pot, scores):
    """Pickles hold the cards and not the memory, so they load checked."""
    return Position(hands, prize, later, pot=pot, scores=scores, rules=rules)


@cython.final
@cython.freelist(8)
@cython.no_gc  # A search keeps millions, and none can be part of a cycle.
cdef class Position:
    """The hands, prizes and points at one moment, frozen, and equal however they were reached.

    It knows which prizes are to come, but not their order unless the rules fix it. Raises
    PositionError if the parts do not fit together.

    Args:
        hands: Every seat's cards, in seat order.
        prize: The prize that is turned up, or 0 if the game is over.
        later: The prizes still to come.
        pot: The points carried to this prize.
        scores: Every seat's points; none by default.
        rules: By default the standard rules, for as many players as there are hands.
    """

    cdef readonly object rules
    cdef RuleSet native
    cdef NativePosition state

    def __init__(self, hands, prize, later=(), *, pot=0, scores=None, rules=None):
        if rules is None:
            hands = for_each_seat("hands", hands)
            rules = Rules(players=len(hands))
        cdef RuleSet native = native_rules(rules)
        cdef NativePosition state = checked_position(hands, prize, later, pot, scores, rules)
        if self.rules is not None:
            raise AttributeError("a Position is frozen")
        self.rules, self.native, self.state = rules, native, state

    # With `*bids` alone, Cython would take the keywords in a dict, which doubles the time.
    def after(self, bid, /, *other_bids, prize=None, rng=None, order=None):
        """The position after a bid from each seat, with the next prize up unless the game is over.

        Args:
            prize: The next prize. It may be left out when there is no choice.
            order: The seats in the order they laid their cards, for a tie that goes to the first.
            rng: Draws whichever of those two is needed and not given.
        """
        cdef NativePosition child = self.state
        cdef Played played = checked_round((bid,) + other_bids, order, &child, self.native.players)
        cdef int card = 0 if prize is None else later_prize(prize, child.later)
        cdef Stream* stream = NULL if rng is None else stream_of(rng)
        if order is None and self.needs_order(&played):
            if stream == NULL:
                raise ArgumentError("these bids tie, and the first laid wins: give order or rng")
            draw_order(self.native.players, &played, stream)
        resolve(&self.native, &child, &played)
        if not is_over(&self.native, &child):
            turn_up(&child, prize_to_turn(&self.native, &child, card, stream))
        return position_of(self.rules, &self.native, &child)

    cdef bint needs_order(self, const Played* played) noexcept:
        return self.native.ties == FIRST and highest_bidder(&self.native, played) == NOBODY

    def rollouts(self, count, rng, *, bots="random"):
        """Play the game out `count` times, each with its own deal of the later prizes.

        `bots` is `random`, `mirror`, `easy` or `normal`: one name for all seats, or one for each.
        """
        cdef int total = whole_number("count", count, 1, MAX_ROLLOUTS), left = total, some
        cdef SimpleBot seated[MAX_PLAYERS]
        cdef Outcomes outcomes
        cdef Stream stream  # Its own, as other threads may use `rng` meanwhile.
        read_bots(bots, self.native.players, seated)
        stream.state = next_word(stream_of(rng))
        memset(&outcomes, 0, sizeof(outcomes))
        while left:
            some = min(left, <int>ROLLOUTS_AT_ONCE)
            with nogil:
                roll_out_simply(seated, &self.native, &self.state, some, &stream, &outcomes)
            left -= some
            PyErr_CheckSignals()
        wins = tuple([outcomes.wins[seat] for seat in range(self.native.players)])
        return Rollouts(wins, outcomes.draws, <double>outcomes.margins[0] / total)

    @property
    def hands(self):
        """Every seat's cards, in seat order, each lowest first."""
        return hands_of(&self.state, self.native.players)

    @property
    def prize(self):
        """The prize that is turned up, or 0 once the game is over."""
        return self.state.prize

    @property
    def later(self):
        """The prizes still to come, lowest first."""
        return card_tuple(self.state.later)

    @property
    def pot(self):
        """The points carried from tied rounds."""
        return self.state.pot

    @property
    def stake(self):
        """What this round is for: the prize and the pot."""
        return stake_of(&self.state)

    @property
    def scores(self):
        """Every seat's points, in seat order."""
        return scores_of(&self.state, self.native.players)

    @property
    def over(self):
        """Whether the game has ended."""
        return self.state.prize == 0

    @property
    def winner(self):
        """The seat that won; None for a draw, and while the game is on."""
        return seat_or_none(leader(&self.state)) if self.state.prize == 0 else None

    def __eq__(self, other):
        if not isinstance(other, Position):
            return NotImplemented
        cdef Position that = other
        if memcmp(&self.state, &that.state, sizeof(NativePosition)):
            return False
        return self.rules is that.rules or self.rules == that.rules

    def __hash__(self):
        cdef const NativePosition* state = &self.state
        cdef uint64_t word = state.later | state.prize << 16 | state.pot << 24
        cdef int seat
        for seat in range(self.native.players):
            word = scramble(word) ^ (state.hands[seat] | state.scores[seat] << 16)
        return <Py_hash_t>scramble(word)

    def __copy__(self):
        return self

    def __deepcopy__(self, memo):
        return self

    def __reduce__(self):
        parts = self.rules, self.hands, self.prize, self.later, self.pot, self.scores
        return restore_position, parts

    def __repr__(self):
        rules = "" if self.rules == Rules() else f", rules={self.rules}"
        return (
            f"Position(hands={self.hands}, prize={self.prize}, later={self.later}, "
            f"pot={self.pot}, scores={self.scores}{rules})"
        )

    def _repr_html_(self):
        from gops.engine.notebook import position_table
        return position_table(self)
