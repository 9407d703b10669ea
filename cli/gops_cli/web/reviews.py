"""The coach's review of a match, as the page draws it. Its sentences are the terminal's too."""

from typing import TYPE_CHECKING, Any

import gops
from gops.play import Match, Saves
from gops.play.reviews import MatchReview, review_match
from gops.play.seen import seen_round
from gops_cli.text import coaching, wording
from gops_cli.text.summary import summarise
from gops_cli.web.views import as_addressed

if TYPE_CHECKING:
    from gops.coach import RoundReview


def describe_review(match: Match, saves: Saves, seat: int, mine: list[int]) -> dict[str, Any]:
    reviewed = review_match(match, saves, seat)
    review, is_own = reviewed.review, reviewed.studied is not None
    names = as_addressed(match.names, mine if is_own else [])
    replay = zip(match.game.positions(), match.game.rounds, strict=False)
    rounds = [_describe_round(before, played, names) for before, played in replay]
    for each, entry in zip(rounds, review.rounds if review else (), strict=False):
        each["judged"] = _judged(entry, reviewed)
    return {
        "title": reviewed.title,
        "result": wording.describe_result(
            names, match.game.scores, match.results or (), match.absences
        ),
        "rules": wording.describe_rules(match.game.rules),
        "ties": match.game.rules.ties,
        "cards": match.game.rules.cards,
        "names": names,
        "seat": seat,
        "mine": mine,
        "rounds": rounds,
        "note": coaching.describe_reading(reviewed)
        if review
        else coaching.explain_no_values(match.game.rules),
        "whose": coaching.whose(reviewed) if len(mine) == 1 else f"{names[seat]}'s",
        "summary": summarise(reviewed)._asdict() if review else None,
        "totals": coaching.describe_parts(review.rounds, reviewed) if review else {},
        "key": coaching.explain_parts(reviewed) if review else None,
        "worst": [entry.number for entry in review.worst] if review else [],
        "worst_text": coaching.describe_worst(reviewed) if review else [],
        "habits_text": coaching.introduce_habits(reviewed) if is_own else None,
        "habits": [
            [habit.description, habit.counter, coaching.describe_evidence(habit)]
            for habit in reviewed.habits
        ],
    }


def _describe_round(before: gops.Position, played: gops.Round, names: list[str]) -> dict[str, Any]:
    taking = "" if played.winner is None else f" {wording.describe_taking(played, names)}."
    return {
        **seen_round(played, before.rules),
        "scores": before.scores,
        "later": before.later,
        "hands": before.hands,
        "text": wording.describe_bids(played, names) + taking,
    }


def _judged(entry: "RoundReview", reviewed: MatchReview) -> dict[str, Any]:
    mix = entry.mix if coaching.had_a_choice(entry) else {}
    return {
        "verdict": entry.verdict,
        "text": coaching.describe_bid(entry, reviewed),
        "reason": entry.reason,
        "chance": entry.chance,
        "chance_text": coaching.marked(entry.chance, entry.exact),
        "exact": entry.exact,
        "mix": [[card, coaching.percent(share)] for card, share in mix.items()],
        "parts": coaching.describe_parts([entry], reviewed),
    }
