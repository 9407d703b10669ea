"""The luck in one game: how far each draw of chance moved its value from the mean of that draw.

This is AIVAT (Burch et al. 2018). Each term has a mean of exactly zero, however poor the values
are, so a result less its luck has the mean of the result. Better values leave less variance.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Final, NamedTuple

from gops._core import Game
from gops.arena.luck.evidence import Evidence
from gops.arena.luck.values import Mix, Values, by_rank, mean, turned_round, worths
from gops.engine._position import Position
from gops.engine.rules import Round

# With more cards in hand a turn-up hardly moves the value, and its mean costs far more to find.
MAX_TURN_UP_CARDS: Final = {"win": 8, "points": 7}

Trust = tuple[bool, bool]  # For each of two bots, whether its mixes are believed.
TRUSTS: Final = (False, False), (False, True), (True, False), (True, True)


class GameLuck(NamedTuple):
    """Seat 0's luck under each trust in the seats, and the evidence against each seat's mixes."""

    luck: dict[Trust, float]
    evidence: tuple[Evidence, Evidence]


def luck_in(game: Game, mixes: Sequence[Mapping[int, Mix]], values: Values) -> GameLuck:
    """The luck in a game, even one that was cut short.

    `mixes[seat][round]` is what the seat's bid was drawn from, for the rounds where that is known.
    """
    found = GameLuck(dict.fromkeys(TRUSTS, 0.0), (Evidence(), Evidence()))
    # The first turn-up has no luck: whatever the prize, the two sides are level.
    rounds = zip(game.positions(), game.rounds, (*game.prizes[1:], None), strict=False)
    for number, (position, played, prize) in enumerate(rounds):
        stated = [known.get(number) for known in mixes]
        if any(stated):
            _add_bids(found, position, played, stated, values)
        of_deal = _luck_of_deal(position, played, prize, values)
        for trust in TRUSTS:
            found.luck[trust] += of_deal
    return found


def _add_bids(
    found: GameLuck, position: Position, played: Round, stated: list[Mix | None], values: Values
) -> None:
    """A bid whose mix is unknown, or is not believed, counts as if it had been certain."""
    matrix = values.matrix(position)
    seats = list(zip(position.hands, played.bids, stated, strict=True))
    laid = [by_rank({bid: 1.0}, hand) for hand, bid, _ in seats]
    drawn = [by_rank(mix or {bid: 1.0}, hand) for hand, bid, mix in seats]
    against = {False: worths(matrix, laid[1]), True: worths(matrix, drawn[1])}
    outcome = mean(laid[0], against[False])
    for first, second in TRUSTS:
        found.luck[first, second] += outcome - mean((drawn if first else laid)[0], against[second])
    for seat, worth in enumerate((against[True], worths(turned_round(matrix), drawn[0]))):
        if stated[seat]:
            found.evidence[seat].add(position, seat, played.bids[seat], drawn[seat], worth)


def _luck_of_deal(position: Position, played: Round, prize: int | None, values: Values) -> float:
    """Of the lots that settled a tie, and of the next turn-up."""
    tied = played.bids[0] == played.bids[1]
    orders = (played.order, played.order[::-1]) if tied and played.order else (played.order,)
    shuffled = position.rules.prize_order == "shuffled"
    counted = shuffled and 0 < len(position.later) <= MAX_TURN_UP_CARDS[values.objective]
    prizes = position.later if counted else (prize,)
    real = played.order, prize
    others = [draw for draw in product(orders, prizes) if draw != real]
    if not others:
        return 0.0
    # The real one comes last, so that its solve is the one kept for the rounds that follow.
    after = [
        values.value(position.after(*played.bids, order=order, prize=prize))
        for order, prize in (*others, real)
    ]
    return after[-1] - math.fsum(after) / len(after)
