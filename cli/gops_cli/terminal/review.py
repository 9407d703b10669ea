"""The screen that steps through a finished match."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult

from gops.play import Match, Saves, Visit
from gops.play.reviews import MatchReview, review_match, seats_to_play_on
from gops_cli.terminal.canvas import Picture
from gops_cli.terminal.frame import Frame
from gops_cli.terminal.pages import Page
from gops_cli.terminal.practice import practise
from gops_cli.terminal.review_painter import ReviewLayout, last_step, paint_review
from gops_cli.text import wording
from gops_cli.text.summary import summarise

_LEFT_BUTTON = 1


def show_review(frame: Frame, find: Callable[[], Match]) -> None:
    frame.wait_for(
        "Going through the match…",
        lambda: review_match(find(), frame.saves),
        lambda found: frame.push_screen(ReviewScreen(frame, found)),
    )


class ReviewScreen(Page[None], inherit_bindings=False):
    PLAIN_COMMAND = "gops review"

    def __init__(self, frame: Frame, reviewed: MatchReview) -> None:
        super().__init__()
        self.frame, self._reviewed, self.step = frame, reviewed, 0
        self._rounds = range(1, len(reviewed.game.rounds) + 1)
        self._picture = Picture(lambda size: paint_review(self._reviewed, self.step, size))

    def contents(self) -> ComposeResult:
        yield self._picture

    def on_key(self, event: events.Key) -> None:
        key, last = event.key.lower(), last_step(self._reviewed)
        steps = dict.fromkeys(("right", "down", "space", "enter"), self.step + 1) | {
            "left": self.step - 1,
            "up": self.step - 1,
            "home": 0,
            "end": last,
            "h": self.step if last in self._rounds else last,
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
        reviewed, number, bots = self._reviewed, self.step, self.frame.bots
        if number == 0 and reviewed.review:  # The round that the summary says to play again.
            number = summarise(reviewed).round or 0
        if number in self._rounds:
            seats = seats_to_play_on(reviewed.match, reviewed.seat, outside=bots)
            practise(
                self.frame,
                lambda: Visit.play_on(seats, reviewed.game, number, bots=bots),
                wording.describe_playing_on(number, reviewed.game.rules),
            )

    def _change_sides(self) -> None:
        match, seat = self._reviewed.match, 1 - self._reviewed.seat

        def show(reviewed: MatchReview) -> None:
            self._reviewed = reviewed
            self._go(self.step)

        if self._reviewed.review:
            saves = self.frame.saves
            self.frame.wait_for("Changing sides…", lambda: review_match(match, saves, seat), show)

    def _next_worst(self) -> int:
        review = self._reviewed.review
        numbers = [entry.number for entry in review.worst] if review else []
        if self.step in numbers:
            return numbers[(numbers.index(self.step) + 1) % len(numbers)]
        return numbers[0] if numbers else self.step

    def _go(self, step: int) -> None:
        self.step = min(max(step, 0), last_step(self._reviewed))
        self._picture.repaint()

    def _close(self) -> None:
        if self.is_active:
            self.dismiss()


class ReviewApp(Frame):
    """The review by itself, for gops review --step."""

    def __init__(self, saves: Saves, reviewed: MatchReview) -> None:
        super().__init__(saves, bots={})
        self._reviewed = reviewed

    def on_mount(self) -> None:
        self.push_screen(ReviewScreen(self, self._reviewed), lambda _: self.exit())
