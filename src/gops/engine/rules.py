"""The rule options, what a player plays for, and the outcome of one round."""

from dataclasses import dataclass, fields, replace
from typing import Any, Final, Literal, get_args

from gops.engine.checks import check_choice, show, whole_number
from gops.errors import ArgumentError, RulesError

Ties = Literal["carry", "discard", "first", "cancel"]
PrizeOrder = Literal["shuffled", "descending", "ascending"]
Objective = Literal["win", "points"]

TIE_RULES: Final[tuple[Ties, ...]] = get_args(Ties)
PRIZE_ORDERS: Final[tuple[PrizeOrder, ...]] = get_args(PrizeOrder)
MAX_CARDS: Final = 13
MAX_PLAYERS: Final = 6
CARD_SYMBOLS: Final = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


@dataclass(frozen=True, slots=True)
class Rules:
    """One variant of the game. The defaults are the standard rules.

    Attributes:
        cards: Cards in each suit, 1 to 13.
        players: 2 to 6.
        ties: What a tie for the highest bid does with the stake: `carry` it to the next prize,
            `discard` it, or give it to the tied bid that was laid `first`. With `cancel`, equal
            bids drop out, and the highest that is left wins; if none is, the stake is carried.
        first_to_target: Stop as soon as someone has `target` points.
        open_discards: Whether a screen may show spent cards. A bot's view is the same either way.
        prize_order: `shuffled`, or known to all: `descending` or `ascending`.
        open_bids: If false, a seat learns only who took each prize, until the game is over.
    """

    cards: int = MAX_CARDS
    players: int = 2
    ties: Ties = "carry"
    first_to_target: bool = False
    open_discards: bool = True
    prize_order: PrizeOrder = "shuffled"
    open_bids: bool = True

    def __post_init__(self) -> None:
        for name, low, high in (("cards", 1, MAX_CARDS), ("players", 2, MAX_PLAYERS)):
            number = whole_number(name, getattr(self, name), low, high, RulesError)
            object.__setattr__(self, name, number)
        check_choice("ties", self.ties, TIE_RULES, RulesError)
        check_choice("prize_order", self.prize_order, PRIZE_ORDERS, RulesError)
        for name in ("first_to_target", "open_discards", "open_bids"):
            if not isinstance(flag := getattr(self, name), bool):
                raise RulesError(f"{name} must be true or false, not {show(flag)}")

    def __setstate__(self, state: list[Any]) -> None:
        """A pickle lists the fields in order. Any added since it was made take their defaults."""
        Rules.__init__(self, *state)

    @staticmethod
    def preset(name: str, **changes: Any) -> "Rules":
        """The rules called `standard`, `h2g2` or `hidden`, with any fields changed."""
        check_choice("the preset", name, tuple(PRESETS), RulesError)
        if unknown := changes.keys() - {field.name for field in fields(Rules)}:
            raise RulesError(f"there is no rule called {min(unknown)}")
        return replace(PRESETS[name], **changes)

    @property
    def total(self) -> int:
        """The points in the prize suit."""
        return self.cards * (self.cards + 1) // 2

    @property
    def target(self) -> int:
        """The score that ends a game played with `first_to_target`."""
        return self.total // self.players + 1

    @property
    def carries(self) -> bool:
        """Whether a stake that nobody takes goes with the next prize."""
        return self.ties in ("carry", "cancel")

    @property
    def fixed_prizes(self) -> tuple[int, ...] | None:
        """The prizes in the order that they are turned up, or None if they are shuffled."""
        if self.prize_order == "shuffled":
            return None
        return tuple(sorted(range(1, self.cards + 1), reverse=self.prize_order == "descending"))


PRESETS: Final = {
    "standard": Rules(),
    "h2g2": Rules(ties="first", first_to_target=True),
    "hidden": Rules(ties="discard", prize_order="descending", open_bids=False),
}


@dataclass(frozen=True, slots=True)
class Round:
    """A round that has been played.

    Attributes:
        prize: The card that was turned up.
        stake: The prize plus the pot that was carried to it.
        bids: Each seat's card. In a view, 0 stands for one that is hidden.
        winner: The seat that took the stake, or None after a tie.
        order: The seats in the order they laid their cards. None if it was not given
            and the rules have no use for it.
    """

    prize: int
    stake: int
    bids: tuple[int, ...]
    winner: int | None
    order: tuple[int, ...] | None


def check_objective(objective: object, error: type[ArgumentError] = ArgumentError) -> None:
    if not isinstance(objective, str) or objective not in get_args(Objective):
        raise error(f"objective must be win or points, not {show(objective)}")
