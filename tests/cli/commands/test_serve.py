import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
import pytest
import segno

from gops.play import Saves
from gops_cli.web.addresses import EVERYWHERE, Site
from gops_cli.web.limits import Rate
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


ROUTES = """Iface Destination Gateway Flags RefCnt Use Metric Mask
tun0 00000000 00000000 0003 0 0 50 00000000
eth9 00000000 0100000A 0003 0 0 900 00000000
hyperv 0038A8C0 00000000 0001 0 0 0 00FFFFFF
wlan0 00000000 0101A8C0 0003 0 0 600 00000000
"""
NETSTAT = {
    "darwin": "Destination Gateway Flags Netif\ndefault 192.168.1.1 UGScg wlan0\n",
    "win32": "  0.0.0.0  0.0.0.0  192.168.1.1  192.168.1.5  35\n  127.0.0.0 255.0.0.0 On-link\n",
}


@pytest.mark.parametrize("platform", ["linux", *NETSTAT])
def test_the_default_routes_interface_is_offered_first(monkeypatch, write, platform):
    listed = SimpleNamespace(stdout=NETSTAT.get(platform, "").encode())
    monkeypatch.setattr("gops_cli.web.addresses.sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr("gops_cli.web.addresses._LINUX_ROUTES", Path(write("route", ROUTES)))
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: listed)
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "tun0": "10.8.0.2",
        "hyperv": "192.168.56.1",
        "unplugged": "10.0.0.2",
        "wlan0": "192.168.1.5",
    }
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in addresses.items()}
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    site = Site(EVERYWHERE, 80)
    assert site.guest_urls() == [
        f"http://{addresses[name]}:80" for name in ("wlan0", "hyperv", "docker0", "tun0")
    ]
    assert site.answers_to("192.168.1.5") and not site.answers_to("other.example")


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this computer has no IPv6")
def test_listening_on_every_ipv6_address_takes_the_printed_ipv4_ones_too(gops_home):
    with closing(Server(gops_home, "--host", "::", REQUESTS_OF_ADDRESS=Rate(0, 1e-9))) as server:
        assert listening(server) == ["::"] and server.owner().get("/api/home")["owner"]
        proxied = server.guest().request("GET", "/", {"x-forwarded-for": "192.0.2.1"})
        assert proxied.status_code == 429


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
