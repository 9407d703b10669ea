"""The coach's review of a match, as the page draws it. Its sentences are the terminal's too."""

from typing import TYPE_CHECKING, Any

import gops
from gops.play import Match, Saves
from gops.play.reviews import MatchReview, review_match
from gops_cli.text import coaching, wording
from gops_cli.web.views import as_addressed

if TYPE_CHECKING:
    from gops.coach import RoundReview


def describe_review(match: Match, saves: Saves, seat: int, mine: list[int]) -> dict[str, Any]:
    reviewed = review_match(match, saves, seat)
    review, names = reviewed.review, as_addressed(match.names, mine)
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
        "cards": match.game.rules.cards,
        "names": names,
        "seat": seat,
        "mine": mine,
        "rounds": rounds,
        "note": coaching.describe_reading(reviewed) if review else coaching.NO_VALUES,
        "totals": coaching.describe_totals(reviewed) if review else {},
        "worst": [entry.number for entry in review.worst] if review else [],
        "worst_text": coaching.describe_worst(reviewed) if review else [],
        "habits_text": coaching.introduce_habits(reviewed),
        "habits": [
            [habit.description, habit.counter, coaching.describe_evidence(habit)]
            for habit in reviewed.habits
        ],
    }


def _describe_round(before: gops.Position, played: gops.Round, names: list[str]) -> dict[str, Any]:
    return {
        "prize": played.prize,
        "stake": played.stake,
        "bids": played.bids,
        "winner": played.winner,
        "scores": before.scores,
        "later": before.later,
        "hands": before.hands,
        "text": wording.describe_bids(played, names),
    }


def _judged(entry: "RoundReview", reviewed: MatchReview) -> dict[str, Any]:
    parts = coaching.parts([entry], reviewed)
    return {
        "verdict": entry.verdict,
        "text": coaching.describe_bid(entry, reviewed),
        "reason": entry.reason,
        "chance": entry.chance,
        "chance_text": coaching.percent(entry.chance),
        "mix": [[card, coaching.percent(share)] for card, share in entry.mix.items()],
        "parts": {name: coaching.change(amount) for name, amount in parts.items()},
    }
