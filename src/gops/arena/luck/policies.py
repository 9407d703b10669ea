"""Finding the mix that each of a bot's bids is drawn from, and holding a policy to its bids."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any, Final

from gops._core import View
from gops.arena.luck.values import Mix
from gops.engine._rng import Rng
from gops.engine.checks import show
from gops.runners.faults import describe_position

MIX_TOLERANCE: Final = 1e-6
MORE_DRAWS: Final = 3  # With the real bid, they take out three quarters of the luck of its draw.


def as_mix(stated: object, hand: tuple[int, ...]) -> Mix | None:
    """What a policy returned, if it maps cards in the hand to chances that sum to 1."""
    if not isinstance(stated, Mapping):
        return None
    try:
        mix = {card: chance + 0.0 for card, chance in stated.items() if chance != 0}
        total = math.fsum(mix.values())
        valid = abs(total - 1) <= MIX_TOLERANCE and all(c in hand and mix[c] > 0 for c in mix)
    except (TypeError, ValueError, OverflowError):
        return None
    return {card: float(mix[card] / total) for card in hand if card in mix} if valid else None


def mix_of(bids: list[int]) -> Mix:
    return {card: count / len(bids) for card, count in sorted(Counter(bids).items())}


class GameMixes:
    """One bot's mixes in one game, and the first bid that plainly did not follow its policy."""

    def __init__(self) -> None:
        self.mixes: dict[int, Mix] = {}  # By round, from 0.
        self.contradiction = ""

    def bid(self, bot: Any, view: View, rng: Rng, spare: Rng | None) -> int:
        """Have the bot bid as it would have anyway, and note the mix.

        `spare` is for a built-in bot, which is not changed by being asked. If it has no policy, it
        bids a few more times: the real bid is as likely to be any one of them as any other.
        """
        choice, number = len(view.hand) > 1, view.rules.cards - len(view.hand)
        # The policy is asked first, so that it cannot depend on the card that was drawn.
        stated = bot.policy(view) if choice and hasattr(bot, "policy") else None
        card: int = bot.bid(view, rng)
        if stated is None:
            if choice and spare:
                more = [bot.bid(view, spare) for _ in range(MORE_DRAWS)]
                self.mixes[number] = mix_of([card, *more])
        elif (mix := as_mix(stated, view.hand)) and card in mix:
            self.mixes[number] = mix
        elif not self.contradiction:
            what = f"no chance to its bid of {card}" if mix else f"{show(stated)}, which is no mix,"
            self.contradiction = f"its policy gave {what} in {describe_position(view)}"
        return card
