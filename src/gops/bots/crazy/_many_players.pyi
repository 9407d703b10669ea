from pathlib import Path
from typing import final

from gops.bots.crazy._strengths import StrengthNetwork

WEIGHTS: Path

def shipped_network() -> StrengthNetwork: ...

@final
class ManyPlayers: ...
