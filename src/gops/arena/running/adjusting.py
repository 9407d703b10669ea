"""For an adjusted score: finds the mix behind each bid that is made on a board."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from types import SimpleNamespace

from gops._core import View
from gops.arena._loop import Board
from gops.arena.luck.policies import GameMixes
from gops.arena.luck.sums import LuckCounter
from gops.arena.luck.values import Values
from gops.arena.statistics.tally import Tally
from gops.bots.protocol import Bot
from gops.engine._rng import Rng


class BoardMixes:
    """The mixes of a board's two players in each of its games. The board must keep a log."""

    def __init__(self, board: Board, builtin: Sequence[bool]) -> None:
        self._board, self._builtin = board, builtin
        self._games: dict[int, list[GameMixes]] = defaultdict(lambda: [GameMixes(), GameMixes()])

    def watched(self, bots: Sequence[Bot]) -> list[Bot]:
        """For each player, a bot that bids just as its own does."""
        return [
            SimpleNamespace(
                bid=partial(self._bid, player, bot), finish=getattr(bot, "finish", None)
            )
            for player, bot in enumerate(bots)
        ]

    def tally(self, first: int, unit: int, forfeiters: Mapping[int, int]) -> Tally:
        """The luck in the games from number `first` on, given who forfeited which."""
        counter = LuckCounter(unit, Values("win"))
        for number, (game, seated) in enumerate(self._board.logged_games(), first):
            if self._board.halted:
                break
            counter.add(number, game, seated, self._games[number], forfeiters.get(number))
        return counter.tally()

    def _bid(self, player: int, bot: Bot, view: View, rng: Rng) -> int:
        spare = None
        if self._builtin[player]:
            spare = Rng(self._board.visit_seed(player), game=len(view.hand))
        return self._games[self._board.game][player].bid(bot, view, rng, spare)
