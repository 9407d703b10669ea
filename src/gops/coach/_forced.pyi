from typing import final

from gops._core import View

@final
class Search:
    def wins_by_force(self, view: View, card: int) -> bool: ...
