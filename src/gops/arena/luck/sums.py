"""What the luck in many games adds up to: whole numbers, which merge by addition in any order."""

from collections import defaultdict
from collections.abc import Sequence
from operator import mul
from typing import Final, NamedTuple

from gops._core import Game
from gops.arena.luck.evidence import TRAITS
from gops.arena.luck.games import TRUSTS, luck_in
from gops.arena.luck.policies import GameMixes
from gops.arena.luck.values import Values
from gops.arena.statistics.tally import GAMES, Tally, has_shape

ONE: Final = 2**24  # Real numbers are kept as whole multiples of 1 / ONE.

# After UNITS and GAMES come the first player's result, from 0 to 1, and its luck under each trust.
RESULT, FIRST_LUCK = 2, 3
TERMS: Final = FIRST_LUCK + len(TRUSTS)

Products = list[list[int]]


class LuckSums(NamedTuple):
    """The parts of `Tally.luck`.

    Attributes:
        by_unit: For the even units and then the odd ones, the sum over units of the product of each
            two terms. A unit is a game, or a visit if a bot may learn.
        by_game: The same, summed over the games of those units.
        mixes: For each player, how many of its bids had a known mix.
        evidence: For each player, the totals of `Evidence.sums`.
    """

    by_unit: list[Products]
    by_game: list[Products]
    mixes: list[int]
    evidence: list[list[list[int]]]


def has_sound_luck(tally: Tally, adjusted: bool) -> bool:
    """Whether a tally from a file has the luck of just its own games, or none if it should not."""
    if not (adjusted and tally.games):
        return tally.luck == tally.contradictions == []
    shapes = (2, TERMS, TERMS), (2, TERMS, TERMS), (2,), (2, TRAITS, 2)
    sums = LuckSums(*tally.luck)
    halves = [Tally(half) for half in sums.by_unit]
    return (
        all(has_shape(part, *shape) for part, shape in zip(sums, shapes, strict=True))
        and sum(half.games for half in halves) == tally.games
        and sum(half.units for half in halves) == tally.units
        and all(spread >= 0 for traits in sums.evidence for _, spread in traits)
        and list(map(type, tally.contradictions)) == [str, str]
    )


class LuckCounter:
    """Adds up the luck in whole units of games, for the first of two players."""

    def __init__(self, unit: int, values: Values) -> None:
        self._unit, self._values = unit, values
        self._checks = Tally()
        self._terms: dict[int, list[list[int]]] = defaultdict(list)  # Of each game, by its unit.

    def add(
        self,
        number: int,
        game: Game,
        seated: Sequence[int],
        mixes: Sequence[GameMixes],
        forfeiter: int | None = None,
    ) -> None:
        """Count game `number`, given the player in each seat and the mixes of each player."""
        seat, unit = seated.index(0), number // self._unit
        found = luck_in(game, [mixes[player].mixes for player in seated], self._values)
        most = 1 if self._values.objective == "win" else game.rules.total
        lead = max(-most, min(game.scores[seat] - game.scores[1 - seat], most))
        if forfeiter is not None:
            lead = most if forfeiter else -most
        luck = [-found.luck[trust[::-1]] if seat else found.luck[trust] for trust in TRUSTS]
        terms = [1, 1, *(_whole(value / (2 * most)) for value in (most + lead, *luck))]
        self._terms[unit].append(terms)
        evidence = [found.evidence[seated.index(player)].sums for player in range(2)]
        sums = LuckSums(
            by_unit=[],
            by_game=[],
            mixes=[len(known.mixes) for known in mixes],
            evidence=[[list(map(_whole, sums)) for sums in traits] for traits in evidence],
        )
        self._checks += Tally(luck=[*sums], contradictions=[known.contradiction for known in mixes])

    def tally(self) -> Tally:
        """One that holds nothing but the luck."""
        if not self._terms:
            return Tally()
        halves = [[g for unit, g in self._terms.items() if unit % 2 == half] for half in range(2)]
        by_unit = [_products([_unit_terms(games) for games in half]) for half in halves]
        by_game = [_products([terms for games in half for terms in games]) for half in halves]
        return self._checks + Tally(luck=[*LuckSums(by_unit, by_game, [], [])])


def _whole(number: float) -> int:
    return round(number * ONE)


def _unit_terms(games: list[list[int]]) -> list[int]:
    return [1, *(sum(terms[term] for terms in games) for term in range(GAMES, TERMS))]


def _products(rows: list[list[int]]) -> Products:
    columns = [[terms[term] for terms in rows] for term in range(TERMS)]
    return [[sum(map(mul, first, second)) for second in columns] for first in columns]
