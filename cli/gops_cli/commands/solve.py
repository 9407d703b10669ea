"""gops solve"""

import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import gops
from gops.cards import symbol
from gops_cli.commands.options import (
    PictureFile,
    echo_json,
    jobs_option,
    json_option,
    objective_option,
    pop_rule_flags,
    rule_flags,
)
from gops_cli.commands.solve_hidden import (
    OrderOrCards,
    chosen_game,
    hidden_options,
    refuse_flags,
    solve_hidden,
)
from gops_cli.text.progress import progress_bar
from gops_cli.text.quantities import duration, size

if TYPE_CHECKING:
    from gops.hidden import Method
    from gops.solver import Cost, Objective, Solved


@click.command()
@partial(rule_flags, prizes=OrderOrCards())
@objective_option
@jobs_option
@click.option(
    "--out",
    type=click.Path(file_okay=False),
    metavar="DIR",
    help="Keep the table or solution here. Repeat the solve to resume it, or to repair a table.",
)
@click.option(
    "--compact/--no-compact",
    default=None,
    help="Store win values in 16 bits.  [default: from 12 shuffled cards up]",
)
@click.option(
    "--slim",
    is_flag=True,
    help="With --out, keep only what exact play needs: under a quarter of the 13-card table.",
)
@click.option(
    "--plot",
    type=PictureFile(),
    help="Draw the first bids, or with hidden bids the convergence, in a .png, .svg or .pdf file.",
)
@hidden_options
@json_option
def solve(
    objective: "Objective",
    jobs: int | None,
    out: str | None,
    compact: bool | None,
    slim: bool,
    plot: Path | None,
    as_json: bool,
    methods: Sequence["Method"],
    iterations: int,
    **flags: Any,
) -> None:
    """Solve a two-player game and print the best first bids.

    With --hidden-bids or --rules hidden, it approaches the equilibrium by CFR, for 2 to 9 cards.
    The defaults are then 5 cards, ties discarded and prizes descending, and --prizes may list the
    cards, as in 3,A,2.
    """
    given = pop_rule_flags(flags)
    if not given.get("open_bids", given.get("preset") != "hidden"):
        refuse_flags(["compact", "slim"], "does not apply with hidden bids")
        solve_hidden(chosen_game(given, objective), methods, iterations, jobs, out, plot, as_json)
        return
    refuse_flags(["methods", "iterations"], "needs --hidden-bids")
    if isinstance(given.get("prize_order"), list):
        raise click.UsageError("a list of cards for --prizes needs --hidden-bids")
    rules = gops.Rules.preset(given.pop("preset", "standard"), **given)

    from gops import solver

    if plot is not None:  # Imported first, so that a missing extra does not waste the solve.
        from gops.solver.plots import draw
    cost = solver.estimate(rules, objective, jobs=jobs, out=out, compact=compact, slim=slim)
    click.echo(describe_cost(cost), err=True)
    started = time.monotonic()
    with progress_bar("Solving") as progress:
        solved = solver.solve(
            rules, objective, jobs=jobs, out=out, compact=compact, slim=slim, progress=progress
        )
    seconds = time.monotonic() - started
    aim = "to win" if objective == "win" else "for points"
    order = "" if rules.prize_order == "shuffled" else f", prizes {rules.prize_order}"
    title = f"Optimal first bids: {rules.cards} cards, ties {rules.ties}{order}, playing {aim}"
    if as_json:
        echo_json(
            {
                "cards": rules.cards,
                "ties": rules.ties,
                "prize_order": rules.prize_order,
                "objective": objective,
                "first_prizes": solved.first_prizes,
                "first_bids": solved.first_bids,
                "gap": solved.gap,
                "error_bound": solved.error_bound,
                "games": solved.games,
                "seconds": round(seconds, 3),
            }
        )
    else:
        echo_solved(title, solved, seconds)
    if plot is not None:
        draw(solved, title).savefig(plot)


def describe_cost(cost: "Cost") -> str:
    disk = f" and {size(cost.disk)} of disk" if cost.disk else ""
    return f"Estimate: {duration(cost.seconds)}, {size(cost.memory)} of memory{disk}."


def echo_solved(title: str, solved: "Solved", seconds: float) -> None:
    cards = range(1, len(solved.first_bids[0]) + 1)
    click.echo(f"{title}\nThe chance of each bid, in percent.\n")
    click.echo("Prize \\ Bid" + "".join(f"{symbol(card):>5}" for card in cards))
    for prize, mix in zip(solved.first_prizes, solved.first_bids, strict=True):
        cells = (f"{100 * chance:.1f}".replace("100.0", "100") if chance else "." for chance in mix)
        click.echo(f"{symbol(prize):>5}      " + "".join(f"{cell:>5}" for cell in cells))
    click.echo(
        f"\n{solved.games:,} matrix games in {duration(seconds)}.\n"
        f"Largest duality gap {solved.gap:.1e}; every value is within {solved.error_bound:.1e}."
    )
