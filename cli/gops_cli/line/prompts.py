"""Reading a line, in the open or in secret."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from gops_cli.text.console import say

_LONGEST_LINE = 200


class Leaving(Exception):
    """The person typed quit, or the input ended."""


def read_line(prompt: str, secret: bool = False) -> str:
    """A `secret` line must be read inside `no_echo`."""
    at_terminal = sys.stdin.isatty()
    if secret and at_terminal and sys.platform == "win32":
        import getpass

        return getpass.getpass(f"{prompt} ").strip()
    say(f"{prompt} ", nl=False)
    try:
        line = rest = sys.stdin.readline(_LONGEST_LINE)
        while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
            line, rest = line[:20] + "...", sys.stdin.readline(_LONGEST_LINE)
    except KeyboardInterrupt:
        click.echo()
        raise
    if secret or not (line and at_terminal):  # No terminal has echoed the end of the line.
        click.echo()
    if not line:
        raise Leaving
    return line.removeprefix("\ufeff").strip()


@contextmanager
def no_echo() -> Iterator[None]:
    """Hide all that is typed. Unlike getpass, this also hides what is typed ahead of a prompt."""
    if sys.platform == "win32" or not sys.stdin.isatty():
        yield
        return
    import termios
    import tty

    before, silent = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
    silent[tty.LFLAG] &= ~termios.ECHO

    def silence(*_: object) -> None:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, silent)

    handlers: dict[int, Callable[..., object]] = {
        signal.SIGCONT: silence,  # After Ctrl-Z, the shell has turned the echo on again.
        signal.SIGTERM: signal.default_int_handler,
        signal.SIGHUP: signal.default_int_handler,
    }
    replaced = {number: signal.signal(number, handler) for number, handler in handlers.items()}
    try:
        silence()
        yield
    finally:
        for number, handler in replaced.items():
            signal.signal(number, handler)
        if sys.stdin.isatty():  # It is not, once it has hung up.
            termios.tcsetattr(sys.stdin, termios.TCSANOW, before)
