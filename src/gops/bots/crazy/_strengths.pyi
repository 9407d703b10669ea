from collections.abc import Sequence
from typing import final

from gops._core import View

SHAPE: tuple[int, ...]

@final
class StrengthNetwork:
    def __new__(cls, data: bytes) -> StrengthNetwork: ...

def inputs_for(view: View, styles: list[dict[str, float]], bids: Sequence[int]) -> bytes: ...
