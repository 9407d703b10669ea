"""What the tests of table folders share."""

from pathlib import Path

import gops
from gops.solver import analyse_view

DATA = Path(__file__).parent / "data"
RULES = gops.Rules(cards=7)  # Of the `original` fixture.


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.[bj]*")}


def first_round(table):
    return analyse_view(gops.Game(gops.Rules(cards=table.cards), seed=1).view(0), table=table)


def flip(path, place):
    with path.open("r+b") as file:  # In place, as the file may be mapped.
        file.seek(place % path.stat().st_size)
        byte = file.read(1)[0]
        file.seek(-1, 1)
        file.write(bytes([byte ^ 1]))


def stop_after(calls):
    """A `progress` that presses Ctrl-C."""
    remaining = iter(range(calls - 1, -1, -1))

    def progress(done, total):
        if next(remaining) == 0:
            raise KeyboardInterrupt

    return progress
