from typing import final

@final
class Duel: ...
