"""The routes of the opening screen and its pages: choices, settings, history and statistics."""

from dataclasses import asdict
from functools import partial
from typing import Any, Final

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from gops.bots import LEVELS
from gops.engine.rules import PRESETS
from gops.play import TIPS, Match, Person, Saves, Summary
from gops_cli.choices import Choices, bots, people
from gops_cli.text import coaching, wording
from gops_cli.text.coaching import OWNER
from gops_cli.web.calls import Call
from gops_cli.web.card_table import CardTable
from gops_cli.web.messages import answer, read_body, read_rules
from gops_cli.web.views import as_addressed

HISTORY_LENGTH: Final = 200
COSTS_LENGTH: Final = 30

_SWITCHES: Final = {"sound": bool, "animation": bool}


async def home(request: Request) -> Response:
    call = Call(request)
    tables = [live.table for live in call.room.tables_of(call.account)]
    return answer(await call.room.workers.run(partial(_home, call.saves, call.account, tables)))


def _home(saves: Saves, account: str, tables: list[CardTable]) -> dict[str, Any]:
    choices, settings = Choices.last(saves), saves.settings()
    awaited = [_describe_table(table, saves, account) for table in tables if table.is_awaited()]
    return {
        "owner": account == OWNER,
        "name": name if isinstance(name := settings.get("name"), str) else "",
        "switches": {name: settings.get(name) is not False for name in _SWITCHES},
        "choices": {
            "bots": bots(choices.seats) or [choices.level],
            "people": [person.name for person in people(choices.seats)],
            "rules": asdict(choices.rules),
            "lots": choices.lots,
            "remember": choices.remember,
        },
        "levels": {level: wording.DIFFICULTIES[level] for level in LEVELS},
        "presets": {name: asdict(rules) for name, rules in PRESETS.items()},
        "tips": TIPS,
        "unfinished": [_describe_match(match) for match in saves.unfinished()[:HISTORY_LENGTH]],
        "tables": awaited,
    }


def _describe_match(match: Match, mine: list[int] | None = None) -> dict[str, Any]:
    seats = [seat for seat, sitter in enumerate(match.seats) if isinstance(sitter, Person)]
    game, names = match.game, as_addressed(match.names, mine or seats)
    return {
        "match": match.id,
        "people": [match.names[seat] for seat in seats],
        "text": f"{_capital(wording.describe_players(names))}, round {len(game.rounds) + 1} of "
        f"{game.rules.cards}, score {wording.score_line(game.scores)}",
    }


def _describe_table(table: CardTable, saves: Saves, account: str) -> dict[str, Any]:
    setup, text = table.setup, "A table that is waiting for players"
    if setup.match_id:
        text = _describe_match(saves.match(setup.match_id), setup.seats_of(account))["text"]
    return {"table": table.id, "text": text}


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


async def change_settings(request: Request) -> Response:
    call = Call(request)
    body = await read_body(request, {}, _SWITCHES)
    if call.account != OWNER and not call.room.tables_of(call.account):
        raise HTTPException(403, "a guest's settings are kept once they have sat down at a table")
    for name, value in body.items():
        await call.room.workers.run(partial(call.saves.change_setting, name, value))
    return answer({})


async def explain_rules(request: Request) -> Response:
    rules = read_rules((await read_body(request, {"rules": dict}))["rules"])
    summary, paragraphs = wording.describe_rules(rules), wording.explain_rules(rules)
    return answer({"summary": summary, "paragraphs": paragraphs})


async def history(request: Request) -> Response:
    call = Call(request)
    lines = await call.room.workers.run(partial(call.saves.history, HISTORY_LENGTH + 1))
    matches = [_describe_line(line, call.account) for line in reversed(lines)]
    return answer({"matches": matches[:HISTORY_LENGTH], "more": len(lines) > HISTORY_LENGTH})


def _describe_line(line: Summary, account: str) -> dict[str, Any]:
    if not (line.rules and line.started):
        return {"id": line.id, "status": line.status}
    accounts = {seat: s.account for seat, s in enumerate(line.seats) if isinstance(s, Person)}
    mine = [seat for seat in accounts if accounts[seat] == account]
    names = as_addressed(line.names, mine)
    scores = [line.scores[line.seat], *line.scores[: line.seat], *line.scores[line.seat + 1 :]]
    notes = ["hinted"] * line.hinted
    if line.resigned is not None:
        notes.append(f"{names[line.resigned]} resigned")
    return {
        "id": line.id,
        "status": line.status,
        "started": line.started.isoformat(),
        "players": _capital(wording.describe_players(names)),
        "player": names[line.seat] if len(mine) > 1 else None,
        "rules": ", ".join([wording.describe_rules(line.rules), *notes]),
        "score": wording.score_line(scores),
        "review": line.status in ("win", "loss", "draw", "imported") and line.resigned is None,
        "resume": line.status == "unfinished" and len(mine) == len(accounts),
    }


async def statistics(request: Request) -> Response:
    call = Call(request)
    return answer(
        [
            {
                "heading": wording.describe_opponents(each),
                "rules": wording.describe_rules(each.rules),
                "figures": wording.figures(each),
            }
            for each in wording.in_order(await call.room.workers.run(call.saves.statistics))
        ]
    )


async def costs(request: Request) -> Response:
    call = Call(request)
    found = await call.room.workers.coach(partial(call.saves.costs, COSTS_LENGTH))
    return answer(
        [{"id": id, "cost": cost, "text": coaching.percent(cost)} for id, cost in found.items()]
    )


ROUTES: Final = [
    Route("/api/home", home),
    Route("/api/settings", change_settings, methods=["POST"]),
    Route("/api/rules", explain_rules, methods=["POST"]),
    Route("/api/history", history),
    Route("/api/statistics", statistics),
    Route("/api/costs", costs),
]
