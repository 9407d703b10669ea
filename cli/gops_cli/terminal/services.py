"""What every screen shares: the saves, the settings, sound, a clock, and a thread for slow work."""

import queue
import threading
from collections.abc import Callable, Mapping
from typing import Literal, TypeVar

from textual.message_pump import MessagePump

from gops.play import Saves, Stopwatch
from gops_cli.terminal.sound import Sound, Speaker

Result = TypeVar("Result")
Setting = Literal["sound", "animation"]

_SETTINGS: tuple[Setting, ...] = ("sound", "animation")
_CLOSING_SECONDS = 1.0


class Services:
    """Bots think and saves are written on one thread, in order, so the screen never stalls."""

    def __init__(self, saves: Saves, bots: Mapping[str, str]) -> None:
        self.saves, self.bots, self.stopwatch = saves, bots, Stopwatch()
        self.settings = {name: saves.setting(name) is not False for name in _SETTINGS}
        self._speaker = Speaker()
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        # A daemon, so that Ctrl-C need not wait for a bot that is solving its deck.
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def submit(
        self,
        asker: MessagePump,
        job: Callable[[], Result],
        done: Callable[[Result], object] | None,
        failed: Callable[[Exception], object],
    ) -> None:
        """Run the job, then `done` or `failed` on the screen's thread if `asker` is still open."""

        def run() -> None:
            try:
                result = job()
            except Exception as error:
                asker.call_later(failed, error)
            else:
                if done:
                    asker.call_later(done, result)

        self._jobs.put(run)

    def play(self, sound: Sound) -> None:
        if self.settings["sound"]:
            self._speaker.play(sound)

    def close(self) -> None:
        """Let a bid that was just made reach the disk."""
        self._jobs.put(None)
        self._thread.join(_CLOSING_SECONDS)
        self._speaker.close()

    def _work(self) -> None:
        while job := self._jobs.get():
            job()
