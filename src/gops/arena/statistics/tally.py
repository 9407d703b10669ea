"""What the games of one lineup add up to. Tallies hold whole numbers and merge by addition."""

from dataclasses import dataclass, field
from typing import Any, Final

# The terms that are summed over each independent unit: a game, or a visit if a bot may learn.
# From FIRST_PAIR on they count half points, for each pair of players in `combinations` order.
UNITS, GAMES, MARGIN, FIRST_PAIR = range(4)

FAULTS_KEPT: Final = 10


@dataclass(frozen=True)
class Tally:
    """An empty list stands for all zeros.

    Attributes:
        products: For each two terms, the sum over units of their product.
        outcomes: Each player's wins, draws and losses.
        bids: For each player and prize, how often it made each bid.
        forfeits: How many games each player forfeited.
        faults: The reasons for the first few forfeits.
    """

    products: list[list[int]] = field(default_factory=list)
    outcomes: list[list[int]] = field(default_factory=list)
    bids: list[list[list[int]]] = field(default_factory=list)
    forfeits: list[int] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            add_counts(self.products, other.products),
            add_counts(self.outcomes, other.outcomes),
            add_counts(self.bids, other.bids),
            add_counts(self.forfeits, other.forfeits),
            (self.faults + other.faults)[:FAULTS_KEPT],
        )

    def of_pair(self, pair: int) -> "Tally":
        """The sums for one pair of the players, as if they were the first."""
        terms = (UNITS, GAMES, MARGIN, FIRST_PAIR + pair)
        return Tally([[self.products[row][column] for column in terms] for row in terms])

    def total(self, term: int) -> int:
        return self.products[UNITS][term] if self.products else 0

    @property
    def games(self) -> int:
        return self.total(GAMES)

    @property
    def units(self) -> int:
        return self.total(UNITS)

    @property
    def trials(self) -> float:
        """How many independent chances a rare outcome has had to show up."""
        return self.units

    def mean(self, term: int) -> float:
        """The term's mean for each game."""
        return self.total(term) / self.games

    def covariance(self, term: int, other: int) -> float:
        """The covariance of two terms' means, from how they vary between units of any size."""
        if self.units < 2:
            return 0.0
        games, first, second = self.games, self.total(term), self.total(other)
        # Whole numbers to the end, so that no spread at all gives exactly zero.
        spread = (
            games * games * self.products[term][other]
            - games * first * self.products[GAMES][other]
            - games * second * self.products[GAMES][term]
            + first * second * self.products[GAMES][GAMES]
        )
        return spread * self.units / ((self.units - 1) * games**4)


def add_counts(first: Any, second: Any) -> Any:
    """The sum of two nested lists of one shape, either of which may be empty."""
    if first and second and isinstance(first, list):
        return [add_counts(*pair) for pair in zip(first, second, strict=True)]
    return first + second
