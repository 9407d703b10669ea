"""Plain aligned tables."""

import re
from collections.abc import Iterable, Sequence

import click
from rich.cells import cell_len

from gops_cli.text.console import printable

_NUMBER = re.compile(r"[+-]?[\d,.]+%?")
_NO_VALUE = "-"


def echo_columns(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Columns of numbers align right, and the rest left. A cell may hold anyone's text."""
    columns = [_aligned(column) for column in zip(headings, *rows, strict=True)]
    click.echo("\n".join(["  ".join(row).rstrip() for row in zip(*columns, strict=True)]))


def padded(text: str, width: int, right: bool = False) -> str:
    padding = " " * (width - cell_len(text))
    return padding + text if right else text + padding


def _aligned(column: Sequence[str]) -> list[str]:
    """A long history repeats most of its cells, so each different one is padded once."""
    texts = {cell: printable(cell) for cell in set(column)}
    width, right = max(map(cell_len, texts.values())), _holds_numbers(column[1:])
    cells = {cell: padded(text, width, right) for cell, text in texts.items()}
    return [cells[cell] for cell in column]


def _holds_numbers(cells: Sequence[str]) -> bool:
    values = set(cells) - {_NO_VALUE}
    return bool(values) and all(map(_NUMBER.fullmatch, values))
