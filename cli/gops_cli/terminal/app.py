"""The full-screen game: which screen follows which."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Button

from gops.play import Match, Saves, Statistics, Visit
from gops_cli.choices import Request, people, unfinished_among
from gops_cli.terminal.dialogs import HowToPlay
from gops_cli.terminal.frame import Frame
from gops_cli.terminal.match import MatchScreen
from gops_cli.terminal.opening import Opening
from gops_cli.terminal.pages import Question
from gops_cli.text import history, wording

_WELCOME = "Click a card or press its key to lift it, and again to bid it."


class TerminalApp(Frame):
    """Screens that the first one need not wait for are imported when they are opened."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark", "press('help')")]

    def __init__(self, saves: Saves, request: Request) -> None:
        super().__init__(saves, request.bots)
        self._request, self._choices = request, request.choices
        self._visit = request.visit(saves, self.stopwatch)
        # The match that --new gives up, once there is another.
        self._given_up = request.saved if request.resume is False else None

    def on_mount(self) -> None:
        request = self._request
        if request.resume and request.saved:
            self._continue(request.saved.id)
        elif request.seated and (self._given_up or not request.saved):
            self._deal(self._given_up)
        else:
            offered = [request.saved] if request.saved and not self._given_up else []
            if offered:
                offered += [match for match in self.saves.unfinished() if match.id != offered[0].id]
            self._open(offered, prefer_saved=True)
            if request.guided:
                self._learn()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_press(event.button.id)

    def action_press(self, button: str | None) -> None:
        """Do what a button of the opening screen stands for."""
        if not isinstance(opening := self.screen, Opening):
            return
        self._choices = opening.choices
        if button == "play":
            opening.ask_names(self._deal_if_agreed)
        elif button == "continue" and opening.saved:
            self._continue(opening.saved.id)
        elif button == "learn":
            opening.query_one("#levels").focus()  # For the real match that comes next.
            self._learn()
        elif button == "puzzle":
            self._show_puzzles()
        elif button == "stats":
            self._show_statistics()
        elif button == "history":
            self._show_history()
        elif button == "help":
            self.push_screen(HowToPlay(self._choices.rules))
        elif button == "quit":
            self.exit()

    def _deal_if_agreed(self) -> None:
        assert isinstance(self.screen, Opening)
        self._choices = self.screen.choices
        find = partial(unfinished_among, self._choices.seats, self.saves)
        self.wait_for("Opening the saves…", find, self._ask_about)

    def _ask_about(self, saved: Match | None) -> None:
        if not saved or (self._given_up and self._given_up.id == saved.id):
            self._deal(abandon=saved)
            return

        def answered(answer: str | None) -> None:
            if answer != "back":
                self._deal(abandon=saved if answer == "abandon" else None)

        text = (
            f"There is still {wording.describe_saved(saved)}. If you keep it, you can continue it "
            f"from HISTORY. {wording.explain_abandoning(saved)}"
        )
        answers = {"keep": "KEEP IT", "abandon": "ABANDON IT", "back": "BACK"}
        self.push_screen(Question("Keep your unfinished match?", text, answers), answered)

    def _deal(self, abandon: Match | None = None) -> None:
        choices = self._choices

        def deal() -> None:
            choices.deal(self._visit)
            if abandon:
                self.saves.abandon(abandon.id)

        def dealt(_: None) -> None:
            self._show_match(wording.describe_abandoned(abandon) if abandon else "")
            self.submit(self, partial(choices.keep, self.saves))

        text = "Perfect is studying the deck…" if "perfect" in choices.seats else "Shuffling…"
        self.wait_for(text, deal, dealt)

    def _rematch(self) -> None:
        self.wait_for("Shuffling…", self._visit.deal, lambda _: self._show_match(""))

    def _continue(self, match_id: int) -> None:
        resume = partial(self._visit.resume, match_id)
        self.wait_for("Setting the table…", resume, lambda _: self._show_match(""))

    def _show_opening(self) -> None:
        self.wait_for("Opening the saves…", self.saves.unfinished, self._open)

    def _open(self, saved: list[Match], prefer_saved: bool = False) -> None:
        def remember(always: bool) -> None:
            self.submit(self, partial(self.saves.change_setting, "remember", always))

        self._show(Opening(self._choices, saved, self.bots, prefer_saved, remember))

    def _show_match(self, message: str) -> None:
        visit = self._visit
        self._choices = self._choices.like(visit)
        message = message or (_WELCOME if len(people(visit.seats)) == 1 else "")
        self._show(MatchScreen(self, visit, message, self._show_results, self._show_opening))

    def _show(self, screen: Screen[None]) -> None:
        self.close_above(self.screen_stack[0])
        self.push_screen(screen)

    def _show_results(self) -> None:
        from gops_cli.terminal.results import ResultsDialog
        from gops_cli.text.standing import after_match

        seen, match_id = self._visit.seen_in_turn(), self._visit.match_id or 0
        actions: dict[str, Callable[[], object]] = {
            "again": self._rematch,
            "review": partial(self._show_review, match_id),
            "new": self._show_opening,
            "quit": self.exit,
        }
        if not (seen["results"] and seen["rounds"]):
            del actions["review"]

        def count() -> tuple[Statistics, str]:
            rating = after_match(self.saves.match(match_id), self.saves)
            return self.saves.statistics_of(match_id, seen["seat"]), rating

        self.wait_for(
            "Counting…", count, lambda found: self.push_screen(ResultsDialog(seen, actions, *found))
        )

    def _show_review(self, match_id: int) -> None:
        from gops_cli.terminal.review import show_review

        show_review(self, partial(self.saves.match, match_id))

    def _show_statistics(self) -> None:
        from gops_cli.terminal.statistics import StatisticsScreen

        self.wait_for(
            "Counting…",
            self.saves.statistics,
            lambda found: self.push_screen(StatisticsScreen(self, found)),
        )

    def _show_puzzles(self) -> None:
        from gops.play.puzzles import Puzzles
        from gops_cli.terminal.puzzles import PuzzleScreen

        self.push_screen(PuzzleScreen(self, Puzzles(self.saves)))

    def _show_history(self) -> None:
        from gops_cli.terminal.history import HistoryScreen

        self.wait_for(
            "Opening the saves…",
            partial(self.saves.history, history.MOST_LISTED),
            lambda found: self.push_screen(HistoryScreen(found, self._show_review, self._continue)),
        )

    def _learn(self) -> None:
        from gops_cli.terminal.practice import practise

        practise(self, Visit.guided, _WELCOME, guided=True)
