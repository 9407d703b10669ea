from gops._core import View
from gops.engine.rules import Round

def fitting_rounds(view: View, seed: int = 0) -> tuple[Round, ...]: ...
