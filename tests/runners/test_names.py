import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gops
from gops.runners.commands import Command
from gops.runners.names import parse_spec, resolve
from sample_bots import source

LATE_IMPORT = "def late():\n    import strategy\n    return strategy.CARD"
PIECES = ["hard", "cmd:", ".py", "Bot", "a=1", "9" * 300, *":=,./\\~'\" \0\n\x1b\ud800"]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("hard", ("hard", None, {})),
        ("hard:rollouts=500", ("hard", None, {"rollouts": 500})),
        ("perfect:table=C:\\a,b", ("perfect", None, {"table": "C:\\a,b"})),
        ("a.b:Outer.Inner", ("a.b", "Outer.Inner", {})),
        ("C:\\my bots\\b.py:Bot:x=1, y=a:b", ("C:\\my bots\\b.py", "Bot", {"x": 1, "y": "a:b"})),
    ],
)
def test_a_spec_splits(text, parts):
    assert parse_spec(text)[:3] == parts


def test_parameters_become_typed_keywords(spec):
    bot = gops.create_bot(spec("Parameters:a=-1,b=0.5,c=true,d=None,e=text,f='7'"))
    assert repr(bot.parameters) == repr(
        {"a": -1, "b": 0.5, "c": True, "d": None, "e": "text", "f": "7"}
    )


@pytest.mark.parametrize("name", ["Highest", "make_highest", "highest"])
def test_a_class_a_function_or_an_object_gives_fresh_bots(spec, name):
    first, second = (gops.create_bot(spec(name)) for _ in range(2))
    assert first is not second
    assert first.bid(gops.Game().view(0), None) == 13


def test_by_module():
    assert type(gops.create_bot("sample_bots:Highest")).__name__ == "Highest"


def test_a_file_imports_its_neighbours_and_hides_no_module(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    (tmp_path / "neighbour_of_a_bot.py").write_text("CARD = 4")
    (tmp_path / "random.py").write_text(
        "import random, neighbour_of_a_bot as n\n"
        "class Bot:\n    def bid(self, view, rng): return random.choice([n.CARD])"
    )
    assert gops.create_bot(f"{tmp_path}/random.py:Bot").bid(None, None) == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hardest", "no bot is called 'hardest'"),
        ("", "not the name of a bot"),
        ("easy:depth=2", "cannot create easy:depth=2"),
        ("easy:depth", "needs a value"),
        ("easy:a=1,a=2", "gives a twice"),
        ("missing.py:Bot", "there is no file missing.py"),
        ("bot.py", "there is no file bot.py"),
        ("no.such.module:Bot", "No module named 'no'"),
        ("sample_bots:Lowest", "has no Lowest: try Highest"),
        ("sample_bots:not_a_bot", "no bid"),
        ("sample_bots:highest:a=1", "takes no parameters"),
        ("sample_bots:Faulty", "missing 1 required"),
    ],
)
def test_a_wrong_spec_names_the_cause(text, cause):
    with pytest.raises(gops.UnknownBotError, match=cause):
        gops.create_bot(text)


@pytest.mark.parametrize("text", ["HARD", "Hard:rollouts=5"])
def test_a_built_in_name_takes_any_case(text):
    assert type(gops.create_bot(text)) is gops.bots.Hard


@pytest.mark.parametrize("ending", [".PY", ".PY:Bot"])
def test_so_does_a_files_suffix(ending, write):
    path = write("one_up.PY", source("4"))
    assert gops.create_bot(path.removesuffix(".PY") + ending).bid(None, None) == 4


def test_two_folders_helpers_stay_apart_and_an_edit_is_seen(write):
    def create(folder):
        return gops.create_bot(write(f"{folder}/bot.py", source("late()", LATE_IMPORT)))

    write("one/strategy.py", "CARD = 1")
    write("two/strategy.py", "CARD = 2")
    bots = [create("one"), create("two")]
    assert [bot.bid(None, None) for bot in bots] == [1, 2]
    write("one/strategy.py", "CARD = 3")
    assert create("one").bid(None, None) == 3


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=7).map("".join))
def test_any_text_names_something_or_is_refused(text):
    with suppress(gops.UnknownBotError):
        found = resolve(text)
        assert found.words if isinstance(found, Command) else found.source
