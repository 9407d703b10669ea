"""What a run asks of its language models: how much it will, and how much it did."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from gops._core import View
from gops.arena.settings import Settings
from gops.arena.statistics.tally import Tally, add_counts
from gops.runners.runner import Runner


@dataclass(frozen=True)
class Usage:
    """What a language model used in the games that were counted. Tokens are as its server says."""

    bot: str
    requests: int
    input_tokens: int
    output_tokens: int


class Requests:
    """Keeps the requests of these runners, each under the number of the game in progress.

    Attributes:
        usage: For each runner, the counts of a Usage. It is empty if none is a model.
    """

    def __init__(self, runners: Sequence[Runner], game: Callable[[], int] = int) -> None:
        self.by_game: dict[int, list[dict[str, Any]]] = defaultdict(list)
        self.usage: list[list[int]] = []
        for player, runner in enumerate(runners):
            if runner.entrant.is_model:
                self.usage = [[0, 0, 0] for _ in runners]
                runner.listener = partial(self._keep, player, game)

    def _keep(self, player: int, game: Callable[[], int], view: View, exchange: Any) -> None:
        counts = [1, exchange.input_tokens, exchange.output_tokens]
        self.usage[player] = add_counts(self.usage[player], counts)
        where = {"seat": view.seat, "round": len(view.rounds) + 1}
        self.by_game[game()].append(where | exchange._asdict())


def announce(bot: str, requests: int) -> None:
    """Before any is made. Unless logging is set up otherwise, this goes to stderr."""
    import logging

    from gops.engine.checks import printable

    logging.getLogger("gops").warning(
        "%s will make up to %s requests, and one more for each answer that cannot be played.",
        printable(bot),
        f"{requests:,}",
    )


def announce_games(settings: Settings, tallies: Sequence[Tally]) -> None:
    for number, entrant in enumerate(settings.entrants):
        lineups = zip(settings.lineups, tallies, strict=True)
        if entrant.is_model:
            games = sum(settings.games - t.games for lineup, t in lineups if number in lineup)
            announce(entrant.name, games * (settings.rules.cards - 1))  # The last card is forced.


def count_usage(settings: Settings, tallies: Sequence[Tally]) -> tuple[Usage, ...]:
    totals = {n: [0, 0, 0] for n, entrant in enumerate(settings.entrants) if entrant.is_model}
    for lineup, tally in zip(settings.lineups, tallies, strict=True):
        for number, counts in zip(lineup, tally.usage, strict=False):
            if number in totals:
                totals[number] = add_counts(totals[number], counts)
    return tuple(Usage(settings.entrants[n].name, *counts) for n, counts in totals.items())
