"""Plain aligned tables."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence

import click

from gops_cli.text.console import printable, say

NO_VALUE = "-"

_NUMBER = re.compile(r"[+-]?[\d,.]+%?")


def echo_columns(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Columns of numbers align right, and the rest left."""
    rows = list(rows)
    numeric = [n for n, cells in enumerate(zip(*rows, strict=True)) if _holds_numbers(cells)]
    click.echo("\n".join(aligned([headings, *rows], right=numeric)))


def say_rows(rows: Mapping[str, str]) -> None:
    for line in aligned(rows.items()):
        say(f"  {line}")


def aligned(rows: Iterable[Sequence[str]], right: Container[int] = ()) -> list[str]:
    """A line for each row. `right` numbers columns from 0. A cell may hold anyone's text."""
    columns = [padded(cells, n in right) for n, cells in enumerate(zip(*rows, strict=True))]
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def padded(column: Sequence[str], right: bool = False) -> list[str]:
    """All to one width. A long history repeats most of its cells, so each is padded once."""
    texts = {cell: printable(cell) for cell in set(column)}
    widest = max(map(_width, texts.values()))
    for cell, text in texts.items():
        padding = " " * (widest - _width(text))
        texts[cell] = padding + text if right else text + padding
    return [texts[cell] for cell in column]


def _width(text: str) -> int:
    if text.isascii():  # Most tables are, and need not wait for Rich to load.
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _holds_numbers(cells: Sequence[str]) -> bool:
    values = set(cells) - {NO_VALUE}
    return bool(values) and all(map(_NUMBER.fullmatch, values))
