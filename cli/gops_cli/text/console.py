"""What the terminal can show, and printing within that."""

import os
import sys
import textwrap

import click

LINE_WIDTH = 78


def say(text: str, fg: str | None = None, bold: bool | None = None, nl: bool = True) -> None:
    showable = text if has_unicode() else text.encode("ascii", "replace").decode()
    click.echo(styled(showable, fg, bold), nl=nl)


def say_paragraph(text: str, indent: str = "", fg: str | None = None) -> None:
    """`indent` begins the first line, and as many spaces begin the others."""
    hanging = " " * len(indent)
    say(textwrap.fill(text, LINE_WIDTH, initial_indent=indent, subsequent_indent=hanging), fg)


def styled(text: str, fg: str | None = None, bold: bool | None = None) -> str:
    """The text in this style, unless the terminal or the person wants none."""
    if (fg or bold) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        return click.style(text, fg=fg, bold=bold)
    return text


def printable(text: str) -> str:
    """Someone else's text, with each character that a terminal would obey spelled out."""
    if text.isprintable():
        return text
    from gops.play.seats import can_be_shown  # It is slow to load, and seldom needed.

    return "".join(char if can_be_shown(char) else ascii(char)[1:-1] for char in text)


def has_unicode() -> bool:
    # Python writes UTF-8 in the C locale too, where the terminal may not read it.
    chosen = os.environ.get("PYTHONUTF8") or os.environ.get("PYTHONIOENCODING")
    if os.environ.get("LC_ALL") in ("C", "POSIX") and not chosen:
        return False
    return sys.stdout.encoding.lower().startswith("utf")


def has_full_screen() -> bool:
    """The table needs a terminal that has Unicode. Textual draws on stderr."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    return (
        all(stream.isatty() for stream in streams)
        and has_unicode()
        and os.environ.get("TERM") != "dumb"
    )


def spreadsheet_text(name: str) -> str:
    """For a cell of a CSV file. A spreadsheet would run a name such as =cmd()."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
