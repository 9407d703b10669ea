"""Crazy's pickled state: its settings, and a named array for each part of its memory.

Versions 1 and 2 held the bytes of C structs, whose layouts are written out here.
"""

import io
import operator
from array import array
from typing import Any, Final

from gops.errors import ArgumentError

VERSION: Final = 3

Memory = dict[str, "array[Any]"]

_LEAST_COUNT, _MOST_COUNT = 1e-9, 1e9  # Of a habit or a style. Real counts stay far inside these.

# Versions 1 and 2: each counter has a table of `seen` and one of `expected`. The rest follows.
_COUNTERS, _TABLE = 36, 14 * 27
_AFTER_COUNTERS = (
    ("beliefs", "d", 74),
    ("blend", "d", 37),
    ("blend_steps", "d", 37),
    ("evidence", "d", 1),
    ("my_last_bids", "B", 14),
    ("padding", "B", 2),
    ("bank", "d", 1),
)
# Version 1 counted 18 habits and "any card", for small stakes and big ones. Now there are 25
# habits, of which "any card" is the last, and deciding stakes are a third kind.
_OLD_HABITS, _HABITS = 19, 25
_OLD_KINDS = (0, 1, 1)  # For each kind of today, the old kind that it starts from.
_OLD_EXACT = 6
# Versions 1 and 2 modelled two opponents, and took both for creatures of habit.
_OLD_OPPONENTS = 2
_OLD_COUNTS = _OLD_OPPONENTS * len(_OLD_KINDS) * _HABITS
_OLD_STYLES = (0.05, 0.05, 0.9)


def read_state(state: Any, fresh: dict[str, memoryview]) -> tuple[Any, Any, Memory]:
    """The `exploit`, `exact` and memory in a state of any version, given a new bot's memory."""
    try:
        if "version" not in state:
            state = _upgraded(state, fresh)
        elif operator.index(state["version"]) > VERSION:
            raise ArgumentError("this Crazy was pickled by a newer version of gops")
        exploit, exact, memory = state["exploit"], state["exact"], state["memory"]
        shapes = {name: (values.typecode, len(values)) for name, values in memory.items()}
    except ArgumentError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError):
        shapes = {}
    if shapes != {name: (part.format, len(part)) for name, part in fresh.items()}:
        raise ArgumentError("this pickle of Crazy is damaged: part of its memory is missing")
    counts = memory["habits"] + memory["styles"]
    if not all(_LEAST_COUNT < count < _MOST_COUNT for count in counts):
        raise ArgumentError("this pickle of Crazy is damaged: its habits are impossible")
    return exploit, exact, memory


def _upgraded(state: dict[str, Any], fresh: dict[str, memoryview]) -> dict[str, Any]:
    if "three" in state:
        exact, habits = _OLD_EXACT, _habits_of_version_1(state["three"], fresh["habits"])
    else:
        exact, habits = state["exact"], array("d", state["habits"])
    styles = array("d", _OLD_STYLES * _OLD_OPPONENTS)
    if habits == array("d", fresh["habits"][:_OLD_COUNTS]):  # It never met them.
        styles = array("d")
    habits.extend(fresh["habits"][_OLD_COUNTS:])
    styles.extend(fresh["styles"][len(styles) :])
    memory = _unpacked(state["duel"]) | {"habits": habits, "styles": styles}
    return {"exploit": state["exploit"], "exact": exact, "memory": memory}


def _unpacked(struct: bytes) -> Memory:
    rest = io.BytesIO(struct)

    def take(code: str, count: int) -> "array[Any]":
        return array(code, rest.read(count * array(code).itemsize))

    memory: Memory = {"seen": array("f"), "expected": array("f")}
    for _ in range(_COUNTERS):
        memory["seen"] += take("f", _TABLE)
        memory["expected"] += take("f", _TABLE)
    memory |= {name: take(code, count) for name, code, count in _AFTER_COUNTERS}
    del memory["padding"]
    return memory


def _habits_of_version_1(struct: bytes, prior: memoryview) -> "array[float]":
    """The habits that it did not count start from the prior."""
    old, habits = array("d", struct), array("d", prior[:_OLD_COUNTS])
    for opponent in range(_OLD_OPPONENTS):
        for kind, old_kind in enumerate(_OLD_KINDS):
            source = (2 * opponent + old_kind) * _OLD_HABITS
            target = (len(_OLD_KINDS) * opponent + kind) * _HABITS
            for habit in range(_OLD_HABITS - 1):
                habits[target + habit] = old[source + habit]
            habits[target + _HABITS - 1] = old[source + _OLD_HABITS - 1]
    return habits
