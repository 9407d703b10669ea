"""The table as text, for the `render` of Gymnasium and PettingZoo."""

from typing import Final

from gops._core import View
from gops.engine.checks import show
from gops.errors import ArgumentError

RENDER_MODES: Final = ("ansi", "human")


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and not (isinstance(mode, str) and mode in RENDER_MODES):
        raise ArgumentError(f"render_mode must be ansi, human or None, not {show(mode)}")
    return mode


def render(view: View, mode: str | None) -> str | None:
    """Both libraries define `ansi` as returning the text, and `human` as showing it."""
    lines = [f"prize {view.prize}, pot {view.pot}, later {list(view.later)}"]
    for seat, hand in enumerate(view.hands):
        lines.append(f"player_{seat}: {view.scores[seat]} points, hand {list(hand)}")
    if mode == "human":
        print(*lines, sep="\n", end="\n\n")
    return "\n".join(lines) if mode == "ansi" else None
