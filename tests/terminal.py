"""Runs the real command on a pseudo-terminal, and reads its screen as a person would."""

import os
import sys
import time

import pexpect
import pyte

PATIENCE = 60


class Terminal:
    def __init__(self, *arguments, size=(80, 24), env=None):
        columns, rows = size
        environment = {
            name: value
            for name, value in os.environ.items()
            if name not in ("COLUMNS", "LINES", "NO_COLOR", "TEXTUAL_ANIMATIONS")
        }
        environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONUTF8": "1"}
        self.screen = pyte.Screen(columns, rows)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "gops_cli", *map(str, arguments)],
            dimensions=(rows, columns),
            env=environment | (env or {}),
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def send(self, keys):
        self.child.send(keys)

    def read(self, seconds=0.02):
        """Take in what is drawn until nothing has come for this long."""
        try:
            while True:
                data = self.child.read_nonblocking(65536, seconds)
                self.output += data
                self._stream.feed(data)
        except (pexpect.TIMEOUT, pexpect.EOF):
            pass

    def wait_for(self, *phrases):
        deadline = time.monotonic() + PATIENCE
        while not all(phrase in self.text for phrase in phrases):
            assert time.monotonic() < deadline, f"no {phrases} in\n{self.text}"
            self.read()

    def wait_for_exit(self):
        """The exit code, or None after a fatal signal."""
        deadline = time.monotonic() + PATIENCE
        while self.child.isalive():
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
            self.read()
        self.read()
        return self.child.exitstatus
