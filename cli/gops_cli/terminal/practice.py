"""Matches that are not saved: the guided one, and playing on from a round of a review."""

from collections.abc import Callable

from gops.play import Visit, guidance
from gops_cli.terminal.frame import Frame
from gops_cli.terminal.match import MatchScreen
from gops_cli.terminal.results import ResultsDialog
from gops_cli.text import wording


def practise(frame: Frame, begin: Callable[[], Visit], message: str, guided: bool = False) -> None:
    """Play the match that `begin` deals, over the current screen, and then come back to that."""
    below = frame.screen

    def leave() -> None:
        frame.close_above(below)

    def again() -> None:
        leave()
        practise(frame, begin, message, guided)

    def show_results(visit: Visit) -> None:
        seen = visit.seen_in_turn()
        actions = {"done": leave, "again": again} if guided else {"again": again, "done": leave}
        frame.push_screen(
            ResultsDialog(seen, actions, guidance(seen).text if guided else wording.PRACTICE)
        )

    def show(visit: Visit) -> None:
        frame.push_screen(
            MatchScreen(frame, visit, message, lambda: show_results(visit), leave, guided)
        )

    frame.wait_for("Setting the table…", begin, show)
