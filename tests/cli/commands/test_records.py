"""gops history, export, import and bots."""

import json

import pytest

import gops


@pytest.fixture
def record():
    game = gops.Game(gops.Rules(cards=3), prizes=[3, 1, 2], seed=1)
    for bids in ((3, 2), (1, 1), (2, 3)):
        game.play(*bids)
    return game.record()


def test_looking_creates_nothing(cli, cli_json, gops_home):
    assert cli_json("stats", "--json") == cli_json("history", "--json") == []
    assert "No matches yet" in cli("history").stdout
    assert cli("export", 1).stderr == "gops: there is no match 1 in the history\n"
    assert not gops_home.exists()


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_an_import_joins_the_history_once_and_never_the_statistics(
    cli, cli_json, tmp_path, record, encoding, newline
):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(record, indent=2), encoding=encoding, newline=newline)
    assert cli("import", path).stdout == "Imported as match 1.\n"
    assert cli("import", path).stdout == "Already in your history as match 1.\n"
    assert cli_json("export", 1) == record
    (entry,) = cli_json("history", "--json")
    assert (entry["status"], entry["scores"], entry["hinted"]) == ("imported", [3, 3], False)
    assert "imported  3-3" in cli("history").stdout
    assert cli_json("stats", "--json") == []


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text.replace('"scores": [3, 3]', '"scores": [6, 0]'), "edited"),
        (lambda text: text.replace('"bids": [1, 1]', '"bids": [3, 1]'), "illegal"),
        (lambda text: "[" * 200_000, "too deeply"),
        (lambda text: text + " " * 1_000_000, "over 1 MB"),
        (lambda text: text[:-5], "valid JSON"),
    ],
)
def test_a_bad_record_is_refused_with_the_cause(cli, tmp_path, gops_home, record, spoil, cause):
    path = tmp_path / "game.json"
    path.write_text(spoil(json.dumps(record)))
    result = cli("import", path)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr
    assert not gops_home.exists()


def test_bots_lists_every_built_in_bot(cli, cli_json):
    names = list(gops.bots.builtin_bots())
    assert [bot["name"] for bot in cli_json("bots", "--json")] == names
    assert [line.split()[0] for line in cli("bots").stdout.splitlines()[1:]] == names
