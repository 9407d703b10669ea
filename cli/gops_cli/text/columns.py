"""Plain aligned tables."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import click

_NUMBER = re.compile(r"[+-]?[\d,.]+%?")
_NO_VALUE = "-"


def echo_columns(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Columns of numbers align right, and the rest left."""
    columns = [_aligned(column) for column in zip(headings, *rows, strict=True)]
    click.echo("\n".join(["  ".join(row).rstrip() for row in zip(*columns, strict=True)]))


def width_of(text: str) -> int:
    """The cells that it takes on a terminal: two for 李, and none for a combining accent."""
    return len(text) if text.isascii() else sum(map(_width_of_character, text))


def padded(text: str, width: int, right: bool = False) -> str:
    padding = " " * (width - width_of(text))
    return padding + text if right else text + padding


def _width_of_character(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _aligned(column: Sequence[str]) -> list[str]:
    """A long history repeats most of its cells, so each different one is padded once."""
    width, right = max(map(width_of, set(column))), _holds_numbers(column[1:])
    cells = {cell: padded(cell, width, right) for cell in set(column)}
    return [cells[cell] for cell in column]


def _holds_numbers(cells: Sequence[str]) -> bool:
    values = set(cells) - {_NO_VALUE}
    return bool(values) and all(map(_NUMBER.fullmatch, values))
