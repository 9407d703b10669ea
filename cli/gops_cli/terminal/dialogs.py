"""The small screens that open over another one, and pause it."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Button, Static

import gops
from gops.play import TIPS
from gops_cli.terminal.services import Setting
from gops_cli.terminal.widgets import Page
from gops_cli.text import wording

_CONTROLS = (
    ("Mouse", "Click a card to lift it, then click it again or click BID."),
    ("", "Drag it up to bid at once, or sideways to move it."),
    ("Keys", "← →, A 2…9 T J Q K or 1…13 lift a card. Enter bids it."),
    ("", "< > or Shift+← → move it, and S sorts. Esc opens the menu."),
    ("Hint", "H shows how often to bid each card, and marks the match."),
    ("End", "F finishes a match that is clinched. Resign is in the menu."),
    ("Friend", "A card that you type stays hidden. Arrows and the mouse show it."),
)
_PATIENCE_SECONDS = 0.25


class Dialog(Page[str]):
    """Closes with the id of the button that was pressed, or with "back" on Esc."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss('back')")]
    AUTO_FOCUS = "Button"

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        if self.is_active:
            self.answer(event.button)

    def answer(self, button: Button) -> None:
        self.dismiss(button.id)


class Question(Dialog):
    def __init__(self, title: str, text: str, answers: Mapping[str, str]) -> None:
        super().__init__()
        self._title, self._text, self._answers = title, text, answers

    def contents(self) -> ComposeResult:
        with Vertical(classes="sheet"):
            yield Static(self._title, classes="heading")
            yield Static(self._text, classes="question", markup=False)
            with Horizontal(classes="buttons"):
                yield from (Button(label, id=answer) for answer, label in self._answers.items())


class Menu(Dialog):
    """`leave` is the label of the way out, and `endings` the ways to end the match."""

    def __init__(self, leave: str, endings: Mapping[str, str]) -> None:
        super().__init__()
        self._leave, self._endings = leave, endings

    def contents(self) -> ComposeResult:
        with Vertical(classes="sheet"):
            yield Static("Paused", classes="heading")
            yield Button("Resume", id="back")
            yield Button(self._leave, id="new")
            yield from (Button(self._label(name), id=name) for name in self.frame.services.settings)
            yield Button("How to play", id="help")
            yield from (Button(label, id=ending) for ending, label in self._endings.items())
            yield Button("Quit", id="quit")

    def answer(self, button: Button) -> None:
        services = self.frame.services
        for name in services.settings:
            if name == button.id:
                value = services.settings[name] = not services.settings[name]
                save = partial(services.saves.change_setting, name, value)
                services.submit(self.app, save, None, self.frame.report)
                button.label = self._label(name)
                return
        super().answer(button)

    def _label(self, name: Setting) -> str:
        return f"{name.title()}: {'on' if self.frame.services.settings[name] else 'off'}"


class HowToPlay(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,question_mark", "dismiss('back')")]
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, rules: gops.Rules) -> None:
        super().__init__()
        self._rules = rules

    def contents(self) -> ComposeResult:
        with Vertical(classes="sheet tall") as sheet:
            sheet.border_subtitle = "↑↓ scroll"
            with VerticalScroll():
                yield Static("How to play", classes="heading")
                yield from map(Static, wording.explain_rules(self._rules))
                yield Static("At the table", classes="heading")
                yield Static("\n".join(f"[b]{name:<7}[/b]{text}" for name, text in _CONTROLS))
                yield Static("Tips", classes="heading")
                yield from map(Static, TIPS)
            with Horizontal(classes="buttons"):
                yield Button("BACK", id="back")


class Waiting(Page[None]):
    """Holds input while a slow job runs. It speaks up only if that takes a while."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._notice = Static(text, classes="sheet", markup=False)

    def contents(self) -> ComposeResult:
        yield self._notice

    def on_mount(self) -> None:
        self.set_timer(_PATIENCE_SECONDS, lambda: self.add_class("slow"))
