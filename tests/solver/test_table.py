import json
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gops
from gops.solver import Table, analyse, analyse_view, solve, whole
from gops.solver.table.files import Manifest, read_manifest, write_manifest
from sample_tables import DATA, RULES, contents, first_round, flip
from sampling import sample_views


@pytest.mark.parametrize("name", ["win", "compact", "points"])
def test_version_1_tables_open(name):
    table = Table(DATA / "tables-v1" / name)
    for view in sample_views(gops.Rules(cards=4), range(1, 5), 40, seed=1):
        lead = view.scores[view.seat] - view.scores[1 - view.seat]
        spot = (view.hand, view.hands[1 - view.seat], view.later, view.stake, lead)
        expected = analyse_view(view, objective=table.objective).payoffs.values()
        for row, exact in zip(table._layers.matrix(*spot), expected, strict=True):
            assert row == pytest.approx(list(exact.values()), abs=1e-4)


@pytest.mark.parametrize("name", ["win", "compact", "points"])
def test_a_version_1_solve_resumes(name, tmp_path):
    released = DATA / "tables-v1" / name
    folder = Path(shutil.copytree(released, tmp_path / name))
    manifest = read_manifest(folder)
    write_manifest(folder, Manifest(manifest.problem, manifest.layers[:2]))
    os.truncate(folder / "layer-02.bin", manifest.layers[2].size // 2)
    (folder / "layer-03.bin").unlink()
    objective, compact = manifest.problem.objective, manifest.problem.compact
    resumed = solve(gops.Rules(cards=4), objective, compact=compact, out=folder).table
    assert json.loads((folder / "table.json").read_text())["version"] == 1
    sizes = [[entry.size for entry in read_manifest(f).layers] for f in (folder, released)]
    assert sizes[0] == sizes[1]
    for view in sample_views(gops.Rules(cards=4), range(1, 5), 40, seed=1):
        new, old = (analyse_view(view, objective=objective, table=t) for t in (resumed, released))
        assert new.value == pytest.approx(old.value, abs=1e-4)


def test_a_compact_table_is_within_its_bound_and_keeps_forced_results(kernel, original, tmp_path):
    compact, wide = solve(RULES, out=tmp_path, compact=True), Table(original)
    errors = []
    for view in sample_views(RULES, range(1, 8), 140, seed=2):
        rough, fine = (analyse_view(view, table=table).value for table in (compact.table, wide))
        assert (abs(rough) == 1) == (abs(fine) == 1)
        errors.append(abs(rough - fine))
    assert 0 < max(errors) < compact.error_bound


def test_a_table_pickles_by_its_path(original):
    assert first_round(pickle.loads(pickle.dumps(Table(original)))) == first_round(Table(original))


@pytest.mark.parametrize("stop_at", [1, 7, 30])
@pytest.mark.parametrize("tail", [b"", b"half a block"])
def test_a_stopped_solve_resumes_to_the_same_bytes(original, tmp_path, monkeypatch, stop_at, tail):
    monkeypatch.setattr(whole, "CHUNK_GAMES", 10_000)
    before, after = [], []

    def stop(done, total):
        before.append(done)
        if len(before) == stop_at:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(RULES, out=tmp_path, progress=stop)
    with pytest.raises(gops.TableError, match="unfinished"):
        Table(tmp_path)
    with max(tmp_path.glob("layer-*")).open("ab") as file:
        file.write(tail)
    resumed = solve(RULES, out=tmp_path, progress=lambda done, total: after.append(done))
    assert after[0] > before[-1]
    assert contents(tmp_path) == contents(original)
    assert resumed.games == solve(RULES, keep=True).games


@pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits and signals")
@pytest.mark.parametrize("killed", [False, True])
def test_a_full_disk_or_a_kill_loses_nothing(original, tmp_path, killed):
    script = f"""
import resource, signal, gops.solver
signal.signal(signal.SIGXFSZ, signal.{"SIG_DFL" if killed else "SIG_IGN"})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
gops.solver.solve(gops.Rules(cards=7), out={str(tmp_path)!r})
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.returncode < 0 if killed else "run the same solve again" in result.stderr
    solve(RULES, out=tmp_path)
    assert contents(tmp_path) == contents(original)


def test_a_solve_that_cannot_begin_does_not_promise_a_resume(tmp_path):
    (tmp_path / f"table.json.{os.getpid()}.tmp").mkdir()
    with pytest.raises(gops.TableError, match="cannot write") as refusal:
        solve(RULES, out=tmp_path)
    assert "run the same solve" not in str(refusal.value)


def test_two_solves_cannot_share_a_folder(tmp_path):
    def second(done, total):
        solve(RULES, out=tmp_path)

    with pytest.raises(gops.TableError, match="another solve"):
        solve(RULES, out=tmp_path, progress=second)


def test_a_table_for_other_rules_is_refused_and_left_alone(folder):
    before = contents(folder)
    with pytest.raises(
        gops.TableError, match="ties carry, objective win, not for 7 cards, ties first"
    ):
        solve(gops.Rules(cards=7, ties="first"), out=folder)
    with pytest.raises(gops.TableError, match="other rules"):
        analyse([1], [2], 3, objective="points", table=folder)
    assert contents(folder) == before


def edit_manifest(folder, **changes):
    path = folder / "table.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda f: (f / "layer-04.bin").write_bytes(b""), "layer-04.bin is truncated"),
        (lambda f: (f / "layer-02.bin").unlink(), "cannot read"),
        (lambda f: (f / "table.json").unlink(), "not a table"),
        (lambda f: (f / "table.json").write_text('{"format'), "not valid JSON"),
        (lambda f: (f / "table.json").write_text("[" * 50_000), "not valid JSON"),
        (lambda f: edit_manifest(f, version=4), "version 4"),
        (lambda f: edit_manifest(f, layers=[]), "edited"),
        (lambda f: flip(f / "layer-03.bin", -1), "checksum of its index"),
        (lambda f: flip(f / "layer-06.bin", 100), "checksum fails in layer 6"),
    ],
)
def test_damage_is_refused_with_its_cause(folder, damage, cause):
    damage(folder)
    with pytest.raises(gops.TableError, match=cause):
        first_round(Table(folder))


def test_a_manifest_saved_again_on_windows_opens(folder):
    path = folder / "table.json"
    path.write_text(path.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert Table(folder).cards == 7
