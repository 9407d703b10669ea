from typing import final

@final
class TwoPlayers: ...
