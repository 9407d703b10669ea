"""Saved solutions: the sample of each version, and damage of every kind."""

import json
import os
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gops
from gops import hidden
from gops.hidden import HiddenGame, Solution
from gops.hidden.solution import HEADER

SAMPLES = Path(__file__).parents[1] / "data"
SAMPLE = SAMPLES / "hidden-solution-v1.bin"
DATA = SAMPLE.read_bytes()
LINE, _, NUMBERS = DATA.partition(b"\n")
FIELDS = {key: value for key, value in json.loads(LINE).items() if key != "checksum"}

WORDS = st.sampled_from(["", "4", "ascending", "cfr", "win", "\0", "\ud800"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner),
    max_leaves=8,
)


@pytest.fixture(scope="module")
def load_bytes(tmp_path_factory):
    path = tmp_path_factory.mktemp("solutions") / "given"

    def load(data):
        path.write_bytes(data)
        return Solution.load(path)

    return load


def resealed(numbers=NUMBERS, **changes):
    """The sample as another program might write it: changed, but with a correct checksum."""
    return json.dumps(HEADER.seal(FIELDS | changes)).encode() + b"\n" + numbers


def test_version_1_opens_whole():
    solution = Solution.load(SAMPLE)
    assert solution.game == HiddenGame(4, [3, 1, 4, 2], "points")
    assert (solution.method, solution.iterations) == ("cfr+", 45)
    assert hidden.exploitability(solution.game, solution) == pytest.approx(solution.exploitability)
    assert solution.mix(1, [2], ["won"]) == pytest.approx(
        {1: 0.9818, 3: 0.017, 4: 0.0011}, abs=1e-4
    )
    assert hidden.resume(solution, 1000).exploitability < solution.exploitability / 20


def test_version_1_with_settled_states_opens_and_resumes():
    solution = Solution.load(SAMPLES / "hidden-solution-v1-win.bin")
    assert (solution.game, solution.iterations) == (HiddenGame(4), 45)
    assert hidden.exploitability(solution.game, solution) == pytest.approx(solution.exploitability)
    assert solution.mix(0, [4, 3], ["won", "won"]) == {1: 0.5, 2: 0.5}
    assert hidden.resume(solution, 100).exploitability == pytest.approx(0.00793972, abs=5e-9)


def test_a_pickle_with_settled_states_opens():
    """Such a pickle has the arrays of a version 1 file, and no prediction."""
    path, old = SAMPLES / "hidden-solution-v1-win.bin", Solution.__new__(Solution)
    loaded = Solution.load(path)
    regrets, sums = np.frombuffer(path.read_bytes().partition(b"\n")[2], "<f8").reshape(2, 2, -1)
    fields = {"game": loaded.game, "method": loaded.method, "curve": loaded.curve}
    old.__setstate__(fields | {"_regrets": regrets, "_sums": sums})
    assert hidden.resume(old, 50).curve == hidden.resume(loaded, 50).curve


@pytest.mark.parametrize(("version", "method"), [(2, "pcfr+"), (3, "wpdcfr")])
def test_a_later_version_opens_whole_and_is_written_as_it_was(tmp_path, version, method):
    path = SAMPLES / f"hidden-solution-v{version}.bin"
    solution = Solution.load(path)
    assert solution.game == HiddenGame(4, ties="carry")
    assert (solution.method, solution.iterations) == (method, 45)
    assert hidden.exploitability(solution.game, solution) == pytest.approx(solution.exploitability)
    assert hidden.resume(solution, 1000).exploitability < solution.exploitability / 20
    solution.save(tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == path.read_bytes()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\x89PNG\r\n", "not a hidden-bid solution"),
        (b"[" * 50_000, "not a hidden-bid solution"),
        (b'{"format": "gops-record", "version": 1}\n', "not a hidden-bid solution"),
        (DATA[:50], "damaged"),
        (DATA[:-1], "ends too soon"),
        (DATA + b"\n", "goes on after its end"),
        (DATA[:-3] + b"abc", "numbers do not match their checksum"),
        (DATA.replace(b'"cfr+"', b'"dcfr"'), "edited or damaged"),
        (resealed(version=4), "from a newer gops"),
        (resealed(cards=10), "cards must be a whole number from 2 to 9"),
        (resealed(cards=8, prizes=list(range(1, 9))), "ends too soon"),
        (resealed(method="mccfr"), "'mccfr'.*method"),
        (resealed(curve=[]), "not a valid.*curve"),
        (resealed(curve=[[True, 0.1]]), "not a valid.*curve"),
        (resealed(curve=[[2, 0.1], [2, 0.1]]), "not a valid.*curve"),
        (resealed(curve=[[1, float("nan")]]), "not a valid.*curve"),
        (resealed(note="mine"), "unknown field `note`"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause, load_bytes):
    with pytest.raises(gops.SolutionError, match=cause):
        load_bytes(data)


@pytest.mark.parametrize("number", [np.nan, -np.inf, 1e308])
def test_numbers_that_no_solve_makes_are_refused(number, load_bytes):
    half = np.full(len(NUMBERS) // 16, number, "<f8").tobytes()
    with pytest.raises(gops.SolutionError, match="out of range"):
        load_bytes(resealed(2 * half, crc32=2 * [zlib.crc32(half)]))


def test_a_missing_file_or_a_folder(tmp_path):
    for path in (tmp_path / "missing", tmp_path):
        with pytest.raises(gops.SolutionError, match="cannot read"):
            Solution.load(path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(gops.SolutionError, match="not a regular file"):
        hidden.solve(HiddenGame(3), out=tmp_path / "pipe")
    assert (tmp_path / "pipe").is_fifo()


def test_an_empty_file_starts_a_new_solve(tmp_path):
    (tmp_path / "s").touch()
    hidden.solve(HiddenGame(3), iterations=7, out=tmp_path / "s")
    assert Solution.load(tmp_path / "s").iterations == 7


def test_two_solves_cannot_save_over_each_other(tmp_path):
    def second(done, total):
        hidden.solve(HiddenGame(4), out=tmp_path / "s")

    with pytest.raises(gops.SolutionError, match="another solve is writing"):
        hidden.solve(HiddenGame(3), iterations=1, out=tmp_path / "s", progress=second)
    assert Solution.load(tmp_path / "s").game == HiddenGame(3)


def test_a_full_disk_leaves_the_earlier_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "s").write_bytes(DATA)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(gops.SolutionError, match="No space left"):
        hidden.solve(HiddenGame(3), iterations=1).save(tmp_path / "s")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [DATA]


@settings(max_examples=200, derandomize=True)
@given(
    start=st.integers(0, len(LINE)) | st.integers(0, len(DATA)),
    cut=st.integers(0, 9),
    inserted=st.binary(max_size=9),
)
def test_changed_bytes_are_refused_or_change_nothing(start, cut, inserted, load_bytes):
    with suppress(gops.SolutionError):
        loaded, sample = load_bytes(DATA[:start] + inserted + DATA[start + cut :]), load_bytes(DATA)
        assert (loaded.game, loaded.method, loaded.curve) == (sample.game, "cfr+", sample.curve)
        assert np.array_equal(loaded.to_array(), sample.to_array())


@settings(max_examples=150, derandomize=True)
@given(key=st.sampled_from(sorted(FIELDS)), value=JSON)
def test_any_value_in_the_header_is_refused_or_works(key, value, load_bytes):
    with suppress(gops.SolutionError):
        loaded = load_bytes(resealed(**{key: value}))
        assert hidden.resume(loaded, loaded.iterations).exploitability >= 0
