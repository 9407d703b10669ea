"""The routes of a seat at a table."""

from functools import partial
from typing import Any, Final

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from gops.play import Saves
from gops_cli.text import coaching, wording
from gops_cli.web.calls import Call
from gops_cli.web.messages import answer, answer_encoded, read_body
from gops_cli.web.table_setup import TableSetup

_SEAT: Final = {"seat": int}


async def look(request: Request) -> Response:
    call = Call(request)
    return answer_encoded(await call.own_table().look(call.account))


async def bid(request: Request) -> Response:
    call = Call(request)
    live = call.own_table()
    body = await read_body(request, {"match": int, "round": int, "card": int}, _SEAT)
    lay = partial(live.table.bid, call.own_seat(live, body.pop("seat", None)), **body)
    return answer_encoded(await live.bid(call.account, lay))


async def resign(request: Request) -> Response:
    return await _act(request, "resign", {"match": int})


async def finish(request: Request) -> Response:
    return await _act(request, "finish", {"match": int})


async def arrange(request: Request) -> Response:
    return await _act(request, "arrange", {"hand": list})


async def _act(request: Request, method: str, arguments: dict[str, type]) -> Response:
    """Call a method of the table for the caller's seat, with the arguments in the body."""
    call = Call(request)
    live = call.own_table()
    body = await read_body(request, arguments, _SEAT)
    seat = call.own_seat(live, body.pop("seat", None))
    action = partial(getattr(live.table, method), seat, **body)
    return answer_encoded(await live.change(call.account, action))


async def rematch(request: Request) -> Response:
    call = Call(request)
    live = call.own_table()
    body = await read_body(request, {"match": int})
    await call.room.welcome(call.account)
    action = partial(live.table.rematch, call.account, body["match"])
    return answer_encoded(await live.change(call.account, action))


async def hint(request: Request) -> Response:
    call = Call(request)
    live = call.own_table()
    body = await read_body(request, {"match": int, "round": int})
    advice = await live.consult(call.account, partial(live.table.hint, call.account, **body))
    return answer(
        {
            "text": coaching.describe_hint(advice),
            "mix": [[card, coaching.percent(share)] for card, share in advice.mix.items()],
        }
    )


async def results(request: Request) -> Response:
    call = Call(request)
    setup = call.own_table().table.setup
    return answer(await call.room.workers.run(partial(_results, setup, call.saves, call.account)))


def _results(setup: TableSetup, saves: Saves, account: str) -> dict[str, Any]:
    match = saves.match(setup.match_id) if setup.match_id else None
    if not (match and match.results):
        raise HTTPException(409, "this table has no saved result")
    statistics = saves.statistics_of(match.id, setup.seats_of(account)[0])
    return {
        "review": match.id if match.game.over else None,
        "ties": sum(wording.is_tie(played.bids) for played in match.game.rounds),
        "heading": wording.describe_opponents(statistics),
        "figures": wording.figures(statistics),
    }


ROUTES: Final = [
    Route("/api/tables/{table}/bids", bid, methods=["POST"]),
    Route("/api/tables/{table}", look),
    Route("/api/tables/{table}/rematch", rematch, methods=["POST"]),
    Route("/api/tables/{table}/resign", resign, methods=["POST"]),
    Route("/api/tables/{table}/finish", finish, methods=["POST"]),
    Route("/api/tables/{table}/hand", arrange, methods=["POST"]),
    Route("/api/tables/{table}/hint", hint, methods=["POST"]),
    Route("/api/tables/{table}/results", results),
]
