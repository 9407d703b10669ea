"""The words around the table: the bar, the guide's advice, the message and the keys."""

import textwrap
from dataclasses import replace

from rich.cells import cell_len
from textual.geometry import Region

from gops_cli.terminal import art
from gops_cli.terminal.canvas import Canvas, fit
from gops_cli.terminal.layout import Layout
from gops_cli.terminal.scene import Phase, Scene
from gops_cli.text import coaching, wording

_GUIDE_WIDTH = 74


def draw_captions(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    _bar(canvas, scene, layout)
    if scene.guidance:
        _guide(canvas, scene.guidance.text, layout)
    _message(canvas, scene, layout)
    if not scene.seen["over"]:
        _keys(canvas, scene, layout)


def _bar(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    seen, rules = scene.seen, scene.rules
    canvas.write(0, 0, " " * layout.window.width, art.SOFT, art.RAIL)
    canvas.centre(layout.menu, 0, "≡ Menu", art.GOLD, bold=True)
    canvas.centre(layout.help, 0, "? Help", art.SOFT)
    if seen["can_hint"]:
        canvas.centre(layout.hint, 0, "H Hint", art.GOLD if scene.hint else art.SOFT)
    left, right = layout.menu.right - 1, (layout.hint if seen["can_hint"] else layout.help).x - 1
    # If even the brief words do not fit, the prizes to come show their own order.
    for brief, named in (
        (False, rules),
        (True, rules),
        (True, replace(rules, prize_order="shuffled")),
    ):
        place = f"Round {seen['round']}{'/' if brief else ' of '}{rules.cards}"
        title = " · ".join([place, *wording.rule_phrases(named, seen["lots"], brief)])
        if len(title) <= right - left:
            break
    x = min((layout.window.width - len(title)) // 2, right - len(title))
    canvas.write(x, 0, title, art.SOFT)


def _guide(canvas: Canvas, text: str, layout: Layout) -> None:
    """It covers the fan, which tells a beginner nothing."""
    area = Region(0, 1, layout.window.width, layout.fan_bottom - 1)
    canvas.fill(area, art.SHADE)
    lines = textwrap.wrap(text, _GUIDE_WIDTH)
    for y, line in enumerate(lines, area.y + (area.height - len(lines) + 1) // 2):
        canvas.centre(area, y, line, art.GOLD, bold=True)


def _message(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    """What has happened, and what is wanted now. The latter wins if both do not fit."""
    names, clinched, width = scene.seen["names"], scene.seen["clinched"], layout.window.width
    news, prompts = scene.message, []
    if scene.hint:
        news, prompts = "", [coaching.describe_hint(scene.hint)]
    elif scene.phase == Phase.BID:
        if clinched is not None:
            prompts.append(wording.describe_clinch(names[clinched]))
        if scene.shown["covered"]:
            prompts.append(f"{names[scene.seat]}, type your card. V shows your hand.")
        elif scene.public:
            prompts.append(f"Only {names[scene.seat]} may look. A bid or V hides these cards.")
        elif scene.shared:
            prompts.append(f"{names[scene.seat]}, type your card: it stays hidden.")
    if cell_len(" ".join(prompts)) > width:
        del prompts[0]
    prompt = " ".join(prompts)
    if prompt:
        news = f"{news} " if news and cell_len(f"{news} {prompt}") <= width else ""
    news = fit(news, width)
    x = (width - cell_len(news + prompt)) // 2
    canvas.write(x, layout.message_y, news, art.CREAM, bold=True)
    canvas.write(x + cell_len(news), layout.message_y, prompt, art.GOLD, bold=True)


def _keys(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    y, bidding = layout.window.height - 1, scene.phase == Phase.BID
    right = "Enter bids" if bidding else "Space skips"
    canvas.write(layout.window.width - len(right) - 1, y, right, art.FADED)
    if bidding and scene.seen["clinched"] is not None:
        canvas.centre(layout.finish, y, " F Finish now ", art.BLACK, art.GOLD, bold=True)
    elif bidding and not scene.shown["covered"]:
        keys = "←→ pick openly" if scene.shared else "←→ pick  <> move"
        canvas.write(layout.finish.x + 1, y, keys, art.FADED)
