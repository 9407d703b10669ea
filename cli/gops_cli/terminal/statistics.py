"""Your rating, how readable you are, and your results."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from gops.play import Statistics
from gops_cli.terminal import art
from gops_cli.terminal.canvas import fit
from gops_cli.terminal.frame import Frame
from gops_cli.terminal.pages import Dialog
from gops_cli.text import history, standing, wording

_HEADINGS = ("won", "lost", "drew", "rate", "streak", "best")
_LONGEST_PLAYERS = 52  # Two names at their longest. Six would fill the sheet.
_COUNTING = ("Going through your matches…", "")


class StatisticsScreen(Dialog):
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, frame: Frame, statistics: Sequence[Statistics]) -> None:
        super().__init__(tall=True)
        self.frame = frame
        self._statistics = wording.in_order(statistics)

    def body(self) -> ComposeResult:
        self.sheet.border_title = "Statistics"
        with VerticalScroll():
            yield Static(_measure(standing.RATING, _COUNTING), id="rating")
            yield Static(_measure(standing.READABILITY, _COUNTING), id="readability")
            yield Static(self._table() if self._statistics else history.NO_RESULTS)

    def on_mount(self) -> None:
        saves = self.frame.saves
        self.frame.submit(
            self,
            lambda: _measure(standing.RATING, standing.describe_rating(saves.rating())),
            self.query_one("#rating", Static).update,
        )
        self.frame.submit(
            self,
            lambda: _measure(
                standing.READABILITY, standing.describe_readability(saves.readability())
            ),
            self.query_one("#readability", Static).update,
        )

    def _table(self) -> Table:
        table = Table(box=None, padding=(0, 1, 0, 0), header_style=art.SOFT, expand=True)
        table.add_column("opponent", style="bold", max_width=18)
        for heading in _HEADINGS:
            table.add_column(heading, justify="right", no_wrap=True)
        table.add_column()
        table.add_column("rules", style=art.SOFT, ratio=1)
        for statistics in self._statistics:
            players, *figures, rules = history.statistics_row(statistics)
            table.add_row(Text(fit(players, _LONGEST_PLAYERS)), *figures, "", Text(rules))
        return table


def _measure(heading: str, paragraphs: Sequence[str]) -> Text:
    verdict, detail = paragraphs
    return Text.assemble((f"{heading}: ", f"bold {art.GOLD}"), f"{verdict}\n", (detail, art.SOFT))
