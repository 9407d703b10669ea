"""Seats bots on a board so that the mix behind each of their bids is noted."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from gops._core import View
from gops.arena.entrants._outsider import Outsider
from gops.arena.luck.mixes import MixNotes
from gops.arena.luck.sums import LuckCounter
from gops.arena.luck.values import Values
from gops.arena.running._loop import Board
from gops.arena.statistics.tally import Tally
from gops.bots.protocol import Bot
from gops.engine._rng import Rng
from gops.engine.rules import Rules


class BoardNotes:
    """The mixes of a board's two players in each of its games. The board must keep a log."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self._board, self._rules = board, rules
        self._games: dict[int, Sequence[MixNotes]] = defaultdict(lambda: (MixNotes(), MixNotes()))

    def noted(self, bots: Sequence[Bot]) -> list[Bot]:
        """For each player, a bot that bids just as its own does."""
        noted: list[Bot] = []
        for player, bot in enumerate(bots):
            stand_in = _NotedBot(self, player, bot)
            outside = isinstance(bot, Outsider)
            noted.append(Outsider(stand_in, self._rules, 0, remote=True) if outside else stand_in)
        return noted

    def bid(self, player: int, bot: Bot, view: View, rng: Rng) -> int:
        spare = None
        if not isinstance(bot, Outsider):
            spare = Rng(self._board.visit_seed(player), game=len(view.hand))
        return self._games[self._board.game][player].bid(bot, view, rng, spare)

    def tally(self, first: int, unit: int, forfeiters: Mapping[int, int]) -> Tally:
        """The luck in the games from number `first` on, given who forfeited which."""
        counter = LuckCounter(unit, Values("win"))
        for number, (game, seated) in enumerate(self._board.logged_games(), first):
            if self._board.halted:
                break
            counter.add(number, game, seated, self._games[number], forfeiters.get(number))
        return counter.tally()


class _NotedBot:
    def __init__(self, notes: BoardNotes, player: int, bot: Any) -> None:
        self._notes, self._player, self._bot = notes, player, bot
        self.finish, self.leave = getattr(bot, "finish", None), getattr(bot, "leave", None)

    def bid(self, view: View, rng: Rng) -> int:
        return self._notes.bid(self._player, self._bot, view, rng)
