from typing import final

from typing_extensions import disjoint_base

from gops.errors import TableError

def damaged(cause: str) -> TableError: ...

@disjoint_base
class Solution: ...

@final
class Endgame(Solution): ...
