"""gops serve, on loopback: its first load, its bids, its memory, and tables beside Crazy."""

import asyncio
import itertools
import resource
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median, quantiles

import psutil
import pytest
from web_clients import Connection, open_bare_table, open_table

from browsing import chromium
from gops_cli.web.limits import Rate
from serving import Server

PAIR = ["person", "person"]
TABLES, AT_ONCE = 1000, 50
THINKING_TABLES, TIMED_TABLES, PAUSE_SECONDS = 20, 10, 0.01


@pytest.fixture
def server(tmp_path):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10 * TABLES), most))
    # These players are quicker than a browser is allowed to be. They are still counted.
    with closing(Server(tmp_path, "--seed", 1, REQUESTS_OF_BROWSER=Rate(10**9, 1))) as server:
        yield server
    assert not server.errors


@pytest.fixture
def bare_server():
    command = [sys.executable, Path(__file__).with_name("bare_server.py")]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.port = int(process.stdout.readline())
        yield process
        process.kill()


def test_the_first_load_is_small(figures, server):
    with chromium() as browser:
        page, requests = browser.new_page(), []
        page.on("requestfinished", lambda request: requests.append(request))
        page.goto(server.url)
        page.get_by_role("button", name="PLAY").click()
        page.get_by_role("button", name="king of hearts").wait_for()
        sizes = [request.sizes() for request in requests]
    bodies = sum(size["responseBodySize"] for size in sizes)
    headers = sum(size["responseHeadersSize"] for size in sizes)
    figures.note("requests from the first load to the first hand", len(sizes))
    figures.note("their bodies, KB", bodies / 1000)
    figures.at_most("with their headers, KB", (bodies + headers) / 1000, 80)


async def fill(port, open_one):
    """The tables, in one group for each connection that will bid at them."""

    async def group():
        async with Connection(port) as connection:
            return [await open_one(connection) for _ in range(TABLES // AT_ONCE)]

    return await asyncio.gather(*(group() for _ in range(AT_ONCE)))


async def bid_everywhere(port, pid, groups, rounds):
    """Bids a second until the last is pushed to every seat, and processor seconds for each."""

    async def play(tables):
        due = [(seat, seat.pushes + len(rounds) * len(table)) for table in tables for seat in table]
        async with Connection(port) as connection:
            for number, table in itertools.product(rounds, tables):
                for seat, card in zip(table, (number, 14 - number), strict=False):
                    await seat.post(connection, "bids", match=1, round=number, card=card)
        for seat, pushes in due:
            await seat.until(pushes)
        return len(due) * len(rounds)

    process = psutil.Process(pid)
    started, used = time.perf_counter(), sum(process.cpu_times()[:2])
    bids = sum(await asyncio.gather(*map(play, groups)))
    return bids / (time.perf_counter() - started), (sum(process.cpu_times()[:2]) - used) / bids


def kilobytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1000


def leave(tables):
    for seat in itertools.chain(*tables):
        seat.listening.cancel()


async def test_a_thousand_tables(figures, server, bare_server):
    empty = kilobytes(server)
    groups = await fill(server.port, partial(open_table, seats=PAIR))
    bare_groups = await fill(bare_server.port, open_bare_table)
    saved, bare = [], []
    for number in range(1, 13):  # Round by round, so that the machine's moods fall on both alike.
        rounds = [number]
        bare.append(await bid_everywhere(bare_server.port, bare_server.pid, bare_groups, rounds))
        saved.append(await bid_everywhere(server.port, server.process.pid, groups, rounds))
    size = (kilobytes(server) - empty) / TABLES
    leave(itertools.chain(*groups, *bare_groups))

    rates = {}
    for name, passes in (("bare Starlette", bare), ("gops serve", saved)):
        rates[name], cost = map(median, zip(*passes, strict=True))
        figures.note(f"{name}, {TABLES} tables of two, bids a second", rates[name])
        figures.note("  processor microseconds for each", cost * 1e6)
    figures.at_least("saved bids over bare", rates["gops serve"] / rates["bare Starlette"], 1 / 3)
    figures.at_most("a table with its two sockets, KB", size, 150)


async def test_a_thousand_tables_with_crazy(figures, server):
    empty = kilobytes(server)
    groups = await fill(server.port, partial(open_table, seats=["person", "crazy"]))
    for tables in zip(*groups, strict=True):  # Into the endgame, where Crazy is at its largest.
        one_each = [[table] for table in tables]
        await bid_everywhere(server.port, server.process.pid, one_each, range(1, 11))
    figures.at_most("a table with Crazy, KB", (kilobytes(server) - empty) / TABLES, 150)
    leave(itertools.chain(*groups))


async def reveal_times(port):
    """From the last bid of a round until the other seat has it, in milliseconds."""
    times = []
    async with Connection(port) as connection:
        tables = [await open_table(connection, PAIR) for _ in range(TIMED_TABLES)]
        for number, (north, south) in itertools.product(range(1, 14), tables):
            revealed = north.pushes + 2
            await north.post(connection, "bids", match=1, round=number, card=number)
            await asyncio.sleep(PAUSE_SECONDS)
            started = time.perf_counter()
            await south.post(connection, "bids", match=1, round=number, card=14 - number)
            await north.until(revealed)
            times.append(1000 * (time.perf_counter() - started))
            await asyncio.sleep(PAUSE_SECONDS)
    leave(tables)
    return times


async def keep_crazy_thinking(port, done):
    """Bid again as soon as Crazy has answered. Gives the number of bids."""
    async with Connection(port) as connection:
        (seat,) = await open_table(connection, ["person", "crazy"])
        for match in range(1, 1000):
            for number in range(1, 14):
                await seat.post(connection, "bids", match=match, round=number, card=number)
            await seat.post(connection, "rematch", match=match)
            if done.is_set():
                break
    leave([[seat]])
    return 13 * match


async def test_crazy_holds_up_no_other_table(figures, server):
    alone, beside, bids, seconds = [], [], 0, 0
    for _ in range(3):
        alone += await reveal_times(server.port)
        done, started = asyncio.Event(), time.perf_counter()
        thinking = asyncio.gather(
            *(keep_crazy_thinking(server.port, done) for _ in range(THINKING_TABLES))
        )
        beside += await reveal_times(server.port)
        done.set()
        bids += sum(await thinking)
        seconds += time.perf_counter() - started
    for name, times in (("on a quiet server", alone), ("beside 20 tables with Crazy", beside)):
        figures.note(f"a reveal {name}, median ms", median(times))
        figures.note("  the 90th percentile", quantiles(times, n=10)[-1])
    figures.note("bids a second at those 20 tables", bids / seconds)
    figures.at_most(
        "the median reveal beside them, times the quiet one", median(beside) / median(alone), 2
    )
