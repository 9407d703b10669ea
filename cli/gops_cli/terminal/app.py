"""The full-screen game: which screen follows which."""

from collections.abc import Callable
from typing import Any, ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Button

import gops
from gops_cli.saves import Match
from gops_cli.terminal.dialogs import HowToPlay, Menu, Question, Waiting
from gops_cli.terminal.frame import Frame
from gops_cli.terminal.match import MatchScreen
from gops_cli.terminal.opening import Opening
from gops_cli.terminal.services import Services, Setting
from gops_cli.text import coaching, wording
from gops_cli.visit import Visit

_WELCOME = "Click a card or press its key to lift it, and again to bid it."


class TerminalApp(Frame):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark", "press('help')")]

    def __init__(
        self, visit: Visit, difficulty: str | None, rules: gops.Rules, resume: bool | None
    ) -> None:
        super().__init__()
        self.services, self._visit = Services(visit), visit
        self._difficulty, self._rules = difficulty or "normal", rules
        self._saved = visit.saves.unfinished()
        self._given_up = self._saved.id if self._saved and resume is False else None
        self._first_step = "new"
        if resume:
            self._first_step = "continue"
        elif difficulty and (resume is False or not self._saved):
            self._first_step = "deal"

    def on_mount(self) -> None:
        if self._first_step == "deal":
            self._deal(abandon=self._saved)
        elif self._first_step == "continue":
            self._continue()
        else:
            self._show_opening(self._saved)

    def on_unmount(self) -> None:
        self.services.close()

    def action_menu(self) -> None:
        if isinstance(self.screen, MatchScreen):
            self.push_screen(Menu(self.services.settings, self._toggle), self.action_press)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_press(event.button.id)

    def action_press(self, button: str | None) -> None:
        """Do what a button of any screen stands for."""
        if isinstance(self.screen, Waiting):
            return
        if isinstance(self.screen, Opening):
            self._difficulty, self._rules = self.screen.difficulty, self.screen.rules
        if button in ("play", "again"):
            self._with_saved(self._deal_if_agreed)
        elif button == "continue":
            self._continue()
        elif button == "new":
            self._with_saved(self._show_opening)
        elif button == "help":
            self.push_screen(HowToPlay(self._rules))
        elif button == "quit":
            self.exit()

    def _with_saved(self, then: Callable[[Match | None], None]) -> None:
        self._wait_for("Opening the saves…", self._visit.saves.unfinished, then)

    def _deal_if_agreed(self, saved: Match | None) -> None:
        if not saved or saved.id == self._given_up:
            self._deal(abandon=saved)
            return

        def answered(answer: str | None) -> None:
            if answer == "abandon":
                self._deal(abandon=saved)
            elif not isinstance(self.screen, Opening):
                self._show_opening(saved)

        text = (
            f"A new deal ends {wording.describe_saved(saved)}. "
            "It stays in your history, but cannot be continued."
        )
        answers = {"back": "KEEP IT", "abandon": "ABANDON IT"}
        self.push_screen(Question("Abandon your match?", text, answers), answered)

    def _deal(self, abandon: Match | None) -> None:
        message = _WELCOME
        if abandon:
            message = f"Unfinished match {abandon.id} was abandoned. It stays in gops history."
        self._wait_for(
            f"{self._difficulty.title()} is studying the deck…",
            lambda: self._visit.start(self._difficulty, self._rules, abandon),
            lambda _: self._show_match(message, continued=False),
        )

    def _continue(self) -> None:
        def resume() -> None:
            if not (saved := self._visit.saves.unfinished()):
                raise gops.GopsError("another gops play has finished that match")
            self._visit.resume(saved)

        self._wait_for(
            "Setting the table…", resume, lambda _: self._show_match(_WELCOME, continued=True)
        )

    def _wait_for(self, text: str, job: Callable[[], Any], then: Callable[[Any], object]) -> None:
        depth = len(self.screen_stack)

        def done(result: object) -> None:
            self._close_screens(keep=depth)
            then(result)

        def failed(error: Exception) -> None:
            self._close_screens(keep=depth)
            if isinstance(self.screen, Opening):
                self._report(error)
            else:
                self.exit(error)

        self.push_screen(Waiting(text))
        self.services.submit(self, job, done, failed)

    def _show_opening(self, saved: Match | None) -> None:
        offered = saved if saved and saved.id != self._given_up else None
        self._show(Opening(self._difficulty, self._rules, offered))

    def _show_match(self, message: str, continued: bool) -> None:
        self._difficulty, self._rules = self._visit.difficulty, self._visit.view.rules
        self._show(MatchScreen(self.services, message, continued, self._report))

    def _show(self, screen: Screen[None]) -> None:
        self._close_screens(keep=1)
        self.push_screen(screen)

    def _close_screens(self, keep: int) -> None:
        while len(self.screen_stack) > keep:
            self.pop_screen()

    @on(MatchScreen.Ended)
    def _show_results(self) -> None:
        from gops_cli.terminal.results import Results  # Rich's tables are slow to import.

        visit = self._visit
        if visit.status == "abandoned":
            self.action_press("new")
            return

        def answered(answer: str | None) -> None:
            self.action_press("new" if answer == "back" else answer)

        self._wait_for(
            "Counting…",
            visit.tally,
            lambda tally: self.push_screen(
                Results(visit.view, visit.status, tally, self._show_review), answered
            ),
        )

    def _show_review(self) -> None:
        from gops_cli.terminal.review import ReviewScreen

        saves, match_id = self._visit.saves, self._visit.match_id
        self._wait_for(
            "Going through the match…",
            lambda: coaching.review_match(saves.match(match_id), saves),
            lambda reviewed: self.push_screen(ReviewScreen(reviewed)),
        )

    def _report(self, error: Exception) -> None:
        if not isinstance(error, gops.GopsError):
            self.exit(error)
            return
        answers = {"back": "OK", "quit": "QUIT"}
        question = Question("That did not work", wording.sentence(error), answers)
        self.push_screen(question, self.action_press)

    def _toggle(self, name: Setting) -> None:
        value = self.services.settings[name] = not self.services.settings[name]
        self.services.submit(
            self, lambda: self._visit.saves.change_setting(name, value), None, self._report
        )
