"""Bots in any language: the referee's side of the line protocol, which docs/arena.md describes."""

import codecs
import re
import weakref
from typing import Any, Final

from gops._core import View, checked_view
from gops.bots.naming.spec import Command
from gops.bots.processes._asking import LineAsker
from gops.bots.processes.child import (
    DEFAULT_MOVE_TIMEOUT,
    GRACE_SECONDS,
    LOAD_SECONDS,
    Child,
    Fault,
)
from gops.engine._rng import Rng
from gops.engine.checks import show
from gops.errors import ArgumentError, BotError, IllegalBidError, UnknownBotError

VERSION: Final = 1
SEEDS: Final = 2**31  # Every language has an integer that holds these.
MAX_LINE: Final = 1000
NOBODY: Final = -1

_NUMBER: Final = re.compile(rb"\s*[+-]?\d{1,9}\s*")


class Program(LineAsker):
    """A running program. Its methods raise Fault, after which it is dead."""

    def __init__(self, name: str, command: Command, move_timeout: float) -> None:
        try:
            child = Child(name, command.runnable(), MAX_LINE, cwd=command.folder)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise UnknownBotError(f"cannot run {command.words[0]} for {name}: {cause}") from None
        super().__init__(child, move_timeout)

    def greet(self) -> None:
        self._send("gops", VERSION)
        try:
            line = self.child.read_line(max(self.limit, LOAD_SECONDS))
        except Fault as fault:
            hint = ": is its output flushed?" * (fault.reason == "timeout")
            raise Fault(fault.reason, f"{fault}, before it said `ready`{hint}") from None
        if line.removeprefix(codecs.BOM_UTF8).split()[:1] != [b"ready"]:
            raise self._junk(line, "`ready`")

    def begin_visit(self, seed: int) -> None:
        self.forget_game()
        self.child.slow = False
        self._send("visit", seed % SEEDS)

    def leave(self) -> None:
        """The protocol has no word for the end of a visit."""

    def read_card(self, view: View) -> int:
        line = self.child.read_line(self.limit)
        if not _NUMBER.fullmatch(line):
            raise self._junk(line, "a card's number")
        if (card := int(line)) not in view.hand:
            held = " ".join(map(str, view.hand))
            raise self.child.fail(
                "illegal bid",
                f"made an illegal bid (seat {view.seat} bid {card}, but holds {held})",
            )
        return card

    def retell(self, view: View) -> None:
        """Begin the game. Only `bid` names a prize, so each past round is asked for too."""
        rules, hand = view.rules, list(range(1, view.rules.cards + 1))
        target = rules.target if rules.first_to_target else 0
        self._send("game", rules.cards, rules.players, rules.ties, target, view.seat)
        for played in view.rounds:
            self._send("bid", played.prize, played.stake - played.prize, *hand)
            self.child.read_line(self.limit)
            hand.remove(played.bids[view.seat])
            self._send("round", NOBODY if played.winner is None else played.winner, *played.bids)

    def _send(self, *words: object) -> None:
        self.child.send(f"{' '.join(map(str, words))}\n".encode(), self.limit)

    def _junk(self, line: bytes, wanted: str) -> Fault:
        text = show(line.decode(errors="replace").rstrip("\r"))
        return self.child.fail("junk", f"answered {text} in place of {wanted} (notes go to stderr)")


class ProgramBot:
    """A program as a bot like any other, for one visit. Its process ends when it is collected.

    A copy runs the same command afresh. A fault is a BotError, after which it starts afresh too.
    """

    def __init__(self, name: str, command: Command) -> None:
        self._name, self._command = name, command
        self._program: Program | None = None

    def start(self) -> Program:
        if self._program is None or self._program.child.closed:
            self._program = Program(self._name, self._command, DEFAULT_MOVE_TIMEOUT)
            weakref.finalize(self, _end, self._program.child)
            self._visiting = False
            self._program.greet()
        return self._program

    def bid(self, view: View, rng: Rng) -> int:
        if checked_view(view).over:
            raise IllegalBidError("the game is over")
        if not isinstance(rng, Rng):
            raise ArgumentError(f"rng must be a gops.Rng, not {show(rng)}")
        try:
            return self._visit(rng).bid(view)
        except Fault as fault:
            raise BotError(f"{self._name} {fault}") from None

    def finish(self, view: View) -> None:
        if not checked_view(view).over:
            raise ArgumentError(f"finish takes the view of a finished game, not {show(view)}")
        try:
            self._visit(Rng(0)).finish(view)
        except Fault as fault:
            raise BotError(f"{self._name} {fault}") from None

    def __reduce__(self) -> tuple[Any, ...]:
        return ProgramBot, (self._name, self._command)

    def _visit(self, rng: Rng) -> Program:
        program = self.start()
        if not self._visiting:
            program.begin_visit(rng.randrange(SEEDS))
            self._visiting = True
        return program


def start_program(name: str, command: Command) -> ProgramBot:
    """A bot whose program has been seen to start."""
    bot = ProgramBot(name, command)
    try:
        bot.start()
    except Fault as fault:
        raise UnknownBotError(f"cannot load {name}: it {fault}") from None
    return bot


def _end(child: Child) -> None:
    child.end_input()
    child.close(GRACE_SECONDS)
