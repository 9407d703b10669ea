from enum import IntEnum
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

class Task(IntEnum):
    EVALUATE = 0
    RESPOND = 1
    LEARN = 2

@final
class Sweep:
    def __new__(
        cls, cards: int, decided: NDArray[np.bool_], results: NDArray[np.float64]
    ) -> Self: ...
    @property
    def value(self) -> float: ...
    def weigh(self, theirs: NDArray[np.float64], branch: NDArray[np.int16]) -> None: ...
    def back_up(
        self,
        ours: NDArray[np.float64],
        publics: NDArray[np.int16],
        task: Task,
        discounts: tuple[float, float],
    ) -> None: ...
    def accumulate(
        self, sums: NDArray[np.float64], weights: NDArray[np.float64], scale: float
    ) -> None: ...

def read_mixes(
    hands: NDArray[np.uint8],
    mixes: NDArray[np.float64],
    weights: NDArray[np.float64],
    tolerance: float,
) -> tuple[int, int]: ...
def write_mixes(
    hands: NDArray[np.uint8], weights: NDArray[np.float64], mixes: NDArray[np.float64]
) -> None: ...
def mix_of(weights: NDArray[np.float64]) -> list[float]: ...
