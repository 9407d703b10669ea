"""gops solve --hidden-bids"""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

import gops
from gops.cards import parse_cards, symbol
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
        "--hidden-bids",
        is_flag=True,
        help="Solve the game in which only each round's winner is told, for 2 to 8 cards.  "
        f"[default: {CARDS} cards]",
    ),
    click.option(
        "--prizes",
        default="descending",
        show_default=True,
        metavar="ORDER",
        help="With hidden bids: descending, ascending, or the cards, as in 3,A,2.",
    ),
    click.option(
        "--method",
        "methods",
        type=click.Choice(["cfr", "cfr+", "dcfr"], case_sensitive=False),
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
_OWN_PARAMETERS = ("prizes", "methods", "iterations")
_SHARED_PARAMETERS = ("hidden_bids", "cards", "objective", "jobs", "out", "plot", "as_json")
_FIXED_RULES = {"players": 2, "ties": "discard"}  # These flags may be given, with these values.


class TimedSolution(NamedTuple):
    solution: "Solution"
    seconds: float


def hidden_options(command: Command) -> Command:
    for flag in reversed(_OWN_FLAGS):
        command = flag(command)
    return command


def check_flags(hidden_bids: bool) -> None:
    """Refuse the flags of the other game, which would change nothing."""
    context = click.get_current_context()
    for option in context.command.params:
        name = option.name or ""
        if context.get_parameter_source(name) is not click.core.ParameterSource.COMMANDLINE:
            continue
        flag = "/".join([*option.opts, *option.secondary_opts])
        if not hidden_bids:
            if name in _OWN_PARAMETERS:
                raise click.UsageError(f"{flag} needs --hidden-bids")
        elif name in _FIXED_RULES:
            if context.params[name] != _FIXED_RULES[name]:
                raise click.UsageError(f"with --hidden-bids, {flag} is always {_FIXED_RULES[name]}")
        elif name not in (*_OWN_PARAMETERS, *_SHARED_PARAMETERS):
            raise click.UsageError(f"{flag} does not apply with --hidden-bids")


def solve_hidden(
    objective: "Objective",
    jobs: int | None,
    out: str | None,
    plot: Path | None,
    as_json: bool,
    *,
    prizes: str,
    methods: Sequence["Method"],
    iterations: int,
) -> None:
    from gops import hidden

    if plot is not None:  # Imported first, so that a missing extra does not waste the solve.
        from gops.hidden.plots import draw
    game = chosen_game(click.get_current_context().params["cards"], prizes, objective)
    click.echo(f"Estimate: {size(hidden.memory_needed(game))} of memory.", err=True)
    runs = [run(game, method, iterations, jobs, out) for method in dict.fromkeys(methods)]
    if as_json:
        best, *others = sorted(runs, key=lambda each: each.solution.exploitability)
        rules = {"cards": game.cards, "prizes": game.prizes, "objective": game.objective}
        echo_json(rules | summary(best) | {"others": [summary(other) for other in others]})
    else:
        echo_runs(game, runs)
    if plot is not None:
        draw(*(each.solution for each in runs)).savefig(plot)


def chosen_game(cards: int | None, prizes: str, objective: "Objective") -> "HiddenGame":
    from gops.hidden import HiddenGame

    order = prizes.strip().lower()
    if order in ("descending", "ascending"):
        return HiddenGame(cards or CARDS, order, objective)
    try:
        listed = parse_cards(order)
    except gops.ArgumentError:
        listed = []
    if len(listed) < 2:
        raise click.UsageError(
            f"--prizes must be descending, ascending or cards such as 3,A,2, not {order[:20]!r}"
        )
    return HiddenGame(cards or len(listed), listed, objective)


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
