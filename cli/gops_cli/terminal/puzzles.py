"""The screen where puzzles are played."""

import textwrap
from collections.abc import Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size

from gops.cards import PRIZE_SUIT, SEAT_SUITS, symbol
from gops.coach.endgames import PUZZLE_LEVELS
from gops.play import CARD_KEYS, KEYS, Saves
from gops.play.puzzles import Attempt, Puzzles
from gops_cli.terminal import art
from gops_cli.terminal.canvas import Canvas, Picture
from gops_cli.terminal.frame import Frame
from gops_cli.terminal.layout import SMALLEST
from gops_cli.terminal.pages import Page
from gops_cli.text import puzzles as text

_LEFT_BUTTON = 1
_CARD, _PITCH, _LEFT = Size(7, 5), 8, 20
_THEIRS, _PRIZES, _MINE, _STANDING, _MESSAGE = 2, 7, 13, 18, 19  # Rows.
_BUTTONS = {"escape": "Esc Back", "-": "- Easier", "n": "N Another", "+": "+ Harder"}
_STEPS = {"-": -1, "n": 0, "+": 1, "=": 1}


class PuzzleScreen(Page[None], inherit_bindings=False):
    """A card is lifted and bid with the keys and clicks of the table."""

    PLAIN_COMMAND = "gops puzzle --plain"

    def __init__(self, frame: Frame, puzzles: Puzzles) -> None:
        super().__init__()
        self.frame, self._puzzles = frame, puzzles
        self._picture = Picture(self._paint)
        self._lifted, self._typed_one = 0, False
        self._show(puzzles.next())

    def contents(self) -> ComposeResult:
        yield self._picture

    def on_key(self, event: events.Key) -> None:
        event.stop()
        letter = event.character if event.is_printable and event.key != "space" else None
        self._press((letter or event.key).lower())

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button != _LEFT_BUTTON:
            return
        for place, card in enumerate(self.attempt.view.hand):
            if self._card(place, _MINE).grow((1, 0, 0, 0)).contains_point(event.screen_offset):
                self._touch(card)
        for place, key in enumerate(_BUTTONS):
            if self._button(place).contains_point(event.screen_offset):
                self._press(key)

    def _press(self, key: str) -> None:
        hand, action = self.attempt.view.hand, KEYS.get(key)
        after_a_one, self._typed_one = self._typed_one, key == "1"
        if key == "escape":
            if self.is_active:
                self.dismiss()
        elif key in _STEPS or (action == "bid" and self.attempt.solved):
            if (level := self._puzzles.level + _STEPS.get(key, 0)) in PUZZLE_LEVELS:
                self._puzzles.level = level
            self._show(self._puzzles.next())
        elif action == "bid" and self._lifted:
            self._touch(self._lifted)
        elif action in ("previous", "next"):
            step = 1 if action == "next" else -1
            place = hand.index(self._lifted) + step if self._lifted else min(step, 0)
            self._lifted = hand[place % len(hand)]
        elif after_a_one and key in ("0", "1", "2", "3"):  # 10 to 13, which only Enter bids.
            self._lifted = card if (card := 10 + int(key)) in hand else 0
            self._typed_one = False
        elif key == "1":
            self._lifted = 1 if 1 in hand else 0
        elif CARD_KEYS.get(key) in hand:
            self._touch(CARD_KEYS[key])
        elif action == "drop":
            self._lifted = 0
        self._picture.repaint()

    def _touch(self, card: int) -> None:
        attempt = self.attempt
        if card == self._lifted and not attempt.solved:
            self.frame.wait_for("Saving…", partial(attempt.bid, card), lambda _: self._answered())
        self._lifted = card
        self._picture.repaint()

    def _answered(self) -> None:
        self.frame.play("loss" if self.attempt.refutation else "win")
        self._show(self.attempt)
        self._picture.repaint()

    def _show(self, attempt: Attempt) -> None:
        self.attempt, self._lifted = attempt, 0
        self._message, self._streak = text.describe_progress(attempt), text.describe_streak(attempt)

    @property
    def _area(self) -> Region:
        width, height = self.app.size
        return Region((width - SMALLEST.width) // 2, (height - SMALLEST.height) // 2, *SMALLEST)

    def _card(self, place: int, row: int) -> Region:
        return Region(_LEFT + _PITCH * place, row, *_CARD).translate(self._area.offset)

    def _button(self, place: int) -> Region:
        area, width = self._area, SMALLEST.width // len(_BUTTONS)
        return Region(area.x + width * place, self.app.size.height - 1, width, 1)

    def _paint(self, size: Size) -> Canvas:
        canvas, area, attempt = Canvas(size, art.FELT), self._area, self.attempt
        view, refuted = attempt.view, attempt.refutation
        for y in (0, size.height - 1):
            canvas.fill(Region(0, y, size.width, 1), art.RAIL)
        canvas.centre(area, 0, text.title(attempt), art.GOLD, bold=True)
        canvas.centre(area, area.y + 1, self._streak, art.SOFT)
        for place, label in enumerate(_BUTTONS.values()):
            canvas.centre(self._button(place), size.height - 1, label, art.GOLD, bold=True)

        reply = refuted.rounds[-1].bids[1] if refuted else 0
        self._row(canvas, "They hold", _THEIRS, view.hands[1], SEAT_SUITS[1], reply)
        self._row(canvas, "Prize", _PRIZES, [view.prize], PRIZE_SUIT, view.prize)
        if view.pot:
            art.draw_tag(canvas, self._card(0, _PRIZES), f"+{view.pot}", art.GOLD)
        if view.later:
            later = self._card(1, _PRIZES)
            cards = "  ".join(symbol(card) + PRIZE_SUIT for card in view.later)
            canvas.write(later.x + 2, later.y + 2, "To come", art.SOFT)
            canvas.write(later.x + 11, later.y + 2, cards, art.GOLD, bold=True)
        lifted = 0 if attempt.solved else self._lifted
        self._row(canvas, "You hold", _MINE, view.hand, SEAT_SUITS[0], lifted)

        canvas.centre(area, area.y + _STANDING, text.describe_standing(attempt), art.SOFT)
        lines = textwrap.wrap(self._message, area.width - 4)
        for y, line in enumerate(lines, area.y + _MESSAGE):
            canvas.centre(area, y, line, art.GOLD if refuted or attempt.solved else art.CREAM)
        keys = "Click a card or press its key to lift it, and again or Enter to bid it."
        advice = "Press Enter for another." if attempt.solved else keys
        canvas.centre(area, area.bottom - 2, advice, art.FADED)
        return canvas

    def _row(
        self, canvas: Canvas, label: str, row: int, cards: Sequence[int], suit: str, marked: int
    ) -> None:
        first = self._card(0, row)
        canvas.write(first.x - len(label) - 2, first.y + 2, label, art.SOFT)
        for place, card in enumerate(cards):
            region = self._card(place, row - 1 if row == _MINE and card == marked else row)
            art.draw_face(canvas, region, symbol(card), suit, marked=card == marked)


class PuzzleApp(Frame):
    """The puzzles by themselves, for gops puzzle."""

    def __init__(self, saves: Saves, puzzles: Puzzles) -> None:
        super().__init__(saves, bots={})
        self._puzzles = puzzles

    def on_mount(self) -> None:
        self.push_screen(PuzzleScreen(self, self._puzzles), lambda _: self.exit())
