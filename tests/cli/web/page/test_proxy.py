"""The manual's own nginx configuration, with real TLS and real browsers."""

import os
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from extras import missing
from serving import wait_until

MANUAL = Path(__file__).parents[4] / "docs/serving.md"
NAME = "cards.localhost"  # Chromium takes it for loopback. To gops it is any other name.
BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture
def proxied(serve, tmp_path):
    """A server, and its address through nginx."""
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not (nginx and shutil.which("openssl")):
        missing("nginx or openssl is not installed")
    certificate = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=cards -keyout cards.key -out cards.pem"
    )
    subprocess.run(["openssl", *certificate.split()], cwd=tmp_path, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
        server = serve("--url", url := f"https://{NAME}:{port}")

    site = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1]
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "cards.example.org": NAME,
        "/etc/ssl": str(tmp_path),
        "127.0.0.1:4646": f"127.0.0.1:{server.port}",
    }.items():
        site = site.replace(theirs, ours)
    buffers = " ".join(f"{kind}_temp_path {kind};" for kind in BUFFERS)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}}\n"
        f"http {{ access_log off; {buffers}\n{site} }}"
    )
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            wait_until(lambda: (tmp_path / "nginx.pid").exists() or proxy.poll() is not None)
            yield server, url
        finally:
            proxy.kill()


def test_two_play_through_an_https_proxy(proxied, visit):
    server, url = proxied
    assert server.link.startswith(url)
    north = visit(server.link, ignore_https_errors=True)
    north.deal("Friends", {"Your name": "North"}, cards=2)
    assert north.invitation().startswith(f"{url}/table/")
    south = visit(north.invitation(), ignore_https_errors=True)
    south.join("South")
    north.bid(1, 2)
    south.bid(1, 1)
    for player in (north, south):
        expect(player.results).to_be_visible()
        expect(player.page.locator(".offline")).to_be_empty()
        cookies = player.page.context.cookies()
        assert cookies and all(cookie["secure"] and cookie["httpOnly"] for cookie in cookies)
    assert [line.names for line in server.saves.history()] == [("North", "South")]
