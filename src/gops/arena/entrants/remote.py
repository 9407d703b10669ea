"""Outside bots in processes of their own: a program, or a Python bot in a worker."""

import mmap
import os
import pickle
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Final

from gops._core import View
from gops.arena.entrants import fingerprints
from gops.arena.entrants._outsider import Outsider
from gops.arena.entrants.entrant import Code, Conditions, Entrant, Traits
from gops.arena.entrants.local import LocalPlayer
from gops.arena.entrants.players import Player
from gops.arena.running._loop import BOARD_BYTES, Activity, Board
from gops.arena.running.visits import Chunk
from gops.bots.naming.loading import shared_import_path
from gops.bots.naming.registry import resolve
from gops.bots.naming.spec import Command
from gops.bots.processes._asking import ViewAsker, pack_view
from gops.bots.processes.child import GRACE_SECONDS, Child, Fault, load_limit
from gops.bots.processes.programs import Program
from gops.bots.protocol import Bot
from gops.errors import UnknownBotError

MAX_REPLY: Final = 1_000_000

_START: Final = (
    "import sys; sys.path[:] = sys.argv[2:]; import gops.arena.entrants.worker as w; w.main()"
)


def open_player(entrant: Entrant, conditions: Conditions) -> Player:
    """A copy of the entrant that shares nothing with any other. Raises UnknownBotError."""
    if isinstance(entrant.source, str) and not entrant.builtin:
        found = resolve(entrant.source, conditions.working_folder)
        if isinstance(found, Command):
            return ProgramPlayer(entrant, conditions, found)
    kind = WorkerPlayer if conditions.isolate and not entrant.builtin else LocalPlayer
    return kind(entrant, conditions)


class ProgramPlayer(Player):
    _program: Program
    _code: Code

    def __init__(self, entrant: Entrant, conditions: Conditions, command: Command) -> None:
        super().__init__(entrant, conditions)
        self._command = command

    def examine(self) -> Traits:
        with _loading(self.entrant):
            self._start()
        return Traits(learns=True, code=self._code)

    def new_bot(self, seed: int) -> Bot:
        if self._child and not self._child.closed:
            with suppress(Fault):  # The game that it was asked about has been settled already.
                self._program.settle()
        self._start()
        self._program.begin_visit(seed)
        return Outsider(self._program, self.conditions.rules, seed, remote=True)

    def end_input(self) -> None:
        if self._child:
            self._child.end_input()

    def close(self) -> None:
        if self._child:
            self._child.close(GRACE_SECONDS)

    def _start(self) -> None:
        if self._child is None or self._child.closed:
            self._code = self.checked_code(fingerprints.command_code(self._command))
            self._program = Program(self.entrant.name, self._command, self.conditions.move_timeout)
            self._adopt(self._program.child)
            self._program.greet()


class WorkerPlayer(Player):
    """It answers for its bot view by view or, far quicker, hosts games against built-in bots.

    Attributes:
        board: Where hosted games are played, in memory that the worker shares.
    """

    _bot: "_RemoteBot"

    def __init__(self, entrant: Entrant, conditions: Conditions) -> None:
        super().__init__(entrant, conditions)
        self._move_limit = conditions.move_timeout
        self._load_limit = load_limit(conditions.move_timeout)
        self._sharing: dict[str, Any] = {}
        if sys.platform == "win32":
            self._handle = f"gops-{os.urandom(16).hex()}"
            memory = mmap.mmap(-1, BOARD_BYTES, tagname=self._handle)
        else:
            self._file = tempfile.TemporaryFile()  # noqa: SIM115 - It lasts until `close`.
            self._file.truncate(BOARD_BYTES)
            self._handle = str(self._file.fileno())
            self._sharing = {"pass_fds": [self._file.fileno()]}
            memory = mmap.mmap(self._file.fileno(), BOARD_BYTES)
        self.board = Board(memory, conditions.rules)

    def examine(self) -> Traits:
        with _loading(self.entrant):
            self._start()
            traits: Traits = self._bot.call(("examine",), self._load_limit)
        with _loading(self.entrant, " as it was deleted"):
            self._bot.leave()
        return traits

    def new_bot(self, seed: int) -> Bot:
        self._start()
        self._bot.begin_visit(seed, self._load_limit)
        return Outsider(self._bot, self.conditions.rules, seed, remote=True)

    def host(self, chunk: Chunk, lineup: Sequence[Entrant]) -> None:
        """Play the rest of the chunk on `board`. The other entrants are built in. Raises Fault."""
        guest = [entrant.builtin for entrant in lineup].index(False)

        def watch() -> tuple[object, float]:
            turn = activity, player, _, _ = self.board.turn
            if activity in (Activity.IDLE, Activity.CREATING):
                return turn, self._load_limit
            return turn, self._move_limit if player == guest else float("inf")

        try:
            self._start()
            self._bot.child.watch = watch
            builtins = [entrant if entrant.builtin else None for entrant in lineup]
            self._bot.call(("host", chunk, builtins), self._load_limit)
        except Fault:
            # Whoever's turn it was, only the guest can have harmed the process.
            if (activity := self.board.turn[0]) == Activity.IDLE:
                self.board.deal()
            self.board.turn_to(guest, Activity(activity or Activity.CREATING))
            if self.board.game < chunk.stop:
                raise
        finally:
            if self._child:
                self._child.watch = None

    def close(self) -> None:
        super().close()
        if sys.platform != "win32":
            self._file.close()

    def _start(self) -> None:
        if self._child and not self._child.closed:
            with suppress(Fault):  # The game that it was asked about has been settled already.
                self._bot.settle()
        if self._child and not self._child.closed:
            return
        path = [*shared_import_path(), *self.conditions.import_path]
        child = Child(
            self.entrant.name,
            [sys.executable, "-c", _START, self._handle, *dict.fromkeys(path)],
            MAX_REPLY,
            cwd=self.conditions.working_folder,
            env={"PYTHONHASHSEED": "0"} | dict(os.environ),  # Sets of text keep one order.
            **self._sharing,
        )
        self._bot = _RemoteBot(child, self._move_limit)
        self._adopt(child).send(pickle.dumps((self.entrant, self.conditions)), self._load_limit)


class _RemoteBot(ViewAsker):
    """The bot in a running worker. Its methods raise Fault."""

    _finishes = False

    def call(self, request: tuple[Any, ...], limit: float) -> Any:
        self.child.send(pickle.dumps(request), limit)
        return self._receive(limit)

    def begin_visit(self, seed: int, limit: float) -> None:
        self._finishes = self.call(("begin_visit", seed), limit)
        self.child.slow = False

    def read_card(self, view: View) -> Any:
        return self._receive(self.limit)

    def policy(self, view: View) -> object:
        return self.call(("policy", pack_view(view)), self.limit)

    def finish(self, view: View) -> None:
        if self._finishes:
            self.call(("finish", pack_view(view)), self.limit)

    def leave(self) -> None:
        self.call(("leave",), self.limit)

    def _receive(self, limit: float) -> Any:
        line = self.child.read_line(limit)
        if len(line) <= 2 and line.isdigit():
            return int(line)
        try:
            reply = pickle.loads(bytes.fromhex(line.decode()))
        except Exception:
            raise self.child.fail("junk", "wrote on the pipe to the referee") from None
        if isinstance(reply, BaseException):
            raise reply
        return reply


@contextmanager
def _loading(entrant: Entrant, moment: str = "") -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise UnknownBotError(f"cannot load {entrant.name}: it {fault}{moment}") from None
