"""The screens' common frame, and the controls for choosing options."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar, cast

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from gops_cli.terminal import art
from gops_cli.terminal.layout import SMALLEST, too_small

if TYPE_CHECKING:
    from gops_cli.terminal.frame import Frame

Value = TypeVar("Value")

_CHOSEN = f"bold {art.BLACK} on {art.CREAM}"
_CHOSEN_IN_FOCUS = f"bold {art.BLACK} on {art.GOLD}"


class Page(Screen[Value]):
    """A screen that the arrow keys can get around, and that says when it does not fit."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,left", "app.focus_previous"),
        Binding("down,right", "app.focus_next"),
    ]
    PLAIN_COMMAND: ClassVar[str] = "gops play --plain"

    @property
    def frame(self) -> "Frame":
        return cast("Frame", self.app)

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


class Picker(Widget, Generic[Value], can_focus=True):
    """One value out of a few, each with a label."""

    class Changed(Message):
        pass

    def __init__(self, labels: Mapping[Value, str], value: Value, id: str) -> None:
        super().__init__(id=id)
        self.labels, self.value = dict(labels), value

    def action_step(self, step: int) -> None:
        values = list(self.labels)
        self.choose(values[(values.index(self.value) + step) % len(values)])

    def choose(self, value: Value) -> None:
        self.value = value
        self.refresh()
        self.post_message(self.Changed())

    @property
    def chosen_style(self) -> str:
        return _CHOSEN_IN_FOCUS if self.has_focus else _CHOSEN


class OpponentPicker(Picker[str]):
    """The names one to a line, each with its label beside it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("up", "step(-1)"), Binding("down", "step(1)")]

    def render(self) -> Text:
        text = Text(no_wrap=True)
        for opponent, label in self.labels.items():
            chosen = opponent == self.value
            name = f" {'▸' if chosen else ' '} {opponent.title():<8}"
            text.append(name, self.chosen_style if chosen else f"bold {art.CREAM}")
            text.append(f"  {label}\n", art.CREAM if chosen else art.SOFT)
        return text[:-1]

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            self.choose(list(self.labels)[offset.y])


class Option(Picker[Value]):
    """A rule, shown as its name and its value between two arrows."""

    NAME_WIDTH, VALUE_WIDTH = 10, 18
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right,space", "step(1)"),
    ]

    def render(self) -> Text:
        name = f"{'▸' if self.has_focus else ' '} {str(self.id).title()}"
        value = f" ◂{self.labels[self.value]:^{self.VALUE_WIDTH}}▸ "
        style = _CHOSEN_IN_FOCUS if self.has_focus else f"{art.CREAM} on {art.RAIL}"
        return Text.assemble((f" {name:<{self.NAME_WIDTH + 1}}", art.SOFT), (value, style))

    def on_click(self, event: events.Click) -> None:
        across = event.x - self.NAME_WIDTH - 2
        if across >= 0:
            self.action_step(-1 if across < 4 else 1)
