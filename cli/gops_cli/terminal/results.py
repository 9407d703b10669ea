"""The results of a match, and how you stand at this difficulty."""

from collections.abc import Callable

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Static

import gops
from gops.cards import symbol
from gops_cli.saves import Status, Tally
from gops_cli.terminal import art, lettering
from gops_cli.terminal.dialogs import Dialog
from gops_cli.text import wording

_HEADLINES = {"win": "YOU WIN", "loss": "YOU LOSE", "draw": "DRAW"}
_WON = f"bold {art.BLACK} on {art.CREAM}"
_SETTLING_SECONDS = 0.4


class Results(Dialog):
    AUTO_FOCUS = ""

    def __init__(
        self, view: gops.View, status: Status, tally: Tally, review: Callable[[], None]
    ) -> None:
        super().__init__()
        self._view, self._status, self._tally, self._review = view, status, tally, review
        self._names = wording.seat_names(tally.difficulty, view.rules.players)

    def contents(self) -> ComposeResult:
        view = self._view
        ties = wording.plural(sum(map(wording.is_tie, view.rounds)), "tie")
        summary = (
            f"{wording.verdict(view, self._names)}, {wording.score_line(view.scores)} · {ties}"
        )
        headline = lettering.large(_HEADLINES[self._status])
        with Vertical(classes="sheet"):
            yield Static("\n".join(headline), id="headline", classes=self._status)
            yield Static(summary, id="summary", markup=False)
            yield Static(self._rounds(), classes="figures")
            record = Static(self._record(), id="record")
            record.border_title = Text(f" Against {self._tally.difficulty.title()}, these rules ")
            yield record
            with Horizontal(classes="buttons"):
                yield Button("PLAY AGAIN", id="again")
                yield Button("REVIEW", id="review")
                yield Button("NEW GAME", id="new")
                yield Button("QUIT", id="quit")

    def on_mount(self) -> None:
        # An Enter that was meant to skip the last animation must not skip the results too.
        self.set_timer(_SETTLING_SECONDS, lambda: self.focused or self.query_one("#again").focus())

    def answer(self, button: Button) -> None:
        if button.id == "review":  # It opens over the results, and comes back to them.
            self._review()
        else:
            super().answer(button)

    def _rounds(self) -> Table:
        """Every prize and bid. A bid that won is lit like a card."""
        view, (piles, _) = self._view, wording.prize_piles(self._view)
        table = Table(box=None, padding=0, header_style=art.SOFT, expand=True)
        table.add_column(f"{art.PRIZE_SUIT} Prize", header_style=art.GOLD, width=10)
        for played in view.rounds:
            table.add_column(_cell(played.prize, art.GOLD), width=3)
        table.add_column("points", justify="right", ratio=1)
        table.add_column("prizes", justify="right", width=7)
        for seat, name in enumerate(self._names):
            bids = (
                _cell(played.bids[seat], _WON if played.winner == seat else art.SOFT)
                for played in view.rounds
            )
            label = Text(f"{art.SEAT_SUITS[seat]} {name}", f"bold {art.SEAT_COLOURS[seat]}")
            table.add_row(label, *bids, f"[b]{view.scores[seat]}", str(len(piles[seat])))
        return table

    def _record(self) -> Table:
        figures = wording.tally_figures(self._tally)
        table = Table.grid(expand=True)
        for _ in figures:
            table.add_column(justify="center", ratio=1)
        table.add_row(*figures.values(), style=f"bold {art.CREAM}")
        table.add_row(*figures, style=art.SOFT)
        return table


def _cell(card: int, style: str) -> Text:
    return Text.assemble(" ", (f"{symbol(card):>2}", style))
