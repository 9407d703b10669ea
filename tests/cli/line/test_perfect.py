import pytest

from gops_cli.commands.options import open_saves

PERFECT = ("play", "--difficulty", "perfect")


def test_perfect_solves_a_small_deck_on_the_spot(cli, cli_json):
    assert cli(*PERFECT, "--cards", 4, stdin="1\n2\n3\n4\n").returncode == 0
    assert [entry["difficulty"] for entry in cli_json("stats", "--json")] == ["perfect"]


@pytest.mark.parametrize("flags", [("--cards", 13), ("--cards", 4, "--players", 3)])
def test_rules_that_perfect_cannot_play_abandon_nothing(cli, flags):
    cli("play", "--difficulty", "easy", stdin="1\n")
    result = cli(*PERFECT, "--new", *flags)
    assert result.returncode
    assert result.stderr.count("\n") == 1
    assert [match.status for match in open_saves().history()] == ["unfinished"]


def test_the_save_remembers_its_table_and_can_be_told_where_it_went(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("solve", "--cards", 5, "--out", "table").returncode == 0
    cli(*PERFECT, "--table", "table", stdin="1\n")
    monkeypatch.chdir(tmp_path.parent)
    assert cli("play", "--continue", stdin="2\n").returncode == 0
    moved = (tmp_path / "table").rename(tmp_path / "moved")
    result = cli("play", "--continue", stdin="3\n")
    assert result.returncode == 1
    assert str(tmp_path / "table") in result.stderr
    cli(*PERFECT, "--continue", "--table", moved, stdin="3\n")
    cli("play", "--continue", stdin="4\n")
    assert len(open_saves().unfinished()[0].game.rounds) == 4


@pytest.mark.parametrize("flags", [("--hidden-bids",), ("--prizes", "ascending")])
def test_a_table_brings_its_own_rules(cli, tmp_path, flags):
    assert cli("solve", "--cards", 3, *flags, "--out", tmp_path / "table").returncode == 0
    assert cli(*PERFECT, "--table", tmp_path / "table", stdin="1\n2\n3\n").returncode == 0
    (match,) = open_saves().history()
    assert match.status != "unfinished" and match.rules.fixed_prizes
