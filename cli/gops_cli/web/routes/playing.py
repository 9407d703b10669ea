"""The routes of a seat at a table."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final

from msgspec.structs import asdict
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from gops.play import Saves
from gops.play.tables import Table, TableSetup
from gops_cli.text import coaching, wording
from gops_cli.web.messages import Body, answer, answer_view, read_body
from gops_cli.web.routes.calls import Call


class OfMatch(Body):
    match: int


class OfRound(OfMatch):
    round: int


class OfSeat(OfMatch):
    seat: int | None = None


class Bid(OfRound):
    card: int
    seat: int | None = None


class Hand(Body):
    hand: list[int]
    seat: int | None = None


def action(name: str, method: Callable[..., None], kind: type[Body]) -> Route:
    """A route that calls a method of the table with the caller's account and the body's fields."""

    async def act(request: Request) -> Response:
        live, account = Call(request).seat()
        call = partial(method, live.table, account, **asdict(await read_body(request, kind)))
        return answer_view(await (live.bid if kind is Bid else live.change)(account, call))

    return Route(f"/api/tables/{{table}}/{name}", act, methods=["POST"])


async def look(request: Request) -> Response:
    live, account = Call(request).seat()
    return answer_view(await live.look(account))


async def hint(request: Request) -> Response:
    live, account = Call(request).seat()
    body = await read_body(request, OfRound)
    advice = await live.consult(partial(live.table.hint, account, body.match, body.round))
    mix = [[card, coaching.percent(share)] for card, share in advice.mix.items()]
    return answer({"text": coaching.describe_hint(advice), "mix": mix})


async def results(request: Request) -> Response:
    call = Call(request)
    live, account = call.seat()
    saves = call.tables.saves.of(account)
    return answer(await call.workers.disk.run(_results, live.table.setup, saves, account))


def _results(setup: TableSetup, saves: Saves, account: str) -> dict[str, Any]:
    match = saves.match(setup.match_id) if setup.match_id else None
    if not (match and match.results):
        raise HTTPException(409, "this table has no saved result")
    statistics = saves.statistics_of(match.id, setup.seats_of(account)[0])
    return {
        "review": match.id if match.game.rounds else None,
        "ties": sum(wording.is_tie(played.bids) for played in match.game.rounds),
        "heading": wording.describe_opponents(statistics),
        "figures": wording.figures(statistics),
    }


ROUTES: Final = [
    action("bids", Table.bid, Bid),
    action("rematch", Table.rematch, OfMatch),
    action("resign", Table.resign, OfSeat),
    action("finish", Table.finish, OfSeat),
    action("pause", Table.pause, OfRound),
    action("hand", Table.arrange, Hand),
    Route("/api/tables/{table}", look),
    Route("/api/tables/{table}/hint", hint, methods=["POST"]),
    Route("/api/tables/{table}/results", results),
]
