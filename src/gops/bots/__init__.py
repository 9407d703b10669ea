"""The built-in bots, and what any bot must offer."""

from typing import TYPE_CHECKING

from gops.bots.protocol import Bot
from gops.bots.registry import LEVELS, builtin_bots, builtin_class

if TYPE_CHECKING:
    from gops.bots._crazy import Crazy
    from gops.bots._hard import Hard
    from gops.bots._perfect import Perfect
    from gops.bots._simple import Easy, Mirror, Normal, Random
else:

    def __getattr__(name):
        """Import a bot's class when it is first used, to keep the solver out of `import gops`."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return builtin_class(name.lower())


__all__ = [
    "LEVELS",
    "Bot",
    "Crazy",
    "Easy",
    "Hard",
    "Mirror",
    "Normal",
    "Perfect",
    "Random",
    "builtin_bots",
]
