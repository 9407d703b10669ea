"""Makes docs/browser.png by playing the real page in Chromium, at a desktop and on a phone.

Run it from a checkout that `make test` has set up: .venv/bin/python scripts/browser_picture.py
"""

import io
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from browsing import PHONE, Player, chromium  # noqa: E402
from serving import Server  # noqa: E402

SEED = 164
BITS = 6  # Of each colour. With all eight, the grain of the felt nearly doubles the file.
BIDS = [(6, 4), (1, 13), (10, 8), (2, 5), (9, 9)]  # The last is a tie, which leaves a pot.
HEIGHT, DESKTOP_WIDTH, PHONE_WIDTH, GAP, CORNER = 760, 1200, 360, 24, 18


def play(server, browser):
    """The two screens of one table: South has laid a card, and North has lifted one."""
    north = Player(browser, {"viewport": {"width": DESKTOP_WIDTH, "height": HEIGHT}})
    south = Player(browser, PHONE | {"viewport": {"width": PHONE_WIDTH, "height": HEIGHT}})
    north.page.goto(server.link)
    north.deal("Friends", {"Your name": "North"})
    south.page.goto(north.invitation())
    south.join("South")
    for number, (first, second) in enumerate(BIDS, 1):
        north.bid(number, first)
        south.bid(number, second)
    south.bid(len(BIDS) + 1, 12)
    north.page.locator(".laid .card.spades.back").wait_for()
    north.await_turn(len(BIDS) + 1)
    north.press(north.card(12))
    south.sees("Waiting for North")
    return [Image.open(io.BytesIO(player.page.screenshot())) for player in (north, south)]


def side_by_side(screens):
    picture, left = Image.new("RGBA", (DESKTOP_WIDTH + GAP + PHONE_WIDTH, HEIGHT)), 0
    for screen in screens:
        shape = Image.new("L", screen.size)
        ImageDraw.Draw(shape).rounded_rectangle((0, 0, *screen.size), CORNER, fill=255)
        picture.paste(ImageOps.posterize(screen.convert("RGB"), BITS), (left, 0), shape)
        left += screen.width + GAP
    return picture


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Server(Path(home), "--seed", SEED)) as server,
        chromium() as browser,
    ):
        side_by_side(play(server, browser)).save(ROOT / "docs/browser.png", optimize=True)
