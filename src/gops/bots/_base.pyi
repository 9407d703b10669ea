from typing import Any, Self

from typing_extensions import disjoint_base

from gops._core import View
from gops._rng import Rng
from gops.bots.protocol import Bot
from gops.rules import Rules

@disjoint_base
class NativeBot:
    def bid(self, view: View, rng: Rng) -> int: ...
    def __getstate__(self) -> dict[str, Any]: ...
    def __setstate__(self, state: dict[str, Any]) -> None: ...

class MixedBot(NativeBot):
    def policy(self, view: View) -> dict[int, float]: ...
    @property
    def positional(self) -> bool: ...

@disjoint_base
class PythonBot(NativeBot):
    def __new__(cls, bot: Bot, rules: Rules) -> Self: ...
    @property
    def bot(self) -> Bot: ...
