"""The controls for choosing options."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.widget import Widget

from gops_cli.terminal import art
from gops_cli.terminal.canvas import fit
from gops_cli.text import wording

Value = TypeVar("Value")

_CHOSEN = f"bold {art.BLACK} on {art.CREAM}"
_CHOSEN_IN_FOCUS = f"bold {art.BLACK} on {art.GOLD}"


class Picker(Widget, Generic[Value], can_focus=True):
    """One value out of a few, each with a label.

    Attributes:
        chosen: Called with it after each choice. A message could arrive after the next key.
    """

    def __init__(self, labels: Mapping[Value, str], value: Value, id: str) -> None:
        super().__init__(id=id)
        self.labels, self.value = dict(labels), value
        self.chosen: Callable[[Picker[Any]], None] = lambda _: None

    def action_step(self, step: int) -> None:
        values = list(self.labels)
        self.choose(values[(values.index(self.value) + step) % len(values)])

    def choose(self, value: Value) -> None:
        self.value = value
        self.refresh()
        self.chosen(self)


class OpponentPicker(Picker[str]):
    """The names one to a line, each with its label beside it. A long list scrolls."""

    MOST_ROWS = 6
    BINDINGS: ClassVar[list[BindingType]] = [Binding("up", "step(-1)"), Binding("down", "step(1)")]

    @property
    def _shown(self) -> list[str]:
        names = list(self.labels)
        end = min(len(names), max(self.MOST_ROWS, names.index(self.value) + 2))
        return names[max(0, end - self.MOST_ROWS) : end]

    def render(self) -> Text:
        text, highlight = Text(), _CHOSEN_IN_FOCUS if self.has_focus else _CHOSEN
        for opponent in self._shown:
            chosen = opponent == self.value
            name = f" {'▸' if chosen else ' '} {self._title(opponent):<8}"
            text.append(name, highlight if chosen else f"bold {art.CREAM}")
            text.append(f"  {self.labels[opponent]}\n", art.CREAM if chosen else art.SOFT)
        return text[:-1]

    def _title(self, opponent: str) -> str:
        return opponent if self.labels[opponent] == wording.OWN_BOT else opponent.title()

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            self.choose(self._shown[offset.y])


class Option(Picker[Value]):
    """A rule, shown as its name and its value between two arrows."""

    NAME_WIDTH, VALUE_WIDTH = 10, 18
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right,space", "step(1)"),
    ]

    def render(self) -> Text:
        name = f"{'▸' if self.has_focus else ' '} {str(self.id).title()}"
        value = f" ◂{fit(self.labels[self.value], self.VALUE_WIDTH):^{self.VALUE_WIDTH}}▸ "
        style = _CHOSEN_IN_FOCUS if self.has_focus else f"{art.CREAM} on {art.RAIL}"
        return Text.assemble((f" {name:<{self.NAME_WIDTH + 1}}", art.SOFT), (value, style))

    def on_click(self, event: events.Click) -> None:
        across = event.x - self.NAME_WIDTH - 2
        if across >= 0:
            self.action_step(-1 if across < 4 else 1)
