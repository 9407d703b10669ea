"""A bot's modules are its own, however they are imported, and run afresh for each visit."""

import copy
import importlib
import pickle
import sys

import pytest

import gops
from gops.arena import match
from sample_bots import source

# Its weights are keyed by an enum, so a second copy of the helper would find nothing in them.
HELPER = "import enum\nSTEP = {step}\nclass Mood(enum.Enum): UP = 1"
WEIGHTS = "(c{name}\nMood\n(I1\ntRI1\nd."
BOT = """
import importlib, pathlib, pickle
def weights(): return pickle.loads(pathlib.Path(__file__).with_name("weights").read_bytes())
class Bot:
    def __init__(self): self.early = weights(), importlib.import_module("{name}")
    def bid(self, view, rng):
        import {name} as helper
        known, by_name = {when}
        assert by_name is helper
        return (view.prize - 1 + known[helper.Mood.UP] * helper.STEP) % 13 + 1
"""


@pytest.fixture
def name(request, monkeypatch):
    """Of the helper. No other test has taken it."""
    monkeypatch.setattr("sys.path", list(sys.path))
    return f"helper_{abs(hash(request.node.name))}"


@pytest.fixture
def write_bot(write, name):
    def write_bot(step, late=False):
        write(f"v{step}/{name}.py", HELPER.format(step=step))
        write(f"v{step}/weights", WEIGHTS.format(name=name))
        when = f"weights(), importlib.import_module('{name}')" if late else "self.early"
        return write(f"v{step}/bot.py", BOT.format(name=name, when=when))

    return write_bot


def step_of(bot):
    return bot.bid(gops.Game(prizes=range(1, 14)).view(0), None) - 1


@pytest.mark.parametrize("late", [False, True])
def test_pickle_and_importlib_find_the_bots_own_helper(write_bot, late):
    bots = [gops.create_bot(write_bot(step, late)) for step in (1, 2, 1, 3, 2)]
    assert [step_of(bot) for bot in bots] == [1, 2, 1, 3, 2]


@pytest.mark.parametrize("isolate", [True, False])
def test_even_beside_a_module_of_that_name_on_the_path(write_bot, tmp_path, isolate):
    sys.path.insert(0, str(tmp_path / "v1"))
    bots = write_bot(1, late=True), write_bot(0, late=True)
    assert match(*bots, games=4, isolate=isolate, visit=1, jobs=2).wins == 4


def test_what_a_bot_pickles_names_its_helper_plainly(write_bot, name):
    _, helper = gops.create_bot(write_bot(1)).early
    assert pickle.dumps(helper.Mood, 0).startswith(f"c{name}\nMood".encode())


@pytest.mark.parametrize("imported_first", [False, True])
def test_the_program_keeps_its_own_module_of_that_name(write_bot, name, tmp_path, imported_first):
    own, other = write_bot(1, late=True), write_bot(2, late=True)
    sys.path.insert(0, str(tmp_path / "v1"))
    if imported_first:
        importlib.import_module(name)
    assert step_of(gops.create_bot(other)) == 2
    assert importlib.import_module(name).STEP == 1
    assert step_of(gops.create_bot(own)) == 1


def test_folders_without_an_init_file_stay_apart(write, name):
    code = f"class Bot:\n    def bid(self, view, rng):\n        from {name}.late import CARD\n"
    bots = []
    for card in (1, 2):
        write(f"v{card}/{name}/late.py", f"CARD = {card}")
        bots.append(
            gops.create_bot(write(f"v{card}/bot.py", f"import {name}\n{code}{' ' * 8}return CARD"))
        )
    assert [bot.bid(None, None) for bot in bots] == [1, 2]


def test_any_method_imports_its_own_and_either_bot_can_be_pickled(write, name):
    bots = []
    for card in (1, 2):
        write(f"v{card}/{name}.py", f"class Memory: card = {card}")
        methods = f"def learn(self): self.memory = __import__('{name}').Memory()"
        bots.append(
            gops.create_bot(write(f"v{card}/bot.py", source("self.memory.card", "", methods)))
        )
    for bot in bots:
        bot.learn()
    for copies in (bots, copy.deepcopy(bots), pickle.loads(pickle.dumps(bots))):
        assert [bot.bid(None, None) for bot in copies] == [1, 2]


def test_folders_that_two_bots_add_to_the_path_stay_apart(write, name):
    above = f"sys.path.insert(0, os.path.dirname(__file__) + '/lib'); import {name} as helper"
    bots, path = [], list(sys.path)
    for card in (1, 2):
        write(f"v{card}/lib/{name}.py", f"CARD = {card}")
        bid = f"helper.CARD + __import__('{name}').CARD"
        bots.append(gops.create_bot(write(f"v{card}/bot.py", source(bid, above))))
    assert ([bot.bid(None, None) for bot in bots], sys.path) == ([2, 4], path)


def test_a_bot_may_use_gettext(write, monkeypatch):
    monkeypatch.setattr("builtins._", None, raising=False)
    bot = write("bot.py", source("int(_('7'))", "import gettext; gettext.install('bot')"))
    assert gops.create_bot(bot).bid(None, None) == 7


def test_every_bot_from_a_file_can_be_pickled_and_copied(write, name):
    write(f"{name}.py", "class Memory: card = 3")
    init = f"def __init__(self): self.memory = {name}.Memory()"
    path = write("bot.py", source("self.memory.card", f"import {name}", init))
    for bot in [gops.create_bot(path) for _ in range(2)]:
        assert pickle.loads(pickle.dumps(bot)).bid(None, None) == 3
        assert copy.deepcopy(bot).bid(None, None) == 3


# Each plays its highest card for the first game that it remembers, and its lowest afterwards.
HIGH_AT_FIRST = "view.hand[-1 if {} == 0 else 0]"
FINISH = "def finish(self, view): {} += 1"
MEMORIES = {
    "class": ("getattr(Bot, 'games', 0)", "", "Bot.games = getattr(Bot, 'games', 0); Bot.games"),
    "module": ("GAMES[0]", "GAMES = [0]", "GAMES[0]"),
    "helper": ("helper.games", "import {name} as helper", "helper.games"),
    "late helper": ("__import__('{name}').games", "", "__import__('{name}').games"),
    "package": ("deep.games", "from {name}_package import deep", "deep.games"),
}


def games_that_open_high(bot, tmp_path, **settings):
    records = tmp_path / "games"
    match(bot, "mirror", games=12, visit=2, records=records, **settings)
    rows = [row for row in gops.arena.read_games(records) if row["round"] == 1]
    return [row[f"bid_{number % 2}"] == 13 for number, row in enumerate(rows)]


@pytest.mark.parametrize("memory", MEMORIES)
@pytest.mark.parametrize("route", ["file", "file here", "module", "class", "created"])
def test_every_visit_starts_from_the_bot_as_its_file_loads_it(memory, route, write, name, tmp_path):
    games, above, counter = (part.format(name=name) for part in MEMORIES[memory])
    write(f"{name}.py", "games = 0")
    write(f"{name}_package/__init__.py", "")
    write(f"{name}_package/deep.py", "games = 0")
    bot = write(
        f"{name}_bot.py", source(HIGH_AT_FIRST.format(games), above, FINISH.format(counter))
    )
    if route in ("module", "class"):
        sys.path.append(str(tmp_path))
        bot = f"{name}_bot:Bot" if route == "module" else importlib.import_module(f"{name}_bot").Bot
    elif route == "created":
        bot = gops.create_bot(bot)
    opened = games_that_open_high(bot, tmp_path, jobs=1, isolate=route != "file here")
    assert opened == [True, False] * 6


def test_so_does_a_class_that_has_no_file(tmp_path):
    class Bot:
        def bid(self, view, rng):
            return view.hand[0 if hasattr(Bot, "played") else -1]

        def finish(self, view):
            Bot.played = True

    assert games_that_open_high(Bot, tmp_path, jobs=1) == [True, False] * 6


def test_so_does_each_visit_of_an_environment(write):
    gymnasium = pytest.importorskip("gymnasium")
    bot = source(HIGH_AT_FIRST.format("GAMES[0]"), "GAMES = [0]", FINISH.format("GAMES[0]"))
    settings = {"rules": gops.Rules(cards=2), "opponent": write("bot.py", bot), "visit": 2}
    env = gymnasium.make("gops.envs.gymnasium:gops/Goofspiel-v0", **settings)
    kept_the_ace = []
    for _ in range(4):
        env.reset()
        kept_the_ace.append(env.step(0)[0][2])
        env.step(1)
    assert kept_the_ace == [1, 0, 1, 0]


def test_what_a_file_draws_as_it_loads_repeats_for_any_jobs(write):
    above = "import numpy; PLACE = random.randrange(9) + numpy.random.randint(9)"
    bot = write("bot.py", source("view.hand[PLACE % len(view.hand)]", above))
    one, two = (match(bot, "easy", games=200, seed=1, jobs=jobs) for jobs in (1, 2))
    assert one == two


def test_a_large_model_can_be_loaded_once(write, capfd):
    above = "import gops\n@gops.load_once\ndef model(size): print('loading', size); return size"
    bot = write("bot.py", source("view.hand[model(0) - model(1)]", above))
    match(f"A={bot}", "easy", games=50, jobs=1)
    assert capfd.readouterr().err == "[A] loading 0\n[A] loading 1\n"


def test_the_models_of_past_visits_are_freed(write):
    above = "import psutil; time.sleep(0.02); MODEL = b'x' * 50_000_000\n"
    above += "assert psutil.Process().memory_info().rss < 5e8"
    assert (
        match(write("bot.py", source(above=above)), "easy", games=15, visit=1, jobs=1).games == 15
    )


def test_what_is_loaded_once_is_told_apart_and_loaded_again_for_a_new_bot(write):
    above = """import functools, gops, pathlib
def logged(load):
    return functools.wraps(load)(lambda *arguments: load(*arguments))
@gops.load_once
@logged
def first(names): return int(pathlib.Path(__file__).with_name(names[0]).read_text())
@gops.load_once
@logged
def second(names): return 10"""
    bot = write("bot.py", source("first(['weights']) + second(['weights'])", above))
    for card in (1, 2):
        write("weights", str(card))
        assert gops.create_bot(bot).bid(None, None) == card + 10


def test_a_bot_with_no_file_loads_once_too(capfd):
    place = gops.load_once(lambda: print("loading") or 0)

    class Bot:
        def bid(self, view, rng):
            return view.hand[place()]

    match(Bot, "easy", games=30, jobs=1)
    assert capfd.readouterr().err == "[Bot] loading\n"


def test_objects_of_a_class_that_runs_again_cannot_be_loaded_once(write):
    above = "import enum, gops\nclass Mood(enum.Enum): UP = 1\n"
    above += "TABLE = gops.load_once(lambda: {Mood.UP: 1})()"
    with pytest.raises(gops.UnknownBotError, match="own class Mood"):
        match(write("bot.py", source(above=above)), "easy")


@pytest.mark.parametrize("opponent", ["mirror", "bot"])
@pytest.mark.parametrize(
    "above",
    [
        "import multiprocessing; multiprocessing.set_start_method('spawn')",
        "import threading; threading.Thread(target=time.sleep, args=[99], daemon=True).start()",
        "import logging; logging.root.addHandler(logging.NullHandler())",
    ],
    ids=["fails", "thread", "log"],
)
def test_a_file_that_cannot_run_twice_gets_a_process_for_each_visit(above, opponent, write):
    above += "\nsys.runs = getattr(sys, 'runs', 0) + 1"
    bot = write("bot.py", source("view.prize if sys.runs == 1 else 0", above))
    other = write("other.py", source("view.prize")) if opponent == "bot" else opponent
    assert match(bot, other, games=4, visit=2, jobs=1).draws == 4


def test_a_process_that_keeps_every_run_is_replaced(write):
    above = "import atexit, psutil; MODEL = b'x' * 30_000_000; atexit.register(lambda: MODEL)\n"
    above += "time.sleep(0.03); assert psutil.Process().memory_info().rss < 7e8"
    assert (
        match(write("bot.py", source(above=above)), "easy", games=30, visit=1, jobs=1).games == 30
    )
