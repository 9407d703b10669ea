"""Makes the terminal's pictures in docs/ by playing the real game on a pseudo-terminal.

Run it from a checkout that `make test` has set up: .venv/bin/python scripts/table_picture.py
"""

import sys
import tempfile
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from terminal import Terminal  # noqa: E402

PLAY = ("play", "--difficulty", "normal", "--seed", 164)
SIX = ("play", "--difficulty", "easy", "--players", 6, "--ties", "cancel", "--seed", 5)
BIDS, LIFTED = "6at29j", "k"  # The last bid ties, so the picture shows a carried prize.
REVIEWED = "4kq6j9ta2357"  # The last card plays itself.

WIDTH, HEIGHT, FONT_SIZE = 12, 24, 20
FONTS = Path(matplotlib.get_data_path(), "fonts", "ttf")
# A terminal fills blocks to the cell's edges, and a font does not. Corners are in half cells.
BLOCKS = {
    "█": (0, 0, 2, 2),
    "▀": (0, 0, 2, 1),
    "▌": (0, 0, 1, 2),
    "▐": (1, 0, 2, 2),
    "▘": (0, 0, 1, 1),
    "▝": (1, 0, 2, 1),
    "▖": (0, 1, 1, 2),
    "▗": (1, 1, 2, 2),
} | {block: (0, 2 - eighths / 4, 2, 2) for eighths, block in enumerate("▁▂▃▄▅▆▇", 1)}


def photograph(screen):
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    regular, bold = (
        ImageFont.truetype(FONTS / f"DejaVuSansMono{weight}.ttf", FONT_SIZE)
        for weight in ("", "-Bold")
    )
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            ink = "white" if cell.fg == "default" else f"#{cell.fg}"
            paper = "black" if cell.bg == "default" else f"#{cell.bg}"
            ink, paper = (paper, ink) if cell.reverse else (ink, paper)
            tile = Image.new("RGB", (WIDTH, HEIGHT), paper)
            if cell.data in BLOCKS:
                halves = zip(BLOCKS[cell.data], (WIDTH, HEIGHT) * 2, strict=True)
                tile.paste(ink, tuple(round(count * side / 2) for count, side in halves))
            else:
                ImageDraw.Draw(tile).text((0, 0), cell.data, ink, bold if cell.bold else regular)
            image.paste(tile, (x * WIDTH, y * HEIGHT))
    return image


def take(name, bids, keys_and_sights, command=PLAY, size=(120, 40)):
    """Bid these cards, and then press each key and wait for its words."""
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal(*command, size=size, env={"GOPS_HOME": home}) as terminal,
    ):
        for number, key in enumerate(bids, 1):
            terminal.wait_for(f"Round {number} ", "Enter bid")
            terminal.send(key + "\r")
        for keys, *words in keys_and_sights:
            terminal.send(keys)
            terminal.wait_for(*words)
            terminal.read(0.6)
        photograph(terminal.screen).save(ROOT / "docs" / name, optimize=True)


def main():
    take("table.png", BIDS, [("", f"Round {len(BIDS) + 1} ", "Enter bid"), (LIFTED, "╔")])
    take("review.png", REVIEWED, [("", "REVIEW"), ("\t\r", "Summary"), ("w", "Better")])
    take("six-seats.png", "6at29", [("", "Round 6 ", "Enter bid"), ("j\r", "WINS")], SIX, (80, 24))


if __name__ == "__main__":
    main()
