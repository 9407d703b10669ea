"""gops history, export, import and bots."""

import json
import os

import pytest

import gops


@pytest.fixture
def record():
    game = gops.Game(gops.Rules(cards=3), prizes=[3, 1, 2], seed=1)
    for bids in ((3, 2), (1, 1), (2, 3)):
        game.play(*bids)
    return game.record()


def test_a_match_with_hidden_bids_is_exported_only_when_it_is_over(cli, cli_json, tmp_path):
    flags = ("--rules", "hidden", "--cards", 3, "--seats", "You,easy,easy,easy")
    cli("play", *flags, stdin="1\n")
    assert "export it when it is over" in cli("export", 1).stderr
    assert "not finished" in cli("review", 1).stderr
    cli("play", "--continue", stdin="2\n3\n")
    (tmp_path / "game.json").write_text(cli("export", 1).stdout)
    assert cli("import", tmp_path / "game.json", "--seat", 3).stdout == "Imported as match 2.\n"
    assert [entry["rules"]["open_bids"] for entry in cli_json("history", "--json")] == [False] * 2
    assert len(cli_json("review", 2, "--json")["rounds"][0]["bids"]) == 4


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


def test_last_lists_only_the_latest_matches(cli, cli_json):
    cli("play", "--difficulty", "easy", "--cards", 1, stdin="1\ny\n" * 3)
    assert cli_json("history", "--last", 2, "--json") == cli_json("history", "--json")[2:]
    assert [line.split()[0] for line in cli("history", "--last", 1).stdout.splitlines()] == [
        "id",
        "4",
    ]
    assert cli("history", "--last", 0).returncode == 2


@pytest.fixture
def games(tmp_path):
    path = tmp_path / "games.jsonl"
    gops.arena.match("normal", "easy", games=4, rules=gops.Rules(5), seed=1, records=path, jobs=1)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_arenas_games_are_reviewed_by_game_and_seat(cli, cli_json, games, encoding):
    games.write_text(games.read_text(), encoding=encoding)
    for number in (1, 2):
        recorded = gops.arena.read_game(games, number)
        seat = recorded.bots.index("easy")
        review = cli_json("review", games, "--game", number, "--seat", "EASY", "--json")
        assert (review["seat"], review["names"]) == (seat, list(recorded.bots))
        expected = gops.coach.review(recorded.game, seat).rounds
        assert [entry["chance"] for entry in review["rounds"]] == [e.chance for e in expected]
        assert cli_json("review", games, "--game", number, "--seat", seat, "--json") == review
    out = cli("review", games).stdout
    assert out == cli("review", games, "--game", 1, "--seat", 0).stdout
    assert f"Seen from {gops.arena.read_game(games).bots[0]}'s side." in out
    assert "Habits" not in out


def test_an_imported_arena_game_keeps_its_names_and_seat(cli, cli_json, games):
    recorded = gops.arena.read_game(games, 3)
    out = cli("import", games, "--game", 3, "--seat", 1).stdout
    assert out == "Imported as match 1, between {} and {}.\n".format(*recorded.bots)
    assert cli_json("export", 1) == recorded.game.record()
    assert "{1} v {0}".format(*recorded.bots) in cli("history").stdout
    from_file = cli_json("review", games, "--game", 3, "--seat", 1, "--json")
    assert cli_json("review", 1, "--json") == from_file | {"id": 1}


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("\x1b]0;x\x07", r"\x1b]0;x\x07"),
        ("class/of/2026/ada/strategy.py:Bot", "...6/ada/strategy.py:Bot"),
        (" ", "Rival"),
        ("\u200d", "Rival"),
        ("\ud800", r"\ud800"),
    ],
    ids=ascii,
)
def test_a_bots_name_stays_text(cli, games, name, shown):
    line = json.loads(games.read_text().splitlines()[0])
    games.write_text(json.dumps(line | {"bots": [name, "easy"]}))
    commands = (("review", games), ("import", games), ("history",), ("review", games, "--seat", 5))
    for command in commands:
        result = cli(*command)
        assert (result.stdout + result.stderr).replace("\n", "").replace("\u200d", "").isprintable()
        assert shown in result.stdout or command[-1] == 5


@pytest.mark.parametrize(
    ("flags", "code", "cause"),
    [
        (("--game", 5), 1, "ends at line 4"),
        (("--seat", 2), 2, "0 ("),
        (("--seat", "hard"), 2, "(easy)"),
    ],
)
def test_a_game_or_seat_that_is_not_there_is_refused(cli, games, gops_home, flags, code, cause):
    for command in ("review", "import"):
        result = cli(command, games, *flags)
        assert (result.returncode, result.stderr.count("\n")) == (code, 1)
        assert cause in result.stderr
    assert not gops_home.exists()


def test_a_record_has_one_game_and_any_of_its_seats(cli, cli_json, tmp_path, record):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(record))
    assert cli_json("review", path, "--seat", 1, "--json")["names"] == ["Rival", "You"]
    assert "one game" in cli("import", path, "--game", 2).stderr
    assert "needs a file" in cli("review", 1, "--game", 2).stderr


@pytest.mark.parametrize("command", ["review", "import"])
def test_a_forfeited_game_is_refused_with_its_cause(cli, games, command):
    line = json.loads(games.read_text().splitlines()[0])
    line["record"] = gops.Game(gops.Rules(5), seed=1).record()
    games.write_text(json.dumps(line | {"forfeit": {"seat": 1, "reason": "timeout"}}))
    assert f"{line['bots'][1]} forfeited it in round 1 (timeout)" in cli(command, games).stderr


@pytest.mark.parametrize("command", [("review",), ("import",), ("play", "--table")])
def test_an_escape_in_a_files_name_stays_text(cli, command):
    error = cli(*command, "\x1b]0;x\x07").stderr
    assert "0;x" in error
    assert error.strip().isprintable()


def test_an_indented_arena_game_is_refused_with_the_cure(cli, games):
    games.write_text(json.dumps(json.loads(games.read_text().splitlines()[0]), indent=2))
    assert "a game to a line" in cli("review", games).stderr


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdin")
def test_the_arenas_games_can_be_piped_in(run_gops, games):
    assert "need --game" in run_gops("import", "/dev/stdin", stdin=games.read_text()).stderr
    imported = run_gops("import", "/dev/stdin", "--game", 2, stdin=games.read_text())
    assert imported.stdout.startswith("Imported as match 1")
