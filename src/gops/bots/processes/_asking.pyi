from typing import Final

from typing_extensions import disjoint_base

from gops._core import View
from gops.bots.processes.child import Child
from gops.engine._rng import Rng
from gops.engine.rules import Rules

VIEW_MARK: Final[bytes]
VIEW_BYTES: Final[int]

@disjoint_base
class Channel:
    input: int
    output: int
    slow: bool
    answers: int
    unread: bytes

@disjoint_base
class Asker:
    def __init__(self, child: Child, limit: float) -> None: ...
    @property
    def child(self) -> Child: ...
    @property
    def limit(self) -> float: ...
    def bid(self, view: View, rng: Rng | None = None) -> int: ...
    def settle(self) -> None: ...

class ViewAsker(Asker): ...

@disjoint_base
class LineAsker(Asker):
    def forget_game(self) -> None: ...
    def finish(self, view: View) -> None: ...

def pack_view(view: View) -> bytes: ...
def unpack_view(rules: Rules, data: bytes) -> View: ...
