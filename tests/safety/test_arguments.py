"""Every public function, class and method takes any arguments, or raises a one-line GopsError.

They are found by walking `__all__`, and given a valid value for each parameter by its name. A
package adds to VALID, OBJECTS and SPELLED_OUT in tests/PACKAGE/valid_arguments.py.
"""

import dataclasses
import importlib
import inspect
import pkgutil
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gops
from gops.bots import builtin_bots
from gops.envs import BatchEnv
from junk import any_junk_for, junk_for
from sample_games import random_game

RULES = gops.Rules(cards=3)

VALID = {
    "a": lambda: "easy",
    "actions": lambda: [0, 1],
    "address": lambda: "",  # Never a real one: no test here may open a connection.
    "b": lambda: "random",
    "bot": lambda: "easy",
    "bots": lambda: ["easy", "random"],
    "game": lambda: random_game(RULES, 1),
    "games": lambda: 2,
    "history": lambda: [random_game(RULES, seed) for seed in range(5)],
    "jobs": lambda: 1,
    "later": lambda: [1],
    "mine": lambda: [1, 2],
    "name": lambda: "standard",
    "path": lambda: "missing",
    "position": lambda: random_game(RULES, 1, 1).view(0).position(),
    "prize": lambda: 2,
    "record": lambda: random_game(RULES, 1).record(),
    "rng": lambda: gops.Rng(1),
    "rules": lambda: RULES,
    "seat": lambda: 0,
    "seed": lambda: 1,
    "seq": lambda: [1, 2],
    "spec": lambda: "easy",
    "stop": lambda: 2,
    "theirs": lambda: [1, 3],
    "view": lambda: random_game(RULES, 1, 1).view(0),
}
COSTLY_DEFAULTS = ("rules", "games", "jobs", "count")


def started_batch():
    env = BatchEnv(2, RULES, opponent="easy", seed=1)
    env.reset()
    return env


OBJECTS = {
    "Game": partial(gops.Game, RULES, seed=1),
    "Rng": partial(gops.Rng, 1),
    "Rules": gops.Rules,
    "BatchEnv": started_batch,
    **{name: partial(gops.create_bot, name) for name in builtin_bots()},
}

# Compiled classes have no signature to read, so these spell theirs out.
SPELLED_OUT = {
    "Game": lambda rules=None, seed=None, prizes=None: gops.Game(rules, seed=seed, prizes=prizes),
    "Rng": lambda seed=None, game=0, role=0: gops.Rng(seed, game=game, role=role),
    "View": lambda view: gops.View(view),
    "Game.play": lambda first=1, second=2, order=None: gops.Game().play(first, second, order=order),
}


for path in Path(__file__).parents[1].glob("*/valid_arguments.py"):
    more = vars(importlib.import_module(f"{path.parent.name}.valid_arguments"))
    VALID |= {(path.parent.name, key): make for key, make in more.get("VALID", {}).items()}
    OBJECTS |= more.get("OBJECTS", {})
    SPELLED_OUT |= more.get("SPELLED_OUT", {})


def left_out(item):
    """Errors and results, which check nothing, and bots, which test_objects.py makes."""
    return isinstance(item, type) and (
        issubclass(item, BaseException | tuple | dict)
        or hasattr(item, "bid")
        or (dataclasses.is_dataclass(item) and not hasattr(item, "__post_init__"))
    )


def entry_points():
    """For each name, a function that returns it ready to be called."""
    found = {}
    packages = [
        f"gops.{module.name}" for module in pkgutil.iter_modules(gops.__path__) if module.ispkg
    ]
    for package in map(importlib.import_module, ["gops", *packages]):
        for name in getattr(package, "__all__", ()):  # An inner package has none.
            item = getattr(package, name)
            if (inspect.isroutine(item) or inspect.isclass(item)) and not left_out(item):
                found[name] = partial(getattr, package, name)
    for owner, make in OBJECTS.items():
        for name, _ in inspect.getmembers(type(make()), inspect.isroutine):
            if not name.startswith("_"):
                found[f"{owner}.{name}"] = lambda make=make, name=name: getattr(make(), name)
    return found | {name: lambda call=call: call for name, call in SPELLED_OUT.items()}


def parameters_of(function):
    """All but flags, for which anything will do, and callbacks, whose errors are their own."""
    return {
        name: parameter
        for name, parameter in inspect.signature(function).parameters.items()
        if parameter.kind != parameter.VAR_KEYWORD
        and parameter.annotation not in (bool, bool | None)
        and name != "progress"
    }


ENTRY_POINTS = {name: get for name, get in entry_points().items() if parameters_of(get())}


def valid_value(function, key):
    package = getattr(function, "__module__", "").removeprefix("gops.").partition(".")[0]
    make = VALID.get((package, key)) or VALID.get(key)
    assert make, f"add a valid {key} to tests/{package}/valid_arguments.py"
    return make()


def call_with(name, changes):
    function, arguments = ENTRY_POINTS[name](), {}
    for key, parameter in parameters_of(function).items():
        if key in changes and not (changes[key] is None and key in COSTLY_DEFAULTS):
            arguments[key] = changes[key]
        elif parameter.default is parameter.empty or key in (*COSTLY_DEFAULTS, "seed", "later"):
            arguments[key] = valid_value(function, key)
    try:
        function(**arguments)
    except gops.GopsError as error:
        assert "\n" not in str(error)


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """Some junk makes a valid path."""
    monkeypatch.chdir(tmp_path)


def test_the_walk_finds_each_kind_of_entry_point():
    assert {"read_record", "match", "BatchEnv", "Game.view", "easy.bid"} <= set(ENTRY_POINTS)


@pytest.mark.parametrize(
    ("name", "parameter"),
    [(name, parameter) for name, get in ENTRY_POINTS.items() for parameter in parameters_of(get())],
)
def test_one_wrong_argument(name, parameter):
    puzzles = name in ("puzzles", "exam") and parameter == "count"  # Each takes 10 ms to draw.
    for value in junk_for("games" if puzzles else parameter):
        call_with(name, {parameter: value})


@pytest.mark.parametrize("name", ENTRY_POINTS)
@settings(max_examples=25)
@given(data=st.data())
def test_several_wrong_arguments(name, data):
    junk = {key: any_junk_for(key) for key in parameters_of(ENTRY_POINTS[name]())}
    call_with(name, data.draw(st.fixed_dictionaries({}, optional=junk)))
