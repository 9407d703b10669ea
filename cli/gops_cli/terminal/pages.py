"""What every screen is built on, and the two that any may open: a question and a wait."""

from collections.abc import Mapping
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Button, Static

from gops_cli.terminal.layout import SMALLEST, too_small

Value = TypeVar("Value")

_PATIENCE_SECONDS = 0.25
_BACK = {"back": "BACK"}


class Page(Screen[Value]):
    """A screen that the arrow keys can get around, and that says when it does not fit."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,left", "app.focus_previous"),
        Binding("down,right", "app.focus_next"),
    ]
    PLAIN_COMMAND: ClassVar[str] = "gops play --plain"

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from self.contents()
        yield Static(id="too-small")

    def on_resize(self) -> None:
        notice, (width, height) = self.query_one("#too-small", Static), self.app.size
        notice.display = too_small(self.app.size)
        notice.update(
            f"The window is too small: {width}×{height}.\n"
            f"Make it {SMALLEST.width}×{SMALLEST.height}, or press Ctrl-C\n"
            f"and run {self.PLAIN_COMMAND}"
        )


class Dialog(Page[str]):
    """A sheet over the screen below, with a row of buttons: `answers` has their labels by id.

    It closes with the id of the button that was pressed, or with "back" on Esc.
    """

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss('back')")]
    AUTO_FOCUS = "Button"

    def __init__(self, answers: Mapping[str, str] = _BACK, tall: bool = False) -> None:
        super().__init__()
        self._answers = answers
        self.sheet = Vertical(classes="sheet tall" if tall else "sheet")

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def contents(self) -> ComposeResult:
        with self.sheet:
            yield from self.body()
            with Horizontal(classes="buttons"):
                yield from (Button(label, id=answer) for answer, label in self._answers.items())

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        if self.is_active:
            self.answer(event.button)

    def answer(self, button: Button) -> None:
        self.dismiss(button.id)


class Question(Dialog):
    def __init__(self, title: str, text: str, answers: Mapping[str, str]) -> None:
        super().__init__(answers)
        self._title, self._text = title, text

    def body(self) -> ComposeResult:
        yield Static(self._title, classes="heading")
        yield Static(self._text, classes="question", markup=False)


class Waiting(Page[None]):
    """Holds input while a slow job runs. It speaks up only if that takes a while."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._notice = Static(text, classes="sheet", markup=False)

    def contents(self) -> ComposeResult:
        yield self._notice

    def on_mount(self) -> None:
        self.set_timer(_PATIENCE_SECONDS, lambda: self.add_class("slow"))
