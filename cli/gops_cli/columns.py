"""Plain aligned tables."""

from collections.abc import Iterable, Sequence

import click


def echo_columns(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Columns of numbers align right, and the rest left."""
    table = [headings, *rows]
    columns = list(zip(*table, strict=True))
    widths = [max(map(len, column)) for column in columns]
    numeric = [all(not cell.strip("0123456789+-.,%") for cell in column[1:]) for column in columns]
    for row in table:
        cells = zip(row, widths, numeric, strict=True)
        line = (cell.rjust(width) if right else cell.ljust(width) for cell, width, right in cells)
        click.echo("  ".join(line).rstrip())
