"""What a bot is."""

from typing import Protocol

from gops._core import View
from gops.engine._rng import Rng


class Bot(Protocol):
    """Any object with a `bid` method.

    Two more methods are optional: `finish(view)` is called with the last view of each game, for a
    bot that learns, and `policy(view)` returns its mix as a dict from card to probability.
    """

    def bid(self, view: View, rng: Rng) -> int:
        """Choose a card from `view.hand`, taking any randomness from `rng`."""
        ...
