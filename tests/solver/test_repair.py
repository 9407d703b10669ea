import shutil
from pathlib import Path

import pytest

import gops
from gops.kernel._kernel import kernels, use_kernel
from gops.solver import Table, solve, whole
from gops.solver.table.files import Manifest, read_manifest, write_manifest
from sample_tables import RULES, contents, first_round, flip, stop_after


def rewrite(path, change):
    path.write_bytes(change(path.read_bytes()))


DAMAGE = {
    "a value": lambda path: flip(path, 70),
    "a block's size": lambda path: flip(path, 9),
    "the index": lambda path: flip(path, -1),
    "two places": lambda path: (flip(path, 70), flip(path, -1000)),
    "cut short": lambda path: rewrite(path, lambda data: data[:-1001]),
    "too long": lambda path: rewrite(path, lambda data: data + bytes(100)),
    "shifted": lambda path: rewrite(path, lambda data: data[:500] + data[501:]),
    "zeroed": lambda path: rewrite(path, lambda data: bytes(len(data))),
    "emptied": lambda path: path.write_bytes(b""),
    "deleted": Path.unlink,
    "the layer below": lambda path: shutil.copy(path.with_name("layer-02.bin"), path),
}


@pytest.mark.parametrize("layers", [[3], [6], [3, 4, 5]], ids=str)
@pytest.mark.parametrize("damage", DAMAGE)
def test_the_same_solve_repairs_a_table(original, folder, damage, layers):
    for left in layers:
        DAMAGE[damage](folder / f"layer-{left:02}.bin")
    assert contents(folder) != contents(original)
    solve(RULES, out=folder)
    assert contents(folder) == contents(original)


def test_the_command_says_how_to_repair_and_does(run_gops, original, folder):
    flip(folder / "layer-03.bin", 70)
    refused = run_gops("match", f"perfect:table={folder}", "random", "--cards", 7, "--games", 500)
    assert refused.returncode == 1
    assert "fails in layer 3. To repair it, run the same solve again" in refused.stderr
    assert run_gops("solve", "--cards", 7, "--out", folder).returncode == 0
    assert contents(folder) == contents(original)


def test_only_the_damaged_block_is_solved_again(folder, monkeypatch):
    monkeypatch.setattr(whole, "CHUNK_GAMES", 1)
    calls = []
    solve(RULES, out=folder, progress=lambda *call: calls.append(call))
    assert calls == []
    flip(folder / "layer-04.bin", 70)
    solve(RULES, out=folder, progress=lambda *call: calls.append(call))
    assert len(calls) == 1


def test_a_stopped_repair_resumes(original, folder, monkeypatch):
    monkeypatch.setattr(whole, "CHUNK_GAMES", 10_000)
    (folder / "layer-04.bin").unlink()
    with pytest.raises(KeyboardInterrupt):
        solve(RULES, out=folder, progress=stop_after(2))
    with pytest.raises(gops.TableError, match=r"truncated.*To repair it"):
        Table(folder)
    solve(RULES, out=folder)
    assert contents(folder) == contents(original)


def test_a_table_that_is_open_is_repaired_under_its_reader(original, folder):
    flip(folder / "layer-06.bin", 100)
    table = Table(folder)
    with pytest.raises(gops.TableError, match="To repair it"):
        first_round(table)
    solve(RULES, out=folder)
    assert first_round(table) == first_round(Table(original))


@pytest.mark.parametrize("unfinished", [False, True])
@pytest.mark.parametrize(
    ("left", "ties", "slim"), [(0, "first", False), (3, "first", False), (5, "discard", True)]
)
def test_a_sound_layer_of_another_table_is_not_kept(tmp_path, left, ties, slim, unfinished):
    rules, folder = gops.Rules(cards=6, ties="discard"), tmp_path / "ours"
    solve(rules, out=folder)
    solve(gops.Rules(cards=6, ties=ties), out=tmp_path / "other", slim=slim)
    before, manifest = contents(folder), read_manifest(folder)
    if unfinished:
        write_manifest(folder, Manifest(manifest.problem, manifest.layers[:left]))
    shutil.copy(tmp_path / f"other/layer-{left:02}.bin", folder)
    solve(rules, out=folder)
    assert contents(folder) == before


def test_checking_a_sound_table_writes_to_no_layer(folder, monkeypatch):
    """Its files may be read-only, which a test that runs as root cannot arrange."""
    modes, path_open = set(), Path.open

    def noting_open(path, mode="r", **options):
        modes.update([mode] if path.suffix == ".bin" else [])
        return path_open(path, mode, **options)

    monkeypatch.setattr(Path, "open", noting_open)
    solve(RULES, out=folder)
    assert modes == {"rb"}


def test_a_repair_on_another_kernel_fits_and_never_narrows_the_bound(original, folder):
    for left in (2, 3, 4):
        (folder / f"layer-{left:02}.bin").unlink()
    use_kernel(kernels()[-1])
    try:
        solve(RULES, out=folder)
    finally:
        use_kernel()
    for new, old in zip(read_manifest(folder).layers, read_manifest(original).layers, strict=True):
        assert (new.size, new.index_checksum) == (old.size, old.index_checksum)
        assert new.gap >= old.gap


def test_a_damaged_manifest_is_refused_and_nothing_is_lost(folder):
    flip(folder / "table.json", 60)
    before = contents(folder)
    with pytest.raises(gops.TableError, match=r"table\.json.*choose an empty folder"):
        solve(RULES, out=folder)
    assert contents(folder) == before
