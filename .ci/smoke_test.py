"""Checks an installed gops, with nothing but its own dependencies, as a user would meet it."""

import contextlib
import importlib
import json
import os
import pkgutil
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from websockets.sync.client import connect

import gops
import gops_cli

CHECKOUT = Path(__file__).resolve().parents[1]
COMMAND = shutil.which("gops", path=sysconfig.get_path("scripts"))


def run(*arguments, typed=""):
    return subprocess.check_output([COMMAND, *arguments], input=typed.encode(), timeout=300)


def every_file_is_installed():
    for package, source in ((gops, CHECKOUT / "src/gops"), (gops_cli, CHECKOUT / "cli/gops_cli")):
        installed = Path(package.__file__).resolve().parent
        assert installed != source, "this must run against an installed gops"
        for path in source.rglob("*.*"):
            if path.suffix not in (".pyc", ".so", ".pyd"):
                assert (installed / path.relative_to(source)).exists(), f"{path} is missing"


def every_module_imports_or_names_its_extra():
    skipped = ("__main__", ".reaper" if sys.platform == "win32" else ".windows")
    for package in (gops, gops_cli):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            try:
                if not module.name.endswith(skipped):
                    importlib.import_module(module.name)
            except gops.MissingExtraError as error:
                assert 'pip install ".[' in str(error)


def a_match_against_crazy_is_played_and_saved():
    bids = "".join(f"{card}\n" for card in range(1, 14))
    run("play", "--plain", "--new", "--difficulty", "crazy", "--seed", "1", typed=bids)
    (stats,) = (row for row in json.loads(run("stats", "--json")) if row["difficulty"] == "crazy")
    assert stats["wins"] + stats["losses"] + stats["draws"] == 1, stats


def the_arena_runs_a_python_bot():
    Path("lowest.py").write_text("class Bot:\n    def bid(self, view, rng): return view.hand[0]\n")
    result = json.loads(run("match", "hard", "lowest.py:Bot", "--games=20", "--seed=1", "--json"))
    assert result["games"] == 20 and result["score"] > 0.5, result


def the_solver_finds_a_published_value():
    position = ["--mine=2,4", "--theirs=1,3", "--prize=K", "--later=Q", "--ties=discard"]
    result = json.loads(run("analyse", *position, "--objective=points", "--json"))
    assert abs(result["value"] - 12.52) < 1e-4, result


def the_server_gives_the_page_and_a_table():
    cookies = HTTPCookieProcessor()
    fetch = build_opener(cookies, ProxyHandler({})).open
    command = [COMMAND, "serve", "--port=0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = server.stdout.readline().split()[-1]
            url, static = link.split("/#")[0], CHECKOUT / "cli/gops_cli/web/static"
            assert fetch(link, timeout=60).read() == (static / "index.html").read_bytes()
            for path in static.rglob("*.*"):
                served = fetch(f"{url}/static/{path.relative_to(static).as_posix()}", timeout=60)
                assert served.read() == path.read_bytes(), path
            table = json.load(fetch(f"{url}/api/tables", b'{"seats": ["person", "crazy"]}', 60))
            events = f"{url.replace('http', 'ws')}/api/tables/{table['id']}/events"
            cookie = {
                "cookie": "; ".join(f"{each.name}={each.value}" for each in cookies.cookiejar)
            }
            with connect(events, additional_headers=cookie, proxy=None) as socket:
                assert json.loads(socket.recv(60))["round"] == 1
        finally:
            server.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ |= {"GOPS_HOME": folder, "PYTHONWARNINGS": "error::DeprecationWarning"}
        every_file_is_installed()
        every_module_imports_or_names_its_extra()
        a_match_against_crazy_is_played_and_saved()
        the_arena_runs_a_python_bot()
        the_solver_finds_a_published_value()
        the_server_gives_the_page_and_a_table()
