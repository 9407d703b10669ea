"""Whether a bot's bids are drawn from the mixes that it states.

Each trait of a bid, less its mean under the mix, adds up to a martingale if they are. Since
exp(x - x²/6) <= 1 + x + x²/3 (Delyon 2009), so does no better than a fair bet
exp(λ·drift - λ²·spread/2), for any λ. Its mean over normal λ and over the traits is the wealth
below, and by Ville's inequality that ever reaches 1/p with a chance of at most p. This holds for
any number of bids, for bots that learn, and however often it is looked at.
"""

import math
from collections.abc import Iterable
from typing import Final

from gops.arena.luck.values import mean
from gops.engine._position import Position

FALSE_ALARM: Final = 1e-4  # The most often that an honest bot is accused.
TRAITS: Final = 6
STRAYED: Final = "its bids strayed from its policy's chances further than luck can explain"


class Evidence:
    """For each trait, its drift from what the mixes led one to expect, and the spread of that."""

    def __init__(self) -> None:
        self.sums = [[0.0, 0.0] for _ in range(TRAITS)]

    def add(
        self, position: Position, seat: int, bid: int, chances: list[float], worth: list[float]
    ) -> None:
        """Count a bid. `chances` and `worth` are by rank in the hand."""
        laid = position.hands[seat].index(bid)
        for sums, trait in zip(self.sums, _traits(position, seat, chances, worth), strict=True):
            expected = mean(chances, trait)
            squares = [(value - expected) ** 2 for value in trait]
            sums[0] += trait[laid] - expected
            sums[1] += (squares[laid] + 2 * mean(chances, squares)) / 3


def _traits(
    position: Position, seat: int, chances: list[float], worth: list[float]
) -> list[list[float]]:
    """Ways in which bids might stray, each as a number for every card in the hand."""
    hand, stake, cards = position.hands[seat], position.stake, position.rules.cards
    heights = [2 * rank / (len(hand) - 1) - 1 for rank in range(len(hand))]
    size = 2 * min(stake / cards, 1) - 1
    return [
        worth,  # A drift in this is what would bias the score.
        heights,
        [height * height for height in heights],
        [height * size for height in heights],
        [1 / (1 + abs(card - stake)) for card in hand],
        [math.log(chance) if chance else 0.0 for chance in chances],
    ]


def contradicts(sums: Iterable[Iterable[float]], tests: int = 1) -> bool:
    """Whether these totals of `Evidence.sums` are too far from what an honest bot gives.

    `tests` is how many such totals are looked at for one bot.
    """
    logs = [drift**2 / (2 * (1 + spread)) - math.log1p(spread) / 2 for drift, spread in sums]
    enough = -math.log(FALSE_ALARM / TRAITS / tests)
    return sum(math.exp(min(log - enough, 0)) for log in logs) >= 1
