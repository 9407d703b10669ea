"""The results of a match, and how you stand against these opponents."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from rich.cells import cell_len
from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Button, Static

from gops.cards import PRIZE_SUIT, SEAT_SUITS, symbol
from gops.play import CARD_KEYS, Seen, SeenRound, Statistics
from gops_cli.terminal import art, lettering
from gops_cli.terminal.canvas import fit
from gops_cli.terminal.pages import Dialog
from gops_cli.text import wording

_HEADLINES = {"win": "YOU WIN", "loss": "YOU LOSE", "draw": "DRAW"}
_LABELS = {"again": "PLAY AGAIN", "new": "NEW GAME"}
_NAME_WIDTH = 15
_TITLE_WIDTH = 62
_ROOMY_SEATS = 4  # With more, the sheet needs its margins for their rows.
_WON = f"bold {art.BLACK} on {art.CREAM}"
_SETTLING_SECONDS = 0.4
_TYPING_SECONDS = 1.5


class ResultsDialog(Dialog):
    """It stays open under whatever a button opens. `footer` is statistics, or a remark."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "leave")]

    def __init__(
        self,
        seen: Seen,
        actions: Mapping[str, Callable[[], object]],
        footer: Statistics | str,
        rating: str = "",
    ) -> None:
        super().__init__({action: _LABELS.get(action, action.upper()) for action in actions})
        self._seen, self._actions, self._footer = seen, actions, footer
        self._rating = rating

    def body(self) -> ComposeResult:
        seen = self._seen
        self.sheet.set_class(len(seen["names"]) > _ROOMY_SEATS, "crowded")
        self.sheet.border_title = self._rating
        self.sheet.border_subtitle = Text(wording.describe_wins(seen))
        if not seen["results"]:
            yield Static("No result", classes="heading")
            yield Static(f"{wording.describe_ending(seen)}.", classes="question", markup=False)
            return
        ties = wording.plural(wording.count_ties(seen["rounds"]), "tie")
        yield self._headline()
        yield Static(f"{wording.describe_ending(seen)} · {ties}", id="summary", markup=False)
        yield Static(_rounds(seen), classes="figures")
        footer = wording.describe_failure(seen) or self._footer
        if isinstance(footer, str):
            yield Static(footer, id="record", classes="note", markup=False)
        else:
            yield _record(footer)

    def on_mount(self) -> None:
        # An Enter that was meant to skip the last animation must not skip the results too.
        self._settling = self.set_timer(_SETTLING_SECONDS, self._settle)

    def on_key(self, event: events.Key) -> None:
        """Nor must the Enter after a card, from someone who types the forced last one."""
        if event.key in CARD_KEYS:
            self.set_focus(None)
            self._settling.stop()
            self._settling = self.set_timer(_TYPING_SECONDS, self._settle)

    def _settle(self) -> None:
        if not self.focused:
            self.query(Button).first().focus()

    def answer(self, button: Button) -> None:
        self._actions[str(button.id)]()

    def action_leave(self) -> None:
        self._actions["new" if "new" in self._actions else "done"]()

    def _headline(self) -> Static:
        """Among people there is no "you", so the winner's suit stands for them."""
        results, seat = self._seen["results"] or [], self._seen["seat"]
        result, text = results[seat], _HEADLINES[results[seat]]
        if self._seen["bots"].count(None) > 1:
            result = "win" if "win" in results else "draw"
            text = f"{SEAT_SUITS[results.index('win')]} WINS" if "win" in results else "DRAW"
        return Static("\n".join(lettering.large(text)), id="headline", classes=result)


class RoundsDialog(Dialog):
    def __init__(self, seen: Seen) -> None:
        super().__init__()
        self._seen = seen

    def body(self) -> ComposeResult:
        yield Static("The rounds so far", classes="heading")
        yield Static(_rounds(self._seen), classes="figures")


def _rounds(seen: Seen) -> Table:
    """Every prize and bid. One that won is lit like a card, and one that cancelled is crossed."""
    table = Table(box=None, padding=0, header_style=art.SOFT, expand=True)
    table.add_column(f"{PRIZE_SUIT} Prize", header_style=art.GOLD, width=_NAME_WIDTH)
    for played in seen["rounds"]:
        table.add_column(_cell(played["prize"], art.GOLD), width=3)
    table.add_column("points", justify="right", ratio=1)
    table.add_column("prizes", justify="right", width=7)
    for seat, name in enumerate(seen["names"]):
        bids = (_bid(played, seat, seen["rules"]["ties"]) for played in seen["rounds"])
        label = fit(f"{SEAT_SUITS[seat]} {name}", _NAME_WIDTH)
        totals = (f"[b]{seen['scores'][seat]}", str(len(seen["piles"][seat])))
        table.add_row(Text(label, f"bold {art.SEAT_COLOURS[seat]}"), *bids, *totals)
    return table


def _record(statistics: Statistics) -> Static:
    figures = wording.figures(statistics)
    table = Table.grid(expand=True)
    for _ in figures:
        table.add_column(justify="center", ratio=1)
    table.add_row(*figures.values(), style=f"bold {art.CREAM}")
    table.add_row(*figures, style=art.SOFT)
    record = Static(table, id="record")
    opponents = wording.describe_opponents(statistics)
    title = f"{opponents} · {wording.describe_rules(statistics.rules)}"
    title = title if cell_len(title) <= _TITLE_WIDTH else fit(opponents, _TITLE_WIDTH)
    record.border_title = Text(f" {title} ")
    return record


def _bid(played: SeenRound, seat: int, ties: str) -> Text:
    if seat in wording.cancelled(played, ties):
        return Text(f"×{symbol(played['bids'][seat])}".rjust(3), art.FADED)
    return _cell(played["bids"][seat], _WON if played["winner"] == seat else art.SOFT)


def _cell(card: int, style: str) -> Text:
    return Text.assemble(" ", (f"{wording.shown(card):>2}", style))
