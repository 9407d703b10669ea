"""The rules of a hidden-bid game, the results that they give, and the memory that it takes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Final, Literal, NamedTuple, Self, get_args

import numpy as np
from numpy.typing import NDArray

from gops.engine import machine
from gops.engine.checks import check_choice, show, whole_number
from gops.engine.rules import Objective, Rules, check_objective
from gops.errors import ArgumentError, RulesError
from gops.hidden.methods import Method, array_rows
from gops.hidden.tree import LOST, TIED, UNPLAYED, WON, Tree, cards_left, public_outcomes, tree_of

MIN_CARDS: Final = 2
MAX_CARDS: Final = 9
SEATS: Final = (0, 1)

Ties = Literal["discard", "carry"]

BASE_BYTES: Final = 80_000_000  # Python and NumPy.
WEIGHT_BYTES: Final = 8
# For each sequence: the tree, a sweep's values and a best response. Measured at 9 cards.
SWEEP_BYTES: Final = 18


@dataclass(frozen=True, init=False, repr=False)
class HiddenGame:
    """Two players, who learn who took each prize but never the other's bid.

    Attributes:
        cards: Cards in each suit, 2 to 9.
        prizes: Their order, known to both. Give `descending`, `ascending` or the cards.
        objective: `win` pays 1, 0 or -1. `points` pays half the margin, as OpenSpiel does.
        ties: `discard` a tied prize, or `carry` it to the next.
    """

    cards: int
    prizes: tuple[int, ...]
    objective: Objective
    ties: Ties = "discard"  # Also for pickles that are older than this field.

    def __init__(
        self,
        cards: int,
        prizes: str | Iterable[int] = "descending",
        objective: Objective = "win",
        ties: Ties = "discard",
    ) -> None:
        cards = whole_number("with hidden bids, cards", cards, MIN_CARDS, MAX_CARDS, RulesError)
        check_objective(objective, RulesError)
        if not isinstance(ties, str) or ties not in get_args(Ties):
            raise RulesError(f"ties must be discard or carry, not {show(ties)}")
        object.__setattr__(self, "cards", cards)
        object.__setattr__(self, "prizes", _checked_prizes(prizes, cards))
        object.__setattr__(self, "objective", objective)
        object.__setattr__(self, "ties", ties)

    @classmethod
    def from_rules(cls, rules: Rules, objective: Objective = "win") -> Self:
        """The game of these rules. Raises RulesError, with the reason, if they are beyond it."""
        if obstacle := obstacle_in(rules):
            raise RulesError(obstacle)
        # Whoever reaches the target holds most of the points, so stopping there changes no winner.
        if rules.first_to_target and objective == "points":
            raise RulesError("a game that stops at a target is solved to win, not for points")
        ties: Ties = "carry" if rules.carries else "discard"
        return cls(rules.cards, rules.prize_order, objective, ties)

    @property
    def state_count(self) -> int:
        """The information states of both seats: the rows of a policy's array."""
        return len(SEATS) * whole_tree(self).state_count

    @property
    def order(self) -> str:
        """`descending`, `ascending`, or else the prizes with spaces between."""
        names = {prizes: name for name, prizes in _named_orders(self.cards).items()}
        return names.get(self.prizes, " ".join(map(str, self.prizes)))

    def __repr__(self) -> str:
        ties = ", ties='carry'" if self.ties == "carry" else ""
        fields = f"cards={self.cards}, prizes={self.prizes}, objective={self.objective!r}{ties}"
        return f"HiddenGame({fields})"

    def __str__(self) -> str:
        aim = "to win" if self.objective == "win" else "for points"
        ties = "ties carry, " if self.ties == "carry" else ""
        return f"{self.cards} cards, prizes {self.order}, {ties}playing {aim}"


Game = HiddenGame | Rules  # Rules are played to win.


def obstacle_in(rules: Rules) -> str | None:
    """Why these rules are no HiddenGame with any number of cards, if they are not."""
    if not isinstance(rules, Rules):
        return f"rules must be a gops.Rules, not {show(rules)}"
    if rules.open_bids:
        return "these rules have open bids, which gops.solver solves"
    if rules.players != len(SEATS):
        return f"hidden bids are solved only for two players: {rules.players} have no minimax value"
    if rules.prize_order == "shuffled":
        return (
            "hidden bids are solved only with prizes descending or ascending, "
            "as shuffling them makes the game far larger"
        )
    if rules.ties == "first":
        return (
            "hidden bids are not solved with ties going to the first card, "
            "as who laid first then tells something of the bids"
        )
    return None


def checked_game(game: Game) -> HiddenGame:
    if isinstance(game, Rules):
        return HiddenGame.from_rules(game)
    if not isinstance(game, HiddenGame):
        raise ArgumentError(f"game must be a HiddenGame or gops.Rules, not {show(game)}")
    return game


def check_openspiel_ties(game: HiddenGame) -> None:
    if game.ties != "discard":
        raise RulesError("OpenSpiel's game discards a tied prize, and this one carries it")


class Standings(NamedTuple):
    """For each public state, how the game stands for the seat that saw those outcomes.

    Attributes:
        settled: Whether the result is certain, whatever is bid.
        results: The payoff where it is, and 0 elsewhere.
    """

    leads: NDArray[np.int_]
    settled: NDArray[np.bool_]
    results: NDArray[np.float64]


@lru_cache(maxsize=4)
def standings(game: HiddenGame) -> Standings:
    outcomes = public_outcomes(game.cards)
    if game.cards == 2:  # The first round decides the second, as each player has the other card.
        outcomes = outcomes.copy()
        outcomes[1:4, 1] = WON, TIED, LOST
    leads, unclaimed = np.zeros((2, len(outcomes)), np.int_)
    for outcome, prize in zip(outcomes.T, game.prizes, strict=True):
        stakes = unclaimed + prize
        leads += np.select([outcome == WON, outcome == LOST], [stakes, -stakes])
        carried = (outcome == TIED) & (game.ties == "carry")
        unclaimed = np.where(carried | (outcome == UNPLAYED), stakes, 0)
    over = outcomes[:, -1] != UNPLAYED
    if game.objective == "points":
        return Standings(leads, over, np.where(over, leads / 2, 0.0))
    settled = over | (abs(leads) > unclaimed)
    return Standings(leads, settled, np.where(settled, np.sign(leads), 0.0))


def whole_tree(game: HiddenGame) -> Tree:
    """Every state, as users see them."""
    return tree_of(game.cards, frozenset())


@lru_cache(maxsize=4)
def unsettled_tree(game: HiddenGame) -> Tree:
    """The states where a bid can still change the result, which are all that a sweep needs."""
    settled = standings(game).settled & (cards_left(game.cards) > 1)
    return tree_of(game.cards, frozenset(map(int, np.flatnonzero(settled))))


def memory_needed(game: Game, method: Method = "dcfr") -> int:
    """Roughly how many bytes a process needs to solve the game."""
    tree = unsettled_tree(checked_game(game))
    check_choice("method", method, get_args(Method))
    return BASE_BYTES + sweep_bytes(tree) + policy_bytes(tree, sum(array_rows(method)))


def sweep_bytes(tree: Tree) -> int:
    return SWEEP_BYTES * tree.sequence_count


def policy_bytes(tree: Tree, rows: int = len(SEATS)) -> int:
    return rows * WEIGHT_BYTES * tree.sequence_count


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
