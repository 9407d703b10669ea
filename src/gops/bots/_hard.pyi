from typing_extensions import disjoint_base

from gops.bots._base import NativeBot

@disjoint_base
class Hard(NativeBot):
    def __init__(self, rollouts: int = ...) -> None: ...
    @property
    def rollouts(self) -> int: ...
