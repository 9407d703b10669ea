import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gops
from sample_games import games

SAMPLE = Path(__file__).parents[1] / "data" / "record-v1.json"
TEXT = SAMPLE.read_text()


def read(tmp_path, data):
    path = tmp_path / "game.json"
    path.write_bytes(data)
    return gops.read_record(path)


def holder(record, path):
    for key in path[:-1]:
        record = record[key]
    return record


def paths(item, prefix=()):
    """The path to every value inside a JSON document."""
    if isinstance(item, dict | list):
        for key in item if isinstance(item, dict) else range(len(item)):
            yield (*prefix, key)
            yield from paths(item[key], (*prefix, key))


def test_the_kept_version_1_sample_still_loads():
    game = gops.read_record(SAMPLE)
    assert game.rules == gops.Rules(cards=4, ties="first")
    assert game.rounds[1] == gops.Round(prize=4, stake=4, bids=(4, 4), winner=1, order=(1, 0))
    assert (game.prizes, game.scores, game.winner) == ((2, 4, 1, 3), (3, 7), 1)


@given(games())
def test_a_record_survives_json_at_any_stage(game):
    loaded = gops.Game.from_record(json.loads(json.dumps(game.record())))
    assert (loaded.view(0), loaded.prizes, loaded.seed) == (game.view(0), game.prizes, game.seed)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_record_saved_again_by_an_editor_loads(tmp_path, encoding, newline):
    text = json.dumps(json.loads(TEXT), indent="\t", sort_keys=True).replace("\n", newline)
    assert read(tmp_path, text.encode(encoding)).record() == json.loads(TEXT)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["scores", 0], 9, r"edited: it gives scores as \[9, 7\], but replaying it gives \[3, 7\]"),
        (["winner"], 0, "edited: it gives winner as 0"),
        (["rounds", 1, "order"], [0, 1], "round 2 of the record was edited"),
        (["rounds", 0, "prize"], 3, "round 1 of the record was edited"),
        (["seed"], 8, "checksum"),
        (["rules", "open_discards"], False, "checksum"),
        (["rounds", 2, "bids"], [4, 1], "round 3 of the record is illegal: seat 0 bid 4"),
        (["rounds", 0, "bids"], "33", "must list its bids"),
        (["prizes"], [1, 1, 2, 3], "prizes must hold each of 1 to 4 once"),
        (["rules", "cards"], 14, "cards must be"),
        (["rules", "jokers"], 2, "unknown key, 'jokers'"),
        (["version"], 2, "newer gops"),
        (["version"], "1", "no valid version"),
        (["format"], "pgn", "not a game record"),
    ],
)
def test_a_changed_record_is_refused_with_the_cause(path, value, cause):
    record = json.loads(TEXT)
    holder(record, path)[path[-1]] = value
    with pytest.raises(gops.RecordError, match=cause):
        gops.Game.from_record(record)


@pytest.mark.parametrize("path", list(paths(json.loads(TEXT))), ids=str)
def test_no_part_of_a_record_can_be_left_out(path):
    record = json.loads(TEXT)
    del holder(record, path)[path[-1]]
    with pytest.raises(gops.RecordError):
        gops.Game.from_record(record)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.integers(0, 5) | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=6,
)


@given(st.sampled_from(list(paths(json.loads(TEXT)))), JSON)
def test_no_edit_loads_as_another_game(path, value):
    record = json.loads(TEXT)
    holder(record, path)[path[-1]] = value
    try:
        loaded = gops.Game.from_record(record)
    except gops.RecordError as error:
        assert "\n" not in str(error)
    else:
        assert record == loaded.record() == json.loads(TEXT)


@given(st.integers(0, len(TEXT)), st.integers(0, 8), st.binary(max_size=4))
def test_no_damaged_file_loads_as_another_game(tmp_path_factory, start, lost, junk):
    data = TEXT.encode()
    try:
        loaded = read(tmp_path_factory.getbasetemp(), data[:start] + junk + data[start + lost :])
    except gops.RecordError as error:
        assert str(error).isprintable()
    else:
        assert loaded.record() == json.loads(TEXT)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \r\n", "is empty"),
        (b"[" * 400_000 + b"]" * 400_000, "nested too deeply"),
        (TEXT.encode().ljust(1_000_001), "over 1 MB"),
        (TEXT.encode()[:200], "not valid JSON"),
        (TEXT.encode() * 2, "not valid JSON"),
        (b"\x89PNG\r\n\x1a\n\xff", "not valid JSON"),
        (b"1" * 5000, "not valid JSON"),
        (b'{"seed": 1, "seed": 2}', "'seed' appears twice"),
        (b"[]", "not a game record"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, data, cause):
    with pytest.raises(gops.RecordError, match=cause):
        read(tmp_path, data)


def test_a_file_of_exactly_1_mb_loads(tmp_path):
    assert read(tmp_path, TEXT.encode().ljust(1_000_000)).winner == 1


@pytest.mark.parametrize("name", ["missing.json", ""])
def test_a_path_that_is_no_file_is_refused(tmp_path, name):
    with pytest.raises(gops.RecordError, match="cannot read"):
        gops.read_record(tmp_path / name)
