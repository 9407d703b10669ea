"""Line mode: one question, one line of input. Only people's names go beyond ASCII."""

import sys
from collections.abc import Container, Mapping
from contextlib import closing, nullcontext, suppress
from dataclasses import replace

import gops
from gops.bots import LEVELS
from gops.cards import parse_card, symbol
from gops.play import KEYS, TIPS, ConflictError, Match, Saves, Seen, Visit, guidance
from gops.play.match import has_best_play
from gops.play.reviews import review_match, seats_to_play_on
from gops.play.seats import OWNER, seats_of
from gops_cli.choices import DEFAULT_LEVEL, Request, alone_against, people
from gops_cli.line import position
from gops_cli.line.prompts import Leaving, no_echo, read_line
from gops_cli.text import coaching, wording
from gops_cli.text.columns import say_rows
from gops_cli.text.console import say, say_paragraph

_HELP = """\
To bid, type a card and press Enter: A, 2 to 10, J, Q or K (1 to 13 work too).
  hint    the best mix of bids; the match is marked as hinted (or h)
  hand    your cards; with hidden bids, only until you press Enter
  rounds  the rounds so far (or r)
  finish  play out a match that is clinched (or f)
  resign  give up the match, as a loss
  review  after a match, what each bid cost
  from N  after a match, play on from round N, as practice
  stats   your results, your rating and how readable you are
  puzzle  the puzzle of the day, and more; then you come back here
  rules   how to play
  tips    how to play well
  help    this list
  quit    leave; the match is saved after every bid"""


class LineMode:
    def __init__(self, saves: Saves, request: Request) -> None:
        self._saves, self._request, self._choices = saves, request, request.choices
        self._visit = request.visit(saves)
        self._secret = False  # Whether people who share the keyboard are bidding.

    def run(self) -> None:
        """Play until the person leaves."""
        with suppress(Leaving), closing(self._visit):
            if self._request.guided:
                self._play_guided()
                return
            self._begin()
            while True:
                self._play_match()
                self._show_results()
                if not self._wants_another():
                    break
                self._visit.deal()
                self._announce(f"Match {self._visit.match_id}")

    def _play_guided(self) -> None:
        self._visit = Visit.guided()
        self._announce("A guided match")
        self._play_match()
        seen = self._visit.seen_by(0)
        position.show_results(seen)
        say_paragraph(guidance(seen).text)
        say("")
        self._show_tips()
        say("\nNow try a real one: gops play --difficulty easy")

    def _begin(self) -> None:
        saved, resume = self._request.saved, self._request.resume
        answer = "continue" if resume else "new"
        if saved and resume is None:
            answer = self._ask_about(saved)
        if saved and answer == "continue":
            self._visit.resume(saved.id)
            self._choices = self._choices.like(self._visit)
            self._announce(f"Continuing match {saved.id}")
            return
        if not self._request.seated:
            seats = alone_against(self._pick_difficulty(), self._choices.rules)
            self._choices = replace(self._choices, seats=seats)
        self._deal(abandon=saved if answer == "new" else None)

    def _deal(self, abandon: Match | None = None) -> None:
        if "perfect" in self._choices.seats:  # It may take some seconds to solve it.
            say("Perfect is studying the deck...")
        self._choices.deal(self._visit)
        if abandon:
            self._saves.abandon(abandon.id)
            say(wording.describe_abandoned(abandon))
        self._choices.keep(self._saves)
        self._announce(f"Match {self._visit.match_id}")

    def _announce(self, title: str) -> None:
        seen = self._visit.seen_in_turn()
        players = wording.describe_players(seen["names"])
        say(f"\n{title} {players}: {wording.describe_rules(self._visit.rules)}.", bold=True)
        if self._visit.rules.ties == "first":
            say("There is no race here: who laid first is drawn by lot.")
        if len(people(self._visit.seats)) > 1:
            say("Type a card to bid it, or help, rules or quit. What you type is not shown.")
        else:
            hint = "hint, " if seen["can_hint"] else ""
            say(f"Type a card to bid it, or {hint}help, rules or quit.")
        if seen["covered"]:
            say("Nor are your cards. Type hand to see them while the others look away.")

    def _ask_about(self, saved: Match) -> str:
        say(f"Unfinished {wording.describe_saved(saved)}.")
        if wording.costs_rating(saved):
            say(wording.explain_abandoning(saved))
        say("Type keep to leave it for later.")
        answers = _spellings("continue", "new", "keep") | {"no": "new"}
        answers |= dict.fromkeys(("yes", "y"), "continue")
        return self._choose("Continue it, or abandon it for a new one? [C/n]", answers, "continue")

    def _wants_another(self) -> bool:
        match, answers = self._saves.match(self._visit.match_id or 0), _spellings("yes", "no")
        rounds = {}
        if match.results and match.game.rounds:
            answers |= _spellings("review")
            rounds = {f"from {number}": number for number in range(1, len(match.game.rounds) + 1)}
            say("Type review to go through this match.")
        while True:
            answer = self._choose("Play again? [Y/n]", answers, "yes", unlisted=rounds)
            if answer in rounds:
                self._play_on(match, rounds[answer])
            elif answer == "review":
                self._review(match)
            else:
                return answer == "yes"

    def _review(self, match: Match) -> None:
        from gops_cli.line.review import echo_review  # It loads the solver, which play need not.

        seats = seats_of(OWNER, match.seats)
        for seat in (
            seats if has_best_play(match.game.rules) else seats[:1]
        ):  # A replay takes no side.
            echo_review(review_match(match, self._saves, seat), unicode=False)
            say("")
        say(f"To play on from a round, type one of: from 1 ... from {len(match.game.rounds)}.")

    def _play_on(self, match: Match, number: int) -> None:
        bots, kept = self._request.bots, self._visit
        seats = seats_to_play_on(match, seats_of(OWNER, match.seats)[0], outside=bots)
        self._visit = Visit.play_on(seats, match.game, number, bots=bots)
        say(wording.describe_playing_on(number, match.game.rules))
        self._play_match()
        position.show_results(self._visit.seen_in_turn())
        say(f"{wording.PRACTICE}\n")
        self._visit.close()
        self._visit = kept

    def _pick_difficulty(self) -> str:
        say("Choose your opponent:")
        answers = _spellings(*LEVELS)
        for number, name in enumerate((*LEVELS, *self._request.bots), 1):
            say(f"  {number}  {name:<7} {wording.DIFFICULTIES.get(name, wording.OWN_BOT)}")
            answers |= {name.lower(): name, str(number): name}
        # A script's empty line must mean the same on every run.
        default = self._choices.level if sys.stdin.isatty() else DEFAULT_LEVEL
        return self._choose(f"Difficulty [{default}]:", answers, default)

    def _play_match(self) -> None:
        self._secret, shown = len(people(self._visit.seats)) > 1, 0
        with no_echo() if self._secret else nullcontext():
            while not (seen := self._visit.seen_in_turn())["over"]:
                if seen["round"] != shown:
                    position.show_round(seen)
                    shown = seen["round"]
                elif seen["hands"] is None:  # Or this person's hand is on show already.
                    position.show_hand(seen)
                try:
                    self._take_turn(seen)
                except ConflictError as error:
                    if self._visit.seen_by(0)["status"] == "abandoned":
                        raise
                    say(wording.sentence(error), fg="yellow")
        self._secret = False

    def _take_turn(self, seen: Seen) -> None:
        """Ask until the person has bid, finished or resigned."""
        seat, name = seen["seat"], seen["names"][seen["seat"]]
        if self._request.guided:
            say_paragraph(guidance(seen).text, fg="cyan")
        while True:
            text = self._ask("Your bid:" if name == wording.YOU else f"{name}, your bid:", True)
            word = KEYS.get(text, text)
            if word == "hint":
                self._show_hint(seen)
            elif text == "hand" and seen["covered"]:
                position.show_hand_briefly(self._visit.seen_by(seat))
            elif text == "hand":
                position.show_hand(seen)
            elif word == "rounds":
                position.show_rounds(seen)
            elif text == "review":
                say("A review comes after the match.")
            elif word == "finish" and seen["clinched"] is None:
                say("The match is not decided yet. Play on, or type resign.")
            elif word == "finish":
                self._visit.finish()
                return
            elif text == "resign":
                played = self._visit.resign(seat)
                if not (after := self._visit.seen_in_turn())["over"]:
                    say(f"{name} resigned. The others play on, with Normal in that seat.")
                if played:
                    position.show_reveal(played, after)
                return
            elif card := self._card_in(text, seen):
                if played := self._visit.bid(seat, card):
                    position.show_reveal(played, self._visit.seen_in_turn())
                return

    def _card_in(self, text: str, seen: Seen) -> int | None:
        """The card of the hand that was typed. If there is none, this says why."""
        hand = self._visit.seen_by(seen["seat"])["hand"]
        holding = (
            "Type hand to see them." if seen["covered"] else f"You hold {wording.card_list(hand)}."
        )
        try:
            card = parse_card(text)
        except gops.ArgumentError as error:
            fault = f"{str(error).encode('ascii', 'replace').decode()}. Type help for more."
        else:
            if card in hand:
                return card
            dealt = card <= self._visit.rules.cards
            cause = "is already spent" if dealt else "is not in this deck"
            fault = f"The {symbol(card)} {cause}. {holding}"
        # Even a slip tells the others what was meant.
        say(f"{wording.NOT_HELD} {holding}" if self._secret else fault)
        return None

    def _show_results(self) -> None:
        from gops_cli.text import standing  # It loads the solver, which play need not wait for.

        seen = self._visit.seen_in_turn()
        position.show_results(seen)
        if not seen["results"]:
            return
        statistics = self._saves.statistics_of(self._visit.match_id or 0, seen["seat"])
        rules = wording.describe_rules(statistics.rules)
        say(f"{wording.describe_opponents(statistics)} ({rules}):")
        figures = wording.figures(statistics)
        say("  " + ", ".join(f"{name} {figure}" for name, figure in figures.items()))
        if rating := standing.after_match(
            self._saves.match(self._visit.match_id or 0), self._saves
        ):
            say(rating)
        say("")

    def _show_hint(self, seen: Seen) -> None:
        if not seen["can_hint"]:
            say(coaching.explain_no_hint(self._visit.rules))
            return
        hint = self._visit.hint(seen["seat"])
        say(coaching.describe_hint(hint))
        say_rows({symbol(card): coaching.percent(share) for card, share in hint.mix.items()})

    def _show_tips(self) -> None:
        for tip in TIPS:
            say_paragraph(tip, "- ")

    def _choose(
        self, prompt: str, answers: Mapping[str, str], default: str, unlisted: Container[str] = ()
    ) -> str:
        while text := self._ask(prompt):
            if text in answers or text in unlisted:
                return answers.get(text, text)
            say(f"Type {', '.join(word for word in answers if len(word) > 1)} or quit.")
        return default

    def _ask(self, prompt: str, takes_a_card: bool = False) -> str:
        """The next answer that is not one of the words that work at every prompt."""
        while True:
            text = read_line(prompt, self._secret).lower()
            if text in ("quit", "exit") or (text == "q" and not takes_a_card):
                raise Leaving
            if text in ("help", "?"):
                say(_HELP)
            elif text == "stats":
                from gops_cli.line.statistics import echo_standing

                echo_standing(self._saves)
            elif text == "puzzle":
                from gops.play.puzzles import Puzzles
                from gops_cli.line.puzzles import play_puzzles

                play_puzzles(Puzzles(self._saves))
            elif text == "tips":
                self._show_tips()
            elif text == "rules":
                rules = self._visit.rules if takes_a_card else self._choices.rules
                for paragraph in wording.explain_rules(rules):
                    say_paragraph(paragraph)
            else:
                return text


def _spellings(*words: str) -> dict[str, str]:
    """Each word by itself and by its first letter."""
    return {spelling: word for word in words for spelling in (word, word[0])}
