"""What the keys and the mouse do to your hand."""

from typing import NamedTuple

from textual.geometry import Offset

from gops.play import CARD_KEYS, KEYS
from gops_cli.terminal.layout import Layout
from gops_cli.terminal.scene import Drag, Scene
from gops_cli.text import wording

_AFTER_ONE = {"0": 10, "1": 11, "2": 12, "3": 13}
_STEPS = {"previous": -1, "next": 1}
_MOVES = {"move_left": -1, "move_right": 1}
_STEERING = (*_STEPS, *_MOVES, "lift", "drop", "first", "last")
_PEEK = "v"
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
        self._typed_one = False
        self._before_one: int | None = None  # The card that was lifted when a 1 was typed.

    def key(self, key: str) -> bool:
        scene, after_one = self._scene, self._typed_one
        self.cancel()
        if KEYS.get(key) == "bid":
            if scene.concealed and not scene.lifted:
                scene.concealed, scene.message = False, wording.NOT_HELD
            return scene.lifted is not None
        if after_one and key in _AFTER_ONE:
            self._type(_AFTER_ONE[key])
            return self._before_one == _AFTER_ONE[key]
        if key == "1" and scene.rules.cards >= _AFTER_ONE["0"]:  # It may begin a longer number.
            self._before_one = scene.lifted
            self._type(1)
            self._typed_one = True
        elif key in CARD_KEYS:
            again = scene.lifted == CARD_KEYS[key]
            self._type(CARD_KEYS[key])
            return again
        elif key == _PEEK and scene.public:
            scene.peeking, scene.lifted, scene.concealed = not scene.peeking, None, False
        elif key in KEYS and not scene.shown["covered"]:
            self._steer(KEYS[key])
        return False

    def press(self, pointer: Offset, layout: Layout) -> None:
        scene = self._scene
        self.cancel()
        if scene.lifted and layout.slot(scene.seat).contains_point(pointer):
            self._press = _Press(0, pointer, pointer)
            return
        self._forget_concealed()
        if scene.shown["covered"]:
            scene.peeking = any(
                card.contains_point(pointer) for card in layout.hand(len(scene.hand))
            )
            return
        places = dict(zip(scene.hand, layout.hand(len(scene.hand)), strict=True))
        front_to_back = sorted(scene.hand, key=lambda card: card == scene.lifted)[::-1]
        for card in front_to_back:
            # A lifted card still answers where it lay, or a second click could miss it.
            lift = layout.lift if card == scene.lifted else 0
            region = places[card].grow((lift, 0, 0, 0))
            if region.contains_point(pointer):
                self._press = _Press(card, pointer, region.offset)
                return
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
            return layout.slot(scene.seat).contains_point(pointer)
        if not scene.drag:
            return self._tap(press.card)
        if scene.drag.would_bid:
            return True
        self.cancel()
        return False

    def cancel(self) -> None:
        """Put a dragged card down without bidding it."""
        self._press, self._typed_one = None, False
        if self._scene.drag:
            self._scene.drag = self._scene.lifted = None

    def _type(self, card: int) -> None:
        """A spent card puts the lifted one down, or Enter would bid a card that was not meant."""
        scene = self._scene
        scene.lifted = card if card in scene.hand else None
        scene.concealed = scene.shared and not scene.peeking

    def _steer(self, action: str) -> None:
        scene, hand = self._scene, self._scene.hand
        if action in _STEERING:
            self._forget_concealed()
        if action == "drop":
            scene.lifted = None
        elif action in _STEPS and scene.lifted:
            scene.lifted = hand[(hand.index(scene.lifted) + _STEPS[action]) % len(hand)]
        elif action in ("next", "first"):
            scene.lifted = hand[0]
        elif action in ("previous", "last"):
            scene.lifted = hand[-1]
        elif action == "lift":
            scene.lifted = scene.lifted or hand[len(hand) // 2]
        elif action in _MOVES and scene.lifted:
            self._move(scene.lifted, hand.index(scene.lifted) + _MOVES[action])
        elif action == "sort":
            hand.sort()

    def _forget_concealed(self) -> None:
        """An arrow or a click must not start from a card that was typed in secret."""
        if self._scene.concealed:
            self._scene.lifted, self._scene.concealed = None, False

    def _tap(self, card: int) -> bool:
        again, self._scene.lifted = self._scene.lifted == card, card
        return again

    def _move(self, card: int, place: int) -> None:
        self._scene.hand.remove(card)
        self._scene.hand.insert(max(0, place), card)
