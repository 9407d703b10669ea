"""gops play --seats You,my_bot.py, and what --seats takes a name for."""

import shlex
from pathlib import Path

import pytest

SHORT = ("--cards", 3, "--seed", 1)
LOWEST = """
open("ran", "a").close()

class Bot:
    def bid(self, view, rng):
        return view.hand[0]
"""


@pytest.fixture(autouse=True)
def my_bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my_bot.py").write_text(LOWEST)


def test_it_has_a_history_statistics_and_a_review(cli, cli_json):
    out = cli("play", "--seats", "You,./my_bot.py", *SHORT, stdin="2\n3\n1\nn\n").stdout
    assert "You bid 2, my_bot.py bid A." in out
    Path("ran").unlink()
    assert [line["names"] for line in cli_json("history", "--json")] == [["You", "my_bot.py"]]
    assert [line["difficulty"] for line in cli_json("stats", "--json")] == ["my_bot.py"]
    assert cli_json("review", "--json")["names"] == ["You", "my_bot.py"]
    assert len(cli_json("export", 1)["rounds"]) == 3
    assert "against Normal" in cli("play", stdin="\n").stdout
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    "flags",
    [
        ("--seats", "You,my_bot.py"),
        ("--seats", "You,Ana=my_bot.py"),
        ("--seats", "You,my_bot.py:Bot"),
        ("--seats", "You,.///////////////////////////my_bot.py"),
        ("--bot", "Ana B=my_bot.py", "--seats", "You,ana b"),
    ],
)
def test_it_is_continued_only_by_a_command_that_names_it(cli, flags):
    goodbye = cli("play", *flags, *SHORT, stdin="2\n").stdout.split("Pick it up with: gops ")[1]
    Path("ran").unlink()
    for refused in (cli("play", "--continue"), cli("play", stdin="continue\n")):
        assert (refused.returncode, "Add --bot " in refused.stderr) == (2, True)
    assert not Path("ran").exists()
    assert "Round 2 of 3" in cli(*shlex.split(goodbye)).stdout


@pytest.mark.parametrize(
    ("seat", "advice"),
    [("Ana=my_bot.py", "--bot Ana=BOT,"), ("my_bot.py:Bot", "--bot and that bot, written as")],
)
def test_the_way_to_name_it_again_fits_its_name(cli, seat, advice):
    cli("play", "--seats", f"You,{seat}")
    assert advice in cli("play", "--continue").stderr


@pytest.mark.parametrize("bot", ["class/ana.py", "cmd:./bot --key a-secret-of-great-length"])
def test_a_server_shows_its_guests_no_path_or_command_for_a_name(cli, bot):
    result = cli("serve", "--no-browser", "--port", 0, "--bot", bot)
    assert (result.returncode, "give it a name" in result.stderr) == (2, True)


def test_a_named_bot_is_offered_as_an_opponent(cli):
    out = cli("play", "--bot", "Ana=my_bot.py", *SHORT, stdin="ana\n").stdout
    assert "5  Ana     Your own bot." in out
    assert "Match 1 against Ana" in out


def test_a_failure_is_explained_and_is_no_loss(cli, cli_json):
    Path("my_bot.py").write_text(LOWEST.replace("[0]", "[2]"))
    out = cli("play", "--seats", "You,my_bot.py", *SHORT, stdin="2\nreview\nn\n").stdout
    assert "my_bot.py failed in round 2: " in out
    assert "IndexError" in out
    assert "neither a win nor a loss" in out
    assert cli_json("stats", "--json") == []


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--seats", "You,hrad"), "Did you mean hard? For a person, write Hrad"),
        (("--seats", "You,CRAZZY"), "Did you mean crazy?"),
        (("--seats", "You,norma"), "Did you mean normal?"),
        (("--bot", "Alpha=my_bot.py", "--seats", "You,alpah"), "Did you mean alpha?"),
        (("--seats", "You,ana"), "for the bot in ana, write ./ana"),
        (("--seats", "You,no_bot.py"), "no_bot.py"),
        (("--bot", "Ana=no_bot.py"), "no_bot.py"),
        (("--bot", "Hard=my_bot.py"), "the name Hard is taken"),
        (("--bot", "A=my_bot.py", "--bot", "a=easy"), "two bots are called a"),
        (("--bot", "A=my_bot.py", "--seats", "You,a=easy"), "two bots are called a"),
    ],
)
def test_a_slip_is_refused_before_anything_is_saved(cli, cli_json, flags, message):
    Path("ana").mkdir()
    result = cli("play", *flags)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert cli_json("history", "--json") == []


@pytest.mark.parametrize("name", ["Norma", "Hardy", "bob", "j.smith", "李雷"])
def test_any_other_name_is_a_person(cli, name):
    assert f"{name}, your bid:" in cli("play", "--seats", f"You,{name}", stdin="1\n").stdout
