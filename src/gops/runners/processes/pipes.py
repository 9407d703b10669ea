"""A child's input and output, where no read or write waits for longer than POLL_SECONDS.

`read` gives None if there is no output yet, and nothing at its end. `write` gives back what did not
fit. `descriptors` are of the input and the output, or -1 where pipes cannot be polled.
"""

import os
import queue
import select
import sys
import threading
from contextlib import suppress
from typing import IO, Final

POLL_SECONDS: Final = 0.02
BLOCK_BYTES: Final = 16384
WAITING_BLOCKS: Final = 16  # A child that writes more than this ahead of its reader has to wait.


class ThreadedPipes:
    """For Windows, which cannot poll a pipe."""

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        self._inputs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._outputs: queue.Queue[bytes] = queue.Queue(WAITING_BLOCKS)
        self._room = threading.Semaphore(WAITING_BLOCKS)
        self.descriptors, self._closed = (-1, -1), False
        threading.Thread(target=self._feed, args=(stdin,), daemon=True).start()
        threading.Thread(target=self._drain, args=(stdout,), daemon=True).start()

    def read(self) -> bytes | None:
        try:
            return self._outputs.get(timeout=POLL_SECONDS)
        except queue.Empty:
            return None

    def write(self, data: bytes) -> bytes:
        if not self._room.acquire(timeout=POLL_SECONDS):
            return data
        self._inputs.put(data)
        return b""

    def end_input(self) -> None:
        self._inputs.put(b"")

    def close(self) -> None:
        self._closed = True
        self.end_input()

    def _feed(self, stdin: IO[bytes]) -> None:
        with suppress(OSError), stdin:
            while data := self._inputs.get():
                with suppress(OSError):
                    while data:
                        data = data[stdin.write(data) :]
                self._room.release()

    def _drain(self, stdout: IO[bytes]) -> None:
        with stdout:
            while block := stdout.read(BLOCK_BYTES):
                self._hand_over(block)
        self._hand_over(b"")

    def _hand_over(self, block: bytes) -> None:
        while not self._closed:
            with suppress(queue.Full):
                return self._outputs.put(block, timeout=POLL_SECONDS)
        return None


if sys.platform == "win32":
    NativePipes = ThreadedPipes
else:

    class NativePipes:
        def __init__(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
            self._stdin, self._stdout = stdin, stdout
            self.descriptors = stdin.fileno(), stdout.fileno()
            self._readable, self._writable = select.poll(), select.poll()
            self._readable.register(stdout, select.POLLIN)
            self._writable.register(stdin, select.POLLOUT)
            os.set_blocking(stdin.fileno(), False)

        def read(self) -> bytes | None:
            ready = self._readable.poll(1000 * POLL_SECONDS)
            return self._stdout.read(BLOCK_BYTES) if ready else None

        def write(self, data: bytes) -> bytes:
            try:
                rest = data[self._stdin.write(data) or 0 :]
            except BrokenPipeError:
                return b""
            if rest:
                self._writable.poll(1000 * POLL_SECONDS)
            return rest

        def end_input(self) -> None:
            self._stdin.close()

        def close(self) -> None:
            self._stdin.close()
            self._stdout.close()
