import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import httpx
import psutil
import pytest
import segno

from gops.play import Saves
from gops_cli.web.addresses import EVERYWHERE, Site
from serving import PATIENCE, Server, wait_until


def listening(server):
    connections = psutil.Process(server.process.pid).net_connections()
    return [each.laddr.ip for each in connections if each.status == psutil.CONN_LISTEN]


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_it_opens_a_link_that_works_once_and_stops_cleanly(tmp_path, gops_home):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    with subprocess.Popen(
        [sys.executable, "-m", "gops_cli", "serve", "--port", "0"],
        env=os.environ | {"BROWSER": str(browser)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    ) as process:
        try:
            wait_until(lambda: opened.exists() and opened.read_text())
            url, key = opened.read_text().strip().split("/#key=")
            with httpx.Client(trust_env=False, timeout=PATIENCE, base_url=url) as client:
                tries = [client.post("/api/session", json={"key": key}) for _ in range(2)]
                assert [answer.status_code for answer in tries] == [200, 403]
                assert client.get("/api/home").json()["owner"]
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.wait(PATIENCE), process.stderr.read()) == (130, b"gops: interrupted\n")
    modes = {path.name: path.stat().st_mode & 0o777 for path in gops_home.iterdir()}
    assert modes == {"gops.db": 0o600, "gops.db.lock": 0o600}


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_closing_its_terminal_leaves_the_saves_in_one_file(gops_home, tmp_path, name):
    with closing(Server(gops_home)) as server:
        owner = server.owner().open(["person", "easy"])
        with owner.events():
            owner.bid(5)
            os.kill(server.process.pid, getattr(signal, name))
            server.process.join(PATIENCE)
        assert (server.process.exitcode, server.errors) == (0, "")
    copy = Saves(shutil.copy(gops_home / "gops.db", tmp_path / "copy.db"))
    assert copy.match(1).game.rounds[0].bids[0] == 5


def test_a_second_server_is_refused_and_changes_nothing(gops_home, cli):
    with closing(Server(gops_home)) as server:
        for port in (0, server.port):
            result = cli("serve", "--no-browser", "--new-key", "--port", port)
            assert result.returncode == 1 and f"at {server.url}." in result.stderr
        key = server.key
        server.restart()
        assert server.key == key


def test_it_listens_on_loopback_unless_told_otherwise(gops_home):
    with closing(Server(gops_home)) as server:
        assert listening(server) == ["127.0.0.1"] and "add --lan" in server.output
    with closing(Server(gops_home, "--lan")) as server:
        assert listening(server) == [EVERYWHERE]
        assert all(url in server.output for url in Site(EVERYWHERE, server.port).guest_urls())


def test_the_qr_code_holds_the_guests_address_and_not_the_key(gops_home):
    url = "https://cards.example"
    with closing(Server(gops_home, "--url", url)) as server:
        lines = [line for line in server.output.splitlines() if "█" in line]
    dark = [[char not in light for char in line[2:-2]] for line in lines for light in ("█▀", "█▄")]
    squares = [list(map(bool, row)) for row in segno.make_qr(url).matrix]
    assert dark[2 : 2 + len(squares)] == squares


def test_the_home_network_is_offered_first(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "unplugged": "10.0.0.2",
        "wlan0": "192.168.1.5",
    }
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in addresses.items()}
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    site = Site(EVERYWHERE, 80)
    assert site.guest_urls() == ["http://192.168.1.5:80", "http://172.17.0.1:80"]
    assert site.answers_to("192.168.1.5") and not site.answers_to("other.example")


def test_a_busy_port_is_explained(cli):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        result = cli("serve", "--no-browser", "--port", busy.getsockname()[1])
    assert result.returncode == 1 and "in use" in result.stderr and "--port" in result.stderr


@pytest.mark.parametrize(
    "arguments", [("--lan", "--host", "::1"), ("--url", "cards"), ("--url", "https://a.example/b")]
)
def test_bad_usage_is_refused(cli, arguments):
    result = cli("serve", "--no-browser", *arguments)
    assert result.returncode == 2 and result.stderr.count("\n") == 1
