"""The table as text or as a picture, for the `render` of Gymnasium and PettingZoo."""

from collections.abc import Collection
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from gops._core import View
from gops.cards import symbol
from gops.engine.checks import needs_extra, show
from gops.errors import ArgumentError

RENDER_MODES: Final = ("ansi", "human", "rgb_array")

# In pixels. A picture's sides come out as multiples of 16, which video encoders want.
MARGIN, COLUMN, ROW = 16, 48, 96
CARD_WIDTH, CARD_HEIGHT, HEADING_HEIGHT = 42, 58, 28
FEWEST_COLUMNS: Final = 8  # Wide enough for the longest heading.

FELT, GONE, CARD, CHOSEN, INK = "#14532d", "#1f6b3d", "#fafaf5", "#facc15", "#1c1917"


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and not (isinstance(mode, str) and mode in RENDER_MODES):
        raise ArgumentError(f"render_mode must be ansi, human, rgb_array or None, not {show(mode)}")
    return mode


def render(view: View, mode: str | None) -> str | NDArray[np.uint8] | None:
    if mode == "human":
        print(_text(view), end="\n\n")
    elif mode == "ansi":
        return _text(view)
    elif mode == "rgb_array":
        return _picture(view)
    return None


def _text(view: View) -> str:
    lines = [f"prize {view.prize}, pot {view.pot}, later {list(view.later)}"]
    for seat, hand in enumerate(view.hands):
        lines.append(f"player_{seat}: {view.scores[seat]} points, hand {list(hand)}")
    return "\n".join(lines)


def _picture(view: View) -> NDArray[np.uint8]:
    """A row of cards for the prizes, with the one that is up in gold, and a row for each hand."""
    with needs_extra("gymnasium"):
        from PIL import Image, ImageDraw

    columns, rows = max(view.rules.cards, FEWEST_COLUMNS), 1 + view.rules.players
    size = (2 * MARGIN + columns * COLUMN, 2 * MARGIN + rows * ROW)
    image = Image.new("RGB", size, FELT)
    pen = ImageDraw.Draw(image)
    prizes = "Game over" if view.over else f"Prize {symbol(view.prize)}, pot {view.pot}"
    _draw_row(pen, 0, prizes, view.rules.cards, view.later, None if view.over else view.prize)
    for seat, hand in enumerate(view.hands):
        heading = f"player_{seat}: score {view.scores[seat]}"
        if view.rounds:
            heading += f", last bid {symbol(view.rounds[-1].bids[seat])}"
        _draw_row(pen, 1 + seat, heading, view.rules.cards, hand, None)
    return np.array(image)


def _draw_row(
    pen: Any, row: int, heading: str, cards: int, held: Collection[int], chosen: int | None
) -> None:
    pen.text((MARGIN, MARGIN + row * ROW), heading, CARD, font_size=18)
    for card in range(1, cards + 1):
        left, top = MARGIN + (card - 1) * COLUMN, MARGIN + row * ROW + HEADING_HEIGHT
        box = (left, top, left + CARD_WIDTH, top + CARD_HEIGHT)
        if card == chosen or card in held:
            pen.rounded_rectangle(box, 5, CHOSEN if card == chosen else CARD)
            middle = (left + CARD_WIDTH / 2, top + CARD_HEIGHT / 2)
            pen.text(middle, symbol(card), INK, anchor="mm", font_size=24)
        else:
            pen.rounded_rectangle(box, 5, GONE)
