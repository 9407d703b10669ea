"""A bot's neighbours are its own, however they are imported."""

import importlib
import pickle
import sys

import pytest

import gops
from gops.arena import match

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


def test_pickle_and_importlib_find_the_bots_own_helper(write_bot):
    bots = [gops.create_bot(write_bot(step)) for step in (1, 2, 1, 3, 2)]
    assert [step_of(bot) for bot in bots] == [1, 2, 1, 3, 2]


@pytest.mark.parametrize(("isolate", "late"), [(True, True), (False, False)])
def test_even_beside_a_module_of_that_name_on_the_path(write_bot, tmp_path, isolate, late):
    sys.path.insert(0, str(tmp_path / "v1"))
    bots = write_bot(1, late), write_bot(0, late)
    assert match(*bots, games=4, isolate=isolate, jobs=1).wins == 4


def test_what_a_bot_pickles_names_its_helper_plainly(write_bot, name):
    _, helper = gops.create_bot(write_bot(1)).early
    assert pickle.dumps(helper.Mood, 0).startswith(f"c{name}\nMood".encode())


@pytest.mark.parametrize("imported_first", [False, True])
def test_the_program_keeps_its_own_module_of_that_name(write_bot, name, tmp_path, imported_first):
    own, other = write_bot(1), write_bot(2)
    sys.path.insert(0, str(tmp_path / "v1"))
    if imported_first:
        importlib.import_module(name)
    assert step_of(gops.create_bot(other)) == 2
    assert importlib.import_module(name).STEP == 1
    assert gops.create_bot(own).early[1] is sys.modules[name]


def test_folders_without_an_init_file_stay_apart(write, name):
    code = f"class Bot:\n    def bid(self, view, rng):\n        from {name}.late import CARD\n"
    bots = []
    for card in (1, 2):
        write(f"v{card}/{name}/late.py", f"CARD = {card}")
        bots.append(
            gops.create_bot(write(f"v{card}/bot.py", f"import {name}\n{code}{' ' * 8}return CARD"))
        )
    assert [bot.bid(None, None) for bot in bots] == [1, 2]
