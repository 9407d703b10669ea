"""Bar charts in characters: the chance of winning by round, and the cost of bids by match."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean

import click

from gops_cli.text.console import has_unicode, say_paragraph

BLOCKS = " ▁▂▃▄▅▆▇█"
ASCII_BLOCKS = " _=#"
PRINTED_HEIGHT = 7
CHARTED_MATCHES = 20
COSTS_TITLE = "The chance of winning that your bids gave away in each match"

_FEWEST_TO_COMPARE = 4
_SLIVER = 1e-9  # So that a match that cost nothing still shows.


def bar(chance: float, height: int, blocks: str = BLOCKS) -> str:
    """One bar, a character for each row from the top. Only a sure result is empty or full."""
    steps = len(blocks) - 1
    filled = round(chance * height * steps)
    if 0 < chance < 1:
        filled = min(max(filled, 1), height * steps - 1)
    return "".join(blocks[min(max(filled - row * steps, 0), steps)] for row in range(height))[::-1]


def scale(height: int) -> list[str]:
    """A label for each row. With an odd height, an even chance is halfway up the middle one."""
    labels = {0: "100%", height // 2: "50%", height - 1: "0%"}
    return [labels.get(row, "") for row in range(height)]


def cost_rows(
    costs: Sequence[float], height: int, blocks: str = BLOCKS
) -> list[tuple[str, list[str]]]:
    """From the top, each row's label and a character for each match."""
    top = max(1, math.ceil(max(costs) * 10)) / 10
    bars = [bar(max(cost / top, _SLIVER), height, blocks) for cost in costs]
    labels = {0: f"{top:.0%}", height - 1: "0%"}
    return [(labels.get(row, ""), [column[row] for column in bars]) for row in range(height)]


def echo_costs(costs: Mapping[int, float]) -> None:
    if costs:
        click.echo(COSTS_TITLE)
        blocks = BLOCKS if has_unicode() else ASCII_BLOCKS
        for label, cells in cost_rows(list(costs.values()), PRINTED_HEIGHT, blocks):
            click.echo(f"{label:>5} {' '.join(cell * 2 for cell in cells)}".rstrip())
        first, *_, last = [*costs, max(costs)]
        click.echo(f"      match {first}" + ("" if last == first else f" to match {last}"))
    say_paragraph(describe_costs(list(costs.values())))


def describe_costs(costs: Sequence[float]) -> str:
    if not costs:
        return "It begins once you play out a match against one bot, without a hint."
    if len(costs) < _FEWEST_TO_COMPARE:
        return f"Lower is better. On average {fmean(costs):.0%} a match."
    half = len(costs) // 2
    before, lately = fmean(costs[:-half]), fmean(costs[-half:])
    return f"Lower is better. The last {half} averaged {lately:.0%}, those before {before:.0%}."
