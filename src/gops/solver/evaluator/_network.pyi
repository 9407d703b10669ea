from collections.abc import Iterable
from struct import Struct
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from gops.engine.rules import Ties

HEADER: Struct
MAGIC: bytes
VERSION: int
FEATURES: int

@final
class Network:
    def __new__(cls, data: bytes, win: bool) -> Self: ...
    def matrix(
        self,
        ties: Ties,
        mine: Iterable[int],
        theirs: Iterable[int],
        later: Iterable[int],
        stake: int,
        lead: int,
    ) -> list[list[float]]: ...

def inputs_after(
    bids: NDArray[np.int16], win: bool
) -> tuple[NDArray[np.float32], NDArray[np.int8]]: ...
