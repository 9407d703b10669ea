"""What a full-screen program needs around its screens: the look, slow work, and a clean way out."""

import asyncio
import codecs
import functools
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, TypeVar

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.theme import Theme

import gops
from gops.play import Saves, Stopwatch
from gops_cli.terminal import art
from gops_cli.terminal.layout import too_small
from gops_cli.terminal.pages import Question, Waiting
from gops_cli.terminal.sound import Sound, Speaker
from gops_cli.text import wording

Result = TypeVar("Result")

_HANG_UP_SECONDS = 5
_CLOSING_SECONDS = 1.0
_THEME = Theme(
    "gops",
    primary=art.GOLD,
    foreground=art.CREAM,
    background=art.FELT,
    surface=art.SHADE,
    panel=art.RAIL,
    variables={"soft": art.SOFT, "faded": art.FADED, "ink": art.BLACK},
)


class Frame(App[BaseException]):
    """Bots think and saves are written on one thread, in order, so the screen never stalls.

    It exits with the error that ended it, if one did.
    """

    TITLE = "gops"
    CSS_PATH = "style.tcss"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(self, saves: Saves, bots: Mapping[str, str]) -> None:
        super().__init__()
        self.saves, self.bots, self.stopwatch = saves, bots, Stopwatch()
        self.settings = {name: saves.setting(name) is not False for name in ("sound", "animation")}
        self.crashed = False
        self._speaker = Speaker()
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        # A daemon, so that Ctrl-C need not wait for a bot that is solving its deck.
        self._job_thread = threading.Thread(target=self._do_jobs, daemon=True)
        self._job_thread.start()
        self.register_theme(_THEME)
        self.theme = _THEME.name

    async def on_event(self, event: events.Event) -> None:
        unseen = isinstance(event, events.InputEvent) and too_small(self.size)
        if not unseen or (isinstance(event, events.Key) and event.key == "ctrl+c"):
            await super().on_event(event)

    def on_unmount(self) -> None:
        """Let a bid that was just made reach the disk."""
        self._jobs.put(None)
        self._job_thread.join(_CLOSING_SECONDS)
        self._speaker.close()

    def action_interrupt(self) -> None:
        self.exit(KeyboardInterrupt())

    def panic(self, *renderables: RenderableType) -> None:
        self.crashed = True  # Textual sets no return code when its input thread dies.
        super().panic(*renderables)

    def play(self, sound: Sound) -> None:
        if self.settings["sound"]:
            self._speaker.play(sound)

    def submit(
        self,
        asker: MessagePump,
        job: Callable[[], Result],
        done: Callable[[Result], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Run the job, then `done` or `failed` on the screen's thread if `asker` is still open."""

        def run() -> None:
            try:
                result = job()
            except Exception as error:
                asker.call_later(failed or self.report, error)
            else:
                if done:
                    asker.call_later(done, result)

        self._jobs.put(run)

    def _do_jobs(self) -> None:
        while job := self._jobs.get():
            job()

    def wait_for(
        self, text: str, job: Callable[[], Result], then: Callable[[Result], object]
    ) -> None:
        """Hold input while a job runs. If it fails before there is a screen, the program ends."""
        if isinstance(self.screen, Waiting):  # A second press of the same button.
            return
        below = self.screen

        def done(result: Result) -> None:
            self.close_above(below)
            then(result)

        def failed(error: Exception) -> None:
            self.close_above(below)
            if len(self.screen_stack) > 1:
                self.report(error)
            else:
                self.exit(error)

        self.push_screen(Waiting(text))
        self.submit(self, job, done, failed)

    def close_above(self, screen: Screen[Any]) -> None:
        while self.screen is not screen and len(self.screen_stack) > 1:
            self.pop_screen()

    def report(self, error: Exception) -> None:
        if not isinstance(error, gops.GopsError):
            self.exit(error)
            return
        answers = {"back": "OK", "quit": "QUIT"}
        question = Question("That did not work", wording.sentence(error), answers)
        self.push_screen(question, lambda answer: self.exit() if answer == "quit" else None)


def run_full_screen(app: Frame) -> None:
    """Run until the person leaves. Raises what ended it once the terminal is restored."""

    async def run() -> BaseException | None:
        if sys.platform != "win32":
            _ignore_undecodable_keys()
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGHUP, _hang_up, app)
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGQUIT):
                loop.add_signal_handler(number, app.action_interrupt)
        return await app.run_async()

    if error := asyncio.run(run()):
        raise error
    if app.return_code or app.crashed:
        raise SystemExit(app.return_code or 1)


if sys.platform != "win32":

    def _hang_up(app: Frame) -> None:
        """Textual would wait for ever to restore a terminal that has gone, or is about to."""
        if not os.isatty(sys.stdin.fileno()):
            signal.signal(signal.SIGHUP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGHUP)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(_HANG_UP_SECONDS)
        app.action_interrupt()


def _ignore_undecodable_keys() -> None:
    """Textual reads keys as strict UTF-8 and has no option, but a Latin-1 é must not end a game."""
    from textual.drivers import linux_driver

    def lenient(encoding: str) -> Callable[[], codecs.IncrementalDecoder]:
        return functools.partial(codecs.getincrementaldecoder(encoding), errors="ignore")

    vars(linux_driver)["getincrementaldecoder"] = lenient
