"""Starts the real `gops serve` on loopback, and talks to it as a browser would."""

import json
import multiprocessing
import os
import re
import secrets
import sys
import time
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from gops.play import Saves
from gops.play.tables import Table, Tables
from gops.runners import children
from gops_cli.main import main
from gops_cli.web import limits

PATIENCE = 60

# A server that is forked from one set of imports starts in a tenth of the time.
if "forkserver" in multiprocessing.get_all_start_methods():
    PROCESSES = multiprocessing.get_context("forkserver")
    PROCESSES.set_forkserver_preload(
        [
            *("pytest", "httpx", "websockets.sync.client", "gops_cli.main", "webbrowser"),
            *("gops_cli.commands.serve", "gops_cli.web.app", "gops_cli.web.server"),
            *("uvicorn.protocols.http.auto", "uvicorn.lifespan.on"),
            "uvicorn.protocols.websockets.websockets_sansio_impl",
        ]
    )
else:
    PROCESSES = multiprocessing.get_context("spawn")


def _speed_up(speed):
    """Have time pass so many times as fast at every table. At 0 it stands still."""
    next_tick = Table.next_tick
    Table.next_tick = lambda table: (wait := next_tick(table)) and (wait / speed if speed else None)
    Tables.__init__.__kwdefaults__["clock"] = lambda: speed * time.monotonic()


def _serve(home, arguments, speed, bot_seconds, lower_limits):
    _speed_up(speed)
    children.DEFAULT_MOVE_TIMEOUT = bot_seconds
    os.environ["GOPS_HOME"] = str(home)
    vars(limits).update(lower_limits)
    for stream, name in ((sys.stdout, "output"), (sys.stderr, "errors")):
        os.dup2(os.open(home / name, os.O_WRONLY | os.O_APPEND), stream.fileno())
    sys.argv = ["gops", "serve", "--no-browser", *map(str, arguments)]
    main()


class Server:
    """Its tables' time runs at `speed`, and an outside bot has `bot_seconds` for a bid.

    Other keywords replace figures of gops_cli.web.limits.
    """

    def __init__(self, home, *arguments, speed=1, bot_seconds=PATIENCE, **lower_limits):
        self.speed, self.bot_seconds = speed, bot_seconds
        self.home, self.arguments, self.limits = home, arguments, lower_limits
        self.saves, self.browsers = Saves(home / "gops.db"), []
        home.mkdir(exist_ok=True)
        (home / "errors").write_text("")
        self.start()

    def start(self, port=0):
        (self.home / "output").write_text("")
        options = ("--port", port, *self.arguments)
        arguments = (self.home, options, self.speed, self.bot_seconds, self.limits)
        self.process = PROCESSES.Process(target=_serve, args=arguments)
        self.process.start()
        wait_until(lambda: "Ctrl-C" in self.output or not self.process.is_alive())
        assert self.process.is_alive(), self.errors
        self.link, self.key = re.search(r"\S+#key=(\S+)", self.output).group(0, 1)
        self.port = int(re.search(r"http://127.0.0.1:(\d+)", self.output)[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.join()

    def restart(self):
        self.kill()
        self.start()

    @property
    def output(self):
        return (self.home / "output").read_text(encoding="utf-8")

    @property
    def errors(self):
        return (self.home / "errors").read_text(encoding="utf-8")

    def take_errors(self):
        """For a test that expects some."""
        errors = self.errors
        (self.home / "errors").write_text("")
        return errors

    def guest(self):
        self.browsers.append(Browser(self, secrets.token_urlsafe(32)))
        return self.browsers[-1]

    def owner(self):
        browser = self.guest()
        login = browser.request("POST", "/api/session", json={"key": self.key}).cookies
        browser.headers["cookie"] += "".join(f"; {name}={login[name]}" for name in login)
        return browser

    def seat(self, seats, rules=None, **options):
        """A guest in each seat for a person, the cards dealt."""
        host = self.guest().open(seats, name="North", rules=rules, **options)
        names = ["South", "West", "East", "Fifth", "Sixth"][: seats.count("person") - 1]
        return [host, *(self.guest().join(host.table, name) for name in names)]

    def close(self):
        self.kill()
        for browser in self.browsers:
            browser.http.close()


class Browser:
    """A path that does not start with a slash is one of the table that it sits at."""

    def __init__(self, server, cookie):
        self.server, self.table = server, None
        self.headers = {"cookie": f"gops={cookie}"}
        self.http = httpx.Client(verify=False, trust_env=False, timeout=PATIENCE)

    def request(self, method, path, headers=None, **options):
        url = self.server.url + self.path(path)
        return self.http.request(method, url, headers=self.headers | (headers or {}), **options)

    def path(self, path):
        return path if path.startswith("/") else f"/api/tables/{self.table}/{path}".rstrip("/")

    def get(self, path="", status=200):
        return _checked(self.request("GET", path), status)

    def post(self, path, status=200, /, **body):
        return _checked(self.request("POST", path, json=body), status)

    def open(self, seats, **options):
        self.table = self.post("/api/tables", 201, seats=seats, **options)["id"]
        return self

    def join(self, table, name):
        self.table = table
        self.post("seats", name=name)
        return self

    def bid(self, card=None):
        """By default its lowest."""
        view = self.get()
        card = card or min(view["hand"])
        return self.post(
            "bids", match=view["match"], round=view["round"], card=card, seat=view["seat"]
        )

    @contextmanager
    def events(self, **headers):
        url = self.server.url.replace("http", "ws") + self.path("events")
        options = {"open_timeout": PATIENCE, "proxy": None}
        with connect(url, additional_headers=self.headers | headers, **options) as socket:
            yield socket


def next_view(socket, wanted=lambda view: True):
    while not wanted(view := json.loads(socket.recv(PATIENCE))):
        pass
    return view


def play_out(*browsers):
    """The first bids from its highest card down, and the others from their lowest up."""
    while not (view := browsers[0].get())["over"]:
        browsers[0].bid(max(view["hand"]))
        for browser in browsers[1:]:
            browser.bid()
    return view


def wait_until(condition):
    """It soon asks less often than a browser's limit on requests allows."""
    deadline, pause = time.monotonic() + PATIENCE, 0.004
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause := min(1.1 * pause, 0.025))


def _checked(response, status):
    assert response.status_code == status, response.text
    return response.json()
