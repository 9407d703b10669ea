"""gops solve --hidden-bids"""

import time
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

import gops
from gops.cards import parse_cards, symbol
from gops.engine.rules import PRIZE_ORDERS
from gops_cli.commands.options import Command, echo_json
from gops_cli.text.columns import echo_columns
from gops_cli.text.progress import progress_bar
from gops_cli.text.quantities import duration, size

if TYPE_CHECKING:
    from gops.hidden import HiddenGame, Method, Solution
    from gops.solver import Objective

CARDS = 5

_OWN_FLAGS = (
    click.option(
        "--method",
        "methods",
        type=click.Choice(["cfr", "cfr+", "dcfr", "pcfr+", "wpdcfr"], case_sensitive=False),
        multiple=True,
        default=["dcfr"],
        show_default=True,
        help="With hidden bids: repeat it to compare several.",
    ),
    click.option(
        "--iterations",
        type=click.IntRange(min=1),
        default=1000,
        show_default=True,
        metavar="N",
        help="With hidden bids: how many in all.",
    ),
)


class OrderOrCards(click.types.StringParamType):
    """The name of an order of prizes, or a list of the cards."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        order = value.strip().lower()
        if order in PRIZE_ORDERS:
            return order
        try:
            listed = list(parse_cards(order))
        except gops.ArgumentError:
            listed = []
        if len(listed) < 2:
            expected = f"{', '.join(PRIZE_ORDERS)} or cards such as 3,A,2"
            self.fail(f"must be {expected}, not {order[:20]!r}", param, ctx)
        return listed


class TimedSolution(NamedTuple):
    solution: "Solution"
    seconds: float


def hidden_options(command: Command) -> Command:
    for flag in reversed(_OWN_FLAGS):
        command = flag(command)
    return command


def refuse_flags(names: Sequence[str], reason: str) -> None:
    """For the flags of the other kind of solve, which would change nothing."""
    context = click.get_current_context()
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if option.name in names and source is click.core.ParameterSource.COMMANDLINE:
            raise click.UsageError(f"{'/'.join([*option.opts, *option.secondary_opts])} {reason}")


def chosen_game(given: dict[str, Any], objective: "Objective") -> "HiddenGame":
    """The game of the rule flags that were given."""
    from gops.hidden import HiddenGame

    if isinstance(listed := given.get("prize_order"), list):
        # Rules have no such order, so a named one stands in for it while they are checked.
        named = {"cards": len(listed)} | given | {"prize_order": "descending"}
        return replace(chosen_game(named, objective), prizes=tuple(listed))
    flags: dict[str, Any] = {"cards": CARDS} | given
    rules = gops.Rules.preset(flags.pop("preset", "hidden"), **flags)
    return HiddenGame.from_rules(rules, objective)


def solve_hidden(
    game: "HiddenGame",
    methods: Sequence["Method"],
    iterations: int,
    jobs: int | None,
    out: str | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    from gops import hidden

    if plot is not None:  # Imported first, so that a missing extra does not waste the solve.
        from gops.hidden.plots import draw
    memory = max(hidden.memory_needed(game, method) for method in methods)
    click.echo(f"Estimate: {size(memory)} of memory.", err=True)
    runs = [run(game, method, iterations, jobs, out) for method in dict.fromkeys(methods)]
    if as_json:
        best, *others = sorted(runs, key=lambda each: each.solution.exploitability)
        echo_json(asdict(game) | summary(best) | {"others": [summary(other) for other in others]})
    else:
        echo_runs(game, runs)
    if plot is not None:
        draw(*(each.solution for each in runs)).savefig(plot)


def run(
    game: "HiddenGame", method: "Method", iterations: int, jobs: int | None, out: str | None
) -> TimedSolution:
    from gops import hidden

    path = None
    if out is not None:
        if not out:
            raise click.UsageError("--out must be a folder, not empty")
        path = Path(out).expanduser() / f"{method}.solution"
        path.parent.mkdir(parents=True, exist_ok=True)
    started = time.monotonic()
    with progress_bar(method.upper()) as progress:
        solution = hidden.solve(game, method, iterations, jobs=jobs, out=path, progress=progress)
    return TimedSolution(solution, time.monotonic() - started)


def summary(run: TimedSolution) -> dict[str, Any]:
    solution = run.solution
    return {
        "method": solution.method,
        "iterations": solution.iterations,
        "exploitability": solution.exploitability,
        "first_bids": solution.first_bids,
        "curve": [{"iteration": done, "exploitability": value} for done, value in solution.curve],
        "seconds": round(run.seconds, 3),
    }


def echo_runs(game: "HiddenGame", runs: Sequence[TimedSolution]) -> None:
    click.echo(f"Hidden bids: {game}\n{game.state_count:,} information states.\n")
    for solution, seconds in runs:
        click.echo(
            f"{solution.method.upper()}: exploitability {solution.exploitability:.3g} "
            f"at iteration {solution.iterations:,}, in {duration(seconds)}."
        )
    click.echo(f"\nThe chance of each first bid for the {symbol(game.prizes[0])}, in percent.\n")
    echo_columns(
        ["Method", "Seat", *map(symbol, range(1, game.cards + 1))],
        (
            [solution.method.upper(), str(seat), *(f"{100 * chance:.1f}" for chance in mix)]
            for solution, _ in runs
            for seat, mix in enumerate(solution.first_bids)
        ),
    )
