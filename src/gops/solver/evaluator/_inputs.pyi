import numpy as np
from numpy.typing import NDArray

FEATURES: int

def inputs_after(
    bids: NDArray[np.int16], win: bool
) -> tuple[NDArray[np.float32], NDArray[np.int8]]: ...
