from typing import Any, Final, Self

from typing_extensions import disjoint_base

from gops._core import View
from gops.bots._base import NativeBot
from gops.bots.protocol import Bot
from gops.engine._rng import Rng
from gops.engine.rules import Rules

VIEW_MARK: Final[bytes]
VIEW_BYTES: Final[int]

def inherits_policy(bot: object) -> bool: ...

@disjoint_base
class PythonBot(NativeBot):
    def __new__(cls, bot: Bot, rules: Rules, rng: Rng | None = None) -> Self: ...
    def __init__(self, bot: Bot, rules: Rules, rng: Rng | None = None) -> None: ...
    @property
    def finishes(self) -> bool: ...
    def bid(self, view: View, rng: Rng | None = None) -> int: ...
    def policy(self, view: View) -> Any: ...
    def finish(self, view: View) -> None: ...
    def release(self) -> bool: ...

@disjoint_base
class Channel:
    input: int
    output: int
    slow: bool
    answers: int
    unread: bytes

@disjoint_base
class RemoteBot(NativeBot):
    child: Any
    rules: Rules
    limit: float
    asked: bool

class ViewBot(RemoteBot): ...

@disjoint_base
class LineBot(RemoteBot):
    def forget_game(self) -> None: ...
    def tell_end(self, view: View) -> None: ...

def pack_view(view: View) -> bytes: ...
def unpack_view(rules: Rules, data: bytes) -> View: ...
