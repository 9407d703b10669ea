"""What a full-screen program needs around its screens: the look, and a clean way out."""

import asyncio
import signal
import sys
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.theme import Theme

from gops_cli.terminal import art
from gops_cli.terminal.layout import too_small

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
    """Exits with the error that ended it, if one did."""

    TITLE = "gops"
    CSS_PATH = "style.tcss"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(self) -> None:
        super().__init__()
        self.register_theme(_THEME)
        self.theme = _THEME.name

    async def on_event(self, event: events.Event) -> None:
        unseen = isinstance(event, events.InputEvent) and too_small(self.size)
        if not unseen or (isinstance(event, events.Key) and event.key == "ctrl+c"):
            await super().on_event(event)

    def action_interrupt(self) -> None:
        self.exit(KeyboardInterrupt())


def run_full_screen(app: Frame) -> None:
    """Run until the person leaves. Raises what ended it once the terminal is restored."""

    async def run() -> BaseException | None:
        if sys.platform != "win32":
            # If a parent had us ignore it, Textual would spin for ever on the closed terminal.
            signal.signal(signal.SIGHUP, signal.SIG_DFL)
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, app.action_interrupt)
        return await app.run_async()

    if error := asyncio.run(run()):
        raise error
    if app.return_code:
        raise SystemExit(app.return_code)
