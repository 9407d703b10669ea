"""The screen where a match is played: it moves each round's scene through its phases."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset
from textual.message import Message

import gops
from gops_cli.terminal.canvas import Picture
from gops_cli.terminal.gestures import Gestures
from gops_cli.terminal.layout import Layout, too_small
from gops_cli.terminal.painter import paint
from gops_cli.terminal.scene import Phase, Scene
from gops_cli.terminal.services import Services
from gops_cli.terminal.widgets import Page
from gops_cli.text import coaching, wording
from gops_cli.visit import YOU

if TYPE_CHECKING:
    from gops.coach import Hint

SECONDS = {Phase.DEAL: 0.3, Phase.LAY: 0.3, Phase.TURN: 0.3, Phase.SHOW: 0.8, Phase.AWARD: 0.45}
RACE_SECONDS = (1.0, 3.0)
DRUMMING_SECONDS = 0.3

_FRAME_SECONDS = 1 / 40
_LONGEST_FRAME = 0.2  # A process that was suspended must not lose the race for it.
_LEFT_BUTTON = 1


class MatchScreen(Page[None], inherit_bindings=False):
    scene: Scene
    _saved_hand: list[int]

    class Ended(Message):
        """The match is over, or another window abandoned it."""

    def __init__(
        self, services: Services, message: str, continued: bool, report: Callable[[Exception], None]
    ) -> None:
        super().__init__()
        self._services, self._visit, self._report = services, services.visit, report
        self._picture = Picture(lambda size: paint(self.scene, size))
        self._last_skip: tuple[str | Offset, float] = ("", 0)
        self._set_scene(message)
        if continued and self.scene.countdowns:  # Or leaving would rerun a race that was lost.
            self._concede_race()

    def contents(self) -> ComposeResult:
        yield self._picture

    def on_mount(self) -> None:
        self._last_frame = time.monotonic()
        self.set_interval(_FRAME_SECONDS, self._on_frame)
        self._services.play("deal")
        self._advance(0)

    # Input

    async def on_key(self, event: events.Key) -> None:
        if event.key == "escape":
            event.stop()  # Or the menu that it opens would take it too, and close.
            await self.run_action("app.menu")
        elif self._only_skips(event.key):
            event.stop()
        elif event.key in ("h", "H"):
            self._toggle_hint()
        else:
            letter = event.character if event.is_printable and event.key != "space" else None
            self._after_gesture(self._gestures.key((letter or event.key).lower()))

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button != _LEFT_BUTTON:
            return
        if self.table_layout.menu.contains_point(event.screen_offset):
            await self.run_action("app.menu")
        elif self.table_layout.help.contains_point(event.screen_offset):
            await self.run_action("app.press('help')")
        elif self._only_skips(event.screen_offset):
            return
        elif self.table_layout.hint.contains_point(event.screen_offset):
            self._toggle_hint()
        else:
            self._gestures.press(event.screen_offset, self.table_layout)
            self._picture.repaint()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.scene.phase == Phase.BID:
            self._gestures.move(event.screen_offset, self.table_layout)
            if self.scene.drag:
                self._picture.repaint()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self.scene.phase == Phase.BID and event.button <= _LEFT_BUTTON:  # 0 is "unknown".
            self._after_gesture(self._gestures.release(event.screen_offset, self.table_layout))

    def on_screen_suspend(self) -> None:
        if self.scene.phase == Phase.BID:  # The end of a drag would go to the other screen.
            self._gestures.cancel()
            self._after_gesture(commit=False)

    @property
    def table_layout(self) -> Layout:
        return Layout(self.app.size, self.scene.view.rules.players)

    def _after_gesture(self, commit: bool) -> None:
        scene = self.scene
        if scene.hand != self._saved_hand:
            hand = self._saved_hand = list(scene.hand)
            self._services.submit(self, lambda: self._visit.arrange(hand), None, self._report)
        if commit and (card := scene.lifted):
            # Bots that have yet to lay follow at once, in the order that they would have.
            bots = sorted(scene.fan_places, key=lambda seat: scene.countdowns.get(seat, 0))
            for seat in (YOU, *bots):
                scene.laid.setdefault(seat, 0)
            order = list(scene.laid) if scene.view.rules.ties == "first" else None
            scene.phase, scene.message, scene.hint = Phase.LAY, "", None
            self._services.submit(
                self, lambda: self._visit.bid(card, order), self._saved, self._unsaved
            )
        self._advance(0)

    def _only_skips(self, source: str | Offset) -> bool:
        """Input skips an animation, and drumming on that key or spot does nothing more."""
        now, (last_source, last_time) = time.monotonic(), self._last_skip
        drumming = source == last_source and now - last_time < DRUMMING_SECONDS
        if self.scene.phase == Phase.BID and not drumming:
            return False
        self._last_skip = (source, now)
        self._skipping = self.scene.phase != Phase.BID
        self._advance(0)
        return True

    # The visit

    def _set_scene(self, message: str) -> None:
        visit, view = self._visit, self._visit.view
        manners = {seat: visit.manner(seat) for seat in range(1, view.rules.players)}
        places = {seat: int(rng.random() * len(view.hand)) for seat, rng in manners.items()}
        soonest, latest = RACE_SECONDS
        countdowns = {
            seat: soonest + (latest - soonest) * rng.random()
            for seat, rng in manners.items()
            if view.rules.ties == "first"
        }
        self.scene = Scene(view, visit.difficulty, visit.hand, places, countdowns, message)
        self._gestures, self._saved_hand = Gestures(self.scene), visit.hand
        self._skipping = False

    def _concede_race(self) -> None:
        scene = self.scene
        scene.laid = dict.fromkeys(sorted(scene.countdowns, key=scene.countdowns.__getitem__), 0)
        scene.countdowns = {}
        scene.message = "You left during this round, so your card is laid last."

    def _toggle_hint(self) -> None:
        scene = self.scene

        def show(hint: "Hint") -> None:
            if scene.phase == Phase.BID:  # The person may have bid without waiting for it.
                scene.hint = hint
                self._picture.repaint()

        if scene.view.rules.players != 2:
            scene.message = coaching.NO_HINT
        elif scene.hint:
            scene.hint = None
        else:
            self._services.submit(self, self._visit.hint, show, self._report)
        self._picture.repaint()

    def _saved(self, played: gops.Round) -> None:
        self.scene.played = played
        self._advance(0)

    def _unsaved(self, error: Exception) -> None:
        self._set_scene("")
        self._report(error)

    # Time

    def _on_frame(self) -> None:
        now = time.monotonic()
        seconds, self._last_frame = min(now - self._last_frame, _LONGEST_FRAME), now
        scene = self.scene
        sliding = any(slid < 1 for slid in scene.laid.values())
        if scene.phase in SECONDS or (scene.phase == Phase.BID and (scene.countdowns or sliding)):
            self._advance(seconds)

    def _advance(self, seconds: float) -> None:
        """Let time pass, unless the table is covered, and finish each phase that is due."""
        if self.is_active and not too_small(self.app.size):
            while self._phase_ends(seconds):
                self._next_phase()
                seconds = 0
        self._picture.repaint()

    def _phase_ends(self, seconds: float) -> bool:
        scene = self.scene
        hurry = self._skipping or not self._animated
        if scene.phase == Phase.BID:
            for seat in sorted(scene.countdowns, key=scene.countdowns.__getitem__):
                scene.countdowns[seat] -= seconds
                if scene.countdowns[seat] <= 0:
                    del scene.countdowns[seat]
                    scene.laid[seat] = 0
        for seat, slid in scene.laid.items():
            scene.laid[seat] = 1 if hurry else min(1, slid + seconds / SECONDS[Phase.LAY])
        if scene.phase == Phase.LAY:
            return scene.played is not None and min(scene.laid.values()) == 1
        if scene.phase not in SECONDS:
            return False
        if scene.phase == Phase.SHOW and not scene.view.rules.open_discards:
            hurry = self._skipping  # This is the only sight of these bids.
        scene.progress = 1 if hurry else min(1, scene.progress + seconds / SECONDS[scene.phase])
        return scene.progress == 1

    def _next_phase(self) -> None:
        scene = self.scene
        if scene.phase == Phase.AWARD:
            self._next_round()
            return
        scene.phase, scene.progress = Phase(scene.phase + 1), 0
        if scene.phase == Phase.BID:
            self._skipping = False
            if self._visit.status != "unfinished":
                scene.phase = Phase.OVER
                self.post_message(self.Ended())
        elif scene.phase == Phase.TURN and self._animated and not self._skipping:
            self._services.play("reveal")
        elif scene.phase == Phase.SHOW:
            self._announce()

    def _announce(self) -> None:
        scene, played = self.scene, self.scene.played
        assert played
        names = wording.seat_names(scene.difficulty, scene.view.rules.players)
        outcome = wording.describe_outcome(played, self._visit.view, names)
        message = f"{wording.describe_bids(played, names)} {outcome}"
        scene.message = message if len(message) <= self.app.size.width else outcome
        self._skipping &= scene.view.rules.open_discards
        self._services.play("win" if played.winner == YOU else "loss" if played.winner else "tie")

    def _next_round(self) -> None:
        last, skipping = self.scene, self._skipping
        remembered = last.view.rules.open_discards
        self._set_scene(last.message if remembered else "")
        self._skipping = skipping or self.scene.view.over
        if not self._animated:
            self.scene.previous = last.played if remembered else None
        elif not self._skipping:
            self._services.play("deal")

    @property
    def _animated(self) -> bool:
        return self._services.settings["animation"] and self.app.animation_level != "none"
