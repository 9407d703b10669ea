"""Debian's Firefox ESR and WebKitGTK, which Playwright cannot drive: it needs builds of its own.

Each is given a proxy on which nothing listens, so it can reach only loopback, which needs none.
"""

import json
import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx
import psutil
from websockets.sync.client import connect

from extras import missing
from serving import PATIENCE, wait_until

FIREFOX_PREFERENCES = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.disabledForTesting": True,
    "app.normandy.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "dom.push.connection.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
}
CENTRE = """(() => {
  const found = [...document.querySelectorAll(%s)].findLast((e) => e.textContent.includes(%s));
  if (!found || document.getAnimations().some((each) => each.playState === "running")) return null;
  found.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = found.getBoundingClientRect();
  const point = [Math.round(x + width / 2), Math.round(y + height / 3)];
  return found.contains(document.elementFromPoint(...point)) ? point : null;
})()"""


class Driven:
    """A browser that has `open`, `evaluate` and `act`."""

    def find(self, selector, text=""):
        """Waits until nothing moves and it can be clicked, and gives where."""
        script, found = CENTRE % (json.dumps(selector), json.dumps(text)), []
        wait_until(lambda: found.append(self.evaluate(script)) or found[-1])
        return found[-1]

    def click(self, selector, text=""):
        self.click_at(*self.find(selector, text))

    def click_at(self, x, y):
        moves = [{"type": "pointerMove", "x": x, "y": y}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act({"type": "pointer", "id": "mouse", "actions": moves})

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.act({"type": "key", "id": "keyboard", "actions": keys})


class Firefox(Driven):
    """By WebDriver BiDi, which it speaks itself. Debian has no geckodriver."""

    def __init__(self, channel):
        self._channel = channel
        self._call("session.new", capabilities={})
        self._context = self._call("browsingContext.create", type="tab")["context"]

    def open(self, url):
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, expression):
        target, script = {"context": self._context}, f"JSON.stringify({expression})"
        found = self._call("script.evaluate", expression=script, target=target, awaitPromise=False)
        return json.loads(found["result"]["value"])

    def act(self, source):
        self._call("input.performActions", context=self._context, actions=[source])

    def _call(self, method, **params):
        self._channel.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self._channel.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit(Driven):
    """By WebDriver."""

    def __init__(self, client, proxy):
        self._client, self._path = client, "/session"
        manual = {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy}
        wanted = {"proxy": manual | {"noProxy": ["127.0.0.1"]}}
        self._path += "/" + self._call("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def open(self, url):
        self._call("/url", url=url)

    def evaluate(self, expression):
        return self._call("/execute/sync", script=f"return {expression}", args=[])

    def act(self, source):
        self._call("/actions", actions=[source])

    def _call(self, path, **body):
        answer = self._client.post(self._path + path, json=body)
        assert answer.status_code == 200, answer.text
        return answer.json()["value"]


@contextmanager
def firefox(home):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        missing("Firefox was not found: install firefox-esr")
    with _dead_end() as port:
        ports = {"network.proxy.http_port": port, "network.proxy.ssl_port": port}
        lines = (
            f"user_pref({json.dumps(each)[1:-1]});\n"
            for each in (FIREFOX_PREFERENCES | ports).items()
        )
        home.mkdir()
        (home / "user.js").write_text("".join(lines))
        command = [program, "--headless", "--no-remote", "--profile", home]
        with _running([*command, "--remote-debugging-port", "0"], home) as log:
            wait_until(lambda: "listening on ws:" in log.read_text())
            address = re.search(r"listening on (ws://\S+)", log.read_text())[1]
            with connect(f"{address}/session", proxy=None, open_timeout=PATIENCE) as channel:
                yield Firefox(channel)


@contextmanager
def webkit(home):
    if not all(map(shutil.which, ("WebKitWebDriver", "xvfb-run"))):
        missing("WebKitGTK was not found: install webkit2gtk-driver, xvfb and xauth")
    home.mkdir()
    with _dead_end() as proxy:
        with _dead_end() as port:  # It is free again for the driver.
            command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
        url = f"http://127.0.0.1:{port}"
        with (
            _running(command, home),
            httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE) as client,
        ):
            wait_until(lambda: _answers(client))
            yield WebKit(client, f"127.0.0.1:{proxy}")


def _answers(client):
    with suppress(httpx.ConnectError):
        return client.get("/status").is_success
    return False


@contextmanager
def _dead_end():
    """A port of ours that refuses every connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@contextmanager
def _running(command, home):
    """Gives the file of its output. Afterwards it ends the program, and all that that started."""
    environment = {name: os.environ[name] for name in ("PATH", "LANG") if name in os.environ}
    environment |= {"HOME": str(home), "MOZ_CRASHREPORTER_DISABLE": "1"}
    with (home / "log").open("w") as log:
        process = psutil.Popen(command, env=environment, stdout=log, stderr=subprocess.STDOUT)
    try:
        yield home / "log"
    finally:
        family = [*process.children(recursive=True), process]
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.terminate()
        process.wait(PATIENCE)
