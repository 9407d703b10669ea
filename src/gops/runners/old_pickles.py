"""What released pickles name, of programs and of environments whose opponent came from a file."""

from collections.abc import Callable
from importlib.machinery import SourceFileLoader as BotLoader

from gops.bots.protocol import Bot
from gops.runners.child_bot import start_program
from gops.runners.commands import Command

ProgramBot = start_program


class Neighbours:
    def call_in_front(self, factory: Callable[[], Bot]) -> Bot:
        return factory()


__all__ = ["BotLoader", "Command", "Neighbours", "ProgramBot", "start_program"]
