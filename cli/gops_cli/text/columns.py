"""Plain aligned tables."""

import re
from collections.abc import Iterable, Sequence

import click

_NUMBER = re.compile(r"[+-]?[\d,.]+%?")
_NO_VALUE = "-"


def echo_columns(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Columns of numbers align right, and the rest left."""
    table = [headings, *rows]
    columns = list(zip(*table, strict=True))
    widths = [max(map(len, column)) for column in columns]
    numeric = [_holds_numbers(column[1:]) for column in columns]
    for row in table:
        cells = zip(row, widths, numeric, strict=True)
        line = (cell.rjust(width) if right else cell.ljust(width) for cell, width, right in cells)
        click.echo("  ".join(line).rstrip())


def _holds_numbers(cells: Sequence[str]) -> bool:
    values = set(cells) - {_NO_VALUE}
    return bool(values) and all(map(_NUMBER.fullmatch, values))
