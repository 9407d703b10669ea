"""What the games of one lineup add up to. Tallies hold whole numbers and merge by addition."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Final

from gops.engine.rules import Rules

# The terms that are summed over each independent unit: a game, or a visit if a bot may learn.
# From FIRST_PAIR on they count half points, for each pair of players in `combinations` order.
UNITS, GAMES, MARGIN, FIRST_PAIR = range(4)

WON, LOST = range(2)  # The order of a player's `firsts`.

WHOLE_WIN: Final = 60  # The parts of a win, which up to six players can share evenly.
FAULTS_KEPT: Final = 10
SAMPLE_GAMES: Final = 20  # The coach takes about a fifth of a second over each.
TIMEOUTS_KEPT: Final = 3  # A bot with so many close together is not waited for again.

# Its number, the player in each seat, the deal, and each round's bids and order of laying.
KeptGame = tuple[int, Sequence[int], Sequence[int], Sequence[Any]]
Reasons = dict[str, tuple[int, str]]  # For each reason to forfeit, how often, and the first fault.


@dataclass(frozen=True)
class Tally:
    """An empty list stands for all zeros.

    Attributes:
        products: For each two terms, the sum over units of their product.
        outcomes: Each player's wins, draws and losses.
        bids: For each player and prize, how often it made each bid.
        shares: Each player's parts of the wins. Those who draw split one.
        forfeits: How many games each player forfeited.
        faults: What went wrong in the first few forfeits.
        reasons: Each player's forfeits, by reason.
        timeouts: For each player, the games of its latest timeouts.
        firsts: Each player's first win and first loss that were played out, or None.
        luck: For adjusted scores, the sums that luck/sums.py describes.
        contradictions: With them, how each player's bids first plainly went against its policy.
        usage: If a player is a language model: each player's requests, and tokens in and out.
        sample: In a match with a language model, the first games that were played out.
    """

    products: list[list[int]] = field(default_factory=list)
    outcomes: list[list[int]] = field(default_factory=list)
    bids: list[list[list[int]]] = field(default_factory=list)
    shares: list[int] = field(default_factory=list)
    forfeits: list[int] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    reasons: list[Reasons] = field(default_factory=list)
    timeouts: list[list[int]] = field(default_factory=list)
    firsts: list[list[KeptGame | None]] = field(default_factory=list)
    luck: list[Any] = field(default_factory=list)
    contradictions: list[str] = field(default_factory=list)
    usage: list[list[int]] = field(default_factory=list)
    sample: list[KeptGame] = field(default_factory=list)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            add_counts(self.products, other.products),
            add_counts(self.outcomes, other.outcomes),
            add_counts(self.bids, other.bids),
            add_counts(self.shares, other.shares),
            add_counts(self.forfeits, other.forfeits),
            (self.faults + other.faults)[:FAULTS_KEPT],
            _by_player(add_reasons, self.reasons, other.reasons),
            _by_player(lambda a, b: (a + b)[-TIMEOUTS_KEPT:], self.timeouts, other.timeouts),
            _by_player(lambda a, b: [a[0] or b[0], a[1] or b[1]], self.firsts, other.firsts),
            add_counts(self.luck, other.luck),
            _by_player(lambda a, b: a or b, self.contradictions, other.contradictions),
            add_counts(self.usage, other.usage),
            (self.sample + other.sample)[:SAMPLE_GAMES],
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


def add_reasons(first: Reasons, second: Reasons) -> Reasons:
    total = dict(first)
    for reason, (count, fault) in second.items():
        before, earliest = total.get(reason, (0, fault))
        total[reason] = (before + count, earliest)
    return total


def is_sound(tally: Tally, rules: Rules, with_bids: bool) -> bool:
    """Whether a well-typed tally from a file has the shape that these rules give it."""
    if tally == Tally():
        return True
    players, cards = rules.players, rules.cards
    terms = FIRST_PAIR + players * (players - 1) // 2
    by_player = (tally.reasons, tally.timeouts, tally.firsts)
    return (
        has_shape(tally.products, terms, terms)
        and has_shape(tally.outcomes, players, 3)
        and has_shape(tally.bids, *((players, cards, cards) if with_bids else (0,)))
        and has_shape(tally.forfeits, players)
        and has_shape(tally.shares, players)
        and sum(tally.shares) == WHOLE_WIN * tally.games
        and 0 < tally.units <= tally.games
        and all(sum(outcomes) == tally.games for outcomes in tally.outcomes)
        and all(0 <= tally.mean(pair) <= 2 for pair in range(FIRST_PAIR, terms))
        and all(tally.covariance(term, term) >= 0 for term in range(terms))
        and all(len(entries) in (0, players) for entries in by_player)
        and (not tally.usage or has_shape(tally.usage, players, 3))
        and all(len(firsts) == 2 for firsts in tally.firsts)
        and all(sorted(game[1]) == list(range(players)) for game in kept_games(tally))
    )


def kept_games(tally: Tally) -> list[KeptGame]:
    return [game for games in tally.firsts for game in games if game] + tally.sample


def has_shape(counts: object, *sizes: int) -> bool:
    if not sizes:
        return type(counts) is int and abs(counts) < 2**128
    return (
        isinstance(counts, list)
        and len(counts) == sizes[0]
        and all(has_shape(part, *sizes[1:]) for part in counts)
    )


def _by_player(add: Callable[[Any, Any], Any], first: list[Any], second: list[Any]) -> list[Any]:
    return list(map(add, first, second)) if first and second else first + second
