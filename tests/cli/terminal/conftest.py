import asyncio
import time
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import cache

import pytest
from textual.css.tokenize import tokenize

import gops
from gops_cli.choices import Choices, Request, alone_against, unfinished_among
from gops_cli.commands.options import open_saves
from gops_cli.seat_names import seats_named
from gops_cli.terminal import match, results, sound
from gops_cli.terminal.app import TerminalApp
from gops_cli.terminal.scene import SECONDS, Phase


class Seat:
    """A person at the table, with Textual's Pilot for hands."""

    def __init__(self, pilot):
        self.pilot, self.app, self.press = pilot, pilot.app, pilot.press

    @property
    def scene(self):
        screens = self.app.screen_stack[::-1]
        return next((s.scene for s in screens if isinstance(s, match.MatchScreen)), None)

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def bids(self):
        game = open_saves().match(open_saves().history()[-1].id).game
        return [played.bids[0] for played in game.rounds]

    def place(self, card):
        hand = self.scene.hand
        return self.app.screen.table_layout.hand(len(hand))[hand.index(card)]

    async def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.text
            await asyncio.sleep(0.01)

    async def sees(self, *phrases):
        def shown():
            text = self.text  # It draws the whole screen, so once for all the phrases.
            return all(phrase in text for phrase in phrases)

        await self.until(shown)
        await self.pilot.pause()

    async def is_at(self, page):
        """Waits for a screen to be on top and ready. Text alone also shows through a dialog."""
        await self.until(
            lambda: isinstance(self.app.screen, page) and self.app.focused and self.text
        )
        await self.pilot.pause()

    async def reaches(self, phase, number=1):
        def reached():
            scene = self.scene
            return scene and (scene.phase, scene.seen["round"]) == (phase, number)

        await self.until(reached)

    async def waits_for_round(self, number):
        await self.reaches(Phase.BID, number)
        await self.until(lambda: isinstance(self.app.screen, match.MatchScreen))
        await self.sees(f"Round {number}", "Enter bids")

    async def drag(self, start, end):
        await self.pilot.mouse_down(offset=start)
        await self.pilot.hover(offset=end)
        await self.pilot.mouse_up(offset=end)


@cache
def tokens_of(css, source):
    """Every app reads the same style sheets, and Textual would scan them anew for each."""
    return list(tokenize(css, source))


@pytest.fixture(autouse=True)
def quick_and_quiet(monkeypatch):
    monkeypatch.setattr(sound, "PLAYERS", ())
    for phase in SECONDS:
        monkeypatch.setitem(SECONDS, phase, 0.001)
    monkeypatch.setattr(match, "_FRAME_SECONDS", 0.005)
    monkeypatch.setattr(results, "_SETTLING_SECONDS", 0.01)
    monkeypatch.setattr("textual.css.parse.tokenize", tokens_of)
    # Pilot waits for the process to fall idle after each gesture. These tests wait for results.
    for module in ("textual.pilot", "textual.app"):
        monkeypatch.setattr(f"{module}.wait_for_idle", lambda *_: asyncio.sleep(0))


@pytest.fixture
def seat_at():
    return Seat


@pytest.fixture
def sit():
    """Opens the app: at the table, or on the opening screen if `difficulty` is None."""

    @asynccontextmanager
    async def sit(
        difficulty="easy", resume=None, size=(80, 24), seats=None, lots=False, bots=(), **rules
    ):
        saves, rules = open_saves(), gops.Rules(**rules)
        choices = Choices.last(saves)
        if difficulty:
            seats = (
                seats_named(seats.split(","), bots) if seats else alone_against(difficulty, rules)
            )
            choices = Choices(seats, replace(rules, players=len(seats)), lots)
        saved = unfinished_among(choices.seats, saves)
        app = TerminalApp(
            saves, Request(choices, bool(difficulty), saved, resume, seed=7, bots=dict(bots))
        )
        async with app.run_test(size=size) as pilot:
            seat = Seat(pilot)
            await seat.sees("Enter bids" if difficulty else "HOW TO PLAY")
            yield seat

    return sit
