"""Where everything lies on the table, for a window of any size from 80×24."""

import math

from textual.geometry import Region, Size

import gops
from gops_cli.terminal import lettering

SMALLEST = Size(80, 24)
PEEK_ROWS = 2
ROUND_WIDTH = 3
PANEL_MARGIN = (1, 2, 1, 2)

_ROOMY = Size(110, 35)  # From here the cards are larger.
_TALL = 38  # From this many rows, your hand keeps a margin below it.
_FAN_WIDTH = 40
_TALLEST_TIER = 10
_TIERS_UNDER_FANS = 2


class Layout:
    """From the top: the bar, the others' fans and markers, the middle, the message, your hand.

    In the middle, the seats' panels and bids lie clockwise on either side of the prize, from the
    first person's, `home`, at the bottom left. The hand is that of the `viewer`, who changes when
    people share the keyboard. If there is no room for the fans, the markers go into the panels.
    """

    def __init__(self, size: Size, rules: gops.Rules, viewer: int = 0, home: int = 0) -> None:
        width, height = max(size.width, SMALLEST.width), max(size.height, SMALLEST.height)
        self.players = players = rules.players
        self._rules, self._viewer, self._home = rules, viewer, home
        self.window = Region(0, 0, width, height)
        self.roomy = is_roomy(size)
        margin = 1 + (height - _TALL) // 4 if self.roomy and height >= _TALL else 0
        self.card = Size(9, 7) if self.roomy else Size(7 if width >= 105 else 5, 5)
        slot, self._gap = (Size(9, 7), 4) if self.roomy else (Size(7, 5), 2)
        self.lift = 2 if self.roomy else 1
        self.hand_y = height - 1 - self.card.height - margin
        self.message_y = self.hand_y - self.lift - 1

        self._seats_a_side = players // 2, math.ceil(players / 2)
        tiers = max(self._seats_a_side)
        self.fan_bottom = 6 if self.roomy else 4
        self.has_fans = width // (players - 1) >= _FAN_WIDTH and tiers <= _TIERS_UNDER_FANS
        top = self.fan_bottom + 1 if self.has_fans else 1
        rows = self.message_y - top

        prize = Size(19, 13) if self.roomy else Size(13, 8)
        later = Size(width, 1) if self.has_fans else Size(prize.width + 2 * self._gap - 2, 3)
        gap = 1 if rows > PEEK_ROWS + prize.height + later.height + 1 else 0
        block = PEEK_ROWS + prize.height + gap + later.height
        prize_y = top + (rows - block) // 2 + PEEK_ROWS
        self.prize = Region((width - prize.width) // 2, prize_y, *prize)
        self.later = Region((width - later.width) // 2, self.prize.bottom + gap, *later)
        # The panels stand beside the prize, or take the fans' rows too if they are free.
        self._band = Region(0, prize_y - PEEK_ROWS, width, prize.height + PEEK_ROWS + 1)
        if not self.has_fans:
            tall = tiers * min(rows // tiers, _TALLEST_TIER)
            self._band = Region(0, top + (rows - tall) // 2, width, tall)
        # Bids that touched would look like one card.
        self._slot = slot.with_height(min(slot.height, self._band.height // tiers - 1))
        self.large_scores = self.roomy and tiers == 1

        self.menu = Region(0, 0, 10, 1)
        self.help = Region(width - 10, 0, 10, 1)
        self.hint = Region(self.help.x - 8, 0, 8, 1)
        # Without fans there are many seats, whose rounds may reach the last row.
        self.finish = Region(0 if self.has_fans else width - 32, height - 1, 16, 1)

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

    def fan(self, seat: int, count: int) -> list[Region]:
        """Another seat's cards, which reach in from beyond the top of the table."""
        side, width = self._side(seat), self.card.width
        pitch = min(width - 2, (side.width - 4 - width) // max(1, count - 1))
        left = side.x + (side.width - pitch * (count - 1) - width) // 2
        y = self.fan_bottom - self.card.height
        return [Region(left + pitch * place, y, *self.card) for place in range(count)]

    def slot(self, seat: int) -> Region:
        """Where a seat's bid is laid."""
        on_right, _ = self._place(seat)
        beside = self.prize if self._seats_a_side[on_right] == 1 else self.panel(seat)
        x = self.prize.right + self._gap if on_right else self._left_of_slots
        return Region(x, beside.y + (beside.height - self._slot.height) // 2, *self._slot)

    def panel(self, seat: int) -> Region:
        """A seat's name, score and pile, with a border of half cells."""
        (on_right, tier), band, gap = self._place(seat), self._band, 3 if self.roomy else 0
        width = min(34, self._left_of_slots - 2 * gap)
        x = self._left_of_slots - gap - width
        x = self.window.width - x - width if on_right else x
        count, tiers = self._seats_a_side[on_right], max(self._seats_a_side)
        if count == 1:
            return Region(x, band.y, width, band.height)
        pitch = band.height // tiers
        y = band.y + (tiers - count) * pitch // 2 + tier * pitch
        return Region(x, y, width, band.height - (tiers - 1) * pitch)

    def markers(self, seat: int) -> Region:
        """Where the cards that a seat still holds are listed. It is empty if they are a secret."""
        side, inside = self._side(seat), self._inside(seat)
        if not self._rules.open_discards or not (self._rules.open_bids or self.has_fans):
            return Region(0, 0, 0, 0)
        if not self.has_fans:
            rows = 1 if 2 * self._rules.cards <= inside.width else 2
            return Region(inside.x, inside.bottom - rows, inside.width, rows)
        below_hand = min(self.hand_y + self.card.height + 1, self.window.height - 1)
        y = below_hand if seat == self._viewer else self.fan_bottom
        return Region(side.x, y, side.width, 1)

    def progress(self, seat: int) -> Region:
        """The bar under a seat's score. It is empty if there is no room for it."""
        inside = self._inside(seat)
        y = inside.y + 1 + (lettering.HEIGHT if self.large_scores else 0)
        return Region(inside.x, y, inside.width, 1 if y < self._above_markers(seat) else 0)

    def pile_area(self, seat: int) -> Region:
        """What is left of a panel, which may be nothing."""
        inside, top = self._inside(seat), self.progress(seat).bottom
        rows = self._above_markers(seat) - top
        gap = 1 if rows > 4 else 0
        return Region(inside.x, top + gap, inside.width, rows - gap)

    def pile(self, seat: int, count: int) -> list[Region]:
        """Prizes won, overlapping in rows so that each corner shows."""
        area = self.pile_area(seat)
        if not area:  # They vanish into the score.
            return [Region(area.right - 1, area.y - 1, 0, 0)] * count
        card = Size(5 if area.height > 1 else 2, min(3, area.height))
        pitch = 4 if self.roomy else 3
        rows = area.height // card.height
        per_row = max(1 + (area.width - card.width) // pitch, math.ceil(count / rows))
        pitch = min(pitch, (area.width - card.width) // (per_row - 1))
        return [
            Region(area.x + place % per_row * pitch, area.y + place // per_row * card.height, *card)
            for place in range(count)
        ]

    def peek(self, count: int) -> list[Region]:
        """Carried prizes, whose top rows show above the new one, and above a lone bid beside it."""
        to_left, to_right = (
            self._gap + self._slot.width if seats == 1 else self._gap - 1
            for seats in self._seats_a_side
        )
        left, right = self.prize.x - to_left, self.prize.right + to_right
        width = self.prize.width - 2 if count == 1 else 5
        pitch = min(4, (right - left - width) // max(1, count - 1))
        spread = pitch * (count - 1) + width
        x = min(self.prize.x + (self.prize.width - spread) // 2, right - spread)
        y = self.prize.y - PEEK_ROWS
        return [Region(x + pitch * place, y, width, PEEK_ROWS) for place in range(count)]

    def _place(self, seat: int) -> tuple[bool, int]:
        """Whether a seat is right of the prize, and its tier on that side, from the top."""
        turn, on_left = (seat - self._home) % self.players, self._seats_a_side[0]
        return (True, turn - on_left) if turn >= on_left else (False, on_left - 1 - turn)

    def _side(self, seat: int) -> Region:
        """The columns that a seat's fan and markers are centred in."""
        if seat == self._viewer:
            return self.window
        width = self.window.width // (self.players - 1)
        place = (seat - self._viewer) % self.players - 1
        return Region(place * width, 0, width, self.window.height)

    def _inside(self, seat: int) -> Region:
        return self.panel(seat).shrink(PANEL_MARGIN)

    def _above_markers(self, seat: int) -> int:
        """The first row of a panel that its bar and pile cannot have."""
        return self._inside(seat).bottom - (0 if self.has_fans else self.markers(seat).height)

    @property
    def _left_of_slots(self) -> int:
        return self.prize.x - self._gap - self._slot.width


def is_roomy(size: Size) -> bool:
    return size.width >= _ROOMY.width and size.height >= _ROOMY.height


def too_small(size: Size) -> bool:
    return size.width < SMALLEST.width or size.height < SMALLEST.height


def between(start: Region, end: Region, progress: float) -> Region:
    """A region on its way, starting and stopping gently."""
    eased = progress * progress * (3 - 2 * progress)
    return Region(*(round(a + (b - a) * eased) for a, b in zip(start, end, strict=True)))
