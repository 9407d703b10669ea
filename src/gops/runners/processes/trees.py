"""A process with all that it starts. They die together, and none outlives this process."""

import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE
from typing import Any

if sys.platform == "win32":
    from gops.runners.processes.windows import Job

    class ProcessTree:
        def __init__(self, command: Sequence[str], **options: Any) -> None:
            self._job = Job()
            self.process = self._job.start(command, **options)

        def kill(self) -> None:
            self._job.close()
            self.process.wait()

else:
    from gops.runners.processes import reaper

    class ProcessTree:
        def __init__(self, command: Sequence[str], **options: Any) -> None:
            # In a session of its own, it leads a process group and does not hear Ctrl-C.
            self.process = subprocess.Popen(command, start_new_session=True, **options)
            self._reaper = _reaper
            try:
                self._reaper.add(self.process.pid)
            except BaseException:
                self.process.kill()
                raise

        def kill(self) -> None:
            """Any thread may call this, any number of times. In a fork it does nothing."""
            if self._reaper is _reaper:
                self._reaper.kill(self.process.pid)
                self.process.wait()

    class _Reaper:
        """Runs reaper.py for as long as this process has any child alive."""

        def __init__(self) -> None:
            self._lock = threading.RLock()  # The collector may end a bot while this is held.
            self._leaders: set[int] = set()
            self._process: subprocess.Popen[bytes] | None = None

        def add(self, leader: int) -> None:
            with self._lock:
                self._process = self._process or subprocess.Popen(
                    [sys.executable, "-I", "-S", reaper.__file__, *map(os.path.abspath, sys.path)],
                    bufsize=0,
                    stdin=PIPE,
                    stdout=DEVNULL,
                    stderr=DEVNULL,
                    start_new_session=True,
                )
                self._leaders.add(leader)
                self._tell(leader)

        def kill(self, leader: int) -> None:
            with self._lock:
                if leader not in self._leaders:
                    return
                reaper.kill_tree(leader)
                self._leaders.remove(leader)
                self._tell(-leader)
                if not self._leaders and (process := self._process):
                    self._process = None
                    with process:
                        process.kill()

        def let_go(self) -> None:
            if self._process and self._process.stdin:
                self._process.stdin.close()

        def _tell(self, number: int) -> None:
            assert self._process and self._process.stdin
            with suppress(BrokenPipeError):
                self._process.stdin.write(b"%+d\n" % number)

    def _start_afresh() -> None:
        """A fork that held the reaper's input open would hide its parent's death."""
        global _reaper
        _reaper.let_go()
        _reaper = _Reaper()

    _reaper = _Reaper()
    os.register_at_fork(after_in_child=_start_afresh)
