"""Where everything lies on the table, for a window of any size from 80×24."""

import math

from textual.geometry import Region, Size

import gops
from gops_cli.terminal import lettering

SMALLEST = Size(80, 24)
PEEK_ROWS = 2
ROUND_WIDTH = 3

_ROOMY = Size(110, 35)  # From here the cards are larger.
_TALL = 38  # From this many rows, your hand keeps a margin below it.


class Layout:
    """From the top: the bar, the others' fans and markers, the middle, the message, your hand.

    The hand is that of the `viewer`, who changes when people share the keyboard. The panels stay
    where they are, with the first person's, `home`, on the left.
    """

    def __init__(self, size: Size, rules: gops.Rules, viewer: int = 0, home: int = 0) -> None:
        width, height = max(size.width, SMALLEST.width), max(size.height, SMALLEST.height)
        self.players = players = rules.players
        self._rules, self._viewer, self._home = rules, viewer, home
        self.window = Region(0, 0, width, height)
        self.roomy = is_roomy(size)
        margin = 1 + (height - _TALL) // 4 if self.roomy and height >= _TALL else 0
        self.card = Size(9, 7) if self.roomy else Size(7 if width >= 105 else 5, 5)
        self.large_scores = self.roomy and players == 2
        self.lift = 2 if self.roomy else 1
        self.menu = Region(0, 0, 10, 1)
        self.help = Region(width - 10, 0, 10, 1)
        self.hint = Region(self.help.x - 8, 0, 8, 1)
        self.finish = Region(0, height - 1, 16, 1)

        self.fan_bottom = 6 if self.roomy else 4
        self.hand_y = height - 1 - self.card.height - margin
        self.message_y = self.hand_y - self.lift - 1
        top = self.fan_bottom + 1
        rows = self.message_y - top

        prize = Size(19, 13) if self.roomy else Size(13, 8)
        gap = 1 if rows > PEEK_ROWS + prize.height + 2 else 0
        block = PEEK_ROWS + prize.height + gap + 1
        prize_y = top + (rows - block) // 2 + PEEK_ROWS
        self.prize = Region((width - prize.width) // 2, prize_y, *prize)
        self.later_y = self.prize.bottom + gap
        # The band that the seats' panels and bids share, on either side of the prize.
        self._band = Region(0, prize_y - PEEK_ROWS, width, prize.height + PEEK_ROWS + 1)

    def hand(self, count: int) -> list[Region]:
        """Centred, unless the rounds so far need the room that the spent cards have left."""
        width, start = self.card.width, self.rounds(self._rules.cards - count).right + 1
        pitch = min(width + 1, (self.window.width - start - 1 - width) // max(1, count - 1))
        left = max(start, (self.window.width - pitch * (count - 1) - width) // 2)
        return [Region(left + pitch * place, self.hand_y, *self.card) for place in range(count)]

    def rounds(self, count: int) -> Region:
        """A column for each round so far, with a row for the prize and one for each seat's bid."""
        if not (count and self._rules.open_discards):
            return Region(0, self.hand_y, 0, 0)
        height = 1 + self.players
        y = self.hand_y + (self.card.height - height) // 2
        return Region(1 if self.roomy else 0, y, ROUND_WIDTH * (count + 1), height)

    def side(self, seat: int) -> Region:
        """The columns that a seat's cards and markers are centred in."""
        if seat == self._viewer:
            return self.window
        width = self.window.width // (self.players - 1)
        place = seat - 1 if seat > self._viewer else seat
        return Region(place * width, 0, width, self.window.height)

    def fan(self, seat: int, count: int) -> list[Region]:
        """Another seat's cards, which reach in from beyond the top of the table."""
        side, width = self.side(seat), self.card.width
        pitch = min(width - 2, (side.width - 4 - width) // max(1, count - 1))
        left = side.x + (side.width - pitch * (count - 1) - width) // 2
        y = self.fan_bottom - self.card.height
        return [Region(left + pitch * place, y, *self.card) for place in range(count)]

    def markers_y(self, seat: int) -> int:
        if seat != self._viewer:
            return self.fan_bottom
        return min(self.hand_y + self.card.height + 1, self.window.height - 1)

    def slot(self, seat: int) -> Region:
        """Where a seat's bid is laid."""
        return self._slot(self._place(seat))

    def panel(self, seat: int) -> Region:
        """A seat's name, score and pile, with a border of half cells."""
        place, gap = self._place(seat), 3 if self.roomy else 0
        width = min(34, self._slot(0).x - 2 * gap)
        x = self._slot(0).x - gap - width
        x = self.window.width - x - width if place else x
        band = self._band
        if place and self.players == 3:
            height = (band.height + 1) // 2
            return Region(x, band.y + (place - 1) * (band.height - height), width, height)
        return Region(x, band.y, width, band.height)

    def bar_y(self, seat: int) -> int:
        """The row of a seat's progress bar, which lies under its score."""
        return self.panel(seat).y + 2 + (lettering.HEIGHT if self.large_scores else 0)

    def pile(self, seat: int, count: int) -> list[Region]:
        """Prizes won, overlapping in rows so that each corner shows."""
        panel = self.panel(seat)
        top = self.bar_y(seat) - panel.y + (2 if panel.height > 8 else 1)
        area = panel.shrink((top, 2, 1, 2))
        card = Size(5, min(3, area.height))
        pitch = 4 if self.roomy else 3
        rows = area.height // card.height
        per_row = max(1 + (area.width - card.width) // pitch, math.ceil(count / rows))
        pitch = min(pitch, (area.width - card.width) // (per_row - 1))
        return [
            Region(area.x + place % per_row * pitch, area.y + place // per_row * card.height, *card)
            for place in range(count)
        ]

    def peek(self, count: int) -> list[Region]:
        """Carried prizes, whose top rows show above the new one."""
        left = self._slot(0).x
        right = self._slot(1).x - 1 if self.players == 3 else self._slot(1).right
        width = self.prize.width - 2 if count == 1 else 5
        pitch = min(4, (right - left - width) // max(1, count - 1))
        spread = pitch * (count - 1) + width
        x = min(self.prize.x + (self.prize.width - spread) // 2, right - spread)
        y = self.prize.y - PEEK_ROWS
        return [Region(x + pitch * place, y, width, PEEK_ROWS) for place in range(count)]

    def _place(self, seat: int) -> int:
        """0 is on the left, and the others are on the right, from the top."""
        if seat == self._home:
            return 0
        return seat + 1 if seat < self._home else seat

    def _slot(self, place: int) -> Region:
        size, gap = (Size(9, 7), 4) if self.roomy else (Size(7, 5), 2)
        x = self.prize.right + gap if place else self.prize.x - gap - size.width
        if place and self.players == 3:
            return Region(x, self.prize.bottom - size.height * (3 - place), *size)
        return Region(x, self.prize.y + (self.prize.height - size.height) // 2, *size)


def is_roomy(size: Size) -> bool:
    return size.width >= _ROOMY.width and size.height >= _ROOMY.height


def too_small(size: Size) -> bool:
    return size.width < SMALLEST.width or size.height < SMALLEST.height


def between(start: Region, end: Region, progress: float) -> Region:
    """A region on its way, starting and stopping gently."""
    eased = progress * progress * (3 - 2 * progress)
    return Region(*(round(a + (b - a) * eased) for a, b in zip(start, end, strict=True)))
