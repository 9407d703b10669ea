"""Asks what the people at the keyboard are called."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.widgets import Button, Input, Static

import gops
from gops.play import Person
from gops_cli.choices import people
from gops_cli.seat_names import seats_named
from gops_cli.terminal.pages import Dialog
from gops_cli.text import wording


class Names(Dialog):
    """Closes with "deal" once `named` holds a person for each field."""

    BINDINGS: ClassVar[list[BindingType]] = [
        # With priority, so that the focus has moved before the next key is handed out.
        Binding("enter", "next_field", priority=True),
    ]
    AUTO_FOCUS = "Input"

    def __init__(self, sitting: Sequence[Person], bots: Collection[str]) -> None:
        super().__init__({"deal": "DEAL", "back": "BACK"})
        self.named, self._bots = sitting, bots
        self._fields = [Input(person.name) for person in sitting]
        self._note = Static("Results are kept under these names.", classes="note", markup=False)

    def body(self) -> ComposeResult:
        yield Static("Who is playing?", classes="heading")
        yield Grid(*self._fields)
        yield self._note

    def action_next_field(self) -> None:
        if isinstance(self.focused, Button):
            self.focused.press()
        elif self.focused is self._fields[-1]:
            self._fields[-1].call_later(self.call_later, self._deal)  # After its waiting keys.
        else:
            self.focus_next()

    def answer(self, button: Button) -> None:
        if button.id == "deal":
            self._deal()
        else:
            super().answer(button)

    def _deal(self) -> None:
        try:
            named = people(seats_named([field.value for field in self._fields], self._bots))
        except gops.ArgumentError as error:
            self._note.update(wording.sentence(error))
            return
        if len({person.name.casefold() for person in named}) < len(self._fields):
            self._note.update("Each needs a name of their own, and not a bot's.")
        elif self.is_active:
            self.named = named
            self.dismiss("deal")
