"""Whole sweeps of a game, with the public states of each round shared among threads."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Final

import numpy as np

from gops.engine.work import checked_jobs
from gops.hidden._sweep import Sweep, Task
from gops.hidden.game import HiddenGame, standings, unsettled_tree
from gops.hidden.methods import Lesson
from gops.hidden.tree import Numbers, Tree, Weights, cards_left

STATES_PER_THREAD: Final = 5000  # Fewer take less time than waking a thread.

Stage = list[Numbers]  # Public states, in a part for each thread.


def _stages(tree: Tree, jobs: int) -> list[Stage]:
    """From the first round on. The last choice is swept with any round before it."""
    sizes, stages = np.diff(tree.first_states), list[Stage]()
    for bids in range(tree.cards, 2, -1) or [2]:
        publics = np.flatnonzero((cards_left(tree.cards) == bids) & (sizes > 0))
        publics = publics[sizes[publics].argsort()]  # So that the parts are about equal.
        parts = max(1, min(jobs, sizes[publics].sum() // STATES_PER_THREAD))
        if stages and len(stages[-1]) == parts == 1:  # A call takes longer than a small round.
            publics = np.append(stages.pop()[0], publics)
        stages.append([publics[part::parts].copy() for part in range(parts)])
    return stages


class Sweeper:
    """Each sum is made by one thread in one order, so the number of threads changes no result.

    All weights are laid out for the game's `unsettled_tree`.
    """

    def __init__(self, game: HiddenGame, jobs: int | None) -> None:
        tree = unsettled_tree(game)
        self._stages = _stages(tree, checked_jobs(jobs))
        self._sweep = Sweep(tree, standings(game).results)
        # A pool starts its threads when they are needed, and they end when it is dropped.
        self._pool = ThreadPoolExecutor(max(map(len, self._stages)))

    def value(self, task: Task, ours: Weights, theirs: Weights) -> float:
        """EVALUATE our weights against theirs, or RESPOND to theirs in ours."""
        self._run(self._stages[::-1], self._sweep.sweep, task, ours, theirs)
        return self._sweep.value

    def exploitability(self, weights: Iterable[Weights]) -> float:
        """Of a policy, given each seat's weights, or those that both use."""
        gains = [self.value(Task.RESPOND, np.empty_like(theirs), theirs) for theirs in weights]
        return max(0.0, sum(gains) / len(gains))  # Rounding can take an equilibrium below 0.

    def learn(
        self, ours: Weights, theirs: Weights, regrets: Weights, sums: Weights, lesson: Lesson
    ) -> None:
        """Add our policy to the sums, and then learn from a game against theirs.

        Without foresight, our weights are the regrets themselves.
        """
        share, discounts, foresight = lesson
        task = Task.PREDICT if foresight else Task.LEARN
        self._run(self._stages, self._sweep.accumulate, ours, sums, share)
        arguments = task, ours, theirs, regrets, sums, discounts, foresight
        self._run(self._stages[::-1], self._sweep.sweep, *arguments)

    def _run(self, stages: list[Stage], work: Callable[..., None], *arguments: object) -> None:
        for first, *others in stages:
            begun = [self._pool.submit(work, part, *arguments) for part in others]
            work(first, *arguments)
            for future in begun:
                future.result()
