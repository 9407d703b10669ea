from collections.abc import Iterable
from struct import Struct
from typing import Self, final

HEADER: Struct
MAGIC: bytes
VERSION: int
ENTRY_BYTES: int

@final
class Book:
    def __new__(cls, data: bytes) -> Self: ...

def child_keys(
    mine: Iterable[int], theirs: Iterable[int], later: Iterable[int], stake: int, lead: int
) -> list[tuple[int, int]]: ...
