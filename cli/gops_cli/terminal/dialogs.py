"""The menu and the help, which open over a match and pause it."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Button, Static

import gops
from gops.play import CONTROLS, TIPS
from gops_cli.terminal.frame import Frame
from gops_cli.terminal.pages import Dialog
from gops_cli.text import wording

_AMONG_FRIENDS = (
    "Among friends, a card that you type stays hidden. Arrows and the mouse show it. With hidden "
    "bids your hand lies face down too: V or a click shows it while the others look away."
)


class Menu(Dialog):
    """`leave` is the label of the way out, and `endings` the ways to end the match."""

    def __init__(self, frame: Frame, leave: str, endings: Mapping[str, str]) -> None:
        super().__init__()
        self.frame, self._leave, self._endings = frame, leave, endings

    def contents(self) -> ComposeResult:
        with self.sheet:
            yield Static("Paused", classes="heading")
            yield Button("Resume", id="back")
            yield Button(self._leave, id="new")
            yield from (Button(self._label(name), id=name) for name in self.frame.settings)
            yield Button("How to play", id="help")
            yield from (Button(label, id=ending) for ending, label in self._endings.items())
            yield Button("Quit", id="quit")

    def answer(self, button: Button) -> None:
        name, settings = str(button.id), self.frame.settings
        if name not in settings:
            super().answer(button)
            return
        settings[name] = not settings[name]
        self.frame.submit(self.app, partial(self.frame.saves.change_setting, name, settings[name]))
        button.label = self._label(name)

    def _label(self, name: str) -> str:
        return f"{name.title()}: {'on' if self.frame.settings[name] else 'off'}"


class HowToPlay(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,question_mark", "dismiss('back')")]
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, rules: gops.Rules) -> None:
        super().__init__(tall=True)
        self._rules = rules

    def body(self) -> ComposeResult:
        self.sheet.border_subtitle = "↑↓ scroll"
        with VerticalScroll():
            yield Static("How to play", classes="heading")
            yield from map(Static, wording.explain_rules(self._rules))
            yield Static("At the table", classes="heading")
            rows = (f"[b]{to:<16}[/b]{mouse:<17}{keys}" for to, mouse, keys in CONTROLS)
            yield Static("\n".join(rows))
            yield Static(_AMONG_FRIENDS)
            yield Static("Tips", classes="heading")
            yield from map(Static, TIPS)
