"""The program that a Python bot runs in, which serves a WorkerRunner.

A request is a pickle, or a packed view to bid on. A reply is a line: a card, or a pickle in hex.
"""

import mmap
import os
import pickle
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from numbers import Integral, Real
from typing import Any

from gops.engine.checks import describe_error, show
from gops.engine.rules import Rules
from gops.errors import GopsError, UnknownBotError
from gops.runners._adapters import VIEW_BYTES, VIEW_MARK, PythonBot, unpack_view
from gops.runners.faults import Fault, fault_of
from gops.runners.files import FileLog, Files
from gops.runners.runner import LocalRunner


class Worker:
    """Each public method is a request."""

    _bot: PythonBot

    def __init__(self, runner: LocalRunner, memory: mmap.mmap) -> None:
        self._runner, self._memory, self._log = runner, memory, FileLog()
        self._log.watch_all_threads()

    def can_run_again(self) -> bool:
        return self._runner.can_run_again()

    def examine(self) -> None:
        self._runner.examine()

    def begin_visit(self, seed: int) -> bool:
        self._bot = self._runner.begin_visit(seed)  # type: ignore[assignment]
        return self._bot.finishes

    def end_visit(self) -> None:
        self._runner.end_visit()

    def use_rules(self, rules: Rules) -> None:
        self._runner.use_rules(rules)

    def bid(self, packed: bytes) -> int:
        return self._bot.bid(unpack_view(self._runner.rules, packed))

    def policy(self, packed: bytes) -> object:
        return _plain(self._bot.policy(unpack_view(self._runner.rules, packed)))

    def finish(self, packed: bytes) -> None:
        self._bot.finish(unpack_view(self._runner.rules, packed))

    def run_task(self, task: Callable[..., None], arguments: tuple[object, ...]) -> None:
        task(self._runner, self._memory, *arguments)

    def new_files(self) -> Files:
        files, self._log.files = self._log.files, set()
        return files


def main() -> None:
    # The pipes move out of the bot's reach: what it prints goes to stderr, and it reads nothing.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    handle, size = sys.argv[1], int(sys.argv[2])
    if sys.platform == "win32":
        memory = mmap.mmap(-1, size, tagname=handle)
    else:
        memory = mmap.mmap(int(handle), size)
    del sys.argv[1:]
    output = _open_output()
    with suppress(EOFError, OSError):
        entrant, conditions, rules = pickle.load(requests)
        worker = Worker(LocalRunner(entrant, conditions, alone=True), memory)
        worker.use_rules(rules)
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
        from gops.runners.processes.reaper import kill_tree

        kill_tree(os.getpid())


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
        if request not in ("examine", "run_task"):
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
