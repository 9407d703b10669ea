"""The screen where a match is played: it moves each round's scene through its phases."""

import time
import unicodedata
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset

import gops
from gops.play import KEYS, Visit, guidance
from gops_cli.terminal.canvas import Picture
from gops_cli.terminal.dialogs import HowToPlay, Menu
from gops_cli.terminal.frame import Frame
from gops_cli.terminal.gestures import Gestures
from gops_cli.terminal.layout import Layout, too_small
from gops_cli.terminal.pages import Page, Question
from gops_cli.terminal.painter import paint
from gops_cli.terminal.scene import Phase, Scene
from gops_cli.text import coaching, wording

if TYPE_CHECKING:
    from gops.coach import Hint

REPEATED_CLICK_SECONDS = 0.3

_FRAME_SECONDS = 1 / 40
_LONGEST_FRAME = 0.2
_MOST_KEYS_AHEAD = 200
_PATIENCE_SECONDS = 1.5
_LEFT_BUTTON = 1
_RACE_GIVEN_UP = "You paused, so your card is laid last."


class MatchScreen(Page[None], inherit_bindings=False):
    """Only the frame's jobs change the visit.

    Args:
        ended: Called when the match is over, with a result or without.
        left: Called when the person asks for another game.
    """

    scene: Scene

    def __init__(
        self,
        frame: Frame,
        visit: Visit,
        message: str,
        ended: Callable[[], None],
        left: Callable[[], None],
        guided: bool = False,
    ) -> None:
        super().__init__()
        self.frame, self._visit, self._guided = frame, visit, guided
        self._ended, self._left = ended, left
        self._picture = Picture(lambda size: paint(self.scene, size))
        self._keys_ahead: deque[str] = deque()
        self._last_skip = (Offset(), 0.0)
        self._set_scene(message)
        if self.scene.seen["race"] and not self.scene.racing:  # It was resumed.
            self.scene.message = "You left during this round, so your card is laid last."

    def contents(self) -> ComposeResult:
        yield self._picture

    def on_mount(self) -> None:
        self._last_frame = time.monotonic()
        self.set_interval(_FRAME_SECONDS, self._on_frame)
        self.frame.play("deal")
        self._advance(0)

    @property
    def table_layout(self) -> Layout:
        return self.scene.layout(self.app.size)

    # Input

    def on_key(self, event: events.Key) -> None:
        """A key hurries an animation. `_advance` hands it to `_take_key` once that has ended."""
        event.stop()  # Or a dialog that it opens would take it too.
        letter = event.character if event.is_printable and event.key != "space" else None
        # An East Asian keyboard types full-width letters and digits.
        key = unicodedata.normalize("NFKC", letter or event.key).lower()
        if KEYS.get(key) == "menu":
            self._open_menu()
        elif KEYS.get(key) == "help":
            self._answer("help")
        else:
            if len(self._keys_ahead) < _MOST_KEYS_AHEAD:
                self._keys_ahead.append(key)
            self._skipping = self.scene.phase != Phase.BID
            self._advance(0)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        point, layout, seen = event.screen_offset, self.table_layout, self.scene.seen
        if event.button != _LEFT_BUTTON:
            return
        if layout.menu.contains_point(point):
            self._open_menu()
        elif layout.help.contains_point(point):
            self._answer("help")
        elif self._only_skips(point):
            return
        elif layout.hint.contains_point(point) and seen["can_hint"]:
            self._toggle_hint()
        elif layout.rounds(len(seen["rounds"])).contains_point(point):
            self._show_rounds()
        elif layout.finish.contains_point(point) and seen["clinched"] is not None:
            self._change(self._visit.finish)
        else:
            self._gestures.press(point, layout)
        self._advance(0)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.scene.phase == Phase.BID:
            self._gestures.move(event.screen_offset, self.table_layout)
            if self.scene.drag:
                self._picture.repaint()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self.scene.phase == Phase.BID and event.button <= _LEFT_BUTTON:  # 0 is "unknown".
            self._after_gesture(self._gestures.release(event.screen_offset, self.table_layout))
            self._advance(0)

    def on_screen_suspend(self) -> None:
        self._keys_ahead.clear()
        if self.scene.phase == Phase.BID:  # The end of a drag would go to the other screen.
            self._gestures.cancel()
            self._after_gesture(commit=False)
        self._advance(0)

    def on_screen_resume(self) -> None:
        self._advance(0)

    def _take_key(self, key: str) -> None:
        action = KEYS.get(key)
        if action == "hint":
            self._toggle_hint()
        elif action == "rounds":
            self._show_rounds()
        elif action == "finish" and self.scene.seen["clinched"] is not None:
            self._change(self._visit.finish)
        else:
            self._after_gesture(self._gestures.key(key))

    def _after_gesture(self, commit: bool) -> None:
        scene = self.scene
        if scene.hand != scene.seen["hand"]:
            hand = scene.seen["hand"] = list(scene.hand)
            self.frame.submit(self, lambda: self._visit.arrange(scene.seat, hand))
        if commit and scene.lifted:
            self._lay(scene.lifted)

    def _only_skips(self, point: Offset) -> bool:
        """A click skips an animation. More clicks there must not bid a card that slides in."""
        now, (last_point, last_time) = time.monotonic(), self._last_skip
        repeated = point == last_point and now - last_time < REPEATED_CLICK_SECONDS
        if self.scene.phase == Phase.BID and not repeated:
            return False
        self._last_skip = (point, now)
        self._skipping = self.scene.phase != Phase.BID
        self._advance(0)
        return True

    def _open_menu(self) -> None:
        seen, endings = self.scene.seen, {}
        if self.scene.phase == Phase.BID:
            endings = {"finish": "Finish now"} if seen["clinched"] is not None else {}
            endings["resign"] = "Resign"
        leave = "New game" if self._visit.match_id else "Leave this practice"
        self.app.push_screen(Menu(self.frame, leave, endings), self._answer)

    def _answer(self, answer: str | None) -> None:
        """Do what a button of the menu stands for."""
        seat = self.scene.seat
        if answer == "new":
            self._left()
        elif answer == "help":
            self.app.push_screen(HowToPlay(self.scene.rules))
        elif answer == "quit":
            self.app.exit()
        elif answer == "finish":
            self._change(self._visit.finish)
        elif answer == "resign":
            seen, is_saved = self.scene.seen, self._visit.match_id is not None
            text = f"{wording.does(seen['names'][seat], 'give')} up. "
            text += wording.explain_resigning(seen, is_saved)
            answers = {"back": "PLAY ON", "resigned": "RESIGN"}
            self.app.push_screen(Question("Resign this match?", text, answers), self._answer)
        elif answer == "resigned":
            self._change(lambda: self._visit.resign(seat))

    # The visit

    def _set_scene(self, message: str, phase: Phase = Phase.DEAL) -> None:
        seen, public = self._visit.seen_in_turn(uncovered=True), self._visit.seen_in_turn()
        self.scene = Scene(seen, self._visit.rules, list(seen["hand"]), message, phase=phase)
        self.scene.public = public if public["covered"] else None
        # Without a race a bot has always laid, but its card is drawn only with the last person's.
        people = [seat for seat, bot in enumerate(seen["bots"]) if not bot and seen["laid"][seat]]
        self.scene.laid = dict.fromkeys(seen["race"] or people, 1)
        if self._guided and not seen["over"]:
            self.scene.guidance = guidance(seen)
        self._gestures = Gestures(self.scene)
        self._skipping = self._saving = self._paused = False

    def _lay(self, card: int) -> None:
        scene = self.scene
        scene.lifted, scene.concealed, scene.laid[scene.seat] = card, scene.shared, 0
        scene.drag = None if scene.shared else scene.drag
        self._change(lambda: self._visit.bid(scene.seat, card))

    def _change(self, job: Callable[[], gops.Round | None]) -> None:
        """Bid, finish or resign. The table shows nothing of it until it is saved."""
        scene = self.scene
        scene.phase, scene.message, scene.hint, self._saving = Phase.LAY, "", None, True
        scene.peeking = False
        self.frame.stopwatch.run(False)
        self.frame.submit(self, job, self._saved, self._save_failed)
        self.set_timer(_PATIENCE_SECONDS, lambda: self._explain_wait(scene))

    def _explain_wait(self, scene: Scene) -> None:
        """The bots choose their next cards before a round is shown."""
        if scene is self.scene and self._saving and any(scene.seen["bots"]):
            scene.message = "Waiting for a bot to think…"
            self._picture.repaint()

    def _saved(self, played: gops.Round | None) -> None:
        self.scene.played = played and wording.as_shown(played, self._visit.seen_in_turn())
        self._saving = False
        for seat in (played.order or range(len(played.bids))) if played else ():
            self.scene.laid.setdefault(seat, 0)
        self._advance(0)

    def _save_failed(self, error: Exception) -> None:
        self._keys_ahead.clear()
        self._set_scene("")
        self.frame.report(error)

    def _show_rounds(self) -> None:
        from gops_cli.terminal.results import RoundsDialog

        if self.scene.seen["rounds"]:
            self.app.push_screen(RoundsDialog(self.scene.shown))
        else:
            self.scene.message = wording.explain_no_rounds(self.scene.seen)

    def _toggle_hint(self) -> None:
        scene = self.scene

        def show(hint: "Hint") -> None:
            if scene.phase == Phase.BID:  # The person may have bid without waiting for it.
                scene.hint = hint
                self._advance(0)

        if not scene.seen["can_hint"]:
            scene.message = coaching.explain_no_hint(scene.rules)
        elif scene.hint:
            scene.hint = None
        else:
            self.frame.submit(self, lambda: self._visit.hint(scene.seat), show)

    def _watch_race(self, covered: bool) -> None:
        scene = self.scene
        racing = scene.racing and scene.phase <= Phase.BID
        self.frame.stopwatch.run(racing and scene.phase == Phase.BID and not covered)
        if racing and covered and not self._paused:
            self._paused, scene.message = True, _RACE_GIVEN_UP
            self.frame.submit(self, self._visit.pause)
        elif racing and not covered:
            now = self._visit.seen_by(scene.seat)
            scene.seen["countdowns"] = now["countdowns"]
            for seat in now["race"] or ():
                scene.laid.setdefault(seat, 0)

    # Time

    def _on_frame(self) -> None:
        now = time.monotonic()
        seconds, self._last_frame = min(now - self._last_frame, _LONGEST_FRAME), now
        if self.is_active and self.scene.moving:
            self._advance(seconds)

    def _advance(self, seconds: float) -> None:
        """Unless the table is covered, let time pass and do all that is due, typed keys too."""
        while not (covered := not self.is_active or too_small(self.app.size)):
            scene = self.scene
            arrived = scene.move(seconds, self._animated, self._skipping)
            if arrived and not self._saving:
                self._next_phase()
            elif scene.phase == Phase.BID and len(scene.hand) == 1 and not self._guided:
                self._lay(scene.hand[0])
            elif scene.phase == Phase.BID and self._keys_ahead:
                self._take_key(self._keys_ahead.popleft())
                self._skipping = scene.phase != Phase.BID and bool(self._keys_ahead)
            else:
                break
            seconds = 0
        self._watch_race(covered)
        self._picture.repaint()

    def _next_phase(self) -> None:
        scene = self.scene
        if scene.phase == Phase.AWARD:
            self._next_round()
        elif scene.phase == Phase.LAY and not scene.played:  # The next person's turn, or the end.
            self._set_scene("", Phase.BID)
        else:
            scene.phase, scene.progress = Phase(scene.phase + 1), 0
        scene = self.scene
        if scene.phase == Phase.BID:
            self._skipping = False
            if scene.seen["over"]:
                scene.phase = Phase.OVER
                self._ended()
        elif scene.phase == Phase.TURN and self._animated and not self._skipping:
            self.frame.play("reveal")
        elif scene.phase == Phase.SHOW:
            self._announce()

    def _announce(self) -> None:
        scene, played = self.scene, self.scene.played
        assert played
        outcome = wording.describe_outcome(played, self._visit.seen_in_turn())
        message = f"{wording.describe_bids(played, scene.seen['names'])} {outcome}"
        fits = len(message) <= self.app.size.width and not scene.shared
        scene.message, scene.concealed = message if fits else outcome, False
        self._skipping &= scene.rules.open_discards
        if played.winner is None:
            self.frame.play("tie")
        else:
            self.frame.play("loss" if scene.seen["bots"][played.winner] else "win")

    def _next_round(self) -> None:
        last, skipping = self.scene, self._skipping
        remembered = last.rules.open_discards
        self._set_scene(last.message if remembered else "")
        self._skipping = skipping or self.scene.seen["over"]
        if not self._animated:
            self.scene.previous = last.played if remembered else None
        elif not self._skipping:
            self.frame.play("deal")

    @property
    def _animated(self) -> bool:
        return self.frame.settings["animation"] and self.app.animation_level != "none"
