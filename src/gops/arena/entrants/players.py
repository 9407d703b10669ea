"""What the referee needs of an entrant, wherever it runs."""

from typing import Self

from gops.arena.entrants.entrant import Code, Conditions, Entrant, Traits
from gops.arena.entrants.faults import EditedError
from gops.bots.processes.child import Child
from gops.bots.protocol import Bot


class Player:
    """One running copy of an entrant, for one thread at a time.

    If it has a process, that starts when it is needed, and again after a Fault has ended it.
    """

    def __init__(self, entrant: Entrant, conditions: Conditions) -> None:
        self.entrant, self.conditions = entrant, conditions
        self._child: Child | None = None
        self.interrupted = False

    def examine(self) -> Traits:
        """Create the bot once, to find any error before the games. Raises UnknownBotError."""
        raise NotImplementedError

    def new_bot(self, seed: int) -> Bot:
        """A fresh bot for a visit, in place of the last one.

        A built-in bot comes as it is. Any other is an Outsider, which draws from `seed`. One in
        another process raises Fault, and one in this process raises what it likes.
        """
        raise NotImplementedError

    def interrupt(self) -> None:
        """Stop it for good. Any thread may call this, but its own must still `close` it."""
        self.interrupted = True
        if self._child:
            self._child.kill()

    def end_input(self) -> None:
        """Give notice of `close`, so that several players can end at once."""

    def close(self) -> None:
        if self._child:
            self._child.close()

    def checked_code(self, code: Code) -> Code:
        if self.entrant.code not in (None, code):
            raise EditedError(
                f"{self.entrant.name} was edited during the run, which would mix two bots' games"
            )
        return code

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _adopt(self, child: Child) -> Child:
        self._child = child
        if self.interrupted:  # It came while the process was starting.
            child.kill()
        return child
