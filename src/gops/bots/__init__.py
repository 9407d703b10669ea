"""The built-in bots, and what any bot must offer."""

from gops.bots.protocol import Bot
from gops.bots.registry import LEVELS, builtin_bots, create_bot

__all__ = ["LEVELS", "Bot", "builtin_bots", "create_bot"]
