"""A child process for users' bots, so that one that hangs, dies or prints harms nothing else.

It guards against accidents, not against malice: the child has all the rights of its parent.
"""

import contextlib
import mmap
import os
import pickle
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from typing import IO, Any, Final

from gops.arena.entrants.faults import Fault
from gops.arena.running._loop import BOARD_BYTES, Activity, Board
from gops.arena.running.settings import Chunk, Settings, Traits
from gops.errors import BotError, UnknownBotError

POLL_SECONDS: Final = 0.02
LOAD_MOVES: Final = 10  # Importing and creating a bot may take as long as this many moves,
LOAD_SECONDS: Final = 10.0  # or this long, if that is more.

_START: Final = (
    "import sys; sys.path[:] = sys.argv[2:]; import gops.arena.entrants.worker as w; w.main()"
)


class Sandbox:
    """A Host. The child starts on demand, and again after it dies."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._child: subprocess.Popen[bytes] | None = None
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._launch: dict[str, Any]
        if sys.platform == "win32":
            self._handle = f"gops-{os.urandom(16).hex()}"
            self._launch = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
            memory = mmap.mmap(-1, BOARD_BYTES, tagname=self._handle)
        else:
            self._file = tempfile.TemporaryFile()  # noqa: SIM115 - It lasts until `close`.
            self._file.truncate(BOARD_BYTES)
            self._handle = str(self._file.fileno())
            # In a session of its own, Ctrl-C reaches only the parent.
            self._launch = {"pass_fds": [self._file.fileno()], "start_new_session": True}
            memory = mmap.mmap(self._file.fileno(), BOARD_BYTES)
        self.board = Board(memory, settings.rules)

    def examine(self, entrant: int) -> Traits:
        try:
            traits: Traits = self._call("examine", entrant, ())
        except Fault as fault:
            name = self.settings.entrants[entrant].name
            raise UnknownBotError(f"cannot load {name}: it {fault}") from None
        return traits

    def play(self, chunk: Chunk) -> None:
        try:
            self._call("play", chunk, self.settings.lineups[chunk.lineup])
        except Fault as fault:
            if self.board.turn[0] == Activity.IDLE:  # No bot was running, so none is to blame.
                raise BotError(f"a worker {fault}") from None
            raise

    def close(self) -> None:
        self.board.halt()
        self._kill()
        if sys.platform != "win32":
            self._file.close()

    def _call(self, method: str, argument: object, lineup: tuple[int, ...]) -> Any:
        child = self._child or self._start()
        _send(child, (method, argument))
        # Time is counted in polls, so that a suspended or starved machine forfeits nothing.
        turn, waited = self.board.turn, 0.0
        while True:
            with contextlib.suppress(queue.Empty):
                reply = self._replies.get(timeout=POLL_SECONDS)
                if isinstance(reply, BaseException):
                    raise reply
                return reply
            if (code := child.poll()) is not None:
                self._kill()
                how = f"signal {-code}" if code < 0 else f"exit code {code}"
                raise Fault(f"ended its process ({how})")
            last, turn = turn, self.board.turn
            waited = waited + POLL_SECONDS if turn == last else 0.0
            if waited > (limit := self._time_limit(turn[0], turn[1], lineup)):
                self._kill()
                raise Fault(f"gave no answer within {limit:g} s")

    def _time_limit(self, activity: int, player: int, lineup: tuple[int, ...]) -> float:
        if activity in (Activity.IDLE, Activity.CREATING):
            return max(LOAD_MOVES * self.settings.move_timeout, LOAD_SECONDS)
        return (
            float("inf")
            if self.settings.entrants[lineup[player]].builtin
            else self.settings.move_timeout
        )

    def _start(self) -> "subprocess.Popen[bytes]":
        path = dict.fromkeys([*map(str, sys.path), *self.settings.import_path])
        with self._lock:
            if self.board.halted:
                raise BotError("the run was stopped")
            child = self._child = subprocess.Popen(
                [sys.executable, "-c", _START, self._handle, *path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=self.settings.folder if self.settings.folder.is_dir() else None,
                env={"PYTHONHASHSEED": "0"} | dict(os.environ),  # Sets of text keep one order.
                **self._launch,
            )
        self._replies = queue.SimpleQueue()
        threading.Thread(target=receive, args=(child.stdout, self._replies), daemon=True).start()
        _send(child, self.settings)
        return child

    def _kill(self) -> None:
        with self._lock:
            child, self._child = self._child, None
        if child is None:
            return
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                child.kill()
            else:
                os.killpg(child.pid, signal.SIGKILL)  # With whatever the bot started.
        child.wait()
        with contextlib.suppress(OSError):
            assert child.stdin
            child.stdin.close()


def _send(child: "subprocess.Popen[bytes]", message: object) -> None:
    assert child.stdin
    with contextlib.suppress(OSError, ValueError):  # A dead child is found by polling.
        child.stdin.write(pickle.dumps(message))
        child.stdin.flush()


def receive(pipe: IO[bytes], messages: "queue.SimpleQueue[Any]") -> None:
    """Move messages from a pipe to a queue, until the other end closes."""
    with pipe, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            messages.put(pickle.load(pipe))
