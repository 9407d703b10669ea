"""Line mode: one question, one line of input. It prints only ASCII."""

import sys
import textwrap
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

import click

import gops
from gops.bots import LEVELS
from gops.cards import parse_card, symbol
from gops_cli.line.review import echo_review
from gops_cli.saves import ConflictError, Match
from gops_cli.text import coaching, wording
from gops_cli.text.console import styled
from gops_cli.visit import YOU, Visit

Answer = TypeVar("Answer")

_BID_PROMPT = "Your bid:"
_WIDTH = 78
_LONGEST_LINE = 200
_HELP = """\
To bid, type a card and press Enter: A, 2 to 10, J, Q or K (1 to 13 work too).
  hint    the best mix of bids; the match is marked as hinted
  review  after a match, what each bid cost
  rules   how to play
  help    this list
  quit    leave; the match is saved after every bid"""


class _Leaving(Exception):
    """The person typed quit, or the input ended."""


class LineMode:
    """With `resume` None, the person is asked what to do about a saved match."""

    def __init__(
        self, visit: Visit, difficulty: str | None, rules: gops.Rules, resume: bool | None
    ) -> None:
        self._visit, self._difficulty, self._rules, self._resume = visit, difficulty, rules, resume

    def run(self) -> None:
        """Play until the person leaves."""
        with suppress(_Leaving):
            self._begin(self._resume)
            while True:
                self._play_match()
                self._show_results()
                if not self._wants_another():
                    break
                self._begin(resume=None)

    def _begin(self, resume: bool | None) -> None:
        saved = self._visit.saves.unfinished()
        if saved and (self._wants_to_continue(saved) if resume is None else resume):
            self._visit.resume(saved)
            opening = "Continuing match"
        else:
            difficulty = self._difficulty or self._pick_difficulty()
            if difficulty == "perfect":  # It may take some seconds to solve it.
                _say("Perfect is studying the deck...")
            self._visit.start(difficulty, self._rules, saved)
            opening = "Match"
            if saved:
                _say(f"Unfinished match {saved.id} was abandoned. It stays in gops history.")
        self._difficulty, self._rules = self._visit.difficulty, self._visit.view.rules
        _say(
            f"\n{opening} {self._visit.match_id} against {self._difficulty.title()}: "
            f"{wording.describe_rules(self._rules)}.",
            bold=True,
        )
        _say("Type a card to bid it, or hint, help, rules or quit.")

    def _wants_to_continue(self, saved: Match) -> bool:
        _say(f"Unfinished {wording.describe_saved(saved)}.")
        answers = _spellings(**{"continue": True, "yes": True, "new": False, "no": False})
        return self._choose("Continue it, or abandon it for a new one? [C/n]", answers, True)

    def _wants_another(self) -> bool:
        visit, answers = self._visit, _spellings(yes="yes", no="no", review="review")
        _say("Type review to go through this match.")
        while (answer := self._choose("Play again? [Y/n]", answers, "yes")) == "review":
            reviewed = coaching.review_match(visit.saves.match(visit.match_id), visit.saves)
            echo_review(reviewed, unicode=False)
            _say("")
        return answer == "yes"

    def _pick_difficulty(self) -> str:
        _say("Choose your opponent:")
        answers = _spellings(**{level: level for level in LEVELS})
        for number, level in enumerate(LEVELS, 1):
            _say(f"  {number}  {level:<7} {wording.DIFFICULTIES[level]}")
            answers[str(number)] = level
        return self._choose("Difficulty [normal]:", answers, "normal")

    def _play_match(self) -> None:
        visit = self._visit
        while not visit.view.over:
            self._show_position()
            try:
                played = visit.bid(self._ask_bid())
            except ConflictError as error:
                if visit.status == "abandoned":
                    raise
                _say(wording.sentence(error), fg="yellow")
                continue
            colour = {YOU: "green", None: "yellow"}.get(played.winner, "red")
            outcome = wording.describe_outcome(played, visit.view, self._names())
            _say(f"{wording.describe_bids(played, self._names())} {outcome}", fg=colour)

    def _show_position(self) -> None:
        view, names = self._visit.view, self._names()
        _say(
            f"\nRound {len(view.rounds) + 1} of {view.rules.cards}: "
            f"prize {symbol(view.prize)}, pot {view.pot}, stake {view.stake}",
            bold=True,
        )
        rows = {"Score": ", ".join(map("{} {}".format, names, view.scores))}
        if view.rules.open_discards:
            rows["Prizes to come"] = wording.card_list(view.later)
            for name, hand in zip(names[1:], view.hands[1:], strict=True):
                rows[f"{name} holds"] = wording.card_list(hand)
        _say_rows(rows | {"You hold": wording.card_list(self._visit.hand)})

    def _show_results(self) -> None:
        view, names = self._visit.view, self._names()
        piles, _ = wording.prize_piles(view)
        _say(f"\n{wording.verdict(view, names)}, {wording.score_line(view.scores)}.", bold=True)
        rows = {
            name: f"{wording.plural(score, 'point')}, {wording.plural(len(pile), 'prize')} taken"
            + (f": {wording.card_list(sorted(pile))}" if pile else "")
            for name, score, pile in zip(names, view.scores, piles, strict=True)
        }
        _say_rows(rows | {"Ties": str(sum(map(wording.is_tie, view.rounds)))})
        _say(f"Against {self._visit.difficulty.title()} under these rules:")
        figures = wording.tally_figures(self._visit.tally())
        _say("  " + ", ".join(f"{name} {figure}" for name, figure in figures.items()) + "\n")

    def _names(self) -> tuple[str, ...]:
        return wording.seat_names(self._visit.difficulty, self._rules.players)

    def _ask_bid(self) -> int:
        hand = self._visit.hand
        while True:
            if (text := self._ask(_BID_PROMPT)) == "hint":
                self._show_hint()
                continue
            if text == "review":
                _say("A review comes after the match. Until then, type hint for advice.")
                continue
            try:
                card = parse_card(text)
            except gops.ArgumentError as error:
                _say(f"{error}. Type help for more.")
                continue
            if card in hand:
                return card
            cause = "is already spent" if card <= self._rules.cards else "is not in this deck"
            _say(f"The {symbol(card)} {cause}. You hold {wording.card_list(hand)}.")

    def _show_hint(self) -> None:
        if self._rules.players != 2:
            _say(coaching.NO_HINT)
            return
        hint = self._visit.hint()
        _say(coaching.describe_hint(hint))
        _say_rows({symbol(card): coaching.percent(share) for card, share in hint.mix.items()})

    def _choose(self, prompt: str, answers: Mapping[str, Answer], default: Answer) -> Answer:
        while text := self._ask(prompt):
            if text in answers:
                return answers[text]
            _say(f"Type {', '.join(word for word in answers if len(word) > 1)} or quit.")
        return default

    def _ask(self, prompt: str) -> str:
        """The next answer that is not one of the words that work at every prompt."""
        while True:
            text = _read_line(prompt).lower()
            # A lone q is the queen, at the one prompt that takes a card.
            if text in ("quit", "exit") or (text == "q" and prompt != _BID_PROMPT):
                raise _Leaving
            if text in ("help", "?"):
                _say(_HELP)
            elif text == "rules":
                for paragraph in wording.explain_rules(self._rules):
                    _say(textwrap.fill(paragraph, _WIDTH))
            else:
                return text


def _spellings(**answers: Answer) -> dict[str, Answer]:
    """Each answer by its word and by its first letter."""
    return answers | {word[0]: answer for word, answer in answers.items()}


def _read_line(prompt: str) -> str:
    click.echo(f"{prompt} ", nl=False)
    try:
        line = rest = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
        while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
            line, rest = line[:20] + "...", sys.stdin.readline(_LONGEST_LINE)
    except KeyboardInterrupt:
        click.echo()
        raise
    if not (line and sys.stdin.isatty()):  # No terminal has echoed the end of the line.
        click.echo()
    if not line:
        raise _Leaving
    return line.removeprefix("\ufeff").strip()


def _say(text: str, fg: str | None = None, bold: bool | None = None) -> None:
    click.echo(styled(text.encode("ascii", "replace").decode(), fg, bold))


def _say_rows(rows: Mapping[str, str]) -> None:
    width = max(map(len, rows))
    for label, value in rows.items():
        _say(f"  {label:<{width}}  {value}")
