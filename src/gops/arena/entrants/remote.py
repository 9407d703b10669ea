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
from gops._rng import Rng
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
from gops.bots.processes._views import pack_view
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

    _child: Child

    def __init__(self, entrant: Entrant, conditions: Conditions) -> None:
        super().__init__(entrant, conditions)
        self._move_limit = conditions.move_timeout
        self._load_limit = load_limit(conditions.move_timeout)
        self._asked = self._finishes = False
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
            traits: Traits = self._call(("examine",), self._load_limit)
        with _loading(self.entrant, " as it was deleted"):
            self.leave()
        return traits

    def new_bot(self, seed: int) -> Bot:
        self._start()
        self._finishes = self._call(("begin_visit", seed), self._load_limit)
        self._child.slow = False
        return Outsider(self, self.conditions.rules, seed, remote=True)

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
            self._child.watch = watch
            builtins = [entrant if entrant.builtin else None for entrant in lineup]
            self._call(("host", chunk, builtins), self._load_limit)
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

    def ask(self, view: View) -> None:
        if not self._child.slow:
            self._send(("bid", *pack_view(view)))
            self._asked = True

    def bid(self, view: View, rng: Rng | None = None) -> int:
        if not self._asked:
            self._send(("bid", *pack_view(view)))
        self._asked = False
        card: int = self._receive(self._move_limit)
        return card

    def policy(self, view: View) -> object:
        return self._call(("policy", *pack_view(view)), self._move_limit)

    def finish(self, view: View) -> None:
        if self._finishes:
            self._call(("finish", *pack_view(view)), self._move_limit)

    def leave(self) -> None:
        self._call(("leave",), self._move_limit)

    def close(self) -> None:
        super().close()
        if sys.platform != "win32":
            self._file.close()

    def _start(self) -> None:
        if self._asked:  # About a game that another's fault has settled.
            self._asked = False
            with suppress(Fault):
                self._receive(self._move_limit)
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
        self._adopt(child).send(pickle.dumps((self.entrant, self.conditions)), self._load_limit)

    def _call(self, request: tuple[Any, ...], limit: float) -> Any:
        self._child.send(pickle.dumps(request), limit)
        return self._receive(limit)

    def _send(self, request: tuple[Any, ...]) -> None:
        self._child.send(pickle.dumps(request), self._move_limit)

    def _receive(self, limit: float) -> Any:
        line = self._child.read_line(limit)
        try:
            reply = pickle.loads(bytes.fromhex(line.decode()))
        except Exception:
            raise self._child.fail("junk", "wrote on the pipe to the referee") from None
        if isinstance(reply, BaseException):
            raise reply
        return reply


@contextmanager
def _loading(entrant: Entrant, moment: str = "") -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise UnknownBotError(f"cannot load {entrant.name}: it {fault}{moment}") from None
