"""What positions and bids are worth, quickly enough to ask in every round of every game."""

from operator import mul
from typing import TYPE_CHECKING

from gops.engine._position import Position

# The solver is imported late, as every match and every bot's process loads this file.
if TYPE_CHECKING:
    from gops.engine.rules import Objective

Mix = dict[int, float]
Matrix = list[list[float]]


class Values:
    """Values under best play, for two players. Each thread needs its own."""

    def __init__(self, objective: "Objective") -> None:
        from gops.solver._payoffs import Payoffs
        from gops.solver.analysis import QUICK_CARDS

        self.objective, self._payoffs = objective, Payoffs(objective == "win")
        self._exact_cards = QUICK_CARDS[objective]

    def matrix(self, position: Position, seat: int = 0) -> Matrix:
        """The seat's value after each pair of bids, by the rank of its card and of the other's."""
        hands, scores = position.hands, position.scores
        matrix, _ = self._payoffs.matrix(
            position.rules,
            self._exact_cards,
            hands[seat],
            hands[1 - seat],
            position.later,
            position.stake,
            scores[seat] - scores[1 - seat],
        )
        return matrix

    def value(self, position: Position) -> float:
        """Seat 0's value."""
        from gops.solver._matrix import solve_game

        if not position.over:
            return solve_game(self.matrix(position))[0]
        lead = position.scores[0] - position.scores[1]
        return (lead > 0) - (lead < 0) if self.objective == "win" else lead


def by_rank(mix: Mix, hand: tuple[int, ...]) -> list[float]:
    return [mix.get(card, 0.0) for card in hand]


def mean(chances: list[float], values: list[float]) -> float:
    return float(sum(map(mul, chances, values)))


def worths(matrix: Matrix, their_chances: list[float]) -> list[float]:
    """What each row earns against a mix of the columns."""
    return [mean(their_chances, row) for row in matrix]


def turned_round(matrix: Matrix) -> Matrix:
    """The same matrix from the other seat."""
    return [[-payoff for payoff in column] for column in zip(*matrix, strict=True)]
