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

FELT, GONE, INK = "#14532d", "#1f6b3d", "#1c1917"
CARD, CHOSEN, BACK = "#fafaf5", "#facc15", "#7f1d1d"


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and not (isinstance(mode, str) and mode in RENDER_MODES):
        raise ArgumentError(f"render_mode must be ansi, human, rgb_array or None, not {show(mode)}")
    return mode


def render(view: View, mode: str | None, *, shared: bool = False) -> str | NDArray[np.uint8] | None:
    """Every agent may be looking at a `shared` table, so that hides the view's own hand too."""
    shown: Collection[int] = range(view.rules.players)
    if not view.rules.open_bids and not view.over:
        shown = () if shared else (view.seat,)
    if mode == "human":
        print(_text(view, shown), end="\n\n")
    elif mode == "ansi":
        return _text(view, shown)
    elif mode == "rgb_array":
        return _picture(view, shown)
    return None


def _text(view: View, shown: Collection[int]) -> str:
    lines = [f"prize {view.prize}, pot {view.pot}, later {list(view.later)}"]
    for seat, score in enumerate(view.scores):
        hand = list(view.hands[seat]) if seat in shown else "hidden"
        lines.append(f"player_{seat}: {score} points, hand {hand}")
    return "\n".join(lines)


def _picture(view: View, shown: Collection[int]) -> NDArray[np.uint8]:
    """A row of cards for the prizes, with the one that is up in gold, and a row for each hand."""
    with needs_extra("gymnasium"):
        from PIL import Image, ImageDraw

    columns, rows = max(view.rules.cards, FEWEST_COLUMNS), 1 + view.rules.players
    size = (2 * MARGIN + columns * COLUMN, 2 * MARGIN + rows * ROW)
    image = Image.new("RGB", size, FELT)
    pen = ImageDraw.Draw(image)
    prizes = "Game over" if view.over else f"Prize {symbol(view.prize)}, pot {view.pot}"
    colours = dict.fromkeys(view.later, CARD) | {view.prize: CHOSEN}
    _draw_row(pen, 0, prizes, colours, view.rules.cards)
    for seat, hand in enumerate(view.hands):
        heading = f"player_{seat}: score {view.scores[seat]}"
        if seat in shown and view.rounds:
            heading += f", last bid {symbol(view.rounds[-1].bids[seat])}"
        colours = dict.fromkeys(hand, CARD)
        if seat not in shown:
            colours = dict.fromkeys(range(1, len(view.hand) + 1), BACK)
        _draw_row(pen, 1 + seat, heading, colours, view.rules.cards)
    return np.array(image)


def _draw_row(pen: Any, row: int, heading: str, colours: dict[int, str], cards: int) -> None:
    """A card that has no colour is gone."""
    pen.text((MARGIN, MARGIN + row * ROW), heading, CARD, font_size=18)
    for card in range(1, cards + 1):
        left, top = MARGIN + (card - 1) * COLUMN, MARGIN + row * ROW + HEADING_HEIGHT
        colour = colours.get(card, GONE)
        pen.rounded_rectangle((left, top, left + CARD_WIDTH, top + CARD_HEIGHT), 5, colour)
        if colour in (CARD, CHOSEN):
            middle = (left + CARD_WIDTH / 2, top + CARD_HEIGHT / 2)
            pen.text(middle, symbol(card), INK, anchor="mm", font_size=24)
