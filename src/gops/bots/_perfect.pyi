from typing_extensions import disjoint_base

from gops.bots._base import MixedBot
from gops.hidden import Solution
from gops.solver.table import TableLike

@disjoint_base
class Perfect(MixedBot):
    def __init__(self, table: TableLike | Solution | None = None) -> None: ...
