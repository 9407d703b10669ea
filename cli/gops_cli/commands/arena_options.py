"""The options of `gops match` and `gops tournament`, and what surrounds a run."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import Any, TypeVar

import click

from gops_cli.commands.options import (
    Command,
    OutputFile,
    jobs_option,
    json_option,
    rule_options,
    seed_option,
)
from gops_cli.text.progress import progress_bar

Result = TypeVar("Result")

NAMING_BOTS = (
    "A bot is named as hard, hard:rollouts=500, file.py, file.py:Name, package.module:Name, "
    "its own folder, 'cmd:COMMAND' for a program in any language, or llm:model=NAME,url=URL for "
    "a language model. NAME=BOT gives it a name."
)
BOT_SUFFIXES = (".py", ".js", ".mjs", ".c")
STORED = (b'{"format":', b"SQLite format")  # How records, checkpoints and saves begin.

move_timeout_option = click.option(
    "--move-timeout",
    type=float,
    metavar="SECONDS",
    help="How long a bot of yours may take over a bid.  [default: 10; for llm, 300]",
)

_RUN_OPTIONS: tuple[Callable[[Command], Command], ...] = (
    click.option(
        "--visit",
        type=int,
        default=10,
        show_default=True,
        metavar="N",
        help="Games that a bot plays, and may learn from, before it starts fresh.",
    ),
    click.option(
        "--adjust", is_flag=True, help="Also score without the luck, which needs fewer games."
    ),
    seed_option,
    jobs_option,
    rule_options,
    click.option("--forfeit", is_flag=True, help="Score a bot's fault as a loss, and go on."),
    move_timeout_option,
    click.option(
        "--checkpoint", type=OutputFile(), help="Save progress here, and resume if it exists."
    ),
    click.option("--records", type=OutputFile(), help="Write every game here, as JSON Lines."),
    click.option("--overwrite", is_flag=True, help="Let --records replace an earlier run's games."),
    click.option("--dask", metavar="ADDRESS", help="Play on the Dask cluster at this address."),
    json_option,
)


def run_options(command: Command) -> Command:
    for option in reversed(_RUN_OPTIONS):
        command = option(command)
    return command


def check_outputs(reports: list[Path], *kept: Path | None) -> None:
    """A report can be made again, but the code or the games that it would replace cannot."""
    files = [path.resolve() for path in (*reports, *kept) if path]
    if len(set(files)) < len(files):
        raise click.UsageError("each output needs a file of its own")
    for report in reports:
        if report.is_file():
            with report.open("rb") as file:
                if report.suffix.lower() in BOT_SUFFIXES or file.read(100).startswith(STORED):
                    raise click.UsageError(f"{report} is no report, and would be overwritten")


def run(
    play: Callable[..., Result],
    report: Callable[[Result, bool], None],
    dask: str | None,
    **settings: Any,
) -> None:
    """Play with a progress bar, and `report(result, interrupted)`, even after Ctrl-C."""
    import logging

    from gops.arena import dask_executor

    # Dask would log a traceback for a lost cluster, on top of the error that is reported.
    logging.getLogger("distributed.client").disabled = True
    find_bots_here()
    with nullcontext() if dask is None else dask_executor(dask) as executor:
        with reporting_if_stopped(report), progress_bar("Playing") as progress:
            result = play(progress=progress, executor=executor, **settings)
        report(result, False)


@contextmanager
def reporting_if_stopped(report: Callable[[Any, bool], None]) -> Iterator[None]:
    """Neither Ctrl-C nor a language model's outage loses the part of a run that was finished."""
    from gops import ServiceError
    from gops.arena import Interrupted

    try:
        yield
    except (Interrupted, ServiceError) as stopped:
        if stopped.result is not None:
            report(stopped.result, True)
        raise


def find_bots_here() -> None:
    """Let `module:Name` mean a module in the current folder too."""
    sys.path.append(str(Path.cwd()))


@contextmanager
def printing_to_stderr() -> Iterator[None]:
    """Keep what a bot in this process prints, even from C, out of the report."""
    sys.stdout.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(saved, 1)
        os.close(saved)
