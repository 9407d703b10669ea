from typing_extensions import disjoint_base

from gops._core import View
from gops.bots._base import MixedBot

CRAZY_BYTES: int

@disjoint_base
class Crazy(MixedBot):
    def __init__(self, exploit: float = 1) -> None: ...
    def finish(self, view: View) -> None: ...
    @property
    def exploit(self) -> float: ...
