from typing import final

@final
class Induction: ...
