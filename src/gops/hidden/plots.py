"""Convergence as a picture. Importing this needs the `plot` extra."""

from typing import Final

from gops.engine.checks import needs_extra, show
from gops.errors import ArgumentError
from gops.hidden.solution import Solution

with needs_extra("plot"):
    from matplotlib.figure import Figure

__all__ = ["draw"]

# A method looks the same in every figure, and the marks tell them apart when printed in grey.
STYLES: Final = {"cfr": "C0o-", "cfr+": "C1s-", "dcfr": "C2^-", "pcfr+": "C3D-", "wpdcfr": "C4v-"}
UNITS: Final = {"win": "exploitability", "points": "exploitability, in points"}


def draw(*solutions: Solution) -> Figure:
    """A matplotlib figure of exploitability against iterations, for solutions of one game."""
    if not solutions or not all(isinstance(solution, Solution) for solution in solutions):
        raise ArgumentError(f"draw needs one or more results of solve(), not {show(solutions)}")
    game = solutions[0].game
    if any(solution.game != game for solution in solutions):
        raise ArgumentError("the solutions are for different games")
    figure = Figure(figsize=(6.4, 4.4), dpi=130, layout="constrained")
    axes = figure.add_subplot()
    for solution in solutions:
        points = zip(*solution.curve, strict=True)
        axes.plot(*points, STYLES[solution.method], markersize=3, label=solution.method.upper())
    axes.set_xscale("log")
    axes.set_yscale("log", nonpositive="mask")
    axes.set(xlabel="iterations", ylabel=UNITS[game.objective])
    axes.set_title(f"Goofspiel with hidden bids: {game}", fontsize="medium")
    axes.grid(alpha=0.3)
    axes.legend()
    return figure
