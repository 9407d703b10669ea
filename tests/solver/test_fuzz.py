"""Junk for each native reader. $GOPS_FUZZ multiplies the examples, as for `make sanitize`."""

import json
import os
import shutil
import struct
import zlib
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gops
from gops.solver import Table, _payoffs, analyse_view, solve
from gops.solver._matrix import solve_game
from gops.solver.evaluator import _book, _network, shipped
from gops.solver.table.files import read_manifest
from sample_tables import DATA, contents
from sampling import sample_views

RULES = gops.Rules(cards=4)
VIEWS = list(sample_views(RULES, range(1, 5), 24, seed=1))
SAMPLES = ["tables-v1/win", "tables-v1/compact", "tables-v1/points", "tables-v2/slim"]
EDGES = [struct.pack("<I", word) for word in (0, 1, 64, 255, 0xFF00, 0x7F800000, 2**31, 2**32 - 1)]

fuzz = settings(max_examples=40 * int(os.getenv("GOPS_FUZZ", "1")))
junk = st.sampled_from(EDGES) | st.binary(min_size=1, max_size=9)
edits = st.lists(st.tuples(st.integers(0, 10**6), junk), min_size=1, max_size=4)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=3,
)


def overwritten(data, changes, step=1):
    edited = bytearray(data)
    for place, new in changes:
        start = place * step % len(data)
        edited[start : start + len(new)] = new
    return bytes(edited)


def with_checksum(block):
    """The block, forged so that it passes as `checksum_of` in _blocks.pxd computes it."""
    state = 1
    for (word,) in struct.iter_unpack("<Q", block[8:]):
        state = ((state << 23 | state >> 41) ^ word) * 0x9E3779B97F4A7C15 % 2**64
    return struct.pack("<Q", state) + block[8:]


@pytest.fixture(scope="module")
def copy_of(tmp_path_factory):
    return lambda sample: Path(shutil.copytree(DATA / sample, tmp_path_factory.mktemp("t") / "t"))


def solve_again(folder, problem):
    return solve(RULES, problem.objective, out=folder, compact=problem.compact, slim=problem.slim)


def values(table):
    return [analyse_view(view, objective=table.objective, table=table).value for view in VIEWS]


@fuzz
@given(st.sampled_from(SAMPLES), st.integers(0, 3), edits, st.none() | st.integers(0, 5000))
def test_a_damaged_layer_gives_no_wrong_value_and_is_repaired(copy_of, sample, layer, changes, cut):
    folder, expected = copy_of(sample), values(Table(DATA / sample))
    paths = sorted(folder.glob("layer-*"))
    path = paths[layer % len(paths)]
    path.write_bytes(overwritten(path.read_bytes(), changes)[:cut])
    with suppress(gops.TableError):
        assert values(Table(folder)) == expected
    repaired = solve_again(folder, read_manifest(folder).problem).table
    assert values(repaired) == pytest.approx(expected, abs=1e-4)


@fuzz
@given(st.sampled_from(SAMPLES[:3]), st.integers(0, 2), st.integers(0, 99), edits)
def test_a_block_with_a_forged_checksum_is_read_within_bounds(sample, left, index, changes):
    layers = read_manifest(DATA / sample).problem.empty_layers()
    data = (DATA / sample / f"layer-{left:02}.bin").read_bytes()
    sizes, _, _ = layers.scan(left, 0, data)
    index %= len(sizes)
    start = sum(sizes[:index])
    block = data[start : start + sizes[index]]
    assert with_checksum(block) == block
    forged = with_checksum(overwritten(block, changes, step=4)[: len(block)])
    # A buffer for each block, so that the sanitizer sees a read beyond any of them.
    for pattern, size in enumerate(sizes):
        start = sum(sizes[:pattern])
        stored = forged if pattern == index else data[start : start + size]
        layers.attach(left, pattern, stored, [size], sound=False)
    with suppress(gops.TableError):
        for view in VIEWS:
            layers.matrix(view.hand, view.hands[1 - view.seat], view.later, view.stake, view.lead)
        above = layers.solve(left + 1, 0, len(layers.streaks(left + 1)))
        assert layers.scan(left + 1, 0, above[0])[0] == above[1]


@fuzz
@given(st.sampled_from(SAMPLES), st.data(), json_values)
def test_a_manifest_with_a_forged_checksum_is_read_or_refused(copy_of, sample, data, value):
    folder = copy_of(sample)
    problem, document = read_manifest(folder).problem, json.loads(contents(folder)["table.json"])
    del document["checksum"]
    part = data.draw(st.sampled_from([document, document["problem"], *document["layers"]]))
    part[data.draw(st.sampled_from(sorted(part)))] = value
    document["checksum"] = zlib.crc32(json.dumps(document, sort_keys=True).encode())
    (folder / "table.json").write_text(json.dumps(document))
    with suppress(gops.GopsError):
        values(Table(folder))
    with suppress(gops.TableError):
        assert 0 < solve_again(folder, problem).error_bound < 4


@fuzz
@given(edits, st.sampled_from([6, 10**6]))
def test_damaged_weights_are_refused_or_still_give_a_mix(changes, words):
    data = (shipped.DATA / "points.bin").read_bytes()
    changes = [(place % words, new) for place, new in changes]
    with suppress(gops.GopsError):
        network = _network.Network(overwritten(data, changes, step=4), False)
        with patch.object(_payoffs, "network", return_value=network):
            matrix, _ = _payoffs.Payoffs(False).matrix(
                gops.Rules(), 0, [1, 2, 5], [2, 3, 4], [6, 7], 3, 0
            )
        assert sum(solve_game(matrix)[1]) == pytest.approx(1)


@fuzz
@given(st.binary(max_size=200), st.integers(0, 21) | st.just(2**32 - 1), st.none() | edits)
def test_a_book_of_junk_is_refused_unless_it_has_the_right_length(body, count, changes):
    data = _book.HEADER.pack(_book.MAGIC, _book.VERSION, count) + zlib.compress(body)
    if changes:
        with suppress(gops.GopsError):
            _book.Book(overwritten(data, changes))
    elif body and len(body) == count * _book.ENTRY_BYTES:
        _book.Book(data)
    else:
        with pytest.raises(gops.GopsError, match="damaged"):
            _book.Book(data)
