"""Your results, and a chart of what your bids have cost from match to match."""

from collections.abc import Mapping, Sequence
from functools import partial

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.geometry import Size
from textual.widgets import Static

from gops.play import Statistics
from gops_cli.terminal import art
from gops_cli.terminal.canvas import Canvas, Picture
from gops_cli.terminal.frame import Frame
from gops_cli.terminal.pages import Dialog
from gops_cli.text import chart, history, wording

_HEADINGS = ("won", "lost", "drew", "rate", "streak", "best")
_MATCHES_AT_ONCE = 2  # A cost takes a while the first time, and a deal may be waiting behind it.
_SCALE_WIDTH = 6


class StatisticsScreen(Dialog):
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, frame: Frame, statistics: Sequence[Statistics]) -> None:
        super().__init__(tall=True)
        self.frame = frame
        self._statistics = wording.in_order(statistics)
        self._costs: Mapping[int, float] = {}
        self._counting = True
        self._chart = Picture(self._paint_chart)

    def body(self) -> ComposeResult:
        self.sheet.border_title = "Statistics"
        with VerticalScroll():
            yield Static(self._table() if self._statistics else history.NO_RESULTS)
        yield self._chart

    def on_mount(self) -> None:
        self._count(_MATCHES_AT_ONCE)

    def _count(self, matches: int) -> None:
        """The chart grows from the latest match backwards."""

        def counted(costs: Mapping[int, float]) -> None:
            self._costs = costs
            self._counting = len(costs) == matches < chart.CHARTED_MATCHES
            self._chart.repaint()
            if self._counting:
                self._count(matches + _MATCHES_AT_ONCE)

        self.frame.submit(self, partial(self.frame.saves.costs, matches), counted)

    def _table(self) -> Table:
        table = Table(box=None, padding=(0, 1, 0, 0), header_style=art.SOFT, expand=True)
        table.add_column("opponent", style="bold", max_width=18)
        for heading in _HEADINGS:
            table.add_column(heading, justify="right", no_wrap=True)
        table.add_column()
        table.add_column("rules", style=art.SOFT, ratio=1)
        for statistics in self._statistics:
            *cells, rules = map(Text, history.statistics_row(statistics))
            table.add_row(*cells, "", rules)
        return table

    def _paint_chart(self, size: Size) -> Canvas:
        canvas, costs = Canvas(size, art.SHADE), list(self._costs.values())
        canvas.centre(size.region, 0, chart.COSTS_TITLE, art.GOLD, bold=True)
        pitch = (size.width - _SCALE_WIDTH) // chart.CHARTED_MATCHES
        rows = chart.cost_rows(costs, size.height - 2) if costs else []
        for y, (label, cells) in enumerate(rows, 1):
            canvas.write(0, y, f"{label:>{_SCALE_WIDTH - 2}} │", art.FADED)
            for place, cell in enumerate(cells):
                ink = art.GOLD if place == len(cells) - 1 else art.SOFT
                canvas.write(_SCALE_WIDTH + 1 + pitch * place, y, cell * (pitch - 1), ink)
        note = "Going through your matches…" if self._counting else chart.describe_costs(costs)
        canvas.centre(size.region, size.height - 1 if costs else size.height // 2, note, art.SOFT)
        return canvas
