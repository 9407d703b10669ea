"""Rebuilds the opening book from the full table: python training/book.py DIR"""

import zlib
from collections.abc import Iterator
from itertools import permutations, product

import click
import numpy as np

import gops
from gops.solver import Table, analyse_view
from gops.solver._matrix import COMPACT_STEPS
from gops.solver.evaluator._book import HEADER, MAGIC, VERSION, child_keys
from gops.solver.evaluator.shipped import DATA


def opening_views(cards: int) -> Iterator[gops.View]:
    """Every position of the first two rounds."""
    deck = range(1, cards + 1)
    for first, second in permutations(deck, 2):
        prizes = [first, second, *(card for card in deck if card not in (first, second))]
        for bids in product(deck, deck):
            game = gops.Game(gops.Rules(cards=cards), prizes=prizes)
            if bids == (1, 1):
                yield game.view(0)
            game.play(*bids)
            yield game.view(0)


@click.command()
@click.argument("folder", type=click.Path(exists=True))
def main(folder: str) -> None:
    table = Table(folder)
    book = {}
    for view in opening_views(table.cards):
        payoffs = analyse_view(view, table=table).payoffs
        keys = child_keys(*view.hands, view.later, view.stake, view.lead)
        values = (value for row in payoffs.values() for value in row.values())
        for (key, side), value in zip(keys, values, strict=True):
            book[key] = round(side * value * COMPACT_STEPS)
    keys = sorted(book)
    gaps = np.diff(keys, prepend=0).astype("<u8")
    body = gaps.tobytes() + np.array([book[key] for key in keys], "<i2").tobytes()
    data = HEADER.pack(MAGIC, VERSION, len(keys)) + zlib.compress(body, 9)
    (DATA / "book.bin").write_bytes(data)
    click.echo(f"{len(keys):,} positions, {len(data):,} bytes")


if __name__ == "__main__":
    main()
