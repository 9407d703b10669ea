"""The screen that steps through a finished match."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult

from gops.play import Match, Saves, Visit
from gops_cli.choices import Choices, people, seats_to_play_on
from gops_cli.terminal.canvas import Picture
from gops_cli.terminal.frame import Frame
from gops_cli.terminal.practice import practise
from gops_cli.terminal.review_layout import ReviewLayout
from gops_cli.terminal.review_painter import paint_review
from gops_cli.terminal.widgets import Page
from gops_cli.text import wording
from gops_cli.text.coaching import MatchReview, review_match

_LEFT_BUTTON = 1


def show_review(frame: Frame, find: Callable[[], Match]) -> None:
    frame.wait_for(
        "Going through the match…",
        lambda: review_match(find(), frame.services.saves),
        lambda found: frame.push_screen(ReviewScreen(found)),
    )


class ReviewScreen(Page[None], inherit_bindings=False):
    """Step 0 is the summary, each round follows by its number, and the habits come last."""

    PLAIN_COMMAND = "gops review"

    def __init__(self, reviewed: MatchReview) -> None:
        super().__init__()
        self._reviewed, self.step = reviewed, 0
        self._rounds = range(1, len(reviewed.game.rounds) + 1)
        self._last = len(self._rounds) + (reviewed.studied is not None)
        self._picture = Picture(lambda size: paint_review(self._reviewed, self.step, size))

    def contents(self) -> ComposeResult:
        yield self._picture

    def on_key(self, event: events.Key) -> None:
        key = event.key.lower()
        steps = dict.fromkeys(("right", "down", "space", "enter"), self.step + 1) | {
            "left": self.step - 1,
            "up": self.step - 1,
            "home": 0,
            "end": self._last,
            "h": self.step if self._last in self._rounds else self._last,
            "w": self._next_worst(),
        }
        if key == "escape":
            event.stop()  # Or the results would take it too, and close.
            self._close()
        elif key == "p":
            self._play_on()
        elif key == "s":
            self._change_sides()
        elif key in steps:
            self._go(steps[key])

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button != _LEFT_BUTTON:
            return
        layout, point = ReviewLayout(self.app.size, self._reviewed), event.screen_offset
        if layout.back.contains_point(point):
            self._close()
        elif layout.play_on.contains_point(point):
            self._play_on()
        targets = [(layout.previous, self.step - 1), (layout.next, self.step + 1)]
        if self.step <= len(self._rounds):
            targets += [(layout.column(number), number) for number in self._rounds]
        for region, step in targets:
            if region.contains_point(point):
                self._go(step)

    def _play_on(self) -> None:
        reviewed, number, clock = self._reviewed, self.step, self.frame.services.stopwatch
        if number in self._rounds:
            seats = seats_to_play_on(reviewed.match, reviewed.seat)
            raced = len(people(seats)) == 1 and not Choices.last(self.frame.services.saves).lots
            practise(
                self.frame,
                lambda: Visit.play_on(seats, reviewed.game, number, clock=clock if raced else None),
                wording.describe_playing_on(number),
            )

    def _change_sides(self) -> None:
        match, seat = self._reviewed.match, 1 - self._reviewed.seat

        def show(reviewed: MatchReview) -> None:
            self._reviewed = reviewed
            self._last = len(self._rounds) + (reviewed.studied is not None)
            self._go(self.step)

        if self._reviewed.review:
            saves = self.frame.services.saves
            self.frame.wait_for("Changing sides…", lambda: review_match(match, saves, seat), show)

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

    def __init__(self, saves: Saves, reviewed: MatchReview) -> None:
        super().__init__(saves)
        self._reviewed = reviewed

    def on_mount(self) -> None:
        self.push_screen(ReviewScreen(self._reviewed), lambda _: self.exit())
