"""What one seat may know. Each key is put in on purpose; nothing is filtered out of more."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, TypedDict

from gops.engine.rules import Round
from gops.play.match import Absence, Match, MatchInPlay, Result, Status
from gops.play.race import Race
from gops.play.seats import Person, Seat, own_name, people_of
from gops.storage.formats import stored_rules

FACE_DOWN: Final = 0


class SeenRound(TypedDict):
    prize: int
    stake: int
    bids: list[int]
    winner: int | None


class Seen(TypedDict):
    """A JSON-ready dict. Lists without a note are by seat. docs/visits.md explains each key."""

    seat: int
    names: list[str]
    bots: list[str | None]
    rules: dict[str, Any]
    match: int  # Counted within the visit, from 1. It is not the match's id in the saves.
    round: int
    prize: int
    pot: int
    carried: list[int]  # The prizes in the pot.
    later: list[int] | None  # Lowest first.
    hand: list[int]  # In the order that the seat keeps it.
    hands: list[list[int]] | None
    bid: int | None
    laid: list[bool]
    race: list[int] | None  # The seats that have laid, first to last.
    countdowns: list[float | None]
    starts_in: float
    lots: bool
    scores: list[int]
    piles: list[list[int]]
    rounds: list[SeenRound]  # First to last.
    last: SeenRound | None
    clinched: int | None
    can_hint: bool
    hinted: bool
    over: bool
    status: Status
    results: list[Result] | None
    resigned: int | None
    absences: list[Absence | None]
    finished_by: int | None
    failure: str | None
    wins: list[int]


def seen_by(
    seat: int, match: MatchInPlay, race: Race | None, lots: bool, failure: str | None
) -> Seen:
    countdowns = race.countdowns() if race else None
    order = seats_laid(match, countdowns)
    view, seats = match.game.view(seat), range(len(match.seats))
    rounds, results, held = view.rounds, match.results, view.hand
    over = match.status != "unfinished"
    face_up = view.rules.open_discards or over
    piles, carried = _prize_piles(rounds, len(seats))
    # Face down, the last bids stay in sight only until this seat has laid again.
    reveal = rounds[-1] if rounds and (face_up or match.bids[seat] is None) else None
    return {
        "seat": seat,
        "names": list(match.names),
        "bots": [_bot_name(sitter) for sitter in match.seats],
        "rules": stored_rules(view.rules),
        "match": match.number + 1,
        "round": len(rounds) if view.over else len(rounds) + 1,
        "prize": view.prize,
        "pot": view.pot,
        "carried": carried if view.pot else [],
        "later": list(view.later) if face_up else None,
        "hand": [card for card in match.hand_orders[seat] if card in held],
        "hands": [list(hand) for hand in view.hands] if face_up else None,
        "bid": match.bids[seat],
        "laid": [other in order for other in seats],
        "race": order if race else None,
        "countdowns": [(countdowns or {}).get(other) or None for other in seats],
        "starts_in": race.starts_in() if race else 0.0,
        "lots": lots,
        "scores": list(view.scores),
        "piles": piles if face_up else [[FACE_DOWN] * len(pile) for pile in piles],
        "rounds": [_seen_round(played) for played in rounds] if face_up else [],
        "last": _seen_round(reveal) if reveal else None,
        "clinched": match.clinched,
        "can_hint": not over and can_hint(match),
        "hinted": match.hinted,
        "over": over,
        "status": match.status,
        "results": list(results) if results else None,
        "resigned": match.resigned,
        "absences": [match.absences.get(other) for other in seats],
        "finished_by": match.finished_by,
        "failure": failure if over else None,
        "wins": list(match.wins_so_far),
    }


def seen_by_all(match: Match) -> dict[str, Any]:
    """For those who watch. When spent cards lie face down it has no card, not even a prize."""
    view = match.game.view(0)
    face_up, going_on = view.rules.open_discards, match.status == "unfinished"
    return {
        "scores": list(view.scores),
        "results": match.results,
        "prize": view.prize if face_up and going_on else None,
        "pot": view.pot if face_up and going_on else None,
        "rounds": [_seen_round(played) for played in view.rounds] if face_up else [],
    }


def seats_laid(match: MatchInPlay, countdowns: Mapping[int, float] | None) -> list[int]:
    """The seats whose cards lie on the table, first to last. Without a race, bots lay at once."""
    if countdowns is None:
        ready = [seat for seat, bid in enumerate(match.bids) if bid is not None]
    else:
        ready = [seat for seat, seconds in countdowns.items() if not seconds]
    return list(dict.fromkeys((*match.order, *ready)))


def can_hint(match: MatchInPlay) -> bool:
    """Three players have no best play, and among people a hint would be cheating."""
    return len(match.seats) == 2 and len(people_of(match.seats)) == 1


def _bot_name(sitter: Seat) -> str | None:
    if isinstance(sitter, Person):
        return None
    return sitter if isinstance(sitter, str) else own_name(sitter).lower()


def _seen_round(played: Round) -> SeenRound:
    return {
        "prize": played.prize,
        "stake": played.stake,
        "bids": list(played.bids),
        "winner": played.winner,
    }


def _prize_piles(rounds: Sequence[Round], players: int) -> tuple[list[list[int]], list[int]]:
    """The prizes that each seat has taken, and those of the last stake."""
    piles: list[list[int]] = [[] for _ in range(players)]
    staked: list[int] = []
    for played in rounds:
        staked = [*staked, played.prize] if played.stake > played.prize else [played.prize]
        if played.winner is not None:
            piles[played.winner] += staked
    return piles, staked
