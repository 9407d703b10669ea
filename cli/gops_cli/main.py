"""The entry point: finds the command, and turns every failure into one line and an exit code."""

import errno
import importlib
import sys
from typing import NoReturn

import click

import gops
from gops_cli import streams
from gops_cli.text.console import printable

USAGE, FAILURE, INTERRUPTED = 2, 1, 130

# Each command's module under gops_cli.commands, in the order that --help lists them. Those
# modules import NumPy, SciPy, Rich and Textual inside their functions, to keep --help quick.
COMMANDS = {
    "play": "play",
    "serve": "serve",
    "review": "review",
    "puzzle": "puzzle",
    "stats": "saves",
    "history": "saves",
    "export": "saves",
    "import": "saves",
    "backup": "saves",
    "bots": "bots",
    "check": "check",
    "match": "match",
    "tournament": "tournament",
    "exploit": "exploit",
    "exam": "exam",
    "analyse": "analyse",
    "solve": "solve",
}


class Commands(click.Group):
    """Loads a command's module only when it is needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"gops_cli.commands.{COMMANDS[cmd_name]}")
        commands = (item for item in vars(module).values() if isinstance(item, click.Command))
        command = next(command for command in commands if command.name == cmd_name)
        command.short_help = command.get_short_help_str(sys.maxsize)  # Or --help cuts it short.
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # Caught here because click would print a blank line first.
            raise click.Abort from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gops", prog_name="gops")
def cli() -> None:
    """Goofspiel, the Game of Pure Strategy. Start with: gops play"""


def fail(message: str, code: int) -> NoReturn:
    click.echo(f"gops: {printable(' '.join(message.split()))}", err=True)
    sys.exit(code)


def _run() -> int | None:
    try:
        code: int | None = cli.main(prog_name="gops", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    return code


def main() -> None:
    streams.prepare()
    try:
        code = _run()
        sys.stdout.flush()
    except click.ClickException as error:
        fail(error.format_message(), error.exit_code)
    except gops.ArgumentError as error:
        fail(str(error), USAGE)
    except gops.GopsError as error:
        fail(str(error), FAILURE)
    except (click.Abort, KeyboardInterrupt):
        fail("interrupted", INTERRUPTED)
    except MemoryError:
        fail("out of memory", FAILURE)
    except OSError as error:
        streams.drop_unwritten_output()
        if streams.reader_has_gone(error):  # As after `| head`, which is no fault to report.
            sys.exit(FAILURE)
        cause = (
            "the output is closed" if error.errno == errno.EBADF else error.strerror or str(error)
        )
        fail(f"{error.filename}: {cause}" if error.filename else cause, FAILURE)
    sys.exit(code)
