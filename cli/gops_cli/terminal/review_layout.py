"""Where everything lies in a review."""

from textual.geometry import Region, Size

from gops.play.reviews import MatchReview
from gops_cli.terminal.layout import SMALLEST, is_roomy

LABEL_WIDTH = 14

_TALLEST_CHART = 15


class ReviewLayout:
    """From the top: the bar, the chart, a row for the prizes and each seat's bids, the panel."""

    def __init__(self, size: Size, reviewed: MatchReview) -> None:
        width, height = max(size.width, SMALLEST.width), max(size.height, SMALLEST.height)
        self.window = Region(0, 0, width, height)
        self.roomy = is_roomy(size)
        self.back = Region(0, 0, 12, 1)
        self.play_on = Region(width - 12, 0, 12, 1)
        self.previous = Region(0, height - 1, 12, 1)
        self.next = Region(width - 12, height - 1, 12, 1)
        self.card = Size(9, 7) if self.roomy else Size(7, 5)
        self.pitch, self.gap = (7, 1) if self.roomy else (5, 0)

        rounds, panel = len(reviewed.game.rounds), Size(106, 18) if self.roomy else Size(80, 13)
        if not reviewed.review:
            panel = Size(panel.width, panel.height - 4)
        rows = 2 + len(reviewed.names)
        spare = height - 2 - panel.height - rows - 3 * self.gap
        # The chart's height is odd, so that an even chance has a row of its own.
        bars = (min(spare, _TALLEST_CHART) - 1) | 1 if reviewed.review else 0
        top = 1 + self.gap + (spare - bars + 1) // 2
        left = (width - self.pitch * rounds + LABEL_WIDTH + 1) // 2
        self.chart = Region(left, top, self.pitch * rounds, bars)
        self._column_height = bars + rows
        self.panel = Region((width - panel.width) // 2, top + bars + rows + self.gap, *panel)

    def column(self, number: int) -> Region:
        """A round's bar, with its number and cards below."""
        x = self.chart.x + self.pitch * (number - 1)
        return Region(x, self.chart.y, self.pitch, self._column_height)
