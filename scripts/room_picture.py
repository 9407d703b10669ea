"""Makes docs/room.png by playing a real room in Chromium, on a projector and on a phone.

Run it from a checkout that `make test` has set up: .venv/bin/python scripts/room_picture.py
"""

import io
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from browser_picture import DESKTOP_WIDTH, HEIGHT, PHONE_WIDTH, ROOT, side_by_side
from PIL import Image

from browsing import PHONE, Player, chromium  # browser_picture has put them on the path.
from serving import Server

NAMES = ["North", "South", "East", "West", "Hearts", "Spades", "Clubs", "Diamonds", "Ace", "King"]
CARDS = 13


def play(server, browser):
    """The third round is under way, and a latecomer watches a table."""
    host, guests, rng = server.owner(), [server.guest() for _ in NAMES], Random(1)
    room = host.post("/api/rooms", 201, name="Club night", rounds=5)["id"]
    path = f"/api/rooms/{room}"
    for guest, name in zip(guests, NAMES, strict=True):
        guest.post(f"{path}/players", name=name)
    for round, bids in enumerate([CARDS, CARDS, 7], 1):
        host.post(f"{path}/rounds", round=round)
        for guest in guests:
            guest.table = guest.get(path)["table"]
        for guest in guests * bids:
            guest.bid(rng.choice(guest.get()["hand"]))
    projector = Player(browser, {"viewport": {"width": DESKTOP_WIDTH, "height": HEIGHT}})
    phone = Player(browser, PHONE | {"viewport": {"width": PHONE_WIDTH, "height": HEIGHT}})
    projector.page.goto(f"{server.url}/room/{room}#key={server.key}")
    phone.page.goto(f"{server.url}/room/{room}")
    phone.join("Queen")
    phone.press("Table 1")
    phone.sees("The prize is")
    projector.sees("Queen")
    return [Image.open(io.BytesIO(player.page.screenshot())) for player in (projector, phone)]


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Server(Path(home), "--seed", 1, "--url", "https://club.example")) as server,
        chromium() as browser,
    ):
        side_by_side(play(server, browser)).save(ROOT / "docs/room.png", optimize=True)
