import json
import os
import signal

import pytest

import gops
from gops.arena import dask_executor, match

distributed = pytest.importorskip("distributed")

SETTINGS = {"games": 3000, "seed": 1, "rules": gops.Rules(cards=5)}


@pytest.fixture(scope="module")
def cluster():
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as local:
        yield local


def test_the_command_plays_on_a_cluster(cluster, run_gops):
    played = run_gops(
        "match", "easy", "normal", "--seed", 1, "--json", "--dask", cluster.scheduler_address
    )
    assert json.loads(played.stdout)["margin"] == match("easy", "normal", seed=1).margin


def test_a_worker_killed_in_mid_run_changes_nothing(cluster, spec, monkeypatch):
    expected = match(spec("Moody"), "easy", isolate=False, **SETTINGS)
    monkeypatch.setattr("gops.arena.running.schedule.CHUNK_GROWTH", 2)
    victims = [next(iter(cluster.workers.values())).pid]

    def kill_once(done, total):
        if 100 <= done < total and victims:
            os.kill(victims.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

    with dask_executor(cluster.scheduler_address) as executor:
        result = match(spec("Moody"), "easy", executor=executor, progress=kill_once, **SETTINGS)
    assert not victims
    assert result == expected


def test_a_fault_on_a_cluster_is_reported(cluster, spec):
    with (
        pytest.raises(gops.BotError, match="ended its process"),
        dask_executor(cluster.scheduler_address) as executor,
    ):
        match(spec("Faulty:fault=die"), "easy", executor=executor, **SETTINGS)
