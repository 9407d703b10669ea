from enum import IntEnum
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from gops.hidden.tree import Numbers, Tree, Weights

class Task(IntEnum):
    EVALUATE = 0
    RESPOND = 1
    LEARN = 2
    PREDICT = 3

@final
class Sweep:
    def __new__(cls, tree: Tree, results: NDArray[np.float64]) -> Self: ...
    @property
    def value(self) -> float: ...
    def accumulate(self, publics: Numbers, ours: Weights, sums: Weights, share: float) -> None: ...
    def sweep(
        self,
        publics: Numbers,
        task: Task,
        ours: Weights,
        theirs: Weights,
        regrets: Weights | None = None,
        sums: Weights | None = None,
        discounts: tuple[float, float] = ...,
        foresight: float = 0.0,
    ) -> None: ...

def read_mixes(
    hands: NDArray[np.uint16], mixes: NDArray[np.float64], weights: Weights, tolerance: float
) -> tuple[int, int]: ...
def write_mixes(
    hands: NDArray[np.uint16], weights: Weights, mixes: NDArray[np.float64]
) -> None: ...
def mix_of(weights: Weights) -> list[float]: ...
