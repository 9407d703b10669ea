"""Clients for a server on loopback. A library's would cost more than the server being measured."""

import asyncio
import json
import re
import secrets
from dataclasses import dataclass, field

HOST = "127.0.0.1"
UPGRADE = (
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)
PING, PONG, MASKED, TWO_BYTE_LENGTH = 0x89, 0x8A, 0x80, 126


class Connection:
    """One HTTP connection, kept alive."""

    def __init__(self, port):
        self.port = port

    async def __aenter__(self):
        self.reader, self.writer = await asyncio.open_connection(HOST, self.port)
        return self

    async def __aexit__(self, *_):
        self.writer.close()

    async def ask(self, method, path, cookie, headers, body=""):
        self.writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: {HOST}\r\nCookie: gops={cookie}\r\n"
            f"{headers}\r\n{body}".encode()
        )
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert head[9:12] in (b"101", b"200", b"201"), head
        return head

    async def post(self, path, cookie, **body):
        text = json.dumps(body)
        head = await self.ask("POST", path, cookie, f"Content-Length: {len(text)}\r\n", text)
        return await self.reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))


@dataclass
class Seat:
    """A person at a table, whose socket counts the views that it is pushed."""

    table: str = ""
    cookie: str = field(default_factory=lambda: secrets.token_urlsafe(32))
    pushes: int = 0
    pushed: asyncio.Event = field(default_factory=asyncio.Event)

    def post(self, connection, action, /, **body):
        return connection.post(f"/api/tables/{self.table}/{action}", self.cookie, **body)

    async def connect(self, port):
        self.listening = asyncio.create_task(self.listen(port))
        await self.until(1)

    async def until(self, pushes):
        while self.pushes < pushes:
            self.pushed.clear()
            await asyncio.wait_for(self.pushed.wait(), 60)

    async def listen(self, port):
        async with Connection(port) as socket:
            await socket.ask("GET", f"/api/tables/{self.table}/events", self.cookie, UPGRADE)
            while True:
                kind, length = await socket.reader.readexactly(2)
                if length == TWO_BYTE_LENGTH:
                    length = int.from_bytes(await socket.reader.readexactly(2))
                payload = await socket.reader.readexactly(length)
                if kind == PING:
                    socket.writer.write(bytes([PONG, MASKED | length, 0, 0, 0, 0]) + payload)
                else:
                    self.pushes += 1
                    self.pushed.set()


async def open_table(connection, seats):
    """A table of gops serve, with every person seated and connected."""
    host, *guests = people = [Seat() for seat in seats if seat == "person"]
    made = await connection.post("/api/tables", host.cookie, name="North", seats=seats)
    for person in people:
        person.table = json.loads(made)["id"]
    for guest in guests:
        await guest.post(connection, "seats", name="South")
    for person in people:
        await person.connect(connection.port)
    await host.until(len(people))
    return people


async def open_bare_table(connection):
    table = secrets.token_urlsafe(9)
    people = [Seat(table), Seat(table)]
    for person in people:
        await person.connect(connection.port)
    return people
