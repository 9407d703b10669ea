import numpy as np
from numpy.typing import NDArray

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
