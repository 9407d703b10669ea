"""What one seat may know. Each key is put in on purpose; nothing is filtered out of more."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Final, TypedDict

from gops.engine.rules import Round, Rules
from gops.play.match import Absence, Match, MatchInPlay, Result, Status, has_best_play
from gops.play.race import Race
from gops.play.seats import Person, Seat, own_name, people_of
from gops.storage.formats import stored_rules

FACE_DOWN: Final = 0


class SeenRound(TypedDict):
    prize: int
    stake: int
    bids: list[int]
    winner: int | None
    tied: list[int]  # The seats that share the highest bid, or whose bids cancelled.


class Seen(TypedDict):
    """A JSON-ready dict. Lists without a note are by seat. docs/visits.md explains each key."""

    seat: int
    names: list[str]
    bots: list[str | None]
    rules: dict[str, Any]
    carries: bool
    match: int  # Counted within the visit, from 1. It is not the match's id in the saves.
    round: int
    prize: int
    pot: int
    carried: list[int]  # The prizes in the pot.
    later: list[int] | None  # Lowest first.
    covered: bool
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
    seat: int,
    match: MatchInPlay,
    race: Race | None,
    lots: bool,
    failure: str | None,
    covered: bool = False,
) -> Seen:
    """If it is `covered`, others can see the screen, so hidden cards include the seat's own."""
    countdowns = race.countdowns() if race else None
    order = seats_laid(match, countdowns)
    view, seats = match.game.view(seat), range(len(match.seats))
    rules, results, held, bid = view.rules, match.results, view.hand, match.bids[seat]
    over = match.status != "unfinished"
    face_up = rules.open_discards or over
    covered = covered and not (rules.open_bids or over)
    rounds, hands = view.rounds, view.hands
    hand = [card for card in match.hand_orders[seat] if card in held]
    if over:  # If it was cut short, the game itself is not, and its view would still hide cards.
        rounds, hands = match.game.rounds, tuple(match.game.view(other).hand for other in seats)
    elif covered:
        rounds = tuple(replace(played, bids=(FACE_DOWN,) * len(seats)) for played in rounds)
        hands, hand, bid = ((),) * len(seats), [FACE_DOWN] * len(hand), bid and FACE_DOWN
    piles, carried = _prize_piles(rounds, len(seats))
    # Face down, the last bids stay in sight only until this seat has laid again.
    reveal = rounds[-1] if rounds and (face_up or bid is None) else None
    return {
        "seat": seat,
        "names": list(match.names),
        "bots": [_bot_name(sitter) for sitter in match.seats],
        "rules": stored_rules(rules)
        | {"prize_order": rules.prize_order, "open_bids": rules.open_bids},
        "carries": rules.carries,
        "match": match.number + 1,
        "round": len(rounds) if view.over else len(rounds) + 1,
        "prize": view.prize,
        "pot": view.pot,
        "carried": carried if view.pot else [],
        "later": list(view.later) if face_up else None,
        "covered": covered,
        "hand": hand,
        "hands": list(map(list, hands)) if face_up else None,
        "bid": bid,
        "laid": [other in order for other in seats],
        "race": order if race else None,
        "countdowns": [(countdowns or {}).get(other) or None for other in seats],
        "starts_in": race.starts_in() if race else 0.0,
        "lots": lots,
        "scores": list(view.scores),
        "piles": piles if face_up else [[FACE_DOWN] * len(pile) for pile in piles],
        "rounds": [seen_round(played, rules) for played in rounds] if face_up else [],
        "last": seen_round(reveal, rules) if reveal else None,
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
    """For those who watch. If the rules hide any card, it has none, not even a prize."""
    view, rules = match.game.view(0), match.game.rules
    face_up, going_on = rules.open_discards and rules.open_bids, match.status == "unfinished"
    return {
        "scores": list(view.scores),
        "results": match.results,
        "prize": view.prize if face_up and going_on else None,
        "pot": view.pot if face_up and going_on else None,
        "rounds": [seen_round(played, rules) for played in view.rounds] if face_up else [],
    }


def seen_round(played: Round, rules: Rules) -> SeenRound:
    bids = played.bids
    tied = [
        seat
        for seat, bid in enumerate(bids)
        if bids.count(bid) > 1 and (rules.ties == "cancel" or bid == max(bids))
    ]
    return {
        "prize": played.prize,
        "stake": played.stake,
        "bids": list(bids),
        "winner": played.winner,
        "tied": [] if FACE_DOWN in bids else tied,
    }


def seats_laid(match: MatchInPlay, countdowns: Mapping[int, float] | None) -> list[int]:
    """The seats whose cards lie on the table, first to last. Without a race, bots lay at once."""
    if countdowns is None:
        ready = [seat for seat, bid in enumerate(match.bids) if bid is not None]
    else:
        ready = [seat for seat, seconds in countdowns.items() if not seconds]
    return list(dict.fromkeys((*match.order, *ready)))


def can_hint(match: MatchInPlay) -> bool:
    """Among people a hint would be cheating."""
    return has_best_play(match.game.rules) and len(people_of(match.seats)) == 1


def _bot_name(sitter: Seat) -> str | None:
    if isinstance(sitter, Person):
        return None
    return sitter if isinstance(sitter, str) else own_name(sitter).lower()


def _prize_piles(rounds: Sequence[Round], players: int) -> tuple[list[list[int]], list[int]]:
    """The prizes that each seat has taken, and those of the last stake."""
    piles: list[list[int]] = [[] for _ in range(players)]
    staked: list[int] = []
    for played in rounds:
        staked = [*staked, played.prize] if played.stake > played.prize else [played.prize]
        if played.winner is not None:
            piles[played.winner] += staked
    return piles, staked
