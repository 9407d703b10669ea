import gops
from gops import hidden
from gops.hidden import HiddenGame, Solution

GAME = HiddenGame(3)
RULES = gops.Rules.preset("hidden", cards=3)


def solution():
    return hidden.solve(GAME, iterations=2)


VALID = {
    "first": solution,
    "game": lambda: GAME,
    "iterations": lambda: 3,
    "policy": solution,
    "rules": lambda: RULES,
    "second": solution,
    "solution": solution,
    "state": lambda: next(hidden.states(GAME)),
    "view": lambda: gops.Game(RULES).view(0),
}
OBJECTS = {"Solution": solution}
SPELLED_OUT = {
    "HiddenGame": lambda cards=3, prizes="descending", objective="win", ties="carry": HiddenGame(
        cards, prizes, objective, ties
    ),
    "HiddenGame.from_rules": lambda rules=RULES, objective="win": HiddenGame.from_rules(
        rules, objective
    ),
    "Solution.load": lambda path="missing": Solution.load(path),
    "hidden.solve": lambda game=GAME, method="cfr", iterations=3, jobs=1, out=None: hidden.solve(
        game, method, iterations, jobs=jobs, out=out
    ),
}
