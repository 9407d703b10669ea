"""The evaluators and the opening book that ship with gops, each loaded once."""

from functools import cache
from pathlib import Path

from gops.engine.rules import Objective
from gops.solver.evaluator._book import Book
from gops.solver.evaluator._network import Network

DATA = Path(__file__).with_name("data")


@cache
def network(objective: Objective) -> Network:
    return Network((DATA / f"{objective}.bin").read_bytes(), objective == "win")


@cache
def opening_book() -> Book:
    return Book((DATA / "book.bin").read_bytes())
