"""Puzzles in line mode."""

import gops
from gops.cards import parse_card, symbol
from gops.coach.endgames import PUZZLE_LEVELS
from gops.play.puzzles import Attempt, Puzzles
from gops_cli.line.prompts import Leaving, read_line
from gops_cli.text import puzzles as text
from gops_cli.text import wording
from gops_cli.text.columns import say_rows
from gops_cli.text.console import say, say_paragraph

_LEVELS = {str(level): level for level in PUZZLE_LEVELS}


def play_puzzles(puzzles: Puzzles) -> None:
    """Until the person has had enough."""
    while True:
        _play(puzzles.next())
        prompt = "Another puzzle? Type a level from 1 to 5 to change it. [Y/n]"
        while (answer := _ask(prompt)) not in ("", "y", "yes", *_LEVELS):
            if answer in ("n", "no", "q"):
                return
        puzzles.level = _LEVELS.get(answer, puzzles.level)


def _play(attempt: Attempt) -> None:
    say(f"\n{text.title(attempt)}", bold=True)
    say_paragraph(text.TASK)
    _show_streak(attempt)
    _show_position(attempt)
    while not attempt.solved:
        if (answer := _ask("Your bid:")) == "skip":
            return
        try:
            attempt.bid(parse_card(answer))
        except (gops.ArgumentError, gops.IllegalBidError):
            say(f"Type one of your cards ({wording.card_list(attempt.view.hand)}), skip or quit.")
            continue
        say_paragraph(text.describe_progress(attempt), fg="red" if attempt.refutation else "green")
        if not (attempt.refutation or attempt.solved):
            _show_position(attempt)
    _show_streak(attempt)


def _show_position(attempt: Attempt) -> None:
    view = attempt.view
    say(f"\n{text.describe_standing(attempt)}")
    rows = {
        "Prize": symbol(view.prize),
        "Prizes to come": wording.card_list(view.later),
        "They hold": wording.card_list(view.hands[1]),
        "You hold": wording.card_list(view.hand),
    }
    say_rows(rows)


def _show_streak(attempt: Attempt) -> None:
    if streak := text.describe_streak(attempt):
        say_paragraph(streak)


def _ask(prompt: str) -> str:
    if (answer := read_line(prompt).lower()) in ("quit", "exit"):
        raise Leaving
    return answer
