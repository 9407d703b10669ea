"""What the two ways of running a bot in a child process share."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gops._core import View
from gops.errors import UnknownBotError
from gops.runners._adapters import RemoteBot
from gops.runners.faults import Fault
from gops.runners.processes.child import Child
from gops.runners.runner import DEFAULT_MOVE_TIMEOUT, Conditions, Entrant, Runner


class ChildRunner(Runner, RemoteBot):
    """It stands for the bot of each visit itself."""

    child: Child  # None until the first is started.

    def __init__(self, entrant: Entrant, conditions: Conditions) -> None:
        super().__init__(entrant, conditions)
        self.limit = conditions.move_timeout or DEFAULT_MOVE_TIMEOUT

    @property
    def running(self) -> bool:
        return self.child is not None and not self.child.closed

    def finish(self, view: View) -> None:
        raise NotImplementedError

    def interrupt(self) -> None:
        super().interrupt()
        if self.child:
            self.child.kill()

    def close(self) -> None:
        if self.child:
            self.child.close()

    def _ready(self) -> bool:
        """Have a process that waits for a visit. True if it has just been started."""
        with suppress(Fault):
            self._drop_question()
        if started := not self.running:
            self.child = self._spawn()
            if self.interrupted:  # That came while the process was starting.
                self.child.kill()
            self._greet()
        self.child.slow = False
        return started

    def _drop_question(self) -> None:
        """Take an answer that no longer matters, as its opponent has forfeited that game."""
        asked, self.asked = self.asked, False
        if asked and self.running:
            self.child.read_line(self.limit)

    def _spawn(self) -> Child:
        raise NotImplementedError

    def _greet(self) -> None:
        raise NotImplementedError

    @contextmanager
    def _loading(self, moment: str = "") -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            raise UnknownBotError(f"cannot load {self.entrant.name}: it {fault}{moment}") from None
