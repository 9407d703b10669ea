"""The screen that steps through a finished match."""

from textual import events
from textual.app import ComposeResult

from gops_cli.terminal.canvas import Picture
from gops_cli.terminal.frame import Frame
from gops_cli.terminal.review_painter import ReviewLayout, paint_review
from gops_cli.terminal.widgets import Page
from gops_cli.text.coaching import MatchReview

_LEFT_BUTTON = 1


class ReviewScreen(Page[None], inherit_bindings=False):
    """Step 0 is the summary, each round follows by its number, and the habits come last."""

    PLAIN_COMMAND = "gops review"

    def __init__(self, reviewed: MatchReview) -> None:
        super().__init__()
        self._reviewed, self.step = reviewed, 0
        self._last = len(reviewed.game.rounds) + 1
        self._picture = Picture(lambda size: paint_review(reviewed, self.step, size))

    def contents(self) -> ComposeResult:
        yield self._picture

    def on_key(self, event: events.Key) -> None:
        key = event.key.lower()
        steps = dict.fromkeys(("right", "down", "space", "enter"), self.step + 1) | {
            "left": self.step - 1,
            "up": self.step - 1,
            "home": 0,
            "end": self._last,
            "h": self._last,
            "w": self._next_worst(),
        }
        if key == "escape":
            event.stop()  # Or the results would take it too, and close.
            self._close()
        elif key in steps:
            self._go(steps[key])

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button != _LEFT_BUTTON:
            return
        layout, point = ReviewLayout(self.app.size, self._reviewed), event.screen_offset
        if layout.back.contains_point(point):
            self._close()
        targets = [(layout.previous, self.step - 1), (layout.next, self.step + 1)]
        if self.step != self._last:
            targets += [(layout.column(number), number) for number in range(1, self._last)]
        for region, step in targets:
            if region.contains_point(point):
                self._go(step)

    def _next_worst(self) -> int:
        review = self._reviewed.review
        numbers = [entry.number for entry in review.worst] if review else []
        if self.step in numbers:
            return numbers[(numbers.index(self.step) + 1) % len(numbers)]
        return numbers[0] if numbers else self.step

    def _go(self, step: int) -> None:
        self.step = min(max(step, 0), self._last)
        self._picture.repaint()

    def _close(self) -> None:
        if self.is_active:
            self.dismiss()


class ReviewApp(Frame):
    """The review by itself, for gops review --step."""

    def __init__(self, reviewed: MatchReview) -> None:
        super().__init__()
        self._reviewed = reviewed

    def on_mount(self) -> None:
        self.push_screen(ReviewScreen(self._reviewed), lambda _: self.exit())
