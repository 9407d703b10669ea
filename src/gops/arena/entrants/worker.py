"""The program that runs inside a Sandbox."""

import io
import mmap
import os
import pickle
import queue
import random
import sys
import threading
from typing import IO, Any

from gops._checks import describe_error
from gops.arena.entrants.faults import Fault
from gops.arena.entrants.hosts import LocalHost
from gops.arena.entrants.sandbox import receive
from gops.arena.running._loop import BOARD_BYTES
from gops.arena.running.settings import GAME_BITS, Chunk
from gops.errors import GopsError, UnknownBotError


class _SeededHost(LocalHost):
    """Makes runs repeatable even for a bot that ignores `rng` and uses a global generator."""

    def prepare(self, chunk: Chunk, player: int) -> None:
        game = (self.settings.seed << 64) + (chunk.lineup << GAME_BITS) + self.board.game
        random.seed(game * self.settings.rules.players + player)
        if numpy := sys.modules.get("numpy"):  # It loads `numpy.random` only when asked.
            numpy.random.seed(random.getrandbits(32))


def main() -> None:
    # The pipes move out of the bots' reach: what they print goes to stderr, and they read nothing.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="replace")
    if sys.platform == "win32":
        memory = mmap.mmap(-1, BOARD_BYTES, tagname=sys.argv[1])
    else:
        memory = mmap.mmap(int(sys.argv[1]), BOARD_BYTES)
    del sys.argv[1:]

    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    host = _SeededHost(inbox.get(), memory)
    while True:
        method, argument = inbox.get()
        try:
            reply = getattr(host, method)(argument)
        except (Fault, GopsError) as error:
            # A user's own class of error could not be rebuilt by the parent.
            ours = type(error).__module__.startswith("gops.")
            reply = error if ours else UnknownBotError(describe_error(error))
        except Exception as error:
            reply = Fault(f"raised {describe_error(error)}")
        sys.stdout.flush()
        pickle.dump(reply, replies)
        replies.flush()


def _listen(requests: IO[bytes], inbox: "queue.SimpleQueue[Any]") -> None:
    try:
        receive(requests, inbox)
    finally:
        os._exit(1)  # The parent is gone, and a bot may be hanging on the main thread.
