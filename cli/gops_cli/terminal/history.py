"""The list of matches, from which one is reviewed or continued."""

from collections.abc import Callable, Sequence

from rich.cells import set_cell_size
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.widgets import OptionList, Static

from gops.play import Summary
from gops.play.seats import OWNER
from gops_cli.choices import people
from gops_cli.terminal.canvas import fit
from gops_cli.terminal.pages import Dialog
from gops_cli.text import history, wording

_COLUMNS = {"id": 6, "started": 17, "opponent": 20, "result": 16, "score": 8}


class HistoryScreen(Dialog):
    AUTO_FOCUS = "OptionList, Button"

    def __init__(
        self,
        matches: Sequence[Summary],
        review: Callable[[int], None],
        resume: Callable[[int], None],
    ) -> None:
        super().__init__(tall=True)
        self._matches, self._review, self._resume = matches[::-1], review, resume
        self._note = Static(history.NO_MATCHES, classes="note", markup=False)

    def body(self) -> ComposeResult:
        self.sheet.border_title = "History"
        if len(self._matches) == history.MOST_LISTED:
            self.sheet.border_subtitle = f"The last {len(self._matches)}: gops history lists all"
        if self._matches:
            yield Static(_line(list(_COLUMNS)), classes="columns")
            yield OptionList(*(_line(_row(match)) for match in self._matches))
        yield self._note

    @on(OptionList.OptionHighlighted)
    def _describe(self, event: OptionList.OptionHighlighted) -> None:
        match = self._matches[event.option_index]
        rules = wording.describe_rules(match.rules) if match.rules else ""
        self._note.update(f"{rules}\n{self._offer(match)[0]}")

    @on(OptionList.OptionSelected)
    def _open(self, event: OptionList.OptionSelected) -> None:
        match = self._matches[event.option_index]
        if self.is_active and (action := self._offer(match)[1]):
            action(match.id)

    def _offer(self, match: Summary) -> tuple[str, Callable[[int], None] | None]:
        if match.status == "damaged":
            return "This match is damaged. It is kept, and the others are unharmed.", None
        if match.status == "unfinished":
            if all(person.account == OWNER for person in people(match.seats)):
                return "Enter or a click continues it.", self._resume
            return "It has players on other devices, so it cannot be continued here.", None
        if not history.has_review(match):
            return "It was not played out, so there is no review.", None
        return "Enter or a click opens its review.", self._review


def _row(match: Summary) -> Sequence[str]:
    """If there is no room for every score, yours stands against the best of the others."""
    *cells, score, _ = history.match_row(match)
    if len(score) > _COLUMNS["score"]:
        yours, *others = history.yours_first(match.scores, match.seat)
        score = f"{yours} v {max(others)}"
    return [*cells, score]


def _line(cells: Sequence[str]) -> Text:
    widths = zip(cells, _COLUMNS.values(), strict=True)
    return Text(" ".join(set_cell_size(fit(cell, width), width) for cell, width in widths))
