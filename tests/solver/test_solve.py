from pathlib import Path

import numpy as np
import pytest

import gops
from gops.solver import cost, estimate, solve, whole

DATA = Path(__file__).parents[1] / "data"


@pytest.mark.parametrize(
    "name", ["5-discard-points", "7-discard-win", "8-carry-points", "8-carry-win"]
)
def test_reference_first_bids(kernel, name):
    cards, ties, objective = name.split("-")
    expected = np.loadtxt(DATA / f"first-bids-{name}.csv", delimiter=",", skiprows=1)[:, 1:]
    solved = solve(gops.Rules(cards=int(cards), ties=ties), objective)
    np.testing.assert_allclose(solved.first_bids, expected, atol=1e-3)
    assert 0 < solved.gap <= 2e-5
    assert solved.gap < solved.error_bound < 3e-4


@pytest.mark.parametrize("objective", ["win", "points"])
@pytest.mark.parametrize("ties", ["carry", "discard", "first"])
def test_the_smallest_games(ties, objective):
    assert solve(gops.Rules(cards=1, ties=ties), objective).first_bids == ((1.0,),)
    assert solve(gops.Rules(cards=2, ties=ties), objective).first_bids[1] == (0.0, 1.0)


@pytest.mark.parametrize("ties", ["carry", "discard", "first"])
def test_leaving_out_the_leads_that_no_play_reaches_changes_no_bit(kernel, ties):
    rules = gops.Rules(cards=7, ties=ties)
    reached, every = solve(rules), solve(rules, keep=True)
    assert reached.first_bids == every.first_bids
    assert reached.games < 0.9 * every.games
    assert reached.error_bound <= every.error_bound


def test_any_number_of_jobs_writes_the_same_bytes(tmp_path, monkeypatch):
    solve(gops.Rules(cards=7), jobs=1, out=tmp_path / "one")
    monkeypatch.setattr(whole, "CHUNK_GAMES", 2000)
    monkeypatch.setattr(whole, "STRETCH_GAMES", 50_000)
    solve(gops.Rules(cards=7), jobs=5, out=tmp_path / "five")
    for path in (tmp_path / "one").iterdir():
        assert path.read_bytes() == (tmp_path / "five" / path.name).read_bytes()


def test_progress_rises_to_its_total():
    calls = []
    solve(gops.Rules(cards=6), progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[-1][0] == calls[-1][1] > calls[0][0]


@pytest.mark.parametrize("objective", ["win", "points"])
def test_the_estimate_is_near_the_truth(tmp_path, objective):
    rules = gops.Rules(cards=8)
    guess, solved = estimate(rules, objective, out=tmp_path), solve(rules, objective, out=tmp_path)
    assert guess.games == pytest.approx(solved.games, rel=0.5)
    written = sum(path.stat().st_size for path in tmp_path.iterdir())
    assert written <= guess.disk * 1.01 <= 2 * written


def test_a_solve_too_big_for_memory_is_refused(monkeypatch):
    monkeypatch.setattr("gops.engine.machine.free_memory", lambda: 8 * 10**9)
    with pytest.raises(gops.LimitError, match=r"GB of memory and 8\.0 GB is free"):
        solve(gops.Rules())


def test_a_solve_too_big_for_the_disk_is_refused(tmp_path, monkeypatch):
    usage = cost.shutil.disk_usage(tmp_path)._replace(free=1000)
    monkeypatch.setattr(cost.shutil, "disk_usage", lambda path: usage)
    with pytest.raises(gops.LimitError, match="more disk"):
        solve(gops.Rules(cards=8), out=tmp_path / "table")
    assert not (tmp_path / "table").exists()


@pytest.mark.parametrize(
    "options",
    [
        {"rules": None},
        {"rules": gops.Rules(cards=3, players=3)},
        {"objective": "margin"},
        {"jobs": 0},
        {"jobs": 1.5},
        {"compact": "yes"},
        {"compact": True, "objective": "points"},
        {"slim": True},
        {"slim": True, "keep": True},
        {"slim": "yes", "out": "folder"},
        {"out": 5},
        {"out": "a\0b"},
        {"progress": 5},
    ],
)
def test_bad_arguments_are_refused(options):
    with pytest.raises(gops.ArgumentError):
        solve(**{"rules": gops.Rules(cards=3)} | options)
