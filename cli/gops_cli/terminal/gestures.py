"""What the keys and the mouse do to your hand."""

from typing import NamedTuple

from textual.geometry import Offset

from gops_cli.terminal.layout import Layout
from gops_cli.terminal.scene import Drag, Scene
from gops_cli.visit import YOU

_CARD_KEYS = {key: card for card, key in enumerate("a23456789tjqk", 1)} | {"0": 10}
_STEPS = {"left": -1, "right": 1}
_MOVES = {"shift+left": -1, "shift+right": 1, "<": -1, ">": 1, ",": -1, ".": 1}
_WOBBLE = 1  # Cells that a click may stray and still be a click.


class _Press(NamedTuple):
    card: int
    pointer: Offset
    corner: Offset


class Gestures:
    """Lifts and moves the scene's cards. `key` and `release` say whether to bid the lifted one."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._press: _Press | None = None

    def key(self, key: str) -> bool:
        self.cancel()
        scene, hand = self._scene, self._scene.hand
        if key in ("enter", "space"):
            return scene.lifted is not None
        if _CARD_KEYS.get(key) in hand:
            return self._tap(_CARD_KEYS[key])
        if key in _CARD_KEYS or key == "down":  # Enter must not bid a card that was not meant.
            scene.lifted = None
        elif key == "1":  # It never bids, or typing 11 for the jack would spend the ace.
            scene.lifted = 1 if 1 in hand else None
        elif key in _STEPS and scene.lifted:
            scene.lifted = hand[(hand.index(scene.lifted) + _STEPS[key]) % len(hand)]
        elif key in ("right", "home"):
            scene.lifted = hand[0]
        elif key in ("left", "end"):
            scene.lifted = hand[-1]
        elif key == "up":
            scene.lifted = scene.lifted or hand[len(hand) // 2]
        elif key in _MOVES and scene.lifted:
            self._move(scene.lifted, hand.index(scene.lifted) + _MOVES[key])
        elif key == "s":
            hand.sort()
        return False

    def press(self, pointer: Offset, layout: Layout) -> None:
        scene = self._scene
        self.cancel()
        places = dict(zip(scene.hand, layout.hand(len(scene.hand)), strict=True))
        front_to_back = sorted(scene.hand, key=lambda card: card == scene.lifted)[::-1]
        for card in front_to_back:
            # A lifted card still answers where it lay, or a second click could miss it.
            lift = layout.lift if card == scene.lifted else 0
            region = places[card].grow((lift, 0, 0, 0))
            if region.contains_point(pointer):
                self._press = _Press(card, pointer, region.offset)
                return
        if scene.lifted and layout.slot(YOU).contains_point(pointer):
            self._press = _Press(0, pointer, pointer)
        else:
            scene.lifted = None

    def move(self, pointer: Offset, layout: Layout) -> None:
        scene, press = self._scene, self._press
        if not press or not press.card:
            return
        travel = pointer - press.pointer
        if not scene.drag and max(map(abs, travel)) <= _WOBBLE:
            return
        corner = press.corner + travel
        would_bid = -travel.y > layout.card.height // 2
        scene.lifted, scene.drag = press.card, Drag(corner, would_bid)
        if not would_bid:
            distances = [abs(place.x - corner.x) for place in layout.hand(len(scene.hand))]
            self._move(press.card, distances.index(min(distances)))

    def release(self, pointer: Offset, layout: Layout) -> bool:
        self.move(pointer, layout)
        scene, press, self._press = self._scene, self._press, None
        if not press:
            return False
        if not press.card:
            return layout.slot(YOU).contains_point(pointer)
        if not scene.drag:
            return self._tap(press.card)
        if scene.drag.would_bid:
            return True
        self.cancel()
        return False

    def cancel(self) -> None:
        """Put a dragged card down without bidding it."""
        self._press = None
        if self._scene.drag:
            self._scene.drag = self._scene.lifted = None

    def _tap(self, card: int) -> bool:
        again, self._scene.lifted = self._scene.lifted == card, card
        return again

    def _move(self, card: int, place: int) -> None:
        self._scene.hand.remove(card)
        self._scene.hand.insert(max(0, place), card)
