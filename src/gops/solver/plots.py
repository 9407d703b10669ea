"""The optimal first bids as a picture. Importing this needs the `plot` extra."""

from typing import Final

import numpy as np

from gops.engine.checks import needs_extra, show
from gops.engine.rules import CARD_SYMBOLS
from gops.errors import ArgumentError
from gops.solver.whole import Solved

with needs_extra("plot"):
    from matplotlib.figure import Figure

__all__ = ["draw"]

LEAST_LABELLED: Final = 0.005


def draw(solved: Solved, title: str = "Optimal first bids") -> Figure:
    """A matplotlib figure of the chance of each first bid, for each first prize."""
    if not isinstance(solved, Solved):
        raise ArgumentError(f"solved must come from solve(), not {show(solved)}")
    chances = np.array(solved.first_bids)
    prizes, cards = map(range, chances.shape)
    figure = Figure(figsize=(7.2, 6), dpi=110, layout="constrained")
    axes = figure.add_subplot()
    image = axes.imshow(100 * chances, cmap="Blues", vmin=0, vmax=100 * chances.max())
    for prize, bid in np.argwhere(chances >= LEAST_LABELLED):
        colour = "white" if chances[prize, bid] > chances.max() / 2 else "black"
        text = f"{100 * chances[prize, bid]:.0f}"
        axes.text(bid, prize, text, color=colour, ha="center", va="center", fontsize="small")
    axes.set_xticks(cards, CARD_SYMBOLS[: len(cards)])
    axes.set_yticks(prizes, [CARD_SYMBOLS[prize - 1] for prize in solved.first_prizes])
    axes.set(xlabel="bid", ylabel="first prize")
    axes.set_title(title, parse_math=False, fontsize="medium")
    figure.colorbar(image, label="chance of the bid, in percent", shrink=0.8)
    return figure
