"""A bot's process, which answers in lines. Whatever it does wrong is a Fault, and never a hang.

This guards against accidents, not against malice: the child has all the rights of its parent.
"""

import codecs
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from subprocess import PIPE
from typing import IO, Any, Final

from gops.engine.checks import printable
from gops.runners._adapters import Channel
from gops.runners.faults import Fault, Reason
from gops.runners.processes.pipes import BLOCK_BYTES, POLL_SECONDS, NativePipes
from gops.runners.processes.trees import ProcessTree

LOAD_MOVES: Final = 10  # Starting or creating a bot may take as long as this many moves,
LOAD_SECONDS: Final = 10.0  # or this long, if that is more.
GRACE_SECONDS: Final = 1.0  # For a child that is ending to finish doing so.
MAX_PRINTED: Final = 1_000_000  # Bytes in one turn.

# Gives a value that changes with each turn of a bot, and the seconds that the turn may take.
Watch = Callable[[], tuple[object, float]]


def load_limit(move_timeout: float) -> float:
    return max(LOAD_MOVES * move_timeout, LOAD_SECONDS)


class Child(Channel):
    """What it prints on stderr is passed on under its name. After a Fault it is dead.

    Attributes:
        watch: For a child that takes many turns to one answer.
        slow: Set whenever an answer keeps its reader waiting. Such a bot is asked only in its own
            turn, or it would compete for a core with its opponent while both are timed.
    """

    def __init__(self, name: str, command: Sequence[str], max_line: int, **options: Any) -> None:
        self.watch: Watch | None = None
        self.closed = self._flooded = False
        self._tree = ProcessTree(
            command, bufsize=0, stdin=PIPE, stdout=PIPE, stderr=PIPE, **options
        )
        process = self._tree.process
        assert process.stdin and process.stdout and process.stderr
        self._pipes = NativePipes(process.stdin, process.stdout)
        self.input, self.output = self._pipes.descriptors
        self._max_line = max_line
        self._relay = threading.Thread(
            target=self._pass_on, args=(name, process.stderr), daemon=True
        )
        self._relay.start()

    def send(self, data: bytes, limit: float) -> None:
        if data := self._pipes.write(data):
            for _ in self._waits(limit, "read none of its input for"):
                if not (data := self._pipes.write(data)):
                    return

    def read_line(self, limit: float) -> bytes:
        if b"\n" not in self.unread:
            self._await_line(limit)
        line, _, self.unread = self.unread.partition(b"\n")
        self._check_length(line)
        self.answers += 1
        return line

    @property
    def exit_code(self) -> int | None:
        return self._tree.process.returncode

    def memory_used(self) -> int:
        import psutil

        try:
            return int(psutil.Process(self._tree.process.pid).memory_info().rss)
        except psutil.Error:
            return 0

    def fail(self, reason: Reason, text: str) -> Fault:
        self.close()
        if self._flooded:
            return Fault("flood", f"printed over {MAX_PRINTED / 1e6:g} MB in one turn")
        return Fault(reason, text)

    def kill(self) -> None:
        """Any thread may call this. Whoever is waiting for an answer gets a Fault."""
        self._tree.kill()

    def end_input(self) -> None:
        """Ask it to end."""
        self.input = -1
        self._pipes.end_input()

    def close(self, grace: float = 0) -> None:
        """Kill it, and all that it started, if it has not ended within `grace` seconds."""
        if self.closed:
            return
        self.closed, self.input, self.output = True, -1, -1
        try:
            self._await_stderr(grace)  # It closes as the child ends.
        finally:
            self.kill()
            self._pipes.close()
        self._await_stderr(GRACE_SECONDS)  # So that its last words come before the error.

    def _await_stderr(self, seconds: float) -> None:
        if self._relay is not threading.current_thread():  # The collector may run in any thread.
            self._relay.join(seconds)

    def _await_line(self, limit: float) -> None:
        for _ in self._waits(limit, "gave no answer within"):
            ended = self._tree.process.poll() is not None
            block = self._pipes.read()
            self.unread += block or b""
            self.slow |= block is None
            if b"\n" in self.unread:
                return
            self._check_length(self.unread)
            if block == b"" or (ended and not block):  # Its own child may hold the pipe open.
                raise self._ended()

    def _check_length(self, line: bytes) -> None:
        if len(line.removesuffix(b"\r")) > self._max_line:
            raise self.fail("junk", f"wrote a line of over {self._max_line:,} bytes")

    def _ended(self) -> Fault:
        try:
            code = self._tree.process.wait(GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            return self.fail("exit", "closed its output")
        how = f"signal {-code}" if code < 0 else f"exit code {code}"
        return self.fail("exit", f"ended its process ({how})")

    def _waits(self, limit: float, complaint: str) -> Iterator[None]:
        """Yields until one turn has taken too long."""
        turn, waited = None, 0.0
        while True:
            started = time.monotonic()
            yield
            # A long gap counts for little, so that a suspended or starved machine forfeits nothing.
            waited += min(time.monotonic() - started, POLL_SECONDS)
            if self.watch:
                last, (turn, limit) = turn, self.watch()
                if turn != last:
                    waited = 0.0
            if waited > limit:
                raise self.fail("timeout", f"{complaint} {limit:g} s")

    def _pass_on(self, name: str, stderr: IO[bytes]) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        unfinished, turn, printed = "", None, 0
        with stderr:
            while block := stderr.read(BLOCK_BYTES):
                watch = self.watch
                last, turn = turn, (self.answers, watch and watch()[0])
                printed = printed + len(block) if turn == last else len(block)
                if printed > MAX_PRINTED:
                    self._flooded = True
                    self.kill()
                    break
                *lines, unfinished = (unfinished + decoder.decode(block)).split("\n")
                if len(unfinished) > BLOCK_BYTES:
                    lines, unfinished = [*lines, unfinished], ""
                _print_labelled(name, lines)
        _print_labelled(name, [unfinished] if unfinished else [])


def _print_labelled(name: str, lines: list[str]) -> None:
    label = printable(name)
    text = "".join(f"[{label}] {printable(line.rstrip().expandtabs())}\n" for line in lines)
    with suppress(OSError, ValueError, AttributeError):  # There may be no stderr to print on.
        sys.stderr.write(text)
        sys.stderr.flush()
