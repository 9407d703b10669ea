import os
import sys
from types import SimpleNamespace

import psutil
import pytest

import gops
from gops.engine.machine import available_cores, free_memory
from gops.solver import solve

GB = 10**9
NO_LIMIT = 9223372036854771712  # As version 1 writes it.

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="only Linux has control groups")


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Lays out the files of a machine with 64 cores and 100 GB free."""
    monkeypatch.setattr("gops.engine.machine.PROC", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(64), raising=False)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=100 * GB))

    def lay_out(groups, files, root="/"):
        top = tmp_path / "control groups"
        escaped = str(top).replace(" ", r"\040")
        (tmp_path / "cgroup").write_text(groups)
        (tmp_path / "mountinfo").write_text(
            "22 1 8:1 / / rw shared:1 - ext4 /dev/sda1 rw\n"
            f"30 22 0:26 {root} {escaped}/unified rw shared:4 - cgroup2 cgroup2 rw\n"
            f"31 22 0:27 {root} {escaped}/memory rw - cgroup cgroup rw,memory\n"
            f"32 22 0:28 {root} {escaped}/cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
        )
        for name, content in files.items():
            (top / name).parent.mkdir(parents=True, exist_ok=True)
            (top / name).write_text(f"{content}\n")

    return lay_out


def test_without_control_groups_the_whole_machine_counts(machine):
    assert (available_cores(), free_memory()) == (64, 100 * GB)


def test_the_tightest_of_nested_groups_counts(machine):
    files = {
        "unified/jobs/memory.max": 8 * GB,
        "unified/jobs/memory.current": 7 * GB,
        "unified/jobs/cpu.max": "250000 100000",
        "unified/jobs/mine/memory.max": 4 * GB,
        "unified/jobs/mine/memory.current": 1 * GB,
        "unified/jobs/mine/cpu.max": "max 100000",
        "unified/jobs/mine/step/memory.max": "max",
        "unified/jobs/theirs/memory.max": 1,
    }
    machine("0::/jobs/mine/step\n", files)
    assert (available_cores(), free_memory()) == (3, 1 * GB)


def test_version_1_counts(machine):
    files = {
        "memory/memory.limit_in_bytes": NO_LIMIT,
        "memory/job/memory.limit_in_bytes": 4 * GB,
        "memory/job/memory.usage_in_bytes": 3 * GB,
        "memory/job/memory.stat": f"inactive_file 5\ntotal_inactive_file {GB}",
        "cpu/cpu.cfs_quota_us": -1,
        "cpu/cpu.cfs_period_us": 100_000,
        "cpu/other/cpu.cfs_quota_us": 50_000,
        "cpu/other/cpu.cfs_period_us": 100_000,
    }
    machine("4:memory:/job\n3:cpuset:/\n2:cpu,cpuacct:/other\n0::/\n", files)
    assert (available_cores(), free_memory()) == (1, 2 * GB)


def test_a_container_sees_its_own_group_at_the_top(machine):
    machine("4:memory:/docker/1a\n", {"memory/memory.limit_in_bytes": GB}, root="/docker/1a")
    assert free_memory() == GB


@pytest.mark.parametrize(("used", "cached", "free"), [(2, 0, 2), (4, 1, 2), (5, 0, 0)])
def test_used_memory_is_not_free_but_cached_files_are(machine, used, cached, free):
    files = {
        "unified/memory.max": 4 * GB,
        "unified/memory.current": used * GB,
        "unified/memory.stat": f"anon 1\nactive_file {cached * GB}\ninactive_file {cached * GB}",
    }
    machine("0::/\n", files)
    assert free_memory() == free * GB


@pytest.mark.parametrize("junk", ["", "max", "0 0", "1 2 3", "much"])
def test_files_that_make_no_sense_set_no_limit(machine, junk):
    machine(f"{junk}\n0::/\n", {"unified/memory.max": junk, "unified/cpu.max": junk})
    assert (available_cores(), free_memory()) == (64, 100 * GB)


def test_a_solve_that_would_outgrow_its_group_is_refused(machine):
    machine(
        "0::/job\n", {"unified/job/memory.max": 2 * GB, "unified/job/memory.current": 3 * GB // 2}
    )
    with pytest.raises(gops.LimitError, match="500 MB is free"):
        solve(gops.Rules(cards=11), jobs=1)
