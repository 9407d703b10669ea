import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gops
from gops.arena import read_game, read_games, records, tournament

SAMPLE = Path(__file__).parents[1] / "data" / "arena-games-v1.jsonl"
TEXT = SAMPLE.read_text()
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=5,
)


@pytest.mark.parametrize("players", [2, 3])
def test_the_rows_add_up_to_the_result(players, tmp_path):
    rules, path = gops.Rules(cards=4, players=players), tmp_path / "games"
    result = tournament(["easy", "normal", "random"], games=20, rules=rules, records=path)
    rows = read_games(path)
    assert [row["round"] for row in rows] == [1, 2, 3, 4] * result.games
    for standing in result.standings:
        bids = [[0] * 4 for _ in range(4)]
        for row in rows:
            for seat in range(players):
                if row[f"bot_{seat}"] == standing.bot:
                    bids[row["prize"] - 1][row[f"bid_{seat}"] - 1] += 1
        assert bids == standing.bids
    last = read_game(path, result.games)
    assert (rows[-1]["line"], rows[-1]["game"], last.number) == (result.games, 20, 20)
    assert last.game.scores == tuple(rows[-1][f"score_{seat}"] for seat in range(players))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_is_read_however_an_editor_saved_it(encoding, tmp_path):
    path = tmp_path / "games"
    path.write_text(TEXT + "\n", encoding, newline="\r\n")
    first, second = read_game(path), read_game(path, 2)
    assert (first.bots, first.forfeit, first.game.over) == (("Faulty", "random"), None, True)
    assert (second.forfeit.seat, second.game.over) == (1, False)
    assert "illegal bid" in second.forfeit.reason
    assert [row["forfeit"] for row in read_games(path)] == [None, None, None, 1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (TEXT[:-40], "line 2 of .* not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("x" * 2_000_000, "too long"),
        (json.dumps(gops.Game().record()), "not a game from the arena"),
        (TEXT.replace('"version":1,"game"', '"version":3,"game"'), "newer gops"),
        (TEXT.replace('"bids":[3,3]', '"bids":[3,2]'), "line 1 of .* was edited"),
        (TEXT.replace('["Faulty","random"]', '["Faulty"]'), "must list 2 names"),
        (TEXT.replace('"seat":1', '"seat":2'), "a forfeit's seat"),
    ],
    ids=range(9),
)
def test_a_bad_file_names_the_cause(text, cause, tmp_path, monkeypatch):
    monkeypatch.setattr(records, "LINE", replace(records.LINE, max_bytes=1_000_000))
    (tmp_path / "games").write_text(text)
    with pytest.raises(gops.RecordError, match=cause):
        read_games(tmp_path / "games")


def test_the_limits(monkeypatch):
    with pytest.raises(gops.RecordError, match="no game 3: it ends at line 2"):
        read_game(SAMPLE, 3)
    monkeypatch.setattr("gops.arena.records.MAX_ROWS", 3)
    with pytest.raises(gops.LimitError, match="over 3 rounds"):
        read_games(SAMPLE)


@given(data=st.data())
def test_junk_is_read_or_refused(data, tmp_path_factory):
    line = json.loads(TEXT.splitlines()[1])
    entry = data.draw(st.sampled_from([line, line["forfeit"], line["record"]]))
    entry[data.draw(st.sampled_from(list(entry)))] = data.draw(JSON)
    text = json.dumps(line).encode()
    cut = data.draw(st.integers(0, len(text)))
    path = tmp_path_factory.getbasetemp() / "junk-games"
    path.write_bytes(text[:cut] + data.draw(st.just(b"") | st.binary(max_size=4)) + text[cut:])
    with suppress(gops.RecordError):
        assert read_games(path)[0]["prize"] == 2
