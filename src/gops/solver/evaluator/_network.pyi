from struct import Struct
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

HEADER: Struct
MAGIC: bytes
VERSION: int
FEATURES: int

@final
class Network:
    def __new__(cls, data: bytes, win: bool) -> Self: ...

def inputs_after(
    bids: NDArray[np.int16], win: bool
) -> tuple[NDArray[np.float32], NDArray[np.int8]]: ...
