"""What a player plays for."""

from typing import Literal, get_args

from gops.engine.checks import show
from gops.errors import ArgumentError

Objective = Literal["win", "points"]


def check_objective(objective: object, error: type[ArgumentError] = ArgumentError) -> None:
    if not isinstance(objective, str) or objective not in get_args(Objective):
        raise error(f"objective must be win or points, not {show(objective)}")
