"""The routes of the opening screen and its pages: choices, settings, history and statistics."""

from asyncio import to_thread
from dataclasses import asdict
from typing import Any

import msgspec

from gops import GopsError
from gops.bots import LEVELS
from gops.engine.rules import PRESETS
from gops.play import CARD_KEYS, CONTROLS, KEYS, TIPS, Match, Summary
from gops.play.seats import own_name, people_of, seats_of
from gops_cli.choices import Choices, bots, people
from gops_cli.text import standing, wording
from gops_cli.text.history import MOST_LISTED, has_review, yours_first
from gops_cli.web.messages import Body, read_rules
from gops_cli.web.routes.calls import Call, Routes
from gops_cli.web.views import as_addressed, describe_statistics

routes = Routes()


class Switches(Body):
    sound: bool | None = None
    animation: bool | None = None
    remember: bool | None = None


class SomeRules(Body):
    rules: dict[str, Any]


@routes.get("/api/home")
def home(call: Call) -> object:
    choices, settings = Choices.last(call.saves), call.saves.settings()
    accounts = call.caller.accounts
    unfinished = [match for each in accounts for match in call.tables.saves.of(each).unfinished()]
    in_rooms = {table.setup.match_id for table in call.tables.of(*accounts) if table.setup.room}
    unfinished = [match for match in unfinished if match.id not in in_rooms]
    unfinished.sort(key=lambda match: match.id, reverse=True)
    abouts = {level: wording.DIFFICULTIES[level] for level in LEVELS}
    abouts |= dict.fromkeys(call.tables.bots, "A bot that this server's owner has added.")
    return {
        "owner": call.caller.is_owner,
        "cookies": call.caller.keeps_cookies,
        "name": name if isinstance(name := settings.get("name"), str) else "",
        "switches": {name: settings.get(name) is not False for name in ("sound", "animation")},
        "choices": {
            "bots": bots(choices.seats) or [choices.level],
            "people": [person.name for person in people(choices.seats)],
            "rules": asdict(choices.rules),
            "lots": choices.lots,
            "remember": choices.remember,
        },
        "bots": [{"seat": bot, "name": own_name(bot), "about": abouts[bot]} for bot in abouts],
        "presets": {name: asdict(rules) for name, rules in PRESETS.items()},
        "tips": TIPS,
        "keys": KEYS,
        "card_keys": CARD_KEYS,
        "controls": CONTROLS,
        "unfinished": [_describe_match(match) for match in unfinished[:MOST_LISTED]],
        "tables": _describe_tables(call),
        "rooms": [{"room": room, "name": name} for room, name in call.venue.rooms.of(*accounts)],
    }


def _describe_match(match: Match, mine: list[int] | None = None) -> dict[str, Any]:
    seats = people_of(match.seats)
    game, names = match.game, as_addressed(match.names, mine or seats)
    return {
        "match": match.id,
        "abandoning": wording.explain_abandoning(match),
        "people": [match.names[seat] for seat in seats],
        "text": f"{_capital(wording.describe_players(names))}, round {len(game.rounds) + 1} of "
        f"{game.rules.cards}, score {wording.score_line(game.scores)}",
    }


def _describe_tables(call: Call) -> list[dict[str, Any]]:
    """Those among several devices at which the caller is awaited, or may yet play a rematch."""
    tables = call.tables.of(*call.caller.accounts)
    tables = [table for table in tables if not (table.setup.on_one_device or table.setup.room)]
    unfinished, found = call.tables.unfinished(tables), []
    for table in tables:
        setup, over = table.setup, table not in unfinished
        mine, text = (
            setup.seats_of(call.account_at(table) or ""),
            "A table that is waiting for players",
        )
        others = [seat for seat in setup.people if seat not in (*mine, *setup.leavers)]
        if not mine or mine[0] in setup.leavers:
            continue
        if over:
            if not (others and (setup.rematch or call.tables.is_recent(table))):
                continue
            names = wording.listing([setup.people[seat].name for seat in others])
            about = "You asked for a rematch" if mine[0] in setup.rematch else "The table"
            text = f"{about} with {names}"
        elif setup.match_id:
            try:
                match = call.tables.saves.of(setup.host).match(setup.match_id)
            except GopsError:  # It is damaged, which the history shows.
                continue
            text = _describe_match(match, mine)["text"]
        found.append({"table": table.id, "text": text, "over": over})
    return found


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@routes.post("/api/settings", Switches)
async def change_settings(call: Call, switches: Switches) -> object:
    await call.venue.admit(call.caller)
    for name, value in msgspec.structs.asdict(switches).items():
        if value is not None:
            await to_thread(call.saves.change_setting, name, value)
    return {}


@routes.post("/api/rules", SomeRules)
async def explain_rules(call: Call, body: SomeRules) -> object:
    rules = read_rules(body.rules)
    return {"summary": wording.describe_rules(rules), "paragraphs": wording.explain_rules(rules)}


@routes.get("/api/history")
def history(call: Call) -> object:
    lines = call.saves.history(MOST_LISTED + 1)
    matches = [_describe_line(line, call.caller.account) for line in reversed(lines)]
    latest = call.saves.number_of(lines[-1].id) if lines else 0
    for age, match in enumerate(matches):
        match["number"] = match["id"] if call.caller.is_owner else latest - age
    return {"matches": matches[:MOST_LISTED], "more": len(lines) > MOST_LISTED}


def _describe_line(line: Summary, account: str) -> dict[str, Any]:
    if not (line.rules and line.started):
        return {"id": line.id, "status": line.status}
    mine = seats_of(account, line.seats)
    names = as_addressed(line.names, [] if line.status == "imported" else mine)
    notes = ["hinted"] if line.hinted else []
    if line.resigned is not None:
        notes.append(f"{names[line.resigned]} resigned")
    return {
        "id": line.id,
        "status": line.status,
        "started": line.started.isoformat(),
        "players": _capital(wording.describe_players(names)),
        "player": names[line.seat] if len(mine) > 1 else None,
        "rules": ", ".join([wording.describe_rules(line.rules), *notes]),
        "score": wording.score_line(yours_first(line.scores, line.seat)),
        "review": has_review(line),
        "resume": line.status == "unfinished" and mine == people_of(line.seats),
    }


@routes.get("/api/statistics")
def statistics(call: Call) -> object:
    return [describe_statistics(each) for each in wording.in_order(call.saves.statistics())]


@routes.get("/api/rating")
def rating(call: Call) -> object:
    found = call.saves.rating()
    return {"rating": found and asdict(found), "text": standing.describe_rating(found)}


@routes.get("/api/readability")
async def readability(call: Call) -> object:
    found = await call.venue.workers.coach(call.saves.readability)
    return {"readability": found and asdict(found), "text": standing.describe_readability(found)}
