"""The program that a Python bot runs in, which serves a WorkerPlayer.

A request is a pickle, or a packed view to bid on. A reply is a line: a card, or a pickle in hex.
"""

import mmap
import os
import pickle
import sys
from collections.abc import Mapping
from contextlib import suppress
from numbers import Integral, Real
from typing import Any

from gops.arena.entrants._outsider import Outsider
from gops.arena.entrants.entrant import Conditions, Entrant, Traits
from gops.arena.entrants.faults import EditedError, fault_of
from gops.arena.entrants.local import LocalPlayer
from gops.arena.running._loop import BOARD_BYTES, Board
from gops.arena.running.visits import Chunk, play_visits
from gops.bots.processes._asking import VIEW_BYTES, VIEW_MARK, unpack_view
from gops.bots.processes.child import Fault
from gops.engine.checks import describe_error, show
from gops.errors import GopsError, UnknownBotError


class Worker:
    """Each public method is a request."""

    _bot: Outsider

    def __init__(self, entrant: Entrant, conditions: Conditions, memory: mmap.mmap) -> None:
        self._conditions, self._rules = conditions, conditions.rules
        self._player = LocalPlayer(entrant, conditions, alone=True)
        self._board = Board(memory, conditions.rules)
        self._builtins: dict[str, LocalPlayer] = {}
        sys.path += [entrant.home] if entrant.home else []

    def examine(self) -> Traits:
        traits = self._player.examine()
        assert self._player.examined is not None
        self._bot, self._player.examined = Outsider(self._player.examined, self._rules, 0), None
        return traits

    def host(self, chunk: Chunk, builtins: list[Entrant | None]) -> None:
        players = [self._builtin(entrant) if entrant else self._player for entrant in builtins]
        play_visits(self._board, players, chunk)

    def begin_visit(self, seed: int) -> bool:
        bot = self._player.new_bot(seed)
        assert isinstance(bot, Outsider)
        self._bot = bot
        return bot.finishes

    def bid(self, packed: bytes) -> int:
        return self._bot.bid(unpack_view(self._rules, packed))

    def policy(self, packed: bytes) -> object:
        return _plain(self._bot.policy(unpack_view(self._rules, packed)))

    def finish(self, packed: bytes) -> None:
        self._bot.finish(unpack_view(self._rules, packed))

    def leave(self) -> None:
        self._bot.leave()

    def _builtin(self, entrant: Entrant) -> LocalPlayer:
        if entrant.name not in self._builtins:
            self._builtins[entrant.name] = LocalPlayer(entrant, self._conditions)
        return self._builtins[entrant.name]


def main() -> None:
    # The pipes move out of the bot's reach: what it prints goes to stderr, and it reads nothing.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if sys.platform == "win32":
        memory = mmap.mmap(-1, BOARD_BYTES, tagname=sys.argv[1])
    else:
        memory = mmap.mmap(int(sys.argv[1]), BOARD_BYTES)
    del sys.argv[1:]
    output = _open_output()
    with suppress(EOFError, OSError):
        entrant, conditions = pickle.load(requests)
        worker = Worker(entrant, conditions, memory)
        while True:
            if requests.peek(1).startswith(VIEW_MARK):
                reply = _answer(worker, "bid", requests.read(VIEW_BYTES))
            else:
                reply = _answer(worker, *pickle.load(requests))
            if output.closed:
                output = _open_output()
            output.flush()
            replies.write(_line(reply))
            replies.flush()
    if sys.platform != "win32":  # The parent is gone. Ending quietly would orphan any children.
        from gops.bots.processes.reaper import kill_family

        kill_family(os.getpid())


def _line(reply: object) -> bytes:
    return b"%d\n" % reply if type(reply) is int else f"{pickle.dumps(reply).hex()}\n".encode()


def _open_output() -> Any:
    sys.stdout = sys.stderr = open(  # noqa: SIM115 - It lasts until the bot closes it.
        2, "w", buffering=1, encoding="utf-8", errors="backslashreplace", closefd=False
    )
    return sys.stdout


def _answer(worker: Worker, request: str, *arguments: Any) -> object:
    """An error comes back without its traceback, so a bot that failed is deleted in its turn."""
    try:
        return getattr(worker, request)(*arguments)
    except Fault as fault:
        return Fault(fault.reason, fault.text)
    except GopsError as error:
        if request not in ("examine", "host") and not isinstance(error, EditedError):
            return fault_of(error)
        # The parent could not rebuild an error of the user's own class.
        ours = type(error).__module__.startswith("gops.")
        return type(error)(str(error)) if ours else UnknownBotError(describe_error(error))
    except BaseException as error:
        return fault_of(error)


def _plain(stated: object) -> object:
    """A stated mix in types that the parent has too. Anything else is only described."""
    if isinstance(stated, Mapping) and len(stated) < 1000:
        with suppress(TypeError, ValueError, OverflowError):
            if all(isinstance(card, Integral | Real) for card in stated):
                return {
                    int(card) if card == int(card) else float(card): float(chance + 0.0)
                    for card, chance in stated.items()
                }
    return None if stated is None else show(stated)
