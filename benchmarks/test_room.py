"""How long the last of 200 people waits for a new round, beside the deal of a single table."""

import asyncio
import json
import time
from contextlib import closing
from statistics import median

from web_clients import HOST, Connection, Seat
from websockets.asyncio.client import connect

from serving import PATIENCE, Server

PEOPLE, ROUNDS, SINGLE_DEALS = 200, 5, 21


def socket_of(port, path, seat):
    headers = {"cookie": f"gops={seat.cookie}"}
    return connect(f"ws://{HOST}:{port}{path}/events", additional_headers=headers, proxy=None)


async def single_deal(port):
    """From the request for the last seat to its view of the cards."""
    host, guest = Seat(), Seat()
    async with Connection(port) as connection:
        made = await connection.post("/api/tables", host.cookie, name="North", seats=["person"] * 2)
        guest.table = json.loads(made)["id"]
        started = time.perf_counter()
        await guest.post(connection, "seats", name="South")
        return time.perf_counter() - started


async def await_table(port, seat, socket):
    """When the person was told of their table, and when they had its cards."""
    while '"table":null' in (view := await socket.recv()):
        pass
    told, seat.table = time.perf_counter(), view.partition('"table":"')[2].partition('"')[0]
    async with socket_of(port, f"/api/tables/{seat.table}", seat) as table:
        assert json.loads(await table.recv())["hand"]
        return told, time.perf_counter()


async def evening(server):
    host, seats, waits = server.owner(), [Seat() for _ in range(PEOPLE)], []
    path = f"/api/rooms/{host.post('/api/rooms', 201, name='Club', rounds=ROUNDS)['id']}"
    async with Connection(server.port) as connection:
        for number, seat in enumerate(seats):
            await connection.post(f"{path}/players", seat.cookie, name=f"Player {number}")
    for round in range(1, ROUNDS + 1):
        sockets = [await socket_of(server.port, path, seat) for seat in seats]
        waiting = asyncio.gather(
            *(await_table(server.port, *each) for each in zip(seats, sockets, strict=True))
        )
        await asyncio.sleep(1)  # The news of their coming dies down.
        started = time.perf_counter()
        await asyncio.to_thread(host.post, f"{path}/rounds", round=round)
        moments = await asyncio.wait_for(waiting, PATIENCE)
        waits.append([max(each) - started for each in zip(*moments, strict=True)])
        await asyncio.gather(*(socket.close() for socket in sockets))
        async with Connection(server.port) as connection:
            for seat in seats:
                await seat.post(connection, "resign", match=1)
    return waits


def test_the_last_of_200_soon_sees_a_new_round(figures, tmp_path):
    with closing(Server(tmp_path)) as server:
        single = median(asyncio.run(single_deal(server.port)) for _ in range(SINGLE_DEALS))
        told, dealt = zip(*asyncio.run(evening(server)), strict=True)
    assert not server.errors
    figures.note("a single table's deal, ms", 1000 * single)
    figures.note("until the last is told of their table, slowest round, ms", 1000 * max(told))
    figures.at_most(
        "until the last has their cards, slowest round, ms",
        1000 * max(dealt),
        1000 * max(10 * single, 1),
    )
