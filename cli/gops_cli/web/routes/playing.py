"""The routes of a seat at a table."""

import io
from asyncio import to_thread
from collections.abc import Callable
from functools import partial

import segno
from msgspec.structs import asdict
from starlette.exceptions import HTTPException
from starlette.responses import Response

from gops.play.tables import Table
from gops_cli.text import coaching, standing, wording
from gops_cli.web.messages import Body, answer_view
from gops_cli.web.routes.calls import Routes, SeatedCall
from gops_cli.web.views import MOST_NAMED, describe_statistics

routes = Routes(SeatedCall)


class OfMatch(Body):
    match: int


class OfRound(OfMatch):
    round: int


class OfSeat(OfMatch):
    seat: int | None = None


class WithoutSeat(OfMatch):
    seat: int


class Bid(OfRound):
    card: int
    seat: int | None = None


class Hand(Body):
    hand: list[int]
    seat: int | None = None


def action(name: str, method: Callable[..., None], kind: type[Body]) -> None:
    """A route that calls a method of the table with the caller's account and the body's fields."""

    @routes.post(f"/api/tables/{{table}}/{name}", kind)
    async def act(call: SeatedCall, body: Body) -> Response:
        live, account = call.live, call.account
        change = partial(method, live.table, account, **asdict(body))
        return answer_view(await (live.bid if kind is Bid else live.change)(account, change))


action("bids", Table.bid, Bid)
action("rematch", Table.rematch, OfMatch)
action("withdraw", Table.withdraw, OfMatch)
action("go-on", Table.go_on, WithoutSeat)
action("resign", Table.resign, OfSeat)
action("finish", Table.finish, OfSeat)
action("pause", Table.pause, OfRound)
action("hand", Table.arrange, Hand)


@routes.get("/api/tables/{table}")
async def look(call: SeatedCall) -> Response:
    return answer_view(await call.live.look(call.account))


@routes.post("/api/tables/{table}/hint", OfRound)
async def hint(call: SeatedCall, body: OfRound) -> object:
    advice = await call.live.consult(partial(call.table.hint, call.account, body.match, body.round))
    mix = [[card, coaching.percent(share)] for card, share in advice.mix.items()]
    return {"text": coaching.describe_hint(advice), "mix": mix}


@routes.get("/api/tables/{table}/results")
async def results(call: SeatedCall) -> object:
    setup, saves = call.table.setup, call.tables.saves.of(call.account)
    match = await to_thread(saves.match, setup.match_id) if setup.match_id else None
    if not (match and match.results):
        raise HTTPException(409, "this table has no saved result")
    statistics = await to_thread(saves.statistics_of, match.id, setup.seats_of(call.account)[0])
    record = describe_statistics(statistics)
    if len(statistics.opponents) > MOST_NAMED:  # Their names are on the same screen.
        record["heading"] = "Against these players"
    return record | {
        "rating": await to_thread(standing.after_match, match, saves),
        "review": match.id if match.game.rounds else None,
        "ties": sum(wording.is_tie(played.bids) for played in match.game.rounds),
    }


@routes.post("/api/tables/{table}/close")
async def close_table(call: SeatedCall, _: Body) -> object:
    await call.live.clear(partial(call.table.close, call.account))
    return {}


@routes.post("/api/tables/{table}/transfers")
async def offer_transfer(call: SeatedCall, _: Body) -> object:
    async with call.live.lock:
        return {"token": call.table.offer_transfer(call.account)}


@routes.get("/api/tables/{table}/transfer.svg")
async def transfer_code(call: SeatedCall) -> Response:
    if not (token := call.table.transfer_token(call.account)):
        raise HTTPException(404, "this seat has no link to another device")
    return qr_code(f"{call.invitation_to(call.table)}#seat={token}")


@routes.get("/api/tables/{table}/invitation.svg")
async def invitation_code(call: SeatedCall) -> Response:
    return qr_code(call.invitation_to(call.table))


def qr_code(link: str) -> Response:
    picture = io.BytesIO()
    code = segno.make_qr(link, mask=0)  # Choosing a mask is slow.
    code.save(picture, "svg", omitsize=True, dark="#10231b", light="#fbf6e9")
    return Response(picture.getvalue(), media_type="image/svg+xml")
