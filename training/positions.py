"""Writes exact positions for the tests from the full table: python training/positions.py DIR"""

import csv
from pathlib import Path

import click

import gops
from gops.solver import Table, analyse_view

OUT = Path(__file__).parents[1] / "tests/data/positions-13-carry-win.csv"
POSITIONS = 200
SEED = 8
PLAYERS = ("perfect", "perfect", "normal", "easy")


@click.command()
@click.argument("folder", type=click.Path(exists=True))
def main(folder: str) -> None:
    table, rng = Table(folder), gops.Rng(SEED)
    bots = [
        gops.bots.Perfect(table) if name == "perfect" else gops.create_bot(name) for name in PLAYERS
    ]
    with OUT.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["prizes", "my_bids", "their_bids", "value", "payoffs"])
        for index in range(POSITIONS):
            game = gops.Game(seed=rng.randrange(2**31))
            for _ in range(1 + index % 4):
                game.play(*(rng.choice(bots).bid(game.view(seat), rng) for seat in range(2)))
            found = analyse_view(game.view(0), table=table)
            bids = zip(*(played.bids for played in game.rounds), strict=True)
            payoffs = (round(value, 4) for row in found.payoffs.values() for value in row.values())
            lists = (game.prizes, *bids, [round(found.value, 5)], payoffs)
            writer.writerow(" ".join(map(str, numbers)) for numbers in lists)


if __name__ == "__main__":
    main()
