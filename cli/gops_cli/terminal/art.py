"""The colours of the table, and playing cards at any size."""

import math

from textual.geometry import Region

from gops.cards import symbol
from gops.play import SeenRound
from gops_cli.terminal import lettering
from gops_cli.terminal.canvas import Canvas
from gops_cli.text import wording

# Chosen to stay apart, and in the same hues, on a terminal with only 256 colours.
# With 16, FADED must still differ from FELT.
FELT = "#0f5a2f"
SHADE = "#082f1b"
RAIL = "#04190e"
FADED = "#5fa07a"
SOFT = "#abd2b5"
CREAM = "#fbf6ec"
EDGE = "#b9b09a"
GOLD = "#f5c451"
RED = "#c81e2d"
BLACK = "#1b1b24"

SEAT_COLOURS = ("#ff9d9d", "#9cc3ff", "#d9b3ff", "#ffc58a", "#8fe3dc", "#d5e88a")

# The ink, paper and boldness of a bid in a list of rounds.
WON, LOST, CANCELLED = (BLACK, CREAM, True), (SOFT, None, False), (FADED, None, False)

CANCEL_TAG = "× OUT"

PLAIN_FRAME = "╭╮╰╯──││"
MARKED_FRAME = "╔╗╚╝══║║"
TUCKED_FRAME = "╭╮││─ ││"
DASHED_FRAME = "╭╮╰╯╌╌╎╎"
PAD_FRAME = "▗▖▝▘▄▀▐▌"

# The pattern's ink, and the paper.
_BACKS = {
    "♥": ("#e58a94", "#9c1f2d"),
    "♠": ("#8fb0e8", "#1f2f85"),
    "♣": ("#bfa0e6", "#523080"),
    "♡": ("#f0b98a", "#a8551a"),
    "♤": ("#84d4ce", "#145f66"),
    "♧": ("#c3d47f", "#55611a"),
    "♦": ("#e5ad6a", "#8a3b1c"),
}


def ink_of(suit: str) -> str:
    return RED if suit in "♥♡♦" else BLACK


def draw_face(canvas: Canvas, region: Region, rank: str, suit: str, marked: bool = False) -> None:
    """A card face up. A marked one has a double frame, which needs no colour to be seen."""
    ink = ink_of(suit)
    frame = MARKED_FRAME if marked else _frame(region)
    canvas.box(region, frame, ink if marked else EDGE, CREAM)
    inside = region.shrink((1, 1, 1 if region.height > 2 else 0, 1))
    if inside.width < 3 or inside.height < 1:
        return
    index = rank if inside.width == 3 and inside.height > 1 else rank + suit
    canvas.write(inside.x, inside.y, index, ink, bold=True)
    if inside.height > 1:
        canvas.write(inside.right - len(index), inside.bottom - 1, index, ink, bold=True)
    if inside.height < 3:
        return
    rows = [suit]
    if inside.height >= lettering.HEIGHT + 2 and inside.width >= len(lettering.large(rank)[0]):
        rows = [*lettering.large(rank)]
        if inside.height >= 2 * lettering.HEIGHT + 2:
            rows += lettering.large(suit)
    elif inside.height >= 5 and inside.width >= 7:
        rows = _pips(rank, suit)
    for y, row in enumerate(rows, inside.y + (inside.height - len(rows)) // 2):
        canvas.centre(inside, y, row, ink)


def draw_back(canvas: Canvas, region: Region, suit: str) -> None:
    ink, paper = _BACKS[suit]
    canvas.box(region, _frame(region), ink, paper, fill="░")
    if region.width >= 5 and region.height >= 3:
        canvas.centre(region, region.y + region.height // 2, f" {suit} ", CREAM)


def draw_turning(canvas: Canvas, region: Region, rank: str, suit: str, turned: float) -> None:
    """A card on its way from face down (0) to face up (1)."""
    inset = min(round(region.width * (1 - abs(math.cos(math.pi * turned))) / 2), region.width // 2)
    narrowed = region.shrink((0, inset, 0, inset))
    if turned < 0.5:
        draw_back(canvas, narrowed, suit)
    else:
        draw_face(canvas, narrowed, rank, suit)


def draw_pad(canvas: Canvas, region: Region, colour: str) -> None:
    """A solid shape whose edge lies half a cell inside the region."""
    canvas.box(region, PAD_FRAME, colour, None)
    canvas.fill(region.shrink((1, 1, 1, 1)), colour)


def draw_tag(canvas: Canvas, card: Region, text: str, colour: str) -> None:
    """A word across the foot of a card."""
    canvas.centre(card, card.bottom - 1, text.center(card.width), BLACK, colour, bold=True)


def draw_round(canvas: Canvas, x: int, y: int, played: SeenRound, ties: str) -> None:
    """A prize over its bids. One that won is lit like a card, and one that cancelled is crossed."""
    canvas.write(x, y, f"{symbol(played['prize']):>2}", GOLD)
    for seat, bid in enumerate(played["bids"]):
        text, look = f"{wording.shown(bid):>2}", WON if seat == played["winner"] else LOST
        if seat in wording.cancelled(played, ties):
            text, look = f"×{symbol(bid)}", CANCELLED
        canvas.write(x + 2 - len(text), y + 1 + seat, text, *look)


def _frame(region: Region) -> str:
    """A card only two rows tall is the top of one that is tucked under something."""
    return TUCKED_FRAME if region.height == 2 else PLAIN_FRAME


def _pips(rank: str, suit: str) -> list[str]:
    """Three rows for the middle of a card: its pips, or a court card's emblem."""
    patterns = {
        "A": "/x/",
        "2": "x//x",
        "3": "x/x/x",
        "4": "x   x//x   x",
        "5": "x   x/x/x   x",
        "6": "x   x/x   x/x   x",
        "7": "x   x/x x x/x   x",
        "8": "x x x/x   x/x x x",
        "9": "x x x/x x x/x x x",
        "10": "x x x/x x x x/x x x",
        "J": "┌───┐/│ ♞ │/└───┘",
        "Q": "┌───┐/│ ♛ │/└───┘",
        "K": "┌───┐/│ ♚ │/└───┘",
    }
    return patterns[rank].replace("x", suit).split("/")
