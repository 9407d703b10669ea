"""A tournament as a picture. Importing this needs the `plot` extra."""

import math
from typing import Final

import numpy as np

from gops.arena.tournaments import Standing, TournamentResult
from gops.engine.checks import needs_extra, show
from gops.engine.rules import CARD_SYMBOLS
from gops.errors import ArgumentError

with needs_extra("plot"):
    from matplotlib.axes import Axes
    from matplotlib.colors import PowerNorm
    from matplotlib.figure import Figure, SubFigure

__all__ = ["draw"]

MAPS_IN_A_ROW: Final = 4
MAX_LABEL: Final = 32
MAX_LABELLED_CELLS: Final = 12  # In a row of the cross table.


def draw(result: TournamentResult) -> Figure:
    """A matplotlib figure of the ratings, the cross table and each bot's bids by prize."""
    if not isinstance(result, TournamentResult):
        raise ArgumentError(f"result must come from tournament(), not {show(result)}")
    bots = len(result.standings)
    heights = (1.8 + 0.35 * bots, 0.3 + 2.9 * math.ceil(bots / MAPS_IN_A_ROW))
    figure = Figure(figsize=(12, sum(heights)), layout="constrained")
    top, bottom = figure.subfigures(2, 1, height_ratios=heights, squeeze=False).flat
    ratings, cross_table = top.subplots(1, 2, sharey=True)
    _draw_ratings(ratings, result)
    _draw_cross_table(cross_table, result)
    _draw_bids(bottom, result)
    return figure


def _label(rank: int, standing: Standing) -> str:
    name = "".join(char if char.isprintable() else " " for char in standing.bot)
    short = name if len(name) <= MAX_LABEL else f"...{name[3 - MAX_LABEL :]}"
    return f"{rank + 1}. {short}"


def _draw_ratings(axes: "Axes", result: TournamentResult) -> None:
    ranks = range(len(result.standings))
    elos = [standing.elo for standing in result.standings]
    reaches = [standing.elo_interval[1] - standing.elo for standing in result.standings]
    axes.errorbar(elos, ranks, xerr=reaches, fmt="o", markersize=4, capsize=4)
    axes.set_yticks(ranks, list(map(_label, ranks, result.standings)), parse_math=False)
    axes.set(title="Ratings, with 95% intervals", xlabel="Elo")
    axes.grid(alpha=0.3)


def _draw_cross_table(axes: "Axes", result: TournamentResult) -> None:
    scores = np.array(result.cross_table(), dtype=float)
    axes.imshow(scores, cmap="RdBu", vmin=0, vmax=1, aspect="auto")
    axes.set_xticks(range(len(scores)), [str(rank + 1) for rank in range(len(scores))])
    axes.set(title="Each row's score against each column", xlabel="opponent")
    if len(scores) <= MAX_LABELLED_CELLS:
        for row, column in np.argwhere(~np.isnan(scores)):
            score = scores[row, column]
            colour = "white" if abs(score - 0.5) > 0.3 else "black"
            axes.text(column, row, f"{score:.0%}", color=colour, ha="center", va="center")


def _draw_bids(figure: "SubFigure", result: TournamentResult) -> None:
    bots, cards = len(result.standings), result.rules.cards
    columns = min(bots, MAPS_IN_A_ROW)
    # Square roots, so that a spread-out mix shows on the same scale as a fixed bid.
    scale, maps = PowerNorm(0.5, vmin=0, vmax=1), []
    for rank, standing in enumerate(result.standings):
        axes = figure.add_subplot(math.ceil(bots / columns), columns, rank + 1)
        counts = np.array(standing.bids).T
        shares = counts / np.maximum(counts.sum(axis=0), 1)
        image = axes.imshow(shares, origin="lower", cmap="magma_r", norm=scale)
        axes.set_xticks(range(cards), CARD_SYMBOLS[:cards], fontsize="small")
        axes.set_yticks(range(cards), CARD_SYMBOLS[:cards], fontsize="small")
        axes.set(xlabel="prize", ylabel="bid")
        axes.set_title(_label(rank, standing), parse_math=False, fontsize="medium")
        maps.append(axes)
    figure.colorbar(image, ax=maps, label="share of its bids for the prize", shrink=0.8)
