"""Bots in any language: the referee's side of the protocol in docs/programs.md."""

import codecs
import os
import re
from typing import Final

from gops._core import View
from gops.bots._base import NativeBot
from gops.engine._rng import Rng
from gops.engine.checks import show
from gops.errors import UnknownBotError
from gops.runners._adapters import LineBot
from gops.runners.children import ChildRunner
from gops.runners.commands import Command
from gops.runners.faults import Fault
from gops.runners.files import Files, digest, files_in
from gops.runners.folders import CODE, suffix_of
from gops.runners.processes.child import GRACE_SECONDS, LOAD_SECONDS, Child
from gops.runners.runner import Conditions, Entrant

VERSION: Final = 1
SEEDS: Final = 2**31  # Every language has an integer that holds these.
MAX_LINE: Final = 1000
NOBODY: Final = -1

_NUMBER: Final = re.compile(rb"\s*[+-]?\d{1,9}\s*")


class ProgramRunner(LineBot, ChildRunner):
    """One process plays many visits, but which ones depends on how the work is shared out. So a
    process is replaced, without a forfeit, if it fails between two visits or quits between games.
    """

    def __init__(self, entrant: Entrant, conditions: Conditions, command: Command) -> None:
        super().__init__(entrant, conditions)
        self._command = command
        self._files: Files = set()
        self._seed = self._games = 0  # Of this visit.
        self._answers_before_game: int | None = None  # None in a process that has played nothing.

    def examine(self) -> bool:
        with self._loading():
            self._ready()
        return True

    def begin_visit(self, seed: int) -> NativeBot:
        if self.running and self.child.unread:
            self.child.close()
        self._seed, self._games = seed, 0
        self._begin()
        return self

    def finish(self, view: View) -> None:
        self.tell_end(view)
        self._games += 1
        self._answers_before_game = self.child.answers

    def files(self) -> Files:
        return self._files

    def end_input(self) -> None:
        if self.child:
            self.child.end_input()

    def close(self) -> None:
        if self.child:
            self.child.close(GRACE_SECONDS)

    def read_card(self, view: View) -> int:
        """For an answer that is slow to come, or is anything but a card of the hand."""
        between_games = self.child.answers == self._answers_before_game
        try:
            return self._checked_card(self.child.read_line(self.limit), view)
        except Fault as fault:
            has_quit = fault.reason == "exit" and self.child.exit_code == 0
            if not between_games or (self._games and not has_quit):
                raise
        self._begin()
        return self.bid(view, Rng(0))

    def retell(self, view: View) -> None:
        """Begin the game. Only `bid` names a prize, so each past round is asked for too."""
        rules, hand = view.rules, list(range(1, view.rules.cards + 1))
        target = rules.target if rules.first_to_target else 0
        variant = rules.prize_order, "open" if rules.open_bids else "hidden"
        self._send("game", rules.cards, rules.players, rules.ties, target, view.seat, *variant)
        for played in view.rounds:
            self._send("bid", played.prize, played.stake - played.prize, *hand)
            self.child.read_line(self.limit)
            hand.remove(played.bids[view.seat])
            self._send("round", NOBODY if played.winner is None else played.winner, *played.bids)

    def _begin(self) -> None:
        """Begin the visit, or what is left of it."""
        self._answers_before_game = None if self._ready() else self.child.answers
        self.forget_game()
        self._send("visit", (self._seed + self._games) % SEEDS)

    def _spawn(self) -> Child:
        name, command = self.entrant.name, self._command
        program = command.folder / command.words[0]
        for file in files_in(command):  # Any other argument may be where it writes a log.
            if file == program or suffix_of(file) in CODE:
                path = os.path.abspath(file)  # noqa: PTH100
                self._files.add((path, digest(path)))
        arguments = command.words
        try:
            arguments = tuple(command.arguments())
            return Child(name, arguments, MAX_LINE, cwd=command.folder)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise UnknownBotError(f"cannot run {arguments[0]} for {name}: {cause}") from None

    def _greet(self) -> None:
        self._send("gops", VERSION)
        try:
            line = self.child.read_line(max(self.limit, LOAD_SECONDS))
        except Fault as fault:
            hint = ": is its output flushed?" if fault.reason == "timeout" else ""
            raise Fault(fault.reason, f"{fault}, before it said `ready`{hint}") from None
        if line.removeprefix(codecs.BOM_UTF8).split()[:1] != [b"ready"]:
            raise self._junk(line, "`ready`")

    def _checked_card(self, line: bytes, view: View) -> int:
        if not _NUMBER.fullmatch(line):
            raise self._junk(line, "a card's number")
        if (card := int(line)) not in view.hand:
            held = " ".join(map(str, view.hand))
            raise self.child.fail(
                "illegal bid",
                f"made an illegal bid (seat {view.seat} bid {card}, but holds {held})",
            )
        return card

    def _send(self, *words: object) -> None:
        self.child.send(f"{' '.join(map(str, words))}\n".encode(), self.limit)

    def _junk(self, line: bytes, wanted: str) -> Fault:
        text = show(line.decode(errors="replace").rstrip("\r"))
        return self.child.fail("junk", f"answered {text} in place of {wanted} (notes go to stderr)")
