"""The rules of a hidden-bid game, and the memory that it takes."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Final

from gops.engine import machine
from gops.engine.checks import show, whole_number
from gops.engine.rules import Objective, check_objective
from gops.errors import ArgumentError, RulesError
from gops.hidden.tree import sequence_count, states_by_round

MIN_CARDS: Final = 2
MAX_CARDS: Final = 8
SEATS: Final = (0, 1)

BASE_BYTES: Final = 80_000_000  # Python and NumPy.
WEIGHT_BYTES: Final = 8
# For each sequence: the tree, a sweep's values and a best response. Measured at 8 cards.
SWEEP_BYTES: Final = 32


@dataclass(frozen=True, init=False)
class HiddenGame:
    """Two players, who learn who took each prize but never the other's bid. Ties discard.

    Attributes:
        cards: Cards in each suit, 2 to 8.
        prizes: Their order, known to both. Give `descending`, `ascending` or the cards.
        objective: `win` pays 1, 0 or -1. `points` pays half the margin, as OpenSpiel does.
    """

    cards: int
    prizes: tuple[int, ...]
    objective: Objective

    def __init__(
        self, cards: int, prizes: str | Iterable[int] = "descending", objective: Objective = "win"
    ) -> None:
        cards = whole_number("with hidden bids, cards", cards, MIN_CARDS, MAX_CARDS, RulesError)
        check_objective(objective, RulesError)
        object.__setattr__(self, "cards", cards)
        object.__setattr__(self, "prizes", _checked_prizes(prizes, cards))
        object.__setattr__(self, "objective", objective)

    @property
    def state_count(self) -> int:
        """The information states of both seats: the rows of a policy's array."""
        return len(SEATS) * sum(states_by_round(self.cards))

    @property
    def order(self) -> str:
        """`descending`, `ascending`, or else the prizes with spaces between."""
        names = {prizes: name for name, prizes in _named_orders(self.cards).items()}
        return names.get(self.prizes, " ".join(map(str, self.prizes)))

    def __str__(self) -> str:
        aim = "to win" if self.objective == "win" else "for points"
        return f"{self.cards} cards, prizes {self.order}, playing {aim}"


def check_game(game: object) -> None:
    if not isinstance(game, HiddenGame):
        raise ArgumentError(f"game must be a HiddenGame, not {show(game)}")


def memory_needed(game: HiddenGame) -> int:
    """Roughly how many bytes a process needs to solve the game."""
    check_game(game)
    # A solve keeps two policies: the regrets, and the sums that make the average.
    return BASE_BYTES + sweep_bytes(game) + 2 * policy_bytes(game)


def sweep_bytes(game: HiddenGame) -> int:
    return SWEEP_BYTES * sequence_count(game.cards)


def policy_bytes(game: HiddenGame) -> int:
    return len(SEATS) * WEIGHT_BYTES * sequence_count(game.cards)


def check_memory(game: HiddenGame, needed: int) -> None:
    machine.check_memory(f"{game.cards} cards with hidden bids", needed, "use fewer cards")


def _named_orders(cards: int) -> dict[str, tuple[int, ...]]:
    deck = tuple(range(1, cards + 1))
    return {"descending": deck[::-1], "ascending": deck}


def _checked_prizes(prizes: str | Iterable[int], cards: int) -> tuple[int, ...]:
    named = _named_orders(cards)
    order: tuple[int, ...] = ()
    if isinstance(prizes, str):
        order = named.get(prizes, ())
    elif isinstance(prizes, Iterable) and not isinstance(prizes, set | frozenset):
        listed = islice(prizes, cards + 1)
        order = tuple(whole_number("a prize", prize, 1, cards, RulesError) for prize in listed)
    if tuple(sorted(order)) != named["ascending"]:
        raise RulesError(
            f"prizes must be descending, ascending, or each of 1 to {cards} once in some order, "
            f"not {show(prizes)}"
        )
    return order
