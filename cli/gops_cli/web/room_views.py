"""All that a browser is sent of a room. None of it is a card, or another's account or table."""

import csv
import io
from collections.abc import Collection
from dataclasses import asdict
from typing import Any

import msgspec

from gops.play.rooms import Entrant, Pairing, Room
from gops_cli.text import wording
from gops_cli.text.console import spreadsheet_text
from gops_cli.web.browsers import Caller


def common_view(room: Room, here: Collection[str]) -> dict[str, Any]:
    """The long lists are encoded here, once for everyone."""
    standings = []
    for number, standing in room.standings.items():
        entrant = room.entrants[number]
        note = _note(entrant, is_away=entrant.account not in here and not room.over)
        standings.append({"player": number, "name": entrant.name, "note": note} | vars(standing))
    tables = [
        {
            "number": pairing.number,
            "names": [entrant.name for entrant in room.seated(pairing)],
            "scores": pairing.scores,
            "results": pairing.results,
            "played": pairing.played,
            "dealt": pairing.match_id is not None,
        }
        for pairing in room.current
    ]
    return {
        "name": room.name,
        "rules": asdict(room.rules),
        "words": {"rules": wording.rule_phrases(room.rules, False)},
        "clock": room.clock,
        "rounds": room.rounds,
        "round": room.round,
        "over": room.over,
        "standings": msgspec.Raw(msgspec.json.encode(standings)),
        "tables": msgspec.Raw(msgspec.json.encode(tables)),
    }


def own_view(room: Room, caller: Caller) -> dict[str, Any]:
    me = room.entrant_of(*caller.accounts)
    pairings = room.pairings_of(me) if me else []
    at = (each.table_id for each in pairings if each.match_id and each.results is None)
    return {
        "host": caller.is_owner,
        "player": me and me.number,
        "status": me and me.status,
        "table": next(at, None),
        "matches": [_own_match(room, each, me.number) for each in pairings] if me else [],
    } | ({} if may_watch(room, caller) else {"tables": []})


def may_watch(room: Room, caller: Caller) -> bool:
    me = room.entrant_of(*caller.accounts)
    return caller.is_owner or (me is not None and me.status != "removed")


def standings_csv(room: Room) -> bytes:
    counts = ("points", "opponents", "margin", "wins", "draws", "losses")
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["place", "name", *counts, "note"])
    for number, standing in room.standings.items():
        entrant, figures = room.entrants[number], (getattr(standing, each) for each in counts)
        writer.writerow([standing.place, spreadsheet_text(entrant.name), *figures, _note(entrant)])
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a byte order mark.


def _note(entrant: Entrant, is_away: bool = False) -> str:
    if entrant.status == "left":
        return "left"
    if entrant.bot:
        return "bot"
    return "away" if is_away else ""


def _own_match(room: Room, pairing: Pairing, player: int) -> dict[str, Any]:
    seat = pairing.entrants.index(player)
    has_review = pairing.results and pairing.played and not pairing.in_play
    return {
        "round": pairing.round,
        "opponent": room.seated(pairing)[1 - seat].name,
        "scores": [pairing.scores[seat], pairing.scores[1 - seat]],
        "result": pairing.results[seat] if pairing.results else None,
        "review": pairing.match_id if has_review else None,
    }
