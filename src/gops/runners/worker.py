"""A Python bot in a process of its own, which runs worker_main.py."""

import mmap
import os
import pickle
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

from gops._core import View
from gops.bots._base import NativeBot
from gops.engine.rules import Rules
from gops.runners._adapters import ViewBot, pack_view
from gops.runners.children import ChildRunner
from gops.runners.faults import Fault
from gops.runners.files import Files
from gops.runners.processes.child import Child, Watch, load_limit
from gops.runners.runner import Conditions, Entrant

MAX_REPLY: Final = 10_000_000
SPARE_BYTES: Final = 50_000_000  # A worker is replaced once it has doubled, and gained this too.
LOOK_SECONDS: Final = 0.05
SHARED_BYTES: Final = 4 << 20  # Room for the arena's board. Only the pages in use cost anything.

_START: Final = (
    "import sys; sys.path[:] = sys.argv[3:]; import gops.runners.worker_main as w; w.main()"
)


class WorkerRunner(ViewBot, ChildRunner):
    """It answers for its bot view by view, or has the worker run a task beside the bot.

    Attributes:
        memory: Shared with the worker, so that it can be read even after a crash.
        runs_again: Whether the bot's file can run twice in one process. If not, each visit gets a
            process of its own.
    """

    def __init__(self, entrant: Entrant, conditions: Conditions) -> None:
        super().__init__(entrant, conditions)
        self.load_limit = load_limit(self.limit)
        self._files: Files = set()
        self._finishes = False
        self.runs_again: bool | None = None  # Not known until its first process has tried.
        self._used, self._memory_limit, self._next_look = False, 0, 0.0
        self._sharing: dict[str, Any] = {}
        if sys.platform == "win32":
            self._handle = f"gops-{os.urandom(16).hex()}"
            self.memory = mmap.mmap(-1, SHARED_BYTES, tagname=self._handle)
        else:
            self._file = tempfile.TemporaryFile()  # noqa: SIM115 - It lasts until `close`.
            self._file.truncate(SHARED_BYTES)
            self._handle = str(self._file.fileno())
            self._sharing = {"pass_fds": [self._file.fileno()]}
            self.memory = mmap.mmap(self._file.fileno(), SHARED_BYTES)

    def examine(self) -> bool:
        with self._loading():
            self.prepare()
            self._call(self.load_limit, "examine")
        with self._loading(" as it was deleted"):
            self.end_visit()
        return True

    def begin_visit(self, seed: int) -> NativeBot:
        self.prepare()
        self._finishes = self._call(self.load_limit, "begin_visit", seed)
        self.child.slow = False
        return self

    def end_visit(self) -> None:
        self._call(self.limit, "end_visit")

    def use_rules(self, rules: Rules) -> None:
        super().use_rules(rules)
        if self.running:
            self._call(self.limit, "use_rules", rules)

    def policy(self, view: View) -> object:
        return self._call(self.limit, "policy", pack_view(view))

    def finish(self, view: View) -> None:
        if self._finishes:
            self._call(self.limit, "finish", pack_view(view))

    def prepare(self) -> None:
        """Have a process that is fit for a new visit."""
        if self._used and self.running and (not self.runs_again or self._has_grown()):
            self.files()
            self.child.close()
        if self._ready() and self.runs_again is not False:
            self._memory_limit = 0
            self.runs_again = self._call(self.load_limit, "can_run_again")
            if not self.runs_again:
                self.child.close()
                self._ready()
        self._used = True

    def run_task(self, watch: Watch, task: Callable[..., None], *arguments: object) -> None:
        """After `prepare`, have the worker call `task(its LocalRunner, memory, *arguments)`."""
        self.child.watch = watch
        try:
            self._call(self.load_limit, "run_task", task, arguments)
        finally:
            self.child.watch = None

    def files(self) -> Files:
        if self.running:
            with suppress(Fault):  # Its games are over, so the next visit just starts another.
                self._drop_question()
                self._files |= self._call(self.load_limit, "new_files")
        return self._files

    def close(self) -> None:
        super().close()
        if sys.platform != "win32":
            self._file.close()

    def read_card(self, view: View) -> Any:
        return self._receive(self.limit)

    def _has_grown(self) -> bool:
        """A library may keep something of every run of the file, as `atexit` and `typing` do."""
        if (now := time.monotonic()) < self._next_look:
            return False
        self._next_look, used = now + LOOK_SECONDS, self.child.memory_used()
        self._memory_limit = self._memory_limit or 2 * used + SPARE_BYTES
        return used > self._memory_limit

    def _spawn(self) -> Child:
        path = dict.fromkeys([*self.conditions.import_path, *map(os.path.abspath, sys.path)])
        return Child(
            self.entrant.name,
            [sys.executable, "-c", _START, self._handle, str(SHARED_BYTES), *path],
            MAX_REPLY,
            cwd=self.conditions.working_folder,
            env={"PYTHONHASHSEED": "0"} | dict(os.environ),  # Sets of text keep one order.
            **self._sharing,
        )

    def _greet(self) -> None:
        self.child.send(pickle.dumps((self.entrant, self.conditions, self.rules)), self.load_limit)

    def _call(self, limit: float, *request: object) -> Any:
        self.child.send(pickle.dumps(request), limit)
        return self._receive(limit)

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
