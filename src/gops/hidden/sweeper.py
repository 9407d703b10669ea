"""Whole sweeps of a game, shared among threads by branches of the public states."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from gops.engine.work import checked_jobs
from gops.hidden._sweep import Sweep, Task
from gops.hidden.game import SEATS, HiddenGame
from gops.hidden.tree import LOST, OUTCOMES, UNPLAYED, WON, Weights, public_outcomes

# The rounds before the branches part, by cards. A branch then about fits a core's cache. Smaller
# games are one branch, as they take less time than waking a thread.
TRUNK_ROUNDS: Final = {7: 2, 8: 4}

Publics = NDArray[np.int16]


def _results(game: HiddenGame) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """For each public state, whether its result is certain, and our payoff if it is."""
    outcomes, prizes = public_outcomes(game.cards), np.array(game.prizes)
    lead = (outcomes == WON) @ prizes - (outcomes == LOST) @ prizes
    to_come = (outcomes == UNPLAYED) @ prizes
    if game.objective == "win":
        return (to_come == 0) | (abs(lead) > to_come), np.sign(lead).astype(np.float64)
    return to_come == 0, lead / 2


def _trunk_and_branches(cards: int, decided: NDArray[np.bool_]) -> tuple[Publics, list[Publics]]:
    """The public states that matter: the undecided ones, and the first decided on each line."""

    def down_to(end: int, public: int, played: int) -> list[int]:
        """This public state and those below it, until `end` rounds are played."""
        found = [public]
        if played < end and not decided[public]:
            for outcome in OUTCOMES:
                found += down_to(end, 3 * public + 1 + outcome, played + 1)
        return sorted(found)

    trunk, branches = [], []
    trunk_rounds = TRUNK_ROUNDS.get(cards, 0)
    for public in down_to(trunk_rounds, 0, 0):
        played = int((public_outcomes(cards)[public] != UNPLAYED).sum())
        if played < trunk_rounds and not decided[public]:
            trunk.append(public)
        else:
            branches.append(np.array(down_to(cards - 2, public, played), np.int16))
    branches.sort(key=len, reverse=True)  # So that the threads end together.
    return np.array(trunk, np.int16), branches


class Sweeper:
    """Each sum is made by one thread in one order, so the number of threads changes no result."""

    def __init__(self, game: HiddenGame, jobs: int | None) -> None:
        decided, results = _results(game)
        self._trunk, self._branches = _trunk_and_branches(game.cards, decided)
        threads = min(checked_jobs(jobs), len(self._branches))
        self._sweep = Sweep(game.cards, decided, results)
        # A pool's threads end when it is dropped.
        self._pool = ThreadPoolExecutor(threads) if threads > 1 else None

    def sweep(
        self, task: Task, ours: Weights, theirs: Weights, discounts: tuple[float, float] = (1, 1)
    ) -> float:
        """Do the task at each of our states, and return our value."""

        def sweep_branch(branch: Publics) -> None:
            self._sweep.weigh(theirs, branch)
            self._sweep.back_up(ours, branch, task, discounts)

        self._each(sweep_branch, self._branches)
        self._sweep.back_up(ours, self._trunk, task, discounts)
        return self._sweep.value

    def exploitability(self, weights: Iterable[Weights]) -> float:
        """Of a policy, given each seat's weights."""
        gains = [self.sweep(Task.RESPOND, np.empty_like(theirs), theirs) for theirs in weights]
        return max(0.0, sum(gains) / len(SEATS))  # Rounding can take an equilibrium below 0.

    def accumulate(self, sums: Weights, weights: Weights, scale: float) -> None:
        """Add both seats' policies to the sums that make their average."""
        self._each(lambda seat: self._sweep.accumulate(sums[seat], weights[seat], scale), SEATS)

    def _each(self, work: Callable[[Any], None], items: Iterable[Any]) -> None:
        list(self._pool.map(work, items) if self._pool else map(work, items))
