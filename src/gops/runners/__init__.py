"""From a bot's name to a bot that plays, in this process or in a child."""

from typing import TYPE_CHECKING

from gops.runners.loading import create_bot
from gops.runners.names import is_builtin, split_name
from gops.runners.once import load_once

if TYPE_CHECKING:
    from gops.runners.child_bot import ChildBot
else:

    def __getattr__(name):
        """What starts processes is imported when it is first used, to keep `import gops` quick."""
        if name != "ChildBot":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from gops.runners.child_bot import ChildBot

        return ChildBot


__all__ = ["ChildBot", "create_bot", "is_builtin", "load_once", "split_name"]
