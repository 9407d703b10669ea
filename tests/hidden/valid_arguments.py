from gops import hidden
from gops.hidden import HiddenGame, Solution

GAME = HiddenGame(3)


def solution():
    return hidden.solve(GAME, iterations=2)


VALID = {
    "first": solution,
    "game": lambda: GAME,
    "iterations": lambda: 3,
    "policy": solution,
    "second": solution,
    "solution": solution,
}
OBJECTS = {"Solution": solution}
SPELLED_OUT = {
    "HiddenGame": lambda cards=3, prizes="descending", objective="win": HiddenGame(
        cards, prizes, objective
    ),
    "Solution.load": lambda path="missing": Solution.load(path),
    "hidden.solve": lambda game=GAME, method="cfr", iterations=3, jobs=1, out=None: hidden.solve(
        game, method, iterations, jobs=jobs, out=out
    ),
}
